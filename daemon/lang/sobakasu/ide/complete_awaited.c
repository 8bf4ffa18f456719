/* complete_awaited.c: the members that an unfinished behavior uses and has yet to declare.
 *
 * Someone who writes from the top down calls `state.apply()` before `function apply` exists. Once
 * the behavior has its `}`, such a name is a mistake and is not offered.
 */
#include "lang/sobakasu/ide/completer.h"

static bool lacks_its_end(const struct completer *cx, const struct decl *behavior)
{
    return behavior && behavior->kind == DECL_BEHAVIOR &&
           behavior->body.end == cx->module->syntax.text.len;
}

/* A use as written: `send` `state` `.` name `(` `state`, where only the middle must be there. */
struct use {
    struct str name;
    bool is_sent, is_call, takes_state;
};

/* The lexer is at `state` or `behavior`. The name is empty if no member follows. */
static struct use read_use(const struct completer *cx, struct lexer lexer, bool is_sent)
{
    bool is_state = lexer.token.kind == TOKEN_STATE;
    sbk_lex(&lexer);
    if (lexer.token.kind != (is_state ? TOKEN_DOT : TOKEN_COLONS))
        return (struct use){ 0 };
    sbk_lex(&lexer);
    struct span word = lexer.token.span;
    if (!token_is_name(lexer.token.kind) || lexer.token.starts_line ||
        word.end >= cx->list->word.start)
        return (struct use){ 0 };
    struct str name = sbk_unquoted(span_text(cx->module->syntax.text, word));
    sbk_lex(&lexer);
    bool asks = lexer.token.kind == TOKEN_QUESTION;
    if (asks) {
        name = arena_concat(cx->arena, name, STR("?"));
        sbk_lex(&lexer);
    }
    bool has_arguments = lexer.token.kind == TOKEN_OPEN_PAREN;
    sbk_lex(&lexer);
    return (struct use){ name, is_sent, !is_state || asks || has_arguments,
                         is_state || (has_arguments && lexer.token.kind == TOKEN_STATE) };
}

void sbk_offer_awaited(struct completer *cx, enum meaning through)
{
    const struct decl *behavior = cx->owner->parent;
    if (!lacks_its_end(cx, behavior))
        return;
    struct span before = { behavior->body.start, cx->list->word.start };
    struct lexer lexer = sbk_lexer(cx->module->syntax.text, before, NO_CURSOR);
    for (enum token_kind previous = TOKEN_END; lexer.token.kind != TOKEN_END; sbk_lex(&lexer)) {
        bool is_sent = previous == TOKEN_SEND;
        previous = lexer.token.kind;
        if (previous != TOKEN_STATE && previous != TOKEN_BEHAVIOR)
            continue;
        struct use use = read_use(cx, lexer, is_sent);
        bool is_reached = through == MEANS_STATE ? use.takes_state : use.is_call;
        if (is_reached && (use.is_sent || !cx->is_sent) &&
            !map_find(&cx->module->behavior_names, use.name) && sbk_claim(cx, use.name))
            sbk_offer_item(cx, (struct completion){ use.name,
                                                    use.is_call ? SYMBOL_FUNCTION : SYMBOL_PROPERTY,
                                                    RANK_UNIMPORTED, STR("not declared yet") });
    }
}
