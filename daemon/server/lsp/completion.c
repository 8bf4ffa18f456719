/* completion.c: completion lists, and documentation for the item that the user is looking at. */
#include "lang/completions.h"
#include "server/lsp/handlers.h"

enum { TRIGGERED_BY_CHARACTER = 2, FORMAT_SNIPPET = 2 };

/* Editors know one set of trigger characters for all languages, and "::" is not ":". */
static bool is_false_trigger(const struct request *req, const struct subject *subject)
{
    const json_t *kind = json_object_get(json_object_get(req->params, "context"), "triggerKind");
    if (json_integer_value(kind) != TRIGGERED_BY_CHARACTER)
        return false;

    struct str before = str_slice(subject->analysis.source.text, 0, subject->offset);
    for (size_t i = 0; i < TRIGGER_LIMIT && subject->language->triggers[i]; i++) {
        if (str_ends_with(before, str_from(subject->language->triggers[i])))
            return false;
    }
    return true;
}

static struct completions empty_list(const struct subject *subject, uint32_t offset)
{
    return (struct completions){
        .arena = subject->analysis.arena,
        .text = subject->analysis.source.text,
        .cursor = offset,
        .word = { offset, offset },
    };
}

static void fill(const struct subject *subject, struct completions *list)
{
    if (subject->language->complete)
        subject->language->complete(&subject->analysis, list->cursor, list);
    completions_finish(list);
}

static struct str range_json(struct subject *subject, struct span span)
{
    struct buf text = { .arena = subject->analysis.arena };
    write_range(&(struct json_writer){ &text }, NULL, &subject->ruler, span);
    return buf_str(&text);
}

/* What every item replaces, as JSON that is written once. */
struct target {
    struct str word;
    struct str typed; /* set if the word goes on after the cursor, and the user may keep the rest */
};

static void write_both_ranges(struct json_writer *w, const struct target *target)
{
    jw_raw(w, "insert", target->typed);
    jw_raw(w, "replace", target->word);
}

static void write_defaults(struct json_writer *w, const struct target *target)
{
    jw_object(w, "itemDefaults");
    if (target->typed.len) {
        jw_object(w, "editRange");
        write_both_ranges(w, target);
        jw_end_object(w);
    } else {
        jw_raw(w, "editRange", target->word);
    }
    jw_end_object(w);
}

static void write_insertion(struct json_writer *w, struct subject *subject,
                            const struct completion *item, const struct target *target)
{
    struct str text = item->text.len ? item->text : item->label;
    if (item->snippet.len && subject->editor->can[CAN_SNIPPET]) {
        text = item->snippet;
        jw_int(w, "insertTextFormat", FORMAT_SNIPPET);
    }
    if (subject->editor->can[CAN_DEFAULT_EDIT_RANGE]) {
        if (!str_eq(text, item->label))
            write_new_text(w, "textEditText", subject, text);
        return;
    }
    jw_object(w, "textEdit");
    if (target->typed.len)
        write_both_ranges(w, target);
    else
        jw_raw(w, "range", target->word);
    write_new_text(w, "newText", subject, text);
    jw_end_object(w);
}

/* Editors sort by text, so the digits are padded. */
static void write_sort_text(struct json_writer *w, size_t index)
{
    _Static_assert(COMPLETION_LIMIT <= 10000, "an index has four digits");
    char digits[4];
    for (size_t i = sizeof digits; i-- > 0; index /= 10)
        digits[i] = (char)('0' + index % 10);
    jw_str(w, "sortText", (struct str){ digits, sizeof digits });
}

