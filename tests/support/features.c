#include "tests/support/features.h"

#include "lang/completions.h"
#include "lang/fixes.h"
#include "lang/references.h"
#include "lang/source.h"
#include "tests/support/harness.h"

static void check_span(struct str text, struct span span)
{
    if (span.start > span.end || span.end > text.len)
        die("the span %u..%u is outside this text:\n%.*s", span.start, span.end, STR_ARG(text));
}

#define CHECK_SPANS(a, list)                                                                       \
    for (size_t item = 0; item < (list).count; item++)                                             \
    check_span((a)->source.text, (list).items[item].span)

static void try_format(const struct language *language, const struct analysis *a)
{
    edit_vec edits = { 0 }, again = { 0 };
    if (!language->format || language->format(a, &edits))
        return;
    CHECK_SPANS(a, edits);
    struct analysis formatted = *a;
    formatted.source.text = edits_apply(a->arena, a->source.text, edits);
    bool has_lone_cr = false; /* with a line feed after it, two line ends can become one */
    for (size_t i = 0; i < a->source.text.len; i++)
        has_lone_cr |= a->source.text.ptr[i] == '\r' && a->source.text.ptr[i + 1] != '\n';
    if (language->format(&formatted, &again) || (again.count && !has_lone_cr))
        die("formatting is not stable:\n%s\nbecame:\n%s", a->source.text.ptr,
            formatted.source.text.ptr);
}

static void try_whole_text(const struct language *language, const struct analysis *a)
{
    struct span all = { 0, (uint32_t)a->source.text.len };
    outline_vec outline = { 0 };
    fold_vec folds = { 0 };
    highlight_vec highlights = { 0 };
    hint_vec hints = { 0 };
    extern_use_vec uses = { 0 };
    diagnostic_vec diagnostics = source_diagnose(language, a);
    if (language->outline)
        language->outline(a, &outline);
    if (language->folds)
        language->folds(a, &folds);
    if (language->highlights)
        language->highlights(a, all, &highlights);
    if (language->hints)
        language->hints(a, all, &hints);
    language->extern_uses(a, &uses);
    CHECK_SPANS(a, diagnostics);
    CHECK_SPANS(a, outline);
    CHECK_SPANS(a, folds);
    CHECK_SPANS(a, highlights);
    CHECK_SPANS(a, uses);
    mention_vec mentions = mentions_in(language, a, WHOLE_TEXT, STR(""));
    CHECK_SPANS(a, mentions);
    try_format(language, a);
    for (size_t i = 0; i < hints.count; i++)
        check_span(a->source.text, (struct span){ 0, hints.items[i].offset });
    for (size_t i = 0; i < outline.count; i++) { /* editors refuse a name outside its symbol */
        check_span(a->source.text,
                   (struct span){ outline.items[i].span.start, outline.items[i].name_span.start });
        check_span(a->source.text,
                   (struct span){ outline.items[i].name_span.end, outline.items[i].span.end });
    }
}

void try_every_feature(const struct language *language, const struct analysis *a, uint32_t offset)
{
    struct completions list = { a->arena, a->source.text, offset, .word = { offset, offset } };
    struct hover hover = { 0 };
    location_vec definitions = { 0 };
    try_whole_text(language, a);
    language->complete(a, offset, &list);
    language->hover(a, offset, &hover);
    language->signature_help(a, offset, &(struct signature_help){ 0 });
    language->definition(a, offset, &definitions);
    if (language->type_definition)
        language->type_definition(a, offset, &definitions);
    rename_everywhere(language, a, offset, STR("renamed"), &(file_edits_vec){ 0 });
    if (!span_touches(list.word, offset))
        die("the completed word does not hold the cursor");
    check_span(a->source.text, list.word);
    check_span(a->source.text, hover.span);
    for (size_t i = 0; i < definitions.count; i++)
        check_span(definitions.items[i].source.text, definitions.items[i].span);
}

void try_fuzzed_text(const struct language *language, const struct environment *environment,
                     void *cache, struct str bytes)
{
    struct arena arena = { 0 };
    struct str text = arena_str(&arena, bytes);
    struct analysis a = { &arena, environment, cache, { "fuzz", text } };
    if (source_find_bad_byte(text) == STR_NOT_FOUND) {
        uint32_t offset = (uint32_t)(str_hash(text) % (text.len + 1));
        while ((text.ptr[offset] & 0xc0) == 0x80)
            offset--;
        try_every_feature(language, &a, offset);
    }
    arena_free(&arena);
}
