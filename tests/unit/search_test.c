/* search_test.c: questions in ordinary words, with no documentation at hand.
 *
 * A row holds a question and then the members or events that answer it, in which * is any text.
 * The questions and their answers are model-labelled. Those in untuned-questions.tsv only measure:
 * they were written after the vocabulary, and a word that is added for one moves it to the others.
 */
#include "catalog/supplement_load.h"
#include "resolve/search.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <fnmatch.h>

enum { HITS_READ = 3 };

static struct resolver full_resolver(void)
{
    struct loaded_catalog catalog = loaded_from(NEED_DATA(FULL_CATALOG));
    struct loaded_catalog *supplement = arena_new(test_arena(), struct loaded_catalog);
    struct error err;
    cr_assert_eq(supplement_load(&catalog.image, NULL, supplement, &err), STATUS_OK);
    return (struct resolver){ .image = &supplement->image, .arena = test_arena() };
}

static struct search_page page_of(struct resolver *r, struct str text, size_t offset, size_t limit)
{
    struct search search = { text, .parameter = NO_ID, .result = NO_ID, offset, limit };
    struct search_page page;
    struct error err;
    cr_assert_eq(search_run(r, &search, &page, &err), STATUS_OK);
    return page;
}

static const char *name_of(const struct resolver *r, const struct hit *hit)
{
    const struct image *image = r->image;
    if (hit->is_udon_event)
        return image_str(image, hit->id).ptr;
    if (!hit_is_member(hit))
        return text_of("(%s)", type_text(r, hit->host, STYLE_SHORT).ptr);
    const struct image_member *member = &image->members[hit->id];
    string_id owner = member->owner < image->count.definitions
                          ? image->definitions[member->owner].short_name
                          : image->types[member->owner].name;
    return text_of("%s.%s", image_str(image, owner).ptr, image_str(image, member->name).ptr);
}

static bool is_answered(struct resolver *r, struct str question, struct str answers,
                        struct buf *misses)
{
    struct search_page page = page_of(r, question, 0, HITS_READ);
    for (struct str answer; answers.len;) {
        str_cut(answers, STR(" "), &answer, &answers);
        for (size_t i = 0; i < page.hits.count; i++)
            if (!fnmatch(text_of("%.*s", STR_ARG(answer)), name_of(r, &page.hits.items[i]), 0))
                return true;
    }
    buf_printf(misses, "\n%.*s:", STR_ARG(question));
    for (size_t i = 0; i < page.hits.count; i++)
        buf_printf(misses, " %s", name_of(r, &page.hits.items[i]));
    return false;
}

static void expect_answered(const char *path, size_t percent)
{
    struct resolver r = full_resolver();
    struct buf misses = { .arena = test_arena() };
    size_t asked = 0, answered = 0;
    struct str row, question, answers, rest = read_file(path);
    for (; str_cut(rest, STR("\n"), &row, &rest); asked++) {
        cr_assert(str_cut(row, STR("\t"), &question, &answers));
        answered += is_answered(&r, question, str_trim(answers), &misses);
    }
    cr_expect(asked && answered * 100 >= asked * percent, "%zu of %zu:%s", answered, asked,
              buf_str(&misses).ptr);
}

Test(search, answers_the_questions_beside_the_data)
{
    expect_answered(NEED_DATA("../cases/questions.tsv"), 90);
}

Test(search, answers_questions_over_the_whole_api)
{
    expect_answered(fixture_path("search/questions.tsv"), 90);
}

Test(search, answers_questions_that_it_was_not_tuned_for)
{
    expect_answered(fixture_path("search/untuned-questions.tsv"), 80);
}

Test(search, a_type_with_humps_and_a_member_are_names)
{
    static const char *const cases[][2] = {
        { "Int32Array new", "SystemInt32Array.__ctor__" },
        { "Int32Array Set", "SystemInt32Array.__Set__" },
        { "StringArray get", "SystemStringArray.__Get__" },
        { "TransformArray Length", "UnityEngineTransformArray.__get_Length__" },
        { "GameObject hide", "UnityEngineGameObject.__SetActive__" }, /* hideFlags is unexposed */
    };
    struct resolver r = full_resolver();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct search_page page = page_of(&r, str_from(cases[i][0]), 0, 1);
        cr_assert(page.hits.count && page.hits.items[0].signature != NO_ID, "%s", cases[i][0]);
        expect_contains(image_str(r.image, page.hits.items[0].signature).ptr, cases[i][1]);
    }
}

Test(search, pages_of_a_question_add_up_to_the_whole)
{
    struct resolver r = full_resolver();
    struct search_page whole = page_of(&r, STR("slider value"), 0, 1000);
    cr_assert(whole.total > 10 && whole.total == whole.hits.count);
    for (size_t i = 0; i < whole.total; i++) {
        struct search_page one = page_of(&r, STR("slider value"), i, 1);
        cr_assert(one.total == whole.total && one.hits.count == 1);
        cr_assert(one.hits.items[0].id == whole.hits.items[i].id &&
                  one.hits.items[0].kind == whole.hits.items[i].kind);
    }
}
