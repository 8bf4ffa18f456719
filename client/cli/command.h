/* command.h: a command's declaration, from which its parsing and its help both follow. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/error.h"
#include "base/map.h"

enum exit_code {
    EXIT_YES = 0,     /* a match, or nothing to report */
    EXIT_NO = 1,      /* no match, findings or differences */
    EXIT_TROUBLE = 2, /* bad usage or unreadable input */
};

struct command_option {
    const char *name;
    const char *value; /* what help calls its value, such as "FILE"; NULL for a flag */
    const char *help;
    char letter;
};

/* clang-format off */
#define OPTION_CATALOG { "catalog", "FILE", "Use this catalog instead of the project's" }
#define OPTION_JSON { "json", NULL, "Print JSON" }
#define OPTION_NO_DAEMON { "no-daemon", NULL, "Answer in this process" }
#define OPTION_OUTPUT { "output", "FILE", "Write to this file instead of standard output", 'o' }
/* clang-format on */

enum { COMMAND_OPTION_LIMIT = 12, ANY_NUMBER = 1 << 30 };

/* A parsed command line. Every str in it is also a C string. */
struct invocation {
    const struct command *command;
    struct arena *arena; /* lives until the command returns */
    str_vec arguments;
    struct map options; /* name to str_vec */
    struct error error; /* printed if the command returns EXIT_TROUBLE and this is not empty */
};

struct command {
    const char *name;      /* one word or two: "catalog validate" */
    const char *arguments; /* for the usage line: "PATH..." */
    const char *summary;   /* one line, without a full stop */
    const char *details;   /* more help, with examples; may be NULL */
    size_t min_arguments, max_arguments;
    struct command_option options[COMMAND_OPTION_LIMIT];
    enum exit_code (*run)(struct invocation *call);
};

/* Fills call->arguments and call->options. argv[0] is the last word of the command's name. */
enum status command_parse(struct invocation *call, int argc, char **argv);
void command_print_help(const struct command *command);

str_vec option_values(const struct invocation *call, const char *name);    /* of a repeated one */
const char *option_value(const struct invocation *call, const char *name); /* the last, or NULL */
bool option_is_set(const struct invocation *call, const char *name);

/* Leaves *value alone if the option is absent. */
enum status option_number(struct invocation *call, const char *name, uint64_t *value);

#define command_fail(call, ...) error_set(&(call)->error, EXIT_TROUBLE, __VA_ARGS__)

#endif
