#include "client/lib/launcher.h"

/* What `tsuyu serve` exits with while its predecessor still holds the endpoint. */
enum { EXIT_ALREADY_RUNNING = 1 };

static enum status take_lock(struct launcher *launcher, struct error *err)
{
    enum status status = os_lock_acquire(launcher->endpoint->start_lock_path, &launcher->lock, err);
    launcher->has_lock = status == STATUS_OK;
    return status == STATUS_BUSY ? STATUS_OK : status;
}

enum status launcher_advance(struct launcher *launcher, struct error *err)
{
    if (!launcher->has_lock)
        return take_lock(launcher, err); /* and connect once more: its last holder may have won */

    int exit_status;
    if (launcher->has_child) {
        if (!os_child_has_ended(&launcher->child, &exit_status))
            return STATUS_OK;
        os_child_release(&launcher->child);
        launcher->has_child = false;
        if (exit_status != 0 && exit_status != EXIT_ALREADY_RUNNING)
            return error_set(err, STATUS_NOT_FOUND,
                             "the daemon exited with status %d; 'tsuyu serve' shows why",
                             exit_status);
    }
    const char *argv[] = { launcher->program, "serve", "--socket", launcher->endpoint->address,
                           NULL };
    TRY(os_spawn_daemon(argv, &launcher->child, err));
    launcher->has_child = true;
    return STATUS_OK;
}

void launcher_finish(struct launcher *launcher)
{
    if (launcher->has_child)
        os_child_release(&launcher->child);
    if (launcher->has_lock)
        os_lock_release(&launcher->lock);
}
