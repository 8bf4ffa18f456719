/* scenario.c: any text as a scenario file that lies beside the test programs. */
#include "vm/scenario/scenario.h"
#include "catalog/load.h"
#include "tests/support/harness.h"

enum { STEP_LIMIT = 3000, LONGEST_WAIT = 5 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_brief(const json_t *steps)
{
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        if (json_get_int(step, "frames") > LONGEST_WAIT ||
            json_number_value(json_object_get(step, "wait")) > LONGEST_WAIT)
            return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct loaded_catalog catalog;
    static struct programs programs;
    static const char *path;
    struct arena arena = { 0 };
    struct error err;
    if (!path) {
        if (scratch("") && catalog_load(data_path(FULL_CATALOG), &catalog, &err) != STATUS_OK)
            die("%s", err.message);
        path = text_of("%s/fuzz.test.json", fixture_path("programs"));
        programs = (struct programs){ test_arena(), { &catalog.image, test_arena() } };
    }
    struct scenario_file file = { path };
    struct str text = arena_str(&arena, (struct str){ (const char *)data, size });
    bool is_read = scenario_file_parse(&arena, text, &file, &err) == STATUS_OK;
    for (size_t i = 0; is_read && i < json_array_size(file.scenarios); i++) {
        if (is_brief(json_object_get(json_array_get(file.scenarios, i), "steps")))
            scenario_run(&programs, &file, i, &(struct world_options){ .step_limit = STEP_LIMIT });
    }
    arena_free(&arena);
    return 0;
}
