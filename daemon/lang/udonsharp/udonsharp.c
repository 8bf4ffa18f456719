/* udonsharp.c: UdonSharp as a language. */
#include "lang/udonsharp/check/file.h"
#include "lang/udonsharp/check/findings.h"
#include "lang/udonsharp/ide/ide.h"

static void *open_cache(const struct environment *environment)
{
    return us_compilation_open(environment);
}

static enum cache_state update_cache(void *cache, str_vec paths)
{
    return us_compilation_update(cache, paths);
}

static void close_cache(void *cache)
{
    us_compilation_close(cache);
}

const struct language udonsharp_language = {
    .id = "csharp",
    .suffix = ".cs",
    .title = "UdonSharp",
    .comment = "//",
    .takes_any_bytes = true,
    .codes = us_codes,
    .code_count = US_CODE_COUNT,
    .cache_open = open_cache,
    .cache_update = update_cache,
    .cache_close = close_cache,
    .is_compiled = us_is_compiled,
    .triggers = { "." },
    .diagnose = us_diagnose,
    .complete = us_complete,
    .hover = us_hover,
    .signature_help = us_signature_help,
    .definition = us_definition,
    .type_definition = us_type_definition,
    .extern_uses = us_extern_uses,
};
