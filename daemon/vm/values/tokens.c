#include "vm/values/tokens.h"

#include "vm/values/text.h"

static const struct {
    const char *name;
    type_id content;
} token_types[TOKEN_TYPE_COUNT] = {
    { "Null", TYPE_VOID },        { "Boolean", TYPE_BOOL }, { "SByte", TYPE_I8 },
    { "Byte", TYPE_U8 },          { "Short", TYPE_I16 },    { "UShort", TYPE_U16 },
    { "Int", TYPE_I32 },          { "UInt", TYPE_U32 },     { "Long", TYPE_I64 },
    { "ULong", TYPE_U64 },        { "Float", TYPE_F32 },    { "Double", TYPE_F64 },
    { "String", TYPE_STRING },    { "DataList" },           { "DataDictionary" },
    { "Reference", TYPE_OBJECT }, { "Error", TYPE_STRING },
};

const char *token_type_name(int64_t type)
{
    return type >= 0 && type < TOKEN_TYPE_COUNT ? token_types[type].name : "?";
}

const char *data_error_name(int64_t error)
{
    static const char *const names[DATA_ERROR_COUNT] = {
        "None",          "KeyDoesNotExist", "TypeMismatch", "TypeUnsupported", "ValueUnsupported",
        "UnableToParse", "IndexOutOfRange",
    };
    return error >= 0 && error < DATA_ERROR_COUNT ? names[error] : "?";
}

type_id token_content_type(const struct machine *m, enum token_type type)
{
    if (type == TOKEN_LIST || type == TOKEN_DICTIONARY)
        return m->known[type == TOKEN_LIST ? KNOWN_LIST : KNOWN_DICTIONARY];
    return token_types[type].content;
}

enum token_type token_type_for(const struct machine *m, type_id content)
{
    enum token_type type = TOKEN_NULL;
    while (type < TOKEN_REFERENCE && token_content_type(m, type) != content)
        type++;
    return type;
}

struct value token_content(const struct machine *m, const struct value *token)
{
    if (token->token_type == TOKEN_REFERENCE)
        return token->object->items[0];
    if (token->token_type == TOKEN_ERROR && !token->object)
        return (struct value){ 0 };
    return integer_value(token_content_type(m, token->token_type), token->integer);
}

static struct value token_of(const struct machine *m, enum token_type type, int64_t bits)
{
    return (struct value){ .integer = bits,
                           .token_type = (uint8_t)type,
                           .type = m->known[KNOWN_TOKEN] };
}

bool token_refer(struct machine *m, const struct value *content, struct value *out)
{
    struct value box;
    if (form_of(m, content->type) == FORM_TOKEN)
        return stop(m, "A DataToken that refers to another is not built in");
    if (!new_array(m, type_array(m->resolver, TYPE_OBJECT), 1, &box))
        return false;
    box.object->items[0] = *content;
    *out = token_of(m, TOKEN_REFERENCE, box.integer);
    return true;
}

bool token_wrap(struct machine *m, const struct value *content, struct value *out)
{
    enum token_type type = token_type_for(m, content->type);
    if (type == TOKEN_REFERENCE)
        return token_refer(m, content, out);
    *out = token_of(m, type, type == TOKEN_NULL ? 0 : content->integer);
    return true;
}

bool token_fail(struct machine *m, enum data_error error, struct str message, struct value *out)
{
    struct value text = { 0 };
    m->text.len = 0;
    if (message.len && !string_from_utf8(m, message, &text))
        return false;
    *out = token_of(m, TOKEN_ERROR, text.integer);
    out->token_error = (uint8_t)error;
    return true;
}
