/* check_expressions.c: the type of each kind of expression, and local variables. */
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/writing.h"

enum { LOCAL_SEARCH_LIMIT = 2000 }; /* so that a function of nothing but `let` costs linear time */

struct decl *sbk_add_local(struct checker *c, const struct node *name, const struct sbk_type *type,
                           unsigned flags)
{
    struct decl *local = arena_alloc(c->arena, sizeof *local);
    *local = (struct decl){ .kind = name->kind == NODE_LOOP ? DECL_LABEL : DECL_LOCAL,
                            .flags = (uint16_t)flags,
                            .span = name->span,
                            .name_span = name->name_span,
                            .name = str_eq(name->name, STR("_")) ? STR("") : name->name,
                            .module = c->module,
                            .parent = c->owner,
                            .next = c->locals,
                            .type = type };
    sbk_mention_declaration(c, local);
    return c->locals = local;
}

struct decl *sbk_find_local(const struct checker *c, struct str name)
{
    size_t searched = 0;
    decl_foreach(local, c->locals) {
        if (str_eq(local->name, name))
            return local;
        if (++searched == LOCAL_SEARCH_LIMIT)
            return &c->library->unknown;
    }
    decl_foreach(parameter, c->owner->parameters)
        if (str_eq(parameter->name, name))
            return parameter;
    return NULL;
}

const struct sbk_type *sbk_value_of(struct checker *c, const struct meaning *meaning,
                                    const struct node *node, const struct sbk_type *expected)
{
    if (meaning->kind == MEANS_CALLABLE)
        return sbk_check_call(c, meaning, node, NULL, expected);
    return meaning->kind == MEANS_VALUE ? meaning->type : &sbk_unknown;
}

static const struct sbk_type *check_path(struct checker *c, const struct node *node,
                                         const struct sbk_type *expected)
{
    struct meaning meaning = sbk_meaning_of(c, node, WANT_VALUE | WANT_TYPE);
    return sbk_value_of(c, &meaning, node, expected);
}

static bool has_member(struct checker *c, const struct sbk_type *type, struct str name)
{
    const decl_vec *owners = &sbk_member_scopes(c->module, type)->owners;
    for (size_t i = 0; i < owners->count; i++)
        if (sbk_member(owners->items[i], name))
            return true;
    return false;
}

static void report_called_type(struct checker *c, const struct node *name,
                               const struct sbk_type *type)
{
    if (!c->report.diagnostics || !sbk_scope_is_known(c->module))
        return;
    struct diagnostic *diagnostic = sbk_error(
        c, name->span, "not-callable", "'%.*s' is a type, not a function", STR_ARG(name->name));
    if (has_member(c, type, STR("new")))
        diagnostic_suggest(c->report.arena, diagnostic, name->span,
                           arena_printf(c->report.arena, "%.*s%snew",
                                        STR_ARG(span_text(c->module->syntax.text, name->span)),
                                        sbk_dialect(c->module).separator));
}

static const struct sbk_type *check_call(struct checker *c, const struct node *node,
                                         const struct sbk_type *expected)
{
    const struct node *outer = c->callee;
    c->callee = node->left->kind == NODE_GENERIC ? node->left->left : node->left;
    struct meaning meaning = sbk_meaning_of(c, node->left, WANT_VALUE | WANT_TYPE);
    c->callee = outer;
    if (meaning.kind == MEANS_TYPE && node->left->kind == NODE_NAME)
        report_called_type(c, node->left, meaning.type);
    return sbk_check_call(c, &meaning, node->left, node, expected);
}

static const struct sbk_type *check_tuple(struct checker *c, const struct node *node,
                                          const struct sbk_type *expected)
{
    sbk_type_vec items = { 0 };
    node_foreach(item, node->left)
        vec_push(c->arena, &items,
                 sbk_check(c, item, sbk_type_part(expected, SBK_TUPLE, items.count)));
    return sbk_tuple_of(c->arena, items);
}

