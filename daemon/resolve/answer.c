#include "resolve/answer.h"

void answer_diagnose(struct resolver *r, struct resolution *answer, enum severity severity,
                     const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str message = arena_vprintf(r->arena, format, args);
    va_end(args);
    vec_push(r->arena, &answer->diagnostics, { code, severity, message });
}

void answer_reject(struct resolver *r, struct resolution *answer, member_id member,
                   extern_id signature, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str reason = arena_vprintf(r->arena, format, args);
    va_end(args);
    vec_push(r->arena, &answer->candidates, { member, signature, reason });
}

struct selection *answer_select_value(struct resolver *r, struct resolution *answer, type_id type)
{
    struct selection *selection = arena_new(r->arena, struct selection);
    selection->member = selection->signature = selection->validity_check = NO_ID;
    selection->result = type;
    if (type != TYPE_VOID)
        vec_push(r->arena, &selection->outputs, { type });
    return answer->selected = selection;
}

struct selection *answer_select(struct resolver *r, struct resolution *answer, member_id member,
                                extern_id signature, type_id receiver,
                                struct type_list type_arguments)
{
    struct plan plan = plan_for_member(r, member, receiver, type_arguments);
    bool returns = plan.count && plan.operands[plan.count - 1].role == ROLE_RESULT;
    struct selection *selection =
        answer_select_value(r, answer, returns ? plan.operands[plan.count - 1].type : TYPE_VOID);
    selection->member = member;
    selection->signature = signature;
    selection->plan = plan;
    for (size_t i = 0; i < plan.count; i++)
        if (plan.operands[i].role == ROLE_ARGUMENT && plan.operands[i].direction != DIRECTION_IN)
            vec_push(r->arena, &selection->outputs, { plan.operands[i].type });
    return selection;
}

bool answer_enum_constant(struct resolver *r, const struct query *query, struct resolution *answer)
{
    if (query->kind != QUERY_GET || query->staticness == INSTANCE_ONLY || query->arguments.count ||
        query->type_arguments.count)
        return false;
    uint32_t index = enum_constant(r, query->type, query->member);
    if (index == NO_ID)
        return false;
    answer_select_value(r, answer, query->type)->constant =
        image_str(r->image, r->image->constants[index].value);
    return true;
}

bool query_admits(const struct query *query, const struct image_member *member)
{
    if (query->kind == QUERY_NEW)
        return member->kind == MEMBER_CONSTRUCTOR;
    if (query->kind == QUERY_OPERATOR || query->kind == QUERY_CONVERT)
        return member->kind == MEMBER_OPERATOR;
    if (query->staticness == (member->flags & MEMBER_IS_STATIC ? INSTANCE_ONLY : STATIC_ONLY))
        return false;
    if (query->kind == QUERY_METHOD)
        return member->kind == MEMBER_METHOD;
    return query->kind == QUERY_GET ? member_is_getter(member) : member_is_setter(member);
}

static const struct {
    size_t operand_count;
    struct str symbol, name;
} operators[] = {
#define OPERATOR(symbol, operand_count, family, name)                                              \
    { operand_count, STR_INIT(symbol), STR_INIT("op_" name) },
#define CSHARP_OPERATOR(...)
#include "resolve/operators.def"
#undef CSHARP_OPERATOR
#undef OPERATOR
};

struct str operator_name(struct str symbol, size_t operand_count)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].operand_count == operand_count && str_eq(operators[i].symbol, symbol))
            return operators[i].name;
    return STR("");
}

struct str operator_symbol(struct str name)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (str_eq(operators[i].name, name))
            return operators[i].symbol;
    return STR("");
}

extern_id numeric_conversion_extern(const struct resolver *r, type_id from, type_id to)
{
    struct str target = type_token(r, to), name = target;
    str_strip_prefix(&name, STR("System"));
    const struct str parts[] = { STR("SystemConvert.__To"), name,      STR("__"),
                                 type_token(r, from),       STR("__"), target };
    struct buf signature = { .arena = r->arena };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buf_append(&signature, parts[i]);
    return image_find_extern(r->image, buf_str(&signature));
}
