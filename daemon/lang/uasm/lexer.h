/* lexer.h: the tokens of Udon assembly. */
#ifndef UASM_LEXER_H
#define UASM_LEXER_H

#include "lang/language.h"

enum uasm_token_kind {
    UASM_END, /* also stands for a token that is absent */
    UASM_NAME,
    UASM_DIRECTIVE, /* .export */
    UASM_TYPE,      /* %SystemInt32 */
    UASM_NUMBER,    /* whatever starts like one */
    UASM_STRING,
    UASM_OPEN_STRING, /* the line ends before the closing quote */
    UASM_CHARACTER,
    UASM_COMMA,
    UASM_COLON,
    UASM_ARROW,
    UASM_STRAY,
};

struct uasm_token {
    struct span span;
    uint8_t kind; /* enum uasm_token_kind */
    bool starts_line;
};

/* The first token at or after `offset`, past white space and comments. A NUL follows `text`. */
struct uasm_token uasm_lex(struct str text, uint32_t offset);

/* Widens an open string over later lines, if the next quote there ends both it and its line. */
bool uasm_close_string(struct str text, struct uasm_token *token);

/* A string or character without its quotes, a type without its percent sign. */
struct span uasm_content(struct uasm_token token);

struct str uasm_unescape(struct arena *arena, struct str content);

bool uasm_is_name(struct str text); /* a NUL follows it */

struct uasm_number {
    bool is_integer, is_hexadecimal;
    bool is_unsigned; /* by its spelling: 0xFF or 255u */
    int64_t integer;  /* clamped */
    double real;      /* of an integer too */
};

/* Whether the token's text is a number. */
bool uasm_read_number(struct str text, struct uasm_number *out);

#endif
