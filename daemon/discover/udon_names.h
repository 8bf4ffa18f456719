/* udon_names.h: what the SDK says that Udon has, as names alone. */
#ifndef DISCOVER_UDON_NAMES_H
#define DISCOVER_UDON_NAMES_H

#include "discover/assemblies.h"

/* Each map is a set unless it says otherwise. All of it lives in the assemblies' arena. */
struct udon_names {
    struct map nodes;   /* extern signatures, and graph nodes such as Event_Interact */
    struct map modules; /* what stands before ".__" in an extern */
    struct map types;   /* the type resolvers' keys, to the definition if they name one */
    size_t extern_count;
};

/* The externs of every assembly. Most are in the two wrappers, but those of Input are in
 * VRC.Udon.dll, which Unity compiles from source. */
void udon_names_read_wrappers(struct udon_names *names, struct assemblies *set);

/* Externs from a list, one a line. They borrow from `text`. A failure gives the line. */
enum status udon_names_read_list(struct udon_names *names, struct arena *arena, struct str text,
                                 struct error *err);

/* The keys of the type resolvers and the graph editor's own nodes. */
void udon_names_read_editor(struct udon_names *names, struct assemblies *set);

/* The keys of every type resolver, which are the types that the assembler takes for a slot. */
void udon_names_read_slot_types(struct udon_names *names, struct assemblies *set);

/* A string literal of `from`, in the arena; empty unless it could be one of Udon's names. */
struct str udon_names_literal(struct arena *arena, struct assembly *from, metadata_token literal);

#endif
