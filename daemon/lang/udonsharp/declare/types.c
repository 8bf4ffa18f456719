/* types.c: declares a project: its types first, then what their usings and bases name, then their
 * members. Nothing is reported here; the checker resolves the names of one file again. */
#include "lang/udonsharp/declare/lookup.h"
#include "resolve/csharp/bind.h"

enum { INHERITANCE_LIMIT = 256 }; /* user classes above one another */

struct pending_scope {
    struct us_scope *scope;
    const struct us_decl *decls;
};

struct collector {
    struct us_compilation *c;
    struct us_file *file;
    struct map types; /* by full name and arity */
    VEC(struct pending_scope) scopes;
};

struct type_list us_declare_type_parameters(struct us_compilation *c, const struct us_decl *decl)
{
    size_t count = 0;
    if (!decl->type_parameters)
        return (struct type_list){ 0 };
    type_id *ids = arena_array(&c->lasting, type_id, us_decl_count(decl->type_parameters));
    us_decl_foreach(parameter, decl->type_parameters)
        ids[count++] = declare_type_parameter(&c->resolver, parameter->name.text);
    return (struct type_list){ ids, count };
}

void us_constrain(struct us_site *site, const struct us_decl *decl, struct type_list parameters)
{
    struct resolver *r = &site->c->resolver;
    const type_id *id = parameters.items;
    us_decl_foreach(parameter, decl->type_parameters) {
        uint32_t needs = parameter->modifiers;
        unsigned flags = (needs & US_NEEDS_CLASS ? CONSTRAINT_REFERENCE_TYPE : 0) |
                         (needs & US_NEEDS_STRUCT ? CONSTRAINT_VALUE_TYPE : 0) |
                         (needs & US_NEEDS_NEW ? CONSTRAINT_DEFAULT_CONSTRUCTOR : 0);
        if (flags)
            declare_constraint_flags(r, *id, flags);
        us_node_foreach(bound, parameter->bases)
            declare_supertype(r, *id, us_resolve_type(site, bound));
        id++;
    }
}

static struct us_scope *open_scope(struct collector *in, struct us_scope *outer, struct str name,
                                   const struct us_decl *decls)
{
    struct arena *arena = &in->c->lasting;
    struct us_scope *scope = arena_new(arena, struct us_scope);
    scope->outer = outer;
    scope->space = outer && outer->space.len
                       ? arena_printf(arena, "%.*s.%.*s", STR_ARG(outer->space), STR_ARG(name))
                       : name;
    vec_push(&in->c->scratch, &in->scopes, (struct pending_scope){ scope, decls });
    return scope;
}

static struct str key_of(struct arena *arena, const struct us_part *part)
{
    const struct us_decl *decl = part->decl;
    struct buf key = { .arena = arena };
    buf_put_uint(&key, part->enclosing ? (uintptr_t)part->enclosing->type : 0);
    buf_putc(&key, ' ');
    buf_append(&key, part->scope->space);
    buf_putc(&key, ' ');
    buf_append(&key, decl->name.text);
    buf_putc(&key, ' ');
    buf_put_uint(&key, us_decl_count(decl->type_parameters));
    return buf_str(&key);
}

/* Joins a part to its type, which it makes if it is the first. */
static void join_type(struct collector *in, struct us_part *part)
{
    struct us_compilation *c = in->c;
    const struct us_decl *decl = part->decl;
    bool is_external = in->file->role != US_ROLE_USER;
    struct map_entry *entry = map_insert(&c->scratch, &in->types, key_of(&c->scratch, part), NULL);
    struct us_type *earlier = entry->pointer;
    if (earlier && (earlier->modifiers & decl->modifiers & US_PARTIAL) &&
        earlier->is_external == is_external) {
        part->type = earlier;
        part->next = earlier->parts->next;
        earlier->parts->next = part;
    } else {
        part->type = arena_new(&c->lasting, struct us_type);
        *part->type = (struct us_type){ .name = decl->name.text,
                                        .kind = decl->kind,
                                        .parts = part,
                                        .enclosing = part->enclosing ? part->enclosing->type : NULL,
                                        .base_id = NO_ID,
                                        .earlier = earlier,
                                        .is_external = is_external };
        vec_push(&c->lasting, &c->types, part->type);
        entry->pointer = earlier ? earlier : part->type;
    }
    part->type->modifiers |= decl->modifiers;
    part->type->is_incomplete |= us_tree_of(in->file)->is_broken ||
                                 decl->kind == US_DECL_DELEGATE || (decl->modifiers & US_RECORD);
}

