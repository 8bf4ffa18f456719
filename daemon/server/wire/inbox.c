#include "server/wire/inbox.h"

#include "base/limits.h"
#include "protocol/frame.h"
#include "server/outbox.h"

enum {
    READ_AHEAD_BYTES = 128 << 10,
    INLINE_PARSE_BYTES = 64 << 10, /* one or two milliseconds */
    RUN_BYTES = 32 << 10,
    COPIED_RUN_BYTES = 256 << 10,
    CANCELLATION_BYTES = 256,
    CANCELLATION_LIMIT = 10000,
};

static struct str unhandled(const struct inbox *inbox)
{
    return str_skip((struct str){ inbox->input.ptr, inbox->input.len }, inbox->consumed);
}

/* After the handled input has been dropped from the buffer's start. */
static void rebase_offsets(struct inbox *inbox)
{
    inbox->dated -= MIN(inbox->dated, inbox->consumed);
    inbox->searched -= MIN(inbox->searched, inbox->consumed);
    inbox->consumed = 0;
}

static void consume(struct inbox *inbox, size_t bytes)
{
    inbox->consumed += bytes;
    struct str rest = unhandled(inbox);
    if (inbox->consumed < rest.len) /* moving no more than was handled keeps the cost linear */
        return;
    if (rest.len)
        memmove(inbox->input.ptr, rest.ptr, rest.len);
    else
        recycle_buffer(&inbox->input);
    inbox->input.len = rest.len;
    rebase_offsets(inbox);
}

/* An epoch that began after the next `bytes` had arrived. All input at hand shares it. */
static uint64_t date_input(struct inbox *inbox, size_t bytes)
{
    if (inbox->consumed + bytes > inbox->dated) {
        inbox->dated = inbox->input.len;
        inbox->input_epoch = ++*inbox->clock;
    }
    return inbox->input_epoch;
}

/* A large run takes the buffer along, and what follows it is copied instead. */
static void start_run(struct inbox *inbox, size_t bytes)
{
    uint64_t epoch = date_input(inbox, bytes);
    struct str frames = str_slice(unhandled(inbox), 0, bytes);
    struct buf owner = { 0 };
    if (bytes > COPIED_RUN_BYTES) {
        inbox->consumed += bytes;
        struct str rest = unhandled(inbox);
        owner = inbox->input;
        inbox->input = (struct buf){ 0 };
        buf_append(&inbox->input, rest);
        rebase_offsets(inbox);
    } else {
        buf_append(&owner, frames);
        frames = buf_str(&owner);
        consume(inbox, bytes);
    }
    inbox->next_run = parse_run_start(inbox->task, owner, frames);
    inbox->next_run->epoch = epoch;
}

/* An editor's input stays where cancellations are looked for. */
static void parse_ahead(struct inbox *inbox)
{
    struct str input = unhandled(inbox);
    if (input.len < RUN_BYTES || inbox->next_run || inbox->is_editors ||
        !workers_have_room(&inbox->task->scheduler->workers, LANE_SHORT))
        return;
    size_t bytes = 0;
    for (struct frame frame; bytes < RUN_BYTES && frame_peek(str_skip(input, bytes), &frame);)
        bytes += frame.size;
    if (bytes)
        start_run(inbox, bytes);
}

static enum inbox_state take_from_run(struct inbox *inbox, struct parsed_body *body)
{
    if (!inbox->run) {
        if (!inbox->next_run->is_parsed)
            return INBOX_PARSING;
        inbox->run = inbox->next_run;
        inbox->next_run = NULL;
        inbox->message_epoch = inbox->run->epoch;
        parse_ahead(inbox);
    }
    *body = inbox->run->bodies.items[inbox->run->taken++];
    inbox->is_taken = true;
    return INBOX_TAKEN;
}

static void forget_cancellations(struct inbox *inbox)
{
    arena_free(&inbox->cancelled_arena);
    inbox->cancelled = (struct map){ 0 };
}

static enum inbox_state take_oversized(struct inbox *inbox, struct parsed_body *body)
{
    consume(inbox, abridger_feed(&inbox->abridger, unhandled(inbox)));
    if (inbox->abridger.bytes_left)
        return INBOX_EMPTY;
    *body = parse_body(&inbox->arena, buf_str(&inbox->abridger.text));
    body->code = RPC_LIMIT_EXCEEDED;
    body->refusal =
        arena_printf(&inbox->arena, "larger than the limit of %d MiB", LIMIT_MESSAGE_BYTES >> 20)
            .ptr;
    buf_free(&inbox->abridger.text);
    inbox->is_taken = true;
    return INBOX_OVERSIZED;
}

