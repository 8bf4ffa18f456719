#include "server/inbox.h"

#include "base/memory.h"
#include "protocol/frame.h"
#include "server/dispatch.h"
#include "server/job.h"

#include <stdlib.h>

enum {
    READ_AHEAD_BYTES = 128 << 10,
    INLINE_PARSE_BYTES = 128 << 10, /* about two milliseconds */
    CANCELLATION_BYTES = 256,
    CANCELLATION_LIMIT = 10000,
};

struct parse_job {
    struct job job;
    struct session *session; /* NULL once it has gone */
    struct buf body;
    struct arena arena;
    json_t *message;
    enum status status;
    struct error error;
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

/* One more than its commas and opening brackets, which is never too few. */
static size_t count_values(struct str text)
{
    size_t count = 1;
    bool is_in_string = false;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '"')
            is_in_string = !is_in_string;
        else if (is_in_string)
            i += c == '\\';
        else
            count += c == ',' || c == '[' || c == '{';
    }
    return count;
}

static void refuse_body(struct session *session, enum status status, const struct error *cause)
{
    dispatch_error(session, status == STATUS_LIMIT ? RPC_LIMIT_EXCEEDED : RPC_PARSE_ERROR,
                   cause->message);
    inbox_finish_message(session);
}

static void parse_large(struct job *base)
{
    struct parse_job *job = CONTAINER_OF(base, struct parse_job, job);
    struct str body = buf_str(&job->body);
    if (count_values(body) > LIMIT_MESSAGE_VALUES)
        job->status =
            error_set(&job->error, STATUS_LIMIT, "a message holds more than the limit of %d values",
                      LIMIT_MESSAGE_VALUES);
    else
        job->status = message_parse(&job->arena, body, &job->message, &job->error);
    buf_free(&job->body);
}

static void finish_large(struct job *base)
{
    struct parse_job *job = CONTAINER_OF(base, struct parse_job, job);
    struct session *session = job->session;
    if (session) {
        arena_free(&session->message_arena);
        session->message_arena = job->arena;
        session->message = job->message;
        session->parsing = NULL;
        if (job->status != STATUS_OK)
            refuse_body(session, job->status, &job->error);
        server_wake(session);
    } else {
        arena_free(&job->arena);
    }
    free(job);
}

static void parse(struct session *session, struct str body)
{
    if (body.len > INLINE_PARSE_BYTES) {
        struct parse_job *job = session->parsing = xcalloc(1, sizeof *job);
        *job = (struct parse_job){ { parse_large, finish_large }, session };
        buf_append(&job->body, body);
        job_start(session->server->loop, &job->job);
        return;
    }
    struct error err;
    enum status status = message_parse(&session->message_arena, body, &session->message, &err);
    if (status != STATUS_OK)
        refuse_body(session, status, &err);
}

static void forget_cancellations(struct session *session)
{
    arena_free(&session->cancelled_arena);
    session->cancelled = (struct map){ 0 };
}

bool inbox_take(struct session *session)
{
    struct frame frame;
    struct error err;
    enum status status = frame_read(unhandled(session), LIMIT_MESSAGE_BYTES, &frame, &err);
    if (status != STATUS_OK) {
        session_refuse(session, status == STATUS_LIMIT ? RPC_LIMIT_EXCEEDED : RPC_PARSE_ERROR,
                       err.message);
        return true;
    }
    if (frame.size) {
        session->consumed += frame.size;
        if (session->consumed > session->dated) {
            session->dated = session->input.len;
            session->epoch = ++session->server->epoch;
        }
        parse(session, frame.body);
    } else if (session->cancelled_arena.chunk) {
        forget_cancellations(session);
    }
    /* Moving no more than was handled keeps the cost linear. */
    if (session->consumed && session->consumed >= session->input.len - session->consumed)
        drop_handled(session);
    return frame.size != 0;
}

void inbox_finish_message(struct session *session)
{
    session->server->has_garbage = true;
    session->message = NULL;
    arena_reset(&session->message_arena);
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
    struct error ignored;
    session->searched = MAX(session->searched, session->consumed);
    while (frame_read(str_skip(input, session->searched), LIMIT_MESSAGE_BYTES, &frame, &ignored) ==
               STATUS_OK &&
           frame.size) {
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
    return !session->message && !session->parsing &&
           frame_read(input, LIMIT_MESSAGE_BYTES, &frame, &ignored) == STATUS_OK && !frame.size;
}

void inbox_free(struct session *session)
{
    if (session->parsing)
        session->parsing->session = NULL;
    forget_cancellations(session);
    arena_free(&session->message_arena);
    buf_free(&session->input);
}