static void collect(struct collector *in, struct us_scope *scope, const struct us_part *enclosing,
                    const struct us_decl *decls)
{
    struct arena *arena = &in->c->lasting;
    us_decl_foreach(decl, decls) {
        if (decl->kind == US_DECL_NAMESPACE) {
            collect(in, open_scope(in, scope, decl->name.text, decl->members), NULL, decl->members);
        } else if (us_decl_is_type(decl)) {
            struct us_part *part = arena_new(arena, struct us_part);
            *part = (struct us_part){ NULL, in->file, decl, scope, enclosing };
            join_type(in, part);
            if (enclosing)
                enclosing->type->encloses = true;
            vec_push(arena, &in->file->parts, part);
            collect(in, scope, part, decl->members);
        }
    }
}

/* The user's files go first, so that their types win over namesakes in other assemblies. */
static void collect_files(struct collector *in, bool are_users)
{
    for (size_t i = 0; i < in->c->files.count; i++) {
        struct us_file *file = in->file = in->c->files.items[i];
        if ((file->role == US_ROLE_USER) != are_users)
            continue;
        const struct us_tree *tree = us_tree_of(file);
        struct us_scope *scope = open_scope(in, NULL, STR(""), tree->members);
        file->scope = scope;
        file->declared = file->current;
        in->c->has_broken_file |= are_users && tree->is_broken;
        collect(in, scope, NULL, tree->members);
    }
}

static bool has_constructor(const struct us_type *type, bool must_be_parameterless)
{
    for (const struct us_part *part = type->parts; part; part = part->next)
        us_decl_foreach(decl, part->decl->members)
            if (decl->kind == US_DECL_CONSTRUCTOR && !(decl->modifiers & US_STATIC) &&
                !(must_be_parameterless && decl->parameters))
                return true;
    return false;
}

static bool has_implicit_constructor(const struct us_type *type)
{
    return type->kind == US_DECL_CLASS && !(type->modifiers & US_STATIC) &&
           !has_constructor(type, false);
}

static void declare_name(struct us_compilation *c, struct us_type *type)
{
    struct resolver *r = &c->resolver;
    struct type_declaration declaration = {
        .space = type->parts->scope->space,
        .name = type->name,
        .enclosing = type->enclosing ? type->enclosing->id : 0,
        .category = type->kind == US_DECL_STRUCT      ? CATEGORY_STRUCT
                    : type->kind == US_DECL_INTERFACE ? CATEGORY_INTERFACE
                    : type->kind == US_DECL_ENUM      ? CATEGORY_ENUM
                                                      : CATEGORY_CLASS,
        .type_parameters = us_declare_type_parameters(c, type->parts->decl),
        .origin = type,
    };
    if (type->modifiers & (US_ABSTRACT | US_STATIC))
        declaration.flags |= DEFINITION_IS_ABSTRACT;
    if (type->modifiers & (US_SEALED | US_STATIC))
        declaration.flags |= DEFINITION_IS_SEALED;
    if (has_implicit_constructor(type) || has_constructor(type, true))
        declaration.flags |= DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR;
    c->has_lower_case_type |= type->name.len && ascii_is_lower(type->name.ptr[0]);
    type->type_parameters = declaration.type_parameters;
    type->id = type->self = declare_type(r, &declaration);
    if (type->type_parameters.count)
        type->self = type_generic(r, type->id, type->type_parameters);
}

/* Leaves out a link that would close a circle. */
static void link_base(struct us_type *type, struct us_type *base)
{
    size_t depth = 0;
    const struct us_type *top = base;
    while (top->base && depth++ < INHERITANCE_LIMIT)
        top = top->base;
    if (top == type || top->base) {
        type->is_incomplete = true;
        return;
    }
    type->base = base;
    type->next_heir = base->heirs;
    base->heirs = type;
}

static void declare_base(struct us_compilation *c, struct us_type *type, type_id base)
{
    if (base == c->error) {
        type->is_incomplete = true;
        return;
    }
    declare_supertype(&c->resolver, type->id, base);
    if (type->kind != US_DECL_CLASS || type->base_id != NO_ID ||
        cs_is_interface(&c->resolver, base))
        return;
    type->base_id = base;
    struct us_type *own = us_type_of(c, base);
    if (own)
        link_base(type, own);
}

