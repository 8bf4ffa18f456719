/* table.h: an object that maps values to values: a DataDictionary, or what an object has stored.
 *
 * Its items are keys and values by turns, in the order that .NET's Dictionary has: a new key takes
 * the place that was freed last. A free place has a null key.
 */
#ifndef VM_TABLE_H
#define VM_TABLE_H

#include "vm/machine.h"

/* The key's value, until the table changes; NULL if there is none, or no table. */
struct value *table_find(const struct machine *m, const struct object *table,
                         const struct value *key);

bool table_put(struct machine *m, struct object *table, struct value key, struct value value);
bool table_remove(const struct machine *m, struct object *table, const struct value *key);
void table_clear(struct object *table);
size_t table_count(const struct object *table);

#endif
