/* uasm.c: any text goes through the assembly parser and every editor feature, and no place that
 * they report lies outside it. */
#include "catalog/load.h"
#include "lang/completions.h"
#include "lang/source.h"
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

static void check_span(const struct analysis *a, struct span span)
{
    if (span.start > span.end || span.end > a->source.text.len)
        die("the span %u..%u is outside the text", span.start, span.end);
}

#define CHECK_SPANS(a, list)                                                                       \
    for (size_t i = 0; i < (list).count; i++)                                                      \
    check_span(a, (list).items[i].span)

static void try_whole_text(const struct analysis *a)
{
    struct span all = { 0, (uint32_t)a->source.text.len };
    outline_vec outline = { 0 };
    fold_vec folds = { 0 };
    highlight_vec highlights = { 0 };
    extern_use_vec uses = { 0 };
    diagnostic_vec diagnostics = source_diagnose(&uasm_language, a);
    uasm_language.outline(a, &outline);
    uasm_language.folds(a, &folds);
    uasm_language.highlights(a, all, &highlights);
    uasm_language.hints(a, all, &(hint_vec){ 0 });
    uasm_language.extern_uses(a, &uses);
    CHECK_SPANS(a, diagnostics);
    CHECK_SPANS(a, outline);
    CHECK_SPANS(a, folds);
    CHECK_SPANS(a, highlights);
    CHECK_SPANS(a, uses);
}

static void try_cursor(const struct analysis *a, uint32_t offset)
{
    struct completions list = { a->arena, a->source.text, offset, .word = { offset, offset } };
    struct hover hover = { 0 };
    location_vec definitions = { 0 };
    edit_vec edits = { 0 };
    uasm_language.complete(a, offset, &list);
    uasm_language.hover(a, offset, &hover);
    uasm_language.signature_help(a, offset, &(struct signature_help){ 0 });
    uasm_language.definition(a, offset, &definitions);
    uasm_language.rename(a, offset, STR("renamed"), &edits);
    if (!span_touches(list.word, offset))
        die("the completed word does not hold the cursor");
    check_span(a, list.word);
    check_span(a, hover.span);
    CHECK_SPANS(a, definitions);
    CHECK_SPANS(a, edits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = { 0 };
    struct str text = arena_str(&arena, (struct str){ (const char *)data, size });
    struct analysis a = { &arena, starter_environment(), .source = { "fuzz.uasm", text } };
    if (source_find_bad_byte(text) == STR_NOT_FOUND) {
        uint32_t offset = (uint32_t)(str_hash(text) % (size + 1));
        while ((text.ptr[offset] & 0xc0) == 0x80)
            offset--;
        try_whole_text(&a);
        try_cursor(&a, offset);
    }
    arena_free(&arena);
    return 0;
}
