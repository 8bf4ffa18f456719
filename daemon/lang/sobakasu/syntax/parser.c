/* parser.c: taking tokens, reporting, and the lists that every rule uses. */
#include "lang/sobakasu/syntax/parser.h"

#include "base/utf8.h"

/* clang-format off */
static const struct {
    enum sbk_code code;
    const char *message;
} problems[] = {
    [PROBLEM_CHARACTER] = { CODE_STRAY_CHARACTER, "this character means nothing in Sobakasu; remove it" },
    [PROBLEM_OPEN_STRING] = { CODE_OPEN_STRING, "this string has no closing quote on its line" },
    [PROBLEM_ESCAPE] = { CODE_BAD_ESCAPE, "unknown escape; a string allows \\\" \\\\ \\n \\r \\t" },
    [PROBLEM_NUMBER] = { CODE_BAD_NUMBER, "malformed number; write it like 1_000, 0xFF or 0.5" },
    [PROBLEM_SUFFIX] = { CODE_UNEXPECTED_TOKEN,
                         "unknown suffix; a number takes i8 to i64, u8 to u64, f32 or f64" },
    [PROBLEM_RANGE] = { CODE_BAD_NUMBER,
                        "this number is too large for its type; a suffix such as i64 sets the type" },
    [PROBLEM_OPEN_CHAR] = { CODE_OPEN_CHARACTER, "this character has no closing quote" },
    [PROBLEM_CHAR_LITERAL] = { CODE_BAD_CHARACTER, "a character literal holds exactly one UTF-16 "
                                                   "unit; a string stands in double quotes" },
    [PROBLEM_OPEN_COMMENT] = { CODE_OPEN_COMMENT, "this comment is never closed; end it with '*/'" },
    [PROBLEM_OPEN_NAME] = { CODE_OPEN_NAME, "this name has no closing back-quote on its line" },
    [PROBLEM_NULL] = { CODE_NULL_LITERAL, "Sobakasu has no 'null'; an absent value is a Maybe" },
};
/* clang-format on */

static const char *const punctuation_names[TOKEN_KIND_COUNT] = {
    [TOKEN_OPEN_PAREN] = "'('", [TOKEN_CLOSE_PAREN] = "')'", [TOKEN_CLOSE_BRACKET] = "']'",
    [TOKEN_OPEN_BRACE] = "'{'", [TOKEN_CLOSE_BRACE] = "'}'", [TOKEN_SEMICOLON] = "';'",
    [TOKEN_COLON] = "':'",      [TOKEN_FAT_ARROW] = "'=>'",  [TOKEN_ASSIGN] = "'='",
    [TOKEN_GREATER] = "'>'",    [TOKEN_EXTERN] = "'extern'", [TOKEN_TO] = "'to'",
    [TOKEN_COMMA] = "','",
};

struct parser sbk_parser(struct arena *arena, const struct syntax *syntax, struct span span,
                         struct syntax_errors errors)
{
    uint32_t cursor = syntax->cursor ? syntax->cursor->offset : NO_CURSOR;
    return (struct parser){ .lexer = sbk_lexer(syntax->text, span, cursor),
                            .arena = arena,
                            .errors = errors,
                            .syntax = syntax,
                            .dialect = syntax->dialect,
                            .spellings = syntax->spellings,
                            .node_count = syntax->node_count };
}

PRINTF_LIKE(4, 0)
static struct diagnostic *report(struct parser *p, struct span span, enum sbk_code code,
                                 const char *format, va_list args)
{
    if (p->is_recovering || !p->errors.list)
        return NULL;
    return diagnostic_vreport(p->errors.arena, p->errors.list, span, &sbk_codes[code], format,
                              args);
}

struct diagnostic *sbk_flaw(struct parser *p, struct span span, enum sbk_code code,
                            const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *diagnostic = report(p, span, code, format, args);
    va_end(args);
    return diagnostic;
}

struct diagnostic *sbk_syntax_error(struct parser *p, struct span span, enum sbk_code code,
                                    const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *diagnostic = report(p, span, code, format, args);
    va_end(args);
    if (!p->is_recovering)
        sbk_start_damage(p);
    p->is_recovering = true;
    p->resumes_at_semicolon = false;
    p->error_count++;
    return diagnostic;
}

struct fix *sbk_offer(struct parser *p, struct diagnostic *diagnostic, struct span span,
                      struct str text)
{
    if (!diagnostic)
        return NULL;
    struct arena *arena = p->errors.arena;
    struct str old = str_trim(span_text(p->syntax->text, span));
    if (old.len && text.len)
        return diagnostic_suggest(arena, diagnostic, span, arena_str(arena, text));
    struct str title = text.len ? arena_printf(arena, "Add '%.*s'", STR_ARG(str_trim(text)))
                                : arena_printf(arena, "Remove '%.*s'", STR_ARG(old));
    return diagnostic_fix(arena, diagnostic, title, span, arena_str(arena, text));
}

/* A Japanese input method types `；` for `;`, and the two look almost alike. */
static void suggest_half_width(struct parser *p, struct diagnostic *diagnostic)
{
    enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };
    struct str text = token_text(p);
    struct character c = utf8_first(text);
    if (c.size != text.len || c.code < FULL_WIDTH_FIRST || c.code > FULL_WIDTH_LAST)
        return;
    char ascii = (char)('!' + c.code - FULL_WIDTH_FIRST);
    diagnostic->message = arena_printf(
        p->errors.arena, "'%.*s' is a full-width character; write '%c'", STR_ARG(text), ascii);
    sbk_offer(p, diagnostic, diagnostic->span, (struct str){ &ascii, 1 });
}

