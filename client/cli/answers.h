/* answers.h: the parts of udon/ results that several commands print. */
#ifndef CLI_ANSWERS_H
#define CLI_ANSWERS_H

#include "client/cli/connection.h"
#include "client/cli/table.h"
#include "protocol/json.h"

/* clang-format off */
#define OPTION_RULES { "rules", "RULES", "sobakasu, udonsharp or csharp; the default is the project's" }
/* clang-format on */

/* Opens a connection, runs `ask` on it, and closes it. */
enum exit_code with_connection(struct invocation *call,
                               enum exit_code (*ask)(struct invocation *, struct connection *));

/* Queues a udon/ request that takes short type names and follows --rules. */
struct json_writer *begin_query(struct invocation *call, struct connection *connection,
                                const char *method);

struct str arguments_text(struct invocation *call); /* all of them, joined by spaces */

void print_line(enum ink ink, struct str text);
void print_json_line(struct arena *arena, const json_t *value);

/* The strings of an array, as "a, b or c" or as "a, b, c". */
struct str choices_text(struct arena *arena, const json_t *strings);
struct str list_text(struct arena *arena, const json_t *strings);

/* Returns whether any is an error. */
bool print_diagnostics(const json_t *result);
bool has_error(const json_t *result);

/* The operands in push order, each with what must happen to it first. */
void print_operands(struct arena *arena, const json_t *plan);

/* A member's declaration beside its signature, or beside "not exposed". */
struct row member_row(const json_t *member);

#endif
