/* sources.h: which C# files of a Unity project UdonSharp compiles, and how it reads them.
 *
 * Assembly-CSharp, and each assembly that an UdonSharpAssemblyDefinition asset names, form one
 * compilation, whose types are the user's. It is taken as an upload build. Outside a Unity project
 * the same rules hold for the files below the root.
 */
#ifndef UDONSHARP_SOURCES_H
#define UDONSHARP_SOURCES_H

#include "lang/udonsharp/syntax/tree.h"

enum us_role {
    US_ROLE_USER,     /* UdonSharp compiles it */
    US_ROLE_EXTERNAL, /* in another runtime assembly: its types can be named, but are not Udon's */
    US_ROLE_NONE,     /* an editor script, a test, or the SDK's own, which the catalog describes */
};

struct us_source {
    const char *path; /* absolute */
    enum us_role role;
    uint32_t program_assets; /* how many name it as their script */
    bool is_shelved; /* Unity has imported it, and it has no program asset although others have */
};

struct us_sources {
    VEC(struct us_source) files; /* those with a role, in a fixed order */
    struct us_dialect dialect;
    /* If so, a behaviour without one is not compiled. If not, each is taken to have one. */
    bool has_program_assets;
    /* A package that the project needs is not here, or the files are not a whole project. A name
     * that no file declares may then still be a type. */
    bool has_unseen_code;
    struct us_layout *layout;
};

/* The folder whose files are compiled with `path`; empty for a buffer that has no file. */
const char *us_sources_root(struct arena *arena, const struct environment *environment,
                            const char *path);

/* Reads assembly definitions and assets, but no C# file. What cannot be read is passed over. It
 * follows folders in the environment's store, with `cache` as their context. */
struct us_sources us_sources_find(struct arena *arena, const struct environment *environment,
                                  const char *root, void *cache);

/* Of any path, such as a file that is not saved yet. One outside the root is the user's. */
enum us_role us_sources_role(const struct us_sources *sources, const char *file);

/* Whether a change to a followed path, other than to a C# file's text, calls for a new search. */
bool us_sources_depend_on(const struct us_sources *sources, const char *path);

#endif
