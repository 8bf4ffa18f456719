/* Programs that Sobakasu's own compiler has judged, as they are and migrated to today's dialect. */
#include "lang/fixes.h"
#include "lang/source.h"
#include "os/path.h"
#include "tests/support/editor.h"
#include "tests/support/sobakasu.h"

#include <criterion/criterion.h>

struct tally {
    size_t valid, mistaken, refused, same_code, alone;
    struct buf passed; /* the first codes of the mistaken ones that are not refused */
};

static const char *judged_library(void)
{
    const char *cases = NEED_DATA("../cases/sobakasu");
    return os_path_absolute(test_arena(), text_of("%s/" WORLD_LIBRARY, cases));
}

static const struct diagnostic *first_error(const struct analysis *a, size_t *count)
{
    diagnostic_vec found = source_diagnose(&sobakasu_language, a);
    const struct diagnostic *first = NULL;
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].severity == SEVERITY_ERROR && (*count)++ == 0)
            first = &found.items[i];
    return first;
}

static struct str migrated(struct workshop *shop, struct str text, const char *path)
{
    struct analysis a = workshop_analysis(shop, text);
    size_t count = 0;
    a.source.path = path;
    return arena_str(test_arena(), fixes_apply_safe(&sobakasu_language, &a, &count));
}

/* No valid program may be refused; the rest is counted. */
static struct tally judge(const char *library, bool migrates)
{
    struct workshop *shop = workshop_open(NEED_DATA(FULL_CATALOG), false, library, NULL);
    struct str lines = read_file(NEED_DATA("../cases/sobakasu/verdicts.jsonl")), line;
    struct tally tally = { .passed.arena = test_arena() };
    while (lines.len) {
        str_cut(lines, STR("\n"), &line, &lines);
        json_t *verdict = json_of(line);
        struct str text = str_from(text_at(verdict, "source"));
        struct analysis a =
            workshop_analysis(shop, migrates ? migrated(shop, text, "script.sobakasu") : text);
        size_t count = 0;
        const struct diagnostic *error = first_error(&a, &count);
        if (json_array_size(json_at(verdict, "errors"))) {
            tally.mistaken++;
            tally.refused += error != NULL;
            tally.alone += count == 1;
            if (!error)
                buf_printf(&tally.passed, "%s ", text_at(verdict, "errors.0.code"));
            tally.same_code += error && !strcmp(error->code, text_at(verdict, "errors.0.code"));
            continue;
        }
        tally.valid++;
        /* Today's compiler no longer ignores a module that a script declares. */
        bool is_right = !error || (migrates && !strcmp(error->code, "SBK4017"));
        cr_expect(is_right, "%s: %s\n%s", text_at(verdict, "name"), diagnostics_in_brief(&a),
                  a.source.text.ptr);
    }
    cr_assert(tally.valid >= 30 && tally.mistaken >= 400);
    return tally;
}

Test(sobakasu_verdicts, the_compilers_verdicts_are_ours)
{
    struct tally tally = judge(judged_library(), false);
    cr_expect_geq(tally.refused * 100, tally.mistaken * 99, "%zu refused", tally.refused);
    cr_expect_geq(tally.same_code * 100, tally.mistaken * 95, "%zu by code", tally.same_code);
    cr_expect_geq(tally.alone * 100, tally.mistaken * 90, "%zu with one error", tally.alone);
}

/* Legal today are a member named like a function with parameters, and `::`. Mended on the way are
 * public state without a value, `pub` after `state`, and an event by Unity's name. */
Test(sobakasu_verdicts, migration_keeps_the_verdicts)
{
    const char *library = judged_library();
    struct workshop *today = workshop_with("library");
    str_vec paths = { 0 };
    struct error err;
    cr_assert_eq(source_find_files(test_arena(), library, &paths, &err), STATUS_OK);
    for (size_t i = 0; i < paths.count; i++) {
        struct str stem = str_skip(paths.items[i], strlen(library) + 1);
        cr_assert(str_strip_suffix(&stem, STR(".sobakasu")));
        const char *path = scratch(text_of("today/%.*s.library.sobakasu", STR_ARG(stem)));
        write_file(path, migrated(today, read_file(paths.items[i].ptr), path));
    }
    struct tally tally = judge(scratch("today"), true);
    cr_expect_str_eq(buf_str(&tally.passed).ptr, "SBK2063 SBK1017 SBK1012 SBK1024 SBK2031 ");
    cr_expect_geq(tally.same_code * 100, tally.mistaken * 85, "%zu by code", tally.same_code);
}
