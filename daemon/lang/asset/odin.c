/* odin.c: an entry is a tag, a name if the tag is odd, and what the tag calls for. */
#include "lang/asset/odin.h"

#include "base/map.h"

enum tag {
    TAG_OBJECT = 0x02,
    TAG_STRUCT = 0x04,
    TAG_END = 0x05,
    TAG_LIST = 0x06,
    TAG_LIST_END = 0x07,
    TAG_PACKED = 0x08,
    TAG_REFERENCE = 0x0a,
    TAG_STRING = 0x28,
    TAG_GUID = 0x2a,
    TAG_NULL = 0x2e,
    TAG_TYPE_NAME = 0x2f,
    TAG_TYPE_AGAIN = 0x30,
};

static const type_id number_tags[] = {
    [0x10] = TYPE_I8,   [0x12] = TYPE_U8,  [0x14] = TYPE_I16,     [0x16] = TYPE_U16,
    [0x18] = TYPE_I32,  [0x1a] = TYPE_U32, [0x1c] = TYPE_I64,     [0x1e] = TYPE_U64,
    [0x20] = TYPE_F32,  [0x22] = TYPE_F64, [0x24] = TYPE_DECIMAL, [0x26] = TYPE_CHAR,
    [0x2c] = TYPE_BOOL,
};

/* After the first problem every read gives zeros, so only loops have to look at it. */
struct reader {
    struct arena *arena;
    struct str rest;
    struct map types, objects; /* by the bytes of their numbers */
    uint32_t entry_count, object_count;
    const char *problem;
    enum status status;
};

static void fail(struct reader *r, enum status status, const char *problem)
{
    if (r->problem)
        return;
    r->problem = problem;
    r->status = status;
}

static struct str take(struct reader *r, uint64_t count)
{
    if (count > r->rest.len)
        fail(r, STATUS_INVALID, "it ends too soon");
    if (r->problem)
        return (struct str){ 0 };
    struct str bytes = str_slice(r->rest, 0, count);
    r->rest = str_skip(r->rest, count);
    return bytes;
}

uint64_t little_endian(struct str bytes)
{
    uint64_t number = 0;
    for (size_t i = MIN(bytes.len, sizeof number); i-- > 0;)
        number = number << 8 | (uint8_t)bytes.ptr[i];
    return number;
}

size_t number_width(type_id number)
{
    static const uint8_t widths[] = {
        [TYPE_BOOL] = 1, [TYPE_CHAR] = 2, [TYPE_I8] = 1,       [TYPE_I16] = 2, [TYPE_I32] = 4,
        [TYPE_I64] = 8,  [TYPE_U8] = 1,   [TYPE_U16] = 2,      [TYPE_U32] = 4, [TYPE_U64] = 8,
        [TYPE_F32] = 4,  [TYPE_F64] = 8,  [TYPE_DECIMAL] = 16,
    };
    return number < COUNT_OF(widths) ? widths[number] : 0;
}

static uint64_t take_number(struct reader *r, size_t width)
{
    return little_endian(take(r, width));
}

static struct odin take_string(struct reader *r)
{
    uint32_t width = take_number(r, 1) ? 2 : 1;
    return (struct odin){ ODIN_STRING, .width = width,
                          .bytes = take(r, take_number(r, 4) * width) };
}

/* "System.Int32[], mscorlib": a generic type's arguments have commas of their own. */
static struct str without_assembly(struct str name)
{
    int depth = 0;
    for (size_t i = 0; i < name.len; i++) {
        depth += (name.ptr[i] == '[') - (name.ptr[i] == ']');
        if (name.ptr[i] == ',' && !depth)
            return str_slice(name, 0, i);
    }
    return name;
}

static struct str take_type(struct reader *r)
{
    uint64_t tag = take_number(r, 1);
    if (tag == TAG_NULL)
        return (struct str){ 0 };
    struct str number = take(r, 4);
    if (tag == TAG_TYPE_NAME) {
        struct odin string = take_string(r);
        struct str name = without_assembly(odin_text(r->arena, &string));
        map_put(r->arena, &r->types, number, arena_copy(r->arena, &name, sizeof name));
        return name;
    }
    const struct str *known = tag == TAG_TYPE_AGAIN ? map_get(&r->types, number) : NULL;
    if (!known)
        fail(r, STATUS_INVALID, "a type is not declared");
    return known ? *known : (struct str){ 0 };
}

static struct odin *take_entry(struct reader *r, int depth);

static void take_entries(struct reader *r, struct odin *parent, enum tag end, int depth)
{
    const struct odin **link = &parent->first;
    if (depth == ODIN_DEPTH_LIMIT)
        fail(r, STATUS_LIMIT, "its values nest more than 64 deep");
    while (!r->problem && !(r->rest.len && r->rest.ptr[0] == (char)end)) {
        struct odin *entry = take_entry(r, depth + 1);
        *link = entry;
        link = &entry->next;
    }
    take(r, 1);
}

static void take_scalar(struct reader *r, struct odin *entry, uint64_t tag)
{
    if (tag == TAG_STRING) {
        *entry = take_string(r);
    } else if (tag == TAG_GUID) {
        *entry = (struct odin){ ODIN_GUID, .bytes = take(r, 16) };
    } else if (tag < COUNT_OF(number_tags) && number_tags[tag]) {
        *entry = (struct odin){ ODIN_NUMBER, .number = number_tags[tag],
                                .bytes = take(r, number_width(number_tags[tag])) };
    } else if (tag != TAG_NULL) {
        fail(r, STATUS_INVALID, "an entry has an unknown tag");
    }
}

