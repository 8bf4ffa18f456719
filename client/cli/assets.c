#include "client/cli/assets.h"

#include "base/buf.h"
#include "lang/source.h"

enum status asset_search_begin(struct arena *arena, str_vec paths, struct asset_search *search,
                               struct error *err)
{
    str_vec others = { 0 };
    *search = (struct asset_search){ { arena } };
    for (size_t i = 0; i < paths.count; i++) {
        bool is_folder = os_kind_of(paths.items[i].ptr) == OS_FOLDER;
        if (is_folder)
            vec_push(arena, &search->folders, paths.items[i]);
        if (!is_folder && origin_is_asset(paths.items[i].ptr))
            TRY(origin_find_all(&search->origins, paths.items[i].ptr, &search->assets, err));
        else
            vec_push(arena, &others, paths.items[i]);
    }
    enum status status =
        others.count ? source_find_all(arena, others, &search->sources, err) : STATUS_OK;
    if (status != STATUS_NOT_FOUND || others.count > search->folders.count)
        return status;
    for (size_t i = 0; i < search->folders.count; i++)
        TRY(origin_find_all(&search->origins, search->folders.items[i].ptr, &search->assets, err));
    search->folders.count = 0;
    return search->assets.count ? STATUS_OK : status;
}

enum status asset_read_found(struct arena *arena, const struct compiled *found, struct asset *out,
                             struct error *err)
{
    struct error own;
    *out = (struct asset){ 0 };
    enum status status = asset_read(arena, found->asset, out, &own);
    if (status == STATUS_OK || (status == STATUS_NOT_FOUND && !found->is_named))
        return STATUS_OK;
    *err = own;
    return status;
}

bool asset_is_superseded(const struct compiled *found, const struct map *flagged)
{
    const struct map_entry *entry =
        found->source && !found->is_named ? map_find(flagged, str_from(found->source)) : NULL;
    return entry && (entry->number || origin_is_newer(found->source, found->asset));
}

struct str asset_use_text(struct arena *arena, const struct compiled *found,
                          const struct asset *asset, uint32_t address)
{
    const struct asset_entry *entry = asset_entry_before(asset, address);
    struct buf text = { .arena = arena };
    buf_puts(&text, "in the compiled program");
    if (!found->source && asset->class_name.len)
        buf_printf(&text, " of %.*s", STR_ARG(asset->class_name));
    if (entry)
        buf_printf(&text, ", in or after %.*s", STR_ARG(entry->name));
    if (!found->source && !found->is_named)
        buf_puts(&text, "; the project has no source for it, so it may be left over");
    return buf_str(&text);
}
