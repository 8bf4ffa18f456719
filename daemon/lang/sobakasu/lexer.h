/* lexer.h: Sobakasu's tokens, one at a time.
 *
 * A lexer is a small value: copy it to look ahead. It reports nothing; a faulty token carries its
 * problem, and the parser reports that when it takes the token.
 */
#ifndef SOBAKASU_LEXER_H
#define SOBAKASU_LEXER_H

#include "lang/language.h"
#include "lang/sobakasu/old_names.h"

#define NO_CURSOR UINT32_MAX

/* clang-format off */
enum token_kind {
    TOKEN_END, TOKEN_BAD, TOKEN_COMMENT, TOKEN_LITERAL, TOKEN_LABEL,

    TOKEN_OPEN_PAREN, TOKEN_CLOSE_PAREN, TOKEN_OPEN_BRACKET, TOKEN_CLOSE_BRACKET, TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE, TOKEN_COMMA, TOKEN_SEMICOLON, TOKEN_COLON, TOKEN_COLONS, TOKEN_DOT,
    TOKEN_ARROW, TOKEN_FAT_ARROW, TOKEN_QUESTION, TOKEN_AT, TOKEN_ASSIGN, TOKEN_COMPOUND_ASSIGN,

    TOKEN_NOT, TOKEN_TILDE,
    /* Binary operators. */
    TOKEN_STAR, TOKEN_SLASH, TOKEN_PERCENT, TOKEN_PLUS, TOKEN_MINUS, TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT, TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_GREATER, TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL, TOKEN_NOT_EQUAL, TOKEN_AMPERSAND, TOKEN_CARET, TOKEN_BAR, TOKEN_AND, TOKEN_OR,

    /* Words that every dialect reserves. */
    TOKEN_BREAK, TOKEN_CONST, TOKEN_CONTINUE, TOKEN_ELSE, TOKEN_ENUM, TOKEN_EXTERN, TOKEN_IF,
    TOKEN_LET, TOKEN_LOOP, TOKEN_MATCH, TOKEN_NEW, TOKEN_ON, TOKEN_RECEIVE, TOKEN_REDO,
    TOKEN_RETURN, TOKEN_SELF, TOKEN_SELF_TYPE, TOKEN_SEND, TOKEN_STATE, TOKEN_STRUCT, TOKEN_SYNC,
    TOKEN_USE, TOKEN_WHILE,

    /* Names. Those after the first are keywords in some dialect or place, and names elsewhere. An
     * earlier spelling shares the kind of today's: `fn` is TOKEN_FUNCTION. */
    TOKEN_NAME, TOKEN_AS, TOKEN_BEHAVIOR, TOKEN_FIELD, TOKEN_FUNCTION, TOKEN_IMPLEMENTATION,
    TOKEN_ITEM, TOKEN_LANGUAGE, TOKEN_MAYBE, TOKEN_MODULE, TOKEN_MUTABLE, TOKEN_OUT, TOKEN_PUBLIC,
    TOKEN_REF, TOKEN_STATIC, TOKEN_TO, TOKEN_TYPE,
    TOKEN_KIND_COUNT,
};
/* clang-format on */

enum token_problem {
    PROBLEM_NONE,
    PROBLEM_CHARACTER,
    PROBLEM_OPEN_STRING,
    PROBLEM_ESCAPE,
    PROBLEM_NUMBER,
    PROBLEM_RANGE,
    PROBLEM_CHAR_LITERAL,
    PROBLEM_OPEN_COMMENT,
    PROBLEM_OPEN_NAME,
};

struct token {
    struct span span;
    uint8_t kind;     /* enum token_kind */
    uint8_t problem;  /* enum token_problem */
    uint8_t literal;  /* a literal's type: enum well_known_type */
    bool starts_line; /* a line break lies between it and the token before */
    bool is_cursor;   /* the name being completed, which may be empty */
};

struct lexer {
    const char *text; /* a NUL follows it */
    uint32_t at, end; /* no token starts at `end` or later */
    /* The word that touches this offset becomes a plain name. Between tokens an empty name appears
     * there, so unfinished code parses as it will once the name is typed. */
    uint32_t cursor;
    bool keeps_comments;
    struct token token; /* the current one */
};

/* Reads the first token of `span`. */
struct lexer sbk_lexer(struct str text, struct span span, uint32_t cursor);
void sbk_lex(struct lexer *lexer);

/* Whether the current token starts with `>`. If so it is cut down to that, as from `>>` or `>=`. */
bool sbk_cut_angle(struct lexer *lexer);

static inline bool token_is_name(enum token_kind kind)
{
    return kind >= TOKEN_NAME;
}

static inline bool token_is_word(enum token_kind kind)
{
    return kind >= TOKEN_BREAK;
}

static inline bool token_is_operator(enum token_kind kind)
{
    return kind >= TOKEN_NOT && kind <= TOKEN_OR;
}

/* 1 for an opening bracket of any shape, -1 for a closing one, otherwise 0. */
static inline int token_bracket_step(enum token_kind kind)
{
    if (kind < TOKEN_OPEN_PAREN || kind > TOKEN_CLOSE_BRACE)
        return 0;
    return (kind - TOKEN_OPEN_PAREN) % 2 ? -1 : 1;
}

/* A name without its back-quotes. */
struct str sbk_unquoted(struct str written);

/* Whether today's syntax allows the word as a name only between back-quotes. */
bool sbk_is_reserved(struct str word);

/* Whether the text is spelled like a word, reserved or not. */
bool sbk_is_word(struct str text);

#endif
