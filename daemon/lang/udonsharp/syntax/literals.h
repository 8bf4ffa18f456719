/* literals.h: where numbers and quoted text end, and what they mean. */
#ifndef UDONSHARP_SYNTAX_LITERALS_H
#define UDONSHARP_SYNTAX_LITERALS_H

#include "lang/udonsharp/syntax/tree.h"

uint32_t us_number_end(const char *text, uint32_t at);

/* Of a string of any form, or a character. It is `at` itself if none starts there. */
uint32_t us_quoted_end(const char *text, uint32_t at, uint32_t end);

/* Walks over quoted text, a piece at a time. */
struct us_quoted {
    const char *text;
    uint32_t at, end;
    char quote; /* NUL if nothing quoted starts at the place */
    bool is_verbatim, is_interpolated;
    bool is_closed;
    unsigned depth; /* how many strings it stands in */
};

struct us_quoted us_quoted_at(const char *text, uint32_t at, uint32_t end);

/* Gives the next run of text. Returns true if a hole follows, with its value and alignment. */
bool us_quoted_next(struct us_quoted *quoted, struct span *piece, struct span *hole);

/* Each returns a problem, whose message is empty if there is none. */
struct us_problem us_read_number(struct arena *arena, struct str text, struct span token,
                                 struct us_literal *literal);
struct us_problem us_read_piece(struct arena *arena, const struct us_quoted *quoted,
                                struct span piece, struct str *value);

#endif
