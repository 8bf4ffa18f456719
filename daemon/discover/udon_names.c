/* udon_names.c: reads Udon's vocabulary out of the SDK's assemblies.
 *
 * The class VRC.Udon.Wrapper.Modules.ExternSystemMath has a method __Abs__SystemInt32__SystemInt32
 * for the extern SystemMath.__Abs__SystemInt32__SystemInt32. A type resolver fills a dictionary
 * with entries such as { "SystemMath", typeof(Math) }, which compile to ldstr and then ldtoken.
 */
#include "discover/udon_names.h"

#include "catalog/signature.h"
#include "discover/il.h"

enum { NODE_NAME_LIMIT = 4096, TYPICAL_LINE_BYTES = 80 };

static const char *const resolver_names[] = { "UdonTypeResolver", "VRCTypeResolver" };
static const char *const graph_assemblies[] = { "VRC.Udon.Graph", "VRC.Udon.VRCGraphModules" };
static const char *const graph_prefixes[] = { "Const", "Event", "Type", "Variable" };
static const char *const flow_nodes[] = { "Block", "Branch", "While" };

/* Such names go into a catalog unchecked. */
static bool is_node_name(struct str text)
{
    bool is_valid = text.len && text.len <= NODE_NAME_LIMIT;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        is_valid &=
            (c >= '_' && c <= 'z') | (c >= 'A' && c <= 'Z') | (c >= '0' && c <= '9') | (c == '.');
    }
    return is_valid;
}

static void add_node(struct udon_names *names, struct arena *arena, struct str node)
{
    bool added;
    struct str module, tail;
    map_insert(arena, &names->nodes, node, &added);
    if (added && str_cut(node, AFTER_HOST, &module, &tail)) {
        map_insert(arena, &names->modules, module, NULL);
        names->extern_count++;
    }
}

static void read_module(struct udon_names *names, struct arena *arena,
                        const struct definition *wrapper, struct str module)
{
    struct metadata *metadata = &wrapper->assembly->metadata;
    struct str host = arena_concat(arena, module, STR("."));
    struct rows methods = metadata_list(metadata, TYPE_DEF_METHODS, wrapper->row);
    if (metadata->damage)
        return;
    rows_foreach(row, methods) {
        struct str method = metadata_name(metadata, METHOD_NAME, row);
        if (!str_starts_with(method, STR("__")))
            continue;
        struct str signature = arena_concat(arena, host, method);
        if (is_node_name(signature))
            add_node(names, arena, signature);
        else
            metadata_damaged(metadata, "an extern's name is no signature");
    }
    map_insert(arena, &names->modules, module, NULL);
    wrapper->assembly->is_used = true;
}

void udon_names_read_wrappers(struct udon_names *names, struct assemblies *set)
{
    for (size_t i = 0; i < set->definitions.entries.count; i++) {
        const struct map_entry *entry = &set->definitions.entries.items[i];
        struct str module = entry->key;
        if (!str_strip_prefix(&module, STR("VRC.Udon.Wrapper.Modules.Extern")))
            continue;
        for (const struct definition *type = entry->pointer; type; type = type->namesake)
            if (!type->enclosing)
                read_module(names, set->arena, type, module);
    }
}

enum status udon_names_read_list(struct udon_names *names, struct arena *arena, struct str text,
                                 struct error *err)
{
    text = str_without_bom(text);
    map_reserve(arena, &names->nodes, text.len / TYPICAL_LINE_BYTES);
    for (size_t number = 1; text.len; number++) {
        struct str line, rest;
        text = str_cut(text, STR("\n"), &line, &rest) ? rest : STR("");
        line = str_trim(line);
        if (is_node_name(line))
            add_node(names, arena, line);
        else if (line.len)
            return error_set(err, STATUS_INVALID,
                             "line %zu is not an extern signature; the file must be UTF-8, with "
                             "one signature a line",
                             number);
    }
    return STATUS_OK;
}

