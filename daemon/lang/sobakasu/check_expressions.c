/* check_expressions.c: the type of each kind of expression, and local variables. */
#include "lang/sobakasu/checker.h"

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

static const struct sbk_type *check_call(struct checker *c, const struct node *node,
                                         const struct sbk_type *expected)
{
    struct meaning meaning = sbk_meaning_of(c, node->left, WANT_VALUE | WANT_TYPE);
    /* A variable does not hide a function from a call. */
    struct decl *function = meaning.kind == MEANS_VALUE && node->left->kind == NODE_NAME
                                ? sbk_lookup(c->module, node->left->name, WANT_VALUE)
                                : NULL;
    if (function && function->kind != DECL_CONST)
        meaning = (struct meaning){ MEANS_UNKNOWN };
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
    struct meaning meaning = sbk_meaning_of(c, node, WANT_VALUE | WANT_TYPE);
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
    const struct sbk_type *hint = left->kind == SBK_ARRAY ? &sbk_unknown : left;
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

static const struct sbk_type *check_assignment(struct checker *c, const struct node *node)
{
    struct meaning target = sbk_meaning_of(c, node->left, WANT_VALUE | WANT_TYPE);
    const struct sbk_type *type = sbk_value_of(c, &target, node->left, &sbk_unknown);
    const struct sbk_type *value = sbk_check(c, node->right, type);
    if (node->name.len)
        sbk_check_operator(c, node, type, value);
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
