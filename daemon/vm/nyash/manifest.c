/* manifest.c: as much of TOML as it takes to find the settings and pass over everything else. */
#include "vm/nyash/manifest.h"

#include <stdlib.h>

enum { KEY_LIMIT = 16, NESTING_LIMIT = 16 };

/* libraries."libdial.so".DialBox.methods.label.method_id = 1 */
enum { KEY_LIBRARY = 1, KEY_BOX, KEY_METHODS, KEY_METHOD, KEY_METHOD_ID };

struct key {
    struct str parts[KEY_LIMIT];
    size_t count;
};

struct setting {
    struct key key;
    struct str value;
};

struct reader {
    struct arena *arena;
    const char *at;
    VEC(struct setting) settings; /* those under `libraries` */
};

static void skip_blanks(struct reader *r)
{
    for (r->at += strspn(r->at, " \t\r\n"); *r->at == '#'; r->at += strspn(r->at, " \t\r\n"))
        r->at += strcspn(r->at, "\r\n");
}

static bool accept(struct reader *r, char c)
{
    skip_blanks(r);
    if (*r->at != c)
        return false;
    r->at++;
    return true;
}

/* A string's escapes stay as they are written. */
static bool read_word(struct reader *r, const char *ends, struct str *out)
{
    skip_blanks(r);
    char quote = *r->at;
    if (quote != '"' && quote != '\'') {
        *out = str_trim((struct str){ r->at, strcspn(r->at, ends) });
        r->at += out->len;
        return out->len > 0;
    }
    const char *opening = r->at;
    size_t width = r->at[1] == quote && r->at[2] == quote ? 3 : 1;
    for (r->at += width; strncmp(r->at, opening, width) != 0; r->at++) {
        if (!*r->at)
            return false;
        r->at += quote == '"' && *r->at == '\\' && r->at[1];
    }
    *out = (struct str){ opening + width, (size_t)(r->at - opening) - width };
    r->at += width;
    return true;
}

static bool read_key(struct reader *r, struct key *key)
{
    do {
        if (key->count == KEY_LIMIT || !read_word(r, ".=[]{},# \t\r\n", &key->parts[key->count++]))
            return false;
    } while (accept(r, '.'));
    return true;
}

static bool read_value(struct reader *r, const struct key *key, int depth);

static bool read_pair(struct reader *r, struct key key, int depth)
{
    return read_key(r, &key) && accept(r, '=') && read_value(r, &key, depth);
}

static bool read_value(struct reader *r, const struct key *key, int depth)
{
    bool is_table = accept(r, '{');
    if (!is_table && !accept(r, '[')) {
        struct str value;
        if (!read_word(r, ",]}#\r\n", &value))
            return false;
        if (key->count > KEY_BOX && str_is(key->parts[0], "libraries"))
            vec_push(r->arena, &r->settings, { *key, value });
        return true;
    }
    while (!accept(r, is_table ? '}' : ']')) {
        if (depth == NESTING_LIMIT || !(is_table ? read_pair(r, *key, depth + 1)
                                                 : read_value(r, &(struct key){ 0 }, depth + 1)))
            return false;
        accept(r, ',');
    }
    return true;
}

static bool read_document(struct reader *r)
{
    struct key table = { 0 };
    for (skip_blanks(r); *r->at; skip_blanks(r)) {
        if (!accept(r, '[')) {
            if (!read_pair(r, table, 0))
                return false;
            continue;
        }
        bool is_list = accept(r, '[');
        table.count = 0;
        if (!read_key(r, &table) || !accept(r, ']') || (is_list && !accept(r, ']')))
            return false;
    }
    return true;
}

/* libdial.so, dial.dll and build/libdial are one library. */
static struct str stem_of(struct str path)
{
    struct str stem, extension;
    str_cut(str_skip(path, str_find_last(path, '/') + 1), STR("."), &stem, &extension);
    str_strip_prefix(&stem, STR("lib"));
    return stem;
}

static struct str find_library(const struct reader *r, struct str file_name)
{
    for (size_t i = 0; i < r->settings.count; i++) {
        const struct setting *setting = &r->settings.items[i];
        bool is_path = str_is(setting->key.parts[KEY_BOX], "path");
        if (str_eq(stem_of(setting->key.parts[KEY_LIBRARY]), stem_of(file_name)) ||
            (is_path && str_eq(stem_of(setting->value), stem_of(file_name))))
            return setting->key.parts[KEY_LIBRARY];
    }
    return (struct str){ 0 };
}

static enum status read_id(const struct setting *setting, uint32_t *id, struct error *err)
{
    char *end;
    unsigned long long number = strtoull(setting->value.ptr, &end, 0);
    if (end != setting->value.ptr + setting->value.len || number > UINT32_MAX)
        return error_set(err, STATUS_INVALID, "%.*s: '%.*s' is not an id",
                         STR_ARG(setting->key.parts[KEY_BOX]), STR_ARG(setting->value));
    *id = (uint32_t)number;
    return STATUS_OK;
}

/* Boxes are found in a first pass and their methods in a second: tables come in any order. */
static enum status apply(struct arena *arena, const struct setting *setting, bool wants_methods,
                         struct map *boxes, struct error *err)
{
    const struct key *key = &setting->key;
    struct str last = key->parts[key->count - 1];
    struct box *box = map_get(boxes, key->parts[KEY_BOX]);
    uint32_t id;
    if (!wants_methods && key->count == KEY_BOX + 2 && str_is(last, "type_id")) {
        box = arena_new(arena, struct box);
        map_put(arena, boxes, key->parts[KEY_BOX], box);
        return read_id(setting, &box->type, err);
    }
    if (!wants_methods || key->count != KEY_METHOD_ID + 1 || !str_is(last, "method_id") ||
        !str_is(key->parts[KEY_METHODS], "methods"))
        return STATUS_OK;
    if (!box)
        return error_set(err, STATUS_INVALID, "%.*s has no type_id", STR_ARG(key->parts[KEY_BOX]));
    TRY(read_id(setting, &id, err));
    map_insert(arena, &box->methods, key->parts[KEY_METHOD], NULL)->number = id;
    return STATUS_OK;
}

enum status manifest_read(struct arena *arena, struct str text, struct str library,
                          struct map *boxes, struct error *err)
{
    struct reader r = { arena, text.ptr };
    if (!read_document(&r)) {
        size_t line = 1;
        for (const char *c = text.ptr; c < r.at; c++)
            line += *c == '\n';
        return error_set(err, STATUS_INVALID, "line %zu is not valid TOML", line);
    }
    struct str name = find_library(&r, library);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < r.settings.count; i++) {
            if (str_eq(r.settings.items[i].key.parts[KEY_LIBRARY], name))
                TRY(apply(arena, &r.settings.items[i], pass == 1, boxes, err));
        }
    }
    if (!boxes->entries.count)
        return error_set(err, STATUS_INVALID, "no box is listed under [libraries.\"%.*s\"]",
                         STR_ARG(library));
    return STATUS_OK;
}
