/* data_tokens.c: the members of DataToken. */
#include "vm/builtins/builtins.h"
#include "vm/values/compare.h"
#include "vm/values/numbers.h"
#include "vm/values/tokens.h"
#include "vm/world/scene.h"

#include <math.h>

#define FROM(type) (1U << TOKEN_##type)
#define SMALL_INTEGERS (FROM(SBYTE) | FROM(BYTE) | FROM(SHORT) | FROM(USHORT))
#define INTEGERS (SMALL_INTEGERS | FROM(INT) | FROM(UINT) | FROM(LONG) | FROM(ULONG))

/* The other kinds of token that the getter of each kind accepts. */
static const unsigned widenings[TOKEN_TYPE_COUNT] = {
    [TOKEN_SHORT] = FROM(SBYTE) | FROM(BYTE),
    [TOKEN_USHORT] = FROM(BYTE),
    [TOKEN_INT] = SMALL_INTEGERS,
    [TOKEN_UINT] = FROM(BYTE) | FROM(USHORT),
    [TOKEN_LONG] = SMALL_INTEGERS | FROM(INT),
    [TOKEN_ULONG] = FROM(BYTE) | FROM(USHORT) | FROM(UINT),
    [TOKEN_FLOAT] = INTEGERS,
    [TOKEN_DOUBLE] = INTEGERS | FROM(FLOAT),
    [TOKEN_STRING] = FROM(ERROR),
};

static bool is_enum_operand(const struct call *call, size_t operand)
{
    return is_enum_type(call->m, operand_type(call, operand));
}

static bool wrap(const struct call *call)
{
    struct machine *m = call->m;
    if (is_enum_operand(call, 0))
        return token_fail(m, (uint8_t)call->v[0]->integer,
                          call->count == 3 ? text_operand(call, 1) : STR(""), call->result);
    if (token_type_for(m, operand_type(call, 0)) == TOKEN_REFERENCE)
        return token_refer(m, call->v[0], call->result);
    return token_wrap(m, call->v[0], call->result);
}

static bool unwrap(const struct call *call)
{
    struct machine *m = call->m;
    const struct value *token = call->v[0];
    if (is_enum_operand(call, 1))
        return give(call,
                    is_called(call, "get_TokenType") ? token->token_type : token->token_error);
    enum token_type wanted = token_type_for(m, result_type(call));
    struct value content = token_content(m, token);
    if (token->token_type != wanted && !(widenings[wanted] >> token->token_type & 1))
        return halt(m, "Attempted to access %s token as %s", token_type_name(token->token_type),
                    token_type_name(wanted));
    if (token->token_type == TOKEN_INT && wanted == TOKEN_LONG)
        return give(call, (uint32_t)content.integer); /* as in the SDK, even if it is negative */
    if (token->token_type != wanted && token_is_number(token))
        return !number_convert(&content, call->result);
    *call->result = content;
    return true;
}

static bool classify(const struct call *call)
{
    const struct value *token = call->v[0];
    struct value content = token_content(call->m, token);
    if (is_called(call, "get_IsNumber"))
        return give(call, token_is_number(token));
    bool is_gone = is_called(call, "get_IsNull") && token->token_type == TOKEN_REFERENCE &&
                   !is_alive(call->m, &content);
    return give(call, token->token_type == TOKEN_NULL || is_gone);
}

/* Against a number, any kind of number will do; against a token, the kinds must agree. */
static bool token_is(const struct call *call, const struct value *token, size_t operand)
{
    struct machine *m = call->m;
    const struct value *other = call->v[operand];
    struct value content = token_content(m, token);
    type_id declared = operand_type(call, operand);
    if (other->type == token->type) {
        struct value its = token_content(m, other);
        bool is_nan = type_is_floating(its.type) && isnan(value_real(&its));
        return values_equal(m, token, other) &&
               (!is_nan || declared == TYPE_OBJECT || is_called(call, "Equals"));
    }
    if (is_enum_operand(call, operand))
        return token->token_type == TOKEN_ERROR && token->token_error == other->integer;
    if (type_is_numeric(declared) && token_is_number(token) &&
        (content.type != declared || type_is_floating(declared)))
        return value_real(&content) == value_real(other);
    bool is_alike = token->token_type == token_type_for(m, declared) ||
                    (declared == TYPE_OBJECT && token->token_type == TOKEN_NULL);
    return is_alike && values_equal(m, &content, other);
}

static bool equal(const struct call *call)
{
    size_t own = operand_type(call, 0) != call->m->known[KNOWN_TOKEN];
    return give(call, token_is(call, call->v[own], !own) != is_called(call, "op_Inequality"));
}

static bool compare(const struct call *call)
{
    int order = 1;
    return (call->v[0]->type != call->v[1]->type ||
            values_order(call->m, call->v[0], call->v[1], &order)) &&
           give(call, order);
}

static bool bitcast(const struct call *call)
{
    struct machine *m = call->m;
    int64_t from = call->v[0]->token_type, to = call->v[1]->integer;
    if (MIN(from, to) < TOKEN_BOOLEAN || MAX(from, to) > TOKEN_DOUBLE)
        return halt(m, "Attempted to bitcast a %s token to %s", token_type_name(from),
                    token_type_name(to));
    struct value content = token_content(m, call->v[0]);
    content = value_from_bits(token_content_type(m, (enum token_type)to), value_bits(&content));
    return token_wrap(m, &content, call->result);
}

const struct builtin token_builtins[] = {
    { "DataToken.ctor|op_Implicit ...", wrap },
    { "DataToken.get_Is* DataToken Boolean", classify },
    { "DataToken.get_*|op_Explicit DataToken any", unwrap },
    { "DataToken.Equals|op_Equality|op_Inequality any any Boolean", equal },
    { "DataToken.CompareTo DataToken any Int32", compare },
    { "DataToken.Bitcast DataToken enum DataToken", bitcast },
    { 0 },
};
