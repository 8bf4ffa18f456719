/* steps.c: Udon has no conversion instruction. A reference or a box only needs its slot copied;
 * numbers go through System.Convert, which differs from a cast in ways that are made up for here.
 */
#include "resolve/csharp/steps.h"

#include "resolve/answer.h"

static void block(struct resolver *r, struct cs_route *route, type_id from, type_id to)
{
    if (!route->obstacle.len)
        route->obstacle = arena_printf(r->arena, "the conversion from %s to %s",
                                       cs_type_name(r, from), cs_type_name(r, to));
}

static void add_step(struct resolver *r, struct cs_route *route, enum conversion_kind kind,
                     type_id from, type_id to, extern_id via)
{
    vec_push(r->arena, &route->steps,
             (struct conversion){ .kind = kind, .from = from, .to = to, .via = via });
}

static void add_call(struct resolver *r, struct cs_route *route, enum conversion_kind kind,
                     type_id from, type_id to, extern_id via)
{
    if (via == NO_ID)
        block(r, route, from, to);
    add_step(r, route, kind, from, to, via);
}

/* Decimal's own operators are what a C# cast calls. */
static extern_id decimal_operator(const struct resolver *r, type_id from, type_id to)
{
    range_foreach(i, r->image->types[from].operators) {
        const struct image_member *member = &r->image->members[r->image->member_lists[i]];
        struct str name = image_str(r->image, member->name);
        if (member->owner == TYPE_DECIMAL && member->result == to &&
            (member->flags & MEMBER_IS_EXPOSED) &&
            (str_is(name, "op_Implicit") || str_is(name, "op_Explicit")))
            return member->signature;
    }
    return NO_ID;
}

static void add_numeric(struct resolver *r, struct cs_route *route, type_id from, type_id to)
{
    if (from == to)
        return;

    if (from == TYPE_DECIMAL || to == TYPE_DECIMAL) {
        add_call(r, route, CONVERSION_NUMERIC, from, to, decimal_operator(r, from, to));
    } else if ((from == TYPE_CHAR && type_is_floating(to)) ||
               (to == TYPE_CHAR && type_is_floating(from))) {
        /* SystemConvert.__ToSingle__SystemChar__SystemSingle exists, but always throws. */
        add_numeric(r, route, from, TYPE_I32);
        add_numeric(r, route, TYPE_I32, to);
    } else if (type_is_floating(from) && !type_is_floating(to)) {
        /* Convert rounds, where a cast drops the fraction. */
        struct str truncate = STR("SystemMath.__Truncate__SystemDouble__SystemDouble");
        add_numeric(r, route, from, TYPE_F64);
        add_call(r, route, CONVERSION_NUMERIC, TYPE_F64, TYPE_F64,
                 image_find_extern(r->image, truncate));
        add_call(r, route, CONVERSION_NUMERIC, TYPE_F64, to,
                 numeric_conversion_extern(r, TYPE_F64, to));
    } else {
        add_call(r, route, CONVERSION_NUMERIC, from, to, numeric_conversion_extern(r, from, to));
    }
}

/* An enum's slot holds a boxed enum, which Convert reads as an object. Nothing goes the other way.
 */
static void add_enum(struct resolver *r, struct cs_route *route, type_id from, type_id to)
{
    type_id source = cs_enum_underlying(r, from), target = cs_enum_underlying(r, to);
    if (source != NO_ID)
        add_call(r, route, CONVERSION_ENUM, from, source,
                 numeric_conversion_extern(r, TYPE_OBJECT, source));
    add_numeric(r, route, source == NO_ID ? from : source, target == NO_ID ? to : target);
    if (target != NO_ID)
        add_step(r, route, CONVERSION_ENUM, target, to, NO_ID);
}

static void add_user(struct resolver *r, struct cs_route *route, struct cs_conversion conversion)
{
    const struct cs_member *method = &conversion.method;
    const struct image_member *record = &r->image->members[method->id];
    type_id parameter = r->image->parameters[record->parameters.first].type;
    type_id from = cs_member_type(r, method, parameter, (struct type_list){ 0 });
    type_id to = cs_member_type(r, method, record->result, (struct type_list){ 0 });

    cs_route_add_built_in(r, route, conversion.from, from);
    add_call(r, route, CONVERSION_USER, from, to, cs_member_extern(r, method->id, conversion.from));
    cs_route_add_built_in(r, route, to, conversion.to);
}

void cs_route_add(struct resolver *r, struct cs_route *route, struct cs_conversion conversion)
{
    type_id from = conversion.from, to = conversion.to;
    switch (conversion.kind) {
    case CS_IDENTITY:
    case CS_NULL:
    case CS_CONSTANT: /* the caller stores it as the operand's type */
        break;
    case CS_NUMERIC:
        add_numeric(r, route, from, to);
        break;
    case CS_ENUM:
        add_enum(r, route, from, to);
        break;
    case CS_REFERENCE:
        add_step(r, route, CONVERSION_REFERENCE, from, to, NO_ID);
        break;
    case CS_BOXING:
        add_step(r, route, CONVERSION_BOXING, from, to, NO_ID);
        break;
    case CS_UNBOXING:
        add_step(r, route, CONVERSION_UNBOXING, from, to, NO_ID);
        break;
    case CS_USER:
        add_user(r, route, conversion);
        break;
    case CS_NULLABLE: /* Udon has none of these three sorts of type */
    case CS_TUPLE:
    case CS_NATIVE_INTEGER:
    case CS_AMBIGUOUS:
    case CS_NONE:
        block(r, route, from, to);
        break;
    }
}

void cs_route_add_built_in(struct resolver *r, struct cs_route *route, type_id from, type_id to)
{
    cs_route_add(r, route, (struct cs_conversion){ cs_built_in(r, from, to), from, to });
}

/* A cast from decimal throws in C# too. */
static bool may_overflow(struct resolver *r, const struct conversion *step)
{
    bool to_integer = type_is_integer(step->to) || step->to == TYPE_CHAR;
    return step->kind == CONVERSION_NUMERIC && to_integer && step->from != TYPE_DECIMAL &&
           cs_standard_implicit(r, step->from, step->to) == CS_NONE;
}

void cs_route_warn(struct resolver *r, const struct cs_route *route, struct resolution *answer)
{
    for (size_t i = 0; i < route->steps.count; i++) {
        const struct conversion *step = &route->steps.items[i];
        if (may_overflow(r, step))
            answer_diagnose(r, answer, SEVERITY_WARNING, "checked-conversion",
                            "%s throws if the value does not fit in %s, where a C# cast wraps",
                            image_str(r->image, step->via).ptr, cs_type_name(r, step->to));
        if (step->kind == CONVERSION_ENUM && step->via == NO_ID)
            answer_diagnose(r, answer, SEVERITY_WARNING, "enum-from-number",
                            "no extern turns %s into %s; look the number up in a constant array "
                            "of the enum's values",
                            cs_type_name(r, step->from), cs_type_name(r, step->to));
    }
}
