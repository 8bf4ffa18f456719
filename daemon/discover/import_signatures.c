/* import_signatures.c: types as signature blobs spell them (ECMA-335 II.23.2.12). */
#include "discover/import.h"

enum element {
    ELEMENT_POINTER = 0x0f,
    ELEMENT_BY_REFERENCE = 0x10,
    ELEMENT_VALUE_TYPE = 0x11,
    ELEMENT_CLASS = 0x12,
    ELEMENT_TYPE_PARAMETER = 0x13,
    ELEMENT_ARRAY = 0x14,
    ELEMENT_GENERIC = 0x15,
    ELEMENT_FUNCTION_POINTER = 0x1b,
    ELEMENT_VECTOR = 0x1d,
    ELEMENT_METHOD_PARAMETER = 0x1e,
    ELEMENT_REQUIRED_MODIFIER = 0x1f,
    ELEMENT_OPTIONAL_MODIFIER = 0x20,
};

enum { RANK_LIMIT = 32, SIGNATURE_BYTES_LIMIT = 4096 };

static const char *const built_in_names[] = {
    [0x01] = "System.Void",   [0x02] = "System.Boolean", [0x03] = "System.Char",
    [0x04] = "System.SByte",  [0x05] = "System.Byte",    [0x06] = "System.Int16",
    [0x07] = "System.UInt16", [0x08] = "System.Int32",   [0x09] = "System.UInt32",
    [0x0a] = "System.Int64",  [0x0b] = "System.UInt64",  [0x0c] = "System.Single",
    [0x0d] = "System.Double", [0x0e] = "System.String",  [0x16] = "System.TypedReference",
    [0x18] = "System.IntPtr", [0x19] = "System.UIntPtr", [0x1c] = "System.Object",
};

struct type_reader {
    const struct import_scope *scope;
    struct model *model;
    struct cursor *bytes;
    enum category class_guess; /* a signature says "class" of interfaces too */
    bool has_pointer;
};

static const struct model_ref *read_type(struct type_reader *reader, unsigned depth);

static const struct model_ref *malformed(const struct type_reader *reader)
{
    metadata_damaged(reader->scope->metadata, "a signature is malformed");
    return NULL;
}

static const struct model_ref *import_definition(const struct import_scope *scope,
                                                 metadata_token token, enum category guess)
{
    const struct definition *definition =
        assemblies_resolve(scope->importer->assemblies, scope->assembly, token);
    return definition ? &import_type(scope->importer, definition, guess)->ref : NULL;
}

static void skip_modifiers(struct cursor *bytes)
{
    while (cursor_peek(*bytes) == ELEMENT_REQUIRED_MODIFIER ||
           cursor_peek(*bytes) == ELEMENT_OPTIONAL_MODIFIER) {
        cursor_u8(bytes);
        cursor_compressed(bytes);
    }
}

/* Named ::= (CLASS | VALUETYPE) Token */
static const struct model_ref *read_named(struct type_reader *reader, uint32_t element)
{
    if (element != ELEMENT_CLASS && element != ELEMENT_VALUE_TYPE)
        return malformed(reader);
    enum category guess = element == ELEMENT_CLASS ? reader->class_guess : CATEGORY_STRUCT;
    reader->class_guess = CATEGORY_CLASS;
    metadata_token token = metadata_read_type_token(reader->scope->metadata, reader->bytes);
    return import_definition(reader->scope, token, guess);
}

/* Generic ::= GENERICINST Named Count Type* */
static const struct model_ref *read_generic(struct type_reader *reader, unsigned depth)
{
    const struct model_ref *definition = read_named(reader, cursor_u8(reader->bytes));
    uint32_t count = cursor_compressed(reader->bytes);
    if (!definition || !count || count != definition->type->generic_parameters.count)
        return malformed(reader);

    model_ref_vec arguments = { 0 };
    bool is_itself = definition->type == reader->scope->type;
    for (uint32_t i = 0; i < count; i++) {
        const struct model_ref *argument = read_type(reader, depth + 1);
        if (!argument)
            return NULL;
        is_itself &= argument->kind == REF_TYPE_PARAMETER && argument->number == i;
        vec_push(reader->model->arena, &arguments, argument);
    }
    /* Reflection cannot tell Memory<T> inside Memory<T> from its definition, nor can a catalog. */
    return is_itself ? definition : model_generic_ref(reader->model, definition->type, arguments);
}

