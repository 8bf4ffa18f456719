/* symbols.c: a document's outline. */
#include "server/lsp/handlers.h"

/* Editors reject an item without a name, which unfinished code can have; its children go too. */
outline_vec outline_of(const struct language *language, const struct analysis *a)
{
    outline_vec outline = { 0 };
    if (language->outline)
        language->outline(a, &outline);

    size_t kept = 0;
    uint32_t deepest_allowed = 0;
    for (size_t i = 0; i < outline.count; i++) {
        struct outline_item item = outline.items[i];
        if (item.depth > deepest_allowed || item.depth == OUTLINE_DEPTH_LIMIT)
            continue;
        bool is_named = str_trim(item.name).len > 0;
        deepest_allowed = item.depth + is_named;
        if (is_named)
            outline.items[kept++] = item;
    }
    outline.count = kept;
    return outline;
}

/* Writes the items from `at` that lie at `depth`, and returns the index after their children. */
static size_t write_tree(struct json_writer *w, const char *key, struct subject *subject,
                         outline_vec outline, size_t at, uint32_t depth)
{
    bool all_kinds = subject->editor->can[CAN_ALL_DOCUMENT_SYMBOL_KINDS];
    jw_array(w, key);
    while (at < outline.count && outline.items[at].depth == depth) {
        const struct outline_item *item = &outline.items[at++];
        struct ruler ahead = subject->ruler;
        jw_object(w, NULL);
        jw_str(w, "name", item->name);
        if (item->detail.len)
            jw_str(w, "detail", item->detail);
        jw_int(w, "kind", symbol_kind_number(item->kind, all_kinds));
        write_range(w, "range", &ahead, item->span);
        write_range(w, "selectionRange", &subject->ruler, item->name_span);
        if (at < outline.count && outline.items[at].depth > depth)
            at = write_tree(w, "children", subject, outline, at, depth + 1);
        jw_end_object(w);
    }
    jw_end_array(w);
    return at;
}

static void write_list(struct json_writer *w, struct subject *subject, outline_vec outline)
{
    bool all_kinds = subject->editor->can[CAN_ALL_DOCUMENT_SYMBOL_KINDS];
    struct str parents[OUTLINE_DEPTH_LIMIT + 1] = { 0 };
    jw_array(w, NULL);
    for (size_t i = 0; i < outline.count; i++) {
        const struct outline_item *item = &outline.items[i];
        begin_symbol(w, item->name, parents[item->depth],
                     symbol_kind_number(item->kind, all_kinds));
        write_location(w, "location", subject->uri, &subject->ruler, item->name_span);
        jw_end_object(w);
        parents[item->depth + 1] = item->name;
    }
    jw_end_array(w);
}

void begin_symbol(struct json_writer *w, struct str name, struct str container, int kind)
{
    jw_object(w, NULL);
    jw_str(w, "name", name);
    jw_int(w, "kind", kind);
    if (container.len)
        jw_str(w, "containerName", container);
}

enum status on_document_symbol(struct request *req)
{
    struct subject subject;
    TRY(subject_open(req, &subject));
    outline_vec outline = outline_of(subject.language, &subject.analysis);
    if (subject.editor->can[CAN_NEST_SYMBOLS])
        write_tree(req->out, NULL, &subject, outline, 0, 0);
    else
        write_list(req->out, &subject, outline);
    return STATUS_OK;
}
