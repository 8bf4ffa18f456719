/* policy.h: the `allow` and `deny` lists of tsuyu.json, with which a team bans part of the API.
 *
 * A pattern is a dotted name in which * stands for any text. It covers the namespace, type or
 * member that it names and everything inside; one with ".__" in it is held against signatures
 * instead. A member goes by its declaring type and by the type that it is used on. It is refused
 * if `deny` covers it, or if `allow` has patterns and none does.
 *
 * A policy is immutable, and NULL allows everything.
 */
#ifndef CATALOG_POLICY_H
#define CATALOG_POLICY_H

#include "base/vec.h"
#include "catalog/image.h"

#include <jansson.h>

struct policy;

/* Reads the keys `allow` and `deny` of tsuyu.json's root; without a pattern, *policy is NULL. It
 * borrows from the tree. A failure names the entry; the caller adds the file's name. */
enum status policy_read(struct arena *arena, const json_t *config, const struct policy **policy,
                        struct error *err);

/* The same policy, with a verdict for each member of one image, which must outlive it. It is as
 * right for any other image, only slower. Takes a few milliseconds. */
const struct policy *policy_compile(struct arena *arena, const struct policy *policy,
                                    const struct image *image);

/* Each of these gives nothing if the use is allowed, and otherwise a whole message with the
 * pattern and its reason. */

/* `host` is the type that the member is used on, and `signature` the extern that is called. Either
 * may be NO_ID, and `host` may be a type that only a query has. */
struct str policy_check_member(struct arena *arena, const struct policy *policy,
                               const struct image *image, member_id id, type_id host,
                               extern_id signature);
struct str policy_check_extern(struct arena *arena, const struct policy *policy,
                               const struct image *image, extern_id signature);
struct str policy_check_constant(struct arena *arena, const struct policy *policy,
                                 const struct image *image, type_id type, struct str name);

/* The type as a whole: an `allow` pattern may still name some of its members. */
struct str policy_check_type(struct arena *arena, const struct policy *policy,
                             const struct image *image, type_id type);

/* Warnings of patterns that match nothing; none for a partial catalog. It compiles the policy, if
 * that has not been done for this image. */
str_vec policy_unmatched(struct arena *arena, const struct policy *policy,
                         const struct image *image);

#endif
