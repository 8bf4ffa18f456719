/* cases.c: runs every built-in extern on edge and seeded inputs, and writes down what happened.
 *
 * It writes two files: each extern as a line of C#, and the cases. Judge.cs runs that C# on Mono
 * and compares. A case is "signature | operands | operands afterwards, and the log" or "... |
 * halt".
 * With a third argument it takes the types that only Unity's and the SDK's own assemblies can
 * judge.
 */
#include "catalog/load.h"
#include "resolve/type_names.h"
#include "tests/run-oracle/inputs.h"
#include "tests/support/harness.h"
#include "vm/builtins/builtins.h"
#include "vm/run.h"
#include "vm/values/decimal.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"
#include "vm/world/behaviours.h"
#include "vm/world/properties.h"

#include <inttypes.h>

enum { ROUNDS_PER_INPUT = 120 };

struct writer {
    struct resolver resolver;
    struct buf calls, cases;
    bool has_assemblies;
    uint64_t seed;
};

static struct buf logged;

static void keep_log(void *context, FILE *stream, struct str line)
{
    (void)context;
    (void)stream;
    buf_append(&logged, line);
}

static void put_value(struct buf *out, struct machine *m, const struct value *value);

static void put_object(struct buf *out, struct machine *m, const struct value *value)
{
    const struct object *object = value->object;
    struct value state;
    if (object->kind == OBJECT_FOREIGN &&
        str_is(type_token(m->resolver, value->type), "SystemRandom")) {
        property_load(m, value, STR("state"), TYPE_OBJECT, &state);
        put_value(out, m, &state);
        return;
    }
    buf_printf(out, " %zu",
               object->kind == OBJECT_FOREIGN ? object->number : container_count(object));
    for (size_t i = 0; object->kind != OBJECT_FOREIGN && i < object->length; i++) {
        if (object->kind == OBJECT_STRING || object->kind == OBJECT_BUILDER)
            buf_printf(out, " %u", object->units[i]);
        else if (object->kind != OBJECT_TABLE || object->items[i].type != TYPE_VOID)
            put_value(out, m, &object->items[i]);
    }
}

static void put_value(struct buf *out, struct machine *m, const struct value *value)
{
    enum form form = form_of(m, value->type);
    buf_printf(out, " %s",
               form == FORM_NULL ? "null" : type_text(m->resolver, value->type, STYLE_FULL).ptr);
    if (form == FORM_OBJECT) {
        put_object(out, m, value);
    } else if (form == FORM_DECIMAL) {
        buf_putc(out, ' ');
        decimal_put(out, value->decimal);
    } else if (form == FORM_TOKEN) {
        struct value content = token_content(m, value);
        buf_printf(out, " %d %d", value->token_type, value->token_error);
        put_value(out, m, &content);
    } else if (form == FORM_PARTS) {
        const struct parts *parts = parts_of(m, value->type);
        buf_printf(out, " %zu", parts->count);
        for (size_t i = 0; i < parts->count; i++) {
            struct value part = part_get(m, parts, value, i);
            put_value(out, m, &part);
        }
    } else if (form != FORM_NULL) {
        buf_printf(out, " %" PRId64, form == FORM_F32 ? value->wholes[0] : value->integer);
        if (value->type == m->known[KNOWN_DATE_TIME])
            buf_printf(out, " %d", value->date_kind);
    }
}

static const char *csharp_type(struct writer *w, type_id type)
{
    return text_of("global::%s", type_text(&w->resolver, type, STYLE_FULL).ptr);
}

