/* lookahead.c: the questions that the parser settles by reading ahead on a copy of its lexer.
 *
 * A wrong yes turns valid code into a syntax error, so each says yes only to what cannot be, or
 * what the compiler would not take for, anything else.
 */
#include "lang/sobakasu/syntax/parser.h"

enum { TYPE_LOOKAHEAD_LIMIT = 128 }; /* types, in and beside one another, read for one answer */

/* ---- Types ---- */

struct scan {
    struct lexer ahead;
    unsigned type_count;
    bool has_dot, has_variable; /* the second: a path ends in what looks like a variable's name */
};

static bool skip(struct scan *scan, enum token_kind kind)
{
    bool is_there = scan->ahead.token.kind == kind;
    if (is_there)
        sbk_lex(&scan->ahead);
    return is_there;
}

static bool skip_path(struct scan *scan)
{
    const struct token *token = &scan->ahead.token;
    for (;;) {
        if (!token_is_name(token->kind) && token->kind != TOKEN_SELF_TYPE)
            return false;
        struct str name = { scan->ahead.text + token->span.start,
                            token->span.end - token->span.start };
        sbk_lex(&scan->ahead);
        scan->has_dot |= token->kind == TOKEN_DOT;
        if (skip(scan, TOKEN_DOT) || skip(scan, TOKEN_COLONS))
            continue;
        scan->has_variable |= !ascii_is_upper(name.ptr[0]) && sbk_builtin_named(name) == NO_ID;
        return true;
    }
}

static bool skip_type(struct scan *scan);

/* What follows a `<`. Returns the number of types, or 0 if these are no type arguments. */
static unsigned skip_type_arguments(struct scan *scan)
{
    unsigned count = 0;
    do {
        if (!skip_type(scan))
            return 0;
        count++;
    } while (skip(scan, TOKEN_COMMA) && !sbk_cut_angle(&scan->ahead));
    return sbk_cut_angle(&scan->ahead) && skip(scan, TOKEN_GREATER) ? count : 0;
}

static bool skip_type(struct scan *scan)
{
    if (++scan->type_count > TYPE_LOOKAHEAD_LIMIT)
        return false;
    if (skip(scan, TOKEN_OPEN_BRACKET))
        return skip_type(scan) && skip(scan, TOKEN_CLOSE_BRACKET);
    if (!skip(scan, TOKEN_OPEN_PAREN))
        return skip_path(scan) && (!skip(scan, TOKEN_LESS) || skip_type_arguments(scan));
    while (!skip(scan, TOKEN_CLOSE_PAREN))
        if (!skip_type(scan) ||
            (!skip(scan, TOKEN_COMMA) && scan->ahead.token.kind != TOKEN_CLOSE_PAREN))
            return false;
    return true;
}

bool sbk_at_type_arguments(const struct parser *p, bool follows_path)
{
    struct scan scan = { p->lexer };
    sbk_lex(&scan.ahead);
    unsigned count = skip_type_arguments(&scan);
    switch (count ? scan.ahead.token.kind : TOKEN_END) {
    case TOKEN_OPEN_PAREN:
        if (!follows_path) /* only a name is called */
            return false;
        /* `f(a < b, c > (d))` was two comparisons earlier, and with a dot in it still is. */
        return count == 1 || !scan.has_variable ||
               !(scan.has_dot || (p->spellings & SPELLS_EARLIER));
    case TOKEN_DOT:
    case TOKEN_COLONS:
    case TOKEN_OPEN_BRACE:
    /* No comparison ends in `>`, so `[Maybe<i32>; 2]` and `[(Maybe<i32>, f32); 2]` hold types. */
    case TOKEN_SEMICOLON:
    case TOKEN_COMMA:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_PAREN:
        return true;
    default:
        return false;
    }
}

bool sbk_at_abi_parameter(const struct parser *p)
{
    struct scan scan = { p->lexer };
    if (at(p, TOKEN_MAYBE) && token_is_name(sbk_peek(p).kind))
        return true;
    return at(p, TOKEN_REF) || at(p, TOKEN_OUT) ||
           (skip_type(&scan) && token_is_name(scan.ahead.token.kind));
}

/* ---- Expressions ---- */

