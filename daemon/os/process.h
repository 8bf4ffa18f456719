/* process.h: this process, and starting one that outlives it. */
#ifndef OS_PROCESS_H
#define OS_PROCESS_H

#include "base/arena.h"
#include "base/error.h"

#include <uv.h>

/* A program calls this first; a library never does. Afterwards the arguments are UTF-8, the
 * standard streams are open and pass bytes unchanged, a closed pipe is an error and not a signal,
 * an interrupt leaves no temporary file, and large blocks go back to the system when freed. */
void os_process_setup(int *argc, char ***argv);

bool os_is_terminal(int stream); /* 0, 1 or 2 */

/* A variable's value in UTF-8; NULL if it is unset or empty. */
const char *os_environment(struct arena *arena, const char *name);

enum status os_executable_path(struct arena *arena, const char **path, struct error *err);

size_t os_resident_bytes(void);

/* Gives freed small blocks back to the system too. For the end of a large job. */
void os_trim_memory(void);

void os_yield(void); /* lets another thread that waits for this processor have it */

void os_pause(unsigned duration_us); /* under a second; Windows rounds it up to its tick */

struct os_child {
    uv_os_fd_t handle;
    int watcher_pid;
};

/* Starts argv[0], which is a path or a name on PATH, as a daemon: in a session of its own, in the
 * root folder, with no descriptor or handle of ours and null standard streams. It gets our
 * environment, without TSUYU_CATALOG or TSUYU_UNITY and with TSUYU_CACHE_DIR made absolute. On
 * Windows it runs from a copy in the cache, so that the original can be replaced. STATUS_NOT_FOUND
 * if there is no such program. `argv` ends in NULL. On success the caller releases *child. */
enum status os_spawn_daemon(const char *const *argv, struct os_child *child, struct error *err);

/* Never waits. Once it is true, *exit_status is set and the child must not be asked again. */
bool os_child_has_ended(struct os_child *child, int *exit_status);

/* Stops watching. The daemon lives on, and leaves no zombie behind. */
void os_child_release(struct os_child *child);

#endif
