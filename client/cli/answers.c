#include "client/cli/answers.h"

#include "describe/page.h"
#include "resolve/query.h"

enum status check_rules_option(struct invocation *call)
{
    const char *rules = option_value(call, "rules");
    if (rules && str_index(str_from(rules), rule_set_names, COUNT_OF(rule_set_names)) < 0)
        return error_set(&call->error, STATUS_INVALID,
                         "--rules takes sobakasu, csharp or udonsharp, not '%s'", rules);
    return STATUS_OK;
}

enum exit_code with_connection(struct invocation *call,
                               enum exit_code (*ask)(struct invocation *, struct connection *))
{
    struct connection *connection;
    if (check_rules_option(call) != STATUS_OK || connection_open(call, &connection) != STATUS_OK)
        return EXIT_TROUBLE;
    enum exit_code code = ask(call, connection);
    connection_close(connection);
    return code;
}

const char *command_rules(struct invocation *call, const struct project *project)
{
    if (option_is_set(call, "rules"))
        return option_value(call, "rules");
    if (project->rules)
        return project->rules;
    bool lacks_sobakasu = project->root && !project->sobakasu_package && !project->library;
    return rule_set_names[lacks_sobakasu ? RULES_UDONSHARP : RULES_SOBAKASU];
}

struct json_writer *begin_query_as(struct connection *connection, const char *method,
                                   const char *rules, const char *format)
{
    struct json_writer *params = connection_request(connection, method);
    jw_bool(params, "shortNames", true);
    jw_cstr(params, "rules", rules);
    if (format)
        jw_cstr(params, "format", format);
    return params;
}

struct json_writer *begin_query(struct invocation *call, struct connection *connection,
                                const char *method)
{
    const char *format = page_format_names[wants_colour(stdout) ? PAGE_ANSI : PAGE_TEXT];
    return begin_query_as(connection, method, command_rules(call, connection_project(connection)),
                          option_is_set(call, "json") ? NULL : format);
}

struct str arguments_text(struct invocation *call)
{
    struct buf text = { .arena = call->arena };
    for (size_t i = 0; i < call->arguments.count; i++)
        buf_printf(&text, "%s ", call->arguments.items[i].ptr);
    return str_trim(buf_str(&text));
}

void print_answer(struct arena *arena, const json_t *result)
{
    struct str text = json_get_str(result, "text");
    if (text.ptr) {
        fwrite(text.ptr, 1, text.len, stdout);
        return;
    }
    struct buf line = { .arena = arena };
    jw_value(&(struct json_writer){ &line }, NULL, result);
    puts(buf_str(&line).ptr);
}
