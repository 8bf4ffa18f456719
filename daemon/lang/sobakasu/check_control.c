/* check_control.c: blocks, statements, loops, and `match` with its patterns. */
#include "lang/sobakasu/checker.h"

#define UNIT (&sbk_builtins[TYPE_VOID])

static const struct sbk_type *check_block(struct checker *c, const struct node *node,
                                          const struct sbk_type *expected)
{
    struct decl *outer = c->locals;
    const struct sbk_type *result = UNIT;
    node_foreach(statement, node->left) {
        bool is_tail = statement->flags & NODE_IS_TAIL;
        const struct sbk_type *type = sbk_check(c, statement, is_tail ? expected : &sbk_unknown);
        if (is_tail || type->kind == SBK_NEVER)
            result = type;
    }
    c->locals = outer;
    return result;
}

/* A local's `body` is the whole binder, before which `mutable` would go. */
static void bind(struct checker *c, const struct node *let, const struct node *binder,
                 const struct sbk_type *type)
{
    if (binder->kind == NODE_NAME) {
        bool is_mutable = (let->flags & NODE_IS_MUTABLE) || !let->right;
        unsigned flags = (is_mutable ? DECL_IS_MUTABLE : 0) | (let->third ? 0 : DECL_IS_INFERRED);
        sbk_add_local(c, binder, type, flags)->body = let->left->span;
        return;
    }
    size_t count = sbk_node_count(binder->left), index = 0;
    if (binder->kind == NODE_TUPLE && type->kind == SBK_TUPLE && type->count != count)
        sbk_error(c, binder->span, "SBK2163", "%s has %u item%s, not %zu",
                  sbk_type_text(c->arena, c->module, type).ptr, type->count, plural_s(type->count),
                  count);
    node_foreach(item, binder->left)
        bind(c, let, item,
             binder->kind == NODE_GROUP ? type : sbk_type_part(type, SBK_TUPLE, index++));
}

static void check_let(struct checker *c, const struct node *node)
{
    const struct sbk_type *declared = sbk_type_written(c, node->third);
    const struct sbk_type *value = sbk_check(c, node->right, declared);
    bind(c, node, node->left, node->third ? declared : value);
}

static const struct sbk_type *check_if(struct checker *c, const struct node *node,
                                       const struct sbk_type *expected)
{
    const struct sbk_type *type = &sbk_never;
    for (; node && node->kind == NODE_IF; node = node->third) {
        sbk_check(c, node->left, &sbk_builtins[TYPE_BOOL]);
        type = sbk_type_join(type, sbk_check(c, node->right, expected));
    }
    return node ? sbk_type_join(type, sbk_check(c, node, expected)) : UNIT;
}

/* A loop is a local, whose type grows from the values of its breaks. */
static const struct sbk_type *check_loop(struct checker *c, const struct node *node)
{
    struct decl *loop = sbk_add_local(c, node, &sbk_never, 0);
    sbk_check(c, node->left, &sbk_builtins[TYPE_BOOL]);
    sbk_check(c, node->right, &sbk_unknown);
    c->locals = loop->next;
    return node->left ? UNIT : loop->type;
}

static void check_jump(struct checker *c, const struct node *node)
{
    const struct sbk_type *value = node->left ? sbk_check(c, node->left, &sbk_unknown) : UNIT;
    sbk_at_site(c, node, SITE_LABEL);
    if (c->report.site && node->left && c->report.site->node == node->left)
        c->report.site->follows_break = !node->name.len;
    decl_foreach(loop, c->locals) {
        if (loop->kind != DECL_LABEL || (node->name.len && !str_eq(loop->name, node->name)))
            continue;
        sbk_mention(c, node->name_span, loop, NULL);
        if (node->op == TOKEN_BREAK)
            loop->type = sbk_type_join(loop->type, value);
        return;
    }
    if (node->name.len)
        sbk_error(c, node->name_span, "SBK2054", "no loop around this is labelled %.*s",
                  STR_ARG(node->name));
    else
        sbk_error(c, node->span, "SBK2053", "there is no loop around this");
}

static bool is_lone_name(const struct node *node)
{
    return node->kind == NODE_NAME && node->op != TOKEN_SELF_TYPE;
}