/* Udon's names for operators differ from .NET's: op_UnaryNegation is also `!`. */
static const char *csharp_operator(struct str name, struct plan plan)
{
    static const char *const pairs[][2] = {
        { "op_Multiplication", "*" },   { "op_Remainder", "%" },
        { "op_Modulus", "%" },          { "op_UnaryMinus", "-" },
        { "op_LogicalAnd", "&" },       { "op_LogicalOr", "|" },
        { "op_LogicalXor", "^" },       { "op_ConditionalAnd", "&&" },
        { "op_ConditionalOr", "||" },   { "op_ConditionalXor", "^" },
        { "op_Multiply", "*" },         { "op_Division", "/" },
        { "op_Addition", "+" },         { "op_Subtraction", "-" },
        { "op_UnaryNegation", "-" },    { "op_UnaryPlus", "+" },
        { "op_LeftShift", "<<" },       { "op_RightShift", ">>" },
        { "op_Equality", "==" },        { "op_Inequality", "!=" },
        { "op_LessThan", "<" },         { "op_GreaterThan", ">" },
        { "op_LessThanOrEqual", "<=" }, { "op_GreaterThanOrEqual", ">=" },
        { "op_Increment", "1 + " },     { "op_Decrement", "-1 + " },
    };
    if (str_is(name, "op_UnaryNegation") && plan.operands[0].type == TYPE_BOOL)
        return "!";
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (str_is(name, pairs[i][0]))
            return pairs[i][1];
    }
    die("no C# for %.*s", STR_ARG(name));
}

/* What Mono draws at random or the engine computes natively, in terms of what is written in C#. */
#define MATRIX "UnityEngine.Matrix4x4"
#define POSED(t, r, s)                                                                             \
    MATRIX ".Translate(" t ") * " MATRIX ".Rotate(" r ") * " MATRIX ".Scale(" s ")"
#define TRANSPOSED "new " MATRIX "(a0.GetRow(0), a0.GetRow(1), a0.GetRow(2), a0.GetRow(3))"

static const char *const equivalents[][2] = {
    { "SystemString.__GetHashCode", "Judge.LegacyHash(a0)" },
    { "VRCSDK3DataDataToken.__GetHashCode",
      "$\"{a0.TokenType}\" == \"String\" ? Judge.LegacyHash(a0.String) : a0.GetHashCode()" },
    { "UnityEngineBounds.__Contains", "a0.Intersects(new(a1, default))" },
    { "UnityEngineMatrix4x4.__TRS", POSED("a0", "a1", "a2") },
    { "UnityEngineMatrix4x4.__SetTRS", "a0 = " POSED("a1", "a2", "a3") },
    { "UnityEngineMatrix4x4.__Transpose", TRANSPOSED },
    { "UnityEngineMatrix4x4.__get_transpose", TRANSPOSED },
};

static const char *csharp_expression(struct writer *w, const struct callee *callee)
{
    struct plan plan = callee->plan;
    struct str name = callee->name;
    type_id host = w->resolver.image->externs[callee->id].host;
    struct buf list = { .arena = test_arena() };
    for (size_t i = has_receiver(plan); i < plan.count - has_result(plan); i++)
        buf_printf(&list, "%s%sa%zu", list.len ? ", " : "",
                   plan.operands[i].direction == DIRECTION_OUT     ? "out "
                   : plan.operands[i].direction == DIRECTION_INOUT ? "ref "
                                                                   : "",
                   i);
    const char *arguments = buf_str(&list).ptr;
    const char *target = has_receiver(plan) ? "a0" : csharp_type(w, host);
    struct type host_parts = type_get(&w->resolver, host);

    for (size_t i = 0; i < COUNT_OF(equivalents); i++) {
        if (str_starts_with(callee->signature, str_from(equivalents[i][0])))
            return equivalents[i][1];
    }
    if (str_is(name, "op_Implicit") || str_is(name, "op_Explicit"))
        return text_of("(%s)a0", csharp_type(w, plan.operands[1].type));
    if (str_starts_with(name, STR("op_")))
        return plan.count == 2 ? text_of("%sa0", csharp_operator(name, plan))
                               : text_of("a0 %s a1", csharp_operator(name, plan));
    if (str_is(name, "ctor") && host_parts.kind == KIND_ARRAY)
        return text_of("new %s[a0]", csharp_type(w, host_parts.element));
    if (str_is(name, "ctor"))
        return text_of("new %s(%s)", target, arguments);
    if (str_ends_with(name, STR("et_Item")) && plan.count == 4)
        return has_result(plan) ? "a0[a1, a2]" : "a0[a1, a2] = a3";
    if (str_is(name, "get_Item") || str_is(name, "get_Chars") || str_is(name, "Get"))
        return "a0[a1]";
    if (str_is(name, "set_Item") || str_is(name, "set_Chars") ||
        (str_is(name, "Set") && host_parts.kind == KIND_ARRAY))
        return "a0[a1] = a2";
    if (str_strip_prefix(&name, STR("get_")))
        return text_of("%s.%.*s", target, STR_ARG(name));
    if (str_strip_prefix(&name, STR("set_")))
        return text_of("a0.%.*s = a1", STR_ARG(name));
    return text_of("%s.%.*s(%s)", target, STR_ARG(name), arguments);
}

