/* complete_keywords.c: keywords, their snippets, labels and events, in the dialect that is needed.
 */
#include "lang/sobakasu/completer.h"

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
    sbk_offer(cx, item);
}

static void offer(struct completer *cx, const char *word, const char *snippet)
{
    sbk_offer_keyword(cx, word, snippet, RANK_KEYWORD);
}

static bool is_in_loop(const struct site *site)
{
    decl_foreach(local, site->locals)
        if (local->kind == DECL_LABEL)
            return true;
    return false;
}

void sbk_offer_labels(struct completer *cx)
{
    decl_foreach(loop, cx->site.locals)
        if (loop->kind == DECL_LABEL && sbk_claim(cx, loop->name))
            sbk_offer(cx, (struct completion){ loop->name, SYMBOL_LABEL, RANK_EXPECTED,
                                               .text = loop->name });
}

void sbk_offer_expression_keywords(struct completer *cx)
{
    const struct site *site = &cx->site;
    const struct decl *owner = site->owner;
    if (owner->flags & DECL_TAKES_SELF)
        sbk_offer_keyword(cx, "self", NULL, RANK_NEAR);
    if (owner->flags & DECL_TAKES_STATE)
        sbk_offer_keyword(cx, "state", NULL, RANK_NEAR);
    if (site->node->flags & NODE_FOLLOWS_EXTERN) {
        offer(cx, "new", "");
        return;
    }
    enum rank rank = site->expected == &sbk_builtins[TYPE_BOOL] ? RANK_NEAR : RANK_KEYWORD;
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
    if (is_in_loop(site)) {
        offer(cx, "break", NULL);
        offer(cx, "continue", NULL);
        offer(cx, "redo", NULL);
    }
    bool in_behavior = owner->parent && owner->parent->kind == DECL_BEHAVIOR;
    if (in_behavior)
        offer(cx, "behavior", NULL);
    if (in_behavior || (!cx->dialect.has_blocks && cx->module->is_script))
        offer(cx, "send", " $1 to ${2:all};");
}

static void offer_events(struct completer *cx, const struct decl *handler)
{
    for (const struct event *event = sbk_events; event->name; event++) {
        struct str name = sbk_event_name(cx->arena, event, cx->dialect.capitalizes_events);
        if (!sbk_claim(cx, name) || sbk_is_handled_elsewhere(handler, event, UINT32_MAX))
            continue;
        struct buf signature = { .arena = cx->arena };
        sbk_append_event_signature(&signature, event, handler->parent);
        if (!signature.len && !cx->dialect.has_blocks)
            buf_puts(&signature, "()");
        struct completion item = { name, SYMBOL_EVENT, RANK_NEAR, buf_str(&signature) };
        if (cx->next != TOKEN_OPEN_PAREN)
            item.text = arena_concat(cx->arena, name, item.detail);
        if (cx->next != TOKEN_OPEN_PAREN && !handler->body.end)
            item.snippet = arena_concat(cx->arena, item.text, STR(BLOCK));
        sbk_offer(cx, item);
    }
}

static void offer_handlers(struct completer *cx, bool in_behavior)
{
    offer(cx, "on", "");
    offer(cx, "receive", in_behavior ? " ${1:name}(state$2)" BLOCK : " ${1:name}" BLOCK);
}

static void offer_top_level(struct completer *cx)
{
    const struct dialect *dialect = &cx->dialect;
    offer(cx, "use", "");
    offer(cx, "const", " ${1:NAME} = $0;");
    offer(cx, dialect->function, " ${1:name}($2)" BLOCK);
    offer(cx, "struct", " ${1:Name}" BLOCK);
    offer(cx, "enum", " ${1:Name}" BLOCK);
    offer(cx, dialect->implementation, " ${1:Type}" BLOCK);
    if (dialect->has_explicit_self)
        offer(cx, "type", " ${1:Name} = extern $0;");
    if (!cx->module->is_script) {
        offer(cx, dialect->module, " ${1:name};");
    } else if (dialect->has_blocks) {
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
    } else if (function->parent && cx->dialect.has_explicit_self) {
        offer(cx, "self", NULL);
        offer(cx, cx->dialect.mutable, " self");
    }
}

void sbk_offer_place(struct completer *cx)
{
    const struct syntax *syntax = &cx->module->syntax;
    const struct dialect *dialect = &cx->dialect;
    if (syntax->place >= PLACE_FILE && syntax->place <= PLACE_STATE)
        offer(cx, dialect->public, NULL);
    switch (syntax->place) {
    case PLACE_FILE:
        offer_top_level(cx);
        break;
    case PLACE_BEHAVIOR:
        offer_handlers(cx, true);
        offer(cx, dialect->function, " ${1:name}(state$2)" BLOCK);
        break;
    case PLACE_IMPLEMENTATION:
        offer(cx, dialect->function,
              dialect->has_explicit_self ? " ${1:name}(self$2)" BLOCK : " ${1:name}($2)" BLOCK);
        if (!dialect->has_explicit_self)
            offer(cx, "static", NULL);
        break;
    case PLACE_STATE:
        offer(cx, "sync", NULL);
        break;
    case PLACE_EVENT:
        offer_events(cx, syntax->place_owner);
        break;
    case PLACE_SYNC_MODE:
        for (size_t mode = 0; mode < SYNC_MODE_COUNT; mode++)
            offer(cx, sync_mode_names[mode], NULL);
        break;
    case PLACE_FIRST_PARAMETER:
        offer_first_parameter(cx, syntax->place_owner);
        break;
    case PLACE_BINDING:
        offer(cx, "extern", "");
        if (syntax->place_owner->kind == DECL_FUNCTION)
            offer(cx, "maybe", " extern $0");
        break;
    case PLACE_SEND_TO:
        offer(cx, "to", "");
        break;
    case PLACE_NONE:
        break;
    }
}
