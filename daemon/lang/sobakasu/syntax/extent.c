/* extent.c: where a body ends, found without parsing it. */
#include "lang/sobakasu/syntax/parser.h"

static uint32_t indentation_at(const struct parser *p, uint32_t offset)
{
    uint32_t start = offset;
    while (start && (p->lexer.text[start - 1] == ' ' || p->lexer.text[start - 1] == '\t'))
        start--;
    return offset - start;
}

/* Unlike sbk_advance it reports nothing: that is for whoever parses the body. */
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

/* A block that lacks a `}` ends before the next declaration that is indented no further than its
 * own, so one unfinished function costs no other. */
static void skip_block(struct parser *p, struct decl *routine)
{
    uint32_t indentation = indentation_at(p, routine->span.start);
    size_t depth = 0;
    do {
        if (at(p, TOKEN_END) ||
            (sbk_at_declaration_line(p) && indentation_at(p, here(p)) <= indentation)) {
            routine->flags |= DECL_IS_BROKEN;
            return;
        }
        depth += at(p, TOKEN_OPEN_BRACE);
        depth -= at(p, TOKEN_CLOSE_BRACE);
        if (depth)
            skip_plain_text(&p->lexer, indentation);
        skip_token(p);
    } while (depth);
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
    bool is_closed = !(routine->flags & (DECL_IS_BINDING | DECL_IS_BROKEN));
    routine->body.end = is_closed ? p->previous_end : here(p);
}
