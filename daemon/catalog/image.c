/* image.c: lookups in an open image. */
#include "catalog/image_file.h"

const char *const well_known_names[] = {
    "System.Void",    "System.Object", "System.String",    "System.Boolean", "System.Char",
    "System.SByte",   "System.Int16",  "System.Int32",     "System.Int64",   "System.Byte",
    "System.UInt16",  "System.UInt32", "System.UInt64",    "System.Single",  "System.Double",
    "System.Decimal", "System.Type",   "System.ValueType", "System.Enum",    "System.Array",
};

string_id image_find_string(const struct image *image, struct str text)
{
    uint32_t hash = (uint32_t)str_hash(text), count = image->count.slots;
    uint32_t at = image_first_slot(hash, count);
    for (uint32_t tries = 0; tries < count && image->slots[at].string != NO_ID; tries++) {
        const struct image_slot *slot = &image->slots[at];
        if (slot->hash == hash && str_eq(image_str(image, slot->string), text))
            return slot->string;
        at = at + 1 < count ? at + 1 : 0;
    }
    return NO_ID;
}

extern_id image_find_extern(const struct image *image, struct str signature)
{
    string_id id = image_find_string(image, signature);
    return id < image->count.externs ? id : NO_ID;
}

/* The first record of `within` whose key is `key` or more. `keys` points at the first record's, and
 * the records are sorted by it. */
static uint32_t lower_bound(const string_id *keys, size_t record_size, struct range within,
                            string_id key)
{
    size_t stride = record_size / sizeof *keys;
    uint32_t low = within.first;
    for (uint32_t high = within.first + within.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (keys[middle * stride] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct range equal_range(const string_id *keys, size_t record_size, struct range within,
                                string_id key)
{
    size_t stride = record_size / sizeof *keys;
    uint32_t low = lower_bound(keys, record_size, within, key), end = within.first + within.count;
    struct range found = { low, 0 };
    while (low + found.count < end && keys[(low + found.count) * stride] == key)
        found.count++;
    return found;
}

struct range image_lookup(const struct image_entry *entries, uint32_t count, string_id key)
{
    return equal_range(&entries->key, sizeof *entries, (struct range){ 0, count }, key);
}

/* A stem can have thousands of rows, so both ends are searched for. */
struct range image_words(const struct image_word *words, uint32_t count, string_id key)
{
    struct range all = { 0, key == NO_ID ? 0 : count };
    uint32_t first = lower_bound(&words->key, sizeof *words, all, key);
    return (struct range){ first, lower_bound(&words->key, sizeof *words, all, key + 1) - first };
}

struct range image_own_members(const struct image *image, type_id type, string_id name)
{
    return equal_range(&image->members->name, sizeof *image->members,
                       image->definitions[type].members, name);
}

/* The first extern whose start sorts at or after `prefix` (bias 0), or after it (bias 1). */
static extern_id extern_boundary(const struct image *image, struct str prefix, int bias)
{
    uint32_t low = 0;
    for (uint32_t high = image->count.externs; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        struct str start = image_str(image, middle);
        start.len = MIN(start.len, prefix.len);
        if (str_compare(start, prefix) < bias)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct range image_externs_with_prefix(const struct image *image, struct str prefix)
{
    extern_id first = extern_boundary(image, prefix, 0);
    return (struct range){ first, extern_boundary(image, prefix, 1) - first };
}
