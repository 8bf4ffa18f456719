/* metadata.c: finds the streams, lays out the tables and reads their cells.
 *
 * Tables follow one another without offsets, and an index is two or four bytes wide depending on
 * the size of what it points into. So every table's columns must be known, read or not.
 */
#include "discover/metadata.h"

enum {
    STREAM_NAME_LIMIT = 32,
    NAME_LIMIT = 4096,
    TABLE_SLOTS = 64,
    CODED_TABLE_LIMIT = 22,
    NO_TABLE = TABLE_COUNT,
};

enum heap_flag { WIDE_STRINGS = 0x01, WIDE_GUIDS = 0x02, WIDE_BLOBS = 0x04, EXTRA_DATA = 0x40 };

/* What a column holds. 0 ends a row. */
/* clang-format off */
enum cell {
    U16 = 1, U32, NAME, GUID, BLOB,
    TYPE_DEF_OR_REF, HAS_CONSTANT, HAS_ATTRIBUTE, HAS_MARSHAL, HAS_SECURITY, MEMBER_REF_PARENT,
    HAS_SEMANTICS, METHOD_DEF_OR_REF, MEMBER_FORWARDED, IMPLEMENTATION, ATTRIBUTE_TYPE,
    RESOLUTION_SCOPE, TYPE_OR_METHOD_DEF,
    FIRST_ROW_CELL,
};
#define ROW(table) (FIRST_ROW_CELL + TABLE_##table)

static const uint8_t schema[TABLE_COUNT][COLUMN_LIMIT] = {
    [TABLE_MODULE] = { U16, NAME, GUID, GUID, GUID },
    [TABLE_TYPE_REF] = { RESOLUTION_SCOPE, NAME, NAME },
    [TABLE_TYPE_DEF] = { U32, NAME, NAME, TYPE_DEF_OR_REF, ROW(FIELD), ROW(METHOD) },
    [TABLE_FIELD] = { U16, NAME, BLOB },
    [TABLE_METHOD] = { U32, U16, U16, NAME, BLOB, ROW(PARAM) },
    [TABLE_PARAM] = { U16, U16, NAME },
    [TABLE_INTERFACE_IMPL] = { ROW(TYPE_DEF), TYPE_DEF_OR_REF },
    [TABLE_MEMBER_REF] = { MEMBER_REF_PARENT, NAME, BLOB },
    [TABLE_CONSTANT] = { U16, HAS_CONSTANT, BLOB },
    [TABLE_ATTRIBUTE] = { HAS_ATTRIBUTE, ATTRIBUTE_TYPE, BLOB },
    [TABLE_FIELD_MARSHAL] = { HAS_MARSHAL, BLOB },
    [TABLE_SECURITY] = { U16, HAS_SECURITY, BLOB },
    [TABLE_CLASS_LAYOUT] = { U16, U32, ROW(TYPE_DEF) },
    [TABLE_FIELD_LAYOUT] = { U32, ROW(FIELD) },
    [TABLE_SIGNATURE] = { BLOB },
    [TABLE_EVENT_MAP] = { ROW(TYPE_DEF), ROW(EVENT) },
    [TABLE_EVENT] = { U16, NAME, TYPE_DEF_OR_REF },
    [TABLE_PROPERTY_MAP] = { ROW(TYPE_DEF), ROW(PROPERTY) },
    [TABLE_PROPERTY] = { U16, NAME, BLOB },
    [TABLE_SEMANTICS] = { U16, ROW(METHOD), HAS_SEMANTICS },
    [TABLE_METHOD_IMPL] = { ROW(TYPE_DEF), METHOD_DEF_OR_REF, METHOD_DEF_OR_REF },
    [TABLE_MODULE_REF] = { NAME },
    [TABLE_TYPE_SPEC] = { BLOB },
    [TABLE_IMPL_MAP] = { U16, MEMBER_FORWARDED, NAME, ROW(MODULE_REF) },
    [TABLE_FIELD_RVA] = { U32, ROW(FIELD) },
    [TABLE_EDIT_LOG] = { U32, U32 },
    [TABLE_EDIT_MAP] = { U32 },
    [TABLE_ASSEMBLY] = { U32, U16, U16, U16, U16, U32, BLOB, NAME, NAME },
    [TABLE_ASSEMBLY_PROCESSOR] = { U32 },
    [TABLE_ASSEMBLY_OS] = { U32, U32, U32 },
    [TABLE_ASSEMBLY_REF] = { U16, U16, U16, U16, U32, BLOB, NAME, NAME, BLOB },
    [TABLE_ASSEMBLY_REF_PROCESSOR] = { U32, ROW(ASSEMBLY_REF) },
    [TABLE_ASSEMBLY_REF_OS] = { U32, U32, U32, ROW(ASSEMBLY_REF) },
    [TABLE_FILE] = { U32, NAME, BLOB },
    [TABLE_EXPORTED_TYPE] = { U32, U32, NAME, NAME, IMPLEMENTATION },
    [TABLE_RESOURCE] = { U32, U32, NAME, IMPLEMENTATION },
    [TABLE_NESTED_CLASS] = { ROW(TYPE_DEF), ROW(TYPE_DEF) },
    [TABLE_GENERIC_PARAM] = { U16, U16, TYPE_OR_METHOD_DEF, NAME },
    [TABLE_METHOD_SPEC] = { METHOD_DEF_OR_REF, BLOB },
    [TABLE_CONSTRAINT] = { ROW(GENERIC_PARAM), TYPE_DEF_OR_REF },
};

