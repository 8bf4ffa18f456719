/* format.c: the externs that make text of values: ToString, Concat, Join and Format. */
#include "resolve/type_names.h"
#include "vm/builtins/builtins.h"
#include "vm/values/named.h"
#include "vm/values/text.h"

#define INVARIANT_NAME STR("invariant")

enum { FORMAT_NUMBER_LIMIT = 1000000 }; /* of an index or a width, as in .NET */

/* The values that a call lists, one by one or in a `params` array. */
struct arguments {
    struct value *const *listed;
    const struct value *packed;
    size_t count;
};

static bool arguments_of(const struct call *call, size_t first, struct arguments *out)
{
    struct stretch part;
    *out = (struct arguments){ call->v + first, .count = input_count(call) - first };
    if (!is_array_type(call->m, operand_type(call, first)))
        return true;
    const struct object *array = call->v[first]->object;
    if (!array || array->kind != OBJECT_ARRAY)
        return halt_on_null(call, first);
    if (!stretch_of(call, first + 1, array->length, &part))
        return false;
    *out =
        (struct arguments){ .packed = array->items + part.start, .count = part.end - part.start };
    return true;
}

static const struct value *argument_at(struct arguments arguments, size_t index)
{
    return arguments.listed ? arguments.listed[index] : &arguments.packed[index];
}

static bool to_string(const struct call *call)
{
    struct machine *m = call->m;
    if (operand_type(call, 0) == TYPE_STRING && call->v[0]->type == TYPE_VOID)
        return true; /* Convert.ToString keeps it null */
    struct str format = call->count == 3 ? text_operand(call, 1) : STR("");
    return text_add_value(m, call->v[0], format) && text_finish(m, call->result);
}

static bool join_from(const struct call *call, size_t first, const struct value *separator)
{
    struct arguments arguments;
    if (!arguments_of(call, first, &arguments))
        return false;
    for (size_t i = 0; i < arguments.count; i++) {
        if (i && separator)
            text_add_value(call->m, separator, STR(""));
        if (!text_add_value(call->m, argument_at(arguments, i), STR("")))
            return false;
    }
    return true;
}

bool join_operands(const struct call *call, size_t first)
{
    return join_from(call, first + 1, call->v[first]);
}

static bool concat(const struct call *call)
{
    return join_from(call, 0, NULL) && text_finish(call->m, call->result);
}

static bool join(const struct call *call)
{
    return join_operands(call, 0) && text_finish(call->m, call->result);
}

static bool take(struct units *rest, uint16_t unit)
{
    if (!rest->len || rest->ptr[0] != unit)
        return false;
    *rest = units_slice(*rest, 1, rest->len);
    return true;
}

static void skip_spaces(struct units *rest)
{
    while (take(rest, ' '))
        continue;
}

static bool take_number(struct units *rest, size_t *number)
{
    size_t count = 0;
    for (*number = 0; count < rest->len && rest->ptr[count] >= '0' && rest->ptr[count] <= '9' &&
                      *number < FORMAT_NUMBER_LIMIT;
         count++)
        *number = *number * 10 + (rest->ptr[count] - '0');
    *rest = units_slice(*rest, count, rest->len);
    skip_spaces(rest);
    return count > 0;
}

static bool malformed(struct machine *m)
{
    return halt(m, "The format string is malformed");
}

/* Pads what the text has gained since `start`. */
static void pad(struct machine *m, size_t start, size_t width, bool is_left_aligned)
{
    size_t length = text_so_far(m).len - start;
    text_repeat(m, ' ', width - MIN(width, length));
    if (is_left_aligned || width <= length || text_so_far(m).len != start + width)
        return;
    uint16_t *item = (uint16_t *)m->text.ptr + start;
    memmove(item + width - length, item, length * sizeof *item);
    for (size_t i = 0; i < width - length; i++)
        item[i] = ' ';
}

/* item = "{" index ["," ["-"] width] [":" format] "}", after its first brace */
static bool format_item(struct machine *m, struct units *rest, struct arguments arguments)
{
    size_t index, width = 0, length = 0;
    bool is_left_aligned = false;
    if (!take_number(rest, &index))
        return malformed(m);
    if (take(rest, ',')) {
        skip_spaces(rest);
        is_left_aligned = take(rest, '-');
        if (!take_number(rest, &width))
            return malformed(m);
    }
    if (take(rest, ':')) {
        while (length < rest->len && rest->ptr[length] != '}' && rest->ptr[length] != '{')
            length++;
    }
    struct str format = units_to_utf8(&m->spare, units_slice(*rest, 0, length));
    *rest = units_slice(*rest, length, rest->len);
    if (!take(rest, '}'))
        return malformed(m);
    if (index >= arguments.count)
        return halt(m, "The format string has {%zu}, but no such argument", index);

    size_t start = text_so_far(m).len;
    if (!text_add_value(m, argument_at(arguments, index), format))
        return false;
    pad(m, start, width, is_left_aligned);
    return true;
}

bool format_operands(const struct call *call, size_t first)
{
    struct machine *m = call->m;
    struct arguments arguments;
    if (!require_object(call, first) || !arguments_of(call, first + 1, &arguments))
        return false;
    for (struct units rest = units_of(call->v[first]); rest.len;) {
        uint16_t unit = rest.ptr[0];
        take(&rest, unit);
        if ((unit != '{' && unit != '}') || take(&rest, unit))
            text_repeat(m, unit, 1);
        else if (!(unit == '{' ? format_item(m, &rest, arguments) : malformed(m)))
            return false;
    }
    return true;
}

static bool format_string(const struct call *call)
{
    return format_operands(call, 0) && text_finish(call->m, call->result);
}

static bool get_invariant(const struct call *call)
{
    return object_by_name(call->m, INVARIANT_NAME, result_type(call), call->result);
}

bool require_invariant(const struct call *call)
{
    const struct value *culture =
        input_of_type(call, 0, type_by_token(call->m->resolver, STR("SystemIFormatProvider")));
    return !culture || culture->type == TYPE_VOID ||
           is_object_named(call->m, culture, INVARIANT_NAME) ||
           stop(call->m, "A culture other than the invariant one is not built in");
}

static bool to_string_in_culture(const struct call *call)
{
    return require_invariant(call) &&
           text_add_value(call->m, call->v[0],
                          call->count == 4 ? text_operand(call, 1) : STR("")) &&
           text_finish(call->m, call->result);
}

static bool format_in_culture(const struct call *call)
{
    return require_invariant(call) && format_operands(call, 1) &&
           text_finish(call->m, call->result);
}

const struct builtin format_builtins[] = {
    { "any.ToString any String", to_string },
    { "any.ToString any String String", to_string },
    { "VRCUrl.Get VRCUrl String", to_string },
    { "String.op_Addition|Concat ...", concat },
    { "String.Join ...", join },
    { "String.Format ...", format_string },
    { "SystemGlobalizationCultureInfo.get_InvariantCulture any", get_invariant },
    { "primitive|Decimal|DateTime.ToString any IFormatProvider String", to_string_in_culture },
    { "primitive|Decimal|DateTime|TimeSpan.ToString any String IFormatProvider String",
      to_string_in_culture },
    { "String.Format IFormatProvider String ...", format_in_culture },
    { 0 },
};
