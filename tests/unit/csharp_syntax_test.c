/* csharp_syntax_test.c: what the C# parser keeps of broken code, and its limits. Which texts are
 * valid is left to the comparison with Roslyn. */
#include "lang/udonsharp/syntax/tree.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

static void gather(const struct us_tree *tree, const struct us_decl *first,
                   us_problem_vec *problems, struct buf *names)
{
    us_decl_foreach(decl, first) {
        buf_printf(names, "%.*s ", STR_ARG(decl->name.text));
        us_problem_vec own = { 0 };
        if (decl->body_form)
            own = us_parse_body(test_arena(), tree, decl).problems;
        for (size_t i = 0; i < own.count; i++)
            vec_push(test_arena(), problems, own.items[i]);
        gather(tree, decl->members, problems, names);
    }
}

static us_problem_vec problems_of(const char *text, bool has_csharp_9, const char **names)
{
    struct us_dialect dialect = { .has_csharp_9 = has_csharp_9 };
    struct us_tree tree = us_parse_file(test_arena(), str_from(text), &dialect);
    struct buf declared = { .arena = test_arena() };
    us_problem_vec problems = tree.problems;
    gather(&tree, tree.members, &problems, &declared);
    if (names)
        *names = buf_str(&declared).ptr;
    return problems;
}

Test(csharp_syntax, one_mistake_gives_one_problem_and_loses_no_member)
{
    static const struct {
        const char *member, *message;
    } cases[] = {
        { "void F() { int a = 1\n G(); }", "expected ';' after this" },
        { "void F() { G(1, ; }", "expected an expression, not ';'" },
        { "void F() { if (a { G(); } }", "expected ')', not '{'" },
        { "void F() { if (a) { G();\n }", "expected '}' after this" },
        { "void F() { G()； }", "full-width" },
        { "void F() { G(\"a);\n }", "closing quote" },
        { "void F() { G('ab'); }", "one character" },
        { "void F() { G(\"C:\\q\"); }", "no escape" },
        { "void F() { G($\"{a b}\"); }", "expected '}', not 'b'" },
        { "void F() { else G(); }", "not 'else'" },
        { "void F() { a = 99999999999999999999; }", "too large" },
        { "void F(int) { }", "expected a name" },
        { "F() { }", "result type" },
        { "int F = ;", "expected an expression" },
        { "int F = 1", "expected ';' after this" },
        { "int F { get; st; }", "'get' or 'set'" },
        { "void F() {\n#if A\n}\n#endif\n}\n#endregion", "no open #region" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *names, *member = cases[i].member;
        us_problem_vec problems = problems_of(
            text_of("class A {\n int before;\n %s\n public void After() { }\n}", member), true,
            &names);
        cr_assert(problems.count == 1, "%zu problems in %s", problems.count, member);
        expect_contains(problems.items[0].message.ptr, cases[i].message);
        expect_contains(names, "A before F ");
        expect_contains(names, " After ");
    }
}

Test(csharp_syntax, newer_syntax_is_named_and_still_parsed)
{
    static const char *const statements[] = {
        "a ?\?= b;",    "using var a = b;", "a = b[^1];",          "a = b[1..];",
        "A a = new();", "a = b!;",          "a = b is not null;",  "a = b switch { _ => 1 };",
        "a = @$\"\";",  "a = b is { };",    "static void G() { }",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        const char *text = text_of("class A { void F() { %s } }", statements[i]);
        us_problem_vec problems = problems_of(text, false, NULL);
        cr_expect(problems.count == 1 && problems.items[0].code == US_PROBLEM_NEWER_LANGUAGE, "%s",
                  text);
        cr_expect(problems_of(text, true, NULL).count == 0, "%s", text);
    }
}

Test(csharp_syntax, literals_have_the_types_and_values_of_csharp)
{
    static const struct {
        const char *text;
        type_id type;
        uint64_t value;
    } cases[] = {
        { "0x7FFF_FFFF", TYPE_I32, INT32_MAX },
        { "2147483648", TYPE_U32, 1U << 31 },
        { "4294967296", TYPE_I64, 1ULL << 32 },
        { "0b101Lu", TYPE_U64, 5 },
        { "0xFFFFFFFFFFFFFFFF", TYPE_U64, UINT64_MAX },
        { "0x1f", TYPE_I32, 31 },
        { "'\\u3042'", TYPE_CHAR, 0x3042 },
        { "'あ'", TYPE_CHAR, 0x3042 },
        { "'\\uD83D'", TYPE_CHAR, 0xD83D },
        { "'\\0'", TYPE_CHAR, 0 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct us_tree tree = us_parse_file(
            test_arena(), str_from(text_of("class A { object a = %s; }", cases[i].text)),
            &(struct us_dialect){ 0 });
        struct us_body body = us_parse_body(test_arena(), &tree, tree.members->members);
        cr_expect(!body.is_broken && body.root->literal.type == cases[i].type &&
                      body.root->literal.integer == cases[i].value,
                  "%s", cases[i].text);
    }
}

Test(csharp_syntax, any_depth_is_one_problem)
{
    static const struct {
        const char *head, *unit;
    } cases[] = {
        { "class A { void F() { ", "(" },
        { "class A { void F() { ", "{" },
        { "class A { void F() { a", "+a" },
        { "class A { void F() { a", ".a()" },
        { "class A { void F() { ", "!" },
        { "class A { void F() { ", "a=" },
        { "class A { void F() { ", "if (a) a(); else " },
        { "class A { int a = ", "a=>" },
        { "class A { int[] a = ", "{" },
        { "class A { int", "[]" },
        { "class A { ", "A<" },
        { "", "class A { " },
        { "namespace A", ".A" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf text = { .arena = test_arena() };
        buf_puts(&text, cases[i].head);
        for (int count = 0; count < 20000; count++)
            buf_puts(&text, cases[i].unit);
        us_problem_vec problems = problems_of(buf_str(&text).ptr, true, NULL);
        cr_expect(problems.count == 1 && problems.items[0].code == US_PROBLEM_TOO_DEEP,
                  "%zu problems for %s", problems.count, cases[i].unit);
    }
}
