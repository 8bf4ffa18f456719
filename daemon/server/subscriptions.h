/* subscriptions.h: telling a session that a catalog has changed.
 *
 * A subscription is to a file, or with `project` to whichever file that project means: an update of
 * Sobakasu moves its catalog to a folder with another name. It keeps its file open.
 */
#ifndef SERVER_SUBSCRIPTIONS_H
#define SERVER_SUBSCRIPTIONS_H

#include "server/transport.h"

/* `project` may be NULL. Adding one twice, or removing one that is not there, does nothing. */
enum status subscriptions_add(struct session *session, struct catalog_file *file,
                              const char *project, struct error *err);
void subscriptions_remove(struct session *session, const struct catalog_file *file,
                          const char *project);
void subscriptions_clear(struct session *session);

/* Looks at each one's project and file. */
void subscriptions_refresh(struct session *session);

/* Sends catalog/changed, once, if the session subscribes to the file. */
void subscriptions_take_news(struct session *session, const struct catalog_file *file,
                             const struct catalog_change *change);

#endif
