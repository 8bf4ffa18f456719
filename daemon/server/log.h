/* log.h: the daemon's log: starts, stops, reloads and refusals, never single requests.
 *
 * At LIMIT_LOG_BYTES it is renamed to "<path>.old" and begun again. A log that cannot be written
 * troubles nobody.
 */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include "base/macros.h"

#define LOG_NAME "daemon.log"

/* Does nothing if `path` is NULL. */
void log_line(const char *path, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
