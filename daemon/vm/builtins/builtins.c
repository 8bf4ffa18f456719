/* builtins.c: matching an extern against the rows. */
#include "vm/builtins/builtins.h"

#include "resolve/type_names.h"

#include <inttypes.h>

const struct builtin *const builtin_tables[BUILTIN_TABLE_COUNT] = {
    operator_builtins, math_builtins,   vector3_builtins, convert_builtins,
    string_builtins,   format_builtins, array_builtins,   object_builtins,
};

static bool word_fits(struct machine *m, struct str word, type_id type)
{
    bool is_array = type == TYPE_SYSTEM_ARRAY || type_get(&m->resolver, type).kind == KIND_ARRAY;
    if (str_is(word, "any"))
        return true;
    if (str_is(word, "primitive"))
        return type_is_primitive(type);
    if (str_is(word, "bits") || str_is(word, "integer"))
        return type_is_primitive(type) && !type_is_floating(type) &&
               (type != TYPE_U64 || str_is(word, "bits"));
    if (str_is(word, "array"))
        return is_array;
    if (str_is(word, "known"))
        return is_array || (type >= TYPE_OBJECT && type <= TYPE_F64) || type == m->vector3;

    struct str token = type_token(&m->resolver, type);
    if (str_eq(token, word))
        return true;
    /* Object is System's; Unity's is spelled in full. */
    bool is_short = str_strip_prefix(&token, STR("System")) ||
                    (!str_is(word, "Object") && str_strip_prefix(&token, STR("UnityEngine")));
    return is_short && str_eq(token, word);
}

static bool row_fits(struct machine *m, struct str row, const struct callee *callee)
{
    struct str host, word;
    str_cut(row, STR("."), &host, &row);
    bool has_more = str_cut(row, STR(" "), &word, &row);
    if (!str_eq(word, callee->name) ||
        !word_fits(m, host, m->resolver.image->externs[callee->id].host))
        return false;
    for (size_t i = 0; i < callee->plan.count; i++) {
        if (!has_more)
            return false;
        has_more = str_cut(row, STR(" "), &word, &row);
        if (!word_fits(m, word, callee->plan.operands[i].type))
            return false;
    }
    return !has_more;
}

bool builtin_bind(struct machine *m, struct callee *callee)
{
    for (size_t i = 0; i < BUILTIN_TABLE_COUNT; i++) {
        for (const struct builtin *builtin = builtin_tables[i]; builtin->row; builtin++) {
            if (!row_fits(m, str_from(builtin->row), callee))
                continue;
            callee->function = builtin->function;
            callee->step = builtin->step;
            callee->is_pure = builtin->is_pure;
            callee->context = builtin;
            return true;
        }
    }
    return false;
}

bool halt_on_null(const struct call *call, size_t operand)
{
    return halt(call->m, "'%.*s' is null", STR_ARG(call->callee->plan.operands[operand].name));
}

bool halt_on_range(const struct call *call, size_t operand)
{
    return halt(call->m, "'%.*s' is %" PRId64 ", which is out of range",
                STR_ARG(call->callee->plan.operands[operand].name), call->v[operand]->integer);
}

bool require_up_to(const struct call *call, size_t operand, size_t highest)
{
    return (uint64_t)call->v[operand]->integer <= highest || halt_on_range(call, operand);
}
