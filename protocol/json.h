/* json.h: jansson's parser, allocating from an arena.
 *
 * A tree parsed here lives exactly as long as its arena. Never change it or json_decref it.
 */
#ifndef PROTOCOL_JSON_H
#define PROTOCOL_JSON_H

#include "base/arena.h"
#include "base/error.h"

#include <jansson.h>

/* Sets jansson's process-wide allocator. A program calls it once, first; a library never does.
 * Outside json_parse, jansson keeps using malloc and free. */
void json_use_arenas(void);

/* Takes any JSON value, after an optional byte order mark. `flags` are jansson's decoding flags.
 * A failure reads "line 3, column 7: ...". */
enum status json_parse(struct arena *arena, struct str text, size_t flags, json_t **out,
                       struct error *err);

/* A string's bytes, borrowed from the tree; empty for NULL or any other kind of value. */
static inline struct str json_str(const json_t *value)
{
    return (struct str){ json_string_value(value), json_string_length(value) };
}

static inline struct str json_get_str(const json_t *object, const char *key)
{
    return json_str(json_object_get(object, key));
}

/* 0 if the key is absent or holds another kind of value. */
static inline json_int_t json_get_int(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

#endif
