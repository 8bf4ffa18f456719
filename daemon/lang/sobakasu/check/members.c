/* members.c: which declarations give a type its members.
 *
 * They are found without reading the whole library: in the file itself, in what it imports, and in
 * the modules that are named after the type or export its name. The answer never depends on what
 * happens to be loaded.
 */
#include "lang/sobakasu/check/checker.h"

/* What one module has for one type. */
struct table {
    const struct decl *declaration; /* or NULL */
    decl_vec owners;                /* that, and its implementations */
    struct map by_name;             /* struct members */
    bool is_filed;
};

/* What one module sees of one type. */
struct view {
    type_id subject;
    VEC(struct table *) tables;
    const struct decl *declaration;
    struct map merged; /* struct members, if there are several tables */
    bool is_known;
    const struct module *unreadable;
};

static const struct members no_members;

/* All applications of a generic type share its members. */
static type_id subject_of(const struct sbk_types *types, type_id id)
{
    if (id < types->image->count.types)
        return id;
    struct sbk_type type = sbk_type(types, id);
    return type.kind == SBK_SOURCE ? type.definition : id;
}

static void put_by_type(struct arena *arena, struct map *map, type_id type, void *pointer)
{
    map_put(arena, map, kept_key(arena, &type, sizeof type), pointer);
}

/* ---- One module's tables ---- */

static void add_owner(struct module *module, const struct decl *decl)
{
    type_id subject = subject_of(&module->library->types, sbk_type_of(decl));
    struct table *table = map_get(&module->facts->tables, key_of(&subject, sizeof subject));
    if (!table) {
        table = arena_new(module->arena, struct table);
        put_by_type(module->arena, &module->facts->tables, subject, table);
    }
    vec_push(module->arena, &table->owners, decl);
    if (!table->declaration && sbk_declares_type(decl))
        table->declaration = decl;
}

static struct table *table_in(struct module *module, type_id subject)
{
    struct module_facts *facts = sbk_module_facts(module);
    if (!facts->has_tables) {
        facts->has_tables = true;
        decl_foreach(decl, module->syntax.declarations)
            if (sbk_declares_type(decl) || decl->kind == DECL_IMPLEMENTATION)
                add_owner(module, decl);
    }
    return map_get(&facts->tables, key_of(&subject, sizeof subject));
}

static struct members *members_in(struct arena *arena, struct map *by_name, struct str name)
{
    struct map_entry *entry = map_insert(arena, by_name, name, NULL);
    if (!entry->pointer)
        entry->pointer = arena_new(arena, struct members);
    return entry->pointer;
}

static const struct members *find_in_table(struct table *table, struct str name)
{
    for (size_t i = 0; !table->is_filed && i < table->owners.count; i++) {
        struct arena *arena = table->owners.items[i]->module->arena;
        decl_foreach(decl, table->owners.items[i]->members) {
            struct members *members = members_in(arena, &table->by_name, decl->name.text);
            if (decl->kind == DECL_FUNCTION)
                vec_push(arena, &members->functions, decl);
            else if (!members->part)
                members->part = decl;
        }
    }
    table->is_filed = true;
    return map_get(&table->by_name, name);
}

/* ---- Where to look ---- */

struct module_set {
    struct arena *arena;
    module_vec modules;
    struct map paths;
};

static void add_module(struct module_set *set, struct module *module)
{
    bool is_new = false;
    if (module && module->path)
        map_insert(set->arena, &set->paths, str_from(module->path), &is_new);
    if (is_new)
        vec_push(set->arena, &set->modules, sbk_load(module));
}

/* The earlier compiler loads each imported module with its ancestors and all their children. A
 * later index's re-exports are not followed: they would bring in hundreds of files. */
static void add_loaded_by(struct module_set *set, struct module *module)
{
    bool is_eager = module->library->dialect == DIALECT_EARLIER;
    if (is_eager)
        add_module(set, module->parent);
    decl_foreach(decl, module->syntax.declarations) {
        if (decl->kind == DECL_CHILD && is_eager)
            add_module(set, map_get(&module->children, decl->name.text));
        bool is_listing = module->children.entries.count && (decl->flags & DECL_IS_PUBLIC);
        if (decl->kind != DECL_IMPORT || (is_listing && !is_eager))
            continue;
        const struct decl *target = sbk_follow_import(module, decl->value)->first;
        if (target)
            add_module(set, target->module);
    }
}

static const module_vec *neighbours_of(struct module *viewer)
{
    struct module_facts *facts = sbk_module_facts(viewer);
    if (facts->neighbours.count)
        return &facts->neighbours;
    struct module_set set = { viewer->arena };
    add_module(&set, viewer);
    add_module(&set, viewer->library->prelude);
    for (size_t i = 0; i < set.modules.count; i++)
        add_loaded_by(&set, set.modules.items[i]);
    facts->neighbours = set.modules;
    return &facts->neighbours;
}

