/* query.h: a question to the resolver, and its answer, under any rule set. */
#ifndef RESOLVE_QUERY_H
#define RESOLVE_QUERY_H

#include "base/diagnostic.h"
#include "resolve/plan.h"

enum rule_set { RULES_SOBAKASU, RULES_CSHARP, RULES_UDONSHARP };
enum query_kind { QUERY_METHOD, QUERY_GET, QUERY_SET, QUERY_NEW, QUERY_OPERATOR, QUERY_CONVERT };

extern const char *const rule_set_names[RULES_UDONSHARP + 1];
extern const char *const query_kind_names[QUERY_CONVERT + 1];

enum staticness { STATIC_EITHER, STATIC_ONLY, INSTANCE_ONLY };

/* What C# knows of an expression besides its type. */
enum value_form {
    VALUE_COMPUTED,
    VALUE_CONSTANT, /* a literal or any other constant expression */
    VALUE_DEFAULT,  /* the `default` literal, which takes any type */
    VALUE_UNTYPED,  /* `out var x` or `out _` */
    VALUE_THIS,
    VALUE_FOLDED, /* no constant, but UdonSharp works it out while compiling: Vector3.zero */
};

struct value {
    enum value_form form;
    /* A constant integer, char or enum; a ulong keeps its bits. For other numbers, 0 or not. */
    int64_t integer;
};

/* `null` has the null type. A lambda, and whatever else is not understood, has the error type, as
 * do `default` and `out var`. */
struct argument {
    type_id type;
    enum passing passing;
    bool is_maybe; /* Sobakasu's `maybe out` */
    struct value value;
    struct str name; /* of a named argument */
};

/* Where extension methods are looked for: one namespace declaration or file, then those around. */
struct imports {
    const struct str *spaces; /* its own namespace, and those of its `using`s */
    size_t space_count;
    struct type_list static_types; /* `using static` */
    const struct imports *outer;
    bool has_all; /* every namespace counts */
};

struct argument_list {
    const struct argument *items;
    size_t count;
};

struct query {
    enum rule_set rules;
    enum query_kind kind;
    enum staticness staticness;
    type_id type;      /* the host or receiver; an operator's first operand; what is converted */
    struct str member; /* its name, or an operator's symbol */
    struct type_list type_arguments;
    struct argument_list arguments; /* after the receiver or first operand; a setter's value last */

    /* C#. */
    struct value value;            /* of the receiver or first operand */
    type_id within;                /* the source type whose code this is; 0 for none */
    const struct imports *imports; /* NULL for none; resolve() then takes all */
    bool is_compound;              /* the operator is that of `a += b` */

    /* Sobakasu's function bindings. */
    const struct argument_list *abi; /* the exact parameter list; `arguments` are the wrapper's */
    bool is_maybe;                   /* `maybe extern` */
    const type_id *declared_result;  /* the wrapper's return type, without its Maybe */

    const struct policy *policy; /* the project's allow-list; NULL allows everything */
    bool omits_alternative;      /* a failure does not try the other rule set */
    bool needs_no_advice;        /* nor look for suggestions or a replacement */
};

enum conversion_kind {
    CONVERSION_NUMERIC,
    CONVERSION_REFERENCE,
    CONVERSION_BOXING,
    CONVERSION_UNBOXING,
    CONVERSION_ENUM,
    CONVERSION_USER,
};

/* One step that a value takes on its way to an operand. An operand's steps are listed in order.
 * Those of the result run after the call. Without a call there is only operand 0. */
struct conversion {
    size_t operand; /* its index in the plan */
    enum conversion_kind kind;
    type_id from, to;
    extern_id via;  /* NO_ID where copying the slot is enough */
    size_t element; /* which item it converts, if the operand is a params array */
};

extern const char *const conversion_kind_names[CONVERSION_USER + 1];

/* Copying a slot upcasts and boxes, so such a step is no work for the caller. */
static inline bool conversion_is_a_copy(const struct conversion *step)
{
    return step->via == NO_ID &&
           (step->kind == CONVERSION_REFERENCE || step->kind == CONVERSION_BOXING);
}

/* An array that the caller builds from its last arguments, for a `params` parameter. */
struct params_array {
    size_t operand;
    type_id type;
    size_t length;
    extern_id constructor, setter;
};

/* An argument that the call leaves out, so that the caller pushes a constant. */
struct default_argument {
    size_t operand;
    bool has_value; /* otherwise it is null, or the type's default */
    struct str value;
};

struct output {
    type_id type;
    bool is_maybe;
};

struct selection {
    member_id member;    /* NO_ID for an enum constant, or a conversion that needs no call */
    extern_id signature; /* likewise */
    struct str constant; /* an enum constant's decimal value */
    struct plan plan;
    VEC(struct conversion) conversions;
    const struct params_array *params; /* or NULL */
    VEC(struct default_argument) defaults;
    VEC(struct output) outputs; /* the return value unless void, then each ref and out */
    type_id result;             /* the value of the expression, Maybe aside; TYPE_VOID for none */
    extern_id validity_check;   /* what `maybe` calls; or NO_ID */
};

struct resolve_diagnostic {
    const char *code; /* Sobakasu's SBK2085, C#'s CS1503, or one of ours such as "denied" */
    enum severity severity;
    struct str message;
};

struct candidate {
    member_id member;
    extern_id signature; /* NO_ID if it is not exposed */
    struct str reason;   /* why it lost */
};

/* A selection and an error can come together: a failed constraint is fatal in Sobakasu even when
 * another overload wins. */
struct resolution {
    struct selection *selected; /* or NULL */
    VEC(struct resolve_diagnostic) diagnostics;
    VEC(struct candidate) candidates; /* only after a failure */
    str_vec suggestions;              /* nearest member names; only after a failure */
    struct str replacement; /* what to write instead, as the error's message ends; or empty */
    extern_id alternative;  /* after a failure, what the other rule set would select; or NO_ID */
};

/* The whole answer lives in the resolver's arena. */
struct resolution resolve(struct resolver *r, const struct query *query);

/* For a query whose spelling has left its diagnostics in *answer. An error there is the answer, and
 * hints follow the resolution's own diagnostics. */
void resolve_spelled(struct resolver *r, const struct query *query, struct resolution *answer);

bool resolution_has_error(const struct resolution *answer);

#endif
