/* format.c: the white space before each piece.
 *
 * Indents are two spaces. Within a block that is spread, each item has a line. Elsewhere the author
 * chooses where lines break, and a line that continues an item is indented once more.
 */
#include "lang/sobakasu/format/format.h"

#include "lang/layout.h"
#include "lang/sobakasu/format/pieces.h"

enum { INDENT = 2, LONGEST_PUNCTUATION = 3 };

/* An open bracket, or the file. */
struct level {
    unsigned outer, inner; /* the indents of its closing bracket and of its items */
    bool is_spread, is_block;
};

struct formatter {
    struct layout layout;
    const struct piece *pieces; /* a TOKEN_END follows them */
    unsigned *line_indents;     /* for each piece, that of the line which it was put on */
    VEC(struct level) levels;
    const struct piece *last_token; /* no comment; NULL at first */
    bool has_only_comments;         /* so far, on this line */
};

static char first_char(const struct formatter *f, const struct piece *piece)
{
    return f->layout.text.ptr[piece->span.start];
}

static bool is_line_comment(const struct formatter *f, const struct piece *piece)
{
    return piece->kind == TOKEN_COMMENT && f->layout.text.ptr[piece->span.start + 1] == '/';
}

/* The angle brackets of type arguments, and the `+` before a nested .NET type. */
static bool is_sign_in_type(const struct formatter *f, const struct piece *piece, const char *signs)
{
    return !(piece->roles & (ROLE_INFIX | ROLE_PREFIX | ROLE_NAME)) &&
           ascii_is_one_of(first_char(f, piece), signs);
}

/* ---- Spaces ---- */

static bool clings_to_next(const struct formatter *f, const struct piece *piece)
{
    if (token_bracket_step(piece->kind) > 0)
        return !(piece->roles & ROLE_BLOCK);
    return piece->kind == TOKEN_DOT || piece->kind == TOKEN_COLONS || piece->kind == TOKEN_AT ||
           piece->roles & ROLE_PREFIX || is_sign_in_type(f, piece, "<+");
}

static bool clings_to_previous(const struct formatter *f, const struct piece *piece)
{
    if (token_bracket_step(piece->kind) < 0)
        return !(piece->roles & ROLE_BLOCK) || piece[-1].kind == TOKEN_OPEN_BRACE;
    if (piece->kind == TOKEN_OPEN_PAREN)
        return piece->roles & ROLE_SUFFIX || f->last_token->kind == TOKEN_SYNC;
    return (piece->kind >= TOKEN_COMMA && piece->kind <= TOKEN_DOT) ||
           piece->kind == TOKEN_QUESTION || piece->roles & ROLE_SUFFIX ||
           is_sign_in_type(f, piece, "<>+");
}

/* Whether the two would read as other tokens without the space between them, as `> >` would. */
static bool would_fuse(const struct formatter *f, const struct piece *piece)
{
    struct str left = span_text(f->layout.text, piece[-1].span);
    if (piece[-1].span.end == piece->span.start)
        return false;
    if (piece->kind == TOKEN_DOT)
        return ascii_is_digit(left.ptr[0]) && ascii_is_digit(first_char(f, &piece[1])) &&
               piece[-2].kind != TOKEN_DOT;
    if (left.len > LONGEST_PUNCTUATION || piece[-1].kind <= TOKEN_LABEL ||
        token_is_word(piece[-1].kind))
        return false;
    char joined[LONGEST_PUNCTUATION + 2] = { 0 };
    memcpy(joined, left.ptr, left.len);
    joined[left.len] = first_char(f, piece);
    struct span all = { 0, (uint32_t)left.len + 1 };
    return sbk_lexer((struct str){ joined, all.end }, all, NO_CURSOR).token.span.end != left.len;
}

static unsigned spaces_before(const struct formatter *f, const struct piece *piece)
{
    if (is_line_comment(f, piece) || !f->last_token)
        return 1;
    bool is_tight = clings_to_next(f, &piece[-1]) || clings_to_previous(f, piece);
    return !is_tight || would_fuse(f, piece);
}

/* ---- Lines ---- */

