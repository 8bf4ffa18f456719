/* lookup.h: the members that C# finds under a name, exposed or not. */
#ifndef RESOLVE_CSHARP_LOOKUP_H
#define RESOLVE_CSHARP_LOOKUP_H

#include "resolve/csharp/hierarchy.h"

struct cs_member {
    member_id id;
    type_id owner;         /* the declaring type, with the receiver's type arguments */
    type_id introduced_by; /* for an override, the base that first declares it; else its own type */
};

typedef VEC(struct cs_member) cs_member_vec;

/* Nearest first. An override stands in for what it overrides. The items may be shared. */
cs_member_vec cs_lookup(struct resolver *r, type_id receiver, struct str name);

/* Whether code in the type `within`, which is 0 for none, may use the member. */
bool cs_is_accessible(const struct resolver *r, member_id member, type_id within);

/* A type from the member's declaration, with the arguments of its owner and of the call. */
type_id cs_member_type(struct resolver *r, const struct cs_member *member, type_id declared,
                       struct type_list type_arguments);

/* The extern that reaches a member through `receiver`, or NO_ID. */
extern_id cs_member_extern(struct resolver *r, member_id member, type_id receiver);

/* The array type whose externs serve for `array`: itself, or, as Udon has no int[][], an array of
 * the element's nearest base. NO_ID if there is none. */
type_id cs_array_carrier(struct resolver *r, type_id array);

#endif
