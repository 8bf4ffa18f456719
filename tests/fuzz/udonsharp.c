/* udonsharp.c: any text goes through the checker and every editor feature, as a project's only
 * file. The cache lives on, so each text is also an edit of the last. */
#include "lang/codebase.h"
#include "tests/support/catalogs.h"
#include "tests/support/features.h"
#include "tests/support/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct loaded_catalog catalog;
    static struct codebase codebase;
    static void *cache;
    if (!cache) {
        catalog = loaded_from(NULL);
        catalog.image.is_partial = false;
        codebase_use(&codebase, (struct environment){ .image = &catalog.image });
        cache = udonsharp_language.cache_open(&codebase.environment);
    }
    try_fuzzed_text(&udonsharp_language, &codebase.environment, cache,
                    (struct str){ (const char *)data, size });
    return 0;
}
