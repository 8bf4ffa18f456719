/* parse_members.c: the members of a class that are not types. */
#include "lang/udonsharp/syntax/parser.h"

/* `partial` and `async` are modifiers unless they are themselves the type or the name. */
static bool at_modifier_word(struct us_parser *p, const char *word)
{
    if (!word_at(p, 0, word))
        return false;
    size_t type_end = us_scan_type(p, 1, US_TYPE_ALONE).end;
    if (!type_end)
        return kind_at(p, 1) >= TK_PREDEFINED;
    return kind_at(p, type_end) >= TK_PREDEFINED;
}

static uint32_t modifier_here(struct us_parser *p)
{
    enum us_token_kind kind = kind_at(p, 0);
    if (kind == TK_MODIFIER || kind == TK_STATIC || kind == TK_READONLY || kind == TK_CONST ||
        kind == TK_NEW || kind == TK_EXTERN || kind == TK_UNSAFE || kind == TK_FIXED ||
        (kind == TK_REF && (kind_at(p, 1) == TK_STRUCT || word_at(p, 1, "partial"))))
        return peek(p, 0)->detail;
    return at_modifier_word(p, "partial") ? US_PARTIAL
           : at_modifier_word(p, "async") ? US_ASYNC
                                          : 0;
}

uint32_t us_parse_modifiers(struct us_parser *p)
{
    uint32_t modifiers = 0;
    for (uint32_t next; (next = modifier_here(p)); modifiers |= next) {
        if (modifiers & next)
            us_report(p, (struct us_problem){ US_PROBLEM_EXPECTED_TYPE, peek(p, 0)->span,
                                              STR("this modifier is written twice") });
        us_advance(p);
    }
    return modifiers;
}

static struct us_name take_keyword_as_name(struct us_parser *p)
{
    struct span span = us_advance(p).span;
    return (struct us_name){ span_text(p->text, span), span };
}

/* block | '=>' expression ';' | ';' */
static struct us_decl *parse_function_body(struct us_parser *p, struct us_decl *decl)
{
    if (at(p, TK_OPEN_BRACE)) {
        us_pass_body(p, decl, US_BLOCK_BODY);
    } else if (take(p, TK_ARROW)) {
        us_pass_body(p, decl, US_ARROW_BODY);
        us_expect_semicolon(p);
    } else if (!take(p, TK_SEMICOLON)) {
        us_expect_closing(p, TK_OPEN_BRACE);
    }
    return finish_decl(p, decl);
}

/* After the name: [type-parameters] parameters [':' ('base' | 'this') arguments] constraints body
 */
static struct us_decl *parse_function(struct us_parser *p, struct us_decl *decl,
                                      enum us_decl_kind kind)
{
    decl->kind = (uint8_t)kind;
    us_parse_type_parameters(p, decl);
    us_parse_parameters(p, decl);
    if (kind == US_DECL_CONSTRUCTOR && take(p, TK_COLON)) {
        if (!at(p, TK_BASE) && !at(p, TK_THIS))
            us_fail_expecting(p, US_PROBLEM_EXPECTED_TOKEN, "'base' or 'this'");
        us_parse_postfix(p);
    }
    us_parse_constraints(p, decl);
    return parse_function_body(p, decl);
}

static enum us_operator unary_twin(enum us_operator op)
{
    return op == US_OP_ADD ? US_OP_PLUS : op == US_OP_SUBTRACT ? US_OP_NEGATE : op;
}

/* After the result type: 'operator' symbol parameters body */
static struct us_decl *parse_operator(struct us_parser *p, struct us_decl *decl)
{
    decl->name = take_keyword_as_name(p);
    if (at(p, TK_BOOLEAN))
        decl->op = us_advance(p).detail ? US_OP_TRUE : US_OP_FALSE;
    else if (kind_at(p, 0) >= TK_PLUS && kind_at(p, 0) <= TK_STEP)
        decl->op = (uint8_t)us_take_operator(p).detail;
    else
        us_fail_expecting(p, US_PROBLEM_EXPECTED_TOKEN, "an operator");
    parse_function(p, decl, US_DECL_OPERATOR);
    if (us_decl_count(decl->parameters) == 1)
        decl->op = (uint8_t)unary_twin(decl->op);
    return decl;
}

/* ('implicit' | 'explicit') 'operator' type parameters body */
static struct us_decl *parse_conversion(struct us_parser *p, struct us_decl *decl)
{
    decl->modifiers |= us_advance(p).detail;
    decl->name = (struct us_name){ STR("operator"), peek(p, 0)->span };
    us_expect(p, TK_OPERATOR);
    decl->type = us_parse_type(p, US_TYPE_ALONE);
    return parse_function(p, decl, US_DECL_CONVERSION);
}

