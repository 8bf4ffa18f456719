/* discover.c: picks the types that Udon names, imports them, and matches members with externs.
 *
 * Every node starts in the unmodeled list and every member starts unexposed. Reconciliation, the
 * same that repairs a catalog on loading, then moves each signature to the members that spell it.
 */
#include "discover/discover.h"

#include "catalog/mangle.h"
#include "catalog/read.h"
#include "catalog/reconcile.h"
#include "catalog/write.h"
#include "discover/capabilities.h"

enum { EXAMPLE_LIMIT = 3 }; /* names that a warning quotes */

/* Every catalog declares these, whatever Udon exposes. */
static const char *const core_types[] = {
    "System.Object", "System.Void",    "System.String", "System.Type",   "System.Boolean",
    "System.Char",   "System.SByte",   "System.Byte",   "System.Int16",  "System.UInt16",
    "System.Int32",  "System.UInt32",  "System.Int64",  "System.UInt64", "System.Single",
    "System.Double", "System.Decimal",
};

/* The SDK adds this one to its type resolver in C# source, where no metadata shows it. */
#define UDON_BEHAVIOUR "VRC.Udon.UdonBehaviour"

/* The one module that stands for no type. */
#define INSTANTIATE_MODULE "VRCInstantiate"

struct discovery {
    struct importer importer;
    struct udon_names *names;
    struct buf token;
    str_vec *warnings;
};

static enum status import_core_types(struct importer *importer, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(core_types); i++)
        if (!import_named(importer, str_from(core_types[i])))
            return error_set(err, STATUS_NOT_FOUND,
                             "the core assembly mscorlib.dll is missing: nothing defines %s",
                             core_types[i]);
    import_named(importer, STR("System.Void"))->is_exposed = true;
    return STATUS_OK;
}

static struct str token_of_type(struct discovery *d, const struct definition *type)
{
    d->token.len = 0;
    mangle_type_name(&d->token, type->name);
    return buf_str(&d->token);
}

/* The resolvers come first, because they say which assembly's type a name means. */
static enum status expose_resolved_types(struct discovery *d, struct error *err)
{
    const struct map *types = &d->names->types;
    for (size_t i = 0; i < types->entries.count; i++) {
        const struct definition *type = types->entries.items[i].pointer;
        if (!type || !str_eq(token_of_type(d, type), types->entries.items[i].key))
            continue; /* such as SystemInt32Ref */
        if (!type->assembly && !map_find(&d->importer.assemblies->by_name, type->expected_in))
            return error_set(err, STATUS_NOT_FOUND, "%.*s.dll, which defines %.*s, is missing",
                             STR_ARG(type->expected_in), STR_ARG(type->name));
        import_type(&d->importer, type, CATEGORY_CLASS)->is_exposed = type->assembly != NULL;
    }
    return STATUS_OK;
}

/* Marks the module that the token in `d` names, if there is one, as having found its type. */
static bool claim_module(struct discovery *d)
{
    struct map_entry *module = map_find(&d->names->modules, buf_str(&d->token));
    if (module)
        module->number = true;
    return module != NULL;
}

static void expose_named_types(struct discovery *d)
{
    const struct assemblies *set = d->importer.assemblies;
    for (size_t i = 0; i < set->definitions.entries.count; i++) {
        const struct definition *type =
            definition_first_public(set->definitions.entries.items[i].pointer);
        /* Action`1 must not pass for Action; generic types have their turn later. */
        if (!type || memchr(type->name.ptr, '`', type->name.len))
            continue;
        bool is_key = map_find(&d->names->types, token_of_type(d, type));
        if (claim_module(d) || is_key || str_is(type->name, UDON_BEHAVIOUR))
            import_type(&d->importer, type, CATEGORY_CLASS)->is_exposed = true;
        buf_puts(&d->token, "Array");
        if (claim_module(d))
            import_type(&d->importer, type, CATEGORY_CLASS);
    }
}

/* A resolver has one generic definition, as IEnumerableT. */
static void expose_generic_types(struct discovery *d)
{
    struct model *model = d->importer.model;
    for (size_t i = 0; i < model->types.count; i++) {
        struct model_type *type = model->types.items[i];
        model_ref_vec own = { 0 };
        for (uint32_t j = 0; j < type->generic_parameters.count; j++)
            vec_push(model->arena, &own, model_parameter_ref(model, REF_TYPE_PARAMETER, j));
        if (!own.count)
            continue;
        d->token.len = 0;
        mangle_ref(&d->token, model_generic_ref(model, type, own), type, NULL);
        type->is_exposed = claim_module(d) || map_find(&d->names->types, buf_str(&d->token));
    }
}

