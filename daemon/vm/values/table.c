#include "vm/values/table.h"

#include "base/memory.h"
#include "vm/values/compare.h"

#include <stdlib.h>

/* Places are counted from 1 here, so that 0 ends a chain. */
struct table_index {
    uint32_t size; /* places, and buckets */
    uint32_t count, last_freed;
    uint32_t links[]; /* each bucket's first place; then each place's next one */
};

static uint32_t *next_of(struct table_index *index, uint32_t place)
{
    return &index->links[index->size + place - 1];
}

static struct value *key_at(const struct object *table, uint32_t place)
{
    return &table->items[2 * (size_t)(place - 1)];
}

/* The link that leads to the key, or the one that ends its chain. */
static uint32_t *link_to(const struct machine *m, const struct object *table,
                         const struct value *key)
{
    uint32_t *link = &table->index->links[value_hash(m, key) % table->index->size];
    while (*link && !values_equal(m, key_at(table, *link), key))
        link = next_of(table->index, *link);
    return link;
}

struct value *table_find(const struct machine *m, const struct object *table,
                         const struct value *key)
{
    uint32_t place = table && table->index ? *link_to(m, table, key) : 0;
    return place ? key_at(table, place) + 1 : NULL;
}

/* No place is free. */
static bool grow(struct machine *m, struct object *table)
{
    if (!object_reserve(m, table, table->length + 2))
        return false;
    uint32_t size = table->capacity / 2;
    free(table->index);
    table->index = xcalloc(1, sizeof *table->index + 2 * sizeof(uint32_t) * size);
    table->index->size = size;
    table->index->count = table->length / 2;
    for (uint32_t place = 1; place <= table->index->count; place++)
        *link_to(m, table, key_at(table, place)) = place;
    return true;
}

bool table_put(struct machine *m, struct object *table, struct value key, struct value value)
{
    struct value *known = table_find(m, table, &key);
    if (known) {
        *known = value;
        return true;
    }
    if ((!table->index || table->index->count == table->index->size) && !grow(m, table))
        return false;
    struct table_index *index = table->index;
    uint32_t place = index->last_freed;
    if (place)
        index->last_freed = *next_of(index, place);
    else
        place = (table->length += 2) / 2;
    *next_of(index, place) = 0;
    *link_to(m, table, &key) = place;
    key_at(table, place)[0] = key;
    key_at(table, place)[1] = value;
    index->count++;
    table->companion = NULL;
    return true;
}

bool table_remove(const struct machine *m, struct object *table, const struct value *key)
{
    struct table_index *index = table->index;
    uint32_t *link = index ? link_to(m, table, key) : NULL, place = link ? *link : 0;
    table->companion = NULL;
    if (!place)
        return false;
    *link = *next_of(index, place);
    *next_of(index, place) = index->last_freed;
    index->last_freed = place;
    index->count--;
    key_at(table, place)[0] = key_at(table, place)[1] = (struct value){ 0 };
    return true;
}

void table_clear(struct object *table)
{
    free(table->index);
    table->index = NULL;
    table->companion = NULL;
    table->length = 0;
}

size_t table_count(const struct object *table)
{
    return table->index ? table->index->count : 0;
}
