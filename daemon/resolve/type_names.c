#include "resolve/type_names.h"

static const struct {
    struct str sobakasu, csharp;
} aliases[] = {
    [TYPE_VOID] = { STR_INIT("()"), STR_INIT("void") },
    [TYPE_OBJECT] = { STR_INIT("object"), STR_INIT("object") },
    [TYPE_STRING] = { STR_INIT("string"), STR_INIT("string") },
    [TYPE_BOOL] = { STR_INIT("bool"), STR_INIT("bool") },
    [TYPE_CHAR] = { STR_INIT("char"), STR_INIT("char") },
    [TYPE_I8] = { STR_INIT("i8"), STR_INIT("sbyte") },
    [TYPE_I16] = { STR_INIT("i16"), STR_INIT("short") },
    [TYPE_I32] = { STR_INIT("i32"), STR_INIT("int") },
    [TYPE_I64] = { STR_INIT("i64"), STR_INIT("long") },
    [TYPE_U8] = { STR_INIT("u8"), STR_INIT("byte") },
    [TYPE_U16] = { STR_INIT("u16"), STR_INIT("ushort") },
    [TYPE_U32] = { STR_INIT("u32"), STR_INIT("uint") },
    [TYPE_U64] = { STR_INIT("u64"), STR_INIT("ulong") },
    [TYPE_F32] = { STR_INIT("f32"), STR_INIT("float") },
    [TYPE_F64] = { STR_INIT("f64"), STR_INIT("double") },
    [TYPE_DECIMAL] = { .csharp = STR_INIT("decimal") },
};

type_id type_by_alias(struct str name)
{
    for (type_id id = 0; name.len && id < COUNT_OF(aliases); id++)
        if (str_eq(name, aliases[id].sobakasu) || str_eq(name, aliases[id].csharp))
            return id;
    return NO_ID;
}

const char *type_alias(type_id type)
{
    return type < COUNT_OF(aliases) ? aliases[type].sobakasu.ptr : NULL;
}

type_id type_by_runtime_name(const struct resolver *r, struct str name)
{
    const struct image *image = r->image;
    string_id key = image_find_string(image, name);
    struct range rows = IMAGE_LOOKUP(image, types_by_name, key);
    range_foreach(i, rows)
        if (image->types[image->types_by_name[i].value].name == key)
            return image->types_by_name[i].value;
    return NO_ID;
}

type_id type_by_source_name(const struct resolver *r, struct str dotted, size_t arity)
{
    const struct image *image = r->image;
    string_id key = image_find_string(image, dotted);
    struct range rows = IMAGE_LOOKUP(image, types_by_name, key);
    range_foreach(i, rows) {
        const struct image_definition *definition =
            &image->definitions[image->types_by_name[i].value];
        if (definition->source_name == key && definition->generic_parameters.count == arity)
            return image->types_by_name[i].value;
    }
    return NO_ID;
}

enum { LONGEST_TOKEN = 512 };

/* The lowest id with that token: of a generic definition with one parameter, or of any other. */
static type_id indexed_token(const struct image *image, struct str token, bool wants_generic)
{
    struct range rows = IMAGE_LOOKUP(image, types_by_token, image_find_string(image, token));
    range_foreach(i, rows) {
        type_id id = image->types_by_token[i].value;
        uint32_t arity =
            id < image->count.definitions ? image->definitions[id].generic_parameters.count : 0;
        if (arity == wants_generic)
            return id;
    }
    return NO_ID;
}

/* SystemCollectionsGenericListUnityEngineObject is a definition's token and then its argument's. */
static type_id generic_by_token(struct resolver *r, struct str token)
{
    for (size_t split = token.len; split-- > 1;) {
        if (token.ptr[split] < 'A' || token.ptr[split] > 'Z')
            continue;
        type_id definition = indexed_token(r->image, str_slice(token, 0, split), true);
        if (definition == NO_ID)
            continue;
        type_id argument = type_by_token(r, str_skip(token, split));
        return argument == NO_ID ? NO_ID
                                 : type_generic(r, definition, (struct type_list){ &argument, 1 });
    }
    return NO_ID;
}

type_id type_by_token(struct resolver *r, struct str token)
{
    type_id type = indexed_token(r->image, token, false);
    if (type != NO_ID || token.len > LONGEST_TOKEN)
        return type;
    if (!str_strip_suffix(&token, STR("Array")))
        return generic_by_token(r, token);
    type = type_by_token(r, token);
    return type == NO_ID ? NO_ID : type_array(r, type);
}

