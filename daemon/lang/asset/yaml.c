#include "lang/asset/yaml.h"

enum { GUID_LENGTH = 32 };

bool yaml_next(struct str *rest, struct yaml_line *line)
{
    if (!rest->len)
        return false;
    const char *end = memchr(rest->ptr, '\n', rest->len);
    size_t length = end ? (size_t)(end - rest->ptr) : rest->len;
    struct str text = str_slice(*rest, 0, length);
    *rest = str_skip(*rest, length + (end != NULL));

    *line = (struct yaml_line){ 0 };
    for (; line->column < text.len && ascii_is_one_of(text.ptr[line->column], " -"); line->column++)
        line->starts_item |= text.ptr[line->column] == '-';
    if (str_cut(str_skip(text, line->column), STR(":"), &line->key, &line->value))
        line->value = str_trim(line->value);
    else
        line->value = (struct str){ 0 };
    return true;
}

bool yaml_find(struct str text, const char *key, struct str *value)
{
    *value = (struct str){ 0 };
    for (struct yaml_line line; yaml_next(&text, &line);) {
        if (str_is(line.key, key)) {
            *value = line.value;
            return true;
        }
    }
    return false;
}

struct str yaml_guid(struct str text, const char *key)
{
    struct str value, before, after;
    yaml_find(text, key, &value);
    if (str_cut(value, STR("guid: "), &before, &after))
        value = after;
    for (size_t i = 0; i < GUID_LENGTH; i++) {
        if (i == value.len || !ascii_is_one_of(value.ptr[i], "0123456789abcdef"))
            return (struct str){ 0 };
    }
    return str_slice(value, 0, GUID_LENGTH);
}
