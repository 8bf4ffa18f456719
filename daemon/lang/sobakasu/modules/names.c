/* names.c: lookup through declarations, imports, re-exports and the prelude. */
#include "lang/sobakasu/modules/names.h"

/* What is known of a module's names so far. */
struct module_scope {
    struct map visible, exported; /* struct named */
    const struct named **paths;   /* where each node of a `use` leads, by its id */
    struct map globbed;           /* struct globbed_name */
    struct map variants;          /* for each enum, a map of struct named */
    bool has_globbed;
    const struct named *miss; /* the answer for a name that is not in scope */
};

struct globbed_name {
    decl_vec globs;
    const struct decl *listed; /* as the first of them lists it */
    bool is_public;
};

static const struct named nothing, unsure = { .is_unsure = true };

static struct module_scope *scope_of(struct module *module)
{
    if (!module->scope)
        module->scope = arena_new(sbk_load(module)->arena, struct module_scope);
    return module->scope;
}

static struct str bytes_of_pointer(const void *const *pointer)
{
    return STR_OF_OBJECT(*pointer);
}

/* ---- Putting an answer together ---- */

static void add_decl(struct arena *arena, struct named *named, const struct decl *decl)
{
    const struct decl **slot = decl->kind == DECL_MODULE ? &named->module
                               : sbk_declares_type(decl) ? &named->type
                                                         : &named->value;
    *slot = *slot ? *slot : decl;
    named->first = named->first ? named->first : decl;
    if (decl->kind == DECL_FUNCTION && (*slot)->kind == DECL_FUNCTION)
        vec_push(arena, &named->functions, decl);
}

static const struct named *keep(struct module *module, struct named named)
{
    named.is_unsure &= !named.first;
    return arena_copy(module->arena, &named, sizeof named);
}

static const struct named *just(struct module *module, const struct decl *decl)
{
    struct named named = { 0 };
    add_decl(module->arena, &named, decl);
    return keep(module, named);
}

/* The list of `to` may be another answer's, so it is copied. */
static void pool_functions(struct arena *arena, struct named *to, const struct named *from)
{
    decl_vec pooled = { 0 };
    struct map seen = { 0 };
    for (size_t i = 0; i < to->functions.count + from->functions.count; i++) {
        const struct decl *const *function = i < to->functions.count
                                                 ? &to->functions.items[i]
                                                 : &from->functions.items[i - to->functions.count];
        bool is_new;
        map_insert(arena, &seen, bytes_of_pointer((const void *const *)function), &is_new);
        if (is_new)
            vec_push(arena, &pooled, *function);
    }
    to->functions = pooled;
}

/* Fills the places that are still free. Imports of one rank pool their functions. */
static void merge(struct arena *arena, struct named *to, const struct named *from, bool pools)
{
    if (pools && to->functions.count && from->functions.count && to->value != from->value)
        pool_functions(arena, to, from);
    if (!to->value) {
        to->value = from->value;
        to->functions = from->functions;
    }
    to->first = to->first ? to->first : from->first;
    to->type = to->type ? to->type : from->type;
    to->module = to->module ? to->module : from->module;
    to->is_unsure |= from->is_unsure;
    to->unreadable = to->unreadable ? to->unreadable : from->unreadable;
}

bool sbk_can_share_name(const struct named *a, const struct named *b)
{
    return !a->first || !b->first || a->first == b->first ||
           (a->first->kind == DECL_FUNCTION && b->first->kind == DECL_FUNCTION);
}

static struct module *child_named(const struct module *module, struct str name)
{
    return module ? map_get(&module->children, name) : NULL;
}

static bool has_flags(const struct decl *decl, unsigned flags)
{
    return (decl->flags & flags) == flags;
}

/* A constant comes before a type, and a type before a function, in whatever order written. */
static void add_own(struct module *module, const struct namesake *first, unsigned flags,
                    struct named *named)
{
    for (int rank = 0; rank < 3; rank++) {
        for (const struct namesake *item = first; item; item = item->next) {
            const struct decl *decl = item->decl;
            bool is_next = rank == 0   ? decl->kind == DECL_CONST
                           : rank == 1 ? sbk_declares_type(decl)
                                       : decl->kind == DECL_FUNCTION;
            if (is_next && has_flags(decl, flags))
                add_decl(module->arena, named, decl);
        }
    }
}

