/* externs.c: turns each `extern` into a question. Only its outermost operation goes to the catalog.
 */
#include "lang/sobakasu/check/questions.h"

/* An extern in the making. */
struct operation {
    struct question q;
    const struct node *name;      /* the node that stands for the member */
    const struct node *arguments; /* their first; NULL where they are a binding's parameters */
    bool is_constant;             /* every operand is */
};

static struct type_list check_arguments(struct checker *c, struct operation *op,
                                        const struct node *first)
{
    size_t count = sbk_node_count(first), i = 0;
    type_id *types = arena_alloc(c->arena, count * sizeof *types);
    op->arguments = first;
    node_foreach(argument, first) {
        struct sbk_value value = sbk_check(c, argument, NO_ID);
        op->is_constant &= value.is_constant;
        types[i++] = value.type;
    }
    return (struct type_list){ types, count };
}

/* The list names the overload; the arguments are the binding's own parameters. */
static void set_abi(struct checker *c, struct question *q, const struct node *first)
{
    VEC(type_id) listed = { 0 }, passed = { 0 };
    node_foreach(node, first) {
        type_id type = sbk_written_type(c, node->parameter.type);
        const struct local *same = node->parameter.passing == PASSING_OUT
                                       ? NULL
                                       : sbk_find_local(c, node->parameter.name.text);
        struct typed *facts = enter_node(c, node, ROLE_NONE, NO_ID);
        facts->type = type;
        facts->target = same ? same->decl : NULL;
        facts->meaning = same ? MEANS_VALUE : MEANS_NOTHING;
        vec_push(c->arena, &listed, type);
    }
    decl_foreach(parameter, c->owner->parameters)
        vec_push(c->arena, &passed, sbk_member_type(parameter, c->self_type));
    q->abi = first;
    q->abi_types = (struct type_list){ listed.items, listed.count };
    q->arguments = (struct type_list){ passed.items, passed.count };
}

static void set_arguments(struct checker *c, struct operation *op, const struct node *first)
{
    if (first && first->kind == NODE_ABI_PARAMETER)
        set_abi(c, &op->q, first);
    else
        op->q.arguments = check_arguments(c, op, first);
}

/* ---- The receiver ---- */

static bool is_in_scope(struct checker *c, const struct node *name)
{
    struct str text = name->path.name.text;
    return !token_is_name(name->path.token) || !text.len || sbk_find_local(c, text) ||
           sbk_lookup(c->module, text)->first || map_get(&c->module->behavior_names, text);
}

/* A lone name, and a full .NET name, is a type before it is a variable. NO_ID if it is no type. */
static type_id static_receiver(struct checker *c, const struct node *node)
{
    const struct node *root = sbk_root_of(node);
    if (root->kind != NODE_NAME || !token_is_name(root->path.token) || !root->path.name.text.len)
        return NO_ID;
    struct str name = root->path.name.text;
    if (node == root && (sbk_builtin_named(name) != NO_ID || sbk_lookup(c->module, name)->type)) {
        type_id type = sbk_type_path(c, node, 0);
        facts_of(c, node)->role = ROLE_EXTERN_RECEIVER;
        return type;
    }
    if (!ascii_is_upper(name.ptr[0]))
        return NO_ID;
    type_id type = sbk_clr_path(c, node, 0, ROLE_EXTERN_RECEIVER);
    if (type != NO_ID || is_in_scope(c, root))
        return type;
    return sbk_report_unknown_clr_path(c, node, CODE_UNKNOWN_NAME, ROLE_EXTERN_RECEIVER);
}

static void set_member(struct checker *c, struct operation *op, const struct node *member,
                       enum query_kind kind)
{
    const struct node *base = member->path.base;
    struct question *q = &op->q;
    q->receiver = static_receiver(c, base);
    q->staticness = STATIC_ONLY;
    if (q->receiver == NO_ID) {
        struct path_meaning meaning = sbk_meaning_of(c, base, AS_OPERAND, ROLE_EXTERN_RECEIVER);
        bool is_type = meaning.kind == MEANS_TYPE && (base->kind == NODE_NAME || !is_earlier(c));
        q->receiver = is_type ? meaning.type : sbk_value_of(c, &meaning, base, NO_ID).type;
        q->staticness = is_type ? STATIC_ONLY : INSTANCE_ONLY;
    }
    q->kind = kind;
    q->member = member->path.name.text;
    q->span = member->path.name.span;
    op->name = member;
    enter_node(c, member, ROLE_EXTERN_MEMBER, NO_ID)->flags = kind == QUERY_SET ? TYPED_IS_WRITTEN
                                                              : kind == QUERY_METHOD
                                                                  ? TYPED_IS_CALLEE
                                                                  : 0;
}

