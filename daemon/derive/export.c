/* export.c: turns a cut of an image back into a model, for the one writer.
 *
 * It reads no file, so a pinned snapshot exports what it answers from.
 */
#include "derive/export.h"

#include "catalog/decompile.h"
#include "catalog/reconcile.h"
#include "catalog/write.h"
#include "discover/unity.h"

/* What the filter of a cut is asked about. */
struct exporter {
    struct arena *arena;
    const struct cut *cut;
};

static bool has_constant(const void *context, type_id type, struct str name)
{
    const struct exporter *e = context;
    return !policy_check_constant(e->arena, e->cut->policy, e->cut->image, type, name).len;
}

static bool has_extern(const void *context, extern_id id)
{
    const struct exporter *e = context;
    const struct image_extern *tie = &e->cut->image->externs[id];
    return e->cut->has_member[tie->member] && cut_can_spell(e->cut, tie->host) &&
           !policy_check_extern(e->arena, e->cut->policy, e->cut->image, id).len;
}

static bool can_spell(const void *context, type_id type)
{
    return cut_can_spell(((const struct exporter *)context)->cut, type);
}

enum status catalog_export(struct arena *arena, const struct image *image,
                           const struct policy *policy, str_vec names, struct export_result *result,
                           struct error *err)
{
    struct cut cut;
    TRY(cut_make(arena, image, policy, names, &cut, err));
    struct image_part part = { cut.has_type, cut.has_member, &(struct exporter){ arena, &cut },
                               can_spell,    has_constant,   has_extern };
    struct model model;
    image_decompile(arena, image, &part, &model);
    model.unity_version = version_or_unknown(image->unity_version);
    model.sdk_version = version_or_unknown(image->sdk_version);
    model_reconcile(&model); /* takes those externs off the list that are on a record */
    if (!model.types.count)
        return error_set(err, STATUS_DENIED, "the policy leaves no type to export");

    struct buf json = { .arena = arena };
    catalog_write(&model, &json);
    *result = (struct export_result){ buf_str(&json), model.types.count, 0, cut.dropped };
    for (size_t i = 0; i < model.types.count; i++)
        result->member_count += model.types.items[i]->members.count;
    return STATUS_OK;
}
