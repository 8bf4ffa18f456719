/* sobakasu.c: any text goes through the parser and every editor feature, against one library. */
#include "tests/support/sobakasu.h"
#include "tests/support/features.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct workshop *shop;
    if (!shop)
        shop = workshop_with("library");
    try_fuzzed_text(&sobakasu_language, &shop->environment, shop->cache,
                    (struct str){ (const char *)data, size });
    return 0;
}
