/* builtins.h: the externs that the machine has by itself, as tables.
 *
 * A row is "Host.name Operand Operand ...", with the operands in push order. The host may also be
 * the type that declares the member. Any word may list choices with |, and a name may end in *.
 * A last "..." stands for any further operands but cultures, spans and collections.
 *
 * A type is its Udon name without a namespace of builtins.c, or one of these classes:
 *
 *   any        every type             primitive  Boolean, Char or a number but Decimal
 *   bits       a primitive not real   integer    the same without UInt64
 *   array      an array, or Array     known      a primitive, String, array or Object
 *   enum       an enum
 */
#ifndef VM_BUILTINS_H
#define VM_BUILTINS_H

#include "vm/callee.h"

struct builtin {
    const char *row;
    bool (*function)(const struct call *call);
    step_fn *step;
    bool is_pure, causes_events;
    int64_t variant; /* tells a function that serves several rows which one this is */
};

/* clang-format off */
#define BUILTIN_TABLES(X) \
    X(operator) X(vector3) X(math) X(array) X(convert) X(string) X(search) X(character) X(format) \
    X(behaviour) X(game_object) X(transform) X(networking) X(time) X(random) X(quaternion) \
    X(color) X(planar) X(solid) X(matrix) X(struct) X(token) X(container) X(json) X(builder) X(date) \
    X(decimal) X(bytes) X(engine) X(hash) X(type) X(log) X(object)
/* clang-format on */

/* Each ends with { 0 }. */
#define X(name) extern const struct builtin name##_builtins[];
BUILTIN_TABLES(X)
#undef X

extern const struct builtin *const builtin_tables[]; /* in that order; it ends with NULL */

/* Fills in the callee's code from the first row that fits, or else as a stored property. */
void builtin_bind(struct binder *binder, struct callee *callee);
void stored_property_bind(struct resolver *r, struct callee *callee);
bool is_stored_property(struct callee getter);

static inline bool is_called(const struct call *call, const char *name)
{
    return str_is(call->callee->name, name);
}

static inline int64_t variant_of(const struct call *call)
{
    return call->callee->variant;
}

static inline type_id operand_type(const struct call *call, size_t operand)
{
    return call->callee->plan.operands[operand].type;
}

static inline type_id result_type(const struct call *call)
{
    return operand_type(call, call->count - 1);
}

/* The number of operands but the result. */
static inline size_t input_count(const struct call *call)
{
    return call->count - has_result(call->callee->plan);
}

/* The first input from `start` on that is declared as this type, or as any enum; or NULL. */
const struct value *input_of_type(const struct call *call, size_t start, type_id type);
const struct value *enum_input(const struct call *call);

/* For use after `return`: stores a Boolean, integer or enum result, and gives true. */
static inline bool give(const struct call *call, int64_t result)
{
    call->result->integer = result;
    return true;
}

bool give_variant(const struct call *call);

/* Each halts, naming the operand, and gives false. */
bool halt_on_null(const struct call *call, size_t operand);
bool halt_on_range(const struct call *call, size_t operand);

static inline bool require_object(const struct call *call, size_t operand)
{
    return call->v[operand]->type != TYPE_VOID || halt_on_null(call, operand);
}

/* Whether the integer operand is from 0 to `highest`; if not, it halts. */
bool require_up_to(const struct call *call, size_t operand, size_t highest);

struct stretch {
    size_t start, end;
};

/* The part of `length` items that the integer inputs from `operand` on name: a start and a count, a
 * start alone, or nothing for all. Backward, the start is the last item. Halts if it is outside. */
bool stretch_of(const struct call *call, size_t operand, size_t length, struct stretch *out);
bool stretch_backward(const struct call *call, size_t operand, size_t length, struct stretch *out);

/* A String operand as UTF-8, in the spare arena; empty for null. */
struct str text_operand(const struct call *call, size_t operand);

/* Whether the IFormatProvider among the inputs, if any, is null or invariant; if not, it stops. */
bool require_invariant(const struct call *call);

/* The receiver, or NULL for a static member. It halts if that has been destroyed. */
bool require_owner(const struct call *call, struct value **owner);

/* Gives each bulky operand a bulk: an output a new one, which may be set. */
bool prepare_bulks(const struct call *call);
bool run_with_bulks(const struct call *call); /* and then runs the row's step */

/* Into the machine's text: String.Format, and String.Join, of the operands from `first` on. */
bool format_operands(const struct call *call, size_t first);
bool join_operands(const struct call *call, size_t first);

/* The members that Array and DataList have alike, on the first operand. */
bool sequence_find(const struct call *call); /* Contains, IndexOf or LastIndexOf */
bool sequence_reverse(const struct call *call);
bool sequence_sort(const struct call *call);
bool sequence_search(const struct call *call);

struct vector4 color_of_hsv(float hue, float saturation, float value, bool is_hdr);

/* System.Convert, from or to a Decimal. */
bool decimal_convert(const struct call *call);

/* Debug.LogError, for what the SDK reports and survives. Gives true. */
bool log_error(struct machine *m, struct str line);

#endif
