/* check_paths.c: what names and paths stand for, in expressions and in types alike.
 *
 * `.` and `::` are followed in the same way, since the earlier dialect writes both as a dot.
 */
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/events.h"
#include "resolve/type_names.h"

static const struct meaning unknown = { MEANS_UNKNOWN, .type = &sbk_unknown };

static struct meaning value_meaning(const struct sbk_type *type, struct decl *decl)
{
    return (struct meaning){ MEANS_VALUE, .type = type, .decl = decl };
}

static struct meaning type_meaning(const struct sbk_type *type, struct decl *decl)
{
    return type->kind == SBK_UNKNOWN ? unknown
                                     : (struct meaning){ MEANS_TYPE, .type = type, .decl = decl };
}

static struct meaning callable_meaning(decl_vec overloads, const struct sbk_type *type)
{
    if (!overloads.count)
        return unknown;
    return (struct meaning){ MEANS_CALLABLE, .type = type, .overloads = overloads.items,
                             .overload_count = overloads.count };
}

const struct sbk_type *sbk_self_type(const struct decl *owner)
{
    struct decl *parent = owner ? owner->parent : NULL;
    return parent && (sbk_declares_type(parent) || parent->kind == DECL_IMPLEMENTATION)
               ? sbk_type_of(parent)
               : NULL;
}

const struct sbk_type *sbk_part_type(struct arena *arena, struct decl *part,
                                     const struct sbk_type *whole)
{
    const struct sbk_type *type = sbk_type_of(part);
    if (!type->is_open)
        return type;
    struct bindings bindings = { 0 };
    sbk_unify(&bindings, sbk_type_of(part->parent), whole);
    return sbk_substitute(arena, type, &bindings);
}

static void append_dotted(struct buf *out, const struct node *path, bool keeps_plus)
{
    if (path->left) {
        append_dotted(out, path->left, keeps_plus);
        buf_putc(out, keeps_plus && path->op == TOKEN_PLUS ? '+' : '.');
    }
    buf_append(out, path->name);
}

struct str sbk_dotted_name(struct arena *arena, const struct node *path, bool keeps_plus)
{
    struct buf out = { .arena = arena };
    append_dotted(&out, path, keeps_plus);
    return buf_str(&out);
}

/* A generic type that is named without its arguments has unknown ones. */
static const struct sbk_type *type_named_by(struct checker *c, struct decl *decl)
{
    return decl->generics ? sbk_substitute(c->arena, sbk_type_of(decl), &(struct bindings){ 0 })
                          : sbk_type_of(decl);
}

/* `scope` is the module in which `decl` was found under that name. */
static struct meaning declared_meaning(struct checker *c, const struct node *name,
                                       struct decl *decl, struct module *scope)
{
    if (decl->kind == DECL_UNKNOWN)
        return unknown;
    if (sbk_is_callable(decl)) {
        decl_vec overloads = { 0 };
        /* Several imports of one name pool their overloads. */
        if (decl->kind == DECL_FUNCTION && decl->module != scope)
            sbk_gather_overloads(c->arena, scope, name->name, scope != c->module, &overloads);
        for (struct decl *twin = overloads.count ? NULL : decl; twin; twin = twin->twin)
            if (twin->kind == decl->kind)
                vec_push(c->arena, &overloads, twin);
        return callable_meaning(overloads, &sbk_unknown);
    }
    sbk_mention(c, name->name_span, decl, NULL);
    if (decl->kind == DECL_MODULE)
        return (struct meaning){ MEANS_MODULE, .type = &sbk_unknown, .decl = decl };
    if (decl->kind <= DECL_TYPE_PARAMETER)
        return type_meaning(type_named_by(c, decl), decl);
    return value_meaning(sbk_type_of(decl), decl);
}

static struct meaning clr_meaning(struct checker *c, const struct node *name,
                                  const struct sbk_type *type)
{
    if (c->report.mentions)
        sbk_mention_other(c, (struct sbk_mention){ name->name_span,
                                                   sbk_clr_symbol_kind(c->library->image, type->id),
                                                   .type = type, .signature = NO_ID });
    return type_meaning(type, NULL);
}

