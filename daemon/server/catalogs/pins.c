#include "server/catalogs/pins.h"

#include "base/memory.h"

#include <stdlib.h>

static bool is_of_project(const struct pin *pin, const struct catalog_view *view)
{
    return pin->entry && pin->entry == view->entry;
}

static bool is_of_file(const struct pin *pin, const struct catalog_view *view)
{
    const struct catalog_file *file = view->file;
    return file &&
           (pin->file == file || (pin->real_path && is_same_text(pin->real_path, file->real_path)));
}

struct pin *pins_find(struct pin *pins, const struct catalog_view *view)
{
    for (struct pin *pin = pins; pin; pin = pin->next)
        if (is_of_project(pin, view))
            return pin;
    for (struct pin *pin = pins; pin; pin = pin->next)
        if (is_of_file(pin, view))
            return pin;
    return NULL;
}

static void drop(struct pin **link)
{
    struct pin *pin = *link;
    *link = pin->next;
    project_entry_hold(&pin->entry, NULL);
    catalog_file_hold(&pin->file, NULL);
    snapshot_release(pin->snapshot);
    free(pin->real_path);
    free(pin->problem);
    free(pin);
}

bool pins_remove(struct pin **pins, const struct catalog_view *view)
{
    bool has_removed = false;
    while (*pins) {
        bool matches = is_of_project(*pins, view) || is_of_file(*pins, view);
        if (matches)
            drop(pins);
        else
            pins = &(*pins)->next;
        has_removed |= matches;
    }
    return has_removed;
}

enum status pins_add(struct pin **pins, const struct catalog_view *view, uint64_t epoch,
                     size_t limit, struct error *err)
{
    size_t count = 0;
    for (const struct pin *pin = *pins; pin; pin = pin->next)
        count++;
    if (count >= limit && !pins_find(*pins, view))
        return error_set(err, STATUS_LIMIT,
                         "%zu catalogs are in use by this connection, which is the limit", limit);

    /* The view may borrow from a pin that is replaced. */
    struct pin *pin = xcalloc(1, sizeof *pin);
    project_entry_hold(&pin->entry, view->entry && !view->entry->catalog ? view->entry : NULL);
    catalog_file_hold(&pin->file, view->file);
    replace_string(&pin->real_path, view->file->real_path);
    replace_string(&pin->problem, view->problem);
    pin->snapshot = snapshot_retain(view->snapshot);
    pin->epoch = epoch;
    pins_remove(pins, view);
    pin->next = *pins;
    *pins = pin;
    return STATUS_OK;
}

void pins_clear(struct pin **pins)
{
    while (*pins)
        drop(pins);
}
