/* calls.c: the call hierarchy. An item is an outline item; a call is a mention that lies in one.
 *
 * Nothing is kept between requests: an item comes back with the place of its name, in a file that
 * need not be open.
 */
#include "lang/references.h"
#include "server/lsp/handlers.h"

static bool is_callable(enum symbol_kind kind)
{
    return kind == SYMBOL_FUNCTION || kind == SYMBOL_METHOD || kind == SYMBOL_CONSTRUCTOR ||
           kind == SYMBOL_OPERATOR || kind == SYMBOL_EVENT;
}

/* The innermost item, or NULL. It is the last that starts by the offset, or an ancestor of that. */
static const struct outline_item *item_around(outline_vec outline, uint32_t offset)
{
    size_t after = 0;
    for (size_t end = outline.count; after < end;) {
        size_t middle = after + (end - after) / 2;
        if (outline.items[middle].span.start <= offset)
            after = middle + 1;
        else
            end = middle;
    }
    while (after-- > 0) {
        const struct outline_item *item = &outline.items[after];
        if (offset < item->span.end)
            return item;
        if (item->depth == 0)
            break;
    }
    return NULL;
}

static void write_item(struct json_writer *w, const char *key, const struct subject *subject,
                       struct address *address, const struct outline_item *item)
{
    jw_object(w, key);
    jw_str(w, "name", item->name);
    jw_int(w, "kind",
           symbol_kind_number(item->kind, subject->editor->can[CAN_ALL_DOCUMENT_SYMBOL_KINDS]));
    if (item->detail.len)
        jw_str(w, "detail", item->detail);
    jw_str(w, "uri", address->uri);
    write_range(w, "range", &address->ruler, item->span);
    write_range(w, "selectionRange", &address->ruler, item->name_span);
    jw_end_object(w);
}

/* What a mention calls, or declares; `item` is NULL if no source declares it. */
struct callee {
    struct address address;
    const struct outline_item *item;
};

/* `outlines` keeps each file's, by path. */
static struct callee callee_of(const struct subject *subject, struct map *outlines,
                               const struct mention *mention)
{
    struct outlined {
        struct address address;
        outline_vec outline;
    };
    const char *path = mention->referent.path;
    if (!path || !is_callable(mention->kind))
        return (struct callee){ 0 };

    struct analysis a = subject->analysis;
    struct outlined *known = map_get(outlines, str_from(path));
    if (!known) {
        struct file file;
        struct error ignored; /* an unreadable file is empty */
        if (strcmp(path, a.source.path) != 0) {
            files_peek(a.environment->files, a.arena, path, &file, &ignored);
            a.source = (struct source){ path, file.text };
        }
        known = arena_new(a.arena, struct outlined);
        *known =
            (struct outlined){ address_of(subject, a.source), outline_of(subject->language, &a) };
        map_put(a.arena, outlines, str_from(path), known);
    }
    return (struct callee){ known->address, item_around(known->outline, mention->declared_at) };
}

enum status on_prepare_call_hierarchy(struct request *req)
{
    struct subject subject;
    TRY(subject_open_at_position(req, &subject));
    const struct mention *mention = subject_mention(&subject);
    if (!mention)
        return STATUS_OK;
    struct callee callee = callee_of(&subject, &(struct map){ 0 }, mention);
    if (!callee.item)
        return STATUS_OK;
    jw_array(req->out, NULL);
    write_item(req->out, NULL, &subject, &callee.address, callee.item);
    jw_end_array(req->out);
    return STATUS_OK;
}

static enum status open_item(struct request *req, struct subject *subject)
{
    const json_t *item = NULL, *name = NULL;
    struct str uri;
    TRY(param_object(req, req->params, "item", PARAM_REQUIRED, &item));
    TRY(param_str(req, item, "uri", PARAM_REQUIRED, &uri));
    TRY(param_object(req, item, "selectionRange", PARAM_REQUIRED, &name));
    TRY(subject_open_file(req, uri, subject));
    return subject_read_position(req, name, "start", subject);
}

