/* udonsharp_edits_test.c: a cache that has lived through edits says what a new one says, and no
 * shape of a program costs the checker its stack. */
#include "lang/codebase.h"
#include "lang/source.h"
#include "tests/support/catalogs.h"
#include "tests/support/features.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

enum { EDIT_COUNT = 400, CHAIN_LENGTH = 20000 };

static const char *const names[] = { "Accepted.cs",    "Declarations.cs",   "Network.cs",
                                     "Miscompiled.cs", "helpers/Caller.cs", "helpers/Tools.cs" };

static void open_project(struct codebase *codebase)
{
    static struct loaded_catalog catalog;
    if (!catalog.image.text) {
        catalog = loaded_from(NULL);
        catalog.image.is_partial = false;
    }
    codebase_use(codebase,
                 (struct environment){ .image = &catalog.image, .root = scratch("world") });
}

static const char *report(struct codebase *codebase, struct source source)
{
    struct analysis a = codebase_analysis(codebase, test_arena(), &udonsharp_language, source);
    diagnostic_vec list = source_diagnose(&udonsharp_language, &a);
    struct buf out = { .arena = test_arena() };
    for (size_t i = 0; i < list.count; i++)
        buf_printf(&out, "%u %s %.*s\n", list.items[i].span.start, list.items[i].code,
                   STR_ARG(list.items[i].message));
    return buf_str(&out).ptr;
}

/* Drops a line, doubles it, or puts a letter or a line end into it. */
static struct str edited(struct str text, uint64_t *seed)
{
    uint32_t at = random_below(seed, (uint32_t)text.len), kind = random_below(seed, 4);
    struct span line = source_line_at(text, at);
    struct span gone = kind == 0 ? line : (struct span){ kind == 1 ? line.end : at };
    struct str added = kind == 0 ? STR("") : kind == 1 ? span_text(text, line) : STR("x");
    if (kind == 3)
        added = STR("\n");
    return arena_printf(test_arena(), "%.*s%.*s%.*s", STR_ARG(str_slice(text, 0, gone.start)),
                        STR_ARG(added), STR_ARG(str_skip(text, MAX(gone.start, gone.end))));
}

Test(udonsharp_edits, a_hot_cache_agrees_with_a_new_one)
{
    static struct codebase hot, fresh;
    struct source sources[COUNT_OF(names)];
    struct str originals[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        originals[i] = read_file(fixture_path(text_of("../cases/udonsharp/%s", names[i])));
        sources[i] =
            (struct source){ write_file(scratch(text_of("world/%s", names[i])), originals[i]),
                             originals[i] };
    }
    open_project(&hot);
    uint64_t seed = 1;
    for (int round = 0; round < EDIT_COUNT; round++) {
        size_t changed = random_below(&seed, COUNT_OF(names));
        struct source *source = &sources[changed];
        source->text = edited(round % 3 ? originals[changed] : source->text, &seed);
        files_set_unsaved(&hot.files, source->path, source->text);
        files_set_unsaved(&fresh.files, source->path, source->text);
        open_project(&fresh);
        struct source other = sources[random_below(&seed, COUNT_OF(names))];
        cr_assert_str_eq(report(&hot, other), report(&fresh, other), "in round %d", round);
        cr_assert_str_eq(report(&hot, *source), report(&fresh, *source), "in round %d", round);
        struct analysis a = codebase_analysis(&hot, test_arena(), &udonsharp_language, *source);
        if (round % 8 == 0)
            try_every_feature(&udonsharp_language, &a,
                              random_below(&seed, (uint32_t)source->text.len));
    }
    codebase_close(&hot);
    codebase_close(&fresh);
}

/* In `link`, @ is its number and ~ the next. */
static const char *report_on_chain(const char *head, const char *link, size_t count,
                                   const char *tail)
{
    static struct codebase codebase;
    struct buf text = { .arena = test_arena() };
    buf_puts(&text, head);
    for (size_t i = 0; i < count; i++) {
        for (const char *c = link; *c; c++) {
            if (*c == '@' || *c == '~')
                buf_put_uint(&text, *c == '@' ? i : i + 1);
            else
                buf_putc(&text, *c);
        }
    }
    buf_puts(&text, tail);
    open_project(&codebase);
    const char *path = write_file(scratch("world/Chain.cs"), buf_str(&text));
    const char *out = report(&codebase, (struct source){ path, buf_str(&text) });
    codebase_close(&codebase);
    return out;
}

#define CHAIN "public class Chain : UdonSharp.UdonSharpBehaviour {"

Test(udonsharp_edits, long_chains_are_followed_to_their_ends)
{
    expect_contains(report_on_chain(CHAIN "void Start() { F0(); }", "static void F@() { F~(); }",
                                    CHAIN_LENGTH, "static void F20000() { try { } finally { } } }"),
                    "Chain.Start uses F0");
    expect_contains(
        report_on_chain(CHAIN, "void F@() { F~(); }", CHAIN_LENGTH, "void F20000() { F0(); } }"),
        "comes back to 'F19999'");
    struct buf sum = { .arena = test_arena() };
    buf_puts(&sum, "const int C@ = C~");
    for (int i = 0; i < 900; i++)
        buf_puts(&sum, " + 0");
    cr_expect_str_empty(
        report_on_chain(CHAIN, text_of("%s;", buf_str(&sum).ptr), 40, "const int C40 = 0; }"));
    cr_expect_str_empty(
        report_on_chain(CHAIN, "const int C@ = C~ + 1;", CHAIN_LENGTH, "const int C20000 = 0; }"));
    expect_contains(report_on_chain(CHAIN "int F(int n) => n", " + @", 900, " + missing; }"),
                    "CS0103");
    cr_expect_str_empty(
        report_on_chain(CHAIN "}", "class C@ : C~ { }", CHAIN_LENGTH, "class C20000 : C0 { }"));
    expect_contains(report_on_chain(CHAIN "void Start() { F<int>(); }",
                                    "static void F<T>() { F<T[]>(); }", 1, "}"),
                    "recursion");
}
