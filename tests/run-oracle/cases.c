/* cases.c: runs every built-in extern on edge and seeded inputs, and writes down what happened.
 *
 * It writes two files: each extern as a line of C#, and the cases. Judge.cs runs that C# on Mono
 * and compares. A case is "signature | operands | operands afterwards, and the log" or "... |
 * halt".
 */
#include "catalog/load.h"
#include "resolve/answer.h"
#include "tests/run-oracle/inputs.h"
#include "tests/support/harness.h"
#include "vm/builtins/builtins.h"
#include "vm/run.h"
#include "vm/text.h"

#include <inttypes.h>

enum { ROUNDS_PER_INPUT = 120 };

struct writer {
    struct resolver resolver;
    struct buf calls, cases;
    struct map used_rows;
    uint64_t seed;
};

static struct buf logged;

static void keep_log(FILE *stream, struct str line)
{
    (void)stream;
    buf_append(&logged, line);
}

static void put_value(struct buf *out, struct machine *m, const struct value *value)
{
    buf_printf(out, " %s", type_name(m, value->type));
    const struct object *object = value->object;
    switch (form_of(m, value->type)) {
    case FORM_NULL:
        return;
    case FORM_INTEGER:
        buf_printf(out, " %" PRId64, value->integer);
        return;
    case FORM_F32:
    case FORM_VECTOR3:
        for (size_t i = 0; i < (value->type == TYPE_F32 ? 1 : 3); i++) {
            int32_t bits;
            memcpy(&bits, (const char *)&value->vector + i * sizeof bits, sizeof bits);
            buf_printf(out, " %" PRId32, bits);
        }
        return;
    case FORM_F64:
        buf_printf(out, " %" PRId64, value->integer);
        return;
    case FORM_OBJECT:
        buf_printf(out, " %u", object->kind == OBJECT_FOREIGN ? object->number : object->length);
    }
    for (size_t i = 0; object->kind != OBJECT_FOREIGN && i < object->length; i++) {
        if (object->kind == OBJECT_STRING)
            buf_printf(out, " %u", object->units[i]);
        else
            put_value(out, m, &object->items[i]);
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
        { "op_Multiplication", "*" },  { "op_Remainder", "%" },      { "op_UnaryMinus", "-" },
        { "op_LogicalAnd", "&" },      { "op_LogicalOr", "|" },      { "op_LogicalXor", "^" },
        { "op_ConditionalAnd", "&&" }, { "op_ConditionalOr", "||" }, { "op_ConditionalXor", "^" },
        { "op_Implicit", "(bool)" },
    };
    if (str_is(name, "op_UnaryNegation") && plan.operands[0].type == TYPE_BOOL)
        return "!";
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (str_is(name, pairs[i][0]))
            return pairs[i][1];
    }
    return text_of("%.*s", STR_ARG(operator_symbol(name)));
}

static const char *csharp_expression(struct writer *w, const struct callee *callee)
{
    struct plan plan = callee->plan;
    struct str name = callee->name;
    type_id host = w->resolver.image->externs[callee->id].host;
    struct buf list = { .arena = test_arena() };
    for (size_t i = has_receiver(plan); i < plan.count - has_result(plan); i++)
        buf_printf(&list, "%s%sa%zu", list.len ? ", " : "",
                   plan.operands[i].direction == DIRECTION_OUT ? "out " : "", i);
    const char *arguments = buf_str(&list).ptr;
    const char *target = has_receiver(plan) ? "a0" : csharp_type(w, host);
    struct type host_parts = type_get(&w->resolver, host);

    if (str_starts_with(name, STR("op_")))
        return plan.count == 2 ? text_of("%sa0", csharp_operator(name, plan))
                               : text_of("a0 %s a1", csharp_operator(name, plan));
    if (str_is(name, "ctor") && host_parts.kind == KIND_ARRAY)
        return text_of("new %s[a0]", csharp_type(w, host_parts.element));
    if (str_is(name, "ctor"))
        return text_of("new %s(%s)", target, arguments);
    if (str_is(name, "get_Item") || str_is(name, "Get"))
        return "a0[a1]";
    if (str_is(name, "set_Item") || (str_is(name, "Set") && host_parts.kind == KIND_ARRAY))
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
    struct machine *m = &run->machine;
    struct value *slots = m->slots; /* the variables are the program's first symbols */
    size_t start = w->cases.len, count = callee->plan.count;
    buf_printf(&w->cases, "%s |", image_str(w->resolver.image, callee->id).ptr);
    for (size_t i = 0; i < count; i++) {
        const struct operand *operand = &callee->plan.operands[i];
        slots[i] = operand->direction == DIRECTION_OUT ? default_value(m, operand->type)
                                                       : make_input(m, &w->seed, operand);
        put_value(&w->cases, m, &slots[i]);
    }

    struct diagnostic halt;
    struct value log;
    logged.len = 0;
    buf_puts(&w->cases, " |");
    if (run_event(run, STR("_start"), 1000, &halt)) {
        for (size_t i = 0; i < count; i++)
            put_value(&w->cases, m, &slots[i]);
        m->text.len = 0;
        string_from_utf8(m, buf_str(&logged), &log);
        put_value(&w->cases, m, &log);
        buf_putc(&w->cases, '\n');
    } else if (strstr(halt.message.ptr, "not built in")) {
        w->cases.len = start;
    } else {
        buf_puts(&w->cases, " halt\n");
    }
    m->text.len = 0;
}

