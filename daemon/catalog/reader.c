/* reader.c: typed access to the JSON tree, and the noting of violations. */
#include "catalog/reader.h"

#include "protocol/json.h"

#include <assert.h>

static void put_path(struct buf *out, const struct node *node)
{
    if (!node->parent) {
        buf_putc(out, '$');
        return;
    }
    put_path(out, node->parent);
    if (node->key)
        buf_printf(out, ".%s", node->key);
    else
        buf_printf(out, "[%zu]", node->index);
}

void violate(struct reader *r, enum grade grade, const struct node *at, const char *format, ...)
{
    bool wants_all = r->grade == GRADE_RULE;
    if (grade > r->grade || (r->violations.count && !wants_all))
        return;
    if (grade == GRADE_LOSS && wants_all && r->model->format_version == 1)
        return; /* that format's loader passed over what it did not know */
    struct buf where = { .arena = r->arena }, message = { .arena = r->arena };
    put_path(&where, at);
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    if (r->owner && r->owner != &r->stand_in)
        buf_printf(&message, " (in %.*s)", STR_ARG(r->owner->name));
    if (grade == GRADE_LOSS && !wants_all)
        buf_puts(&message, "; formatting would drop it, so remove it first");
    vec_push(r->arena, &r->violations, { buf_str(&where), buf_str(&message) });
}

const struct node *node_keep(struct reader *r, const struct node *node)
{
    if (!node)
        return NULL;
    struct node *copy = arena_copy(r->arena, node, sizeof *node);
    copy->parent = node_keep(r, node->parent);
    return copy;
}

static bool has_type(struct reader *r, const struct node *node, json_type type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object",   [JSON_ARRAY] = "a list",    [JSON_STRING] = "a string",
        [JSON_INTEGER] = "an integer", [JSON_REAL] = "a fraction", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",        [JSON_NULL] = "null",
    };
    if (!node->json)
        return false;
    if (json_typeof(node->json) == type)
        return true;
    violate(r, GRADE_FAULT, node, "expected %s, found %s", names[type],
            names[json_typeof(node->json)]);
    return false;
}

bool record_open(struct record *record, struct reader *r, const struct node *node)
{
    record->reader = r;
    record->node = node;
    record->taken_count = 0;
    record->size = json_object_size(node->json);
    return has_type(r, node, JSON_OBJECT);
}

void record_close(struct record *record)
{
    if (record->taken_count == record->size || record->reader->grade < GRADE_LOSS)
        return;
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)record->node->json, key, value) {
        if (str_index(str_from(key), record->taken, record->taken_count) < 0)
            violate(record->reader, GRADE_LOSS, &(struct node){ value, record->node, key },
                    "unknown key");
    }
}

/* How a value that says nothing is spelled; NULL for any other. */
static const char *empty_spelling(const json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_NULL:
        return "null";
    case JSON_FALSE:
        return "false";
    case JSON_ARRAY:
        return json_array_size(value) ? NULL : "[]";
    case JSON_OBJECT:
        return json_object_size(value) ? NULL : "{}";
    default:
        return NULL;
    }
}

static struct node take_as_written(struct record *record, const char *key)
{
    struct node node = { NULL, record->node, key };
    if (record->taken_count < record->size) /* most optional keys cost no lookup */
        node.json = json_object_get(record->node->json, key);
    if (!node.json)
        return node;
    assert(record->taken_count < RECORD_KEY_LIMIT);
    record->taken[record->taken_count++] = key;
    return node;
}

struct node take(struct record *record, const char *key)
{
    struct node node = take_as_written(record, key);
    const char *empty = node.json ? empty_spelling(node.json) : NULL;
    if (empty && (record->reader->model->format_version == 2 || json_is_null(node.json))) {
        violate(record->reader, GRADE_LOSS, &node, "%s is written by leaving the key out", empty);
        node.json = NULL;
    }
    return node;
}

struct node take_required(struct record *record, const char *key)
{
    struct node node = take_as_written(record, key);
    if (!node.json)
        violate(record->reader, GRADE_FAULT, record->node, "\"%s\" is missing", key);
    return node;
}

struct node take_list(struct record *record, const char *key)
{
    struct node node = take(record, key);
    if (!has_type(record->reader, &node, JSON_ARRAY))
        node.json = NULL;
    return node;
}

bool take_flag(struct record *record, const char *key)
{
    struct node node = take(record, key);
    return !json_is_false(node.json) && has_type(record->reader, &node, JSON_TRUE);
}

struct str read_string(struct reader *r, const struct node *node)
{
    return has_type(r, node, JSON_STRING) ? json_str(node->json) : STR("");
}

struct str take_text(struct record *record, const char *key, enum grade grade)
{
    struct node node = grade == GRADE_FAULT ? take_as_written(record, key) : take(record, key);
    struct str text = read_string(record->reader, &node);
    if (!node.json)
        violate(record->reader, grade, record->node, "\"%s\" is missing", key);
    else if (!text.len && json_is_string(node.json))
        violate(record->reader, grade, &node, "the string is empty");
    return text;
}

int read_word(struct reader *r, const struct node *node, const char *const *words, size_t count)
{
    if (!has_type(r, node, JSON_STRING))
        return -1;
    int index = str_index(json_str(node->json), words, count);
    if (index >= 0)
        return index;
    r->key.len = 0;
    for (size_t i = 0; i < count; i++)
        if (words[i])
            buf_printf(&r->key, "%s%s", r->key.len ? ", " : "", words[i]);
    violate(r, GRADE_FAULT, node, "\"%s\" is not one of %s", json_string_value(node->json),
            buf_str(&r->key).ptr);
    return -1;
}

uint32_t read_number(struct reader *r, const struct node *node, uint32_t min, uint32_t max)
{
    if (!has_type(r, node, JSON_INTEGER))
        return min;
    long long value = json_integer_value(node->json);
    if (value >= min && value <= max)
        return (uint32_t)value;
    violate(r, GRADE_FAULT, node, "%lld is not between %u and %u", value, min, max);
    return min;
}

size_t parameter_count(struct reader *r, const struct node *list)
{
    size_t count = json_array_size(list->json);
    if (count > PARAMETER_COUNT_LIMIT)
        violate(r, GRADE_FAULT, list, "%zu entries are more than the limit of %d", count,
                PARAMETER_COUNT_LIMIT);
    return MIN(count, PARAMETER_COUNT_LIMIT);
}

void key_start(struct reader *r, char family, const void *scope)
{
    r->key.len = 0;
    buf_putc(&r->key, family);
    key_add(r, scope);
}

void key_add(struct reader *r, const void *shared)
{
    buf_append(&r->key, STR_OF_OBJECT(shared));
}

size_t *key_count(struct reader *r)
{
    struct str key = arena_str(&r->key_arena, buf_str(&r->key));
    return &map_insert(&r->key_arena, &r->seen, key, NULL)->number;
}

bool key_is_new(struct reader *r)
{
    return (*key_count(r))++ == 0;
}

void keys_forget(struct reader *r)
{
    arena_reset(&r->key_arena);
    r->seen = (struct map){ 0 };
}