/* Array ::= SZARRAY Type | ARRAY Type Rank Count Size* Count LowerBound* */
static const struct model_ref *read_array(struct type_reader *reader, bool has_shape,
                                          unsigned depth)
{
    const struct model_ref *element = read_type(reader, depth + 1);
    if (!element)
        return NULL;
    uint32_t rank = has_shape ? cursor_compressed(reader->bytes) : 1;
    for (int list = 0; has_shape && list < 2; list++)
        for (uint32_t n = cursor_compressed(reader->bytes); n > 0 && !reader->bytes->failed; n--)
            cursor_compressed(reader->bytes);
    if (!rank || rank > RANK_LIMIT)
        return malformed(reader);
    return model_array_ref(reader->model, element, rank);
}

/* Parameter ::= (VAR | MVAR) Index */
static const struct model_ref *read_parameter(struct type_reader *reader, enum ref_kind kind,
                                              size_t arity)
{
    uint32_t index = cursor_compressed(reader->bytes);
    return index < arity ? model_parameter_ref(reader->model, kind, index) : malformed(reader);
}

/* Function ::= FNPTR Convention Count Result Parameter*
 * It is read only to get past it, so any of its types can stand for it. */
static const struct model_ref *read_function(struct type_reader *reader, unsigned depth)
{
    cursor_u8(reader->bytes);
    uint32_t count = cursor_compressed(reader->bytes);
    const struct model_ref *last = read_type(reader, depth + 1);
    for (; last && count > 0; count--)
        last = read_type(reader, depth + 1);
    return last;
}

static const struct model_ref *read_built_in(struct type_reader *reader, uint32_t element)
{
    if (element >= COUNT_OF(built_in_names) || !built_in_names[element])
        return malformed(reader);
    struct str name = str_from(built_in_names[element]);
    struct model_type *type = model_find_type(reader->model, name);
    if (!type)
        type = import_named(reader->scope->importer, name);
    return type ? &type->ref : malformed(reader);
}

static const struct model_ref *read_type(struct type_reader *reader, unsigned depth)
{
    if (depth >= TYPE_NESTING_LIMIT || reader->bytes->rest.len > SIGNATURE_BYTES_LIMIT)
        return malformed(reader);
    skip_modifiers(reader->bytes);
    const struct import_scope *scope = reader->scope;
    uint32_t element = cursor_u8(reader->bytes);
    switch (element) {
    case ELEMENT_POINTER:
    case ELEMENT_BY_REFERENCE:
        reader->has_pointer = true;
        return read_type(reader, depth + 1);
    case ELEMENT_FUNCTION_POINTER:
        reader->has_pointer = true;
        return read_function(reader, depth);
    case ELEMENT_CLASS:
    case ELEMENT_VALUE_TYPE:
        return read_named(reader, element);
    case ELEMENT_GENERIC:
        return read_generic(reader, depth);
    case ELEMENT_VECTOR:
    case ELEMENT_ARRAY:
        return read_array(reader, element == ELEMENT_ARRAY, depth);
    case ELEMENT_TYPE_PARAMETER:
        return read_parameter(reader, REF_TYPE_PARAMETER, scope->type->generic_parameters.count);
    case ELEMENT_METHOD_PARAMETER:
        return read_parameter(reader, REF_METHOD_PARAMETER, scope->method_arity);
    default:
        return read_built_in(reader, element);
    }
}

static const struct model_ref *read_whole_type(const struct import_scope *scope,
                                               struct cursor *bytes, enum category class_guess)
{
    struct type_reader reader = { scope, scope->importer->model, bytes, class_guess };
    const struct model_ref *type = read_type(&reader, 0);
    if (bytes->failed)
        return malformed(&reader);
    return reader.has_pointer ? NULL : type;
}

const struct model_ref *import_signature_type(const struct import_scope *scope,
                                              struct cursor *signature, bool *is_by_reference)
{
    skip_modifiers(signature);
    *is_by_reference = cursor_peek(*signature) == ELEMENT_BY_REFERENCE;
    if (*is_by_reference)
        cursor_u8(signature);
    return read_whole_type(scope, signature, CATEGORY_CLASS);
}

const struct model_ref *import_token(const struct import_scope *scope, metadata_token token,
                                     enum category guess)
{
    if (token_table(token) != TABLE_TYPE_SPEC)
        return import_definition(scope, token, guess);
    struct cursor blob = metadata_blob(scope->metadata, TYPE_SPEC_SIGNATURE, token_row(token));
    return read_whole_type(scope, &blob, guess);
}
