#include "server/catalogs/subscriptions.h"

#include "base/limits.h"
#include "base/memory.h"
#include "protocol/message.h"

#include <stdlib.h>

struct subscription {
    struct subscription *next;
    struct watch watch;

    /* What the client was last told. */
    struct catalog_file *file; /* held */
    struct snapshot *snapshot;
    char *problem;
};

static const char *lone_project(const struct catalog_view *view)
{
    return view->entry && !view->entry->catalog ? view->entry->start : NULL;
}

static bool matches(const struct subscription *known, const struct catalog_view *view)
{
    const char *project = lone_project(view), *real_path = view->file->real_path;
    if (project || known->watch.entry->start)
        return is_same_text(project, known->watch.entry->start);
    return known->file == view->file ||
           (real_path && is_same_text(real_path, known->file->real_path));
}

static void note_told(struct subscription *subscription, const struct catalog_view *view)
{
    catalog_file_hold(&subscription->file, view->file);
    struct snapshot *earlier = subscription->snapshot;
    subscription->snapshot = snapshot_retain(view->snapshot);
    snapshot_release(earlier);
    replace_string(&subscription->problem, view->problem);
}

enum status subscriptions_add(struct subscription **list, struct catalog_client *client,
                              const struct catalog_view *view, struct error *err)
{
    size_t count = 0;
    for (const struct subscription *known = *list; known; known = known->next, count++)
        if (matches(known, view))
            return STATUS_OK;
    if (count == LIMIT_CLIENT_SUBSCRIPTIONS)
        return error_set(err, STATUS_LIMIT, "this connection is at its limit of %d subscriptions",
                         LIMIT_CLIENT_SUBSCRIPTIONS);
    struct subscription *added = xcalloc(1, sizeof *added);
    note_told(added, view);
    const char *project = lone_project(view);
    watch_open(&added->watch, client,
               (struct catalog_address){ project ? NULL : view->file->path, project });
    added->next = *list;
    *list = added;
    return STATUS_OK;
}

static void drop(struct subscription **link)
{
    struct subscription *dropped = *link;
    *link = dropped->next;
    note_told(dropped, &(struct catalog_view){ 0 });
    watch_close(&dropped->watch);
    free(dropped);
}

void subscriptions_remove(struct subscription **list, const struct catalog_view *view)
{
    while (*list && !matches(*list, view))
        list = &(*list)->next;
    if (*list)
        drop(list);
}

void subscriptions_clear(struct subscription **list)
{
    while (*list)
        drop(list);
}

/* Mostly the job that loaded the snapshot has counted already. */
static struct catalog_change change_since(const struct snapshot *old,
                                          const struct catalog_view *view)
{
    if (!view->snapshot || view->snapshot == old)
        return catalog_change_between(old, NULL);
    if (strcmp(view->file->change.old_id, old ? snapshot_image(old)->id : "") == 0 &&
        !view->file->is_in_memory)
        return view->file->change;
    return catalog_change_between(old, snapshot_image(view->snapshot));
}

static void send_changed(struct outbox *outbox, const struct snapshot *old,
                         const struct catalog_view *view)
{
    struct catalog_change change = change_since(old, view);
    struct buf body = { 0 };
    struct json_writer *w = &(struct json_writer){ &body };
    message_begin_notification(w, STR("catalog/changed"));
    jw_object(w, NULL);
    jw_optional(w, "path", view->file->path);
    jw_optional(w, "oldId", old ? change.old_id : NULL);
    jw_optional(w, "newId", view->snapshot ? snapshot_image(view->snapshot)->id : NULL);
    jw_uint(w, "added", change.added);
    jw_uint(w, "removed", change.removed);
    if (view->problem)
        jw_cstr(w, "problem", view->problem);
    jw_end_object(w);
    message_end(w);
    outbox_put(outbox, &body);
    buf_free(&body);
}

static bool has_been_told(const struct subscription *subscription, const struct catalog_view *view)
{
    return subscription->file == view->file && subscription->snapshot == view->snapshot &&
           is_same_text(subscription->problem, view->problem);
}

static void tell_subscriber(struct subscription *list, struct subscription *changed,
                            const struct catalog_view *view, struct outbox *outbox)
{
    send_changed(outbox, changed->snapshot, view);

    /* One notification serves all that were told the same of this file. */
    for (struct subscription *other = list; other; other = other->next)
        if (other != changed && other->file == view->file && changed->file == view->file &&
            other->snapshot == changed->snapshot && is_same_text(other->problem, changed->problem))
            note_told(other, view);
    note_told(changed, view);
}

bool subscriptions_tell(struct subscription *list, uint64_t epoch, uint64_t deadline_ns,
                        struct outbox *outbox)
{
    for (struct subscription *each = list; each; each = each->next) {
        struct catalog_view view;
        struct error ignored; /* an unusable tsuyu.json moves nothing */
        enum status status = watch_view(&each->watch, LOOK_PATIENTLY, epoch, &view, &ignored);
        if (status != STATUS_BUSY && view.file && !has_been_told(each, &view))
            tell_subscriber(list, each, &view, outbox);
        if (each->next && uv_hrtime() > deadline_ns)
            return false;
    }
    return true;
}
