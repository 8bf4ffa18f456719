/* written_types.c: the types that annotations and type arguments name. */
#include "lang/sobakasu/check/checker.h"

#include "lang/sobakasu/check/events.h"
#include "resolve/type_names.h"

static type_id type_of_node(struct checker *c, const struct node *node);

static type_id record_type(struct checker *c, const struct node *node, type_id type,
                           const struct decl *target)
{
    struct typed *facts = facts_of(c, node);
    facts->meaning = sbk_is_vague(type) && !target ? MEANS_NOTHING : MEANS_TYPE;
    facts->target = target;
    return facts->type = type;
}

/* ---- .NET names ---- */

const struct node *sbk_root_of(const struct node *path)
{
    while (path->kind == NODE_MEMBER)
        path = path->path.base;
    return path;
}

type_id sbk_clr_type_named(struct library *library, struct str dotted)
{
    type_id id = type_by_source_name(&(struct resolver){ library->image }, dotted, 0);
    return id == NO_ID ? sbk_absent_type(&library->types, dotted) : id;
}

type_id sbk_clr_path(struct checker *c, const struct node *path, size_t arity, enum node_role role)
{
    const struct node *prefix = path;
    do
        enter_node(c, prefix, role, NO_ID)->meaning = MEANS_NAMESPACE;
    while ((prefix = prefix->path.base));
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    type_id id = type_by_source_name(&r, sbk_dotted_name(c->arena, path, false), arity);
    return id == NO_ID ? NO_ID : record_type(c, path, id, NULL);
}

/* ---- Names ---- */

type_id sbk_type_parameter_named(struct checker *c, struct str name, const struct decl **decl)
{
    for (const struct decl *owner = c->owner; owner; owner = owner->parent) {
        decl_foreach(parameter, owner->generics) {
            if (!str_eq(parameter->name.text, name))
                continue;
            *decl = parameter;
            return sbk_substitute(c->types, sbk_type_of(parameter), c->type_arguments,
                                  (struct type_list){ 0 });
        }
    }
    return NO_ID;
}

type_id sbk_type_named_by(const struct decl *decl)
{
    type_id type = sbk_type_of(decl);
    return decl->generics && !decl->value ? sbk_type(&decl->module->library->types, type).definition
                                          : type;
}

static type_id self_type(struct checker *c, const struct node *node)
{
    const struct decl *routine = c->owner->kind == DECL_PARAMETER ? c->owner->parent : c->owner;
    bool in_signature = node->id < c->module->syntax.node_count;
    if (c->self_type == NO_ID)
        sbk_report(c, node->span, CODE_NO_SELF_TYPE,
                   "'Self' means nothing outside an implementation; write the type's name");
    else if (is_earlier(c) && in_signature && routine->parent->generics)
        sbk_report(c, node->span, CODE_NO_SELF_TYPE,
                   "a signature in a generic implementation cannot say 'Self'; write '%.*s'",
                   STR_ARG(sbk_text_of(c, routine->parent->name.span)));
    else
        return record_type(c, node, c->self_type, NULL);
    return SBK_ERROR_TYPE;
}

/* The earliest compilers wrote `()` so. */
static type_id earlier_unit(struct checker *c, const struct node *node)
{
    struct diagnostic *diagnostic = c->dialect == DIALECT_UNSURE
                                        ? NULL
                                        : sbk_report(c, node->span, CODE_UNKNOWN_TYPE,
                                                     "'u0' is an earlier spelling; write '()'");
    struct fix *fix = sbk_add_fix(c, diagnostic, NULL, node->span, STR("()"));
    if (fix)
        fix->is_safe = true;
    return record_type(c, node, TYPE_VOID, NULL);
}

static type_id simple_type(struct checker *c, const struct node *node)
{
    struct str name = node->path.name.text;
    enter_node(c, node, ROLE_TYPE_NAME, NO_ID);
    if (node->path.token == TOKEN_SELF_TYPE)
        return self_type(c, node);
    const struct decl *parameter = NULL;
    type_id type = sbk_type_parameter_named(c, name, &parameter);
    type = type == NO_ID ? sbk_builtin_named(name) : type;
    if (type != NO_ID)
        return record_type(c, node, type, parameter);
    const struct decl *decl = sbk_lookup(c->module, name)->type;
    if (decl)
        return record_type(c, node, sbk_type_named_by(decl), decl);
    if ((type = sbk_event_type_named(c->library, name)) != NO_ID)
        return record_type(c, node, type, NULL);
    if (str_is(name, "u0"))
        return earlier_unit(c, node);
    return record_type(c, node, sbk_report_unknown_name(c, node, ROLE_TYPE_NAME), NULL);
}

/* A path that starts at a module. NULL where it leads nowhere, which gives *vague. */
static const struct named *follow_modules(struct checker *c, const struct node *path,
                                          type_id *vague)
{
    enter_node(c, path, ROLE_TYPE_NAME, NO_ID);
    const struct named *named = NULL;
    if (!path->path.base) {
        named = sbk_lookup(c->module, path->path.name.text);
    } else {
        const struct named *base = follow_modules(c, path->path.base, vague);
        if (base && !base->module)
            sbk_report(c, path->span, CODE_UNKNOWN_TYPE,
                       "'%.*s' is not a module, so it holds no type",
                       STR_ARG(path->path.base->path.name.text));
        if (!base || !base->module)
            return NULL;
        named = sbk_lookup_export(base->module->module, path->path.name.text);
        if (!named->first) {
            *vague = sbk_report_unknown_export(c, path, base->module->module);
            return NULL;
        }
    }
    facts_of(c, path)->target = named->module;
    facts_of(c, path)->meaning = named->module ? MEANS_MODULE : MEANS_NOTHING;
    return named;
}

