/* uasm.c: any text goes through the assembly parser and every editor feature, and no place that
 * they report lies outside it. */
#include "catalog/load.h"
#include "tests/support/features.h"
#include "tests/support/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct environment *starter_environment(void)
{
    static struct loaded_catalog catalog;
    static struct environment environment;
    struct error err;
    if (environment.image)
        return &environment;
    scratch("");
    if (catalog_load(NULL, &catalog, &err) != STATUS_OK)
        die("%s", err.message);
    catalog.image.is_partial = false; /* so that misses are diagnosed too */
    environment.image = &catalog.image;
    return &environment;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_fuzzed_text(&uasm_language, starter_environment(), NULL,
                    (struct str){ (const char *)data, size });
    return 0;
}
