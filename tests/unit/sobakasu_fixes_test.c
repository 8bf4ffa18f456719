/* sobakasu_fixes_test.c: every quick fix takes its error away and brings no other, in valid
 * programs that are spoiled by one slip. */
#include "base/map.h"
#include "lang/fixes.h"
#include "lang/source.h"
#include "os/path.h"
#include "tests/support/editor.h"
#include "tests/support/sobakasu.h"

#include <criterion/criterion.h>

struct trials {
    struct workshop *shop;
    uint64_t seed;
    size_t proposed, offered; /* fixes */
    struct map codes;
};

/* ---- Slips ---- */

/* What is written, and what someone may write in its place. */
static const char *const habits[][2] = {
    { ";", "" },         { ",", "" },         { ")", "" },          { "}", "" },
    { "mutable", "" },   { "mut", "" },       { "mutable", "mut" }, { "mut", "mutable" },
    { "::", "." },       { ".", "::" },       { "function", "fn" }, { "fn", "function" },
    { "public", "pub" }, { "pub", "public" }, { "let", "var" },     { "implementation", "impl" },
    { "const", "let" },  { "f32", "float" },  { "i32", "int" },     { "string", "String" },
    { "==", "=" },       { "state", "" },     { "return", "" },     { "extern", "" },
    { "self", "" },      { "=>", "->" },      { "->", ":" },        { "f32", "f64" },
    { "i32", "i64" },    { "i32", "f32" },    { "{", "" },          { "self", "this" },
};

static struct str misspelled(uint64_t *seed, struct str word)
{
    size_t at = 1 + random_below(seed, (uint32_t)word.len - 1);
    struct str rest = random_below(seed, 2) ? str_skip(word, at + 1) : str_skip(word, at - 1);
    return arena_concat(test_arena(), str_slice(word, 0, at), rest);
}

static struct str slip_of_token(uint64_t *seed, struct token token, struct str written)
{
    str_vec slips = { 0 };
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (str_is(written, habits[i][0]))
            vec_push(test_arena(), &slips, str_from(habits[i][1]));
    }
    struct str whole, fraction;
    if (token.kind == TOKEN_LITERAL && ascii_is_digit(*written.ptr))
        vec_push(test_arena(), &slips,
                 str_cut(written, STR("."), &whole, &fraction)
                     ? whole
                     : arena_concat(test_arena(), whole, STR(".0")));
    if ((token_is_word(token.kind) || token.kind == TOKEN_LABEL) && written.len > 3 &&
        ascii_continues_name(written.ptr[1]))
        vec_push(test_arena(), &slips, misspelled(seed, written));
    if (token.kind == TOKEN_NAME)
        vec_push(test_arena(), &slips, arena_concat(test_arena(), written, STR("()")));
    return slips.count ? slips.items[random_below(seed, (uint32_t)slips.count)] : written;
}

/* One token goes wrong, or a few are forgotten: a qualifier, a pair of brackets, or a whole line.
 */
static struct edit slip(uint64_t *seed, struct str text, token_vec tokens)
{
    const struct token *token = &tokens.items[random_below(seed, (uint32_t)tokens.count - 1)];
    struct str line = str_trim(span_text(text, source_line_at(text, token->span.start)));
    bool is_qualifier = (token->kind == TOKEN_STATE || token->kind == TOKEN_BEHAVIOR ||
                         token->kind == TOKEN_SELF || token->kind == TOKEN_NAME) &&
                        (token[1].kind == TOKEN_DOT || token[1].kind == TOKEN_COLONS);
    bool is_empty_list = token->kind == TOKEN_OPEN_PAREN && token[1].kind == TOKEN_CLOSE_PAREN;
    bool is_listed =
        token->kind == TOKEN_USE || (token->starts_line && str_ends_with(line, STR(",")));
    if (is_listed)
        return (struct edit){ source_line_at(text, token->span.start) };
    if (is_empty_list || (is_qualifier && random_below(seed, 2)))
        return (struct edit){ { token->span.start, token[1].span.end } };
    return (struct edit){ token->span, slip_of_token(seed, *token, span_text(text, token->span)) };
}

