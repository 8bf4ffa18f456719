/* members.c: which declarations give a type its members.
 *
 * They are found without reading the whole library: in the file itself, in what it imports, and in
 * the modules that are named after the type or export its name. The answer never depends on what
 * happens to be loaded.
 */
#include "lang/sobakasu/checker.h"

static bool add_once(struct arena *arena, module_vec *modules, struct module *module)
{
    for (size_t i = 0; i < modules->count; i++)
        if (modules->items[i]->path == module->path)
            return false;
    vec_push(arena, modules, sbk_load(module));
    return true;
}

/* An index module's re-exports are not followed: they would bring in hundreds of files. */
static void add_imported(struct module *viewer, struct module *module)
{
    bool is_index = module->children.entries.count;
    decl_foreach(decl, module->syntax.declarations) {
        if (decl->kind != DECL_IMPORT || (is_index && (decl->flags & DECL_IS_PUBLIC)))
            continue;
        struct decl *target = sbk_import_target(decl, WANT_ANY);
        if (target && target->module)
            add_once(viewer->arena, &viewer->neighbours, target->module);
    }
}

static const module_vec *neighbours_of(struct module *viewer)
{
    module_vec *modules = &viewer->neighbours;
    if (modules->count)
        return modules;
    vec_push(viewer->arena, modules, viewer);
    if (viewer->library->prelude)
        add_once(viewer->arena, modules, viewer->library->prelude);
    for (size_t i = 0; i < modules->count; i++)
        add_imported(viewer, modules->items[i]);
    return modules;
}

/* Returns whether the module declares the type. */
static bool add_owners(struct module *viewer, struct module *module, const struct sbk_type *type,
                       struct member_scopes *scopes)
{
    bool is_declared = false;
    decl_foreach(decl, sbk_load(module)->syntax.declarations) {
        if ((!sbk_declares_type(decl) && decl->kind != DECL_IMPLEMENTATION) ||
            !sbk_same_definition(sbk_type_of(decl), type))
            continue;
        vec_push(viewer->arena, &scopes->owners, decl);
        is_declared |= sbk_declares_type(decl);
    }
    return is_declared;
}

static void add_exporters(struct module *viewer, struct str name, module_vec *modules)
{
    const export_vec *exports = sbk_exports(viewer->library);
    for (size_t i = 0; i < exports->count; i++) {
        struct decl *decl = exports->items[i].decl;
        if (!str_eq(decl->name, name))
            continue;
        decl = decl->kind == DECL_IMPORT ? sbk_import_target(decl, WANT_TYPE) : decl;
        if (decl && decl->module)
            add_once(viewer->arena, modules, decl->module);
    }
}

static module_vec modules_to_search(struct module *viewer, const struct sbk_type *type)
{
    const module_vec *neighbours = neighbours_of(viewer);
    module_vec modules = { 0 };
    for (size_t i = 0; i < neighbours->count; i++)
        vec_push(viewer->arena, &modules, neighbours->items[i]);
    if (type->kind == SBK_SOURCE)
        add_once(viewer->arena, &modules, type->decl->module);
    if (type->kind != SBK_CLR)
        return modules;
    module_vec named = sbk_modules_named_after(viewer->library, sbk_short_name(type));
    for (size_t i = 0; i < named.count; i++)
        add_once(viewer->arena, &modules, named.items[i]);
    return modules;
}

/* Whether a syntax error or a misspelled binding in the file may have cost some type a member. */
static bool may_have_lost_members(const struct module *viewer)
{
    decl_foreach(decl, viewer->syntax.declarations) {
        bool implements =
            decl->kind == DECL_IMPLEMENTATION || (decl->kind == DECL_TYPE && decl->body.end);
        if (implements && viewer->syntax.has_errors)
            return true;
        if (sbk_declares_type(decl) && decl->value && sbk_type_of(decl)->id == NO_ID &&
            !viewer->library->image->is_partial)
            return true;
    }
    return false;
}

static void find_scopes(struct module *viewer, const struct sbk_type *type,
                        struct member_scopes *scopes)
{
    bool is_builtin = type->kind == SBK_CLR && type->id < COUNT_OF(sbk_builtins);
    /* A .NET type may be bound only once, so a file's own binding stands alone. */
    bool is_declared = add_owners(viewer, viewer, type, scopes);
    scopes->is_known = is_declared ? !viewer->syntax.has_errors : !may_have_lost_members(viewer);
    if (is_declared && !is_builtin)
        return;

    module_vec modules = modules_to_search(viewer, type);
    for (size_t i = 1; i <= modules.count; i++) {
        if (i == modules.count && !is_declared && !is_builtin && type->name.len)
            add_exporters(viewer, sbk_short_name(type), &modules);
        if (i == modules.count)
            break;
        size_t before = scopes->owners.count;
        is_declared |= add_owners(viewer, modules.items[i], type, scopes);
        bool is_named_after = i >= viewer->neighbours.count;
        if (modules.items[i]->syntax.has_errors &&
            (is_named_after || scopes->owners.count > before))
            scopes->is_known = false;
    }
    scopes->is_known &= is_declared || (viewer->library->prelude && sbk_scope_is_known(viewer));
}

const struct member_scopes *sbk_member_scopes(struct module *viewer, const struct sbk_type *type)
{
    static const struct member_scopes none;
    if (type->kind <= SBK_NEVER || type->kind == SBK_PARAMETER)
        return &none;
    struct str key = { (const char *)&type->decl, sizeof type->decl };
    if (type->kind != SBK_SOURCE)
        key = type->kind == SBK_CLR ? type->name : type->kind == SBK_ARRAY ? STR("[]") : STR("()");
    struct member_scopes *scopes = map_get(&viewer->scopes, key);
    if (!scopes) {
        scopes = arena_new(viewer->arena, struct member_scopes);
        map_put(viewer->arena, &viewer->scopes, arena_str(viewer->arena, key), scopes);
        find_scopes(viewer, type, scopes);
    }
    return scopes;
}

struct decl *sbk_member(struct decl *owner, struct str name)
{
    if (!owner->members)
        return NULL;
    if (owner->kind == DECL_VARIANT) { /* which keeps no map */
        decl_foreach(field, owner->members)
            if (str_eq(field->name, name))
                return field;
        return NULL;
    }
    if (!owner->members_by_name) {
        struct arena *arena = owner->module->arena;
        owner->members_by_name = arena_new(arena, struct map);
        map_reserve(arena, owner->members_by_name, sbk_decl_count(owner->members));
        decl_foreach(member, owner->members)
            sbk_declare(arena, owner->members_by_name, member);
    }
    return map_get(owner->members_by_name, name);
}

struct decl *sbk_type_declaration(struct module *viewer, const struct sbk_type *type)
{
    if (type->kind != SBK_CLR)
        return type->decl;
    const decl_vec *owners = &sbk_member_scopes(viewer, type)->owners;
    for (size_t i = 0; i < owners->count; i++)
        if (sbk_declares_type(owners->items[i]))
            return owners->items[i];
    return NULL;
}
