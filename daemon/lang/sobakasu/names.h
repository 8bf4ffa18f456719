/* names.h: what a name stands for in a module, behind a module path, or on a type.
 *
 * A lookup gives NULL only where the name surely is not there. Where a file is broken or an import
 * leads nowhere it gives a DECL_UNKNOWN, about which nothing is ever reported.
 */
#ifndef SOBAKASU_NAMES_H
#define SOBAKASU_NAMES_H

#include "lang/sobakasu/types.h"

/* Lookups and checks inside one another; what lies deeper is unknown. Expressions stop well short
 * of the rest, so that what is kept about a declaration does not depend on where it was first used.
 */
enum { SBK_EXPRESSION_DEPTH_LIMIT = 300, SBK_DEPTH_LIMIT = 800 };

enum want {
    WANT_VALUE = 1 << 0, /* constants, functions and variants */
    WANT_TYPE = 1 << 1,
    WANT_MODULE = 1 << 2,
    WANT_CONTAINER = WANT_TYPE | WANT_MODULE,
    WANT_ANY = WANT_VALUE | WANT_CONTAINER,
};

/* Of a function, any of these gives one overload; its twins are the others. */

/* Among a module's declarations, children and imports, then in the prelude. NULL is sure only if
 * sbk_scope_is_known. */
struct decl *sbk_lookup(struct module *module, struct str name, unsigned want);
bool sbk_scope_is_known(struct module *module);

/* Adds every overload of a function that a module declares or imports under that name. */
void sbk_gather_overloads(struct arena *arena, struct module *module, struct str name,
                          bool is_exported, decl_vec *overloads);

/* In a module, public or not, or among an enum's variants. */
struct decl *sbk_lookup_in(struct decl *container, struct str name, unsigned want);
bool sbk_is_private(struct decl *container, struct str name);

/* Where the first name of a `use` path leads. */
struct decl *sbk_import_start(struct module *module, struct str name, unsigned want);
struct decl *sbk_import_target(struct decl *import, unsigned want);

/* Listing gives imports as they stand, since following one may read a file. */
struct visitor {
    void (*visit)(void *context, struct decl *decl);
    void *context;
};

void sbk_visit_exports(struct decl *container, struct visitor visitor);
void sbk_visit_scope(struct module *module, struct visitor visitor);
void sbk_visit_import_starts(struct module *module, struct visitor visitor);

/* The declarations that give a type its members, as one module sees them. */
struct member_scopes {
    decl_vec owners; /* its struct, enum or binding, and its implementations */
    bool is_known;   /* no other can exist */
};

const struct member_scopes *sbk_member_scopes(struct module *viewer, const struct sbk_type *type);

/* The first member of that name; its twins are the others. */
struct decl *sbk_member(struct decl *owner, struct str name);

/* The struct, enum or binding behind a type; or NULL. */
struct decl *sbk_type_declaration(struct module *viewer, const struct sbk_type *type);

static inline bool sbk_is_visible(const struct module *viewer, const struct decl *decl)
{
    return (decl->flags & DECL_IS_PUBLIC) || decl->module == viewer;
}

static inline bool sbk_declares_type(const struct decl *decl)
{
    return decl->kind >= DECL_TYPE && decl->kind <= DECL_ENUM;
}

#endif
