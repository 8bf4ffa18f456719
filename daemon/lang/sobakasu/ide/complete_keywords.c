/* complete_keywords.c: keywords, their snippets, labels and events, in the dialect that is needed.
 */
#include "lang/markup.h"
#include "lang/sobakasu/check/events.h"
#include "lang/sobakasu/ide/completer.h"

#define BLOCK " {\n\t$0\n}"

/* `snippet`, which may be NULL, is what follows the word. */
void sbk_offer_keyword(struct completer *cx, const char *word, const char *snippet, enum rank rank)
{
    struct completion item = { str_from(word), SYMBOL_KEYWORD, rank };
    if (!sbk_claim(cx, item.label))
        return;
    bool ends_line = cx->next == TOKEN_END || cx->next == TOKEN_CLOSE_BRACE;
    if (snippet && ends_line && *snippet) {
        item.snippet = arena_printf(cx->arena, "%s%s", word, snippet);
    } else if (snippet && ends_line) { /* what comes next is best completed too */
        item.text = arena_printf(cx->arena, "%s ", word);
        item.reopens = true;
    }
    sbk_offer_item(cx, item);
}

static void offer(struct completer *cx, const char *word, const char *snippet)
{
    sbk_offer_keyword(cx, word, snippet, RANK_KEYWORD);
}

static bool is_in_loop(const struct completer *cx)
{
    for (const struct local *local = cx->typed->scope; local; local = local->outer) {
        if (local->decl->kind == DECL_LABEL)
            return true;
    }
    return false;
}

void sbk_offer_labels(struct completer *cx)
{
    for (const struct local *local = cx->typed->scope; local; local = local->outer) {
        struct str label = local->decl->name.text;
        if (local->decl->kind == DECL_LABEL && sbk_claim(cx, label))
            sbk_offer_item(
                cx, (struct completion){ label, SYMBOL_LABEL, RANK_EXPECTED, .text = label });
    }
}

void sbk_offer_expression_keywords(struct completer *cx)
{
    const struct decl *owner = cx->owner;
    if (owner->flags & DECL_TAKES_SELF)
        sbk_offer_keyword(cx, "self", NULL, RANK_NEAR);
    if (owner->flags & DECL_TAKES_STATE)
        sbk_offer_keyword(cx, "state", NULL, RANK_NEAR);
    if (cx->follows_extern) {
        offer(cx, "new", "");
        return;
    }
    enum rank rank = cx->expected == TYPE_BOOL ? RANK_NEAR : RANK_KEYWORD;
    sbk_offer_keyword(cx, "true", NULL, rank);
    sbk_offer_keyword(cx, "false", NULL, rank);
    offer(cx, "extern", "");
    if (owner->kind == DECL_STATE && owner->parent && (owner->flags & DECL_IS_PUBLIC))
        sbk_offer_keyword(cx, "field", NULL, RANK_EXPECTED);
    if (owner->kind < DECL_FUNCTION)
        return;
    offer(cx, "let", " ${1:name} = $0;");
    offer(cx, "if", " ${1:condition}" BLOCK);
    offer(cx, "else", BLOCK);
    offer(cx, "match", " ${1:value}" BLOCK);
    offer(cx, "while", " ${1:condition}" BLOCK);
    offer(cx, "loop", BLOCK);
    offer(cx, "return", NULL);
    if (is_in_loop(cx)) {
        offer(cx, "break", NULL);
        offer(cx, "continue", NULL);
        offer(cx, "redo", NULL);
    }
    bool in_behavior = owner->parent && owner->parent->kind == DECL_BEHAVIOR;
    if (in_behavior)
        offer(cx, "behavior", NULL);
    if (in_behavior || (!cx->wording.has_blocks && cx->module->is_script))
        offer(cx, "send", " $1 to ${2:all};");
}

static enum rank rank_of_event(struct str name)
{
    static const char *const common[] = { "interact", "start", "update" };
    return str_index(name, common, COUNT_OF(common)) >= 0 ? RANK_EXPECTED : RANK_NEAR;
}

