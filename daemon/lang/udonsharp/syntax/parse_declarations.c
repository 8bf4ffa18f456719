/* parse_declarations.c: a file, its namespaces and its types. */
#include "lang/udonsharp/syntax/parser.h"

static const struct us_decl *parse_scope(struct us_parser *p, const struct us_decl *owner,
                                         bool is_braced);

static bool is_namespace(const struct us_decl *owner)
{
    return !owner || owner->kind == US_DECL_NAMESPACE;
}

/* 'using' ['static' | name '='] type ';' */
static struct us_decl *parse_using(struct us_parser *p, const struct us_decl *owner)
{
    struct us_decl *decl = us_decl_new(p, US_DECL_USING, owner);
    if (word_at(p, 0, "global"))
        us_need_version(p, us_advance(p).span, 10, "'global using'");
    us_advance(p);
    if (take(p, TK_STATIC)) {
        decl->modifiers = US_STATIC;
    } else if (kind_at(p, 1) == TK_ASSIGN) {
        decl->name = us_expect_name(p);
        us_advance(p);
    }
    decl->type = us_parse_type(p, US_TYPE_ALONE);
    us_expect_semicolon(p);
    return finish_decl(p, decl);
}

/* '{' scope '}' [';'] */
static void parse_braces(struct us_parser *p, struct us_decl *decl)
{
    if (!at(p, TK_OPEN_BRACE))
        us_expect(p, TK_OPEN_BRACE);
    while (!at(p, TK_OPEN_BRACE) && !at(p, TK_END) && !peek(p, 0)->starts_line)
        us_advance(p);
    decl->is_broken = p->is_recovering;
    decl->body.start = here(p);
    take(p, TK_OPEN_BRACE);
    decl->members = parse_scope(p, decl, true);
    us_expect(p, TK_CLOSE_BRACE);
    decl->body.end = at(p, TK_END) && p->is_recovering ? here(p) : p->tokens.taken_end;
    decl->body.start = MIN(decl->body.start, decl->body.end);
    take(p, TK_SEMICOLON);
}

/* After `namespace` or a dot: name ('.' namespace | braces) */
static struct us_decl *parse_namespace(struct us_parser *p, const struct us_decl *owner)
{
    struct us_decl *decl = us_decl_new(p, US_DECL_NAMESPACE, owner);
    us_advance(p);
    decl->name = us_expect_name(p);
    if (!us_enter(p))
        return finish_decl(p, decl);
    if (at(p, TK_DOT)) {
        decl->members = parse_namespace(p, decl);
        decl->body = decl->members->body;
    } else if (at(p, TK_SEMICOLON)) {
        decl->body.start = here(p);
        us_need_version(p, us_advance(p).span, 10, "a namespace without braces");
        decl->members = parse_scope(p, decl, false);
        decl->body.end = here(p);
    } else {
        parse_braces(p, decl);
    }
    us_leave(p);
    return finish_decl(p, decl);
}

/* {attributes name ['=' expression] ','} */
static const struct us_decl *parse_enum_members(struct us_parser *p, const struct us_decl *owner)
{
    const struct us_decl *first = NULL, **tail = &first;
    while (at(p, TK_NAME) || at(p, TK_OPEN_BRACKET)) {
        struct us_decl *member = us_decl_new(p, US_DECL_ENUM_MEMBER, owner);
        member->attributes = us_parse_attributes(p);
        member->name = us_expect_name(p);
        if (take(p, TK_ASSIGN))
            us_pass_body(p, member, US_VALUE_BODY);
        append_decl(&tail, finish_decl(p, member));
        if (!at(p, TK_CLOSE_BRACE) && !us_expect(p, TK_COMMA))
            take(p, TK_SEMICOLON);
    }
    if (!at(p, TK_CLOSE_BRACE))
        us_fail_expecting(p, US_PROBLEM_EXPECTED_NAME, "a name");
    while (!at(p, TK_CLOSE_BRACE) && !at(p, TK_END) && !us_starts_member(p))
        us_skip_group(p);
    return first;
}

/* [':' type [arguments] {',' type}] */
static void parse_bases(struct us_parser *p, struct us_decl *decl)
{
    const struct us_node **tail = &decl->bases;
    for (bool has_more = take(p, TK_COLON); has_more; has_more = take(p, TK_COMMA)) {
        append(&tail, us_parse_type(p, US_TYPE_ALONE));
        if ((decl->modifiers & US_RECORD) && at(p, TK_OPEN_PAREN))
            us_parse_arguments(p, us_node_new(p, US_CALL, here(p)));
    }
}

/* keyword [type] name [type-parameters] [parameters] bases constraints (braces | ';') */
static struct us_decl *parse_type_declaration(struct us_parser *p, struct us_decl *decl,
                                              enum us_decl_kind kind)
{
    struct us_token keyword = us_advance(p);
    decl->kind = (uint8_t)kind;
    if (keyword.kind == TK_NAME) {
        decl->modifiers |= US_RECORD;
        us_need_version(p, keyword.span, 9, "a record");
    }
    if (kind == US_DECL_DELEGATE)
        decl->type = us_parse_type(p, US_TYPE_ALONE);
    decl->name = us_expect_name(p);
    us_parse_type_parameters(p, decl);
    if (kind == US_DECL_DELEGATE || (keyword.kind == TK_NAME && at(p, TK_OPEN_PAREN)))
        us_parse_parameters(p, decl);
    parse_bases(p, decl);
    us_parse_constraints(p, decl);

