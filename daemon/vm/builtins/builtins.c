/* builtins.c: matching an extern against the rows, and the checks that many of them make. */
#include "vm/builtins/builtins.h"

#include "resolve/type_names.h"
#include "vm/text.h"

#include <inttypes.h>

const struct builtin *const builtin_tables[] = {
#define X(name) name##_builtins,
    BUILTIN_TABLES(X)
#undef X
        NULL,
};

static bool is_in_class(const struct resolver *r, struct str word, type_id type)
{
    bool is_array = type == TYPE_SYSTEM_ARRAY || type_get(r, type).kind == KIND_ARRAY;
    if (str_is(word, "primitive"))
        return type_is_primitive(type);
    if (str_is(word, "bits") || str_is(word, "integer"))
        return type_is_primitive(type) && !type_is_floating(type) &&
               (type != TYPE_U64 || str_is(word, "bits"));
    if (str_is(word, "array"))
        return is_array;
    if (str_is(word, "known"))
        return is_array || (type >= TYPE_OBJECT && type <= TYPE_F64);
    if (str_is(word, "enum"))
        return type_shape(r, type) == SHAPE_ENUM;
    return str_is(word, "any");
}

static bool is_spelled(const struct resolver *r, struct str word, type_id type)
{
    static const char *const namespaces[] = {
        "",
        "System",
        "UnityEngine",
        "SystemText",
        "SystemDiagnostics",
        "VRCSDKBase",
        "VRCSDK3Data",
        "VRCSDK3Components",
        "VRCSDK3Persistence",
        "VRCUdonCommonInterfaces",
        "UnityEngineUI",
    };
    struct str token = type_token(r, type);
    if (str_is(word, "Object")) /* System's; Unity's is spelled in full */
        return type == TYPE_OBJECT;
    return str_strip_suffix(&token, word) &&
           str_index(token, namespaces, COUNT_OF(namespaces)) >= 0;
}

static bool word_fits(const struct resolver *r, struct str choices, type_id type)
{
    for (bool has_more = true; has_more;) {
        struct str word;
        has_more = str_cut(choices, STR("|"), &word, &choices);
        if (ascii_is_lower(word.ptr[0]) ? is_in_class(r, word, type) : is_spelled(r, word, type))
            return true;
    }
    return false;
}

/* This rules out nearly every row, so it works on the bare text. */
static bool name_fits(const char *choices, struct str name)
{
    for (const char *at = choices;; at++) {
        size_t same = 0;
        while (same < name.len && at[same] == name.ptr[same])
            same++;
        at += same;
        if (*at == '*' || (same == name.len && (*at == '|' || *at == ' ' || !*at)))
            return true;
        while (*at && *at != '|' && *at != ' ')
            at++;
        if (*at != '|')
            return false;
    }
}

static bool is_plain(const struct resolver *r, type_id type)
{
    static const char *const marks[] = { "Globalization", "FormatProvider", "SystemSpan",
                                         "OnlySpan",      "Collections",    "ListT",
                                         "IEnumerable",   "Serialization" };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (str_find(type_token(r, type), str_from(marks[i])) != STR_NOT_FOUND)
            return false;
    }
    return type_get(r, type).kind != KIND_GENERIC;
}

static bool operands_fit(const struct resolver *r, struct str words, struct plan plan)
{
    size_t at = 0;
    for (; words.len && !str_is(words, "..."); at++) {
        struct str word;
        if (!str_cut(words, STR(" "), &word, &words))
            words.len = 0;
        if (at == plan.count || !word_fits(r, word, plan.operands[at].type))
            return false;
    }
    while (words.len && at < plan.count && is_plain(r, plan.operands[at].type))
        at++;
    return at == plan.count;
}

static bool row_fits(const struct resolver *r, const char *row, const struct callee *callee)
{
    const char *names = strchr(row, '.') + 1;
    if (!name_fits(names, callee->name))
        return false;
    const struct image_extern *tie = &r->image->externs[callee->id];
    struct str hosts = { row, (size_t)(names - 1 - row) };
    const char *operands = strchr(names, ' ');
    return (word_fits(r, hosts, tie->host) ||
            word_fits(r, hosts, r->image->members[tie->member].owner)) &&
           operands_fit(r, str_from(operands ? operands + 1 : ""), callee->plan);
}

void builtin_bind(struct resolver *r, struct callee *callee)
{
    for (const struct builtin *const *table = builtin_tables; *table; table++) {
        for (const struct builtin *builtin = *table; builtin->row; builtin++) {
            if (!row_fits(r, builtin->row, callee))
                continue;
            callee->function = builtin->function;
            callee->step = builtin->step;
            callee->is_pure = builtin->is_pure;
            callee->causes_events = builtin->causes_events;
            callee->context = builtin;
            return;
        }
    }
    stored_property_bind(r, callee);
}

const struct value *input_of_type(const struct call *call, size_t start, type_id type)
{
    for (size_t i = start; i < input_count(call); i++) {
        if (operand_type(call, i) == type)
            return call->v[i];
    }
    return NULL;
}

const struct value *enum_input(const struct call *call)
{
    for (size_t i = 0; i < input_count(call); i++) {
        if (type_shape(call->m->resolver, operand_type(call, i)) == SHAPE_ENUM)
            return call->v[i];
    }
    return NULL;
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

static bool has_integer(const struct call *call, size_t operand)
{
    return operand < input_count(call) &&
           (operand_type(call, operand) == TYPE_I32 || operand_type(call, operand) == TYPE_I64);
}

bool stretch_of(const struct call *call, size_t operand, size_t length, struct stretch *out)
{
    *out = (struct stretch){ 0, length };
    if (!has_integer(call, operand))
        return true;
    out->start = (size_t)call->v[operand]->integer;
    if (!require_up_to(call, operand, length))
        return false;
    if (!has_integer(call, operand + 1))
        return true;
    out->end = out->start + (size_t)call->v[operand + 1]->integer;
    return require_up_to(call, operand + 1, length - out->start);
}

bool stretch_backward(const struct call *call, size_t operand, size_t length, struct stretch *out)
{
    *out = (struct stretch){ 0, length };
    if (!length || !has_integer(call, operand))
        return true;
    out->end = (size_t)call->v[operand]->integer + 1;
    if (!require_up_to(call, operand, length - 1))
        return false;
    if (!has_integer(call, operand + 1))
        return true;
    out->start = out->end - (size_t)call->v[operand + 1]->integer;
    return require_up_to(call, operand + 1, out->end);
}

struct str text_operand(const struct call *call, size_t operand)
{
    return units_to_utf8(&call->m->spare, units_of(call->v[operand]));
}
