#include "lang/udonsharp/declare/lookup.h"

#include "resolve/csharp/bind.h"

static const struct us_found missing = { US_MEANS_MISSING };

static struct us_found found_type(type_id type)
{
    return type == NO_ID ? missing : (struct us_found){ US_MEANS_TYPE, type };
}

static struct us_found find_in_namespace(struct us_compilation *c, struct str space,
                                         struct str name, size_t arity)
{
    struct resolver *r = &c->resolver;
    type_id type = cs_type_in_namespace(r, space, name, arity);
    if (type != NO_ID || arity)
        return found_type(type);
    struct str inner =
        space.len ? arena_concat(r->arena, arena_concat(r->arena, space, STR(".")), name) : name;
    if (!cs_namespace_exists(r, inner))
        return missing;
    return (struct us_found){ US_MEANS_NAMESPACE, .space = inner };
}

static void offer(struct us_found *found, type_id type)
{
    if (type == NO_ID || (found->meaning == US_MEANS_TYPE && found->type == type))
        return;
    if (found->meaning == US_MEANS_MISSING)
        *found = found_type(type);
    else
        *found = (struct us_found){ US_MEANS_AMBIGUOUS, found->type, type };
}

static struct us_found find_imported(struct us_compilation *c, const struct us_scope *scope,
                                     struct str name, size_t arity)
{
    const struct us_found *alias = arity ? NULL : map_get(&scope->aliases, name);
    if (alias)
        return *alias;
    const struct imports *imports = &scope->imports;
    struct us_found found = missing;
    for (size_t i = 1; i < imports->space_count; i++)
        offer(&found, cs_type_in_namespace(&c->resolver, imports->spaces[i], name, arity));
    for (size_t i = 0; i < imports->static_types.count; i++)
        offer(&found, cs_nested_type(&c->resolver, imports->static_types.items[i], name, arity));
    return found;
}

static struct us_found search_scopes(struct us_compilation *c, const struct us_scope *scope,
                                     struct str name, size_t arity)
{
    struct us_found found = missing;
    for (; scope && found.meaning == US_MEANS_MISSING; scope = scope->outer) {
        found = find_in_namespace(c, scope->space, name, arity);
        if (found.meaning == US_MEANS_MISSING)
            found = find_imported(c, scope, name, arity);
    }
    return found;
}

static struct us_found *keep(struct us_compilation *c, struct us_found found)
{
    if (found.space.len)
        found.space = arena_str(&c->lasting, found.space);
    return arena_copy(&c->lasting, &found, sizeof found);
}

/* A file names few types, but each of them often, and each search tries all of its usings. */
static struct us_found find_in_scope(struct us_compilation *c, const struct us_scope *scope,
                                     struct str name, size_t arity)
{
    if (arity || !scope->found)
        return search_scopes(c, scope, name, arity);
    struct us_found *found = map_get(scope->found, name);
    if (!found) {
        found = keep(c, search_scopes(c, scope, name, 0));
        map_put(&c->lasting, scope->found, arena_str(&c->lasting, name), found);
    }
    return *found;
}

static type_id find_type_parameter(const struct us_decl *decl, struct type_list ids,
                                   struct str name)
{
    size_t i = 0;
    us_decl_foreach(parameter, decl->type_parameters) {
        if (i < ids.count && str_eq(parameter->name.text, name))
            return ids.items[i];
        i++;
    }
    return NO_ID;
}

struct us_found us_find_name(const struct us_site *site, struct str name, size_t arity)
{
    type_id type = NO_ID;
    if (site->member && !arity)
        type = find_type_parameter(site->member->decl, site->member->type_parameters, name);
    for (const struct us_part *part = site->part; part && type == NO_ID; part = part->enclosing) {
        if (!arity)
            type = find_type_parameter(part->decl, part->type->type_parameters, name);
        if (type == NO_ID && (part->type->encloses || !part->type->is_behaviour))
            type = cs_nested_type(&site->c->resolver, part->type->id, name, arity);
    }
    return type != NO_ID ? found_type(type) : find_in_scope(site->c, site->scope, name, arity);
}

