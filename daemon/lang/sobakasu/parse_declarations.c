/* parse_declarations.c: the declarations of a file, in today's spellings and the earlier ones. */
#include "lang/sobakasu/parser.h"

/* A list of declarations being built. */
struct siblings {
    struct decl *parent;
    struct decl **last;
};

static struct decl *add_decl(struct parser *p, struct siblings *list, enum decl_kind kind)
{
    struct decl *decl = arena_alloc(p->arena, sizeof *decl);
    struct span empty = { here(p), here(p) };
    *decl = (struct decl){
        .kind = kind, .span = empty, .name_span = empty, .module = p->module, .parent = list->parent
    };
    *list->last = decl;
    list->last = &decl->next;
    return decl;
}

static void finish_decl(struct parser *p, struct decl *decl)
{
    decl->span.end = MAX(p->previous_end, decl->span.start);
}

static void name_after(struct decl *decl, const struct node *node)
{
    decl->name = node->name;
    decl->name_span = node->name_span;
}

static bool parse_name(struct parser *p, struct decl *decl, const char *what)
{
    struct node name = { 0 };
    bool is_there = sbk_parse_name(p, &name, what);
    name_after(decl, &name);
    return is_there;
}

/* Takes a keyword that has an earlier spelling. */
static bool take_keyword(struct parser *p, enum token_kind kind)
{
    if (at(p, kind))
        p->syntax->spellings |= token_spelling(&p->lexer.token);
    return take(p, kind);
}

/* ---- Imports ---- */

static struct decl *add_import(struct parser *p, struct siblings *list, struct node *path)
{
    struct decl *decl = add_decl(p, list, DECL_IMPORT);
    decl->value = path;
    decl->span = path->span;
    return decl;
}

static void parse_import_leaf(struct parser *p, struct siblings *list, struct node *path)
{
    struct decl *decl = add_import(p, list, path);
    name_after(decl, path);
    if (take(p, TOKEN_AS) && parse_name(p, decl, "a name"))
        decl->flags |= DECL_IS_ALIAS;
    if (!decl->name.len)
        decl->name = STR("?"); /* not a glob */
}

static struct node *parse_segment(struct parser *p, struct node *prefix)
{
    struct node *node = sbk_node(p, prefix ? NODE_MEMBER : NODE_NAME, here(p));
    node->left = prefix;
    sbk_parse_name(p, node, "a name");
    return sbk_finish(p, node);
}

/* tree = path ["as" IDENT] | path "::" ("*" | "{" LT(tree | "self" ["as" IDENT] | "*") "}") */
static void parse_import_tree(struct parser *p, struct siblings *list, struct node *prefix)
{
    if (!sbk_descend(p))
        return;
    if (prefix && take(p, TOKEN_STAR)) {
        add_import(p, list, prefix);
    } else if (prefix && take(p, TOKEN_SELF)) {
        parse_import_leaf(p, list, prefix);
    } else if (prefix && take(p, TOKEN_OPEN_BRACE)) {
        do
            parse_import_tree(p, list, prefix);
        while (sbk_list_continues(p, TOKEN_CLOSE_BRACE));
        sbk_close_list(p, TOKEN_CLOSE_BRACE);
    } else {
        struct node *path = parse_segment(p, prefix);
        if (at(p, TOKEN_DOT) || at(p, TOKEN_COLONS)) {
            if (!p->lexer.token.is_cursor && !sbk_peek(p).is_cursor)
                p->syntax->spellings |= at(p, TOKEN_DOT) ? SPELLS_DOTTED_PATHS : SPELLS_COLON_PATHS;
            sbk_advance(p);
            parse_import_tree(p, list, path);
        } else {
            parse_import_leaf(p, list, path);
        }
    }
    p->depth--;
}

/* ---- Types ---- */

/* generics = "<" [LT(IDENT)] ">" */
static void parse_generics(struct parser *p, struct decl *owner)
{
    if (!take(p, TOKEN_LESS) || take(p, TOKEN_GREATER))
        return;
    struct siblings list = { owner, &owner->generics };
    do
        parse_name(p, add_decl(p, &list, DECL_TYPE_PARAMETER), "a type parameter");
    while (sbk_angle_list_continues(p));
}

