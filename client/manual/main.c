/* main.c: `manual man|bash|zsh|fish|codes` prints that file. */
#include "base/buf.h"
#include "client/cli/commands.h"
#include "client/manual/manual.h"
#include "lang/codes_page.h"

const char *escaped(struct arena *arena, struct str text, const char *const *escapes)
{
    struct buf result = { .arena = arena };
    for (size_t i = 0; i < text.len; i++) {
        const char *const *pair = escapes;
        while (pair[0] && pair[0][0] != text.ptr[i])
            pair += 2;
        buf_append(&result, pair[0] ? str_from(pair[1]) : str_slice(text, i, i + 1));
    }
    return buf_str(&result).ptr;
}

static void add_entry(struct manual *manual, const struct command *command)
{
    struct entry entry = { .command = command };
    if (!str_cut(str_from(command->name), STR(" "), &entry.family, &entry.word))
        entry = (struct entry){ .command = command, .word = entry.family };
    for (size_t i = 0; i < COMMAND_OPTION_LIMIT && command->options[i].name; i++)
        vec_push(manual->arena, &entry.options, command->options[i]);
    vec_push(manual->arena, &entry.options,
             (struct command_option){ "help", NULL, "Describe this command", 'h' });
    vec_push(manual->arena, &manual->entries, entry);
}

static void print_codes(const struct manual *manual)
{
    fputs(codes_page(manual->arena).ptr, stdout);
}

int main(int argc, char **argv)
{
    static const char *const names[] = { "man", "bash", "zsh", "fish", "codes" };
    static void (*const printers[])(
        const struct manual *) = { print_man_page, print_bash_completion, print_zsh_completion,
                                   print_fish_completion, print_codes };
    int choice = argc == 2 ? str_index(str_from(argv[1]), names, COUNT_OF(names)) : -1;
    if (choice < 0) {
        fputs("Usage: manual man|bash|zsh|fish|codes\n", stderr);
        return EXIT_TROUBLE;
    }

    struct arena arena = { 0 };
    struct manual manual = { .arena = &arena };
#define X(name) add_entry(&manual, &name##_command);
    COMMANDS(X)
#undef X
    printers[choice](&manual);
    arena_free(&arena);
    return fflush(stdout) == 0 ? EXIT_YES : EXIT_TROUBLE;
}
