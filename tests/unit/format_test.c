/* format_test.c: the style by example, and what formatting keeps on any program. */
#include "lang/fixes.h"
#include "lang/source.h"
#include "lang/uasm/lexer.h"
#include "tests/support/sobakasu.h"
#include "tests/support/sobakasu_programs.h"

#include <criterion/criterion.h>

enum { SEED_COUNT = 400 };

static struct str formatted(const struct language *language, struct str text)
{
    struct analysis a = { test_arena(), .source = { "text", arena_str(test_arena(), text) } };
    edit_vec edits = { 0 };
    const struct diagnostic *error = language->format(&a, &edits);
    if (error)
        return arena_printf(test_arena(), "error at %u", error->span.start);
    return edits_apply(test_arena(), a.source.text, edits);
}

static void expect_examples(const struct language *language, const char *const (*examples)[2],
                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *wanted = examples[i][1] ? examples[i][1] : examples[i][0];
        cr_expect_str_eq(formatted(language, str_from(examples[i][0])).ptr, wanted,
                         "wanted:\n%s\ngot:\n%s", wanted,
                         formatted(language, str_from(examples[i][0])).ptr);
    }
}

/* clang-format off */
Test(format, sobakasu_by_example)
{
    static const char *const examples[][2] = {
        { "" }, { " \n\n", "" }, { "// 扉", "// 扉\n" },
        { "use a :: { self , b :: * } ;use c;", "use a::{self, b::*};\nuse c;\n" },
        { "const A:[ i32 ]=[ - 1 ;2*( 3+x [0] ) ];", "const A: [i32] = [-1; 2 * (3 + x[0])];\n" },
        { "const A : M < M < i32 >> = M < i32 > :: f ( a < b , c>>d ) ;",
          "const A: M<M<i32>> = M<i32>::f(a < b, c >> d);\n" },
        { "type T=extern A . B + C;", "type T = extern A.B+C;\n" },
        { "state{public sync (linear)x:f32=field;}", "state { public sync(linear) x: f32 = field; }\n" },
        { "implementation < T > S < T >\n{\n\n\nfunction @ - (self)->Self\n=extern - self\n\n\n\n"
          "function < (self,b:Self){ }function ok ? { t . 0 . 1 }\n\n}",
          "implementation<T> S<T> {\n  function @-(self) -> Self\n    = extern -self\n\n"
          "  function <(self, b: Self) {}\n  function ok? { t.0.1 }\n}\n" },
        { "function f\n{\nif a\n&& b\n{ c; d;\n}\nelse\n{e}\n'x :loop{break 'x;}}",
          "function f {\n  if a\n    && b {\n    c;\n    d;\n  } else { e }\n  'x: loop { break 'x; }\n}\n" },
        { "function f {\nlet x =\nmatch y {\nA::B (z)=>P{a:1},_=>(),\n};\ng(\n1,2,\n3);h(1,\n2\n)\n.i;\n}",
          "function f {\n  let x =\n    match y {\n      A::B(z) => P { a: 1 },\n      _ => (),\n    };\n"
          "  g(\n    1, 2,\n    3\n  );\n  h(1,\n    2)\n    .i;\n}\n" },
        { "enum E {   // why\n\t/// A.\n A,/* b */B(i32),\n\n// end\n}",
          "enum E { // why\n  /// A.\n  A, /* b */\n  B(i32),\n\n  // end\n}\n" },
        { "language item \"i32\"\npublic implementation i32 = extern System.Int32 {\n}\n" },
        { "pub fn f(a:unity . T){send g to all;}", "pub fn f(a: unity.T) { send g to all; }\n" },
        { "fn f {  \r\na;b;\n\t}", "fn f {\r\n  a;\r\n  b;\n}\r\n" },
        { "const A = 1 . 5; const B: M<M<T> > = 1;", "const A = 1 .5;\nconst B: M<M<T> > = 1;\n" },
        { "const  A = ;", "error at 7" },
        { "function  f { a b }", "error at 16" },
    };
    expect_examples(&sobakasu_language, examples, COUNT_OF(examples));
}

Test(format, assembly_by_example)
{
    static const char *const examples[][2] = {
        { "#a\n\n\n.data_start .export n\nn :%SystemString,\"x\n  y\"#b\n#c\n.data_end\r\n"
          ".code_start\n.vendor a ,b\n#d\nn: PUSH ,\nn COPY\n.code_end",
          "#a\n\n.data_start\n    .export n\n    n: %SystemString, \"x\n  y\"  #b\n    #c\n.data_end\r\n"
          ".code_start\n    .vendor a ,b\n    #d\n    n:\n        PUSH, n\n        COPY\n.code_end\n" },
        { ".code_start\nPUSH n\n.code_end", "error at 17" },
    };
    expect_examples(&uasm_language, examples, COUNT_OF(examples));
}
/* clang-format on */