/* Takes `= extern`, if an `=` is there. */
static bool take_extern_sign(struct parser *p, struct decl *decl)
{
    if (!take(p, TOKEN_ASSIGN))
        return false;
    if (!sbk_at_place(p, PLACE_BINDING, decl))
        return sbk_expect(p, TOKEN_EXTERN);
    sbk_advance(p);
    return false;
}

/* ["=" "extern" clrname] */
static void parse_bound(struct parser *p, struct decl *decl)
{
    if (take_extern_sign(p, decl))
        decl->value = sbk_parse_path(p, "a .NET type name", true);
}

/* ["=" "extern" member] */
static void parse_bound_member(struct parser *p, struct decl *decl)
{
    if (!take_extern_sign(p, decl))
        return;
    decl->value = sbk_node(p, NODE_NAME, here(p));
    sbk_parse_member_name(p, decl->value, "a .NET member name");
    sbk_finish(p, decl->value);
}

/* "{" [LT(item)] "}" */
static void parse_braced_items(struct parser *p, struct decl *owner,
                               void (*rule)(struct parser *, struct siblings *))
{
    if (!sbk_expect(p, TOKEN_OPEN_BRACE))
        return;
    struct siblings list = { owner, &owner->members };
    for (bool more = !at(p, TOKEN_CLOSE_BRACE); more;) {
        rule(p, &list);
        more = sbk_list_continues(p, TOKEN_CLOSE_BRACE);
    }
    sbk_close_list(p, TOKEN_CLOSE_BRACE);
}

/* field = IDENT ":" type ["=" "extern" member] */
static void parse_field(struct parser *p, struct siblings *list)
{
    struct decl *decl = add_decl(p, list, DECL_FIELD);
    decl->flags = DECL_IS_PUBLIC;
    if (parse_name(p, decl, "a field name") && sbk_expect(p, TOKEN_COLON)) {
        decl->annotation = sbk_parse_type(p);
        parse_bound_member(p, decl);
    }
    finish_decl(p, decl);
}

/* variant = (IDENT | "Self") ["(" [LT(type)] ")" | "{" [LT(field)] "}"] ["=" "extern" member] */
static void parse_variant(struct parser *p, struct siblings *list)
{
    struct decl *decl = add_decl(p, list, DECL_VARIANT);
    decl->flags = DECL_IS_PUBLIC | DECL_IS_STATIC;
    if (at(p, TOKEN_SELF_TYPE))
        p->lexer.token.kind = TOKEN_NAME;
    parse_name(p, decl, "a variant name");
    if (at(p, TOKEN_OPEN_BRACE)) {
        parse_braced_items(p, decl, parse_field);
    } else if (at(p, TOKEN_OPEN_PAREN)) {
        struct siblings payload = { decl, &decl->parameters };
        node_foreach(type, sbk_parse_tuple(p, sbk_parse_type)->left) {
            struct decl *item = add_decl(p, &payload, DECL_PARAMETER);
            item->annotation = type;
            item->span = type->span;
        }
    }
    parse_bound_member(p, decl);
    finish_decl(p, decl);
}

/* ---- Functions ---- */

static void parse_parameter(struct parser *p, struct siblings *list)
{
    struct decl *function = list->parent;
    if (at(p, TOKEN_MUTABLE) && sbk_peek(p).kind == TOKEN_SELF) {
        function->flags |= DECL_IS_MUTABLE;
        sbk_advance(p);
    }
    if (take(p, TOKEN_SELF)) {
        function->flags |= DECL_TAKES_SELF;
        p->syntax->spellings |= SPELLS_SELF_PARAMETER;
        return;
    }
    if (at(p, TOKEN_STATE) && sbk_peek(p).kind != TOKEN_COLON) {
        function->flags |= DECL_TAKES_STATE;
        sbk_advance(p);
        return;
    }
    if (!function->parameters && !(function->flags & (DECL_TAKES_SELF | DECL_TAKES_STATE)))
        sbk_at_place(p, PLACE_FIRST_PARAMETER, function);
    struct decl *decl = add_decl(p, list, DECL_PARAMETER);
    if (parse_name(p, decl, "a parameter name") && sbk_expect(p, TOKEN_COLON))
        decl->annotation = sbk_parse_type(p);
    finish_decl(p, decl);
}

