/* objects.c: what every value has, System.Type, enums, and Debug.Log. */
#include "lang/uasm/slot_types.h"
#include "resolve/members.h"
#include "vm/builtins/builtins.h"
#include "vm/compare.h"
#include "vm/text.h"
#include "vm/value_json.h"
#include "vm/world/scene.h"

#include <math.h>
#include <stdlib.h>

static bool equal(const struct call *call)
{
    call->result->integer = values_equal(call->m, call->v[0], call->v[1]);
    return require_comparable(call->m, call->v[0], call->v[1]);
}

static bool unequal(const struct call *call)
{
    call->result->integer = !values_equal(call->m, call->v[0], call->v[1]);
    return true;
}

/* Udon boxes a value type anew for each operand, so two of them are never the same object. */
static bool is_same_object(const struct call *call)
{
    const struct value *a = call->v[0], *b = call->v[1];
    if (a->type == TYPE_VOID || a->type != b->type)
        return a->type == b->type;
    if (a->type == TYPE_STRING && !a->object->length)
        return !b->object->length; /* .NET has one empty string */
    return type_shape(call->m->resolver, a->type) == SHAPE_REFERENCE && a->object == b->object;
}

static bool same(const struct call *call)
{
    call->result->integer = is_same_object(call);
    return true;
}

static bool different(const struct call *call)
{
    call->result->integer = !is_same_object(call);
    return true;
}

/* To Unity, a destroyed object is null. */
static bool same_or_gone(const struct call *call)
{
    bool is_a_alive = is_alive(call->m, call->v[0]), is_b_alive = is_alive(call->m, call->v[1]);
    bool is_same =
        call->v[0]->type != TYPE_VOID && call->v[1]->type != TYPE_VOID
            ? call->v[0]->type == call->v[1]->type && call->v[0]->object == call->v[1]->object
            : !is_a_alive && !is_b_alive;
    return give(call, is_same != is_called(call, "op_Inequality"));
}

static bool exists(const struct call *call)
{
    return give(call, is_alive(call->m, call->v[0]));
}

static bool compare(const struct call *call)
{
    int order;
    return values_order(call->m, call->v[0], call->v[1], &order) && give(call, order);
}

static bool hash_integer(const struct call *call)
{
    return give(call, (int32_t)call->v[0]->integer);
}

static bool hash_character(const struct call *call)
{
    return give(call, (int32_t)(call->v[0]->integer | call->v[0]->integer << 16));
}

static bool hash_halves(const struct call *call)
{
    uint64_t bits = (uint64_t)call->v[0]->integer;
    return give(call, (int32_t)(bits ^ bits >> 32));
}

/* Both zeros hash alike, and so does every NaN. */
static bool hash_real(const struct call *call)
{
    double real = value_real(call->v[0]);
    struct value infinity =
        call->v[0]->type == TYPE_F32 ? single_value(INFINITY) : double_value(INFINITY);
    uint64_t bits = real == 0 ? 0 : value_bits(isnan(real) ? &infinity : call->v[0]);
    return give(call, (int32_t)(bits ^ bits >> 32));
}

static bool boolean_text(const struct call *call)
{
    return string_from_utf8(call->m, name_has(call, "True") ? STR("True") : STR("False"),
                            call->result);
}

static bool construct(const struct call *call)
{
    return new_foreign(call->m, result_type(call), STR("{}"), call->result);
}

static bool enum_value(const struct call *call)
{
    struct str name = str_skip(call->callee->name, strlen("get_"));
    return value_read_text(call->m, arena_str(&call->m->spare, name), result_type(call),
                           call->result);
}

static bool get_type(const struct call *call)
{
    return type_value(call->m, call->v[0]->type, call->result);
}

/* What a System.Type operand stands for. */
static bool type_operand(const struct call *call, size_t operand, type_id *type)
{
    if (!require_object(call, operand))
        return false;
    *type = call->v[operand]->object->element;
    return *type != NO_ID || stop(call->m, "The catalog does not have the type %.*s",
                                  STR_ARG(name_of(call->m, call->v[operand])));
}

static bool type_text_part(const struct call *call)
{
    struct str name = name_of(call->m, call->v[0]);
    size_t dot = str_find_last(name, '.'), start = MAX(dot + 1, str_find_last(name, '+') + 1);
    if (is_called(call, "get_Namespace"))
        return dot == STR_NOT_FOUND ||
               string_from_utf8(call->m, str_slice(name, 0, dot), call->result);
    return string_from_utf8(call->m, is_called(call, "get_Name") ? str_skip(name, start) : name,
                            call->result);
}

