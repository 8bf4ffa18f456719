#include "server/subscriptions.h"

#include "base/memory.h"
#include "protocol/frame.h"
#include "server/choice.h"

#include <stdlib.h>

struct subscription {
    struct subscription *next;
    struct catalog_file *file;
    char *project;
};

static bool matches(const struct subscription *known, const struct catalog_file *file,
                    const char *project)
{
    if (!project)
        return !known->project && known->file == file;
    return known->project && strcmp(known->project, project) == 0;
}

enum status subscriptions_add(struct session *session, struct catalog_file *file,
                              const char *project, struct error *err)
{
    size_t projects = 0;
    for (const struct subscription *known = session->subscriptions; known; known = known->next) {
        if (matches(known, file, project))
            return STATUS_OK;
        projects += known->project != NULL;
    }
    if (project && projects == LIMIT_OPEN_PROJECTS)
        return error_set(err, STATUS_LIMIT, "%d projects are subscribed to, which is the limit",
                         LIMIT_OPEN_PROJECTS);
    struct subscription *added = xcalloc(1, sizeof *added);
    *added =
        (struct subscription){ session->subscriptions, file, project ? xstrdup(project) : NULL };
    session->subscriptions = added;
    file->holders++;
    return STATUS_OK;
}

static void drop(struct subscription **link)
{
    struct subscription *dropped = *link;
    *link = dropped->next;
    dropped->file->holders--;
    free(dropped->project);
    free(dropped);
}

void subscriptions_remove(struct session *session, const struct catalog_file *file,
                          const char *project)
{
    struct subscription **link = &session->subscriptions;
    while (*link && !matches(*link, file, project))
        link = &(*link)->next;
    if (*link)
        drop(link);
}

void subscriptions_clear(struct session *session)
{
    while (session->subscriptions)
        drop(&session->subscriptions);
}

/* Not through session_begin_notification: a look may happen while a handler is writing one. */
static void send_changed(struct session *session, const struct catalog_file *file,
                         const struct catalog_change *change)
{
    struct buf body = { 0 };
    struct json_writer *w = &(struct json_writer){ &body };
    message_begin_notification(w, STR("catalog/changed"));
    jw_object(w, NULL);
    jw_optional(w, "path", file->path.ptr);
    jw_optional(w, "oldId", change->old_id);
    jw_optional(w, "newId", file->snapshot ? snapshot_image(file->snapshot)->id : NULL);
    jw_uint(w, "added", change->added);
    jw_uint(w, "removed", change->removed);
    if (file->problem)
        jw_cstr(w, "problem", file->problem);
    jw_end_object(w);
    message_end(w);
    frame_write(&session->output, buf_str(&body));
    buf_free(&body);
    server_wake(session);
}

/* Returns false while the file that the project now means is being loaded. */
static bool follow_project(struct session *session, struct subscription *subscription,
                           struct freshness freshness)
{
    struct catalog_choice choice;
    struct error ignored; /* an unusable tsuyu.json moves nothing */
    enum status status =
        choose_catalog(session->server, (struct str){ 0 }, str_from(subscription->project),
                       freshness, &choice, &ignored);
    if (status != STATUS_OK || choice.file == subscription->file)
        return status != STATUS_BUSY;
    catalog_file_refresh(choice.file, freshness);
    if (choice.file->is_compiling || (!choice.file->snapshot && !choice.file->problem))
        return false;
    struct catalog_change change = catalog_change_to(
        subscription->file, choice.file->snapshot ? snapshot_image(choice.file->snapshot) : NULL);
    send_changed(session, choice.file, &change);
    subscription->file->holders--;
    subscription->file = choice.file;
    subscription->file->holders++;
    return true;
}

void subscriptions_refresh(struct session *session)
{
    struct freshness freshness = { session->server->epoch, session->server->epoch };
    for (struct subscription *each = session->subscriptions; each; each = each->next)
        if (!each->project || follow_project(session, each, freshness))
            catalog_file_refresh(each->file, freshness);
}

void subscriptions_take_news(struct session *session, const struct catalog_file *file,
                             const struct catalog_change *change)
{
    const struct subscription *each = session->subscriptions;
    while (each && each->file != file)
        each = each->next;
    if (each)
        send_changed(session, file, change);
}
