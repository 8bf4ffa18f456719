/* expressions.c: the entry to every expression, and tuples. */
#include "lang/sobakasu/check/checker.h"

void sbk_report_depth(struct checker *c, struct span span)
{
    sbk_report(c, span, CODE_TOO_DEEP,
               "this lies too deep in other expressions or declarations to be checked");
}

static struct sbk_value check_tuple(struct checker *c, const struct node *node, type_id expected)
{
    struct sbk_type wanted = sbk_type(c->types, expected);
    size_t count = sbk_node_count(node->items), i = 0;
    type_id *items = arena_alloc(c->arena, count * sizeof *items);
    type_id unguided = sbk_is_vague(expected) ? expected : NO_ID;
    bool is_constant = true, has_vague = false;
    node_foreach(item, node->items) {
        bool is_guided = wanted.kind == SBK_TUPLE && i < wanted.parts.count;
        struct sbk_value value = sbk_check(c, item, is_guided ? wanted.parts.items[i] : unguided);
        is_constant &= value.is_constant;
        has_vague |= sbk_is_vague(value.type);
        items[i++] = value.type;
    }
    type_id type = sbk_tuple_of(c->types, (struct type_list){ items, count });
    if (sbk_is_vague(type) && !has_vague)
        sbk_report(c, node->span, CODE_TOO_DEEP, "the type of this tuple has more than %d parts",
                   SBK_TYPE_SIZE_LIMIT);
    return (struct sbk_value){ type, is_constant };
}

static struct sbk_value check_bare_new(struct checker *c, const struct node *node)
{
    type_id type = sbk_written_type(c, node->call.callee);
    sbk_check_each(c, node->call.arguments);
    struct diagnostic *diagnostic =
        sbk_report(c, node->span, CODE_BARE_NEW, "'new' cannot stand by itself");
    if (sbk_is_aggregate(c->types, type))
        sbk_advise(c, diagnostic, "write '%s { field: value }'", sbk_show(c, type));
    else
        sbk_advise(c, diagnostic, "a .NET constructor needs 'extern new'");
    return computed(SBK_ERROR_TYPE);
}

static struct sbk_value check_compound(struct checker *c, const struct node *node, type_id expected)
{
    switch ((enum node_kind)node->kind) {
    case NODE_CALL:
        return sbk_check_call(c, node, expected);
    case NODE_NEW:
        return check_bare_new(c, node);
    case NODE_INDEX:
        return computed(sbk_check_index(c, node));
    case NODE_RECORD:
        return sbk_check_record(c, node, expected);
    case NODE_GROUP:
        return sbk_check(c, node->inner, expected);
    case NODE_TUPLE:
        return check_tuple(c, node, expected);
    case NODE_ARRAY:
        return sbk_check_array(c, node, expected);
    case NODE_REPEAT:
        return sbk_check_repeat(c, node, expected);
    case NODE_UNARY:
    case NODE_BINARY:
        return sbk_check_operation(c, node);
    case NODE_ASSIGN:
        return computed(sbk_check_assignment(c, node));
    case NODE_EXTERN:
        return sbk_check_extern(c, node, false);
    case NODE_IF:
        return computed(sbk_check_if(c, node, expected));
    case NODE_LOOP:
        return computed(sbk_check_loop(c, node));
    case NODE_MATCH:
        return computed(sbk_check_match(c, node, expected));
    case NODE_BLOCK:
        return computed(sbk_check_block(c, node, expected));
    case NODE_LET:
        sbk_check_let(c, node);
        return computed(TYPE_VOID);
    case NODE_SEND:
        sbk_check_send(c, node);
        return computed(TYPE_VOID);
    case NODE_RETURN:
        sbk_check_return(c, node);
        return computed(SBK_NEVER_TYPE);
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_REDO:
        return computed(sbk_check_jump(c, node));
    default:
        return computed(SBK_ERROR_TYPE);
    }
}

static struct sbk_value named_value(struct path_meaning meaning)
{
    if (!meaning.decl || meaning.decl->kind != DECL_CONST)
        return computed(meaning.type);
    return (struct sbk_value){ meaning.type, true, sbk_decl_facts(meaning.decl)->number };
}

struct sbk_value sbk_check(struct checker *c, const struct node *node, type_id expected)
{
    struct sbk_value value = computed(SBK_ERROR_TYPE);
    if (node->kind == NODE_LITERAL) {
        enter_node(c, node, ROLE_NONE, expected)->meaning = MEANS_VALUE;
        value = (struct sbk_value){ node->literal.type, true, (int64_t)node->literal.value };
    } else if (sbk_is_path(node) || node->kind == NODE_GENERIC) {
        struct path_meaning meaning = sbk_meaning_of(c, node, AS_OPERAND, ROLE_VALUE);
        value = meaning.kind == MEANS_VALUE ? named_value(meaning)
                                            : sbk_value_of(c, &meaning, node, expected);
        facts_of(c, node)->expected = expected;
    } else if (descend_into(c, node->span)) {
        enter_node(c, node, ROLE_NONE, expected)->meaning = MEANS_VALUE;
        value = check_compound(c, node, expected);
        c->library->depth--;
    }
    facts_of(c, node)->type = value.type;
    c->is_reachable &= value.type != SBK_NEVER_TYPE;
    return value;
}

void sbk_check_each(struct checker *c, const struct node *first)
{
    node_foreach(node, first)
        if (!sbk_check_state_argument(c, node))
            sbk_check(c, node, SBK_ERROR_TYPE);
}
