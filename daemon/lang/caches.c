/* caches.c: opening and closing the languages' caches. */
#include "lang/caches.h"

struct analysis caches_analysis(struct language_caches *set, const struct environment *environment,
                                struct arena *arena, const struct language *language,
                                struct source source)
{
    struct analysis a = { arena, environment, NULL, source };
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        if (languages[i] != language || !language->cache_open)
            continue;
        if (!set->caches[i])
            set->caches[i] = language->cache_open(environment);
        a.cache = set->caches[i];
    }
    return a;
}

void caches_close(struct language_caches *set)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        if (set->caches[i])
            languages[i]->cache_close(set->caches[i]);
        set->caches[i] = NULL;
    }
}
