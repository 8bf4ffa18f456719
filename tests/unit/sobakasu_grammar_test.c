/* No program that follows Sobakasu's grammar gets a syntax error, and any other is read to its end.
 */
#include "lang/source.h"
#include "tests/support/features.h"
#include "tests/support/sobakasu.h"
#include "tests/support/sobakasu_programs.h"

#include <criterion/criterion.h>

enum { PROGRAM_COUNT = 1000, SOUP_COUNT = 3000 }; /* in each grammar */

/* The parser's other codes are for what the grammar allows and a rule forbids. */
static bool is_about_syntax(const char *code)
{
    return strcmp(code, "SBK1004") < 0 || !strcmp(code, "too-deep");
}

static void check_program(struct workshop *shop, enum grammar grammar, uint64_t seed)
{
    struct analysis a = workshop_analysis(shop, sobakasu_program(test_arena(), grammar, seed));
    diagnostic_vec found = source_diagnose(&sobakasu_language, &a);
    for (size_t i = 0; i < found.count; i++) {
        const struct diagnostic *diagnostic = &found.items[i];
        /* `a < b > (c,)` is generated as comparisons, and is a generic call to the compiler. */
        if (is_about_syntax(diagnostic->code) && !strstr(diagnostic->message.ptr, "takes no comma"))
            cr_assert_fail("seed %u: %s, after:\n%.*s", (unsigned)seed, diagnostic->message.ptr,
                           (int)diagnostic->span.end, a.source.text.ptr);
    }
}

Test(sobakasu_grammar, random_programs_have_no_syntax_error)
{
    struct workshop *today = workshop_with("library");
    struct workshop *earlier = workshop_open(NULL, false, NULL, NULL); /* takes any spelling */
    for (uint64_t seed = 1; seed <= PROGRAM_COUNT; seed++) {
        check_program(today, GRAMMAR_TODAY, seed);
        check_program(earlier, GRAMMAR_EARLIER, seed);
    }
    const char *unused = sobakasu_unused_production();
    cr_expect_null(unused, "no program used: %s", unused);
}

static struct str pick(uint64_t *seed, struct str choices)
{
    struct str chosen = { 0 }, choice;
    for (uint32_t count = 1; choices.len; count++) {
        str_cut(choices, STR("~"), &choice, &choices);
        if (random_below(seed, count) == 0)
            chosen = choice;
    }
    return chosen;
}

/* Recovery goes wrong where a word that starts declarations begins a line in an unclosed bracket.
 */
Test(sobakasu_grammar, any_words_may_follow_an_unclosed_bracket)
{
    static const struct str openings = STR_INIT(
        "~state {~behavior {~implementation P {~impl P {~struct P {~enum E {~use a::{~function f(~"
        "fn f() {~function f = extern A.b(~on start { match a {~const A = P {~const A = [~"
        "const A: P<~function f(a: i32) { extern UnityEngine.~function f(a: Light) { extern a.");
    static const struct str words = STR_INIT(
        "language~lang~item~public~pub~static~sync~state~behavior~function~fn~implementation~impl~"
        "module~mod~type~struct~enum~const~use~on~receive~let~mutable~extern~maybe~field~send~to~"
        "as~if~match~new~self~a~P~Debug~log~1~\"x\"~@~:~::~.~,~;~=~=>~<~>~(~)~[~]~{~}");
    struct workshop *shops[] = { workshop_with("library"), workshop_with("earlier-library") };
    struct buf text = { .arena = test_arena() };
    uint64_t seed = 1;
    for (size_t round = 0; round < SOUP_COUNT * COUNT_OF(shops); round++, text.len = 0) {
        buf_append(&text, pick(&seed, openings));
        for (uint32_t left = 2 + random_below(&seed, 8); left; left--) {
            buf_putc(&text, random_below(&seed, 2) ? '\n' : ' ');
            buf_append(&text, pick(&seed, words));
        }
        struct analysis a = workshop_analysis(shops[round % COUNT_OF(shops)], buf_str(&text));
        try_every_feature(&sobakasu_language, &a, random_below(&seed, (uint32_t)text.len + 1));
    }
}
