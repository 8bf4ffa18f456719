/* signatures.c: the type of any declaration, worked out once, when it is first asked for. */
#include "lang/sobakasu/check/checker.h"

struct module_facts *sbk_module_facts(struct module *module)
{
    if (!module->facts) {
        module->facts = arena_new(sbk_load(module)->arena, struct module_facts);
        module->facts->decls =
            arena_array(module->arena, struct decl_facts, module->syntax.decl_count);
    }
    return module->facts;
}

/* A part shares the fate of its whole. */
static bool is_broken(const struct decl *decl)
{
    while (decl->kind == DECL_FIELD || decl->kind == DECL_VARIANT || decl->kind == DECL_PARAMETER)
        decl = decl->parent;
    return (decl->flags & DECL_IS_BROKEN) ||
           (decl->module->syntax.has_errors && sbk_is_debris(decl));
}

type_id sbk_self_type(const struct decl *decl)
{
    if (decl->kind == DECL_PARAMETER)
        decl = decl->parent;
    bool is_method =
        decl->kind == DECL_FUNCTION && decl->parent && decl->parent->kind != DECL_BEHAVIOR;
    return is_method ? sbk_type_of(decl->parent) : NO_ID;
}

struct checker sbk_checker(const struct decl *decl, struct arena *arena)
{
    struct module *module = decl->module;
    struct session *session = sbk_module_facts(module)->session;
    return (struct checker){
        .library = module->library,
        .types = &module->library->types,
        .module = module,
        .viewer = module,
        .dialect = module->library->dialect,
        .session = session,
        .diagnostics = session && !is_broken(decl) ? session->request.diagnostics : NULL,
        .arena = arena,
        .owner = decl,
        .self_type = sbk_self_type(decl),
        .nodes = session ? session->file->nodes : NULL,
        .node_count = session ? module->syntax.node_count : 0,
        .result = SBK_ERROR_TYPE,
        .is_reachable = true,
    };
}

/* ---- Types ---- */

/* An implementation's parameter counts as the one of its target that it is given for. */
static uint32_t position_of(const struct decl *parameter)
{
    const struct node *target = parameter->parent->annotation;
    uint32_t position = 0;
    if (parameter->parent->kind == DECL_IMPLEMENTATION && target->kind == NODE_GENERIC) {
        node_foreach(argument, target->generic.arguments) {
            if (argument->kind == NODE_NAME &&
                str_eq(argument->path.name.text, parameter->name.text))
                return position;
            position++;
        }
    }
    return position + parameter->index - parameter->parent->generics->index;
}

static type_id declared_type(struct checker *c, const struct decl *decl)
{
    if (decl->value)
        return sbk_check_bound_type(c, decl);
    if (decl->kind == DECL_TYPE)
        return SBK_ERROR_TYPE;
    VEC(type_id) parameters = { 0 };
    decl_foreach(parameter, decl->generics)
        vec_push(c->arena, &parameters, sbk_type_of(parameter));
    return sbk_applied(c->types, sbk_source_type(c->types, decl->module->saved, decl->name.text),
                       (struct type_list){ parameters.items, parameters.count });
}

/* ---- Constants and state ---- */

static void check_constant(struct checker *c, const struct decl *decl, type_id type,
                           struct sbk_value value)
{
    if (sbk_is_aggregate(c->types, type) || sbk_element_of(c->types, type) != NO_ID)
        sbk_report(c, decl->name.span, CODE_CONSTANT_TYPE,
                   "a constant cannot have the type %s; write a function that returns the value",
                   sbk_show(c, type));
    else if (!value.is_constant)
        sbk_report(
            c, decl->value->span, CODE_NOT_CONSTANT,
            "this value is not constant; use only literals, constants and operators on them, "
            "without overflow or division by zero");
}

static void check_initial_state(struct checker *c, const struct decl *decl, type_id type,
                                struct sbk_value value)
{
    if (type == TYPE_OBJECT && value.type != SBK_ERROR_TYPE)
        sbk_report(c, decl->value->span, CODE_OBJECT_STATE,
                   "state of the type object cannot have an initial value; give it the value's own "
                   "type, %s",
                   sbk_show(c, value.type));
    else if (!value.is_constant)
        sbk_report(c, decl->value->span, CODE_STATE_NOT_CONSTANT,
                   "the initial value of state must be made of literals and constants; assign "
                   "anything else in 'on start'");
}

static void report_early_state(struct checker *c, const struct decl *decl, type_id type)
{
    bool is_constant = decl->kind == DECL_CONST;
    enum sbk_code untyped = is_constant ? CODE_CONSTANT_UNTYPED : CODE_STATE_UNTYPED;
    enum sbk_code variable = is_constant ? CODE_NOT_CONSTANT : CODE_STATE_NOT_CONSTANT;
    struct str name = sbk_text_of(c, c->early_state);
    struct diagnostic *diagnostic =
        sbk_report(c, c->early_state, sbk_is_vague(type) ? untyped : variable,
                   "expected a constant, found the state member '%.*s'", STR_ARG(name));
    if (sbk_lookup(c->module, name)->type)
        sbk_advise(c, diagnostic, "it hides the type of that name, so rename it");
    else
        sbk_advise(c, diagnostic, "declare a 'const' that both use");
}