struct us_found us_find_within(const struct us_site *site, const struct us_found *outer,
                               struct str name, size_t arity)
{
    if (outer->meaning == US_MEANS_NAMESPACE)
        return find_in_namespace(site->c, outer->space, name, arity);
    if (outer->meaning == US_MEANS_TYPE)
        return found_type(cs_nested_type(&site->c->resolver, outer->type, name, arity));
    return (struct us_found){ US_MEANS_ERROR };
}

static struct type_list resolve_types(struct us_site *site, const struct us_node *first)
{
    size_t count = 0;
    if (!first)
        return (struct type_list){ 0 };
    type_id *types = arena_array(site->c->resolver.arena, type_id, us_node_count(first));
    us_node_foreach(node, first)
        types[count++] = us_resolve_type(site, node);
    return (struct type_list){ types, count };
}

/* Udon can use neither a delegate nor a type inside a generic one. */
static bool is_followed(const struct us_compilation *c, const struct us_found *outer, type_id type)
{
    const struct us_type *own = us_type_of(c, type);
    if (own && own->kind == US_DECL_DELEGATE)
        return false;
    return !outer || outer->meaning != US_MEANS_TYPE ||
           type_get(&c->resolver, outer->type).kind != KIND_GENERIC;
}

static struct us_found apply_arguments(struct us_compilation *c, struct us_found found,
                                       struct type_list arguments)
{
    for (size_t i = 0; i < arguments.count; i++)
        if (arguments.items[i] == c->error || arguments.items[i] == TYPE_VOID)
            return (struct us_found){ US_MEANS_ERROR };
    found.type = type_generic(&c->resolver, found.type, arguments);
    return found;
}

struct us_found us_resolve_step(struct us_site *site, const struct us_found *outer,
                                const struct us_node *name)
{
    struct str text = name->name.name.text;
    struct type_list arguments = resolve_types(site, name->name.type_arguments);
    if (!text.len || arguments.count > PARAMETER_COUNT_LIMIT)
        return (struct us_found){ US_MEANS_ERROR };
    struct us_found found = outer ? us_find_within(site, outer, text, arguments.count)
                                  : us_find_name(site, text, arguments.count);
    if (found.meaning == US_MEANS_TYPE && !is_followed(site->c, outer, found.type))
        found = (struct us_found){ US_MEANS_ERROR };
    if (found.meaning == US_MEANS_TYPE && arguments.count)
        found = apply_arguments(site->c, found, arguments);
    if (site->on_name)
        site->on_name(site, name, &found, outer);
    return found;
}

struct us_found us_resolve_name(struct us_site *site, const struct us_node *node)
{
    if (node->kind == US_NAME)
        return us_resolve_step(site, NULL, node);
    if (node->kind != US_MEMBER && node->kind != US_QUALIFIED) {
        type_id type = us_resolve_type(site, node);
        return type == site->c->error ? (struct us_found){ US_MEANS_ERROR } : found_type(type);
    }
    const struct us_node *target = node->name.target;
    struct us_found outer = { US_MEANS_NAMESPACE };
    if (node->kind == US_MEMBER || !str_is(target->name.name.text, "global"))
        outer = us_resolve_name(site, target);
    return us_resolve_step(site, &outer, node);
}

static type_id resolve_array(struct us_site *site, const struct us_node *node)
{
    struct us_compilation *c = site->c;
    type_id element = us_resolve_type(site, node->array_type.element);
    if (element == c->error || element == TYPE_VOID || node->array_type.rank != 1)
        return c->error;
    return type_array(&c->resolver, element);
}

