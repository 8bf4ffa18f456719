/* error.h: a failing function returns a status and says why in its caller's struct error.
 *
 * A message names what failed, where, and what to do about it. It has no final full stop.
 */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/macros.h"

enum status {
    STATUS_OK,
    STATUS_INVALID,   /* malformed input or wrong usage */
    STATUS_NOT_FOUND, /* a file, or a daemon, is absent */
    STATUS_LIMIT,     /* input is beyond a stated limit */
    STATUS_DENIED,    /* another user's, or not allowed */
    STATUS_BUSY,      /* someone else holds it */
    STATUS_IO,
};

struct error {
    char message[1024];
};

void error_format(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "<context>: " before the message that is there. */
void error_prefix(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Both yield `status`, for use after `return`. As macros they let analysers see that value. */
#define error_set(err, status, ...) (error_format(err, __VA_ARGS__), (status))
#define error_wrap(err, status, ...) (error_prefix(err, __VA_ARGS__), (status))

/* Passes a failure up. Only for functions with nothing to undo, such as those that use an arena. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        enum status try_status_ = (call);                                                          \
        if (try_status_ != STATUS_OK)                                                              \
            return try_status_;                                                                    \
    } while (0)

#endif