/* ---- The forms ---- */

static void set_method(struct checker *c, struct operation *op, const struct node *call)
{
    const struct node *callee = call->call.callee;
    bool is_generic = callee->kind == NODE_GENERIC;
    set_member(c, op, is_generic ? callee->generic.base : callee, QUERY_METHOD);
    if (is_generic) {
        enter_node(c, callee, ROLE_NONE, NO_ID);
        op->q.type_arguments = sbk_written_types(c, callee->generic.arguments);
    }
    if (is_generic && is_earlier(c)) {
        sbk_report(c, callee->span, CODE_EXTERN_FORM,
                   "the installed Sobakasu takes no type arguments in an extern");
        op->q.receiver = SBK_ERROR_TYPE;
    }
    set_arguments(c, op, call->call.arguments);
}

static void set_constructor(struct checker *c, struct operation *op, const struct node *node)
{
    op->q.kind = QUERY_NEW;
    op->q.staticness = STATIC_ONLY;
    op->q.member = STR("new");
    op->q.span = (struct span){ node->span.start, node->span.start + (uint32_t)op->q.member.len };
    op->q.receiver = sbk_written_type(c, node->call.callee);
    set_arguments(c, op, node->call.arguments);
}

static void set_operator(struct checker *c, struct operation *op, const struct node *node)
{
    struct sbk_value left = sbk_check(c, node->operation.left, NO_ID);
    op->q.kind = QUERY_OPERATOR;
    op->q.member = sbk_operator_text(node->operation.token);
    op->q.span = node->operation.symbol;
    op->q.receiver = left.type;
    op->is_constant = left.is_constant && left.type <= TYPE_F64;
    op->q.arguments = check_arguments(c, op, node->operation.right);
}

static bool set_form(struct checker *c, struct operation *op, const struct node *form)
{
    const struct node *callee = form->kind == NODE_CALL ? form->call.callee : form;
    callee = callee->kind == NODE_GENERIC ? callee->generic.base : callee;
    if (form->kind == NODE_MEMBER) {
        set_member(c, op, form, QUERY_GET);
    } else if (form->kind == NODE_CALL && callee->kind == NODE_MEMBER) {
        set_method(c, op, form);
    } else if (form->kind == NODE_ASSIGN && form->operation.token == TOKEN_ASSIGN &&
               form->operation.left->kind == NODE_MEMBER) {
        set_member(c, op, form->operation.left, QUERY_SET);
        set_arguments(c, op, form->operation.right);
    } else if (form->kind == NODE_NEW) {
        set_constructor(c, op, form);
    } else if (form->kind == NODE_UNARY || form->kind == NODE_BINARY) {
        set_operator(c, op, form);
    } else {
        return false;
    }
    return true;
}

static struct sbk_value report_form(struct checker *c, const struct node *form)
{
    diagnostic_vec *diagnostics = c->diagnostics;
    c->diagnostics = NULL;
    sbk_check(c, form, NO_ID);
    c->diagnostics = diagnostics;
    const struct node *first = form->kind == NODE_CALL ? form->call.callee : form;
    if (first->kind == NODE_NAME)
        facts_of(c, first)->role = ROLE_EXTERN_RECEIVER;
    bool is_compound = form->kind == NODE_ASSIGN && form->operation.token != TOKEN_ASSIGN;
    sbk_report(
        c, form->span, CODE_EXTERN_FORM, "%s",
        is_compound
            ? "'extern' assigns only with a plain '='; read the value with an 'extern' of its own"
            : "'extern' takes a method call, a property, an assignment to one, 'new' or an "
              "operator");
    return computed(SBK_ERROR_TYPE);
}