/* II.24.2.6: the low bits of a coded index pick one of these tables, and the rest is the row. */
static const struct coding {
    uint8_t tag_bits, table_count;
    uint8_t tables[CODED_TABLE_LIMIT];
} codings[FIRST_ROW_CELL] = {
    [TYPE_DEF_OR_REF] = { 2, 3, { TABLE_TYPE_DEF, TABLE_TYPE_REF, TABLE_TYPE_SPEC } },
    [HAS_CONSTANT] = { 2, 3, { TABLE_FIELD, TABLE_PARAM, TABLE_PROPERTY } },
    [HAS_ATTRIBUTE] = { 5, 22, {
        TABLE_METHOD, TABLE_FIELD, TABLE_TYPE_REF, TABLE_TYPE_DEF, TABLE_PARAM,
        TABLE_INTERFACE_IMPL, TABLE_MEMBER_REF, TABLE_MODULE, TABLE_SECURITY, TABLE_PROPERTY,
        TABLE_EVENT, TABLE_SIGNATURE, TABLE_MODULE_REF, TABLE_TYPE_SPEC, TABLE_ASSEMBLY,
        TABLE_ASSEMBLY_REF, TABLE_FILE, TABLE_EXPORTED_TYPE, TABLE_RESOURCE, TABLE_GENERIC_PARAM,
        TABLE_CONSTRAINT, TABLE_METHOD_SPEC } },
    [HAS_MARSHAL] = { 1, 2, { TABLE_FIELD, TABLE_PARAM } },
    [HAS_SECURITY] = { 2, 3, { TABLE_TYPE_DEF, TABLE_METHOD, TABLE_ASSEMBLY } },
    [MEMBER_REF_PARENT] = { 3, 5, {
        TABLE_TYPE_DEF, TABLE_TYPE_REF, TABLE_MODULE_REF, TABLE_METHOD, TABLE_TYPE_SPEC } },
    [HAS_SEMANTICS] = { 1, 2, { TABLE_EVENT, TABLE_PROPERTY } },
    [METHOD_DEF_OR_REF] = { 1, 2, { TABLE_METHOD, TABLE_MEMBER_REF } },
    [MEMBER_FORWARDED] = { 1, 2, { TABLE_FIELD, TABLE_METHOD } },
    [IMPLEMENTATION] = { 2, 3, { TABLE_FILE, TABLE_ASSEMBLY_REF, TABLE_EXPORTED_TYPE } },
    [ATTRIBUTE_TYPE] = { 3, 4, { NO_TABLE, NO_TABLE, TABLE_METHOD, TABLE_MEMBER_REF } },
    [RESOLUTION_SCOPE] = { 2, 4, {
        TABLE_MODULE, TABLE_MODULE_REF, TABLE_ASSEMBLY_REF, TABLE_TYPE_REF } },
    [TYPE_OR_METHOD_DEF] = { 1, 2, { TABLE_TYPE_DEF, TABLE_METHOD } },
};
/* clang-format on */

