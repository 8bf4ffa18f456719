/* pieces.h: a file's tokens and comments, each with what the tree says about its place. */
#ifndef SOBAKASU_FORMAT_PIECES_H
#define SOBAKASU_FORMAT_PIECES_H

#include "lang/sobakasu/syntax/lexer.h"

enum role {
    ROLE_STARTS_ITEM = 1 << 0, /* a declaration, statement, arm or field */
    ROLE_INFIX = 1 << 1,       /* an operator with a space on each side */
    ROLE_PREFIX = 1 << 2,      /* one that clings to its operand */
    ROLE_NAME = 1 << 3,        /* an operator as a function's name */
    ROLE_SUFFIX = 1 << 4,      /* the bracket of a call, an index or parameters */
    ROLE_BLOCK = 1 << 5,       /* either brace, unless they group imports */
    ROLE_SPREAD = 1 << 6,      /* either bracket of a pair that has lines of its own between */
};

struct piece {
    struct span span;
    uint8_t kind; /* enum token_kind */
    bool starts_line;
    uint8_t roles;   /* enum role */
    uint32_t anchor; /* of an opening bracket: the piece whose line its content is indented from */
};

typedef VEC(struct piece) piece_vec;

/* Returns the first syntax error instead, if there is one. Either dialect's spellings pass. */
const struct diagnostic *sbk_find_pieces(struct arena *arena, struct str text, piece_vec *out);

#endif
