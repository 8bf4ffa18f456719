/* extent.c: where a body ends, found without parsing it. */
#include "lang/sobakasu/syntax/parser.h"

/* Unlike advance it reports nothing: that is for whoever parses the body. */
static void skip_token(struct parser *p)
{
    p->previous_end = p->lexer.token.span.end;
    sbk_lex(&p->lexer);
}

/* Passes over all that can neither be a brace nor hide one, without making tokens of it. It stops
 * before a line that is indented no further than `indentation`. */
static void skip_plain_text(struct lexer *lexer, size_t indentation)
{
    static const bool stops[UINT8_MAX + 1] = {
        [0] = true,   ['\n'] = true, ['\r'] = true, ['{'] = true, ['}'] = true,
        ['"'] = true, ['\''] = true, ['`'] = true,  ['/'] = true,
    };
    const char *text = lexer->text + lexer->at;
    for (;;) {
        while (!stops[(uint8_t)*text])
            text++;
        const char *line = text;
        while (*line == '\n' || *line == '\r')
            line++;
        const char *first = line;
        while (*first == ' ' || *first == '\t')
            first++;
        if (line == text || (size_t)(first - line) <= indentation)
            break;
        text = first;
    }
    lexer->at = (uint32_t)(text - lexer->text);
}

int64_t sbk_brace_surplus(struct parser *p)
{
    struct span all = { 0, p->has_counted_braces ? 0 : (uint32_t)p->syntax->text.len };
    for (struct lexer lexer = sbk_lexer(p->syntax->text, all, NO_CURSOR);
         lexer.token.kind != TOKEN_END; sbk_lex(&lexer))
        p->brace_surplus +=
            (lexer.token.kind == TOKEN_CLOSE_BRACE) - (lexer.token.kind == TOKEN_OPEN_BRACE);
    p->has_counted_braces = true;
    return p->brace_surplus;
}

/* A block that lacks a `}` ends before the next declaration that is indented no further than its
 * own, or before its owner's `}`. So one unfinished function costs no other. */
static bool is_past_block(struct parser *p, const struct decl *routine, uint32_t indentation)
{
    if (at(p, TOKEN_END) || !p->lexer.token.starts_line)
        return at(p, TOKEN_END);
    if (at(p, TOKEN_CLOSE_BRACE))
        return routine->parent && sbk_line_indentation(p, here(p)) < indentation &&
               sbk_brace_surplus(p) < 0;
    return sbk_at_declaration_line(p) && sbk_line_indentation(p, here(p)) <= indentation;
}

/* Whether what follows a block's last `}` starts no declaration, and is laid out as part of it. */
static bool at_spill(struct parser *p, const struct decl *routine, uint32_t indentation)
{
    const struct token *token = &p->lexer.token;
    if (at(p, TOKEN_END) || token->is_cursor || sbk_may_start_declaration(p))
        return false;
    uint32_t its = sbk_line_indentation(p, here(p));
    if (!at(p, TOKEN_CLOSE_BRACE))
        return its > indentation ||
               (!token->starts_line && !at(p, TOKEN_SEMICOLON) && !routine->parent);
    if (its < indentation)
        return false;
    return !routine->parent || (its > sbk_line_indentation(p, routine->parent->span.start) &&
                                token->starts_line && sbk_brace_surplus(p) > 0);
}

static void skip_spill(struct parser *p, uint32_t indentation)
{
    while (!at(p, TOKEN_END) && !sbk_at_declaration_line(p) &&
           (!p->lexer.token.starts_line || sbk_line_indentation(p, here(p)) > indentation))
        skip_token(p);
    if (at(p, TOKEN_CLOSE_BRACE) && sbk_line_indentation(p, here(p)) == indentation)
        skip_token(p);
}

static void skip_block(struct parser *p, struct decl *routine)
{
    uint32_t indentation = sbk_line_indentation(p, routine->span.start);
    size_t depth = 0;
    do {
        if (is_past_block(p, routine, indentation)) {
            routine->flags |= DECL_LACKS_BRACE;
            return;
        }
        depth += at(p, TOKEN_OPEN_BRACE);
        depth -= at(p, TOKEN_CLOSE_BRACE);
        if (depth)
            skip_plain_text(&p->lexer, indentation);
        skip_token(p);
    } while (depth);
    if (at_spill(p, routine, indentation)) {
        routine->flags |= DECL_HAS_SPILL;
        skip_spill(p, indentation);
    }
}

static bool ends_operand(enum token_kind kind)
{
    return token_is_name(kind) || kind == TOKEN_LITERAL || kind == TOKEN_SELF ||
           kind == TOKEN_SELF_TYPE || kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET ||
           kind == TOKEN_CLOSE_BRACE || kind == TOKEN_QUESTION;
}

/* A binding needs no terminator: it ends where a word follows a complete operand. */
static void skip_binding(struct parser *p)
{
    size_t braces = 0, parentheses = 0;
    if (at(p, TOKEN_MAYBE))
        skip_token(p);
    for (enum token_kind previous = TOKEN_ASSIGN; !at(p, TOKEN_END); skip_token(p)) {
        bool is_complete = !braces && !parentheses && ends_operand(previous);
        if ((is_complete && token_is_word(current(p)) && !at(p, TOKEN_ELSE)) ||
            (!braces && at(p, TOKEN_CLOSE_BRACE)) || sbk_at_declaration_line(p))
            return;
        if (!braces && !parentheses && at(p, TOKEN_SEMICOLON)) {
            skip_token(p);
            return;
        }
        braces += at(p, TOKEN_OPEN_BRACE);
        braces -= at(p, TOKEN_CLOSE_BRACE);
        parentheses += at(p, TOKEN_OPEN_PAREN) || at(p, TOKEN_OPEN_BRACKET);
        parentheses -= parentheses && (at(p, TOKEN_CLOSE_PAREN) || at(p, TOKEN_CLOSE_BRACKET));
        /* After a separator even `new` is a name. */
        bool is_member = (previous == TOKEN_DOT || previous == TOKEN_COLONS) && at(p, TOKEN_NEW);
        previous = is_member ? TOKEN_NAME : current(p);
    }
}

void sbk_skip_body(struct parser *p, struct decl *routine)
{
    routine->body.start = here(p);
    if (routine->flags & DECL_IS_BINDING)
        skip_binding(p);
    else
        skip_block(p, routine);
    bool is_closed = !(routine->flags & (DECL_IS_BINDING | DECL_LACKS_BRACE));
    routine->body.end = is_closed ? p->previous_end : here(p);
}
