/* export.c: catalog/export. */
#include "derive/export.h"

#include "server/methods.h"

static enum status on_export(struct request *req)
{
    str_vec names = { 0 };
    struct export_result result;
    TRY(param_strs(req, req->params, "types", PARAM_OPTIONAL, &names));
    TRY(catalog_export(req->arena, req->image, req->policy, names, &result, &req->error));

    jw_str(req->out, "json", result.json);
    jw_uint(req->out, "types", result.type_count);
    jw_uint(req->out, "members", result.member_count);
    omissions_write(req->out, "dropped", result.dropped);
    str_vec warnings = policy_unmatched(req->arena, req->policy, req->image);
    jw_strs(req->out, "warnings", warnings.items, warnings.count);
    return STATUS_OK;
}

static const struct method methods[] = {
    { "catalog/export", on_export, NEEDS_CATALOG | NEEDS_WORKER },
};

const struct method_table export_methods = { methods, COUNT_OF(methods) };