static uint8_t cell_size(const struct metadata *metadata, unsigned heap_flags, enum cell cell)
{
    bool is_wide = cell == U32 || (cell == NAME && heap_flags & WIDE_STRINGS) ||
                   (cell == GUID && heap_flags & WIDE_GUIDS) ||
                   (cell == BLOB && heap_flags & WIDE_BLOBS);
    if (cell >= FIRST_ROW_CELL)
        return metadata->tables[cell - FIRST_ROW_CELL].row_count > UINT16_MAX ? 4 : 2;

    const struct coding *coding = &codings[cell];
    for (size_t i = 0; i < coding->table_count; i++)
        if (coding->tables[i] != NO_TABLE)
            is_wide |= metadata->tables[coding->tables[i]].row_count >> (16 - coding->tag_bits) > 0;
    return is_wide ? 4 : 2;
}

static enum status lay_out_tables(struct metadata *metadata, struct str stream, struct error *err)
{
    struct cursor cursor = cursor_at(stream, 6); /* past a reserved word and the version */
    unsigned heap_flags = cursor_u8(&cursor);
    cursor_u8(&cursor);
    uint64_t present = cursor_uint(&cursor, 8);
    cursor_uint(&cursor, 8); /* which are sorted */

    for (unsigned i = 0; i < TABLE_SLOTS; i++) {
        uint32_t row_count = present >> i & 1 ? cursor_u32(&cursor) : 0;
        if (!row_count)
            continue;
        /* The pointer tables have no schema: only a debugger's edits leave them behind. */
        if (i >= TABLE_COUNT || !schema[i][0] || row_count >= ROW_LIMIT)
            return error_set(err, STATUS_INVALID, "damaged: unexpected metadata table 0x%02x", i);
        metadata->tables[i].row_count = row_count;
    }
    if (heap_flags & EXTRA_DATA)
        cursor_u32(&cursor);

    for (unsigned i = 0; i < TABLE_COUNT; i++) {
        struct metadata_table *table = &metadata->tables[i];
        for (unsigned column = 0; column < COLUMN_LIMIT; column++) {
            enum cell cell = schema[i][column];
            uint8_t size = cell ? cell_size(metadata, heap_flags, cell) : 0;
            table->offsets[column + 1] = (uint8_t)(table->offsets[column] + size);
        }
        uint64_t size = (uint64_t)table->row_count * table->offsets[COLUMN_LIMIT];
        table->bytes = cursor_take(&cursor, size).ptr;
    }
    if (cursor.failed)
        return error_set(err, STATUS_INVALID, "damaged: the metadata tables are cut short");
    return STATUS_OK;
}

/* The text before a NUL that comes within `limit` bytes. The cursor does not move. */
static struct str text_at(struct cursor *cursor, size_t limit)
{
    const char *start = cursor->rest.ptr;
    const char *end = cursor->rest.len ? memchr(start, 0, MIN(cursor->rest.len, limit)) : NULL;
    cursor->failed |= !end;
    return end ? (struct str){ start, (size_t)(end - start) } : STR("");
}

enum status metadata_open(const struct pe_file *file, struct metadata *metadata, struct error *err)
{
    *metadata = (struct metadata){ .file = *file };
    struct cursor root = { file->metadata };
    struct str magic = cursor_take(&root, 4), tables = { 0 };
    cursor_take(&root, 8);                 /* format version, reserved */
    cursor_take(&root, cursor_u32(&root)); /* runtime version */
    cursor_u16(&root);                     /* flags */

    for (uint32_t count = cursor_u16(&root); count > 0 && !root.failed; count--) {
        struct cursor stream = cursor_at(file->metadata, cursor_u32(&root));
        struct str bytes = cursor_take(&stream, cursor_u32(&root));
        struct str name = text_at(&root, STREAM_NAME_LIMIT);
        cursor_take(&root, (name.len + 4) & ~(size_t)3);
        root.failed |= stream.failed;

        if (str_is(name, "#~") || str_is(name, "#-"))
            tables = bytes;
        else if (str_is(name, "#Strings"))
            metadata->strings = bytes;
        else if (str_is(name, "#US"))
            metadata->user_strings = bytes;
        else if (str_is(name, "#Blob"))
            metadata->blobs = bytes;
    }
    if (root.failed || !str_is(magic, "BSJB"))
        return error_set(err, STATUS_INVALID, "damaged: bad metadata header");
    return lay_out_tables(metadata, tables, err);
}