static void look_in(struct module *viewer, struct view *view, struct module *module,
                    type_id subject, bool is_named_after)
{
    if (module != viewer && module->path == viewer->path)
        return;
    struct table *table = table_in(module, subject);
    if (module->syntax.has_errors && (table || is_named_after || module->is_unreadable)) {
        view->is_known = false;
        view->unreadable = module->is_unreadable ? module : view->unreadable;
    }
    for (size_t i = 0; table && is_named_after && i < view->tables.count; i++)
        table = view->tables.items[i] == table ? NULL : table;
    if (!table)
        return;
    vec_push(viewer->arena, &view->tables, table);
    view->declaration = view->declaration ? view->declaration : table->declaration;
}

/* A signature may name a .NET type whose wrapper nothing has imported. */
static void look_for_wrapper(struct module *viewer, struct view *view, type_id subject)
{
    struct str name = sbk_short_name(&viewer->library->types, subject);
    module_vec named = sbk_modules_named_after(viewer->library, name);
    for (size_t i = 0; i < named.count; i++)
        look_in(viewer, view, named.items[i], subject, true);
    if (view->declaration || subject <= TYPE_F64)
        return;
    const export_vec *exports = sbk_exports(viewer->library);
    for (size_t i = 0; i < exports->count; i++) {
        if (!str_eq(exports->items[i].decl->name.text, name))
            continue;
        const struct decl *type = sbk_lookup_export(exports->items[i].module, name)->type;
        if (type)
            look_in(viewer, view, type->module, subject, true);
    }
}

/* A syntax error, a failed import or a misspelled target may have cost any type a member. */
static bool may_have_lost_members(struct module *viewer, bool is_own)
{
    return viewer->syntax.has_errors || table_in(viewer, SBK_ERROR_TYPE) ||
           (!is_own && (!viewer->library->prelude || sbk_lookup(viewer, STR(""))->is_unsure));
}

static void fill_view(struct module *viewer, struct view *view, type_id subject)
{
    struct sbk_type type = sbk_type(&viewer->library->types, subject);
    view->is_known = true;
    look_in(viewer, view, viewer, subject, false);
    /* No library knows the file's own type, and a .NET type may be bound only once. */
    bool is_own = view->declaration && subject > TYPE_F64;
    view->is_known &= !may_have_lost_members(viewer, is_own || type.kind >= SBK_ARRAY);
    if (is_own)
        return;
    const module_vec *neighbours = neighbours_of(viewer);
    for (size_t i = 1; i < neighbours->count; i++)
        look_in(viewer, view, neighbours->items[i], subject, false);
    if (type.home)
        look_in(viewer, view, type.home->saved, subject, true);
    else if (type.kind <= SBK_ABSENT && viewer->library->dialect != DIALECT_EARLIER)
        look_for_wrapper(viewer, view, subject);
}

static struct view *view_of(struct module *viewer, type_id type)
{
    struct module_facts *facts = sbk_module_facts(viewer);
    type_id subject = subject_of(&viewer->library->types, type);
    struct view **recent = &facts->recent_views[subject % RECENT_VIEW_COUNT];
    if (!*recent || (*recent)->subject != subject)
        *recent = map_get(&facts->views, key_of(&subject, sizeof subject));
    if (*recent)
        return *recent;
    struct view *view = arena_new(viewer->arena, struct view);
    view->subject = subject;
    put_by_type(viewer->arena, &facts->views, subject, view);
    view->is_known = subject == SBK_NEVER_TYPE;
    if (subject < SBK_NEVER_TYPE && sbk_kind_of(&viewer->library->types, subject) != SBK_PARAMETER)
        fill_view(viewer, view, subject);
    return view;
}

/* ---- Questions ---- */

const struct members *sbk_members_named(struct module *viewer, type_id type, struct str name)
{
    struct view *view = view_of(viewer, type);
    const struct members *found = view->tables.count == 1
                                      ? find_in_table(view->tables.items[0], name)
                                      : map_get(&view->merged, name);
    if (found || view->tables.count <= 1)
        return found ? found : &no_members;

    struct members merged = { 0 };
    for (size_t i = 0; i < view->tables.count; i++) {
        const struct members *members = find_in_table(view->tables.items[i], name);
        for (size_t j = 0; members && j < members->functions.count; j++)
            vec_push(viewer->arena, &merged.functions, members->functions.items[j]);
        merged.part = merged.part || !members ? merged.part : members->part;
    }
    if (!merged.part && !merged.functions.count)
        return &no_members;
    struct members *kept = members_in(viewer->arena, &view->merged, arena_str(viewer->arena, name));
    *kept = merged;
    return kept;
}