/* They were read only so that the catalog declares every type that can be reached. */
static void drop_members_of_unexposed_types(struct model *model)
{
    for (size_t i = 0; i < model->types.count; i++)
        if (!model->types.items[i]->is_exposed)
            model->types.items[i]->members.count = 0;
}

static void warn_about(struct discovery *d, str_vec *names, const char *what)
{
    if (!names->count)
        return;
    vec_sort(names, str_compare_items);
    struct buf text = { .arena = d->importer.model->arena };
    buf_printf(&text, "%s: ", what);
    buf_put_list(&text, names->items, MIN(names->count, EXAMPLE_LIMIT));
    if (names->count > EXAMPLE_LIMIT)
        buf_printf(&text, " and %zu more", names->count - EXAMPLE_LIMIT);
    vec_push(text.arena, d->warnings, buf_str(&text));
}

static void warn_about_gaps(struct discovery *d)
{
    const struct model *model = d->importer.model;
    str_vec undefined = { 0 }, hostless = { 0 };
    for (size_t i = 0; i < d->importer.sources.count; i++) {
        const struct definition *type = d->importer.sources.items[i];
        if (!type->assembly)
            vec_push(model->arena, &undefined,
                     arena_printf(model->arena, "%.*s (%.*s.dll)", STR_ARG(type->name),
                                  STR_ARG(type->expected_in)));
    }
    for (size_t i = 0; i < d->names->modules.entries.count; i++) {
        const struct map_entry *module = &d->names->modules.entries.items[i];
        if (!module->number && !str_is(module->key, INSTANTIATE_MODULE))
            vec_push(model->arena, &hostless, module->key);
    }
    warn_about(d, &undefined, "these types are listed by name only, as no assembly defines them");
    warn_about(d, &hostless, "the externs of these are unmatched, as no assembly has their type");

    if (!d->names->types.entries.count)
        vec_push(model->arena, d->warnings,
                 STR("without the type resolvers, VRC.Udon.EditorBindings.dll and "
                     "VRC.Udon.VRCTypeResolverModules.dll, only types with externs are exposed"));
    if (!model_find_type(model, STR(UDON_BEHAVIOUR)))
        vec_push(model->arena, d->warnings,
                 STR("without VRC.Udon.dll, from Library/ScriptAssemblies, there is no "
                     "UdonBehaviour; it also has the wrappers of Input and VRCInstantiate"));
}

static void match_externs(struct model *model, const struct udon_names *names)
{
    for (size_t i = 0; i < names->nodes.entries.count; i++)
        vec_push(model->arena, &model->unmodeled, names->nodes.entries.items[i].key);
    add_arrays(model, names);
    offer_primitive_operators(model);
    model_decide_exposure(model);
    drop_unexposed_primitive_operators(model);
}

/* Assemblies can be sound one by one and still describe what no catalog may, such as a class that
 * inherits from itself. The validator knows every such rule, so it has the last word. It reads
 * text, a third as much without the indentation and the unmodeled names, which are sound. */
static enum status validate(const struct model *model, struct error *err)
{
    struct arena arena = { 0 };
    struct buf json = { 0 };
    struct model declarations = *model, reread;
    declarations.unmodeled.count = 0;
    catalog_write_to(&declarations, &(struct json_writer){ &json });
    violation_vec violations = catalog_validate(&arena, buf_str(&json), &reread);
    buf_free(&json);
    if (violations.count)
        error_format(err, "the assemblies do not make a valid catalog: %.*s: %.*s",
                     STR_ARG(violations.items[0].where), STR_ARG(violations.items[0].message));
    arena_free(&arena);
    return violations.count ? STATUS_INVALID : STATUS_OK;
}

enum status discover(struct assemblies *set, struct udon_names *names, struct discovered *catalog,
                     struct error *err)
{
    struct model *model = &catalog->model;
    model->arena = set->arena;
    model->format_version = 2;
    struct discovery d = { { set, model }, names, { .arena = set->arena }, &catalog->warnings };

    udon_names_read_editor(names, set);
    TRY(assemblies_check(set, err));
    TRY(import_core_types(&d.importer, err));
    TRY(expose_resolved_types(&d, err));
    expose_named_types(&d);
    add_synchronization(&d.importer);
    TRY(import_finish(&d.importer, err));
    expose_generic_types(&d);
    drop_members_of_unexposed_types(model);
    match_externs(model, names);
    warn_about_gaps(&d);

    catalog_write(model, &catalog->json);
    return validate(model, err);
}
