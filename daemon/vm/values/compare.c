#include "vm/values/compare.h"

#include "lang/asset/odin.h"
#include "vm/values/decimal.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"

#include <math.h>

static int reals_order(double a, double b)
{
    return isnan(a) || isnan(b) ? !isnan(a) - !isnan(b) : COMPARE(a, b);
}

bool require_comparable(struct machine *m, const struct value *a, const struct value *b)
{
    if (a->type != b->type || form_of(m, a->type) != FORM_OBJECT || a->object == b->object ||
        !is_struct_type(m, a->type))
        return true;
    return stop(m, "Comparing one %s with another is not built in", type_name(m, a->type));
}

/* Unity's vectors and matrices compare their parts with ==, and its other structs with Equals. */
static bool parts_equal(const struct machine *m, const struct value *a, const struct value *b)
{
    const struct parts *parts = parts_of(m, a->type);
    bool is_vector = a->type == m->known[KNOWN_VECTOR2] || a->type == m->known[KNOWN_VECTOR3] ||
                     a->type == m->known[KNOWN_VECTOR4] || a->type == m->known[KNOWN_MATRIX];
    for (size_t i = 0; i < parts->count; i++) {
        struct value x = part_get(m, parts, a, i), y = part_get(m, parts, b, i);
        if (!values_equal(m, &x, &y) || (is_vector && isnan(x.f32)))
            return false;
    }
    return true;
}

static bool tokens_equal(const struct machine *m, const struct value *a, const struct value *b)
{
    if (a->token_type != b->token_type || a->token_type == TOKEN_ERROR)
        return a->token_type == b->token_type && a->token_error == b->token_error;
    struct value x = token_content(m, a), y = token_content(m, b);
    return values_equal(m, &x, &y);
}

bool values_equal(const struct machine *m, const struct value *a, const struct value *b)
{
    if (a->type != b->type)
        return false;
    switch (form_of(m, a->type)) {
    case FORM_NULL:
        return true;
    case FORM_INTEGER:
    case FORM_TICKS:
        return a->integer == b->integer;
    case FORM_PARTS:
        return parts_equal(m, a, b);
    case FORM_DECIMAL:
        return !decimal_order(a->decimal, b->decimal);
    case FORM_TOKEN:
        return tokens_equal(m, a, b);
    case FORM_OBJECT:
        return a->object == b->object ||
               (a->type == TYPE_STRING && a->object->length == b->object->length &&
                !units_order(units_of(a), units_of(b)));
    default:
        return !reals_order(value_real(a), value_real(b));
    }
}

uint32_t value_hash(const struct machine *m, const struct value *value)
{
    enum form form = form_of(m, value->type);
    uint64_t bits = 0;
    if (value->type == TYPE_STRING)
        return (uint32_t)str_hash((struct str){ (const char *)value->object->units,
                                                value->object->length * sizeof(uint16_t) });
    if (form == FORM_TOKEN && value->token_type != TOKEN_ERROR) {
        struct value content = token_content(m, value);
        return value_hash(m, &content);
    }
    for (size_t i = 0; form == FORM_PARTS && i < parts_of(m, value->type)->count; i++) {
        struct value part = part_get(m, parts_of(m, value->type), value, i);
        bits = bits * 31 + value_hash(m, &part);
    }
    if (form == FORM_INTEGER || form == FORM_TICKS)
        bits = (uint64_t)value->integer;
    else if (form == FORM_OBJECT)
        bits = (uintptr_t)value->object;
    else if ((form == FORM_F32 || form == FORM_F64) && fabs(value_real(value)) > 0)
        bits = value_bits(value);
    return (uint32_t)str_hash(STR_OF_OBJECT(bits));
}

int units_order(struct units a, struct units b)
{
    for (size_t i = 0; i < a.len && i < b.len; i++) {
        if (a.ptr[i] != b.ptr[i])
            return a.ptr[i] - b.ptr[i];
    }
    return (int)a.len - (int)b.len;
}

