/* user_conversions.c: choosing among op_Implicit and op_Explicit.
 *
 * A user-defined conversion is one operator with at most one standard conversion on each side. The
 * operator must have both the most specific source and the most specific target of those that fit.
 */
#include "resolve/csharp/conversions.h"

enum side { SOURCE, TARGET };

struct option {
    struct cs_member method;
    type_id types[TARGET + 1];
};

struct search {
    struct resolver *r;
    const struct argument *value; /* what is converted */
    type_id types[TARGET + 1];
    bool is_cast;
    VEC(struct option) options;
};

/* Whether a value flows by a standard implicit conversion between a type that is `outer`, nearer to
 * the caller's, and one that is `inner`, nearer to the operator. */
static bool flows(const struct search *search, enum side side, type_id outer, type_id inner)
{
    return side == SOURCE ? cs_standard_implicit(search->r, outer, inner) != CS_NONE
                          : cs_standard_implicit(search->r, inner, outer) != CS_NONE;
}

/* The same from the caller's own end, where a constant may narrow. */
static bool is_reached(const struct search *search, enum side side, type_id inner)
{
    return side == SOURCE ? cs_standard_implicit_value(search->r, search->value, inner) != CS_NONE
                          : flows(search, side, search->types[side], inner);
}

static bool fits(const struct search *search, enum side side, type_id type)
{
    return is_reached(search, side, type) ||
           (search->is_cast && flows(search, side, type, search->types[side]));
}

/* An operator between value types also serves their nullable forms. */
static struct option lifted_as_needed(const struct search *search, struct option option)
{
    struct resolver *r = search->r;
    bool from_nullable = cs_nullable_underlying(r, search->types[SOURCE]) != NO_ID;
    bool to_nullable = cs_nullable_underlying(r, search->types[TARGET]) != NO_ID;
    if (from_nullable && (search->is_cast || !cs_is_plain_value(r, search->types[TARGET])))
        option.types[SOURCE] = cs_lift(r, option.types[SOURCE]);
    if (to_nullable)
        option.types[TARGET] = cs_lift(r, option.types[TARGET]);
    return option;
}

static bool is_listed(const struct search *search, member_id member)
{
    for (size_t i = 0; i < search->options.count; i++)
        if (search->options.items[i].method.id == member)
            return true;
    return false;
}

static void add_options(struct search *search, enum side side, struct str name)
{
    struct resolver *r = search->r;
    type_id type = cs_without_nullable(r, search->types[side]);
    if (type == TYPE_OBJECT || type == TYPE_BOOL || type_is_numeric(type) ||
        cs_array_element(r, type) != NO_ID || cs_enum_underlying(r, type) != NO_ID)
        return;

    cs_member_vec methods = cs_lookup(r, type, name);
    for (size_t i = 0; i < methods.count; i++) {
        const struct cs_member *method = &methods.items[i];
        const struct image_member *record = member_get(r, method->id);
        if (record->parameters.count != 1 || is_listed(search, method->id))
            continue;

        type_id parameter = parameter_get(r, record->parameters.first)->type;
        struct option option = { .method = *method };
        option.types[SOURCE] = cs_member_type(r, method, parameter, (struct type_list){ 0 });
        option.types[TARGET] = cs_member_type(r, method, record->result, (struct type_list){ 0 });
        option = lifted_as_needed(search, option);
        if (fits(search, SOURCE, option.types[SOURCE]) &&
            fits(search, TARGET, option.types[TARGET]))
            vec_push(r->arena, &search->options, option);
    }
}

/* The type closest to the wanted one: among those reached implicitly, if there are any. */
static type_id most_specific(const struct search *search, enum side side)
{
    type_id wanted = search->types[side];
    type_vec implicit = { 0 }, explicit = { 0 };
    for (size_t i = 0; i < search->options.count; i++) {
        type_id type = search->options.items[i].types[side];
        if (type == wanted)
            return type;
        type_vec *group = is_reached(search, side, type) ? &implicit : &explicit;
        vec_push(search->r->arena, group, type);
    }

    const type_vec *types = implicit.count ? &implicit : &explicit;
    for (size_t i = 0; i < types->count; i++) {
        type_id type = types->items[i];
        size_t j = 0;
        while (j < types->count && (implicit.count ? flows(search, side, type, types->items[j])
                                                   : flows(search, side, types->items[j], type)))
            j++;
        if (j == types->count)
            return type;
    }
    return NO_ID;
}

static bool converts_items(struct resolver *r, type_id from, type_id to, bool is_cast)
{
    struct type_list sources = type_get(r, from).arguments, targets = type_get(r, to).arguments;
    for (size_t i = 0; i < targets.count; i++)
        if ((is_cast ? cs_cast : cs_implicit)(r, sources.items[i], targets.items[i]).kind ==
            CS_NONE)
            return false;
    return true;
}

static struct cs_conversion user_defined(struct resolver *r, const struct argument *value,
                                         type_id to, bool is_cast)
{
    type_id from = value->type;
    struct cs_conversion conversion = { .kind = CS_NONE, .from = from, .to = to };
    if (MAX(from, to) <= TYPE_DECIMAL && from != TYPE_STRING && to != TYPE_STRING)
        return conversion;
    if (cs_is_interface(r, from) || cs_is_interface(r, to))
        return conversion;
    if (cs_are_alike_tuples(r, from, to)) {
        conversion.kind = converts_items(r, from, to, is_cast) ? CS_TUPLE : CS_NONE;
        return conversion;
    }

    struct search search = { .r = r, .value = value, .types = { from, to }, .is_cast = is_cast };
    for (enum side side = SOURCE; side <= TARGET; side++) {
        add_options(&search, side, STR("op_Implicit"));
        if (is_cast)
            add_options(&search, side, STR("op_Explicit"));
    }
    if (!search.options.count)
        return conversion;

    type_id source = most_specific(&search, SOURCE), target = most_specific(&search, TARGET);
    size_t matches = 0;
    for (size_t i = 0; i < search.options.count; i++) {
        const struct option *option = &search.options.items[i];
        if (option->types[SOURCE] == source && option->types[TARGET] == target) {
            conversion.method = option->method;
            matches++;
        }
    }
    conversion.kind = matches == 1 ? CS_USER : CS_AMBIGUOUS;
    if (conversion.kind == CS_AMBIGUOUS) {
        conversion.method = search.options.items[0].method;
        conversion.rival = search.options.items[search.options.count - 1].method;
    }
    return conversion;
}

struct cs_conversion cs_implicit_value(struct resolver *r, const struct argument *from, type_id to)
{
    if (from->type == to)
        return (struct cs_conversion){ .kind = CS_IDENTITY, .from = to, .to = to };
    enum cs_conversion_kind kind = cs_standard_implicit_value(r, from, to);
    if (kind == CS_NONE && cs_is_zero_for_enum(r, from, to))
        kind = cs_nullable_underlying(r, to) == NO_ID ? CS_CONSTANT : CS_NULLABLE;
    if (kind != CS_NONE)
        return (struct cs_conversion){ .kind = kind, .from = from->type, .to = to };
    return user_defined(r, from, to, false);
}

struct cs_conversion cs_cast_value(struct resolver *r, const struct argument *from, type_id to)
{
    enum cs_conversion_kind kind = cs_built_in(r, from->type, to);
    if (kind != CS_NONE)
        return (struct cs_conversion){ .kind = kind, .from = from->type, .to = to };
    return user_defined(r, from, to, true);
}
