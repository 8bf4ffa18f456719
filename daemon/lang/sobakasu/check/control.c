/* control.c: blocks, `let`, `if`, loops and jumps.
 *
 * A type is never only by the last statement, as the compiler has it. Whether code can be reached
 * is followed beside that, for the warning about a missing result.
 */
#include "lang/sobakasu/check/checker.h"

struct loop {
    const struct node *node;
    const struct decl *label;
    struct loop *outer;
    type_id type; /* of its first break, or NO_ID */
    bool has_value, is_left;
};

static type_id check_statement(struct checker *c, const struct node *node, type_id expected)
{
    struct surroundings outer = enter_statement(c, node);
    type_id type = sbk_check(c, node, expected).type;
    leave_statement(c, outer);
    return type;
}

type_id sbk_check_statements(struct checker *c, const struct node *first)
{
    type_id last = TYPE_VOID;
    node_foreach(statement, first)
        last = check_statement(c, statement, NO_ID);
    return last == SBK_NEVER_TYPE ? last : TYPE_VOID;
}

type_id sbk_check_block(struct checker *c, const struct node *node, type_id expected)
{
    struct local *outer = c->scope;
    type_id type = sbk_check_statements(c, node->block.statements);
    if (node->block.tail)
        type = check_statement(c, node->block.tail, expected);
    sbk_leave_scope(c, outer);
    return type;
}

/* ---- let ---- */

struct declared_local *sbk_bind_name(struct checker *c, const struct node *name, type_id type,
                                     const struct node *pattern)
{
    struct str text = name->path.name.text;
    struct typed *facts = enter_node(c, name, ROLE_BINDER, NO_ID);
    facts->type = type;
    if (!text.len || str_is(text, "_"))
        return NULL;
    const struct local *same = name == pattern ? NULL : sbk_find_local(c, text);
    if (same && same->decl->kind == DECL_LOCAL && same->decl->span.start >= pattern->span.start) {
        sbk_report(c, name->span, CODE_BINDER_TWICE,
                   "this pattern binds '%.*s' twice; rename one, or write '_'", STR_ARG(text));
        sbk_lose_names(c, name->span.start);
        return NULL;
    }
    struct declared_local *added = sbk_declare_local(c, name->path.name, DECL_LOCAL, type);
    facts->target = &added->decl;
    facts->meaning = MEANS_VALUE;
    return added;
}

static void bind(struct checker *c, const struct node *let, const struct node *binder, type_id type)
{
    if (binder->kind == NODE_NAME) {
        struct declared_local *added = sbk_bind_name(c, binder, type, let->let.binder);
        if (added) {
            added->decl.flags = let->flags & NODE_IS_MUTABLE ? DECL_IS_MUTABLE : 0;
            added->decl.list = empty_at(let->let.binder->span.start);
            added->decl.annotation = binder == let->let.binder ? let->let.type : NULL;
        }
        return;
    }
    enter_node(c, binder, ROLE_NONE, NO_ID)->type = type;
    if (binder->kind == NODE_GROUP)
        bind(c, let, binder->inner, type);
    if (binder->kind != NODE_TUPLE)
        return;
    struct sbk_type whole = sbk_type(c->types, type);
    size_t count = sbk_node_count(binder->items), i = 0;
    bool is_tuple = whole.kind == SBK_TUPLE || type == TYPE_VOID,
         fits = is_tuple && whole.parts.count == count;
    if (!is_tuple && !sbk_is_vague(type))
        sbk_report(c, binder->span, CODE_NOT_A_TUPLE,
                   "only a tuple can be taken apart, and this is %s", sbk_show(c, type));
    else if (is_tuple && !fits)
        sbk_report(c, binder->span, CODE_TUPLE_COUNT,
                   "%s has %zu item%s, not %zu; write a name or '_' for each", sbk_show(c, type),
                   whole.parts.count, plural_s(whole.parts.count), count);
    if (is_tuple && count < whole.parts.count)
        sbk_lose_names(c, binder->span.start);
    node_foreach(item, binder->items)
        bind(c, let, item,
             fits                 ? whole.parts.items[i++]
             : sbk_is_vague(type) ? type
                                  : SBK_ERROR_TYPE);
}

