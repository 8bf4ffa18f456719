/* run_test.c: translated programs against a plain interpreter, and plugin manifests. */
#include "tests/support/catalogs.h"
#include "vm/builtins/builtins.h"
#include "vm/nyash/manifest.h"
#include "vm/run.h"
#include "vm/values/compare.h"
#include "vm/values/table.h"

#include <criterion/criterion.h>

/* Random programs run twice: translated, and one instruction at a time by the model below. */

enum { INTEGER_COUNT = 6, FLAG = INTEGER_COUNT, ADDRESS, BOXED, SLOT_COUNT, STEP_LIMIT = 400 };

static const char *const signatures[] = {
    "SystemInt32.__op_Addition__SystemInt32_SystemInt32__SystemInt32",
    "SystemInt32.__op_Division__SystemInt32_SystemInt32__SystemInt32",
    "SystemInt32.__op_LessThan__SystemInt32_SystemInt32__SystemBoolean",
    "SystemUInt32.__op_Addition__SystemUInt32_SystemUInt32__SystemUInt32",
};
enum { ADD, DIVIDE, LESS, ADD_ADDRESSES };

static void put_push(struct buf *code, uint64_t *seed, uint32_t usual)
{
    buf_printf(code, "PUSH, s%u\n",
               random_below(seed, 40) ? usual : random_below(seed, SLOT_COUNT));
    if (random_below(seed, 30) == 0)
        buf_printf(code, "l%zu: NOP\n", code->len);
}

static void put_statement(struct buf *code, uint64_t *seed, uint32_t label_count)
{
    uint32_t kind = random_below(seed, 12), result = random_below(seed, INTEGER_COUNT);
    uint32_t operation = kind < 5 ? ADD : kind == 5 ? DIVIDE : kind < 8 ? LESS : ADD_ADDRESSES;
    if (kind < 9) {
        for (int i = 0; i < 2; i++)
            put_push(code, seed,
                     operation == ADD_ADDRESSES ? ADDRESS : random_below(seed, INTEGER_COUNT));
        put_push(code, seed,
                 operation == LESS            ? FLAG
                 : operation == ADD_ADDRESSES ? ADDRESS
                                              : result);
        buf_printf(code, "EXTERN, \"%s\"\n", signatures[operation]);
    }
    if (kind < 3 || kind == 9) {
        put_push(code, seed, kind == 9 ? BOXED : result);
        put_push(code, seed, random_below(seed, 8) ? random_below(seed, INTEGER_COUNT) : BOXED);
        buf_puts(code, "COPY\n");
    } else if (operation == LESS) {
        put_push(code, seed, FLAG);
        buf_printf(code, "JUMP_IF_FALSE, a%u\n", random_below(seed, label_count));
    } else if (kind > 9) {
        buf_puts(code, kind == 10 ? "PUSH, s0\n" : "JUMP_INDIRECT, s7\n");
    }
}

static struct str random_program(struct arena *arena, uint64_t *seed)
{
    struct buf text = { .arena = arena };
    buf_puts(&text, ".data_start\n");
    for (uint32_t i = 0; i < INTEGER_COUNT; i++)
        buf_printf(&text, "s%u: %%SystemInt32, %u\n", i, random_below(seed, 9));
    buf_printf(&text,
               "s6: %%SystemBoolean, null s7: %%SystemUInt32, %u s8: %%SystemObject, null\n"
               ".data_end .code_start .export _start _start: NOP\n",
               4 * random_below(seed, 40));
    uint32_t label_count = 1 + random_below(seed, 3);
    for (uint32_t label = 0; label < label_count; label++) {
        buf_printf(&text, "a%u: NOP\n", label);
        for (uint32_t n = 1 + random_below(seed, 4); n > 0; n--)
            put_statement(&text, seed, label_count);
    }
    buf_puts(&text, ".code_end\n");
    return buf_str(&text);
}

struct model_machine {
    struct value slots[SLOT_COUNT], *stack[STEP_LIMIT];
    size_t depth;
    uint32_t next;
};

