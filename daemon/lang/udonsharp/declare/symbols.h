/* symbols.h: the scopes, types and members that a project's source declares.
 *
 * The resolver knows each type and member by an id. These records lead back from there to the text.
 */
#ifndef UDONSHARP_DECLARE_SYMBOLS_H
#define UDONSHARP_DECLARE_SYMBOLS_H

#include "lang/udonsharp/syntax/tree.h"
#include "resolve/declare.h"
#include "resolve/query.h"

struct us_compilation;
struct us_file;
struct us_site;

/* A file, or one namespace declaration in it. */
struct us_scope {
    struct str space; /* "A.B", or empty */
    struct us_scope *outer;
    struct imports imports;  /* its own namespace first, then its usings */
    struct map aliases;      /* to a struct us_found */
    bool has_unknown_using;  /* here or further out: it names what nothing declares */
    bool has_unknown_static; /* and that is a `using static`, which may bring any name */
    struct map *found;       /* names that were looked up from here */
};

enum us_constant_kind {
    US_NOT_CONSTANT,
    US_CONSTANT_UNKNOWN, /* C# has a value, which was not worked out */
    US_CONSTANT_INTEGER, /* a bool, a char and an enum too; a ulong keeps its bits */
    US_CONSTANT_REAL,
    US_CONSTANT_STRING,
    US_CONSTANT_NULL,
};

struct us_constant {
    enum us_constant_kind kind;
    union {
        int64_t integer;
        double real;
        struct str text;
    };
};

struct us_type {
    type_id id;   /* a generic one's bare definition */
    type_id self; /* the type of `this` */
    struct str name;
    enum us_decl_kind kind;
    uint32_t modifiers; /* of all its parts */
    struct type_list type_parameters;
    struct us_part *parts;
    struct us_type *enclosing;
    type_id base_id;                   /* its base class, or NO_ID */
    struct us_type *base;              /* the same, if source declares it */
    struct us_type *heirs, *next_heir; /* the classes whose `base` it is */
    const struct us_type *earlier;     /* another type that has its name, or NULL */
    struct map members;                /* by name, the first of each */
    bool is_external;                  /* UdonSharp does not compile its file */
    bool is_behaviour;
    bool encloses;        /* it declares a nested type, or a base does */
    bool is_in_signature; /* some member holds, takes or returns it */
    bool is_incomplete;   /* a base is not known, or a member may have been lost */
    bool is_program;      /* it is a behaviour that UdonSharp compiles to a program */
    bool has_program;     /* it is one, or a base of one */

    /* See check/reach.h. */
    uint32_t reached_at;
    const struct us_use *reached_by;
};

/* One declaration of a type. A partial class has several. */
struct us_part {
    struct us_type *type;
    struct us_file *file;
    const struct us_decl *decl;
    const struct us_scope *scope;
    const struct us_part *enclosing;
    struct us_part *next;      /* of the same type */
    struct us_member *members; /* in the order of the text, without nested types */
};

struct us_member {
    const struct us_part *part;
    const struct us_decl *decl;
    struct us_member *next;     /* in its part */
    struct us_member *namesake; /* the next of its name in its type */
    member_id id;               /* a getter's, if there is one; NO_ID if it is not declared */
    type_id type;               /* what it returns or holds */
    struct type_list type_parameters, parameters;
    struct us_constant constant; /* once us_constant_of has worked it out */
    struct us_summary *summary;  /* see check/reach.h; NULL after its text has changed */
};

/* Gives a part's members their types, and tells the resolver of them. */
void us_declare_members(struct us_compilation *c, struct us_part *part);

/* Makes the type parameters of a type or a method. Constraints come once they can be named. */
struct type_list us_declare_type_parameters(struct us_compilation *c, const struct us_decl *decl);
void us_constrain(struct us_site *site, const struct us_decl *decl, struct type_list parameters);

/* Declares all files of a compilation whose declarations are empty. */
void us_declare(struct us_compilation *c);

static inline bool us_decl_is_type(const struct us_decl *decl)
{
    return decl->kind >= US_DECL_CLASS && decl->kind <= US_DECL_DELEGATE;
}

static inline bool us_decl_is_member(const struct us_decl *decl)
{
    return decl->kind >= US_DECL_ENUM_MEMBER;
}

static inline bool us_is_constant(const struct us_member *member)
{
    return member->decl->kind == US_DECL_ENUM_MEMBER || (member->decl->modifiers & US_CONST);
}

static inline bool us_is_static(const struct us_member *member)
{
    return us_is_constant(member) || (member->decl->modifiers & US_STATIC);
}

/* Each gives NULL for what no source declares. */
struct us_type *us_type_of(const struct us_compilation *c, type_id type);
struct us_member *us_member_of(const struct us_compilation *c, member_id member);

/* The first that the type itself declares under a name, or NULL. */
static inline struct us_member *us_own_member(const struct us_type *type, struct str name)
{
    return map_get(&type->members, name);
}

/* The next type in a walk over `top` and all that derive from it; NULL at the end. */
struct us_type *us_next_heir(const struct us_type *top, const struct us_type *type);

/* Whether `heir`, or a class between it and the member's own, seems to override the member. */
bool us_is_overridden(const struct us_member *member, const struct us_type *heir);

/* The innermost type declaration around an offset, and its member there; or NULL. */
const struct us_part *us_part_at(const struct us_file *file, uint32_t offset);
struct us_member *us_member_at(const struct us_file *file, uint32_t offset);

#endif