/* `dotted` is a .NET type, or the start of one's name. */
static struct meaning catalog_meaning(struct checker *c, const struct node *node, struct str dotted,
                                      unsigned want, size_t arity)
{
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    type_id id = node->kind == NODE_MEMBER ? type_by_source_name(&r, dotted, arity) : NO_ID;
    if (id != NO_ID)
        return clr_meaning(c, node, sbk_clr_type(c->library, id));
    if (want & WANT_MODULE) {
        if (c->report.mentions && sbk_clr_space(c->library, dotted))
            sbk_mention_other(
                c, (struct sbk_mention){ node->name_span, SYMBOL_MODULE, .signature = NO_ID });
        return (struct meaning){ MEANS_NAMESPACE, .type = &sbk_unknown, .space = dotted };
    }
    sbk_report_unknown_path(c, node, want & WANT_VALUE ? "SBK2002" : "SBK2015");
    /* The library's wrappers still work for a type that this catalog lacks. */
    if (want == WANT_TYPE && (r.image->is_partial || !c->module->is_open))
        return clr_meaning(c, node, sbk_clr_type_absent(c->arena, dotted));
    return unknown;
}

/* ---- A name by itself ---- */

static struct meaning self_meaning(struct checker *c, const struct node *node)
{
    const struct sbk_type *type = sbk_self_type(c->owner);
    bool is_type = node->op == TOKEN_SELF_TYPE;
    if (!type || (!is_type && !(c->owner->flags & DECL_TAKES_SELF))) {
        if (!c->module->syntax.has_errors && (!is_type || !c->owner->parent))
            sbk_error(c, node->span, is_type ? "SBK2074" : "SBK2073", "%s",
                      is_type ? "'Self' means nothing outside an implementation"
                              : "'self' is not a parameter of this function");
        return unknown;
    }
    sbk_mention_other(
        c, (struct sbk_mention){ node->span, SYMBOL_KEYWORD, .type = type, .signature = NO_ID });
    return is_type ? type_meaning(type, NULL) : value_meaning(type, NULL);
}

static struct meaning state_meaning(struct checker *c, const struct node *node)
{
    const struct decl *owner = c->owner;
    if (owner->parent && owner->parent->kind == DECL_BEHAVIOR && !(owner->flags & DECL_TAKES_STATE))
        sbk_error(c, node->span, "no-state",
                  "to use 'state', '%.*s' must take it as its first "
                  "parameter",
                  STR_ARG(owner->name));
    return (struct meaning){ MEANS_STATE, .type = &sbk_unknown };
}

static struct decl *type_parameter_named(const struct decl *owner, struct str name)
{
    for (; owner; owner = owner->parent)
        decl_foreach(parameter, owner->generics)
            if (str_eq(parameter->name, name))
                return parameter;
    return NULL;
}

static struct decl *twin_of_kind(struct decl *decl, enum decl_kind kind)
{
    while (decl && decl->kind != kind)
        decl = decl->twin;
    return decl;
}

/* A state member, a function and a receiver may share a name; the place says which is meant. */
static struct decl *behavior_named(const struct checker *c, const struct node *node, bool has_state)
{
    struct decl *first = map_get(&c->module->behavior_names, node->name);
    struct decl *state = has_state ? twin_of_kind(first, DECL_STATE) : NULL;
    struct decl *function = twin_of_kind(first, DECL_FUNCTION);
    struct decl *receiver = twin_of_kind(first, DECL_RECEIVER);
    if (receiver && c->in_send)
        return receiver;
    if (state && (node != c->callee || !function))
        return state;
    return function ? function : receiver;
}

/* A state member in a block is reached only through `state`; the earlier ones, by name. */
static struct decl *value_named(struct checker *c, const struct node *node, unsigned want)
{
    struct decl *found = sbk_find_local(c, node->name);
    if (found && node != c->callee && !c->in_send)
        return found;
    struct decl *own = behavior_named(c, node, true);
    if (own && own->kind == DECL_STATE && own->parent)
        own = NULL;
    if (own && (own->kind == DECL_STATE ? node != c->callee : c->in_send))
        return own;
    /* No variable and no type hides a function from a call. */
    struct decl *function =
        node == c->callee ? sbk_lookup(c->module, node->name, WANT_VALUE) : NULL;
    if (function && sbk_is_callable(function))
        return function;
    found = found ? found : sbk_lookup(c->module, node->name, want);
    return found ? found : own;
}

