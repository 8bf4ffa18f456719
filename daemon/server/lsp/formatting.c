/* formatting.c: formatting a document or a range. There is one style, so options are not read. */
#include "os/path.h"
#include "server/lsp/handlers.h"

/* A range that ends where a line starts does not take that line in. */
static struct span whole_lines(struct str text, struct span range)
{
    uint32_t last = range.end > range.start ? range.end - 1 : range.end;
    return (struct span){ source_line_at(text, range.start).start, source_line_at(text, last).end };
}

enum status on_formatting(struct request *req)
{
    struct subject subject;
    struct span range;
    TRY(subject_open(req, &subject));
    TRY(subject_read_range(req, &subject, &range));
    if (!subject.language->format)
        return STATUS_OK;

    struct source source = subject.analysis.source;
    edit_vec edits = { 0 };
    const struct diagnostic *error = subject.language->format(&subject.analysis, &edits);
    if (error) {
        /* As a failed request, this would be an error box at each save. */
        window_warn(subject.editor,
                    arena_printf(req->arena,
                                 "%s is not formatted, since line %u has an error: %.*s",
                                 os_path_name(source.path),
                                 ruler_position(&subject.ruler, error->span.start).line + 1,
                                 STR_ARG(error->message)));
        return STATUS_OK;
    }

    struct span lines = whole_lines(source.text, range);
    if (range.end == source.text.len)
        lines.end = range.end;
    size_t kept = 0;
    for (size_t i = 0; i < edits.count; i++) {
        if (span_touches(lines, edits.items[i].span.end))
            edits.items[kept++] = edits.items[i];
    }
    write_edits(req->out, NULL, &subject, edits.items, kept);
    return STATUS_OK;
}
