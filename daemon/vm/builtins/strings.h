/* strings.h: what the externs of String, Char and StringBuilder share. */
#ifndef VM_STRINGS_H
#define VM_STRINGS_H

#include "vm/builtins/builtins.h"
#include "vm/values/text.h"

enum comparison { FIRST_ORDINAL_COMPARISON = 4, LAST_COMPARISON = 5 }; /* odd ones ignore case */

enum letter_case { LOWER_CASE, UPPER_CASE };

bool unit_is_space(uint16_t unit);
uint16_t unit_in_case(uint16_t unit, bool is_upper);
bool unit_is_among(const struct object *characters, uint16_t unit); /* an array of Char */

/* A String, Char or StringBuilder operand; a Char is copied to the spare arena. Empty for null. */
struct units units_operand(const struct call *call, size_t operand);

/* From the call's StringComparison, if it has one. Halts on a value that is none. */
bool ignores_case(const struct call *call, bool *out);

/* Searching is ordinal. The result is an index, or STR_NOT_FOUND. */
bool units_occur_at(struct units text, struct units needle, size_t at, bool ignoring_case);
size_t units_find(struct units text, struct units needle, size_t from, bool ignoring_case);

/* Adds `text` to the machine's, with each of one operand replaced by the next operand. */
bool text_add_replaced(const struct call *call, struct units text, size_t operand);

#endif
