#include "client/lib/starter.h"

/* What `tsuyu serve` exits with while its predecessor still holds the endpoint. */
enum { EXIT_ALREADY_RUNNING = 1 };

static enum status take_lock(struct starter *starter, struct error *err)
{
    enum status status = os_lock_acquire(starter->endpoint->start_lock_path, &starter->lock, err);
    starter->has_lock = status == STATUS_OK;
    return status == STATUS_BUSY ? STATUS_OK : status;
}

enum status starter_advance(struct starter *starter, struct error *err)
{
    if (!starter->has_lock)
        return take_lock(starter, err); /* and connect once more: its last holder may have won */

    int exit_status;
    if (starter->has_child) {
        if (!os_child_has_ended(&starter->child, &exit_status))
            return STATUS_OK;
        os_child_release(&starter->child);
        starter->has_child = false;
        if (exit_status != 0 && exit_status != EXIT_ALREADY_RUNNING)
            return error_set(err, STATUS_NOT_FOUND,
                             "the daemon exited with status %d; 'tsuyu serve' shows why",
                             exit_status);
    }
    const char *argv[] = { starter->program, "serve", "--socket", starter->endpoint->address,
                           NULL };
    TRY(os_spawn_daemon(argv, &starter->child, err));
    starter->has_child = true;
    return STATUS_OK;
}

void starter_finish(struct starter *starter)
{
    if (starter->has_child)
        os_child_release(&starter->child);
    if (starter->has_lock)
        os_lock_release(&starter->lock);
}
