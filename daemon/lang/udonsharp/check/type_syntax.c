/* type_syntax.c: types as they are written, and whether Udon can hold their values. */
#include "lang/udonsharp/check/binder.h"

/* The state of one us_bind_type, for the names within it. */
struct type_walk {
    struct us_site site;
    struct us_binder *b;
    enum us_need need;
};

type_id us_instantiated(const struct us_binder *b, type_id type)
{
    if (!b->instance)
        return type;
    return type_instantiate(b->r, type, b->instance->parameters, b->instance->arguments);
}

void us_use_type(struct us_binder *b, struct span span, type_id type)
{
    struct us_type *used =
        b->is_compiled ? us_type_of(b->c, cs_innermost_element(b->r, type)) : NULL;
    /* UdonSharp turns to the enclosing class only if it first meets the type in a body. */
    if (used && used->enclosing && !used->is_in_signature)
        used = used->enclosing;
    if (!used || used->is_behaviour || used->is_external || used->kind == US_DECL_ENUM)
        return;
    uint32_t start = b->site.member ? b->site.member->decl->span.start : 0;
    vec_push(b->r->arena, &b->findings->uses,
             (struct us_use){ b->site.member, { span.start - start, span.end - start }, used });
}

void us_note_found(struct us_binder *b, const struct us_node *name, const struct us_found *found)
{
    struct us_fact *fact = us_fact(b, name);
    if (fact) {
        fact->meaning = found->meaning;
        fact->type = found->meaning == US_MEANS_TYPE ? found->type : b->c->error;
        fact->space = found->space;
    }
    if (found->meaning == US_MEANS_AMBIGUOUS)
        us_report_ambiguous(b, name, found);
    else if (found->meaning == US_MEANS_TYPE)
        us_check_obsolete_type(b, name->name.name, found->type);
}

static void on_name(struct us_site *site, const struct us_node *name, const struct us_found *found,
                    const struct us_found *within)
{
    struct type_walk *walk = CONTAINER_OF(site, struct type_walk, site);
    struct us_binder *b = walk->b;
    us_note_found(b, name, found);
    if (found->meaning != US_MEANS_MISSING)
        return;
    const struct us_type *outer =
        within && within->meaning == US_MEANS_TYPE ? us_type_of(b->c, within->type) : NULL;
    if (outer && !outer->is_incomplete)
        us_error(b, name->name.name.span, US_CODE_NOT_NESTED, "%s has no type named '%.*s'",
                 us_type_name(b, within->type), STR_ARG(name->name.name.text));
    else if (!outer)
        us_report_missing(b, name, walk->need);
}

struct us_found us_bind_step(struct us_binder *b, const struct us_found *outer,
                             const struct us_node *name)
{
    struct us_site site = b->site;
    us_bind_types(b, name->name.type_arguments);
    struct us_found found = us_resolve_step(&site, outer, name);
    us_note_found(b, name, &found);
    return found;
}

static void check_form(struct us_binder *b, const struct us_node *node, enum us_need need)
{
    while (node->kind == US_ARRAY_TYPE)
        node = node->array_type.element;
    if (node->kind == US_POINTER_TYPE)
        us_reject(b, node->span, US_CODE_POINTER, "UdonSharp allows no pointers; use an array");
    else if (need == US_NEED_TYPE && node->kind == US_TUPLE_TYPE)
        us_reject_syntax(b, node);
}

static void check_constraints(struct us_binder *b, struct span span, type_id type)
{
    struct cs_violation violation = cs_check_type_constraints(b->r, type);
    if (violation.code && cs_is_fully_known(b->r, type))
        us_explain(b, span, &(struct cs_explanation){ violation.code, violation.message }, true);
}

type_id us_bind_type(struct us_binder *b, const struct us_node *node, enum us_need need)
{
    if (!node || node->kind == US_PREDEFINED)
        return node ? node->predefined : b->c->error;
    struct type_walk walk = { b->site, b, need };
    walk.site.on_name = on_name;
    check_form(b, node, need);
    struct us_found found = us_resolve_name(&walk.site, node);
    if (found.meaning == US_MEANS_NAMESPACE && !us_may_lack_types(b->c))
        us_reject(b, node->span, US_CODE_WRONG_KIND, "'%.*s' is a namespace, not a type",
                  STR_ARG(found.space));
    if (found.meaning != US_MEANS_TYPE)
        return b->c->error;
    us_use_type(b, node->span, found.type);
    if (node->kind == US_NAME && node->name.type_arguments && us_type_of(b->c, found.type))
        check_constraints(b, node->span, found.type);
    return found.type;
}

struct type_list us_bind_types(struct us_binder *b, const struct us_node *first)
{
    size_t count = 0;
    if (!first)
        return (struct type_list){ 0 };
    type_id *types = arena_array(b->r->arena, type_id, us_node_count(first));
    us_node_foreach(node, first)
        types[count++] = us_bind_type(b, node, US_NEED_TYPE);
    return (struct type_list){ types, count };
}

void us_check_slot(struct us_binder *b, struct span span, type_id type)
{
    if (!b->is_compiled || type == b->c->error || type <= TYPE_DECIMAL)
        return;
    type = us_instantiated(b, type);
    if (us_memo_has_slot(b->c, type))
        return;
    struct udonsharp_verdict verdict = udonsharp_judge_type(b->r, type);
    struct diagnostic *rejection = us_report_verdict(b, span, &verdict);
    us_when_emitted(b, rejection);
    if (!rejection)
        us_memo_keep_slot(b->c, type);
}

type_id us_bind_slot_type(struct us_binder *b, const struct us_node *node)
{
    type_id type = us_bind_type(b, node, US_NEED_TYPE);
    if (!node)
        return type;
    if (cs_is_static_class(b->r, type))
        us_error(b, node->span, US_CODE_STATIC_TYPE,
                 "%s is a static class, which has no values; use its members by its name",
                 us_type_name(b, type));
    else if (node->kind == US_NULLABLE_TYPE &&
             cs_is_value(b->r, us_resolve_type(&b->site, node->operand)))
        us_reject_syntax(b, node);
    else
        us_check_slot(b, node->span, type);
    return type;
}

bool us_is_var(const struct us_binder *b, const struct us_node *type)
{
    return !type || (type->kind == US_NAME && str_is(type->name.name.text, "var") &&
                     us_find_name(&b->site, STR("var"), 0).meaning != US_MEANS_TYPE);
}
