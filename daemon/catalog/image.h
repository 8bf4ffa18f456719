/* image.h: a compiled catalog, read in place.
 *
 * An image is a header and a run of sections, each an array of records whose fields are 32-bit
 * numbers in the machine's byte order. Records name one another by index, never by pointer. Opening
 * checks the checksum and every index, so a lookup needs no error path. Any thread may read.
 */
#ifndef CATALOG_IMAGE_H
#define CATALOG_IMAGE_H

#include "base/error.h"
#include "base/str.h"
#include "catalog/vocabulary.h"

/* Part of a cached image's name. Raise it whenever the same JSON would compile to other bytes. */
enum { IMAGE_VERSION = 13 };

enum { CATALOG_ID_SIZE = 33 }; /* 32 hexadecimal digits and a NUL */

typedef uint32_t string_id, type_id, member_id, extern_id;
#define NO_ID UINT32_MAX

/* Consecutive records of one section. */
struct range {
    uint32_t first, count;
};

#define range_foreach(index, range)                                                                \
    for (uint32_t index = (range).first, index##_end = index + (range).count; index < index##_end; \
         index++)

/* Every image has these types under these ids, whether or not its catalog declares them. */
enum well_known_type {
    TYPE_VOID,
    TYPE_OBJECT,
    TYPE_STRING,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_I8,
    TYPE_I16,
    TYPE_I32,
    TYPE_I64,
    TYPE_U8,
    TYPE_U16,
    TYPE_U32,
    TYPE_U64,
    TYPE_F32,
    TYPE_F64, /* the last one with an alias */
    TYPE_DECIMAL,
    TYPE_SYSTEM_TYPE,
    TYPE_SYSTEM_VALUE_TYPE,
    TYPE_SYSTEM_ENUM,
    TYPE_SYSTEM_ARRAY,
    WELL_KNOWN_TYPE_COUNT,
};

extern const char *const well_known_names[WELL_KNOWN_TYPE_COUNT]; /* runtime names */

static inline bool type_is_signed(type_id type) /* an integer */
{
    return type >= TYPE_I8 && type <= TYPE_I64;
}

static inline bool type_is_unsigned(type_id type)
{
    return type >= TYPE_U8 && type <= TYPE_U64;
}

static inline bool type_is_integer(type_id type)
{
    return type_is_signed(type) || type_is_unsigned(type);
}

static inline bool type_is_floating(type_id type)
{
    return type == TYPE_F32 || type == TYPE_F64;
}

static inline bool type_is_numeric(type_id type) /* char and decimal too */
{
    return type >= TYPE_CHAR && type <= TYPE_DECIMAL;
}

static inline bool type_is_primitive(type_id type) /* bool, char and the numbers but decimal */
{
    return type >= TYPE_BOOL && type <= TYPE_F64;
}

enum type_kind {
    KIND_NAMED,
    KIND_ARRAY,
    KIND_GENERIC, /* a definition with arguments */
    KIND_TYPE_PARAMETER,
    KIND_METHOD_PARAMETER,
    KIND_OPAQUE, /* known only as a token in some signature */
    /* The rest occur in queries, never in an image. */
    KIND_CALLER_PARAMETER, /* a type parameter of the function being compiled */
    KIND_AGGREGATE,        /* a tuple, with arguments; or a source struct or enum, with a name */
    KIND_NEVER,
    KIND_ERROR, /* already diagnosed; fits anything */
    KIND_NULL,
};

enum type_flag {
    TYPE_IS_OPEN = 1 << 0,          /* mentions a generic parameter */
    TYPE_IS_AGGREGATE = 1 << 1,     /* a tuple, (), a source type, or an array of those */
    TYPE_IS_ABI_AVAILABLE = 1 << 2, /* Sobakasu may hold a value of it */
};

/* Equal types have equal ids. A type's parts have lower ids than the type. Named types come first,
 * and a named type's id is also the index of its definition. An array's rank is not kept. */
