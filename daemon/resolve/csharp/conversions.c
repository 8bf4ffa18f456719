/* conversions.c: the conversions that are built into C#. */
#include "resolve/csharp/conversions.h"

/* Variance can recurse without end, as for `class C : IComparer<IComparer<C>>`. */
enum { VARIANCE_STEP_LIMIT = 256 };

#define BIT(type) (1U << (type))

static bool widens(type_id from, type_id to)
{
    enum {
        REAL = BIT(TYPE_F32) | BIT(TYPE_F64) | BIT(TYPE_DECIMAL),
        FROM_U32 = BIT(TYPE_I64) | BIT(TYPE_U64) | REAL,
        FROM_U16 = BIT(TYPE_I32) | BIT(TYPE_U32) | FROM_U32,
    };
    static const unsigned targets[TYPE_DECIMAL + 1] = {
        [TYPE_I8] = BIT(TYPE_I16) | BIT(TYPE_I32) | BIT(TYPE_I64) | REAL,
        [TYPE_I16] = BIT(TYPE_I32) | BIT(TYPE_I64) | REAL,
        [TYPE_I32] = BIT(TYPE_I64) | REAL,
        [TYPE_I64] = REAL,
        [TYPE_U8] = BIT(TYPE_I16) | BIT(TYPE_U16) | FROM_U16,
        [TYPE_U16] = FROM_U16,
        [TYPE_U32] = FROM_U32,
        [TYPE_U64] = REAL,
        [TYPE_CHAR] = BIT(TYPE_U16) | FROM_U16,
        [TYPE_F32] = BIT(TYPE_F64),
    };
    return type_is_numeric(from) && type_is_numeric(to) && (targets[from] & BIT(to));
}

static bool is_subtype(struct resolver *r, type_id from, type_id to, unsigned *steps);

static bool is_same_or_upcast(struct resolver *r, type_id from, type_id to, unsigned *steps)
{
    return from == to || cs_fits_anything(r, from) || cs_fits_anything(r, to) ||
           (cs_is_reference(r, from) && is_subtype(r, from, to, steps));
}

/* Both are forms of one generic definition. */
static bool varies_to(struct resolver *r, type_id from, type_id to, unsigned *steps)
{
    if (++*steps > VARIANCE_STEP_LIMIT)
        return false;

    struct type_list sources = type_get(r, from).arguments, targets = type_get(r, to).arguments;
    for (size_t i = 0; i < targets.count; i++) {
        type_id source = sources.items[i], target = targets.items[i];
        enum variance variance = cs_variance(r, to, i);
        bool fits = variance == VARIANCE_OUT  ? is_same_or_upcast(r, source, target, steps)
                    : variance == VARIANCE_IN ? is_same_or_upcast(r, target, source, steps)
                                              : source == target;
        if (!fits)
            return false;
    }
    return true;
}

/* The element type that an array must have to be a T[] or an IList<T>; or NO_ID. */
static type_id element_of_sequence(const struct resolver *r, type_id type)
{
    type_id element = cs_array_element(r, type);
    return element == NO_ID ? cs_array_interface_element(r, type) : element;
}

static bool is_subtype(struct resolver *r, type_id from, type_id to, unsigned *steps)
{
    type_id element = cs_array_element(r, from);
    if (element != NO_ID && element_of_sequence(r, to) != NO_ID)
        return is_same_or_upcast(r, element, element_of_sequence(r, to), steps);

    struct type target = type_get(r, to);
    if (target.kind != KIND_GENERIC)
        return cs_derives_from(r, from, to);

    type_vec instances = cs_instances_of(r, from, target.element);
    for (size_t i = 0; i < instances.count; i++)
        if (varies_to(r, instances.items[i], to, steps))
            return true;
    return false;
}

enum cs_conversion_kind cs_standard_implicit(struct resolver *r, type_id from, type_id to)
{
    if (from == to)
        return CS_IDENTITY;
    if (type_is_numeric(from) && type_is_numeric(to))
        return widens(from, to) ? CS_NUMERIC : CS_NONE;
    if (cs_fits_anything(r, from) || cs_fits_anything(r, to))
        return CS_IDENTITY;

    type_id source = cs_without_nullable(r, from), wrapped = cs_nullable_underlying(r, to);
    if (cs_is_null(r, from))
        return wrapped != NO_ID || cs_is_reference(r, to) ? CS_NULL : CS_NONE;
    if (wrapped != NO_ID)
        return source == wrapped || widens(source, wrapped) ? CS_NULLABLE : CS_NONE;

    unsigned steps = 0;
    if (cs_is_type_parameter(r, to) && type_has_supertype(r, from, to))
        return CS_BOXING; /* where T : U */
    if (!cs_is_reference(r, to) || (type_get(r, from).flags & TYPE_IS_AGGREGATE) ||
        from == TYPE_VOID || !is_subtype(r, source, to, &steps))
        return CS_NONE;
    return cs_is_reference(r, from) ? CS_REFERENCE : CS_BOXING;
}

