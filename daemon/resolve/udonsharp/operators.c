/* operators.c: C#'s own operators, as UdonSharp compiles them. */
#include "resolve/csharp/predefined.h"
#include "resolve/csharp/uses.h"
#include "resolve/udonsharp/judge.h"

static const char *udon_name(const struct cs_operator *op)
{
    static const struct {
        const char *dotnet, *udon;
    } renamed[] = {
        { "op_Multiply", "op_Multiplication" },  { "op_Modulus", "op_Remainder" },
        { "op_BitwiseAnd", "op_LogicalAnd" },    { "op_BitwiseOr", "op_LogicalOr" },
        { "op_ExclusiveOr", "op_LogicalXor" },   { "op_OnesComplement", "op_LogicalXor" },
        { "op_UnaryNegation", "op_UnaryMinus" }, { "op_LogicalNot", "op_UnaryNegation" },
        { "op_Increment", "op_Addition" },       { "op_Decrement", "op_Subtraction" },
    };
    bool keeps_name = op->family == CS_EQUALITY || op->family == CS_RELATIONAL;
    for (size_t i = 0; !keeps_name && i < COUNT_OF(renamed); i++)
        if (str_is(op->name, renamed[i].dotnet))
            return renamed[i].udon;
    return op->name.ptr;
}

static const struct cs_operator *operator_of(const struct judge *j)
{
    return cs_find_operator(j->query->member, j->bound->arguments.count);
}

static const char *text_of(const struct judge *j)
{
    const struct cs_bound *bound = j->bound;
    return cs_operation_text(j->r, j->query->member, bound->choice.formals, bound->arguments.count);
}

static void settle(struct judge *j, extern_id signature)
{
    if (signature != NO_ID)
        j->verdict.signature = judge_allowed(j, signature, NO_ID);
    else
        judge_rule(j, UDONSHARP_NOT_EXPOSED, "the operator %s is not exposed to Udon", text_of(j));
}

static type_id promoted(type_id type)
{
    return type == TYPE_I8 || type == TYPE_U8 || type == TYPE_I16 || type == TYPE_U16 ? TYPE_I32
                                                                                      : type;
}

static bool are_operands_folded(const struct judge *j)
{
    struct argument_list operands = j->bound->arguments;
    return is_folded(j->r, operands.items) && is_folded(j->r, &operands.items[operands.count - 1]);
}

static bool has_null_operand(const struct judge *j)
{
    struct argument_list operands = j->bound->arguments;
    return cs_is_null(j->r, operands.items[0].type) ||
           cs_is_null(j->r, operands.items[operands.count - 1].type);
}

/* Whatever the operator, UdonSharp emits a test of equality for it. */
static void judge_enum(struct judge *j, const struct cs_operator *op, type_id type)
{
    struct resolver *r = j->r;
    bool is_own = is_source_type(r, type);
    bool compares = op->family == CS_EQUALITY || op->family == CS_RELATIONAL;
    if ((compares || !is_own) && op->family != CS_INCREMENT && are_operands_folded(j))
        return;
    if (op->operand_count == 1 || (is_own && !compares)) {
        judge_rule(j, UDONSHARP_NOT_SUPPORTED,
                   "UdonSharp has no operator %s; cast to int, compute, and cast back instead",
                   text_of(j));
        return;
    }

    type_id slot = udonsharp_slot_type(r, type);
    const char *test = str_is(op->symbol, "==") ? "op_Equality" : "op_Inequality";
    j->is_rewritten = true;
    j->lowering = is_own ? NULL : "UdonSharp compares enums with object.Equals";
    settle(j, is_own ? extern_find(r, slot, test, slot, slot, TYPE_BOOL)
                     : extern_find(r, TYPE_OBJECT, "Equals", TYPE_OBJECT, NO_ID, TYPE_BOOL));
    if (op->family != CS_EQUALITY)
        judge_rule(j, UDONSHARP_MISCOMPILES,
                   "UdonSharp compiles %s as !=; cast the operands to int instead", text_of(j));
}

