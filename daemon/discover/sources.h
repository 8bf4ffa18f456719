/* sources.h: finds the files that a catalog is generated from. */
#ifndef DISCOVER_SOURCES_H
#define DISCOVER_SOURCES_H

#include "discover/unity.h"
#include "os/folder.h"

#define SCRIPT_ASSEMBLIES "Library/ScriptAssemblies"

/* Start one as { arena, externs }. Each step below fails with STATUS_NOT_FOUND, naming what is
 * missing and where it was looked for. */
struct sources {
    struct arena *arena;
    const char *externs;    /* a list that stands in for the wrapper assemblies, or NULL */
    bool needs_no_wrappers; /* nor such a list: the catalog exists already */
    os_entry_vec assemblies;
    str_vec folders;                       /* those that were searched */
    struct str unity_version, sdk_version; /* empty until they are learnt */
    struct str warning;                    /* usually empty */
};

/* The three parts of a project. `unity` is an installation to use; with NULL it is TSUYU_UNITY,
 * or else the one for the project's version, or else its last one. */
enum status sources_add_sdk(struct sources *sources, const struct unity_project *project,
                            struct error *err);
enum status sources_add_scripts(struct sources *sources, const struct unity_project *project,
                                struct error *err);
enum status sources_add_editor(struct sources *sources, const struct unity_project *project,
                               const char *unity, struct error *err);

/* Every DLL at or below each path, and those of `unity` unless that is NULL. */
enum status sources_add_paths(struct sources *sources, str_vec paths, const char *unity,
                              struct error *err);

/* The folders from the index `first` on, for a message. */
const char *sources_folder_list(const struct sources *sources, size_t first);

#endif
