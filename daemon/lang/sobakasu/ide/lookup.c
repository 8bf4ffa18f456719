/* lookup.c: what the name under the cursor is, where it is declared, and where its type is. */
#include "lang/markup.h"
#include "lang/sobakasu/ide/ide.h"
#include "lang/sobakasu/ide/writing.h"

static void describe_constant(struct buf *out, const struct library *library, type_id type,
                              struct str name)
{
    const struct image *image = library->image;
    type = sbk_image_type(&library->types, type);
    if (type >= image->count.definitions)
        return;
    const struct image_definition *definition = &image->definitions[type];
    range_foreach(i, definition->constants) {
        if (str_eq(image_str(image, image->constants[i].name), name))
            markdown_block(out, "csharp",
                           arena_printf(out->arena, "%s.%.*s = %s",
                                        image_str(image, definition->source_name).ptr,
                                        STR_ARG(name),
                                        image_str(image, image->constants[i].value).ptr));
    }
}

static void describe_type(struct buf *out, struct module *module, type_id type)
{
    const struct image *image = module->library->image;
    const struct decl *decl = sbk_type_declaration(module, type);
    if (type < image->count.definitions) {
        const struct image_definition *definition = &image->definitions[type];
        markdown_block(out, "csharp",
                       arena_printf(out->arena, "%s %s", category_names[definition->category],
                                    image_str(image, definition->source_name).ptr));
    } else if (decl) {
        sbk_append_documentation(out, module, decl, NO_ID);
    }
}

static void describe_undeclared(struct buf *out, struct module *module,
                                const struct written_name *name)
{
    const struct typed *typed = name->typed;
    if (typed->meaning == MEANS_EXTERN && typed->signature != NO_ID)
        sbk_append_extern(out, module->library, typed->signature);
    else if (typed->meaning == MEANS_EXTERN)
        describe_constant(out, module->library, name->type, name->name.text);
    else if (typed->meaning == MEANS_TYPE)
        describe_type(out, module, name->type);
    else if (typed->meaning == MEANS_VALUE && !sbk_is_vague(name->type))
        markdown_block(out, "sobakasu",
                       arena_printf(out->arena, "%.*s: %.*s", STR_ARG(name->name.text),
                                    STR_ARG(sbk_type_text(out->arena, module, name->type))));
}

void sbk_hover(const struct analysis *a, uint32_t offset, struct hover *out)
{
    struct module *module;
    struct written_name name = sbk_name_at(a, offset, &module);
    if (!name.name.text.len)
        return;
    struct buf markdown = { .arena = a->arena };
    if (name.decl)
        sbk_append_documentation(&markdown, module, name.decl, name.type);
    else
        describe_undeclared(&markdown, module, &name);
    *out = (struct hover){ name.name.span, buf_str(&markdown) };
}

static void add_location(const struct analysis *a, const struct decl *decl, location_vec *out)
{
    if (!decl || !decl->module->path)
        return;
    const struct module *module = sbk_load(decl->module);
    struct source source = { module->path, module->syntax.text };
    vec_push(a->arena, out, { module->is_open ? a->source : source, decl->name.span });
}

void sbk_definition(const struct analysis *a, uint32_t offset, location_vec *out)
{
    struct module *module;
    struct written_name name = sbk_name_at(a, offset, &module);
    if (!name.name.text.len)
        return;
    const struct decl *decl = name.field ? name.field : name.decl;
    if (!decl && name.typed->meaning == MEANS_TYPE) /* `Self`, or a .NET type that has a wrapper */
        decl = sbk_type_declaration(module, name.type);
    add_location(a, decl, out);
}

/* Those of its parts first: of a `Maybe<Door>` or a `[Door]`, the door is what one is after. */
static void add_types(const struct analysis *a, struct module *module, type_id type,
                      struct map *seen, location_vec *out)
{
    if (type >= SBK_NEVER_TYPE)
        return;
    struct type_list parts = sbk_type(&module->library->types, type).parts;
    for (size_t i = 0; i < parts.count; i++)
        add_types(a, module, parts.items[i], seen, out);

    const struct decl *decl = sbk_type_declaration(module, type);
    bool is_new;
    map_insert(a->arena, seen, arena_str(a->arena, STR_OF_OBJECT(decl)), &is_new);
    if (is_new)
        add_location(a, decl, out);
}

void sbk_type_definition(const struct analysis *a, uint32_t offset, location_vec *out)
{
    struct module *module;
    struct written_name name = sbk_name_at(a, offset, &module);
    if (!name.name.text.len)
        return;
    bool is_typed_elsewhere = name.type == NO_ID && name.decl && name.decl->kind >= DECL_TYPE &&
                              name.decl->kind < DECL_LOCAL;
    add_types(a, module, is_typed_elsewhere ? sbk_type_of(name.decl) : name.type,
              &(struct map){ 0 }, out);
}
