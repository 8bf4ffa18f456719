#include "protocol/frame.h"

#include "base/limits.h"

#define NO_LENGTH SIZE_MAX

static enum status read_length(struct str digits, size_t limit, size_t *length, struct error *err)
{
    size_t value = 0, i = 0;
    for (; i < digits.len && ascii_is_digit(digits.ptr[i]); i++) {
        value = value * 10 + (size_t)(digits.ptr[i] - '0');
        if (value > limit)
            return error_set(err, STATUS_LIMIT, "a message is larger than the limit of %zu bytes",
                             limit);
    }
    if (i == 0 || i < digits.len)
        return error_set(err, STATUS_INVALID, "Content-Length is not a whole number");
    if (*length != NO_LENGTH && *length != value)
        return error_set(err, STATUS_INVALID, "a message has two values of Content-Length");
    *length = value;
    return STATUS_OK;
}

static enum status refuse_unframed(struct error *err)
{
    return error_set(err, STATUS_INVALID,
                     "a message must start with 'Content-Length: N' and an empty line");
}

enum status frame_read_header(struct str input, size_t body_limit, struct frame_header *header,
                              struct error *err)
{
    *header = (struct frame_header){ 0 };
    if (!input.len)
        return STATUS_OK;
    /* Bare JSON may never bring a line end, and its sender would wait for ever. */
    if (input.ptr[0] == '{' || input.ptr[0] == '[')
        return refuse_unframed(err);

    size_t length = NO_LENGTH, offset = 0, window = MIN(input.len, (size_t)LIMIT_HEADER_BYTES);
    for (const char *end; (end = memchr(input.ptr + offset, '\n', window - offset));) {
        struct str line = str_trim(str_slice(input, offset, (size_t)(end - input.ptr)));
        offset = (size_t)(end - input.ptr) + 1;
        if (!line.len && length == NO_LENGTH)
            return refuse_unframed(err);
        if (!line.len) {
            *header = (struct frame_header){ offset, length };
            return STATUS_OK;
        }
        struct str name, value;
        if (!str_cut(line, STR(":"), &name, &value))
            return refuse_unframed(err);
        if (str_eq_ignoring_case(name, STR("Content-Length")))
            TRY(read_length(str_trim(value), body_limit, &length, err));
    }
    if (window == LIMIT_HEADER_BYTES)
        return error_set(err, STATUS_LIMIT, "headers are longer than the limit of %d bytes",
                         LIMIT_HEADER_BYTES);
    return STATUS_OK;
}

enum status frame_read(struct str input, size_t body_limit, struct frame *frame, struct error *err)
{
    struct frame_header header;
    *frame = (struct frame){ 0 };
    TRY(frame_read_header(input, body_limit, &header, err));
    size_t size = header.size + header.body_size;
    if (header.size && input.len >= size)
        *frame = (struct frame){ str_slice(input, header.size, size), size };
    return STATUS_OK;
}

bool frame_peek(struct str input, struct frame *frame)
{
    struct error ignored;
    return frame_read(input, LIMIT_MESSAGE_BYTES, frame, &ignored) == STATUS_OK && frame->size;
}

void frame_write_header(struct buf *out, size_t body_size)
{
    buf_append(out, STR("Content-Length: "));
    buf_put_uint(out, body_size);
    buf_append(out, STR("\r\n\r\n"));
}

void frame_write(struct buf *out, struct str body)
{
    frame_write_header(out, body.len);
    buf_append(out, body);
}
