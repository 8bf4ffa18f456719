/* builders.c: StringBuilder. Each change puts the machine's text in place of a part of it. */
#include "vm/builtins/strings.h"

enum { UNIT_LIMIT = OBJECT_BYTES_LIMIT / sizeof(uint16_t) };

static bool splice(const struct call *call, struct stretch part)
{
    struct object *builder = call->v[0]->object;
    struct units added = text_so_far(call->m);
    size_t tail = builder->length - part.end, length = part.start + added.len + tail;
    if (!object_reserve(call->m, builder, MAX(length, 1)))
        return false;
    memmove(builder->units + part.start + added.len, builder->units + part.end,
            tail * sizeof(uint16_t));
    if (added.len)
        memcpy(builder->units + part.start, added.ptr, added.len * sizeof(uint16_t));
    builder->length = (uint32_t)length;
    if (has_result(call->callee->plan))
        *call->result = *call->v[0];
    return true;
}

static bool append_text(const struct call *call)
{
    size_t length = call->v[0]->object->length;
    return splice(call, (struct stretch){ length, length });
}

/* A value; a Char or a String with a count; or a text with a start and a count. */
static bool add_operand(const struct call *call, size_t operand)
{
    struct machine *m = call->m;
    const struct value *value = call->v[operand];
    size_t integer_count = input_count(call) - operand - 1;
    bool is_array = is_array_type(m, operand_type(call, operand));
    struct stretch part;
    if (!integer_count && !is_array)
        return text_add_value(m, value, STR(""));
    if (integer_count == 1) {
        struct units once = units_operand(call, operand);
        if (!require_up_to(call, operand + 1, once.len ? UNIT_LIMIT / once.len : INT32_MAX))
            return false;
        for (int64_t i = 0; once.len && i < call->v[operand + 1]->integer; i++)
            text_add(m, once);
        return true;
    }
    /* Append looks no further once it sees that there is nothing to add. */
    if (integer_count && operand == 1 && !is_array && value->object && !call->v[3]->integer)
        return require_up_to(call, 2, INT32_MAX);
    if (!stretch_of(call, operand + 1, value->object ? value->object->length : 0, &part))
        return false;
    for (size_t i = part.start; value->object && i < part.end; i++)
        text_repeat(
            m, is_array ? (uint16_t)value->object->items[i].integer : value->object->units[i], 1);
    return true;
}

static bool construct(const struct call *call)
{
    bool has_text = operand_type(call, 0) == TYPE_STRING;
    struct units text = has_text ? units_of(call->v[0]) : (struct units){ 0 };
    struct stretch part = { 0, text.len };
    if (input_count(call) == 4 && !stretch_of(call, 1, text.len, &part))
        return false;
    if (input_count(call) > has_text && !require_up_to(call, input_count(call) - 1, INT32_MAX))
        return false;
    return builder_of(call->m, units_slice(text, part.start, part.end), call->result);
}

static bool append(const struct call *call)
{
    return add_operand(call, 1) && append_text(call);
}

/* As on Quest. Windows ends a line with CR and LF. */
static bool append_line(const struct call *call)
{
    if (input_count(call) > 1)
        text_add(call->m, units_of(call->v[1]));
    text_repeat(call->m, '\n', 1);
    return append_text(call);
}

static bool append_format(const struct call *call)
{
    return format_operands(call, 1) && append_text(call);
}

static bool append_join(const struct call *call)
{
    return join_operands(call, 1) && append_text(call);
}

static bool insert(const struct call *call)
{
    size_t at = (size_t)call->v[1]->integer;
    if (operand_type(call, 2) == TYPE_OBJECT && call->v[2]->type == TYPE_VOID)
        return append_text(call);
    return require_up_to(call, 1, call->v[0]->object->length) && add_operand(call, 2) &&
           splice(call, (struct stretch){ at, at });
}

static bool remove_range(const struct call *call)
{
    struct stretch part;
    return stretch_of(call, 1, call->v[0]->object->length, &part) && splice(call, part);
}

static bool replace(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    struct stretch part;
    return stretch_of(call, 3, text.len, &part) &&
           text_add_replaced(call, units_slice(text, part.start, part.end), 1) &&
           splice(call, part);
}

static bool to_string(const struct call *call)
{
    struct stretch part;
    if (!stretch_of(call, 1, call->v[0]->object->length, &part))
        return false;
    text_add(call->m, units_slice(units_of(call->v[0]), part.start, part.end));
    return text_finish(call->m, call->result);
}

static bool get_length(const struct call *call)
{
    return give(call, call->v[0]->object->length);
}

static bool set_length(const struct call *call)
{
    size_t length = call->v[0]->object->length, wanted = (size_t)call->v[1]->integer;
    if (!require_up_to(call, 1, UNIT_LIMIT))
        return false;
    text_repeat(call->m, 0, wanted - MIN(wanted, length));
    return splice(call, (struct stretch){ MIN(wanted, length), length });
}

static bool character(const struct call *call)
{
    struct object *builder = call->v[0]->object;
    uint64_t index = (uint64_t)call->v[1]->integer;
    if (index >= builder->length)
        return halt_on_range(call, 1);
    if (is_called(call, "get_Chars"))
        return give(call, builder->units[index]);
    builder->units[index] = (uint16_t)call->v[2]->integer;
    return true;
}

static bool set_capacity(const struct call *call)
{
    return call->v[1]->integer >= call->v[0]->object->length || halt_on_range(call, 1);
}

static bool equals(const struct call *call)
{
    struct units a = units_of(call->v[0]), b = units_of(call->v[1]);
    return give(call, call->v[1]->object && a.len == b.len && units_occur_at(a, b, 0, false));
}

const struct builtin builder_builtins[] = {
    { "StringBuilder.ctor StringBuilder", construct },
    { "StringBuilder.ctor Int32 StringBuilder", construct },
    { "StringBuilder.ctor String ...", construct },
    { "StringBuilder.Append ...", append },
    { "StringBuilder.AppendLine ...", append_line },
    { "StringBuilder.AppendFormat ...", append_format },
    { "StringBuilder.AppendJoin ...", append_join },
    { "StringBuilder.Insert ...", insert },
    { "StringBuilder.Remove|Clear ...", remove_range },
    { "StringBuilder.Replace ...", replace },
    { "StringBuilder.ToString StringBuilder Int32 Int32 String", to_string },
    { "StringBuilder.get_Length ...", get_length },
    { "StringBuilder.set_Length ...", set_length },
    { "StringBuilder.get_Chars|set_Chars ...", character },
    { "StringBuilder.set_Capacity ...", set_capacity },
    { "StringBuilder.Equals StringBuilder StringBuilder Boolean", equals },
    { 0 },
};
