/* strings.c: making one String of another. */
#include "vm/builtins/strings.h"

enum split_option { REMOVE_EMPTY_ENTRIES = 1 };

static bool give_slice(const struct call *call, size_t start, size_t end)
{
    text_add(call->m, units_slice(units_of(call->v[0]), start, end));
    return text_finish(call->m, call->result);
}

static bool get_empty(const struct call *call)
{
    return text_finish(call->m, call->result);
}

static bool get_length(const struct call *call)
{
    return give(call, call->v[0]->object->length);
}

static bool copy(const struct call *call)
{
    return require_object(call, 0) && give_slice(call, 0, call->v[0]->object->length);
}

static bool is_empty(const struct call *call)
{
    return give(call, units_of(call->v[0]).len == 0);
}

static bool is_blank(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    while (text.len && unit_is_space(text.ptr[text.len - 1]))
        text.len--;
    return give(call, text.len == 0);
}

static bool substring(const struct call *call)
{
    struct stretch part;
    return stretch_of(call, 1, call->v[0]->object->length, &part) &&
           give_slice(call, part.start, part.end);
}

static bool remove_range(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    struct stretch part;
    if (!stretch_of(call, 1, text.len, &part))
        return false;
    if (call->count == 3 && part.start == text.len)
        return halt_on_range(call, 1);
    text_add(call->m, units_slice(text, 0, part.start));
    return give_slice(call, part.end, text.len);
}

static bool insert(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    if (!require_object(call, 2) || !require_up_to(call, 1, text.len))
        return false;
    text_add(call->m, units_slice(text, 0, (size_t)call->v[1]->integer));
    text_add(call->m, units_of(call->v[2]));
    return give_slice(call, (size_t)call->v[1]->integer, text.len);
}

bool text_add_replaced(const struct call *call, struct units text, size_t operand)
{
    struct units needle = units_operand(call, operand),
                 replacement = units_operand(call, operand + 1);
    bool ignoring_case;
    if (!require_object(call, operand) || !ignores_case(call, &ignoring_case))
        return false;
    if (!needle.len)
        return halt(call->m, "The text to replace is empty");
    size_t start = 0;
    for (size_t at; (at = units_find(text, needle, start, ignoring_case)) != STR_NOT_FOUND;
         start = at + needle.len) {
        text_add(call->m, units_slice(text, start, at));
        text_add(call->m, replacement);
    }
    text_add(call->m, units_slice(text, start, text.len));
    return true;
}

static bool replace(const struct call *call)
{
    if (enum_input(call) && enum_input(call)->integer < FIRST_ORDINAL_COMPARISON)
        return stop(call->m, "Replacing by a culture's rules is not built in");
    return text_add_replaced(call, units_of(call->v[0]), 1) && text_finish(call->m, call->result);
}

/* What a text is split at, or trimmed of: a text, or the items of an array, or else white space. */
struct separators {
    bool is_text;
    struct units text;
    const struct object *array;
};

static struct separators separators_of(const struct call *call)
{
    if (input_count(call) == 1)
        return (struct separators){ 0 };
    if (!is_array_type(call->m, operand_type(call, 1)))
        return (struct separators){ true, units_operand(call, 1) };
    const struct object *array = object_of(call->m, call->v[1], OBJECT_ARRAY);
    return (struct separators){ .array = array && array->length ? array : NULL };
}

/* How many units of one stand at the index. */
static size_t separator_at(const struct separators *separators, struct units text, size_t at)
{
    const struct object *array = separators->array;
    if (separators->is_text)
        return units_occur_at(text, separators->text, at, false) ? separators->text.len : 0;
    if (!array)
        return unit_is_space(text.ptr[at]);
    if (array->element == TYPE_CHAR)
        return unit_is_among(array, text.ptr[at]);
    for (size_t i = 0; i < array->length; i++) {
        struct units separator = units_of(&array->items[i]);
        if (separator.len && units_occur_at(text, separator, at, false))
            return separator.len;
    }
    return 0;
}

static bool trim(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    struct separators separators = separators_of(call);
    size_t start = 0, end = text.len;
    while (!is_called(call, "TrimEnd") && start < end && separator_at(&separators, text, start))
        start++;
    while (!is_called(call, "TrimStart") && start < end && separator_at(&separators, text, end - 1))
        end--;
    return give_slice(call, start, end);
}

typedef VEC(struct stretch) stretch_vec;

/* The last of `most` pieces takes the rest. */
static stretch_vec pieces_of(const struct call *call, size_t most, bool drops_empty)
{
    struct units text = units_of(call->v[0]);
    struct separators separators = separators_of(call);
    stretch_vec pieces = { 0 };
    size_t start = 0;
    for (size_t at = 0; at < text.len && most > 1; at++) {
        size_t length = separator_at(&separators, text, at);
        bool is_dropped = drops_empty && at == start;
        if (!length)
            continue;
        if (!is_dropped && pieces.count + 1 == most)
            break;
        if (!is_dropped)
            vec_push(&call->m->spare, &pieces, { start, at });
        start = at + length;
        at = start - 1;
    }
    if (most && (!drops_empty || start < text.len))
        vec_push(&call->m->spare, &pieces, { start, text.len });
    return pieces;
}

