/* abridger.h: what a message that is too large to keep was about.
 *
 * It takes JSON piece by piece, and keeps it with null in place of each long string. That leaves
 * the method and the document's name, in whichever order an editor wrote them.
 */
#ifndef SERVER_WIRE_ABRIDGER_H
#define SERVER_WIRE_ABRIDGER_H

#include "base/buf.h"

/* Start one as { .bytes_left = ... }. */
struct abridger {
    size_t bytes_left;
    struct buf text; /* the owner frees it; it is cut short if even this is too long */
    bool is_in_string, is_escaped;
    size_t string_start, string_bytes;
};

size_t abridger_feed(struct abridger *abridger, struct str input); /* the bytes that it took */

#endif
