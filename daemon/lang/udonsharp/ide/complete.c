/* complete.c: what kind of thing may stand at the cursor. */
#include "lang/udonsharp/ide/completer.h"

#include "lang/udonsharp/ide/ide.h"
#include "lang/udonsharp/ide/subject.h"
#include "lang/udonsharp/syntax/lexer.h"

/* Only what UdonSharp compiles. */
#define TYPE_WORDS                                                                                 \
    "bool byte char decimal double float int long object sbyte short string uint ulong ushort "
#define VALUE_WORDS "base default false nameof new null out ref this true typeof "
#define STATEMENT_WORDS "break case const continue do else for foreach if return switch var while "
#define DECLARATION_WORDS                                                                          \
    "abstract class const enum internal namespace override partial private protected public "      \
    "readonly static using virtual void "

bool us_wants(const struct us_completer *completer, struct str label)
{
    return completions_want(completer->list, label) && !map_find(&completer->offered, label);
}

void us_offer(struct us_completer *completer, struct completion item)
{
    struct arena *arena = completer->list->arena;
    if (item.kind != SYMBOL_KEYWORD && us_is_keyword(item.label)) {
        item.text = arena_concat(arena, STR("@"), item.label);
        item.snippet = (struct str){ 0 };
    }
    map_insert(arena, &completer->offered, item.label, NULL);
    completions_add(completer->list, item);
}

static void offer_words(struct us_completer *completer, struct str words)
{
    for (struct str word; str_cut(words, STR(" "), &word, &words);) {
        if (us_wants(completer, word))
            us_offer(completer, (struct completion){ word, SYMBOL_KEYWORD, US_RANK_TYPE });
    }
}

static void offer_locals(struct us_completer *completer, const struct us_typed_body *body)
{
    uint32_t cursor = completer->list->cursor;
    for (size_t i = body->locals.count; i-- > 0;) {
        const struct us_local *local = body->locals.items[i];
        if (local->name.span.end >= cursor || !span_touches(local->scope, cursor) ||
            local->kind == US_LOCAL_METHOD || !us_wants(completer, local->name.text))
            continue;
        enum symbol_kind kind = local->kind == US_LOCAL_PARAMETER  ? SYMBOL_PARAMETER
                                : local->kind == US_LOCAL_CONSTANT ? SYMBOL_CONSTANT
                                                                   : SYMBOL_VARIABLE;
        us_offer(completer, (struct completion){
                                local->name.text, kind, US_RANK_LOCAL,
                                type_text(&body->site.c->resolver, local->type, STYLE_CSHARP) });
    }
}

static void offer_values(struct us_completer *completer, const struct us_typed_body *body)
{
    offer_locals(completer, body);
    for (const struct us_part *part = body->site.part; part; part = part->enclosing)
        us_offer_members(completer, part->type->self,
                         body->is_static || part != body->site.part ? STATIC_ONLY : STATIC_EITHER);
    for (const struct imports *in = &body->site.scope->imports; in; in = in->outer) {
        for (size_t i = 0; i < in->static_types.count; i++)
            us_offer_members(completer, in->static_types.items[i], STATIC_ONLY);
    }
    offer_words(completer, STR(VALUE_WORDS));
}

static void offer_after_dot(struct us_completer *completer, const struct us_typed_body *body,
                            const struct us_node *target, bool is_type)
{
    const struct us_fact *fact = &body->facts[target->id];
    if (fact->meaning == US_MEANS_VALUE)
        us_offer_members(completer, fact->type, INSTANCE_ONLY);
    else if (fact->meaning == US_MEANS_TYPE && !is_type)
        us_offer_members(completer, fact->type, STATIC_ONLY);
    us_offer_within(completer,
                    &(struct us_found){ fact->meaning, fact->type, .space = fact->space });

    /* In `Color Color;` the one name is both a value and its type. */
    if (fact->meaning == US_MEANS_VALUE && target->kind == US_NAME) {
        struct us_found type = us_find_name(&body->site, target->name.name.text, 0);
        if (type.meaning == US_MEANS_TYPE && type.type == fact->type)
            us_offer_members(completer, fact->type, STATIC_ONLY);
    }
}

static bool is_type_of(const struct us_node *parent, const struct us_node *node)
{
    switch (parent->kind) {
    case US_NEW:
        return parent->call.target == node;
    case US_CAST:
        return parent->cast.type == node;
    case US_NAME:
    case US_MEMBER:
        return parent->name.target != node;
    default:
        return parent->kind == US_TYPEOF || parent->kind == US_ARRAY_TYPE;
    }
}

static void complete_in_body(struct us_completer *completer, const struct us_typed_body *body)
{
    uint32_t cursor = completer->list->cursor;
    us_node_vec path = us_nodes_at(completer->list->arena, body->syntax.root, cursor);
    const struct us_node *node = path.count ? path.items[path.count - 1] : NULL;
    if (!node || (node->kind != US_NAME && node->kind != US_MEMBER) ||
        !span_touches(node->name.name.span, cursor))
        return;

    const struct us_node *parent = path.count > 1 ? path.items[path.count - 2] : NULL;
    bool is_type = parent && is_type_of(parent, node);
    completions_at(completer->list, node->name.name.span);
    if (node->kind == US_MEMBER) {
        offer_after_dot(completer, body, node->name.target, is_type);
        return;
    }
    if (!is_type)
        offer_values(completer, body);
    if (parent &&
        (parent->kind == US_EXPRESSION || parent->kind == US_LOCALS || parent->kind == US_FOR))
        offer_words(completer, STR(STATEMENT_WORDS));
    offer_words(completer, STR(TYPE_WORDS));
    us_offer_types(completer);
}

