/* report.c: writing diagnostics as JSON and as lines. */
#include "lang/report.h"

void tally_file(struct tally *tally, diagnostic_vec diagnostics)
{
    tally->files++;
    for (size_t i = 0; i < diagnostics.count; i++) {
        tally->errors += diagnostics.items[i].severity == SEVERITY_ERROR;
        tally->warnings += diagnostics.items[i].severity == SEVERITY_WARNING;
    }
}

void tally_write(struct json_writer *w, struct tally tally)
{
    jw_uint(w, "files", tally.files);
    jw_uint(w, "errors", tally.errors);
    jw_uint(w, "warnings", tally.warnings);
}

void tally_append(struct buf *out, struct tally tally)
{
    buf_printf(out, "%zu error%s and %zu warning%s in %zu file%s", tally.errors,
               plural_s(tally.errors), tally.warnings, plural_s(tally.warnings), tally.files,
               plural_s(tally.files));
}

static void write_span(struct json_writer *w, struct line_cursor *cursor, struct span span)
{
    struct position start = line_cursor_position(cursor, span.start);
    struct position end = line_cursor_position(cursor, span.end);
    jw_uint(w, "line", start.line + 1);
    jw_uint(w, "column", start.column + 1);
    jw_uint(w, "endLine", end.line + 1);
    jw_uint(w, "endColumn", end.column + 1);
}

static void write_fix(struct json_writer *w, struct line_cursor cursor, const struct fix *fix)
{
    jw_object(w, NULL);
    jw_str(w, "title", fix->title);
    if (fix->is_safe)
        jw_bool(w, "safe", true);
    jw_array(w, "edits");
    for (size_t i = 0; i < fix->edits.count; i++) {
        jw_object(w, NULL);
        write_span(w, &cursor, fix->edits.items[i].span);
        jw_str(w, "text", fix->edits.items[i].text);
        jw_end_object(w);
    }
    jw_end_array(w);
    jw_end_object(w);
}

/* If /world/Assets/a.cs is shown as Assets/a.cs, then /world/Packages/b.cs is Packages/b.cs. */
static struct reported_file file_of_note(struct arena *arena, const struct reported_file *file,
                                         const struct note *note)
{
    struct str shown = file->shown, path = str_from(file->path);
    while (shown.len && path.len) {
        size_t start = str_find_last(path, '/') + 1; /* 0 without one */
        struct str name = str_skip(path, start);
        if (!start || !str_ends_with(shown, name) ||
            (shown.len > name.len && shown.ptr[shown.len - name.len - 1] != '/'))
            break;
        shown.len -= MIN(shown.len, name.len + 1);
        path.len = start - 1;
    }
    struct source source = note->location.source;
    struct str other = str_from(source.path);
    if (str_is(other, file->path))
        other = file->shown;
    else if (path.len && source_is_within(source.path, arena_str(arena, path).ptr))
        other = arena_concat(arena, shown, str_skip(other, path.len + !shown.len));
    return (struct reported_file){ other, source.path, { source.text, file->cursor.unit } };
}

static void write_notes(struct json_writer *w, const struct reported_file *file,
                        const struct diagnostic *diagnostic)
{
    struct arena scratch = { 0 };
    jw_array(w, "notes");
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const struct note *note = &diagnostic->notes.items[i];
        struct reported_file other = file_of_note(&scratch, file, note);
        jw_object(w, NULL);
        jw_str(w, "path", other.shown);
        write_span(w, &other.cursor, note->location.span);
        jw_str(w, "message", note->message);
        jw_end_object(w);
    }
    jw_end_array(w);
    arena_free(&scratch);
}

void report_json(struct json_writer *w, struct reported_file *file,
                 const struct diagnostic *diagnostic)
{
    jw_object(w, NULL);
    jw_str(w, "path", file->shown);
    write_span(w, &file->cursor, diagnostic->span);
    jw_cstr(w, "severity", severity_name(diagnostic->severity));
    jw_cstr(w, "code", diagnostic->code);
    jw_str(w, "message", diagnostic->message);
    jw_array(w, "fixes");
    for (size_t i = 0; i < diagnostic->fixes.count; i++)
        write_fix(w, file->cursor, &diagnostic->fixes.items[i]);
    jw_end_array(w);
    if (diagnostic->notes.count)
        write_notes(w, file, diagnostic);
    jw_end_object(w);
}

void report_place(struct buf *out, struct reported_file *file, uint32_t offset)
{
    struct position at = line_cursor_position(&file->cursor, offset);
    buf_printf(out, "%.*s:%u:%u: ", STR_ARG(file->shown), at.line + 1, at.column + 1);
}

/* A message can quote the user's text, and tools read one finding a line. */
void report_message(struct buf *out, struct str message)
{
    for (size_t i = 0; i < message.len; i++)
        buf_putc(out, (char)(ascii_ends_line(message.ptr[i]) ? ' ' : message.ptr[i]));
}

void report_notes(struct buf *out, const struct reported_file *file,
                  const struct diagnostic *diagnostic)
{
    struct arena scratch = { 0 };
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const struct note *note = &diagnostic->notes.items[i];
        struct reported_file other = file_of_note(&scratch, file, note);
        report_place(out, &other, note->location.span.start);
        buf_puts(out, "note: ");
        report_message(out, note->message);
        buf_putc(out, '\n');
    }
    arena_free(&scratch);
}

void report_lines(struct buf *out, struct reported_file *file, const struct diagnostic *diagnostic)
{
    report_place(out, file, diagnostic->span.start);
    buf_printf(out, "%s: ", severity_name(diagnostic->severity));
    report_message(out, diagnostic->message);
    buf_printf(out, " [%s]\n", diagnostic->code);
    report_notes(out, file, diagnostic);
}
