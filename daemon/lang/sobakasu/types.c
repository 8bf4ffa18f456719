#include "lang/sobakasu/types.h"

#include "resolve/type_names.h"

/* clang-format off */
#define BUILTIN(type, clr_name) \
    [type] = { SBK_CLR, .is_permanent = true, .id = (type), .name = STR_INIT("System." clr_name) }

const struct sbk_type sbk_builtins[] = {
    BUILTIN(TYPE_VOID, "Void"), BUILTIN(TYPE_OBJECT, "Object"), BUILTIN(TYPE_STRING, "String"),
    BUILTIN(TYPE_BOOL, "Boolean"), BUILTIN(TYPE_CHAR, "Char"), BUILTIN(TYPE_I8, "SByte"),
    BUILTIN(TYPE_I16, "Int16"), BUILTIN(TYPE_I32, "Int32"), BUILTIN(TYPE_I64, "Int64"),
    BUILTIN(TYPE_U8, "Byte"), BUILTIN(TYPE_U16, "UInt16"), BUILTIN(TYPE_U32, "UInt32"),
    BUILTIN(TYPE_U64, "UInt64"), BUILTIN(TYPE_F32, "Single"), BUILTIN(TYPE_F64, "Double"),
};
/* clang-format on */

const struct sbk_type sbk_unknown = { SBK_UNKNOWN, .is_vague = true, .is_permanent = true };
const struct sbk_type sbk_never = { SBK_NEVER, .is_permanent = true };

const struct sbk_type *sbk_builtin_named(struct str name)
{
    if (name.len < 2 || name.len > 6 || !strchr("bcfiosu", name.ptr[0]))
        return NULL;
    if (str_eq(name, STR("u0"))) /* the earlier spelling of () */
        return &sbk_builtins[TYPE_VOID];
    type_id id = type_by_alias(name);
    return type_alias(id) && str_is(name, type_alias(id)) ? &sbk_builtins[id] : NULL;
}

const struct sbk_type *sbk_clr_type(struct library *library, type_id definition)
{
    const struct image *image = library->image;
    if (definition < COUNT_OF(sbk_builtins))
        return &sbk_builtins[definition];
    if (!library->clr_types)
        library->clr_types =
            arena_array(&library->arena, const struct sbk_type *, image->count.definitions);
    if (!library->clr_types[definition]) {
        struct sbk_type type = { SBK_CLR, .is_permanent = true, .id = definition };
        type.name = image_str(image, image->definitions[definition].source_name);
        library->clr_types[definition] = arena_copy(&library->arena, &type, sizeof type);
    }
    return library->clr_types[definition];
}

const struct sbk_type *sbk_clr_type_absent(struct arena *arena, struct str dotted)
{
    struct sbk_type type = { SBK_CLR, .id = NO_ID, .name = dotted };
    return arena_copy(arena, &type, sizeof type);
}

const struct sbk_type *sbk_type_with(struct arena *arena, const struct sbk_type *pattern,
                                     sbk_type_vec arguments)
{
    struct sbk_type type = { pattern->kind, .id = pattern->id, .name = pattern->name,
                             .decl = pattern->decl, .arguments = arguments.items };
    type.is_open = type.kind == SBK_PARAMETER;
    size_t size = arguments.count;
    for (size_t i = 0; i < arguments.count; i++) {
        size += arguments.items[i]->size;
        type.is_vague |= arguments.items[i]->is_vague;
        type.is_open |= arguments.items[i]->is_open;
    }
    if (size > SBK_TYPE_SIZE_LIMIT)
        return &sbk_unknown;
    type.size = (uint16_t)size;
    type.count = (uint16_t)arguments.count;
    return arena_copy(arena, &type, sizeof type);
}

const struct sbk_type *sbk_array_of(struct arena *arena, const struct sbk_type *element)
{
    sbk_type_vec parts = { arena_copy(arena, &element, sizeof element), 1 };
    return sbk_type_with(arena, &(struct sbk_type){ SBK_ARRAY }, parts);
}

