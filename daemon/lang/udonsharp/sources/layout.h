/* layout.h: what the parts of the search for UdonSharp's files share. */
#ifndef UDONSHARP_SOURCES_LAYOUT_H
#define UDONSHARP_SOURCES_LAYOUT_H

#include "lang/files.h"
#include "lang/paths.h"
#include "lang/udonsharp/sources.h"
#include "protocol/json.h"

#define VPM_MANIFEST "Packages/vpm-manifest.json"

struct us_layout {
    const char *root;
    struct str assets; /* the Assets folder, or else the root */
    str_vec packages;  /* folders whose files count only within an assembly definition */
    struct map roles;  /* by the folder of an assembly definition or reference */
    str_vec ignored;   /* UdonSharp's blacklist, as paths below the root */
    struct map listed; /* every path that was found; 1 for a C# file */
};

struct us_search {
    struct arena *arena;   /* for the result */
    struct arena *scratch; /* until the search ends */
    const struct environment *environment;
    struct us_sources *sources;
    void *cache;
    os_entry_vec found;
};

/* A file's text in the scratch arena; empty if it cannot be read. A change to it is followed. */
struct str us_search_read(struct us_search *s, const char *path);
const json_t *us_search_read_json(struct us_search *s, const char *path); /* or NULL */

struct str us_search_guid(struct us_search *s, const char *path); /* from its .meta; or empty */

/* folders.c: fills `found`, `assets` and `packages`, and notes packages that are missing. */
void us_list_folders(struct us_search *s);

/* dialect.c */
struct us_dialect us_find_dialect(struct us_search *s);

/* assemblies.c: fills `roles`. The keys of `udonsharp` are the GUIDs of UdonSharp's assemblies. */
void us_find_assemblies(struct us_search *s, const struct map *udonsharp);

#endif
