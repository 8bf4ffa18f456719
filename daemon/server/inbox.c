#include "server/inbox.h"

#include "protocol/frame.h"
#include "server/dispatch.h"
#include "server/parse_run.h"

enum {
    READ_AHEAD_BYTES = 128 << 10,
    INLINE_PARSE_BYTES = 128 << 10, /* about two milliseconds */
    RUN_BYTES = 32 << 10,
    RUN_LIMIT = 4, /* the loop can keep up with only so many */
    CANCELLATION_BYTES = 256,
    CANCELLATION_LIMIT = 10000,
};

static struct str unhandled(const struct session *session)
{
    return str_skip((struct str){ session->input.ptr, session->input.len }, session->consumed);
}

static void drop_handled(struct session *session)
{
    struct str rest = unhandled(session);
    if (rest.len)
        memmove(session->input.ptr, rest.ptr, rest.len);
    else
        recycle_buffer(&session->input);
    session->input.len = rest.len;
    session->dated -= MIN(session->dated, session->consumed);
    session->searched -= MIN(session->searched, session->consumed);
    session->consumed = 0;
}

static void consume(struct session *session, size_t bytes)
{
    session->consumed += bytes;
    /* Moving no more than was handled keeps the cost linear. */
    if (session->consumed >= session->input.len - session->consumed)
        drop_handled(session);
}

/* An epoch that began after the next `bytes` had arrived. All input at hand shares it. */
static uint64_t date_input(struct session *session, size_t bytes)
{
    if (session->consumed + bytes > session->dated) {
        session->dated = session->input.len;
        session->input_epoch = ++session->server->epoch;
    }
    return session->input_epoch;
}

static void start_run(struct session *session, size_t bytes)
{
    session->next_run = parse_run_start(session, str_slice(unhandled(session), 0, bytes));
    session->next_run->epoch = date_input(session, bytes);
    consume(session, bytes);
}

/* An editor's input stays where cancellations are looked for. */
static void parse_ahead(struct session *session)
{
    struct str input = unhandled(session);
    const struct server *server = session->server;
    if (input.len < RUN_BYTES || session->next_run || session->hooks || !server->loop ||
        server->parse_runs >= RUN_LIMIT)
        return;
    size_t bytes = 0;
    for (struct frame frame; bytes < RUN_BYTES && frame_peek(str_skip(input, bytes), &frame);)
        bytes += frame.size;
    if (bytes)
        start_run(session, bytes);
}

static enum inbox_state accept_body(struct session *session, struct parsed_body body)
{
    session->message = body.message;
    if (!body.message) {
        dispatch_error(session, body.code, body.refusal);
        inbox_finish_message(session);
    }
    return INBOX_TAKEN;
}

static enum inbox_state take_from_run(struct session *session)
{
    if (!session->run) {
        if (!session->next_run->is_parsed)
            return INBOX_PARSING;
        session->run = session->next_run;
        session->next_run = NULL;
        session->epoch = session->run->epoch;
        parse_ahead(session);
    }
    return accept_body(session, session->run->bodies.items[session->run->taken++]);
}

static void forget_cancellations(struct session *session)
{
    arena_free(&session->cancelled_arena);
    session->cancelled = (struct map){ 0 };
}

enum inbox_state inbox_take(struct session *session)
{
    parse_ahead(session);
    if (session->run || session->next_run)
        return take_from_run(session);

    struct frame frame;
    struct error err;
    enum status status = frame_read(unhandled(session), LIMIT_MESSAGE_BYTES, &frame, &err);
    if (status != STATUS_OK) {
        session_refuse(session, status == STATUS_LIMIT ? RPC_LIMIT_EXCEEDED : RPC_PARSE_ERROR,
                       err.message);
        return INBOX_TAKEN;
    }
    if (!frame.size) {
        forget_cancellations(session);
        return INBOX_EMPTY;
    }
    if (frame.size > INLINE_PARSE_BYTES) {
        start_run(session, frame.size);
        return take_from_run(session);
    }
    session->epoch = date_input(session, frame.size);
    struct parsed_body body = parse_body(&session->message_arena, frame.body);
    consume(session, frame.size);
    return accept_body(session, body);
}

void inbox_finish_message(struct session *session)
{
    session->server->has_garbage = true;
    session->message = NULL;
    arena_reset(&session->message_arena);
    if (session->run && session->run->taken == session->run->bodies.count) {
        parse_run_release(session->run);
        session->run = NULL;
    }
}

static struct str id_text(struct arena *arena, const json_t *id)
{
    struct buf text = { .arena = arena };
    jw_value(&(struct json_writer){ &text }, NULL, id);
    return buf_str(&text);
}

static void note_cancellation(struct session *session, struct str body)
{
    json_t *value;
    struct error ignored;
    if (body.len > CANCELLATION_BYTES || str_find(body, STR("cancelRequest")) == STR_NOT_FOUND ||
        message_parse(&session->server->request_arena, body, &value, &ignored) != STATUS_OK)
        return;
    struct message message = message_read(value);
    if (message.kind != MESSAGE_NOTIFICATION || !str_is(message.method, "$/cancelRequest"))
        return;
    if (session->cancelled.entries.count == CANCELLATION_LIMIT)
        forget_cancellations(session); /* a cancelled request may still be answered */
    struct arena *arena = &session->cancelled_arena;
    map_put(arena, &session->cancelled, id_text(arena, json_object_get(message.params, "id")),
            NULL);
}

bool inbox_is_cancelled(struct session *session, const json_t *id)
{
    struct str input = { session->input.ptr, session->input.len };
    struct frame frame;
    session->searched = MAX(session->searched, session->consumed);
    while (frame_peek(str_skip(input, session->searched), &frame)) {
        note_cancellation(session, frame.body);
        session->searched += frame.size;
    }
    return session->cancelled.entries.count &&
           map_find(&session->cancelled, id_text(&session->server->request_arena, id));
}

bool inbox_has_room(const struct session *session)
{
    struct str input = unhandled(session);
    if (input.len < READ_AHEAD_BYTES)
        return true;
    struct frame frame;
    struct error ignored;
    return !session->message && !session->run && !session->next_run &&
           frame_read(input, LIMIT_MESSAGE_BYTES, &frame, &ignored) == STATUS_OK && !frame.size;
}

void inbox_free(struct session *session)
{
    parse_run_release(session->run);
    parse_run_release(session->next_run);
    forget_cancellations(session);
    arena_free(&session->message_arena);
    buf_free(&session->input);
}
