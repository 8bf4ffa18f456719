/* caches.h: every language's cache for one environment, each opened on first use. { 0 } is empty.
 */
#ifndef LANG_CACHES_H
#define LANG_CACHES_H

#include "lang/language.h"

struct language_caches {
    void *caches[LANGUAGE_COUNT];
};

/* `environment` must stay where and what it is until the caches are closed. */
struct analysis caches_analysis(struct language_caches *set, const struct environment *environment,
                                struct arena *arena, const struct language *language,
                                struct source source);

void caches_close(struct language_caches *set); /* leaves it empty and usable */

#endif