static void offer_events(struct completer *cx, const struct decl *handler)
{
    decl_foreach(other,
                 handler->parent ? handler->parent->members : cx->module->syntax.declarations) {
        if (other->kind == DECL_EVENT && other != handler)
            sbk_claim(cx, other->name.text);
    }
    struct udon_events events = events_built_in();
    for (size_t i = 0; i < events.count; i++) {
        const struct udon_event *event = &events.items[i];
        struct str name = str_from_optional(event->sobakasu_name);
        if (sbk_event_named(name) != event || !sbk_claim(cx, name))
            continue;
        struct buf signature = { .arena = cx->arena }, markdown = { .arena = cx->arena };
        sbk_append_event_signature(&signature, event, handler->parent);
        if (cx->list->wants_markdown)
            markdown_text(&markdown, str_from(event->summary));
        struct completion item = { name, SYMBOL_EVENT, rank_of_event(name), buf_str(&signature),
                                   .markdown = buf_str(&markdown) };
        if (cx->next != TOKEN_OPEN_PAREN)
            item.text = arena_concat(cx->arena, name, item.detail);
        if (cx->next != TOKEN_OPEN_PAREN && !handler->body.end)
            item.snippet = arena_concat(cx->arena, item.text, STR(BLOCK));
        sbk_offer_item(cx, item);
    }
}

static void offer_handlers(struct completer *cx, bool in_behavior)
{
    offer(cx, "on", "");
    offer(cx, "receive", in_behavior ? " ${1:name}(state$2)" BLOCK : " ${1:name}" BLOCK);
}

static void offer_top_level(struct completer *cx)
{
    const struct wording *wording = &cx->wording;
    offer(cx, "use", "");
    offer(cx, "const", " ${1:NAME} = $0;");
    offer(cx, wording->function, " ${1:name}($2)" BLOCK);
    offer(cx, "struct", " ${1:Name}" BLOCK);
    offer(cx, "enum", " ${1:Name}" BLOCK);
    offer(cx, wording->implementation, " ${1:Type}" BLOCK);
    if (wording->has_explicit_self)
        offer(cx, "type", " ${1:Name} = extern $0;");
    if (!cx->module->is_script) {
        offer(cx, wording->module, " ${1:name};");
    } else if (wording->has_blocks) {
        offer(cx, "state", BLOCK);
        offer(cx, "behavior", BLOCK);
    } else {
        offer(cx, "state", " ${1:name} = $0;");
        offer(cx, "sync", NULL);
        offer_handlers(cx, false);
    }
}

static void offer_first_parameter(struct completer *cx, const struct decl *function)
{
    if (function->parent && function->parent->kind == DECL_BEHAVIOR) {
        offer(cx, "state", NULL);
    } else if (function->parent && cx->wording.has_explicit_self) {
        offer(cx, "self", NULL);
        offer(cx, cx->wording.mutable, " self");
    }
}

void sbk_offer_place(struct completer *cx)
{
    const struct cursor *cursor = cx->module->syntax.cursor;
    const struct wording *wording = &cx->wording;
    if (cursor->place >= PLACE_FILE && cursor->place <= PLACE_STATE)
        offer(cx, wording->public, NULL);
    switch (cursor->place) {
    case PLACE_FILE:
        offer_top_level(cx);
        break;
    case PLACE_BEHAVIOR:
        offer_handlers(cx, true);
        offer(cx, wording->function, " ${1:name}(state$2)" BLOCK);
        break;
    case PLACE_IMPLEMENTATION:
        offer(cx, wording->function,
              wording->has_explicit_self ? " ${1:name}(self$2)" BLOCK : " ${1:name}($2)" BLOCK);
        if (!wording->has_explicit_self)
            offer(cx, "static", NULL);
        break;
    case PLACE_STATE:
        offer(cx, "sync", NULL);
        break;
    case PLACE_EVENT:
        offer_events(cx, cursor->owner);
        break;
    case PLACE_SYNC_MODE:
        for (size_t mode = 0; mode < SYNC_MODE_COUNT; mode++)
            offer(cx, sync_mode_names[mode], NULL);
        break;
    case PLACE_FIRST_PARAMETER:
        offer_first_parameter(cx, cursor->owner);
        break;
    case PLACE_BINDING:
        offer(cx, "extern", "");
        if (cursor->owner->kind == DECL_FUNCTION)
            offer(cx, "maybe", " extern $0");
        break;
    case PLACE_SEND_TO:
        offer(cx, "to", "");
        break;
    case PLACE_NONE:
        break;
    }
}
