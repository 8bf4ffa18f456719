/* method.h: a row of the dispatch table, which states what its handler may take for granted. */
#ifndef SERVER_METHOD_H
#define SERVER_METHOD_H

#include "base/error.h"

struct request;

enum method_need {
    /* The dispatcher reads the `catalog` and `project` parameters, sets the request's fields of
     * that kind, and opens the result object with `catalog` and `stale`. The handler adds its
     * fields. It leaves the session alone, as it may be moved to a worker and run again there. */
    NEEDS_CATALOG = 1 << 0,
    /* It is heavy, and always runs on a worker. The request's `session` is NULL there. */
    NEEDS_WORKER = 1 << 1,
    /* With both of those: the request's `kept`, and all of its `project` as fresh as the disk. */
    NEEDS_KEPT = 1 << 2,
    /* This bit and those above it mean what the table's `admit` makes of them. */
    FIRST_TABLE_NEED = 1 << 8,
};

struct method {
    const char *name;
    enum status (*handle)(struct request *req);
    unsigned needs;
};

/* One area's methods. methods.c lists the tables. */
struct method_table {
    const struct method *methods;
    size_t count;
    enum status (*admit)(struct request *req); /* may be NULL; runs first, and may refuse */
    bool is_editors; /* its handlers run where an editor's hooks do; see session.h */
};

#endif
