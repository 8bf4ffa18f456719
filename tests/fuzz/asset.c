/* asset.c: any bytes as an asset, or as the program inside one; a few, as changes to a real
 * program. Whatever loads is listed and run for a few steps. */
#include "catalog/load.h"
#include "lang/asset/listing.h"
#include "lang/asset/payload.h"
#include "tests/support/harness.h"
#include "vm/run.h"

enum { STEP_LIMIT = 3000, CHANGE_BYTES = 3, CHANGE_LIMIT = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct loaded_catalog catalog;
static struct str real_program;

static void drop_log(void *context, FILE *stream, struct str line)
{
    (void)context;
    (void)stream;
    (void)line;
}

static void try_program(struct arena *arena, struct str bytes, struct str yaml)
{
    struct asset asset;
    struct error err;
    if (asset_decode(arena, bytes, yaml, &asset, &err) != STATUS_OK)
        return;
    for (size_t i = 0; i < asset.slots.count; i++)
        asset_value_text(arena, &asset.slots.items[i]);
    struct programs programs = { arena, { &catalog.image, arena } };
    const struct program *program = program_of_asset(&programs, "fuzz.asset", &asset);
    struct run_request request = { .options.step_limit = STEP_LIMIT,
                                   .frame_count = 1,
                                   .log = drop_log };
    struct run run;
    for (size_t i = 0; i < program->events.entries.count; i++) {
        if (!str_is(program->events.entries.items[i].key, "_Churn"))
            vec_push(arena, &request.events, program->events.entries.items[i].key);
    }
    if (run_open(&run, &programs, program, &request, &err) == STATUS_OK && !run.refusals.count)
        run_events(&run, 1);
    run_close(&run);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = { 0 };
    struct error err;
    if (!real_program.len && scratch("") &&
        (catalog_load(data_path(FULL_CATALOG), &catalog, &err) != STATUS_OK ||
         payload_read(test_arena(), read_file(fixture_path("programs/Ledger.asset")), &real_program,
                      &err) != STATUS_OK))
        die("%s", err.message);
    struct str input = arena_str(&arena, (struct str){ (const char *)data, size });
    struct str bytes = input;
    if (size <= (size_t)CHANGE_BYTES * CHANGE_LIMIT) {
        char *changed = arena_copy(&arena, real_program.ptr, real_program.len);
        for (size_t i = 0; i + CHANGE_BYTES <= size; i += CHANGE_BYTES)
            changed[(size_t)(data[i] << 8 | data[i + 1]) * real_program.len >> 16] =
                (char)data[i + 2];
        bytes = (struct str){ changed, real_program.len };
    } else if (payload_read(&arena, input, &bytes, &err) != STATUS_OK) {
        bytes = input;
    }
    try_program(&arena, bytes, input);
    arena_free(&arena);
    return 0;
}
