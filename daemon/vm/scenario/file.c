/* file.c: finding scenario files, and checking their form. */
#include "base/nearest.h"
#include "os/folder.h"
#include "vm/scenario/trial.h"
#include "vm/values/dates.h"
#include "vm/world/clock.h"

#include <math.h>

enum { SCENARIO_FILE_LIMIT = 64 << 20 };

enum kind {
    ANY,
    TEXT,
    FLAG,
    COUNT,
    SEED,
    SECONDS,
    OBJECT,
    LIST,
    LIST_OR_OBJECT,
    TEXTS,
    TEXT_OR_TEXTS
};

struct key {
    const char *name;
    enum kind kind;
};

/* clang-format off */
#define WORLD_KEYS { "objects", OBJECT }, { "players", TEXTS }, { "localPlayer", TEXT }, \
                   { "set", OBJECT }, { "stubs", OBJECT }, { "date", TEXT }, { "seed", SEED }

static const struct key file_keys[] = { { "$schema", TEXT }, { "scenarios", LIST }, WORLD_KEYS, { 0 } };
static const struct key scenario_keys[] = { { "name", TEXT }, { "steps", LIST }, WORLD_KEYS, { 0 } };
static const struct key object_keys[] = { { "active", FLAG }, { "behaviours", OBJECT }, { "components", TEXTS }, { "sync", TEXT }, { 0 } };
static const struct key stub_keys[] = { { "result", ANY }, { "out", OBJECT }, { 0 } };

/* The first key says what a step is. */
static const struct key step_keys[STEP_KIND_COUNT][5] = {
    [STEP_SET] = { { "set", OBJECT } },
    [STEP_SEND] = { { "send", TEXT }, { "with", LIST_OR_OBJECT }, { "from", TEXT } },
    [STEP_WAIT] = { { "wait", SECONDS } },
    [STEP_FRAMES] = { { "frames", COUNT } },
    [STEP_JOIN] = { { "join", TEXT }, { "with", OBJECT } },
    [STEP_LEAVE] = { { "leave", TEXT } },
    [STEP_EXPECT] = { { "expect", OBJECT } },
    [STEP_LOGGED] = { { "logged", TEXT_OR_TEXTS } },
    [STEP_CALLED] = { { "called", TEXT }, { "on", TEXT }, { "with", LIST }, { "times", COUNT } },
    [STEP_HALTED] = { { "halted", TEXT } },
};
/* clang-format on */

const char *step_name(enum step_kind kind)
{
    return step_keys[kind][0].name;
}

enum step_kind step_kind_of(const json_t *step)
{
    enum step_kind kind = 0;
    while (kind < STEP_KIND_COUNT && !json_object_get(step, step_name(kind)))
        kind++;
    return kind;
}

static bool is_list_of_texts(const json_t *json)
{
    size_t count = 0;
    while (json_is_string(json_array_get(json, count)))
        count++;
    return json_is_array(json) && count == json_array_size(json);
}

/* NULL, or what it should have been. */
static const char *misfit(const json_t *json, enum kind kind)
{
    double number = json_is_number(json) ? json_number_value(json) : -1;
    bool is_whole = number >= 0 && number == trunc(number);
    switch (kind) {
    case TEXT:
        return json_is_string(json) ? NULL : "a string";
    case FLAG:
        return json_is_boolean(json) ? NULL : "true or false";
    case COUNT:
        return is_whole && number <= FRAME_LIMIT ? NULL : "a whole number from 0 to 10000000";
    case SEED:
        return is_whole && number <= UINT32_MAX ? NULL : "a whole number from 0 to 4294967295";
    case SECONDS:
        return number >= 0 && number <= FRAME_LIMIT * FRAME_SECONDS
                   ? NULL
                   : "a number of seconds from 0 to 200000";
    case OBJECT:
        return json_is_object(json) ? NULL : "an object";
    case LIST:
        return json_is_array(json) ? NULL : "a list";
    case LIST_OR_OBJECT:
        return json_is_array(json) || json_is_object(json) ? NULL : "a list or an object";
    case TEXTS:
        return is_list_of_texts(json) ? NULL : "a list of strings";
    case TEXT_OR_TEXTS:
        return json_is_string(json) || is_list_of_texts(json) ? NULL
                                                              : "a string, or a list of strings";
    default:
        return NULL;
    }
}

static enum status refuse_key(const char *name, const struct key *keys, struct error *err)
{
    struct nearest nearest = nearest_to(str_from(name));
    struct buf known = { 0 };
    for (const struct key *key = keys; key->name; key++) {
        nearest_offer(&nearest, str_from(key->name));
        buf_printf(&known, "%s\"%s\"", known.len ? ", " : "", key->name);
    }
    if (nearest.count)
        error_format(err, "unknown key \"%s\"; did you mean \"%s\"?", name, nearest.names[0].ptr);
    else
        error_format(err, "unknown key \"%s\"; here there may be %s", name, buf_str(&known).ptr);
    buf_free(&known);
    return STATUS_INVALID;
}

