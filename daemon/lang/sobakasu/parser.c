/* parser.c: taking tokens, reporting, and the rules for names, paths and types. */
#include "lang/sobakasu/parser.h"

#include "base/utf8.h"

static const struct {
    const char *code, *message;
} problems[] = {
    [PROBLEM_CHARACTER] = { "SBK0001", "this character means nothing in Sobakasu" },
    [PROBLEM_OPEN_STRING] = { "SBK0002", "this string has no closing quote on its line" },
    [PROBLEM_ESCAPE] = { "SBK0003", "a string allows only the escapes \\\" \\\\ \\n \\r \\t" },
    [PROBLEM_NUMBER] = { "SBK0004", "malformed number; suffixes are i8 to u64, f32 and f64" },
    [PROBLEM_RANGE] = { "SBK0004", "this number is too large for its type; a suffix such as i64 "
                                   "or u64 sets the type" },
    [PROBLEM_CHAR_LITERAL] = { "SBK0006", "a character literal holds exactly one UTF-16 unit" },
    [PROBLEM_OPEN_COMMENT] = { "SBK0008", "this comment is never closed" },
    [PROBLEM_OPEN_NAME] = { "SBK0001", "this name has no closing back-quote on its line" },
};

static const char *const punctuation_names[TOKEN_KIND_COUNT] = {
    [TOKEN_OPEN_PAREN] = "'('", [TOKEN_CLOSE_PAREN] = "')'", [TOKEN_CLOSE_BRACKET] = "']'",
    [TOKEN_OPEN_BRACE] = "'{'", [TOKEN_CLOSE_BRACE] = "'}'", [TOKEN_SEMICOLON] = "';'",
    [TOKEN_COLON] = "':'",      [TOKEN_FAT_ARROW] = "'=>'",  [TOKEN_ASSIGN] = "'='",
    [TOKEN_GREATER] = "'>'",    [TOKEN_EXTERN] = "'extern'", [TOKEN_TO] = "'to'",
    [TOKEN_COMMA] = "','",
};

struct diagnostic *sbk_syntax_error(struct parser *p, struct span span, const char *code,
                                    const char *message)
{
    bool is_quiet = p->is_recovering || !p->diagnostics;
    p->is_recovering = true;
    p->error_count++;
    if (is_quiet)
        return NULL;
    return diagnostic_add(p->diagnostic_arena, p->diagnostics, span, SEVERITY_ERROR, code, "%s",
                          message);
}

/* A Japanese input method types `；` for `;`, and the two look almost alike. */
static void suggest_half_width(struct parser *p, struct diagnostic *diagnostic)
{
    enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };
    struct str text = sbk_token_text(p);
    struct character c = utf8_first(text);
    if (c.size != text.len || c.code < FULL_WIDTH_FIRST || c.code > FULL_WIDTH_LAST)
        return;
    struct arena *arena = p->diagnostic_arena;
    struct str ascii = arena_printf(arena, "%c", '!' + c.code - FULL_WIDTH_FIRST);
    diagnostic->message = arena_printf(arena, "'%.*s' is a full-width character; write '%s'",
                                       STR_ARG(text), ascii.ptr);
    diagnostic_suggest(arena, diagnostic, diagnostic->span, ascii);
}

static void report_problem(struct parser *p)
{
    const struct token *token = &p->lexer.token;
    struct diagnostic *diagnostic = sbk_syntax_error(p, token->span, problems[token->problem].code,
                                                     problems[token->problem].message);
    if (diagnostic && token->problem == PROBLEM_CHARACTER)
        suggest_half_width(p, diagnostic);
}

void sbk_advance(struct parser *p)
{
    const struct token *token = &p->lexer.token;
    if (token->problem)
        report_problem(p);
    if (token->is_cursor)
        p->syntax->cursor_word = token->span;
    p->previous_end = token->span.end;
    sbk_lex(&p->lexer);
}

void sbk_move_past(struct parser *p, struct token first)
{
    if (here(p) == first.span.start && p->lexer.token.is_cursor == first.is_cursor)
        sbk_advance(p);
}

struct token sbk_peek(const struct parser *p)
{
    struct lexer ahead = p->lexer;
    sbk_lex(&ahead);
    return ahead.token;
}

struct str sbk_token_text(const struct parser *p)
{
    return span_text(p->syntax->text, p->lexer.token.span);
}