static void write_ranges(struct json_writer *w, struct ruler *ruler, span_vec spans)
{
    jw_array(w, "fromRanges");
    for (size_t i = 0; i < spans.count; i++)
        write_range(w, NULL, ruler, spans.items[i]);
    jw_end_array(w);
}

struct caller_search {
    struct json_writer *out;
    const struct subject *subject;
    const struct mention *wanted;
};

static void write_callers(void *context, const struct analysis *a, mention_vec found)
{
    const struct caller_search *search = context;
    outline_vec outline = outline_of(search->subject->language, a);
    struct address address = address_of(search->subject, a->source);
    for (size_t i = 0; i < found.count;) {
        const struct outline_item *caller = item_around(outline, found.items[i].span.start);
        span_vec calls = { 0 };
        do {
            const struct mention *use = &found.items[i++];
            if (use->flags & MENTION_CALLS && use->declared_at == search->wanted->declared_at)
                vec_push(a->arena, &calls, use->span);
        } while (i < found.count && item_around(outline, found.items[i].span.start) == caller);
        if (!caller || calls.count == 0)
            continue;
        jw_object(search->out, NULL);
        write_item(search->out, "from", search->subject, &address, caller);
        write_ranges(search->out, &address.ruler, calls);
        jw_end_object(search->out);
    }
}

enum status on_incoming_calls(struct request *req)
{
    struct subject subject;
    look_before_search(req);
    TRY(open_item(req, &subject));
    struct caller_search search = { req->out, &subject, subject_mention(&subject) };
    jw_array(req->out, NULL);
    if (search.wanted)
        references_visit(subject.language, &subject.analysis, search.wanted, write_callers,
                         &search);
    jw_end_array(req->out);
    return STATUS_OK;
}

struct outgoing {
    struct callee callee;
    span_vec calls;
};

/* By callee, in the order of their first calls. Operators are left out: `i + 1` is a call too. */
static struct map find_outgoing(const struct subject *subject, struct span body)
{
    struct arena *arena = subject->analysis.arena;
    mention_vec mentions = mentions_in(subject->language, &subject->analysis, body, STR(""));
    struct map found = { 0 }, outlines = { 0 };
    for (size_t i = 0; i < mentions.count; i++) {
        const struct mention *mention = &mentions.items[i];
        if (!(mention->flags & MENTION_CALLS) || mention->kind == SYMBOL_OPERATOR)
            continue;
        struct callee callee = callee_of(subject, &outlines, mention);
        if (!callee.item)
            continue;
        struct str key = arena_printf(arena, "%u %s", mention->declared_at, mention->referent.path);
        struct outgoing *outgoing = map_get(&found, key);
        if (!outgoing) {
            outgoing = arena_copy(arena, &(struct outgoing){ callee }, sizeof *outgoing);
            map_put(arena, &found, key, outgoing);
        }
        vec_push(arena, &outgoing->calls, mention->span);
    }
    return found;
}

enum status on_outgoing_calls(struct request *req)
{
    struct subject subject;
    TRY(open_item(req, &subject));
    const struct outline_item *caller =
        item_around(outline_of(subject.language, &subject.analysis), subject.offset);
    struct map found = caller ? find_outgoing(&subject, caller->span) : (struct map){ 0 };

    jw_array(req->out, NULL);
    for (size_t i = 0; i < found.entries.count; i++) {
        struct outgoing *outgoing = found.entries.items[i].pointer;
        jw_object(req->out, NULL);
        write_item(req->out, "to", &subject, &outgoing->callee.address, outgoing->callee.item);
        write_ranges(req->out, &subject.ruler, outgoing->calls);
        jw_end_object(req->out);
    }
    jw_end_array(req->out);
    return STATUS_OK;
}
