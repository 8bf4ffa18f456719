/* request.h: what a method's handler is given, and what it owes.
 *
 * A handler runs on the loop thread, to its end, and the same way on every transport. It writes one
 * JSON value to `out`, with a NULL key; writing nothing means null. If it fails, what it wrote is
 * taken back and `error` becomes the reply, so it need not balance its brackets.
 */
#ifndef SERVER_REQUEST_H
#define SERVER_REQUEST_H

#include "base/vec.h"
#include "catalog/image.h"
#include "protocol/message.h"

struct request {
    struct session *session;
    const struct method *method;
    struct arena *arena;  /* reset when the handler returns */
    const json_t *id;     /* NULL for a notification, whose output is dropped */
    const json_t *params; /* an object, or NULL if there are none */
    struct json_writer *out;

    /* With NEEDS_CATALOG. Borrowed until the handler returns. */
    const struct image *image;
    const struct policy *policy; /* of the request's project; NULL allows everything */
    uint64_t policy_id;          /* changes when the policy may have */
    const char *notice;          /* why the project's own catalog does not serve; or NULL */

    /* After a failure. Without a code, STATUS_INVALID is "invalid params", STATUS_LIMIT is "limit
     * exceeded", and any other status is "request failed". */
    struct error error;
    enum rpc_code code;
};

/* For use after `return`. */
#define request_fail(req, rpc_code, ...)                                                           \
    ((req)->code = (rpc_code), error_set(&(req)->error, STATUS_INVALID, __VA_ARGS__))

enum method_need {
    /* The dispatcher reads the `catalog` and `project` parameters, sets `image` and `policy`, and
     * opens the result object with `catalog` and `stale`. The handler adds its fields to that. */
    NEEDS_CATALOG = 1 << 0,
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
};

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
