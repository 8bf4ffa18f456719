/* uri.h: file URIs and paths. Every result is a C string in the arena. */
#ifndef SERVER_LSP_URI_H
#define SERVER_LSP_URI_H

#include "base/arena.h"

/* One spelling for all the URIs of a file, however they are escaped and whichever case the drive
 * letter has. NULL if the URI names no file. */
const char *uri_to_path(struct arena *arena, struct str uri);

struct str uri_from_path(struct arena *arena, const char *path);

#endif