static type_id variable_type(struct checker *c, const struct decl *decl, struct decl_facts *facts)
{
    type_id declared = decl->annotation ? sbk_written_type(c, decl->annotation) : NO_ID;
    if (!decl->value)
        return declared == NO_ID ? SBK_ERROR_TYPE : declared;
    if (declared != NO_ID)
        facts->type = declared; /* the value may name the state itself */
    struct sbk_value value = sbk_check(c, decl->value, declared);
    type_id type = declared == NO_ID ? value.type : declared;
    if (c->early_state.end && (declared == NO_ID || !sbk_is_vague(declared))) {
        report_early_state(c, decl, type);
        return type;
    }
    /* A value in error counts as 1, on which no operator fails. */
    bool is_cut_short = decl->flags & DECL_IS_BROKEN;
    facts->number = value.is_constant && value.type == type && !is_cut_short ? value.number : 1;
    facts->is_at_fault |=
        is_cut_short && declared == NO_ID && c->session && c->session->request.diagnostics;
    if (!sbk_check_stored(c, decl->value, value.type, declared, CODE_TYPE_MISMATCH, "",
                          decl->name.text)) {
        sbk_find_fault(c, decl);
        return type;
    }
    if (decl->kind == DECL_CONST)
        check_constant(c, decl, type, value);
    else
        check_initial_state(c, decl, type, value);
    return type;
}

type_id sbk_constant_type(struct checker *c, const struct decl *constant, struct span use)
{
    if (sbk_decl_facts(constant)->progress == PROGRESS_BUSY) {
        sbk_report(c, use, CODE_CONSTANT_CYCLE,
                   "the value of '%.*s' depends on itself; give one of the constants a literal",
                   STR_ARG(constant->name.text));
        return SBK_ERROR_TYPE;
    }
    if (!descend_into(c, use))
        return SBK_ERROR_TYPE;
    type_id type = type_in_use(constant);
    c->library->depth--;
    return type;
}

/* ---- Any declaration ---- */

static type_id result_type(struct checker *c, const struct decl *routine)
{
    if (routine->annotation)
        return sbk_written_type(c, routine->annotation);
    if (routine->flags & DECL_IS_BROKEN)
        return SBK_ERROR_TYPE;
    if (!(routine->flags & DECL_IS_BINDING))
        return TYPE_VOID;
    /* The binding has its say when its body is checked. */
    c->session = NULL;
    c->diagnostics = NULL;
    return sbk_check_body(c, (struct syntax_errors){ 0 }, NULL);
}

static type_id work_out_type(struct checker *c, const struct decl *decl, struct decl_facts *facts)
{
    if (sbk_declares_type(decl))
        return declared_type(c, decl);
    if (sbk_is_routine(decl))
        return result_type(c, decl);
    switch (decl->kind) {
    case DECL_TYPE_PARAMETER:
        return sbk_type_parameter(c->types, decl->name.text, position_of(decl),
                                  decl->parent->kind == DECL_FUNCTION);
    case DECL_IMPLEMENTATION:
        return sbk_binds_other_than_name(decl) ? SBK_ERROR_TYPE
                                               : sbk_written_type(c, decl->annotation);
    case DECL_VARIANT:
        return sbk_type_of(decl->parent);
    case DECL_CONST:
    case DECL_STATE:
        return variable_type(c, decl, facts);
    default:
        return decl->annotation ? sbk_written_type(c, decl->annotation) : SBK_ERROR_TYPE;
    }
}

static type_id settle(const struct decl *decl, struct decl_facts *facts)
{
    struct module *module = decl->module;
    struct arena scratch = { 0 };
    facts->progress = PROGRESS_BUSY;
    facts->type = SBK_ERROR_TYPE; /* for a declaration that depends on itself */
    module->library->depth += SBK_DECLARATION_DEPTH;
    struct checker c = sbk_checker(decl, module->is_open ? module->arena : &scratch);
    facts->type = work_out_type(&c, decl, facts);
    module->library->depth -= SBK_DECLARATION_DEPTH;
    facts->progress = PROGRESS_DONE;
    if (scratch.chunk)
        arena_free(&scratch);
    /* What is wrong in a library is not reported, so there it is something that is not known. */
    if (!module->is_open && facts->type == SBK_ERROR_TYPE)
        facts->type = SBK_UNKNOWN_TYPE;
    return facts->type;
}

type_id sbk_type_of(const struct decl *decl)
{
    if (decl->kind == DECL_MODULE)
        return SBK_ERROR_TYPE;
    if (decl->kind >= DECL_LOCAL)
        return ((const struct declared_local *)decl)->local.type;
    struct decl_facts *facts = sbk_decl_facts(decl);
    return facts->progress == PROGRESS_NONE ? settle(decl, facts) : facts->type;
}

type_id sbk_member_type(const struct decl *member, type_id whole)
{
    struct sbk_types *types = &member->module->library->types;
    type_id type = sbk_type_of(member);
    if (type < types->image->count.types)
        return type;
    struct sbk_type parts = sbk_type(types, whole);
    return parts.kind == SBK_SOURCE
               ? sbk_substitute(types, type, parts.parts, (struct type_list){ 0 })
               : type;
}
