/* limits.h: what the daemon refuses, and when. Each is well above real use; docs/daemon.md lists
 * them for users. A limit that concerns one parser alone stands in that parser's file. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_HEADER_BYTES = 4 << 10,
    LIMIT_MESSAGE_BYTES = 32 << 20,
    LIMIT_MESSAGE_VALUES = 2000000, /* parsed, a value takes up to 250 bytes */
    LIMIT_ID_BYTES = 4096,
    LIMIT_NAME_BYTES = 4096,       /* of any text in a question to a catalog */
    LIMIT_REPLY_BYTES = 256 << 20, /* what a client accepts */
    LIMIT_BATCH_LENGTH = 100000,
    LIMIT_BATCH_REPLY_BYTES = 128 << 20, /* past it, a batch's other requests are refused */

    /* A client with this much unread output is not served until it has read some. */
    LIMIT_QUEUED_OUTPUT_BYTES = 8 << 20,

    LIMIT_CATALOG_BYTES = 256 << 20,
    LIMIT_PATH_BYTES = 4096,
    LIMIT_PATH_DEPTH = 128,
    LIMIT_CLIENTS = 512,
    LIMIT_CLIENT_PINS = 32,
    LIMIT_CLIENT_SUBSCRIPTIONS = 256,
    LIMIT_EDITOR_PROJECTS = 64,
    LIMIT_OPEN_CATALOGS = 64,  /* besides those that clients hold */
    LIMIT_OPEN_PROJECTS = 256, /* likewise */
    LIMIT_LOG_BYTES = 1 << 20,
};

#endif
