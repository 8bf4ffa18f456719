/* survey.c: imports every type that a script may name, and reads the slot types and events. */
#include "discover/survey.h"

#include "catalog/declarations.h"
#include "catalog/supplement.h"
#include "discover/generate.h"
#include "discover/il.h"
#include "discover/import.h"

/* Each is how names start. Scripts use the first group freely, so all its types are imported. The
 * second has types of the catalog, or what the editor knows about Udon. */
static const char *const whole_assemblies[] = {
    "mscorlib.",   "System.dll", "System.Core.", "UnityEngine.",       "VRCSDK",
    "VRCEconomy.", "VRC.SDK",    "VRC.Dynamics", "UdonSharp.Runtime.",
};
static const char *const other_assemblies[] = {
    "netstandard.", "Unity.", "Cinemachine.", "VRC", "SDKBase",
};

/* Of the editor's assemblies, these define what scripts see or what the assembler knows. */
static const char *const wanted_editor_assemblies[] = {
    "VRCCore-Editor.",
    "VRC.Udon.Editor.",
    "VRC.Udon.EditorBindings.",
};
static const char *const needless_parts[] = { "Editor", "editor", "Test", "Wrapper", "CodeGen" };

#define STARTS_WITH_ONE_OF(name, starts) starts_with_one_of(name, starts, COUNT_OF(starts))

static bool starts_with_one_of(const char *name, const char *const *starts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (str_starts_with(str_from(name), str_from(starts[i])))
            return true;
    return false;
}

bool survey_wants(const char *file_name)
{
    if (STARTS_WITH_ONE_OF(file_name, wanted_editor_assemblies))
        return true;
    for (size_t i = 0; i < COUNT_OF(needless_parts); i++)
        if (strstr(file_name, needless_parts[i]))
            return false;
    return STARTS_WITH_ONE_OF(file_name, whole_assemblies) ||
           STARTS_WITH_ONE_OF(file_name, other_assemblies);
}

static void import_assembly(struct importer *importer, const struct assembly *assembly)
{
    rows_foreach(row, metadata_rows(&assembly->metadata, TABLE_TYPE_DEF))
        if (assembly->definitions[row].is_public && assembly->definitions[row].name.len)
            import_named(importer, assembly->definitions[row].name);
}

static void import_types(struct importer *importer, const struct model *catalog)
{
    struct assemblies *set = importer->assemblies;
    struct map whole = { 0 }; /* by name */
    for (size_t i = 0; i < catalog->types.count; i++) {
        const struct model_type *type = catalog->types.items[i];
        const struct definition *definition = assemblies_find_public(set, type->name);
        if (definition)
            import_type(importer, definition, type->category);
        if (definition && type->is_exposed)
            map_insert(set->arena, &whole, definition->assembly->name, NULL);
    }
    for (size_t i = 0; i < set->by_name.entries.count; i++) {
        const struct assembly *assembly = set->by_name.entries.items[i].pointer;
        const char *file_name = arena_concat(set->arena, assembly->name, STR(".dll")).ptr;
        if (map_find(&whole, assembly->name) || STARTS_WITH_ONE_OF(file_name, whole_assemblies))
            import_assembly(importer, assembly);
    }
}

/* The graph's registries build a node from its name and then its result's type, and after those
 * each parameter from its name and, a few instructions later, its type. */
struct event_reader {
    struct import_scope scope;
    struct str event, last_literal;
    struct buf parameters;
};

static void end_event(struct event_reader *reader)
{
    struct model *model = reader->scope.importer->model;
    if (reader->event.len)
        vec_push(
            model->arena, &model->events,
            { reader->event, arena_str(model->arena, str_trim(buf_str(&reader->parameters))) });
    reader->event = STR("");
    reader->parameters.len = 0;
}

