/* inbox.h: from a session's input bytes to its next parsed message. */
#ifndef SERVER_INBOX_H
#define SERVER_INBOX_H

#include "server/transport.h"

enum inbox_state {
    INBOX_TAKEN,   /* into `session->message`, unless it has been refused */
    INBOX_PARSING, /* off the loop; the session will be woken */
    INBOX_EMPTY,   /* no frame is complete */
};

enum inbox_state inbox_take(struct session *session);
void inbox_finish_message(struct session *session);

/* Whether the input at hand holds a $/cancelRequest for this id. */
bool inbox_is_cancelled(struct session *session, const json_t *id);

bool inbox_has_room(const struct session *session);
void inbox_free(struct session *session);

#endif