static void write_item(struct json_writer *w, struct subject *subject,
                       const struct completion *item, size_t index, const struct target *target)
{
    const bool *can = subject->editor->can;
    jw_object(w, NULL);
    jw_str(w, "label", item->label);
    jw_int(w, "kind", completion_kind_number(item->kind, can[CAN_ALL_COMPLETION_KINDS]));
    if (item->detail.len)
        jw_str(w, "detail", item->detail);
    if (item->origin.len && can[CAN_LABEL_DETAILS]) {
        jw_object(w, "labelDetails");
        jw_str(w, "description", item->origin);
        jw_end_object(w);
    }
    if (item->filter.len)
        jw_str(w, "filterText", item->filter);
    write_sort_text(w, index);
    write_insertion(w, subject, item, target);
    const struct edit others[] = { item->extra, item->lead_in };
    size_t count = (item->extra.text.len > 0) + (item->lead_in.text.len > 0);
    if (count)
        write_edits(w, "additionalTextEdits", subject, others + !item->extra.text.len, count);
    if (item->reopens && can[CAN_TRIGGER_SUGGEST])
        jw_raw(w, "command",
               STR("{\"title\":\"Suggest\",\"command\":\"editor.action.triggerSuggest\"}"));
    else if (item->opens_call && can[CAN_TRIGGER_HELP])
        jw_raw(w, "command",
               STR("{\"title\":\"Help\",\"command\":\"editor.action.triggerParameterHints\"}"));
    jw_uint(w, "data", subject->editor->last_list.number);
    jw_end_object(w);
}

enum status on_completion(struct request *req)
{
    struct subject subject;
    TRY(subject_open_at_position(req, &subject));
    struct completions list = empty_list(&subject, subject.offset);
    if (!is_false_trigger(req, &subject) && !is_left_to_another_server(&subject))
        fill(&subject, &list);

    struct editor *editor = subject.editor;
    editor->last_list.document = subject.document;
    editor->last_list.offset = subject.offset;
    editor->last_list.number++;

    struct target target = { range_json(&subject, list.word) };
    if (list.word.end > list.cursor && !list.replaces_tail && editor->can[CAN_INSERT_OR_REPLACE])
        target.typed = range_json(&subject, (struct span){ list.word.start, list.cursor });

    jw_object(req->out, NULL);
    jw_bool(req->out, "isIncomplete", list.is_incomplete);
    if (editor->can[CAN_DEFAULT_EDIT_RANGE])
        write_defaults(req->out, &target);
    jw_array(req->out, "items");
    for (size_t i = 0; i < list.items.count; i++)
        write_item(req->out, &subject, &list.items.items[i], i, &target);
    jw_end_array(req->out);
    jw_end_object(req->out);
    return STATUS_OK;
}

/* Completes again where the list was made. Typing on has left that place inside the same word. */
static struct str find_markdown(struct subject *subject, const json_t *item)
{
    struct line_cursor cursor = ruler_of_source(subject->editor, subject->analysis.source).cursor;
    struct position place = line_cursor_position(&cursor, subject->editor->last_list.offset);
    struct completions list = empty_list(subject, line_cursor_offset(&cursor, place));
    list.wants_markdown = true;
    list.only_label =
        json_get_str(item, json_object_get(item, "filterText") ? "filterText" : "label");
    fill(subject, &list);

    for (size_t i = 0; i < list.items.count; i++) {
        if (str_eq(list.items.items[i].detail, json_get_str(item, "detail")))
            return list.items.items[i].markdown;
    }
    return (struct str){ 0 };
}

enum status on_completion_resolve(struct request *req)
{
    struct editor *editor = editor_of(req);
    struct document *document = editor->last_list.document;
    json_int_t number = json_get_int(req->params, "data");
    if (!document || number != editor->last_list.number ||
        json_object_get(req->params, "documentation")) {
        if (req->params)
            jw_value(req->out, NULL, req->params);
        return STATUS_OK;
    }
    TRY(workspace_update(editor, document->workspace));
    struct subject subject = subject_of_document(editor, document, req->arena);

    const char *key;
    json_t *value;
    jw_object(req->out, NULL);
    json_object_foreach((json_t *)req->params, key, value) {
        jw_key(req->out, str_from(key));
        jw_value(req->out, NULL, value);
    }
    write_markup(req->out, "documentation", &subject, CAN_COMPLETION_MARKDOWN,
                 find_markdown(&subject, req->params));
    jw_end_object(req->out);
    return STATUS_OK;
}
