#include "server/outbox.h"

#include "base/memory.h"
#include "protocol/frame.h"

#include <stdlib.h>

enum { KEPT_BUFFER_BYTES = 320 << 10 };

struct outbox_piece {
    struct outbox_piece *next;
    struct buf bytes;
};

void recycle_buffer(struct buf *buf)
{
    buf->len = 0;
    if (buf->capacity > KEPT_BUFFER_BYTES)
        buf_free(buf);
}

static void hand_over(struct outbox *outbox, struct buf *bytes)
{
    struct outbox_piece *piece = xcalloc(1, sizeof *piece);
    piece->bytes = *bytes;
    *bytes = (struct buf){ 0 };
    if (outbox->first)
        outbox->last->next = piece;
    else
        outbox->first = piece;
    outbox->last = piece;
    outbox->piece_bytes += piece->bytes.len;
}

void outbox_put(struct outbox *outbox, struct buf *body)
{
    frame_write_header(&outbox->tail, body->len);
    if (body->len > KEPT_BUFFER_BYTES) {
        hand_over(outbox, &outbox->tail);
        hand_over(outbox, body);
    } else {
        buf_append(&outbox->tail, buf_str(body));
        recycle_buffer(body);
    }
}

struct buf *outbox_next(struct outbox *outbox)
{
    while (outbox->first && !outbox->first->bytes.len) {
        struct outbox_piece *sent = outbox->first;
        outbox->first = sent->next;
        buf_free(&sent->bytes);
        free(sent);
    }
    if (!outbox->first)
        return outbox->tail.len ? &outbox->tail : NULL;
    outbox->piece_bytes -= outbox->first->bytes.len;
    return &outbox->first->bytes;
}

void outbox_free(struct outbox *outbox, struct workers *workers)
{
    for (struct buf *bytes; (bytes = outbox_next(outbox));)
        discard_buf(workers, bytes);
    discard_buf(workers, &outbox->tail);
}