static bool split(const struct call *call)
{
    const struct value *most = input_of_type(call, 2, TYPE_I32), *options = enum_input(call);
    if (most && most->integer < 0)
        return halt_on_range(call, 2);
    if (options && (uint64_t)options->integer > REMOVE_EMPTY_ENTRIES)
        return halt(call->m, "There are no such StringSplitOptions");
    stretch_vec pieces =
        pieces_of(call, most ? (size_t)most->integer : SIZE_MAX, options && options->integer);
    if (!new_array(call->m, result_type(call), pieces.count, call->result))
        return false;
    for (size_t i = 0; i < pieces.count; i++) {
        text_add(call->m,
                 units_slice(units_of(call->v[0]), pieces.items[i].start, pieces.items[i].end));
        if (!text_finish(call->m, &call->result->object->items[i]))
            return false;
    }
    return true;
}

static bool pad(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    bool is_left = is_called(call, "PadLeft");
    if (!require_up_to(call, 1, OBJECT_BYTES_LIMIT / sizeof *text.ptr))
        return false;
    size_t width = MAX(text.len, (size_t)call->v[1]->integer);
    text_add(call->m, units_slice(text, 0, is_left ? 0 : text.len));
    text_repeat(call->m, call->count == 4 ? (uint16_t)call->v[2]->integer : ' ', width - text.len);
    return give_slice(call, 0, is_left ? text.len : 0);
}

static bool change_case(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    bool is_upper = variant_of(call) == UPPER_CASE;
    if (!new_string(call->m, text.len, call->result))
        return false;
    for (size_t i = 0; i < text.len; i++)
        call->result->object->units[i] = unit_in_case(text.ptr[i], is_upper);
    return true;
}

static bool to_characters(const struct call *call)
{
    struct stretch part;
    if (!stretch_of(call, 1, call->v[0]->object->length, &part) ||
        !new_array(call->m, result_type(call), part.end - part.start, call->result))
        return false;
    for (size_t i = part.start; i < part.end; i++)
        call->result->object->items[i - part.start].integer = call->v[0]->object->units[i];
    return true;
}

/* CopyTo(start, characters, their start, count) */
static bool copy_to(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    struct stretch part;
    if (!require_object(call, 2) || !stretch_of(call, 3, call->v[2]->object->length, &part) ||
        !require_up_to(call, 4, text.len) ||
        !require_up_to(call, 1, text.len - (part.end - part.start)))
        return false;
    for (size_t i = part.start; i < part.end; i++)
        call->v[2]->object->items[i].integer =
            call->v[0]->object->units[(size_t)call->v[1]->integer + i - part.start];
    return true;
}

static bool from_characters(const struct call *call)
{
    const struct object *array = call->v[0]->object;
    struct stretch part;
    if ((call->count > 2 && !require_object(call, 0)) ||
        !stretch_of(call, 1, array ? array->length : 0, &part))
        return false;
    for (size_t i = part.start; array && i < part.end; i++)
        text_repeat(call->m, (uint16_t)array->items[i].integer, 1);
    return text_finish(call->m, call->result);
}

static bool from_repeated(const struct call *call)
{
    if (!require_up_to(call, 1, OBJECT_BYTES_LIMIT / sizeof(uint16_t)))
        return false;
    text_repeat(call->m, (uint16_t)call->v[0]->integer, (size_t)call->v[1]->integer);
    return text_finish(call->m, call->result);
}

const struct builtin string_builtins[] = {
    { "String.ctor CharArray ...", from_characters },
    { "String.ctor Char Int32 String", from_repeated },
    { "String.get_Empty String", get_empty },
    { "String.get_Length String Int32", get_length },
    { "String.Copy|Clone|Intern ...", copy },
    { "String.IsNullOrEmpty String Boolean", is_empty },
    { "String.IsNullOrWhiteSpace String Boolean", is_blank },
    { "String.Substring ...", substring },
    { "String.Remove ...", remove_range },
    { "String.Insert String Int32 String String", insert },
    { "String.Replace String known known ...", replace },
    { "String.Trim|TrimStart|TrimEnd ...", trim },
    { "String.Split String known ...", split },
    { "String.PadLeft|PadRight ...", pad },
    { "String.ToUpper* String String", change_case, .variant = UPPER_CASE },
    { "String.ToLower* String String", change_case, .variant = LOWER_CASE },
    { "String.ToCharArray ...", to_characters },
    { "String|StringBuilder.CopyTo any Int32 CharArray Int32 Int32", copy_to },
    { 0 },
};
