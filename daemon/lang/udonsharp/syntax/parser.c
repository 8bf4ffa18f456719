/* parser.c: the parser's tokens, errors and limits, and its two entry points. */
#include "lang/udonsharp/syntax/parser.h"

#include "base/utf8.h"
#include "lang/udonsharp/syntax/preprocessor.h"

/* A level of nesting adds at most four levels to a tree. Chains have the rest. */
enum {
    LINK_LIMIT = US_DEPTH_LIMIT - 4 * US_NESTING_LIMIT,
    QUOTED_TOKEN_LIMIT = 40,
    WINDOW_TOKENS = 64
};

static const char *const spellings[] = {
    [TK_OPEN_PAREN] = "(",    [TK_CLOSE_PAREN] = ")",     [TK_OPEN_BRACKET] = "[",
    [TK_CLOSE_BRACKET] = "]", [TK_OPEN_BRACE] = "{",      [TK_CLOSE_BRACE] = "}",
    [TK_COMMA] = ",",         [TK_SEMICOLON] = ";",       [TK_COLON] = ":",
    [TK_DOT] = ".",           [TK_QUESTION] = "?",        [TK_ARROW] = "=>",
    [TK_ASSIGN] = "=",        [TK_GREATER] = ">",         [TK_LESS] = "<",
    [TK_IN] = "in",           [TK_OPERATOR] = "operator", [TK_WHILE] = "while",
};

void us_tokens_start(struct us_parser *p, struct us_lexer lexer)
{
    p->tokens.lexer = lexer;
    p->tokens.end = p->tokens.current;
    p->tokens.taken_end = lexer.at;
    us_tokens_fill(p, 0);
}

void us_tokens_fill(struct us_parser *p, size_t ahead)
{
    struct us_tokens *tokens = &p->tokens;
    size_t count = (size_t)(tokens->end - tokens->current);
    if (tokens->capacity < 2 * ahead + 1 || !tokens->window) {
        tokens->capacity = MAX(4 * ahead, WINDOW_TOKENS);
        tokens->window = arena_alloc(p->scratch, tokens->capacity * sizeof *tokens->window);
    }
    if (count && tokens->current != tokens->window)
        memmove(tokens->window, tokens->current, count * sizeof *tokens->window);
    while (count <= ahead)
        count += us_lex(&tokens->lexer, tokens->window + count, tokens->capacity - count);
    tokens->current = tokens->window;
    tokens->end = tokens->window + count;
}

void us_report_wide(struct us_parser *p, struct us_token token)
{
    int32_t code = utf8_first(span_text(p->text, token.span)).code;
    struct str twin = arena_printf(p->arena, "%c", code - US_WIDE_OFFSET);
    struct str message = arena_printf(p->arena, "'%.*s' is a full-width character; write '%.*s'",
                                      STR_ARG(span_text(p->text, token.span)), STR_ARG(twin));
    vec_push(
        p->arena, p->problems,
        (struct us_problem){ US_PROBLEM_BAD_CHARACTER, token.span, message, token.span, twin });
    p->is_broken = true;
}

void us_report(struct us_parser *p, struct us_problem problem)
{
    if (!problem.message.len)
        return;
    if (!p->is_recovering && !p->is_abandoned && p->error_offset != here(p))
        vec_push(p->arena, p->problems, problem);
    p->is_broken = p->is_recovering = true;
    p->error_offset = here(p);
}

/* The last character that was taken, where something should have followed. */
static struct span before_gap(const struct us_parser *p)
{
    uint32_t end = p->tokens.taken_end, start = end - (end > 0);
    while (start && utf8_is_continuation(p->text.ptr[start]))
        start--;
    return (struct span){ start, end };
}

