/* declare.c: builds the records of source declarations, and the indexes over them. */
#include "resolve/declare.h"

#include "resolve/records.h"

/* Bases of bases, as far as the recursion goes; what lies beyond counts as unknown. */
enum { INHERITANCE_DEPTH_LIMIT = 256 };

static struct declarations *declarations_of(struct resolver *r)
{
    if (!r->declarations)
        r->declarations = arena_new(resolver_lasting(r), struct declarations);
    return r->declarations;
}

/* Of an id that declare_type or declare_type_parameter gave. */
static struct declared_type *declared_of(const struct resolver *r, type_id type)
{
    return r->extra_types.items[type - r->image->count.types].declared;
}

/* --- Names and indexes --- */

string_id name_find(const struct resolver *r, struct str name)
{
    string_id id = image_find_string(r->image, name);
    if (id != NO_ID || !r->declarations)
        return id;
    const struct map_entry *entry = map_find(&r->declarations->name_ids, name);
    return entry ? (string_id)entry->number : NO_ID;
}

static string_id name_add(struct resolver *r, struct str name)
{
    string_id id = name_find(r, name);
    if (id != NO_ID)
        return id;
    struct declarations *d = declarations_of(r);
    struct arena *arena = resolver_lasting(r);
    id = r->image->count.strings + (string_id)d->names.count;
    name = arena_str(arena, name);
    vec_push(arena, &d->names, name);
    map_insert(arena, &d->name_ids, name, NULL)->number = id;
    return id;
}

typedef VEC(uint32_t) id_vec;

static const id_vec *index_find(const struct id_table *index, type_id owner, string_id name)
{
    static const id_vec none;
    const struct id_entry *entry = id_table_find(index, id_pair(owner, name));
    return entry ? entry->pointer : &none;
}

static void index_add(struct resolver *r, struct id_table *index, type_id owner, string_id name,
                      uint32_t id)
{
    enum { USUAL_COUNT = 2 }; /* a getter and a setter */
    struct arena *arena = resolver_lasting(r);
    struct id_entry *entry = id_table_insert(arena, index, id_pair(owner, name));
    if (!entry->pointer) {
        id_vec ids = { arena_alloc(arena, USUAL_COUNT * sizeof id), 0, USUAL_COUNT };
        entry->pointer = arena_copy(arena, &ids, sizeof ids);
    }
    vec_push(arena, (id_vec *)entry->pointer, id);
}

static member_vec indexed_members(const struct resolver *r, type_id owner, string_id name)
{
    if (!r->declarations)
        return (member_vec){ 0 };
    const id_vec *ids = index_find(&r->declarations->members_by_name, owner, name);
    return (member_vec){ ids->items, ids->count, ids->count };
}

member_vec declared_members(const struct resolver *r, const struct declared_type *owner,
                            string_id name)
{
    return name == NO_ID ? owner->members : indexed_members(r, owner->id, name);
}

member_vec declared_extensions(const struct resolver *r, string_id name)
{
    return indexed_members(r, 0, name);
}

type_vec declared_types_named(const struct resolver *r, string_id short_name)
{
    if (!r->declarations)
        return (type_vec){ 0 };
    const id_vec *ids = index_find(&r->declarations->types_by_short_name, 0, short_name);
    return (type_vec){ ids->items, ids->count, ids->count };
}

/* `space` must last. */
static void add_namespace(struct resolver *r, struct str space)
{
    for (bool added = true; added && space.len;) {
        map_insert(resolver_lasting(r), &r->declarations->namespaces, space, &added);
        size_t dot = str_find_last(space, '.');
        space.len = dot == STR_NOT_FOUND ? 0 : dot;
    }
}

bool cs_namespace_exists(struct resolver *r, struct str space)
{
    struct declarations *d = declarations_of(r);
    const struct image_definition *definitions = r->image->definitions;
    for (type_id id = 0; !d->has_image_namespaces && id < r->image->count.definitions; id++)
        if (!id || definitions[id].space != definitions[id - 1].space)
            add_namespace(r, image_str(r->image, definitions[id].space));
    d->has_image_namespaces = true;
    return map_find(&d->namespaces, space);
}

