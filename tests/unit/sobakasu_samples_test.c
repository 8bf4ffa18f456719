/* Whole Sobakasu programs, cut and misspelled at every member: the fixtures, and real samples. */
#include "lang/sobakasu/syntax/lexer.h"
#include "lang/source.h"
#include "os/path.h"
#include "tests/support/editor.h"
#include "tests/support/features.h"
#include "tests/support/sobakasu.h"

#include <criterion/criterion.h>

enum { ROUNDS = 1000 };

struct program {
    struct workshop *shop;
    struct source source;
};

struct tally {
    size_t members, later;
};

static struct analysis analysis_of(const struct program *program, struct str text)
{
    struct analysis a = workshop_analysis(program->shop, text);
    a.source.path = program->source.path;
    return a;
}

static bool offers(const struct program *program, struct str text, uint32_t offset, struct str name)
{
    struct analysis a = analysis_of(program, text);
    struct completions list = complete_at(&a, offset);
    return completion_named(&list, name);
}

/* A name that the text before `offset` neither declares nor uses cannot be offered from it. */
static bool is_known_only_later(const struct program *program, uint32_t offset, struct str word)
{
    struct analysis a = analysis_of(program, program->source.text);
    location_vec found = { 0 };
    sobakasu_language.definition(&a, offset, &found);
    return found.count && found.items[0].source.text.ptr == a.source.text.ptr &&
           found.items[0].span.start > offset && str_find(a.source.text, word) >= offset;
}

static void try_member(const struct program *program, struct span span, bool asks,
                       struct tally *tally)
{
    struct arena *arena = test_arena();
    struct str text = program->source.text, before = str_slice(text, 0, span.start);
    struct str word = sbk_unquoted(span_text(text, span)), after = str_skip(text, span.end + asks);
    struct str name = arena_concat(arena, word, asks ? STR("?") : STR(""));
    const char *place = text_of("%s: %s at byte %u", program->source.path, name.ptr, span.start);

    cr_expect(offers(program, text, span.start, name), "%s, before the name", place);
    cr_expect(offers(program, arena_concat(arena, before, after), span.start, name),
              "%s, with the rest kept", place);
    bool is_later = is_known_only_later(program, span.start, word);
    cr_expect(is_later || offers(program, before, span.start, name), "%s, at the end", place);

    const char *slip = word.ptr[0] <= '9' && word.ptr[0] >= '0' ? "9" : "zq";
    struct analysis a =
        analysis_of(program, arena_printf(arena, "%.*s%.*s%s%s%s", STR_ARG(before), STR_ARG(word),
                                          slip, asks ? "?" : "", after.ptr));
    diagnostic_vec found = source_diagnose(&sobakasu_language, &a);
    cr_expect(found.count == 1 && found.items[0].severity == SEVERITY_ERROR &&
                  found.items[0].span.start == span.start,
              "%s, misspelled: %s", place, diagnostics_in_brief(&a));
    tally->members++;
    tally->later += is_later;
}

static void try_program(const struct program *program, struct tally *tally)
{
    struct str text = program->source.text;
    struct analysis a = analysis_of(program, text);
    const char *found = diagnostics_in_brief(&a);
    cr_expect_str_empty(found, "%s: %s", program->source.path, found);

    struct lexer lexer = sbk_lexer(text, (struct span){ 0, (uint32_t)text.len }, NO_CURSOR);
    while (lexer.token.kind != TOKEN_END) {
        bool separates = lexer.token.kind == TOKEN_DOT || lexer.token.kind == TOKEN_COLONS;
        sbk_lex(&lexer);
        struct span span = lexer.token.span;
        if (separates && (token_is_word(lexer.token.kind) || lexer.token.kind == TOKEN_LITERAL))
            try_member(program, span, text.ptr[span.end] == '?', tally);
    }
}

