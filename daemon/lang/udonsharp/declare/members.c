/* members.c: declares the members of one part of a type. */
#include "lang/udonsharp/declare/lookup.h"
#include "resolve/answer.h"
#include "resolve/csharp/hierarchy.h"

static enum access access_of(uint32_t modifiers, enum access unstated)
{
    if (modifiers & (US_PUBLIC | US_INTERNAL))
        return ACCESS_PUBLIC;
    if (modifiers & US_PROTECTED)
        return ACCESS_PROTECTED;
    return modifiers & US_PRIVATE ? ACCESS_PRIVATE : unstated;
}

static unsigned flags_of(const struct us_member *member)
{
    const struct us_decl *decl = member->decl;
    uint32_t modifiers = decl->modifiers;
    unsigned flags = 0;
    if (us_is_static(member) || decl->kind == US_DECL_CONSTRUCTOR)
        flags |= MEMBER_IS_STATIC;
    if (us_is_constant(member))
        flags |= MEMBER_IS_CONSTANT;
    if ((modifiers & (US_VIRTUAL | US_ABSTRACT | US_OVERRIDE)) && !(modifiers & US_SEALED))
        flags |= MEMBER_IS_VIRTUAL;
    if (modifiers & US_OVERRIDE)
        flags |= MEMBER_IS_OVERRIDE;
    if (modifiers & US_ABSTRACT)
        flags |= MEMBER_IS_ABSTRACT;
    if (decl->parameters && (decl->parameters->modifiers & US_EXTENDS))
        flags |= MEMBER_IS_EXTENSION;
    return flags;
}

static enum passing passing_of(uint32_t modifiers)
{
    if (modifiers & US_REF)
        return PASSING_REF;
    return modifiers & US_OUT ? PASSING_OUT : modifiers & US_IN ? PASSING_IN : PASSING_VALUE;
}

static void resolve_parameters(struct us_site *site, struct us_member *member,
                               struct member_declaration *declaration)
{
    size_t count = us_decl_count(member->decl->parameters), i = 0;
    if (!count)
        return;
    type_id *types = arena_array(&site->c->lasting, type_id, count);
    struct parameter_declaration *list =
        arena_array(&site->c->scratch, struct parameter_declaration, count);
    us_decl_foreach(parameter, member->decl->parameters) {
        types[i] = us_resolve_type(site, parameter->type);
        list[i] = (struct parameter_declaration){
            parameter->name.text, types[i], passing_of(parameter->modifiers),
            (parameter->modifiers & US_PARAMS ? PARAMETER_IS_PARAMS : 0) |
                (parameter->body_form ? PARAMETER_IS_OPTIONAL : 0)
        };
        i++;
    }
    member->parameters = (struct type_list){ types, count };
    declaration->parameters = list;
    declaration->parameter_count = count;
}

static void declare_as(struct us_compilation *c, struct us_member *member,
                       struct member_declaration declaration, enum member_kind kind)
{
    declaration.kind = kind;
    member_id id = declare_member(&c->resolver, &declaration);
    if (member->id == NO_ID || is_getter_kind(kind))
        member->id = id;
}

static void declare_accessors(struct us_compilation *c, struct us_member *member,
                              struct member_declaration declaration)
{
    enum access access = declaration.access;
    if (member->decl->kind == US_DECL_INDEXER)
        declaration.name = STR("Item");
    us_decl_foreach(accessor, member->decl->members) {
        declaration.access = access_of(accessor->modifiers, access);
        declare_as(c, member, declaration,
                   accessor->kind == US_DECL_GETTER ? MEMBER_PROPERTY_GETTER
                                                    : MEMBER_PROPERTY_SETTER);
    }
}

static struct str operator_method_name(const struct us_decl *decl)
{
    if (decl->kind == US_DECL_CONVERSION)
        return decl->modifiers & US_IMPLICIT ? STR("op_Implicit") : STR("op_Explicit");
    return operator_name(str_from_optional(us_operator_symbols[decl->op]),
                         us_decl_count(decl->parameters));
}

/* The two halves of a partial method are one method, and the half without a body always exists. */
static bool can_be_named(const struct us_decl *decl)
{
    if (decl->kind == US_DECL_CONSTRUCTOR)
        return !(decl->modifiers & US_STATIC);
    return !decl->bases && !((decl->modifiers & US_PARTIAL) && decl->body_form);
}

