/* tools.h: the tools that `tsuyu mcp` offers. Each asks the daemon, and answers in short text. */
#ifndef MCP_TOOLS_H
#define MCP_TOOLS_H

#include "client/cli/connection.h"

/* The list that tools/list gives: the one home of each tool's name and arguments. */
struct str mcp_tools_json(void);

/* `tool` is an element of that list, and `arguments` an object or NULL. The text lives in the
 * invocation's arena. A failure is for the assistant to read, and is in the invocation's error. */
enum status tool_call(struct invocation *call, struct lasting_connection *connection,
                      const json_t *tool, const json_t *arguments, struct str *text);

#endif
