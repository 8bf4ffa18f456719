/* answers.h: asking the udon/ methods, and printing what they answer. */
#ifndef CLI_ANSWERS_H
#define CLI_ANSWERS_H

#include "client/cli/connection.h"
#include "client/cli/terminal.h"
#include "protocol/json.h"

/* clang-format off */
#define OPTION_RULES { "rules", "RULES", "sobakasu, udonsharp or csharp; the default is the project's" }
/* clang-format on */

enum status check_rules_option(struct invocation *call);

/* The name of the rule set that --rules or the project chooses. */
const char *command_rules(struct invocation *call, const struct project *project);

/* Opens a connection, runs `ask` on it, and closes it. */
enum exit_code with_connection(struct invocation *call,
                               enum exit_code (*ask)(struct invocation *, struct connection *));

/* Queues a udon/ request that takes short type names and follows --rules. Without --json, it asks
 * for text. */
struct json_writer *begin_query(struct invocation *call, struct connection *connection,
                                const char *method);
struct json_writer *begin_query_as(struct connection *connection, const char *method,
                                   const char *rules, const char *format); /* NULL for JSON */

struct str arguments_text(struct invocation *call); /* all of them, joined by spaces */

/* The result's text, or else its JSON. */
void print_answer(struct arena *arena, const json_t *result);

#endif
