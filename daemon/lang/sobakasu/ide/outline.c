/* outline.c: a file's symbols and folds, from its syntax alone. */
#include "lang/sobakasu/ide/ide.h"
#include "lang/sobakasu/ide/writing.h"

static void add_items(const struct analysis *a, const struct decl *first, uint32_t depth,
                      outline_vec *out)
{
    decl_foreach(decl, first) {
        struct buf name = { .arena = a->arena }, detail = { .arena = a->arena };
        if (decl->kind == DECL_IMPLEMENTATION) {
            sbk_append_written_type(&name, decl->annotation);
            buf_puts(&detail, "implementation");
        } else if (decl->kind == DECL_STATE_BLOCK || decl->kind == DECL_BEHAVIOR) {
            buf_puts(&name, decl->kind == DECL_BEHAVIOR ? "behavior" : "state");
        } else if (decl->kind == DECL_VARIANT || decl->kind >= DECL_FUNCTION) {
            sbk_append_signature(&detail, decl, false, NULL);
        } else if (decl->annotation) {
            sbk_append_written_type(&detail, decl->annotation);
        }
        struct outline_item item = { name.len ? buf_str(&name) : decl->name.text,
                                     detail.len ? str_trim(buf_str(&detail)) : STR(""),
                                     sbk_symbol_kind(decl),
                                     decl->span,
                                     decl->name.span,
                                     depth };
        if (decl->kind == DECL_IMPORT || !str_trim(item.name).len)
            continue;
        vec_push(a->arena, out, item);
        add_items(a, decl->members, depth + 1, out);
    }
}

void sbk_outline(const struct analysis *a, outline_vec *out)
{
    add_items(a, sbk_parse_alone(a), 0, out);
}

static bool lies_on_next_line(struct str text, struct span above, struct span span)
{
    size_t breaks = 0;
    for (uint32_t at = above.end; at < span.start && breaks < 2; at++)
        breaks += text.ptr[at] == '\n' ? 1 : strchr(" \t\r", text.ptr[at]) ? 0 : 2;
    return breaks < 2;
}

/* Grows the last fold if it is of that kind and only a line break lies between them. */
static void add_to_run(const struct analysis *a, fold_vec *out, struct span span,
                       enum fold_kind kind)
{
    size_t last = out->count - 1;
    if (out->count && out->items[last].kind == kind &&
        lies_on_next_line(a->source.text, out->items[last].span, span))
        out->items[last].span.end = span.end;
    else
        vec_push(a->arena, out, { span, kind });
}

void sbk_folds(const struct analysis *a, fold_vec *out)
{
    decl_foreach(decl, sbk_parse_alone(a))
        if (decl->kind == DECL_IMPORT || decl->kind == DECL_CHILD)
            add_to_run(a, out, decl->span, FOLD_IMPORTS);

    VEC(uint32_t) opened = { 0 };
    struct lexer lexer = sbk_lexer_with_comments(a->source.text);
    for (; lexer.token.kind != TOKEN_END; sbk_lex(&lexer)) {
        struct token token = lexer.token;
        int step = token_bracket_step(token.kind);
        if (token.kind == TOKEN_COMMENT && (token.starts_line || !token.span.start))
            add_to_run(a, out, token.span, FOLD_COMMENT);
        else if (step > 0)
            vec_push(a->arena, &opened, token.span.start);
        else if (step < 0 && opened.count)
            vec_push(a->arena, out,
                     { { opened.items[--opened.count], token.span.end }, FOLD_BLOCK });
    }
}
