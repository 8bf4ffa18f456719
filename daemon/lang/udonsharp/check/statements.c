/* statements.c: statements, and the flow of control through them. */
#include "lang/udonsharp/check/binder.h"

static const struct us_flow unreachable = { 0 };

static struct span keyword_of(const struct us_binder *b, const struct us_node *node)
{
    return us_first_word(us_tree_of(b->site.part->file), node);
}

static void bind_block(struct us_binder *b, const struct us_node *node)
{
    struct us_scope_mark mark = us_open_scope(b, node->span);
    us_reserve_locals(b, node->items);
    us_node_foreach(statement, node->items)
        us_bind_statement(b, statement);
    us_close_scope(b, mark);
}

/* The body of an `if` or a loop is a scope even without braces. */
static void bind_embedded(struct us_binder *b, const struct us_node *node)
{
    struct us_scope_mark mark = us_open_scope(b, node->span);
    us_bind_statement(b, node);
    us_close_scope(b, mark);
}

static bool has_effect(const struct us_node *node)
{
    switch (node->kind) {
    case US_UNARY:
        return node->unary.op == US_OP_INCREMENT || node->unary.op == US_OP_DECREMENT;
    case US_NAME:
    case US_MEMBER:
    case US_LITERAL:
    case US_INDEX:
    case US_BINARY:
    case US_CONDITIONAL:
    case US_CAST:
    case US_PARENTHESES:
    case US_INTERPOLATED:
    case US_NEW_ARRAY:
        return false;
    default:
        return true;
    }
}

void us_bind_effect(struct us_binder *b, const struct us_node *expression)
{
    size_t errors = b->findings->csharp.count + b->findings->udon.count;
    us_bind_value(b, expression);
    if (!has_effect(expression) && !b->has_lost_names &&
        errors == b->findings->csharp.count + b->findings->udon.count)
        us_error(b, expression->span, US_CODE_NOT_A_STATEMENT,
                 "this does nothing; only a call, an assignment, ++ or -- can be a statement");
}

struct outcomes {
    bool can_hold, can_fail;
};

static struct outcomes bind_condition(struct us_binder *b, const struct us_node *node)
{
    if (!node)
        return (struct outcomes){ true, false };
    struct us_value value = us_bind_as(b, node, TYPE_BOOL);
    b->has_lost_flow |= us_is_error(b, &value) || value.constant.kind == US_CONSTANT_UNKNOWN;
    if (value.constant.kind != US_CONSTANT_INTEGER)
        return (struct outcomes){ true, true };
    return (struct outcomes){ value.constant.integer != 0, value.constant.integer == 0 };
}

static struct us_flow flow_if(bool is_possible, struct us_flow flow)
{
    return is_possible ? flow : unreachable;
}

/* UdonSharp skips the dead arm of an `if`, and no other dead code. */
static struct us_flow bind_arm(struct us_binder *b, const struct us_node *arm, bool is_live,
                               struct us_flow entry)
{
    bool was_compiled = b->is_compiled;
    b->is_compiled &= is_live;
    b->flow = flow_if(is_live, entry);
    if (arm)
        bind_embedded(b, arm);
    b->is_compiled = was_compiled;
    return b->flow;
}

static void bind_if(struct us_binder *b, const struct us_node *node)
{
    struct outcomes outcomes = bind_condition(b, node->branch.condition);
    struct us_flow entry = b->flow;
    struct us_flow then = bind_arm(b, node->branch.then, outcomes.can_hold, entry);
    b->flow = us_join(then, bind_arm(b, node->branch.otherwise, outcomes.can_fail, entry));
}

/* Leaves the flow at the end of a round, and returns that of the breaks. */
static struct us_flow bind_round(struct us_binder *b, const struct us_node *body)
{
    struct us_jumps jumps = { b->jumps, true };
    b->jumps = &jumps;
    bind_embedded(b, body);
    b->jumps = jumps.outer;
    b->flow = us_join(b->flow, jumps.continues);
    return jumps.breaks;
}

static void bind_loop(struct us_binder *b, const struct us_node *node)
{
    us_node_foreach(start, node->loop.start) {
        if (start->kind == US_LOCALS)
            us_bind_locals(b, start);
        else
            us_bind_effect(b, start);
    }
    struct outcomes outcomes = bind_condition(b, node->loop.condition);
    struct us_flow done = flow_if(outcomes.can_fail, b->flow);
    b->flow = flow_if(outcomes.can_hold, b->flow);
    struct us_flow breaks = bind_round(b, node->loop.body);
    us_node_foreach(step, node->loop.steps)
        us_bind_effect(b, step);
    b->flow = us_join(done, breaks);
}

static void bind_do(struct us_binder *b, const struct us_node *node)
{
    struct us_flow breaks = bind_round(b, node->loop.body);
    struct outcomes outcomes = bind_condition(b, node->loop.condition);
    b->flow = us_join(flow_if(outcomes.can_fail, b->flow), breaks);
}

static type_id element_type(struct us_binder *b, const struct us_node *collection)
{
    type_id type = us_bind_value(b, collection).type;
    type_id element = cs_array_element(b->r, type);
    if (element != NO_ID || type == TYPE_STRING)
        return element != NO_ID ? element : TYPE_CHAR;
    type_id actual = us_instantiated(b, type);
    if (actual == cs_type_in_namespace(b->r, STR("UnityEngine"), STR("Transform"), 0))
        return TYPE_OBJECT;
    if (type_definition(b->r, actual) && actual != TYPE_SYSTEM_ARRAY)
        us_when_emitted(
            b, us_reject(
                   b, collection->span, US_CODE_UNSUPPORTED_SYNTAX,
                   "UdonSharp's foreach takes an array, a string or a Transform, but not %s; use a "
                   "for loop with an index",
                   us_type_name(b, actual)));
    return b->c->error;
}

