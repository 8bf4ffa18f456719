/* declarations.c: the declarations of a file or a block, and recovery between them. */
#include "lang/sobakasu/syntax/parser.h"

struct decl *sbk_add_decl(struct parser *p, struct siblings *list, enum decl_kind kind)
{
    struct decl *decl = arena_alloc(p->arena, sizeof *decl);
    struct span empty = { here(p), here(p) };
    *decl = (struct decl){ .kind = kind,
                           .index = p->decl_count++,
                           .span = empty,
                           .name.span = empty,
                           .module = p->syntax->module,
                           .parent = list->parent };
    *list->last = decl;
    list->last = &decl->next;
    return decl;
}

void sbk_finish_decl(const struct parser *p, struct decl *decl)
{
    decl->span.end = MAX(p->previous_end, decl->span.start);
}

bool sbk_parse_decl_name(struct parser *p, struct decl *decl, const char *what)
{
    bool is_cursor = p->lexer.token.is_cursor;
    decl->name = sbk_parse_name(p, NULL, what);
    return is_cursor || decl->name.span.end > decl->name.span.start;
}

/* ---- Constants and state ---- */

static void report_missing_value(struct parser *p, const struct decl *decl)
{
    /* For a while, a public member without a value was filled in Unity's Inspector. */
    bool was_inspected = decl->kind == DECL_STATE && !decl->parent && decl->annotation &&
                         (decl->flags & DECL_IS_PUBLIC);
    if (was_inspected && p->dialect != DIALECT_EARLIER)
        return;
    bool may_be_field = decl->kind == DECL_STATE && decl->parent;
    sbk_syntax_error(p, decl->name.span,
                     decl->kind == DECL_CONST ? CODE_CONSTANT_VALUE : CODE_STATE_VALUE,
                     "'%.*s' needs a value after '='%s", STR_ARG(decl->name.text),
                     may_be_field ? ", or '= field' to be set in the Inspector" : "");
}

/* IDENT [":" type] "=" ("field" | expr) ";" */
static void parse_variable(struct parser *p, struct decl *decl)
{
    if (!sbk_parse_decl_name(p, decl, "a name"))
        return;
    sbk_refuse_question_mark(p);
    if (take(p, TOKEN_COLON))
        decl->annotation = sbk_parse_type(p);
    if (!take(p, TOKEN_ASSIGN) || at(p, TOKEN_SEMICOLON))
        report_missing_value(p, decl);
    else if (decl->kind == DECL_STATE && decl->parent && take(p, TOKEN_FIELD))
        decl->flags |= DECL_IS_INSPECTED;
    else
        decl->value = sbk_parse_expression(p);
    sbk_expect(p, TOKEN_SEMICOLON);
}

/* Before there was `state`, it was written `let mut`. */
static void report_top_level_let(struct parser *p)
{
    struct span span = p->lexer.token.span;
    struct token next = sbk_peek(p);
    struct diagnostic *diagnostic =
        sbk_syntax_error(p, span, CODE_TOP_LEVEL_LET,
                         "'let' belongs in a body; at the top level declare a 'const' or state");
    /* After any other error this may be a local that has lost its function. */
    bool is_only_error = p->error_count == ++p->top_level_let_count;
    if (!diagnostic)
        return;
    if (next.kind != TOKEN_MUTABLE)
        diagnostic_suggest(p->errors.arena, diagnostic, span, STR("const"));
    else
        diagnostic_suggest(p->errors.arena, diagnostic, (struct span){ span.start, next.span.end },
                           STR("state"))
            ->is_safe = is_only_error && !sbk_line_indentation(p, span.start);
}

/* ["state" | "let"] and whatever stands between that and the name. */
static void parse_state_opening(struct parser *p)
{
    bool is_let = at(p, TOKEN_LET);
    if (is_let && p->dialect != DIALECT_UNSURE)
        report_top_level_let(p);
    if (is_let || at(p, TOKEN_STATE))
        advance(p);
    while ((at(p, TOKEN_MUTABLE) || at(p, TOKEN_PUBLIC) || at(p, TOKEN_SYNC)) &&
           token_is_word(sbk_peek(p).kind)) {
        if (!at(p, TOKEN_MUTABLE))
            sbk_flaw(p, p->lexer.token.span, CODE_MODIFIER_ORDER,
                     "this modifier is out of place; move it to the start");
        else if (!is_let)
            sbk_flaw(p, p->lexer.token.span, CODE_MUTABLE_STATE,
                     "state can always be changed; leave this out");
        advance(p);
    }
}

/* ---- Declarations ---- */

