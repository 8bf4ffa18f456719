#include "project/config.h"

#include "base/nearest.h"
#include "catalog/policy.h"
#include "os/path.h"
#include "project/shares.h"
#include "protocol/json.h"

enum { CONFIG_LIMIT_BYTES = 4 << 20, DISABLED_CODE_LIMIT = 1024, UNKNOWN_KEY_LIMIT = 20 };

static const char *const known_keys[] = { "$schema", "catalog", "library", "supplement",
                                          "rules",   "disable", "allow",   "deny" };
static const char *const rule_sets[] = { "sobakasu", "csharp", "udonsharp" };

struct reader {
    struct arena *arena;
    struct project *project;
    json_t *root;
    struct error *err;
};

static struct str describe_unknown_key(const struct reader *r, const char *key)
{
    const char *config = r->project->config;
    struct nearest nearest = nearest_to(str_from(key));
    for (size_t i = 0; i < COUNT_OF(known_keys); i++)
        nearest_offer(&nearest, str_from(known_keys[i]));
    if (!nearest.count)
        return arena_printf(r->arena, "%s: unknown key \"%s\"", config, key);
    return arena_printf(r->arena, "%s: unknown key \"%s\"; did you mean \"%s\"?", config, key,
                        nearest.names[0].ptr);
}

static void warn_of_unknown_keys(const struct reader *r)
{
    str_vec *warnings = &r->project->warnings;
    const char *key;
    json_t *value;
    json_object_foreach(r->root, key, value)
        if (str_index(str_from(key), known_keys, COUNT_OF(known_keys)) < 0 &&
            warnings->count < UNKNOWN_KEY_LIMIT)
            vec_push(r->arena, warnings, describe_unknown_key(r, key));
}

static enum status read_path(const struct reader *r, const char *key, const char **path)
{
    const json_t *value = json_object_get(r->root, key);
    if (!value)
        return STATUS_OK;
    struct str written = json_str(value);
    if (!written.len)
        return error_set(r->err, STATUS_INVALID, "\"%s\" must be a path, as a string", key);
    /* "Tools\new.json" is valid JSON, with a line break in it. */
    if (strpbrk(written.ptr, "\b\f\n\r\t"))
        return error_set(r->err, STATUS_INVALID,
                         "\"%s\" holds a backslash that JSON reads as an escape; write / or \\\\",
                         key);
    *path = path_written_in(r->arena, os_path_parent(r->arena, r->project->config), written);
    if (!*path)
        return error_set(r->err, STATUS_INVALID,
                         "\"%s\": %s is on a network share, and the project is not on that share",
                         key, written.ptr);
    return STATUS_OK;
}

static enum status read_rules(const struct reader *r)
{
    const json_t *value = json_object_get(r->root, "rules");
    if (value && str_index(json_str(value), rule_sets, COUNT_OF(rule_sets)) < 0)
        return error_set(r->err, STATUS_INVALID,
                         "\"rules\" must be \"sobakasu\", \"csharp\" or \"udonsharp\"");
    r->project->rules = json_string_value(value);
    return STATUS_OK;
}

static enum status read_disabled_codes(const struct reader *r)
{
    const json_t *list = json_object_get(r->root, "disable");
    if (list && !json_is_array(list))
        return error_set(r->err, STATUS_INVALID, "\"disable\" must be a list of diagnostic codes");
    if (json_array_size(list) > DISABLED_CODE_LIMIT)
        return error_set(r->err, STATUS_LIMIT, "\"disable\" has more than %d codes",
                         DISABLED_CODE_LIMIT);
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct str code = json_str(json_array_get(list, i));
        if (!code.len)
            return error_set(r->err, STATUS_INVALID, "disable[%zu] must be a code, as a string", i);
        vec_push(r->arena, &r->project->disabled_codes, code);
    }
    return STATUS_OK;
}

static enum status read_settings(struct reader *r, struct str text, struct probes *probes)
{
    struct project *project = r->project;
    TRY(json_parse(r->arena, text, JSON_REJECT_DUPLICATES, &r->root, r->err));
    if (!json_is_object(r->root))
        return error_set(r->err, STATUS_INVALID,
                         "expected an object, as in {\"catalog\": \"...\"}");
    warn_of_unknown_keys(r);
    TRY(policy_read(r->arena, r->root, &project->policy, r->err));
    TRY(read_rules(r));
    TRY(read_disabled_codes(r));
    TRY(read_path(r, "catalog", &project->catalog));
    TRY(read_path(r, "supplement", &project->supplement));
    if (project->supplement)
        project->supplement_stamp = probe_content(probes, project->supplement);
    TRY(read_path(r, "library", &project->library));
    if (project->library && probe_kind(probes, project->library) != OS_FOLDER)
        return error_set(r->err, STATUS_INVALID, "\"library\": %s is not a folder",
                         project->library);
    return STATUS_OK;
}

enum status config_read(struct arena *arena, struct probes *probes, struct project *project,
                        struct error *err)
{
    struct str text;
    struct os_stamp stamp;
    enum status status =
        os_read_file(arena, project->config, CONFIG_LIMIT_BYTES, &text, &stamp, err);
    if (status == STATUS_NOT_FOUND && os_name_is_taken(project->config))
        return error_set(err, STATUS_INVALID, "%s: a link to a file that does not exist",
                         project->config);
    TRY(status);
    probes_add(probes, project->config, &stamp);
    project->config_hash = str_hash(text);
    status = read_settings(&(struct reader){ arena, project, .err = err }, text, probes);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", project->config);
}
