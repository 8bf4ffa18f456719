/* names.c: lookup through declarations, imports, re-exports and the prelude. */
#include "lang/sobakasu/names.h"

/* Each library has its own, so that nothing is shared between threads. */
static struct decl *unknown_in(const struct module *module)
{
    return &module->library->unknown;
}

static bool is_wanted(const struct decl *decl, unsigned want)
{
    if (decl->kind == DECL_IMPORT || decl->kind == DECL_CHILD)
        return false;
    return want & (sbk_declares_type(decl) ? WANT_TYPE : WANT_VALUE);
}

static struct decl *child_named(const struct module *module, struct str name)
{
    struct module *child = module ? map_get(&module->children, name) : NULL;
    return child ? &child->self : NULL;
}

struct decl *sbk_import_start(struct module *module, struct str name, unsigned want)
{
    struct module *root = module->library->root;
    bool is_declared = false;
    struct decl *own = NULL;
    for (struct decl *decl = map_get(&module->names, name); decl; decl = decl->twin) {
        is_declared |= decl->kind == DECL_CHILD;
        own = is_wanted(decl, want) ? decl : own;
    }
    struct decl *child = child_named(module, name), *top = child_named(root, name);
    struct decl *found = is_declared ? child : top ? top : child;
    if (!found && !is_declared && !module->is_script)
        found = child_named(module->parent, name);
    if (found)
        return want & WANT_MODULE ? found : NULL;
    if (own)
        return own;
    return is_declared || !root ? unknown_in(module) : NULL;
}

static struct decl *follow_path(struct module *module, const struct node *path, unsigned want)
{
    if (!path->left)
        return sbk_import_start(module, path->name, want);
    struct decl *container = follow_path(module, path->left, WANT_CONTAINER);
    return container ? sbk_lookup_in(container, path->name, want) : NULL;
}

/* Marks the import until leave_import. False if it leads back to itself, or too far. */
static bool enter_import(struct decl *import)
{
    struct library *library = import->module->library;
    if ((import->flags & DECL_IS_BUSY) || library->depth >= SBK_DEPTH_LIMIT)
        return false;
    import->flags |= DECL_IS_BUSY;
    library->depth += SBK_DEPTH_LIMIT / 20; /* each brings a path of its own */
    return true;
}

static void leave_import(struct decl *import)
{
    import->flags &= ~DECL_IS_BUSY;
    import->module->library->depth -= SBK_DEPTH_LIMIT / 20;
}

struct decl *sbk_import_target(struct decl *import, unsigned want)
{
    if (!enter_import(import))
        return unknown_in(import->module);
    const struct node *path = import->value;
    if (path->left && !import->origin)
        import->origin = follow_path(import->module, path->left, WANT_CONTAINER);
    struct decl *target = !path->left      ? sbk_import_start(import->module, path->name, want)
                          : import->origin ? sbk_lookup_in(import->origin, path->name, want)
                                           : NULL;
    leave_import(import);
    return target;
}

static struct decl *lookup_in_glob(struct decl *glob, struct str name, unsigned want)
{
    struct decl *container = sbk_import_target(glob, WANT_CONTAINER);
    if (!container || !enter_import(glob))
        return NULL;
    struct decl *found = sbk_lookup_in(container, name, want);
    leave_import(glob);
    return found && found->kind != DECL_UNKNOWN && !sbk_is_private(container, name) ? found : NULL;
}

/* Of those with one name: a constant before a type before a function, in whatever order written. */
static struct decl *own_declaration(struct decl *first, unsigned want)
{
    struct decl *found = NULL;
    for (struct decl *decl = first; decl; decl = decl->twin)
        if (is_wanted(decl, want) && (!found || decl->kind == DECL_CONST ||
                                      (found->kind == DECL_FUNCTION && sbk_declares_type(decl))))
            found = decl;
    return found;
}

/* A child module's file comes before a re-export of the same name. */
static struct decl *lookup_own(struct module *module, struct str name, unsigned want,
                               unsigned import_flags)
{
    struct decl *first = map_get(&module->names, name), *found = own_declaration(first, want);
    bool is_lost = false;
    if (found)
        return found;
    if ((want & WANT_MODULE) && (found = child_named(module, name)))
        return found;
    for (struct decl *decl = first; decl; decl = decl->twin) {
        is_lost |= decl->kind == DECL_CHILD && !child_named(module, name);
        if (decl->kind != DECL_IMPORT || (decl->flags & import_flags) != import_flags)
            continue;
        if ((found = sbk_import_target(decl, want)))
            return found;
        is_lost |= !sbk_import_target(decl, WANT_ANY);
    }
    for (size_t i = 0; i < module->globs.count; i++) {
        struct decl *glob = module->globs.items[i];
        if ((glob->flags & import_flags) == import_flags &&
            (found = lookup_in_glob(glob, name, want)))
            return found;
    }
    return is_lost ? unknown_in(module) : NULL;
}

/* Whether a name that is found nowhere in the module might still be meant to be there. */
static bool may_hide_names(struct module *module)
{
    bool may_hide = module->syntax.has_errors;
    for (size_t i = 0; i < module->globs.count && !may_hide; i++) {
        struct decl *glob = module->globs.items[i];
        struct decl *container = sbk_import_target(glob, WANT_CONTAINER);
        if (!container || container->kind == DECL_UNKNOWN || !enter_import(glob))
            return true;
        may_hide = may_hide_names(sbk_load(container->module));
        leave_import(glob);
    }
    return may_hide;
}

