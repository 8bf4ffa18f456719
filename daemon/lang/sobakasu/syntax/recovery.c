/* recovery.c: keeping one mistake in a body to one error.
 *
 * Indentation means nothing in Sobakasu, so it is consulted only in text that is known to be wrong.
 * There it tells which statement is the next sound one, and which brace is lost or left over. The
 * compiler notices an odd brace only at the body's end, so the code is that of what it meets there.
 */
#include "lang/sobakasu/syntax/parser.h"

enum { LINE_SEARCH_LIMIT = 1000 }; /* bytes; a longer line counts as not indented */

static uint32_t line_start(const struct parser *p, uint32_t offset)
{
    uint32_t floor = offset - MIN(offset, LINE_SEARCH_LIMIT);
    while (offset > floor && !ascii_ends_line(p->lexer.text[offset - 1]))
        offset--;
    return offset;
}

uint32_t sbk_line_indentation(const struct parser *p, uint32_t offset)
{
    uint32_t start = line_start(p, offset), end = start;
    while (end < offset && (p->lexer.text[end] == ' ' || p->lexer.text[end] == '\t'))
        end++;
    return end - start;
}

enum sbk_code sbk_stray_code(enum cursor_place place)
{
    return place == PLACE_IMPLEMENTATION ? CODE_NO_FUNCTION
           : place == PLACE_BEHAVIOR     ? CODE_NO_BEHAVIOR_MEMBER
           : place == PLACE_STATE        ? CODE_UNEXPECTED_TOKEN
                                         : CODE_NO_DECLARATION;
}

static enum cursor_place place_of(const struct decl *routine)
{
    return !routine->parent                         ? PLACE_FILE
           : routine->parent->kind == DECL_BEHAVIOR ? PLACE_BEHAVIOR
                                                    : PLACE_IMPLEMENTATION;
}

/* ---- Statements ---- */

/* Outside a body there are blocks too, in initializers. */
static bool body_has(const struct parser *p, unsigned flags)
{
    return p->routine && (p->routine->flags & flags);
}

/* With an odd brace, no statement is sure of its block. */
static bool has_odd_brace(const struct parser *p)
{
    return body_has(p, DECL_LACKS_BRACE | DECL_HAS_SPILL);
}

void sbk_start_damage(struct parser *p)
{
    if (!p->routine)
        return;
    uint32_t start = has_odd_brace(p) ? 0 : line_start(p, p->statement_start);
    for (; p->damage.count && p->damage.items[p->damage.count - 1].end >= start; p->damage.count--)
        start = MIN(start, p->damage.items[p->damage.count - 1].start);
    vec_push(p->arena, &p->damage, { start, UINT32_MAX });
    p->broken_indentation = sbk_line_indentation(p, p->statement_start);
}

void sbk_end_damage(struct parser *p)
{
    if (!p->routine || has_odd_brace(p))
        return;
    p->is_recovering = false;
    p->damage.items[p->damage.count - 1].end = p->previous_end;
}

void sbk_resume_at_statement(struct parser *p)
{
    bool may_start =
        (token_is_word(current(p)) && !at(p, TOKEN_ELSE) && !at(p, TOKEN_TO)) || at(p, TOKEN_LABEL);
    if (may_start && p->lexer.token.starts_line && !p->open_lists &&
        sbk_line_indentation(p, here(p)) <= p->broken_indentation)
        sbk_end_damage(p);
}

/* ---- A brace too few ---- */

bool sbk_block_must_end(const struct parser *p, const struct node *block)
{
    const struct token *token = &p->lexer.token;
    const struct node *first = block->block.statements;
    if (!body_has(p, DECL_LACKS_BRACE) || !first || !token->starts_line || token->is_cursor ||
        block->span.start == p->routine->body.start)
        return false;
    uint32_t outside = sbk_line_indentation(p, block->span.start);
    bool is_laid_out = line_start(p, first->span.start) <= block->span.start ||
                       sbk_line_indentation(p, first->span.start) > outside;
    return is_laid_out && sbk_line_indentation(p, here(p)) + at(p, TOKEN_CLOSE_BRACE) <= outside;
}