static void parse_declarations(struct parser *p, struct siblings *list, enum cursor_place place);

static void parse_members(struct parser *p, struct decl *owner, enum cursor_place place)
{
    if (!sbk_expect(p, TOKEN_OPEN_BRACE))
        return;
    owner->body.start = p->previous_end;
    struct siblings list = { owner, &owner->members };
    unsigned error_count = p->error_count;
    parse_declarations(p, &list, place);
    owner->body.end = here(p);
    if (take(p, TOKEN_CLOSE_BRACE))
        return;
    p->is_recovering |= p->error_count > error_count;
    struct diagnostic *diagnostic =
        sbk_syntax_error(p, (struct span){ p->previous_end, p->previous_end },
                         at(p, TOKEN_END) ? CODE_UNEXPECTED_TOKEN : sbk_stray_code(place),
                         "expected '}' to close this block");
    sbk_offer_closing_brace(p, diagnostic, owner->body.start - 1);
}

/* "implementation" [generics] type [bound] "{" {function} "}" */
static void parse_implementation(struct parser *p, struct decl *decl)
{
    sbk_parse_generics(p, decl);
    const struct node *target = sbk_parse_type(p);
    while (target->kind == NODE_GROUP)
        target = target->inner;
    if (at(p, TOKEN_ASSIGN) && target->kind == NODE_NAME && target->path.token == TOKEN_NAME &&
        !decl->generics) {
        decl->kind = DECL_TYPE;
        decl->name = target->path.name;
    } else {
        decl->annotation = target;
        decl->name.span = target->span;
    }
    sbk_parse_bound(p, decl);
    parse_members(p, decl, PLACE_IMPLEMENTATION);
}

static void refuse_static(struct parser *p, struct span keyword)
{
    struct diagnostic *diagnostic =
        sbk_flaw(p, keyword, CODE_OTHER_DIALECT,
                 "'static' is an earlier spelling; today a function without 'self' is static");
    struct fix *fix = sbk_offer(p, diagnostic, (struct span){ keyword.start, here(p) }, STR(""));
    if (!fix)
        return;
    fix->is_safe = true;
    if (token_spelling(&p->lexer.token) == SPELLS_LONG_KEYWORDS)
        return;
    /* Both words change at once: a bare `fn` would read as a method. */
    *fix->edits.items =
        (struct edit){ { keyword.start, p->lexer.token.span.end }, STR("function") };
    fix->title = STR("Change to 'function'");
}

static void parse_function(struct parser *p, struct decl *decl, const struct modifiers *modifiers,
                           enum cursor_place place)
{
    bool is_short = token_spelling(&p->lexer.token) == SPELLS_SHORT_KEYWORDS;
    size_t reported = p->errors.list ? p->errors.list->count : 0;
    if (is_written(modifiers->is_static) && p->dialect == DIALECT_TODAY) {
        refuse_static(p, modifiers->is_static);
        advance(p);
    } else {
        sbk_take_keyword(p, TOKEN_FUNCTION, sbk_stray_code(place));
    }
    bool has_fix = p->errors.list && p->errors.list->count > reported &&
                   p->errors.list->items[reported].fixes.count;
    sbk_parse_function(p, decl);
    if (place != PLACE_IMPLEMENTATION)
        return;
    if (decl->flags & DECL_TAKES_SELF)
        p->spellings |= is_short ? SPELLS_SHORT_WITH_SELF : 0;
    else if (is_short && !is_written(modifiers->is_static))
        vec_push(p->arena, &p->implicit_methods, { decl, has_fix ? reported + 1 : 0 });
    else
        decl->flags |= DECL_IS_STATIC;
}

static void parse_block_of_members(struct parser *p, struct decl *decl)
{
    bool is_state = decl->kind == DECL_STATE_BLOCK;
    sbk_later_form(p, is_state ? CODE_UNEXPECTED_TOKEN : CODE_NO_DECLARATION, "such block");
    p->spellings |= SPELLS_BLOCKS;
    decl->name.span = p->lexer.token.span;
    advance(p);
    parse_members(p, decl, is_state ? PLACE_STATE : PLACE_BEHAVIOR);
}

/* "type" IDENT bound ";" */
static void parse_type_binding(struct parser *p, struct decl *decl)
{
    sbk_later_form(p, CODE_NO_DECLARATION, "'type'; write 'impl Name = extern Type { }'");
    advance(p);
    sbk_parse_decl_name(p, decl, "a name");
    if (!at(p, TOKEN_ASSIGN))
        sbk_expected(p, "'= extern'");
    sbk_parse_bound(p, decl);
    sbk_expect(p, TOKEN_SEMICOLON);
}