static void add_imported(struct module *module, const struct namesake *first, unsigned flags,
                         unsigned alias, struct named *named)
{
    struct named pool = { 0 };
    for (const struct namesake *item = first; item; item = item->next) {
        const struct decl *decl = item->decl;
        if (decl->kind != DECL_IMPORT || !has_flags(decl, flags) ||
            (decl->flags & DECL_IS_ALIAS) != alias)
            continue;
        const struct named *target = sbk_follow_import(module, decl->value);
        merge(module->arena, &pool, target, true);
        pool.is_unsure |= !target->first; /* that import is the mistake, not each use */
    }
    merge(module->arena, named, &pool, false);
}

static void add_globbed(struct module *module, struct str name, unsigned flags, struct named *named)
{
    decl_vec globs = sbk_globs_bringing(module, name);
    struct named pool = { 0 };
    for (size_t i = 0; i < globs.count; i++)
        if (has_flags(globs.items[i], flags))
            merge(module->arena, &pool, sbk_lookup_through(globs.items[i], name), true);
    merge(module->arena, named, &pool, false);
}

/* The earlier compiler reads past a `mod` in a script. */
static bool ignores_children(const struct module *module)
{
    return module->is_script && module->library->dialect == DIALECT_EARLIER;
}

/* Declarations hide children, those aliases, those imports by name, and those globs. */
static struct named gather(struct module *module, struct str name, unsigned flags)
{
    const struct namesake *first = map_get(&module->names, name);
    struct named named = { 0 };
    add_own(module, first, flags, &named);
    for (const struct namesake *item = first; item; item = item->next) {
        if (item->decl->kind != DECL_CHILD || !has_flags(item->decl, flags))
            continue;
        struct module *child = child_named(module, name);
        named.is_unsure |= !child && !ignores_children(module);
        if (child)
            add_decl(module->arena, &named, &child->self);
    }
    add_imported(module, first, flags, DECL_IS_ALIAS, &named);
    add_imported(module, first, flags, 0, &named);
    add_globbed(module, name, flags, &named);
    return named;
}

/* ---- Globs ---- */

static const struct decl *container_of(const struct decl *glob)
{
    const struct named *target = sbk_follow_import(glob->module, glob->value);
    if (target->module)
        return target->module;
    return target->type && target->type->kind == DECL_ENUM ? target->type : NULL;
}

static void note_globbed(void *glob_pointer, const struct decl *decl)
{
    const struct decl *glob = *(const struct decl **)glob_pointer;
    struct module *module = glob->module;
    struct map_entry *entry =
        map_insert(module->arena, &module->scope->globbed, decl->name.text, NULL);
    if (!entry->pointer)
        entry->pointer = arena_new(module->arena, struct globbed_name);
    struct globbed_name *name = entry->pointer;
    name->listed = name->listed ? name->listed : decl;
    name->is_public |= has_flags(glob, DECL_IS_PUBLIC);
    if (!name->globs.count || name->globs.items[name->globs.count - 1] != glob)
        vec_push(module->arena, &name->globs, glob);
}

/* Lists what each glob brings once, so that a lookup need not ask them all. */
static void index_globs(struct module *module)
{
    struct module_scope *scope = scope_of(module);
    if (scope->has_globbed || module->library->depth >= SBK_DEPTH_LIMIT)
        return;
    scope->has_globbed = true;
    module->library->depth += SBK_DECLARATION_DEPTH;
    struct map opened[2] = { 0 }; /* by private globs, and by public ones */
    decl_foreach(glob, module->syntax.declarations) {
        const struct decl *container = glob->flags & DECL_IS_GLOB ? container_of(glob) : NULL;
        if (!container)
            continue;
        bool is_new;
        const void *key = arena_copy(module->arena, &container, sizeof container);
        map_insert(module->arena, &opened[has_flags(glob, DECL_IS_PUBLIC)], bytes_of_pointer(key),
                   &is_new);
        if (is_new)
            sbk_visit_exports(container, (struct visitor){ note_globbed, &glob });
    }
    module->library->depth -= SBK_DECLARATION_DEPTH;
}

