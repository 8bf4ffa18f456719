/* arrays.c: arrays of every element type. */
#include "vm/builtins/builtins.h"
#include "vm/runner.h"

#include <inttypes.h>

/* NULL for null, and for the class that shares its name with an array, such as Texture2DArray. */
static struct object *array_of(const struct value *value)
{
    return value->object && value->object->kind == OBJECT_ARRAY ? value->object : NULL;
}

/* The item that an op's first two operands name; NULL if it has halted. */
static inline struct value *item_of(const struct op *op, struct runner *runner)
{
    const struct object *array = array_of(op->v[0]);
    int64_t index = op->v[1]->integer;
    if (array && (uint64_t)index < array->length)
        return &array->items[index];
    if (array)
        step_halt(op, runner, "Index %" PRId64 " is outside an array of %u items", index,
                  array->length);
    else
        step_halt(op, runner, "The array is null");
    return NULL;
}

static void get_item(const struct op *op, struct runner *runner, int64_t horizon)
{
    const struct value *item = item_of(op, runner);
    if (!item)
        return;
    *op->v[2] = *item;
    NEXT_STEP();
}

static void set_item(const struct op *op, struct runner *runner, int64_t horizon)
{
    struct value *item = item_of(op, runner);
    if (!item)
        return;
    type_id element = op->v[0]->object->element;
    if (op->v[2]->type != element && !value_fits(runner->m, op->v[2], element)) {
        step_halt(op, runner, "An array of %s cannot hold a %s", type_name(runner->m, element),
                  type_name(runner->m, op->v[2]->type));
        return;
    }
    *item = *op->v[2];
    NEXT_STEP();
}

static void get_length(const struct op *op, struct runner *runner, int64_t horizon)
{
    if (!array_of(op->v[0])) {
        step_halt(op, runner, "The array is null");
        return;
    }
    op->v[1]->integer = op->v[0]->object->length;
    NEXT_STEP();
}

static bool construct(const struct call *call)
{
    return require_up_to(call, 0, INT32_MAX) &&
           new_array(call->m, call->callee->plan.operands[1].type, (size_t)call->v[0]->integer,
                     call->result);
}

static bool require_array(const struct call *call, size_t operand)
{
    return array_of(call->v[operand]) || halt_on_null(call, operand);
}

static bool clone_array(const struct call *call)
{
    const struct object *array = call->v[0]->object;
    if (!require_array(call, 0) ||
        !new_array(call->m, call->v[0]->type, array->length, call->result))
        return false;
    memcpy(call->result->object->items, array->items, array->length * sizeof *array->items);
    return true;
}

static bool copy_items(const struct call *call, size_t target_operand, int64_t from, int64_t to,
                       int64_t count)
{
    struct machine *m = call->m;
    if (!require_array(call, 0) || !require_array(call, target_operand))
        return false;
    const struct object *source = call->v[0]->object, *target = call->v[target_operand]->object;
    if (from < 0 || to < 0 || count < 0 || from + count > source->length ||
        to + count > target->length)
        return halt(m, "The items to copy do not lie within both arrays");
    for (int64_t i = from; i < from + count; i++) {
        if (value_fits(m, &source->items[i], target->element))
            continue;
        if (form_of(m, source->items[i].type) != FORM_OBJECT && type_is_primitive(target->element))
            return halt(m, "Converting items while copying them is not built in");
        return halt(m, "An array of %s cannot hold these items", type_name(m, target->element));
    }
    memmove(target->items + to, source->items + from, (size_t)count * sizeof *source->items);
    return true;
}

static bool copy_to(const struct call *call)
{
    return copy_items(call, 1, 0, call->v[2]->integer, call->v[0]->object->length);
}

static bool copy_first(const struct call *call)
{
    return copy_items(call, 1, 0, 0, call->v[2]->integer);
}

static bool copy_range(const struct call *call)
{
    return copy_items(call, 2, call->v[1]->integer, call->v[3]->integer, call->v[4]->integer);
}

static bool clear(const struct call *call)
{
    const struct object *array = call->v[0]->object;
    if (!require_array(call, 0) || !require_up_to(call, 1, array->length) ||
        !require_up_to(call, 2, array->length - (size_t)call->v[1]->integer))
        return false;
    for (int64_t i = 0; i < call->v[2]->integer; i++)
        array->items[call->v[1]->integer + i] = default_value(call->m, array->element);
    return true;
}

static bool index_of(const struct call *call)
{
    const struct object *array = call->v[0]->object;
    if (!require_array(call, 0))
        return false;
    call->result->integer = -1;
    for (uint32_t i = 0; i < array->length && call->result->integer < 0; i++) {
        if (!require_comparable(call->m, &array->items[i], call->v[1]))
            return false;
        if (values_equal(call->m, &array->items[i], call->v[1]))
            call->result->integer = i;
    }
    return true;
}

static bool reverse(const struct call *call)
{
    const struct object *array = call->v[0]->object;
    if (!require_array(call, 0))
        return false;
    for (uint32_t i = 0; i < array->length / 2; i++) {
        struct value first = array->items[i];
        array->items[i] = array->items[array->length - 1 - i];
        array->items[array->length - 1 - i] = first;
    }
    return true;
}

const struct builtin array_builtins[] = {
    { "array.ctor Int32 array", construct },
    { "array.Get array Int32 any", .step = get_item },
    { "array.GetValue array Int32 Object", .step = get_item },
    { "array.Set array Int32 any", .step = set_item },
    { "array.get_Length array Int32", .step = get_length },
    { "array.Clone array Object", clone_array },
    { "array.CopyTo array array Int32", copy_to },
    { "Array.Copy array array Int32", copy_first },
    { "Array.Copy array Int32 array Int32 Int32", copy_range },
    { "Array.Clear array Int32 Int32", clear },
    { "Array.IndexOf array Object Int32", index_of },
    { "Array.Reverse array", reverse },
    { 0 },
};
