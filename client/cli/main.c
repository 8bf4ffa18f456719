/* main.c: finds the command that the first arguments name, and runs it. */
#include "base/nearest.h"
#include "base/version.h"
#include "client/cli/commands.h"
#include "client/cli/terminal.h"
#include "os/process.h"
#include "protocol/json.h"

#include <errno.h>

#define X(name) &name##_command,
static const struct command *const commands[] = { COMMANDS(X) };
#undef X

static void print_overview(FILE *stream)
{
    fputs("Usage: tsuyu COMMAND [OPTION]... [ARGUMENT]...\n\n"
          "Resolves VRChat Udon externs, for editors, compilers and you.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-18s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'tsuyu COMMAND --help' describes one; 'tsuyu --version' prints the version.\n"
          "Exit status: 0 yes or clean; 1 no match, findings or differences; 2 trouble.\n",
          stream);
}

/* How many of the words spell the command's name; 0 if they do not. */
static int words_naming(const struct command *command, int count, char **words)
{
    struct str first, second;
    bool has_second = str_cut(str_from(command->name), STR(" "), &first, &second);
    if (!str_is(first, words[0]))
        return 0;
    if (!has_second)
        return 1;
    return count > 1 && str_is(second, words[1]) ? 2 : 0;
}

static enum exit_code refuse_command(struct invocation *call, const char *word)
{
    struct nearest nearest = nearest_to(str_from(word));
    struct str family = arena_printf(call->arena, "%s ", word), choices = { 0 };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct str name = str_from(commands[i]->name);
        nearest_offer(&nearest, name);
        if (str_strip_prefix(&name, family))
            choices = arena_printf(call->arena, "%.*s %s", STR_ARG(choices), name.ptr);
    }
    if (choices.len)
        return command_fail(call, "'%s' needs one of:%s", word, choices.ptr);
    if (nearest.count)
        return command_fail(call, "unknown command '%s'; did you mean '%s'?", word,
                            nearest.names[0].ptr);
    return command_fail(call, "unknown command '%s'; see 'tsuyu --help'", word);
}

static enum exit_code run(struct invocation *call, int argc, char **argv)
{
    if (command_parse(call, argc, argv) != STATUS_OK) {
        struct error cause = call->error;
        return command_fail(call, "%s; see 'tsuyu %s --help'", cause.message, call->command->name);
    }
    if (option_is_set(call, "help")) {
        command_print_help(call->command);
        return EXIT_YES;
    }
    return call->command->run(call);
}

static enum exit_code dispatch(struct invocation *call, int argc, char **argv)
{
    static const char *const help_words[] = { "--help", "-h", "help" };
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_TROUBLE;
    }
    if (str_index(str_from(argv[1]), help_words, COUNT_OF(help_words)) >= 0) {
        print_overview(stdout);
        return EXIT_YES;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("tsuyu " TSUYU_VERSION);
        return EXIT_YES;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        int words = words_naming(commands[i], argc - 1, argv + 1);
        if (words) {
            call->command = commands[i];
            return run(call, argc - words, argv + words);
        }
    }
    return refuse_command(call, argv[1]);
}

int main(int argc, char **argv)
{
    os_process_setup(&argc, &argv);
    json_use_arenas();

    struct arena arena = { 0 };
    struct invocation call = { .arena = &arena };
    enum exit_code code = dispatch(&call, argc, argv);
    /* A reader such as `head` that has seen enough is no trouble. */
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
        code = command_fail(&call, "cannot write to standard output: %s", strerror(errno));
    if (code == EXIT_TROUBLE && call.error.message[0])
        print_notice(str_from(call.error.message));
    arena_free(&arena);
    return (int)code;
}
