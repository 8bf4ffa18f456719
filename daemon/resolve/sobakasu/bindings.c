/* bindings.c: what `function ... = extern` adds to a call: the abi form, maybe, a return type. */
#include "resolve/sobakasu/rules.h"

static bool abi_type_matches(const struct resolver *r, type_id spelled, type_id declared)
{
    struct type a = type_get(r, spelled), b = type_get(r, declared);
    if (a.kind == KIND_GENERIC && b.kind == KIND_GENERIC && !((a.flags | b.flags) & TYPE_IS_OPEN))
        return a.element == b.element;
    return spelled == declared || a.kind == KIND_ERROR;
}

static enum passing without_in(enum passing passing)
{
    return passing == PASSING_IN ? PASSING_VALUE : passing;
}

bool sobakasu_abi_matches(const struct resolver *r, member_id id, const struct argument_list *abi)
{
    const struct image_member *member = &r->image->members[id];
    if (member->generic_parameters.count || member->parameters.count != abi->count)
        return false;
    for (size_t i = 0; i < abi->count; i++) {
        const struct image_parameter *parameter =
            &r->image->parameters[member->parameters.first + i];
        if (without_in(parameter->passing) != without_in(abi->items[i].passing) ||
            !abi_type_matches(r, abi->items[i].type, parameter->type))
            return false;
    }
    return true;
}

static bool can_be_null(const struct resolver *r, type_id type)
{
    struct type parts = type_get(r, type);
    return !(parts.flags & TYPE_IS_AGGREGATE) && type_shape(r, type) == SHAPE_REFERENCE &&
           (parts.kind == KIND_ARRAY || type_definition_id(r, type) != NO_ID);
}

/* Finds the test that tells Just from Nothing for a type, or explains under `code` why none does.
 */
static bool find_validity_check(struct resolver *r, struct resolution *answer, type_id type,
                                const char *code)
{
    if (!can_be_null(r, type)) {
        answer_diagnose(r, answer, SEVERITY_ERROR, code,
                        "maybe needs a class, an interface or an array, not %s",
                        type_text(r, type, STYLE_SHORT).ptr);
        return false;
    }
    struct query is_valid = { .type = type_by_runtime_name(r, STR("VRC.SDKBase.Utilities")),
                              .member = STR("IsValid"),
                              .staticness = STATIC_ONLY,
                              .arguments = { &(struct argument){ type }, 1 } };
    struct resolution check = { 0 };
    if (is_valid.type != NO_ID)
        resolve_sobakasu(r, &is_valid, &check);
    for (size_t i = 0; i < check.diagnostics.count; i++)
        vec_push(r->arena, &answer->diagnostics, check.diagnostics.items[i]);

    if (check.selected && check.selected->result == TYPE_BOOL) {
        answer->selected->validity_check = check.selected->signature;
        return true;
    }
    if (!check.diagnostics.count)
        answer_diagnose(
            r, answer, SEVERITY_ERROR, code,
            "maybe needs VRC.SDKBase.Utilities.IsValid, returning bool, and the catalog "
            "has none");
    return false;
}

static bool mark_maybe_outputs(struct resolver *r, const struct argument_list *abi,
                               struct resolution *answer)
{
    struct selection *selection = answer->selected;
    size_t next = r->image->members[selection->member].result != TYPE_VOID;
    for (size_t i = 0; i < abi->count; i++) {
        if (without_in(abi->items[i].passing) == PASSING_VALUE)
            continue;
        struct output *output = &selection->outputs.items[next++];
        output->is_maybe = abi->items[i].is_maybe;
        if (output->is_maybe && !find_validity_check(r, answer, output->type, "SBK2164"))
            return false;
    }
    return true;
}

static bool check_declared_result(struct resolver *r, const struct query *query,
                                  struct resolution *answer)
{
    type_id actual = answer->selected->result, declared = *query->declared_result;
    int cost = sobakasu_conversion_cost(r, actual, declared);
    if (cost == 0 || cost == COST_TO_OBJECT)
        return true;
    answer_diagnose(r, answer, SEVERITY_ERROR, query->is_maybe ? "SBK2160" : "SBK2159",
                    "%s gives %s, not the declared %s", query_text(r, query).ptr,
                    type_text(r, actual, STYLE_SHORT).ptr, type_text(r, declared, STYLE_SHORT).ptr);
    return false;
}

static bool binding_holds(struct resolver *r, const struct query *query, struct resolution *answer)
{
    struct selection *selection = answer->selected;
    if (selection->member == NO_ID) {
        answer_diagnose(r, answer, SEVERITY_ERROR, "SBK2157",
                        "%s is a constant, and a binding needs a call", query_text(r, query).ptr);
        return false;
    }
    if (query->abi && !mark_maybe_outputs(r, query->abi, answer))
        return false;
    if (query->is_maybe) {
        if (!find_validity_check(r, answer, selection->result, "SBK2158"))
            return false;
        selection->outputs.items[0].is_maybe = true;
    }
    return !query->declared_result || check_declared_result(r, query, answer);
}

void sobakasu_finish_binding(struct resolver *r, const struct query *query,
                             struct resolution *answer)
{
    bool is_binding = query->abi || query->is_maybe || query->declared_result;
    if (answer->selected && is_binding && !binding_holds(r, query, answer))
        answer->selected = NULL;
}
