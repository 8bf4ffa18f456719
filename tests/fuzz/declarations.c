/* declarations.c: any text as a supplement's declarations. What is read compiles to a sound image,
 * in which every type can be described. */
#include "catalog/declarations.h"
#include "catalog/compile.h"
#include "catalog/decompile.h"
#include "describe/describe.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void describe_all(struct arena *arena, const struct image *image)
{
    struct resolver r = { .image = image, .arena = arena };
    struct describer d = describer_of(&r, RULES_UDONSHARP);
    for (type_id id = 0; id < image->count.definitions; id++) {
        describe_type(&d, id, false);
        describe_members(&d, members_visible(&r, id));
    }
    struct udon_events events = events_of(arena, image);
    for (size_t i = events_built_in().count; i < events.count; i++)
        describe_event(&d, &events.items[i]);
    for (enum page_format format = PAGE_TEXT; format <= PAGE_MARKDOWN; format++)
        page_write(&d.page, format, &(struct buf){ .arena = arena });
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct image *catalog;
    if (!catalog)
        catalog = image_of(lamp_catalog(2, NULL, NULL));
    struct arena arena = { 0 };
    str_vec lines = { 0 };
    for (struct str line, rest = { (const char *)data, size }; rest.len;) {
        str_cut(rest, STR("\n"), &line, &rest);
        vec_push(&arena, &lines, { arena_copy(&arena, line.ptr, line.len), line.len });
    }

    struct model model;
    struct buf bytes = { .arena = &arena };
    struct image image;
    struct error err;
    image_decompile(&arena, catalog, NULL, &model);
    if (declarations_read(&model, lines, false, &err) == STATUS_OK) {
        declarations_write(&arena, &model);
        if (image_compile_supplement(&model, catalog, KNOWLEDGE_ASSEMBLIES, &bytes, &err) !=
                STATUS_OK ||
            image_open(buf_str(&bytes), &image, &err) != STATUS_OK)
            die("sound declarations give no image: %s", err.message);
        describe_all(&arena, &image);
    }
    arena_free(&arena);
    return 0;
}
