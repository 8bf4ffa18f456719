/* interrupt.c: Ctrl-C waits for the files that are being replaced, so that it leaves none behind.
 */
#include "os/native.h"

#include <limits.h>
#include <stdatomic.h>

enum { IS_INTERRUPTED = 1, ONE_WRITE = 2 };

static atomic_uint state; /* the flag, plus the count of writes under way */

bool os_stop_new_writes(void)
{
    return atomic_fetch_or(&state, IS_INTERRUPTED) < ONE_WRITE;
}

void os_begin_write(void)
{
    if (!(atomic_fetch_add(&state, ONE_WRITE) & IS_INTERRUPTED))
        return;
    os_end_write();
    for (;;) /* another thread is about to end the process */
        uv_sleep(UINT_MAX);
}

void os_end_write(void)
{
    if (atomic_fetch_sub(&state, ONE_WRITE) == (ONE_WRITE | IS_INTERRUPTED))
        native_end_interrupted();
}
