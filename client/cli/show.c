/* show.c: `tsuyu show`. */
#include "client/cli/answers.h"
#include "client/cli/commands.h"
#include "client/cli/show_program.h"

static enum exit_code ask(struct invocation *call, struct connection *connection)
{
    struct json_writer *params = begin_query(call, connection, "udon/show");
    jw_str(params, "name", arguments_text(call));
    jw_bool(params, "all", option_is_set(call, "all"));
    json_t *result;
    if (connection_call(connection, &result) != STATUS_OK)
        return EXIT_TROUBLE;
    print_answer(call->arena, result);
    return json_is_true(json_object_get(result, "found")) ? EXIT_YES : EXIT_NO;
}

static enum exit_code run(struct invocation *call)
{
    return names_program(call) ? show_program(call) : with_connection(call, ask);
}

const struct command show_command = {
    .name = "show",
    .arguments = "TYPE|MEMBER|EVENT|SIGNATURE|PROGRAM",
    .summary = "Describe a type, a member, an event, an extern, or a compiled program",
    .details = "A signature may stand anywhere in the text, so a line from a crash log will do.\n\n"
               "  tsuyu show VRCPlayerApi        tsuyu show Transform.LookAt\n"
               "  tsuyu show OnPlayerJoined      tsuyu show player_joined\n"
               "  tsuyu show Assets/Door.cs",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .options = { { "all", NULL, "List every member of a type, with its signature" },
                 OPTION_RULES,
                 OPTION_CATALOG,
                 OPTION_JSON,
                 OPTION_NO_DAEMON },
    .run = run,
};
