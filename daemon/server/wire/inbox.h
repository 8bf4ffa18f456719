/* inbox.h: from a session's input bytes to its next parsed message. */
#ifndef SERVER_WIRE_INBOX_H
#define SERVER_WIRE_INBOX_H

#include "base/map.h"
#include "server/wire/abridger.h"
#include "server/wire/parse_run.h"

/* Start one as { task, clock }. */
struct inbox {
    struct task *task; /* woken when a parse off the loop ends */
    uint64_t *clock;   /* the newest epoch, which it advances */
    bool is_editors;   /* cancellations count, and an oversized message is passed over */

    struct buf input;
    /* Offsets into `input`: handled, dated by `input_epoch`, and searched for cancellations. */
    size_t consumed, dated, searched;
    uint64_t input_epoch;
    struct parse_run *run, *next_run; /* messages that come before those in `input` */
    struct abridger abridger;

    /* Of the message that was taken. */
    bool is_taken;
    uint64_t message_epoch; /* began after it had arrived */
    struct arena arena;

    struct arena cancelled_arena;
    struct map cancelled; /* request ids as JSON text */
};

enum inbox_state {
    INBOX_TAKEN,     /* a message, or why its body is refused */
    INBOX_OVERSIZED, /* why, and the message without its long strings, if that parses */
    INBOX_BROKEN,    /* why the input cannot be followed */
    INBOX_PARSING,   /* off the loop */
    INBOX_EMPTY,     /* no frame is complete */
};

/* The body lasts until the next call. */
enum inbox_state inbox_take(struct inbox *inbox, struct parsed_body *body);

/* Whether the input at hand holds a $/cancelRequest for this id, which may be NULL. */
bool inbox_is_cancelled(struct inbox *inbox, const json_t *id);

bool inbox_has_room(const struct inbox *inbox);
void inbox_trim(struct inbox *inbox); /* frees what it does not need now */
void inbox_free(struct inbox *inbox);

#endif
