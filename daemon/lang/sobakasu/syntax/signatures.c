/* signatures.c: what follows the keyword of a struct, an enum, a function, an event or a receiver.
 */
#include "lang/sobakasu/syntax/parser.h"

/* ---- Types ---- */

/* generics = "<" [LT(IDENT)] ">" */
void sbk_parse_generics(struct parser *p, struct decl *owner)
{
    if (!take(p, TOKEN_LESS) || take(p, TOKEN_GREATER))
        return;
    struct siblings list = { owner, &owner->generics };
    do {
        struct decl *parameter = sbk_add_decl(p, &list, DECL_TYPE_PARAMETER);
        sbk_parse_decl_name(p, parameter, "a type parameter");
        sbk_finish_decl(p, parameter);
    } while (sbk_angle_list_continues(p));
}

/* Takes `= extern`, if an `=` is there. */
static bool take_extern_sign(struct parser *p, const struct decl *decl)
{
    if (!take(p, TOKEN_ASSIGN))
        return false;
    if (!sbk_at_place(p, PLACE_BINDING, decl))
        return sbk_expect(p, TOKEN_EXTERN);
    advance(p);
    return false;
}

void sbk_parse_bound(struct parser *p, struct decl *decl)
{
    if (take_extern_sign(p, decl))
        decl->value = sbk_parse_path(p, "a .NET type name", PATH_OF_CLR_TYPE);
}

/* ["=" "extern" member] */
static void parse_bound_member(struct parser *p, struct decl *decl)
{
    if (at(p, TOKEN_ASSIGN) && p->dialect == DIALECT_EARLIER && !decl->parent->value)
        sbk_expected(p, "','");
    if (!take_extern_sign(p, decl))
        return;
    struct node *node = new_node(p, NODE_NAME, here(p));
    node->path.token = TOKEN_NAME;
    node->path.name = sbk_parse_member_name(p, node, "a .NET member name");
    decl->value = finish(p, node);
}

/* "{" [LT(item)] "}" */
static void parse_braced_items(struct parser *p, struct decl *owner,
                               void (*rule)(struct parser *, struct siblings *))
{
    if (!sbk_expect(p, TOKEN_OPEN_BRACE))
        return;
    owner->body.start = p->previous_end;
    struct siblings list = { owner, &owner->members };
    for (bool more = !at(p, TOKEN_CLOSE_BRACE); more;) {
        sbk_take_doc(p);
        rule(p, &list);
        more = sbk_list_continues(p, TOKEN_CLOSE_BRACE);
    }
    owner->body.end = here(p);
    sbk_close_list(p, TOKEN_CLOSE_BRACE);
}

/* field = IDENT ":" type ["=" "extern" member] */
static void parse_field(struct parser *p, struct siblings *list)
{
    struct decl *decl = sbk_add_decl(p, list, DECL_FIELD);
    decl->flags = DECL_IS_PUBLIC;
    if (sbk_parse_decl_name(p, decl, "a field name") && sbk_expect(p, TOKEN_COLON)) {
        decl->annotation = sbk_parse_type(p);
        parse_bound_member(p, decl);
    }
    sbk_finish_decl(p, decl);
}

/* "(" [LT(type)] ")" */
static void parse_payload(struct parser *p, struct decl *variant)
{
    struct siblings list = { variant, &variant->parameters };
    variant->list.start = here(p);
    advance(p);
    for (bool more = !at(p, TOKEN_CLOSE_PAREN); more;) {
        struct decl *item = sbk_add_decl(p, &list, DECL_PARAMETER);
        item->annotation = sbk_parse_type(p);
        sbk_finish_decl(p, item);
        more = take(p, TOKEN_COMMA) && !at(p, TOKEN_CLOSE_PAREN);
    }
    sbk_close_list(p, TOKEN_CLOSE_PAREN);
    variant->list.end = p->previous_end;
}

/* variant = (IDENT | "Self") [payload | "{" [LT(field)] "}"] ["=" "extern" member] */
static void parse_variant(struct parser *p, struct siblings *list)
{
    struct decl *decl = sbk_add_decl(p, list, DECL_VARIANT);
    decl->flags = DECL_IS_PUBLIC | DECL_IS_STATIC;
    if (at(p, TOKEN_SELF_TYPE) && p->dialect != DIALECT_EARLIER)
        p->lexer.token.kind = TOKEN_NAME;
    sbk_parse_decl_name(p, decl, "a variant name");
    if (at(p, TOKEN_OPEN_BRACE)) {
        decl->flags |= DECL_IS_RECORD;
        parse_braced_items(p, decl, parse_field);
    } else if (at(p, TOKEN_OPEN_PAREN)) {
        decl->flags |= DECL_IS_POSITIONAL;
        parse_payload(p, decl);
    }
    parse_bound_member(p, decl);
    sbk_finish_decl(p, decl);
}

