/* catalog.c: any text as a catalog. What can be read compiles, formats to a fixed point, and
 * exports to something that can be read. */
#include "catalog/compile.h"
#include "catalog/read.h"
#include "catalog/write.h"
#include "derive/diff.h"
#include "derive/export.h"
#include "derive/yukata.h"
#include "tests/support/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_format(struct arena *arena, struct str json)
{
    struct buf once = { .arena = arena }, twice = { .arena = arena };
    struct error err;
    if (catalog_format(arena, json, &once, &err) != STATUS_OK)
        return;
    if (catalog_format(arena, buf_str(&once), &twice, &err) != STATUS_OK)
        die("a formatted catalog is refused: %s", err.message);
    if (!str_eq(buf_str(&once), buf_str(&twice)))
        die("formatting twice changes the text");
}

static void check_image(struct arena *arena, struct str bytes)
{
    struct image image;
    struct error err;
    if (image_open(bytes, &image, &err) != STATUS_OK)
        die("a compiled image is refused: %s", err.message);
    struct diff diff = diff_images(arena, &image, &image);
    if (!diff_is_empty(&diff))
        die("a catalog differs from itself");

    struct yukata_bindings bindings;
    yukata_generate(arena, &image, NULL, (str_vec){ 0 }, &bindings, &err);
    struct export_result result;
    struct model model;
    if (catalog_export(arena, &image, NULL, (str_vec){ 0 }, &result, &err) == STATUS_OK &&
        catalog_read(arena, result.json, &model, &err) != STATUS_OK)
        die("an export is refused: %s", err.message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char id[CATALOG_ID_SIZE] = "00000000000000000000000000000000";
    struct str json = { (const char *)data, size };
    struct arena arena = { 0 };
    struct buf bytes = { .arena = &arena };
    struct model model;
    struct error err;
    bool is_valid = !catalog_validate(&arena, json, &model).count;
    check_format(&arena, json);
    if (image_compile(json, id, false, &bytes, &err) == STATUS_OK)
        check_image(&arena, buf_str(&bytes));
    else if (is_valid)
        die("a valid catalog is refused: %s", err.message);
    arena_free(&arena);
    return 0;
}
