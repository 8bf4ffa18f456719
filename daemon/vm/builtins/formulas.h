/* formulas.h: built-in externs that are one expression each.
 *
 * A list of them is a macro whose entries read X(n, Host, name, n operand types, result type,
 * expression). The operands are a, b and c. An expression halts by evaluating FAIL(reason).
 *
 * A method that changes its receiver, a, reads X(SELF_n, Host, name, n argument types, the
 * receiver's new value). Its arguments are b, c and d.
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
#define AS_Plane(F) F(struct plane, plane)
#define AS_Bounds(F) F(struct bounds, object->bulk->bounds)
#define AS_Ray(F) F(struct ray, object->bulk->ray)
#define AS_Matrix4x4(F) F(struct matrix, object->bulk->matrix)
#define AS_TimeSpan(F) F(int64_t, integer)
#define AS_DateTime(F) F(int64_t, integer)

#define C_TYPE(type, field) type
#define FIELD(type, field) field
#define LOAD(word, name, index) const AS_##word(C_TYPE) name = op->v[index]->AS_##word(FIELD);

#define FORMULA_STEP(function, row, loads, word, index, expression)                                \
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

/* Each gives F the step's name, its row, its loads, its result's type and place, and the
 * expression. */
/* clang-format off */
#define FORMULA_0(F, host, name, R, e) \
    F(host##_##name##_##R, #host "." #name " " #R, , R, 0, e)
#define FORMULA_1(F, host, name, A, R, e) \
    F(host##_##name##_##A##R, #host "." #name " " #A " " #R, LOAD(A, a, 0), R, 1, e)
#define FORMULA_2(F, host, name, A, B, R, e) \
    F(host##_##name##_##A##B##R, #host "." #name " " #A " " #B " " #R, \
      LOAD(A, a, 0) LOAD(B, b, 1), R, 2, e)
#define FORMULA_3(F, host, name, A, B, C, R, e) \
    F(host##_##name##_##A##B##C##R, #host "." #name " " #A " " #B " " #C " " #R, \
      LOAD(A, a, 0) LOAD(B, b, 1) LOAD(C, c, 2), R, 3, e)

#define SELF(F, host, name, id, words, loads, e) \
    F(host##_##name##_on_##id, #host "." #name " " #host words, LOAD(host, a, 0) (void)a; loads, host, 0, e)
#define FORMULA_SELF_0(F, host, name, e) SELF(F, host, name, itself, "", , e)
#define FORMULA_SELF_1(F, host, name, B, e) SELF(F, host, name, B, " " #B, LOAD(B, b, 1), e)
#define FORMULA_SELF_2(F, host, name, B, C, e) \
    SELF(F, host, name, B##C, " " #B " " #C, LOAD(B, b, 1) LOAD(C, c, 2), e)
#define FORMULA_SELF_3(F, host, name, B, C, D, e) \
    SELF(F, host, name, B##C##D, " " #B " " #C " " #D, LOAD(B, b, 1) LOAD(C, c, 2) LOAD(D, d, 3), e)

#define PURE_ROW(function, row, ...) { row, .step = function, .is_pure = true },
#define ROW_WITH_BULKS(function, row, ...) { row, run_with_bulks, function },

/* What to pass to a list as X. A list with a Bounds, a Ray or a Matrix4x4 takes BULKY_ROW. */
#define DEFINE_STEP(n, ...) FORMULA_##n(FORMULA_STEP, __VA_ARGS__)
#define TABLE_ROW(n, ...) FORMULA_##n(PURE_ROW, __VA_ARGS__)
#define BULKY_ROW(n, ...) FORMULA_##n(ROW_WITH_BULKS, __VA_ARGS__)
/* clang-format on */

#endif
