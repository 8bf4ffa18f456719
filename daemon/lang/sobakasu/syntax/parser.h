/* parser.h: what the parts of the recursive-descent parser share.
 *
 * No rule fails: it reports, and returns a tree with a hole in it. After an error the parser stays
 * quiet until a line starts a statement or a declaration beside the broken one. A flaw is reported
 * like an error but leaves the tree whole, as the other dialect's keyword does.
 */
#ifndef SOBAKASU_SYNTAX_PARSER_H
#define SOBAKASU_SYNTAX_PARSER_H

#include "lang/sobakasu/diagnostics.h"
#include "lang/sobakasu/syntax/tree.h"

/* A member that was written `fn`, without `static` or `self`. */
struct implicit_method {
    struct decl *function;
    size_t diagnostic; /* one past the index of its keyword's, or 0 */
};

struct parser {
    struct lexer lexer;
    struct arena *arena;
    struct syntax_errors errors;
    const struct syntax *syntax;
    enum dialect dialect;
    unsigned spellings;
    uint32_t node_count, decl_count;
    uint32_t previous_end; /* of the last token taken */
    uint32_t resumed_at;   /* where a list last went on without a comma; never twice in one place */
    uint32_t binding_start; /* a call that starts here may hold a parameter list; 0 if none may */
    unsigned depth, error_count;
    unsigned chain_length; /* the longest in what was parsed since a chain began */
    unsigned head_depth;   /* heads of `if`, `while` or `match` around here, at any distance */
    bool in_head;          /* directly in one, where `{` opens no record */
    bool is_recovering;
    bool resumes_at_semicolon; /* all that is wrong with the statement is one literal */

    /* In a file. */
    VEC(struct implicit_method) implicit_methods;
    VEC(struct decl *) indented; /* the last declarations at the top level, if they are indented */
    unsigned language_items;     /* a bit for each that was declared */
    unsigned top_level_let_count;
    bool has_counted_braces;
    int64_t brace_surplus;

    /* In a body. */
    const struct decl *routine;
    uint32_t statement_start;    /* of the innermost */
    uint32_t broken_indentation; /* of the one that has the last error */
    unsigned open_lists;         /* those in braces that an error left without their `}` */
    span_vec damage;
};

/* Lists being built. */
struct node_list {
    const struct node **last;
};

struct siblings {
    struct decl *parent;
    const struct decl **last;
};

static inline void append_node(struct node_list *list, struct node *node)
{
    *list->last = node;
    list->last = &node->next;
}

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

/* ---- parser.c: tokens, errors and lists ---- */

struct parser sbk_parser(struct arena *arena, const struct syntax *syntax, struct span span,
                         struct syntax_errors errors);

/* Reports what is wrong with the current token or with its comment, and notes the cursor. */
void sbk_mind_token(struct parser *p);

static inline void advance(struct parser *p)
{
    const struct token *token = &p->lexer.token;
    if (token->follows_doc | token->problem | token->is_cursor)
        sbk_mind_token(p);
    p->previous_end = token->span.end;
    sbk_lex(&p->lexer);
}

/* For a loop whose rule may fail without taking a token: passes over `first` if it is still there.
 */
void sbk_move_past(struct parser *p, struct token first);

static inline bool take(struct parser *p, enum token_kind kind)
{
    if (!at(p, kind))
        return false;
    advance(p);
    return true;
}

struct token sbk_peek(const struct parser *p); /* the token after the current one */
static inline struct str token_text(const struct parser *p)
{
    struct span span = p->lexer.token.span;
    return (struct str){ p->lexer.text + span.start, span.end - span.start };
}

/* Each gives NULL while the parser is quiet. */
struct diagnostic *sbk_syntax_error(struct parser *p, struct span span, enum sbk_code code,
                                    const char *format, ...) PRINTF_LIKE(4, 5);
struct diagnostic *sbk_flaw(struct parser *p, struct span span, enum sbk_code code,
                            const char *format, ...) PRINTF_LIKE(4, 5);
struct diagnostic *sbk_expected_as(struct parser *p, enum sbk_code code, const char *what);
void sbk_expected(struct parser *p, const char *what);

