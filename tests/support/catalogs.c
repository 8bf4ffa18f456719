/* catalogs.c: shuffling works on the JSON tree, scaling on the model. */
#include "tests/support/catalogs.h"

#include "catalog/compile.h"
#include "catalog/mangle.h"
#include "catalog/read.h"
#include "catalog/write.h"

struct shuffler {
    struct arena arena;
    struct json_writer writer;
    uint64_t random;
    bool is_format_1;
};

struct child {
    const char *key;
    json_t *value;
};

static bool order_matters(const struct shuffler *s, const char *key)
{
    static const char *const lists[] = { "path", "parameters", "arguments", "abiParameters" };
    return key && (str_index(str_from(key), lists, COUNT_OF(lists)) >= 0 ||
                   (!s->is_format_1 && strcmp(key, "genericParameters") == 0));
}

static void write_shuffled(struct shuffler *s, const char *key, json_t *value)
{
    bool is_object = json_is_object(value);
    if (!is_object && !json_is_array(value)) {
        jw_value(&s->writer, key, value);
        return;
    }
    VEC(struct child) children = { 0 };
    struct child child;
    json_object_foreach(value, child.key, child.value)
        vec_push(&s->arena, &children, child);
    for (size_t i = 0; i < json_array_size(value); i++)
        vec_push(&s->arena, &children, { NULL, json_array_get(value, i) });

    (is_object ? jw_object : jw_array)(&s->writer, key);
    for (size_t i = 0; i < children.count; i++) {
        size_t next = i;
        if (!order_matters(s, key))
            next += random_below(&s->random, (uint32_t)(children.count - i));
        child = children.items[next];
        children.items[next] = children.items[i];
        write_shuffled(s, child.key, child.value);
    }
    (is_object ? jw_end_object : jw_end_array)(&s->writer);
}

struct str shuffled_catalog(struct str json, uint64_t seed)
{
    struct buf out = { .arena = test_arena() };
    json_t *root = json_of(json);
    struct shuffler s = { .writer = { &out },
                          .random = seed,
                          .is_format_1 = json_get_int(root, "formatVersion") == 1 };
    write_shuffled(&s, NULL, root);
    arena_free(&s.arena);
    return buf_str(&out);
}

struct scaler {
    struct model model;
    struct model original; /* its counts say what was there at first */
    struct buf text;
    struct map hosts; /* of this round: an original's token to its copy */
};

static struct str take_text(struct scaler *s)
{
    struct str text = arena_str(s->model.arena, buf_str(&s->text));
    s->text.len = 0;
    return text;
}

/* A copy mentions the original types, so that it inherits as they do. Only its operators take the
 * copy itself, or they would tie with the original's. */
static void copy_member(struct scaler *s, const struct model_type *type, struct model_type *copy,
                        struct model_member member)
{
    if (member.kind == MEMBER_OPERATOR) {
        bool takes_copy = false;
        member.parameters.items =
            arena_copy(s->model.arena, member.parameters.items,
                       member.parameters.count * sizeof *member.parameters.items);
        for (size_t i = 0; i < member.parameters.count; i++) {
            if (member.parameters.items[i].type == &type->ref) {
                member.parameters.items[i].type = &copy->ref;
                takes_copy = true;
            }
        }
        if (!takes_copy)
            return;
    }
    if (member.is_exposed) {
        mangle_member(&s->text, copy, &member);
        member.signature = take_text(s);
    }
    vec_push(s->model.arena, &copy->members, member);
}

static void copy_type(struct scaler *s, const struct model_type *type, struct str suffix)
{
    size_t tick = str_find_last(type->name, '`'), plus = str_find_last(type->name, '+');
    size_t end =
        tick != STR_NOT_FOUND && (plus == STR_NOT_FOUND || tick > plus) ? tick : type->name.len;
    buf_append(&s->text, str_slice(type->name, 0, end));
    buf_append(&s->text, suffix);
    buf_append(&s->text, str_skip(type->name, end));
    struct model_type *copy = model_add_type(&s->model, take_text(s), type->namespace_len);
    if (!copy)
        return;
    struct model_type added = *copy;
    *copy = *type;
    copy->name = added.name;
    copy->index = added.index;
    copy->ref = added.ref;
    copy->members = added.members;
    for (size_t i = 0; i < type->members.count; i++)
        copy_member(s, type, copy, type->members.items[i]);

    mangle_type_name(&s->text, type->name);
    map_put(s->model.arena, &s->hosts, take_text(s), copy);
}