static void read_event_parameter(struct event_reader *reader, metadata_token token)
{
    const struct model_ref *type = import_token(&reader->scope, token, CATEGORY_CLASS);
    const struct model_ref *named = type && type->kind == REF_ARRAY ? type->element : type;
    if (named && named->kind == REF_NAMED && reader->last_literal.len)
        buf_printf(&reader->parameters, " %.*s %.*s%s", STR_ARG(reader->last_literal),
                   STR_ARG(named->type->name), named == type ? "" : "[]");
    else
        reader->event = STR("");
}

static void read_events_in(struct event_reader *reader, uint32_t method_row)
{
    struct metadata *metadata = reader->scope.metadata;
    struct cursor body = il_body(metadata, method_row);
    for (struct instruction last = { 0 }, next; il_next(metadata, &body, &next); last = next) {
        if (next.opcode == IL_LDSTR) {
            reader->last_literal =
                udon_names_literal(reader->parameters.arena, reader->scope.assembly, next.operand);
        } else if (next.opcode == IL_LDTOKEN && last.opcode == IL_LDSTR) {
            end_event(reader);
            if (str_strip_prefix(&reader->last_literal, STR("Event_")))
                reader->event = reader->last_literal;
        } else if (next.opcode == IL_LDTOKEN && reader->event.len) {
            read_event_parameter(reader, next.operand);
        }
    }
    end_event(reader);
}

static void read_events(struct importer *importer)
{
    struct assembly *graph =
        map_get(&importer->assemblies->by_name, STR("VRC.Udon.VRCGraphModules"));
    if (!graph)
        return;
    struct model_type no_type = { 0 };
    struct event_reader reader = { { importer, graph, &graph->metadata, &no_type },
                                   .parameters.arena = importer->model->arena };
    rows_foreach(row, metadata_rows(&graph->metadata, TABLE_TYPE_DEF)) {
        if (str_find(graph->definitions[row].name, STR("Event")) == STR_NOT_FOUND)
            continue;
        struct rows methods = metadata_list(&graph->metadata, TYPE_DEF_METHODS, row);
        rows_foreach(method, methods)
            read_events_in(&reader, method);
    }
}

/* Without both of the generated resolvers, the list would refuse types that are fine. */
static void read_slot_types(struct importer *importer)
{
    struct assemblies *set = importer->assemblies;
    if (!map_find(&set->by_name, STR("VRC.Udon.EditorBindings")) ||
        !map_find(&set->by_name, STR("VRC.Udon.VRCTypeResolverModules")))
        return;
    struct udon_names names = { 0 };
    udon_names_read_slot_types(&names, set);
    map_insert(set->arena, &names.types, STR("VRCUdonUdonBehaviour"), NULL); /* in C# source */
    for (size_t i = 0; i < names.types.entries.count; i++)
        names.types.entries.items[i].number = SLOT_ALLOWED;
    importer->model->slot_types = names.types;
}

enum status survey_assemblies(struct assemblies *set, const struct model *catalog, str_vec *lines,
                              struct error *err)
{
    struct model model = { set->arena };
    struct importer importer = { set, &model, .is_for_supplement = true };
    import_types(&importer, catalog);
    read_events(&importer);
    read_slot_types(&importer);
    TRY(import_finish(&importer, err));
    *lines = declarations_write(catalog->arena, &model);
    return STATUS_OK;
}

enum status survey(const struct sources *sources, const struct model *catalog, str_vec *lines,
                   struct error *err)
{
    struct arena arena = { 0 };
    struct sources wanted = { &arena };
    for (size_t i = 0; i < sources->assemblies.count; i++)
        if (survey_wants(sources->assemblies.items[i].name))
            vec_push(&arena, &wanted.assemblies, sources->assemblies.items[i]);
    struct assemblies set = { &arena };
    enum status status = assemblies_read(&wanted, NULL, &set, &(struct map){ 0 }, err);
    if (status == STATUS_OK)
        status = survey_assemblies(&set, catalog, lines, err);
    arena_free(&arena);
    return status;
}
