/* editor.h: playing an editor's part toward a language server. */
#ifndef TESTS_EDITOR_H
#define TESTS_EDITOR_H

#include "tests/support/peer.h"

#define WORLD_LIBRARY "Packages/com.skytomo221.sobakasu/StandardLibrary~/"
#define WORLD_CATALOG "Packages/com.skytomo221.sobakasu/UdonApiCatalog~/udon-api-catalog.json"

/* Copies the door-world fixture to this folder in the scratch folder. Its catalog is the starter's
 * JSON, which as a file counts as a complete one. Returns the folder's path. */
const char *make_world(const char *folder);

const char *world_text(const char *name); /* of a file in that fixture */
struct str starter_json(void);

size_t count_lines(const char *text);

/* The text with the first `old` in it replaced. */
const char *replaced(const char *text, const char *old, const char *with);

/* What VS Code can do, as far as the server asks. */
extern const char rich_capabilities[];

/* Initializes the session and returns the server's capabilities. */
json_t *editor_initialize(struct peer *peer, const char *capabilities);

/* A new `tsuyu lsp`, initialized. */
struct peer *editor_start(const char *capabilities);

/* Ends a process as an editor does. It must exit with 0, which under the sanitizers means no leak.
 */
void editor_quit(struct peer *peer);

const char *uri_of(const char *path);

/* JSON for the place just after the first `before` in the text, in UTF-16. */
const char *position_after(const char *text, const char *before);

void editor_open(struct peer *peer, const char *uri, const char *text);

/* Replaces what lies between two JSON positions. `text` is a JSON string. */
void editor_edit(struct peer *peer, const char *uri, int version, const char *start,
                 const char *end, const char *text);

/* The parameters of a request about one place. */
const char *at_position(const char *uri, const char *position);

/* The completion item with this label, or NULL. */
json_t *item_labelled(const json_t *list, const char *label);

#endif