static void try_prefixes(const struct program *program, struct tally *tally)
{
    struct str text = program->source.text;
    for (size_t len = 0; len <= text.len; len++, tally->members++) {
        if ((text.ptr[len] & 0xC0) == 0x80)
            continue;
        struct analysis a = analysis_of(program, str_slice(text, 0, len));
        try_every_feature(&sobakasu_language, &a, (uint32_t)len);
    }
}

static struct tally try_fixtures(void (*try)(const struct program *, struct tally *))
{
    static const char *const files[][2] = { { "library", "sobakasu/greenhouse.sobakasu" },
                                            { "earlier-library", "sobakasu/earlier.sobakasu" } };
    struct tally tally = { 0 };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = fixture_path(files[i][1]);
        try(&(struct program){ workshop_with(files[i][0]), { path, read_file(path) } }, &tally);
    }
    return tally;
}

static struct tally try_samples(void (*try)(const struct program *, struct tally *))
{
    const char *samples = NEED_DATA("../samples");
    const char *library = os_path_absolute(test_arena(), text_of("%s/%s", samples, WORLD_LIBRARY));
    struct workshop *shop = workshop_open(NEED_DATA(FULL_CATALOG), false, library, NULL);
    /* The compiler gives this reminder for every pickup event. */
    vec_push(test_arena(), &shop->environment.disabled_codes, STR("SBK2042"));
    str_vec paths = { 0 };
    struct error err;
    cr_assert_eq(source_find_files(test_arena(), samples, &paths, &err), STATUS_OK);
    cr_assert_eq(source_find_files(test_arena(), library, &paths, &err), STATUS_OK);
    struct tally tally = { 0 };
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i].ptr;
        if (language_by_path(paths.items[i]) == &sobakasu_language)
            try(&(struct program){ shop, { path, read_file(path) } }, &tally);
    }
    return tally;
}

Test(sobakasu_samples, every_member_of_the_fixtures_completes_and_is_checked)
{
    struct tally tally = try_fixtures(try_program);
    cr_expect(tally.members > 50 && tally.later == 0, "%zu, %zu", tally.members, tally.later);
}

Test(sobakasu_samples, every_member_of_the_samples_completes_and_is_checked)
{
    struct tally tally = try_samples(try_program);
    cr_expect(tally.members == 351 && tally.later == 7, "%zu, %zu", tally.members, tally.later);
}

Test(sobakasu_samples, every_prefix_of_the_fixtures_is_served)
{
    cr_expect(try_fixtures(try_prefixes).members > 2000);
}

/* Any token may be missing, doubled, or stand where another did. */
Test(sobakasu_samples, shuffled_tokens_are_served)
{
    struct workshop *shop = workshop_with("library");
    struct str text = read_file(fixture_path("sobakasu/greenhouse.sobakasu"));
    span_vec tokens = { 0 };
    struct lexer lexer = sbk_lexer(text, (struct span){ 0, (uint32_t)text.len }, NO_CURSOR);
    for (; lexer.token.kind != TOKEN_END; sbk_lex(&lexer))
        vec_push(test_arena(), &tokens, lexer.token.span);
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        struct buf changed = { 0 };
        uint32_t count = (uint32_t)tokens.count, cursor = 0,
                 cursor_token = random_below(&seed, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t dice = random_below(&seed, 20 + round % 200);
            if (dice == 0)
                buf_append(&changed, span_text(text, tokens.items[random_below(&seed, count)]));
            if (dice != 1)
                buf_append(&changed, span_text(text, tokens.items[i]));
            cursor = i == cursor_token ? (uint32_t)changed.len : cursor;
            buf_putc(&changed, dice % 5 == 2 ? '\n' : ' ');
        }
        struct analysis a = workshop_analysis(shop, buf_str(&changed));
        try_every_feature(&sobakasu_language, &a, cursor);
        buf_free(&changed);
    }
}

Test(sobakasu_samples, every_prefix_of_the_samples_is_served)
{
    cr_expect(try_samples(try_prefixes).members > 20000);
}
