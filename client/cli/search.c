/* search.c: `tsuyu search`. */
#include "client/cli/answers.h"
#include "client/cli/commands.h"

static enum status write_request(struct invocation *call, struct json_writer *params,
                                 uint64_t *offset)
{
    jw_str(params, "query", arguments_text(call));

    str_vec kinds = option_values(call, "kind");
    jw_strs(params, "kinds", kinds.items, kinds.count);
    if (option_is_set(call, "exposed") != option_is_set(call, "unexposed"))
        jw_bool(params, "exposed", option_is_set(call, "exposed"));
    if (option_is_set(call, "parameter"))
        jw_cstr(params, "parameter", option_value(call, "parameter"));
    if (option_is_set(call, "result"))
        jw_cstr(params, "result", option_value(call, "result"));

    uint64_t limit = 0;
    TRY(option_number(call, "offset", offset));
    TRY(option_number(call, "limit", &limit));
    jw_uint(params, "offset", *offset);
    if (option_is_set(call, "limit"))
        jw_uint(params, "limit", limit);
    return STATUS_OK;
}

static enum exit_code ask(struct invocation *call, struct connection *connection)
{
    uint64_t offset = 0;
    json_t *result;
    if (write_request(call, begin_query(call, connection, "udon/search"), &offset) != STATUS_OK ||
        connection_call(connection, &result) != STATUS_OK)
        return EXIT_TROUBLE;

    size_t total = (size_t)json_get_int(result, "total");
    size_t shown = (size_t)offset + (size_t)json_get_int(result, "shown");
    print_answer(call->arena, result);
    if (!option_is_set(call, "json") && !json_array_size(json_object_get(result, "diagnostics"))) {
        if (!total)
            print_notice(STR("nothing matches"));
        else if (offset >= total)
            print_notice(arena_printf(call->arena, "--offset passes over all %zu", total));
        else if (shown < total)
            print_notice(arena_printf(call->arena, "%zu more; --offset %zu shows the next",
                                      total - shown, shown));
    }
    return total ? EXIT_YES : EXIT_NO;
}

static enum exit_code run(struct invocation *call)
{
    if (!call->arguments.count && !option_is_set(call, "parameter") &&
        !option_is_set(call, "result") && !option_is_set(call, "kind"))
        return command_fail(call, "expected TEXT or a filter; see 'tsuyu search --help'");
    return with_connection(call, ask);
}

const struct command search_command = {
    .name = "search",
    .arguments = "TEXT...",
    .summary = "Find types, members and events, by name or in ordinary words",
    .details = "Ask for what you want, 'play a sound', or give parts of a name, 'tr.setpos'.\n"
               "A KIND is type, constant, method, get, set, new, operator or event.\n",
    .max_arguments = ANY_NUMBER,
    .options = { { "kind", "KIND", "Only this kind; may be repeated" },
                 { "exposed", NULL, "Only what Udon can call" },
                 { "unexposed", NULL, "Only what it cannot" },
                 { "parameter", "TYPE", "Only members that take this type" },
                 { "result", "TYPE", "Only members that give this type" },
                 { "limit", "N", "Show N hits, not 20" },
                 { "offset", "N", "Pass over the first N" },
                 OPTION_RULES,
                 OPTION_CATALOG,
                 OPTION_JSON,
                 OPTION_NO_DAEMON },
    .run = run,
};