/* [params] [("->" | ":") type] (block | binding) */
static void parse_signature_and_body(struct parser *p, struct decl *decl)
{
    if (take(p, TOKEN_OPEN_PAREN)) {
        struct siblings list = { decl, &decl->parameters };
        for (bool more = !at(p, TOKEN_CLOSE_PAREN); more;) {
            parse_parameter(p, &list);
            more = sbk_list_continues(p, TOKEN_CLOSE_PAREN);
        }
        sbk_close_list(p, TOKEN_CLOSE_PAREN);
    }
    if (take(p, TOKEN_ARROW) || (decl->kind == DECL_EVENT && take(p, TOKEN_COLON)))
        decl->annotation = sbk_parse_type(p);

    if (decl->kind == DECL_FUNCTION && take(p, TOKEN_ASSIGN)) {
        decl->flags |= DECL_IS_BINDING | (decl->annotation ? 0 : DECL_IS_INFERRED);
    } else if (!at(p, TOKEN_OPEN_BRACE)) {
        sbk_expect(p, TOKEN_OPEN_BRACE);
        while (!p->lexer.token.starts_line && !at(p, TOKEN_END) && !at(p, TOKEN_OPEN_BRACE) &&
               !at(p, TOKEN_CLOSE_BRACE))
            sbk_advance(p);
        if (!at(p, TOKEN_OPEN_BRACE))
            return;
    }
    sbk_skip_body(p, decl);
}

/* fname = IDENT ["?"] | "new" | "Self" | BINOP | "@" UNOP */
static void parse_function(struct parser *p, struct decl *decl)
{
    struct node name = { 0 };
    uint32_t start = here(p);
    if (take(p, TOKEN_AT)) {
        if (!token_is_operator(current(p)))
            sbk_expected(p, "an operator");
        else
            sbk_take_name(p, &name);
        name.name = arena_concat(p->arena, STR("@"), name.name);
        name.name_span = (struct span){ start, p->previous_end };
    } else if (token_is_operator(current(p)) || at(p, TOKEN_NEW) || at(p, TOKEN_SELF_TYPE)) {
        sbk_take_name(p, &name);
    } else if (sbk_parse_name(p, &name, "a function name")) {
        sbk_take_question_mark(p, &name);
    }
    name_after(decl, &name);
    parse_generics(p, decl);
    parse_signature_and_body(p, decl);
}

/* ---- Values ---- */

/* sync = "sync" ["(" ("none" | "linear" | "smooth") ")"]; gives the `sync` of a declaration. */
static uint8_t parse_sync(struct parser *p)
{
    if (!take(p, TOKEN_OPEN_PAREN))
        return 1 + SYNC_NONE;
    sbk_at_place(p, PLACE_SYNC_MODE, NULL);
    int mode = str_index(sbk_token_text(p), sync_mode_names, SYNC_MODE_COUNT);
    if (mode < 0)
        sbk_expected(p, "'none', 'linear' or 'smooth'");
    take(p, TOKEN_NAME);
    sbk_close_list(p, TOKEN_CLOSE_PAREN);
    return (uint8_t)(mode + 1);
}

/* IDENT [":" type] ["=" ("field" | expr)] ";" */
static void parse_variable(struct parser *p, struct decl *decl)
{
    if (!parse_name(p, decl, "a name"))
        return;
    if (take(p, TOKEN_COLON))
        decl->annotation = sbk_parse_type(p);
    else
        decl->flags |= DECL_IS_INFERRED;
    bool may_lack_value = decl->kind == DECL_STATE && decl->annotation && !at(p, TOKEN_ASSIGN);
    if (!may_lack_value && sbk_expect(p, TOKEN_ASSIGN) &&
        !(decl->kind == DECL_STATE && decl->parent && take(p, TOKEN_FIELD)))
        decl->value = sbk_parse_expression(p);
    sbk_expect(p, TOKEN_SEMICOLON);
}

