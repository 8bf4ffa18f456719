/* lookup.h: the type or namespace that a name means at some place in the source. */
#ifndef UDONSHARP_DECLARE_LOOKUP_H
#define UDONSHARP_DECLARE_LOOKUP_H

#include "lang/udonsharp/declare/compilation.h"

enum us_meaning {
    US_MEANS_ERROR,     /* nothing can be said of it */
    US_MEANS_MISSING,   /* nothing has the name */
    US_MEANS_AMBIGUOUS, /* two usings bring a type of the name */
    US_MEANS_NAMESPACE,
    US_MEANS_TYPE,
    US_MEANS_VALUE,
    US_MEANS_METHOD, /* a method's name, before any call */
};

struct us_found {
    enum us_meaning meaning;
    type_id type, rival;
    struct str space;
};

struct us_site {
    struct us_compilation *c;
    const struct us_scope *scope;
    const struct us_part *part;     /* or NULL */
    const struct us_member *member; /* or NULL */

    /* If set, it hears of each name in a type: what it means, and what it was looked for in. */
    void (*on_name)(struct us_site *site, const struct us_node *name, const struct us_found *found,
                    const struct us_found *within);
};

static inline struct us_site us_site_of(struct us_compilation *c, const struct us_part *part,
                                        const struct us_member *member)
{
    return (struct us_site){ c, part->scope, part, member, NULL };
}

/* Whether a type that no look-up from here finds does not exist. */
static inline bool us_knows_all_types(const struct us_site *site)
{
    return site->c->resolver.image->knowledge == KNOWLEDGE_ASSEMBLIES &&
           !us_may_lack_types(site->c) && !site->scope->has_unknown_using;
}

/* These give a generic type as its bare definition. */
struct us_found us_find_name(const struct us_site *site, struct str name, size_t arity);
struct us_found us_find_within(const struct us_site *site, const struct us_found *outer,
                               struct str name, size_t arity);

/* A name, dotted or not, with its type arguments; or any other type. */
struct us_found us_resolve_name(struct us_site *site, const struct us_node *node);

/* The last step of that: `outer` is what the name's target means, or NULL if it has none. */
struct us_found us_resolve_step(struct us_site *site, const struct us_found *outer,
                                const struct us_node *name);

/* The error type for what is no type, and for what Udon has no form of: a tuple, a pointer, an
 * array of several dimensions. */
type_id us_resolve_type(struct us_site *site, const struct us_node *node);

/* Fills in a scope's imports and aliases from the usings among `decls`. Outer scopes come first. */
void us_import(struct us_compilation *c, struct us_scope *scope, const struct us_decl *decls);

bool us_is_imported(const struct us_scope *scope, struct str space); /* or is around the scope */

/* The edit that adds `using space;` to a file. */
struct edit us_using_edit(struct arena *arena, const struct us_tree *tree, struct str space);

#endif