static bool model_call(struct value **v, int operation)
{
    type_id type = operation == ADD_ADDRESSES ? TYPE_U32 : TYPE_I32;
    int64_t a = v[0]->integer, b = v[1]->integer;
    if (v[0]->type != type || v[1]->type != type ||
        (operation == DIVIDE && (b == 0 || a / b > INT32_MAX)))
        return false;
    if (operation == LESS)
        *v[2] = (struct value){ .integer = a < b, .type = TYPE_BOOL };
    else if (operation == ADD_ADDRESSES)
        *v[2] = (struct value){ .integer = (uint32_t)(a + b), .type = type };
    else
        *v[2] =
            (struct value){ .integer = (int32_t)(operation == ADD ? a + b : a / b), .type = type };
    return true;
}

static bool model_step(struct model_machine *model, const struct uasm_program *program)
{
    static const size_t pops[UASM_OPCODE_COUNT] = {
        [UASM_JUMP_IF_FALSE] = 1, [UASM_COPY] = 2, [UASM_EXTERN] = 3
    };
    const struct uasm_instruction *instruction = &program->code.items[model->next++];
    if (model->depth < pops[instruction->opcode])
        return false;
    struct value **v = &model->stack[model->depth -= pops[instruction->opcode]];
    switch (instruction->opcode) {
    case UASM_PUSH:
        model->stack[model->depth++] = &model->slots[instruction->symbol];
        return true;
    case UASM_COPY:
        *v[1] = *v[0];
        return true;
    case UASM_JUMP_IF_FALSE:
        model->next = v[0]->integer ? model->next : instruction->target;
        return v[0]->type == TYPE_BOOL;
    case UASM_JUMP_INDIRECT:
        model->next = uasm_instruction_at(program, (uint64_t)model->slots[ADDRESS].integer);
        return model->slots[ADDRESS].type == TYPE_U32 && model->next != NO_ID;
    case UASM_EXTERN:
        return model_call(v, str_index(uasm_text(program, instruction->operand), signatures,
                                       COUNT_OF(signatures)));
    default:
        return true;
    }
}

/* Whether the program ran to its end. */
static bool compare_with_model(struct run *run, uint32_t observed)
{
    const struct uasm_program *program = run->behaviour->runner.program->text;
    struct machine *m = &run->stage.machine;
    const struct runner *runner = &run->behaviour->runner;
    struct model_machine model = { 0 };
    for (uint32_t i = 0; i < SLOT_COUNT; i++) {
        model.slots[i] =
            default_value(m, i == BOXED ? TYPE_I32 : runner->program->variables.items[i].type);
        uasm_integer_of(program, program->symbols.items[i].value, &model.slots[i].integer);
    }
    model.slots[BOXED].integer = 3;
    uint32_t last = 0, steps = 0;
    bool is_running = true;
    for (; is_running && model.next < program->code.count; steps++) {
        if (steps == STEP_LIMIT)
            return false;
        last = model.next;
        is_running = model_step(&model, program);
    }

    m->limits.steps = steps;
    const struct halt_report *halt = run_events(run, 0);
    bool has_ended = !halt;
    if (has_ended != is_running ||
        (has_ended ? !values_equal(m, &runner->slots[observed], &model.slots[observed])
                   : halt->instruction != last))
        cr_assert_fail("s%u differs, or the outcome does, in:\n%s", observed, program->text.ptr);
    return has_ended;
}

Test(translation, changes_neither_a_result_nor_where_a_program_halts)
{
    struct loaded_catalog catalog = loaded_from(NULL);
    struct error err;
    uint64_t seed = 1;
    size_t ended = 0;
    for (int round = 0; round < 4000; round++) {
        struct arena arena = { 0 };
        uint32_t observed = random_below(&seed, SLOT_COUNT);
        struct str name = arena_printf(&arena, "s%u", observed), boxed = STR("s8=3");
        struct run_request request = { .assignments = { &boxed, 1 }, .observed = { &name, 1 } };
        struct programs programs = { &arena, { &catalog.image, &arena } };
        const struct program *program =
            program_of_text(&programs, "random.uasm", random_program(&arena, &seed));
        struct run run;
        if (run_open(&run, &programs, program, &request, &err) != STATUS_OK || run.refusals.count)
            cr_assert_fail("refused:\n%s", program->text->text.ptr);
        ended += compare_with_model(&run, observed);
        run_close(&run);
        arena_free(&arena);
    }
    cr_expect_gt(ended, 1000);
    catalog_unload(&catalog);
}

