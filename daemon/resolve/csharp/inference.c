/* inference.c: each argument bounds the type parameters that its parameter mentions; then each
 * type parameter is fixed to the one bound that agrees with all the others. */
#include "resolve/csharp/generics.h"

enum relation { EXACT, LOWER, UPPER };

struct bound {
    uint32_t parameter;
    enum relation relation;
    type_id type;
};

struct inference {
    struct resolver *r;
    VEC(struct bound) bounds;
    unsigned depth;
};

static void infer(struct inference *inference, enum relation relation, type_id actual,
                  type_id formal);

/* Only references vary: an int[] is no object[]. */
static void infer_part(struct inference *inference, enum relation relation, type_id actual,
                       type_id formal)
{
    infer(inference, cs_is_reference(inference->r, actual) ? relation : EXACT, actual, formal);
}

/* Both are forms of one generic definition. */
static void infer_arguments(struct inference *inference, enum relation relation, type_id actual,
                            type_id formal)
{
    static const enum relation opposite[] = { [EXACT] = EXACT, [LOWER] = UPPER, [UPPER] = LOWER };
    struct type_list actuals = type_get(inference->r, actual).arguments;
    struct type_list formals = type_get(inference->r, formal).arguments;
    for (size_t i = 0; i < formals.count; i++) {
        enum variance variance = cs_variance(inference->r, formal, i);
        enum relation part = variance == VARIANCE_OUT  ? relation
                             : variance == VARIANCE_IN ? opposite[relation]
                                                       : EXACT;
        if (cs_are_alike_tuples(inference->r, actual, formal))
            infer(inference, relation, actuals.items[i], formals.items[i]);
        else
            infer_part(inference, part, actuals.items[i], formals.items[i]);
    }
}

static void infer_structure(struct inference *inference, enum relation relation, type_id actual,
                            type_id formal)
{
    struct resolver *r = inference->r;
    bool is_upper = relation == UPPER;
    type_id narrow = is_upper ? formal : actual, wide = is_upper ? actual : formal;

    type_id narrow_element = cs_array_element(r, narrow), wide_element = cs_array_element(r, wide);
    if (wide_element == NO_ID && relation != EXACT)
        wide_element = cs_array_interface_element(r, wide);
    if (narrow_element != NO_ID && wide_element != NO_ID) {
        infer_part(inference, relation, is_upper ? wide_element : narrow_element,
                   is_upper ? narrow_element : wide_element);
        return;
    }

    struct type generic = type_get(r, wide);
    if (generic.kind != KIND_GENERIC)
        return;
    type_vec instances = cs_instances_of(r, narrow, generic.element);
    if (instances.count != 1 || (relation == EXACT && instances.items[0] != narrow))
        return;
    infer_arguments(inference, relation, is_upper ? actual : instances.items[0],
                    is_upper ? instances.items[0] : formal);
}

static void infer(struct inference *inference, enum relation relation, type_id actual,
                  type_id formal)
{
    struct type target = type_get(inference->r, formal);
    if (target.kind == KIND_METHOD_PARAMETER) {
        vec_push(inference->r->arena, &inference->bounds,
                 (struct bound){ target.number, relation, actual });
    } else if ((target.flags & TYPE_IS_OPEN) && inference->depth < TYPE_NESTING_LIMIT) {
        inference->depth++;
        infer_structure(inference, relation, actual, formal);
        inference->depth--;
    }
}

static bool satisfies_bounds(const struct inference *inference, uint32_t parameter, type_id type)
{
    for (size_t i = 0; i < inference->bounds.count; i++) {
        const struct bound *bound = &inference->bounds.items[i];
        if (bound->parameter != parameter)
            continue;
        bool holds = bound->relation == LOWER   ? cs_converts(inference->r, bound->type, type)
                     : bound->relation == UPPER ? cs_converts(inference->r, type, bound->type)
                                                : type == bound->type;
        if (!holds)
            return false;
    }
    return true;
}

type_id cs_widest(struct resolver *r, type_vec types)
{
    type_id widest = NO_ID;
    for (size_t i = 0; i < types.count; i++) {
        size_t j = 0;
        while (j < types.count && cs_converts(r, types.items[j], types.items[i]))
            j++;
        if (j < types.count)
            continue;
        if (widest != NO_ID && widest != types.items[i])
            return NO_ID; /* Vector2 and Vector3 convert both ways */
        widest = types.items[i];
    }
    return widest;
}

static type_id fix(const struct inference *inference, uint32_t parameter)
{
    type_vec viable = { 0 };
    for (size_t i = 0; i < inference->bounds.count; i++) {
        const struct bound *bound = &inference->bounds.items[i];
        if (bound->parameter == parameter && satisfies_bounds(inference, parameter, bound->type))
            vec_push(inference->r->arena, &viable, bound->type);
    }

    return cs_widest(inference->r, viable);
}

bool cs_infer(struct resolver *r, size_t arity, const struct cs_formal *formals,
              struct argument_list arguments, struct type_list *inferred)
{
    struct inference inference = { .r = r };
    for (size_t i = 0; i < arguments.count; i++) {
        type_id actual = arguments.items[i].type;
        bool is_by_value =
            formals[i].passing == PASSING_VALUE ||
            (formals[i].passing == PASSING_IN && arguments.items[i].passing == PASSING_VALUE);
        if (actual != TYPE_VOID && !cs_is_null(r, actual) && !cs_fits_anything(r, actual))
            infer(&inference, is_by_value ? LOWER : EXACT, actual, formals[i].declared);
    }

    type_id *types = arena_array(r->arena, type_id, arity);
    for (uint32_t i = 0; i < arity; i++) {
        types[i] = fix(&inference, i);
        if (types[i] == NO_ID)
            return false;
    }
    *inferred = (struct type_list){ types, arity };
    return true;
}
