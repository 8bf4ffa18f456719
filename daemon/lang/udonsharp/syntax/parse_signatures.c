/* parse_signatures.c: what declarations of several kinds have: attributes, parameters, type
 * parameters and the extent of a body. */
#include "lang/udonsharp/syntax/parser.h"

struct us_decl *us_decl_new(struct us_parser *p, enum us_decl_kind kind,
                            const struct us_decl *parent)
{
    struct us_decl *decl = arena_new(p->arena, struct us_decl);
    decl->kind = (uint8_t)kind;
    decl->parent = parent;
    decl->span = decl->name.span = (struct span){ here(p), here(p) };
    return decl;
}

/* {'[' [target ':'] type [arguments] {',' type [arguments]} [','] ']'} */
const struct us_node *us_parse_attributes(struct us_parser *p)
{
    const struct us_node *first = NULL, **tail = &first;
    while (take(p, TK_OPEN_BRACKET)) {
        bool is_targeted = kind_at(p, 0) >= TK_PREDEFINED && kind_at(p, 1) == TK_COLON;
        if (is_targeted) {
            us_advance(p);
            us_advance(p);
        }
        do {
            struct us_node *attribute = us_node_new(p, US_ATTRIBUTE, here(p));
            attribute->flags = is_targeted ? US_IS_TARGETED : 0;
            attribute->call.target = us_parse_type(p, US_TYPE_AFTER_NEW);
            if (at(p, TK_OPEN_PAREN))
                us_parse_arguments(p, attribute);
            append(&tail, finish(p, attribute));
        } while (take(p, TK_COMMA) && !at(p, TK_CLOSE_BRACKET));
        us_expect(p, TK_CLOSE_BRACKET);
    }
    return first;
}

/* Parses a body only to learn where it ends. Its problems are found again with its tree. */
static void try_body(struct us_parser *p, enum us_body_form form)
{
    struct arena discarded = { 0 };
    us_problem_vec unheard = { 0 };
    struct us_parser trial = *p;
    trial.arena = &discarded;
    trial.problems = &unheard;
    trial.is_broken = trial.is_recovering = false;
    if (form == US_BLOCK_BODY)
        us_parse_block(&trial);
    else if (form == US_ARROW_BODY)
        us_parse_expression(&trial);
    else
        us_parse_value(&trial);

    p->tokens = trial.tokens;
    if (trial.is_abandoned && !p->is_abandoned) {
        struct us_problem too_deep = unheard.items[unheard.count - 1];
        for (size_t i = 0; i < unheard.count; i++)
            too_deep = unheard.items[i].code == US_PROBLEM_TOO_DEEP ? unheard.items[i] : too_deep;
        vec_push(p->arena, p->problems, too_deep);
        p->is_broken = p->is_abandoned = true;
    }
    if (trial.is_broken)
        p->error_offset = here(p);
    arena_free(&discarded);
}

void us_pass_body(struct us_parser *p, struct us_decl *decl, enum us_body_form form)
{
    decl->body_form = (uint8_t)form;
    decl->body.start = form == US_BLOCK_BODY ? here(p) : p->tokens.taken_end;
    if (form == US_BLOCK_BODY && p->trusts_braces) {
        struct us_lexer lexer = p->tokens.lexer;
        lexer.at = peek(p, 0)->span.end;
        p->is_broken |= !us_skip_block(&lexer);
        us_tokens_start(p, lexer);
    } else {
        try_body(p, form);
    }
    decl->body.end = p->is_abandoned ? decl->body.start : p->tokens.taken_end;
    if (p->is_abandoned)
        decl->body_form = US_NO_BODY;
}

/* attributes {passing} type name ['=' expression] */
static struct us_decl *parse_parameter(struct us_parser *p, const struct us_decl *owner)
{
    struct us_decl *parameter = us_decl_new(p, US_DECL_PARAMETER, owner);
    parameter->attributes = us_parse_attributes(p);
    while (at(p, TK_REF) || at(p, TK_OUT) || at(p, TK_IN) || at(p, TK_PARAMS) || at(p, TK_THIS))
        parameter->modifiers |= us_advance(p).detail;
    parameter->type = us_parse_type(p, US_TYPE_ALONE);
    parameter->name = us_expect_name(p);
    if (take(p, TK_ASSIGN))
        us_pass_body(p, parameter, US_VALUE_BODY);
    return finish_decl(p, parameter);
}

/* '(' [parameter {',' parameter}] ')'; an indexer's are in square brackets */
void us_parse_parameters(struct us_parser *p, struct us_decl *owner)
{
    enum us_token_kind open = owner->kind == US_DECL_INDEXER ? TK_OPEN_BRACKET : TK_OPEN_PAREN;
    if (!us_expect(p, open))
        return;
    const struct us_decl **tail = &owner->parameters;
    for (bool has_more = !at(p, open + 1); has_more; has_more = take(p, TK_COMMA))
        append_decl(&tail, parse_parameter(p, owner));
    us_expect_closing(p, open + 1);
}

/* ['<' attributes ['in' | 'out'] name {',' ...} '>'] */
void us_parse_type_parameters(struct us_parser *p, struct us_decl *owner)
{
    if (!take(p, TK_LESS))
        return;
    const struct us_decl **tail = &owner->type_parameters;
    do {
        struct us_decl *parameter = us_decl_new(p, US_DECL_TYPE_PARAMETER, owner);
        parameter->attributes = us_parse_attributes(p);
        if (at(p, TK_IN) || at(p, TK_OUT))
            parameter->modifiers = us_advance(p).detail;
        parameter->name = us_expect_name(p);
        append_decl(&tail, finish_decl(p, parameter));
    } while (take(p, TK_COMMA));
    us_expect(p, TK_GREATER);
}

/* 'class' ['?'] | 'struct' | 'unmanaged' | 'notnull' | 'default' | 'new' '(' ')' | type */
static void parse_constraint(struct us_parser *p, struct us_decl *parameter,
                             const struct us_node ***tail)
{
    if (take(p, TK_CLASS)) {
        parameter->modifiers |= US_NEEDS_CLASS;
        take(p, TK_QUESTION);
    } else if (take(p, TK_STRUCT) || take_word(p, "unmanaged")) {
        parameter->modifiers |= US_NEEDS_STRUCT;
    } else if (take(p, TK_NEW)) {
        parameter->modifiers |= US_NEEDS_NEW;
        us_expect(p, TK_OPEN_PAREN);
        us_expect(p, TK_CLOSE_PAREN);
    } else if (!take(p, TK_DEFAULT) && !take_word(p, "notnull")) {
        append(tail, us_parse_type(p, US_TYPE_ALONE));
    }
}

/* {'where' name ':' constraint {',' constraint}} */
void us_parse_constraints(struct us_parser *p, struct us_decl *owner)
{
    while (word_at(p, 0, "where") && kind_at(p, 2) == TK_COLON) {
        us_advance(p);
        struct str name = us_expect_name(p).text;
        struct us_decl unknown = { 0 }, *parameter = &unknown;
        size_t searched = 0;
        us_decl_foreach(candidate, owner->type_parameters) {
            if (str_eq(candidate->name.text, name))
                parameter = (struct us_decl *)candidate;
            if (++searched == US_NESTING_LIMIT)
                break;
        }
        us_expect(p, TK_COLON);
        const struct us_node **tail = &parameter->bases;
        do
            parse_constraint(p, parameter, &tail);
        while (take(p, TK_COMMA));
    }
}
