/* session.h: the Model Context Protocol, one message at a time, in both of its eras.
 *
 * From revision 2026-07-28 on, every request names its revision and stands alone. The earlier ones
 * open with `initialize`. The tools are the same in all.
 */
#ifndef MCP_SESSION_H
#define MCP_SESSION_H

#include "base/buf.h"
#include "client/cli/connection.h"

/* Start one as { command }. */
struct mcp_session {
    const struct invocation *command; /* its options say which catalog and daemon serve */
    bool has_shaken_hands;
    struct lasting_connection connection;
    struct arena arena;
    const json_t *tools; /* NULL until they are asked for */
};

/* Appends the answer to a line of JSON, without a line break; nothing if it needs none. */
void mcp_answer(struct mcp_session *session, struct arena *arena, struct str line, struct buf *out);

void mcp_session_free(struct mcp_session *session);

#endif
