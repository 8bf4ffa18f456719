/* sobakasu.c: the language as its hosts see it, with the two operations that judge a whole file. */
#include "lang/sobakasu/check/verdict.h"
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/diagnostics.h"
#include "lang/sobakasu/features.h"
#include "lang/sobakasu/format/format.h"

#undef sbk_diagnose
#undef sbk_library_open
#undef sbk_library_update
#undef sbk_library_close
void *sbk_library_open(const struct environment *environment);
enum cache_state sbk_library_update(void *cache, str_vec paths);
void sbk_library_close(void *cache);

/* The earlier front end's cache carries the new one until the editor features have moved. */
static void *open_cache(const struct environment *environment)
{
    struct library *library = old_sbk_library_open(environment);
    library->successor = sbk_library_open(environment);
    return library;
}

static enum cache_state update_cache(void *cache, str_vec paths)
{
    const struct library *library = cache;
    return MAX(old_sbk_library_update(cache, paths), sbk_library_update(library->successor, paths));
}

static void close_cache(void *cache)
{
    sbk_library_close(((struct library *)cache)->successor);
    old_sbk_library_close(cache);
}

static void diagnose(const struct analysis *a, diagnostic_vec *out)
{
    struct analysis inner = *a;
    inner.cache = ((struct library *)a->cache)->successor;
    sbk_diagnose(&inner, out);
}

static void find_extern_uses(const struct analysis *a, extern_use_vec *out)
{
    struct analysis inner = *a;
    inner.cache = ((struct library *)a->cache)->successor;
    sbk_extern_uses(&inner, out);
}

const struct language sobakasu_language = {
    .id = "sobakasu",
    .suffix = ".sobakasu",
    .title = "Sobakasu",
    .comment = "//",
    .needs_library = true,
    .codes = sbk_codes,
    .code_count = SBK_CODE_COUNT,
    .triggers = { ".", "::" },
    .cache_open = open_cache,
    .cache_update = update_cache,
    .cache_close = close_cache,
    .diagnose = diagnose,
    .complete = sbk_complete,
    .hover = sbk_hover,
    .signature_help = sbk_signature_help,
    .definition = sbk_definition,
    .mentions = sbk_mentions,
    .judge_name = sbk_judge_name,
    .outline = sbk_outline,
    .folds = sbk_folds,
    .hints = sbk_hints,
    .highlights = sbk_highlights,
    .extern_uses = find_extern_uses,
    .format = sbk_format,
};