decl_vec sbk_globs_bringing(struct module *module, struct str name)
{
    index_globs(module);
    const struct globbed_name *found = map_get(&module->scope->globbed, name);
    return found ? found->globs : (decl_vec){ 0 };
}

static const struct named *variant_named(const struct decl *type, struct str name)
{
    struct module *module = type->module;
    struct map *enums = &scope_of(module)->variants;
    struct str key = { (const char *)&type->index, sizeof type->index };
    struct map *variants = map_get(enums, key);
    if (!variants) {
        variants = arena_new(module->arena, struct map);
        map_put(module->arena, enums, key, variants);
        decl_foreach(variant, type->members)
            if (!map_get(variants, variant->name.text))
                map_put(module->arena, variants, variant->name.text, (void *)just(module, variant));
    }
    const struct named *found = map_get(variants, name);
    return found ? found : type->flags & DECL_IS_BROKEN ? &unsure : &nothing;
}

const struct named *sbk_lookup_through(const struct decl *glob, struct str name)
{
    const struct decl *container = container_of(glob);
    return container->kind == DECL_MODULE ? sbk_lookup_export(container->module, name)
                                          : variant_named(container, name);
}

/* ---- Lookups ---- */

/* The answer for a name that the module lacks: a broken file or import may have lost it. */
static const struct named *miss_in(struct module *module)
{
    struct module_scope *scope = scope_of(module);
    if (scope->miss)
        return scope->miss;
    scope->miss = &nothing; /* for globs that lead back here */
    struct named miss = { .is_unsure = module->syntax.has_errors,
                          .unreadable = module->is_unreadable ? module : NULL };
    module->library->depth += SBK_DECLARATION_DEPTH;
    decl_foreach(decl, module->syntax.declarations) {
        bool is_glob = decl->flags & DECL_IS_GLOB;
        if (decl->kind != DECL_IMPORT || (!is_glob && !module->is_open))
            continue;
        const struct named *target = sbk_follow_import(module, decl->value);
        miss.is_unsure |= !target->first || module->library->depth >= SBK_DEPTH_LIMIT;
        if (is_glob && target->module && !miss.is_unsure)
            merge(module->arena, &miss, miss_in(target->module->module), false);
    }
    module->library->depth -= SBK_DECLARATION_DEPTH;
    return scope->miss = keep(module, miss);
}

const struct named *sbk_lookup_export(struct module *module, struct str name)
{
    struct module_scope *scope = scope_of(module);
    const struct named *known = map_get(&scope->exported, name);
    if (known)
        return known;
    struct module *child = module->path ? NULL : child_named(module, name);
    if (!child && !map_get(&module->names, name) && !sbk_globs_bringing(module, name).count)
        return miss_in(module);
    if (module->library->depth >= SBK_DEPTH_LIMIT)
        return &unsure;

    name = arena_str(module->arena, name);
    map_put(module->arena, &scope->exported, name, (void *)&nothing); /* for a circle */
    module->library->depth += SBK_DECLARATION_DEPTH;
    known = child ? just(module, &child->self) : keep(module, gather(module, name, DECL_IS_PUBLIC));
    module->library->depth -= SBK_DECLARATION_DEPTH;
    map_put(module->arena, &scope->exported, name, (void *)known);
    return known;
}

const struct named *sbk_lookup(struct module *module, struct str name)
{
    struct module_scope *scope = scope_of(module);
    const struct named *known = map_get(&scope->visible, name);
    if (known)
        return known;
    struct library *library = module->library;
    struct named named = gather(module, name, 0);
    if (module->is_script && library->prelude)
        merge(module->arena, &named, sbk_lookup_export(library->prelude, name), false);
    if (!named.first) {
        merge(module->arena, &named, miss_in(module), false);
        named.is_unsure |= module->is_script && !library->prelude;
    }
    known = keep(module, named);
    map_put(module->arena, &scope->visible, arena_str(module->arena, name), (void *)known);
    return known;
}

