/* json_writer.h: appends JSON to a buffer as it goes, with no tree in between.
 *
 * The caller keeps brackets balanced; the writer places commas. Its output is always valid UTF-8:
 * a byte that is not becomes U+FFFD. To take back a partial value, restore a copy of the writer and
 * the buffer's length.
 */
#ifndef PROTOCOL_JSON_WRITER_H
#define PROTOCOL_JSON_WRITER_H

#include "base/buf.h"

#include <jansson.h>

struct json_writer {
    struct buf *out;
    bool pretty; /* one element a line, indented by two spaces */
    bool has_elements, after_key;
    unsigned depth;
};

/* In each call `key` names the value inside an object, and is NULL anywhere else. It is written as
 * it stands, so a key that is not a literal goes through jw_key first, with NULL here. */
void jw_object(struct json_writer *w, const char *key);
void jw_end_object(struct json_writer *w);
void jw_array(struct json_writer *w, const char *key);
void jw_end_array(struct json_writer *w);

void jw_str(struct json_writer *w, const char *key, struct str value);
void jw_cstr(struct json_writer *w, const char *key, const char *value);
void jw_strs(struct json_writer *w, const char *key, const struct str *values, size_t count);
void jw_int(struct json_writer *w, const char *key, int64_t value);
void jw_uint(struct json_writer *w, const char *key, uint64_t value);
void jw_bool(struct json_writer *w, const char *key, bool value);
void jw_null(struct json_writer *w, const char *key);
void jw_raw(struct json_writer *w, const char *key, struct str json); /* already JSON */
void jw_value(struct json_writer *w, const char *key, const json_t *value);

void jw_key(struct json_writer *w, struct str key);

#endif