const struct sbk_type *sbk_tuple_of(struct arena *arena, sbk_type_vec items)
{
    if (!items.count)
        return &sbk_builtins[TYPE_VOID];
    return sbk_type_with(arena, &(struct sbk_type){ SBK_TUPLE }, items);
}

const struct sbk_type *sbk_type_part(const struct sbk_type *type, enum sbk_kind kind, size_t index)
{
    return type->kind == kind && index < type->count ? type->arguments[index] : &sbk_unknown;
}

const struct sbk_type *sbk_type_copy(struct arena *arena, const struct sbk_type *type)
{
    if (type->is_permanent)
        return type;
    struct sbk_type *copy = arena_copy(arena, type, sizeof *type);
    const struct sbk_type **parts = arena_array(arena, const struct sbk_type *, type->count);
    for (size_t i = 0; i < type->count; i++)
        parts[i] = sbk_type_copy(arena, type->arguments[i]);
    copy->arguments = parts;
    if (type->kind == SBK_CLR && type->id == NO_ID)
        copy->name = arena_str(arena, type->name);
    return copy;
}

bool sbk_same_definition(const struct sbk_type *a, const struct sbk_type *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind == SBK_CLR)
        return a->id == b->id && (a->id != NO_ID || str_eq(a->name, b->name));
    return a->decl == b->decl;
}

bool sbk_types_match(const struct sbk_type *a, const struct sbk_type *b)
{
    if (a == b || a->kind <= SBK_NEVER || b->kind <= SBK_NEVER)
        return true;
    if (!sbk_same_definition(a, b) || a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!sbk_types_match(a->arguments[i], b->arguments[i]))
            return false;
    return true;
}

const struct sbk_type *sbk_type_join(const struct sbk_type *a, const struct sbk_type *b)
{
    if (a->kind == SBK_NEVER || b->kind == SBK_NEVER)
        return a->kind == SBK_NEVER ? b : a;
    if (!sbk_types_match(a, b))
        return &sbk_unknown;
    return a->is_vague && b->kind != SBK_UNKNOWN ? b : a;
}

void sbk_unify(struct bindings *bindings, const struct sbk_type *pattern,
               const struct sbk_type *actual)
{
    if (!pattern->is_open || actual->kind <= SBK_NEVER)
        return;
    if (pattern->kind != SBK_PARAMETER) {
        if (sbk_same_definition(pattern, actual) && pattern->count == actual->count)
            for (size_t i = 0; i < pattern->count; i++)
                sbk_unify(bindings, pattern->arguments[i], actual->arguments[i]);
        return;
    }
    size_t i = 0;
    while (i < bindings->count && bindings->parameters[i] != pattern->decl)
        i++;
    if (i == SBK_BINDING_LIMIT || (i < bindings->count && !bindings->types[i]->is_vague))
        return;
    bindings->count += i == bindings->count;
    bindings->parameters[i] = pattern->decl;
    bindings->types[i] = actual;
}

const struct sbk_type *sbk_substitute(struct arena *arena, const struct sbk_type *type,
                                      const struct bindings *bindings)
{
    if (!type->is_open)
        return type;
    if (type->kind == SBK_PARAMETER) {
        for (size_t i = 0; i < bindings->count; i++)
            if (bindings->parameters[i] == type->decl)
                return bindings->types[i];
        return &sbk_unknown;
    }
    sbk_type_vec parts = { 0 };
    for (size_t i = 0; i < type->count; i++)
        vec_push(arena, &parts, sbk_substitute(arena, type->arguments[i], bindings));
    return sbk_type_with(arena, type, parts);
}

