#include "client/cli/answers.h"

#include "resolve/query.h"

enum exit_code with_connection(struct invocation *call,
                               enum exit_code (*ask)(struct invocation *, struct connection *))
{
    const char *rules = option_value(call, "rules");
    if (rules && str_index(str_from(rules), rule_set_names, COUNT_OF(rule_set_names)) < 0)
        return command_fail(call, "--rules takes sobakasu, csharp or udonsharp, not '%s'", rules);
    struct connection *connection;
    if (connection_open(call, &connection) != STATUS_OK)
        return EXIT_TROUBLE;
    enum exit_code code = ask(call, connection);
    connection_close(connection);
    return code;
}

static const char *default_rules(const struct project *project)
{
    if (project->rules)
        return project->rules;
    bool lacks_sobakasu = project->root && !project->sobakasu_package && !project->library;
    return rule_set_names[lacks_sobakasu ? RULES_UDONSHARP : RULES_SOBAKASU];
}

struct json_writer *begin_query(struct invocation *call, struct connection *connection,
                                const char *method)
{
    struct json_writer *params = connection_request(connection, method);
    jw_bool(params, "shortNames", true);
    const char *rules = option_value(call, "rules");
    jw_cstr(params, "rules", rules ? rules : default_rules(connection_project(connection)));
    return params;
}

struct str arguments_text(struct invocation *call)
{
    struct buf text = { .arena = call->arena };
    for (size_t i = 0; i < call->arguments.count; i++)
        buf_printf(&text, "%s ", call->arguments.items[i].ptr);
    return str_trim(buf_str(&text));
}

void print_line(enum ink ink, struct str text)
{
    print_ink(stdout, ink, text);
    putchar('\n');
}

void print_json_line(struct arena *arena, const json_t *value)
{
    struct buf text = { .arena = arena };
    jw_value(&(struct json_writer){ .out = &text }, NULL, value);
    puts(buf_str(&text).ptr);
}

static str_vec strings_of(struct arena *arena, const json_t *strings)
{
    str_vec items = { 0 };
    for (size_t i = 0; i < json_array_size(strings); i++)
        vec_push(arena, &items, json_str(json_array_get(strings, i)));
    return items;
}

struct str choices_text(struct arena *arena, const json_t *strings)
{
    str_vec items = strings_of(arena, strings);
    struct buf text = { .arena = arena };
    buf_put_choices(&text, items.items, items.count);
    return buf_str(&text);
}

struct str list_text(struct arena *arena, const json_t *strings)
{
    str_vec items = strings_of(arena, strings);
    struct buf text = { .arena = arena };
    buf_put_list(&text, items.items, items.count);
    return buf_str(&text);
}

static bool is_error(const json_t *diagnostic)
{
    return str_is(json_get_str(diagnostic, "severity"), "error");
}

bool has_error(const json_t *result)
{
    size_t i;
    const json_t *diagnostic;
    json_array_foreach(json_object_get(result, "diagnostics"), i, diagnostic)
        if (is_error(diagnostic))
            return true;
    return false;
}

bool print_diagnostics(const json_t *result)
{
    size_t i;
    const json_t *diagnostic;
    json_array_foreach(json_object_get(result, "diagnostics"), i, diagnostic) {
        print_ink(stdout, is_error(diagnostic) ? INK_RED : INK_YELLOW,
                  json_get_str(diagnostic, "severity"));
        fputs(": ", stdout);
        print_ink(stdout, INK_PLAIN, json_get_str(diagnostic, "message"));
        fputs(" [", stdout);
        print_ink(stdout, INK_DIM, json_get_str(diagnostic, "code"));
        puts("]");
    }
    return has_error(result);
}

static bool concerns(const json_t *step, size_t operand)
{
    return step && (size_t)json_get_int(step, "operand") == operand;
}

static struct row step_row(struct arena *arena, const json_t *step, bool is_late)
{
    struct str text = json_get_str(step, "signature");
    if (!text.len)
        text = arena_printf(arena, "%s to %s, with no extern (%s)", json_get_str(step, "from").ptr,
                            json_get_str(step, "to").ptr, json_get_str(step, "kind").ptr);
    return (struct row){ { { INK_YELLOW, is_late ? STR("then") : STR("convert") },
                           { INK_PLAIN, text } } };
}

static void add_steps(struct arena *arena, table *rows, const json_t *plan, size_t operand,
                      bool is_late)
{
    size_t i;
    const json_t *step;
    json_array_foreach(json_object_get(plan, "conversions"), i, step)
        if (concerns(step, operand))
            vec_push(arena, rows, step_row(arena, step, is_late));

    const json_t *array = json_object_get(plan, "params");
    if (concerns(array, operand))
        vec_push(
            arena, rows,
            { { { INK_YELLOW, STR("build") },
                { INK_PLAIN, arena_printf(arena, "%s of length %d", json_get_str(array, "type").ptr,
                                          (int)json_get_int(array, "length")) } } });
}

static struct str default_of(struct arena *arena, const json_t *plan, size_t operand)
{
    size_t i;
    const json_t *omitted;
    json_array_foreach(json_object_get(plan, "defaults"), i, omitted) {
        if ((size_t)json_integer_value(json_object_get(omitted, "operand")) != operand)
            continue;
        const char *value = json_string_value(json_object_get(omitted, "value"));
        return arena_printf(arena, "  = %s", !value ? "default" : *value ? value : "\"\"");
    }
    return STR("");
}

void print_operands(struct arena *arena, const json_t *plan)
{
    const json_t *operands = json_object_get(plan, "operands"), *operand;
    size_t name_columns = 0, i;
    json_array_foreach(operands, i, operand)
        name_columns = MAX(name_columns, text_columns(json_get_str(operand, "name")));

    table rows = { 0 };
    if (!json_array_size(operands))
        add_steps(arena, &rows, plan, 0, false);
    json_array_foreach(operands, i, operand) {
        struct str name = json_get_str(operand, "name"),
                   direction = json_get_str(operand, "direction");
        bool is_result = str_is(json_get_str(operand, "role"), "result");
        bool shows_direction = !is_result && !str_is(direction, "in");
        struct str text =
            arena_printf(arena, "%s%*s  %s%s%s", name.ptr, (int)(name_columns - text_columns(name)),
                         "", json_get_str(operand, "type").ptr, shows_direction ? "  " : "",
                         shows_direction ? direction.ptr : "");
        if (!is_result)
            add_steps(arena, &rows, plan, i, false);
        text = arena_concat(arena, text, default_of(arena, plan, i));
        vec_push(arena, &rows, { { { INK_DIM, STR("push") }, { INK_PLAIN, text } } });
        if (is_result)
            add_steps(arena, &rows, plan, i, true);
    }
    table_print(&rows, 2);
}

struct row member_row(const json_t *member)
{
    struct str declaration = json_get_str(member, "declaration");
    struct str signature = json_get_str(member, "signature");
    if (!signature.len)
        return (struct row){ { { INK_DIM, declaration }, { INK_YELLOW, STR("not exposed") } } };
    return (struct row){ { { INK_PLAIN, declaration }, { INK_GREEN, signature } } };
}
