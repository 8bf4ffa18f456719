/* No program that follows Sobakasu's grammar gets a syntax error. */
#include "lang/source.h"
#include "tests/support/sobakasu.h"
#include "tests/support/sobakasu_programs.h"

#include <criterion/criterion.h>

enum { PROGRAM_COUNT = 1000 }; /* in each grammar */

static bool is_about_syntax(const char *code)
{
    return !strncmp(code, "SBK0", 4) || !strncmp(code, "SBK1", 4) || !strcmp(code, "too-deep");
}

static void check_program(struct workshop *shop, enum grammar grammar, uint64_t seed)
{
    struct analysis a = workshop_analysis(shop, sobakasu_program(test_arena(), grammar, seed));
    diagnostic_vec found = source_diagnose(&sobakasu_language, &a);
    for (size_t i = 0; i < found.count; i++) {
        const struct diagnostic *diagnostic = &found.items[i];
        if (is_about_syntax(diagnostic->code))
            cr_assert_fail("seed %u: %s, after:\n%.*s", (unsigned)seed, diagnostic->message.ptr,
                           (int)diagnostic->span.end, a.source.text.ptr);
    }
}

Test(sobakasu_grammar, random_programs_have_no_syntax_error)
{
    struct workshop *today = workshop_with("library"), *earlier = workshop_with("earlier-library");
    for (uint64_t seed = 1; seed <= PROGRAM_COUNT; seed++) {
        check_program(today, GRAMMAR_TODAY, seed);
        check_program(earlier, GRAMMAR_EARLIER, seed);
    }
    const char *unused = sobakasu_unused_production();
    cr_expect_null(unused, "no program used: %s", unused);
}
