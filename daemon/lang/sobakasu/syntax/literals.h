/* literals.h: what the two halves of the lexer share. Each rule gives the end of its token. */
#ifndef SOBAKASU_SYNTAX_LITERALS_H
#define SOBAKASU_SYNTAX_LITERALS_H

#include "base/utf8.h"
#include "lang/sobakasu/syntax/lexer.h"

/* The character at `p` and its size. A byte that is not UTF-8 counts as U+FFFD. */
static inline int32_t decode_character(const char *p, size_t *size)
{
    struct character c = utf8_first((struct str){ p, strnlen(p, 4) });
    *size = c.size;
    return c.code;
}

const char *sbk_skip_word(const char *p);

/* After a dot, digits are a tuple index and take no fraction. */
const char *sbk_lex_number(const char *start, bool follows_dot, struct token *token,
                           uint64_t *value);
const char *sbk_lex_string(const char *p, const char *end, struct token *token);
const char *sbk_lex_char_or_label(const char *start, struct token *token, uint64_t *value);

#endif
