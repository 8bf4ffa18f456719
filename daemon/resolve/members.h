/* members.h: member lookup through a type's supertypes, shared by every rule set. */
#ifndef RESOLVE_MEMBERS_H
#define RESOLVE_MEMBERS_H

#include "resolve/type_names.h"

/* Appends what a definition itself declares under a name or, for NO_ID, under any. */
void members_add_own(const struct resolver *r, member_vec *found, type_id owner, string_id name);

/* Every member of that name, exposed, unexposed or decoded: the type's own, then those of each
 * supertype, nearest first. Constructors are not inherited. Nothing is hidden yet. */
member_vec members_named(const struct resolver *r, type_id type, struct str name);

/* The same for all names at once: ordered by name, or, at less cost, type by type. */
member_vec members_all(const struct resolver *r, type_id type);
member_vec members_unsorted(const struct resolver *r, type_id type);

/* The members behind the externs on a host, under a name or, for NO_ID, under any. A host that is
 * no type, as VRCInstantiate, has only these. */
member_vec members_hosted(const struct resolver *r, type_id host, string_id name);

/* Whether the two take the same parameters in the same way, so that the nearer hides the other. */
bool members_collide(const struct resolver *r, member_id a, member_id b);

/* The member's signature with `host` before ".__", if Udon has that extern; else NO_ID. */
extern_id member_extern_on(const struct resolver *r, member_id member, type_id host);

/* An extern that reaches the member from a `receiver`: the one hosted on that type, else on the
 * nearest supertype that has one, else the member's own. NO_ID if there is none. */
extern_id member_extern_for(const struct resolver *r, member_id member, type_id receiver);

struct reach {
    member_id member;
    extern_id signature; /* NO_ID if it is not exposed */
};

typedef VEC(struct reach) reach_vec;

/* All that a value of the type offers, ordered by name, without what a nearer member hides. An
 * array has its capability's members and System.Array's. */
reach_vec members_visible(const struct resolver *r, type_id type);

/* What Sobakasu sees under a name: the exposed members that no nearer one hides, and the rest. */
struct member_group {
    member_vec candidates;
    member_vec rejected; /* in .NET, but not exposed */
};

struct member_group member_group(const struct resolver *r, type_id type, struct str name);

/* The extern that Sobakasu emits for a candidate of `receiver`'s group. */
extern_id member_rehosted(const struct resolver *r, member_id member, type_id receiver);

/* The index of an enum's constant in image.constants, or NO_ID. */
uint32_t enum_constant(const struct resolver *r, type_id type, struct str name);

/* An enum lists its constants again, as unexposed fields. */
bool member_repeats_constant(const struct image *image, const struct image_member *member);

/* As a person would declare it: "static f32 Mathf.Clamp(f32 value, f32 min, f32 max)". */
void member_append(struct buf *out, const struct resolver *r, member_id id, enum type_style style);
struct str member_brief(const struct resolver *r,
                        member_id member); /* Mathf.Clamp(int, int, int) */
struct str member_text(const struct resolver *r, member_id member, enum type_style style);

#endif
