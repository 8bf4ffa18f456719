/* bind.h: what C# makes of one use of a member, operator or conversion.
 *
 * This is all that a front end's binder needs. It builds no text and plans no extern, and it sees
 * the image and the declarations of declare.h alike. Results live in the resolver's arena.
 */
#ifndef RESOLVE_CSHARP_BIND_H
#define RESOLVE_CSHARP_BIND_H

#include "resolve/csharp/overloads.h"

enum cs_outcome {
    CS_BOUND,
    CS_FAILED, /* C# rejects it for certain */
    /* Nothing that the catalog lists fits, but C# may see more. That would have no extern. */
    CS_UNLISTED,
    CS_UNKNOWN, /* an operand or a base is in error, so nothing may be reported */
};

/* Why a use is not bound. */
enum cs_failure {
    CS_NO_FAILURE,
    CS_NO_MEMBER,          /* nothing has the name; a binder may now try an outer scope */
    CS_INACCESSIBLE,       /* `member` is private or protected */
    CS_IS_METHOD,          /* a method's name, used as a value */
    CS_IS_NOT_METHOD,      /* `member` is a field or property, and was called */
    CS_IS_INDEXER,         /* used without an index */
    CS_NO_ACCESSOR,        /* `member` cannot be read, or cannot be set */
    CS_UNDESCRIBED_MEMBER, /* a format 1 catalog gives only its name */
    CS_STATICNESS,
    CS_NO_OVERLOAD, /* the candidates say why */
    CS_NO_OPERATOR,
    CS_AMBIGUOUS_OPERATOR,
    CS_NOT_AN_OPERATOR,
    CS_NO_CONVERSION,
    CS_AMBIGUOUS_CONVERSION,
    CS_NO_INSTANCES, /* `new` of an abstract or static class */
    CS_NO_MEMBERS,   /* the receiver is null or void */
    CS_WRONG_RANK,
    CS_BAD_INDEX,
};

/* What a bound use turned out to be. */
enum cs_form {
    CS_FORM_MEMBER, /* a method, constructor, accessor or declared operator: see `member` */
    CS_FORM_ENUM_CONSTANT,
    CS_FORM_DEFAULT_VALUE, /* `new` of a struct, without a constructor */
    CS_FORM_ARRAY,         /* an element, or a new array */
    CS_FORM_PREDEFINED,    /* one of C#'s own operators; its formals are the promoted types */
    CS_FORM_CONVERSION,
};

struct cs_bound {
    enum cs_outcome outcome;
    enum cs_failure failure;
    enum cs_form form;

    /* The expression's type; for a setter, the value's. Unless the use is bound, this is the error
     * type, or the type that every possible choice has. */
    type_id type;
    member_id member;    /* or NO_ID */
    struct str constant; /* the value of an image's constant or enum member; integers in decimal */

    /* The arguments as the choice takes them: an operator's first operand, or the receiver of an
     * extension method, comes first. choice.formals[i] has the type and parameter of each. */
    struct argument_list arguments;
    struct cs_candidate choice; /* with the type arguments, given or inferred */
    bool is_extension;

    struct cs_conversion conversion; /* CS_FORM_CONVERSION, and a failed conversion */
    bool needs_cast;
    cs_candidate_vec candidates;
};

/* Binds any kind of query; its rule set and policy play no part.
 *
 *   a.M<T>(x)   METHOD; INSTANCE_ONLY, and `imports` for extension methods
 *   M(x)        METHOD on the enclosing type; STATIC_EITHER where there is a `this`
 *   a.b, a[i]   GET or SET; an indexer or an array's element is "Item", with its indices
 *   new T(x)    NEW; for an array type, the one argument is its length
 *   a + b, -a   OPERATOR, by its symbol; "++" and "--" too. For `a += b` ask about "+"
 *   (T)a        CONVERT, with T as the argument
 *
 * A setter's value is not among the arguments: convert it to the bound type afterwards. */
struct cs_bound cs_bind(struct resolver *r, const struct query *query);

struct cs_explanation {
    const char *code; /* Roslyn's: CS1503 */
    struct str message;
    size_t argument;     /* the one at fault among the query's, or SIZE_MAX */
    str_vec suggestions; /* for a missing member, the nearest names */
};

/* For a use that is not bound. */
struct cs_explanation cs_explain(struct resolver *r, const struct query *query,
                                 const struct cs_bound *bound);

/* Binds the implicit conversion of an assignment, a return or a condition, as a CONVERT query. */
struct cs_bound cs_bind_assignment(struct resolver *r, const struct argument *value, type_id to);
struct cs_explanation cs_explain_assignment(struct resolver *r, const struct cs_bound *bound);

/* What `a += b` must convert to a's type, given its bound operator: the result, or b where one of
 * C#'s own operators may narrow, as in `small += 1`. NULL if nothing needs to. */
const struct argument *cs_compound_value(struct resolver *r, const struct query *query,
                                         const struct cs_bound *bound);

/* The member that a bound use names, an enum's constant too if that has a record; or NO_ID. */
member_id cs_named_member(struct resolver *r, const struct query *query,
                          const struct cs_bound *bound);

/* The type of `c ? a : b` or of `new[] { a, b }`; NO_ID if there is none. */
type_id cs_common_type(struct resolver *r, struct argument_list values);

/* The extension methods of that name, whether or not they are imported. */
member_vec cs_extensions_named(const struct resolver *r, struct str name);

/* Whether a simple name means a member of the type or of its bases, accessible or not. */
bool cs_has_member(struct resolver *r, type_id type, struct str name);

/* Types by name, from the image or from source. Each gives a bare definition, or NO_ID. A nested
 * type may be a base's. */
type_id cs_type_in_namespace(const struct resolver *r, struct str space, struct str name,
                             size_t arity);
type_id cs_nested_type(const struct resolver *r, type_id outer, struct str name, size_t arity);

/* The namespaces that have a type of that name, for a missing `using`. */
str_vec cs_namespaces_of(const struct resolver *r, struct str name, size_t arity);

#endif
