/* operators.c: an operator is one that an operand's type declares or, failing that, one of C#'s
 * own. */
#include "resolve/csharp/predefined.h"
#include "resolve/csharp/uses.h"

static type_id parameter_type(const struct resolver *r, const struct image_member *member,
                              bool last)
{
    struct range parameters = member->parameters;
    return parameter_get(r, parameters.first + (last ? parameters.count - 1 : 0))->type;
}

static const struct cs_candidate *find_candidate(cs_candidate_vec candidates, member_id member)
{
    for (size_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].member.id == member)
            return &candidates.items[i];
    return NULL;
}

static bool is_applicable(cs_candidate_vec candidates, member_id member)
{
    for (size_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].member.id == member && candidates.items[i].verdict == CS_APPLICABLE)
            return true;
    return false;
}

/* Goes up the operand's bases as far as the first that has an applicable operator. */
static void add_declared(struct cs_operation *operation, type_id operand, struct str name)
{
    struct resolver *r = operation->r;
    /* What a catalog lists on primitive types stands for the predefined operators. */
    if (operand <= TYPE_DECIMAL)
        return;
    cs_member_vec members = cs_lookup(r, cs_without_nullable(r, operand), name);
    type_id provider = NO_ID;
    for (size_t i = 0; i < members.count; i++) {
        const struct cs_member *member = &members.items[i];
        const struct image_member *record = member_get(r, member->id);
        if (provider != NO_ID && member->owner != provider)
            break;
        if (record->owner <= TYPE_DECIMAL || record->parameters.count != operation->operands.count)
            continue;

        struct type_list none = { 0 };
        if (!find_candidate(operation->candidates, member->id))
            cs_add_operator(operation, *member,
                            cs_member_type(r, member, parameter_type(r, record, false), none),
                            cs_member_type(r, member, parameter_type(r, record, true), none),
                            cs_member_type(r, member, record->result, none));
        if (is_applicable(operation->candidates, member->id))
            provider = member->owner;
    }
}

static type_id last_operand(const struct cs_operation *operation)
{
    return operation->operands.items[operation->operands.count - 1].type;
}

/* Two predefined operators fit more operands than C# allows them. */
static bool is_forbidden(const struct cs_operation *operation, const struct cs_candidate *choice)
{
    type_id left = operation->operands.items[0].type;
    if (choice->member.id != NO_ID)
        return false;
    if (operation->family == CS_EQUALITY && choice->formals[0].type == TYPE_OBJECT)
        return !cs_could_be_same_object(operation->r, left, last_operand(operation));
    return operation->family == CS_MINUS && cs_without_nullable(operation->r, left) == TYPE_U64;
}

/* Any T? can be compared with null, even if T has no `==`. */
static bool bind_test_for_value(const struct cs_operation *operation, struct cs_bound *bound)
{
    struct resolver *r = operation->r;
    type_id left = operation->operands.items[0].type, right = last_operand(operation);
    type_id other = cs_is_null(r, left) ? right : cs_is_null(r, right) ? left : TYPE_VOID;
    if (operation->family != CS_EQUALITY || cs_nullable_underlying(r, other) == NO_ID)
        return false;

    const struct cs_formal formals[] = { { other, other }, { other, other, .parameter = 1 } };
    bound->choice.formals = arena_copy(r->arena, formals, sizeof formals);
    bound->choice.is_lifted = true;
    bound->choice.result = bound->type = TYPE_BOOL;
    return true;
}

const struct argument *cs_compound_value(struct resolver *r, const struct query *query,
                                         const struct cs_bound *bound)
{
    if (bound->type == query->type || !query->arguments.count)
        return NULL;
    if (bound->form != CS_FORM_PREDEFINED || cs_converts(r, bound->type, query->type) ||
        cs_cast(r, bound->type, query->type).kind == CS_NONE)
        return arena_copy(r->arena, &(struct argument){ bound->type }, sizeof(struct argument));
    return cs_find_operator(query->member, 2)->family == CS_SHIFT ? NULL : query->arguments.items;
}

void cs_bind_operator(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    bound->form = CS_FORM_PREDEFINED;
    bound->arguments = cs_with_receiver(r, query);
    const struct cs_operator *op = cs_find_operator(query->member, bound->arguments.count);
    if (!op) {
        cs_fail(bound, CS_NOT_AN_OPERATOR, NO_ID);
        return;
    }
    struct cs_operation operation = { r, op->family, bound->arguments };
    if (cs_fits_anything(r, last_operand(&operation))) {
        bound->outcome = CS_UNKNOWN;
        return;
    }

    add_declared(&operation, query->type, op->name);
    if (last_operand(&operation) != query->type)
        add_declared(&operation, last_operand(&operation), op->name);
    if (!cs_first(operation.candidates, CS_APPLICABLE))
        cs_add_predefined(&operation);

    /* Unlike a method, an operator wins as soon as it is the only one unbeaten. */
    cs_best(r, operation.candidates, bound->arguments);
    bound->candidates = operation.candidates;
    const struct cs_candidate *choice = cs_first(operation.candidates, CS_APPLICABLE);
    if (!choice || is_forbidden(&operation, choice)) {
        if (!bind_test_for_value(&operation, bound))
            cs_fail(bound, CS_NO_OPERATOR, NO_ID);
    } else if (cs_count(operation.candidates, CS_APPLICABLE) > 1) {
        cs_fail(bound, CS_AMBIGUOUS_OPERATOR, NO_ID);
    } else {
        bound->choice = *choice;
        bound->member = choice->member.id;
        bound->type = choice->result;
        bound->form = bound->member == NO_ID ? CS_FORM_PREDEFINED : CS_FORM_MEMBER;
    }
}