/* What is missing at the end of a line is marked there, not on the next line's first token. */
static struct diagnostic *report_expected(struct parser *p, const char *what)
{
    const struct token *token = &p->lexer.token;
    if (token->problem) {
        report_problem(p);
        return NULL;
    }
    if (p->is_recovering || !p->diagnostics)
        return sbk_syntax_error(p, token->span, "SBK1001", "");
    if (token->starts_line || at(p, TOKEN_END))
        return sbk_syntax_error(p, (struct span){ p->previous_end, p->previous_end }, "SBK1001",
                                arena_printf(p->arena, "expected %s", what).ptr);
    struct str message =
        arena_printf(p->arena, "expected %s, found '%.*s'", what, STR_ARG(sbk_token_text(p)));
    return sbk_syntax_error(p, token->span, "SBK1001", message.ptr);
}

void sbk_expected(struct parser *p, const char *what)
{
    report_expected(p, what);
}

bool sbk_expect(struct parser *p, enum token_kind kind)
{
    if (take(p, kind))
        return true;
    struct diagnostic *diagnostic = report_expected(p, punctuation_names[kind]);
    if (diagnostic && (kind == TOKEN_SEMICOLON || kind == TOKEN_COMMA) &&
        diagnostic->span.start == diagnostic->span.end) {
        struct fix fix = { kind == TOKEN_COMMA ? STR("Add ','") : STR("Add ';'") };
        vec_push(p->diagnostic_arena, &fix.edits,
                 (struct edit){ diagnostic->span, { punctuation_names[kind] + 1, 1 } });
        vec_push(p->diagnostic_arena, &diagnostic->fixes, fix);
    }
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
    if (sbk_expect(p, closer))
        return;
    struct lexer ahead = p->lexer;
    for (int depth = 0; depth >= 0; sbk_lex(&ahead)) {
        const struct token *token = &ahead.token;
        if (token->kind == closer && depth == 0) {
            p->lexer = ahead;
            sbk_advance(p);
            return;
        }
        if (token->starts_line || token->is_cursor || token->kind == TOKEN_END ||
            token->kind == TOKEN_SEMICOLON || token_bracket_step(token->kind) > 0)
            return;
        depth += token_bracket_step(token->kind);
    }
}

bool sbk_descend(struct parser *p)
{
    if (p->depth < SBK_NESTING_LIMIT) {
        p->depth++;
        return true;
    }
    sbk_syntax_error(p, p->lexer.token.span, "too-deep", "this is nested too deeply to be read");
    for (int depth = 0; !at(p, TOKEN_END); sbk_advance(p)) {
        depth += token_bracket_step(current(p));
        if (depth < 0 || (depth == 0 && at(p, TOKEN_SEMICOLON)))
            break;
    }
    return false;
}

bool sbk_at_place(struct parser *p, enum place place, struct decl *owner)
{
    if (!p->lexer.token.is_cursor)
        return false;
    p->syntax->place = place;
    p->syntax->place_owner = owner;
    return true;
}

struct node *sbk_node(struct parser *p, enum node_kind kind, uint32_t start)
{
    struct node *node = arena_alloc(p->arena, sizeof *node);
    *node = (struct node){ .kind = kind, .span = { start, start }, .name_span = { start, start } };
    return node;
}

struct node *sbk_finish(struct parser *p, struct node *node)
{
    node->span.end = MAX(p->previous_end, node->span.start);
    return node;
}

void sbk_take_name(struct parser *p, struct node *node)
{
    node->name_span = p->lexer.token.span;
    node->name = sbk_unquoted(sbk_token_text(p));
    if (p->lexer.token.is_cursor)
        node->flags |= NODE_IS_CURSOR;
    sbk_advance(p);
}

void sbk_take_question_mark(struct parser *p, struct node *node)
{
    if (!at(p, TOKEN_QUESTION))
        return;
    if (node->name.len && node->name.ptr + node->name.len == sbk_token_text(p).ptr)
        node->name.len++;
    else
        node->name = arena_concat(p->arena, node->name, STR("?"));
    node->name_span.end = p->lexer.token.span.end;
    if (node->flags & NODE_IS_CURSOR)
        p->syntax->cursor_word = node->name_span;
    sbk_advance(p);
}

static void report_keyword_as_name(struct parser *p)
{
    struct str word = sbk_token_text(p);
    struct span span = p->lexer.token.span;
    struct str message = arena_printf(
        p->arena, "'%.*s' is a keyword; as a name it needs back-quotes", STR_ARG(word));
    struct diagnostic *diagnostic = sbk_syntax_error(p, span, "SBK1001", message.ptr);
    if (diagnostic)
        diagnostic_suggest(p->diagnostic_arena, diagnostic, span,
                           arena_printf(p->diagnostic_arena, "`%.*s`", STR_ARG(word)));
}