/* Holds each argument to its parameter. False where the earlier compiler would box an array. */
static bool pass_arguments(struct checker *c, const struct operation *op, member_id member)
{
    const struct image *image = c->library->image;
    const struct node *argument = op->arguments;
    const type_id *type = op->q.arguments.items;
    struct range parameters = image->members[member].parameters;
    for (uint32_t i = op->q.kind == QUERY_OPERATOR; i < parameters.count && argument; i++) {
        const struct image_parameter *parameter = &image->parameters[parameters.first + i];
        if (parameter->passing == PASSING_OUT)
            continue;
        if (is_earlier(c) && parameter->type == TYPE_OBJECT &&
            sbk_element_of(c->types, *type) != NO_ID)
            return sbk_check_stored(c, argument, *type, TYPE_OBJECT, CODE_NO_EXTERN_FITS,
                                    "the parameter ", image_str(image, parameter->name));
        if (!(image->types[parameter->type].flags & TYPE_IS_OPEN))
            sbk_note_passed(c, argument, sbk_image_type(c->types, *type), parameter->type);
        argument = argument->next;
        type++;
    }
    return true;
}

static void blame_operands(struct checker *c, const struct operation *op)
{
    if (op->q.kind == QUERY_OPERATOR)
        sbk_blame(c, op->name->operation.left);
    else if (op->name->kind == NODE_MEMBER)
        sbk_blame(c, op->name->path.base);
    node_foreach(argument, op->arguments)
        sbk_blame(c, argument);
    decl_foreach(parameter, op->q.abi ? c->owner->parameters : NULL)
        sbk_find_fault(c, parameter);
}

struct sbk_value sbk_check_extern(struct checker *c, const struct node *node, bool is_binding)
{
    const struct node *form = node->inner;
    struct operation op = { { .is_maybe = node->flags & NODE_IS_MAYBE, .form = form }, form };
    enter_node(c, form, ROLE_NONE, NO_ID);
    if (!set_form(c, &op, form))
        return report_form(c, form);
    struct extern_answer answer = sbk_ask(c, &op.q);
    bool is_enum_constant = answer.reach.constant.len;
    bool is_earlier_call = is_earlier(c) && answer.member != NO_ID;
    if ((is_earlier_call && !sbk_check_earlier_extern(c, &op.q, answer.member)) ||
        (answer.member != NO_ID && !pass_arguments(c, &op, answer.member)))
        answer.type = SBK_ERROR_TYPE;
    if (answer.is_refused)
        blame_operands(c, &op);
    bool is_builtin = is_earlier_call && sbk_is_builtin_operator(&op.q, answer.type);
    if (is_binding && (is_enum_constant || is_builtin))
        sbk_report(c, op.q.span, CODE_BINDING_NO_CALL,
                   "this is %s, and a binding needs a call; write a body in braces",
                   is_builtin ? "a built-in operator" : "a constant");
    if (form->kind == NODE_NEW && sbk_is_vague(answer.type) &&
        !(answer.is_refused && c->diagnostics) && !op.q.abi && !op.q.is_maybe)
        answer.type = op.q.receiver;

    struct typed *facts = facts_of(c, op.name);
    facts->meaning = answer.member != NO_ID || is_enum_constant ? MEANS_EXTERN : MEANS_NOTHING;
    facts->signature = answer.reach.signature;
    facts->type = facts_of(c, form)->type = answer.type;
    facts_of(c, form)->expected = facts->expected = facts_of(c, node)->expected;
    return (struct sbk_value){ answer.type,
                               sbk_is_vague(answer.type) || is_enum_constant || op.is_constant, 1 };
}

/* The earlier compiler turns a built-in operator into an extern too. */
void sbk_note_builtin_operator(struct checker *c, const struct node *node, type_id left,
                               type_id right)
{
    bool is_wanted = c->effects ||
                     (c->session && (c->session->request.uses || c->session->request.keeps_bodies));
    if (right == NO_ID || (!is_wanted && !c->library->environment->policy))
        return;
    struct question q = { QUERY_OPERATOR, STATIC_EITHER, sbk_operator_text(node->operation.token),
                          left,           { &right, 1 }, .span = node->operation.symbol };
    diagnostic_vec *diagnostics = c->diagnostics;
    c->diagnostics = NULL;
    struct sbk_reach reach = sbk_ask(c, &q).reach;
    c->diagnostics = diagnostics;
    facts_of(c, node)->signature = reach.signature;
    if (reach.is_denied)
        sbk_report(c, q.span, CODE_DENIED, "%.*s", STR_ARG(reach.refusal));
}