struct image_type {
    uint32_t kind;          /* enum type_kind */
    uint32_t flags;         /* enum type_flag */
    string_id name;         /* a runtime name, or a parameter's; otherwise empty */
    string_id token;        /* as Udon spells it: SystemInt32Array */
    type_id element;        /* an array's element, a generic's definition; otherwise NO_ID */
    uint32_t number;        /* a parameter's index */
    struct range arguments; /* type_lists */
    type_id array;          /* the array of this type, if the image has it */
    struct range operators; /* member_lists: all whose first parameter has this type */
    /* members: an array capability's four, by enum array_operation; otherwise none */
    struct range intrinsics;
    uint32_t sync_modes; /* bits of enum sync_mode */
};

enum definition_flag {
    DEFINITION_IS_DECLARED = 1 << 0, /* clear for a well-known type that the catalog lacks */
    DEFINITION_IS_EXPOSED = 1 << 1,
    DEFINITION_IS_ABSTRACT = 1 << 2,
    DEFINITION_IS_SEALED = 1 << 3,
    DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR = 1 << 4,
    /* The rest are set in a supplement only. */
    DEFINITION_IS_ADDED = 1 << 5,    /* the catalog lacks it */
    DEFINITION_IS_COMPLETE = 1 << 6, /* every public member that it declares is here */
    DEFINITION_IS_OBSOLETE = 1 << 7,
    DEFINITION_IS_OBSOLETE_ERROR = 1 << 8, /* with the former: C# refuses its use */
};

struct image_definition {
    uint32_t category;       /* enum category */
    uint32_t flags;          /* enum definition_flag */
    string_id source_name;   /* System.Collections.Generic.List; dots for nesting too */
    string_id short_name;    /* List */
    string_id space;         /* its namespace: System.Collections.Generic */
    string_id host;          /* what stands before ".__" in its externs */
    type_id base;            /* ValueType for a struct, Enum for an enum; or NO_ID */
    type_id underlying;      /* of an enum; or NO_ID */
    struct range interfaces; /* type_lists: the direct ones, with their arguments */
    /* type_lists: all supertypes, nearest first, in the order of member lookup. A generic one is
     * there with its arguments if they are closed, and otherwise as its bare definition. */
    struct range closure;
    struct range generic_parameters;
    struct range members; /* those it declares, ordered by name id and then as a group lists them */
    struct range constants; /* ordered by name */
    uint32_t mentions;      /* by exposed members, its own too: a measure of its use */
};

struct image_generic_parameter {
    string_id name;
    uint32_t variance;         /* enum variance */
    uint32_t constraint_flags; /* enum constraint_flag */
    struct range constraints;  /* type_lists */
};

enum parameter_flag {
    PARAMETER_IS_PARAMS = 1 << 0,
    PARAMETER_IS_OPTIONAL = 1 << 1, /* in a supplement only */
};

struct image_parameter {
    string_id name;
    type_id type;
    uint32_t passing; /* enum passing */
    uint32_t flags;   /* enum parameter_flag */
    uint32_t rank;    /* of an array: 2 for float[,], whose type here is float[] */
};

enum member_flag {
    MEMBER_IS_STATIC = 1 << 0,    /* constructors and operators too */
    MEMBER_IS_EXPOSED = 1 << 1,   /* then `signature` is also an extern_id */
    MEMBER_IS_NAME_ONLY = 1 << 2, /* format 1 does not give its parameters or type */
    MEMBER_IS_DECODED = 1 << 3,   /* guessed from a signature; Sobakasu does not see it */
    /* The rest are set in a supplement only. */
    MEMBER_IS_ADDED = 1 << 4,    /* the catalog lacks it */
    MEMBER_IS_VIRTUAL = 1 << 5,  /* it can be overridden; so can an override that is not sealed */
    MEMBER_IS_OVERRIDE = 1 << 6, /* C# looks past it, to the member that it overrides */
    MEMBER_IS_ABSTRACT = 1 << 7,
    MEMBER_IS_EXTENSION = 1 << 8,
    MEMBER_IS_CONSTANT = 1 << 9, /* the getter of a const field */
    MEMBER_IS_PROTECTED = 1 << 10,
    MEMBER_IS_OBSOLETE = 1 << 11,
    MEMBER_IS_OBSOLETE_ERROR = 1 << 12, /* with the former: C# refuses its use */
};