/* IDENT [generics] [bound] "{" [LT(field) | LT(variant)] "}" */
void sbk_parse_aggregate(struct parser *p, struct decl *decl)
{
    sbk_parse_decl_name(p, decl, "a type name");
    sbk_parse_generics(p, decl);
    if (at(p, TOKEN_ASSIGN))
        sbk_later_form(p, CODE_UNEXPECTED_TOKEN, "bound structs and enums");
    sbk_parse_bound(p, decl);
    parse_braced_items(p, decl, decl->kind == DECL_ENUM ? parse_variant : parse_field);
}

/* ---- Routines ---- */

static bool has_parameters(const struct decl *routine)
{
    return routine->parameters || (routine->flags & (DECL_TAKES_SELF | DECL_TAKES_STATE));
}

/* ["mutable"] "self" */
static void parse_self(struct parser *p, struct siblings *list)
{
    struct decl *routine = list->parent;
    if (sbk_take_keyword(p, TOKEN_MUTABLE, CODE_UNEXPECTED_TOKEN))
        routine->flags |= DECL_IS_MUTABLE;
    struct span span = p->lexer.token.span;
    advance(p);
    bool is_typed = take(p, TOKEN_COLON);
    const struct node *type = is_typed ? sbk_parse_type(p) : NULL;
    bool is_member = routine->parent && routine->parent->kind != DECL_BEHAVIOR;
    if (p->dialect == DIALECT_EARLIER && is_typed && !is_member) {
        /* It compiles, as a parameter that nothing can name. */
        struct decl *decl = sbk_add_decl(p, list, DECL_PARAMETER);
        decl->annotation = type;
        decl->span = (struct span){ span.start, p->previous_end };
        return;
    }
    if (p->dialect == DIALECT_EARLIER)
        sbk_flaw(p, span, is_typed ? CODE_SELF_DECLARED : CODE_UNEXPECTED_TOKEN,
                 "in the installed Sobakasu 'self' is implicit; leave it out");
    else if (is_typed)
        sbk_flaw(p, span, CODE_TYPED_SELF, "'self' is written without a type");
    else if (has_parameters(routine))
        sbk_flaw(p, span, CODE_LATE_SELF, "'self' must be the first parameter");

    routine->flags |= DECL_TAKES_SELF;
    p->spellings |= SPELLS_SELF_PARAMETER;
}

/* "state" | ["mutable"] "self" | (IDENT | "type") ":" type */
static void parse_parameter(struct parser *p, struct siblings *list)
{
    struct decl *routine = list->parent;
    if (at(p, TOKEN_SELF) || (at(p, TOKEN_MUTABLE) && sbk_peek(p).kind == TOKEN_SELF)) {
        parse_self(p, list);
        return;
    }
    if (at(p, TOKEN_STATE) && sbk_peek(p).kind != TOKEN_COLON) {
        sbk_later_form(p, CODE_UNEXPECTED_TOKEN, "'state' parameter");
        if (has_parameters(routine))
            sbk_flaw(p, p->lexer.token.span, CODE_LATE_STATE,
                     "'state' must be the first parameter");
        routine->flags |= DECL_TAKES_STATE;
        advance(p);
        return;
    }
    if (!has_parameters(routine))
        sbk_at_place(p, PLACE_FIRST_PARAMETER, routine);
    if (at(p, TOKEN_TYPE))
        p->lexer.token.kind = TOKEN_NAME;
    struct decl *decl = sbk_add_decl(p, list, DECL_PARAMETER);
    if (sbk_parse_decl_name(p, decl, "a parameter name")) {
        sbk_refuse_question_mark(p);
        if (sbk_expect(p, TOKEN_COLON))
            decl->annotation = sbk_parse_type(p);
    }
    sbk_finish_decl(p, decl);
}

