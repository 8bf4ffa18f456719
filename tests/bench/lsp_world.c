/* lsp_world.c: generates a standard library and a C++ header from the catalog. */
#include "tests/bench/lsp_world.h"

#include "catalog/load.h"
#include "resolve/members.h"
#include "resolve/plan.h"
#include "tests/support/editor.h"

#include <ctype.h>

enum { REAL_LIBRARY_FILES = 754 };

static const struct {
    const char *module, *space;
} top_modules[] = {
    { "unity", "UnityEngine" }, { "vrc", "VRC" },   { "system", "System" },
    { "tmpro", "TMPro" },       { "external", "" },
};

struct generator {
    struct resolver resolver;
    struct generated_world world;
    struct map indexes;         /* from a namespace's module path to its text, a struct buf */
    struct map taken;           /* module paths, and functions with their parameter types */
    struct map tokens;          /* the types that the header mentions */
    struct buf module, classes; /* the library file being written; the header's body */
};

static const char *snake_case(struct str name)
{
    struct buf out = { .arena = test_arena() };
    for (size_t i = 0; i < name.len; i++) {
        const unsigned char *c = (const unsigned char *)name.ptr + i;
        if (i > 0 && isupper(c[0]) && c[-1] != '_' && (!isupper(c[-1]) || islower(c[1])))
            buf_putc(&out, '_');
        buf_putc(&out, ascii_lower(name.ptr[i]));
    }
    return buf_str(&out).ptr;
}

static void write_module(struct generator *g, const char *path, struct buf *text)
{
    write_file(text_of("%s/" WORLD_LIBRARY "%s.library.sobakasu", g->world.folder, path),
               buf_str(text));
    g->world.files++;
    g->world.bytes += text->len;
}

static const char *spell(struct generator *g, type_id type)
{
    return type_text(&g->resolver, type, STYLE_SOBAKASU).ptr;
}

static const char *spell_in_cpp(struct generator *g, type_id type)
{
    struct str token = type_token(&g->resolver, type);
    map_insert(test_arena(), &g->tokens, token, NULL);
    return text_of("%.*s", STR_ARG(token));
}

static bool is_wrapped(const struct generator *g, const struct image_member *member)
{
    const struct resolver *r = &g->resolver;
    bool is_indexer = member->kind != MEMBER_METHOD && member->kind != MEMBER_CONSTRUCTOR &&
                      member->parameters.count > is_setter_kind(member->kind);
    if (member->kind == MEMBER_OPERATOR || is_indexer || member->generic_parameters.count ||
        (member->result != TYPE_VOID && !type_is_abi_available(r, member->result)))
        return false;
    range_foreach(i, member->parameters) {
        const struct image_parameter *parameter = &r->image->parameters[i];
        if (parameter->passing != PASSING_VALUE || parameter->flags ||
            !type_is_abi_available(r, parameter->type))
            return false;
    }
    return true;
}

static const char *binding(const struct image_member *member, const char *target,
                           const char *arguments)
{
    if (member->kind == MEMBER_CONSTRUCTOR)
        return text_of("new Self(%s)", arguments);
    if (member->kind == MEMBER_METHOD)
        return text_of("%s(%s)", target, arguments);
    return is_setter_kind(member->kind) ? text_of("%s = %s", target, arguments) : target;
}

static const char *function_name(const struct image *image, const struct image_member *member)
{
    return text_of("%s%s", is_setter_kind(member->kind) ? "set_" : "",
                   snake_case(image_str(image, member->name)));
}

/* False if it is there already: a type can have both Name and name. Here and below, underscores and
 * backquotes keep names apart from keywords. */
static bool declare_in_cpp(struct generator *g, type_id type, const struct image_member *member)
{
    const struct image *image = g->resolver.image;
    struct buf head = { .arena = test_arena() };
    buf_printf(&head, "%s_(", function_name(image, member));
    range_foreach(i, member->parameters)
        buf_printf(&head, "%s%s", i == member->parameters.first ? "" : ", ",
                   spell_in_cpp(g, image->parameters[i].type));
    bool is_new;
    map_insert(test_arena(), &g->taken, str_from(text_of("%u %s", type, buf_str(&head).ptr)),
               &is_new);
    if (is_new)
        buf_printf(&g->classes, "  %s%s %s);\n", member->flags & MEMBER_IS_STATIC ? "static " : "",
                   spell_in_cpp(g, member->result), head.ptr);
    return is_new;
}

