/* modifiers.c: what may stand before a declaration's keyword. */
#include "lang/sobakasu/syntax/parser.h"

/* sync = "sync" ["(" ("none" | "linear" | "smooth") ")"] */
static uint8_t parse_sync(struct parser *p)
{
    advance(p);
    if (!take(p, TOKEN_OPEN_PAREN))
        return 1 + SYNC_NONE;
    sbk_at_place(p, PLACE_SYNC_MODE, NULL);
    int mode = str_index(token_text(p), sync_mode_names, SYNC_MODE_COUNT);
    if (mode < 0)
        sbk_expected_as(p, at(p, TOKEN_CLOSE_PAREN) ? CODE_SYNC_COUNT : CODE_SYNC_MODE,
                        "'none', 'linear' or 'smooth'");
    if (take(p, TOKEN_NAME) && !at(p, TOKEN_CLOSE_PAREN))
        sbk_expected_as(p, CODE_SYNC_COUNT, "')' after one mode");
    sbk_close_list(p, TOKEN_CLOSE_PAREN);
    return (uint8_t)(mode + 1);
}

/* In a state block `pub` may be the member's name. */
static bool at_public(const struct parser *p, enum cursor_place place)
{
    if (!at(p, TOKEN_PUBLIC))
        return false;
    enum token_kind next = place == PLACE_STATE ? sbk_peek(p).kind : TOKEN_END;
    return next != TOKEN_COLON && next != TOKEN_ASSIGN;
}

static void parse_public_and_sync(struct parser *p, enum cursor_place place,
                                  struct modifiers *modifiers)
{
    while (at_public(p, place) || at(p, TOKEN_SYNC)) {
        struct span span = p->lexer.token.span;
        struct span *slot = at(p, TOKEN_SYNC) ? &modifiers->sync : &modifiers->public;
        if (is_written(*slot))
            sbk_flaw(p, span, CODE_MODIFIER_TWICE, "this modifier is written twice; remove one");
        else if (is_written(modifiers->sync))
            sbk_flaw(p, span, CODE_MODIFIER_ORDER,
                     "this modifier is out of place; move it before 'sync'");
        *slot = span;
        if (!sbk_take_keyword(p, TOKEN_PUBLIC, sbk_stray_code(place)))
            modifiers->sync_mode = parse_sync(p);
    }
}

/* The compiler looks for each built-in type, and for two more. */
static void parse_item_name(struct parser *p)
{
    static const char *const others[] = { "maybe", "network_event_target" };
    if (!at(p, TOKEN_LITERAL) || p->lexer.token.literal != TYPE_STRING || p->lexer.token.problem) {
        sbk_expected(p, "the item's name as a string");
        return;
    }
    struct str name = str_slice(p->syntax->text, here(p) + 1, p->lexer.token.span.end - 1);
    int other = str_index(name, others, COUNT_OF(others));
    type_id item = other >= 0 ? TYPE_F64 + 1 + (type_id)other : sbk_builtin_named(name);
    if (p->dialect == DIALECT_TODAY && item == NO_ID)
        sbk_flaw(
            p, p->lexer.token.span, CODE_MEMBER_UNBOUND,
            "unknown language item; write \"maybe\", \"network_event_target\" or a built-in type");
    else if (p->dialect == DIALECT_TODAY && (p->language_items >> item & 1))
        sbk_flaw(p, p->lexer.token.span, CODE_MEMBER_BOUND,
                 "another type is this language item already; remove one");
    p->language_items |= item == NO_ID ? 0 : 1U << item;
    advance(p);
}

/* ["language" "item" STRING] ["public"] [sync] ["static"] */
struct modifiers sbk_parse_modifiers(struct parser *p, enum cursor_place place)
{
    struct modifiers modifiers = { 0 };
    struct span first = p->lexer.token.span;
    if (place == PLACE_FILE && sbk_take_keyword(p, TOKEN_LANGUAGE, CODE_NO_DECLARATION)) {
        modifiers.item = first;
        take(p, TOKEN_ITEM);
        parse_item_name(p);
    }
    parse_public_and_sync(p, place, &modifiers);
    if (place == PLACE_IMPLEMENTATION && at(p, TOKEN_STATIC)) {
        modifiers.is_static = p->lexer.token.span;
        p->spellings |= SPELLS_STATIC;
        advance(p);
    }
    return modifiers;
}

void sbk_check_modifiers(struct parser *p, const struct modifiers *modifiers, enum decl_kind kind)
{
    bool is_type = kind >= DECL_TYPE && kind <= DECL_IMPLEMENTATION;
    bool is_closed = kind == DECL_EVENT || kind == DECL_STATE_BLOCK || kind == DECL_BEHAVIOR ||
                     (kind == DECL_RECEIVER && p->dialect == DIALECT_EARLIER);
    if (is_written(modifiers->item) && !is_type)
        sbk_flaw(p, modifiers->item, CODE_LANGUAGE_ITEM, "only a type can be a language item");
    if (is_written(modifiers->public) && is_closed)
        sbk_offer(p,
                  sbk_flaw(p, modifiers->public, CODE_MODIFIER_MISPLACED,
                           "this cannot be public; remove the word"),
                  modifiers->public, STR(""));
    if (is_written(modifiers->sync) && kind != DECL_STATE)
        sbk_flaw(p, modifiers->sync,
                 kind == DECL_CONST ? CODE_SYNC_CONSTANT
                 : is_type          ? CODE_NO_DECLARATION
                                    : CODE_MODIFIER_MISPLACED,
                 "only a state member can be synchronized; remove 'sync'");
}