static void try_extern(struct writer *w, extern_id id)
{
    struct arena arena = { 0 };
    struct plan plan = plan_for_extern(&w->resolver, id);
    struct buf data = { .arena = &arena }, code = { .arena = &arena };
    struct run_request request = { w->resolver.image, .log = keep_log };
    size_t input_count = 0;
    for (size_t i = 0; i < plan.count; i++) {
        buf_printf(&data, "a%zu: %%%s, null\n", i,
                   type_token(&w->resolver, plan.operands[i].type).ptr);
        buf_printf(&code, "PUSH, a%zu\n", i);
        vec_push(&arena, &request.observed, arena_printf(&arena, "a%zu", i));
        input_count += plan.operands[i].direction != DIRECTION_OUT;
    }
    request.text =
        arena_printf(&arena,
                     ".data_start\n%s.data_end\n.code_start\n.export _start\n"
                     "_start:\n%sEXTERN, \"%s\"\n.code_end\n",
                     buf_str(&data).ptr, buf_str(&code).ptr, image_str(w->resolver.image, id).ptr);
    struct run run;
    struct error err;
    if (run_open(&run, &arena, &request, &err) != STATUS_OK)
        die("%s", err.message);
    if (!run.refusals.count) {
        const struct callee *callee = run.runner.callees;
        map_insert(test_arena(), &w->used_rows,
                   str_from(((const struct builtin *)callee->context)->row), NULL);
        write_call(w, callee);
        for (size_t round = 0; round <= input_count * ROUNDS_PER_INPUT; round++)
            write_case(w, &run, callee);
    }
    run_close(&run);
    arena_free(&arena);
}

/* Arrays of other types, and the equality of Unity's other objects, use the same rows. */
static bool mono_has_types_of(struct writer *w, extern_id id)
{
    struct plan plan = plan_for_extern(&w->resolver, id);
    for (size_t i = 0; i < plan.count; i++) {
        if (!can_make_input(&w->resolver, plan.operands[i].type))
            return false;
    }
    struct str host = type_token(&w->resolver, w->resolver.image->externs[id].host);
    return !plan.count ||
           !str_is(type_token(&w->resolver, plan.operands[0].type), "UnityEngineObject") ||
           str_is(host, "UnityEngineObject");
}

int main(int argc, char **argv)
{
    struct loaded_catalog catalog;
    struct error err;
    if (argc != 3 || !data_path(FULL_CATALOG))
        die("usage: TSUYU_TEST_DATA=FOLDER %s CALLS.cs CASES.txt", argv[0]);
    scratch("");
    if (catalog_load(data_path(FULL_CATALOG), &catalog, &err) != STATUS_OK)
        die("%s", err.message);

    struct writer w = { { .image = &catalog.image, .arena = test_arena() }, .seed = 1 };
    buf_puts(&w.calls,
             "#nullable disable\nstatic class Calls { public static readonly System.Collections."
             "Generic.Dictionary<string, System.Action<object[]>> All = new() {\n");
    for (extern_id id = 0; id < catalog.image.count.externs; id++) {
        if (mono_has_types_of(&w, id))
            try_extern(&w, id);
    }
    buf_puts(&w.calls, "};}\n");
    write_file(argv[1], buf_str(&w.calls));
    write_file(argv[2], buf_str(&w.cases));

    int unused_count = 0;
    for (size_t i = 0; i < BUILTIN_TABLE_COUNT; i++) {
        for (const struct builtin *builtin = builtin_tables[i]; builtin->row; builtin++) {
            if (!map_find(&w.used_rows, str_from(builtin->row)))
                unused_count += printf("No extern uses the row \"%s\"\n", builtin->row) > 0;
        }
    }
    return unused_count != 0;
}
