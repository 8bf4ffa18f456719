/* map.h: a hash table from byte strings to pointers or numbers, in an arena. { 0 } is empty.
 *
 * Keys are borrowed and must outlive the map. Entries are never removed.
 */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/vec.h"

struct map_entry {
    struct str key;
    union {
        void *pointer;
        size_t number;
    };
};

struct map {
    VEC(struct map_entry) entries; /* in the order of insertion */
    struct map_slot *slots;
    size_t slot_count;
};

/* NULL if the key is absent. An entry pointer is valid until the next insertion. */
struct map_entry *map_find(const struct map *map, struct str key);

/* The key's entry, added with a zero value if it was absent. `added` may be NULL. */
struct map_entry *map_insert(struct arena *arena, struct map *map, struct str key, bool *added);

/* Makes room for `count` entries at once, which spares a large map its rehashing. */
void map_reserve(struct arena *arena, struct map *map, size_t count);

static inline void *map_get(const struct map *map, struct str key)
{
    struct map_entry *entry = map_find(map, key);
    return entry ? entry->pointer : NULL;
}

static inline void map_put(struct arena *arena, struct map *map, struct str key, void *pointer)
{
    map_insert(arena, map, key, NULL)->pointer = pointer;
}

#endif