/* One a line, comments too. */
static const char *sobakasu_tokens(struct str text)
{
    struct buf out = { .arena = test_arena() };
    token_vec tokens = tokens_and_comments(text);
    for (size_t i = 0; i < tokens.count; i++)
        buf_printf(&out, "%.*s\n", STR_ARG(span_text(text, tokens.items[i].span)));
    return buf_str(&out).ptr;
}

static void expect_stable(const struct language *language, struct str text, struct str once)
{
    struct str twice = formatted(language, once);
    cr_assert(str_eq(once, twice), "%s\nbecame:\n%s\nand then:\n%s", text.ptr, once.ptr, twice.ptr);
    struct str crlf = with_line_ends(test_arena(), text, STR("\r\n"));
    if (crlf.len > text.len)
        cr_assert(
            str_eq(formatted(language, crlf), with_line_ends(test_arena(), once, STR("\r\n"))),
            "with CRLF:\n%s", text.ptr);
}

Test(format, any_sobakasu_keeps_its_tokens_and_is_stable)
{
    size_t formatted_count = 0;
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct str text =
            sobakasu_program(test_arena(), seed % 3 ? GRAMMAR_TODAY : GRAMMAR_EARLIER, seed);
        struct str once = formatted(&sobakasu_language, text);
        if (str_starts_with(once,
                            STR("error at"))) /* the grammar is wider than either compiler's */
            continue;
        formatted_count++;
        cr_assert_str_eq(sobakasu_tokens(once), sobakasu_tokens(text), "%s\nbecame:\n%s", text.ptr,
                         once.ptr);
        expect_stable(&sobakasu_language, text, once);
    }
    cr_expect_gt(formatted_count, SEED_COUNT / 2);
}

/* The same tokens with other white space, and perhaps comments, between them. */
static struct str scattered_assembly(struct str text, uint64_t seed, size_t gap_count)
{
    static const char *const gaps[] = { " ", "\t  ", "\n", " \n\n\n ", "#a\n", "\n # b \n" };
    struct buf out = { .arena = test_arena() };
    for (struct uasm_token token = uasm_lex(text, 0); token.kind != UASM_END;
         token = uasm_lex(text, token.span.end))
        buf_printf(&out, "%.*s%s", STR_ARG(span_text(text, token.span)),
                   gaps[random_below(&seed, (uint32_t)gap_count)]);
    return buf_str(&out);
}

static size_t count_of_byte(struct str text, char c)
{
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.ptr[i] == c;
    return count;
}

Test(format, any_assembly_keeps_its_tokens_and_is_stable)
{
    struct str program = read_file(fixture_path("uasm/lighthouse.uasm"));
    struct str tokens = scattered_assembly(program, 0, 1),
               dense = formatted(&uasm_language, tokens);
    for (uint64_t seed = 0; seed < SEED_COUNT / 4; seed++) {
        cr_assert(str_eq(formatted(&uasm_language, scattered_assembly(program, seed, 3)), dense));
        struct str text = scattered_assembly(program, seed, 6),
                   once = formatted(&uasm_language, text);
        cr_assert(str_eq(scattered_assembly(once, 0, 1), tokens), "%s", once.ptr);
        cr_assert_eq(count_of_byte(once, '#'), count_of_byte(text, '#'));
        expect_stable(&uasm_language, text, once);
    }
}

Test(format, the_samples_are_in_the_style_already)
{
    str_vec paths = { 0 };
    struct error err;
    const char *samples = NEED_DATA("../samples");
    source_find_files(test_arena(), samples, &paths, &err);
    source_find_files(test_arena(),
                      text_of("%s/Packages/com.skytomo221.sobakasu/StandardLibrary~", samples),
                      &paths, &err);
    cr_assert_gt(paths.count, 10);
    size_t unchanged_count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        struct str text = str_without_bom(read_file(paths.items[i].ptr));
        struct str once = formatted(language_by_path(paths.items[i]), text);
        unchanged_count += str_eq(once, text);
    }
    cr_expect_eq(unchanged_count, paths.count - 1); /* one puts two statements on a line */
}
