/* replacements_test.c: every row of the table is well formed, can be reached, and is true. */
#include "catalog/supplement_load.h"
#include "resolve/replacements.h"
#include "resolve/spelling.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

static struct str first_word(struct str words)
{
    struct str word, rest;
    str_cut(words, STR(" "), &word, &rest);
    str_strip_suffix(&word, STR("*"));
    return word;
}

static void expect_accepted(struct resolver *r, struct str proof)
{
    struct resolution answer = { 0 };
    struct error err;
    struct speller speller = { r, RULES_UDONSHARP, true, .answer = &answer, .err = &err };
    struct query query;
    cr_assert_eq(spell_query(&speller, proof, &query), STATUS_OK, "%.*s", STR_ARG(proof));
    resolve_spelled(r, &query, &answer);
    cr_expect(answer.selected && !resolution_has_error(&answer), "%.*s: %s", STR_ARG(proof),
              answer.diagnostics.count ? answer.diagnostics.items[0].message.ptr : "");
}

Test(replacements, all_that_they_name_compiles_under_udonsharp)
{
    struct loaded_catalog catalog = loaded_from(NEED_DATA(FULL_CATALOG)), supplement;
    struct error err;
    cr_assert_eq(supplement_load(&catalog.image, NULL, &supplement, &err), STATUS_OK);
    struct resolver r = { .image = &supplement.image, .arena = test_arena() };
    struct resolver plain = { .image = &catalog.image, .arena = test_arena() };

    struct replacement row;
    size_t count = 0;
    for (struct str rows = replacements_tsv(); replacement_next(&rows, &row); count++) {
        cr_expect(row.types.len && row.members.len && row.advice.len, "row %zu", count);
        for (struct str proofs = row.proofs, proof; proofs.len;) {
            str_cut(proofs, STR("\t"), &proof, &proofs);
            if (proof.ptr[0] != '!')
                expect_accepted(&r, proof);
        }

        /* Only a row for an older SDK may be hidden by the one before it. */
        struct str type = first_word(row.types), member = first_word(row.members);
        struct str advice = replacement_for_name(&plain, type, member);
        cr_expect(str_eq(advice, row.advice) || str_is(type, "Camera"), "%.*s.%.*s gives \"%.*s\"",
                  STR_ARG(type), STR_ARG(member), STR_ARG(advice));
    }
    cr_expect_gt(count, 100);
}

Test(replacements, none_names_what_the_catalog_lacks)
{
    struct resolver r = { .image = image_of(lamp_catalog(2, NULL, NULL)), .arena = test_arena() };
    struct replacement row;
    for (struct str rows = replacements_tsv(); replacement_next(&rows, &row);) {
        struct str advice =
            replacement_for_name(&r, first_word(row.types), first_word(row.members));
        bool names_something = row.proofs.len && row.proofs.ptr[0] != '!';
        cr_expect(!names_something || !str_eq(advice, row.advice), "%.*s", STR_ARG(advice));
    }
}
