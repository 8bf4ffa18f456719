/* paths.h: what the text of a source's path tells. Separators are '/'. */
#ifndef LANG_PATHS_H
#define LANG_PATHS_H

#include "base/str.h"

/* In any case of its letters, as Unity reads a suffix. */
static inline bool name_ends_with(struct str name, const char *ending)
{
    struct str wanted = str_from(ending);
    return name.len >= wanted.len &&
           str_eq_ignoring_case(str_skip(name, name.len - wanted.len), wanted);
}

static inline bool path_ends_with(const char *path, const char *ending)
{
    return name_ends_with(str_from(path), ending);
}

/* What follows the folder and its separator in the path; empty if the path is not within it. */
static inline struct str path_below(struct str path, struct str folder)
{
    str_strip_suffix(&folder, STR("/"));
    bool is_within = str_strip_prefix(&path, folder) && str_strip_prefix(&path, STR("/"));
    return is_within ? path : (struct str){ 0 };
}

#endif
