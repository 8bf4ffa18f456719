#include "client/cli/test_report.h"

#include "base/utf8.h"
#include "client/cli/terminal.h"
#include "protocol/json_writer.h"

enum { SHOWN_LOG_LINES = 10 };

static const char *const verdict_names[VERDICT_COUNT] = { "passed", "failed", "broken" };

static struct str details_of(struct arena *arena, const struct scenario_result *result)
{
    struct buf out = { .arena = arena };
    if (result->step)
        buf_printf(&out, "  step %zu: %.*s\n", result->step, STR_ARG(result->step_text));
    else
        buf_puts(&out, "  before the first step\n");
    buf_printf(&out, "  %.*s\n", STR_ARG(result->message));
    if (result->expected.len)
        buf_printf(&out, "    expected: %.*s\n    got:      %.*s\n", STR_ARG(result->expected),
                   STR_ARG(result->got));
    for (size_t i = result->log.count - MIN(result->log.count, SHOWN_LOG_LINES);
         i < result->log.count; i++)
        buf_printf(&out, "  log: %.*s\n", STR_ARG(result->log.items[i]));
    return buf_str(&out);
}

void test_report_print(struct arena *arena, const struct test_report *report)
{
    for (size_t i = 0; i < report->files.count; i++) {
        const struct tested_file *file = &report->files.items[i];
        for (size_t n = 0; n < file->scenarios.count; n++) {
            const struct scenario_result *result = &file->scenarios.items[n].result;
            if (result->verdict == VERDICT_PASSED)
                continue;
            print_ink(
                stdout, INK_BOLD,
                arena_printf(arena, "%.*s: %.*s: ", STR_ARG(file->path), STR_ARG(result->name)));
            print_ink(stdout, INK_RED, str_from(verdict_names[result->verdict]));
            print_ink(stdout, INK_PLAIN, arena_concat(arena, STR("\n"), details_of(arena, result)));
        }
    }
    printf("%zu passed", report->counts[VERDICT_PASSED]);
    for (size_t verdict = VERDICT_FAILED; verdict < VERDICT_COUNT; verdict++) {
        if (report->counts[verdict])
            printf(", %zu %s", report->counts[verdict], verdict_names[verdict]);
    }
    putchar('\n');
}

static void write_result(struct json_writer *w, struct str path,
                         const struct scenario_result *result)
{
    jw_object(w, NULL);
    jw_str(w, "path", path);
    jw_str(w, "name", result->name);
    jw_cstr(w, "result", verdict_names[result->verdict]);
    if (result->verdict != VERDICT_PASSED) {
        jw_uint(w, "step", result->step);
        jw_str(w, "message", result->message);
        if (result->expected.len) {
            jw_raw(w, "expected", result->expected);
            jw_raw(w, "got", result->got);
        }
        jw_strs(w, "log", result->log.items, result->log.count);
    }
    jw_end_object(w);
}

void test_report_json(const struct test_report *report, struct buf *out)
{
    struct json_writer w = { out, .pretty = true };
    jw_object(&w, NULL);
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
        jw_uint(&w, verdict_names[verdict], report->counts[verdict]);
    jw_array(&w, "scenarios");
    for (size_t i = 0; i < report->files.count; i++) {
        const struct tested_file *file = &report->files.items[i];
        for (size_t n = 0; n < file->scenarios.count; n++)
            write_result(&w, file->path, &file->scenarios.items[n].result);
    }
    jw_end_array(&w);
    jw_end_object(&w);
    buf_putc(out, '\n');
}

/* XML 1.0 has no way to write most control characters. */
static void put_xml(struct buf *out, struct str text, bool is_attribute)
{
    for (struct character c; text.len; text = str_skip(text, c.size)) {
        c = utf8_first(text);
        bool is_space = c.code == '\t' || c.code == '\n' || c.code == '\r';
        if ((c.code < 0x80 && ascii_is_one_of((char)c.code, "&<>\"")) || (is_space && is_attribute))
            buf_printf(out, "&#%d;", c.code);
        else if (!c.is_valid || (c.code < ' ' && !is_space) || c.code == 0xfffe || c.code == 0xffff)
            buf_puts(out, REPLACEMENT_TEXT);
        else
            buf_append(out, str_slice(text, 0, c.size));
    }
}

static void put_attribute(struct buf *out, const char *name, struct str value)
{
    buf_printf(out, " %s=\"", name);
    put_xml(out, value, true);
    buf_putc(out, '"');
}

static void put_counts(struct buf *out, const size_t *counts)
{
    buf_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
               counts[VERDICT_PASSED] + counts[VERDICT_FAILED] + counts[VERDICT_BROKEN],
               counts[VERDICT_FAILED], counts[VERDICT_BROKEN]);
}

static void put_case(struct arena *arena, struct buf *out, struct str path,
                     const struct tested_scenario *tested)
{
    const struct scenario_result *result = &tested->result;
    const char *element = result->verdict == VERDICT_FAILED ? "failure" : "error";
    buf_puts(out, "    <testcase");
    put_attribute(out, "classname", path);
    put_attribute(out, "name", result->name);
    buf_printf(out, " time=\"%.6f\"%s>\n", tested->seconds,
               result->verdict == VERDICT_PASSED ? "/" : "");
    if (result->verdict == VERDICT_PASSED)
        return;
    buf_printf(out, "      <%s", element);
    put_attribute(out, "message", result->message);
    buf_putc(out, '>');
    put_xml(out, details_of(arena, result), false);
    buf_printf(out, "</%s>\n    </testcase>\n", element);
}

void test_report_junit(struct arena *arena, const struct test_report *report, struct buf *out)
{
    buf_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    put_counts(out, report->counts);
    for (size_t i = 0; i < report->files.count; i++) {
        const struct tested_file *file = &report->files.items[i];
        buf_puts(out, "  <testsuite");
        put_attribute(out, "name", file->path);
        put_counts(out, file->counts);
        for (size_t n = 0; n < file->scenarios.count; n++)
            put_case(arena, out, file->path, &file->scenarios.items[n]);
        buf_puts(out, "  </testsuite>\n");
    }
    buf_puts(out, "</testsuites>\n");
}