void sbk_visit_members(struct module *viewer, type_id type, struct visitor visitor)
{
    const struct view *view = view_of(viewer, type);
    for (size_t i = 0; i < view->tables.count; i++) {
        const decl_vec *owners = &view->tables.items[i]->owners;
        for (size_t j = 0; j < owners->count; j++)
            decl_foreach(decl, owners->items[j]->members)
                if (decl->name.text.len)
                    visitor.visit(visitor.context, decl);
    }
}

decl_vec sbk_implementations_of(struct checker *c, type_id type)
{
    const struct view *view = view_of(c->viewer, type);
    decl_vec all = { 0 };
    for (size_t i = 0; i < view->tables.count; i++) {
        const decl_vec *owners = &view->tables.items[i]->owners;
        for (size_t j = 0; j < owners->count; j++)
            if (owners->items[j]->kind == DECL_IMPLEMENTATION)
                vec_push(c->arena, &all, owners->items[j]);
    }
    return all;
}

bool sbk_knows_members(struct checker *c, type_id type, struct span span)
{
    const struct view *view = view_of(c->viewer, type);
    sbk_report_unreadable(c, span, view->unreadable);
    return view->is_known;
}

/* A source type needs no view, so its fields can be laid out while implementations are typed. */
const struct decl *sbk_type_declaration(struct module *viewer, type_id type)
{
    struct sbk_type parts = sbk_type(&viewer->library->types, type);
    if (parts.kind != SBK_SOURCE && parts.kind != SBK_BOUND)
        return view_of(viewer, type)->declaration;
    const struct module *home = !parts.home || parts.home == viewer->saved ? viewer : parts.home;
    for (const struct namesake *item = map_get(&home->names, parts.name); item; item = item->next)
        if (sbk_declares_type(item->decl))
            return item->decl;
    return NULL;
}

/* ---- Bindings ---- */

static type_id bound_by(const struct decl *decl)
{
    if (!sbk_declares_type(decl) || !decl->value)
        return NO_ID;
    type_id type = sbk_type_of(decl);
    return sbk_is_vague(type) ? NO_ID : sbk_type(&decl->module->library->types, type).definition;
}

static void file_binding(void *module_pointer, const struct decl *decl)
{
    struct module *module = module_pointer;
    if (decl->kind == DECL_IMPORT)
        decl = sbk_follow_import(decl->module, decl->value)->type;
    type_id clr_type = decl ? bound_by(decl) : NO_ID;
    struct map *wrappers = &module->facts->wrappers;
    if (clr_type != NO_ID && !map_get(wrappers, key_of(&clr_type, sizeof clr_type)))
        put_by_type(module->arena, wrappers, clr_type, (void *)decl);
}

static const struct decl *binding_in_scope(struct module *module, type_id clr_type)
{
    struct module_facts *facts = sbk_module_facts(module);
    if (!facts->has_wrappers) {
        facts->has_wrappers = true;
        decl_foreach(decl, module->syntax.declarations)
            if (decl->kind != DECL_IMPORT)
                file_binding(module, decl);
        if (module->library->dialect == DIALECT_EARLIER)
            sbk_visit_scope(module, (struct visitor){ file_binding, module });
    }
    return map_get(&facts->wrappers, key_of(&clr_type, sizeof clr_type));
}

const struct decl *sbk_own_binding(struct module *module, type_id clr_type)
{
    const struct decl *binding = binding_in_scope(module, clr_type);
    return binding && binding->module == module ? binding : NULL;
}

type_id sbk_wrapper_of(struct module *module, type_id clr_type)
{
    if (clr_type <= TYPE_F64 || module->library->dialect != DIALECT_EARLIER)
        return clr_type;
    const struct decl *binding = binding_in_scope(module, clr_type);
    return binding ? sbk_type_of(binding) : clr_type;
}

/* Today's compiler loads lazily, so which library modules count is not known. */
const struct decl *sbk_first_binding(const struct decl *binding)
{
    struct module *module = binding->module;
    type_id clr_type = bound_by(binding);
    if (module->library->dialect == DIALECT_EARLIER) {
        const module_vec *neighbours = neighbours_of(module);
        for (size_t i = 1; i < neighbours->count; i++) {
            const struct decl *other = sbk_own_binding(neighbours->items[i], clr_type);
            if (other)
                return other;
        }
    }
    const struct decl *own = sbk_own_binding(module, clr_type);
    return own ? own : binding;
}
