/* write_v1.c: puts the keys and lists of a format 1 tree in upstream's order. */
#include "catalog/write_v1.h"

#include "catalog/order.h"
#include "protocol/json.h"
#include "protocol/json_writer.h"

/* One order serves every kind of record. */
static const char *const key_order[] = {
    "formatVersion",
    "target",
    "unityVersion",
    "vrchatSdkVersion",
    "types",
    "unexposedClrTypeNames",
    "members",
    "unexposedMembers",
    "capabilities",
    "arrays",
    "unmatchedUdonSignatures",
    "hostType",
    "clrDeclaringType",
    "name",
    "kind",
    "runtimeName",
    "element",
    "scope",
    "ordinal",
    "definition",
    "arguments",
    "shape",
    "genericArity",
    "supertypes",
    "satisfiesDefaultConstructorConstraint",
    "enum",
    "underlyingType",
    "constants",
    "value",
    "origin",
    "isStatic",
    "clrSignature",
    "externSignature",
    "genericParameters",
    "abiParameters",
    "abiReturnType",
    "referenceTypeConstraint",
    "nonNullableValueTypeConstraint",
    "defaultConstructorConstraint",
    "typeConstraints",
    "type",
    "passingMode",
    "arrayType",
    "indexType",
    "constructorSignature",
    "getterSignature",
    "setterSignature",
    "lengthSignature",
};

/* The lists whose order carries no meaning, and the fields that sort them, joined by "|". Without
 * fields, the element itself does. */
static const struct list_order {
    const char *list;
    const char *fields[6];
} list_orders[] = {
    { "types", { "runtimeName" } },
    { "members", { "hostType", "name", "kind", "externSignature", "clrSignature" } },
    { "unexposedMembers", { "hostType", "name", "kind", "externSignature" } },
    { "constants", { "name" } },
    { "genericParameters", { "name" } },
    { "arrays", { "arrayType" } },
    { "supertypes" },
    { "typeConstraints" },
    { "unexposedClrTypeNames" },
    { "unmatchedUdonSignatures" },
};

/* A string sorts as itself, a type reference as kind|runtimeName|element|definition|ordinal. */
static void put_sort_key(struct buf *out, const json_t *value)
{
    static const char *const parts[] = { "kind", "runtimeName", "element", "definition" };
    buf_append(out, json_str(value));
    if (!json_is_object(value))
        return;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        put_sort_key(out, json_object_get(value, parts[i]));
        buf_putc(out, '|');
    }
    buf_put_uint(out, (uint64_t)json_get_int(value, "ordinal"));
}

struct element {
    struct str sort_key, text;
};

/* Upstream leaves ties open; the text settles them here. */
static int compare_elements(const void *left, const void *right)
{
    const struct element *a = left, *b = right;
    int order = compare_ordinal(a->sort_key, b->sort_key);
    return order ? order : compare_ordinal(a->text, b->text);
}

static void write_value(struct arena *arena, struct json_writer *w, const char *key,
                        const json_t *value);

static struct element render(struct arena *arena, const struct list_order *order,
                             const json_t *value, unsigned depth)
{
    struct buf sort_key = { .arena = arena }, text = { .arena = arena };
    if (order && !order->fields[0])
        put_sort_key(&sort_key, value);
    for (size_t i = 0; order && order->fields[i]; i++) {
        buf_puts(&sort_key, i ? "|" : "");
        put_sort_key(&sort_key, json_object_get(value, order->fields[i]));
    }
    struct json_writer w = { &text, .pretty = true, .after_key = true, .depth = depth };
    write_value(arena, &w, NULL, value);
    return (struct element){ buf_str(&sort_key), buf_str(&text) };
}

static void write_list(struct arena *arena, struct json_writer *w, const char *key,
                       const json_t *list)
{
    const struct list_order *order = NULL;
    for (size_t i = 0; i < COUNT_OF(list_orders) && key; i++)
        if (strcmp(key, list_orders[i].list) == 0)
            order = &list_orders[i];
    jw_array(w, key);
    VEC(struct element) elements = { 0 };
    for (size_t i = 0; i < json_array_size(list); i++)
        vec_push(arena, &elements, render(arena, order, json_array_get(list, i), w->depth));
    if (order)
        vec_sort(&elements, compare_elements);
    for (size_t i = 0; i < elements.count; i++)
        jw_raw(w, NULL, elements.items[i].text);
    jw_end_array(w);
}

static void write_value(struct arena *arena, struct json_writer *w, const char *key,
                        const json_t *value)
{
    if (json_is_array(value)) {
        write_list(arena, w, key, value);
    } else if (json_is_object(value)) {
        jw_object(w, key);
        for (size_t i = 0, left = json_object_size(value); left && i < COUNT_OF(key_order); i++) {
            const json_t *field = json_object_get(value, key_order[i]);
            if (field)
                write_value(arena, w, key_order[i], field);
            left -= field != NULL;
        }
        jw_end_object(w);
    } else {
        jw_value(w, key, value);
    }
}

void write_format_1(struct arena *arena, const json_t *tree, struct buf *out)
{
    write_value(arena, &(struct json_writer){ out, .pretty = true }, NULL, tree);
    buf_putc(out, '\n');
}