/* Offers to put `text` in the place of `span`. `diagnostic` may be NULL, and then the result is. */
struct fix *sbk_offer(struct parser *p, struct diagnostic *diagnostic, struct span span,
                      struct str text);

/* Takes the punctuation, or reports it missing. */
bool sbk_expect(struct parser *p, enum token_kind kind);

/* After an item of a list: takes the comma, and says whether another item follows. */
bool sbk_list_continues(struct parser *p, enum token_kind closer);

/* Takes a list's closing bracket, passing over what stands before it on the same line. */
void sbk_close_list(struct parser *p, enum token_kind closer);

void sbk_refuse_nesting(struct parser *p); /* reports, and passes over the nested text */

/* Guards a recursive rule, which decrements `depth` when it is done. False at the limit. */
static inline bool descend(struct parser *p)
{
    if (p->depth < SBK_NESTING_LIMIT) {
        p->depth++;
        return true;
    }
    sbk_refuse_nesting(p);
    return false;
}

/* Notes the place if the current token is the cursor. */
bool sbk_at_place(struct parser *p, enum cursor_place place, const struct decl *owner);

static inline struct node *new_node(struct parser *p, enum node_kind kind, uint32_t start)
{
    struct node *node = arena_alloc(p->arena, sizeof *node);
    memset(node, 0, sizeof *node);
    node->kind = kind;
    node->id = p->node_count++;
    node->span = (struct span){ start, start };
    return node;
}

/* Ends a node at the last token. */
static inline struct node *finish(const struct parser *p, struct node *node)
{
    node->span.end = MAX(p->previous_end, node->span.start);
    return node;
}

/* ---- spelling.c: what one dialect has and the other refuses ---- */

/* Takes a keyword that has two spellings. In the wrong dialect it is reported under `code`. */
bool sbk_take_keyword(struct parser *p, enum token_kind kind, enum sbk_code code);

/* Reports the current token, if the earlier dialect is installed. */
void sbk_later_form(struct parser *p, enum sbk_code code, const char *what);

/* The current token is a `.` or a `::` in a module's or a type's path, or in a .NET name. */
void sbk_check_separator(struct parser *p, bool is_clr_name);

/* The current token is about to be taken as a name, though some dialect reserves it. */
void sbk_check_reserved(struct parser *p);

/* The current token starts a declaration, to which a `///` line right above belongs. */
void sbk_take_doc(struct parser *p);
void sbk_report_orphan_doc(struct parser *p);

/* Decides which members are methods, once the file has shown all its spellings. */
void sbk_settle_implicit_methods(struct parser *p);

/* ---- recovery.c: where the parser speaks again, and which brace is the odd one ---- */

uint32_t sbk_line_indentation(const struct parser *p, uint32_t offset);

/* What the compiler says of text that starts no declaration there. */
enum sbk_code sbk_stray_code(enum cursor_place place);

/* An error has made the parser quiet. */
void sbk_start_damage(struct parser *p);
void sbk_end_damage(struct parser *p);

/* Before each statement of a quiet parser. */
void sbk_resume_at_statement(struct parser *p);

/* In a body that lacks a `}`: whether the indentation shows that this block ends here. */
bool sbk_block_must_end(const struct parser *p, const struct node *block);
void sbk_report_unclosed(struct parser *p, const struct node *block);
void sbk_offer_closing_brace(struct parser *p, struct diagnostic *diagnostic, uint32_t opening);

/* Passes over the current `}`, unless it closes the block, which began with `lists_outside` open.
 */
bool sbk_pass_odd_brace(struct parser *p, const struct node *block, unsigned lists_outside);
void sbk_report_lone_brace(struct parser *p, struct span brace, enum sbk_code code);

/* ---- lookahead.c ---- */

/* Whether the current line surely starts a declaration, whatever was left unfinished above. */
bool sbk_at_declaration_line(const struct parser *p);

/* Whether a declaration of some dialect starts with the current token, wherever that stands. */
bool sbk_may_start_declaration(const struct parser *p);

/* Whether the current token can start one. */
bool sbk_at_expression(const struct parser *p);

/* As opposed to the operator `<`. */
bool sbk_at_type_arguments(const struct parser *p, bool follows_path);

