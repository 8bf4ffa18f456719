/* confine.h: keeps the paths that an assistant names inside its project, links included. */
#ifndef MCP_CONFINE_H
#define MCP_CONFINE_H

#include "project/project.h"

struct confinement {
    struct arena *arena;
    const char *root, *real_root; /* the project's, or else the working directory */
    bool is_project;
    struct str own_sources; /* the folder that holds the user's scripts, from the root */
};

struct confinement confinement_to(struct arena *arena, const struct project *project);

/* Gives the path as source/check takes it: from the project's root, or else absolute. It need not
 * exist. One that leads outside is STATUS_DENIED. */
enum status confine_path(const struct confinement *confinement, struct str path, struct str *inside,
                         struct error *err);

/* Appends a file, or the sources below a folder without those that a link puts outside. */
enum status confine_sources(const struct confinement *confinement, struct str path, str_vec *files,
                            struct error *err);

#endif