type_id sbk_type_path(struct checker *c, const struct node *path, size_t arity)
{
    if (path->kind == NODE_NAME)
        return simple_type(c, path);
    const struct node *root = sbk_root_of(path);
    type_id type = SBK_ERROR_TYPE;
    if (sbk_lookup(c->module, root->path.name.text)->module) {
        const struct named *named = follow_modules(c, path, &type);
        if (named && named->type)
            return record_type(c, path, sbk_type_named_by(named->type), named->type);
        if (named)
            sbk_report(c, path->span, CODE_UNKNOWN_TYPE, "'%.*s' is not a type",
                       STR_ARG(path->path.name.text));
        return type;
    }
    if ((type = sbk_clr_path(c, path, arity, ROLE_TYPE_NAME)) != NO_ID)
        return type;
    /* No namespace starts in lower case, so such a name needs no catalog to be wrong. */
    if (!root->path.name.text.len || ascii_is_lower(root->path.name.text.ptr[0]))
        return sbk_report_unknown_name(c, root, ROLE_TYPE_NAME);
    /* The library's wrappers still work for a type that this catalog lacks. */
    if (c->library->image->is_partial || !c->module->is_open)
        return record_type(c, path,
                           sbk_absent_type(c->types, sbk_dotted_name(c->arena, path, false)), NULL);
    return sbk_report_unknown_clr_path(c, path, CODE_UNKNOWN_TYPE, ROLE_TYPE_NAME);
}

/* ---- Types ---- */

static struct type_list types_of_nodes(struct checker *c, const struct node *first,
                                       type_id (*rule)(struct checker *, const struct node *))
{
    size_t count = sbk_node_count(first), i = 0;
    type_id *items = count ? arena_alloc(c->arena, count * sizeof *items) : NULL;
    for (; i < count; first = first->next)
        items[i++] = rule(c, first);
    return (struct type_list){ items, count };
}

static size_t arity_of(struct checker *c, type_id id, size_t given)
{
    if (id < c->library->image->count.definitions)
        return c->library->image->definitions[id].generic_parameters.count;
    struct sbk_type type = sbk_type(c->types, id);
    if (type.kind == SBK_ABSENT)
        return given;
    const struct decl *decl =
        type.kind == SBK_SOURCE && !type.parts.count ? sbk_type_declaration(c->viewer, id) : NULL;
    return decl ? sbk_decl_count(decl->generics) : 0;
}

type_id sbk_apply_written(struct checker *c, type_id type, const struct node *written,
                          const struct node *arguments)
{
    struct type_list given = types_of_nodes(c, arguments, type_of_node);
    if (sbk_is_vague(type))
        return type;
    size_t arity = arity_of(c, type, given.count);
    if (arity == given.count)
        return sbk_applied(c->types, type, given);
    sbk_report(c, written->span, CODE_TYPE_ARGUMENT_COUNT,
               "%s takes %zu type argument%s, not %zu%s", sbk_show(c, type), arity, plural_s(arity),
               given.count, given.count ? "" : "; add them between '<' and '>'");
    return SBK_ERROR_TYPE;
}

static type_id applied_type(struct checker *c, const struct node *node)
{
    bool is_generic = node->kind == NODE_GENERIC;
    const struct node *arguments = is_generic ? node->generic.arguments : NULL;
    type_id type =
        sbk_type_path(c, is_generic ? node->generic.base : node, sbk_node_count(arguments));
    return type <= TYPE_F64 && !arguments ? type : sbk_apply_written(c, type, node, arguments);
}

static type_id type_of_node(struct checker *c, const struct node *node)
{
    if (sbk_is_path(node))
        return applied_type(c, node);
    enter_node(c, node, ROLE_TYPE_NAME, NO_ID);
    type_id type = SBK_ERROR_TYPE;
    if (node->kind == NODE_GENERIC)
        type = applied_type(c, node);
    else if (node->kind == NODE_GROUP)
        type = type_of_node(c, node->inner);
    else if (node->kind == NODE_ARRAY)
        type = sbk_array_of(c->types, type_of_node(c, node->items));
    else if (node->kind == NODE_TUPLE)
        type = sbk_tuple_of(c->types, types_of_nodes(c, node->items, type_of_node));
    return record_type(c, node, type, NULL);
}

/* A part of a struct or an enum is judged with its whole, which may not be typed yet. */
type_id sbk_written_type(struct checker *c, const struct node *node)
{
    type_id type = type_of_node(c, node);
    const struct decl *owner = c->owner;
    bool is_part = owner->kind == DECL_FIELD ||
                   (owner->kind == DECL_PARAMETER && owner->parent->kind == DECL_VARIANT);
    return is_part ? type : sbk_check_storable(c, type, node->span);
}

struct type_list sbk_written_types(struct checker *c, const struct node *first)
{
    return types_of_nodes(c, first, sbk_written_type);
}