struct nearest type_nearest_names(const struct resolver *r, struct str name)
{
    /* The last segment decides, so that a type in the wrong namespace is found too. */
    struct nearest nearest = nearest_to(str_skip(name, str_find_last(name, '.') + 1));
    for (type_id id = 0; id < r->image->count.definitions; id++) {
        const struct image_definition *definition = &r->image->definitions[id];
        struct str known = image_str(r->image, definition->short_name), bare = known;
        if (str_strip_prefix(&bare, STR(STAND_IN_PREFIX)) && str_eq(bare, nearest.wanted))
            known = bare;
        if (definition->flags & DEFINITION_IS_DECLARED)
            nearest_offer_as(&nearest, known, image_str(r->image, definition->source_name));
    }
    while (nearest.count > 1 && nearest.distances[nearest.count - 1] > nearest.distances[0])
        nearest.count--;
    return nearest;
}

static void append_with_colons(struct buf *out, struct str dotted)
{
    struct str segment;
    while (str_cut(dotted, STR("."), &segment, &dotted)) {
        buf_append(out, segment);
        buf_puts(out, "::");
    }
    buf_append(out, segment);
}

static void append_named(struct buf *out, const struct resolver *r, type_id type,
                         enum type_style style)
{
    if (style != STYLE_FULL && type < COUNT_OF(aliases)) {
        struct str alias = style == STYLE_CSHARP ? aliases[type].csharp : aliases[type].sobakasu;
        buf_append(out, alias);
        if (alias.len)
            return;
    }
    const struct declared_type *declared = type_get(r, type).declared;
    const struct image_definition *definition =
        declared ? &declared->definition : &r->image->definitions[type];
    struct str dotted = name_text(r, definition->source_name);
    if (style == STYLE_SOBAKASU) {
        append_with_colons(out, dotted);
        return;
    }
    if (style != STYLE_FULL && str_strip_prefix(&dotted, name_text(r, definition->space)))
        str_strip_prefix(&dotted, STR("."));
    buf_append(out, dotted);
}

void type_append_list(struct buf *out, const struct resolver *r, struct type_list types,
                      enum type_style style)
{
    for (size_t i = 0; i < types.count; i++) {
        buf_puts(out, i ? ", " : "");
        type_append(out, r, types.items[i], style);
    }
}

void type_append(struct buf *out, const struct resolver *r, type_id type, enum type_style style)
{
    struct type parts = type_get(r, type);
    switch (parts.kind) {
    case KIND_NAMED:
        /* The runtime name tells List`1 from a List without parameters, and parses back. */
        if (style == STYLE_FULL && !parts.declared &&
            r->image->definitions[type].generic_parameters.count)
            buf_append(out, parts.name);
        else
            append_named(out, r, type, style);
        break;
    case KIND_ARRAY:
        buf_puts(out, style == STYLE_SOBAKASU ? "[" : "");
        type_append(out, r, parts.element, style);
        buf_puts(out, style == STYLE_SOBAKASU ? "]" : "[]");
        break;
    case KIND_GENERIC:
        append_named(out, r, parts.element, style);
        buf_putc(out, '<');
        type_append_list(out, r, parts.arguments, style);
        buf_putc(out, '>');
        break;
    case KIND_NEVER:
        buf_putc(out, '!');
        break;
    case KIND_ERROR:
        buf_putc(out, '?');
        break;
    case KIND_NULL:
        buf_puts(out, "null");
        break;
    default:
        buf_append(out, parts.name);
        if (parts.arguments.count) {
            buf_putc(out, '(');
            type_append_list(out, r, parts.arguments, style);
            buf_puts(out, parts.arguments.count == 1 ? ",)" : ")");
        }
    }
}

struct str type_text(const struct resolver *r, type_id type, enum type_style style)
{
    struct buf text = { .arena = r->arena };
    type_append(&text, r, type, style);
    return buf_str(&text);
}

struct str type_token(const struct resolver *r, type_id type)
{
    if (type < r->image->count.types)
        return image_str(r->image, r->image->types[type].token);
    struct type parts = type_get(r, type);
    if (parts.element == NO_ID)
        return type_text(r, type, STYLE_FULL);
    struct str token = type_token(r, parts.element);
    for (size_t i = 0; i < parts.arguments.count; i++)
        token = arena_concat(r->arena, token, type_token(r, parts.arguments.items[i]));
    return parts.kind == KIND_ARRAY ? arena_concat(r->arena, token, STR("Array")) : token;
}