/* ---- Fixes ---- */

static struct analysis analysis_in(struct workshop *shop, struct arena *arena, struct str text)
{
    return (struct analysis){ arena, &shop->environment, shop->cache, { "script.sobakasu", text } };
}

static diagnostic_vec errors_of(struct workshop *shop, struct arena *arena, struct str text)
{
    struct analysis a = analysis_in(shop, arena, text);
    diagnostic_vec found = source_diagnose(&sobakasu_language, &a), errors = { 0 };
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i].severity == SEVERITY_ERROR)
            vec_push(arena, &errors, found.items[i]);
    }
    return errors;
}

static size_t count_like(diagnostic_vec errors, const struct diagnostic *error)
{
    size_t count = 0;
    for (size_t i = 0; i < errors.count; i++)
        count += !strcmp(errors.items[i].code, error->code) &&
                 str_eq(errors.items[i].message, error->message);
    return count;
}

static struct str with_fix(struct arena *arena, struct str text, const struct fix *fix)
{
    edit_vec edits = fix->edits;
    edits_sort(&edits);
    return edits_apply(arena, text, edits);
}

static const char *line_of(struct str text, const struct diagnostic *error)
{
    struct str line = str_trim(span_text(text, source_line_at(text, error->span.start)));
    return text_of("%s in %.*s", error->code, STR_ARG(line));
}

static void try_fix(struct trials *t, struct arena *arena, struct str text, diagnostic_vec before,
                    const struct diagnostic *error, const struct fix *fix, const char *how)
{
    struct str fixed = with_fix(arena, text, fix);
    diagnostic_vec after = errors_of(t->shop, arena, fixed);
    const struct diagnostic *wrong = NULL;
    for (size_t i = 0; !wrong && i < after.count; i++) {
        const struct diagnostic *left = &after.items[i];
        size_t allowed =
            count_like(before, left) - count_like((diagnostic_vec){ (void *)error, 1 }, left);
        wrong = count_like(after, left) > allowed ? left : NULL;
    }
    if (wrong)
        cr_expect_fail("%s\n%s: %s\n\"%s\" gives\n%s: %s", how, line_of(text, error),
                       error->message.ptr, fix->title.ptr, line_of(fixed, wrong),
                       wrong->message.ptr);
}

static size_t count_fixes(diagnostic_vec errors)
{
    size_t count = 0;
    for (size_t i = 0; i < errors.count; i++)
        count += errors.items[i].fixes.count;
    return count;
}

static bool can_restore(struct arena *arena, struct str text, diagnostic_vec errors,
                        struct str right)
{
    for (size_t i = 0; i < errors.count; i++) {
        for (size_t j = 0; j < errors.items[i].fixes.count; j++) {
            if (str_eq(with_fix(arena, text, &errors.items[i].fixes.items[j]), right))
                return true;
        }
    }
    return false;
}

/* `right` is the text before the slip, or empty. A fix that gives it back may not be withheld. */
static void try_fixes(struct trials *t, struct str text, struct str right, const char *how)
{
    struct arena arena = { 0 };
    struct analysis a = analysis_in(t->shop, &arena, text);
    diagnostic_vec errors = errors_of(t->shop, &arena, text);
    bool could_restore = can_restore(&arena, text, errors, right);
    t->proposed += count_fixes(errors);
    fixes_drop_unsound(&sobakasu_language, &a, errors, WHOLE_TEXT);
    t->offered += count_fixes(errors);
    if (could_restore && !can_restore(&arena, text, errors, right))
        cr_expect_fail("%s: the right fix is withheld", how);
    for (size_t i = 0; i < errors.count; i++) {
        const struct diagnostic *error = &errors.items[i];
        for (size_t j = 0; j < error->fixes.count; j++) {
            try_fix(t, &arena, text, errors, error, &error->fixes.items[j], how);
            map_insert(test_arena(), &t->codes, str_from(error->code), NULL);
        }
    }
    arena_free(&arena);
}

