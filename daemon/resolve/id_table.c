/* id_table.c: growing and clearing. */
#include "resolve/id_table.h"

enum { FIRST_CAPACITY = 64 };

static void grow(struct arena *arena, struct id_table *ids)
{
    struct id_table old = *ids;
    ids->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    ids->entries = arena_array(arena, struct id_entry, ids->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *id_table_probe(ids, old.entries[i].key) = old.entries[i];
}

struct id_entry *id_table_insert(struct arena *arena, struct id_table *ids, uint64_t key)
{
    if (ids->count * 2 >= ids->capacity)
        grow(arena, ids);
    struct id_entry *entry = id_table_probe(ids, key);
    ids->count += !entry->key;
    entry->key = key;
    return entry;
}

void id_table_clear(struct id_table *ids)
{
    if (ids->count)
        memset(ids->entries, 0, ids->capacity * sizeof *ids->entries);
    ids->count = 0;
}
