/* sobakasu_rename_test.c: whatever is renamed to whatever, the program means the same or the rename
 * is refused. Meaning is judged without the mentions that a rename works from. */
#include "lang/fixes.h"
#include "lang/references.h"
#include "lang/source.h"
#include "os/path.h"
#include "tests/support/editor.h"
#include "tests/support/sobakasu.h"

#include <criterion/criterion.h>

enum { ROUNDS = 60 };

struct outcomes {
    size_t renamed, clashed;
};

static size_t token_at(token_vec tokens, uint32_t offset)
{
    size_t index = 0;
    while (index < tokens.count && tokens.items[index].span.end <= offset)
        index++;
    return index;
}

/* Without the `?` that a new name may drop. */
static token_vec tokens_of(struct str text)
{
    token_vec all = tokens_and_comments(text), kept = { 0 };
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].kind != TOKEN_QUESTION)
            vec_push(test_arena(), &kept, all.items[i]);
    }
    return kept;
}

/* By token numbers: each diagnostic, each extern that is reached, and where each name is declared.
 */
static const char *meaning_of(struct workshop *shop, struct str text)
{
    struct buf out = { .arena = test_arena() };
    token_vec tokens = tokens_of(text);
    struct analysis a = workshop_analysis(shop, text);
    diagnostic_vec diagnostics = source_diagnose(&sobakasu_language, &a);
    for (size_t i = 0; i < diagnostics.count; i++) {
        if (diagnostics.items[i].severity == SEVERITY_ERROR)
            buf_printf(&out, "%s\n", diagnostics.items[i].code);
    }
    extern_use_vec uses = { 0 };
    sobakasu_language.extern_uses(&a, &uses);
    for (size_t i = 0; i < uses.count; i++)
        buf_printf(&out, "%zu %.*s\n", token_at(tokens, uses.items[i].span.start),
                   STR_ARG(uses.items[i].signature));

    for (size_t i = 0; i < tokens.count; i++) {
        location_vec found = { 0 };
        a = workshop_analysis(shop, text);
        if (token_is_name(tokens.items[i].kind) || tokens.items[i].kind == TOKEN_LABEL)
            sobakasu_language.definition(&a, tokens.items[i].span.start + 1, &found);
        if (found.count == 0)
            continue;
        struct location place = found.items[0];
        bool is_here = place.source.text.ptr == a.source.text.ptr;
        buf_printf(&out, "%zu: %s %zu\n", i, place.source.path,
                   is_here ? token_at(tokens, place.span.start) : place.span.start);
    }
    return buf_str(&out).ptr;
}

static void try_renames(struct workshop *shop, struct str text, uint64_t seed,
                        struct outcomes *outcomes)
{
    const char *meaning = meaning_of(shop, text);
    span_vec names = { 0 };
    token_vec tokens = tokens_of(text);
    for (size_t i = 0; i < tokens.count; i++) {
        if (tokens.items[i].kind == TOKEN_NAME)
            vec_push(test_arena(), &names, tokens.items[i].span);
    }
    for (int round = 0; round < ROUNDS; round++) {
        struct span old = names.items[random_below(&seed, (uint32_t)names.count)];
        struct str name =
            round % 4 ? span_text(text, names.items[random_below(&seed, (uint32_t)names.count)])
                      : STR("新しい_name");
        struct analysis a = workshop_analysis(shop, text);
        file_edits_vec files = { 0 };
        struct str refusal = rename_everywhere(&sobakasu_language, &a, old.start + 1, name, &files);
        if (refusal.len) {
            bool clashes = str_find(refusal, STR("clash")) != STR_NOT_FOUND;
            cr_expect(round % 4 || !clashes, "%.*s at %u: %s", STR_ARG(span_text(text, old)),
                      old.start, refusal.ptr);
            outcomes->clashed += clashes;
        } else if (files.count == 1 && !strcmp(files.items[0].source.path, a.source.path)) {
            struct str renamed = edits_apply(test_arena(), text, files.items[0].edits);
            cr_assert_str_eq(meaning_of(shop, renamed), meaning, "%.*s to %.*s:\n%s",
                             STR_ARG(span_text(text, old)), STR_ARG(name), renamed.ptr);
            outcomes->renamed++;
        }
    }
}

Test(sobakasu_rename, the_fixtures_mean_the_same)
{
    struct outcomes outcomes = { 0 };
    try_renames(workshop_with("library"), read_file(fixture_path("sobakasu/greenhouse.sobakasu")),
                1, &outcomes);
    try_renames(workshop_with("earlier-library"),
                read_file(fixture_path("sobakasu/earlier.sobakasu")), 2, &outcomes);
    cr_expect(outcomes.renamed > 30 && outcomes.clashed > 3, "%zu, %zu", outcomes.renamed,
              outcomes.clashed);
}

Test(sobakasu_rename, the_samples_mean_the_same)
{
    const char *samples = os_path_absolute(test_arena(), NEED_DATA("../samples"));
    const char *library = os_path_absolute(test_arena(), text_of("%s/%s", samples, WORLD_LIBRARY));
    struct workshop *shop = workshop_open(NEED_DATA(FULL_CATALOG), false, library, NULL);
    str_vec paths = { 0 };
    struct error err;
    source_find_files(test_arena(), samples, &paths, &err);
    struct outcomes outcomes = { 0 };
    for (size_t i = 0; i < paths.count; i++) {
        if (language_by_path(paths.items[i]) == &sobakasu_language)
            try_renames(shop, str_without_bom(read_file(paths.items[i].ptr)), i, &outcomes);
    }
    cr_expect(outcomes.renamed > 60 && outcomes.clashed > 3, "%zu, %zu", outcomes.renamed,
              outcomes.clashed);
}
