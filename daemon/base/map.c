#include "base/map.h"

/* Open addressing with linear probing, at most half full. */
struct map_slot {
    uint32_t hash;
    uint32_t entry; /* index + 1; 0 marks a free slot */
};

static struct map_slot *probe(const struct map *map, struct str key, uint32_t hash)
{
    size_t mask = map->slot_count - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        struct map_slot *slot = &map->slots[i];
        if (!slot->entry ||
            (slot->hash == hash && str_eq(map->entries.items[slot->entry - 1].key, key)))
            return slot;
    }
}

static void rehash(struct arena *arena, struct map *map, size_t slot_count)
{
    struct map_slot *slots = arena_array(arena, struct map_slot, slot_count);
    for (size_t i = 0; i < map->slot_count; i++) {
        if (!map->slots[i].entry)
            continue;
        size_t at = map->slots[i].hash & (slot_count - 1);
        while (slots[at].entry)
            at = (at + 1) & (slot_count - 1);
        slots[at] = map->slots[i];
    }
    map->slots = slots;
    map->slot_count = slot_count;
}

void map_reserve(struct arena *arena, struct map *map, size_t count)
{
    if (count * 2 <= map->slot_count)
        return;
    size_t slot_count = 16;
    while (slot_count < count * 2)
        slot_count *= 2;
    rehash(arena, map, slot_count);
    vec_reserve(arena, &map->entries, slot_count / 2);
}

struct map_entry *map_find(const struct map *map, struct str key)
{
    if (!map->entries.count)
        return NULL;
    const struct map_slot *slot = probe(map, key, (uint32_t)str_hash(key));
    return slot->entry ? &map->entries.items[slot->entry - 1] : NULL;
}

struct map_entry *map_insert(struct arena *arena, struct map *map, struct str key, bool *added)
{
    map_reserve(arena, map, map->entries.count + 1);
    uint32_t hash = (uint32_t)str_hash(key);
    struct map_slot *slot = probe(map, key, hash);
    if (added)
        *added = !slot->entry;
    if (!slot->entry) {
        map->entries.items[map->entries.count++] = (struct map_entry){ .key = key };
        *slot = (struct map_slot){ hash, (uint32_t)map->entries.count };
    }
    return &map->entries.items[slot->entry - 1];
}