struct image_member {
    uint32_t kind;  /* enum member_kind */
    uint32_t flags; /* enum member_flag */
    string_id name; /* "new" for a constructor; an operator's .NET name */
    type_id owner;  /* the declaring type */
    /* If it is unexposed, the signature that it would have. Udon may still have that one on a
     * derived type. Empty for events and name-only members, and for an added member that no
     * type has an extern for. */
    string_id signature;
    type_id result;       /* TYPE_VOID for a setter; the owner for a constructor */
    uint32_t result_rank; /* like a parameter's */
    struct range generic_parameters;
    struct range parameters; /* a setter's end with its value */
    uint32_t copies;         /* the externs that host it on other types, which inherit it */
};

static inline bool member_is_getter(const struct image_member *member)
{
    return is_getter_kind(member->kind);
}

static inline bool member_is_setter(const struct image_member *member)
{
    return is_setter_kind(member->kind);
}

struct image_constant {
    string_id name;
    string_id value; /* decimal */
};

/* Externs are sorted by signature, and an extern's id is also the string_id of its signature. */
struct image_extern {
    member_id member; /* gives its layout */
    type_id host;     /* its receiver's type: the member's owner, or a type that inherits from it */
};

struct image_string {
    uint32_t offset, length; /* in `text`, where a NUL follows */
    uint32_t letters;        /* str_letters of a name; every bit for a signature */
};

/* One row of an index, which is sorted by key and then by value. */
struct image_entry {
    uint32_t key, value; /* a string and a type, unless the section says otherwise */
};

enum topic_kind { TOPIC_TYPE, TOPIC_MEMBER, TOPIC_CONSTANT, TOPIC_EVENT };

enum topic_flag {
    TOPIC_IS_EXPOSED = 1 << 0,
    TOPIC_CAN_BE_SET = 1 << 1,
    TOPIC_IS_COMMON = 1 << 2, /* scripts use it often */
    TOPIC_IS_OF_COMMON_TYPE = 1 << 3,
    TOPIC_ONLY_READS = 1 << 4,  /* GetX, IsX, or a property without a setter */
    TOPIC_ONLY_WRITES = 1 << 5, /* SetX */
    TOPIC_IS_USED = 1 << 6,     /* some scripts use it */
    TOPIC_IS_OF_USED_TYPE = 1 << 7,
};

/* What a search in ordinary words can find. Events come first. */
struct image_topic {
    uint32_t kind; /* enum topic_kind */
    uint32_t id;   /* a definition, the first member of a name, a constant, or an event's name */
    type_id owner;
    uint32_t flags;      /* enum topic_flag */
    uint32_t word_count; /* of its name, without fillers */
};

enum word_role { WORD_OF_NAME, WORD_OF_OPERAND, WORD_OF_TEXT };
enum word_standing { WORD_IS_MAJOR, WORD_IS_WEAK, WORD_IS_IGNORED };

/* An entry with a third column. Its key is a stem, or some stems apart by spaces. */
struct image_word {
    uint32_t key, value, detail;
};

struct image_slot {
    uint32_t hash;
    string_id string; /* NO_ID marks a free slot */
};

