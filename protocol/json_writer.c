#include "protocol/json_writer.h"

#include "base/utf8.h"
#include "protocol/json.h"

static void break_line(struct json_writer *w)
{
    size_t indent = (size_t)w->depth * 2;
    buf_putc(w->out, '\n');
    memset(buf_reserve(w->out, indent), ' ', indent);
    w->out->len += indent;
}

static void end_key(struct json_writer *w)
{
    buf_putc(w->out, ':');
    if (w->pretty)
        buf_putc(w->out, ' ');
}

/* For text that needs no escape. */
static void put_quoted(struct buf *out, struct str text)
{
    char *at = buf_reserve(out, text.len + 2);
    out->len += text.len + 2;
    at[0] = at[text.len + 1] = '"';
    if (text.len)
        memcpy(at + 1, text.ptr, text.len);
}

static void begin_value(struct json_writer *w, const char *key)
{
    if (!w->after_key && w->depth) {
        if (w->has_elements)
            buf_putc(w->out, ',');
        if (w->pretty)
            break_line(w);
    }
    w->after_key = false;
    w->has_elements = true;
    if (key) {
        put_quoted(w->out, str_from(key));
        end_key(w);
    }
}

static void open_bracket(struct json_writer *w, const char *key, char bracket)
{
    begin_value(w, key);
    buf_putc(w->out, bracket);
    w->depth++;
    w->has_elements = false;
}

static void close_bracket(struct json_writer *w, char bracket)
{
    w->depth--;
    if (w->pretty && w->has_elements)
        break_line(w);
    buf_putc(w->out, bracket);
    w->has_elements = true;
}

void jw_object(struct json_writer *w, const char *key)
{
    open_bracket(w, key, '{');
}

void jw_end_object(struct json_writer *w)
{
    close_bracket(w, '}');
}

void jw_array(struct json_writer *w, const char *key)
{
    open_bracket(w, key, '[');
}

void jw_end_array(struct json_writer *w)
{
    close_bracket(w, ']');
}

static bool is_plain(unsigned char c)
{
    return c >= ' ' && c < 0x80 && c != '"' && c != '\\';
}

/* is_plain for eight bytes at once: a subtraction borrows into the top bit of a byte that is a
 * control character or, after the exclusive or, a quote or a backslash. */
static bool is_plain_word(const char *bytes)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    uint64_t special = word | (word - ones * ' ') | ((word ^ (ones * '"')) - ones) |
                       ((word ^ (ones * '\\')) - ones);
    return !(special & (ones * 0x80));
}

static size_t plain_length(struct str text)
{
    size_t len = 0;
    while (len + 8 <= text.len && is_plain_word(text.ptr + len))
        len += 8;
    if (text.len >= 8 && len + 8 > text.len && is_plain_word(text.ptr + text.len - 8))
        return text.len;
    while (len < text.len && is_plain((unsigned char)text.ptr[len]))
        len++;
    return len;
}

/* Writes the first character of `text`, which is not plain, and returns its length. */
static size_t write_special(struct buf *out, struct str text)
{
    static const char escapes[0x80] = {
        ['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
        ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't',
    };
    unsigned char c = (unsigned char)text.ptr[0];
    if (c < 0x80) {
        if (escapes[c])
            buf_append(out, (struct str){ (char[]){ '\\', escapes[c] }, 2 });
        else
            buf_printf(out, "\\u%04x", c);
        return 1;
    }
    struct character wide = utf8_first(text);
    buf_append(out, wide.is_valid ? str_slice(text, 0, wide.size) : STR(REPLACEMENT_TEXT));
    return wide.size;
}

void jw_str(struct json_writer *w, const char *key, struct str value)
{
    begin_value(w, key);
    size_t len = plain_length(value);
    if (len == value.len) {
        put_quoted(w->out, value);
        return;
    }
    buf_putc(w->out, '"');
    for (; value.len; len = plain_length(value)) {
        buf_append(w->out, str_slice(value, 0, len));
        if (len < value.len)
            len += write_special(w->out, str_skip(value, len));
        value = str_skip(value, len);
    }
    buf_putc(w->out, '"');
}

void jw_key(struct json_writer *w, struct str key)
{
    jw_str(w, NULL, key);
    end_key(w);
    w->after_key = true;
}

void jw_cstr(struct json_writer *w, const char *key, const char *value)
{
    jw_str(w, key, str_from(value));
}

void jw_strs(struct json_writer *w, const char *key, const struct str *values, size_t count)
{
    jw_array(w, key);
    for (size_t i = 0; i < count; i++)
        jw_str(w, NULL, values[i]);
    jw_end_array(w);
}

void jw_uint(struct json_writer *w, const char *key, uint64_t value)
{
    begin_value(w, key);
    buf_put_uint(w->out, value);
}

void jw_int(struct json_writer *w, const char *key, int64_t value)
{
    begin_value(w, key);
    if (value < 0)
        buf_putc(w->out, '-');
    buf_put_uint(w->out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static void write_real(struct json_writer *w, const char *key, double value)
{
    begin_value(w, key);
    buf_printf(w->out, "%.17g", value);
}

void jw_raw(struct json_writer *w, const char *key, struct str json)
{
    begin_value(w, key);
    buf_append(w->out, json);
}

void jw_bool(struct json_writer *w, const char *key, bool value)
{
    jw_raw(w, key, value ? STR("true") : STR("false"));
}

void jw_null(struct json_writer *w, const char *key)
{
    jw_raw(w, key, STR("null"));
}

void jw_value(struct json_writer *w, const char *key, const json_t *value)
{
    if (json_is_object(value)) {
        const char *name;
        json_t *field;
        jw_object(w, key);
        json_object_foreach((json_t *)value, name, field) {
            jw_key(w, str_from(name));
            jw_value(w, NULL, field);
        }
        jw_end_object(w);
    } else if (json_is_array(value)) {
        jw_array(w, key);
        for (size_t i = 0; i < json_array_size(value); i++)
            jw_value(w, NULL, json_array_get(value, i));
        jw_end_array(w);
    } else if (json_is_string(value)) {
        jw_str(w, key, json_str(value));
    } else if (json_is_integer(value)) {
        jw_int(w, key, json_integer_value(value));
    } else if (json_is_real(value)) {
        write_real(w, key, json_real_value(value));
    } else if (json_is_boolean(value)) {
        jw_bool(w, key, json_is_true(value));
    } else {
        jw_null(w, key);
    }
}