static extern_id operator_extern(struct judge *j, const struct cs_operator *op, type_id left,
                                 type_id right)
{
    struct resolver *r = j->r;
    if (op->family == CS_ADDITION && (left == TYPE_OBJECT || right == TYPE_OBJECT))
        return image_find_extern(r->image, CS_CONCAT_EXTERN);

    /* `~x` is `x ^ ~0`, and `x++` is `x + 1`. */
    j->is_rewritten = op->family == CS_COMPLEMENT || op->family == CS_INCREMENT;
    uint64_t key = id_pair(cs_operator_number(op), left);
    const struct id_entry *known = id_table_find(&r->memos.operators, key);
    if (known)
        return known->id;

    bool keeps_name = left == TYPE_DECIMAL && str_is(op->symbol, "*");
    extern_id signature = extern_find(r, left, keeps_name ? op->name.ptr : udon_name(op), left,
                                      op->operand_count == 2 || j->is_rewritten ? right : NO_ID,
                                      promoted(j->bound->type));
    if (r->lasting)
        id_table_insert(r->lasting, &r->memos.operators, key)->id = signature;
    return signature;
}

/* Beside a number, null goes through System.Convert, which makes it 0. */
static void judge_lifted(struct judge *j, type_id operand)
{
    if (!has_null_operand(j))
        judge_rule(j, UDONSHARP_NOT_SUPPORTED, "UdonSharp has no nullable value types");
    else if (type_is_numeric(operand))
        judge_rule(j, UDONSHARP_MISCOMPILES,
                   "a number is never null, and UdonSharp compiles this null as 0");
}

void judge_predefined(struct judge *j)
{
    struct resolver *r = j->r;
    const struct cs_operator *op = operator_of(j);
    const struct cs_candidate *choice = &j->bound->choice;
    type_id left = choice->formals[0].type, right = choice->formals[op->operand_count - 1].type;

    if (op->family == CS_CONDITIONAL)
        j->lowering = "UdonSharp jumps on the first operand";
    else if (choice->is_lifted)
        judge_lifted(j, cs_without_nullable(r, left));
    else if (left > TYPE_DECIMAL && cs_enum_underlying(r, left) != NO_ID)
        judge_enum(j, op, left);
    else if (right > TYPE_DECIMAL && cs_enum_underlying(r, right) != NO_ID)
        judge_enum(j, op, right);
    else if (op->family != CS_INCREMENT && are_operands_folded(j))
        j->lowering = "UdonSharp computes it while compiling";
    else if (op->family != CS_PLUS)
        settle(j, operator_extern(j, op, left, right));
}

void judge_compound(struct judge *j)
{
    struct resolver *r = j->r;
    const struct cs_operator *op = operator_of(j);
    type_id target = judge_actual(j, j->query->type);
    if (cs_enum_underlying(r, target) != NO_ID) {
        judge_rule(
            j, UDONSHARP_NOT_SUPPORTED,
            "UdonSharp has no operator %.*s= for the enum %s; cast to int, compute, and cast "
            "back instead",
            STR_ARG(op->symbol), cs_type_name(r, target));
        return;
    }

    bool counts_in_int =
        op->family == CS_SHIFT && (target == TYPE_U32 || target == TYPE_I64 || target == TYPE_U64);
    extern_id signature = extern_find(r, target, udon_name(op), target,
                                      counts_in_int ? TYPE_I32 : target, promoted(target));
    if (signature != NO_ID)
        j->verdict.signature = judge_allowed(j, signature, NO_ID);
    else if (operator_extern(j, op, j->bound->choice.formals[0].type,
                             j->bound->choice.formals[1].type) == NO_ID)
        settle(j, NO_ID);
    else
        judge_rule(
            j, UDONSHARP_NOT_EXPOSED,
            "the operator %.*s= on %s is not exposed to Udon; write a = (%s)(a %.*s b) instead",
            STR_ARG(op->symbol), cs_type_name(r, target), cs_type_name(r, target),
            STR_ARG(op->symbol));
}
