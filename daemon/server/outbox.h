/* outbox.h: a session's messages on their way out, framed and in order. { 0 } is empty. */
#ifndef SERVER_OUTBOX_H
#define SERVER_OUTBOX_H

#include "server/job.h"

struct outbox {
    struct outbox_piece *first, *last; /* a large body is handed over, never copied */
    struct buf tail;                   /* what comes after those */
    size_t piece_bytes;
};

/* Frames a body on the heap, and leaves `body` empty. */
void outbox_put(struct outbox *outbox, struct buf *body);

/* The bytes to send next; NULL if there are none. Empty the buffer, or take it over and leave
 * { 0 }, before anything else is done with the outbox. */
struct buf *outbox_next(struct outbox *outbox);

static inline size_t outbox_bytes(const struct outbox *outbox)
{
    return outbox->piece_bytes + outbox->tail.len;
}

void outbox_free(struct outbox *outbox, struct workers *workers);

/* Empties a buffer, and frees it if one large message has left it oversized. */
void recycle_buffer(struct buf *buf);

#endif
