/* arrays.c: arrays of every element type. */
#include "vm/builtins/builtins.h"
#include "vm/runner.h"
#include "vm/values/compare.h"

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
           new_array(call->m, result_type(call), (size_t)call->v[0]->integer, call->result);
}

static bool require_array(const struct call *call, size_t operand)
{
    return array_of(call->v[operand]) || halt_on_null(call, operand);
}

static bool clone_array(const struct call *call)
{
    return require_array(call, 0) && array_copy_of(call->m, call->v[0], call->result);
}

static bool copy_items(const struct call *call, size_t target_operand, int64_t from, int64_t to,
                       int64_t count)
{
    struct machine *m = call->m;
    if (!require_array(call, 0) || !require_array(call, target_operand))
        return false;
    const struct object *source = call->v[0]->object, *target = call->v[target_operand]->object;
    if (from < 0 || to < 0 || count < 0 || count > source->length - from ||
        count > target->length - to)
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
    return require_array(call, 0) &&
           copy_items(call, 1, 0, call->v[2]->integer, call->v[0]->object->length);
}

static bool copy_first(const struct call *call)
{
    return copy_items(call, 1, 0, 0, call->v[2]->integer);
}

static bool copy_range(const struct call *call)
{
    return copy_items(call, 2, call->v[1]->integer, call->v[3]->integer, call->v[4]->integer);
}

/* The part of the first operand that the integers from `operand` on name. */
static bool part_of(const struct call *call, size_t operand, struct stretch *part)
{
    return require_array(call, 0) && stretch_of(call, operand, call->v[0]->object->length, part);
}

static bool clear(const struct call *call)
{
    const struct object *array = call->v[0]->object;
    struct stretch part;
    if (!part_of(call, 1, &part))
        return false;
    for (size_t i = part.start; i < part.end; i++)
        array->items[i] = default_value(call->m, array->element);
    return true;
}

bool sequence_find(const struct call *call)
{
    const struct object *sequence = call->v[0]->object;
    bool is_backward = is_called(call, "LastIndexOf");
    struct stretch part;
    if (!require_object(call, 0) ||
        !(is_backward ? stretch_backward : stretch_of)(call, 2, sequence->length, &part))
        return false;
    if (is_backward && !sequence->length && call->count == 4 && call->v[2]->integer >= 0 &&
        sequence->kind == OBJECT_LIST)
        return halt_on_range(call, 2);
    for (size_t i = part.start; i < part.end; i++) {
        size_t at = is_backward ? part.end - 1 - (i - part.start) : i;
        if (!require_comparable(call->m, &sequence->items[at], call->v[1]))
            return false;
        if (values_equal(call->m, &sequence->items[at], call->v[1]))
            return give(call, result_type(call) == TYPE_BOOL ? true : (int64_t)at);
    }
    return give(call, result_type(call) == TYPE_BOOL ? false : -1);
}

bool sequence_reverse(const struct call *call)
{
    const struct object *sequence = call->v[0]->object;
    struct stretch part;
    if (!require_object(call, 0) || !stretch_of(call, 1, sequence->length, &part))
        return false;
    while (part.end - part.start > 1)
        values_swap(&sequence->items[part.start++], &sequence->items[--part.end]);
    return true;
}

bool sequence_sort(const struct call *call)
{
    bool has_items = call->count > 1 && operand_type(call, 1) != TYPE_I32;
    const struct object *keys = call->v[0]->object,
                        *items = has_items ? array_of(call->v[1]) : NULL;
    struct stretch part;
    if (!require_object(call, 0) || !stretch_of(call, 1 + has_items, keys->length, &part))
        return false;
    if (items && items->length < part.end)
        return halt(call->m, "There are fewer items than keys");
    return part.start == part.end ||
           values_sort(call->m, keys->items + part.start, items ? items->items + part.start : NULL,
                       part.end - part.start);
}

bool sequence_search(const struct call *call)
{
    const struct object *sequence = call->v[0]->object;
    struct stretch part;
    return require_object(call, 0) && stretch_of(call, 1, sequence->length, &part) &&
           values_search(call->m, sequence->items, (int64_t)part.start,
                         (int64_t)(part.end - part.start), call->v[input_count(call) - 1],
                         &call->result->integer);
}

/* UdonSharp's generic methods make and fill their arrays through System.Array. */
static bool create(const struct call *call)
{
    if (!require_object(call, 0) || !require_up_to(call, 1, INT32_MAX))
        return false;
    type_id element = call->v[0]->object->element;
    if (element == NO_ID)
        return stop(call->m, "The catalog does not have this type");
    return new_array(call->m, type_array(call->m->resolver, element), (size_t)call->v[1]->integer,
                     call->result);
}

static bool set_value(const struct call *call)
{
    struct machine *m = call->m;
    const struct object *array = call->v[0]->object;
    if (!require_array(call, 0))
        return false;
    if ((uint64_t)call->v[2]->integer >= array->length)
        return halt_on_range(call, 2);
    struct value value =
        call->v[1]->type == TYPE_VOID ? default_value(m, array->element) : *call->v[1];
    if (!value_fits(m, &value, array->element))
        return halt(m,
                    type_is_primitive(value.type) && type_is_primitive(array->element)
                        ? "An array of %s cannot hold a %s, or converting it is not built in"
                        : "An array of %s cannot hold a %s",
                    type_name(m, array->element), type_name(m, value.type));
    array->items[call->v[2]->integer] = value;
    return true;
}

enum measure { LENGTH, LOWER_BOUND, UPPER_BOUND, RANK };

static bool dimension(const struct call *call)
{
    if (!require_array(call, 0) || (call->count == 3 && !require_up_to(call, 1, 0)))
        return false;
    int64_t length = call->v[0]->object->length;
    const int64_t answers[] = {
        [LENGTH] = length, [LOWER_BOUND] = 0, [UPPER_BOUND] = length - 1, [RANK] = 1
    };
    return give(call, answers[variant_of(call)]);
}

const struct builtin array_builtins[] = {
    { "array.ctor Int32 array", construct },
    { "array.Get array Int32 any", .step = get_item },
    { "array.GetValue array Int32|Int64 Object", .step = get_item },
    { "array.Set array Int32 any", .step = set_item },
    { "array.SetValue array Object Int32|Int64", set_value },
    { "array.get_Length|get_LongLength array integer", .step = get_length },
    { "array.GetLength|GetLongLength ...", dimension, .variant = LENGTH },
    { "array.GetLowerBound ...", dimension, .variant = LOWER_BOUND },
    { "array.GetUpperBound ...", dimension, .variant = UPPER_BOUND },
    { "array.get_Rank ...", dimension, .variant = RANK },
    { "array.Clone array Object", clone_array },
    { "array.CopyTo array array integer", copy_to },
    { "Array.Copy array array integer", copy_first },
    { "Array.Copy|ConstrainedCopy array integer array integer integer", copy_range },
    { "Array.CreateInstance Type Int32 array", create },
    { "Array.Clear array Int32 Int32", clear },
    { "Array.IndexOf|LastIndexOf array ...", sequence_find },
    { "Array.Reverse array ...", sequence_reverse },
    { "Array.Sort array ...", sequence_sort },
    { "Array.BinarySearch array ...", sequence_search },
    { 0 },
};
