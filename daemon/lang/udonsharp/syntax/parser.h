/* parser.h: what the parts of the C# parser share.
 *
 * It descends recursively and never backs up: where the grammar is ambiguous, lookahead.c decides
 * from the tokens ahead. After an error it reports nothing more until the next statement or member.
 */
#ifndef UDONSHARP_SYNTAX_PARSER_H
#define UDONSHARP_SYNTAX_PARSER_H

#include "lang/udonsharp/syntax/lexer.h"

/* The tokens that have been lexed and not taken. There is always at least one. */
struct us_tokens {
    struct us_lexer lexer;
    struct us_token *window;
    size_t capacity;
    const struct us_token *current, *end;
    uint32_t taken_end; /* of the last token that was taken */
};

struct us_parser {
    struct arena *arena;   /* for the tree and its problems */
    struct arena *scratch; /* until the parse ends */
    struct str text;
    struct us_tokens tokens;
    us_problem_vec *problems;
    uint32_t node_count;
    bool has_csharp_9;

    unsigned nesting;
    unsigned links;        /* the most that any chain below the current one has */
    unsigned open_queries; /* within one, words such as `select` end an expression */
    bool trusts_braces;    /* so a body can be passed over by counting them */

    bool is_broken;
    bool is_recovering;    /* the current statement or member has had its error */
    bool is_abandoned;     /* too deep: the rest of the text is dropped */
    uint32_t error_offset; /* of the token at which the last error was found */
};

/* ---- Tokens (parser.c) ---- */

void us_tokens_start(struct us_parser *p, struct us_lexer lexer);
void us_tokens_fill(struct us_parser *p, size_t ahead);

/* Valid until the parser next looks ahead or moves. */
static inline const struct us_token *peek(struct us_parser *p, size_t ahead)
{
    if (ahead && ahead >= (size_t)(p->tokens.end - p->tokens.current))
        us_tokens_fill(p, ahead);
    return p->tokens.current + ahead;
}

static inline enum us_token_kind kind_at(struct us_parser *p, size_t ahead)
{
    return peek(p, ahead)->kind;
}

static inline bool at(struct us_parser *p, enum us_token_kind kind)
{
    return kind_at(p, 0) == kind;
}

static inline uint32_t here(struct us_parser *p)
{
    return peek(p, 0)->span.start;
}

/* Whether that token is a name spelled so: a word that is a keyword only in its place. */
static inline bool word_at(struct us_parser *p, size_t ahead, const char *word)
{
    const struct us_token *token = peek(p, ahead);
    return token->kind == TK_NAME && str_is(span_text(p->text, token->span), word);
}

void us_report_wide(struct us_parser *p, struct us_token token);

static inline struct us_token us_advance(struct us_parser *p)
{
    struct us_token token = *p->tokens.current;
    if (token.kind == TK_END)
        return token;
    if (token.is_wide)
        us_report_wide(p, token);
    p->tokens.taken_end = token.span.end;
    if (++p->tokens.current == p->tokens.end)
        us_tokens_fill(p, 0);
    return token;
}

static inline bool take(struct us_parser *p, enum us_token_kind kind)
{
    return at(p, kind) && (us_advance(p), true);
}

static inline bool take_word(struct us_parser *p, const char *word)
{
    return word_at(p, 0, word) && (us_advance(p), true);
}

bool us_expect(struct us_parser *p, enum us_token_kind kind);
void us_expect_word(struct us_parser *p, const char *word);
struct us_name us_expect_name(struct us_parser *p);

/* If it is missing, these also pass over what stands in its way. */
void us_expect_semicolon(struct us_parser *p);
void us_expect_closing(struct us_parser *p, enum us_token_kind kind);

/* Passes one token, or an opening bracket and all that it holds. */
void us_skip_group(struct us_parser *p);

/* Whether the token can only start a member, which tells that a body has lost its end. */
bool us_starts_member(struct us_parser *p);

/* ---- Problems (parser.c) ---- */

void us_report(struct us_parser *p, struct us_problem problem); /* unless its message is empty */
void us_fail_expecting(struct us_parser *p, enum us_problem_code code, const char *what);

/* `feature` is the subject of "needs C# 8". */
void us_need_version(struct us_parser *p, struct span span, int version, const char *feature);

/* Each rule that can contain itself runs between these. After false, it must not recurse. */
bool us_enter(struct us_parser *p);

static inline void us_leave(struct us_parser *p)
{
    p->nesting--;
}

/* A loop that makes a tree deeper runs between the first and last, and counts each round. */
static inline unsigned us_chain_begin(struct us_parser *p)
{
    unsigned outer = p->links;
    p->links = 0;
    return outer;
}

void us_chain_link(struct us_parser *p);

static inline void us_chain_end(struct us_parser *p, unsigned outer)
{
    p->links = MAX(p->links, outer);
}

/* ---- Nodes (parser.c) ---- */

struct us_node *us_node_new(struct us_parser *p, enum us_node_kind kind, uint32_t start);

/* Ends the node at the last token that was taken. */
static inline struct us_node *finish(struct us_parser *p, struct us_node *node)
{
    node->span.end = MAX(node->span.start, p->tokens.taken_end);
    return node;
}

struct us_node *us_wrap(struct us_parser *p, enum us_node_kind kind, uint32_t start,
                        const struct us_node *operand);
struct us_node *us_missing(struct us_parser *p, enum us_problem_code code, const char *what);

