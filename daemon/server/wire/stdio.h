/* stdio.h: one session on standard input and output, served by this process. */
#ifndef SERVER_WIRE_STDIO_H
#define SERVER_WIRE_STDIO_H

/* Returns the session's exit status when it ends. `default_catalog` is absolute, or NULL. */
int serve_stdio(const char *default_catalog);

#endif
