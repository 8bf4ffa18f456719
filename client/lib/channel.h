/* channel.h: framed messages on one blocking connection. */
#ifndef LIB_CHANNEL_H
#define LIB_CHANNEL_H

#include "base/buf.h"
#include "os/endpoint.h"

/* { 0 } is closed. Failures are those of os_stream_read and os_stream_write. */
struct channel {
    struct os_stream *stream;
    struct buf input, output;
    size_t consumed;
};

enum status channel_send(struct channel *channel, struct str body, struct error *err);

/* The body is valid until the next call. */
enum status channel_receive(struct channel *channel, struct str *body, struct error *err);

void channel_close(struct channel *channel);

#endif