/* From the keyword on. */
static void parse_rest(struct parser *p, struct decl *decl, const struct modifiers *modifiers,
                       enum cursor_place place)
{
    switch (decl->kind) {
    case DECL_CHILD:
        sbk_take_keyword(p, TOKEN_MODULE, CODE_NO_DECLARATION);
        sbk_parse_decl_name(p, decl, "a name");
        sbk_expect(p, TOKEN_SEMICOLON);
        break;
    case DECL_TYPE:
        parse_type_binding(p, decl);
        break;
    case DECL_STRUCT:
    case DECL_ENUM:
        advance(p);
        sbk_parse_aggregate(p, decl);
        break;
    case DECL_IMPLEMENTATION:
        sbk_take_keyword(p, TOKEN_IMPLEMENTATION, CODE_NO_DECLARATION);
        parse_implementation(p, decl);
        if (is_written(modifiers->item) && !decl->value && p->dialect == DIALECT_TODAY)
            sbk_flaw(p, modifiers->item, CODE_BOUND_PAYLOAD,
                     "a plain implementation declares no type; put the language item on the type");
        break;
    case DECL_STATE_BLOCK:
    case DECL_BEHAVIOR:
        parse_block_of_members(p, decl);
        break;
    case DECL_FUNCTION:
        parse_function(p, decl, modifiers, place);
        break;
    case DECL_EVENT:
    case DECL_RECEIVER:
        advance(p);
        sbk_parse_handler(p, decl);
        break;
    default:
        if (!take(p, TOKEN_CONST))
            parse_state_opening(p);
        parse_variable(p, decl);
    }
}

/* Which declaration the current token starts; DECL_MODULE if none. */
static enum decl_kind kind_ahead(const struct parser *p, enum cursor_place place)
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
    return at(p, TOKEN_LET) && place != PLACE_FILE ? DECL_MODULE : kinds[current(p)];
}

static bool belongs_in(enum decl_kind kind, enum cursor_place place)
{
    if (place == PLACE_BEHAVIOR && (kind == DECL_EVENT || kind == DECL_RECEIVER))
        return true;
    return place == PLACE_FILE || kind == (place == PLACE_STATE ? DECL_STATE : DECL_FUNCTION);
}

/* The indented declarations before a lone `}` were members, whose opening line is lost. */
static void report_lone_brace(struct parser *p)
{
    for (size_t i = 0; !p->error_count && i < p->indented.count; i++)
        p->indented.items[i]->flags |= DECL_IS_DEBRIS;
    sbk_report_lone_brace(p, p->lexer.token.span, CODE_NO_DECLARATION);
}

/* Passes over what starts no declaration, up to a line that may. */
static void skip_stray_text(struct parser *p, enum cursor_place place, bool follows_modifier)
{
    static const char *const wanted[] = {
        [PLACE_FILE] = "a declaration, such as a function or a 'use' line",
        [PLACE_BEHAVIOR] = "'on', 'receive' or a function",
        [PLACE_IMPLEMENTATION] = "a function",
        [PLACE_STATE] = "a state member",
    };
    bool is_cut_short = follows_modifier && place != PLACE_FILE;
    if (p->lexer.token.problem || at(p, TOKEN_END) || is_cut_short)
        sbk_expected(p, wanted[place]);
    else if (at(p, TOKEN_CLOSE_BRACE) && !follows_modifier)
        report_lone_brace(p);
    else
        sbk_syntax_error(p, p->lexer.token.span, sbk_stray_code(place), "expected %s, found '%.*s'",
                         wanted[place], STR_ARG(token_text(p)));
    size_t depth = 0;
    while (!at(p, TOKEN_END) && (depth || place == PLACE_FILE || !at(p, TOKEN_CLOSE_BRACE))) {
        bool is_last = !depth && place == PLACE_STATE && at(p, TOKEN_SEMICOLON);
        depth += at(p, TOKEN_OPEN_BRACE);
        depth -= depth && at(p, TOKEN_CLOSE_BRACE);
        advance(p);
        if (is_last || sbk_at_declaration_line(p) ||
            (!depth && p->lexer.token.starts_line && p->lexer.token.is_cursor))
            return;
    }
}

/* Whether the block must lack its `}`: a declaration starts here that is not indented, and either
 * belongs outside, or follows indented members in a file that lacks a `}`. */