static struct range add_type_list(struct resolver *r, const type_id *items, size_t count)
{
    struct declarations *d = r->declarations;
    uint32_t first = r->image->count.type_lists + (uint32_t)d->type_lists.count;
    for (size_t i = 0; i < count; i++)
        vec_push(resolver_lasting(r), &d->type_lists, items[i]);
    return (struct range){ first, (uint32_t)count };
}

/* --- Types --- */

static struct declared_type *add_type(struct resolver *r, struct type type, struct str short_name)
{
    struct arena *arena = resolver_lasting(r);
    struct declared_type *declared = arena_new(arena, struct declared_type);
    vec_push(arena, &declarations_of(r)->types, declared);

    string_id name = name_add(r, short_name), empty = name_add(r, STR(""));
    declared->definition = (struct image_definition){
        .flags = DEFINITION_IS_DECLARED | DEFINITION_IS_COMPLETE,
        .source_name = name,
        .short_name = name,
        .space = empty,
        .host = empty,
        .base = NO_ID,
        .underlying = NO_ID,
    };
    type.element = NO_ID;
    type.declared = declared;
    declared->id = r->image->count.types + (type_id)r->extra_types.count;
    vec_push(arena, &r->extra_types, type);
    return declared;
}

type_id declare_type(struct resolver *r, const struct type_declaration *declaration)
{
    const struct image_definition *outer =
        declaration->enclosing ? type_definition(r, declaration->enclosing) : NULL;
    struct str prefix = outer ? name_text(r, outer->source_name) : declaration->space;
    string_id dotted = name_add(r, arena_printf(r->arena, "%.*s%s%.*s", STR_ARG(prefix),
                                                prefix.len ? "." : "", STR_ARG(declaration->name)));

    struct declared_type *type =
        add_type(r, (struct type){ KIND_NAMED, .name = name_text(r, dotted) }, declaration->name);
    struct type_list parameters = declaration->type_parameters;
    type->enclosing = declaration->enclosing;
    type->origin = declaration->origin;
    type->parameters = (struct type_list){
        arena_copy(resolver_lasting(r), parameters.items, parameters.count * sizeof(type_id)),
        parameters.count,
    };

    struct image_definition *definition = &type->definition;
    definition->category = declaration->category;
    definition->flags |= declaration->flags;
    definition->source_name = dotted;
    definition->space = outer ? outer->space : name_add(r, declaration->space);
    definition->generic_parameters.count = (uint32_t)parameters.count;
    if (declaration->category == CATEGORY_ENUM)
        definition->underlying = TYPE_I32;
    if (declaration->category == CATEGORY_ENUM || declaration->category == CATEGORY_STRUCT)
        definition->flags |= DEFINITION_IS_SEALED;

    add_namespace(r, name_text(r, definition->space));
    index_add(r, &r->declarations->types_by_short_name, 0, definition->short_name, type->id);
    return type->id;
}

type_id declare_type_parameter(struct resolver *r, struct str name)
{
    struct type type = { KIND_CALLER_PARAMETER, TYPE_IS_OPEN, name_text(r, name_add(r, name)) };
    return add_type(r, type, name)->id;
}

void declare_supertype(struct resolver *r, type_id type, type_id supertype)
{
    struct declared_type *declared = declared_of(r, type);
    if (declared->definition.category == CATEGORY_ENUM) {
        if (type_is_integer(supertype))
            declared->definition.underlying = supertype;
    } else if (!type_definition(r, supertype) && supertype != TYPE_OBJECT) {
        declared->has_unknown_supertype = true;
    } else {
        vec_push(resolver_lasting(r), &declared->supertypes, supertype);
    }
}

void declare_constraint_flags(struct resolver *r, type_id type_parameter, unsigned flags)
{
    struct declared_type *declared = declared_of(r, type_parameter);
    declared->constraint_flags |= flags;
    if (flags & CONSTRAINT_VALUE_TYPE)
        declared->definition.category = CATEGORY_STRUCT;
}

/* A record mentions type parameters by position, as the image's do. */
struct generic_scope {
    struct type_list of_type, of_method;
};

static type_id replace_by_position(struct resolver *r, type_id type, struct type_list parameters,
                                   enum type_kind kind)
{
    if (!parameters.count || !(type_get(r, type).flags & TYPE_IS_OPEN))
        return type;
    type_id *positions = arena_array(r->arena, type_id, parameters.count);
    for (size_t i = 0; i < parameters.count; i++)
        positions[i] = type_parameter(r, kind, type_get(r, parameters.items[i]).name, (uint32_t)i);
    return type_instantiate(r, type, parameters, (struct type_list){ positions, parameters.count });
}