void metadata_damaged(struct metadata *metadata, const char *what)
{
    if (!metadata->damage)
        metadata->damage = what;
}

static enum cell cell_of(enum column column)
{
    return schema[column / COLUMN_LIMIT][column % COLUMN_LIMIT];
}

uint32_t metadata_number(struct metadata *metadata, enum column column, uint32_t row)
{
    const struct metadata_table *table = &metadata->tables[column / COLUMN_LIMIT];
    if (row == 0 || row > table->row_count) {
        metadata_damaged(metadata, "a row lies outside its table");
        return 0;
    }
    const uint8_t *offset = &table->offsets[column % COLUMN_LIMIT];
    const uint8_t *cell =
        (const uint8_t *)table->bytes + (size_t)(row - 1) * table->offsets[COLUMN_LIMIT] + *offset;
    uint32_t low = cell[0] | (uint32_t)cell[1] << 8;
    return offset[1] - offset[0] == 2 ? low
                                      : low | (uint32_t)cell[2] << 16 | (uint32_t)cell[3] << 24;
}

static metadata_token decode(struct metadata *metadata, enum cell cell, uint32_t value)
{
    const struct coding *coding = &codings[cell];
    uint32_t tag = value & ((1U << coding->tag_bits) - 1), row = value >> coding->tag_bits;
    enum table table = tag < coding->table_count ? coding->tables[tag] : NO_TABLE;
    if (table < TABLE_COUNT && row <= metadata->tables[table].row_count)
        return token_of(table, row);
    metadata_damaged(metadata, "an index points to no row");
    return 0;
}

static uint32_t encode(enum cell cell, metadata_token token)
{
    if (cell >= FIRST_ROW_CELL)
        return token_row(token);
    const struct coding *coding = &codings[cell];
    uint32_t tag = 0;
    while (tag < coding->table_count && coding->tables[tag] != token_table(token))
        tag++;
    return token_row(token) << coding->tag_bits | tag;
}

metadata_token metadata_link(struct metadata *metadata, enum column column, uint32_t row)
{
    return decode(metadata, cell_of(column), metadata_number(metadata, column, row));
}

metadata_token metadata_read_type_token(struct metadata *metadata, struct cursor *signature)
{
    return decode(metadata, TYPE_DEF_OR_REF, cursor_compressed(signature));
}

struct str metadata_name(struct metadata *metadata, enum column column, uint32_t row)
{
    struct cursor cursor = cursor_at(metadata->strings, metadata_number(metadata, column, row));
    struct str name = text_at(&cursor, NAME_LIMIT);
    if (cursor.failed)
        metadata_damaged(metadata, "a name lies outside its heap");
    return name;
}

struct cursor metadata_blob(struct metadata *metadata, enum column column, uint32_t row)
{
    struct cursor cursor = cursor_at(metadata->blobs, metadata_number(metadata, column, row));
    struct str blob = cursor_blob(&cursor);
    if (cursor.failed)
        metadata_damaged(metadata, "a blob lies outside its heap");
    return (struct cursor){ blob };
}

struct rows metadata_list(struct metadata *metadata, enum column column, uint32_t row)
{
    struct rows all = metadata_rows(metadata, cell_of(column) - FIRST_ROW_CELL);
    bool is_last = row == metadata->tables[column / COLUMN_LIMIT].row_count;
    struct rows list = { metadata_number(metadata, column, row),
                         is_last ? all.end : metadata_number(metadata, column, row + 1) };
    if (list.first <= list.end && list.end <= all.end)
        return list;
    metadata_damaged(metadata, "a list runs backwards or past its table");
    return (struct rows){ 0 };
}

struct rows metadata_owned_by(struct metadata *metadata, enum column column, metadata_token owner)
{
    uint32_t key = encode(cell_of(column), owner);
    struct rows all = metadata_rows(metadata, column / COLUMN_LIMIT), found = all;
    while (found.first < found.end) {
        uint32_t middle = found.first + (found.end - found.first) / 2;
        if (metadata_number(metadata, column, middle) < key)
            found.first = middle + 1;
        else
            found.end = middle;
    }
    while (found.end < all.end && metadata_number(metadata, column, found.end) == key)
        found.end++;
    return found;
}