/* attributes modifiers ('get' | 'set' | 'init' | 'add' | 'remove') body; NULL if there is none */
static struct us_decl *parse_accessor(struct us_parser *p, const struct us_decl *owner)
{
    static const char *const words[] = { "get", "set", "init", "add", "remove" };
    struct us_decl *accessor = us_decl_new(p, US_DECL_SETTER, owner);
    accessor->attributes = us_parse_attributes(p);
    accessor->modifiers = us_parse_modifiers(p);
    struct span span = peek(p, 0)->span;
    if (str_index(span_text(p->text, span), words, COUNT_OF(words)) < 0) {
        us_fail_expecting(p, US_PROBLEM_EXPECTED_MEMBER, "'get' or 'set'");
        return NULL;
    }
    if (word_at(p, 0, "get"))
        accessor->kind = US_DECL_GETTER;
    if (word_at(p, 0, "init"))
        us_need_version(p, span, 9, "'init'");
    accessor->name = us_expect_name(p);
    return parse_function_body(p, accessor);
}

/* After the name: '{' {accessor} '}' ['=' value ';'] | '=>' expression ';' */
static struct us_decl *parse_accessors(struct us_parser *p, struct us_decl *decl)
{
    if (at(p, TK_ARROW)) {
        decl->members = parse_function_body(p, us_decl_new(p, US_DECL_GETTER, decl));
        return finish_decl(p, decl);
    }
    if (!us_expect(p, TK_OPEN_BRACE))
        return finish_decl(p, decl);

    const struct us_decl **tail = &decl->members;
    for (struct us_decl *accessor; !at(p, TK_CLOSE_BRACE) && (accessor = parse_accessor(p, decl));)
        append_decl(&tail, accessor);
    while (!at(p, TK_CLOSE_BRACE) && !at(p, TK_END) && !us_starts_member(p))
        us_skip_group(p);
    us_expect(p, TK_CLOSE_BRACE);
    if (take(p, TK_ASSIGN)) {
        us_pass_body(p, decl, US_VALUE_BODY);
        us_expect_semicolon(p);
    }
    return finish_decl(p, decl);
}

/* After the first name: ['=' value] {',' name ['=' value]} ';' */
static struct us_decl *parse_fields(struct us_parser *p, struct us_decl *first)
{
    struct us_decl shared = *first, *field = first;
    for (;;) {
        if ((field->modifiers & US_FIXED) && at(p, TK_OPEN_BRACKET))
            us_parse_arguments(p, us_node_new(p, US_INDEX, here(p)));
        if (take(p, TK_ASSIGN))
            us_pass_body(p, field, US_VALUE_BODY);
        if (!at(p, TK_COMMA))
            break;
        finish_decl(p, field);
        us_advance(p);
        struct us_decl *next = arena_copy(p->arena, &shared, sizeof shared);
        next->name = us_expect_name(p);
        next->span.start = next->name.span.start;
        field->next = next;
        field = next;
    }
    us_expect_semicolon(p);
    finish_decl(p, field);
    return first;
}

/* The I of `I.M`, through which a member implements an interface. */
static void parse_interface_prefix(struct us_parser *p, struct us_decl *decl)
{
    struct us_node *prefix = NULL;
    unsigned outer = us_chain_begin(p);
    for (size_t name = 0; kind_at(p, name) == TK_NAME; name = 1) {
        size_t end =
            kind_at(p, name + 1) == TK_LESS ? us_scan_type_arguments(p, name + 1) : name + 1;
        if (!end || (kind_at(p, end) != TK_DOT && kind_at(p, end) != TK_COLONS))
            break;
        prefix = us_parse_name(p, prefix, true);
        us_chain_link(p);
    }
    us_chain_end(p, outer);
    if (prefix)
        us_expect(p, TK_DOT);
    decl->bases = prefix;
}

static struct us_decl *parse_typed_member(struct us_parser *p, struct us_decl *decl)
{
    decl->kind = take(p, TK_EVENT) ? US_DECL_EVENT : US_DECL_FIELD;
    decl->type = us_parse_type(p, US_TYPE_ALONE);
    if (at(p, TK_OPERATOR))
        return parse_operator(p, decl);

    parse_interface_prefix(p, decl);
    if (at(p, TK_THIS)) {
        decl->kind = US_DECL_INDEXER;
        decl->name = take_keyword_as_name(p);
        us_parse_parameters(p, decl);
        return parse_accessors(p, decl);
    }
    decl->name = us_expect_name(p);
    if (at(p, TK_OPEN_PAREN) || at(p, TK_LESS))
        return parse_function(p, decl, US_DECL_METHOD);
    if (!at(p, TK_OPEN_BRACE) && !at(p, TK_ARROW))
        return parse_fields(p, decl);
    if (decl->kind == US_DECL_FIELD)
        decl->kind = US_DECL_PROPERTY;
    return parse_accessors(p, decl);
}

struct us_decl *us_parse_member(struct us_parser *p, struct us_decl *head)
{
    if (at(p, TK_CONVERSION))
        return parse_conversion(p, head);
    if (take(p, TK_TILDE)) {
        head->name = us_expect_name(p);
        return parse_function(p, head, US_DECL_DESTRUCTOR);
    }
    if (!at(p, TK_NAME) || kind_at(p, 1) != TK_OPEN_PAREN)
        return parse_typed_member(p, head);

    head->name = us_expect_name(p);
    if (head->parent && !str_eq(head->name.text, head->parent->name.text))
        us_report(p, (struct us_problem){
                         US_PROBLEM_EXPECTED_MEMBER, head->name.span,
                         STR("a method needs a result type, and a call belongs in a method") });
    return parse_function(p, head, US_DECL_CONSTRUCTOR);
}
