/* frame.h: the framing of every transport, as in LSP:
 *
 *     Content-Length: 17\r\n
 *     \r\n
 *     {"a":"JSON body"}
 *
 * Header names ignore case, other headers are passed over, and a line may end in a bare \n.
 */
#ifndef PROTOCOL_FRAME_H
#define PROTOCOL_FRAME_H

#include "base/buf.h"
#include "base/error.h"

struct frame {
    struct str body; /* borrowed from the input */
    size_t size;     /* of headers and body together; 0 until the frame is complete */
};

struct frame_header {
    size_t size; /* 0 until it is complete */
    size_t body_size;
};

enum status frame_read_header(struct str input, size_t body_limit, struct frame_header *header,
                              struct error *err);

/* Reads the frame that `input` starts with. After a failure the stream cannot be followed. */
enum status frame_read(struct str input, size_t body_limit, struct frame *frame, struct error *err);

/* Whether `input` starts with a whole, well-formed frame within LIMIT_MESSAGE_BYTES. */
bool frame_peek(struct str input, struct frame *frame);

void frame_write(struct buf *out, struct str body);
void frame_write_header(struct buf *out, size_t body_size);

#endif