static void wrap_member(struct generator *g, type_id type, const struct image_member *member)
{
    const struct image *image = g->resolver.image;
    bool is_static = member->flags & MEMBER_IS_STATIC;
    struct buf arguments = { .arena = test_arena() };
    buf_printf(&g->module, "  public function `%s`(%s", function_name(image, member),
               is_static ? "" : "self");
    range_foreach(i, member->parameters) {
        const char *parameter = snake_case(image_str(image, image->parameters[i].name));
        const char *comma = arguments.len ? ", " : "";
        buf_printf(&g->module, "%s%s_: %s", is_static ? comma : ", ", parameter,
                   spell(g, image->parameters[i].type));
        buf_printf(&arguments, "%s%s_", comma, parameter);
    }

    bool is_maybe = member->kind != MEMBER_CONSTRUCTOR &&
                    type_shape(&g->resolver, member->result) == SHAPE_REFERENCE;
    const char *host = image_str(image, image->definitions[type].source_name).ptr;
    const char *target =
        text_of("%s.`%s`", is_static ? host : "self", image_str(image, member->name).ptr);
    buf_printf(&g->module, ") -> %s%s%s\n    = %sextern %s\n\n", is_maybe ? "Maybe<" : "",
               spell(g, member->result), is_maybe ? ">" : "", is_maybe ? "maybe " : "",
               binding(member, target, buf_str(&arguments).ptr));
    g->world.functions++;
}

static void wrap_members(struct generator *g, type_id type, bool only_static)
{
    const struct image *image = g->resolver.image;
    member_vec all = members_all(&g->resolver, type);
    buf_printf(&g->classes, "struct %s {\n", spell_in_cpp(g, type));
    for (size_t i = 0; i < all.count; i++) {
        string_id name = image->members[all.items[i]].name;
        if (i > 0 && name == image->members[all.items[i - 1]].name)
            continue;
        member_vec group = member_group(&g->resolver, type, image_str(image, name)).candidates;
        for (size_t m = 0; m < group.count; m++) {
            const struct image_member *member = &image->members[group.items[m]];
            bool needs_type =
                !(member->flags & MEMBER_IS_STATIC) || member->kind == MEMBER_CONSTRUCTOR;
            if (is_wrapped(g, member) && !(only_static && needs_type) &&
                declare_in_cpp(g, type, member))
                wrap_member(g, type, member);
        }
    }
    buf_puts(&g->classes, "};\n");
}

static void wrap_constants(struct generator *g, const struct image_definition *definition)
{
    const struct image *image = g->resolver.image;
    range_foreach(i, definition->constants) {
        const char *name = image_str(image, image->constants[i].name).ptr;
        buf_printf(&g->module, "  `%s` = extern `%s`,\n", name, name);
    }
}

/* UnityEngine.UI is unity/ui. */
static const char *module_of(struct str space)
{
    size_t top = 0;
    while (!str_strip_prefix(&space, str_from(top_modules[top].space)))
        top++;
    const char *path = top_modules[top].module;
    str_strip_prefix(&space, STR("."));
    for (struct str part; space.len; path = text_of("%s/%s", path, snake_case(part))) {
        if (!str_cut(space, STR("."), &part, &space))
            space.len = 0;
    }
    return path;
}

/* The text of a namespace's module, which its parent declares. */
static struct buf *index_of(struct generator *g, struct str path)
{
    struct buf *index = map_get(&g->indexes, path);
    if (index)
        return index;
    index = arena_new(test_arena(), struct buf);
    index->arena = test_arena();
    map_insert(test_arena(), &g->indexes, path, NULL)->pointer = index;
    size_t start = path.len;
    while (start && path.ptr[start - 1] != '/')
        start--;
    if (start)
        buf_printf(index_of(g, str_slice(path, 0, start - 1)), "public module `%.*s`;\n",
                   STR_ARG(str_skip(path, start)));
    return index;
}

