/* origin.h: from a source to its compiled asset, and back.
 *
 * A compiled asset's name is the GUID of its program source: a graph, or for UdonSharp a small
 * asset that points to the script. The program source also points to its compiled asset, but often
 * to a wrong one.
 */
#ifndef ASSET_ORIGIN_H
#define ASSET_ORIGIN_H

#include "base/error.h"
#include "base/map.h"
#include "os/folder.h"

#define COMPILED_FOLDER "SerializedUdonPrograms"

bool origin_is_asset(const char *path);  /* compiled, or a program source */
bool origin_is_script(const char *path); /* in a language that Unity compiles to an asset */

/* What has been learned of one Unity project at a time. Start one as { arena }. */
struct origins {
    struct arena *arena;
    const char *root;
    os_entry_vec files; /* that may be, or lead to, a program */
    struct map listed;  /* the assets that a folder has led to */
    struct map by_guid; /* to paths; filled when it is first needed */
};

/* The compiled asset of a script or a program source, or the file itself if it is one. The failure
 * says what to do. */
enum status origin_find_asset(struct origins *origins, const char *source, const char **asset,
                              struct error *err);

struct compiled {
    const char *asset;
    const char *source; /* absolute; or NULL */
    struct str shown;   /* the source, or else the asset, as a user would write it */
    bool is_named;      /* itself, not by a folder */
};

typedef VEC(struct compiled) compiled_vec;

/* Adds the asset that a file leads to; or each one that lies below a folder, or whose source does.
 */
enum status origin_find_all(struct origins *origins, const char *path, compiled_vec *out,
                            struct error *err);

/* Whether the source was saved after Unity compiled it. */
bool origin_is_newer(const char *source, const char *asset);

#endif
