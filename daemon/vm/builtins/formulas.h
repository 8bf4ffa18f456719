/* formulas.h: built-in externs that are one expression each.
 *
 * A list of them is a macro whose entries read X(n, Host, name, n operand types, result type,
 * expression). The operands are a, b and c. An expression halts by evaluating FAIL(reason).
 */
#ifndef VM_FORMULAS_H
#define VM_FORMULAS_H

#include "vm/builtins/builtins.h"

#define FAIL(reason) (fault = (reason), 0)

/* For each type word: its C type and its field. Storing an integer narrows it, then widens it. */
#define AS_Boolean(F) F(bool, integer)
#define AS_Char(F) F(uint16_t, integer)
#define AS_SByte(F) F(int8_t, integer)
#define AS_Byte(F) F(uint8_t, integer)
#define AS_Int16(F) F(int16_t, integer)
#define AS_UInt16(F) F(uint16_t, integer)
#define AS_Int32(F) F(int32_t, integer)
#define AS_UInt32(F) F(uint32_t, integer)
#define AS_Int64(F) F(int64_t, integer)
#define AS_UInt64(F) F(uint64_t, integer)
#define AS_integer(F) F(int64_t, integer)
#define AS_bits(F) F(uint64_t, integer)
#define AS_Single(F) F(float, f32)
#define AS_Double(F) F(double, f64)
#define AS_Vector2(F) F(struct vector2, vector2)
#define AS_Vector3(F) F(struct vector3, vector)
#define AS_Vector4(F) F(struct vector4, vector4)
#define AS_Quaternion(F) F(struct vector4, vector4)
#define AS_Color(F) F(struct vector4, vector4)
#define AS_Rect(F) F(struct vector4, vector4)
#define AS_TimeSpan(F) F(int64_t, integer)
#define AS_DateTime(F) F(int64_t, integer)

#define C_TYPE(type, field) type
#define FIELD(type, field) field
#define LOAD(word, name, index) const AS_##word(C_TYPE) name = op->v[index]->AS_##word(FIELD);

#define FORMULA_STEP(function, loads, word, index, expression)                                     \
    static void function(const struct op *op, struct runner *runner, int64_t horizon)              \
    {                                                                                              \
        const char *fault = NULL;                                                                  \
        loads const AS_##word(C_TYPE) result = (expression);                                       \
        if (fault) {                                                                               \
            step_halt(op, runner, "%s", fault);                                                    \
            return;                                                                                \
        }                                                                                          \
        op->v[index]->AS_##word(FIELD) = result;                                                   \
        NEXT_STEP();                                                                               \
    }

/* A method without a result is a formula whose result is its receiver, a. */
#define MUTATOR(function, word, loads, expression)                                                 \
    FORMULA_STEP(function, LOAD(word, a, 0)(void) a; loads, word, 0, expression)

#define STEP_0(host, name, R, e) FORMULA_STEP(host##_##name##_##R, , R, 0, e)
#define STEP_1(host, name, A, R, e) FORMULA_STEP(host##_##name##_##A##R, LOAD(A, a, 0), R, 1, e)
#define STEP_2(host, name, A, B, R, e)                                                             \
    FORMULA_STEP(host##_##name##_##A##B##R, LOAD(A, a, 0) LOAD(B, b, 1), R, 2, e)
#define STEP_3(host, name, A, B, C, R, e)                                                          \
    FORMULA_STEP(host##_##name##_##A##B##C##R, LOAD(A, a, 0) LOAD(B, b, 1) LOAD(C, c, 2), R, 3, e)

#define FORMULA_ROW(host, name, operands, function)                                                \
    { #host "." #name " " operands, NULL, function, true },
#define ROW_0(host, name, R, e) FORMULA_ROW(host, name, #R, host##_##name##_##R)
#define ROW_1(host, name, A, R, e) FORMULA_ROW(host, name, #A " " #R, host##_##name##_##A##R)
#define ROW_2(host, name, A, B, R, e)                                                              \
    FORMULA_ROW(host, name, #A " " #B " " #R, host##_##name##_##A##B##R)
#define ROW_3(host, name, A, B, C, R, e)                                                           \
    FORMULA_ROW(host, name, #A " " #B " " #C " " #R, host##_##name##_##A##B##C##R)

/* The two things to pass to a list as X. */
#define DEFINE_STEP(n, ...) STEP_##n(__VA_ARGS__)
#define TABLE_ROW(n, ...) ROW_##n(__VA_ARGS__)

#endif
