/* read.c: parses the text, finds its format, and hands it to that format's reader. */
#include "catalog/reader.h"
#include "protocol/json.h"

static struct str take_version(struct record *target, const char *key)
{
    if (target->reader->model->format_version == 2)
        return take_text(target, key, GRADE_RULE);
    struct node node = take(target, key);
    return read_string(target->reader, &node);
}

static void take_target(struct record *root)
{
    struct reader *r = root->reader;
    struct node node = take(root, "target");
    if (!node.json && r->model->format_version == 2)
        violate(r, GRADE_RULE, root->node, "\"target\" is missing");
    struct record target;
    if (!record_open(&target, r, &node))
        return;
    r->model->unity_version = take_version(&target, "unityVersion");
    r->model->sdk_version = take_version(&target, "vrchatSdkVersion");
    record_close(&target);
}

/* 0 if it is none that can be read. */
static int take_format_version(struct record *root)
{
    struct reader *r = root->reader;
    const json_t *json = root->node->json;
    struct node node = take(root, "formatVersion");
    long long version = json_integer_value(node.json);
    if (!node.json)
        violate(r, GRADE_FAULT, root->node,
                "\"formatVersion\" is missing, so this is no Udon API catalog");
    else if (!json_is_integer(node.json))
        violate(r, GRADE_FAULT, &node, "the format version must be the integer 1 or 2");
    else if (version != 1 && version != 2)
        violate(r, GRADE_FAULT, &node,
                "unknown format version %lld; this tsuyu reads versions 1 and 2", version);
    else if (version == 2 && json_object_get(json, "types") && !json_object_get(json, "namespaces"))
        violate(r, GRADE_FAULT, root->node,
                "this is the draft layout of format version 2, with \"types\" in place of "
                "\"namespaces\"; generate the catalog again");
    else
        return (int)version;
    return 0;
}

static void read_root(struct reader *r, const json_t *tree)
{
    struct node node = { tree };
    struct record root;
    if (!record_open(&root, r, &node))
        return;
    r->model->format_version = take_format_version(&root);
    if (!r->model->format_version)
        return;
    take_target(&root);
    (r->model->format_version == 1 ? read_format_1 : read_format_2)(&root);
    record_close(&root);
}

/* Two fifths of a catalog are indentation, and jansson takes as long over a space as over any other
 * byte. No string can hold a line break, so this changes no value. */
static struct str without_indentation(struct arena *arena, struct str json)
{
    char *start = arena_alloc(arena, json.len), *next = start;
    for (const char *at = json.ptr, *end = at + json.len; at < end;) {
        const char *line_break = memchr(at, '\n', (size_t)(end - at));
        size_t len = (size_t)((line_break ? line_break + 1 : end) - at);
        memcpy(next, at, len);
        next += len;
        for (at += len; at < end && *at == ' ';)
            at++;
    }
    return (struct str){ start, (size_t)(next - start) };
}

/* NULL if the text is no JSON. jansson names only the first duplicate key. */
static const json_t *parse(struct reader *r, struct str json)
{
    json_t *tree;
    struct error cause;
    struct violation violation = { STR("line 1, column 1"), STR("the file is empty") };
    if (!str_trim(str_without_bom(json)).len) {
        violation.is_syntax = true;
        vec_push(r->arena, &r->violations, violation);
        return NULL;
    }
    struct str lean = without_indentation(r->arena, json);
    if (json_parse(r->arena, lean, JSON_REJECT_DUPLICATES, &tree, &cause) == STATUS_OK)
        return tree;

    violation.is_syntax = json_parse(r->arena, json, 0, &tree, &cause) != STATUS_OK;
    json_t *none;
    if (!violation.is_syntax)
        json_parse(r->arena, json, JSON_REJECT_DUPLICATES, &none, &cause); /* for the column */
    str_cut(arena_str(r->arena, str_from(cause.message)), STR(": "), &violation.where,
            &violation.message);
    vec_push(r->arena, &r->violations, violation);
    return tree;
}

static violation_vec read_at_grade(struct arena *arena, struct str json, enum grade grade,
                                   struct model *model, const json_t **tree)
{
    *model = (struct model){ arena, .unity_version = STR(""), .sdk_version = STR("") };
    struct reader *r = arena_new(arena, struct reader);
    *r = (struct reader){ arena, model, grade, .key.arena = arena };
    r->stand_in.ref.type = &r->stand_in;

    *tree = parse(r, json);
    if (*tree)
        read_root(r, *tree);
    arena_free(&r->key_arena);
    return r->violations;
}

static enum status fail_on_first(violation_vec violations, struct error *err)
{
    if (!violations.count)
        return STATUS_OK;
    return error_set(err, STATUS_INVALID, "%.*s: %.*s", STR_ARG(violations.items[0].where),
                     STR_ARG(violations.items[0].message));
}

enum status catalog_read(struct arena *arena, struct str json, struct model *model,
                         struct error *err)
{
    const json_t *tree;
    return fail_on_first(read_at_grade(arena, json, GRADE_FAULT, model, &tree), err);
}

enum status catalog_read_losslessly(struct arena *arena, struct str json, struct model *model,
                                    const json_t **tree, struct error *err)
{
    return fail_on_first(read_at_grade(arena, json, GRADE_LOSS, model, tree), err);
}

violation_vec catalog_validate(struct arena *arena, struct str json, struct model *model)
{
    const json_t *tree;
    return read_at_grade(arena, json, GRADE_RULE, model, &tree);
}
