/* types.c: System.Type. */
#include "lang/uasm/slot_types.h"
#include "vm/builtins/builtins.h"
#include "vm/values/named.h"
#include "vm/values/text.h"
#include "vm/world/scene.h"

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

static bool related_type(const struct call *call)
{
    struct machine *m = call->m;
    type_id type;
    if (!type_operand(call, 0, &type))
        return false;
    if (is_called(call, "MakeArrayType"))
        return type_value(m, type_array(m->resolver, type), call->result);
    return !is_array_type(m, type) ||
           type_value(m, type_get(m->resolver, type).element, call->result);
}

enum fact { IS_ARRAY, IS_ENUM, IS_PRIMITIVE, IS_VALUE_TYPE };

static bool type_fact(const struct call *call)
{
    type_id type;
    if (!type_operand(call, 0, &type))
        return false;
    const bool facts[] = {
        [IS_ARRAY] = is_array_type(call->m, type),
        [IS_ENUM] = is_enum_type(call->m, type),
        [IS_PRIMITIVE] = type_is_primitive(type),
        [IS_VALUE_TYPE] = !is_reference_type(call->m, type),
    };
    return give(call, facts[variant_of(call)]);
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

const struct builtin type_builtins[] = {
    { "any.GetType any Type", get_type },
    { "Type.get_Name|get_FullName|get_Namespace Type String", type_text_part },
    { "Type.GetElementType|MakeArrayType Type Type", related_type },
    { "Type.get_IsArray Type Boolean", type_fact, .variant = IS_ARRAY },
    { "Type.get_IsEnum Type Boolean", type_fact, .variant = IS_ENUM },
    { "Type.get_IsPrimitive Type Boolean", type_fact, .variant = IS_PRIMITIVE },
    { "Type.get_IsValueType Type Boolean", type_fact, .variant = IS_VALUE_TYPE },
    { "Type.IsAssignableFrom|IsSubclassOf|IsInstanceOfType ...", type_relation },
    { 0 },
};