type_id sbk_type_to_resolver(struct resolver *r, const struct sbk_type *type,
                             const struct decl *binding)
{
    if (type->kind == SBK_CLR && type->id != NO_ID && !type->count)
        return type->id;
    if (type->kind == SBK_SOURCE)
        return type_source_aggregate(r, type->name);
    if (type->kind == SBK_PARAMETER && type->decl->parent == binding)
        return type_caller_parameter(r, type->name, true);

    type_id error = type_special(r, KIND_ERROR);
    if (!type->count || (type->kind == SBK_CLR && type->id == NO_ID))
        return error;
    type_id *parts = arena_array(r->arena, type_id, type->count);
    for (size_t i = 0; i < type->count; i++)
        if ((parts[i] = sbk_type_to_resolver(r, type->arguments[i], binding)) == error)
            return error;
    struct type_list list = { parts, type->count };
    if (type->kind == SBK_CLR)
        return type_generic(r, type->id, list);
    return type->kind == SBK_ARRAY ? type_array(r, parts[0]) : type_tuple(r, list);
}

const struct sbk_type *sbk_type_from_resolver(struct library *library, struct resolver *r,
                                              type_id id, const struct decl *binding)
{
    if (id < r->image->count.definitions)
        return sbk_clr_type(library, id);
    struct type type = type_get(r, id);
    if (type.kind == KIND_ARRAY)
        return sbk_array_of(r->arena, sbk_type_from_resolver(library, r, type.element, binding));
    if (type.kind == KIND_CALLER_PARAMETER && binding)
        decl_foreach(parameter, binding->generics)
            if (parameter->type && str_eq(parameter->name, type.name))
                return parameter->type;
    if (!type.arguments.count)
        return &sbk_unknown;
    sbk_type_vec parts = { 0 };
    for (size_t i = 0; i < type.arguments.count; i++)
        vec_push(r->arena, &parts,
                 sbk_type_from_resolver(library, r, type.arguments.items[i], binding));
    if (type.kind == KIND_GENERIC)
        return sbk_type_with(r->arena, sbk_clr_type(library, type.element), parts);
    return sbk_tuple_of(r->arena, parts);
}

struct str sbk_short_name(const struct sbk_type *type)
{
    if (type->kind == SBK_CLR && type_alias(type->id))
        return str_from(type_alias(type->id));
    size_t dot = type->kind == SBK_CLR ? str_find_last(type->name, '.') : STR_NOT_FOUND;
    return dot == STR_NOT_FOUND ? type->name : str_skip(type->name, dot + 1);
}

/* Whether `= extern` names the type. The path is compared from its end. */
static bool path_names(const struct node *path, struct str dotted)
{
    while (str_strip_suffix(&dotted, path->name) && path->left &&
           str_strip_suffix(&dotted, STR(".")))
        path = path->left;
    return !dotted.len && !path->left;
}

static struct str name_in(const struct module *viewer, const struct sbk_type *type)
{
    if (type->kind == SBK_CLR && !type_alias(type->id))
        decl_foreach(decl, viewer->syntax.declarations)
            if (decl->kind >= DECL_TYPE && decl->kind <= DECL_ENUM && decl->value &&
                path_names(decl->value, type->name))
                return decl->name;
    return sbk_short_name(type);
}

void sbk_append_type(struct buf *out, const struct module *viewer, const struct sbk_type *type)
{
    if (type->kind <= SBK_NEVER) {
        buf_putc(out, type->kind == SBK_NEVER ? '!' : '_');
        return;
    }
    const char *brackets = type->kind == SBK_ARRAY ? "[]" : type->kind == SBK_TUPLE ? "()" : "<>";
    buf_append(out, name_in(viewer, type));
    if (!type->count)
        return;
    buf_putc(out, brackets[0]);
    for (size_t i = 0; i < type->count; i++) {
        buf_puts(out, i ? ", " : "");
        sbk_append_type(out, viewer, type->arguments[i]);
    }
    if (type->kind == SBK_TUPLE && type->count == 1)
        buf_putc(out, ',');
    buf_putc(out, brackets[1]);
}

struct str sbk_type_text(struct arena *arena, const struct module *viewer,
                         const struct sbk_type *type)
{
    struct buf out = { .arena = arena };
    sbk_append_type(&out, viewer, type);
    return buf_str(&out);
}
