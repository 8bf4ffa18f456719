/* pieces.c: walking the tree, to mark the tokens whose layout their kind does not decide. */
#include "lang/sobakasu/format/pieces.h"

#include "lang/sobakasu/syntax/tree.h"

/* A block stays on one line if it was written so, unless it is longer than this. */
enum { ONE_LINE_BLOCK_BYTES = 100 };

struct marker {
    struct arena *arena;
    struct arena scratch; /* for one body */
    struct syntax syntax;
    diagnostic_vec errors;
    piece_vec pieces; /* with a TOKEN_END after them */
};

/* The first token at or after the offset. */
static uint32_t index_at(const struct marker *m, uint32_t offset)
{
    uint32_t low = 0, high = (uint32_t)m->pieces.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (m->pieces.items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    while (m->pieces.items[low].kind == TOKEN_COMMENT)
        low++;
    return low;
}

static void mark(struct marker *m, uint32_t offset, enum role role)
{
    m->pieces.items[index_at(m, offset)].roles |= role;
}

/* However many lines a head takes, the braces after it are indented from where it starts. */
static void anchor(struct marker *m, uint32_t brace, uint32_t head)
{
    m->pieces.items[index_at(m, brace)].anchor = index_at(m, head);
}

static void mark_items(struct marker *m, const struct node *first)
{
    node_foreach(item, first)
        mark(m, item->span.start, ROLE_STARTS_ITEM);
}

static void mark_node(void *context, const struct node *node)
{
    struct marker *m = context;
    switch (node->kind) {
    case NODE_CALL:
    case NODE_NEW:
        mark(m, node->call.callee->span.end, ROLE_SUFFIX);
        break;
    case NODE_INDEX:
        mark(m, node->element.array->span.end, ROLE_SUFFIX);
        break;
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_ASSIGN:
        mark(m, node->operation.symbol.start, node->kind == NODE_UNARY ? ROLE_PREFIX : ROLE_INFIX);
        break;
    case NODE_RECORD:
        mark_items(m, node->record.fields);
        break;
    case NODE_BLOCK:
        mark_items(m, node->block.statements);
        mark_items(m, node->block.tail);
        break;
    case NODE_MATCH:
        mark_items(m, node->match.arms);
        anchor(m, node->match.subject->span.end, node->span.start);
        break;
    case NODE_BRANCH:
        anchor(m, node->branch.body->span.start, node->span.start);
        break;
    case NODE_LOOP:
        anchor(m, node->loop.body->span.start, node->span.start);
        break;
    default:
        break;
    }
    sbk_visit_children(node, mark_node, m);
}

static bool mark_body(struct marker *m, const struct decl *routine)
{
    arena_reset(&m->scratch);
    struct body_syntax body = sbk_parse_body(&m->scratch, &m->syntax, routine,
                                             (struct syntax_errors){ m->arena, &m->errors });
    if (body.has_errors)
        return false;
    if (!(routine->flags & DECL_IS_BINDING))
        anchor(m, routine->body.start, routine->name.span.start);
    mark_node(m, body.root);
    return true;
}

/* False at the first body with a syntax error. */
static bool mark_declarations(struct marker *m, const struct decl *first)
{
    decl_foreach(decl, first) {
        mark(m, decl->span.start, ROLE_STARTS_ITEM);
        if (decl->flags & DECL_IS_OPERATOR)
            mark(m, decl->name.span.start + (decl->name.text.ptr[0] == '@'), ROLE_NAME);
        if (decl->list.end > decl->list.start)
            mark(m, decl->list.start, ROLE_SUFFIX);
        if (decl->value)
            mark_node(m, decl->value);
        if (!sbk_is_routine(decl) && decl->body.start)
            anchor(m, decl->body.start - 1, MAX(decl->span.start, decl->name.span.start));
        m->errors.count = 0;
        if (!(sbk_is_routine(decl) ? mark_body(m, decl) : mark_declarations(m, decl->members)))
            return false;
    }
    return true;
}

/* What the pieces up to some point add up to, however they are spaced. */
struct totals {
    uint32_t index, breaks, bytes;
};

static bool follows_separator(const struct piece *brace, const struct piece *first)
{
    while (brace > first && brace[-1].kind == TOKEN_COMMENT)
        brace--;
    return brace > first && (brace[-1].kind == TOKEN_COLONS || brace[-1].kind == TOKEN_DOT);
}

/* A block is spread if a line breaks anywhere in it; a list, if one breaks after its bracket. */
static void pair_brackets(struct marker *m)
{
    VEC(struct totals) open = { 0 };
    struct piece *pieces = m->pieces.items;
    for (struct totals now = { 0 }; pieces[now.index].kind != TOKEN_END; now.index++) {
        struct piece token = pieces[now.index];
        now.breaks += token.starts_line;
        now.bytes += token.span.end - token.span.start + 1;
        if (token_bracket_step(token.kind) > 0)
            vec_push(m->arena, &open, now);
        if (token_bracket_step(token.kind) >= 0 || open.count == 0)
            continue;

        struct totals then = open.items[--open.count];
        bool is_block =
            token.kind == TOKEN_CLOSE_BRACE && !follows_separator(&pieces[then.index], pieces);
        uint32_t after = then.index + 1;
        while (pieces[after].kind == TOKEN_COMMENT && !pieces[after].starts_line)
            after++;
        bool is_spread =
            is_block ? now.breaks > then.breaks || now.bytes - then.bytes > ONE_LINE_BLOCK_BYTES
                     : pieces[after].starts_line;
        unsigned roles = (is_block ? ROLE_BLOCK : 0) | (is_spread ? ROLE_SPREAD : 0);
        pieces[then.index].roles |= roles;
        pieces[now.index].roles |= roles;
    }
}

/* With `out` NULL it only counts, so that the list need not grow: it is four times the text. */
static size_t read_pieces(struct str text, struct piece *out)
{
    struct lexer lexer = sbk_lexer_with_comments(text);
    uint32_t count = 0;
    for (; lexer.token.kind != TOKEN_END; sbk_lex(&lexer), count++) {
        if (out)
            out[count] = (struct piece){ lexer.token.span, lexer.token.kind,
                                         lexer.token.starts_line, .anchor = count };
    }
    return count;
}

const struct diagnostic *sbk_find_pieces(struct arena *arena, struct str text, piece_vec *out)
{
    struct marker m = { arena, .syntax = { text, DIALECT_UNSURE } };
    sbk_parse_file(arena, &m.syntax, (struct syntax_errors){ arena, &m.errors });
    if (m.syntax.has_errors && m.errors.count) /* an odd brace is reported by its body */
        return m.errors.items;

    m.pieces.count = read_pieces(text, NULL) + 1;
    m.pieces.items = arena_array(arena, struct piece, m.pieces.count);
    read_pieces(text, m.pieces.items);
    bool is_parsed = mark_declarations(&m, m.syntax.declarations);
    arena_free(&m.scratch);
    if (!is_parsed)
        return m.errors.items;
    pair_brackets(&m);
    *out = (piece_vec){ m.pieces.items, m.pieces.count - 1 };
    return NULL;
}
