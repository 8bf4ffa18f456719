/* format2.h: the keys under which format 2 files its records, for its reader and its writer. */
#ifndef CATALOG_FORMAT2_H
#define CATALOG_FORMAT2_H

#include "catalog/vocabulary.h"

#include <stdbool.h>

static inline const char *exposure_key(bool is_exposed)
{
    return is_exposed ? "exposed" : "unexposed";
}

static inline const char *category_key(enum category category)
{
    static const char *const keys[] = { "classes", "interfaces", "structs", "enums" };
    return keys[category];
}

static inline const char *member_list_key(enum member_kind kind)
{
    static const char *const keys[] = { "constructors",    "methods",      "propertyGetters",
                                        "propertySetters", "fieldGetters", "fieldSetters",
                                        "events",          "operators" };
    return keys[kind];
}

/* The key of what a member returns or holds; a constructor has none. */
static inline const char *member_type_key(enum member_kind kind)
{
    return kind == MEMBER_METHOD || kind == MEMBER_OPERATOR ? "returnType" : "type";
}

enum { CONSTRAINT_FLAG_COUNT = 3 };

/* The key of the constraint flag 1 << bit. */
static inline const char *constraint_key(unsigned bit)
{
    static const char *const keys[] = { "referenceType", "nonNullableValueType",
                                        "defaultConstructor" };
    return keys[bit];
}

#endif