static struct meaning name_meaning(struct checker *c, const struct node *node, unsigned want)
{
    struct site *site = sbk_at_site(c, node, SITE_NAME);
    if (site)
        site->want = want;
    if (node->op == TOKEN_SELF || node->op == TOKEN_SELF_TYPE)
        return self_meaning(c, node);
    if (node->op == TOKEN_STATE)
        return state_meaning(c, node);
    if (!node->name.len)
        return unknown;
    if (node == c->clr_root)
        return catalog_meaning(c, node, node->name, want, 0);

    struct decl *decl = want & WANT_VALUE ? value_named(c, node, want) : NULL;
    if ((want & WANT_TYPE) && (!decl || sbk_declares_type(decl))) {
        struct decl *parameter = type_parameter_named(c->owner, node->name);
        const struct sbk_type *builtin = parameter ? NULL : sbk_builtin_named(node->name);
        if (builtin)
            return clr_meaning(c, node, builtin);
        decl = parameter ? parameter : decl;
    }
    if (!decl && !(want & WANT_VALUE))
        decl = sbk_lookup(c->module, node->name, want);
    if (decl) {
        struct meaning meaning = declared_meaning(c, node, decl, c->module);
        meaning.may_omit_state = true;
        return meaning;
    }
    if (node->op == TOKEN_BEHAVIOR)
        return (struct meaning){ MEANS_BEHAVIOR, .type = &sbk_unknown };

    struct str full = want & WANT_TYPE ? sbk_event_type_named(node->name) : STR("");
    if (full.len) {
        type_id id = type_by_source_name(&(struct resolver){ c->library->image }, full, 0);
        return clr_meaning(c, node,
                           id == NO_ID ? sbk_clr_type_absent(c->arena, full)
                                       : sbk_clr_type(c->library, id));
    }
    if (want & WANT_MODULE) {
        /* No namespace starts in lower case, so this needs no catalog to be wrong. */
        if (ascii_is_upper(node->name.ptr[0]))
            return catalog_meaning(c, node, node->name, want, 0);
        if (c->report.site)
            return (struct meaning){ MEANS_NAMESPACE, .type = &sbk_unknown, .space = node->name };
    }
    sbk_report_unknown_name(c, node, want);
    return unknown;
}

struct meaning sbk_meaning_as_type(struct checker *c, const struct node *node, unsigned want)
{
    bool is_type = node->kind == NODE_NAME && token_is_name(node->op) && node->name.len &&
                   !(node->flags & NODE_IS_CURSOR) &&
                   (sbk_builtin_named(node->name) || sbk_lookup(c->module, node->name, WANT_TYPE));
    return sbk_meaning_of(c, node, is_type ? WANT_TYPE : want);
}

/* ---- A name after a separator ---- */

static void check_separator(struct checker *c, const struct node *node)
{
    const struct module *prelude = c->library->prelude;
    if (node->op != TOKEN_DOT || !prelude || !(prelude->syntax.spellings & SPELLS_LONG_KEYWORDS) ||
        ((prelude->syntax.spellings | c->module->syntax.spellings) & SPELLS_EARLIER))
        return;
    struct span rest = { node->left->span.end, node->span.end };
    struct span dot = sbk_lexer(c->module->syntax.text, rest, NO_CURSOR).token.span;
    struct diagnostic *diagnostic =
        sbk_error(c, dot, "path-separator", "a type or a module is followed by '::', not '.'");
    if (diagnostic)
        diagnostic_suggest(c->report.arena, diagnostic, dot, STR("::"));
}

static struct meaning module_member(struct checker *c, const struct node *node,
                                    struct decl *container, unsigned want)
{
    struct decl *decl = sbk_lookup_in(container, node->name, want);
    if (!decl) {
        sbk_report_unknown_export(c, node, container, want & WANT_VALUE ? "SBK2003" : "SBK2015");
        return unknown;
    }
    if (c->report.diagnostics && c->module->is_script && sbk_is_private(container, node->name))
        sbk_error(c, node->name_span, "SBK4025", "'%.*s' is not public", STR_ARG(node->name));
    check_separator(c, node);
    return declared_meaning(c, node, decl, container->module);
}

