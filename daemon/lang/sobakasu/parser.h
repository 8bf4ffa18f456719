/* parser.h: what the parts of the recursive-descent parser share.
 *
 * No rule fails: it reports, and returns a tree with a hole in it. After an error the parser stays
 * quiet until it reaches the start of a statement or a declaration.
 */
#ifndef SOBAKASU_PARSER_H
#define SOBAKASU_PARSER_H

#include "lang/sobakasu/syntax.h"

struct parser {
    struct lexer lexer;
    struct arena *arena, *diagnostic_arena;
    diagnostic_vec *diagnostics; /* or NULL */
    struct syntax *syntax;
    struct module *module;
    uint32_t previous_end; /* of the last token taken */
    uint32_t resumed_at;   /* where a list last went on without a comma; never twice in one place */
    uint32_t binding_start; /* a call that starts here may hold a parameter list; 0 if none may */
    unsigned depth, error_count;
    bool is_recovering;
    bool in_head; /* of `if`, `while` or `match`, where `{` opens no record */
};

static inline enum token_kind current(const struct parser *p)
{
    return p->lexer.token.kind;
}

static inline bool at(const struct parser *p, enum token_kind kind)
{
    return current(p) == kind;
}

static inline uint32_t here(const struct parser *p)
{
    return p->lexer.token.span.start;
}

/* Of a keyword that has an earlier spelling. No earlier one is longer than four letters. */
static inline enum spelling token_spelling(const struct token *token)
{
    return token->span.end - token->span.start <= 4 ? SPELLS_SHORT_KEYWORDS : SPELLS_LONG_KEYWORDS;
}

void sbk_advance(struct parser *p);
/* For a loop whose rule may fail without taking a token: passes over `first` if it is still there.
 */
void sbk_move_past(struct parser *p, struct token first);

static inline bool take(struct parser *p, enum token_kind kind)
{
    if (!at(p, kind))
        return false;
    sbk_advance(p);
    return true;
}

struct token sbk_peek(const struct parser *p); /* the token after the current one */
struct str sbk_token_text(const struct parser *p);

/* NULL while the parser is quiet. */
struct diagnostic *sbk_syntax_error(struct parser *p, struct span span, const char *code,
                                    const char *message);
void sbk_expected(struct parser *p, const char *what);

/* Takes the punctuation, or reports it missing. */
bool sbk_expect(struct parser *p, enum token_kind kind);

/* After an item of a list: takes the comma, and says whether another item follows. */
bool sbk_list_continues(struct parser *p, enum token_kind closer);

/* Takes a list's closing bracket, passing over what stands before it on the same line. */
void sbk_close_list(struct parser *p, enum token_kind closer);

/* Guards a recursive rule, which decrements `depth` when it is done. At the limit it reports,
 * passes over the nested text and returns false. */
bool sbk_descend(struct parser *p);

/* Whether the current line surely starts a declaration, whatever was left unfinished above. */
bool sbk_at_declaration_line(const struct parser *p);

/* As opposed to the operator `<`. */
bool sbk_at_type_arguments(const struct parser *p, bool follows_path);

/* `ref T x` or `T x`, as opposed to an argument. */
bool sbk_at_abi_parameter(const struct parser *p);

/* After an item between `<` and `>`: takes a comma or the `>`, and says whether another follows. */
bool sbk_angle_list_continues(struct parser *p);

/* Notes the place if the current token is the cursor. */
bool sbk_at_place(struct parser *p, enum place place, struct decl *owner);

struct node *sbk_node(struct parser *p, enum node_kind kind, uint32_t start);
struct node *sbk_finish(struct parser *p, struct node *node); /* ends it at the last token */

/* Takes the current token as the node's name. */
void sbk_take_name(struct parser *p, struct node *node);
void sbk_take_question_mark(struct parser *p, struct node *node);
bool sbk_parse_name(struct parser *p, struct node *node, const char *what);
void sbk_parse_member_name(struct parser *p, struct node *node, const char *what);

/* The current token is the separator. */
struct node *sbk_parse_member(struct parser *p, struct node *left);

struct node *sbk_parse_path(struct parser *p, const char *what, bool allows_plus);
struct node *sbk_parse_type(struct parser *p);
struct node *sbk_parse_type_arguments(struct parser *p, struct node *left);

/* `(x)`, `(x,)` or `()`, of any rule. */
struct node *sbk_parse_tuple(struct parser *p, struct node *(*rule)(struct parser *));

struct node *sbk_parse_expression(struct parser *p);
struct node *sbk_parse_control(struct parser *p);

/* Passes over a block or a binding, and records its extent. */
void sbk_skip_body(struct parser *p, struct decl *function);

#endif