bool sbk_at_expression(const struct parser *p)
{
    static const bool starts[TOKEN_KIND_COUNT] = {
        [TOKEN_LITERAL] = true,      [TOKEN_LABEL] = true, [TOKEN_OPEN_PAREN] = true,
        [TOKEN_OPEN_BRACKET] = true, [TOKEN_NOT] = true,   [TOKEN_TILDE] = true,
        [TOKEN_PLUS] = true,         [TOKEN_MINUS] = true, [TOKEN_EXTERN] = true,
        [TOKEN_IF] = true,           [TOKEN_LOOP] = true,  [TOKEN_MATCH] = true,
        [TOKEN_NEW] = true,          [TOKEN_SELF] = true,  [TOKEN_SELF_TYPE] = true,
        [TOKEN_WHILE] = true,
    };
    return starts[current(p)] ||
           (token_is_name(current(p)) && !(p->lexer.token.reserved_in & p->dialect));
}

/* ---- Declarations ---- */

/* Each dialect has the other's keywords as names. */
static bool is_foreign_keyword(const struct token *token, unsigned spellings)
{
    unsigned own = token_spelling(token);
    return !(spellings & own) && (spellings & (SPELLS_SHORT_KEYWORDS | SPELLS_LONG_KEYWORDS));
}

static bool starts_declaration(struct lexer ahead, unsigned spellings)
{
    struct token first = ahead.token;
    const struct token *next = &ahead.token;
    sbk_lex(&ahead);
    switch (first.kind) {
    case TOKEN_CONST:
    case TOKEN_ENUM:
    case TOKEN_ON:
    case TOKEN_RECEIVE:
    case TOKEN_STRUCT:
    case TOKEN_SYNC:
    case TOKEN_USE:
        return true;
    case TOKEN_STATE:
        return next->kind == TOKEN_OPEN_BRACE || (next->kind == TOKEN_NAME && !next->is_cursor);
    case TOKEN_BEHAVIOR:
        if (next->kind != TOKEN_OPEN_BRACE)
            return false;
        sbk_lex(&ahead);
        return (spellings & (SPELLS_LONG_KEYWORDS | SPELLS_BLOCKS)) ||
               (!(spellings & SPELLS_SHORT_KEYWORDS) && next->kind != TOKEN_BEHAVIOR &&
                starts_declaration(ahead, spellings));
    case TOKEN_TYPE:
        if (!token_is_name(next->kind))
            return false;
        sbk_lex(&ahead);
        return next->kind == TOKEN_ASSIGN;
    case TOKEN_FUNCTION:
    case TOKEN_IMPLEMENTATION:
    case TOKEN_LANGUAGE:
    case TOKEN_MODULE:
    case TOKEN_PUBLIC:
    case TOKEN_STATIC:
        if (next->starts_line ||
            (first.kind != TOKEN_STATIC && is_foreign_keyword(&first, spellings)))
            return false;
        if (next->kind == TOKEN_LESS)
            return first.kind == TOKEN_IMPLEMENTATION && (spellings & token_spelling(&first));
        return next->kind == TOKEN_LITERAL || next->kind == TOKEN_AT ||
               (token_is_word(next->kind) && next->kind != TOKEN_AS && next->kind != TOKEN_TO);
    default:
        return false;
    }
}

bool sbk_at_declaration_line(const struct parser *p)
{
    const struct token *token = &p->lexer.token;
    return token->starts_line && token_is_word(token->kind) && token->kind != TOKEN_NAME &&
           starts_declaration(p->lexer, p->spellings);
}

bool sbk_may_start_declaration(const struct parser *p)
{
    switch (current(p)) {
    case TOKEN_LET: /* state was once declared so */
        return p->dialect == DIALECT_UNSURE ||
               (p->lexer.token.starts_line && !sbk_line_indentation(p, here(p)));
    case TOKEN_STATE:
        return sbk_peek(p).kind != TOKEN_DOT;
    case TOKEN_BEHAVIOR:
        return sbk_peek(p).kind != TOKEN_COLONS;
    case TOKEN_CONST:
    case TOKEN_ENUM:
    case TOKEN_FUNCTION:
    case TOKEN_IMPLEMENTATION:
    case TOKEN_LANGUAGE:
    case TOKEN_MODULE:
    case TOKEN_ON:
    case TOKEN_PUBLIC:
    case TOKEN_RECEIVE:
    case TOKEN_STATIC:
    case TOKEN_STRUCT:
    case TOKEN_SYNC:
    case TOKEN_TYPE:
    case TOKEN_USE:
        return true;
    default:
        return false;
    }
}