static struct us_problem unexpected(struct us_parser *p, enum us_problem_code code,
                                    const char *what)
{
    struct us_token token = *peek(p, 0);
    struct str written = span_text(p->text, token.span);
    if (token.kind == TK_OPEN_COMMENT)
        return (struct us_problem){ US_PROBLEM_OPEN_COMMENT,
                                    { token.span.start, token.span.start + 1 },
                                    STR("this comment has no '*/'") };
    if (token.kind == TK_BAD)
        return (struct us_problem){ US_PROBLEM_BAD_CHARACTER, token.span,
                                    arena_printf(p->arena,
                                                 "the character U+%04X has no meaning here",
                                                 (unsigned)utf8_first(written).code) };

    bool opens_item = code == US_PROBLEM_EXPECTED_MEMBER ||
                      code == US_PROBLEM_EXPECTED_TYPE_DECLARATION ||
                      (code == US_PROBLEM_EXPECTED_EXPRESSION && p->tokens.taken_end &&
                       ascii_is_one_of(p->text.ptr[p->tokens.taken_end - 1], ";{}"));
    if (token.kind == TK_END || (token.starts_line && !opens_item))
        return (struct us_problem){ code, before_gap(p),
                                    arena_printf(p->arena, "expected %s after this", what) };
    if (token.kind == TK_STRING || token.kind == TK_CHARACTER || written.len > QUOTED_TOKEN_LIMIT)
        return (struct us_problem){ code, token.span,
                                    arena_printf(p->arena, "expected %s before this", what) };
    return (struct us_problem){
        code, token.span, arena_printf(p->arena, "expected %s, not '%.*s'", what, STR_ARG(written))
    };
}

void us_fail_expecting(struct us_parser *p, enum us_problem_code code, const char *what)
{
    if (!p->is_recovering)
        us_report(p, unexpected(p, code, what));
}

static void fail_without(struct us_parser *p, enum us_problem_code code, const char *spelling)
{
    if (p->is_recovering)
        return;
    struct us_problem problem = unexpected(p, code, arena_printf(p->scratch, "'%s'", spelling).ptr);
    if (problem.code == code &&
        (code == US_PROBLEM_EXPECTED_SEMICOLON
             ? problem.span.end == p->tokens.taken_end
             : code == US_PROBLEM_EXPECTED_CLOSE_PAREN && at(p, TK_SEMICOLON))) {
        problem.fix_span = (struct span){ p->tokens.taken_end, p->tokens.taken_end };
        problem.fix_text = str_from(spelling);
    }
    us_report(p, problem);
}

bool us_expect(struct us_parser *p, enum us_token_kind kind)
{
    if (take(p, kind))
        return true;
    enum us_problem_code code = kind == TK_SEMICOLON     ? US_PROBLEM_EXPECTED_SEMICOLON
                                : kind == TK_CLOSE_PAREN ? US_PROBLEM_EXPECTED_CLOSE_PAREN
                                : kind == TK_OPEN_BRACE  ? US_PROBLEM_EXPECTED_OPEN_BRACE
                                : kind == TK_CLOSE_BRACE ? US_PROBLEM_EXPECTED_CLOSE_BRACE
                                                         : US_PROBLEM_EXPECTED_TOKEN;
    fail_without(p, code, spellings[kind]);
    return false;
}

void us_expect_word(struct us_parser *p, const char *word)
{
    if (!take_word(p, word))
        fail_without(p, US_PROBLEM_EXPECTED_TOKEN, word);
}

struct us_name us_expect_name(struct us_parser *p)
{
    if (!at(p, TK_NAME)) {
        us_fail_expecting(p, US_PROBLEM_EXPECTED_NAME, "a name");
        return (struct us_name){ .span = { p->tokens.taken_end, p->tokens.taken_end } };
    }
    struct span span = us_advance(p).span;
    struct str text = span_text(p->text, span);
    return (struct us_name){ str_skip(text, str_starts_with(text, STR("@"))), span };
}

bool us_starts_member(struct us_parser *p)
{
    return at(p, TK_MODIFIER) || at(p, TK_NAMESPACE) || at(p, TK_ENUM) || at(p, TK_INTERFACE);
}

void us_skip_group(struct us_parser *p)
{
    int depth = us_bracket_step(us_advance(p).kind);
    while (depth > 0 && !at(p, TK_END) && !us_starts_member(p))
        depth += us_bracket_step(us_advance(p).kind);
}

/* Passes the rest of the line, short of what ends or opens a statement. */
static void skip_to(struct us_parser *p, enum us_token_kind kind)
{
    while (!at(p, kind) && !at(p, TK_END) && !at(p, TK_SEMICOLON) && !at(p, TK_OPEN_BRACE) &&
           !at(p, TK_CLOSE_BRACE) && !peek(p, 0)->starts_line)
        us_skip_group(p);
    take(p, kind);
}

void us_expect_closing(struct us_parser *p, enum us_token_kind kind)
{
    if (!us_expect(p, kind))
        skip_to(p, kind);
}

void us_expect_semicolon(struct us_parser *p)
{
    us_expect_closing(p, TK_SEMICOLON);
}