static enum status check_keys(const json_t *object, const struct key *keys, struct error *err)
{
    const char *name;
    json_t *value;
    if (!json_is_object(object))
        return error_set(err, STATUS_INVALID, "expected an object");
    json_object_foreach((json_t *)object, name, value) {
        const struct key *key = keys;
        while (key->name && strcmp(key->name, name) != 0)
            key++;
        if (!key->name)
            return refuse_key(name, keys, err);
        if (misfit(value, key->kind))
            return error_set(err, STATUS_INVALID, "\"%s\" must be %s", name,
                             misfit(value, key->kind));
    }
    return STATUS_OK;
}

static enum status check_each(const json_t *owner, const char *key, const struct key *keys,
                              struct error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(owner, key), name, value) {
        if (check_keys(value, keys, err) != STATUS_OK)
            return error_wrap(err, STATUS_INVALID, "%s: \"%s\"", key, name);
        if (json_object_get(value, "sync") &&
            str_index(json_get_str(value, "sync"), sync_method_names, SYNC_METHOD_COUNT) < 0)
            return error_set(err, STATUS_INVALID,
                             "%s: \"%s\": \"sync\" must be None, Manual or Continuous", key, name);
    }
    return STATUS_OK;
}

static enum status check_world(const json_t *owner, const struct key *keys, struct error *err)
{
    struct value date;
    TRY(check_keys(owner, keys, err));
    TRY(check_each(owner, "objects", object_keys, err));
    TRY(check_each(owner, "stubs", stub_keys, err));
    if (json_object_get(owner, "date") &&
        date_parse(json_get_str(owner, "date"), &date) != TEXT_IS_READ)
        return error_set(err, STATUS_INVALID, "\"date\" must be like " DATE_EXAMPLE);
    return STATUS_OK;
}

static enum status check_step(const json_t *step, struct error *err)
{
    enum step_kind kind = step_kind_of(step);
    if (kind < STEP_KIND_COUNT)
        return check_keys(step, step_keys[kind], err);
    struct key firsts[STEP_KIND_COUNT + 1] = { 0 };
    for (size_t i = 0; i < STEP_KIND_COUNT; i++)
        firsts[i] = step_keys[i][0];
    TRY(check_keys(step, firsts, err));
    return error_set(err, STATUS_INVALID, "it is empty");
}

static enum status check_scenario(const json_t *scenario, struct error *err)
{
    const json_t *steps = json_object_get(scenario, "steps");
    TRY(check_world(scenario, scenario_keys, err));
    if (!json_get_str(scenario, "name").len || !steps)
        return error_set(err, STATUS_INVALID, "it needs a \"name\" and \"steps\"");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        if (check_step(json_array_get(steps, i), err) != STATUS_OK)
            return error_wrap(err, STATUS_INVALID, "step %zu", i + 1);
    }
    return STATUS_OK;
}

enum status scenario_file_parse(struct arena *arena, struct str text, struct scenario_file *out,
                                struct error *err)
{
    json_t *root;
    TRY(json_parse(arena, text, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &root, err));
    TRY(check_world(root, file_keys, err));
    out->root = root;
    out->scenarios = json_object_get(root, "scenarios");
    if (!json_array_size(out->scenarios))
        return error_set(err, STATUS_INVALID, "it has no \"scenarios\"");
    for (size_t i = 0; i < json_array_size(out->scenarios); i++) {
        if (check_scenario(json_array_get(out->scenarios, i), err) != STATUS_OK)
            return error_wrap(err, STATUS_INVALID, "scenario %zu", i + 1);
    }
    return STATUS_OK;
}

enum status scenario_file_read(struct arena *arena, const char *path, struct scenario_file *out,
                               struct error *err)
{
    struct str text;
    out->path = path;
    TRY(os_read_file(arena, path, SCENARIO_FILE_LIMIT, &text, NULL, err));
    enum status status = scenario_file_parse(arena, text, out, err);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", path);
}

/* Unity passes over a folder such as Tests~, which makes that a good place for scenarios. */
static bool may_hold_scenarios(void *context, const struct os_entry *entry)
{
    static const char *const generated[] = { "Library", "Temp", "Logs", "node_modules" };
    (void)context;
    if (entry->kind != OS_FOLDER)
        return str_ends_with(str_from(entry->name), STR(SCENARIO_SUFFIX));
    return entry->name[0] != '.' &&
           str_index(str_from(entry->name), generated, COUNT_OF(generated)) < 0;
}

enum status scenario_find_files(struct arena *arena, const char *path, str_vec *out,
                                struct error *err)
{
    os_entry_vec files = { 0 };
    if (os_kind_of(path) != OS_FOLDER) {
        vec_push(arena, out, str_from(path));
        return STATUS_OK;
    }
    TRY(os_walk_folder(arena, path, may_hold_scenarios, NULL, &files, err));
    for (size_t i = 0; i < files.count; i++)
        vec_push(arena, out, str_from(files.items[i].path));
    return files.count ? STATUS_OK
                       : error_set(err, STATUS_NOT_FOUND,
                                   "there is no *" SCENARIO_SUFFIX " file in %s", path);
}