static bool holds_constant(type_id to, const struct argument *constant)
{
    static const struct {
        int64_t least, most;
    } ranges[TYPE_U64 + 1] = {
        [TYPE_I8] = { INT8_MIN, INT8_MAX }, [TYPE_I16] = { INT16_MIN, INT16_MAX },
        [TYPE_U8] = { 0, UINT8_MAX },       [TYPE_U16] = { 0, UINT16_MAX },
        [TYPE_U32] = { 0, UINT32_MAX },     [TYPE_U64] = { 0, INT64_MAX },
    };
    int64_t value = constant->value.integer;
    bool may_narrow = constant->type == TYPE_I32 || (constant->type == TYPE_I64 && to == TYPE_U64);
    return may_narrow && to <= TYPE_U64 && ranges[to].most && value >= ranges[to].least &&
           value <= ranges[to].most;
}

enum cs_conversion_kind cs_standard_implicit_value(struct resolver *r, const struct argument *from,
                                                   type_id to)
{
    enum cs_conversion_kind kind = cs_standard_implicit(r, from->type, to);
    if (kind != CS_NONE || from->value.form != VALUE_CONSTANT)
        return kind;
    type_id plain = cs_without_nullable(r, to);
    return !holds_constant(plain, from) ? CS_NONE : plain == to ? CS_CONSTANT : CS_NULLABLE;
}

/* Roslyn takes any numeric zero, 0.0 too. */
bool cs_is_zero_for_enum(const struct resolver *r, const struct argument *from, type_id to)
{
    return from->value.form == VALUE_CONSTANT && !from->value.integer &&
           type_is_numeric(from->type) && from->type != TYPE_CHAR &&
           cs_enum_underlying(r, cs_without_nullable(r, to)) != NO_ID;
}

static bool is_same_or_reference(struct resolver *r, type_id from, type_id to)
{
    return from == to || cs_built_in(r, from, to) == CS_REFERENCE;
}

/* Whether some object could be of both forms of one generic delegate. */
static bool delegates_overlap(struct resolver *r, type_id from, type_id to)
{
    struct type_list sources = type_get(r, from).arguments, targets = type_get(r, to).arguments;
    for (size_t i = 0; i < targets.count; i++) {
        type_id source = sources.items[i], target = targets.items[i];
        enum variance variance = cs_variance(r, to, i);
        bool fits =
            source == target ||
            (variance == VARIANCE_OUT && is_same_or_reference(r, source, target)) ||
            (variance == VARIANCE_IN && cs_is_reference(r, source) && cs_is_reference(r, target));
        if (!fits)
            return false;
    }
    return true;
}

/* An interface, or a class from which an implementation of any interface could derive. */
static bool is_extensible(const struct resolver *r, type_id type)
{
    return cs_array_element(r, type) == NO_ID && !cs_has_flag(r, type, DEFINITION_IS_SEALED);
}

/* Both are reference types. */
static bool is_downcast(struct resolver *r, type_id from, type_id to)
{
    type_id source = element_of_sequence(r, from), target = element_of_sequence(r, to);
    bool has_array = cs_array_element(r, from) != NO_ID || cs_array_element(r, to) != NO_ID;
    if (has_array && source != NO_ID && target != NO_ID)
        return is_same_or_reference(r, source, target);

    if (cs_is_delegate(r, from) && type_definition_id(r, from) == type_definition_id(r, to))
        return delegates_overlap(r, from, to);
    return cs_standard_implicit(r, to, from) == CS_REFERENCE ||
           (cs_is_interface(r, from) && is_extensible(r, to)) ||
           (cs_is_interface(r, to) && is_extensible(r, from));
}

static bool is_number_or_enum(const struct resolver *r, type_id type)
{
    return type_is_numeric(type) || cs_enum_underlying(r, type) != NO_ID;
}

enum cs_conversion_kind cs_built_in(struct resolver *r, type_id from, type_id to)
{
    enum cs_conversion_kind implicit = cs_standard_implicit(r, from, to);
    if (implicit != CS_NONE)
        return implicit;
    if (type_is_numeric(from) && type_is_numeric(to))
        return CS_NUMERIC;

    type_id source = cs_without_nullable(r, from), target = cs_without_nullable(r, to);
    if (source == target || (is_number_or_enum(r, source) && is_number_or_enum(r, target)))
        return source == from && target == to ? CS_ENUM : CS_NULLABLE;

    if ((cs_is_native_integer(r, source) && is_number_or_enum(r, target)) ||
        (cs_is_native_integer(r, target) && is_number_or_enum(r, source)))
        return CS_NATIVE_INTEGER;

    if (cs_is_type_parameter(r, to) && !cs_is_reference(r, to))
        return cs_is_interface(r, from) || cs_derives_from(r, to, from) ? CS_UNBOXING : CS_NONE;
    if (!cs_is_reference(r, from))
        return cs_is_type_parameter(r, from) && cs_is_interface(r, to) ? CS_BOXING : CS_NONE;
    if (cs_is_reference(r, to))
        return is_downcast(r, from, to) ? CS_REFERENCE : CS_NONE;
    return cs_standard_implicit(r, to, from) == CS_BOXING ? CS_UNBOXING : CS_NONE;
}