static bool leaves_block(struct parser *p, const struct decl *owner, enum cursor_place place)
{
    if (place == PLACE_FILE || !here(p) || !ascii_ends_line(p->lexer.text[here(p) - 1]))
        return false;
    struct parser ahead = *p;
    ahead.errors.list = NULL;
    sbk_parse_modifiers(&ahead, PLACE_FILE);
    enum decl_kind kind = kind_ahead(&ahead, place);
    if (kind == DECL_MODULE || !belongs_in(kind, place))
        return kind != DECL_MODULE;
    return owner->members && sbk_line_indentation(p, owner->members->span.start) &&
           sbk_brace_surplus(p) < 0;
}

static bool is_loose(enum decl_kind kind, enum cursor_place place)
{
    return place == PLACE_FILE &&
           (kind == DECL_STATE || kind == DECL_EVENT || kind == DECL_RECEIVER);
}

/* `flags` are those that it has from its surroundings. */
static void parse_declaration(struct parser *p, struct siblings *list, enum cursor_place place,
                              unsigned flags)
{
    uint32_t start = here(p);
    unsigned error_count = p->error_count;
    if (!at(p, TOKEN_USE) && !at(p, TOKEN_IMPLEMENTATION))
        sbk_take_doc(p);
    struct modifiers modifiers = sbk_parse_modifiers(p, place);
    if (sbk_at_place(p, place, list->parent) && place != PLACE_STATE) {
        advance(p);
        return;
    }
    enum decl_kind kind = kind_ahead(p, place);
    if (kind == DECL_MODULE || !belongs_in(kind, place)) {
        skip_stray_text(p, place, here(p) > start);
        return;
    }
    sbk_check_modifiers(p, &modifiers, kind);
    p->spellings |= is_loose(kind, place) ? SPELLS_LOOSE_BEHAVIOR : 0;
    flags |= is_written(modifiers.public) ? DECL_IS_PUBLIC : 0;
    if (take(p, TOKEN_USE)) {
        sbk_parse_use(p, list, start, flags);
        return;
    }
    struct decl *decl = sbk_add_decl(p, list, kind);
    decl->flags = flags;
    decl->sync = modifiers.sync_mode;
    decl->span.start = start;
    if (place == PLACE_FILE && sbk_line_indentation(p, start))
        vec_push(p->arena, &p->indented, decl);
    else if (place == PLACE_FILE)
        p->indented.count = 0;
    parse_rest(p, decl, &modifiers, place);
    sbk_finish_decl(p, decl);
    decl->flags |= error_count < p->error_count ? DECL_IS_BROKEN : 0;
    /* A body with an odd brace says so itself, and may have swallowed declarations. */
    if (decl->flags & (DECL_LACKS_BRACE | DECL_HAS_SPILL)) {
        if (p->error_count && !sbk_brace_surplus(p)) /* the brace is at the error above */
            decl->flags |= DECL_IS_DEBRIS;
        p->is_recovering = true;
        p->error_count++;
    }
}

/* After an error, a line that starts a declaration ends the silence. At the top level, what is
 * indented has most likely fallen out of a block. */
static bool at_debris(struct parser *p, enum cursor_place place)
{
    if (!p->error_count)
        return false;
    if (p->lexer.token.starts_line &&
        (kind_ahead(p, place) != DECL_MODULE || sbk_at_declaration_line(p)))
        p->is_recovering = false;
    return p->is_recovering ||
           (place == PLACE_FILE && (at(p, TOKEN_CLOSE_BRACE) || sbk_line_indentation(p, here(p))));
}

static void parse_declarations(struct parser *p, struct siblings *list, enum cursor_place place)
{
    while (!at(p, TOKEN_END) && (place == PLACE_FILE || !at(p, TOKEN_CLOSE_BRACE)) &&
           !leaves_block(p, list->parent, place)) {
        struct token first = p->lexer.token;
        diagnostic_vec *errors = p->errors.list;
        bool is_debris = at_debris(p, place);
        p->errors.list = is_debris ? NULL : errors;
        p->open_lists = 0;
        parse_declaration(p, list, place, is_debris ? DECL_IS_DEBRIS : 0);
        sbk_move_past(p, first);
        p->errors.list = errors;
    }
}

void sbk_parse_file(struct arena *arena, struct syntax *syntax, struct syntax_errors errors)
{
    struct parser p =
        sbk_parser(arena, syntax, (struct span){ 0, (uint32_t)syntax->text.len }, errors);
    struct siblings list = { NULL, &syntax->declarations };
    parse_declarations(&p, &list, PLACE_FILE);
    if (p.lexer.token.follows_doc)
        sbk_report_orphan_doc(&p);
    sbk_settle_implicit_methods(&p);
    syntax->decl_count = p.decl_count;
    syntax->node_count = p.node_count;
    syntax->spellings = p.spellings;
    syntax->has_errors = p.error_count > 0;
}
