/* assemblies.c: names every type, and follows references between assemblies.
 *
 * A reference names an assembly, which may forward the type to another: netstandard sends
 * System.String on to mscorlib. Where that trail ends early, because a facade was not supplied,
 * the public type of that name serves.
 */
#include "discover/assemblies.h"

enum {
    TYPE_NAME_LIMIT = 1024,
    ENCLOSING_LIMIT = 32,
    FORWARDING_LIMIT = 8,
};

enum visibility { VISIBILITY_MASK = 7, VISIBILITY_PUBLIC = 1, VISIBILITY_NESTED_PUBLIC = 2 };

enum status assemblies_add(struct assemblies *set, const char *path, struct str bytes,
                           struct error *err)
{
    struct pe_file file;
    struct assembly *assembly = arena_new(set->arena, struct assembly);
    enum status status = pe_open(bytes, &file, err);
    if (status == STATUS_OK && !file.metadata.len)
        return STATUS_OK;
    if (status == STATUS_OK)
        status = metadata_open(&file, &assembly->metadata, err);
    if (status != STATUS_OK)
        return error_wrap(err, status, "%s", path);

    assembly->path = path;
    assembly->name = metadata_name(&assembly->metadata, ASSEMBLY_NAME, 1);
    vec_push(set->arena, &set->list, assembly);
    return STATUS_OK;
}

/* By name, then the newest first, then by content, the largest first: a reference assembly is
 * smaller than the one that it stands for. */
static int compare_assemblies(const void *left, const void *right)
{
    struct assembly *a = *(struct assembly *const *)left, *b = *(struct assembly *const *)right;
    int order = str_compare(a->name, b->name);
    for (enum column part = ASSEMBLY_MAJOR; !order && part <= ASSEMBLY_REVISION; part++)
        order =
            COMPARE(metadata_number(&b->metadata, part, 1), metadata_number(&a->metadata, part, 1));
    if (!order)
        order = COMPARE(b->metadata.file.bytes.len, a->metadata.file.bytes.len);
    return order ? order : str_compare(a->metadata.file.bytes, b->metadata.file.bytes);
}

/* Empty if the result would be too long. */
static struct str join_names(struct arena *arena, struct str outer, char separator,
                             struct str inner)
{
    size_t len = outer.len + 1 + inner.len;
    if (!inner.len || len > TYPE_NAME_LIMIT)
        return STR("");
    if (!outer.len)
        return inner;
    char *text = arena_alloc(arena, len);
    memcpy(text, outer.ptr, outer.len);
    text[outer.len] = separator;
    memcpy(text + outer.len + 1, inner.ptr, inner.len);
    return (struct str){ text, len };
}

static void set_name(struct arena *arena, struct definition *type, struct str space,
                     struct str name)
{
    const struct definition *outer = type->enclosing;
    if (!outer) {
        type->name = join_names(arena, space, '.', name);
        type->namespace_len = space.len;
    } else if (outer->name.len) {
        type->name = join_names(arena, outer->name, '+', name);
        type->namespace_len = outer->namespace_len;
    }
}

static void name_definition(struct arena *arena, struct definition *type, unsigned depth)
{
    struct metadata *metadata = &type->assembly->metadata;
    if (type->name.len || depth > ENCLOSING_LIMIT)
        return;
    /* Compilers make thousands of these, such as <>c__DisplayClass, and no API mentions one. */
    struct str name = metadata_name(metadata, TYPE_DEF_NAME, type->row);
    if (str_starts_with(name, STR("<")))
        return;
    if (type->enclosing)
        name_definition(arena, type->enclosing, depth + 1);
    set_name(arena, type, metadata_name(metadata, TYPE_DEF_NAMESPACE, type->row), name);

    unsigned visibility = metadata_number(metadata, TYPE_DEF_FLAGS, type->row) & VISIBILITY_MASK;
    type->is_public = type->enclosing
                          ? type->enclosing->is_public && visibility == VISIBILITY_NESTED_PUBLIC
                          : visibility == VISIBILITY_PUBLIC;
}

static void link_nested_types(struct assembly *assembly)
{
    struct metadata *metadata = &assembly->metadata;
    uint32_t end = metadata_rows(metadata, TABLE_TYPE_DEF).end;
    rows_foreach(row, metadata_rows(metadata, TABLE_NESTED_CLASS)) {
        uint32_t inner = metadata_number(metadata, NESTED_CLASS_INNER, row);
        uint32_t outer = metadata_number(metadata, NESTED_CLASS_OUTER, row);
        if (inner && inner < end && outer && outer < end)
            assembly->definitions[inner].enclosing = &assembly->definitions[outer];
        else
            metadata_damaged(metadata, "a nested type does not exist");
    }
}

static void index_assembly(struct assemblies *set, struct assembly *assembly)
{
    struct rows types = metadata_rows(&assembly->metadata, TABLE_TYPE_DEF);
    struct rows references = metadata_rows(&assembly->metadata, TABLE_TYPE_REF);
    assembly->definitions = arena_array(set->arena, struct definition, types.end);
    assembly->references = arena_array(set->arena, struct definition *, references.end);
    rows_foreach(row, types)
        assembly->definitions[row] = (struct definition){ .assembly = assembly, .row = row };
    link_nested_types(assembly);

    rows_foreach(row, types) {
        struct definition *type = &assembly->definitions[row];
        name_definition(set->arena, type, 0);
        if (!type->name.len)
            continue;
        struct map_entry *entry = map_insert(set->arena, &set->definitions, type->name, NULL);
        type->namesake = entry->pointer;
        entry->pointer = type;
    }
}