static struct meaning behavior_member(struct checker *c, const struct node *node,
                                      const struct meaning *base)
{
    struct decl *decl = behavior_named(c, node, base->kind == MEANS_STATE);
    if (!decl) {
        sbk_report_unknown_member(c, node, base);
        return unknown;
    }
    struct meaning meaning = declared_meaning(c, node, decl, c->module);
    meaning.may_omit_state = meaning.follows_state = base->kind == MEANS_STATE;
    return meaning;
}

static const struct sbk_type *structural_member(const struct sbk_type *type, struct str name)
{
    if (type->kind == SBK_ARRAY)
        return str_eq(name, STR("length")) ? &sbk_builtins[TYPE_I32] : NULL;
    size_t index = 0;
    for (size_t i = 0; i < name.len && index < type->count; i++)
        index = ascii_is_digit(name.ptr[i]) ? index * 10 + (size_t)(name.ptr[i] - '0') : SIZE_MAX;
    return type->kind == SBK_TUPLE && index < type->count ? type->arguments[index] : NULL;
}

/* A member of a value, or of a type. One that exists but is of the other sort is let pass. */
static struct meaning type_member(struct checker *c, const struct node *node,
                                  const struct meaning *base)
{
    const struct sbk_type *type = structural_member(base->type, node->name);
    if (type) {
        sbk_mention_other(c, (struct sbk_mention){ node->name_span, SYMBOL_FIELD, .type = type,
                                                   .signature = NO_ID });
        return value_meaning(type, NULL);
    }
    const decl_vec *owners = &sbk_member_scopes(c->module, base->type)->owners;
    unsigned sort = base->kind == MEANS_TYPE ? DECL_IS_STATIC : DECL_TAKES_SELF;
    decl_vec overloads = { 0 };
    struct decl *field = NULL;
    bool exists = false;
    for (size_t i = 0; i < owners->count; i++) {
        for (struct decl *decl = sbk_member(owners->items[i], node->name); decl;
             decl = decl->twin) {
            if (c->module->is_script && !sbk_is_visible(c->module, decl))
                continue;
            exists = true;
            if (decl->flags & sort)
                vec_push(c->arena, &overloads, decl);
            if (decl->kind == DECL_FIELD && base->kind != MEANS_TYPE && !field)
                field = decl;
        }
    }
    /* A field and a function may share a name. Parentheses choose the function. */
    if (field && (node != c->callee || !overloads.count)) {
        type = sbk_part_type(c->arena, field, base->type);
        sbk_mention(c, node->name_span, field, type);
        sbk_note_wrapper(c, node->name_span, field);
        return value_meaning(type, field);
    }
    if (!exists)
        sbk_report_unknown_member(c, node, base);
    else if (base->kind == MEANS_TYPE)
        check_separator(c, node);
    return callable_meaning(overloads, base->type);
}

static struct str extended(struct checker *c, struct str dotted, struct str name)
{
    struct buf out = { .arena = c->arena };
    buf_append(&out, dotted);
    buf_putc(&out, '.');
    buf_append(&out, name);
    return buf_str(&out);
}

/* After a type: a nested .NET type, or a variant or a static function. */
static struct meaning static_member(struct checker *c, const struct node *node,
                                    const struct meaning *base, unsigned want, size_t arity)
{
    const struct image *image = c->library->image;
    bool is_clr_path = !base->decl && node->left->kind == NODE_MEMBER;
    if (base->type->kind == SBK_CLR && (want & WANT_TYPE)) {
        struct str dotted = extended(c, base->type->name, node->name);
        if (type_by_source_name(&(struct resolver){ image }, dotted, arity) != NO_ID ||
            (is_clr_path && (!(want & WANT_VALUE) || (image->is_partial && (want & WANT_MODULE)))))
            return catalog_meaning(c, node, dotted, want, arity);
    }
    return want & WANT_VALUE ? type_member(c, node, base) : unknown;
}

/* Where a dot also follows a type, a variable does not hide the enum in `Enum.Variant`. */
static bool names_variant(struct checker *c, const struct node *node)
{
    if (node->left->kind != NODE_NAME || !(c->module->syntax.spellings & SPELLS_EARLIER))
        return false;
    struct decl *type = sbk_lookup(c->module, node->left->name, WANT_TYPE);
    return type && type->kind == DECL_ENUM && sbk_member(type, node->name);
}