/* A string literal is UTF-16 and a flag byte. Empty unless it could be one of Udon's names. */
static struct str read_literal(struct cursor *heap, char name[NODE_NAME_LIMIT])
{
    struct cursor units = { cursor_blob(heap) };
    struct str text = { name, units.rest.len / 2 };
    if (text.len > NODE_NAME_LIMIT)
        return STR("");
    for (size_t i = 0; i < text.len; i++) {
        uint32_t unit = cursor_u16(&units);
        name[i] = (char)(unit < 0x80 ? unit : 0);
    }
    return is_node_name(text) ? text : STR("");
}

struct str udon_names_literal(struct arena *arena, struct assembly *from, metadata_token literal)
{
    char buffer[NODE_NAME_LIMIT];
    struct cursor heap = cursor_at(from->metadata.user_strings, token_row(literal));
    struct str text = read_literal(&heap, buffer);
    if (heap.failed)
        metadata_damaged(&from->metadata, "a string lies outside its heap");
    return arena_str(arena, text);
}

static void read_resolver_entry(struct udon_names *names, struct assemblies *set,
                                struct assembly *from, metadata_token literal, metadata_token type)
{
    struct str key = udon_names_literal(set->arena, from, literal);
    if (!key.len)
        return;
    /* An array or a generic instance is a TypeSpec, and has no definition of its own. */
    bool is_named = token_table(type) == TABLE_TYPE_DEF || token_table(type) == TABLE_TYPE_REF;
    map_put(set->arena, &names->types, key, is_named ? assemblies_resolve(set, from, type) : NULL);
}

static void read_resolver(struct udon_names *names, struct assemblies *set,
                          const struct definition *resolver)
{
    struct metadata *metadata = &resolver->assembly->metadata;
    struct rows methods = metadata_list(metadata, TYPE_DEF_METHODS, resolver->row);
    rows_foreach(row, methods) {
        struct cursor body = il_body(metadata, row);
        for (struct instruction last = { 0 }, next; il_next(metadata, &body, &next); last = next)
            if (last.opcode == IL_LDSTR && next.opcode == IL_LDTOKEN)
                read_resolver_entry(names, set, resolver->assembly, last.operand, next.operand);
    }
    resolver->assembly->is_used = true;
}

static bool is_graph_node(struct str name)
{
    struct str prefix, rest;
    if (!str_cut(name, STR("_"), &prefix, &rest))
        return str_index(name, flow_nodes, COUNT_OF(flow_nodes)) >= 0;
    return rest.len && str_index(prefix, graph_prefixes, COUNT_OF(graph_prefixes)) >= 0;
}

/* Node registries spell each name out, so the heap of string literals is enough. */
static void read_graph_nodes(struct udon_names *names, struct arena *arena, struct assembly *graph)
{
    char buffer[NODE_NAME_LIMIT];
    for (struct cursor heap = { graph->metadata.user_strings }; heap.rest.len;) {
        struct str name = read_literal(&heap, buffer);
        if (is_graph_node(name))
            add_node(names, arena, arena_str(arena, name));
    }
    graph->is_used = true;
}

void udon_names_read_editor(struct udon_names *names, struct assemblies *set)
{
    for (size_t i = 0; i < set->definitions.entries.count; i++) {
        const struct definition *type = set->definitions.entries.items[i].pointer;
        struct str name = str_skip(type->name, type->namespace_len ? type->namespace_len + 1 : 0);
        if (str_ends_with(name, STR("TypeResolver")) &&
            str_index(name, resolver_names, COUNT_OF(resolver_names)) >= 0)
            for (; type; type = type->namesake)
                read_resolver(names, set, type);
    }
    for (size_t i = 0; i < COUNT_OF(graph_assemblies); i++) {
        struct assembly *graph = map_get(&set->by_name, str_from(graph_assemblies[i]));
        if (graph)
            read_graph_nodes(names, set->arena, graph);
    }
}

void udon_names_read_slot_types(struct udon_names *names, struct assemblies *set)
{
    for (size_t i = 0; i < set->definitions.entries.count; i++) {
        const struct definition *type = set->definitions.entries.items[i].pointer;
        if (str_starts_with(type->name, STR("VRC.Udon.")) &&
            str_ends_with(type->name, STR("TypeResolver")))
            for (; type; type = type->namesake)
                read_resolver(names, set, type);
    }
}