void us_need_version(struct us_parser *p, struct span span, int version, const char *feature)
{
    if (p->has_csharp_9 && version <= 9)
        return;
    struct str message = arena_printf(p->arena, "%s needs C# %d, and this UdonSharp reads C# %s",
                                      feature, version, p->has_csharp_9 ? "9" : "7.3");
    vec_push(p->arena, p->problems,
             (struct us_problem){ US_PROBLEM_NEWER_LANGUAGE, span, message });
}

static void abandon(struct us_parser *p)
{
    p->is_recovering = false;
    p->error_offset = NO_ID;
    us_report(p, (struct us_problem){ US_PROBLEM_TOO_DEEP, peek(p, 0)->span,
                                      STR("this is too long or too deeply nested; split it") });
    p->is_abandoned = true;
    struct us_lexer rest = p->tokens.lexer;
    rest.at = rest.end;
    us_tokens_start(p, rest);
}

bool us_enter(struct us_parser *p)
{
    if (++p->nesting <= US_NESTING_LIMIT)
        return true;
    abandon(p);
    p->nesting--;
    return false;
}

void us_chain_link(struct us_parser *p)
{
    if (++p->links > LINK_LIMIT)
        abandon(p);
}

struct us_node *us_node_new(struct us_parser *p, enum us_node_kind kind, uint32_t start)
{
    struct us_node *node = arena_alloc(p->arena, sizeof *node);
    memset(node, 0, sizeof *node);
    node->kind = (uint8_t)kind;
    node->id = p->node_count++;
    node->span = (struct span){ start, start };
    return node;
}

struct us_node *us_wrap(struct us_parser *p, enum us_node_kind kind, uint32_t start,
                        const struct us_node *operand)
{
    struct us_node *node = us_node_new(p, kind, start);
    node->operand = operand;
    return finish(p, node);
}

struct us_node *us_missing(struct us_parser *p, enum us_problem_code code, const char *what)
{
    if (what)
        us_fail_expecting(p, code, what);
    return us_node_new(p, US_ERROR, p->tokens.taken_end);
}

static struct us_tree parse_file(struct arena *arena, struct str text,
                                 const struct us_dialect *dialect, bool trusts_braces)
{
    struct arena scratch = { 0 };
    struct us_tree tree = { text, dialect->has_csharp_9 };
    struct us_preprocessor preprocessor = { arena, &tree, dialect };
    struct us_parser p = { arena,
                           &scratch,
                           text,
                           .problems = &tree.problems,
                           .has_csharp_9 = tree.has_csharp_9,
                           .trusts_braces = trusts_braces,
                           .error_offset = NO_ID };
    us_tokens_start(
        &p, (struct us_lexer){ text.ptr, 0, (uint32_t)text.len, &tree.skipped, &preprocessor });
    tree.members = us_parse_unit(&p);
    if (!p.is_abandoned)
        us_preprocess_end(&preprocessor);
    tree.node_count = p.node_count;
    tree.is_broken = p.is_broken || preprocessor.open.count;
    arena_free(&scratch);
    return tree;
}

struct us_tree us_parse_file(struct arena *arena, struct str text, const struct us_dialect *dialect)
{
    /* A lost brace shows as an error somewhere. Only reading the bodies tells where it belongs. */
    struct us_tree tree = parse_file(arena, text, dialect, true);
    return tree.is_broken ? parse_file(arena, text, dialect, false) : tree;
}

struct us_body us_parse_body_at(struct arena *arena, const struct us_tree *tree,
                                const struct us_decl *decl, uint32_t cursor)
{
    struct us_body body = { 0 };
    struct us_parser p = { arena,
                           arena,
                           tree->text,
                           .problems = &body.problems,
                           .has_csharp_9 = tree->has_csharp_9,
                           .error_offset = NO_ID };
    us_tokens_start(&p, (struct us_lexer){ tree->text.ptr, decl->body.start, decl->body.end,
                                           &tree->skipped, .cursor = cursor });
    body.root = decl->body_form == US_BLOCK_BODY   ? us_parse_block(&p)
                : decl->body_form == US_ARROW_BODY ? us_parse_expression(&p)
                                                   : us_parse_value(&p);
    if (!at(&p, TK_END) && !p.is_broken)
        us_expect(&p, TK_SEMICOLON);
    body.node_count = p.node_count;
    body.is_broken = p.is_broken;
    return body;
}

struct us_body us_parse_body(struct arena *arena, const struct us_tree *tree,
                             const struct us_decl *decl)
{
    return us_parse_body_at(arena, tree, decl, 0);
}
