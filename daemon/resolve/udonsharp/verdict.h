/* verdict.h: whether UdonSharp compiles what C# chose, and to which extern.
 *
 * UdonSharp builds one extern name from the member that C# chose, and tries no other overload.
 * Some uses it rewrites first: GetComponent<T>() is called on the receiver's transform.
 */
#ifndef RESOLVE_UDONSHARP_VERDICT_H
#define RESOLVE_UDONSHARP_VERDICT_H

#include "resolve/csharp/bind.h"

enum udonsharp_ruling {
    UDONSHARP_ACCEPTS,
    UDONSHARP_CANNOT_TELL, /* an operand is in error, or the catalog does not say */
    UDONSHARP_MISCOMPILES, /* it compiles to something else: `<` on enums */
    /* The rest are errors. */
    UDONSHARP_NOT_EXPOSED,
    UDONSHARP_NO_SLOT_TYPE,  /* the assembler does not know a type */
    UDONSHARP_NOT_SUPPORTED, /* whatever Udon has: an instance of a user's class */
    UDONSHARP_DENIED,        /* by the query's policy */
};

struct udonsharp_verdict {
    enum udonsharp_ruling ruling;
    extern_id signature; /* the principal extern; NO_ID where none is called */
    struct str message;  /* for an error or a miscompilation; it ends with what to write instead */
    struct str replacement; /* that ending alone, where it comes from replacements.h */
    size_t argument;        /* the one at fault among the query's, or SIZE_MAX */
};

static inline bool udonsharp_rejects(const struct udonsharp_verdict *verdict)
{
    return verdict->ruling >= UDONSHARP_NOT_EXPOSED;
}

/* Judges a use with its arguments' conversions and its result's slot. Any outcome may be given:
 * CS_UNLISTED is refused unless it could be a constant. A user's method is accepted, and its body
 * is the caller's concern. In a generic body, bind with T and judge with `instance`, which may be
 * NULL elsewhere. */
struct udonsharp_instance {
    struct type_list parameters, arguments;
};

struct udonsharp_verdict udonsharp_judge(struct resolver *r, const struct query *query,
                                         const struct cs_bound *bound,
                                         const struct udonsharp_instance *instance);

/* The same for the operator of `a += b` or `a++`, which works on the target's own type. The
 * target's getter and setter are uses of their own. */
struct udonsharp_verdict udonsharp_judge_compound(struct resolver *r, const struct query *query,
                                                  const struct cs_bound *bound,
                                                  const struct udonsharp_instance *instance);

/* The same for cs_bind_assignment's result. */
struct udonsharp_verdict udonsharp_judge_assignment(struct resolver *r, const struct policy *policy,
                                                    const struct cs_bound *bound,
                                                    const struct udonsharp_instance *instance);

/* Whether what a bound use gives is a VALUE_FOLDED. `member` may be NO_ID. */
bool udonsharp_folds(const struct resolver *r, const struct query *query, member_id member);

/* By its name: Unity spells its properties in lower case, and its constants as Infinite or
 * kEpsilon. */
bool udonsharp_may_be_constant(struct str name);

/* Whether a field, local, parameter or result may have the type. */
struct udonsharp_verdict udonsharp_judge_type(struct resolver *r, type_id type);

/* What holds a value of the type in Udon: UdonBehaviour for a behaviour, object[] for int[][]. */
type_id udonsharp_slot_type(struct resolver *r, type_id type);
bool udonsharp_is_behaviour(struct resolver *r, type_id type); /* UdonSharpBehaviour too */

/* GetComponent<T>() and its five siblings. Their extern fails at run time for VRChat's own
 * components, so UdonSharp avoids it for those. */
bool udonsharp_is_get_component(struct resolver *r, member_id member);
bool udonsharp_avoids_get_component(struct resolver *r, type_id type);

#endif