static type_id as_recorded(struct resolver *r, type_id type, struct generic_scope scope)
{
    type = replace_by_position(r, type, scope.of_method, KIND_METHOD_PARAMETER);
    return replace_by_position(r, type, scope.of_type, KIND_TYPE_PARAMETER);
}

static struct range add_generic_parameters(struct resolver *r, struct type_list parameters,
                                           struct generic_scope scope)
{
    struct declarations *d = r->declarations;
    uint32_t first = r->image->count.generic_parameters + (uint32_t)d->generic_parameters.count;
    for (size_t i = 0; i < parameters.count; i++) {
        const struct declared_type *parameter = declared_of(r, parameters.items[i]);
        type_vec constraints = { 0 };
        for (size_t j = 0; j < parameter->supertypes.count; j++)
            vec_push(r->arena, &constraints, as_recorded(r, parameter->supertypes.items[j], scope));
        vec_push(resolver_lasting(r), &d->generic_parameters,
                 { .name = parameter->definition.short_name,
                   .constraint_flags = parameter->constraint_flags,
                   .constraints = add_type_list(r, constraints.items, constraints.count) });
    }
    return (struct range){ first, (uint32_t)parameters.count };
}

/* --- The hierarchy --- */

static type_id implied_base(const struct declared_type *type)
{
    static const type_id bases[] = {
        [CATEGORY_CLASS] = TYPE_OBJECT,
        [CATEGORY_INTERFACE] = NO_ID,
        [CATEGORY_STRUCT] = TYPE_SYSTEM_VALUE_TYPE,
        [CATEGORY_ENUM] = TYPE_SYSTEM_ENUM,
    };
    return bases[type->definition.category];
}

static void add_to_closure(struct resolver *r, struct declared_type *type, type_vec *closure,
                           type_id supertype)
{
    supertype = type_definition_id(r, supertype);
    for (size_t i = 0; i < closure->count; i++)
        if (closure->items[i] == supertype)
            return;
    if (closure->count < SUPERTYPE_LIMIT)
        vec_push(r->arena, closure, supertype);
    else
        type->has_unknown_supertype = true;
}

static void inherit(struct resolver *r, struct declared_type *type, type_vec *closure,
                    type_id supertype)
{
    add_to_closure(r, type, closure, supertype);
    struct type_list further = type_supertypes(r, supertype);
    for (size_t i = 0; i < further.count; i++)
        add_to_closure(r, type, closure, further.items[i]);
}

/* False if the type is a part of a cycle, or lies too deep. */
static bool settle(struct resolver *r, struct declared_type *type, unsigned depth)
{
    if (type->progress != HIERARCHY_PENDING || depth > INHERITANCE_DEPTH_LIMIT)
        return type->progress == HIERARCHY_DONE;
    type->progress = HIERARCHY_STARTED;

    struct generic_scope scope = { .of_type = type->parameters };
    type_id base = implied_base(type);
    type_vec interfaces = { 0 }, closure = { 0 };
    for (size_t i = 0; i < type->supertypes.count; i++) {
        type_id supertype = type->supertypes.items[i];
        struct declared_type *parent = type_get(r, type_definition_id(r, supertype)).declared;
        bool is_sound = !parent || settle(r, parent, depth + 1);
        type->has_unknown_supertype |= !is_sound || (parent && parent->has_unknown_supertype);
        if (is_sound && type_has_category(r, supertype, CATEGORY_INTERFACE))
            vec_push(r->arena, &interfaces, as_recorded(r, supertype, scope));
        else if (is_sound && base == TYPE_OBJECT)
            base = as_recorded(r, supertype, scope);
    }

    if (base != NO_ID)
        inherit(r, type, &closure, base);
    for (size_t i = 0; i < interfaces.count; i++)
        inherit(r, type, &closure, interfaces.items[i]);

    struct image_definition *definition = &type->definition;
    definition->base = base;
    definition->interfaces = add_type_list(r, interfaces.items, interfaces.count);
    definition->closure = add_type_list(r, closure.items, closure.count);
    definition->generic_parameters = add_generic_parameters(r, type->parameters, scope);
    type->progress = HIERARCHY_DONE;
    return true;
}