static enum inbox_state refuse_frame(struct inbox *inbox, enum status status,
                                     const struct error *cause, struct parsed_body *body)
{
    struct frame_header header;
    struct error ignored;
    if (inbox->is_editors &&
        frame_read_header(unhandled(inbox), INT32_MAX, &header, &ignored) == STATUS_OK) {
        if (!header.size)
            return INBOX_EMPTY;
        consume(inbox, header.size);
        inbox->abridger = (struct abridger){ .bytes_left = header.body_size };
        return take_oversized(inbox, body);
    }
    body->code = status == STATUS_LIMIT ? RPC_LIMIT_EXCEEDED : RPC_PARSE_ERROR;
    body->refusal = arena_str(&inbox->arena, str_from(cause->message)).ptr;
    return INBOX_BROKEN;
}

static void drop_taken(struct inbox *inbox)
{
    inbox->is_taken = false;
    arena_reset(&inbox->arena);
    if (inbox->run && inbox->run->taken == inbox->run->bodies.count) {
        parse_run_release(inbox->run);
        inbox->run = NULL;
    }
}

enum inbox_state inbox_take(struct inbox *inbox, struct parsed_body *body)
{
    if (inbox->is_taken)
        drop_taken(inbox);
    if (inbox->abridger.bytes_left)
        return take_oversized(inbox, body);
    parse_ahead(inbox);
    if (inbox->run || inbox->next_run)
        return take_from_run(inbox, body);

    struct frame frame;
    struct error err;
    enum status status = frame_read(unhandled(inbox), LIMIT_MESSAGE_BYTES, &frame, &err);
    if (status != STATUS_OK)
        return refuse_frame(inbox, status, &err, body);
    if (!frame.size) {
        forget_cancellations(inbox);
        return INBOX_EMPTY;
    }
    if (frame.size > INLINE_PARSE_BYTES) {
        start_run(inbox, frame.size);
        return take_from_run(inbox, body);
    }
    inbox->message_epoch = date_input(inbox, frame.size);
    *body = parse_body(&inbox->arena, frame.body);
    consume(inbox, frame.size);
    inbox->is_taken = true;
    return INBOX_TAKEN;
}

static struct str id_text(struct arena *arena, const json_t *id)
{
    struct buf text = { .arena = arena };
    jw_value(&(struct json_writer){ &text }, NULL, id);
    return buf_str(&text);
}

static void note_cancellation(struct inbox *inbox, struct str body)
{
    json_t *value;
    struct error ignored;
    if (body.len > CANCELLATION_BYTES || str_find(body, STR("cancelRequest")) == STR_NOT_FOUND ||
        message_parse(&inbox->arena, body, &value, &ignored) != STATUS_OK)
        return;
    struct message message = message_read(value);
    if (message.kind != MESSAGE_NOTIFICATION || !str_is(message.method, "$/cancelRequest"))
        return;
    if (inbox->cancelled.entries.count == CANCELLATION_LIMIT)
        forget_cancellations(inbox); /* a cancelled request may still be answered */
    struct arena *arena = &inbox->cancelled_arena;
    map_put(arena, &inbox->cancelled, id_text(arena, json_object_get(message.params, "id")), NULL);
}

bool inbox_is_cancelled(struct inbox *inbox, const json_t *id)
{
    if (!id)
        return false;
    struct str input = { inbox->input.ptr, inbox->input.len };
    struct frame frame;
    inbox->searched = MAX(inbox->searched, inbox->consumed);
    while (frame_peek(str_skip(input, inbox->searched), &frame)) {
        note_cancellation(inbox, frame.body);
        inbox->searched += frame.size;
    }
    return inbox->cancelled.entries.count &&
           map_find(&inbox->cancelled, id_text(&inbox->arena, id));
}

bool inbox_has_room(const struct inbox *inbox)
{
    struct str input = unhandled(inbox);
    if (input.len < READ_AHEAD_BYTES)
        return true;
    struct frame frame;
    struct error ignored;
    return !inbox->is_taken && !inbox->run && !inbox->next_run && !inbox->abridger.bytes_left &&
           frame_read(input, LIMIT_MESSAGE_BYTES, &frame, &ignored) == STATUS_OK && !frame.size;
}

void inbox_trim(struct inbox *inbox)
{
    if (!inbox->input.len)
        buf_free(&inbox->input);
    if (!inbox->is_taken)
        arena_free(&inbox->arena);
}

void inbox_free(struct inbox *inbox)
{
    parse_run_release(inbox->run);
    parse_run_release(inbox->next_run);
    forget_cancellations(inbox);
    arena_free(&inbox->arena);
    buf_free(&inbox->abridger.text);
    discard_buf(&inbox->task->scheduler->workers, &inbox->input);
}
