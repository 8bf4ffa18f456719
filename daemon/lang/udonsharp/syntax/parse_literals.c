/* parse_literals.c: literals as nodes, and the expressions within interpolated strings. */
#include "lang/udonsharp/syntax/parser.h"

#include "base/utf8.h"
#include "lang/udonsharp/syntax/literals.h"

enum { LAST_UTF16_UNIT = 0xFFFF, SURROGATE_BYTES = 3 };

/* expression [',' expression], from tokens of its own */
static struct us_node *parse_hole(struct us_parser *p, struct span span)
{
    struct us_tokens outer = p->tokens;
    p->tokens = (struct us_tokens){ 0 };
    us_tokens_start(p, (struct us_lexer){ p->text.ptr, span.start, span.end, outer.lexer.skipped,
                                          .cursor = outer.lexer.cursor });

    struct us_node *hole = us_node_new(p, US_HOLE, span.start);
    hole->hole.value = us_parse_expression(p);
    if (take(p, TK_COMMA))
        hole->hole.alignment = us_parse_expression(p);
    if (!at(p, TK_END) || !ascii_is_one_of(p->text.ptr[span.end], ":}"))
        us_fail_expecting(p, US_PROBLEM_EXPECTED_CLOSE_BRACE, "'}'");
    hole->span.end = span.end;
    p->tokens = outer;
    return hole;
}

static void read_character(struct us_parser *p, struct us_node *node)
{
    struct str text = node->literal.text;
    struct character c = utf8_first(text);
    /* An escaped surrogate is a character to C#, though not to UTF-8. */
    if (!c.is_valid && text.len == SURROGATE_BYTES)
        c = (struct character){ 0xD000 | (text.ptr[1] & 0x3F) << 6 | (text.ptr[2] & 0x3F),
                                SURROGATE_BYTES };
    if (c.size != text.len || c.code > LAST_UTF16_UNIT)
        us_report(p, (struct us_problem){
                         US_PROBLEM_BAD_CHARACTER_LITERAL, node->span,
                         STR("single quotes hold one character; a string needs double quotes") });
    node->literal = (struct us_literal){ TYPE_CHAR, .integer = (uint64_t)c.code };
}

static void read_quoted(struct us_parser *p, struct us_node *node)
{
    struct us_quoted quoted = us_quoted_at(p->text.ptr, node->span.start, node->span.end);
    if (quoted.is_interpolated && p->text.ptr[node->span.start] == '@')
        us_need_version(p, (struct span){ node->span.start, quoted.at }, 8,
                        "'@$' in place of '$@'");

    const struct us_node *holes = NULL, **tail = &holes;
    struct str value;
    for (bool has_hole = true; has_hole;) {
        struct span piece, hole;
        has_hole = us_quoted_next(&quoted, &piece, &hole);
        us_report(p, us_read_piece(p->arena, &quoted, piece, &value));
        if (has_hole)
            append(&tail, parse_hole(p, hole));
    }
    if (!quoted.is_closed)
        us_report(p, (struct us_problem){ US_PROBLEM_OPEN_STRING, node->span,
                                          STR("this text lacks its closing quote") });

    if (quoted.is_interpolated) {
        node->kind = US_INTERPOLATED;
        node->items = holes;
        return;
    }
    node->literal = (struct us_literal){ TYPE_STRING, .text = value };
    if (quoted.quote == '\'')
        read_character(p, node);
}

struct us_node *us_parse_literal(struct us_parser *p)
{
    struct us_token token = *peek(p, 0);
    struct us_node *node = us_node_new(p, US_LITERAL, token.span.start);
    node->span = token.span;
    if (token.kind == TK_BOOLEAN)
        node->literal = (struct us_literal){ TYPE_BOOL, .integer = token.detail };
    else if (token.kind == TK_NUMBER)
        us_report(p, us_read_number(p->arena, p->text, token.span, &node->literal));
    else
        read_quoted(p, node);
    us_advance(p);
    return node;
}