const struct decl *sbk_own_declaration(const struct module *module, struct str name)
{
    for (const struct namesake *item = map_get(&module->names, name); item; item = item->next)
        if (item->decl->kind != DECL_IMPORT)
            return item->decl;
    return NULL;
}

/* ---- Imports ---- */

/* A declared child, else a top-level module, else a module near this one. */
static const struct named *import_start(struct module *module, struct str name)
{
    struct library *library = module->library;
    const struct decl *own = sbk_own_declaration(module, name);
    bool is_declared = own && own->kind == DECL_CHILD && !ignores_children(module),
         is_earlier = library->dialect == DIALECT_EARLIER;
    struct module *child = child_named(module, name), *top = child_named(library->root, name);
    struct module *found = top && (is_earlier || !is_declared) ? top : child;
    if (!found && !is_declared && !is_earlier && !module->is_script)
        found = child_named(module->parent, name);
    if (found)
        return just(module, &found->self);
    if (own && own->kind == DECL_ENUM && !is_earlier)
        return just(module, own);
    return is_declared || !library->root ? &unsure : &nothing;
}

/* A child module's file comes before a re-export of the same name. */
static const struct named *import_step(struct module *module, const struct named *from,
                                       struct str name)
{
    if (from->module) {
        struct module *child = child_named(from->module->module, name);
        return child ? just(module, &child->self) : sbk_lookup_export(from->module->module, name);
    }
    if (from->type && from->type->kind == DECL_ENUM)
        return variant_named(from->type, name);
    return from->first ? &nothing : from;
}

const struct named *sbk_follow_import(struct module *module, const struct node *path)
{
    struct module_scope *scope = scope_of(module);
    if (!scope->paths)
        scope->paths = arena_array(module->arena, const struct named *, module->syntax.node_count);
    if (scope->paths[path->id])
        return scope->paths[path->id];
    scope->paths[path->id] = &unsure; /* for a circle */
    module->library->depth++;
    const struct node *base = path->path.base;
    const struct named *found =
        base ? import_step(module, sbk_follow_import(module, base), path->path.name.text)
             : import_start(module, path->path.name.text);
    module->library->depth--;
    return scope->paths[path->id] = found;
}

static void note_use(void *context, const struct decl *decl)
{
    const struct module_scope **scope = context;
    if (*scope && map_get(&(*scope)->visible, decl->name.text))
        *scope = NULL;
}

bool sbk_import_is_used(const struct decl *import)
{
    const struct module_scope *scope = scope_of(import->module);
    if (!(import->flags & DECL_IS_GLOB))
        return map_get(&scope->visible, import->name.text);
    const struct decl *container = container_of(import);
    if (container)
        sbk_visit_exports(container, (struct visitor){ note_use, &scope });
    return !container || !scope;
}

/* ---- Listing ---- */

static void visit_children(const struct module *module, struct visitor visitor)
{
    for (size_t i = 0; module && i < module->children.entries.count; i++) {
        const struct module *child = module->children.entries.items[i].pointer;
        if (child != module->library->prelude)
            visitor.visit(visitor.context, &child->self);
    }
}

static void visit_declarations(struct module *module, unsigned flags, struct visitor visitor)
{
    index_globs(module);
    decl_foreach(decl, module->syntax.declarations) {
        if (!has_flags(decl, flags) || !decl->name.text.len || decl->kind > DECL_FUNCTION)
            continue;
        const struct module *child =
            decl->kind == DECL_CHILD ? child_named(module, decl->name.text) : NULL;
        if (child || decl->kind != DECL_CHILD)
            visitor.visit(visitor.context, child ? &child->self : decl);
    }
    const struct map *globbed = &module->scope->globbed;
    for (size_t i = 0, count = globbed->entries.count; i < count; i++) {
        const struct globbed_name *name = globbed->entries.items[i].pointer;
        if (name->is_public || !flags)
            visitor.visit(visitor.context, name->listed);
    }
}

void sbk_visit_exports(const struct decl *container, struct visitor visitor)
{
    if (container->kind != DECL_MODULE) {
        decl_foreach(member, container->members)
            if (member->kind == DECL_VARIANT && member->name.text.len)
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
