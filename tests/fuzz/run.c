/* run.c: any text is bound and run for a few steps, and is read as a plugin's manifest. */
#include "vm/run.h"
#include "catalog/load.h"
#include "lang/source.h"
#include "tests/support/harness.h"
#include "vm/nyash/manifest.h"

enum { STEP_LIMIT = 60 }; /* few enough that doubling a string in a loop stays small */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void drop_log(void *context, FILE *stream, struct str line)
{
    (void)context;
    (void)stream;
    (void)line;
}

static void run_text(struct arena *arena, struct str text)
{
    static struct loaded_catalog catalog;
    struct error err;
    if (!catalog.bytes.len && scratch("") && catalog_load(NULL, &catalog, &err) != STATUS_OK)
        die("%s", err.message);
    struct programs programs = { arena, { &catalog.image, arena } };
    struct run_request request = { .options.step_limit = STEP_LIMIT, .log = drop_log };
    struct run run;
    if (run_open(&run, &programs, program_of_text(&programs, "fuzz.uasm", text), &request, &err) ==
            STATUS_OK &&
        !run.refusals.count)
        run_events(&run, 2);
    run_close(&run);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = { 0 };
    struct str text = arena_str(&arena, (struct str){ (const char *)data, size });
    struct error err;
    manifest_read(&arena, text, STR("libstage.so"), &(struct map){ 0 }, &err);
    if (source_find_bad_byte(text) == STR_NOT_FOUND)
        run_text(&arena, text);
    arena_free(&arena);
    return 0;
}