static void tell_resolver(struct us_compilation *c, struct us_member *member,
                          struct member_declaration declaration)
{
    const struct us_decl *decl = member->decl;
    switch (decl->kind) {
    case US_DECL_ENUM_MEMBER:
    case US_DECL_FIELD:
    case US_DECL_EVENT:
        declare_as(c, member, declaration, MEMBER_FIELD_GETTER);
        if (!us_is_constant(member) && !(decl->modifiers & US_READONLY))
            declare_as(c, member, declaration, MEMBER_FIELD_SETTER);
        break;
    case US_DECL_PROPERTY:
    case US_DECL_INDEXER:
        declare_accessors(c, member, declaration);
        break;
    case US_DECL_METHOD:
        declare_as(c, member, declaration, MEMBER_METHOD);
        break;
    case US_DECL_CONSTRUCTOR:
        declaration.name = STR("new");
        declare_as(c, member, declaration, MEMBER_CONSTRUCTOR);
        break;
    case US_DECL_OPERATOR:
    case US_DECL_CONVERSION:
        declaration.name = operator_method_name(decl);
        if (declaration.name.len)
            declare_as(c, member, declaration, MEMBER_OPERATOR);
        break;
    default:
        break;
    }
}

static void note_signature(struct us_compilation *c, const struct us_member *member)
{
    for (size_t i = 0; i <= member->parameters.count; i++) {
        type_id id = i ? member->parameters.items[i - 1] : member->type;
        struct us_type *type = id < WELL_KNOWN_TYPE_COUNT
                                   ? NULL
                                   : us_type_of(c, cs_innermost_element(&c->resolver, id));
        if (type)
            type->is_in_signature = true;
    }
}

static void declare_one(struct us_compilation *c, struct us_member *member)
{
    const struct us_decl *decl = member->decl;
    const struct us_type *owner = member->part->type;
    struct us_site site = us_site_of(c, member->part, member);
    member->type_parameters = us_declare_type_parameters(c, decl);
    us_constrain(&site, decl, member->type_parameters);
    if (decl->modifiers & US_OVERRIDE) /* it inherits constraints, which are not followed */
        for (size_t i = 0; i < member->type_parameters.count; i++)
            declare_supertype(&c->resolver, member->type_parameters.items[i], c->error);
    member->type = decl->kind == US_DECL_ENUM_MEMBER ? owner->self
                   : decl->type                      ? us_resolve_type(&site, decl->type)
                                                     : TYPE_VOID;
    bool is_open = owner->kind == US_DECL_ENUM || owner->kind == US_DECL_INTERFACE;
    struct member_declaration declaration = {
        .owner = owner->id,
        .name = decl->name.text,
        .flags = flags_of(member),
        .access = access_of(decl->modifiers, is_open ? ACCESS_PUBLIC : ACCESS_PRIVATE),
        .type = member->type,
        .type_parameters = member->type_parameters,
        .origin = member,
    };
    resolve_parameters(&site, member, &declaration);
    if (!is_open)
        note_signature(c, member);
    if (can_be_named(decl) && decl->name.text.len &&
        MAX(member->parameters.count, member->type_parameters.count) <= PARAMETER_COUNT_LIMIT)
        tell_resolver(c, member, declaration);
}

/* The first of a name stays first. */
static void index_by_name(struct us_compilation *c, struct us_type *type, struct us_member *member)
{
    struct map_entry *entry =
        map_insert(&c->lasting, &type->members, member->decl->name.text, NULL);
    struct us_member *first = entry->pointer;
    if (!first) {
        entry->pointer = member;
        return;
    }
    member->namesake = first->namesake;
    first->namesake = member;
}

void us_declare_members(struct us_compilation *c, struct us_part *part)
{
    struct us_member **link = &part->members;
    map_reserve(&c->lasting, &part->type->members, us_decl_count(part->decl->members));
    us_decl_foreach(decl, part->decl->members) {
        if (!us_decl_is_member(decl))
            continue;
        struct us_member *member = *link = arena_new(&c->lasting, struct us_member);
        *member = (struct us_member){ .part = part, .decl = decl, .id = NO_ID };
        link = &member->next;
        if (decl->kind != US_DECL_CONSTRUCTOR && decl->kind != US_DECL_DESTRUCTOR)
            index_by_name(c, part->type, member);
        declare_one(c, member);
    }
}
