/* supplement.h: a project's supplement, which is made or mapped when it is first asked for.
 *
 * It comes from the file that tsuyu.json names, else from the project's assemblies, else from the
 * built-in table. Unity's documentation is added wherever the editor is found.
 */
#ifndef PROJECT_SUPPLEMENT_H
#define PROJECT_SUPPLEMENT_H

#include "project/project.h"

struct project_supplement;

/* Touches no file. It borrows the catalog and the project's arena; `project` may be NULL. */
struct project_supplement *project_supplement_open(const struct project *project,
                                                   const struct image *catalog);
void project_supplement_close(struct project_supplement *supplement); /* NULL is fine */

/* Never NULL: whatever fails gives way to the next source, and last to the catalog's own image.
 * The first call takes a few milliseconds, or a fraction of a second if the cache has nothing.
 * Any thread may call these two. */
const struct image *project_supplement_image(struct project_supplement *supplement);

/* The same for a reader of a few entries, whose memory it spares. */
const struct image *project_supplement_for_hovers(struct project_supplement *supplement);

bool project_supplement_is_loaded(const struct project_supplement *supplement); /* never waits */

/* Why the best source did not serve, for the user; usually empty. It loads the image too. */
struct str project_supplement_notice(struct project_supplement *supplement);

/* Whether each supplement in project->readings would be made from the same files now. Each costs a
 * system call for each file, and nothing before a supplement has been asked for. */
bool project_assemblies_hold(const struct project *project);
bool project_documentation_holds(const struct project *project);

#endif
