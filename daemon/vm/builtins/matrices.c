/* matrices.c: Matrix4x4, without inverses and projections. */
#include "vm/builtins/formulas.h"
#include "vm/values/geometry.h"

enum { SIDE = 4 };

static struct matrix transposed(struct matrix m)
{
    const struct vector4 *c = m.columns;
    return (struct matrix){
        { vec4(c[0].x, c[1].x, c[2].x, c[3].x), vec4(c[0].y, c[1].y, c[2].y, c[3].y),
          vec4(c[0].z, c[1].z, c[2].z, c[3].z), vec4(c[0].w, c[1].w, c[2].w, c[3].w) }
    };
}

static struct vector4 applied(struct matrix m, struct vector4 v)
{
    struct matrix rows = transposed(m);
    return vec4(dot4(rows.columns[0], v), dot4(rows.columns[1], v), dot4(rows.columns[2], v),
                dot4(rows.columns[3], v));
}

static struct matrix product(struct matrix a, struct matrix b)
{
    for (size_t i = 0; i < SIDE; i++)
        b.columns[i] = applied(a, b.columns[i]);
    return b;
}

static struct vector3 without_w(struct vector4 v)
{
    return vec(v.x, v.y, v.z);
}

static struct vector3 carried(struct matrix m, struct vector3 point, bool is_projected)
{
    struct vector4 v = applied(m, vec4(point.x, point.y, point.z, 1));
    return is_projected ? times(without_w(v), 1 / v.w) : without_w(v);
}

static struct matrix scaled_at(struct vector3 scale, struct vector3 origin)
{
    return affine(vec(scale.x, 0, 0), vec(0, scale.y, 0), vec(0, 0, scale.z), origin);
}

static struct matrix posed(struct vector3 position, struct vector4 rotation, struct vector3 scale)
{
    return product(product(scaled_at(vec(1, 1, 1), position), rotation_matrix(rotation)),
                   scaled_at(scale, vec(0, 0, 0)));
}

static struct matrix with_column(struct matrix m, uint64_t index, struct vector4 column)
{
    m.columns[index] = column;
    return m;
}

static bool are_near(struct matrix a, struct matrix b)
{
    for (size_t i = 0; i < SIDE; i++) {
        struct vector4 p = a.columns[i], q = b.columns[i];
        struct vector4 apart = vec4(p.x - q.x, p.y - q.y, p.z - q.z, p.w - q.w);
        if (!(dot4(apart, apart) < EPSILON * EPSILON))
            return false;
    }
    return true;
}

static bool construct(const struct call *call)
{
    if (!prepare_bulks(call))
        return false;
    for (size_t i = 0; i < SIDE; i++)
        call->result->object->bulk->matrix.columns[i] = call->v[i]->vector4;
    return true;
}

/* By a name such as m01, by one index, or by a row and a column. */
static bool access_element(const struct call *call)
{
    const char *digits = call->callee->name.ptr + strlen("get_m");
    int64_t index =
        call->count == 2 ? digits[0] - '0' + (digits[1] - '0') * SIDE : call->v[1]->integer;
    if (call->count == 4)
        index = (int32_t)(index + call->v[2]->integer * SIDE);
    if (index < 0 || index >= SIDE * SIDE)
        return halt(call->m, "A matrix has no such element");
    if (!prepare_bulks(call))
        return false;
    float *element = &call->v[0]->object->bulk->reals[index];
    if (has_result(call->callee->plan))
        call->result->f32 = *element;
    else
        *element = call->v[call->count - 1]->f32;
    return true;
}

#define INDEX (b < SIDE ? b : (uint64_t)FAIL("A matrix has four rows and four columns"))

/* clang-format off */
#define FORMULAS(X) \
    X(0, Matrix4x4, get_zero,      Matrix4x4, (struct matrix){ 0 }) \
    X(0, Matrix4x4, get_identity,  Matrix4x4, scaled_at(vec(1, 1, 1), vec(0, 0, 0))) \
    X(1, Matrix4x4, Translate,     Vector3, Matrix4x4, scaled_at(vec(1, 1, 1), a)) \
    X(1, Matrix4x4, Scale,         Vector3, Matrix4x4, scaled_at(a, vec(0, 0, 0))) \
    X(1, Matrix4x4, Rotate,        Quaternion, Matrix4x4, rotation_matrix(a)) \
    X(3, Matrix4x4, TRS,           Vector3, Quaternion, Vector3, Matrix4x4, posed(a, b, c)) \
    X(1, Matrix4x4, Transpose,     Matrix4x4, Matrix4x4, transposed(a)) \
    X(1, Matrix4x4, get_transpose, Matrix4x4, Matrix4x4, transposed(a)) \
    X(1, Matrix4x4, GetPosition,   Matrix4x4, Vector3, without_w(a.columns[3])) \
    X(2, Matrix4x4, GetColumn,     Matrix4x4, bits, Vector4, a.columns[INDEX]) \
    X(2, Matrix4x4, GetRow,        Matrix4x4, bits, Vector4, transposed(a).columns[INDEX]) \
    X(2, Matrix4x4, op_Multiply,   Matrix4x4, Matrix4x4, Matrix4x4, product(a, b)) \
    X(2, Matrix4x4, op_Multiply,   Matrix4x4, Vector4, Vector4, applied(a, b)) \
    X(2, Matrix4x4, op_Equality,   Matrix4x4, Matrix4x4, Boolean, are_near(a, b)) \
    X(2, Matrix4x4, op_Inequality, Matrix4x4, Matrix4x4, Boolean, !are_near(a, b)) \
    X(2, Matrix4x4, MultiplyPoint,    Matrix4x4, Vector3, Vector3, carried(a, b, true)) \
    X(2, Matrix4x4, MultiplyPoint3x4, Matrix4x4, Vector3, Vector3, carried(a, b, false)) \
    X(2, Matrix4x4, MultiplyVector,   Matrix4x4, Vector3, Vector3, matrix_turn(a, b)) \
    X(SELF_2, Matrix4x4, SetColumn, bits, Vector4, with_column(a, INDEX, c)) \
    X(SELF_2, Matrix4x4, SetRow,    bits, Vector4, transposed(with_column(transposed(a), INDEX, c))) \
    X(SELF_3, Matrix4x4, SetTRS,    Vector3, Quaternion, Vector3, posed(b, c, d))

FORMULAS(DEFINE_STEP)

const struct builtin matrix_builtins[] = {
    FORMULAS(BULKY_ROW)
    { "Matrix4x4.ctor ...", construct },
    { "Matrix4x4.get_Item|set_Item|get_m*|set_m* ...", access_element },
    { 0 },
};
/* clang-format on */