/* A list is built through a pointer to its last link. */
static inline void append(const struct us_node ***tail, struct us_node *item)
{
    **tail = item;
    *tail = &item->next;
}

/* ---- Deciding between readings (lookahead.c). Places count tokens from the current one. ---- */

enum us_type_place {
    US_TYPE_ALONE,
    US_TYPE_IN_EXPRESSION, /* where a `?` or `*` after it may be an operator */
    US_TYPE_AFTER_NEW,     /* likewise; its array brackets are not part of it */
};

struct us_scanned {
    size_t end;      /* 0 if there is no type */
    bool is_certain; /* it cannot be an expression */
};

struct us_scanned us_scan_type(struct us_parser *p, size_t from, enum us_type_place place);
size_t us_scan_type_arguments(struct us_parser *p, size_t from); /* past the `>`, or 0 */
size_t us_scan_group(struct us_parser *p, size_t from);          /* past its partner, or 0 */
bool us_is_nullable_mark(struct us_parser *p, size_t ahead, enum us_type_place place);
bool us_starts_rank(struct us_parser *p, size_t ahead);
bool us_starts_expression(struct us_parser *p, size_t ahead);
bool us_is_variable_name(struct us_parser *p, size_t ahead);
bool us_at_type_arguments(struct us_parser *p); /* after a name in an expression */
bool us_at_cast(struct us_parser *p);
bool us_at_lambda(struct us_parser *p);
bool us_at_query(struct us_parser *p);
bool us_at_await(struct us_parser *p);
bool us_at_deconstruction(struct us_parser *p); /* var (a, b) */
bool us_at_declaration(struct us_parser *p);    /* as an argument: int x */
bool us_at_locals(struct us_parser *p);
bool us_at_local_function(struct us_parser *p);

/* ---- The grammar. No rule returns NULL, unless it gives a list. ---- */

/* parse_types.c */
struct us_node *us_parse_type(struct us_parser *p, enum us_type_place place);
struct us_node *us_parse_ranks(struct us_parser *p, struct us_node *element);
struct us_node *us_parse_name(struct us_parser *p, struct us_node *target, bool is_type);
struct us_node *us_parse_declaration(struct us_parser *p);

/* parse_expressions.c */
enum us_precedence {
    US_BINDS_NOT,
    US_BINDS_COALESCE,
    US_BINDS_OR_ELSE,
    US_BINDS_AND_ALSO,
    US_BINDS_OR,
    US_BINDS_XOR,
    US_BINDS_AND,
    US_BINDS_EQUALITY,
    US_BINDS_RELATION,
    US_BINDS_SHIFT,
    US_BINDS_SUM,
    US_BINDS_PRODUCT,
    US_BINDS_SWITCH,
    US_BINDS_RANGE,
};

struct us_node *us_parse_expression(struct us_parser *p);
struct us_node *us_parse_binary(struct us_parser *p, enum us_precedence least);
struct us_token us_take_operator(struct us_parser *p); /* `>>` and `>>=` as one */

/* parse_primaries.c */
struct us_node *us_parse_postfix(struct us_parser *p);
void us_parse_arguments(struct us_parser *p, struct us_node *call);

/* parse_creations.c */
struct us_node *us_parse_new(struct us_parser *p);
struct us_node *us_parse_initializer(struct us_parser *p);
struct us_node *us_parse_value(struct us_parser *p); /* an expression or an initializer */

/* parse_literals.c */
struct us_node *us_parse_literal(struct us_parser *p);

/* parse_patterns.c */
struct us_node *us_parse_pattern(struct us_parser *p, enum us_precedence constant);
struct us_node *us_parse_designation(struct us_parser *p);
void us_parse_switch_arms(struct us_parser *p);

/* parse_functions.c */
struct us_node *us_parse_lambda(struct us_parser *p);
struct us_node *us_parse_query(struct us_parser *p);
struct us_node *us_parse_local_function(struct us_parser *p);

/* parse_statements.c */
struct us_node *us_parse_block(struct us_parser *p);

/* parse_signatures.c */
struct us_decl *us_decl_new(struct us_parser *p, enum us_decl_kind kind,
                            const struct us_decl *parent);
const struct us_node *us_parse_attributes(struct us_parser *p);
void us_parse_parameters(struct us_parser *p, struct us_decl *owner);
void us_parse_type_parameters(struct us_parser *p, struct us_decl *owner);
void us_parse_constraints(struct us_parser *p, struct us_decl *owner);

/* Finds the extent of a body that starts at the current token. */
void us_pass_body(struct us_parser *p, struct us_decl *decl, enum us_body_form form);

/* parse_members.c. `head` has the attributes and modifiers. The result may be several fields. */
struct us_decl *us_parse_member(struct us_parser *p, struct us_decl *head);
uint32_t us_parse_modifiers(struct us_parser *p);

/* parse_declarations.c */
const struct us_decl *us_parse_unit(struct us_parser *p);

static inline struct us_decl *finish_decl(struct us_parser *p, struct us_decl *decl)
{
    decl->span.end = MAX(decl->span.start, p->tokens.taken_end);
    decl->is_broken |= p->is_recovering;
    return decl;
}

static inline void append_decl(const struct us_decl ***tail, const struct us_decl *items)
{
    for (**tail = items; **tail;)
        *tail = &((struct us_decl *)**tail)->next;
}

#endif
