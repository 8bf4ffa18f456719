/* subscriptions.h: telling a client that a catalog has changed. NULL is an empty list.
 *
 * A subscription is to a file, or with a project alone to whichever file that project means: an
 * update of Sobakasu moves its catalog to a folder with another name.
 */
#ifndef SERVER_CATALOGS_SUBSCRIPTIONS_H
#define SERVER_CATALOGS_SUBSCRIPTIONS_H

#include "server/catalogs/client.h"
#include "server/outbox.h"

struct subscription;

/* `view` is what the client is told now. Adding one twice, or removing one that is not there, does
 * nothing. */
enum status subscriptions_add(struct subscription **list, struct catalog_client *client,
                              const struct catalog_view *view, struct error *err);
void subscriptions_remove(struct subscription **list, const struct catalog_view *view);
void subscriptions_clear(struct subscription **list);

/* Sends catalog/changed for each that has changed by that epoch; what is still loading brings news.
 * Returns false if the deadline came first. Another call for the same epoch then goes on. */
bool subscriptions_tell(struct subscription *list, uint64_t epoch, uint64_t deadline_ns,
                        struct outbox *outbox);

#endif