    if (kind == US_DECL_DELEGATE || (keyword.kind == TK_NAME && at(p, TK_SEMICOLON))) {
        us_expect_semicolon(p);
    } else if (us_enter(p)) {
        parse_braces(p, decl);
        us_leave(p);
    }
    return finish_decl(p, decl);
}

/* US_DECL_FIELD if no type is declared here. */
static enum us_decl_kind type_kind_here(struct us_parser *p)
{
    switch (kind_at(p, 0)) {
    case TK_CLASS:
        return US_DECL_CLASS;
    case TK_STRUCT:
        return US_DECL_STRUCT;
    case TK_INTERFACE:
        return US_DECL_INTERFACE;
    case TK_ENUM:
        return US_DECL_ENUM;
    case TK_DELEGATE:
        return kind_at(p, 1) == TK_STAR ? US_DECL_FIELD : US_DECL_DELEGATE;
    default:
        break;
    }
    bool is_record =
        word_at(p, 0, "record") && kind_at(p, 1) == TK_NAME && kind_at(p, 2) != TK_ASSIGN;
    return is_record ? US_DECL_CLASS : US_DECL_FIELD;
}

static bool starts_member(struct us_parser *p)
{
    return at(p, TK_NAME) || at(p, TK_PREDEFINED) || at(p, TK_OPEN_PAREN) || at(p, TK_REF) ||
           at(p, TK_EVENT) || at(p, TK_CONVERSION) || at(p, TK_TILDE) || at(p, TK_DELEGATE);
}

/* After an error, statements may lie about where members should. Only a sure start ends them. */
static void skip_to_declaration(struct us_parser *p)
{
    while (!at(p, TK_END) && !at(p, TK_CLOSE_BRACE) && !us_starts_member(p) && !at(p, TK_CLASS) &&
           !(peek(p, 0)->starts_line &&
             (at(p, TK_OPEN_BRACKET) || at(p, TK_PREDEFINED) || at(p, TK_STATIC) ||
              at(p, TK_USING) || (at(p, TK_NAME) && kind_at(p, 1) == TK_NAME))))
        us_skip_group(p);
}

/* One brace too many ends a class early. What is left of it then needs no error of its own. */
static void reject_outside_type(struct us_parser *p)
{
    p->is_recovering |= p->is_broken;
    us_fail_expecting(p, US_PROBLEM_EXPECTED_TYPE_DECLARATION, "a class, an enum or a namespace");
}

/* attributes modifiers (type-declaration | member); NULL if nothing is declared */
static struct us_decl *parse_declaration(struct us_parser *p, const struct us_decl *owner)
{
    struct us_decl *decl = us_decl_new(p, US_DECL_FIELD, owner);
    decl->attributes = us_parse_attributes(p);
    if (decl->attributes && (decl->attributes->flags & US_IS_TARGETED) && !owner &&
        (at(p, TK_END) || at(p, TK_NAMESPACE)))
        return NULL; /* [assembly: X] */

    decl->modifiers = us_parse_modifiers(p);
    enum us_decl_kind kind = type_kind_here(p);
    if (kind != US_DECL_FIELD)
        return parse_type_declaration(p, decl, kind);
    if (is_namespace(owner))
        reject_outside_type(p);
    if (!starts_member(p)) {
        us_fail_expecting(p, US_PROBLEM_EXPECTED_MEMBER, "a field, a property or a method");
        return NULL;
    }
    decl = us_parse_member(p, decl);
    return is_namespace(owner) ? NULL : decl;
}

static struct us_decl *parse_item(struct us_parser *p, const struct us_decl *owner,
                                  bool *has_declared)
{
    if (is_namespace(owner) && at(p, TK_EXTERN) && word_at(p, 1, "alias")) {
        us_advance(p);
        us_advance(p);
        us_expect_name(p);
        us_expect_semicolon(p);
        return NULL;
    }
    if (at(p, TK_USING) || (word_at(p, 0, "global") && kind_at(p, 1) == TK_USING)) {
        if (*has_declared || !is_namespace(owner))
            us_report(p, (struct us_problem){ US_PROBLEM_LATE_USING, peek(p, 0)->span,
                                              STR("move this 'using' to the top of the file") });
        struct us_decl *decl = parse_using(p, owner);
        return is_namespace(owner) ? decl : NULL;
    }
    *has_declared = true;
    return at(p, TK_NAMESPACE) ? parse_namespace(p, owner) : parse_declaration(p, owner);
}

static const struct us_decl *parse_scope(struct us_parser *p, const struct us_decl *owner,
                                         bool is_braced)
{
    if (owner && owner->kind == US_DECL_ENUM)
        return parse_enum_members(p, owner);

    const struct us_decl *first = NULL, **tail = &first;
    bool has_declared = false;
    while (!at(p, TK_END) && !(is_braced && at(p, TK_CLOSE_BRACE)) &&
           (is_namespace(owner) || !at(p, TK_NAMESPACE))) {
        uint32_t before = here(p);
        p->is_recovering = false;
        append_decl(&tail, parse_item(p, owner, &has_declared));
        if (here(p) == before)
            us_skip_group(p);
        if (p->is_recovering)
            skip_to_declaration(p);
    }
    p->is_recovering = false;
    return first;
}

const struct us_decl *us_parse_unit(struct us_parser *p)
{
    return parse_scope(p, NULL, false);
}
