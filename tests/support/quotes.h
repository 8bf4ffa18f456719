/* quotes.h: JSON in a C literal, without backslashes. */
#ifndef TESTS_QUOTES_H
#define TESTS_QUOTES_H

#include "tests/support/harness.h"

/* The text with " in place of each '. */
__attribute__((format_arg(1))) static inline const char *double_quoted(const char *text)
{
    char *copy = arena_copy(test_arena(), text, strlen(text) + 1);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

#endif