/* Hyphens and apostrophes count only as a last resort, and are left out here. */
static int collation_rank(uint16_t unit)
{
    static const char order[] =
        " !\"#$%&()*,./:;?@[\\]^_`{|}~+<=>0123456789abcdefghijklmnopqrstuvwxyz";
    const char *found = unit && unit < 0x80 ? strchr(order, ascii_lower((char)unit)) : NULL;
    return found ? (int)(found - order) : -1;
}

bool units_collate(struct machine *m, struct units a, struct units b, bool ignores_case, int *order)
{
    int by_case = 0;
    for (size_t i = 0; i < a.len || i < b.len; i++) {
        bool has_both = i < a.len && i < b.len;
        if (has_both && a.ptr[i] == b.ptr[i])
            continue;
        int x = i < a.len ? collation_rank(a.ptr[i]) : 0,
            y = i < b.len ? collation_rank(b.ptr[i]) : 0;
        if (x < 0 || y < 0)
            return stop(m, "The culture's order of U+%04X is not built in; only an ordinal one is",
                        x < 0 ? a.ptr[i] : b.ptr[i]);
        if (!has_both || x != y) {
            *order = has_both ? COMPARE(x, y) : COMPARE(a.len, b.len);
            return true;
        }
        if (!by_case && !ignores_case)
            by_case = COMPARE(b.ptr[i], a.ptr[i]); /* a small letter comes first */
    }
    *order = by_case;
    return true;
}

static bool tokens_order(struct machine *m, const struct value *a, const struct value *b,
                         int *order)
{
    struct value x = token_content(m, a), y = token_content(m, b);
    bool is_alike = a->token_type == b->token_type;
    *order = COMPARE(a->token_type, b->token_type);
    if (token_is_number(a) && token_is_number(b) && (!is_alike || a->token_type == TOKEN_SBYTE))
        *order = reals_order(value_real(&x), value_real(&y));
    else if (is_alike && (token_is_number(a) || a->token_type == TOKEN_STRING))
        return values_order(m, &x, &y, order);
    else if (is_alike && (a->token_type == TOKEN_LIST || a->token_type == TOKEN_DICTIONARY))
        *order = COMPARE(container_count(a->object), container_count(b->object));
    else if (is_alike && a->token_type == TOKEN_ERROR)
        *order = COMPARE(a->token_error, b->token_error);
    return true;
}

bool values_order(struct machine *m, const struct value *a, const struct value *b, int *order)
{
    enum form form = form_of(m, a->type);
    *order = (a->type != TYPE_VOID) - (b->type != TYPE_VOID);
    if (a->type == TYPE_VOID || b->type == TYPE_VOID)
        return true;
    if (a->type != b->type)
        return halt(m, "A %s cannot be compared with a %s", type_name(m, a->type),
                    type_name(m, b->type));
    if (a->type == TYPE_STRING)
        return units_collate(m, units_of(a), units_of(b), false, order);
    if (form == FORM_TOKEN)
        return tokens_order(m, a, b, order);

    if (a->type == TYPE_U64)
        *order = COMPARE((uint64_t)a->integer, (uint64_t)b->integer);
    else if (type_is_primitive(a->type) && number_width(a->type) <= 2)
        *order = (int)(a->integer - b->integer);
    else if (form == FORM_INTEGER || form == FORM_TICKS)
        *order = COMPARE(a->integer, b->integer);
    else if (form == FORM_DECIMAL)
        *order = decimal_order(a->decimal, b->decimal);
    else if (type_is_floating(a->type))
        *order = reals_order(value_real(a), value_real(b));
    else
        return halt(m, "A %s has no order", type_name(m, a->type));
    return true;
}

bool values_search(struct machine *m, const struct value *values, int64_t start, int64_t count,
                   const struct value *wanted, int64_t *index)
{
    int64_t low = start, high = start + count - 1;
    while (low <= high) {
        int order;
        *index = low + (high - low) / 2;
        if (!values_order(m, &values[*index], wanted, &order))
            return false;
        if (!order)
            return true;
        if (order < 0)
            low = *index + 1;
        else
            high = *index - 1;
    }
    *index = ~low;
    return true;
}
