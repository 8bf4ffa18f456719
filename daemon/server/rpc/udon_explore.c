/* udon_explore.c: udon/signature and udon/search, for people who look around. */
#include "catalog/signature.h"
#include "resolve/search.h"
#include "server/rpc/udon.h"

enum { DEFAULT_PAGE_SIZE = 20, PAGE_SIZE_LIMIT = 1000 };

static void write_others_among(struct udon_call *call, struct range members, extern_id id)
{
    const struct image *image = call->r->image;
    range_foreach(other, members)
        if (image->members[other].signature == id && other != image->externs[id].member)
            udon_write_member(call, NULL, other, id);
}

/* Members share a signature only if their types share a name in Udon, as UdonBehaviour and
 * IUdonEventReceiver do, or a class and an array. */
static void write_members_with(struct udon_call *call, extern_id id)
{
    const struct image *image = call->r->image;
    string_id host = image_find_string(image, signature_host(image_str(image, id)));
    udon_write_member(call, NULL, image->externs[id].member, id);
    for (type_id type = 0; type < image->count.definitions; type++)
        if (image->definitions[type].host == host)
            write_others_among(call, image->definitions[type].members, id);
    struct range rows = IMAGE_LOOKUP(image, types_by_token, host);
    range_foreach(row, rows)
        write_others_among(call, image->types[image->types_by_token[row].value].intrinsics, id);
}

void udon_write_extern(struct udon_call *call, struct str signature)
{
    struct resolver *r = call->r;
    struct json_writer *out = call->out;
    extern_id id = image_find_extern(r->image, signature);
    bool is_known = id != NO_ID;
    str_vec suggestions = is_known ? (str_vec){ 0 } : extern_suggestions(r, signature);

    jw_bool(out, "known", is_known);
    jw_bool(out, "inferred", is_known && extern_is_inferred(r->image, id));
    udon_write_operands(call, is_known ? plan_for_extern(r, id) : (struct plan){ 0 });
    jw_array(out, "members");
    if (is_known)
        write_members_with(call, id);
    jw_end_array(out);
    jw_strs(out, "suggestions", suggestions.items, suggestions.count);
}

enum status udon_signature(struct udon_call *call)
{
    struct str signature;
    TRY(param_str(call->req, call->req->params, "signature", PARAM_REQUIRED, &signature));
    udon_write_extern(call, signature);
    return STATUS_OK;
}

static enum status read_filters(struct udon_call *call, struct search *search)
{
    struct request *req = call->req;
    str_vec kinds = { 0 };
    TRY(param_strs(req, req->params, "kinds", PARAM_OPTIONAL, &kinds));
    for (size_t i = 0; i < kinds.count; i++) {
        int kind = str_index(kinds.items[i], use_kind_names, USE_KIND_COUNT);
        if (kind < 0)
            return error_set(&req->error, STATUS_INVALID,
                             "kinds: '%s' is none of type, constant, method, get, set, new, "
                             "operator and event",
                             kinds.items[i].ptr);
        search->kinds |= 1U << kind;
    }

    const json_t *exposed = json_object_get(req->params, "exposed");
    TRY(param_bool(req, req->params, "exposed", PARAM_OPTIONAL, &(bool){ false }));
    if (json_is_boolean(exposed))
        search->exposure = json_is_true(exposed) ? ONLY_EXPOSED : ONLY_UNEXPOSED;
    TRY(udon_param_type(call, "parameter", PARAM_OPTIONAL, AS_VALUE, &search->parameter));
    return udon_param_type(call, "result", PARAM_OPTIONAL, AS_VALUE, &search->result);
}

static void write_hit(struct udon_call *call, const struct hit *hit)
{
    const struct image *image = call->r->image;
    struct json_writer *out = call->out;
    jw_object(out, NULL);
    if (hit_is_member(hit)) {
        udon_write_member_fields(call, hit->id, hit->signature);
    } else {
        string_id name = hit->is_udon_event          ? hit->id
                         : hit->kind == USE_CONSTANT ? image->constants[hit->id].name
                                                     : image->definitions[hit->host].short_name;
        jw_str(out, "declaration", hit_declaration(&call->describer, hit));
        jw_null(out, "signature");
        jw_str(out, "name", image_str(image, name));
        jw_cstr(out, "kind", use_kind_names[hit->kind]);
    }
    if (hit->is_udon_event)
        jw_cstr(out, "entryPoint", hit_event(call->r, hit)->entry_point);
    udon_write_type(call, "type", hit->host);
    jw_bool(out, "exposed", hit->is_exposed);
    jw_uint(out, "copies", hit->copies);
    jw_end_object(out);
}

enum status udon_search(struct udon_call *call)
{
    struct request *req = call->req;
    struct json_writer *out = call->out;
    struct search search = { .parameter = NO_ID, .result = NO_ID };
    uint32_t offset = 0, limit = DEFAULT_PAGE_SIZE;
    TRY(param_str(req, req->params, "query", PARAM_REQUIRED, &search.text));
    TRY(param_uint(req, req->params, "offset", PARAM_OPTIONAL, &offset));
    TRY(param_uint(req, req->params, "limit", PARAM_OPTIONAL, &limit));
    TRY(read_filters(call, &search));
    if (limit > PAGE_SIZE_LIMIT)
        return error_set(&req->error, STATUS_LIMIT, "limit: a page holds at most %d hits",
                         PAGE_SIZE_LIMIT);
    search.offset = offset;
    search.limit = limit;

    struct search_page page;
    TRY(request_needs_worker(req));
    TRY(search_run(call->r, &search, &page, &req->error));
    jw_uint(out, "total", page.total);
    if (call->wants_text) {
        jw_uint(out, "shown", page.hits.count);
        describe_diagnostics(&call->describer, &call->answer);
        describe_hits(&call->describer, &page);
        return STATUS_OK;
    }
    jw_array(out, "hits");
    for (size_t i = 0; i < page.hits.count; i++)
        write_hit(call, &page.hits.items[i]);
    jw_end_array(out);
    return STATUS_OK;
}
