/* operators.c: an operator is one that an operand's type declares or, failing that, one of C#'s
 * own. Udon has externs for most of the latter, hosted on the primitive types. */
#include "resolve/csharp/binding.h"
#include "resolve/csharp/predefined.h"

static const struct operator_rule {
    const char *symbol;
    size_t operand_count;
    enum cs_operator_family family;
    const char *name; /* where .NET has none, Udon's */
} rules[] = {
    { "+", 1, CS_PLUS },
    { "-", 1, CS_MINUS },
    { "!", 1, CS_NOT },
    { "~", 1, CS_COMPLEMENT },
    { "+", 2, CS_ADDITION },
    { "-", 2, CS_SUBTRACTION },
    { "*", 2, CS_MULTIPLICATIVE },
    { "/", 2, CS_MULTIPLICATIVE },
    { "%", 2, CS_MULTIPLICATIVE },
    { "<<", 2, CS_SHIFT },
    { ">>", 2, CS_SHIFT },
    { "&", 2, CS_BITWISE },
    { "|", 2, CS_BITWISE },
    { "^", 2, CS_BITWISE },
    { "&&", 2, CS_CONDITIONAL, "op_ConditionalAnd" },
    { "||", 2, CS_CONDITIONAL, "op_ConditionalOr" },
    { "<", 2, CS_RELATIONAL },
    { "<=", 2, CS_RELATIONAL },
    { ">", 2, CS_RELATIONAL },
    { ">=", 2, CS_RELATIONAL },
    { "==", 2, CS_EQUALITY },
    { "!=", 2, CS_EQUALITY },
};

static const struct operator_rule *find_rule(const struct cs_binding *b)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].operand_count == b->arguments.count &&
            str_is(b->query->member, rules[i].symbol))
            return &rules[i];
    return NULL;
}

static struct str name_of(const struct operator_rule *rule)
{
    return rule->name ? str_from(rule->name)
                      : operator_name(str_from(rule->symbol), rule->operand_count);
}

/* "int * float", or "-int". */
static const char *spell(const struct cs_binding *b, type_id left, type_id right)
{
    struct str symbol = b->query->member;
    if (b->arguments.count == 1)
        return arena_printf(b->r->arena, "%.*s%s", STR_ARG(symbol), cs_type_name(b->r, left)).ptr;
    return arena_printf(b->r->arena, "%s %.*s %s", cs_type_name(b->r, left), STR_ARG(symbol),
                        cs_type_name(b->r, right))
        .ptr;
}

static const char *spell_candidate(const struct cs_binding *b, const struct cs_candidate *candidate)
{
    return spell(b, candidate->formals[0].type, candidate->formals[1].type);
}

static type_id last_operand(const struct cs_binding *b)
{
    return b->arguments.items[b->arguments.count - 1].type;
}