static void write_call(struct writer *w, const struct callee *callee)
{
    struct plan plan = callee->plan;
    size_t inputs = plan.count - has_result(plan);
    buf_printf(&w->calls, "[\"%s\"] = v => { ", image_str(w->resolver.image, callee->id).ptr);
    for (size_t i = 0; i < inputs; i++)
        buf_printf(&w->calls, "var a%zu = (%s)v[%zu]; ", i, csharp_type(w, plan.operands[i].type),
                   i);
    if (has_result(plan))
        buf_printf(&w->calls, "v[%zu] = ", inputs);
    buf_printf(&w->calls, "%s; ", csharp_expression(w, callee));
    for (size_t i = 0; i < inputs; i++)
        buf_printf(&w->calls, "v[%zu] = a%zu; ", i, i);
    buf_puts(&w->calls, "},\n");
}

static void write_case(struct writer *w, struct run *run, const struct callee *callee)
{
    struct machine *m = &run->stage.machine;
    struct runner *runner = &run->behaviour->runner;
    struct value *slots = runner->slots; /* the variables are the program's first symbols */
    size_t start = w->cases.len, count = callee->plan.count;
    buf_printf(&w->cases, "%s |", image_str(w->resolver.image, callee->id).ptr);
    for (size_t i = 0; i < count; i++) {
        const struct operand *operand = &callee->plan.operands[i];
        slots[i] = operand->direction == DIRECTION_OUT
                       ? default_value(m, operand->type)
                       : make_input(m, &w->seed, callee->signature, operand);
        put_value(&w->cases, m, &slots[i]);
    }

    struct value log;
    logged.len = 0;
    buf_puts(&w->cases, " |");
    if (runner_run(runner, 0)) {
        for (size_t i = 0; i < count; i++)
            put_value(&w->cases, m, &slots[i]);
        m->text.len = 0;
        string_from_utf8(m, buf_str(&logged), &log);
        put_value(&w->cases, m, &log);
        buf_putc(&w->cases, '\n');
    } else if (strstr(m->fault.message, "not built in")) {
        w->cases.len = start;
    } else {
        buf_puts(&w->cases, " halt\n");
    }
    m->text.len = 0;
    m->is_stopped = false;
}

static void try_extern(struct writer *w, extern_id id)
{
    struct arena arena = { 0 };
    struct plan plan = plan_for_extern(&w->resolver, id);
    struct buf data = { .arena = &arena }, code = { .arena = &arena };
    struct run_request request = { .log = keep_log };
    struct programs programs = { &arena, { w->resolver.image, &arena } };
    size_t input_count = 0;
    for (size_t i = 0; i < plan.count; i++) {
        buf_printf(&data, "a%zu: %%%s, null\n", i,
                   type_token(&w->resolver, plan.operands[i].type).ptr);
        buf_printf(&code, "PUSH, a%zu\n", i);
        vec_push(&arena, &request.observed, arena_printf(&arena, "a%zu", i));
        input_count += plan.operands[i].direction != DIRECTION_OUT;
    }
    struct str text =
        arena_printf(&arena,
                     ".data_start\n%s.data_end\n.code_start\n.export _start\n"
                     "_start:\n%sEXTERN, \"%s\"\n.code_end\n",
                     buf_str(&data).ptr, buf_str(&code).ptr, image_str(w->resolver.image, id).ptr);
    struct run run;
    struct error err;
    if (run_open(&run, &programs, program_of_text(&programs, "case.uasm", text), &request, &err) !=
        STATUS_OK)
        die("%s", err.message);
    const struct callee *callee = run.refusals.count ? NULL : run.behaviour->runner.callees;
    if (callee && callee->context) {
        struct callee hosted = *callee; /* whose receiver has the host's type, not a wider one */
        hosted.plan = plan;
        for (uint32_t i = 0; i < plan.count; i++) {
            runner_expose(&run.behaviour->runner, i, EXPOSURE_WRITTEN);
            if (type_get(&w->resolver, plan.operands[i].type).flags & TYPE_IS_OPEN)
                plan.operands[i].type = callee->plan.operands[i].type;
        }
        write_call(w, &hosted);
        for (size_t round = 0; round <= input_count * ROUNDS_PER_INPUT; round++)
            write_case(w, &run, &hosted);
    }
    run_close(&run);
    arena_free(&arena);
}