type_id us_resolve_type(struct us_site *site, const struct us_node *node)
{
    switch (node ? node->kind : US_ERROR) {
    case US_PREDEFINED:
        return node->predefined;
    case US_ARRAY_TYPE:
        return resolve_array(site, node);
    case US_NULLABLE_TYPE: {
        type_id type = us_resolve_type(site, node->operand);
        type_id lifted = cs_lift(&site->c->resolver, type);
        return lifted == type && cs_is_value(&site->c->resolver, type) ? site->c->error : lifted;
    }
    case US_REF_TYPE:
        return us_resolve_type(site, node->operand);
    case US_NAME:
    case US_MEMBER:
    case US_QUALIFIED: {
        struct us_found found = us_resolve_name(site, node);
        return found.meaning == US_MEANS_TYPE ? found.type : site->c->error;
    }
    default:
        return site->c->error;
    }
}

/* Of the editor and of Unity's packages, only the types that the SDK mentions are read. */
static bool is_known_in_part(struct str space)
{
    return str_starts_with(space, STR("UnityEditor")) || str_starts_with(space, STR("Unity."));
}

/* The usings of one scope do not see one another, so they take effect together at the end. */
void us_import(struct us_compilation *c, struct us_scope *scope, const struct us_decl *decls)
{
    struct arena *arena = &c->lasting;
    struct us_site site = { c, scope };
    str_vec spaces = { 0 };
    type_vec static_types = { 0 };
    struct map aliases = { 0 };
    vec_push(arena, &spaces, scope->space);
    scope->has_unknown_using = scope->outer && scope->outer->has_unknown_using;
    scope->has_unknown_static = scope->outer && scope->outer->has_unknown_static;
    us_decl_foreach(decl, decls) {
        if (decl->kind != US_DECL_USING || !decl->type)
            continue;
        struct us_found found = us_resolve_name(&site, decl->type);
        if (decl->name.text.len) {
            if (found.meaning == US_MEANS_MISSING)
                found.meaning = US_MEANS_ERROR;
            map_put(arena, &aliases, decl->name.text, keep(c, found));
        } else if (found.meaning == US_MEANS_NAMESPACE) {
            vec_push(arena, &spaces, arena_str(arena, found.space));
            scope->has_unknown_using |= is_known_in_part(found.space);
        } else if (found.meaning == US_MEANS_TYPE && (decl->modifiers & US_STATIC)) {
            vec_push(arena, &static_types, found.type);
        } else {
            scope->has_unknown_using = true;
            scope->has_unknown_static |= (decl->modifiers & US_STATIC) != 0;
        }
    }
    scope->aliases = aliases;
    scope->imports = (struct imports){ spaces.items,
                                       spaces.count,
                                       { static_types.items, static_types.count },
                                       scope->outer ? &scope->outer->imports : NULL };
    scope->found = arena_new(arena, struct map);
}

/* After the last of the file's leading usings that no directive may be around, or else at its top.
 */
struct edit us_using_edit(struct arena *arena, const struct us_tree *tree, struct str space)
{
    uint32_t directive = tree->skipped.count ? tree->skipped.items[0].start : UINT32_MAX;
    const struct us_decl *last = NULL;
    for (const struct us_decl *decl = tree->members; decl && decl->kind == US_DECL_USING;
         decl = decl->next)
        if (decl->span.end <= directive)
            last = decl;
    uint32_t at = last            ? last->span.end
                  : tree->members ? MIN(tree->members->span.start, directive)
                                  : 0;
    return (struct edit){ { at, at },
                          last ? arena_printf(arena, "\nusing %.*s;", STR_ARG(space))
                               : arena_printf(arena, "using %.*s;\n", STR_ARG(space)) };
}

bool us_is_imported(const struct us_scope *scope, struct str space)
{
    for (; scope; scope = scope->outer)
        for (size_t i = 0; i < scope->imports.space_count; i++)
            if (str_eq(scope->imports.spaces[i], space))
                return true;
    return false;
}