static const struct sbk_type *check_array(struct checker *c, const struct node *node,
                                          const struct sbk_type *expected)
{
    const struct sbk_type *element = sbk_type_part(expected, SBK_ARRAY, 0);
    node_foreach(item, node->left) {
        const struct sbk_type *type = sbk_check(c, item, element);
        if (element->is_vague && item == node->left)
            element = type;
    }
    return sbk_array_of(c->arena, element);
}

/* What `[x; n]` repeats: only lookup tells a type from a value. */
static const struct sbk_type *check_repeated(struct checker *c, const struct node *node,
                                             const struct sbk_type *expected)
{
    if (node->kind == NODE_ARRAY && node->left && !node->left->next)
        return sbk_array_of(c->arena, check_repeated(c, node->left, &sbk_unknown));
    if (node->kind == NODE_TUPLE && expected->is_vague) {
        sbk_type_vec items = { 0 };
        node_foreach(item, node->left)
            vec_push(c->arena, &items, check_repeated(c, item, &sbk_unknown));
        return sbk_tuple_of(c->arena, items);
    }
    struct meaning meaning = sbk_meaning_as_type(c, node, WANT_VALUE | WANT_TYPE);
    if (meaning.kind == MEANS_TYPE)
        return meaning.type;
    const struct sbk_type *type = sbk_value_of(c, &meaning, node, expected);
    return expected->is_vague ? type : expected;
}

static const struct sbk_type *check_binary(struct checker *c, const struct node *node)
{
    const struct sbk_type *boolean = &sbk_builtins[TYPE_BOOL];
    if (node->op == TOKEN_AND || node->op == TOKEN_OR) {
        sbk_check(c, node->left, boolean);
        sbk_check(c, node->right, boolean);
        return boolean;
    }
    const struct sbk_type *left = sbk_check(c, node->left, &sbk_unknown);
    const struct sbk_type *hint = left->count ? &sbk_unknown : left; /* its parts may differ */
    const struct sbk_type *result =
        sbk_check_operator(c, node, left, sbk_check(c, node->right, hint));
    return node->op >= TOKEN_LESS && node->op <= TOKEN_NOT_EQUAL ? boolean : result;
}

static void report_immutable(struct checker *c, const struct node *target, const struct decl *local)
{
    const char *keyword = sbk_dialect(c->module).mutable;
    struct diagnostic *diagnostic =
        sbk_error(c, target->span, "SBK2016", "'%.*s' is not declared '%s', so it cannot change",
                  STR_ARG(local->name), keyword);
    if (!diagnostic || !local->body.end)
        return;
    struct arena *arena = c->report.arena;
    struct fix fix = { arena_printf(arena, "Declare it '%s'", keyword) };
    vec_push(arena, &fix.edits,
             { { local->body.start, local->body.start }, arena_printf(arena, "%s ", keyword) });
    vec_push(arena, &diagnostic->fixes, fix);
}

/* Assigning to a field of the library's bound struct calls its setter. */
static void note_setter(struct checker *c, struct span span, struct decl *field)
{
    struct reaches *reaches = arena_new(c->arena, struct reaches);
    struct checker silent = { { c->report.arena, .reaches = reaches },
                              c->arena,
                              c->library,
                              field->module,
                              field,
                              .expected = &sbk_unknown };
    sbk_check_bound_member(&silent, field, true);
    if (!sbk_refusal_in(sbk_reaches_of(field)))
        sbk_note_reaches(c, span, field, reaches);
}

