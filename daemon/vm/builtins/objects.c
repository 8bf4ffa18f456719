/* objects.c: equality, and Debug.Log. No object is ever destroyed here, so only null is invalid. */
#include "vm/builtins/builtins.h"
#include "vm/text.h"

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
    return type_shape(&call->m->resolver, a->type) == SHAPE_REFERENCE && a->object == b->object;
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

static bool exists(const struct call *call)
{
    call->result->integer = call->v[0]->type != TYPE_VOID;
    return true;
}

static bool write_log(const struct call *call, struct str line)
{
    struct str name = call->callee->name;
    const char *level = str_starts_with(name, STR("LogWarning")) ? "warning: "
                        : str_starts_with(name, STR("LogError")) ? "error: "
                                                                 : "";
    struct str text = arena_concat(&call->m->spare, str_from(level), line);
    call->m->log(*level ? stderr : call->m->output, text);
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
    return format_operands(call, call->count) &&
           write_log(call, units_to_utf8(&call->m->spare, text_so_far(call->m)));
}

const struct builtin object_builtins[] = {
    { "known.Equals known known Boolean", equal },
    { "String.op_Equality String String Boolean", equal },
    { "String.op_Inequality String String Boolean", unequal },
    { "Object.ReferenceEquals Object Object Boolean", same },
    { "Object.op_Equality Object Object Boolean", same },
    { "Object.op_Inequality Object Object Boolean", different },
    { "any.op_Equality UnityEngineObject UnityEngineObject Boolean", same },
    { "any.op_Inequality UnityEngineObject UnityEngineObject Boolean", different },
    { "any.op_Implicit UnityEngineObject Boolean", exists },
    { "VRCSDKBaseUtilities.IsValid Object Boolean", exists },
    { "Debug.Log Object", log_value },
    { "Debug.Log Object UnityEngineObject", log_value },
    { "Debug.LogWarning Object", log_value },
    { "Debug.LogWarning Object UnityEngineObject", log_value },
    { "Debug.LogError Object", log_value },
    { "Debug.LogError Object UnityEngineObject", log_value },
    { "Debug.LogFormat String ObjectArray", log_format },
    { "Debug.LogWarningFormat String ObjectArray", log_format },
    { "Debug.LogErrorFormat String ObjectArray", log_format },
    { 0 },
};
