/* inbox.h: from a session's input bytes to its next parsed message. */
#ifndef SERVER_INBOX_H
#define SERVER_INBOX_H

#include "server/transport.h"

/* Takes the next frame; false if none is complete. Its message is then in `session->message`,
 * unless it is being parsed off the loop or has been refused. */
bool inbox_take(struct session *session);

void inbox_finish_message(struct session *session);

/* Whether the input at hand holds a $/cancelRequest for this id. */
bool inbox_is_cancelled(struct session *session, const json_t *id);

bool inbox_has_room(const struct session *session);
void inbox_free(struct session *session);

#endif
