/* paths.c: the rules for names, paths and types. */
#include "lang/sobakasu/syntax/parser.h"

struct str sbk_take_quotes(struct parser *p)
{
    sbk_later_form(p, CODE_STRAY_CHARACTER, "back-quoted names");
    return sbk_unquoted(token_text(p));
}

struct name sbk_parse_name(struct parser *p, struct node *node, const char *what)
{
    const struct token *token = &p->lexer.token;
    if (at(p, TOKEN_NAME))
        return take_name(p, node);
    bool is_keyword = token_is_word(current(p)) && !token_is_name(current(p));
    if (is_keyword && !token->starts_line) {
        struct str word = token_text(p);
        bool has_quotes = p->dialect != DIALECT_EARLIER;
        struct diagnostic *diagnostic = sbk_syntax_error(
            p, token->span, CODE_UNEXPECTED_TOKEN, "'%.*s' is a keyword; %s", STR_ARG(word),
            has_quotes ? "as a name it needs back-quotes" : "choose another name");
        if (has_quotes)
            sbk_offer(p, diagnostic, token->span, arena_printf(p->arena, "`%.*s`", STR_ARG(word)));
    } else if (!token_is_name(current(p)) || sbk_at_declaration_line(p)) {
        sbk_expected(p, what);
        return (struct name){ .span = { p->previous_end, p->previous_end } };
    } else {
        sbk_check_reserved(p);
    }
    return take_name(p, node);
}

struct node *sbk_parse_name_node(struct parser *p, const char *what)
{
    struct node *node = new_node(p, NODE_NAME, here(p));
    node->path.token = TOKEN_NAME;
    node->path.name = sbk_parse_name(p, node, what);
    return finish(p, node);
}

/* member = IDENT | "new" | "Self" | INT */
struct name sbk_parse_member_name(struct parser *p, struct node *node, const char *what)
{
    bool is_index = at(p, TOKEN_LITERAL) && p->lexer.token.literal == TYPE_I32;
    if (is_index || at(p, TOKEN_NEW) || at(p, TOKEN_SELF_TYPE))
        return take_name(p, node);
    return sbk_parse_name(p, node, what);
}

static void take_mark(struct parser *p, struct name *name, bool is_cursor)
{
    if (name->text.len && name->text.ptr + name->text.len == token_text(p).ptr)
        name->text.len++;
    else
        name->text = arena_concat(p->arena, name->text, STR("?"));
    name->span.end = p->lexer.token.span.end;
    if (is_cursor)
        p->syntax->cursor->word = name->span;
    advance(p);
    if (at(p, TOKEN_QUESTION))
        sbk_syntax_error(p, p->lexer.token.span, CODE_QUESTION_TWICE,
                         "a name ends in one '?' at most");
    else if (at(p, TOKEN_NAME) && here(p) == p->previous_end && !p->lexer.token.is_cursor)
        sbk_syntax_error(p, name->span, CODE_QUESTION_INSIDE, "'?' can only end a name");
}

void sbk_take_name_suffix(struct parser *p, struct name *name, bool is_cursor)
{
    if (at(p, TOKEN_QUESTION))
        take_mark(p, name, is_cursor);
    if (at(p, TOKEN_NOT) && here(p) == p->previous_end) {
        sbk_syntax_error(p, p->lexer.token.span, CODE_BANG_NAME,
                         "a name cannot end in '!'; remove it");
        advance(p);
    }
}

void sbk_refuse_question_mark(struct parser *p)
{
    if (!at(p, TOKEN_QUESTION))
        return;
    sbk_syntax_error(p, p->lexer.token.span, CODE_QUESTION_MISPLACED,
                     "only the name of a function can end in '?'; remove it");
    advance(p);
}

struct node *sbk_parse_member(struct parser *p, const struct node *base)
{
    struct node *node = new_node(p, NODE_MEMBER, base->span.start);
    node->path.base = base;
    node->path.token = current(p);
    node->path.separator_start = here(p);
    advance(p);
    if (at(p, TOKEN_NAME))
        node->path.name = take_name(p, node);
    else
        node->path.name = sbk_parse_member_name(p, node, "a name");
    return finish(p, node);
}