static void try_slips(struct trials *t, struct str text, int rounds)
{
    token_vec tokens = tokens_and_comments(text);
    if (errors_of(t->shop, test_arena(), text).count)
        return;
    for (int round = 0; round < rounds; round++) {
        struct edit edit = slip(&t->seed, text, tokens);
        if (!str_eq(edit.text, span_text(text, edit.span)))
            try_fixes(t, edits_apply(test_arena(), text, (edit_vec){ &edit, 1 }), text,
                      text_of("'%.*s' as '%.*s'", STR_ARG(span_text(text, edit.span)),
                              STR_ARG(edit.text)));
    }
}

static void expect_coverage(const struct trials *t, size_t fixes, size_t codes)
{
    cr_expect(t->offered >= fixes && t->offered * 10 >= t->proposed * 9 &&
                  t->codes.entries.count >= codes,
              "%zu of %zu fixes are offered, for %zu codes", t->offered, t->proposed,
              t->codes.entries.count);
}

Test(sobakasu_fixes, slips_in_the_fixtures)
{
    struct trials t = { workshop_with("library"), 1 };
    try_slips(&t, read_file(fixture_path("sobakasu/greenhouse.sobakasu")), 1500);
    t.shop = workshop_with("earlier-library");
    try_slips(&t, read_file(fixture_path("sobakasu/earlier.sobakasu")), 1000);
    expect_coverage(&t, 800, 35);
}

static const char *library_in(const char *project)
{
    return os_path_absolute(test_arena(), text_of("%s/" WORLD_LIBRARY, project));
}

Test(sobakasu_fixes, slips_in_the_samples)
{
    const char *samples = NEED_DATA("../samples");
    struct trials t = { workshop_open(NEED_DATA(FULL_CATALOG), false, library_in(samples), NULL),
                        2 };
    str_vec paths = { 0 };
    struct error err;
    source_find_files(test_arena(), samples, &paths, &err);
    for (size_t i = 0; i < paths.count; i++) {
        if (language_by_path(paths.items[i]) == &sobakasu_language)
            try_slips(&t, str_without_bom(read_file(paths.items[i].ptr)), 400);
    }
    expect_coverage(&t, 800, 35);
}

Test(sobakasu_fixes, the_programs_that_the_compiler_judged)
{
    struct trials t = { workshop_open(NEED_DATA(FULL_CATALOG), false,
                                      library_in(NEED_DATA("../cases/sobakasu")), NULL),
                        3 };
    struct str lines = read_file(NEED_DATA("../cases/sobakasu/verdicts.jsonl")), line;
    while (lines.len) {
        str_cut(lines, STR("\n"), &line, &lines);
        json_t *verdict = json_of(line);
        struct str text = str_from(text_at(verdict, "source"));
        try_fixes(&t, text, STR(""), text_at(verdict, "name"));
        try_slips(&t, text, 150);
    }
    expect_coverage(&t, 800, 35);
}

static const char *offered_for(const char *text)
{
    struct analysis a = workshop_analysis(workshop_with("library"), str_from(text));
    diagnostic_vec list = source_diagnose(&sobakasu_language, &a);
    fixes_drop_unsound(&sobakasu_language, &a, list, WHOLE_TEXT);
    struct buf titles = { .arena = test_arena() };
    for (size_t i = 0; i < list.count; i++) {
        for (size_t j = 0; j < list.items[i].fixes.count; j++)
            buf_printf(&titles, "%s%s", titles.len ? "; " : "",
                       list.items[i].fixes.items[j].title.ptr);
    }
    return buf_str(&titles).ptr;
}

Test(sobakasu_fixes, a_guess_of_the_wrong_type_is_withheld)
{
    cr_expect_str_eq(offered_for("function f(speed: f32, steed: bool) -> f32 { sleed }"),
                     "Change to 'speed'");
}

Test(sobakasu_fixes, a_fix_may_bring_a_second_mistake_to_light)
{
    cr_expect_str_eq(offered_for("function f {\r\n  let a = 1\r\n  let b: bool = \"a\";\r\n}"),
                     "Add ';'");
    expect_contains(offered_for("function f(light: Light) { light.nothing_like_this; }"),
                    "Add 'use unity::Light;'");
}
