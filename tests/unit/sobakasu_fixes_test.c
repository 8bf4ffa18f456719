/* A quick fix takes its error away and brings no other, on programs that are spoiled at random. */
#include "lang/fixes.h"
#include "lang/sobakasu/syntax/lexer.h"
#include "lang/source.h"
#include "tests/support/sobakasu.h"

#include <criterion/criterion.h>

enum { ROUNDS = 1500 };

static struct str misspelled(uint64_t *seed, struct str word)
{
    size_t at = 1 + random_below(seed, (uint32_t)word.len - 1);
    struct str rest = random_below(seed, 2) ? str_skip(word, at + 1) : str_skip(word, at - 1);
    return arena_concat(test_arena(), str_slice(word, 0, at), rest);
}

/* What stands for a token after one slip: a letter too few or too many, a word or a mark that is
 * forgotten, or an earlier spelling. */
static struct str slip_of(uint64_t *seed, struct token token, struct str written)
{
    static const char *const habits[][2] = {
        { ";", "" },         { "mutable", "" }, { "::", "." },    { "function", "fn" },
        { "public", "pub" }, { "let", "var" },  { "1.0", "1" },   { "implementation", "impl" },
        { "f32", "float" },  { "0.0", "0" },    { "i32", "int" },
    };
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (str_is(written, habits[i][0]))
            return str_from(habits[i][1]);
    bool is_long_name = token.kind == TOKEN_NAME && written.len > 4 && *written.ptr > 0;
    return is_long_name ? misspelled(seed, written) : written;
}

static size_t errors_in(const struct analysis *a, const struct diagnostic **first)
{
    diagnostic_vec found = source_diagnose(&sobakasu_language, a);
    size_t count = 0;
    for (size_t i = found.count; i-- > 0;) {
        if (found.items[i].severity == SEVERITY_ERROR) {
            *first = &found.items[i];
            count++;
        }
    }
    return count;
}

/* Returns whether the text has one error with a fix, which was then tried. */
static bool try_fix(struct workshop *shop, struct str text)
{
    struct analysis a = workshop_analysis(shop, text);
    const struct diagnostic *error = NULL;
    if (errors_in(&a, &error) != 1 || !error->fixes.count)
        return false;
    const char *what =
        text_of("%s [%s] at byte %u", error->message.ptr, error->code, error->span.start);
    edit_vec edits = error->fixes.items[0].edits;
    edits_sort(&edits);
    a = workshop_analysis(shop, edits_apply(test_arena(), text, edits));
    cr_expect_eq(errors_in(&a, &error), 0, "%s became %s", what, diagnostics_in_brief(&a));
    return true;
}

static size_t try_slips(const char *library, const char *file)
{
    struct workshop *shop = workshop_with(library);
    struct str text = read_file(fixture_path(file));
    VEC(struct token) tokens = { 0 };
    struct lexer lexer = sbk_lexer(text, (struct span){ 0, (uint32_t)text.len }, NO_CURSOR);
    for (; lexer.token.kind != TOKEN_END; sbk_lex(&lexer))
        vec_push(test_arena(), &tokens, lexer.token);
    uint64_t seed = 1;
    size_t tried = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct token token = tokens.items[random_below(&seed, (uint32_t)tokens.count)];
        struct str written = span_text(text, token.span), slip = slip_of(&seed, token, written);
        struct edit edit = { token.span, slip };
        if (!str_eq(slip, written))
            tried += try_fix(
                shop, edits_apply(test_arena(), text, (edit_vec){ .items = &edit, .count = 1 }));
    }
    return tried;
}

Test(sobakasu_fixes, the_best_fix_of_a_slip_leaves_no_error)
{
    cr_expect_gt(try_slips("library", "sobakasu/greenhouse.sobakasu"), 200);
    cr_expect_gt(try_slips("earlier-library", "sobakasu/earlier.sobakasu"), 100);
}
