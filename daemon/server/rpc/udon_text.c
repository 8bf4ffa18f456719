#include "server/rpc/udon_text.h"

#include "server/rpc/udon.h"

static enum status answer(struct request *req, const struct text_question *question,
                          struct udon_call *call)
{
    struct query query = { .rules = question->rules };
    TRY(udon_call_begin(call, req, query.rules, need_of_rules(query.rules)));
    TRY(udon_read_text(call, question->query, &query));
    query.policy = req->policy;
    resolve_spelled(call->r, &query, &call->answer);
    return STATUS_OK;
}

enum status udon_resolve_text(struct arena *arena, const struct text_question *question,
                              struct buf *out, bool *is_resolved, struct error *err)
{
    struct request req = { .arena = arena,
                           .out = &(struct json_writer){ out },
                           .image = question->image,
                           .policy = question->policy,
                           .supplement = question->supplement };
    struct udon_call call;
    enum status status = answer(&req, question, &call);
    if (status != STATUS_OK) {
        *err = req.error;
        return status;
    }
    *is_resolved = call.answer.selected && !resolution_has_error(&call.answer);
    if (question->wants_json) {
        jw_object(req.out, NULL);
        jw_str(req.out, "catalog", (struct str){ req.image->id, CATALOG_ID_SIZE - 1 });
        udon_write_resolution(&call);
        udon_write_diagnostics(&call);
        jw_end_object(req.out);
    } else {
        describe_resolution(&call.describer, &call.answer);
        page_write(&call.describer.page, question->format, out);
    }
    return STATUS_OK;
}
