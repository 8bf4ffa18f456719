/* bindings.c: types, fields and variants that are bound to .NET with `= extern`. */
#include "lang/sobakasu/check/questions.h"

#include "resolve/type_names.h"

type_id sbk_check_bound_type(struct checker *c, const struct decl *decl)
{
    const struct node *path = decl->value;
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    type_id by_dots = sbk_clr_path(c, path, 0, ROLE_BOUND_TYPE);
    type_id id =
        is_earlier(c) ? by_dots : type_by_runtime_name(&r, sbk_dotted_name(c->arena, path, true));
    if (id == NO_ID && (!is_today(c) || c->module->saved)) /* some versions still took dots */
        id = by_dots;
    if (id == NO_ID && by_dots != NO_ID) {
        struct str name = image_str(r.image, r.image->types[by_dots].name);
        struct fix *fix = sbk_add_fix(c,
                                      sbk_report(c, path->span, CODE_UNKNOWN_CLR_TYPE,
                                                 "a nested type follows a '+': %s", name.ptr),
                                      NULL, path->span, name);
        if (fix)
            fix->is_safe = true;
        id = by_dots;
    }
    if (id == NO_ID &&
        sbk_report_unknown_clr_path(c, path, CODE_UNKNOWN_CLR_TYPE, ROLE_BOUND_TYPE) ==
            SBK_ERROR_TYPE &&
        c->module->is_open)
        return SBK_ERROR_TYPE;
    if (id == NO_ID) /* the library's wrappers still work for a type that this catalog lacks */
        id = sbk_absent_type(c->types, sbk_dotted_name(c->arena, path, false));
    return is_earlier(c) ? sbk_bound_type(c->types, decl->module->saved, decl->name.text, id) : id;
}

static void check_bound_type(struct checker *c, const struct decl *decl)
{
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    type_id id = sbk_image_type(c->types, sbk_type_of(decl));
    bool has_builtin_name = sbk_builtin_named(decl->name.text) != NO_ID;
    /* Today the library says so what the built-in types are. */
    if (id == NO_ID ||
        (!is_earlier(c) && !c->module->is_script && sbk_builtin_named(decl->name.text) == id))
        return;
    struct span span = decl->value->span;
    const char *name = image_str(r.image, r.image->types[id].name).ptr;
    const struct decl *first = sbk_first_binding(decl);
    /* The library's generator asked the SDK, which knows types that the catalog calls unexposed. */
    bool is_generated = !is_earlier(c) && c->module->saved;
    if (has_builtin_name)
        sbk_report(c, decl->name.span, CODE_BOUND_BUILT_IN,
                   "'%.*s' is built in, and cannot be bound", STR_ARG(decl->name.text));
    else if (id <= TYPE_F64)
        sbk_report(c, span, CODE_BOUND_BUILT_IN, "%s is built in, as %s", name, type_alias(id));
    else if (!r.image->is_partial && !is_generated && !type_is_abi_available(&r, id))
        sbk_report(c, span, CODE_UNEXPOSED_CLR_TYPE, "%s is not exposed to Udon", name);
    else if (first != decl)
        sbk_note_other(c,
                       sbk_report(c, span, CODE_BOUND_TWICE, "%s is bound already; use '%.*s'",
                                  name, STR_ARG(first->name.text)),
                       first);
    else if (!r.image->is_partial && decl->kind != DECL_TYPE &&
             type_shape(&r, id) != (decl->kind == DECL_ENUM ? SHAPE_ENUM : SHAPE_VALUE))
        sbk_report(c, span, CODE_BOUND_KIND, "%s is not %s; bind it with 'type'", name,
                   decl->kind == DECL_ENUM ? "an enum" : "a struct");
}

void sbk_check_bound_member(struct checker *c, const struct decl *member, struct span span,
                            bool is_set)
{
    if (!member->parent->value)
        return;
    type_id type = is_set ? sbk_type_of(member) : NO_ID;
    struct question q = { is_set ? QUERY_SET : QUERY_GET,
                          member->kind == DECL_VARIANT ? STATIC_ONLY : INSTANCE_ONLY,
                          member->value->path.name.text,
                          sbk_type_of(member->parent),
                          { &type, is_set },
                          .span = span,
                          .form = is_set ? NULL : member->value };
    if (is_set) {
        sbk_ask(c, &q);
        return;
    }
    struct extern_answer answer = sbk_ask(c, &q);
    struct typed *facts = enter_node(c, member->value, ROLE_BOUND_MEMBER, q.receiver);
    facts->meaning = sbk_is_vague(answer.type) ? MEANS_NOTHING : MEANS_EXTERN;
    facts->type = answer.type;
    facts->signature = answer.reach.signature;
}

void sbk_check_binding_rules(struct checker *c, const struct decl *decl)
{
    if (sbk_declares_type(decl)) {
        if (decl->value && c->diagnostics)
            check_bound_type(c, decl);
        return;
    }
    bool is_bound = decl->parent->kind != DECL_VARIANT && decl->parent->value;
    if (decl->value && !is_bound)
        sbk_report(c, decl->value->span, CODE_MEMBER_BOUND,
                   "only a member of a struct or an enum that has '= extern' can be bound");
    else if (is_bound && (decl->flags & (DECL_IS_POSITIONAL | DECL_IS_RECORD)))
        sbk_report(c, decl->name.span, CODE_BOUND_PAYLOAD,
                   "a variant of a bound enum holds no values");
    else if (is_bound && !decl->value)
        sbk_report(c, decl->name.span, CODE_MEMBER_UNBOUND,
                   "'%.*s' needs '= extern' and the name of its .NET member",
                   STR_ARG(decl->name.text));
    else if (is_bound)
        sbk_check_bound_member(c, decl, decl->value->span, false);
}