/* path = (IDENT | "Self") {("::" | "." | "+") IDENT} */
struct node *sbk_parse_path(struct parser *p, const char *what, enum path_style style)
{
    struct node *node;
    if (at(p, TOKEN_SELF_TYPE)) {
        node = new_node(p, NODE_NAME, here(p));
        node->path.token = TOKEN_SELF_TYPE;
        node->path.name = take_name(p, node);
        finish(p, node);
    } else {
        node = sbk_parse_name_node(p, what);
    }
    for (unsigned count = 0; count < SBK_NESTING_LIMIT; count++) {
        if (at(p, TOKEN_PLUS) && style != PATH_OF_TYPE)
            sbk_later_form(p, CODE_UNEXPECTED_TOKEN, "'+' before a nested type");
        else if (!at(p, TOKEN_COLONS) && !at(p, TOKEN_DOT))
            break;
        else if (style != PATH_AFTER_NEW || p->dialect == DIALECT_EARLIER)
            sbk_check_separator(p, style == PATH_OF_CLR_TYPE);
        node = sbk_parse_member(p, node);
        if (ascii_is_digit(p->lexer.text[node->path.name.span.start]))
            sbk_syntax_error(p, node->path.name.span, CODE_UNEXPECTED_TOKEN,
                             "expected a name, found a number");
    }
    return node;
}

bool sbk_angle_list_continues(struct parser *p)
{
    if (take(p, TOKEN_COMMA) && !sbk_cut_angle(&p->lexer))
        return true;
    if (p->dialect == DIALECT_EARLIER && at(p, TOKEN_GREATER_EQUAL))
        sbk_offer(p,
                  sbk_flaw(p, p->lexer.token.span, CODE_UNEXPECTED_TOKEN,
                           "'>=' is one token; put a space after the '>'"),
                  p->lexer.token.span, STR("> ="));
    sbk_cut_angle(&p->lexer);
    sbk_expect(p, TOKEN_GREATER);
    return false;
}

/* targs = "<" LT(type) ">" */
struct node *sbk_parse_type_arguments(struct parser *p, const struct node *base)
{
    struct node *node = new_node(p, NODE_GENERIC, base->span.start);
    node->generic.base = base;
    advance(p);
    struct node_list arguments = { &node->generic.arguments };
    do
        append_node(&arguments, sbk_parse_type(p));
    while (sbk_angle_list_continues(p));
    return finish(p, node);
}

struct node *sbk_parse_tuple(struct parser *p, struct node *(*rule)(struct parser *))
{
    struct node *node = new_node(p, NODE_TUPLE, here(p));
    advance(p);
    struct node_list items = { &node->items };
    for (bool more = !at(p, TOKEN_CLOSE_PAREN); more;) {
        append_node(&items, rule(p));
        if (!node->items->next && !at(p, TOKEN_COMMA))
            node->kind = NODE_GROUP;
        more = take(p, TOKEN_COMMA) && !at(p, TOKEN_CLOSE_PAREN);
    }
    sbk_close_list(p, TOKEN_CLOSE_PAREN);
    return finish(p, node);
}

struct node *sbk_parse_named_type(struct parser *p, enum path_style style)
{
    struct node *node = sbk_parse_path(p, "a type", style);
    sbk_refuse_question_mark(p);
    return at(p, TOKEN_LESS) ? sbk_parse_type_arguments(p, node) : node;
}

/* type = path [targs] | "[" type "]" | "(" [LT(type)] ")" */
struct node *sbk_parse_type(struct parser *p)
{
    if (!descend(p))
        return new_node(p, NODE_ERROR, here(p));
    struct node *node;
    if (at(p, TOKEN_OPEN_PAREN)) {
        node = sbk_parse_tuple(p, sbk_parse_type);
    } else if (at(p, TOKEN_OPEN_BRACKET)) {
        node = new_node(p, NODE_ARRAY, here(p));
        advance(p);
        node->items = sbk_parse_type(p);
        sbk_close_list(p, TOKEN_CLOSE_BRACKET);
        finish(p, node);
    } else {
        node = sbk_parse_named_type(p, PATH_OF_TYPE);
    }
    p->depth--;
    return node;
}