typedef VEC(struct us_token) token_vec;

/* The tokens of the unfinished declaration, the cursor's last; none in a comment or a string. */
static token_vec tokens_before(struct arena *arena, const struct us_tree *tree, uint32_t cursor)
{
    struct us_lexer lexer = { tree->text.ptr, 0, (uint32_t)tree->text.len, &tree->skipped,
                              .cursor = cursor };
    token_vec tokens = { 0 };
    for (;;) {
        struct us_token token;
        us_lex(&lexer, &token, 1);
        vec_push(arena, &tokens, token);
        if (token.is_cursor)
            return tokens;
        if (token.kind == TK_END || token.span.end > cursor)
            return (token_vec){ 0 };
        if (token.kind == TK_SEMICOLON || token.kind == TK_OPEN_BRACE ||
            token.kind == TK_CLOSE_BRACE)
            tokens.count = 0;
    }
}

/* What the dotted name before the cursor means. It takes that name off the list. */
static struct us_found take_qualifier(const struct us_completer *completer, token_vec *tokens)
{
    size_t end = tokens->count;
    while (tokens->count > 1 && tokens->items[tokens->count - 1].kind == TK_DOT &&
           tokens->items[tokens->count - 2].kind == TK_NAME)
        tokens->count -= 2;
    struct us_found found = { US_MEANS_MISSING };
    for (size_t i = tokens->count; i < end; i += 2) {
        struct str name = span_text(completer->list->text, tokens->items[i].span);
        found = i == tokens->count ? us_find_name(&completer->site, name, 0)
                                   : us_find_within(&completer->site, &found, name, 0);
    }
    return found;
}

struct declaration_start {
    uint32_t modifiers;
    int brackets; /* that are open */
    size_t count; /* of tokens that are no attribute or modifier */
    bool is_using;
    bool is_in_attribute;
};

static struct declaration_start read_start(token_vec tokens)
{
    struct declaration_start start = { 0 };
    for (size_t i = 0; i < tokens.count; i++) {
        enum us_token_kind kind = tokens.items[i].kind;
        start.is_in_attribute |= kind == TK_OPEN_BRACKET && !start.count;
        start.is_using |= kind == TK_USING;
        if (kind == TK_MODIFIER || kind == TK_STATIC || kind == TK_READONLY || kind == TK_CONST)
            start.modifiers |= tokens.items[i].detail;
        else
            start.count += !start.is_in_attribute;
        start.brackets += us_bracket_step(kind);
        start.is_in_attribute &= start.brackets > 0;
    }
    return start;
}

static void complete_in_declaration(struct us_completer *completer)
{
    struct completions *list = completer->list;
    token_vec tokens = tokens_before(list->arena, us_tree_of(completer->file), list->cursor);
    if (!tokens.count)
        return;
    completions_at(list, tokens.items[--tokens.count].span);
    bool follows_dot = tokens.count && tokens.items[tokens.count - 1].kind == TK_DOT;
    struct us_found outer = take_qualifier(completer, &tokens);
    struct declaration_start start = read_start(tokens);
    enum us_token_kind last = tokens.count ? tokens.items[tokens.count - 1].kind : TK_END;
    completer->wants_attributes = start.is_in_attribute && start.brackets == 1;

    if (start.is_using && start.count == 1 && !start.modifiers) {
        us_offer_namespaces(completer, outer.space);
    } else if (follows_dot) {
        if (outer.meaning == US_MEANS_TYPE)
            us_offer_members(completer, outer.type, STATIC_ONLY);
        us_offer_within(completer, &outer);
    } else if (start.count == 1 && (last == TK_PREDEFINED || last == TK_NAME)) {
        us_offer_overrides(completer, start.modifiers, true);
    } else if (last != TK_NAME && last != TK_PREDEFINED && last != TK_CLASS && last != TK_ENUM) {
        if (!start.count && !start.is_in_attribute) {
            us_offer_overrides(completer, start.modifiers, false);
            offer_words(completer, STR(DECLARATION_WORDS));
        }
        if (!start.is_in_attribute)
            offer_words(completer, STR(TYPE_WORDS));
        us_offer_types(completer);
    }
}

void us_complete(const struct analysis *a, uint32_t offset, struct completions *out)
{
    struct us_file *file = us_compilation_enter(a);
    struct us_typed_body body = us_typed_body_completing(a, file, offset);
    struct us_completer completer = { out, file,
                                      body.decl ? body.site : us_site_at(a->cache, file, offset) };
    bool is_within =
        body.decl && (body.decl->body_form != US_BLOCK_BODY || offset > body.decl->body.start);
    if (is_within)
        complete_in_body(&completer, &body);
    else
        complete_in_declaration(&completer);
}