/* The variant that a pattern names, or NULL. */
static struct decl *check_variant(struct checker *c, const struct node *path)
{
    if (is_lone_name(path)) {
        sbk_at_site(c, path, SITE_PATTERN);
        struct decl *type = c->expected->kind == SBK_SOURCE ? c->expected->decl : NULL;
        struct decl *variant =
            type && type->kind == DECL_ENUM ? sbk_member(type, path->name) : NULL;
        struct diagnostic *diagnostic =
            str_eq(path->name, STR("_"))
                ? NULL
                : sbk_error(c, path->span, "SBK1027",
                            "a pattern is '_', a literal, or a variant after its enum's name");
        if (diagnostic && variant)
            diagnostic_suggest(c->report.arena, diagnostic, path->span,
                               arena_printf(c->report.arena, "%.*s%s%.*s", STR_ARG(type->name),
                                            sbk_dialect(c->module).separator, STR_ARG(path->name)));
        return variant;
    }
    struct meaning meaning = sbk_meaning_of(c, path, WANT_VALUE);
    if (meaning.kind != MEANS_CALLABLE || meaning.overloads[0]->kind != DECL_VARIANT)
        return NULL;
    sbk_mention(c, path->name_span, meaning.overloads[0], NULL);
    sbk_note_wrapper(c, path->name_span, meaning.overloads[0]);
    return meaning.overloads[0];
}

static void check_pattern(struct checker *c, const struct node *pattern,
                          const struct sbk_type *subject)
{
    bool is_record = pattern->kind == NODE_RECORD;
    if (!is_record && pattern->kind != NODE_CALL && pattern->kind != NODE_NAME &&
        pattern->kind != NODE_MEMBER)
        return;
    const struct node *path = is_record || pattern->kind == NODE_CALL ? pattern->left : pattern;
    const struct sbk_type *outer = c->expected;
    c->expected = subject;
    c->in_pattern = true;
    struct decl *variant = check_variant(c, path);
    struct decl *item = variant ? variant->parameters : NULL;
    size_t needed = sbk_decl_count(item), given = sbk_node_count(pattern->right);
    if (variant && !is_record && given != needed && !variant->module->syntax.has_errors)
        sbk_error(c, path->name_span, "SBK2129", "%.*s holds %zu value%s, not %zu",
                  STR_ARG(variant->name), needed, plural_s(needed), given);

    node_foreach(name, pattern->right) {
        struct decl *part = is_record ? sbk_check_field(c, pattern, name, variant) : item;
        const struct sbk_type *type = part ? sbk_part_type(c->arena, part, subject) : &sbk_unknown;
        struct decl *local = sbk_add_local(c, name, type, DECL_IS_INFERRED);
        local->origin = is_record ? part : NULL;
        /* The arm goes on using the name that was meant. */
        if (is_record && !part)
            local->flags |= DECL_IS_BROKEN;
        item = item ? item->next : NULL;
    }
    c->in_pattern = false;
    c->expected = outer;
}

static const struct sbk_type *check_match(struct checker *c, const struct node *node,
                                          const struct sbk_type *expected)
{
    const struct sbk_type *subject = sbk_check(c, node->left, &sbk_unknown);
    const struct sbk_type *type = node->right ? &sbk_never : &sbk_unknown;
    struct decl *outer = c->locals;
    node_foreach(arm, node->right) {
        check_pattern(c, arm->left, subject);
        type = sbk_type_join(type, sbk_check(c, arm->right, expected));
        c->locals = outer;
    }
    return type;
}

static void check_send(struct checker *c, const struct node *node)
{
    static const char *const targets[] = { "all", "others", "owner", "self" };
    c->in_send = true;
    sbk_check(c, node->left, &sbk_unknown);
    c->in_send = false;

    const struct node *target = node->right;
    if (target && target->kind == NODE_NAME) {
        sbk_at_site(c, target, SITE_SEND_TARGET);
        if (str_index(target->name, targets, COUNT_OF(targets)) >= 0)
            return;
    }
    diagnostic_vec *diagnostics = c->report.diagnostics;
    size_t before = diagnostics ? diagnostics->count : 0;
    sbk_check(c, target, &sbk_unknown);
    if (!diagnostics || diagnostics->count == before || target->kind != NODE_NAME)
        return;
    struct nearest nearest = nearest_to(target->name);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        nearest_offer(&nearest, str_from(targets[i]));
    sbk_suggest(c, &diagnostics->items[before], &nearest);
}

const struct sbk_type *sbk_check_control(struct checker *c, const struct node *node,
                                         const struct sbk_type *expected)
{
    switch (node->kind) {
    case NODE_IF:
        return check_if(c, node, expected);
    case NODE_LOOP:
        return check_loop(c, node);
    case NODE_MATCH:
        return check_match(c, node, expected);
    case NODE_BLOCK:
        return check_block(c, node, expected);
    case NODE_LET:
        check_let(c, node);
        return UNIT;
    case NODE_RETURN:
        sbk_check(c, node->left, c->owner->annotation ? sbk_type_of(c->owner) : &sbk_unknown);
        return &sbk_never;
    case NODE_JUMP:
        check_jump(c, node);
        return &sbk_never;
    case NODE_SEND:
        check_send(c, node);
        return UNIT;
    default:
        return &sbk_unknown;
    }
}