bool sbk_parse_name(struct parser *p, struct node *node, const char *what)
{
    if (token_is_word(current(p)) && !token_is_name(current(p)) && !p->lexer.token.starts_line) {
        report_keyword_as_name(p);
    } else if (!token_is_name(current(p)) || sbk_at_declaration_line(p)) {
        sbk_expected(p, what);
        node->name_span = (struct span){ p->previous_end, p->previous_end };
        return false;
    }
    sbk_take_name(p, node);
    return true;
}

/* member = IDENT | "new" | "Self" | INT */
void sbk_parse_member_name(struct parser *p, struct node *node, const char *what)
{
    bool is_index = at(p, TOKEN_LITERAL) && p->lexer.token.literal == TYPE_I32;
    if (is_index || at(p, TOKEN_NEW) || at(p, TOKEN_SELF_TYPE))
        sbk_take_name(p, node);
    else
        sbk_parse_name(p, node, what);
}

struct node *sbk_parse_member(struct parser *p, struct node *left)
{
    struct node *node = sbk_node(p, NODE_MEMBER, left->span.start);
    node->left = left;
    node->op = current(p);
    sbk_advance(p);
    sbk_parse_member_name(p, node, "a name");
    return sbk_finish(p, node);
}

/* path = (IDENT | "Self") {("::" | "." | "+") IDENT} */
struct node *sbk_parse_path(struct parser *p, const char *what, bool allows_plus)
{
    struct node *node = sbk_node(p, NODE_NAME, here(p));
    node->op = current(p);
    if (at(p, TOKEN_SELF_TYPE))
        sbk_take_name(p, node);
    else
        sbk_parse_name(p, node, what);
    sbk_finish(p, node);
    for (unsigned count = 0; count < SBK_NESTING_LIMIT; count++) {
        if (!at(p, TOKEN_COLONS) && !at(p, TOKEN_DOT) && !(allows_plus && at(p, TOKEN_PLUS)))
            break;
        node = sbk_parse_member(p, node);
    }
    return node;
}

bool sbk_angle_list_continues(struct parser *p)
{
    if (take(p, TOKEN_COMMA) && !sbk_cut_angle(&p->lexer))
        return true;
    sbk_cut_angle(&p->lexer);
    sbk_expect(p, TOKEN_GREATER);
    return false;
}

/* targs = "<" LT(type) ">" */
struct node *sbk_parse_type_arguments(struct parser *p, struct node *left)
{
    struct node *node = sbk_node(p, NODE_GENERIC, left->span.start);
    node->left = left;
    sbk_advance(p);
    struct node **last = &node->right;
    do {
        *last = sbk_parse_type(p);
        last = &(*last)->next;
    } while (sbk_angle_list_continues(p));
    return sbk_finish(p, node);
}

struct node *sbk_parse_tuple(struct parser *p, struct node *(*rule)(struct parser *))
{
    struct node *node = sbk_node(p, NODE_TUPLE, here(p));
    sbk_advance(p);
    struct node **last = &node->left;
    for (bool more = !at(p, TOKEN_CLOSE_PAREN); more; last = &(*last)->next) {
        *last = rule(p);
        if (last == &node->left && !at(p, TOKEN_COMMA))
            node->kind = NODE_GROUP;
        more = take(p, TOKEN_COMMA) && !at(p, TOKEN_CLOSE_PAREN);
    }
    sbk_close_list(p, TOKEN_CLOSE_PAREN);
    return sbk_finish(p, node);
}

/* type = path [targs] | "[" type "]" | "(" [LT(type)] ")" */
struct node *sbk_parse_type(struct parser *p)
{
    if (!sbk_descend(p))
        return sbk_node(p, NODE_ERROR, here(p));
    struct node *node;
    if (at(p, TOKEN_OPEN_PAREN)) {
        node = sbk_parse_tuple(p, sbk_parse_type);
    } else if (at(p, TOKEN_OPEN_BRACKET)) {
        node = sbk_node(p, NODE_ARRAY, here(p));
        sbk_advance(p);
        node->left = sbk_parse_type(p);
        sbk_close_list(p, TOKEN_CLOSE_BRACKET);
        sbk_finish(p, node);
    } else {
        node = sbk_parse_path(p, "a type", true);
        if (at(p, TOKEN_LESS))
            node = sbk_parse_type_arguments(p, node);
    }
    p->depth--;
    return node;
}

size_t sbk_node_count(const struct node *first)
{
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

size_t sbk_decl_count(const struct decl *first)
{
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}