void sbk_check_let(struct checker *c, const struct node *node)
{
    const struct node *binder = node->let.binder, *value = node->let.value;
    type_id type = node->let.type ? sbk_written_type(c, node->let.type) : NO_ID,
            found = SBK_ERROR_TYPE;
    if (value) {
        bool is_named = binder->kind == NODE_NAME;
        found = sbk_check(c, value, type).type;
        if (!sbk_check_stored(c, value, found, type, CODE_TYPE_MISMATCH,
                              is_named ? "" : "this pattern",
                              is_named ? binder->path.name.text : STR("")) &&
            c->diagnostics)
            type = SBK_ERROR_TYPE; /* either side may be the mistake */
    } else {
        sbk_report(c, binder->span, CODE_LET_VALUE,
                   "a variable needs its first value here, after '='");
    }
    bind(c, node, binder, is_in_damage(c) ? SBK_ERROR_TYPE : type == NO_ID ? found : type);
}

/* ---- if ---- */

static void check_condition(struct checker *c, const struct node *node)
{
    type_id type = sbk_check(c, node, NO_ID).type;
    facts_of(c, node)->expected = TYPE_BOOL;
    if (type == TYPE_BOOL || type >= SBK_NEVER_TYPE)
        return;
    struct diagnostic *diagnostic =
        sbk_report(c, node->span, CODE_CONDITION, "expected bool for a condition, found %s",
                   sbk_show(c, type));
    sbk_blame(c, node);
    if (node->kind == NODE_ASSIGN && node->operation.token == TOKEN_ASSIGN) {
        sbk_advise(c, diagnostic, "'=' assigns, and '==' compares");
        sbk_add_fix(c, diagnostic, NULL, node->operation.symbol, STR("=="));
    } else {
        sbk_advise_conversion(c, diagnostic, node, type, TYPE_BOOL, false);
    }
}

static const struct node *value_of_block(const struct node *block)
{
    return block->kind == NODE_BLOCK && block->block.tail ? block->block.tail : block;
}

/* A branch that does not finish is ignored; the others must be identical. */
static type_id join_branch(struct checker *c, type_id so_far, const struct node *block,
                           type_id type)
{
    if (so_far == type || type == SBK_NEVER_TYPE)
        return so_far;
    if (so_far == SBK_NEVER_TYPE || sbk_is_vague(so_far) || sbk_is_vague(type))
        return so_far == SBK_NEVER_TYPE ? type : sbk_is_vague(so_far) ? so_far : type;
    struct diagnostic *diagnostic = sbk_report(c, value_of_block(block)->span, CODE_BRANCH_MISMATCH,
                                               "expected %s, as the branch before gives, found %s",
                                               sbk_show(c, so_far), sbk_show(c, type));
    if (so_far == TYPE_VOID)
        sbk_advise(c, diagnostic, "end it with ';' to drop its value");
    else
        sbk_advise_conversion(c, diagnostic, block, type, so_far, false);
    return SBK_ERROR_TYPE;
}

/* Without an `else`, the last branch must have no value. */
static type_id check_last_branch(struct checker *c, const struct node *block, type_id type)
{
    if (type == TYPE_VOID || type >= SBK_NEVER_TYPE)
        return TYPE_VOID;
    const struct node *value = value_of_block(block);
    struct diagnostic *diagnostic = sbk_report(c, value->span, CODE_ELSE_MISSING,
                                               "this gives %s, but an 'if' without 'else' has no "
                                               "value; add an 'else', or end this with ';'",
                                               sbk_show(c, type));
    if (value->kind == NODE_ASSIGN)
        sbk_add_fix(c, diagnostic, "Add ';'", empty_at(value->span.end), STR(";"));
    return SBK_ERROR_TYPE;
}

type_id sbk_check_if(struct checker *c, const struct node *node, type_id expected)
{
    const struct node *otherwise = node->choice.otherwise;
    type_id result = SBK_NEVER_TYPE;
    bool finishes = false;
    node_foreach(branch, node->choice.branches) {
        enter_node(c, branch, ROLE_NONE, expected);
        check_condition(c, branch->branch.condition);
        bool was_reachable = c->is_reachable;
        type_id type = sbk_check(c, branch->branch.body, expected).type;
        if (!branch->next && !otherwise)
            type = check_last_branch(c, branch->branch.body, type);
        result = join_branch(c, result, branch->branch.body, type);
        finishes |= c->is_reachable;
        c->is_reachable = was_reachable;
    }
    if (otherwise)
        result = join_branch(c, result, otherwise, sbk_check(c, otherwise, expected).type);
    c->is_reachable |= finishes;
    return result;
}

/* ---- Loops ---- */

