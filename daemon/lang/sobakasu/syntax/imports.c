/* imports.c: a `use` line, as one declaration for each of its leaves. */
#include "lang/sobakasu/syntax/parser.h"

struct use_line {
    struct siblings *list;
    VEC(struct decl *) leaves;
};

static struct decl *add_leaf(struct parser *p, struct use_line *line, const struct node *path)
{
    struct decl *decl = sbk_add_decl(p, line->list, DECL_IMPORT);
    decl->value = path;
    vec_push(p->arena, &line->leaves, decl);
    return decl;
}

/* `written` is the path's last name, or the `self` that stands for it. */
static void parse_leaf(struct parser *p, struct use_line *line, const struct node *path,
                       struct span written)
{
    struct decl *decl = add_leaf(p, line, path);
    decl->name = (struct name){ path->path.name.text, written };
    if (take(p, TOKEN_AS) && sbk_parse_decl_name(p, decl, "a name"))
        decl->flags |= DECL_IS_ALIAS;
}

/* tree = path ["as" IDENT] | path "::" ("*" | "{" LT(tree | "self" ["as" IDENT] | "*") "}") */
static void parse_tree(struct parser *p, struct use_line *line, const struct node *prefix,
                       struct token separator)
{
    if (!descend(p))
        return;
    struct span first = p->lexer.token.span;
    bool in_group = separator.span.end != p->previous_end;
    if (prefix && take(p, TOKEN_STAR)) {
        struct decl *glob = add_leaf(p, line, prefix);
        glob->flags |= DECL_IS_GLOB;
        glob->name.span = first;
    } else if (prefix && in_group && take(p, TOKEN_SELF)) {
        parse_leaf(p, line, prefix, first);
    } else if (prefix && !in_group && take(p, TOKEN_OPEN_BRACE)) {
        do
            parse_tree(p, line, prefix, separator);
        while (sbk_list_continues(p, TOKEN_CLOSE_BRACE));
        sbk_close_list(p, TOKEN_CLOSE_BRACE);
    } else {
        struct node *path = sbk_parse_name_node(p, "a name");
        if (prefix) {
            path->kind = NODE_MEMBER;
            path->path.base = prefix;
            path->path.token = separator.kind;
            path->path.separator_start = separator.span.start;
        }
        separator = p->lexer.token;
        if (at(p, TOKEN_DOT) || at(p, TOKEN_COLONS)) {
            if (!sbk_peek(p).is_cursor)
                p->spellings |= at(p, TOKEN_DOT) ? SPELLS_DOTTED_PATHS : SPELLS_COLON_PATHS;
            sbk_check_separator(p, false);
            advance(p);
            parse_tree(p, line, path, separator);
        } else {
            parse_leaf(p, line, path, path->path.name.span);
        }
    }
    p->depth--;
}

void sbk_parse_use(struct parser *p, struct siblings *list, uint32_t start, unsigned flags)
{
    unsigned error_count = p->error_count;
    struct use_line line = { list };
    parse_tree(p, &line, NULL, p->lexer.token);
    sbk_expect(p, TOKEN_SEMICOLON);
    for (size_t i = 0; i < line.leaves.count; i++) {
        line.leaves.items[i]->span = (struct span){ start, MAX(p->previous_end, start) };
        line.leaves.items[i]->flags |= flags | (error_count < p->error_count) * DECL_IS_BROKEN;
    }
}