static bool never_starts_line(const struct formatter *f, const struct piece *piece)
{
    if (piece->kind == TOKEN_DOT)
        return false;
    return piece->kind == TOKEN_ELSE || piece->kind == TOKEN_FAT_ARROW ||
           clings_to_previous(f, piece) || clings_to_next(f, &piece[-1]) ||
           (piece->roles & ROLE_BLOCK && !(piece->roles & ROLE_STARTS_ITEM));
}

static unsigned breaks_before(const struct formatter *f, const struct piece *piece)
{
    unsigned written = layout_breaks_before(&f->layout, piece->span.start);
    const struct level *level = &f->levels.items[f->levels.count - 1];
    bool follows_opener = token_bracket_step(piece[-1].kind) > 0;
    if (piece->kind == TOKEN_COMMENT)
        return follows_opener ? MIN(written, 1) : written;
    if (token_bracket_step(piece->kind) < 0)
        return level->is_spread || is_line_comment(f, &piece[-1]);
    if (follows_opener)
        return level->is_spread;
    if (piece[-1].kind == TOKEN_COMMENT && (written || f->has_only_comments))
        return written;
    if (piece->roles & ROLE_STARTS_ITEM && level->is_spread)
        return MAX(written, 1);
    if (never_starts_line(f, piece))
        return 0;
    return level->is_spread && piece[-1].kind == TOKEN_COMMA ? written : MIN(written, 1);
}

/* What follows `language item "i32"` is the declaration itself, and no continuation. */
static bool follows_language_item(const struct formatter *f)
{
    const struct piece *text = f->last_token;
    return text->kind == TOKEN_LITERAL &&
           (text[-1].kind == TOKEN_ITEM || text[-1].kind == TOKEN_LANGUAGE);
}

/* Of the line that a token starts, and of the comments above it. */
static unsigned indent_of(const struct formatter *f, const struct piece *token)
{
    const struct level *level = &f->levels.items[f->levels.count - 1];
    if (!f->last_token || !level->is_spread || token->roles & ROLE_STARTS_ITEM ||
        token->kind == TOKEN_END || token->kind == TOKEN_ELSE ||
        token_bracket_step(token->kind) < 0 || follows_language_item(f))
        return level->inner;
    bool starts_element = !level->is_block && (f->last_token->kind == TOKEN_COMMA ||
                                               token_bracket_step(f->last_token->kind) > 0);
    return level->inner + (starts_element ? 0 : INDENT);
}

/* `token` is the piece itself, or the token after a comment. */
static void place(struct formatter *f, const struct piece *piece, const struct piece *token)
{
    size_t index = (size_t)(piece - f->pieces);
    unsigned breaks = index ? breaks_before(f, piece) : 1;
    int step = token_bracket_step(piece->kind);
    unsigned indent = !breaks    ? f->line_indents[index - 1]
                      : step < 0 ? f->levels.items[f->levels.count - 1].outer
                                 : indent_of(f, token);
    layout_place(&f->layout, piece->span, breaks, breaks ? indent : spaces_before(f, piece));
    f->line_indents[index] = indent;
    f->has_only_comments = piece != token && (breaks || f->has_only_comments);
    if (piece == token)
        f->last_token = token;

    unsigned outer = f->line_indents[piece->anchor];
    if (step > 0)
        vec_push(f->layout.arena, &f->levels,
                 { outer, outer + INDENT, piece->roles & ROLE_SPREAD, piece->roles & ROLE_BLOCK });
    else if (step < 0)
        f->levels.count--;
}

const struct diagnostic *sbk_format(const struct analysis *a, edit_vec *out)
{
    piece_vec pieces = { 0 };
    const struct diagnostic *error = sbk_find_pieces(a->arena, a->source.text, &pieces);
    if (error)
        return error;

    struct formatter f = { { a->arena, a->source.text, out },
                           pieces.items,
                           arena_array(a->arena, unsigned, pieces.count) };
    vec_push(a->arena, &f.levels, { .is_spread = true, .is_block = true });
    for (size_t i = 0, token = 0; i < pieces.count; i++) {
        for (token = MAX(token, i); pieces.items[token].kind == TOKEN_COMMENT;)
            token++;
        place(&f, &pieces.items[i], &pieces.items[token]);
    }
    layout_finish(&f.layout);
    return NULL;
}
