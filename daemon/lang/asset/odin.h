/* odin.h: Odin Serializer's binary format, in which the SDK stores a compiled program.
 *
 * The tree lives in the arena and borrows the bytes. A reference leads to an object that began
 * earlier, which may be one that contains it.
 */
#ifndef ASSET_ODIN_H
#define ASSET_ODIN_H

#include "base/error.h"
#include "base/utf16.h"
#include "catalog/image.h"

enum { ODIN_DEPTH_LIMIT = 64, ODIN_ENTRY_LIMIT = 4000000 };

enum odin_kind {
    ODIN_NULL,
    ODIN_OBJECT,
    ODIN_STRUCT,
    ODIN_LIST,
    ODIN_PACKED,
    ODIN_NUMBER, /* a Boolean or a Char too */
    ODIN_STRING,
    ODIN_GUID,
    ODIN_REFERENCE,
};

struct odin {
    enum odin_kind kind;
    union {
        uint32_t index; /* of an object, among all objects */
        uint32_t width; /* of a packed array's items, or a string's characters, in bytes */
        type_id number; /* a number's type: a primitive or TYPE_DECIMAL */
    };
    struct str name; /* UTF-16, little-endian; empty if it has none */
    union {
        struct str type;  /* of an object or struct, without its assembly: System.Int32[] */
        struct str bytes; /* of a packed array, number, string or GUID; little-endian */
        const struct odin *target;
    };
    const struct odin *first, *next; /* its first entry; the next one of its parent's */
};

/* `object_count` is one more than the highest index. */
enum status odin_read(struct arena *arena, struct str bytes, const struct odin **root,
                      uint32_t *object_count, struct error *err);

/* All of these take NULL, and give NULL, zero or nothing for an entry of another kind. */

const struct odin *odin_follow(const struct odin *entry); /* a reference's target, or the entry */

/* The first of an object's entries, looking into the list that may be all it holds. */
const struct odin *odin_items(const struct odin *entry);
size_t odin_count(const struct odin *entry);
const struct odin *odin_field(const struct odin *entry, const char *name); /* followed */

#define odin_foreach(item, entry)                                                                  \
    for (const struct odin *item = odin_items(entry); item; item = item->next)

struct str odin_name(struct arena *arena, const struct odin *entry);
struct units odin_units(struct arena *arena, const struct odin *string);
struct str odin_text(struct arena *arena, const struct odin *string);
uint64_t odin_bits(const struct odin *number); /* not widened by its sign */

/* The name in a System.RuntimeType object, without its assembly. */
struct str odin_type_name(struct arena *arena, const struct odin *type);

uint64_t little_endian(struct str bytes); /* of up to eight */
size_t number_width(type_id number);      /* in bytes */

#endif