/* ---- Declarations ---- */

static void parse_declarations(struct parser *p, struct siblings *list, enum place place);

static void parse_members(struct parser *p, struct decl *owner, enum place place)
{
    if (!sbk_expect(p, TOKEN_OPEN_BRACE))
        return;
    owner->body.start = p->previous_end;
    struct siblings list = { owner, &owner->members };
    parse_declarations(p, &list, place);
    owner->body.end = here(p);
    sbk_expect(p, TOKEN_CLOSE_BRACE);
}

/* "implementation" [generics] type [bound] "{" {function} "}" */
static void parse_implementation(struct parser *p, struct decl *decl)
{
    parse_generics(p, decl);
    decl->annotation = sbk_parse_type(p);
    while (decl->annotation->kind == NODE_GROUP)
        decl->annotation = decl->annotation->left;
    decl->name_span = decl->annotation->span;
    if (at(p, TOKEN_ASSIGN) && decl->annotation->kind == NODE_NAME) {
        decl->kind = DECL_TYPE;
        name_after(decl, decl->annotation);
        decl->annotation = NULL;
    }
    parse_bound(p, decl);
    if (decl->kind != DECL_TYPE) /* only a plain name can be given a type */
        decl->value = NULL;
    parse_members(p, decl, PLACE_IMPLEMENTATION);
}

/* Which declaration the current token starts; DECL_UNKNOWN if none. */
static enum decl_kind kind_ahead(const struct parser *p, enum place place)
{
    static const uint8_t kinds[TOKEN_KIND_COUNT] = {
        [TOKEN_USE] = DECL_IMPORT,        [TOKEN_MODULE] = DECL_CHILD,
        [TOKEN_CONST] = DECL_CONST,       [TOKEN_FUNCTION] = DECL_FUNCTION,
        [TOKEN_TYPE] = DECL_TYPE,         [TOKEN_STRUCT] = DECL_STRUCT,
        [TOKEN_ENUM] = DECL_ENUM,         [TOKEN_IMPLEMENTATION] = DECL_IMPLEMENTATION,
        [TOKEN_BEHAVIOR] = DECL_BEHAVIOR, [TOKEN_ON] = DECL_EVENT,
        [TOKEN_RECEIVE] = DECL_RECEIVER,  [TOKEN_STATE] = DECL_STATE,
        [TOKEN_LET] = DECL_STATE,
    };
    if (at(p, TOKEN_STATE) && sbk_peek(p).kind == TOKEN_OPEN_BRACE)
        return DECL_STATE_BLOCK;
    if (place == PLACE_STATE && token_is_name(current(p)) && !sbk_at_declaration_line(p)) {
        enum token_kind next = sbk_peek(p).kind;
        if (!kinds[current(p)] || next == TOKEN_COLON || next == TOKEN_ASSIGN)
            return DECL_STATE;
    }
    return at(p, TOKEN_LET) && place != PLACE_FILE ? DECL_UNKNOWN : kinds[current(p)];
}

static bool belongs_in(enum decl_kind kind, enum place place)
{
    if (place == PLACE_BEHAVIOR && (kind == DECL_EVENT || kind == DECL_RECEIVER))
        return true;
    return place == PLACE_FILE || kind == (place == PLACE_STATE ? DECL_STATE : DECL_FUNCTION);
}

