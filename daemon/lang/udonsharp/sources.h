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
};

struct us_sources {
    VEC(struct us_source) files; /* those with a role, in a fixed order */
    struct us_dialect dialect;
    /* If so, a behaviour without one is not compiled. If not, each is taken to have one. */
    bool has_program_assets;
    /* The project has libraries, or refers to packages, whose source is not here. A name that no
     * file declares may be theirs. */
    bool has_unseen_code;
    struct us_layout *layout;
};

/* `root` is the Unity project, or else any folder. `sdk_version` may be empty. It reads assembly
 * definitions and assets, but no C# file. What cannot be read is passed over. */
struct us_sources us_sources_find(struct arena *arena, const char *root, struct str sdk_version);

/* Of any absolute path, such as a file that is not saved yet. One outside the root is the user's.
 */
enum us_role us_sources_role(const struct us_sources *sources, const char *path);

/* Whether a search would now find anything else. It costs a stat call for each folder. */
bool us_sources_are_stale(const struct us_sources *sources);

#endif
