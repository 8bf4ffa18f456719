/* yaml.h: the little of Unity's YAML that assets and their .meta files call for. Unity writes each
 * field that matters here on a line of its own, whatever its length. */
#ifndef ASSET_YAML_H
#define ASSET_YAML_H

#include "base/str.h"

/* "  - _name: Award" has the key "_name" at column 4, and starts an item. */
struct yaml_line {
    struct str key, value;
    size_t column;
    bool starts_item;
};

/* Takes the first line off *rest; false if there is none. */
bool yaml_next(struct str *rest, struct yaml_line *line);

/* Whether some line has the key; *value is then that of the first. */
bool yaml_find(struct str text, const char *key, struct str *value);

/* The 32 digits in "guid: ..." or in "key: {fileID: 1, guid: ..., type: 3}"; or nothing. */
struct str yaml_guid(struct str text, const char *key);

#endif
