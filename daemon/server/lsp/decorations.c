/* decorations.c: what an editor draws over the text: inlay hints, colours and folds. */
#include "server/lsp/handlers.h"

static int compare_hints(const void *left, const void *right)
{
    const struct hint *a = left, *b = right;
    return a->offset != b->offset ? COMPARE(a->offset, b->offset) : COMPARE(a->kind, b->kind);
}

enum status on_inlay_hint(struct request *req)
{
    struct subject subject;
    struct span range;
    hint_vec hints = { 0 };
    TRY(subject_open(req, &subject));
    TRY(subject_read_range(req, &subject, &range));
    if (subject.language->hints)
        subject.language->hints(&subject.analysis, range, &hints);
    vec_sort(&hints, compare_hints);

    struct json_writer *w = req->out;
    jw_array(w, NULL);
    for (size_t i = 0; i < hints.count; i++) {
        const struct hint *hint = &hints.items[i];
        if (!span_touches(range, hint->offset))
            continue;
        jw_object(w, NULL);
        write_position(w, "position", ruler_position(&subject.ruler, hint->offset));
        jw_str(w, "label", hint->label);
        jw_int(w, "kind", hint->kind == HINT_TYPE ? 1 : 2);
        if (hint->space_before)
            jw_bool(w, "paddingLeft", true);
        if (hint->space_after)
            jw_bool(w, "paddingRight", true);
        jw_end_object(w);
    }
    jw_end_array(w);
    return STATUS_OK;
}

static int compare_highlights(const void *left, const void *right)
{
    const struct highlight *a = left, *b = right;
    return COMPARE(a->span.start, b->span.start);
}

/* Five numbers: its place relative to the token before, its length, its type and its modifiers. */
static void write_token(struct json_writer *w, struct ruler *ruler, const struct highlight *token,
                        struct position *previous)
{
    struct position start = ruler_position(ruler, token->span.start);
    struct position end = ruler_position(ruler, token->span.end);
    if (end.line != start.line || end.column == start.column)
        return;
    jw_uint(w, NULL, start.line - previous->line);
    jw_uint(w, NULL, start.column - (start.line == previous->line ? previous->column : 0));
    jw_uint(w, NULL, end.column - start.column);
    jw_int(w, NULL, token_type_number(token->kind));
    jw_uint(w, NULL, token->flags);
    *previous = start;
}

enum status on_semantic_tokens(struct request *req)
{
    struct subject subject;
    struct span range;
    highlight_vec tokens = { 0 };
    TRY(subject_open(req, &subject));
    TRY(subject_read_range(req, &subject, &range));
    if (subject.language->highlights)
        subject.language->highlights(&subject.analysis, range, &tokens);
    vec_sort(&tokens, compare_highlights);

    struct position previous = { 0 };
    uint32_t covered = 0; /* tokens may not overlap */
    jw_object(req->out, NULL);
    jw_array(req->out, "data");
    for (size_t i = 0; i < tokens.count; i++) {
        const struct highlight *token = &tokens.items[i];
        if (token->span.start < covered || !spans_touch(token->span, range))
            continue;
        write_token(req->out, &subject.ruler, token, &previous);
        covered = token->span.end;
    }
    jw_end_array(req->out);
    jw_end_object(req->out);
    return STATUS_OK;
}

static int compare_folds(const void *left, const void *right)
{
    const struct fold *a = left, *b = right;
    if (a->span.start != b->span.start)
        return COMPARE(a->span.start, b->span.start);
    return COMPARE(b->span.end, a->span.end);
}

enum status on_folding_range(struct request *req)
{
    static const char *const kind_names[] = {
        [FOLD_COMMENT] = "comment", [FOLD_IMPORTS] = "imports"
    };
    struct subject subject;
    fold_vec folds = { 0 };
    TRY(subject_open(req, &subject));
    if (subject.language->folds)
        subject.language->folds(&subject.analysis, &folds);
    vec_sort(&folds, compare_folds);

    jw_array(req->out, NULL);
    for (size_t i = 0; i < folds.count; i++) {
        const struct fold *fold = &folds.items[i];
        uint32_t first = ruler_position(&subject.ruler, fold->span.start).line;
        struct ruler ahead = subject.ruler;
        uint32_t last = ruler_position(&ahead, fold->span.end).line;
        uint32_t in_view = fold->kind == FOLD_BLOCK ? 1 : 0;
        if (last <= first + in_view)
            continue;
        jw_object(req->out, NULL);
        jw_uint(req->out, "startLine", first);
        jw_uint(req->out, "endLine", last - in_view);
        if (kind_names[fold->kind])
            jw_cstr(req->out, "kind", kind_names[fold->kind]);
        jw_end_object(req->out);
    }
    jw_end_array(req->out);
    return STATUS_OK;
}
