/* vocabulary.h: the words for .NET's API that the model and the image share. */
#ifndef CATALOG_VOCABULARY_H
#define CATALOG_VOCABULARY_H

#include <stdbool.h>

enum {
    TYPE_NESTING_LIMIT = 32,    /* arrays and generic arguments inside one another */
    SUPERTYPE_LIMIT = 1024,     /* bases and interfaces of one type, all levels together */
    PARAMETER_COUNT_LIMIT = 64, /* parameters, or generic parameters, of one declaration */
};

enum category { CATEGORY_CLASS, CATEGORY_INTERFACE, CATEGORY_STRUCT, CATEGORY_ENUM };

/* In the order in which a member group lists them. */
enum member_kind {
    MEMBER_CONSTRUCTOR,
    MEMBER_METHOD,
    MEMBER_PROPERTY_GETTER,
    MEMBER_PROPERTY_SETTER,
    MEMBER_FIELD_GETTER,
    MEMBER_FIELD_SETTER,
    MEMBER_EVENT,
    MEMBER_OPERATOR,
};

static inline bool is_getter_kind(enum member_kind kind)
{
    return kind == MEMBER_PROPERTY_GETTER || kind == MEMBER_FIELD_GETTER;
}

static inline bool is_setter_kind(enum member_kind kind)
{
    return kind == MEMBER_PROPERTY_SETTER || kind == MEMBER_FIELD_SETTER;
}

/* What stands before a member's name in its signature. */
static inline const char *accessor_prefix(enum member_kind kind)
{
    return is_getter_kind(kind) ? "get_" : is_setter_kind(kind) ? "set_" : "";
}

/* In the order in which a catalog sorts them. */
enum passing { PASSING_VALUE, PASSING_IN, PASSING_OUT, PASSING_REF };

enum variance { VARIANCE_NONE, VARIANCE_IN, VARIANCE_OUT };

enum constraint_flag {
    CONSTRAINT_REFERENCE_TYPE = 1 << 0,
    CONSTRAINT_VALUE_TYPE = 1 << 1,
    CONSTRAINT_DEFAULT_CONSTRUCTOR = 1 << 2,
};

/* A set of modes has the bit 1 << mode. */
enum sync_mode { SYNC_NONE, SYNC_LINEAR, SYNC_SMOOTH, SYNC_MODE_COUNT };

enum array_operation {
    ARRAY_CONSTRUCTOR,
    ARRAY_GETTER,
    ARRAY_SETTER,
    ARRAY_LENGTH,
    ARRAY_OPERATION_COUNT,
};

/* The spellings of format 2, which the protocol uses too. */
extern const char *const category_names[CATEGORY_ENUM + 1];
extern const char *const passing_names[PASSING_REF + 1];   /* "value", "in", "out", "ref" */
extern const char *const variance_names[VARIANCE_OUT + 1]; /* NULL, "in", "out" */
extern const char *const sync_mode_names[SYNC_MODE_COUNT];
extern const char *const array_operation_names[ARRAY_OPERATION_COUNT];

#endif