/* `t.position` reads like a property, but it is a call, and the library's setter is another. */
static void report_assigned_call(struct checker *c, const struct node *node,
                                 const struct meaning *target)
{
    const struct node *left = node->left;
    if (!c->report.diagnostics || sbk_decl_count(target->overloads[0]->parameters))
        return;
    struct diagnostic *diagnostic =
        sbk_error(c, left->name_span, "not-assignable",
                  "'%.*s' is a function, so it cannot be assigned to", STR_ARG(left->name));
    struct arena *arena = c->report.arena;
    struct str name = left->name;
    str_strip_suffix(&name, STR("?"));
    struct str setter = arena_concat(arena, STR("set_"), name);
    if (!has_member(c, target->type, setter))
        return;
    diagnostic->message =
        arena_printf(arena, "%.*s; call '%s'", STR_ARG(diagnostic->message), setter.ptr);
    if (node->name.len)
        return;
    struct fix fix = { arena_printf(arena, "Call '%s'", setter.ptr) };
    vec_push(arena, &fix.edits,
             { { left->name_span.start, node->right->span.start },
               arena_concat(arena, sbk_spelled(arena, setter), STR("(")) });
    vec_push(arena, &fix.edits, { { node->span.end, node->span.end }, STR(")") });
    vec_push(arena, &diagnostic->fixes, fix);
}

static const struct sbk_type *check_assignment(struct checker *c, const struct node *node)
{
    struct meaning target = sbk_meaning_of(c, node->left, WANT_VALUE | WANT_TYPE);
    const struct sbk_type *type = sbk_value_of(c, &target, node->left, &sbk_unknown);
    const struct sbk_type *value = sbk_check(c, node->right, type);
    if (node->name.len)
        sbk_check_operator(c, node, type, value);
    if (target.kind == MEANS_CALLABLE && node->left->kind == NODE_MEMBER &&
        target.overloads[0]->kind == DECL_FUNCTION)
        report_assigned_call(c, node, &target);
    struct decl *decl = target.kind == MEANS_VALUE ? target.decl : NULL;
    if (decl && decl->kind == DECL_LOCAL && !(decl->flags & DECL_IS_MUTABLE))
        report_immutable(c, node->left, decl);
    if (decl && decl->kind == DECL_FIELD && decl->value)
        note_setter(c, node->left->name_span, decl);
    return &sbk_unknown;
}

static const struct sbk_type *check_kind(struct checker *c, const struct node *node,
                                         const struct sbk_type *expected)
{
    const struct sbk_type *type, *integer = &sbk_builtins[TYPE_I32];
    switch (node->kind) {
    case NODE_LITERAL:
        return &sbk_builtins[node->op];
    case NODE_NAME:
    case NODE_MEMBER:
    case NODE_GENERIC:
        return check_path(c, node, expected);
    case NODE_CALL:
        return check_call(c, node, expected);
    case NODE_NEW:
        type = sbk_type_written(c, node->left);
        node_foreach(argument, node->right)
            sbk_check(c, argument, &sbk_unknown);
        return type;
    case NODE_INDEX:
        type = sbk_check(c, node->left, &sbk_unknown);
        sbk_check(c, node->right, integer);
        return sbk_type_part(type, SBK_ARRAY, 0);
    case NODE_RECORD:
        return sbk_check_record(c, node, expected);
    case NODE_GROUP:
        return sbk_check(c, node->left, expected);
    case NODE_TUPLE:
        return check_tuple(c, node, expected);
    case NODE_ARRAY:
        return check_array(c, node, expected);
    case NODE_REPEAT:
        type = check_repeated(c, node->left, sbk_type_part(expected, SBK_ARRAY, 0));
        sbk_check(c, node->right, integer);
        return sbk_array_of(c->arena, type);
    case NODE_UNARY:
        return sbk_check_operator(c, node, sbk_check(c, node->left, expected), NULL);
    case NODE_BINARY:
        return check_binary(c, node);
    case NODE_ASSIGN:
        return check_assignment(c, node);
    case NODE_EXTERN:
        return sbk_check_extern(c, node, NULL);
    default:
        return sbk_check_control(c, node, expected);
    }
}

const struct sbk_type *sbk_check(struct checker *c, const struct node *node,
                                 const struct sbk_type *expected)
{
    if (!node || c->library->depth >= SBK_EXPRESSION_DEPTH_LIMIT)
        return &sbk_unknown;
    const struct sbk_type *outer = c->expected;
    c->expected = expected;
    c->library->depth++;
    const struct sbk_type *type = check_kind(c, node, expected);
    c->library->depth--;
    c->expected = outer;
    return type;
}