Test(builtins, each_row_serves_some_extern_of_the_sdk)
{
    struct loaded_catalog catalog = loaded_from(NEED_DATA(FULL_CATALOG));
    struct arena arena = { 0 };
    struct resolver r = { &catalog.image, &arena };
    struct binder binder = { &r };
    struct map used = { 0 };
    for (extern_id id = 0; id < catalog.image.count.externs; id++) {
        struct str signature = image_str(&catalog.image, id);
        /* A third of all externs only repeat those of System.Array. */
        if (str_find(signature, STR("Array.")) != STR_NOT_FOUND &&
            !str_starts_with(signature, STR("System")))
            continue;
        const struct builtin *builtin = callee_of(&binder, id).context;
        if (builtin)
            map_insert(&arena, &used, str_from(builtin->row), NULL);
    }
    for (const struct builtin *const *table = builtin_tables; *table; table++) {
        for (const struct builtin *builtin = *table; builtin->row; builtin++)
            cr_expect(map_find(&used, str_from(builtin->row)), "unused: %s", builtin->row);
    }
    arena_free(&arena);
    catalog_unload(&catalog);
}

Test(table, agrees_with_a_plain_array)
{
    enum { KEY_COUNT = 200 };
    struct loaded_catalog catalog = loaded_from(NULL);
    struct resolver r = { &catalog.image, test_arena() };
    struct machine m;
    struct value table;
    int64_t model[KEY_COUNT] = { 0 }; /* 0 where there is no key */
    uint64_t seed = 1;
    size_t count = 0;
    machine_open(&m, test_arena(), &r);
    cr_assert(new_growing(&m, OBJECT_TABLE, TYPE_OBJECT, &table));
    for (int64_t round = 1; round < 20000; round++) {
        struct value key = integer_value(TYPE_I32, random_below(&seed, KEY_COUNT));
        const struct value *found = table_find(&m, table.object, &key);
        if ((found ? found->integer : 0) != model[key.integer] ||
            table_count(table.object) != count)
            cr_assert_fail("round %d", (int)round);
        count -= found != NULL;
        model[key.integer] = random_below(&seed, 3) ? round : 0;
        count += model[key.integer] != 0;
        if (model[key.integer])
            table_put(&m, table.object, key, integer_value(TYPE_I64, round));
        else
            table_remove(&m, table.object, &key);
    }
    machine_close(&m);
    catalog_unload(&catalog);
}

Test(manifest, a_real_one_gives_the_ids_of_one_library)
{
    struct map boxes = { 0 };
    struct error err;
    cr_assert_eq(manifest_read(test_arena(), read_file(NEED_DATA("nyash/nyash.toml")),
                               STR("libnyash_python_plugin.so"), &boxes, &err),
                 STATUS_OK, "%s", err.message);
    const struct box *box = map_get(&boxes, STR("PyObjectBox"));
    cr_expect_eq(boxes.entries.count, 2);
    cr_expect_eq(box->type, 41);
    cr_expect_eq(map_find(&box->methods, STR("callKwR"))->number, 15);
    cr_expect_eq(map_find(&box->methods, STR("fini"))->number, UINT32_MAX);
}

Test(manifest, a_faulty_one_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        { "[libraries.a.Box]\ntype_id = \"open", "line 2 is not valid TOML" },
        { "x = [[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]", "line 1 is not valid TOML" },
        { "[libraries.a.Box]\ntype_id = -1", "Box: '-1' is not an id" },
        { "[libraries.a.Box.methods]\nf = { method_id = 1 }", "Box has no type_id" },
        { "[libraries.b.Box]\ntype_id = 1", "no box is listed under [libraries.\"liba.so\"]" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err = { "" };
        manifest_read(test_arena(), str_from(cases[i][0]), STR("liba.so"), &(struct map){ 0 },
                      &err);
        cr_expect_str_eq(err.message, cases[i][1]);
    }
}
