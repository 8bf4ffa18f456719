/* door.h: the smallest catalogs that can be told apart, for tests of the daemon. Each holds the
 * class Test.Door with one static method, and names of one length give files of one size. */
#ifndef TESTS_DOOR_H
#define TESTS_DOOR_H

#include "tests/support/peer.h"

struct str door_catalog(const char *method);
const char *write_door(const char *relative, const char *method); /* in the scratch folder */

/* A udon/resolve request for Test.Door's method; an id of 0 makes it a notification. */
const char *door_request(int id, const char *catalog, const char *method);

json_t *resolve_door(struct peer *peer, const char *catalog, const char *method); /* its result */
bool has_door(struct peer *peer, const char *catalog, const char *method);

/* From daemon/status. */
int daemon_clients(struct peer *peer);
int daemon_answers(struct peer *peer, const char *method); /* how many it has given */

int count_of(struct str text, const char *part);
int error_code(const json_t *response); /* 0 for a result */

#endif
