/* spelling_pieces.h: cuts a query's text at its brackets, dots and operators. It knows no names. */
#ifndef RESOLVE_SPELLING_PIECES_H
#define RESOLVE_SPELLING_PIECES_H

#include "resolve/spelling.h"

/* The length of the piece at `at`: a name, a number, a quoted text, a bracketed group, "::", or one
 * character. In "a < b" the bracket opens nothing, and neither does one that is never closed. */
size_t piece_length(struct str text, size_t at);

/* The last piece of a text that is not empty. */
struct str last_piece(struct str text);

/* Whether the whole text is one group that opens with `bracket`. */
bool is_group(struct str text, char bracket);

static inline struct str group_content(struct str group)
{
    return str_trim(str_slice(group, 1, group.len - 1));
}

/* The items between a group's commas. */
str_vec group_items(struct arena *arena, struct str group);

struct operation_text {
    struct str left, symbol, right; /* all empty if there is no operator between two operands */
};

/* Splits at the operator that applies last, an assignment's or a lambda's too. `is_type` tells a
 * cast from an operand, and Outer+Inner from a sum. */
struct operation_text split_operation(struct speller *s, struct str text,
                                      bool (*is_type)(struct speller *s, struct str text));

bool is_assignment_symbol(struct str symbol); /* = or +=, but not == */

/* The expression in a pasted statement: without `return`, `if (...)`, a `;` or a comment. */
struct str expression_of_statement(struct str text);

#endif
