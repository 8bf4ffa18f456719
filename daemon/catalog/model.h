/* model.h: a catalog in memory, whichever format or assembly it came from.
 *
 * Everything lives in the model's arena. Whoever fills a model guarantees that type names are
 * unique, that generic arguments match their definition's arity, that parameter references are in
 * range, that inheritance has no cycle, and that the limits of vocabulary.h hold.
 */
#ifndef CATALOG_MODEL_H
#define CATALOG_MODEL_H

#include "base/buf.h"
#include "base/map.h"
#include "catalog/vocabulary.h"

/* In the order in which a catalog sorts them. */
enum ref_kind { REF_NAMED, REF_ARRAY, REF_TYPE_PARAMETER, REF_METHOD_PARAMETER, REF_GENERIC };

typedef VEC(const struct model_ref *) model_ref_vec;

/* Immutable, so one reference may be shared by many users. */
struct model_ref {
    enum ref_kind kind;
    uint32_t number;                 /* an array's rank, from 1; a parameter's index */
    struct model_type *type;         /* the named type, or the generic definition */
    const struct model_ref *element; /* of an array */
    model_ref_vec arguments;         /* of a generic */
};

struct model_generic_parameter {
    struct str name;
    enum variance variance;
    unsigned constraint_flags; /* enum constraint_flag */
    model_ref_vec constraints;
};

typedef VEC(struct model_generic_parameter) model_generic_parameter_vec;

/* What a supplement adds to a type, a member or a parameter. A catalog has none of it. */
struct model_remarks {
    unsigned flags;     /* those that image.h keeps for a supplement, in the record's own enum */
    struct str value;   /* a constant or a default; see supplement.h. NULL text is null itself */
    struct str warning; /* the message of [Obsolete] */
    struct str doc;
};

struct model_parameter {
    struct str name;
    const struct model_ref *type;
    enum passing passing;
    bool is_params;
    struct model_remarks remarks;
};

struct model_member {
    enum member_kind kind;
    bool is_static; /* true for constructors and operators */
    bool is_exposed;
    bool is_name_only;    /* format 1 gives an unexposed member no parameters and no type */
    struct str name;      /* "new" for a constructor; an accessor's has no get_ or set_ */
    struct str signature; /* empty unless exposed */
    model_generic_parameter_vec generic_parameters;
    VEC(struct model_parameter) parameters; /* an accessor's are its indices, never the value */
    /* What a method returns or an accessor or event holds. NULL for a constructor. */
    const struct model_ref *type;
    struct model_remarks remarks;
};

struct model_constant {
    struct str name;
    struct str value; /* decimal */
};

struct model_type {
    struct str name;      /* the runtime name: A.B.Outer`1+Inner */
    size_t namespace_len; /* of "A.B"; 0 in the global namespace */
    uint32_t index;       /* its place in model.types */
    struct model_ref ref; /* the named reference to this type */
    enum category category;
    bool is_exposed, is_abstract, is_sealed, has_parameterless_constructor;
    model_generic_parameter_vec generic_parameters;
    const struct model_ref *base;  /* NULL if none is written, as for structs and enums */
    model_ref_vec interfaces;      /* from format 1: every supertype, classes too */
    struct model_type *underlying; /* of an enum; until reconciled, it may be just a name */
    VEC(struct model_constant) constants;
    VEC(struct model_member) members; /* those that it declares */
    struct model_remarks remarks;
};

struct model_array {
    const struct model_ref *type;
    struct str signatures[ARRAY_OPERATION_COUNT];
};

struct model_sync {
    const struct model_ref *type;
    unsigned modes; /* bits of enum sync_mode */
};

/* An event that is not built in. Each parameter is a name and a type, all apart by spaces. */
struct model_event {
    struct str name, parameters;
};

struct model {
    struct arena *arena;
    int format_version;
    struct str unity_version, sdk_version;
    VEC(struct model_type *) types;
    struct map types_by_name;
    struct map shared_refs;
    VEC(struct model_array) arrays;
    VEC(struct model_sync) syncs;
    str_vec unmodeled;     /* node names that are on no member and in no capability */
    struct map slot_types; /* a supplement's: tokens, to an enum slot_verdict */
    VEC(struct model_event) events;
};

/* A new, empty class; NULL if the name is taken. The name must live as long as the model. */
struct model_type *model_add_type(struct model *model, struct str name, size_t namespace_len);
struct model_type *model_find_type(const struct model *model, struct str name);

/* Equal references that are built through these three alone are one pointer. */
const struct model_ref *model_array_ref(struct model *model, const struct model_ref *element,
                                        uint32_t rank);
const struct model_ref *model_parameter_ref(struct model *model, enum ref_kind kind,
                                            uint32_t index);
const struct model_ref *model_generic_ref(struct model *model, struct model_type *definition,
                                          model_ref_vec arguments);

static inline struct str model_namespace(const struct model_type *type)
{
    return str_slice(type->name, 0, type->namespace_len);
}

/* Outer`1+Inner */
static inline struct str model_path(const struct model_type *type)
{
    return str_skip(type->name, type->namespace_len ? type->namespace_len + 1 : 0);
}

/* The written base; else ValueType for a struct and Enum for an enum, if declared; else NULL. */
const struct model_ref *model_base(const struct model *model, const struct model_type *type);

/* A runtime name as source code has it: A.Outer`1+Inner is A.Outer.Inner. */
void put_source_name(struct buf *out, struct str runtime_name);

/* A::B, as Sobakasu writes it, is A.B. */
struct str with_dots(struct arena *arena, struct str name);

#endif