static void copy_array(struct scaler *s, const struct model_ref *array)
{
    mangle_ref(&s->text, array->element, NULL, NULL);
    const struct model_type *element = map_get(&s->hosts, take_text(s));
    if (!element)
        return;
    struct model_array copy = { model_array_ref(&s->model, &element->ref, 1) };
    for (enum array_operation op = 0; op < ARRAY_OPERATION_COUNT; op++) {
        mangle_array_operation(&s->text, copy.type, op);
        copy.signatures[op] = take_text(s);
    }
    vec_push(s->model.arena, &s->model.arrays, copy);
}

static void copy_signature(struct scaler *s, struct str signature)
{
    struct str host, tail;
    if (!str_cut(signature, STR(".__"), &host, &tail) || str_starts_with(tail, STR("op_")))
        return;
    if (!map_find(&s->hosts, host))
        str_strip_suffix(&host, STR("Array"));
    const struct model_type *copy = map_get(&s->hosts, host);
    if (!copy)
        return;
    mangle_type_name(&s->text, copy->name);
    buf_append(&s->text, str_skip(signature, host.len));
    vec_push(s->model.arena, &s->model.unmodeled, take_text(s));
}

static void add_copies(struct scaler *s, struct str suffix)
{
    s->hosts = (struct map){ 0 };
    for (size_t i = 0; i < s->original.types.count; i++)
        copy_type(s, s->model.types.items[i], suffix);
    for (size_t i = 0; i < s->original.arrays.count; i++)
        copy_array(s, s->model.arrays.items[i].type);
    for (size_t i = 0; i < s->original.unmodeled.count; i++)
        copy_signature(s, s->model.unmodeled.items[i]);
}

struct str scaled_catalog(struct str json, unsigned times, uint64_t seed)
{
    struct arena arena = { 0 };
    struct scaler s = { .text.arena = &arena };
    struct error err;
    if (catalog_read(&arena, json, &s.model, &err) != STATUS_OK)
        die("%s", err.message);
    s.original = s.model;
    for (unsigned round = 1; round < times; round++) {
        static const char *const letters[] = { "BDGKLMNPRSTVZ", "aeiou", "bdgklmnprstvz", "aeiou" };
        char suffix[COUNT_OF(letters)];
        for (size_t i = 0; i < COUNT_OF(letters); i++)
            suffix[i] = letters[i][random_below(&seed, (uint32_t)strlen(letters[i]))];
        add_copies(&s, (struct str){ suffix, sizeof suffix });
    }
    struct buf out = { .arena = test_arena() };
    buf_reserve(&out, json.len * (times + 1));
    catalog_write(&s.model, &out);
    arena_free(&arena);
    return buf_str(&out);
}

struct str lamp_catalog(int format_version, const char *old_text, const char *new_text)
{
    struct str json = read_file(fixture_path(text_of("catalogs/lamp.v%d.json", format_version)));
    if (!old_text)
        return json;
    struct str old = str_from(double_quoted(old_text)), before, after;
    if (!str_cut(json, old, &before, &after) || str_find(after, old) != STR_NOT_FOUND)
        die("%s is not in the catalog exactly once", old.ptr);
    return arena_printf(test_arena(), "%.*s%s%.*s", STR_ARG(before), double_quoted(new_text),
                        STR_ARG(after));
}

struct loaded_catalog loaded_from(const char *path)
{
    struct loaded_catalog catalog;
    struct error err;
    scratch("");
    if (catalog_load(path, &catalog, &err) != STATUS_OK)
        die("%s", err.message);
    return catalog;
}

struct model model_of(struct str json)
{
    struct model model;
    struct error err;
    if (catalog_read(test_arena(), json, &model, &err) != STATUS_OK)
        die("%s", err.message);
    return model;
}

const struct image *image_of(struct str json)
{
    static const char id[CATALOG_ID_SIZE] = "00000000000000000000000000000000";
    struct buf bytes = { .arena = test_arena() };
    struct image *image = arena_new(test_arena(), struct image);
    struct error err;
    if (image_compile(json, id, false, &bytes, &err) != STATUS_OK ||
        image_open(buf_str(&bytes), image, &err) != STATUS_OK)
        die("%s", err.message);
    return image;
}

const struct policy *policy_of(const char *config)
{
    const struct policy *policy;
    struct error err;
    if (policy_read(test_arena(), json_of(str_from(double_quoted(config))), &policy, &err) !=
        STATUS_OK)
        die("%s", err.message);
    return policy;
}
