/* asset.c: any bytes as an asset, as the program inside one, and as changes to a real program.
 * Whatever loads is listed and run for a few steps. */
#include "base/base64.h"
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

static void try_asset(struct arena *arena, struct str yaml)
{
    struct asset asset;
    struct error err;
    if (asset_parse(arena, yaml, &asset, &err) != STATUS_OK)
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

static void try_program(struct arena *arena, struct str bytes)
{
    struct buf yaml = { .arena = arena };
    buf_puts(&yaml, "serializedProgramBytesString: ");
    base64_encode(&yaml, bytes);
    try_asset(arena, buf_str(&yaml));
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
    try_asset(&arena, input);
    try_program(&arena, input);

    char *changed = arena_copy(&arena, real_program.ptr, real_program.len);
    for (size_t i = 0; i < MIN(size / CHANGE_BYTES, CHANGE_LIMIT); i++, data += CHANGE_BYTES)
        changed[(size_t)(data[0] << 8 | data[1]) * real_program.len >> 16] = (char)data[2];
    try_program(&arena, (struct str){ changed, real_program.len });
    arena_free(&arena);
    return 0;
}
