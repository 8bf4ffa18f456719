/* protocol/openrpc.json against the dispatch table and against real replies. */
#include "base/version.h"
#include "server/methods.h"
#include "tests/support/peer.h"

#include <criterion/criterion.h>

static const json_t *document;

static void load_document(void)
{
    document = json_of(read_file("protocol/openrpc.json"));
}

TestSuite(openrpc, .init = load_document);

static const json_t *dereference(const json_t *node)
{
    struct str pointer = json_get_str(node, "$ref"), step;
    if (!str_strip_prefix(&pointer, STR("#/")))
        return node;
    for (node = document; pointer.len;) {
        str_cut(pointer, STR("/"), &step, &pointer);
        node = json_object_getn(node, step.ptr, step.len);
    }
    cr_assert_not_null(node, "a $ref leads nowhere");
    return node;
}

static bool is_listed(const json_t *list, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), value))
            return true;
    return false;
}

static bool has_type(const json_t *value, const json_t *type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "object",   [JSON_ARRAY] = "array", [JSON_STRING] = "string",
        [JSON_INTEGER] = "integer", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
        [JSON_FALSE] = "boolean",   [JSON_NULL] = "null",
    };
    for (size_t i = 0; i < json_array_size(type); i++)
        if (has_type(value, json_array_get(type, i)))
            return true;
    return !type || str_is(json_str(type), names[json_typeof(value)]);
}

/* The part of JSON Schema that the document uses. Returns the first fault, or NULL. */
static const char *fault_in(const json_t *value, const json_t *schema, const char *path)
{
    schema = dereference(schema);
    const json_t *choices = json_object_get(schema, "enum"), *item;
    if (json_is_false(schema) || !has_type(value, json_object_get(schema, "type")) ||
        (choices && !is_listed(choices, value)))
        return text_of("%s is %s", path, json_dump_text(value));

    const char *key, *fault = NULL;
    size_t i;
    json_array_foreach(json_object_get(schema, "required"), i, item)
        if (json_is_object(value) && !json_object_get(value, json_string_value(item)))
            return text_of("%s lacks %s", path, json_string_value(item));
    json_array_foreach(value, i, item)
        fault = fault
                    ? fault
                    : fault_in(item, json_object_get(schema, "items"), text_of("%s[%zu]", path, i));
    json_object_foreach((json_t *)value, key, item) {
        const json_t *own = json_object_get(json_object_get(schema, "properties"), key);
        own = own ? own : json_object_get(schema, "additionalProperties");
        fault = fault ? fault : fault_in(item, own, text_of("%s.%s", path, key));
    }
    return fault;
}

static const json_t *named(const json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (str_is(json_get_str(dereference(json_array_get(list, i)), "name"), name))
            return dereference(json_array_get(list, i));
    return NULL;
}

Test(openrpc, it_lists_exactly_the_dispatch_table)
{
    const json_t *methods = json_object_get(document, "methods");
    size_t count = 0;
    for (const struct method_table *const *table = method_tables; *table; table++) {
        for (size_t i = 0; i < (*table)->count; i++, count++) {
            const char *name = (*table)->methods[i].name;
            cr_expect_not_null(named(methods, name), "%s is not described", name);
            cr_expect(*table == &lsp_methods || json_object_get(named(methods, name), "examples"),
                      "%s has no example", name);
        }
    }
    cr_expect_eq(json_array_size(methods), count);
    cr_expect_str_eq(text_at(document, "info.version"), TSUYU_VERSION);
}

/* The example's parameters without the one called `left_out`. */
static const char *params_of(const json_t *method, const json_t *example, const char *left_out)
{
    struct buf text = { .arena = test_arena() };
    struct json_writer w = { .out = &text };
    size_t i;
    const json_t *param;
    jw_object(&w, NULL);
    json_array_foreach(json_object_get(example, "params"), i, param) {
        const char *name = text_at(param, "name");
        const json_t *described = named(json_object_get(method, "params"), name);
        cr_assert_not_null(described, "%s is not described", name);
        cr_assert_null(fault_in(json_at(param, "value"), json_at(described, "schema"), name), "%s",
                       name);
        if (strcmp(name, left_out) != 0)
            jw_value(&w, name, json_at(param, "value"));
    }
    jw_end_object(&w);
    return buf_str(&text).ptr;
}

static void check_example(struct peer *peer, const json_t *method, const json_t *example)
{
    const char *name = text_at(method, "name");
    size_t i;
    const json_t *param;
    json_array_foreach(json_object_get(method, "params"), i, param) {
        if (!json_is_true(json_object_get(param, "required")))
            continue;
        json_t *error =
            peer_call_error(peer, name, "%s", params_of(method, example, text_at(param, "name")));
        cr_expect_eq(json_integer_value(json_at(error, "code")), RPC_INVALID_PARAMS);
    }
    json_t *result = peer_call(peer, name, "%s", params_of(method, example, ""));
    const char *fault = fault_in(result, json_at(method, "result.schema"), "result");
    cr_expect_null(fault, "%s: %s", text_at(example, "name"), fault);
}

Test(openrpc, real_replies_to_its_examples_fit_its_schemas)
{
    struct peer *peer = peer_connect();
    size_t i, j;
    const json_t *method, *example;
    json_array_foreach(json_object_get(document, "methods"), i, method)
        json_array_foreach(json_object_get(method, "examples"), j, example)
            check_example(peer, method, example);
}

Test(openrpc, the_schema_check_finds_faults)
{
    const json_t *schema = json_at(document, "components.schemas.Diagnostic");
    static const char *const wrong[] = {
        "{\"code\":\"x\",\"severity\":\"error\"}",
        "{\"code\":1,\"severity\":\"error\",\"message\":\"\"}",
        "{\"code\":\"x\",\"severity\":\"fatal\",\"message\":\"\"}",
        "{\"code\":\"x\",\"severity\":\"error\",\"message\":\"\",\"more\":0}",
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_expect_not_null(fault_in(json_of(str_from(wrong[i])), schema, ""), "%s", wrong[i]);
}
