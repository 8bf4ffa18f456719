/* builtins.h: the externs that the machine has by itself, as tables.
 *
 * A row is "Host.name Operand Operand ...", with the operands in push order. A type is its Udon
 * name without System or UnityEngine, or one of these classes:
 *
 *   any        every type             primitive  Boolean, Char or a number
 *   bits       a primitive not real   integer    the same without UInt64
 *   array      an array, or Array     known      a primitive, String, Vector3, array or Object
 */
#ifndef VM_BUILTINS_H
#define VM_BUILTINS_H

#include "vm/callee.h"

struct builtin {
    const char *row;
    bool (*function)(const struct call *call);
    step_fn *step;
    bool is_pure;
};

/* Each ends with { 0 }. */
extern const struct builtin operator_builtins[], math_builtins[], vector3_builtins[],
    convert_builtins[], string_builtins[], format_builtins[], array_builtins[], object_builtins[];

enum { BUILTIN_TABLE_COUNT = 8 };
extern const struct builtin *const builtin_tables[BUILTIN_TABLE_COUNT];

/* Fills in the callee's code from the first row that fits; false if none does. */
bool builtin_bind(struct machine *m, struct callee *callee);

/* Each halts, naming the operand, and gives false. */
bool halt_on_null(const struct call *call, size_t operand);
bool halt_on_range(const struct call *call, size_t operand);

/* Whether the Int32 operand is from 0 to `highest`; if not, it halts. */
bool require_up_to(const struct call *call, size_t operand, size_t highest);

/* String.Format of the call's first operand and the others up to `end`, into the machine's text. */
bool format_operands(const struct call *call, size_t end);

#endif
