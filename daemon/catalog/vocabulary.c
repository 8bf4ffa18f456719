/* vocabulary.c: the spellings. */
#include "catalog/vocabulary.h"

#include <stddef.h>

const char *const category_names[] = { "class", "interface", "struct", "enum" };
const char *const passing_names[] = { "value", "in", "out", "ref" };
const char *const sync_mode_names[] = { "none", "linear", "smooth" };
const char *const array_operation_names[] = { "constructor", "getter", "setter", "length" };
const char *const variance_names[] = { NULL, "in", "out" };
