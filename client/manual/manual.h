/* manual.h: the man page and the shells' completions, derived from the command table.
 *
 * This program runs at build time and is not installed. Each function prints one file.
 */
#ifndef MANUAL_MANUAL_H
#define MANUAL_MANUAL_H

#include "client/cli/command.h"

/* A command's name in two parts: "catalog" and "validate", or nothing and "resolve". */
struct entry {
    const struct command *command;
    struct str family, word;
    VEC(struct command_option) options; /* with --help */
};

struct manual {
    struct arena *arena;
    VEC(struct entry) entries; /* those of one family are neighbours */
};

void print_man_page(const struct manual *manual);
void print_bash_completion(const struct manual *manual);
void print_zsh_completion(const struct manual *manual);
void print_fish_completion(const struct manual *manual);

/* `escapes` holds pairs, each a character's text and its replacement, and ends in NULL. */
const char *escaped(struct arena *arena, struct str text, const char *const *escapes);

#endif