/* C# writes 0.5f. */
static void suggest_float_suffix(struct parser *p, struct diagnostic *diagnostic)
{
    struct str text = token_text(p);
    if (!str_strip_suffix(&text, STR("f")) || !ascii_is_digit(text.ptr[text.len - 1]))
        return;
    struct str rest = p->lexer.token.literal == TYPE_F32 ? STR("") : STR(".0");
    sbk_offer(p, diagnostic, diagnostic->span, arena_concat(p->arena, text, rest));
}

static void report_problem(struct parser *p)
{
    const struct token *token = &p->lexer.token;
    bool was_whole = !p->is_recovering || p->resumes_at_semicolon;
    struct diagnostic *diagnostic = sbk_syntax_error(p, token->span, problems[token->problem].code,
                                                     "%s", problems[token->problem].message);
    p->resumes_at_semicolon = was_whole && at(p, TOKEN_LITERAL) &&
                              token->problem != PROBLEM_OPEN_STRING &&
                              token->problem != PROBLEM_OPEN_CHAR;
    if (diagnostic && token->problem == PROBLEM_CHARACTER)
        suggest_half_width(p, diagnostic);
    else if (diagnostic && token->problem == PROBLEM_SUFFIX)
        suggest_float_suffix(p, diagnostic);
}

void sbk_mind_token(struct parser *p)
{
    const struct token *token = &p->lexer.token;
    if (token->follows_doc)
        sbk_report_orphan_doc(p);
    if (token->problem)
        report_problem(p);
    if (token->is_cursor)
        p->syntax->cursor->word = token->span;
}

void sbk_move_past(struct parser *p, struct token first)
{
    if (here(p) == first.span.start && p->lexer.token.is_cursor == first.is_cursor)
        advance(p);
}

struct token sbk_peek(const struct parser *p)
{
    struct lexer ahead = p->lexer;
    sbk_lex(&ahead);
    return ahead.token;
}

/* What is missing at the end of a line is marked there, not on the next line's first token. */
struct diagnostic *sbk_expected_as(struct parser *p, enum sbk_code code, const char *what)
{
    const struct token *token = &p->lexer.token;
    if (token->problem) {
        report_problem(p);
        p->resumes_at_semicolon = false;
        return NULL;
    }
    struct span gap = { p->previous_end, p->previous_end };
    if (at(p, TOKEN_END))
        return sbk_syntax_error(p, gap, code, "expected %s", what);
    if (token->starts_line)
        return sbk_syntax_error(p, gap, code, "expected %s before '%.*s'", what,
                                STR_ARG(token_text(p)));
    return sbk_syntax_error(p, token->span, code, "expected %s, found '%.*s'", what,
                            STR_ARG(token_text(p)));
}

void sbk_expected(struct parser *p, const char *what)
{
    sbk_expected_as(p, CODE_UNEXPECTED_TOKEN, what);
}

bool sbk_expect(struct parser *p, enum token_kind kind)
{
    if (take(p, kind))
        return true;
    const char *name = punctuation_names[kind];
    struct diagnostic *diagnostic = sbk_expected_as(p, CODE_UNEXPECTED_TOKEN, name);
    bool ends_item = p->lexer.token.starts_line || at(p, TOKEN_END) || at(p, TOKEN_CLOSE_BRACE);
    if ((kind == TOKEN_SEMICOLON || kind == TOKEN_COMMA) && ends_item)
        sbk_offer(p, diagnostic, (struct span){ p->previous_end, p->previous_end },
                  (struct str){ name + 1, 1 });
    return false;
}

bool sbk_list_continues(struct parser *p, enum token_kind closer)
{
    /* Between braces items stand a line each, and a forgotten comma ends nothing. */
    bool lacks_comma = closer == TOKEN_CLOSE_BRACE && p->lexer.token.starts_line &&
                       (at(p, TOKEN_NAME) || at(p, TOKEN_LITERAL));
    if ((lacks_comma || p->lexer.token.is_cursor) && p->resumed_at != here(p)) {
        p->resumed_at = here(p);
        return !sbk_expect(p, TOKEN_COMMA);
    }
    return take(p, TOKEN_COMMA) && !at(p, closer);
}

void sbk_close_list(struct parser *p, enum token_kind closer)
{
    if (closer != TOKEN_CLOSE_BRACKET && sbk_at_expression(p) && !p->lexer.token.starts_line)
        sbk_expected(p, closer == TOKEN_CLOSE_BRACE ? "',' or '}'" : "',' or ')'");
    else if (sbk_expect(p, closer))
        return;
    struct lexer ahead = p->lexer;
    for (int depth = 0; depth >= 0; sbk_lex(&ahead)) {
        const struct token *token = &ahead.token;
        if (token->kind == closer && depth == 0) {
            p->lexer = ahead;
            advance(p);
            return;
        }
        if (token->starts_line || token->is_cursor || token->kind == TOKEN_END ||
            token->kind == TOKEN_SEMICOLON || token_bracket_step(token->kind) > 0)
            break;
        depth += token_bracket_step(token->kind);
    }
    p->open_lists += closer == TOKEN_CLOSE_BRACE;
}

void sbk_refuse_nesting(struct parser *p)
{
    sbk_syntax_error(p, p->lexer.token.span, CODE_TOO_DEEP,
                     "this is nested too deeply to be read; move a part of it into a variable");
    for (int depth = 0; !at(p, TOKEN_END); advance(p)) {
        depth += token_bracket_step(current(p));
        if (depth < 0 || (depth == 0 && at(p, TOKEN_SEMICOLON)))
            break;
    }
}

bool sbk_at_place(struct parser *p, enum cursor_place place, const struct decl *owner)
{
    if (!p->lexer.token.is_cursor)
        return false;
    p->syntax->cursor->place = place;
    p->syntax->cursor->owner = owner;
    return true;
}
