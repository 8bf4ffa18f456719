/* udon_show.c: udon/show and udon/events. */
#include "catalog/model.h"
#include "describe/lookup.h"
#include "server/rpc/udon.h"

static void write_event_type(struct udon_call *call, const char *symbol, const char *type)
{
    struct buf name = { .arena = call->r->arena };
    put_source_name(&name, str_from(type));
    jw_cstr(call->out, "symbol", symbol);
    jw_str(call->out, "type", buf_str(&name));
    jw_str(call->out, "heapType", event_type_token(call->r->arena, type));
}

static void write_event(struct udon_call *call, const char *key, const struct udon_event *event)
{
    struct json_writer *out = call->out;
    jw_object(out, key);
    jw_cstr(out, "name", event->name);
    jw_cstr(out, "entryPoint", event->entry_point);
    jw_cstr(out, "sobakasuName", event->sobakasu_name);
    jw_cstr(out, "summary", event->summary);
    jw_bool(out, "virtual", event->flags & EVENT_IS_VIRTUAL);
    jw_bool(out, "inSobakasu", event->flags & EVENT_IS_IN_SOBAKASU);
    jw_bool(out, "raised", !(event->flags & EVENT_IS_NEVER_RAISED));
    jw_array(out, "parameters");
    for (size_t i = 0; i < event_parameter_count(event); i++) {
        jw_object(out, NULL);
        jw_cstr(out, "name", event->parameters[i].name);
        write_event_type(call, event->parameters[i].symbol, event->parameters[i].type);
        jw_end_object(out);
    }
    jw_end_array(out);
    if (event->result) {
        jw_object(out, "result");
        write_event_type(call, EVENT_RESULT_SYMBOL, event->result);
        jw_end_object(out);
    } else {
        jw_null(out, "result");
    }
    jw_end_object(out);
}

enum status udon_events(struct udon_call *call)
{
    struct udon_events events = events_of(call->r->arena, call->r->image);
    jw_array(call->out, "events");
    for (size_t i = 0; i < events.count; i++)
        write_event(call, NULL, &events.items[i]);
    jw_end_array(call->out);
    return STATUS_OK;
}

static void write_members(struct udon_call *call, reach_vec members)
{
    jw_array(call->out, "members");
    for (size_t i = 0; i < members.count; i++)
        udon_write_member(call, NULL, members.items[i].member, members.items[i].signature);
    jw_end_array(call->out);
}

static void write_named(struct udon_call *call, const struct named *named)
{
    const struct image *image = call->r->image;
    jw_cstr(call->out, "kind", named_kind_names[named->kind]);
    if (named->kind == NAMED_EXTERN)
        udon_write_extern(call, named->signature);
    else if (named->kind == NAMED_TYPE)
        udon_write_type_info(call, named->type, true);
    else if (named->kind == NAMED_MEMBER)
        write_members(call, named->members);
    else if (named->kind == NAMED_CONSTANT)
        jw_str(call->out, "value", image_str(image, image->constants[named->constant].value));
    else
        write_event(call, "event", named->event);
}

enum status udon_show(struct udon_call *call)
{
    struct request *req = call->req;
    struct str name;
    bool shows_all = false;
    TRY(param_str(req, req->params, "name", PARAM_REQUIRED, &name));
    TRY(param_bool(req, req->params, "all", PARAM_OPTIONAL, &shows_all));
    call->speller.takes_short_names = true;
    struct named named;
    TRY(udon_mind_text(call, name));
    TRY(named_find(&call->speller, str_trim(name), &named));
    if (named.kind == NAMED_TYPE && named.is_found) /* it may have a thousand members */
        TRY(request_needs_worker(req));

    jw_bool(call->out, "found", named.is_found);
    if (!call->wants_text) {
        write_named(call, &named);
        return STATUS_OK;
    }
    describe_named(&call->describer, &named, shows_all);
    describe_diagnostics(&call->describer, &call->answer);
    return STATUS_OK;
}
