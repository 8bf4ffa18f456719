/* manifest.h: a plugin's nyash.toml, which gives the ids of its boxes and methods. */
#ifndef NYASH_MANIFEST_H
#define NYASH_MANIFEST_H

#include "base/error.h"
#include "base/map.h"

struct box {
    uint32_t type;
    struct map methods; /* names to ids */
};

/* Maps the names of the boxes of the library with that file name to struct box. The text has no
 * byte order mark and is followed by a NUL; the result borrows from it. */
enum status manifest_read(struct arena *arena, struct str text, struct str library,
                          struct map *boxes, struct error *err);

#endif
