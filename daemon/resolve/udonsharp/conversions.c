/* conversions.c: the externs with which UdonSharp converts. What it has no rule for, it copies. */
#include "resolve/answer.h"
#include "resolve/csharp/uses.h"
#include "resolve/udonsharp/judge.h"

#include <stdlib.h>

enum { LARGEST_TABLED_ENUM_VALUE = 2048 };

bool is_folded(const struct resolver *r, const struct argument *value)
{
    return value->value.form == VALUE_CONSTANT || value->value.form == VALUE_DEFAULT ||
           value->value.form == VALUE_FOLDED || cs_is_null(r, value->type);
}

static bool is_real(type_id type)
{
    return type_is_floating(type) || type == TYPE_DECIMAL;
}

static extern_id step(struct judge *j, enum conversion_kind kind, type_id from, type_id to,
                      extern_id via)
{
    if (via == NO_ID)
        judge_rule(j, UDONSHARP_NOT_EXPOSED, "the conversion from %s to %s is not exposed to Udon",
                   cs_type_name(j->r, from), cs_type_name(j->r, to));
    vec_push(j->r->arena, &j->steps, (struct conversion){ j->argument, kind, from, to, via });
    return judge_allowed(j, via, NO_ID);
}

static extern_id convert(struct judge *j, type_id from, type_id to)
{
    return from == to
               ? NO_ID
               : step(j, CONVERSION_NUMERIC, from, to, numeric_conversion_extern(j->r, from, to));
}

static extern_id convert_number(struct judge *j, type_id from, type_id to)
{
    if (is_real(from) && type_is_integer(to)) {
        /* Convert rounds, where a cast drops the fraction. */
        type_id wide = from == TYPE_DECIMAL ? from : TYPE_F64;
        type_id math = type_by_runtime_name(j->r, STR("System.Math"));
        convert(j, from, wide);
        step(j, CONVERSION_NUMERIC, wide, wide,
             math == NO_ID ? NO_ID : extern_find(j->r, math, "Truncate", wide, NO_ID, wide));
        return convert(j, wide, to);
    }
    if ((from == TYPE_CHAR && is_real(to)) || (is_real(from) && to == TYPE_CHAR)) {
        convert_number(j, from, TYPE_U16);
        convert(j, TYPE_U16, to);
        return NO_ID; /* neither half stands for the whole */
    }
    return convert(j, from, to);
}

static bool fits_in_table(const struct resolver *r, type_id type)
{
    range_foreach(i, type_definition(r, type)->constants)
        if (strtoll(image_str(r->image, r->image->constants[i].value).ptr, NULL, 10) >
            LARGEST_TABLED_ENUM_VALUE)
            return false;
    return true;
}

/* An enum of the user's is its integer. Any other is boxed, and is looked up in an array, even
 * where the number is a constant. */
static extern_id convert_enum(struct judge *j, type_id from, type_id to, bool folds)
{
    struct resolver *r = j->r;
    type_id source = udonsharp_slot_type(r, from), target = udonsharp_slot_type(r, to);
    if (folds && cs_enum_underlying(r, target) == NO_ID)
        return NO_ID;
    if (cs_enum_underlying(r, source) != NO_ID && type_is_integer(target))
        return step(j, CONVERSION_ENUM, from, to,
                    numeric_conversion_extern(r, TYPE_OBJECT, target));
    if (type_is_integer(source) && type_is_integer(target) && target != to)
        return convert(j, source, target);
    if (!type_is_integer(source) || cs_enum_underlying(r, target) == NO_ID)
        return NO_ID;

    if (!fits_in_table(r, target))
        judge_rule(j, UDONSHARP_NOT_SUPPORTED,
                   "UdonSharp cannot turn a number into %s, which has values above %d; use its "
                   "named constants instead",
                   cs_type_name(r, to), LARGEST_TABLED_ENUM_VALUE);
    j->lowering = "UdonSharp looks the number up in an array of the enum's values";
    if (!folds)
        convert(j, source, TYPE_I32);
    return NO_ID;
}

static extern_id convert_by_operator(struct judge *j, struct cs_conversion conversion)
{
    if (!member_is_declared(j->r, conversion.method.id))
        return step(j, CONVERSION_USER, conversion.from, conversion.to,
                    judge_member_extern(j, &conversion.method, (struct type_list){ 0 }));
    judge_rule(
        j, UDONSHARP_NOT_SUPPORTED,
        "%s cannot be used: UdonSharp does not support user-defined operators; call a static "
        "method instead",
        member_brief(j->r, conversion.method.id).ptr);
    return NO_ID;
}

extern_id judge_conversion(struct judge *j, const struct argument *value,
                           struct cs_conversion conversion)
{
    type_id from = judge_actual(j, conversion.from), to = judge_actual(j, conversion.to);
    if (from != conversion.from || to != conversion.to)
        conversion = cs_cast(j->r, from, to);

    bool folds = is_folded(j->r, value);
    switch (conversion.kind) {
    case CS_NUMERIC:
        return folds ? NO_ID : convert_number(j, from, to);
    case CS_ENUM:
    case CS_CONSTANT:
        return convert_enum(j, from, to, folds);
    case CS_BOXING:
        if (value->value.form == VALUE_CONSTANT) /* any other has its slot already */
            judge_type(j, from);
        return NO_ID;
    case CS_UNBOXING:
        return from == TYPE_OBJECT && (type_is_integer(to) || is_real(to)) ? convert(j, from, to)
                                                                           : NO_ID;
    case CS_USER:
        return cs_is_null(j->r, from) ? NO_ID : convert_by_operator(j, conversion);
    default:
        return NO_ID;
    }
}

static bool may_be_refused(enum cs_conversion_kind kind)
{
    return kind == CS_NUMERIC || kind == CS_USER || kind == CS_CONSTANT || kind == CS_BOXING;
}

void judge_arguments(struct judge *j)
{
    const struct cs_bound *bound = j->bound;
    size_t skipped = bound->is_extension || j->query->kind == QUERY_OPERATOR;
    for (size_t i = 0; i < bound->arguments.count && !judge_has_refused(j); i++) {
        const struct cs_formal *formal = &bound->choice.formals[i];
        const struct argument *argument = &bound->arguments.items[i];
        j->argument = i;
        if (may_be_refused(formal->conversion))
            judge_conversion(j, argument, cs_implicit_value(j->r, argument, formal->type));
        if (judge_has_refused(j) && i >= skipped)
            j->verdict.argument = i - skipped;
    }
    j->argument = SIZE_MAX;
}
