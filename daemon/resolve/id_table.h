/* id_table.h: a hash table from a pair of ids to a pointer or an id, in an arena. { 0 } is empty.
 *
 * base/map.h does the same for texts, at several times the cost of a look-up.
 */
#ifndef RESOLVE_ID_TABLE_H
#define RESOLVE_ID_TABLE_H

#include "base/arena.h"

struct id_entry {
    uint64_t key; /* 0 marks a free entry */
    union {
        void *pointer;
        uint32_t id;
    };
};

struct id_table {
    struct id_entry *entries; /* open addressing, at most half full */
    size_t count, capacity;
};

/* The two may not both be UINT32_MAX. */
static inline uint64_t id_pair(uint32_t first, uint32_t second)
{
    return ((uint64_t)first << 32 | second) + 1;
}

/* The key's entry, or the free one where it would go. */
static inline struct id_entry *id_table_probe(const struct id_table *ids, uint64_t key)
{
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15U >> 32) & (ids->capacity - 1);
    while (ids->entries[at].key && ids->entries[at].key != key)
        at = (at + 1) & (ids->capacity - 1);
    return &ids->entries[at];
}

/* NULL if the key is absent. An entry pointer is valid until the next insertion. */
static inline struct id_entry *id_table_find(const struct id_table *ids, uint64_t key)
{
    struct id_entry *entry = ids->count ? id_table_probe(ids, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

/* The key's entry, added with a zero value if it was absent. */
struct id_entry *id_table_insert(struct arena *arena, struct id_table *ids, uint64_t key);

void id_table_clear(struct id_table *ids);

#endif
