/* names.h: what a name stands for in a module, or behind a module's path.
 *
 * Every answer is kept with the module that was asked, and none is NULL. Where a file is broken or
 * an import leads nowhere, a name that is not found is unsure, and nothing is reported about it.
 */
#ifndef SOBAKASU_MODULES_NAMES_H
#define SOBAKASU_MODULES_NAMES_H

#include "lang/sobakasu/modules/library.h"

/* Lookups and checks inside one another, across declarations. */
enum { SBK_DEPTH_LIMIT = 1200, SBK_DECLARATION_DEPTH = 4 };

/* One name may stand for things of several sorts. Each pointer may be NULL. */
struct named {
    const struct decl *first; /* of the three below, the one that the compiler meets first */
    const struct decl *type, *module;
    const struct decl *value; /* a constant, a variant, or the first of `functions` */
    decl_vec functions;
    bool is_unsure;                  /* nothing is found, but something may be there */
    const struct module *unreadable; /* if that is the reason */
};

/* Among a module's declarations, children and imports, then in the prelude. */
const struct named *sbk_lookup(struct module *module, struct str name);

/* What a module, or the folder that stands for one, makes public under the name. */
const struct named *sbk_lookup_export(struct module *module, struct str name);

/* The module's own declaration of that name, public or not, and no import; or NULL. */
const struct decl *sbk_own_declaration(const struct module *module, struct str name);

/* Where a `use` path, or a prefix of one, leads. It does not ask whether a module is private. */
const struct named *sbk_follow_import(struct module *module, const struct node *path);

/* Whether the two are one thing, or functions that an import pools. */
bool sbk_can_share_name(const struct named *a, const struct named *b);

/* The glob imports of the module that bring the name, one for each thing that they open. */
decl_vec sbk_globs_bringing(struct module *module, struct str name);
const struct named *sbk_lookup_through(const struct decl *glob, struct str name);

/* Whether sbk_lookup was ever asked for a name that this import brings. */
bool sbk_import_is_used(const struct decl *import);

/* Listing gives imports as they stand, since following one may read a file. */
struct visitor {
    void (*visit)(void *context, const struct decl *decl);
    void *context;
};

void sbk_visit_exports(const struct decl *container, struct visitor visitor); /* or variants */
void sbk_visit_scope(struct module *module, struct visitor visitor);
void sbk_visit_import_starts(struct module *module, struct visitor visitor);

#endif