/* What follows the keyword. */
static void parse_rest(struct parser *p, struct decl *decl)
{
    switch (decl->kind) {
    case DECL_CHILD:
    case DECL_TYPE:
        parse_name(p, decl, "a name");
        if (decl->kind == DECL_TYPE && !at(p, TOKEN_ASSIGN))
            sbk_expected(p, "'= extern'");
        parse_bound(p, decl);
        sbk_expect(p, TOKEN_SEMICOLON);
        break;
    case DECL_STRUCT:
    case DECL_ENUM:
        parse_name(p, decl, "a type name");
        parse_generics(p, decl);
        parse_bound(p, decl);
        parse_braced_items(p, decl, decl->kind == DECL_ENUM ? parse_variant : parse_field);
        break;
    case DECL_IMPLEMENTATION:
        parse_implementation(p, decl);
        break;
    case DECL_STATE_BLOCK:
    case DECL_BEHAVIOR:
        p->syntax->spellings |= SPELLS_BLOCKS;
        decl->name_span.end = p->previous_end;
        parse_members(p, decl, decl->kind == DECL_BEHAVIOR ? PLACE_BEHAVIOR : PLACE_STATE);
        break;
    case DECL_FUNCTION:
        parse_function(p, decl);
        break;
    case DECL_EVENT:
    case DECL_RECEIVER:
        if (decl->kind == DECL_EVENT)
            sbk_at_place(p, PLACE_EVENT, decl);
        parse_name(p, decl, "an event name");
        parse_signature_and_body(p, decl);
        break;
    default:
        parse_variable(p, decl);
    }
}

struct modifiers {
    uint16_t flags;
    uint8_t sync;
};

/* ["language" "item" STRING] ["public"] ["static"] [sync] */
static struct modifiers parse_modifiers(struct parser *p, enum place place)
{
    struct modifiers modifiers = { 0 };
    if (place == PLACE_FILE && take_keyword(p, TOKEN_LANGUAGE)) {
        take(p, TOKEN_ITEM);
        if (!take(p, TOKEN_LITERAL))
            sbk_expected(p, "the item's name as a string");
    }
    /* Today `pub` is a name like any other. */
    enum token_kind next = place == PLACE_STATE ? sbk_peek(p).kind : TOKEN_END;
    if (next != TOKEN_COLON && next != TOKEN_ASSIGN && take_keyword(p, TOKEN_PUBLIC))
        modifiers.flags |= DECL_IS_PUBLIC;
    if (place == PLACE_IMPLEMENTATION && take(p, TOKEN_STATIC)) {
        modifiers.flags |= DECL_IS_STATIC;
        p->syntax->spellings |= SPELLS_STATIC;
    }
    if (take(p, TOKEN_SYNC))
        modifiers.sync = parse_sync(p);
    return modifiers;
}

static void take_opening_keyword(struct parser *p, enum decl_kind kind, enum place place)
{
    if (place == PLACE_FILE && (kind == DECL_STATE || kind == DECL_EVENT || kind == DECL_RECEIVER))
        p->syntax->spellings |= SPELLS_LOOSE_BEHAVIOR;
    if (kind == DECL_FUNCTION || kind == DECL_IMPLEMENTATION || kind == DECL_CHILD)
        take_keyword(p, current(p));
    else if (kind != DECL_STATE || at(p, TOKEN_STATE))
        sbk_advance(p);
    else if (take(p, TOKEN_LET) && token_is_word(sbk_peek(p).kind))
        take_keyword(p, TOKEN_MUTABLE);
}

/* Passes over what starts no declaration, up to a line that may. */
static void skip_stray_text(struct parser *p, enum place place)
{
    static const char *const wanted[] = {
        [PLACE_FILE] = "expected a declaration, such as a function or a `use` line",
        [PLACE_BEHAVIOR] = "expected `on`, `receive` or a function",
        [PLACE_IMPLEMENTATION] = "expected a function",
        [PLACE_STATE] = "expected a state member",
    };
    if (p->lexer.token.problem || at(p, TOKEN_END))
        sbk_expected(p, "a declaration");
    else
        sbk_syntax_error(p, p->lexer.token.span, "SBK1002", wanted[place]);
    size_t depth = 0;
    while (!at(p, TOKEN_END) && (depth || place == PLACE_FILE || !at(p, TOKEN_CLOSE_BRACE))) {
        bool is_last = !depth && place == PLACE_STATE && at(p, TOKEN_SEMICOLON);
        depth += at(p, TOKEN_OPEN_BRACE);
        depth -= depth && at(p, TOKEN_CLOSE_BRACE);
        sbk_advance(p);
        if (is_last || sbk_at_declaration_line(p) ||
            (!depth && p->lexer.token.starts_line && p->lexer.token.is_cursor))
            return;
    }
}

