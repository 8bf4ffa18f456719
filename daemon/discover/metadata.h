/* metadata.h: the tables and heaps of one .NET assembly (ECMA-335 II.22, II.24), read in place.
 *
 * Every accessor checks its bounds and has no error path: an index that leads nowhere yields zero
 * or nothing, and is noted in `damage`. Look there before believing what was read.
 */
#ifndef DISCOVER_METADATA_H
#define DISCOVER_METADATA_H

#include "discover/pe.h"

/* clang-format off */
enum table {
    TABLE_MODULE, TABLE_TYPE_REF, TABLE_TYPE_DEF, TABLE_FIELD_POINTER, TABLE_FIELD,
    TABLE_METHOD_POINTER, TABLE_METHOD, TABLE_PARAM_POINTER, TABLE_PARAM, TABLE_INTERFACE_IMPL,
    TABLE_MEMBER_REF, TABLE_CONSTANT, TABLE_ATTRIBUTE, TABLE_FIELD_MARSHAL, TABLE_SECURITY,
    TABLE_CLASS_LAYOUT, TABLE_FIELD_LAYOUT, TABLE_SIGNATURE, TABLE_EVENT_MAP, TABLE_EVENT_POINTER,
    TABLE_EVENT, TABLE_PROPERTY_MAP, TABLE_PROPERTY_POINTER, TABLE_PROPERTY, TABLE_SEMANTICS,
    TABLE_METHOD_IMPL, TABLE_MODULE_REF, TABLE_TYPE_SPEC, TABLE_IMPL_MAP, TABLE_FIELD_RVA,
    TABLE_EDIT_LOG, TABLE_EDIT_MAP, TABLE_ASSEMBLY, TABLE_ASSEMBLY_PROCESSOR, TABLE_ASSEMBLY_OS,
    TABLE_ASSEMBLY_REF, TABLE_ASSEMBLY_REF_PROCESSOR, TABLE_ASSEMBLY_REF_OS, TABLE_FILE,
    TABLE_EXPORTED_TYPE, TABLE_RESOURCE, TABLE_NESTED_CLASS, TABLE_GENERIC_PARAM, TABLE_METHOD_SPEC,
    TABLE_CONSTRAINT, TABLE_COUNT,
};

enum { COLUMN_LIMIT = 9 };
#define FIRST_COLUMN(table) ((table) * COLUMN_LIMIT)

/* A table and a place in its rows. Only the tables that discovery reads are here. */
enum column {
    TYPE_REF_SCOPE = FIRST_COLUMN(TABLE_TYPE_REF), TYPE_REF_NAME, TYPE_REF_NAMESPACE,
    TYPE_DEF_FLAGS = FIRST_COLUMN(TABLE_TYPE_DEF), TYPE_DEF_NAME, TYPE_DEF_NAMESPACE,
        TYPE_DEF_EXTENDS, TYPE_DEF_FIELDS, TYPE_DEF_METHODS,
    FIELD_FLAGS = FIRST_COLUMN(TABLE_FIELD), FIELD_NAME, FIELD_SIGNATURE,
    METHOD_ADDRESS = FIRST_COLUMN(TABLE_METHOD), METHOD_IMPL_FLAGS, METHOD_FLAGS, METHOD_NAME,
        METHOD_SIGNATURE, METHOD_PARAMS,
    PARAM_FLAGS = FIRST_COLUMN(TABLE_PARAM), PARAM_SEQUENCE, PARAM_NAME,
    INTERFACE_IMPL_CLASS = FIRST_COLUMN(TABLE_INTERFACE_IMPL), INTERFACE_IMPL_INTERFACE,
    MEMBER_REF_CLASS = FIRST_COLUMN(TABLE_MEMBER_REF),
    CONSTANT_TYPE = FIRST_COLUMN(TABLE_CONSTANT), CONSTANT_PARENT, CONSTANT_VALUE,
    ATTRIBUTE_PARENT = FIRST_COLUMN(TABLE_ATTRIBUTE), ATTRIBUTE_CONSTRUCTOR, ATTRIBUTE_VALUE,
    EVENT_MAP_PARENT = FIRST_COLUMN(TABLE_EVENT_MAP), EVENT_MAP_EVENTS,
    EVENT_FLAGS = FIRST_COLUMN(TABLE_EVENT), EVENT_NAME, EVENT_TYPE,
    PROPERTY_MAP_PARENT = FIRST_COLUMN(TABLE_PROPERTY_MAP), PROPERTY_MAP_PROPERTIES,
    PROPERTY_FLAGS = FIRST_COLUMN(TABLE_PROPERTY), PROPERTY_NAME,
    SEMANTICS_ROLE = FIRST_COLUMN(TABLE_SEMANTICS), SEMANTICS_METHOD, SEMANTICS_OWNER,
    TYPE_SPEC_SIGNATURE = FIRST_COLUMN(TABLE_TYPE_SPEC),
    ASSEMBLY_HASH = FIRST_COLUMN(TABLE_ASSEMBLY), ASSEMBLY_MAJOR, ASSEMBLY_MINOR, ASSEMBLY_BUILD,
        ASSEMBLY_REVISION, ASSEMBLY_FLAGS, ASSEMBLY_KEY, ASSEMBLY_NAME,
    ASSEMBLY_REF_NAME = FIRST_COLUMN(TABLE_ASSEMBLY_REF) + 6,
    EXPORTED_TYPE_NAME = FIRST_COLUMN(TABLE_EXPORTED_TYPE) + 2, EXPORTED_TYPE_NAMESPACE,
        EXPORTED_TYPE_HOME,
    NESTED_CLASS_INNER = FIRST_COLUMN(TABLE_NESTED_CLASS), NESTED_CLASS_OUTER,
    GENERIC_PARAM_NUMBER = FIRST_COLUMN(TABLE_GENERIC_PARAM), GENERIC_PARAM_FLAGS,
        GENERIC_PARAM_OWNER, GENERIC_PARAM_NAME,
    CONSTRAINT_OWNER = FIRST_COLUMN(TABLE_CONSTRAINT), CONSTRAINT_TYPE,
};
/* clang-format on */

