/* uasm_flow_test.c: wrong-slot-type on seeded programs, against a walk of every state they reach.
 *
 * A state is a statement, and a bit for each variable that says whether it holds a Single or an
 * Int32. Any event may follow any other, in the state that that one left.
 */
#include "lang/source.h"
#include "tests/support/catalogs.h"

#include <criterion/criterion.h>

enum { VARIABLES = 5, STATEMENTS = 14, HEAPS = 1 << VARIABLES, PROGRAMS = 2000 };
enum { FIRST_HEAP = 0x07, SECOND_EVENT = 9 };

struct statement {
    enum { COPY, ROOT, BRANCH, JUMP, END, KIND_COUNT } kind;
    uint32_t from, to; /* variables; a jump goes to the statement `to` */
};

struct walk {
    const struct statement *code;
    bool is_reached[STATEMENTS + 1][HEAPS];
};

static uint32_t with_bit(uint32_t heap, uint32_t variable, bool is_single)
{
    return (heap & ~(1U << variable)) | (uint32_t)is_single << variable;
}

/* It goes on past a wrong operand, as the checker does. */
static void visit(struct walk *walk, uint32_t at, uint32_t heap)
{
    if (walk->is_reached[at][heap])
        return;
    walk->is_reached[at][heap] = true;
    struct statement s = at < STATEMENTS ? walk->code[at] : (struct statement){ END };
    if (s.kind == END) {
        visit(walk, 0, heap);
        visit(walk, SECOND_EVENT, heap);
    } else if (s.kind == COPY || s.kind == ROOT) {
        visit(walk, at + 1, with_bit(heap, s.to, s.kind == ROOT || heap >> s.from & 1));
    } else {
        visit(walk, s.to, heap);
        if (s.kind == BRANCH)
            visit(walk, at + 1, heap);
    }
}

static bool may_read_a_single(const struct walk *walk, uint32_t at)
{
    for (uint32_t heap = 0; heap < HEAPS; heap++) {
        if (walk->is_reached[at][heap] && heap >> walk->code[at].from & 1)
            return true;
    }
    return false;
}

static struct statement random_statement(uint64_t *seed)
{
    static const int kinds[] = { COPY, COPY, COPY, COPY, ROOT, ROOT, BRANCH, JUMP, END };
    struct statement s = { kinds[random_below(seed, COUNT_OF(kinds))],
                           random_below(seed, VARIABLES) };
    s.to = random_below(seed, s.kind == COPY || s.kind == ROOT ? VARIABLES : STATEMENTS);
    return s;
}

/* `reads` gets, for each statement, the offset of the variable that it reads first. */
static struct str text_of_program(const struct statement *code, size_t *reads)
{
    struct buf text = { .arena = test_arena() };
    buf_puts(&text, ".data_start\nok: %SystemBoolean, null\n");
    for (uint32_t i = 0; i < VARIABLES; i++)
        buf_printf(&text, "v%u: %%System%s, 1\n", i, FIRST_HEAP >> i & 1 ? "Single" : "Int32");
    buf_printf(&text, ".data_end\n.code_start\n.export s0\n.export s%d\n", SECOND_EVENT);
    for (uint32_t i = 0; i < STATEMENTS; i++) {
        struct statement s = code[i];
        buf_printf(&text, "s%u: ", i);
        reads[i] = text.len + strlen("PUSH, ");
        if (s.kind == COPY || s.kind == ROOT)
            buf_printf(&text, "PUSH, v%u PUSH, v%u %s\n", s.from, s.to,
                       s.kind == COPY
                           ? "COPY"
                           : "EXTERN, \"UnityEngineMathf.__Sqrt__SystemSingle__SystemSingle\"");
        else if (s.kind == END)
            buf_puts(&text, "JUMP, 0xFFFFFFFC\n");
        else
            buf_printf(&text, "%s, s%u\n", s.kind == JUMP ? "JUMP" : "PUSH, ok JUMP_IF_FALSE",
                       s.to);
    }
    buf_puts(&text, ".code_end\n");
    return buf_str(&text);
}

/* Returns how many reads of a variable that is declared as a Single were reported. */
static size_t check_program(const struct environment *environment, uint64_t *seed)
{
    struct statement code[STATEMENTS];
    size_t reads[STATEMENTS], found_by_flow = 0;
    for (uint32_t i = 0; i < STATEMENTS; i++)
        code[i] = random_statement(seed);
    struct walk walk = { code };
    visit(&walk, 0, FIRST_HEAP);
    visit(&walk, SECOND_EVENT, FIRST_HEAP);

    struct analysis a = { test_arena(), environment,
                          .source = { "test.uasm", text_of_program(code, reads) } };
    diagnostic_vec found = source_diagnose(&uasm_language, &a);
    for (size_t n = 0; n < found.count; n++) {
        for (uint32_t i = 0; i < STATEMENTS; i++) {
            if (found.items[n].span.start != reads[i])
                continue;
            cr_assert_not(may_read_a_single(&walk, i), "s%u can be right:\n%s", i,
                          a.source.text.ptr);
            found_by_flow += FIRST_HEAP >> code[i].from & 1;
        }
    }
    return found_by_flow;
}

Test(uasm_flow, an_operand_is_reported_only_if_every_path_is_wrong)
{
    struct loaded_catalog catalog = loaded_from(NULL);
    struct environment environment = { .image = &catalog.image };
    uint64_t seed = 1;
    size_t found_by_flow = 0;
    for (int i = 0; i < PROGRAMS; i++)
        found_by_flow += check_program(&environment, &seed);
    cr_expect_gt(found_by_flow, PROGRAMS / 100, "only %zu were found", found_by_flow);
    catalog_unload(&catalog);
}
