#include "catalog/config.h"

#include "base/nearest.h"
#include "catalog/policy.h"
#include "os/path.h"
#include "protocol/json.h"

enum { CONFIG_LIMIT_BYTES = 4 << 20 };

static const char *const known_keys[] = { "$schema", "catalog", "library", "allow", "deny" };

static struct str describe_unknown_key(struct arena *arena, const char *config, const char *key)
{
    struct nearest nearest = nearest_to(str_from(key));
    for (size_t i = 0; i < COUNT_OF(known_keys); i++)
        nearest_offer(&nearest, str_from(known_keys[i]));
    if (!nearest.count)
        return arena_printf(arena, "%s: unknown key \"%s\"", config, key);
    return arena_printf(arena, "%s: unknown key \"%s\"; did you mean \"%s\"?", config, key,
                        nearest.names[0].ptr);
}

/* A team shares one tsuyu.json between systems, so '\' separates on all of them. */
static enum status read_path(struct arena *arena, const char *config, const json_t *root,
                             const char *key, const char **path, struct error *err)
{
    const json_t *value = json_object_get(root, key);
    if (!value)
        return STATUS_OK;
    struct str written = json_str(value);
    if (!written.len)
        return error_set(err, STATUS_INVALID, "\"%s\" must be a path, as a string", key);
    char *text = arena_copy(arena, written.ptr, written.len + 1);
    for (char *at = text; (at = strchr(at, '\\'));)
        *at = '/';
    *path = os_path_absolute(arena, os_path_join(arena, os_path_parent(arena, config), text));
    return STATUS_OK;
}

static enum status read_settings(struct arena *arena, struct str text, struct project *project,
                                 struct error *err)
{
    json_t *root;
    TRY(json_parse(arena, text, JSON_REJECT_DUPLICATES, &root, err));
    if (!json_is_object(root))
        return error_set(err, STATUS_INVALID, "expected an object, as in {\"catalog\": \"...\"}");

    const char *key;
    json_t *value;
    json_object_foreach(root, key, value)
        if (str_index(str_from(key), known_keys, COUNT_OF(known_keys)) < 0)
            vec_push(arena, &project->warnings, describe_unknown_key(arena, project->config, key));

    TRY(policy_read(arena, root, &project->policy, err));
    TRY(read_path(arena, project->config, root, "catalog", &project->catalog, err));
    TRY(read_path(arena, project->config, root, "library", &project->library, err));
    if (project->catalog)
        project->origin = ORIGIN_CONFIG;
    if (project->library && os_kind_of(project->library) != OS_FOLDER)
        return error_set(err, STATUS_INVALID, "\"library\": %s is not a folder", project->library);
    return STATUS_OK;
}

enum status config_read(struct arena *arena, struct project *project, struct error *err)
{
    struct str text;
    TRY(os_read_file(arena, project->config, CONFIG_LIMIT_BYTES, &text, &project->config_stamp,
                     err));
    enum status status = read_settings(arena, text, project, err);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", project->config);
}