/* The compiler reads the next declaration as a statement, unless it misses a `;` first. */
static enum sbk_code unclosed_code(const struct parser *p, const struct node *tail)
{
    if (!p->routine)
        return CODE_UNEXPECTED_TOKEN;
    struct span rest = { p->routine->body.end, (uint32_t)p->syntax->text.len };
    struct lexer after = sbk_lexer(p->syntax->text, rest, NO_CURSOR);
    enum token_kind first = after.token.kind;
    sbk_lex(&after);
    if (tail && !sbk_is_control(tail) && first != TOKEN_CLOSE_BRACE)
        return CODE_UNEXPECTED_TOKEN;
    switch (first) {
    case TOKEN_END:
        return CODE_UNEXPECTED_TOKEN;
    case TOKEN_CLOSE_BRACE:
        return after.token.kind == TOKEN_END ? CODE_UNEXPECTED_TOKEN
                                             : sbk_stray_code(place_of(p->routine));
    case TOKEN_PUBLIC:
        return after.token.kind == TOKEN_MODULE ? CODE_LOCAL_MODULE : CODE_PUBLIC_LOCAL;
    case TOKEN_MODULE:
        return CODE_LOCAL_MODULE;
    case TOKEN_SYNC:
        return CODE_SYNC_LOCAL;
    case TOKEN_CONST:
    case TOKEN_STATE:
        return CODE_LOCAL_DECLARATION;
    default:
        return CODE_NO_EXPRESSION;
    }
}

void sbk_report_unclosed(struct parser *p, const struct node *block)
{
    struct span end = { p->previous_end, p->previous_end };
    struct diagnostic *diagnostic = sbk_syntax_error(p, end, unclosed_code(p, block->block.tail),
                                                     "expected '}' to close this block");
    if (diagnostic)
        sbk_offer_closing_brace(p, diagnostic, block->span.start);
}

/* Within a line nothing tells where the block was to end. */
void sbk_offer_closing_brace(struct parser *p, struct diagnostic *diagnostic, uint32_t opening)
{
    struct str text = p->syntax->text;
    struct token first =
        sbk_lexer(text, (struct span){ opening + 1, (uint32_t)text.len }, NO_CURSOR).token;
    if (!first.starts_line)
        return;
    uint32_t line = line_start(p, opening);
    struct str margin = str_slice(text, line, line + sbk_line_indentation(p, opening));
    sbk_offer(p, diagnostic, (struct span){ p->previous_end, p->previous_end },
              arena_printf(p->arena, "\n%.*s}", STR_ARG(margin)));
}

/* ---- A brace too many ---- */

/* The compiler reads what follows the body's last matched `}` as a declaration. */
static enum sbk_code spill_code(const struct parser *p)
{
    struct lexer ahead = sbk_lexer(p->syntax->text, p->routine->body, NO_CURSOR);
    for (size_t depth = 1; depth && ahead.token.kind != TOKEN_END;) {
        sbk_lex(&ahead);
        depth += ahead.token.kind == TOKEN_OPEN_BRACE;
        depth -= ahead.token.kind == TOKEN_CLOSE_BRACE;
    }
    sbk_lex(&ahead);
    if (ahead.token.kind == TOKEN_LET && !p->routine->parent)
        return CODE_TOP_LEVEL_LET;
    return sbk_stray_code(ahead.token.kind == TOKEN_CLOSE_BRACE ? PLACE_FILE
                                                                : place_of(p->routine));
}

static bool report_spill(struct parser *p, const struct node *block)
{
    struct token brace = p->lexer.token, next = sbk_peek(p);
    bool is_too_deep = brace.starts_line && sbk_line_indentation(p, here(p)) >
                                                sbk_line_indentation(p, block->span.start);
    if (next.kind == TOKEN_END || (!is_too_deep && block->span.start != p->routine->body.start))
        return false;
    if (p->is_recovering)
        return true;
    if (is_too_deep || next.kind == TOKEN_CLOSE_BRACE)
        sbk_report_lone_brace(p, is_too_deep ? brace.span : next.span, spill_code(p));
    else
        sbk_syntax_error(p, next.span, spill_code(p),
                         "expected a declaration, found '%.*s'; the '}' before it closes '%.*s'",
                         STR_ARG(span_text(p->syntax->text, next.span)),
                         STR_ARG(p->routine->name.text));
    return true;
}

void sbk_report_lone_brace(struct parser *p, struct span brace, enum sbk_code code)
{
    sbk_syntax_error(p, brace, code, "this '}' closes nothing; remove it, or add its '{' above");
}

bool sbk_pass_odd_brace(struct parser *p, const struct node *block, unsigned lists_outside)
{
    if (p->open_lists > lists_outside && !body_has(p, DECL_LACKS_BRACE))
        p->open_lists--;
    else if (!body_has(p, DECL_HAS_SPILL) || !report_spill(p, block))
        return false;
    advance(p);
    return true;
}