static void bind_iterator(struct us_binder *b, const struct us_node *variable, type_id element)
{
    const struct us_node *written = variable->variable.type;
    type_id type = element;
    if (!us_is_var(b, written)) {
        type = us_bind_slot_type(b, written);
        if (type != element && type != b->c->error && element != b->c->error) {
            struct us_value item = us_value_of(element);
            struct us_question question =
                us_question(b, variable, written->span, QUERY_CONVERT, &item);
            question.query.arguments =
                (struct argument_list){ &(struct argument){ .type = type }, 1 };
            us_ask(b, &question);
        }
    }
    us_note_local(b, variable,
                  us_declare_local(b, variable->variable.name, US_LOCAL_ITERATOR, type));
}

static void bind_foreach(struct us_binder *b, const struct us_node *node)
{
    type_id element = element_type(b, node->each.collection);
    if (node->each.variable->kind == US_DECLARATION)
        bind_iterator(b, node->each.variable, element);
    else
        us_bind_unsupported(b, node->each.variable);
    struct us_flow entry = b->flow;
    b->flow = us_join(entry, bind_round(b, node->each.body));
}

static void bind_jump(struct us_binder *b, const struct us_node *node)
{
    struct us_jumps *jumps = b->jumps;
    while (jumps && node->kind == US_CONTINUE && !jumps->is_loop)
        jumps = jumps->outer;
    if (!jumps && !b->has_lost_names)
        us_error(b, keyword_of(b, node), US_CODE_NO_LOOP, "no loop is around this; use return");
    else if (jumps && node->kind == US_BREAK)
        jumps->breaks = us_join(jumps->breaks, b->flow);
    else if (jumps)
        jumps->continues = us_join(jumps->continues, b->flow);
    b->flow = unreachable;
}

void us_leave_method(struct us_binder *b, struct span span)
{
    for (size_t i = 0; b->flow.unassigned && i < b->open_locals.count; i++) {
        const struct us_local *local = b->open_locals.items[i];
        if (local->kind != US_LOCAL_PARAMETER)
            break;
        if (b->flow.unassigned & local->flow_bit)
            us_flow_error(b, span, US_CODE_UNASSIGNED_OUT,
                          "the out parameter '%.*s' must be assigned before the method ends",
                          STR_ARG(local->name.text));
    }
    b->flow = unreachable;
}

static void bind_return(struct us_binder *b, const struct us_node *node)
{
    struct span keyword = keyword_of(b, node);
    if (node->operand)
        us_bind_as(b, node->operand, b->result == TYPE_VOID ? b->c->error : b->result);
    if (node->operand && b->result == TYPE_VOID)
        us_error(b, keyword, US_CODE_UNWANTED_RESULT, "this method returns nothing");
    else if (!node->operand && b->result != TYPE_VOID && b->result != b->c->error)
        us_error(b, keyword, US_CODE_MISSING_RESULT, "this method must return %s",
                 us_type_name(b, b->result));
    us_leave_method(b, keyword);
}

/* What is inside is checked too, since it stays when the statement around it goes. */
static void bind_contents(struct us_binder *b, const struct us_node *node)
{
    if (node->kind != US_GUARDED) {
        us_bind_statement(b, node);
        return;
    }
    const struct us_node *head = node->guarded.head;
    struct us_scope_mark mark = us_open_scope(b, node->span);
    if (head && head->kind == US_LOCALS)
        us_bind_locals(b, head);
    else if (head)
        us_pass_over(b, head);
    bool was_unchecked = b->is_unchecked;
    b->is_unchecked |= str_is(us_text(b, keyword_of(b, node)), "unchecked");
    bind_embedded(b, node->guarded.body);
    b->is_unchecked = was_unchecked;
    us_close_scope(b, mark);
}

static void bind_unsupported(struct us_binder *b, const struct us_node *node)
{
    us_reject_syntax(b, node);
    b->has_lost_flow = true;
    if (node->kind == US_TRY)
        us_node_foreach(part, node->items)
            bind_contents(b, part);
    else if (node->kind == US_GUARDED)
        bind_contents(b, node);
    else if (node->kind == US_LABELED)
        us_bind_statement(b, node->operand);
}

static void bind_scoped(struct us_binder *b, const struct us_node *node,
                        void (*bind)(struct us_binder *b, const struct us_node *node))
{
    struct us_scope_mark mark = us_open_scope(b, node->span);
    bind(b, node);
    us_close_scope(b, mark);
}

static void dispatch(struct us_binder *b, const struct us_node *node)
{
    switch (node->kind) {
    case US_ERROR:
    case US_EMPTY:
        break;
    case US_BLOCK:
        bind_block(b, node);
        break;
    case US_EXPRESSION:
        us_bind_effect(b, node->operand);
        break;
    case US_LOCALS:
        us_bind_locals(b, node);
        break;
    case US_IF:
        bind_if(b, node);
        break;
    case US_WHILE:
    case US_FOR:
        bind_scoped(b, node, bind_loop);
        break;
    case US_DO:
        bind_scoped(b, node, bind_do);
        break;
    case US_FOREACH:
        bind_scoped(b, node, bind_foreach);
        break;
    case US_SWITCH:
        us_bind_switch(b, node);
        break;
    case US_BREAK:
    case US_CONTINUE:
        bind_jump(b, node);
        break;
    case US_RETURN:
        bind_return(b, node);
        break;
    default:
        bind_unsupported(b, node);
    }
}

void us_bind_statement(struct us_binder *b, const struct us_node *node)
{
    bool was_muted = b->is_muted;
    b->is_muted = node->flags & US_IS_BROKEN;
    dispatch(b, node);
    b->is_muted = was_muted;
}