/* False if the declaration belongs outside the block, which must then lack its `}`. */
static bool parse_declaration(struct parser *p, struct siblings *list, enum place place)
{
    struct parser before = *p;
    struct modifiers modifiers = parse_modifiers(p, place);
    if (sbk_at_place(p, place, list->parent) && place != PLACE_STATE) {
        sbk_advance(p);
        return true;
    }
    enum decl_kind kind = kind_ahead(p, place);
    if (kind == DECL_UNKNOWN && !(at(p, TOKEN_LANGUAGE) && place != PLACE_FILE)) {
        skip_stray_text(p, place);
        return true;
    }
    if (!belongs_in(kind, place)) {
        *p = before;
        return false;
    }

    if (before.error_count == p->error_count && before.lexer.token.starts_line)
        p->is_recovering = false;
    struct decl **first = list->last;
    struct decl *decl = kind == DECL_IMPORT ? NULL : add_decl(p, list, kind);
    take_opening_keyword(p, kind, place);
    if (decl) {
        parse_rest(p, decl);
    } else {
        parse_import_tree(p, list, NULL);
        sbk_expect(p, TOKEN_SEMICOLON);
    }
    decl_foreach(added, *first) {
        added->span = (struct span){ here(&before), MAX(p->previous_end, here(&before)) };
        added->flags |= modifiers.flags | (before.error_count < p->error_count) * DECL_IS_BROKEN;
        added->sync = modifiers.sync;
    }
    return true;
}

static void parse_declarations(struct parser *p, struct siblings *list, enum place place)
{
    while (!at(p, TOKEN_END) && (place == PLACE_FILE || !at(p, TOKEN_CLOSE_BRACE))) {
        struct decl **last = list->last;
        struct token first = p->lexer.token;
        if (!parse_declaration(p, list, place))
            return;
        sbk_move_past(p, first);
        /* A body that lacks its `}` says so itself, and may have swallowed declarations. */
        if (*last && (*last)->body.end && ((*last)->flags & DECL_IS_BROKEN)) {
            p->is_recovering = true;
            p->error_count++;
        }
    }
}

/* Decides which members are methods. `self` was once implicit in all but `static fn`; in a file
 * that shows neither convention, a function that never mentions `self` may be either. */
static void settle_receivers(const struct syntax *syntax, struct decl *implementation)
{
    bool is_explicit = syntax->spellings & (SPELLS_SELF_PARAMETER | SPELLS_LONG_KEYWORDS);
    decl_foreach(function, implementation->members) {
        if (function->flags & (DECL_TAKES_SELF | DECL_IS_STATIC))
            continue;
        if (!is_explicit)
            function->flags |= DECL_TAKES_SELF;
        if (is_explicit ||
            (!(syntax->spellings & SPELLS_STATIC) &&
             str_find(span_text(syntax->text, function->body), STR("self")) == STR_NOT_FOUND))
            function->flags |= DECL_IS_STATIC;
    }
}

void sbk_parse_file(struct arena *arena, struct syntax *syntax, struct module *module,
                    diagnostic_vec *diagnostics)
{
    struct span whole = { 0, (uint32_t)syntax->text.len };
    struct parser p = { .lexer = sbk_lexer(syntax->text, whole, syntax->cursor),
                        .arena = arena,
                        .diagnostic_arena = arena,
                        .diagnostics = diagnostics,
                        .syntax = syntax,
                        .module = module };
    struct siblings list = { NULL, &syntax->declarations };
    parse_declarations(&p, &list, PLACE_FILE);
    syntax->has_errors = p.error_count > 0;
    decl_foreach(decl, syntax->declarations)
        if (decl->kind == DECL_IMPLEMENTATION || decl->kind == DECL_TYPE)
            settle_receivers(syntax, decl);
}