static struct loop *loop_labelled(const struct checker *c, struct str label)
{
    struct loop *loop = c->loop;
    while (loop && (!loop->label || !str_eq(loop->label->name.text, label)))
        loop = loop->outer;
    return loop;
}

type_id sbk_check_loop(struct checker *c, const struct node *node)
{
    const struct node *condition = node->loop.condition;
    struct name label = node->loop.label;
    struct local *outer = c->scope;
    struct loop loop = { node, NULL, c->loop, NO_ID };
    if (condition)
        check_condition(c, condition);
    if (label.text.len) {
        if (loop_labelled(c, label.text))
            sbk_report(c, label.span, CODE_LABEL_TWICE,
                       "a loop around this one has the label %.*s already; rename one",
                       STR_ARG(label.text));
        loop.label = facts_of(c, node)->target =
            &sbk_declare_local(c, label, DECL_LABEL, TYPE_VOID)->decl;
        facts_of(c, node)->role = ROLE_BINDER;
    }
    bool is_endless = !condition || (condition->kind == NODE_LITERAL && condition->literal.value);
    bool was_reachable = c->is_reachable;
    c->loop = &loop;
    sbk_check(c, node->loop.body, NO_ID);
    c->loop = loop.outer;
    sbk_leave_scope(c, outer);
    c->is_reachable = loop.is_left || (was_reachable && !is_endless);
    if (condition)
        return loop.has_value ? SBK_ERROR_TYPE : TYPE_VOID;
    return loop.type == NO_ID ? SBK_NEVER_TYPE : loop.type;
}

static void add_break(struct checker *c, struct loop *loop, const struct node *node, type_id type)
{
    const struct node *value = node->jump.value;
    loop->is_left |= c->is_reachable;
    if (loop->node->loop.condition && value) {
        sbk_once(c,
                 sbk_report(c, value->span, CODE_WHILE_VALUE,
                            "a 'while' has no value, so its 'break' takes none; use 'loop'"),
                 loop->node);
        loop->has_value = true;
    }
    if (loop->node->loop.condition || type == SBK_NEVER_TYPE)
        return;
    if (loop->type == NO_ID || sbk_is_vague(type)) {
        loop->type = type;
        loop->has_value = value;
    } else if (sbk_is_vague(loop->type)) {
        return;
    } else if (loop->has_value != !!value) {
        sbk_report(c, node->span, CODE_MIXED_BREAKS,
                   "an earlier 'break' of this loop has %s, so this one needs %s too",
                   value ? "no value" : "a value", value ? "none" : "one");
        loop->type = SBK_ERROR_TYPE;
    } else if (value && loop->type != type) {
        struct diagnostic *diagnostic =
            sbk_report(c, value->span, CODE_BREAK_MISMATCH,
                       "expected %s, as an earlier 'break' gives, found %s",
                       sbk_show(c, loop->type), sbk_show(c, type));
        sbk_advise_conversion(c, diagnostic, value, type, loop->type, false);
        loop->type = SBK_ERROR_TYPE;
    }
}

type_id sbk_check_jump(struct checker *c, const struct node *node)
{
    struct name label = node->jump.label;
    type_id type = node->jump.value ? sbk_check(c, node->jump.value, NO_ID).type : TYPE_VOID;
    struct loop *loop = label.text.len ? loop_labelled(c, label.text) : c->loop;
    if (!c->loop) {
        sbk_report(c, node->span, CODE_NO_LOOP,
                   "this is not inside a loop; to leave '%.*s', write 'return'",
                   STR_ARG(c->owner->name.text));
    } else if (!loop) {
        struct nearest nearest = nearest_to(label.text);
        for (struct loop *around = c->loop; around; around = around->outer) {
            if (around->label)
                nearest_offer(&nearest, around->label->name.text);
            around->type = SBK_ERROR_TYPE; /* any of them may be the one that is left */
        }
        struct diagnostic *diagnostic =
            sbk_report(c, label.span, CODE_UNKNOWN_LABEL, "no loop around this has the label %.*s",
                       STR_ARG(label.text));
        if (nearest.count)
            sbk_add_fix(c, diagnostic, NULL, label.span, nearest.names[0]);
        sbk_advise(c, diagnostic, "write \"%.*s:\" before the loop, or name another",
                   STR_ARG(label.text));
    } else {
        facts_of(c, node)->target = label.text.len ? loop->label : NULL;
        if (node->kind == NODE_BREAK)
            add_break(c, loop, node, is_in_damage(c) ? SBK_ERROR_TYPE : type);
    }
    return SBK_NEVER_TYPE;
}
