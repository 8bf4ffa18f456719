/* strings.c: the common operations of String and Char. Searching is ordinal. */
#include "vm/builtins/builtins.h"
#include "vm/text.h"

#include <utf8proc.h>

#define NOT_FOUND SIZE_MAX

static bool is_space(uint16_t unit)
{
    utf8proc_category_t category = utf8proc_category(unit);
    return (unit >= '\t' && unit <= '\r') || unit == 0x85 ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

/* A String or Char operand; `spare` holds the latter. Halts on null. */
static bool needle_of(const struct call *call, size_t operand, uint16_t *spare, struct units *out)
{
    const struct value *value = call->v[operand];
    *spare = (uint16_t)value->integer;
    *out = value->type == TYPE_CHAR ? (struct units){ spare, 1 } : units_of(value);
    return value->type != TYPE_VOID || halt_on_null(call, operand);
}

static bool occurs_at(struct units text, struct units needle, size_t at)
{
    return at <= text.len && needle.len <= text.len - at &&
           (!needle.len || !memcmp(text.ptr + at, needle.ptr, needle.len * sizeof *needle.ptr));
}

static size_t find(struct units text, struct units needle, size_t from)
{
    for (size_t at = from; at + needle.len <= text.len; at++) {
        if (occurs_at(text, needle, at))
            return at;
    }
    return NOT_FOUND;
}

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
    call->result->integer = call->v[0]->object->length;
    return true;
}

static bool is_empty(const struct call *call)
{
    call->result->integer = units_of(call->v[0]).len == 0;
    return true;
}

static bool is_blank(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    call->result->integer = true;
    for (size_t i = 0; i < text.len; i++)
        call->result->integer &= is_space(text.ptr[i]);
    return true;
}

/* Contains, StartsWith, EndsWith, and IndexOf with or without a start. */
static bool search(const struct call *call)
{
    struct units text = units_of(call->v[0]), needle;
    struct str name = call->callee->name;
    uint16_t unit;
    bool has_start = call->count == 4;
    if (!needle_of(call, 1, &unit, &needle) || (has_start && !require_up_to(call, 2, text.len)))
        return false;
    if (str_is(name, "StartsWith") || str_is(name, "EndsWith")) {
        call->result->integer =
            occurs_at(text, needle, name.ptr[0] == 'S' ? 0 : text.len - needle.len);
        return true;
    }
    size_t at = find(text, needle, has_start ? (size_t)call->v[2]->integer : 0);
    call->result->integer = call->result->type == TYPE_BOOL ? at != NOT_FOUND : (int64_t)at;
    return true;
}

static bool last_index_of(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    int64_t at = (int64_t)text.len - 1;
    while (at >= 0 && text.ptr[at] != call->v[1]->integer)
        at--;
    call->result->integer = at;
    return true;
}

/* The part that the operands name: a start, and perhaps a length. */
static bool range_of(const struct call *call, size_t *start, size_t *end)
{
    size_t length = call->v[0]->object->length;
    *start = (size_t)call->v[1]->integer;
    *end = call->count == 4 ? *start + (size_t)call->v[2]->integer : length;
    return require_up_to(call, 1, length) &&
           (call->count < 4 || require_up_to(call, 2, length - *start));
}

static bool substring(const struct call *call)
{
    size_t start, end;
    return range_of(call, &start, &end) && give_slice(call, start, end);
}

static bool remove_range(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    size_t start, end;
    if (!range_of(call, &start, &end))
        return false;
    if (call->count == 3 && start == text.len)
        return halt_on_range(call, 1);
    text_add(call->m, units_slice(text, 0, start));
    return give_slice(call, end, text.len);
}

static bool insert(const struct call *call)
{
    struct units text = units_of(call->v[0]), added;
    uint16_t unit;
    if (!needle_of(call, 2, &unit, &added) || !require_up_to(call, 1, text.len))
        return false;
    text_add(call->m, units_slice(text, 0, (size_t)call->v[1]->integer));
    text_add(call->m, added);
    return give_slice(call, (size_t)call->v[1]->integer, text.len);
}

static bool replace(const struct call *call)
{
    struct units text = units_of(call->v[0]), needle;
    uint16_t unit;
    if (!needle_of(call, 1, &unit, &needle))
        return false;
    if (!needle.len)
        return halt(call->m, "The text to replace is empty");
    size_t start = 0;
    for (size_t at; (at = find(text, needle, start)) != NOT_FOUND; start = at + needle.len) {
        text_add(call->m, units_slice(text, start, at));
        text_add_value(call->m, call->v[2], STR(""));
    }
    return give_slice(call, start, text.len);
}

/* Without characters, or with an empty array of them, white space is meant. */
static bool is_among(const struct call *call, uint16_t unit)
{
    const struct value *set = call->count == 3 ? call->v[1] : &(struct value){ 0 };
    if (set->type == TYPE_CHAR)
        return unit == set->integer;
    if (!set->object || !set->object->length)
        return is_space(unit);
    for (size_t i = 0; i < set->object->length; i++) {
        if (set->object->items[i].integer == unit)
            return true;
    }
    return false;
}

static bool trim(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    size_t start = 0, end = text.len;
    while (!str_is(call->callee->name, "TrimEnd") && start < end && is_among(call, text.ptr[start]))
        start++;
    while (!str_is(call->callee->name, "TrimStart") && start < end &&
           is_among(call, text.ptr[end - 1]))
        end--;
    return give_slice(call, start, end);
}

