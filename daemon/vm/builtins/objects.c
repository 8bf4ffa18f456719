/* objects.c: what every value has: equality and order. And plain constructors and constants. */
#include "vm/builtins/builtins.h"
#include "vm/values/compare.h"
#include "vm/values/text.h"
#include "vm/values/value_json.h"
#include "vm/world/scene.h"

static bool equal(const struct call *call)
{
    return require_comparable(call->m, call->v[0], call->v[1]) &&
           give(call, values_equal(call->m, call->v[0], call->v[1]));
}

static bool unequal(const struct call *call)
{
    return give(call, !values_equal(call->m, call->v[0], call->v[1]));
}

/* Udon boxes a value type anew for each operand, so two of them are never the same object. */
static bool is_same_object(const struct call *call)
{
    const struct value *a = call->v[0], *b = call->v[1];
    if (a->type == TYPE_VOID || a->type != b->type)
        return a->type == b->type;
    if (a->type == TYPE_STRING && !a->object->length)
        return !b->object->length; /* .NET has one empty string */
    return is_reference_type(call->m, a->type) && a->object == b->object;
}

static bool same(const struct call *call)
{
    return give(call, is_same_object(call));
}

static bool different(const struct call *call)
{
    return give(call, !is_same_object(call));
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

static bool boolean_text(const struct call *call)
{
    return string_from_utf8(call->m, is_called(call, "get_TrueString") ? STR("True") : STR("False"),
                            call->result);
}

static bool construct(const struct call *call)
{
    return new_blank(call->m, result_type(call), call->result);
}

static bool enum_value(const struct call *call)
{
    struct str name = str_skip(call->callee->name, strlen("get_"));
    return value_read_text(call->m, arena_str(&call->m->spare, name), result_type(call),
                           call->result);
}

const struct builtin object_builtins[] = {
    { "any.Equals UnityEngineObject Object Boolean", same_or_gone },
    { "any.Equals any any Boolean", equal },
    { "any.CompareTo any any Int32", compare },
    { "DateTime|TimeSpan|Decimal.Compare any any Int32", compare },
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
    { 0 },
};