static bool type_fact(const struct call *call)
{
    struct resolver *r = call->m->resolver;
    type_id type;
    if (!type_operand(call, 0, &type))
        return false;
    bool is_array = type_get(r, type).kind == KIND_ARRAY;
    if (is_called(call, "GetElementType"))
        return !is_array || type_value(call->m, type_get(r, type).element, call->result);
    if (is_called(call, "MakeArrayType"))
        return type_value(call->m, type_array(r, type), call->result);
    return give(call, name_has(call, "Array")       ? is_array
                      : name_has(call, "Enum")      ? type_shape(r, type) == SHAPE_ENUM
                      : name_has(call, "Primitive") ? type_is_primitive(type)
                                                    : type_shape(r, type) != SHAPE_REFERENCE);
}

static bool type_relation(const struct call *call)
{
    type_id type, other = call->v[1]->type;
    if (!type_operand(call, 0, &type))
        return false;
    if (other == TYPE_VOID)
        return !is_called(call, "IsSubclassOf") || halt_on_null(call, 1);
    if (!is_called(call, "IsInstanceOfType") && !type_operand(call, 1, &other))
        return false;
    if (is_called(call, "IsSubclassOf"))
        return give(call, type != other && uasm_type_is_a(call->m->resolver, type, other));
    return give(call, uasm_type_is_a(call->m->resolver, other, type));
}

bool log_error(struct machine *m, struct str line)
{
    m->log(m->log_context, stderr, arena_concat(&m->spare, STR("error: "), line));
    return true;
}

static bool write_log(const struct call *call, struct str line)
{
    struct machine *m = call->m;
    if (name_has(call, "Warning"))
        m->log(m->log_context, stderr, arena_concat(&m->spare, STR("warning: "), line));
    else if (name_has(call, "Error"))
        log_error(m, line);
    else
        m->log(m->log_context, m->output, line);
    return true;
}

static bool log_value(const struct call *call)
{
    struct machine *m = call->m;
    struct buf line = { .arena = &m->spare };
    if (call->v[0]->type == TYPE_VOID)
        buf_puts(&line, "Null");
    else if (text_add_value(m, call->v[0], STR("")))
        buf_append(&line, units_to_utf8(&m->spare, text_so_far(m)));
    else
        value_describe(m, &line, call->v[0]);
    return write_log(call, buf_str(&line));
}

static bool log_format(const struct call *call)
{
    return format_operands(call, operand_type(call, 0) != TYPE_STRING) &&
           write_log(call, units_to_utf8(&call->m->spare, text_so_far(call->m)));
}

const struct builtin object_builtins[] = {
    { "any.Equals UnityEngineObject Object Boolean", same_or_gone },
    { "any.Equals any any Boolean", equal },
    { "any.CompareTo any any Int32", compare },
    { "DateTime|TimeSpan|Decimal.Compare any any Int32", compare },
    { "Int32|UInt32|Byte|UInt16|Boolean|enum.GetHashCode any Int32", hash_integer },
    { "Char.GetHashCode any Int32", hash_character },
    { "Int64|UInt64|DateTime|TimeSpan.GetHashCode any Int32", hash_halves },
    { "Single|Double.GetHashCode any Int32", hash_real },
    { "String|Type.op_Equality any any Boolean", equal },
    { "String|Type.op_Inequality any any Boolean", unequal },
    { "Object.ReferenceEquals|op_Equality Object Object Boolean", same },
    { "Object.op_Inequality Object Object Boolean", different },
    { "any.op_Equality|op_Inequality UnityEngineObject UnityEngineObject Boolean", same_or_gone },
    { "any.op_Implicit UnityEngineObject Boolean", exists },
    { "Utilities|VRCPlayerApi.IsValid any Boolean", exists },
    { "Object|MaterialPropertyBlock|VRCSDK3ImageVRCImageDownloader|VRCSDK3ImageTextureInfo.ctor "
      "any",
      construct },
    { "Boolean.get_TrueString|get_FalseString String", boolean_text },
    { "enum.get_* enum", enum_value },
    { "any.GetType any Type", get_type },
    { "Type.get_Name|get_FullName|get_Namespace Type String", type_text_part },
    { "Type.get_IsArray|get_IsEnum|get_IsPrimitive|get_IsValueType|GetElementType|MakeArrayType "
      "Type any",
      type_fact },
    { "Type.IsAssignableFrom|IsSubclassOf|IsInstanceOfType ...", type_relation },
    { "Debug.Log|LogWarning|LogError Object ...", log_value },
    { "Debug.LogFormat|LogWarningFormat|LogErrorFormat String|UnityEngineObject ...", log_format },
    { 0 },
};