static bool split(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    size_t count = 1, start = 0;
    for (size_t i = 0; i < text.len; i++)
        count += is_among(call, text.ptr[i]);
    if (!new_array(call->m, call->callee->plan.operands[2].type, count, call->result))
        return false;
    struct value *piece = call->result->object->items;
    for (size_t i = 0; i <= text.len; i++) {
        if (i < text.len && !is_among(call, text.ptr[i]))
            continue;
        text_add(call->m, units_slice(text, start, i));
        if (!text_finish(call->m, piece++))
            return false;
        start = i + 1;
    }
    return true;
}

static bool pad(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    bool is_left = str_is(call->callee->name, "PadLeft");
    if (!require_up_to(call, 1, OBJECT_BYTES_LIMIT / sizeof *text.ptr))
        return false;
    size_t width = MAX(text.len, (size_t)call->v[1]->integer);
    text_add(call->m, units_slice(text, 0, is_left ? 0 : text.len));
    text_repeat(call->m, call->count == 4 ? (uint16_t)call->v[2]->integer : ' ', width - text.len);
    return give_slice(call, 0, is_left ? text.len : 0);
}

/* .NET keeps a letter whose other case would not lead back to it, such as the German sharp s. */
static uint16_t change_case(const struct call *call, uint16_t unit)
{
    bool to_upper = str_starts_with(call->callee->name, STR("ToUpper"));
    int32_t changed = to_upper ? utf8proc_toupper(unit) : utf8proc_tolower(unit);
    int32_t back = to_upper ? utf8proc_tolower(changed) : utf8proc_toupper(changed);
    return back == unit && unit != 0xdf && changed != 0xdf ? (uint16_t)changed : unit;
}

static bool change_string_case(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    for (size_t i = 0; i < text.len; i++)
        text_repeat(call->m, change_case(call, text.ptr[i]), 1);
    return text_finish(call->m, call->result);
}

static bool change_char_case(const struct call *call)
{
    call->result->integer = change_case(call, (uint16_t)call->v[0]->integer);
    return true;
}

static bool classify(const struct call *call)
{
    struct str name = call->callee->name;
    utf8proc_category_t category = utf8proc_category((int32_t)call->v[0]->integer);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    call->result->integer =
        (str_starts_with(name, STR("IsLetter")) && is_letter) ||
        (str_ends_with(name, STR("Digit")) && category == UTF8PROC_CATEGORY_ND) ||
        (str_is(name, "IsWhiteSpace") && is_space((uint16_t)call->v[0]->integer));
    return true;
}

static bool to_characters(const struct call *call)
{
    size_t start = 0, end = call->v[0]->object->length;
    if ((call->count == 4 && !range_of(call, &start, &end)) ||
        !new_array(call->m, call->callee->plan.operands[call->count - 1].type, end - start,
                   call->result))
        return false;
    for (size_t i = start; i < end; i++)
        call->result->object->items[i - start].integer = call->v[0]->object->units[i];
    return true;
}

static bool from_characters(const struct call *call)
{
    const struct object *array = call->v[0]->object;
    for (size_t i = 0; array && i < array->length; i++)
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
    { "String.ctor CharArray String", from_characters },
    { "String.ctor Char Int32 String", from_repeated },
    { "String.get_Empty String", get_empty },
    { "String.get_Length String Int32", get_length },
    { "String.IsNullOrEmpty String Boolean", is_empty },
    { "String.IsNullOrWhiteSpace String Boolean", is_blank },
    { "String.Contains String known Boolean", search },
    { "String.StartsWith String known Boolean", search },
    { "String.EndsWith String known Boolean", search },
    { "String.IndexOf String known Int32", search },
    { "String.IndexOf String known Int32 Int32", search },
    { "String.LastIndexOf String Char Int32", last_index_of },
    { "String.Substring String Int32 String", substring },
    { "String.Substring String Int32 Int32 String", substring },
    { "String.Remove String Int32 String", remove_range },
    { "String.Remove String Int32 Int32 String", remove_range },
    { "String.Insert String Int32 String String", insert },
    { "String.Replace String known known String", replace },
    { "String.Trim String String", trim },
    { "String.Trim String known String", trim },
    { "String.TrimStart String String", trim },
    { "String.TrimStart String known String", trim },
    { "String.TrimEnd String String", trim },
    { "String.TrimEnd String known String", trim },
    { "String.Split String CharArray StringArray", split },
    { "String.PadLeft String Int32 String", pad },
    { "String.PadLeft String Int32 Char String", pad },
    { "String.PadRight String Int32 String", pad },
    { "String.PadRight String Int32 Char String", pad },
    { "String.ToUpper String String", change_string_case },
    { "String.ToLower String String", change_string_case },
    { "String.ToUpperInvariant String String", change_string_case },
    { "String.ToLowerInvariant String String", change_string_case },
    { "String.ToCharArray String CharArray", to_characters },
    { "String.ToCharArray String Int32 Int32 CharArray", to_characters },
    { "Char.ToUpper Char Char", change_char_case },
    { "Char.ToLower Char Char", change_char_case },
    { "Char.IsDigit Char Boolean", classify },
    { "Char.IsLetter Char Boolean", classify },
    { "Char.IsLetterOrDigit Char Boolean", classify },
    { "Char.IsWhiteSpace Char Boolean", classify },
    { 0 },
};