static void wrap_type(struct generator *g, type_id type)
{
    const struct image *image = g->resolver.image;
    const struct image_definition *definition = &image->definitions[type];
    const char *name = image_str(image, definition->short_name).ptr;
    const char *clr_name = image_str(image, image->types[type].name).ptr;
    bool is_static =
        definition->flags & DEFINITION_IS_ABSTRACT && definition->flags & DEFINITION_IS_SEALED;
    is_static |= !strcmp(name, "Mathf") || !strcmp(name, "Time");
    const char *file = text_of("%s%s", snake_case(str_from(name)), is_static ? "" : "_binding");
    const char *parent = module_of(image_str(image, definition->space));
    const char *path = text_of("%s/%s", parent, file);
    bool is_free;
    map_insert(test_arena(), &g->taken, str_from(path), &is_free);
    if (!is_free)
        return;

    g->module.len = 0;
    buf_puts(&g->module, "use maybe::Maybe;\n\n");
    if (definition->category == CATEGORY_ENUM) {
        buf_printf(&g->module, "public enum %s = extern %s {\n", name, clr_name);
        wrap_constants(g, definition);
    } else {
        if (!is_static)
            buf_printf(&g->module, "public type %s = extern %s;\n\nimplementation %s {\n", name,
                       clr_name, name);
        wrap_members(g, type, is_static);
    }
    buf_puts(&g->module, is_static ? "" : "}\n");
    write_module(g, path, &g->module);
    struct buf *index = index_of(g, str_from(parent));
    if (is_static)
        buf_printf(index, "public module `%s`;\n", file);
    else
        buf_printf(index, "module %s;\npublic use %s::%s;\n", file, file, name);
}

static void write_header(struct generator *g)
{
    struct buf header = { .arena = test_arena() };
    for (size_t i = 0; i < g->tokens.entries.count; i++)
        buf_printf(&header, "struct %.*s;\n", STR_ARG(g->tokens.entries.items[i].key));
    buf_append(&header, buf_str(&g->classes));
    write_file(text_of("%s/Assets/udon.h", g->world.folder), buf_str(&header));
}

struct generated_world generate_world(const char *name)
{
    struct generator g = { .world.folder = make_world(name) };
    const char *path = text_of("%s/" WORLD_CATALOG, g.world.folder);
    struct loaded_catalog catalog;
    struct error err;
    if (catalog_load(write_file(path, read_file(data_path(FULL_CATALOG))), &catalog, &err) !=
        STATUS_OK)
        die("%s", err.message);
    const struct image *image = &catalog.image;
    g.resolver = (struct resolver){ image, test_arena() };
    g.module.arena = g.classes.arena = test_arena();
    remove(text_of("%s/" WORLD_LIBRARY "unity/objects.library.sobakasu", g.world.folder));

    for (type_id type = WELL_KNOWN_TYPE_COUNT; type < image->count.definitions; type++) {
        if (type_is_abi_available(&g.resolver, type) &&
            !strchr(image_str(image, image->types[type].name).ptr, '`'))
            wrap_type(&g, type);
    }
    /* The real library has a few more files than that gives; unexposed enums stand in for them. */
    for (type_id type = WELL_KNOWN_TYPE_COUNT;
         type < image->count.definitions &&
         g.world.files + g.indexes.entries.count < REAL_LIBRARY_FILES;
         type++) {
        if (image->definitions[type].category == CATEGORY_ENUM &&
            !type_is_abi_available(&g.resolver, type))
            wrap_type(&g, type);
    }
    for (size_t i = 0; i < g.indexes.entries.count; i++) {
        const struct map_entry *index = &g.indexes.entries.items[i];
        write_module(&g, text_of("%.*s", STR_ARG(index->key)), index->pointer);
    }
    if (g.world.files < REAL_LIBRARY_FILES)
        die("the library has %zu files, and the real one %d", g.world.files, REAL_LIBRARY_FILES);
    write_header(&g);
    catalog_unload(&catalog);
    return g.world;
}