static void take_content(struct reader *r, struct odin *entry, uint64_t tag, int depth)
{
    if (tag == TAG_OBJECT || tag == TAG_STRUCT) {
        entry->kind = tag == TAG_OBJECT ? ODIN_OBJECT : ODIN_STRUCT;
        entry->type = take_type(r);
        if (tag == TAG_OBJECT) {
            entry->index = r->object_count++;
            map_put(r->arena, &r->objects, take(r, 4), entry);
        }
        take_entries(r, entry, TAG_END, depth);
    } else if (tag == TAG_LIST) {
        entry->kind = ODIN_LIST;
        take(r, 8); /* a count, which for a record's fields is not that of its entries */
        take_entries(r, entry, TAG_LIST_END, depth);
    } else if (tag == TAG_PACKED) {
        uint64_t count = take_number(r, 4);
        *entry = (struct odin){ ODIN_PACKED, .width = (uint32_t)take_number(r, 4) };
        entry->bytes = take(r, count * entry->width);
    } else if (tag == TAG_REFERENCE) {
        *entry = (struct odin){ ODIN_REFERENCE, .target = map_get(&r->objects, take(r, 4)) };
        if (!entry->target)
            fail(r, STATUS_INVALID, "a reference leads nowhere");
    } else {
        take_scalar(r, entry, tag);
    }
}

static struct odin *take_entry(struct reader *r, int depth)
{
    struct odin *entry = arena_new(r->arena, struct odin);
    if (++r->entry_count > ODIN_ENTRY_LIMIT)
        fail(r, STATUS_LIMIT, "it has more than 4,000,000 entries");
    uint64_t tag = take_number(r, 1);
    if (tag == TAG_END || tag == TAG_LIST_END)
        fail(r, STATUS_INVALID, "a list or an object ends out of place");
    struct odin name = tag & 1 ? take_string(r) : (struct odin){ .width = 2 };
    if (name.width == 1) {
        struct units units = odin_units(r->arena, &name);
        char *wide = arena_calloc(r->arena, units.len, 2);
        for (size_t i = 0; i < units.len; i++)
            wide[2 * i] = (char)units.ptr[i];
        name.bytes = (struct str){ wide, 2 * units.len };
    }
    take_content(r, entry, tag + (tag & 1), depth);
    entry->name = name.bytes;
    return entry;
}

enum status odin_read(struct arena *arena, struct str bytes, const struct odin **root,
                      uint32_t *object_count, struct error *err)
{
    struct reader r = { arena, bytes };
    *root = take_entry(&r, 0);
    *object_count = r.object_count;
    if (r.status == STATUS_LIMIT)
        return error_set(err, r.status, "the program is refused: %s", r.problem);
    if (r.problem)
        return error_set(err, r.status, "the program is damaged at byte %zu: %s",
                         bytes.len - r.rest.len, r.problem);
    return STATUS_OK;
}

const struct odin *odin_follow(const struct odin *entry)
{
    return entry && entry->kind == ODIN_REFERENCE ? entry->target : entry;
}

const struct odin *odin_items(const struct odin *entry)
{
    entry = odin_follow(entry);
    const struct odin *first = entry ? entry->first : NULL;
    return first && first->kind == ODIN_LIST && !first->next ? first->first : first;
}

size_t odin_count(const struct odin *entry)
{
    size_t count = 0;
    odin_foreach(item, entry)
        count++;
    return count;
}

static bool is_named(const struct odin *entry, struct str name)
{
    if (entry->name.len != 2 * name.len)
        return false;
    for (size_t i = 0; i < name.len; i++) {
        if (entry->name.ptr[2 * i] != name.ptr[i] || entry->name.ptr[2 * i + 1])
            return false;
    }
    return true;
}

const struct odin *odin_field(const struct odin *entry, const char *name)
{
    enum { FIELD_LIMIT = 64 }; /* or many references to one long list would each search it all */
    struct str wanted = str_from(name);
    const struct odin *item = odin_items(entry);
    for (int i = 0; item && i < FIELD_LIMIT; i++, item = item->next) {
        if (is_named(item, wanted))
            return odin_follow(item);
    }
    return NULL;
}

struct units odin_units(struct arena *arena, const struct odin *string)
{
    if (!string || string->kind != ODIN_STRING)
        return (struct units){ 0 };
    size_t width = string->width, count = string->bytes.len / width;
    uint16_t *units = arena_alloc(arena, count * sizeof *units);
    for (size_t i = 0; i < count; i++)
        units[i] = (uint16_t)little_endian((struct str){ string->bytes.ptr + i * width, width });
    return (struct units){ units, count };
}

struct str odin_text(struct arena *arena, const struct odin *string)
{
    return units_to_utf8(arena, odin_units(arena, string));
}

struct str odin_name(struct arena *arena, const struct odin *entry)
{
    return odin_text(arena, &(struct odin){ ODIN_STRING, .width = 2, .bytes = entry->name });
}

uint64_t odin_bits(const struct odin *number)
{
    return number && number->kind == ODIN_NUMBER ? little_endian(number->bytes) : 0;
}

struct str odin_type_name(struct arena *arena, const struct odin *type)
{
    return without_assembly(odin_text(arena, odin_items(type)));
}
