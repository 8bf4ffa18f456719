#include "server/wire/parse_run.h"

#include "base/limits.h"
#include "base/memory.h"
#include "protocol/frame.h"

#include <stdlib.h>

enum { SHORT_RUN_BYTES = 256 << 10 };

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

struct parsed_body parse_body(struct arena *arena, struct str body)
{
    struct parsed_body parsed = { .code = RPC_PARSE_ERROR };
    struct error err;
    if (body.len >= LIMIT_MESSAGE_VALUES && count_values(body) > LIMIT_MESSAGE_VALUES) {
        parsed.code = RPC_LIMIT_EXCEEDED;
        error_format(&err, "a message holds more than the limit of %d values",
                     LIMIT_MESSAGE_VALUES);
    } else if (message_parse(arena, body, &parsed.message, &err) == STATUS_OK) {
        return parsed;
    }
    parsed.refusal = arena_str(arena, str_from(err.message)).ptr;
    return parsed;
}

static void parse_frames(struct job *job)
{
    struct parse_run *run = CONTAINER_OF(job, struct parse_run, job);
    struct frame frame;
    for (struct str rest = run->frames; frame_peek(rest, &frame); rest = str_skip(rest, frame.size))
        vec_push(&run->arena, &run->bodies, parse_body(&run->arena, frame.body));
    buf_free(&run->owner);
}

static void finish(struct job *job)
{
    struct parse_run *run = CONTAINER_OF(job, struct parse_run, job);
    run->is_parsed = true;
    if (run->task)
        task_wake(run->task);
    else
        parse_run_release(run);
}

static bool is_short(const struct parse_run *run)
{
    return run->frames.len <= SHORT_RUN_BYTES;
}

struct parse_run *parse_run_start(struct task *task, struct buf owner, struct str frames)
{
    struct parse_run *run = xcalloc(1, sizeof *run);
    *run = (struct parse_run){
        { parse_frames, finish }, &task->scheduler->workers, task, .owner = owner, .frames = frames
    };
    job_start(run->workers, is_short(run) ? LANE_SHORT : LANE_REQUEST, &run->job);
    return run;
}

void parse_run_release(struct parse_run *run)
{
    if (!run)
        return;
    run->task = NULL;
    if (!run->is_parsed)
        return;
    if (is_short(run))
        arena_free(&run->arena);
    else
        discard_arena(run->workers, &run->arena);
    free(run);
}