struct decl *sbk_lookup_in(struct decl *container, struct str name, unsigned want)
{
    if (container->kind == DECL_UNKNOWN)
        return container;
    struct module *module = container->module;
    struct decl *found = NULL;
    if (container->kind != DECL_MODULE)
        found = want & WANT_VALUE ? sbk_member(container, name) : NULL;
    else if (!(want & WANT_MODULE) || !(found = child_named(module, name)))
        found = lookup_own(sbk_load(module), name, want, DECL_IS_PUBLIC);
    return found || !may_hide_names(module) ? found : unknown_in(module);
}

bool sbk_is_private(struct decl *container, struct str name)
{
    if (container->kind != DECL_MODULE || sbk_load(container->module)->syntax.has_errors)
        return false;
    bool is_declared = false;
    for (struct decl *decl = map_get(&container->module->names, name); decl; decl = decl->twin) {
        if (decl->flags & DECL_IS_PUBLIC)
            return false;
        is_declared |= decl->kind != DECL_IMPORT;
    }
    return is_declared;
}

struct decl *sbk_lookup(struct module *module, struct str name, unsigned want)
{
    struct decl *found = lookup_own(module, name, want, 0);
    struct module *prelude = module->library->prelude;
    if (found)
        return found;
    if (!module->is_script)
        return want & WANT_MODULE ? child_named(module->library->root, name) : NULL;
    found = prelude ? lookup_own(prelude, name, want, DECL_IS_PUBLIC) : NULL;
    return found && !sbk_is_private(&prelude->self, name) ? found : NULL;
}

static void gather_through(struct arena *arena, struct decl *import, struct decl *container,
                           struct str name, decl_vec *overloads)
{
    if (!container || container->kind != DECL_MODULE || !enter_import(import))
        return;
    sbk_gather_overloads(arena, sbk_load(container->module), name, true, overloads);
    leave_import(import);
}

/* Declarations hide imports, and imports by name hide globs. */
void sbk_gather_overloads(struct arena *arena, struct module *module, struct str name,
                          bool is_exported, decl_vec *overloads)
{
    unsigned flags = is_exported ? DECL_IS_PUBLIC : 0;
    struct decl *first = map_get(&module->names, name);
    size_t before = overloads->count;
    for (struct decl *decl = first; decl; decl = decl->twin) {
        size_t known = 0;
        while (known < before && overloads->items[known] != decl)
            known++;
        if (decl->kind == DECL_FUNCTION && (decl->flags & flags) == flags && known == before)
            vec_push(arena, overloads, decl);
    }
    if (overloads->count > before)
        return;
    for (struct decl *decl = first; decl; decl = decl->twin)
        if (decl->kind == DECL_IMPORT && (decl->flags & flags) == flags &&
            sbk_import_target(decl, WANT_VALUE))
            gather_through(arena, decl, decl->origin, decl->value->name, overloads);
    for (size_t i = 0; !first && i < module->globs.count; i++) {
        struct decl *glob = module->globs.items[i];
        if ((glob->flags & flags) == flags)
            gather_through(arena, glob, sbk_import_target(glob, WANT_CONTAINER), name, overloads);
    }
}

bool sbk_scope_is_known(struct module *module)
{
    struct module *prelude = module->library->prelude;
    if (!prelude || may_hide_names(prelude) || may_hide_names(module))
        return false;
    /* A misspelled import is one mistake, however often the right name is used below. */
    decl_foreach(decl, module->syntax.declarations)
        if (decl->kind == DECL_IMPORT && !sbk_import_target(decl, WANT_ANY))
            return false;
    return true;
}

/* ---- Listing ---- */

static void visit_children(const struct module *module, struct visitor visitor)
{
    for (size_t i = 0; module && i < module->children.entries.count; i++) {
        struct module *child = module->children.entries.items[i].pointer;
        if (child != module->library->prelude)
            visitor.visit(visitor.context, &child->self);
    }
}

static void visit_declarations(struct module *module, unsigned flags, struct visitor visitor)
{
    decl_foreach(decl, module->syntax.declarations) {
        if ((decl->flags & flags) != flags || decl->kind == DECL_EVENT)
            continue;
        struct decl *named = decl->kind == DECL_CHILD ? child_named(module, decl->name) : decl;
        if (named && named->name.len)
            visitor.visit(visitor.context, named);
    }
    for (size_t i = 0; i < module->globs.count; i++) {
        struct decl *glob = module->globs.items[i];
        struct decl *container = sbk_import_target(glob, WANT_CONTAINER);
        if ((glob->flags & flags) == flags && container && enter_import(glob)) {
            sbk_visit_exports(container, visitor);
            leave_import(glob);
        }
    }
}

void sbk_visit_exports(struct decl *container, struct visitor visitor)
{
    if (container->kind != DECL_MODULE) {
        decl_foreach(member, container->members)
            if (member->kind == DECL_VARIANT && member->name.len)
                visitor.visit(visitor.context, member);
    } else if (container->module->path) {
        visit_declarations(sbk_load(container->module), DECL_IS_PUBLIC, visitor);
    } else {
        visit_children(container->module, visitor);
    }
}

void sbk_visit_scope(struct module *module, struct visitor visitor)
{
    visit_declarations(module, 0, visitor);
    if (module->is_script && module->library->prelude)
        sbk_visit_exports(&module->library->prelude->self, visitor);
}

void sbk_visit_import_starts(struct module *module, struct visitor visitor)
{
    visit_children(module, visitor);
    visit_children(module->library->root, visitor);
}
