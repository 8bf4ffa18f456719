/* help.c: hover and signature help. */
#include "server/lsp/handlers.h"

enum status on_hover(struct request *req)
{
    struct subject subject;
    struct hover hover = { 0 };
    TRY(subject_open_at_position(req, &subject));
    if (subject.language->hover)
        subject.language->hover(&subject.analysis, subject.offset, &hover);
    if (hover.markdown.len == 0)
        return STATUS_OK;

    jw_object(req->out, NULL);
    write_markup(req->out, "contents", &subject, CAN_HOVER_MARKDOWN, hover.markdown);
    write_range(req->out, "range", &subject.ruler, hover.span);
    jw_end_object(req->out);
    return STATUS_OK;
}

/* Offsets into a label are in UTF-16, whichever encoding was agreed for positions. */
static void write_parameters(struct json_writer *w, const struct subject *subject,
                             const struct signature *signature)
{
    struct line_cursor cursor = { arena_str(subject->analysis.arena, signature->label),
                                  COLUMN_UTF16 };
    jw_array(w, "parameters");
    for (size_t i = 0; i < signature->parameters.count; i++) {
        struct span span = signature->parameters.items[i];
        jw_object(w, NULL);
        if (subject->editor->can[CAN_PARAMETER_OFFSETS]) {
            jw_array(w, "label");
            jw_uint(w, NULL, line_cursor_position(&cursor, span.start).column);
            jw_uint(w, NULL, line_cursor_position(&cursor, span.end).column);
            jw_end_array(w);
        } else {
            jw_str(w, "label", span_text(signature->label, span));
        }
        jw_end_object(w);
    }
    jw_end_array(w);
}

enum status on_signature_help(struct request *req)
{
    struct subject subject;
    struct signature_help help = { 0 };
    TRY(subject_open_at_position(req, &subject));
    if (subject.language->signature_help && !is_left_to_another_server(&subject))
        subject.language->signature_help(&subject.analysis, subject.offset, &help);
    if (help.signatures.count == 0)
        return STATUS_OK;

    struct json_writer *w = req->out;
    jw_object(w, NULL);
    jw_array(w, "signatures");
    for (size_t i = 0; i < help.signatures.count; i++) {
        const struct signature *signature = &help.signatures.items[i];
        jw_object(w, NULL);
        jw_str(w, "label", signature->label);
        write_markup(w, "documentation", &subject, CAN_SIGNATURE_MARKDOWN, signature->markdown);
        write_parameters(w, &subject, signature);
        jw_end_object(w);
    }
    jw_end_array(w);
    jw_uint(w, "activeSignature", help.active_signature);
    jw_uint(w, "activeParameter", help.active_parameter);
    jw_end_object(w);
    return STATUS_OK;
}
