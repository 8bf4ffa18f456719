/* bodies.c: a routine's body as a whole, and the results that it gives. */
#include "lang/sobakasu/check/checker.h"

static void report_unwanted_result(struct checker *c, const struct node *value, type_id type,
                                   bool is_tail)
{
    const struct decl *owner = c->owner;
    struct diagnostic *diagnostic =
        sbk_report(c, value->span, CODE_RESULT_UNWANTED, "'%.*s' has no result, but this gives %s",
                   STR_ARG(owner->name.text), sbk_show(c, type));
    if (is_tail) {
        sbk_advise(c, diagnostic, "end it with ';', or declare '-> %s'", sbk_show(c, type));
        sbk_add_fix(c, diagnostic, "Add ';'", empty_at(value->span.end), STR(";"));
    } else if (owner->kind == DECL_FUNCTION) {
        sbk_advise(c, diagnostic, "declare '-> %s', or write 'return;'", sbk_show(c, type));
    } else {
        sbk_advise(c, diagnostic, "write 'return;'");
    }
    sbk_once(c, diagnostic, owner);
}

static void check_result_value(struct checker *c, const struct node *value, bool is_tail)
{
    bool has_none = c->result == TYPE_VOID;
    type_id type = sbk_check(c, value, has_none && is_tail ? NO_ID : c->result).type;
    c->has_result_value = true;
    bool fits = has_none ? type == TYPE_VOID || type >= SBK_NEVER_TYPE
                         : sbk_check_stored(c, value, type, c->result, CODE_RESULT_MISMATCH,
                                            "the result of ", c->owner->name.text);
    if (!fits && has_none)
        report_unwanted_result(c, value, type, is_tail);
    if (!fits)
        sbk_find_fault(c, c->owner);
}

void sbk_check_return(struct checker *c, const struct node *node)
{
    if (node->jump.value) {
        check_result_value(c, node->jump.value, false);
    } else if (c->result != TYPE_VOID && !sbk_is_vague(c->result)) {
        sbk_report(c, node->span, CODE_RESULT_MISSING, "'%.*s' must return %s; write a value here",
                   STR_ARG(c->owner->name.text), sbk_show(c, c->result));
        c->has_result_value = true;
    }
}

/* The usual cause is a `;` after what was meant as the tail. */
static void report_no_result(struct checker *c, const struct node *block)
{
    struct diagnostic *diagnostic = sbk_report(
        c, c->owner->name.span, CODE_RESULT_MISSING, "'%.*s' must return %s, but never does",
        STR_ARG(c->owner->name.text), sbk_show(c, c->result));
    sbk_find_fault(c, c->owner);
    const struct node *last = sbk_last_node(block->block.statements);
    bool drops_result = last && last->kind <= NODE_MATCH && facts_of(c, last)->type == c->result;
    struct span rest = { drops_result ? last->span.end : block->span.end, block->span.end };
    struct token next = sbk_lexer(c->module->syntax.text, rest, NO_CURSOR).token;
    if (!drops_result || next.kind != TOKEN_SEMICOLON) {
        sbk_advise(c, diagnostic, "end it with 'return' and a value");
        return;
    }
    if (c->owner->kind == DECL_FUNCTION) {
        sbk_advise(c, diagnostic, "remove the ';' after its last value");
        sbk_add_fix(c, diagnostic, "Remove ';'", next.span, STR(""));
    } else {
        sbk_advise(c, diagnostic, "write 'return' before its last value");
        sbk_add_fix(c, diagnostic, "Add 'return'", empty_at(last->span.start), STR("return "));
    }
}

static void check_block_body(struct checker *c, const struct node *block)
{
    enter_node(c, block, ROLE_NONE, c->result)->type = c->result;
    type_id ending = sbk_check_statements(c, block->block.statements);
    if (block->block.tail) {
        struct surroundings outer = enter_statement(c, block->block.tail);
        check_result_value(c, block->block.tail, true);
        leave_statement(c, outer);
    }
    if (block->block.tail || c->result == TYPE_VOID || sbk_is_vague(c->result) ||
        ending != TYPE_VOID)
        return;
    if (!c->has_result_value)
        report_no_result(c, block);
    else if (c->is_reachable)
        sbk_report(
            c, c->owner->name.span, CODE_RESULT_MAY_BE_MISSING,
            "'%.*s' can reach its end without a result, and then gives a stale value; end it "
            "with a value of the type %s",
            STR_ARG(c->owner->name.text), sbk_show(c, c->result));
}

static type_id check_binding(struct checker *c, const struct node *node)
{
    const struct decl *function = c->owner;
    type_id declared = function->annotation ? c->result : NO_ID;
    enter_node(c, node, ROLE_NONE, declared)->meaning = MEANS_VALUE;
    type_id type = sbk_check_extern(c, node, true).type;
    facts_of(c, node)->type = type;
    if (!function->annotation || sbk_conversion(c->types, type, declared) <= SBK_BOXES)
        return type;
    sbk_find_fault(c, function);
    sbk_report(
        c, function->annotation->span,
        node->flags & NODE_IS_MAYBE ? CODE_MAYBE_BINDING_RESULT : CODE_BINDING_RESULT,
        "this binding gives %s, not the declared %s; change the result type, or leave it out",
        sbk_show(c, type), sbk_show(c, declared));
    return type;
}

static type_id in_instance(const struct checker *c, type_id type)
{
    return sbk_substitute(c->types, type, c->type_arguments, (struct type_list){ 0 });
}

/* An event's signature is given, so there the fault lies with the parameter and not with its uses.
 */
static void push_parameter(struct checker *c, const struct decl *parameter)
{
    const struct decl_facts *facts = sbk_decl_facts(parameter);
    bool is_wrong = facts->is_duplicate || (facts->is_at_fault && c->owner->kind == DECL_EVENT);
    if (facts->is_duplicate)
        sbk_lose_names(c, parameter->span.start);
    sbk_push_local(c, parameter,
                   is_wrong ? SBK_ERROR_TYPE : in_instance(c, sbk_type_of(parameter)));
}

type_id sbk_check_body(struct checker *c, struct syntax_errors errors, struct typed_body *out)
{
    const struct decl *routine = c->owner;
    const struct syntax *file = &c->module->syntax;
    struct body_syntax syntax = sbk_parse_body(c->arena, file, routine, errors);
    if (syntax.has_errors) { /* each statement that parsed ends the silence for itself */
        c->damage = syntax.damage;
        sbk_lose_names(c, syntax.damage.items[0].start);
        c->sound_diagnostics = c->diagnostics;
        c->diagnostics = NULL;
        c->hints_unused = false;
    }
    c->first_id = file->node_count;
    c->node_count = syntax.node_count;
    c->nodes = arena_array(c->arena, struct typed, syntax.node_count);
    if (out)
        *out = (struct typed_body){ routine, syntax, c->nodes };

    decl_foreach(parameter, routine->parameters)
        push_parameter(c, parameter);
    if (routine->kind == DECL_EVENT && sbk_decl_facts(routine)->lacks_parameters)
        sbk_lose_names(c, routine->body.start);
    if (routine->kind == DECL_EVENT)
        c->result = sbk_event_result(routine);
    else if (routine->annotation || !(routine->flags & DECL_IS_BINDING))
        c->result = in_instance(c, sbk_type_of(routine));

    type_id type = SBK_ERROR_TYPE;
    if (syntax.root->kind == NODE_EXTERN)
        type = check_binding(c, syntax.root);
    else if (syntax.root->kind == NODE_BLOCK)
        check_block_body(c, syntax.root);
    sbk_leave_scope(c, NULL);
    return type;
}
