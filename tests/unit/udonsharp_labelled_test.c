/* udonsharp_labelled_test.c: the checker against programs that the real UdonSharp has judged. Each
 * is a project of its own, and has the catalog alone. */
#include "lang/codebase.h"
#include "lang/source.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

struct tally {
    size_t count, found;
};

struct score {
    struct codebase codebase;
    struct loaded_catalog catalog;
    struct tally accepted, rejected, csharp;
    struct buf misses;
};

struct found {
    const char *any[2]; /* a message of each severity */
    bool is_on_line[2];
};

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static struct found diagnose(struct score *score, const json_t *example)
{
    const char *root = scratch(text_at(example, "name")), *name, *blamed = text_at(example, "file");
    json_t *text, *files = json_object_get(example, "files");
    json_object_foreach(files, name, text)
        write_file(text_of("%s/%s", root, name), json_str(text));
    struct environment *environment = &score->codebase.environment;
    codebase_use(&score->codebase, (struct environment){ .image = &score->catalog.image,
                                                         .root = root,
                                                         .sdk_version = STR("3.10.3") });
    struct found found = { 0 };
    json_object_foreach(files, name, text) {
        struct source source = { text_of("%s/%s", environment->root, name),
                                 str_without_bom(json_str(text)) };
        struct analysis a =
            codebase_analysis(&score->codebase, test_arena(), &udonsharp_language, source);
        diagnostic_vec list = source_diagnose(&udonsharp_language, &a);
        struct line_cursor cursor = { source.text };
        for (size_t i = 0; i < list.count; i++) {
            const struct diagnostic *d = &list.items[i];
            json_int_t line = line_cursor_position(&cursor, d->span.start).line + 1;
            found.any[d->severity] = d->message.ptr;
            found.is_on_line[d->severity] |=
                blamed && strcmp(name, blamed) == 0 &&
                line == json_integer_value(json_object_get(example, "line"));
        }
    }
    return found;
}

static void judge(struct score *score, const json_t *example, bool has_twins)
{
    const char *name = text_at(example, "name");
    struct found found = diagnose(score, example);
    if (json_is_true(json_object_get(example, "accepted"))) {
        score->accepted.count++;
        cr_expect_null(found.any[SEVERITY_ERROR], "%s: %s", name, found.any[SEVERITY_ERROR]);
        if (text_at(example, "file"))
            cr_expect(found.is_on_line[SEVERITY_WARNING], "%s has no warning", name);
        else if (has_twins)
            cr_expect_null(found.any[SEVERITY_WARNING], "%s: %s", name,
                           found.any[SEVERITY_WARNING]);
        return;
    }
    struct tally *tally =
        strcmp(text_at(example, "kind"), "csharp") == 0 ? &score->csharp : &score->rejected;
    tally->count++;
    tally->found += found.is_on_line[SEVERITY_ERROR];
    if (!found.is_on_line[SEVERITY_ERROR])
        buf_printf(&score->misses, " %s", name);
}

static void judge_all(struct score *score, struct str lines, bool has_twins)
{
    for (struct str line; str_cut(lines, STR("\n"), &line, &lines);)
        judge(score, json_of(line), has_twins);
}

static struct score *new_score(void)
{
    static struct score score;
    score.misses.arena = test_arena();
    score.catalog = loaded_from(data_path(FULL_CATALOG));
    return &score;
}

Test(udonsharp_labelled, rejections_are_found_on_their_lines_and_nothing_else_is)
{
    static const char *const sets[] = { "worlds", "members", "rules" };
    const char *folder = NEED_DATA("../cases/udonsharp");
    struct score *score = new_score();
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        const char *path = text_of("%s/%s.jsonl.xz", folder, sets[i]);
        judge_all(score, run_program(ARGV("xz", "-dc", path), STR("")).out, false);
    }
    const char *misses = buf_str(&score->misses).ptr;
    cr_expect(score->accepted.count && score->rejected.count && score->csharp.count);
    cr_expect_geq(score->rejected.found * 100, score->rejected.count * 97, "missed:%s", misses);
    cr_expect_geq(score->csharp.found * 100, score->csharp.count * 85, "missed:%s", misses);
    codebase_close(&score->codebase);
}

Test(udonsharp_labelled, each_miscompilation_has_a_warning_and_its_twin_has_none)
{
    const char *path = NEED_DATA("../cases/udonsharp/miscompiled.jsonl");
    struct score *score = new_score();
    judge_all(score, read_file(path), true);
    cr_expect_gt(score->accepted.count, 0);
    codebase_close(&score->codebase);
}
