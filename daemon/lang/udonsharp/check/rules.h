/* rules.h: the rules for declarations: C#'s own, and UdonSharp's for behaviours and their helpers.
 *
 * Each takes a binder whose site is the type's part, or the member, that it is about.
 */
#ifndef UDONSHARP_CHECK_RULES_H
#define UDONSHARP_CHECK_RULES_H

#include "lang/udonsharp/check/binder.h"

/* ---- attributes.c ---- */

/* By its name without "Attribute"; or NULL. */
const struct us_node *us_attribute(const struct us_decl *decl, const char *name);

/* The value of the first argument; US_NOT_CONSTANT if none is written. */
struct us_constant us_attribute_value(const struct us_binder *b, const struct us_part *part,
                                      const struct us_node *attribute);
void us_check_attributes(struct us_binder *b, const struct us_decl *decl);

/* ---- declarations.c, modifiers.c, overrides.c, usings.c: C# ---- */

void us_check_type_head(struct us_binder *b);
void us_check_usings(struct us_binder *b); /* those of its file */
void us_check_type_modifiers(struct us_binder *b);
void us_check_member_modifiers(struct us_binder *b);
void us_check_signature(struct us_binder *b);
void us_check_override(struct us_binder *b);
void us_check_implements(struct us_binder *b);

/* By their types; how each is passed does not count. */
bool us_same_parameters(const struct us_member *a, const struct us_member *b);

/* ---- classes.c, events.c, sync.c: UdonSharp ---- */

void us_check_class(struct us_binder *b);
void us_check_class_member(struct us_binder *b);

/* A use of a member that source declares. */
void us_check_use(struct us_binder *b, const struct us_question *question,
                  const struct us_member *member);

const struct udon_event *us_event_of(const struct us_binder *b, const struct us_member *member);
void us_check_event(struct us_binder *b);

void us_check_synced_field(struct us_binder *b);
void us_check_sync_mode(struct us_binder *b); /* of a class, against the fields that it inherits */
void us_check_network_callable(struct us_binder *b);

#endif
