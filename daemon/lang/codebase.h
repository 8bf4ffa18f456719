/* codebase.h: a project as its languages see it: the environment, the files and a cache for each.
 *
 * Every host (`check`, the socket, an editor) analyses through one of these. { 0 } is closed. An
 * open one points into itself, so it stays where it is. One thread uses it at a time.
 */
#ifndef LANG_CODEBASE_H
#define LANG_CODEBASE_H

#include "lang/files.h"
#include "lang/language.h"
#include "project/project.h"

struct codebase {
    struct environment environment;
    struct files files;
    void *caches[LANGUAGE_COUNT]; /* each is opened on first use */
    /* Counts the changes of files that may have altered what is said about other files. */
    uint64_t revisions[LANGUAGE_COUNT];
};

/* It borrows from both. */
struct environment environment_of(const struct project *project, const struct image *image);

/* Opens it, or gives an open one another environment. Unsaved text is kept. */
void codebase_use(struct codebase *codebase, struct environment environment);

/* Brings the caches up to date with unsaved text, and with what files_look has found. */
void codebase_update(struct codebase *codebase);

/* It updates first. */
struct analysis codebase_analysis(struct codebase *codebase, struct arena *arena,
                                  const struct language *language, struct source source);

void codebase_close(struct codebase *codebase);

#endif
