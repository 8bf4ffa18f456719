/* fronts.h: asks a command, the socket and an editor about one project, and compares them with a
 * command that starts afresh. Each must answer as that does, or say why it does not. */
#ifndef TESTS_FRONTS_H
#define TESTS_FRONTS_H

#include "tests/support/peer.h"

struct fronts {
    const char *folder;    /* the project, or a folder in it */
    const char *query;     /* for a getter, or a method without parameters */
    const char *signature; /* its extern */
    const char *result_type;
    struct peer *socket, *editor;
    const char *receiver_type; /* or NULL */
    int version;
};

/* What is wrong, or NULL. */
const char *fronts_disagreement(struct fronts *fronts);

#endif