static type_id parameter_type(const struct resolver *r, const struct image_member *member,
                              bool last)
{
    struct range parameters = member->parameters;
    return r->image->parameters[parameters.first + (last ? parameters.count - 1 : 0)].type;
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
    cs_member_vec members = cs_lookup(r, cs_without_nullable(r, operand), name);
    type_id provider = NO_ID;
    for (size_t i = 0; i < members.count; i++) {
        const struct cs_member *member = &members.items[i];
        const struct image_member *record = &r->image->members[member->id];
        if (provider != NO_ID && member->owner != provider)
            break;
        /* What a catalog lists on primitive types stands for the predefined operators. */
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

/* An enum computes as its underlying type, and a small integer as an int. */
static type_id computed_as(struct resolver *r, type_id type)
{
    type_id underlying = cs_enum_underlying(r, type);
    if (underlying == NO_ID)
        return type;
    return cs_standard_implicit(r, underlying, TYPE_I32) == CS_NONE ? underlying : TYPE_I32;
}

static extern_id predefined_extern(struct resolver *r, const struct operator_rule *rule,
                                   const struct cs_candidate *choice)
{
    type_id left = choice->formals[0].type, right = choice->formals[1].type;
    if (left == TYPE_OBJECT || right == TYPE_OBJECT) {
        if (rule->family == CS_ADDITION)
            return image_find_extern(
                r->image, STR("SystemString.__Concat__SystemObject_SystemObject__SystemString"));
    } else if (cs_enum_underlying(r, left) != NO_ID || cs_enum_underlying(r, right) != NO_ID) {
        left = right = computed_as(r, cs_enum_underlying(r, left) != NO_ID ? left : right);
    }
    if (left > TYPE_DECIMAL)
        return NO_ID;

    member_vec members = members_named(r, left, name_of(rule));
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *member = &r->image->members[members.items[i]];
        if ((member->flags & MEMBER_IS_EXPOSED) &&
            member->parameters.count == rule->operand_count &&
            parameter_type(r, member, false) == left && parameter_type(r, member, true) == right)
            return member->signature;
    }
    return NO_ID;
}

static struct str advice_for(const struct operator_rule *rule, const struct cs_candidate *choice)
{
    if (choice->is_lifted)
        return STR("Udon has no nullable value types");
    if (rule->family == CS_COMPLEMENT)
        return STR("write x ^ ~0 with a constant");
    if (strcmp(rule->symbol, "%") == 0)
        return STR("write a - a / b * b");
    return (struct str){ 0 };
}

static void select_predefined(const struct cs_binding *b, const struct operator_rule *rule,
                              struct cs_candidate choice)
{
    struct resolver *r = b->r;
    if (!cs_check_arguments(b, &choice))
        return;

    struct str obstacle = { 0 };
    extern_id signature = predefined_extern(r, rule, &choice);
    if (signature != NO_ID) {
        choice.member.id = r->image->externs[signature].member;
        obstacle = cs_select(b, &choice, signature, choice.result);
    } else if (rule->family == CS_PLUS && !choice.is_lifted) {
        obstacle = cs_select_conversion(b, cs_implicit(r, b->query->type, choice.result));
    }

    if (!b->answer->selected)
        cs_report_unexposed(b,
                            arena_printf(r->arena, "the operator %s%s%.*s",
                                         spell_candidate(b, &choice), obstacle.len ? " with " : "",
                                         STR_ARG(obstacle)),
                            obstacle.len ? STR("") : advice_for(rule, &choice));
    else if (rule->family == CS_CONDITIONAL)
        cs_warning(b, "no-short-circuit",
                   "the extern needs both operands; to skip the second as "
                   "C# does, jump on the first instead");
}

/* Two predefined operators fit more operands than C# allows them. */
static bool is_forbidden(const struct cs_binding *b, const struct operator_rule *rule,
                         const struct cs_candidate *choice)
{
    type_id left = b->query->type;
    if (choice->member.id != NO_ID)
        return false;
    if (rule->family == CS_EQUALITY && choice->formals[0].type == TYPE_OBJECT)
        return !cs_could_be_same_object(b->r, left, last_operand(b));
    return rule->family == CS_MINUS && cs_without_nullable(b->r, left) == TYPE_U64;
}

/* Any T? can be compared with null, even if T has no `==`. */
static bool tests_for_value(const struct cs_binding *b, const struct operator_rule *rule)
{
    type_id left = b->query->type, right = last_operand(b);
    type_id other = cs_is_null(b->r, left) ? right : cs_is_null(b->r, right) ? left : TYPE_VOID;
    return rule->family == CS_EQUALITY && cs_nullable_underlying(b->r, other) != NO_ID;
}

static void report_failure(const struct cs_binding *b, cs_candidate_vec candidates,
                           bool is_ambiguous)
{
    bool is_unary = b->arguments.count == 1;
    const char *operation = spell(b, b->query->type, last_operand(b));
    if (is_ambiguous) {
        struct buf rivals = { .arena = b->r->arena };
        for (size_t i = 0; i < candidates.count; i++)
            if (candidates.items[i].verdict == CS_APPLICABLE)
                buf_printf(&rivals, "%s%s", rivals.len ? " and " : "",
                           spell_candidate(b, &candidates.items[i]));
        cs_error(b, is_unary ? "CS0035" : "CS0034", "%s is ambiguous between %s", operation,
                 buf_str(&rivals).ptr);
    } else {
        cs_error(b, is_unary ? "CS0023" : "CS0019", "C# has no operator for %s", operation);
    }
    for (size_t i = 0; i < candidates.count; i++)
        cs_list_candidate(b, &candidates.items[i]);
}

void cs_bind_operator(const struct cs_binding *b)
{
    const struct operator_rule *rule = find_rule(b);
    if (!rule) {
        cs_error(b, b->arguments.count == 1 ? "CS1019" : "CS1020",
                 "'%.*s' is not an operator with %zu operand%s; for += or ++, ask about +",
                 STR_ARG(b->query->member), b->arguments.count, plural_s(b->arguments.count));
        return;
    }
    if (cs_fits_anything(b->r, last_operand(b)))
        return;

    struct cs_operation operation = { b->r, rule->family, b->arguments };
    for (size_t i = 0; i < b->arguments.count; i++)
        add_declared(&operation, b->arguments.items[i].type, name_of(rule));
    if (!cs_first(operation.candidates, CS_APPLICABLE))
        cs_add_predefined(&operation);

    /* Unlike a method, an operator wins as soon as it is the only one unbeaten. */
    cs_best(b->r, operation.candidates, b->arguments);
    const struct cs_candidate *choice = cs_first(operation.candidates, CS_APPLICABLE);
    bool fails = !choice || is_forbidden(b, rule, choice);
    if (fails && tests_for_value(b, rule))
        cs_report_unexposed(b, STR("the HasValue of a nullable value"), STR(""));
    else if (fails)
        report_failure(b, operation.candidates, false);
    else if (cs_count(operation.candidates, CS_APPLICABLE) > 1)
        report_failure(b, operation.candidates, true);
    else if (choice->member.id == NO_ID)
        select_predefined(b, rule, *choice);
    else
        cs_select_member(b, choice, operation.candidates);
}
