#include "client/cli/command.h"

#include "base/buf.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

/* getopt_long reports the option at index i as FIRST_OPTION_CODE + i, clear of any letter. */
enum { FIRST_OPTION_CODE = 256, HELP_COLUMN = 24 };

static const struct command_option help_option = { "help", NULL, "Show this help", 'h' };

/* The command's own options, then --help, then NULL. */
static const struct command_option *option_at(const struct command *command, size_t index)
{
    size_t count = 0;
    while (count < COMMAND_OPTION_LIMIT && command->options[count].name)
        count++;
    if (index < count)
        return &command->options[index];
    return index == count ? &help_option : NULL;
}

static const struct command_option *option_for_code(const struct command *command, int code)
{
    const struct command_option *option;
    for (size_t i = 0; (option = option_at(command, i)); i++)
        if (code == FIRST_OPTION_CODE + (int)i || code == option->letter)
            break;
    return option;
}

static void record_option(struct invocation *call, const char *name, const char *value)
{
    struct map_entry *entry = map_insert(call->arena, &call->options, str_from(name), NULL);
    if (!entry->pointer)
        entry->pointer = arena_new(call->arena, str_vec);
    vec_push(call->arena, (str_vec *)entry->pointer, str_from(value ? value : ""));
}

static enum status check_argument_count(struct invocation *call)
{
    const struct command *command = call->command;
    if (call->arguments.count < command->min_arguments)
        return error_set(&call->error, STATUS_INVALID, "expected %s", command->arguments);
    if (call->arguments.count > command->max_arguments)
        return error_set(&call->error, STATUS_INVALID, "unexpected argument '%s'",
                         call->arguments.items[command->max_arguments].ptr);
    return STATUS_OK;
}

enum status command_parse(struct invocation *call, int argc, char **argv)
{
    struct option table[COMMAND_OPTION_LIMIT + 2] = { 0 };
    struct buf letters = { .arena = call->arena };
    const struct command_option *option;
    buf_putc(&letters, ':');
    for (size_t i = 0; (option = option_at(call->command, i)); i++) {
        table[i] = (struct option){ option->name, option->value ? required_argument : no_argument,
                                    NULL, FIRST_OPTION_CODE + (int)i };
        if (option->letter)
            buf_printf(&letters, "%c%s", option->letter, option->value ? ":" : "");
    }

    for (int code; (code = getopt_long(argc, argv, buf_str(&letters).ptr, table, NULL)) != -1;) {
        if (code == ':')
            return error_set(&call->error, STATUS_INVALID, "%s needs a value", argv[optind - 1]);
        option = option_for_code(call->command, code);
        if (!option && optopt > 0 && optopt < FIRST_OPTION_CODE)
            return error_set(&call->error, STATUS_INVALID,
                             "unknown option -%c; put -- before an argument that starts with -",
                             optopt);
        if (!option)
            return error_set(&call->error, STATUS_INVALID, "unknown option %s", argv[optind - 1]);
        record_option(call, option->name, option->value ? optarg : NULL);
    }
    for (int i = optind; i < argc; i++)
        vec_push(call->arena, &call->arguments, str_from(argv[i]));
    return option_is_set(call, "help") ? STATUS_OK : check_argument_count(call);
}

void command_print_help(const struct command *command)
{
    printf("Usage: tsuyu %s [OPTION]...%s%s\n\n%s.\n", command->name, command->arguments ? " " : "",
           command->arguments ? command->arguments : "", command->summary);
    if (command->details)
        printf("\n%.*s\n", STR_ARG(str_trim(str_from(command->details))));

    puts("\nOptions:");
    const struct command_option *option;
    for (size_t i = 0; (option = option_at(command, i)); i++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s %s", option->name, option->value ? option->value : "");
        printf("%*s %s\n", MAX(HELP_COLUMN - width, 0), "", option->help);
    }
}

str_vec option_values(const struct invocation *call, const char *name)
{
    const str_vec *values = map_get(&call->options, str_from(name));
    return values ? *values : (str_vec){ 0 };
}

const char *option_value(const struct invocation *call, const char *name)
{
    str_vec values = option_values(call, name);
    return values.count ? values.items[values.count - 1].ptr : NULL;
}

bool option_is_set(const struct invocation *call, const char *name)
{
    return option_value(call, name) != NULL;
}

enum status option_number(struct invocation *call, const char *name, uint64_t *value)
{
    const char *text = option_value(call, name);
    if (!text)
        return STATUS_OK;
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end || errno)
        return error_set(&call->error, STATUS_INVALID, "--%s takes a whole number, not '%s'", name,
                         text);
    *value = number;
    return STATUS_OK;
}
