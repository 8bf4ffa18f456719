/* unity.h: what a Unity project says about its versions, and where its editor is installed. */
#ifndef DISCOVER_UNITY_H
#define DISCOVER_UNITY_H

#include "base/vec.h"
#include "protocol/json.h"

#define UNITY_VARIABLE "TSUYU_UNITY"
#define UNITY_VERSION_FILE "ProjectSettings/ProjectVersion.txt"
#define UNKNOWN_VERSION "unknown"
#define PACKAGE_MANIFEST "package.json"
#define SDK_PACKAGE "com.vrchat.worlds"
#define SDK_BASE_PACKAGE "com.vrchat.base"

/* The folders of a Unity project. All but `root` may be NULL. */
struct unity_project {
    const char *root, *sdk, *sdk_base;
    const char *last_editor; /* the installation that a user once named for it */
};

/* Such files only give hints, so one that cannot be read is NULL, as good as absent. */
json_t *unity_read_json(struct arena *arena, const char *path);

static inline struct str version_or_unknown(struct str version)
{
    return version.len ? version : STR(UNKNOWN_VERSION);
}

/* Each is a C string, and UNKNOWN_VERSION if it cannot be learnt. */
struct str unity_project_version(struct arena *arena, const char *unity_root);
struct str unity_package_version(struct arena *arena, const char *package_folder);

/* The folders below which an editor keeps its assemblies. They may be the same one. */
struct unity_install {
    const char *engine;  /* UnityEngine.CoreModule.dll and its like */
    const char *runtime; /* mscorlib.dll and System*.dll */
    struct str version;  /* of one that a user named; empty if nothing tells */
};

/* From any folder of an installation, or its program. Where the layout is not one that Unity uses,
 * that is `path` itself. */
struct unity_install unity_install_at(struct arena *arena, const char *path);

/* In a folder of editors, that of a version: "2022.3.22f1", or else one like "2022.3.22f1-x86_64".
 * It need not exist. */
const char *unity_editor_in(struct arena *arena, const char *folder, struct str version);

/* The installation of a project's version, from the running editor or Unity Hub. Adds each place
 * that it tries to `searched`. */
bool unity_find_install(struct arena *arena, const char *unity_root, struct str version,
                        struct unity_install *install, str_vec *searched);

#endif
