/* request.h: what a method's handler is given, and what it owes.
 *
 * A handler runs to its end, on the loop or a worker, the same way on every transport. It writes
 * one JSON value to `out`, with a NULL key; writing nothing means null. If it fails, what it wrote
 * is taken back and `error` becomes the reply, so it need not balance its brackets.
 */
#ifndef SERVER_REQUEST_H
#define SERVER_REQUEST_H

#include "base/vec.h"
#include "protocol/message.h"
#include "server/catalogs/store.h"
#include "server/method.h"

struct request {
    struct session *session;
    const struct method *method;
    struct arena *arena;  /* reset when the handler returns */
    const json_t *id;     /* NULL for a notification, whose output is dropped */
    const json_t *params; /* an object, or NULL if there are none */
    struct json_writer *out;
    const char *default_project; /* a table's `admit` may set it, to beat the session's */

    /* With NEEDS_CATALOG. Borrowed until the handler returns. */
    const struct image *image;
    struct project_supplement *supplement; /* see request_supplement */
    const struct project *project;         /* NULL if the request names none */
    const struct policy *policy;           /* the project's; NULL allows everything */

    enum look look; /* how far the project has been looked at; for WANTS_LOOK, how far it must be */

    /* With NEEDS_KEPT. It lasts as long as the project and the snapshot stay the same, or without a
     * project for this request. No other request has it meanwhile. */
    struct kept *kept;

    uint64_t deadline_ns; /* for leaving the loop; 0 where it cannot, or has */
    enum { WANTS_NOTHING, WANTS_WORKER, WANTS_LOOK } wish; /* after STATUS_BUSY */

    /* After a failure. Without a code, STATUS_INVALID is "invalid params", STATUS_LIMIT is "limit
     * exceeded", and any other status is "request failed". */
    struct error error;
    enum rpc_code code;
};

/* For use after `return`. */
#define request_fail(req, rpc_code, ...)                                                           \
    ((req)->code = (rpc_code), error_set(&(req)->error, STATUS_INVALID, __VA_ARGS__))

/* For a handler with NEEDS_CATALOG, in TRY: before much work, and between pieces of it. On the loop
 * they stop the handler, the second only if it has taken long, and it starts again on a worker. */
enum status request_needs_worker(struct request *req);
enum status request_mind_time(struct request *req);

/* The supplement's image. In TRY, like those: only now are its files looked at, as far as `look`,
 * and it is first loaded on a worker. */
enum status request_supplement(struct request *req, enum look look, const struct image **image);

/* Refuses a path that is past the limits. `name` is its parameter's. */
enum status request_check_path(struct request *req, const char *name, struct str path);

/* The `catalog` and `project` parameters, or else the session's defaults. */
enum status request_address(struct request *req, struct catalog_address *address);

/* client_view with the request's `look`, and the code that a failure deserves. */
enum status request_view(struct request *req, struct catalog_address address, unsigned flags,
                         struct catalog_view *view);

/* Typed parameters. `object` is req->params or an object within it, and may be NULL. A failure
 * names the parameter. An optional one that is absent or null leaves *value as it was. */
enum presence { PARAM_OPTIONAL, PARAM_REQUIRED };

enum status param_str(struct request *req, const json_t *object, const char *name,
                      enum presence presence, struct str *value); /* also a C string */
enum status param_bool(struct request *req, const json_t *object, const char *name,
                       enum presence presence, bool *value);
enum status param_uint(struct request *req, const json_t *object, const char *name,
                       enum presence presence, uint32_t *value);
enum status param_object(struct request *req, const json_t *object, const char *name,
                         enum presence presence, const json_t **value);
enum status param_array(struct request *req, const json_t *object, const char *name,
                        enum presence presence, const json_t **value);

/* An array of strings. The vector is in the request's arena. */
enum status param_strs(struct request *req, const json_t *object, const char *name,
                       enum presence presence, str_vec *value);

/* One of `count` names; *value is its index. */
enum status param_choice(struct request *req, const json_t *object, const char *name,
                         enum presence presence, const char *const *choices, size_t count,
                         int *value);

#endif