void assemblies_index(struct assemblies *set)
{
    size_t type_count = 0;
    for (size_t i = 0; i < set->list.count; i++)
        type_count += set->list.items[i]->metadata.tables[TABLE_TYPE_DEF].row_count;
    map_reserve(set->arena, &set->definitions, type_count);

    vec_sort(&set->list, compare_assemblies);
    for (size_t i = 0; i < set->list.count; i++) {
        struct assembly *assembly = set->list.items[i];
        if (map_find(&set->by_name, assembly->name))
            continue;
        map_put(set->arena, &set->by_name, assembly->name, assembly);
        index_assembly(set, assembly);
    }
}

struct definition *definition_first_public(struct definition *namesakes)
{
    while (namesakes && !namesakes->is_public)
        namesakes = namesakes->namesake;
    return namesakes;
}

struct definition *assemblies_find_public(const struct assemblies *set, struct str name)
{
    return definition_first_public(map_get(&set->definitions, name));
}

static struct definition *find_in(const struct assemblies *set, const struct assembly *assembly,
                                  struct str name)
{
    struct definition *type = map_get(&set->definitions, name);
    while (type && type->assembly != assembly)
        type = type->namesake;
    return type;
}

/* The name of the assembly to which `facade` sends a type; empty if it does not. */
static struct str forwarded_to(struct arena *arena, struct assembly *facade, struct str name)
{
    struct metadata *metadata = &facade->metadata;
    if (!facade->forwarded.slot_count) {
        map_reserve(arena, &facade->forwarded, 1);
        rows_foreach(row, metadata_rows(metadata, TABLE_EXPORTED_TYPE)) {
            metadata_token home = metadata_link(metadata, EXPORTED_TYPE_HOME, row);
            if (token_table(home) != TABLE_ASSEMBLY_REF)
                continue;
            struct str space = metadata_name(metadata, EXPORTED_TYPE_NAMESPACE, row);
            struct str key =
                join_names(arena, space, '.', metadata_name(metadata, EXPORTED_TYPE_NAME, row));
            map_insert(arena, &facade->forwarded, key, NULL)->number = token_row(home);
        }
    }
    const struct map_entry *entry = map_find(&facade->forwarded, name);
    return entry ? metadata_name(metadata, ASSEMBLY_REF_NAME, (uint32_t)entry->number) : STR("");
}

/* Leaves `wanted->expected_in` where the trail ended. */
static struct definition *follow(struct assemblies *set, struct definition *wanted)
{
    for (unsigned hop = 0; hop < FORWARDING_LIMIT; hop++) {
        struct assembly *assembly = map_get(&set->by_name, wanted->expected_in);
        if (!assembly)
            break;
        struct definition *found = find_in(set, assembly, wanted->name);
        if (found)
            return found;
        struct str next = forwarded_to(set->arena, assembly, wanted->name);
        if (!next.len)
            break;
        wanted->expected_in = next;
    }
    return assemblies_find_public(set, wanted->name);
}

static struct definition *resolve_reference(struct assemblies *set, struct assembly *from,
                                            uint32_t row, unsigned depth)
{
    if (!row || depth > ENCLOSING_LIMIT)
        return NULL;
    if (from->references[row])
        return from->references[row];

    struct metadata *metadata = &from->metadata;
    metadata_token scope = metadata_link(metadata, TYPE_REF_SCOPE, row);
    struct definition wanted = { .expected_in = from->name };
    if (token_table(scope) == TABLE_ASSEMBLY_REF) {
        wanted.expected_in = metadata_name(metadata, ASSEMBLY_REF_NAME, token_row(scope));
    } else if (token_table(scope) == TABLE_TYPE_REF) {
        struct definition *outer = resolve_reference(set, from, token_row(scope), depth + 1);
        if (!outer)
            return NULL;
        wanted.enclosing = outer;
        wanted.expected_in = outer->assembly ? outer->assembly->name : outer->expected_in;
    }
    set_name(set->arena, &wanted, metadata_name(metadata, TYPE_REF_NAMESPACE, row),
             metadata_name(metadata, TYPE_REF_NAME, row));

    struct definition *found = follow(set, &wanted);
    from->references[row] = found ? found : arena_copy(set->arena, &wanted, sizeof wanted);
    return from->references[row];
}

struct definition *assemblies_resolve(struct assemblies *set, struct assembly *from,
                                      metadata_token token)
{
    enum table table = token_table(token);
    uint32_t row = token_row(token);
    struct definition *type = NULL;
    if (table == TABLE_TYPE_DEF && row < metadata_rows(&from->metadata, table).end)
        type = &from->definitions[row];
    else if (table == TABLE_TYPE_REF && row < metadata_rows(&from->metadata, table).end)
        type = resolve_reference(set, from, row, 0);
    if (type && type->name.len)
        return type;
    metadata_damaged(&from->metadata, "a reference leads to no type");
    return NULL;
}

enum status assemblies_check(const struct assemblies *set, struct error *err)
{
    for (size_t i = 0; i < set->list.count; i++) {
        const struct assembly *assembly = set->list.items[i];
        if (assembly->metadata.damage)
            return error_set(err, STATUS_INVALID, "%s: damaged: %s", assembly->path,
                             assembly->metadata.damage);
    }
    return STATUS_OK;
}
