/* query_text.c: any line must be read, resolved under each rule set and searched without a fault.
 * A type that was read must read back as itself from the text that replies give it. */
#include "catalog/supplement_load.h"
#include "resolve/search.h"
#include "resolve/spelling.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The starter catalog with the built-in table, which has UdonSharpBehaviour. */
static const struct image *starter(void)
{
    static struct loaded_catalog catalog, supplement;
    static bool is_loaded;
    struct error err;
    if (!is_loaded) {
        catalog = loaded_from(NULL);
        if (supplement_load(&catalog.image, NULL, &supplement, &err) != STATUS_OK)
            die("%s", err.message);
        supplement.image.is_partial = false; /* so that refusals look for replacements */
        is_loaded = true;
    }
    return &supplement.image;
}

static void read_as_type(struct speller *speller, struct str text)
{
    type_id type, again;
    if (spell_type(speller, text, AS_VALUE, &type) != STATUS_OK)
        return;
    struct str printed = type_text(speller->r, type, STYLE_FULL);
    enum status status = spell_type(speller, printed, AS_VALUE, &again);
    if (status != STATUS_LIMIT && (status != STATUS_OK || again != type))
        die("%s does not read back", printed.ptr);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text = { (const char *)data, size };
    struct arena arena = { 0 };
    struct error err;
    struct resolver r = { .image = starter(), .arena = &arena };
    for (enum rule_set rules = RULES_SOBAKASU; rules <= RULES_UDONSHARP; rules++) {
        struct resolution answer = { 0 };
        struct speller speller = { &r, rules, true, .answer = &answer, .err = &err };
        struct query query;
        if (spell_query(&speller, text, &query) == STATUS_OK)
            resolve_spelled(&r, &query, &answer);
        read_as_type(&speller, text);
    }
    struct search search = { text, .parameter = NO_ID, .result = NO_ID, .limit = 3 };
    search_run(&r, &search, &(struct search_page){ 0 }, &err);
    arena_free(&arena);
    return 0;
}