/* X(record type, name) for each section, in file order. */
#define IMAGE_SECTIONS(X)                                                                          \
    X(struct image_type, types)                                                                    \
    X(struct image_definition, definitions)                                                        \
    X(struct image_member, members)                                                                \
    X(struct image_parameter, parameters)                                                          \
    X(struct image_generic_parameter, generic_parameters)                                          \
    X(struct image_constant, constants)                                                            \
    X(struct image_extern, externs)                                                                \
    X(type_id, type_lists)                                                                         \
    X(member_id, member_lists)                                                                     \
    X(struct image_entry, types_by_name)       /* runtime and source names */                      \
    X(struct image_entry, types_by_short_name) /* List; VRCPlayerApi.TrackingData too */           \
    X(struct image_entry, types_by_token)      /* a token can name a class and an array */         \
    X(struct image_entry, generics_by_name)    /* KIND_GENERIC, by the definition's name */        \
    /* These are empty but in a supplement. The first seven give a record's text. */               \
    X(struct image_entry, parameter_values)                                                        \
    X(struct image_entry, parameter_docs)                                                          \
    X(struct image_entry, member_values)                                                           \
    X(struct image_entry, member_warnings)                                                         \
    X(struct image_entry, member_docs)                                                             \
    X(struct image_entry, type_warnings)                                                           \
    X(struct image_entry, type_docs)                                                               \
    X(struct image_entry, extensions) /* members, by name */                                       \
    X(struct image_entry, slot_types) /* an enum slot_verdict, by token */                         \
    X(struct image_entry, events)     /* by name, the text of a struct model_event's parameters */ \
    X(struct image_topic, topics)                                                                  \
    X(struct image_word, words)        /* a topic that has the stem, and an enum word_role */      \
    X(struct image_word, meanings)     /* the API's stems for a phrase, and their rank */          \
    X(struct image_word, senses)       /* the same, and the stem that must be near */              \
    X(struct image_entry, minor_words) /* an enum word_standing, by stem */                        \
    X(struct image_string, strings)                                                                \
    X(struct image_slot, slots) /* a hash table over `strings` */                                  \
    X(char, text)

/* How much an image knows beyond its catalog; see supplement.h. */
enum knowledge {
    KNOWLEDGE_CATALOG,    /* nothing: it is the catalog's own image */
    KNOWLEDGE_BUILT_IN,   /* what usual scripts need; a type that it lacks may still exist */
    KNOWLEDGE_ASSEMBLIES, /* every public type of the SDK, of Unity and of .NET's core */
};

/* A view of an image's bytes, which must outlive it. For each section `name` there are `name`,
 * the records, and `count.name`. */
struct image {
    char id[CATALOG_ID_SIZE]; /* the hash of the JSON's content */
    struct str unity_version, sdk_version;
    int format_version;
    bool is_partial; /* the starter catalog: a miss proves nothing about Udon */
    enum knowledge knowledge;

#define X(type, name) const type *name;
    IMAGE_SECTIONS(X)
#undef X
    struct {
#define X(type, name) uint32_t name;
        IMAGE_SECTIONS(X)
#undef X
    } count;
};

/* `bytes` must be aligned to eight. Damage of any kind is STATUS_INVALID. */
enum status image_open(struct str bytes, struct image *image, struct error *err);

/* Followed by a NUL. */
static inline struct str image_str(const struct image *image, string_id id)
{
    return (struct str){ image->text + image->strings[id].offset, image->strings[id].length };
}

string_id image_find_string(const struct image *image, struct str text);      /* or NO_ID */
extern_id image_find_extern(const struct image *image, struct str signature); /* or NO_ID */

/* The rows of an index that have a key, as in IMAGE_LOOKUP(image, types_by_token, key). */
#define IMAGE_LOOKUP(image, index, key) image_lookup((image)->index, (image)->count.index, key)
struct range image_lookup(const struct image_entry *entries, uint32_t count, string_id key);

#define IMAGE_WORDS(image, index, key) image_words((image)->index, (image)->count.index, key)
struct range image_words(const struct image_word *words, uint32_t count, string_id key);

/* The members that a named type itself declares under a name. */
struct range image_own_members(const struct image *image, type_id type, string_id name);

/* The externs whose signatures start with `prefix`. */
struct range image_externs_with_prefix(const struct image *image, struct str prefix);

#endif
