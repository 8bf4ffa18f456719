/* codebase.c: opening the languages' caches, and telling them of changes. */
#include "lang/codebase.h"

#include "project/supplement.h"

static void close_cache(struct codebase *codebase, size_t index)
{
    void *cache = codebase->caches[index];
    if (!cache)
        return;
    files_unfollow(&codebase->files, cache);
    languages[index]->cache_close(cache);
    codebase->caches[index] = NULL;
}

struct environment environment_of(const struct project *project, const struct image *image)
{
    return (struct environment){
        .image = image,
        .policy = project->policy,
        .library = project->library,
        .root = project->root,
        .unity_root = project->unity_root,
        .sdk_version = project->sdk_package ? project->sdk_version : image->sdk_version,
        .disabled_codes = project->disabled_codes,
        .project = project,
    };
}

const struct image *environment_supplement(const struct environment *environment)
{
    return environment->supplement ? project_supplement_image(environment->supplement)
                                   : environment->image;
}

const struct image *environment_documented(const struct environment *environment)
{
    const struct project *project = environment->project;
    bool has_documentation = project && (project->sdk_package || project->supplement);
    return has_documentation ? project_supplement_for_hovers(environment->supplement)
                             : environment->image;
}

void codebase_use(struct codebase *codebase, struct environment environment)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        close_cache(codebase, i);
        codebase->revisions[i]++;
    }
    project_supplement_close(codebase->environment.supplement);
    codebase->environment = environment;
    codebase->environment.supplement =
        project_supplement_open(environment.project, environment.image);
    codebase->environment.files = &codebase->files;
}

void codebase_update(struct codebase *codebase)
{
    struct arena scratch = { 0 };
    str_vec changes = files_take_changes(&codebase->files, &scratch);
    for (size_t i = 0; changes.count && i < LANGUAGE_COUNT; i++) {
        if (!codebase->caches[i])
            continue;
        enum cache_state state = languages[i]->cache_update(codebase->caches[i], changes);
        codebase->revisions[i] += state != CACHE_UNAFFECTED;
        if (state == CACHE_STALE)
            close_cache(codebase, i);
    }
    arena_free(&scratch);
}

struct analysis codebase_analysis(struct codebase *codebase, struct arena *arena,
                                  const struct language *language, struct source source)
{
    codebase_update(codebase);
    void **cache = &codebase->caches[language_index(language)];
    if (!*cache && language->cache_open)
        *cache = language->cache_open(&codebase->environment);
    return (struct analysis){ arena, &codebase->environment, *cache, source };
}

void codebase_close(struct codebase *codebase)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        close_cache(codebase, i);
    project_supplement_close(codebase->environment.supplement);
    files_close(&codebase->files);
    *codebase = (struct codebase){ 0 };
}