static void parse_parameters(struct parser *p, struct decl *routine)
{
    routine->list = (struct span){ p->previous_end, p->previous_end };
    if (!at(p, TOKEN_OPEN_PAREN))
        return;
    routine->list.start = here(p);
    advance(p);
    struct siblings list = { routine, &routine->parameters };
    for (bool more = !at(p, TOKEN_CLOSE_PAREN); more;) {
        parse_parameter(p, &list);
        more = sbk_list_continues(p, TOKEN_CLOSE_PAREN);
    }
    sbk_close_list(p, TOKEN_CLOSE_PAREN);
    routine->list.end = p->previous_end;
}

/* An event's result follows `:`, and a function's `->`. */
static void parse_result(struct parser *p, struct decl *routine)
{
    if (!at(p, TOKEN_ARROW) && !at(p, TOKEN_COLON))
        return;
    struct span sign = p->lexer.token.span;
    bool is_event = routine->kind == DECL_EVENT, has_list = routine->list.end > routine->list.start;
    if (routine->kind == DECL_RECEIVER && at(p, TOKEN_ARROW)) {
        sbk_syntax_error(p, sign, CODE_RECEIVER_RESULT,
                         "a receiver has no result; remove '->' and the type");
    } else if (is_event != at(p, TOKEN_COLON)) {
        struct diagnostic *diagnostic = sbk_syntax_error(
            p, sign, has_list ? CODE_UNEXPECTED_TOKEN : CODE_PARAMETER_PARENTHESES,
            "the result type of an event follows ':', and that of a function '->'%s",
            has_list ? "" : "; parameters stand in parentheses");
        if (routine->kind != DECL_RECEIVER)
            sbk_offer(p, diagnostic, (struct span){ p->previous_end, sign.end },
                      is_event ? STR(":") : STR(" ->"));
    }
    advance(p);
    routine->annotation = sbk_parse_type(p);
}

/* [params] [result] (block | binding) */
static void parse_signature_and_body(struct parser *p, struct decl *routine)
{
    parse_parameters(p, routine);
    parse_result(p, routine);
    if (routine->kind == DECL_FUNCTION && take(p, TOKEN_ASSIGN)) {
        routine->flags |= DECL_IS_BINDING;
    } else if (!at(p, TOKEN_OPEN_BRACE)) {
        if (p->previous_end == routine->list.start)
            sbk_expected_as(p, CODE_PARAMETER_PARENTHESES, "'{', or parameters in parentheses");
        sbk_expect(p, TOKEN_OPEN_BRACE);
        while (!p->lexer.token.starts_line && !at(p, TOKEN_END) && !at(p, TOKEN_OPEN_BRACE) &&
               !at(p, TOKEN_CLOSE_BRACE))
            advance(p);
        if (!at(p, TOKEN_OPEN_BRACE))
            return;
    }
    sbk_skip_body(p, routine);
}

static bool at_operator_name(const struct parser *p)
{
    return token_is_operator(current(p)) || at(p, TOKEN_ASSIGN) || at(p, TOKEN_COMPOUND_ASSIGN);
}

/* BINOP | "@" UNOP */
static void parse_operator_name(struct parser *p, struct decl *decl)
{
    uint32_t start = here(p);
    bool is_unary = take(p, TOKEN_AT);
    decl->flags |= DECL_IS_OPERATOR;
    if (at_operator_name(p))
        decl->name = take_name(p, NULL);
    else
        sbk_expected(p, "an operator");
    if (is_unary)
        decl->name.text = arena_concat(p->arena, STR("@"), decl->name.text);
    decl->name.span = (struct span){ start, p->previous_end };
}

/* fname = IDENT ["?"] | "new" | "Self" | operator */
void sbk_parse_function(struct parser *p, struct decl *decl)
{
    if (at(p, TOKEN_AT) || at_operator_name(p))
        parse_operator_name(p, decl);
    else if (at(p, TOKEN_NEW) || at(p, TOKEN_SELF_TYPE))
        decl->name = take_name(p, NULL);
    else if (sbk_parse_decl_name(p, decl, "a function name"))
        take_question_mark(p, &decl->name, false);
    if (at(p, TOKEN_LESS))
        sbk_later_form(p, CODE_PARAMETER_PARENTHESES, "generic functions");
    sbk_parse_generics(p, decl);
    parse_signature_and_body(p, decl);
}

void sbk_parse_handler(struct parser *p, struct decl *decl)
{
    if (decl->kind == DECL_EVENT)
        sbk_at_place(p, PLACE_EVENT, decl);
    sbk_parse_decl_name(p, decl, "an event name");
    sbk_refuse_question_mark(p);
    parse_signature_and_body(p, decl);
}
