/* decode.c: guesses a member from a signature that matches none in the catalog.
 *
 * These are members of unexposed bases (SystemType.__get_Name__SystemString) and operators without
 * a record. The text shows neither staticness nor the difference between ref and out.
 */
#include "catalog/compiler/builder.h"
#include "catalog/mangle.h"
#include "catalog/signature.h"

/* VRC_Pickup has two parts, and a generic's arguments add theirs. */
enum { TOKEN_PART_LIMIT = 8 };

type_id builder_type_by_token(struct builder *b, struct str token)
{
    for (unsigned rank = 0; rank < TYPE_NESTING_LIMIT; rank++) {
        const struct map_entry *entry = map_find(&b->token_ids, token);
        if (entry) {
            type_id type = (type_id)entry->number;
            while (rank--)
                type = builder_array(b, type);
            return type;
        }
        if (!str_strip_suffix(&token, STR("Array")))
            break;
    }
    return NO_ID;
}

static type_id decode_type(struct builder *b, struct image_member *member, struct str token)
{
    bool is_array = str_is(token, "TArray");
    if (!is_array && !str_is(token, "T")) {
        type_id type = builder_type_by_token(b, token);
        return type != NO_ID ? type : builder_leaf_type(b, KIND_OPAQUE, token, 0);
    }
    if (!member->generic_parameters.count) {
        member->generic_parameters = (struct range){ (uint32_t)b->generic_parameters.count, 1 };
        vec_push(b->arena, &b->generic_parameters, { builder_string(b, STR("T")) });
    }
    type_id parameter = builder_leaf_type(b, KIND_METHOD_PARAMETER, STR("T"), 0);
    return is_array ? builder_array(b, parameter) : parameter;
}

static bool is_by_reference(struct builder *b, struct str *token)
{
    return builder_type_by_token(b, *token) == NO_ID && str_strip_suffix(token, STR("Ref"));
}

/* Tokens are joined by "_" and may hold it too, so the longest known one wins. */
static size_t first_token_length(struct builder *b, struct str tokens)
{
    size_t best = 0, parts = 0;
    for (size_t end = 1; end <= tokens.len && parts < TOKEN_PART_LIMIT; end++) {
        if (end < tokens.len && tokens.ptr[end] != '_')
            continue;
        struct str token = str_slice(tokens, 0, end);
        is_by_reference(b, &token);
        if (!parts++ || builder_type_by_token(b, token) != NO_ID)
            best = end;
    }
    return best;
}

static void decode_parameters(struct builder *b, struct image_member *member, struct str tokens)
{
    member->parameters.first = (uint32_t)b->parameters.count;
    while (tokens.len && member->parameters.count < PARAMETER_COUNT_LIMIT) {
        struct str token = str_slice(tokens, 0, first_token_length(b, tokens));
        tokens = str_skip(tokens, MIN(token.len + 1, tokens.len));

        struct image_parameter parameter = { 0 };
        parameter.passing = is_by_reference(b, &token) ? PASSING_REF : PASSING_VALUE;
        parameter.type = decode_type(b, member, token);
        if (member_is_setter(member) && !tokens.len)
            buf_puts(&b->scratch, "value");
        else
            buf_printf(&b->scratch, "arg%u", member->parameters.count);
        parameter.name = builder_scratch_string(b);
        vec_push(b->arena, &b->parameters, parameter);
        member->parameters.count++;
    }
}

/* The parts of "name__parameters__result", where the middle one may be absent. */
struct tail {
    struct str name, parameters, result;
};

/* Also turns the tail's name into the member's. */
static enum member_kind decode_kind(struct tail *tail)
{
    if (str_is(tail->name, "ctor")) {
        tail->name = STR("new");
        return MEMBER_CONSTRUCTOR;
    }
    if (str_strip_prefix(&tail->name, STR("get_")))
        return MEMBER_PROPERTY_GETTER;
    if (tail->parameters.len && str_strip_prefix(&tail->name, STR("set_")))
        return MEMBER_PROPERTY_SETTER;
    if (tail->result.len && str_strip_prefix(&tail->name, STR("set_"))) {
        tail->parameters = tail->result; /* __set_scale__SystemSingle has no result part */
        tail->result = STR("");
        return MEMBER_FIELD_SETTER;
    }
    if (!tail->parameters.len || !str_starts_with(tail->name, STR("op_")))
        return MEMBER_METHOD;

    /* op_UnaryNegation is Udon's name for ! on a Boolean, and .NET's for - on anything else. */
    struct str original = mangle_operator_original(tail->name);
    if (original.len &&
        (!str_is(tail->name, "op_UnaryNegation") || str_is(tail->parameters, "SystemBoolean")))
        tail->name = original;
    return MEMBER_OPERATOR;
}

member_id decode_extern(struct builder *b, extern_id id, type_id host)
{
    struct str host_text, rest;
    struct tail tail = { 0 };
    str_cut(builder_str(b, id), AFTER_HOST, &host_text, &rest);
    str_cut(rest, STR("__"), &tail.name, &rest);
    if (!str_cut(rest, STR("__"), &tail.parameters, &tail.result))
        tail = (struct tail){ tail.name, .result = rest };

    struct image_member member = { .flags = MEMBER_IS_EXPOSED | MEMBER_IS_DECODED,
                                   .owner = host,
                                   .signature = id };
    member.kind = decode_kind(&tail);
    member.name = builder_string(b, tail.name);
    /* VRCInstantiate.__Instantiate__... has a host that is no type. */
    if (member.kind == MEMBER_CONSTRUCTOR || member.kind == MEMBER_OPERATOR ||
        b->types.items[host].kind == KIND_OPAQUE)
        member.flags |= MEMBER_IS_STATIC;
    decode_parameters(b, &member, tail.parameters);
    member.result = tail.result.len ? decode_type(b, &member, tail.result) : TYPE_VOID;
    vec_push(b->arena, &b->members, member);
    return (member_id)b->members.count - 1;
}