void declare_hierarchy(struct resolver *r)
{
    struct declarations *d = declarations_of(r);
    if (d->settled_count < d->types.count)
        id_table_clear(&r->memos.lookups);
    while (d->settled_count < d->types.count)
        settle(r, d->types.items[d->settled_count++], 0);
}

/* --- Members --- */

static struct range add_parameters(struct resolver *r, const struct member_declaration *member,
                                   struct generic_scope scope)
{
    struct declarations *d = r->declarations;
    struct arena *arena = resolver_lasting(r);
    size_t before = d->parameters.count;
    for (size_t i = 0; i < member->parameter_count; i++) {
        const struct parameter_declaration *parameter = &member->parameters[i];
        vec_push(arena, &d->parameters,
                 { name_add(r, parameter->name), as_recorded(r, parameter->type, scope),
                   parameter->passing, parameter->flags });
    }
    if (is_setter_kind(member->kind))
        vec_push(arena, &d->parameters,
                 { name_add(r, STR("value")), as_recorded(r, member->type, scope) });
    return (struct range){ r->image->count.parameters + (uint32_t)before,
                           (uint32_t)(d->parameters.count - before) };
}

static unsigned implied_flags(const struct member_declaration *member)
{
    bool is_static = member->kind == MEMBER_CONSTRUCTOR || member->kind == MEMBER_OPERATOR ||
                     (member->flags & MEMBER_IS_CONSTANT);
    return (is_static ? MEMBER_IS_STATIC : 0) |
           (member->access == ACCESS_PROTECTED ? MEMBER_IS_PROTECTED : 0);
}

member_id declare_member(struct resolver *r, const struct member_declaration *declaration)
{
    struct declarations *d = r->declarations;
    struct declared_type *owner = declared_of(r, declaration->owner);
    struct generic_scope scope = { owner->parameters, declaration->type_parameters };

    struct image_member record = {
        .kind = declaration->kind,
        .flags = declaration->flags | implied_flags(declaration),
        .name = name_add(r, declaration->name),
        .owner = owner->id,
        .signature = owner->definition.host, /* empty */
    };
    record.generic_parameters = add_generic_parameters(r, declaration->type_parameters, scope);
    record.parameters = add_parameters(r, declaration, scope);
    if (declaration->kind == MEMBER_CONSTRUCTOR)
        record.result = owner->id;
    else if (!is_setter_kind(declaration->kind))
        record.result = as_recorded(r, declaration->type, scope);

    member_id id = r->image->count.members + (member_id)d->members.count;
    vec_push(resolver_lasting(r), &d->members,
             { record, declaration->origin, declaration->access == ACCESS_PRIVATE });
    vec_push(resolver_lasting(r), &owner->members, id);
    id_table_clear(&r->memos.lookups);
    index_add(r, &d->members_by_name, owner->id, record.name, id);
    if (record.flags & MEMBER_IS_EXTENSION)
        index_add(r, &d->members_by_name, 0, record.name, id);
    return id;
}

const void *type_origin(const struct resolver *r, type_id type)
{
    type_id definition = type_definition_id(r, type);
    const struct declared_type *declared =
        definition == NO_ID ? NULL : type_get(r, definition).declared;
    return declared ? declared->origin : NULL;
}

const void *member_origin(const struct resolver *r, member_id member)
{
    return member != NO_ID && member_is_declared(r, member) ? declared_member(r, member)->origin
                                                            : NULL;
}

type_id type_instantiate(struct resolver *r, type_id type, struct type_list parameters,
                         struct type_list arguments)
{
    struct type parts = type_get(r, type);
    if (!(parts.flags & TYPE_IS_OPEN))
        return type;
    for (size_t i = 0; i < MIN(parameters.count, arguments.count); i++)
        if (parameters.items[i] == type)
            return arguments.items[i];
    if (parts.kind == KIND_ARRAY)
        return type_array(r, type_instantiate(r, parts.element, parameters, arguments));
    if (parts.kind != KIND_GENERIC)
        return type;

    type_id *items = arena_array(r->arena, type_id, parts.arguments.count);
    for (size_t i = 0; i < parts.arguments.count; i++)
        items[i] = type_instantiate(r, parts.arguments.items[i], parameters, arguments);
    return type_generic(r, parts.element, (struct type_list){ items, parts.arguments.count });
}
