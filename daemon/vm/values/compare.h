/* compare.h: equality and order of values, as .NET has them. */
#ifndef VM_COMPARE_H
#define VM_COMPARE_H

#include "base/utf16.h"
#include "vm/machine.h"

/* Equals. Only mocks and plugins know what is in a foreign struct, so two of them cannot be
 * compared: require_comparable halts then. */
bool require_comparable(struct machine *m, const struct value *a, const struct value *b);
bool values_equal(const struct machine *m, const struct value *a, const struct value *b);

/* The same for equal values. It is not .NET's GetHashCode. */
uint32_t value_hash(const struct machine *m, const struct value *value);

/* CompareTo. It halts unless both are of one type that has an order; null comes first. */
bool values_order(struct machine *m, const struct value *a, const struct value *b, int *order);

/* The difference of the first units that differ, or of the lengths. */
int units_order(struct units a, struct units b);

/* The invariant culture's order. It halts where that depends on more than ASCII. */
bool units_collate(struct machine *m, struct units a, struct units b, bool ignores_case,
                   int *order);

/* As Array.Sort, which is not stable: equal keys end in the same order. `items` may be NULL. */
bool values_sort(struct machine *m, struct value *keys, struct value *items, size_t count);

/* As Array.BinarySearch: the index, or the complement of where it would be. */
bool values_search(struct machine *m, const struct value *values, int64_t start, int64_t count,
                   const struct value *wanted, int64_t *index);

#endif