/* `ref T x` or `T x`, as opposed to an argument. */
bool sbk_at_abi_parameter(const struct parser *p);

/* ---- paths.c: names, paths and types. `node` takes the cursor's flag, and may be NULL. ---- */

struct str sbk_take_quotes(struct parser *p); /* what stands between those of the current token */

/* The current token. */
static inline struct name take_name(struct parser *p, struct node *node)
{
    struct span span = { here(p), p->lexer.at };
    struct str text = { p->lexer.text + span.start, span.end - span.start };
    if (text.len && text.ptr[0] == '`')
        text = sbk_take_quotes(p);
    if (node && p->lexer.token.is_cursor)
        node->flags |= NODE_IS_CURSOR;
    advance(p);
    return (struct name){ text, span };
}
struct name sbk_parse_name(struct parser *p, struct node *node, const char *what);
struct name sbk_parse_member_name(struct parser *p, struct node *node, const char *what);
struct node *sbk_parse_name_node(struct parser *p, const char *what);

/* After the name of what may be called; and after any other name. */
void sbk_take_name_suffix(struct parser *p, struct name *name, bool is_cursor);
void sbk_refuse_question_mark(struct parser *p);

static inline void take_question_mark(struct parser *p, struct name *name, bool is_cursor)
{
    if (at(p, TOKEN_QUESTION) || at(p, TOKEN_NOT))
        sbk_take_name_suffix(p, name, is_cursor);
}

/* The current token is the separator. */
struct node *sbk_parse_member(struct parser *p, const struct node *base);

enum path_style { PATH_OF_TYPE, PATH_OF_CLR_TYPE, PATH_AFTER_NEW };

struct node *sbk_parse_path(struct parser *p, const char *what, enum path_style style);
struct node *sbk_parse_type(struct parser *p);
struct node *sbk_parse_named_type(struct parser *p, enum path_style style);
struct node *sbk_parse_type_arguments(struct parser *p, const struct node *base);

/* After an item between `<` and `>`: takes a comma or the `>`, and says whether another follows. */
bool sbk_angle_list_continues(struct parser *p);

/* `(x)`, `(x,)` or `()`, of any rule. */
struct node *sbk_parse_tuple(struct parser *p, struct node *(*rule)(struct parser *));

/* ---- expressions.c, control.c, statements.c ---- */

struct node *sbk_parse_expression(struct parser *p);
struct node *sbk_parse_control(struct parser *p);
struct node *sbk_parse_block(struct parser *p, bool takes_tail);
struct node *sbk_parse_jump(struct parser *p); /* or an expression */

/* ---- extent.c ---- */

/* The file's `}` less its `{`. They are counted once, and only in a file that looks wrong. */
int64_t sbk_brace_surplus(struct parser *p);

/* Passes over a block or a binding, and records its extent. */
void sbk_skip_body(struct parser *p, struct decl *routine);

/* ---- modifiers.c ---- */

/* A span is empty where the modifier is absent. */
struct modifiers {
    struct span item, public, is_static, sync;
    uint8_t sync_mode; /* as a declaration has it */
};

static inline bool is_written(struct span modifier)
{
    return modifier.end > modifier.start;
}

struct modifiers sbk_parse_modifiers(struct parser *p, enum cursor_place place);
void sbk_check_modifiers(struct parser *p, const struct modifiers *modifiers, enum decl_kind kind);

/* ---- declarations.c, signatures.c, imports.c ---- */

struct decl *sbk_add_decl(struct parser *p, struct siblings *list, enum decl_kind kind);
void sbk_finish_decl(const struct parser *p, struct decl *decl);
bool sbk_parse_decl_name(struct parser *p, struct decl *decl, const char *what);

/* Each of these follows its keyword. */
void sbk_parse_function(struct parser *p, struct decl *decl);
void sbk_parse_handler(struct parser *p, struct decl *decl); /* an event or a receiver */
void sbk_parse_aggregate(struct parser *p, struct decl *decl);
void sbk_parse_use(struct parser *p, struct siblings *list, uint32_t start, unsigned flags);

void sbk_parse_generics(struct parser *p, struct decl *owner);
void sbk_parse_bound(struct parser *p, struct decl *decl); /* ["=" "extern" clrname] */

#endif
