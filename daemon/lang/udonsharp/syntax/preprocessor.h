/* preprocessor.h: the lines that start with #, read once and in order as the lexer meets them. */
#ifndef UDONSHARP_SYNTAX_PREPROCESSOR_H
#define UDONSHARP_SYNTAX_PREPROCESSOR_H

#include "base/map.h"
#include "lang/udonsharp/syntax/tree.h"

struct us_region {
    struct span opening; /* its #if or #region */
    bool is_conditional;
    bool is_on;
    bool is_settled; /* no later branch can be on */
    bool has_else;
};

/* Start one with the first three fields. */
struct us_preprocessor {
    struct arena *arena;
    struct us_tree *tree; /* it adds to `skipped` and `problems` */
    const struct us_dialect *dialect;
    bool follows_token;
    struct map own_symbols; /* 1 after #define, 0 after #undef */
    VEC(struct us_region) open;
};

/* Reads the directive at a `#`, and any text that it turns off. Returns where the text goes on,
 * which is `at` itself if the `#` does not start its line. */
uint32_t us_preprocess(struct us_preprocessor *pp, uint32_t at);

void us_preprocess_end(struct us_preprocessor *pp); /* reports what is left open */

#endif
