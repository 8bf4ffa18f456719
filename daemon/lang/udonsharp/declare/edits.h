/* edits.h: keeping a file's symbols across an edit that stays inside bodies. */
#ifndef UDONSHARP_DECLARE_EDITS_H
#define UDONSHARP_DECLARE_EDITS_H

#include "lang/udonsharp/declare/compilation.h"

/* Whether no other body can tell the two apart. The value of a constant counts. */
bool us_declares_the_same(const struct us_tree *before, const struct us_tree *after);

/* Points the symbols at the new tree, and forgets the summary of each member whose text changed. */
void us_move_symbols(struct us_file *file, const struct us_tree *before,
                     const struct us_tree *after);

#endif