static void declare_bases(struct us_compilation *c, struct us_type *type)
{
    /* A project that has its own UdonSharpBehaviour has another compiler, such as UdonSharp 0.x. */
    type->is_incomplete |= type->id == c->behaviour;
    bool has_bases = false;
    for (const struct us_part *part = type->parts; part; part = part->next) {
        has_bases |= part->decl->bases != NULL;
        struct us_site site = us_site_of(c, part, NULL);
        us_constrain(&site, part->decl, type->type_parameters);
        us_node_foreach(base, part->decl->bases)
            declare_base(c, type, us_resolve_type(&site, base));
    }
    if (type->kind == US_DECL_ENUM && !has_bases)
        declare_supertype(&c->resolver, type->id, TYPE_I32);
    if (type->is_incomplete)
        declare_supertype(&c->resolver, type->id, c->error);
}

/* What a class has from its bases, handed down from the topmost. */
static void inherit(struct us_compilation *c, struct us_type *top)
{
    top->is_behaviour = top->base_id != NO_ID && top->base_id == c->behaviour;
    for (struct us_type *type = top; (type = us_next_heir(top, type));) {
        type->is_behaviour = top->is_behaviour;
        type->encloses |= type->base->encloses;
        type->is_incomplete |= type->base->is_incomplete;
    }
}

static bool is_shelved(const struct us_type *type)
{
    for (const struct us_part *part = type->parts; part; part = part->next)
        if (!part->file->is_shelved)
            return false;
    return true;
}

/* A new behaviour counts before it has a program asset: it is of no use until it has one. */
static void mark_programs(struct us_type *type)
{
    if (!type->is_behaviour || type->is_external || (type->modifiers & US_ABSTRACT) ||
        type->type_parameters.count || is_shelved(type))
        return;
    type->is_program = true;
    for (; type && !type->has_program; type = type->base)
        type->has_program = true;
}

static void declare_contents(struct us_compilation *c, struct us_type *type)
{
    for (struct us_part *part = type->parts; part; part = part->next)
        us_declare_members(c, part);
    if (has_implicit_constructor(type))
        declare_member(&c->resolver, &(struct member_declaration){ .owner = type->id,
                                                                   .kind = MEMBER_CONSTRUCTOR,
                                                                   .name = STR("new"),
                                                                   .flags = MEMBER_IS_STATIC });
}

static void start_declarations(struct us_compilation *c)
{
    c->resolver = (struct resolver){ .image = environment_supplement(c->environment),
                                     .arena = &c->scratch,
                                     .lasting = &c->lasting };
    c->types = (__typeof__(c->types)){ 0 };
    c->error = type_special(&c->resolver, KIND_ERROR);
    c->null = type_special(&c->resolver, KIND_NULL);
    c->inherited = (struct map){ 0 };
    c->memo = NULL;
    c->has_broken_file = c->has_lower_case_type = false;
    c->edit_count = c->reached_at = 0;
    c->is_declared = true;
}

void us_declare(struct us_compilation *c)
{
    start_declarations(c);
    struct collector in = { c };
    collect_files(&in, true);
    collect_files(&in, false);
    for (size_t i = 0; i < c->types.count; i++)
        declare_name(c, c->types.items[i]);
    c->behaviour =
        cs_type_in_namespace(&c->resolver, STR("UdonSharp"), STR("UdonSharpBehaviour"), 0);
    for (size_t i = 0; i < in.scopes.count; i++)
        us_import(c, in.scopes.items[i].scope, in.scopes.items[i].decls);
    for (size_t i = 0; i < c->types.count; i++)
        declare_bases(c, c->types.items[i]);
    declare_hierarchy(&c->resolver);
    for (size_t i = 0; i < c->types.count; i++)
        if (!c->types.items[i]->base)
            inherit(c, c->types.items[i]);
    for (size_t i = 0; i < c->types.count; i++) {
        mark_programs(c->types.items[i]);
        declare_contents(c, c->types.items[i]);
        arena_reset(&c->scratch);
    }
    declare_hierarchy(&c->resolver); /* of the methods' type parameters */
}
