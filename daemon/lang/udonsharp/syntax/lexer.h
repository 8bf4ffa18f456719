/* lexer.h: the tokens of C#, from the text that the preprocessor leaves on.
 *
 * The lexer finds where a token ends. What a literal means, and what is wrong with it, is worked
 * out when the parser takes it.
 */
#ifndef UDONSHARP_SYNTAX_LEXER_H
#define UDONSHARP_SYNTAX_LEXER_H

#include "lang/udonsharp/syntax/tree.h"

/* clang-format off */
enum us_token_kind {
    TK_END, TK_BAD, TK_OPEN_COMMENT,

    TK_OPEN_PAREN, TK_CLOSE_PAREN, TK_OPEN_BRACKET, TK_CLOSE_BRACKET, TK_OPEN_BRACE, TK_CLOSE_BRACE,
    TK_COMMA, TK_SEMICOLON, TK_COLON, TK_COLONS, TK_DOT, TK_DOTS, TK_QUESTION, TK_ARROW,
    TK_POINTER_ARROW, TK_ASSIGN,

    /* These have an operator. `>>` is two tokens, since it may close two lists of types. */
    TK_COMPOUND_ASSIGN, TK_PLUS, TK_MINUS, TK_STAR, TK_SLASH, TK_PERCENT, TK_AMPERSAND, TK_BAR,
    TK_CARET, TK_SHIFT_LEFT, TK_EQUAL, TK_NOT_EQUAL, TK_LESS, TK_LESS_EQUAL, TK_GREATER,
    TK_GREATER_EQUAL, TK_AND_ALSO, TK_OR_ELSE, TK_COALESCE, TK_BANG, TK_TILDE, TK_STEP,

    TK_NUMBER, TK_CHARACTER, TK_STRING,

    /* Reserved words. A TK_PREDEFINED has a type, and a TK_MODIFIER is one that is nothing else. */
    TK_PREDEFINED, TK_MODIFIER, TK_AS, TK_BASE, TK_BOOLEAN, TK_BREAK, TK_CASE, TK_CATCH, TK_CHECKED,
    TK_CLASS, TK_CONST, TK_CONTINUE, TK_CONVERSION, TK_DEFAULT, TK_DELEGATE, TK_DO, TK_ELSE, TK_ENUM,
    TK_EVENT, TK_EXTERN, TK_FINALLY, TK_FIXED, TK_FOR, TK_FOREACH, TK_GOTO, TK_IF, TK_IN,
    TK_INTERFACE, TK_IS, TK_LOCK, TK_NAMESPACE, TK_NEW, TK_NULL, TK_OPERATOR, TK_OUT, TK_PARAMS,
    TK_READONLY, TK_REF, TK_RETURN, TK_SIZEOF, TK_STACKALLOC, TK_STATIC, TK_STRUCT, TK_SWITCH,
    TK_THIS, TK_THROW, TK_TRY, TK_TYPEOF, TK_UNSAFE, TK_USING, TK_WHILE,

    TK_NAME,
};
/* clang-format on */

enum { US_WIDE_OFFSET = 0xFEE0 }; /* from a character of ASCII to its full-width twin */

struct us_token {
    struct span span;
    uint8_t kind;     /* enum us_token_kind */
    bool starts_line; /* a line break lies between it and the token before */
    bool is_wide;     /* typed as its full-width twin */
    bool is_cursor;
    uint32_t detail; /* an operator's enum us_operator, a keyword's enum us_modifier or type */
};

struct us_lexer {
    const char *text; /* a NUL follows it */
    uint32_t at, end; /* no token starts at `end` or later */
    const span_vec *skipped;
    struct us_preprocessor *preprocessor; /* adds to `skipped`; NULL once the file has been read */
    uint32_t cursor;                      /* see us_parse_body_at; 0 for none */
};

/* Gives at least one token. It stops after an opening brace, whose block may be skipped. */
size_t us_lex(struct us_lexer *lexer, struct us_token *tokens, size_t capacity);

/* From just after an opening brace to just after its partner, which is much quicker than by tokens.
 * False if it has none. */
bool us_skip_block(struct us_lexer *lexer);

/* 1 for an opening bracket of any shape, -1 for a closing one, otherwise 0. */
static inline int us_bracket_step(enum us_token_kind kind)
{
    if (kind < TK_OPEN_PAREN || kind > TK_CLOSE_BRACE)
        return 0;
    return (kind - TK_OPEN_PAREN) % 2 ? -1 : 1;
}

/* The end of the name that starts at `at`, which is `at` itself if none does. */
uint32_t us_name_end(const char *text, uint32_t at, uint32_t end);

/* Likewise for a comment. One that is not closed ends at `end`. */
uint32_t us_comment_end(const char *text, uint32_t at, uint32_t end);

uint32_t us_blanks_end(const char *text, uint32_t at, uint32_t end); /* within a line */
uint32_t us_line_end(const char *text, uint32_t at, uint32_t end);

#endif
