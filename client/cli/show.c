/* show.c: `tsuyu show`, for a type or for a signature. */
#include "catalog/signature.h"
#include "client/cli/answers.h"
#include "client/cli/commands.h"
#include "resolve/spelling.h"

/* The signature within a line such as "... exception in EXTERN to 'Host.__name__Result'." */
static struct str signature_within(struct str line)
{
    size_t dot = str_find(line, AFTER_HOST);
    if (dot == STR_NOT_FOUND)
        return STR("");
    size_t start = dot, end = dot + 1;
    while (start && is_name_byte(line.ptr[start - 1]) && (unsigned char)line.ptr[start - 1] < 0x80)
        start--;
    while (end < line.len && is_name_byte(line.ptr[end]) && (unsigned char)line.ptr[end] < 0x80)
        end++;
    /* Backticks here are Markdown's. */
    struct str signature = str_slice(line, start, end);
    while (str_strip_prefix(&signature, STR("`")) || str_strip_suffix(&signature, STR("`")))
        continue;
    /* A stack trace names the wrapper's class. */
    if (str_ends_with(str_slice(line, 0, start), STR("Wrapper.Modules.")))
        str_strip_prefix(&signature, STR("Extern"));
    return signature;
}

static void print_signature(struct arena *arena, struct str signature, const json_t *result)
{
    size_t i;
    const json_t *item;
    if (!json_is_true(json_object_get(result, "known"))) {
        print_ink(stdout, INK_RED, STR("error"));
        print_line(INK_PLAIN, arena_concat(arena, STR(": the catalog has no extern "), signature));
        json_array_foreach(json_object_get(result, "suggestions"), i, item)
            print_line(INK_CYAN,
                       arena_concat(arena, i ? STR("            or ") : STR("  did you mean "),
                                    json_str(item)));
        return;
    }
    print_line(INK_GREEN, signature);
    json_array_foreach(json_object_get(result, "members"), i, item)
        print_line(INK_PLAIN, arena_concat(arena, STR("  "), json_get_str(item, "declaration")));
    print_operands(arena, result);
    if (json_is_true(json_object_get(result, "inferred")))
        print_line(INK_YELLOW, STR("  The catalog has only this signature's text; the operands are "
                                   "inferred from it."));
}

static void add_fact(struct arena *arena, table *rows, const char *label, struct str value)
{
    if (value.len)
        vec_push(arena, rows, { { { INK_DIM, str_from(label) }, { INK_PLAIN, value } } });
}

static struct str standing_in_udon(const json_t *type)
{
    struct str token = json_get_str(type, "token");
    bool is_declared = json_object_get(type, "category") != NULL;
    if (json_is_true(json_object_get(type, is_declared ? "exposed" : "abiAvailable")))
        return token;
    bool is_bare_host = !is_declared && str_eq(token, json_get_str(type, "name")) &&
                        json_array_size(json_object_get(type, "members"));
    return is_bare_host ? STR("no type, only the host of these externs") : STR("not exposed");
}

static void print_facts(struct arena *arena, const json_t *type)
{
    struct str category = json_get_str(type, "category");
    print_line(INK_BOLD, arena_printf(arena, "%.*s%s%s", STR_ARG(category), category.len ? " " : "",
                                      json_get_str(type, "name").ptr));
    struct str modes = list_text(arena, json_object_get(type, "syncModes"));
    table rows = { 0 };
    add_fact(arena, &rows, "in Udon", standing_in_udon(type));
    add_fact(arena, &rows, "underlying", json_get_str(type, "underlying"));
    add_fact(arena, &rows, "bases", list_text(arena, json_object_get(type, "supertypes")));
    add_fact(arena, &rows, "sync modes",
             str_is(modes, "none") ? STR("none (synced, without interpolation)") : modes);
    table_print(&rows, 2);
}

static void print_section(const char *title, const table *rows)
{
    if (!rows->count)
        return;
    putchar('\n');
    print_line(INK_BOLD, str_from(title));
    table_print(rows, 2);
}

static void print_type(struct arena *arena, const json_t *type)
{
    table constants = { 0 }, own = { 0 }, inherited = { 0 };
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(type, "constants"), i, item)
        vec_push(arena, &constants,
                 { { { INK_PLAIN, json_get_str(item, "name") },
                     { INK_GREEN, json_get_str(item, "value") } } });
    json_array_foreach(json_object_get(type, "members"), i, item) {
        table *rows = json_is_true(json_object_get(item, "inherited")) ? &inherited : &own;
        vec_push(arena, rows, member_row(item));
    }
    print_facts(arena, type);
    print_section("Constants", &constants);
    print_section("Members", &own);
    print_section("Inherited", &inherited);
}

static enum status call_type(struct invocation *call, struct connection *connection,
                             const char *key, struct str text, json_t **result)
{
    struct json_writer *params = begin_query(call, connection, "udon/type");
    jw_str(params, key, text);
    jw_bool(params, "members", true);
    return connection_call(connection, result);
}

static enum exit_code show_type(struct invocation *call, struct connection *connection,
                                struct str text)
{
    json_t *result, *by_token;
    if (call_type(call, connection, "type", text, &result) != STATUS_OK)
        return EXIT_TROUBLE;
    if (has_error(result)) { /* it may be spelled as in Udon assembly */
        if (call_type(call, connection, "token", text, &by_token) != STATUS_OK)
            return EXIT_TROUBLE;
        result = json_is_object(json_object_get(by_token, "type")) ? by_token : result;
    }
    if (option_is_set(call, "json"))
        print_json_line(call->arena, result);
    else if (!print_diagnostics(result))
        print_type(call->arena, json_object_get(result, "type"));
    return has_error(result) ? EXIT_NO : EXIT_YES;
}

static enum exit_code ask(struct invocation *call, struct connection *connection)
{
    struct str text = arguments_text(call), signature = signature_within(text);
    if (!signature.len) {
        str_strip_prefix(&text, STR("%"));
        return show_type(call, connection, text);
    }

    json_t *result;
    jw_str(begin_query(call, connection, "udon/signature"), "signature", signature);
    if (connection_call(connection, &result) != STATUS_OK)
        return EXIT_TROUBLE;
    if (option_is_set(call, "json"))
        print_json_line(call->arena, result);
    else
        print_signature(call->arena, signature, result);
    return json_is_true(json_object_get(result, "known")) ? EXIT_YES : EXIT_NO;
}

static enum exit_code run(struct invocation *call)
{
    return with_connection(call, ask);
}

const struct command show_command = {
    .name = "show",
    .arguments = "TYPE|SIGNATURE",
    .summary = "Describe a type with its members, or an extern with its operands",
    .details = "A signature may stand anywhere in the text, so a line from a crash log will do.\n",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .options = { OPTION_RULES, OPTION_CATALOG, OPTION_JSON, OPTION_NO_DAEMON },
    .run = run,
};
