#include "client/lib/channel.h"

#include "base/limits.h"
#include "protocol/frame.h"

enum { READ_BYTES = 64 << 10 };

enum status channel_send(struct channel *channel, struct str body, struct error *err)
{
    channel->output.len = 0;
    frame_write(&channel->output, body);
    return os_stream_write(channel->stream, buf_str(&channel->output), err);
}

enum status channel_receive(struct channel *channel, struct str *body, struct error *err)
{
    struct buf *input = &channel->input;
    if (channel->consumed) {
        input->len -= channel->consumed;
        memmove(input->ptr, input->ptr + channel->consumed, input->len);
        channel->consumed = 0;
    }
    for (;;) {
        struct frame frame;
        TRY(frame_read(buf_str(input), LIMIT_REPLY_BYTES, &frame, err));
        if (frame.size) {
            channel->consumed = frame.size;
            *body = frame.body;
            return STATUS_OK;
        }
        size_t count;
        TRY(os_stream_read(channel->stream, buf_reserve(input, READ_BYTES), READ_BYTES, &count,
                           err));
        input->len += count;
    }
}

void channel_close(struct channel *channel)
{
    os_stream_close(channel->stream);
    buf_free(&channel->input);
    buf_free(&channel->output);
    *channel = (struct channel){ 0 };
}