static bool mentions(struct str signature, const char *const *parts, size_t count, bool at_start)
{
    for (size_t i = 0; i < count; i++) {
        size_t at = str_find(signature, str_from(parts[i]));
        if (at_start ? at == 0 : at != STR_NOT_FOUND)
            return true;
    }
    return false;
}

#define MENTIONS(signature, parts, at_start) mentions(signature, parts, COUNT_OF(parts), at_start)

/* Arrays of other types, and the equality of other objects, use the same code as these. */
static bool can_be_judged(struct writer *w, extern_id id)
{
    static const char *const always[] = { "System", "UnityEngineMathf.", "UnityEngineVector3" };
    static const char *const with_stand_ins[] = { "UnityEngineDebug.__Log",
                                                  "UnityEngineObject.__op_",
                                                  "VRCSDKBaseUtilities.__IsValid" };
    static const char *const with_assemblies[] = { "UnityEngineVector",  "UnityEngineQuaternion.",
                                                   "UnityEngineColor",   "UnityEngineRect.",
                                                   "UnityEngineBounds.", "UnityEnginePlane.",
                                                   "UnityEngineRay.",    "UnityEngineMatrix4x4.",
                                                   "VRCSDK3Data" };
    static const char *const of_the_world[] = { "Now__", "Today__", "SystemRandom.__ctor____",
                                                "SystemDiagnostics", "RegularExpressions" };
    /* The stand-ins follow Unity's documented formulas, and these have none. */
    static const char *const undocumented[] = {
        "Slerp",        "RotateTowards",  "SmoothDamp",           "Gamma",
        "ClosestPower", "OrthoNormalize", "Vector3.__GetHashCode"
    };
    struct str signature = image_str(w->resolver.image, id);
    struct plan plan = plan_for_extern(&w->resolver, id);
    for (size_t i = 0; i < plan.count; i++) {
        if (!can_make_input(&w->resolver, plan.operands[i].type, w->has_assemblies))
            return false;
    }
    if (MENTIONS(signature, of_the_world, false) ||
        (!w->has_assemblies && MENTIONS(signature, undocumented, false)))
        return false;
    if (w->has_assemblies)
        return MENTIONS(signature, with_assemblies, true) ||
               str_starts_with(signature, STR("UnityEngineMathf."));
    return (MENTIONS(signature, always, true) &&
            !str_starts_with(signature, STR("UnityEngineVector3Int"))) ||
           MENTIONS(signature, with_stand_ins, true);
}

int main(int argc, char **argv)
{
    struct loaded_catalog catalog;
    struct error err;
    if (argc < 3 || !data_path(FULL_CATALOG))
        die("usage: TSUYU_TEST_DATA=FOLDER %s CALLS.cs CASES.txt [ASSEMBLIES]", argv[0]);
    scratch("");
    if (catalog_load(data_path(FULL_CATALOG), &catalog, &err) != STATUS_OK)
        die("%s", err.message);

    struct writer w = { { .image = &catalog.image, .arena = test_arena() },
                        .has_assemblies = argc > 3,
                        .seed = 1 };
    buf_puts(&w.calls,
             "#nullable disable\nstatic class Calls { public static readonly System.Collections."
             "Generic.Dictionary<string, System.Action<object[]>> All = new() {\n");
    for (extern_id id = 0; id < catalog.image.count.externs; id++) {
        if (can_be_judged(&w, id))
            try_extern(&w, id);
    }
    buf_puts(&w.calls, "};}\n");
    write_file(argv[1], buf_str(&w.calls));
    write_file(argv[2], buf_str(&w.cases));
    return 0;
}