/* A table in the top byte and a row, counted from 1, below it. Row 0 means "none". */
typedef uint32_t metadata_token;

enum { TOKEN_ROW_BITS = 24, ROW_LIMIT = (1 << TOKEN_ROW_BITS) - 1 };

static inline metadata_token token_of(enum table table, uint32_t row)
{
    return (uint32_t)table << TOKEN_ROW_BITS | (row & ROW_LIMIT);
}

static inline enum table token_table(metadata_token token)
{
    return (enum table)(token >> TOKEN_ROW_BITS);
}

static inline uint32_t token_row(metadata_token token)
{
    return token & ROW_LIMIT;
}

/* From `first` up to, but without, `end`. */
struct rows {
    uint32_t first, end;
};

/* `rows` is evaluated twice. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `row` */
#define rows_foreach(row, rows)                                                                    \
    for (uint32_t row = (rows).first, row##_end = (rows).end; row < row##_end; row++)
/* NOLINTEND(bugprone-macro-parentheses) */

struct metadata {
    struct pe_file file;
    struct str strings, user_strings, blobs;
    struct metadata_table {
        const char *bytes;
        uint32_t row_count;
        uint8_t offsets[COLUMN_LIMIT + 1]; /* of each column; the rest hold the row's size */
    } tables[TABLE_COUNT];
    const char *damage; /* the first fault seen, or NULL */
};

/* `file` must hold metadata. Borrows its bytes. */
enum status metadata_open(const struct pe_file *file, struct metadata *metadata, struct error *err);

void metadata_damaged(struct metadata *metadata, const char *what);

static inline struct rows metadata_rows(const struct metadata *metadata, enum table table)
{
    return (struct rows){ 1, metadata->tables[table].row_count + 1 };
}

/* One cell, by what its column holds: a number or a row of one table; a row of one of several
 * tables; a name; a blob. */
uint32_t metadata_number(struct metadata *metadata, enum column column, uint32_t row);
metadata_token metadata_link(struct metadata *metadata, enum column column, uint32_t row);
struct str metadata_name(struct metadata *metadata, enum column column, uint32_t row);
struct cursor metadata_blob(struct metadata *metadata, enum column column, uint32_t row);

/* The rows that a list column, such as TYPE_DEF_METHODS, gives to one row. */
struct rows metadata_list(struct metadata *metadata, enum column column, uint32_t row);

/* The rows that point to `owner`, in a column by which its table is sorted. */
struct rows metadata_owned_by(struct metadata *metadata, enum column column, metadata_token owner);

/* A type as a signature spells it (II.23.2.8). */
metadata_token metadata_read_type_token(struct metadata *metadata, struct cursor *signature);

#endif
