/* cases_test.c: every source file under tests/cases/LANGUAGE has the diagnostics that it shows.
 *
 * A comment of carets marks a diagnostic on the nearest line above that is no such comment. It
 * gives the code, and may go on with a part of the message. `<-` marks one whose columns carets
 * cannot show: it starts under the comment's own mark, or is empty.
 *
 *     let n: i32 = "hello";
 *     //           ^^^^^^^ SBK2005 expected 'i32'
 *
 * A diagnostic that goes on past its line is marked to that line's end. Hints count only in a file
 * that marks one. FILE.fixed, if there is one, is what `check --fix` makes of FILE; marks play no
 * part in that. A tsuyu.json names the catalog and library. Without a catalog the starter serves,
 * and counts as complete.
 */
#include "lang/codebase.h"
#include "lang/fixes.h"
#include "lang/source.h"
#include "os/path.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

struct mark {
    uint32_t line, start, end; /* columns in characters; `end` is 0 after `<-` */
    struct str code, message;
    bool is_met;
};

typedef VEC(struct mark) mark_vec;

static bool read_mark(struct str line, const struct language *language, struct mark *mark)
{
    struct str rest = str_trim(line);
    if (!str_strip_prefix(&rest, str_from(language->comment)))
        return false;
    rest = str_trim(rest);
    *mark = (struct mark){ .start = (uint32_t)(rest.ptr - line.ptr) };
    if (!str_strip_prefix(&rest, STR("<-"))) {
        while (str_strip_prefix(&rest, STR("^")))
            mark->end = (uint32_t)(rest.ptr - line.ptr);
        if (mark->end == 0)
            return false;
    }
    str_cut(str_trim(rest), STR(" "), &mark->code, &mark->message);
    return true;
}

/* Returns the text without its marks. */
static struct str read_marks(struct str text, const struct language *language, mark_vec *marks)
{
    struct buf plain = { .arena = test_arena() };
    struct str line;
    for (uint32_t number = 0, marked = 0; text.len; number++) {
        if (!str_cut(text, STR("\n"), &line, &text))
            text = STR("");
        struct mark mark;
        if (read_mark(line, language, &mark)) {
            mark.line = marked;
            vec_push(test_arena(), marks, mark);
        } else {
            marked = number;
            buf_printf(&plain, "%.*s\n", STR_ARG(line));
        }
    }
    return buf_str(&plain);
}

static bool marks_a_hint(mark_vec marks, const struct language *language)
{
    for (size_t i = 0; i < marks.count; i++)
        for (size_t j = 0; j < language->code_count; j++)
            if (language->codes[j].severity == SEVERITY_HINT &&
                str_is(marks.items[i].code, language->codes[j].name))
                return true;
    return false;
}

static bool meet(mark_vec marks, struct mark found)
{
    for (size_t i = 0; i < marks.count; i++) {
        struct mark *mark = &marks.items[i];
        bool has_columns = !mark->end || (mark->start == found.start && mark->end == found.end);
        if (!mark->is_met && mark->line == found.line && has_columns &&
            str_eq(mark->code, found.code) &&
            (!mark->message.len || str_find(found.message, mark->message) != STR_NOT_FOUND)) {
            mark->is_met = true;
            return true;
        }
    }
    return false;
}

static void compare_with_marks(const struct language *language, struct analysis a, mark_vec marks)
{
    a.wants_hints = marks_a_hint(marks, language);
    diagnostic_vec list = source_diagnose(language, &a);
    struct line_cursor cursor = { a.source.text, COLUMN_CHARACTERS };
    for (size_t i = 0; i < list.count; i++) {
        const struct diagnostic *d = &list.items[i];
        struct span line = source_line_at(a.source.text, d->span.start);
        struct position start = line_cursor_position(&cursor, d->span.start);
        uint32_t end = line_cursor_position(&cursor, MIN(d->span.end, line.end)).column;
        struct mark found = { start.line, start.column, end, str_from(d->code), d->message };
        cr_expect(meet(marks, found), "%s:%u: not marked:\n%.*s\n%*s%.*s %s %.*s", a.source.path,
                  start.line + 1, STR_ARG(span_text(a.source.text, line)), (int)start.column, "",
                  (int)(end - start.column),
                  "^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^", d->code,
                  STR_ARG(d->message));
    }
    for (size_t i = 0; i < marks.count; i++)
        cr_expect(marks.items[i].is_met, "%s:%u: not reported: %.*s %.*s", a.source.path,
                  marks.items[i].line + 1, STR_ARG(marks.items[i].code),
                  STR_ARG(marks.items[i].message));
}

static void run_case(struct codebase *codebase, const struct language *language, const char *path)
{
    struct source source = { path, str_without_bom(read_file(path)) };
    mark_vec marks = { 0 };
    struct str plain = read_marks(source.text, language, &marks);
    struct analysis a = codebase_analysis(codebase, test_arena(), language, source);
    compare_with_marks(language, a, marks);

    const char *fixed_path = text_of("%s.fixed", path);
    if (os_kind_of(fixed_path) != OS_FILE)
        return;
    size_t count = 0;
    a.source.text = plain;
    struct str fixed = fixes_apply_safe(language, &a, &count);
    cr_expect(str_eq(fixed, read_file(fixed_path)), "%s is fixed to:\n%s", path, fixed.ptr);
}

static void enter_project(struct codebase *codebase, const char *path)
{
    struct project *project = arena_new(test_arena(), struct project);
    struct error err;
    cr_assert_eq(project_find(test_arena(), (struct project_options){ path }, project, &err),
                 STATUS_OK, "%s", err.message);
    const struct environment *current = &codebase->environment;
    if (current->image &&
        str_eq(str_from_optional(current->root), str_from_optional(project->root)))
        return;
    struct loaded_catalog *catalog = arena_new(test_arena(), struct loaded_catalog);
    *catalog = loaded_from(project->catalog);
    catalog->image.is_partial = false;
    codebase_use(codebase, environment_of(project, &catalog->image));
}

Test(cases, have_the_diagnostics_that_they_mark)
{
    const char *folder = os_path_absolute(test_arena(), fixture_path("../cases"));
    str_vec paths = { 0 };
    struct error err;
    cr_assert_eq(source_find_files(test_arena(), folder, &paths, &err), STATUS_OK, "%s",
                 err.message);
    cr_assert_gt(paths.count, 0);

    static struct codebase codebase;
    for (size_t i = 0; i < paths.count; i++) {
        enter_project(&codebase, paths.items[i].ptr);
        run_case(&codebase, language_by_path(paths.items[i]), paths.items[i].ptr);
    }
    codebase_close(&codebase);
}
