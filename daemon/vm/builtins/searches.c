/* searches.c: looking for text in a String, and comparing two. */
#include "vm/builtins/strings.h"
#include "vm/values/compare.h"

struct units units_operand(const struct call *call, size_t operand)
{
    const struct value *value = call->v[operand];
    uint16_t unit = (uint16_t)value->integer;
    if (value->type != TYPE_CHAR)
        return units_of(value);
    return (struct units){ arena_copy(&call->m->spare, &unit, sizeof unit), 1 };
}

bool ignores_case(const struct call *call, bool *out)
{
    const struct value *comparison = enum_input(call);
    *out = comparison && comparison->integer % 2;
    return !comparison || (uint64_t)comparison->integer <= LAST_COMPARISON ||
           halt(call->m, "There is no such StringComparison");
}

bool units_occur_at(struct units text, struct units needle, size_t at, bool ignoring_case)
{
    if (at > text.len || needle.len > text.len - at)
        return false;
    for (size_t i = 0; i < needle.len; i++) {
        uint16_t a = text.ptr[at + i], b = needle.ptr[i];
        if (a != b && !(ignoring_case && unit_in_case(a, true) == unit_in_case(b, true)))
            return false;
    }
    return true;
}

size_t units_find(struct units text, struct units needle, size_t from, bool ignoring_case)
{
    for (size_t at = from; at + needle.len <= text.len; at++) {
        if (units_occur_at(text, needle, at, ignoring_case))
            return at;
    }
    return STR_NOT_FOUND;
}

static bool has_edge(const struct call *call)
{
    struct units text = units_of(call->v[0]), needle = units_operand(call, 1);
    bool ignoring_case;
    size_t at = is_called(call, "StartsWith") ? 0 : text.len - needle.len;
    return require_object(call, 1) && ignores_case(call, &ignoring_case) &&
           give(call, units_occur_at(text, needle, at, ignoring_case));
}

/* One of a set of characters, or a text, at the index. */
static bool matches_at(const struct call *call, struct units text, struct units needle, size_t at,
                       bool ignoring_case)
{
    if (operand_type(call, 1) == TYPE_STRING || operand_type(call, 1) == TYPE_CHAR)
        return units_occur_at(text, needle, at, ignoring_case);
    return text.ptr && at < text.len && unit_is_among(call->v[1]->object, text.ptr[at]);
}

static struct units needle_of(const struct call *call)
{
    return is_array_type(call->m, operand_type(call, 1)) ? (struct units){ 0 }
                                                         : units_operand(call, 1);
}

static bool index_of(const struct call *call)
{
    struct units text = units_of(call->v[0]), needle = needle_of(call);
    struct stretch part;
    bool ignoring_case;
    if (!require_object(call, 1) || !ignores_case(call, &ignoring_case) ||
        !stretch_of(call, 2, text.len, &part))
        return false;
    text.len = part.end;
    size_t at = part.start;
    while (at <= text.len && !matches_at(call, text, needle, at, ignoring_case))
        at++;
    int64_t index = at <= text.len ? (int64_t)at : -1;
    return give(call, result_type(call) == TYPE_BOOL ? index >= 0 : index);
}

static bool last_index_of(const struct call *call)
{
    struct units text = units_of(call->v[0]), needle = needle_of(call);
    struct stretch part;
    bool ignoring_case;
    if (!require_object(call, 1) || !ignores_case(call, &ignoring_case))
        return false;
    if (operand_type(call, 1) == TYPE_STRING) {
        /* .NET has rules of its own for these, which differ from one version to the next. */
        const struct value *start = input_of_type(call, 2, TYPE_I32);
        if (!needle.len || (start && (!text.len || start->integer == (int64_t)text.len)))
            return stop(call->m,
                        "Searching backward for nothing, or from beyond the end, is not built in");
    }
    if (!stretch_backward(call, 2, text.len, &part))
        return false;
    text.len = part.end;
    for (size_t at = part.end; at-- > part.start;) {
        if (matches_at(call, text, needle, at, ignoring_case))
            return give(call, (int64_t)at);
    }
    return give(call, -1);
}

static bool equals(const struct call *call)
{
    struct units a = units_of(call->v[0]), b = units_of(call->v[1]);
    bool ignoring_case;
    return ignores_case(call, &ignoring_case) &&
           give(call, call->v[0]->type == call->v[1]->type && a.len == b.len &&
                          units_occur_at(a, b, 0, ignoring_case));
}

static struct units in_upper_case(struct arena *arena, struct units text)
{
    uint16_t *units = arena_array(arena, uint16_t, text.len);
    for (size_t i = 0; i < text.len; i++)
        units[i] = unit_in_case(text.ptr[i], true);
    return (struct units){ units, text.len };
}

static bool compare(const struct call *call)
{
    struct machine *m = call->m;
    struct units a = units_of(call->v[0]), b = units_of(call->v[1]);
    const struct value *comparison = enum_input(call), *flag = input_of_type(call, 2, TYPE_BOOL);
    bool ignoring_case;
    int order;
    if (!ignores_case(call, &ignoring_case))
        return false;
    if (call->v[0]->type == TYPE_VOID || call->v[1]->type == TYPE_VOID)
        return values_order(m, call->v[0], call->v[1], &order) && give(call, order);
    if (!is_called(call, "CompareOrdinal") &&
        !(comparison && comparison->integer >= FIRST_ORDINAL_COMPARISON))
        return units_collate(m, a, b, ignoring_case || (flag && flag->integer), &order) &&
               give(call, order);
    order = ignoring_case ? units_order(in_upper_case(&m->spare, a), in_upper_case(&m->spare, b))
                          : units_order(a, b);
    return give(call, COMPARE(order, 0));
}

const struct builtin search_builtins[] = {
    { "String.StartsWith|EndsWith String String|Char ...", has_edge },
    { "String.Contains|IndexOf|IndexOfAny String known ...", index_of },
    { "String.LastIndexOf|LastIndexOfAny String known ...", last_index_of },
    { "String.Equals String String ...", equals },
    { "String.Compare|CompareOrdinal String String ...", compare },

    { 0 },
};
