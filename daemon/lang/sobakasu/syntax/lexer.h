/* lexer.h: Sobakasu's tokens, one at a time.
 *
 * A lexer is a small value: copy it to look ahead. It reports nothing; a faulty token carries its
 * problem, and the parser reports that when it takes the token.
 */
#ifndef SOBAKASU_SYNTAX_LEXER_H
#define SOBAKASU_SYNTAX_LEXER_H

#include "lang/language.h"

#define NO_CURSOR UINT32_MAX

/* Sobakasu changed its spelling in autumn 2026. Each dialect is a bit, so a set is their union. */
enum dialect {
    DIALECT_UNSURE = 0,       /* no library, or one from between the two: either spelling passes */
    DIALECT_EARLIER = 1 << 0, /* fn, pub, a.b, and state and events at the top level */
    DIALECT_TODAY = 1 << 1,
};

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
    PROBLEM_SUFFIX,
    PROBLEM_RANGE,
    PROBLEM_OPEN_CHAR,
    PROBLEM_CHAR_LITERAL,
    PROBLEM_OPEN_COMMENT,
    PROBLEM_OPEN_NAME,
    PROBLEM_NULL,
};

struct token {
    struct span span;
    uint8_t kind;        /* enum token_kind */
    uint8_t problem;     /* enum token_problem */
    uint8_t literal;     /* a literal's type: enum well_known_type */
    uint8_t reserved_in; /* of a word: the dialects in which it is a keyword */
    bool starts_line;    /* a line break lies between it and the token before */
    bool follows_doc;    /* a `///` line does */
    bool is_cursor;      /* the name being completed, which may be empty */
};

struct lexer {
    const char *text; /* a NUL follows it */
    uint32_t at;      /* where the current token ends */
    uint32_t end;     /* no token starts there or later */
    /* The word that touches this offset becomes a plain name. Between tokens an empty name appears
     * there, so unfinished code parses as it will once the name is typed. */
    uint32_t cursor;
    bool keeps_comments;
    struct token token; /* the current one */
    uint64_t value;     /* its value, if it is an integer, a character or a truth */
    struct span doc;    /* the last `///` line before it, if it follows one */
};

/* Reads the first token of `span`. */
struct lexer sbk_lexer(struct str text, struct span span, uint32_t cursor);
void sbk_lex(struct lexer *lexer);

/* Reads the first of all a text's tokens and comments, between which lies only white space. `>>`
 * and
 * `>=` are one token each, also where they close type arguments. */
struct lexer sbk_lexer_with_comments(struct str text);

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

/* The dialects in which the word is no name, unless it stands between back-quotes. */
unsigned sbk_reserved_in(struct str word);

/* A name as it must be typed today. The result may borrow from `name`. */
struct str sbk_spelled(struct arena *arena, struct str name);

/* Whether the text is spelled like a word, reserved or not. */
bool sbk_is_word(struct str text);

#endif