static struct meaning member_meaning(struct checker *c, const struct node *node, unsigned want,
                                     size_t arity)
{
    bool may_be_value = (want & WANT_VALUE) && node->op == TOKEN_DOT && !names_variant(c, node);
    const struct sbk_type *expected = c->expected;
    c->expected = &sbk_unknown;
    struct meaning base = sbk_meaning_of(c, node->left, may_be_value ? WANT_ANY : WANT_CONTAINER);
    if (base.kind == MEANS_CALLABLE)
        base = value_meaning(sbk_value_of(c, &base, node->left, &sbk_unknown), NULL);
    c->expected = expected;
    struct site *site = sbk_at_site(c, node, SITE_MEMBER);
    if (site) {
        site->base = base;
        site->want = want;
    }
    if (!node->name.len)
        return unknown;
    switch (base.kind) {
    case MEANS_VALUE:
        return type_member(c, node, &base);
    case MEANS_TYPE:
        return static_member(c, node, &base, want, arity);
    case MEANS_MODULE:
        return module_member(c, node, base.decl, want);
    case MEANS_NAMESPACE:
        return catalog_meaning(c, node, extended(c, base.space, node->name), want, arity);
    case MEANS_STATE:
    case MEANS_BEHAVIOR:
        return behavior_member(c, node, &base);
    default:
        return unknown;
    }
}

/* ---- Types ---- */

sbk_type_vec sbk_types_written(struct checker *c, const struct node *first)
{
    sbk_type_vec types = { 0 };
    for (; first; first = first->next)
        vec_push(c->arena, &types, sbk_type_written(c, first));
    return types;
}

/* A function's type arguments are left to its call. */
static struct meaning generic_meaning(struct checker *c, const struct node *node, unsigned want)
{
    const struct node *path = node->left;
    size_t count = sbk_node_count(node->right);
    want = (want | WANT_TYPE) & ~WANT_MODULE;
    struct meaning meaning = path->kind == NODE_MEMBER ? member_meaning(c, path, want, count)
                                                       : sbk_meaning_of(c, path, want);
    if (meaning.kind == MEANS_CALLABLE)
        return meaning;
    sbk_type_vec arguments = sbk_types_written(c, node->right);
    if (meaning.kind != MEANS_TYPE)
        return unknown;
    if (meaning.type->kind == SBK_SOURCE && meaning.type->count != count) {
        sbk_error(c, node->span, "SBK2121", "%.*s takes %u type argument%s, not %zu",
                  STR_ARG(meaning.type->name), meaning.type->count, plural_s(meaning.type->count),
                  count);
        return unknown;
    }
    if (meaning.type->kind != SBK_SOURCE && meaning.type->kind != SBK_CLR)
        return unknown;
    return type_meaning(sbk_type_with(c->arena, meaning.type, arguments), meaning.decl);
}

struct meaning sbk_meaning_of(struct checker *c, const struct node *node, unsigned want)
{
    if (c->library->depth >= (want & WANT_VALUE ? SBK_EXPRESSION_DEPTH_LIMIT : SBK_DEPTH_LIMIT))
        return unknown;
    c->library->depth++;
    struct meaning meaning;
    if (node->kind == NODE_NAME)
        meaning = name_meaning(c, node, want);
    else if (node->kind == NODE_MEMBER)
        meaning = member_meaning(c, node, want, 0);
    else if (node->kind == NODE_GENERIC)
        meaning = generic_meaning(c, node, want);
    else
        meaning = value_meaning(sbk_check(c, node, c->expected), NULL);
    c->library->depth--;
    return meaning;
}

const struct sbk_type *sbk_type_written(struct checker *c, const struct node *node)
{
    if (!node || node->kind == NODE_ERROR)
        return &sbk_unknown;
    if (node->kind == NODE_GROUP)
        return sbk_type_written(c, node->left);
    if (node->kind == NODE_ARRAY)
        return sbk_array_of(c->arena, sbk_type_written(c, node->left));
    if (node->kind == NODE_TUPLE)
        return sbk_tuple_of(c->arena, sbk_types_written(c, node->left));
    struct meaning meaning = sbk_meaning_of(c, node, WANT_TYPE);
    return meaning.kind == MEANS_TYPE ? meaning.type : &sbk_unknown;
}
