/* check_report.c: printing diagnostics. Lines and columns count from 1, columns in characters. */
#include "client/cli/check_report.h"

#include "client/cli/terminal.h"

enum { TAB_COLUMNS = 4, EXCERPT_MARGIN = 120 /* characters shown on each side of a finding */ };

static void flush(struct check_report *report, enum ink ink)
{
    print_ink(stdout, ink, buf_str(&report->text));
    report->text.len = 0;
}

/* Tabs become spaces, so that the caret lines up whatever the terminal's tab stops are. */
static size_t append_columns(struct buf *out, struct str text)
{
    size_t start = out->len;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\t')
            buf_printf(out, "%*s", TAB_COLUMNS, "");
        else
            buf_putc(out, text.ptr[i]);
    }
    return text_columns(str_skip(buf_str(out), start));
}

static void print_excerpt(struct check_report *report, struct line_cursor *cursor,
                          const struct diagnostic *diagnostic)
{
    struct position at = line_cursor_position(cursor, diagnostic->span.start);
    struct position left = { at.line, at.column - MIN(at.column, EXCERPT_MARGIN) };
    struct position right = { at.line, at.column + EXCERPT_MARGIN };
    struct span shown = { line_cursor_offset(cursor, left), line_cursor_offset(cursor, right) };
    if (source_find_bad_byte(span_text(cursor->text, shown)) != STR_NOT_FOUND)
        return;
    uint32_t start = MIN(diagnostic->span.start, shown.end);
    uint32_t end = MIN(diagnostic->span.end, shown.end);

    struct buf *out = &report->text;
    buf_printf(out, "%5u | ", at.line + 1);
    int gutter = (int)(out->len - strlen("| "));
    flush(report, INK_DIM);
    size_t indent = append_columns(out, str_slice(cursor->text, shown.start, start));
    size_t width = append_columns(out, str_slice(cursor->text, start, end));
    append_columns(out, str_slice(cursor->text, end, shown.end));
    flush(report, INK_PLAIN);

    buf_printf(out, "\n%*s| ", gutter, "");
    flush(report, INK_DIM);
    buf_printf(out, "%*s^", (int)indent, "");
    for (; width > 1; width--)
        buf_putc(out, '~');
    for (size_t i = 0; i < diagnostic->fixes.count; i++)
        buf_printf(out, "%s%.*s", i ? "; " : " ", STR_ARG(diagnostic->fixes.items[i].title));
    flush(report, INK_GREEN);
    putchar('\n');
}

static void print_diagnostic(struct check_report *report, struct reported_file *file,
                             const struct diagnostic *diagnostic)
{
    report_place(&report->text, file, diagnostic->span.start);
    flush(report, INK_BOLD);
    buf_printf(&report->text, "%s: ", severity_name(diagnostic->severity));
    flush(report, diagnostic->severity == SEVERITY_ERROR ? INK_RED : INK_YELLOW);
    report_message(&report->text, diagnostic->message);
    flush(report, INK_PLAIN);
    buf_printf(&report->text, " [%s]", diagnostic->code);
    flush(report, INK_DIM);
    putchar('\n');
    if (report->shows_fixes)
        print_excerpt(report, &file->cursor, diagnostic);
    report_notes(&report->text, file, diagnostic);
    flush(report, INK_PLAIN);
}

void check_report_begin(struct check_report *report, struct arena *arena, bool is_json)
{
    *report = (struct check_report){
        .is_json = is_json,
        .shows_fixes = is_json || is_terminal(stdout),
        .text = { .arena = arena },
        .json = { &report->text, .pretty = true },
    };
    if (is_json) {
        jw_object(&report->json, NULL);
        jw_array(&report->json, "diagnostics");
    }
}

void check_report_file(struct check_report *report, struct str shown, struct source source,
                       diagnostic_vec diagnostics)
{
    struct reported_file file = { shown, source.path, { source.text, COLUMN_CHARACTERS } };
    tally_file(&report->tally, diagnostics);
    for (size_t i = 0; i < diagnostics.count; i++) {
        const struct diagnostic *diagnostic = &diagnostics.items[i];
        if (report->is_json)
            report_json(&report->json, &file, diagnostic);
        else
            print_diagnostic(report, &file, diagnostic);
    }
}

void check_report_end(struct check_report *report)
{
    if (report->is_json) {
        jw_end_array(&report->json);
        tally_write(&report->json, report->tally);
        jw_end_object(&report->json);
        puts(buf_str(&report->text).ptr);
    } else if (is_terminal(stderr)) {
        tally_append(&report->text, report->tally);
        print_notice(buf_str(&report->text));
    }
}
