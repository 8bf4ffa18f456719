#include "lang/udonsharp/check/body.h"

#include "lang/udonsharp/check/binder.h"

/* A constant that is first needed deeper than this stays unknown, which bounds the stack. */
enum { CONSTANT_DEPTH_LIMIT = 128 };

struct us_binder us_binder_for(struct us_compilation *c, const struct us_part *part,
                               const struct us_member *member, struct us_findings *findings)
{
    return (struct us_binder){ .site = us_site_of(c, part, member),
                               .c = c,
                               .r = &c->resolver,
                               .findings = findings,
                               .is_static = true,
                               .result = c->error,
                               .flow.is_reachable = true };
}

static void declare_parameters(struct us_binder *b, const struct us_decl *decl)
{
    const struct us_member *member = b->site.member;
    const type_id *type = member->parameters.items;
    us_decl_foreach(parameter, member->decl->parameters) {
        struct us_local *local = us_declare_local(b, parameter->name, US_LOCAL_PARAMETER, *type++);
        if (parameter->modifiers & US_OUT)
            us_mark_unassigned(b, local);
    }
    if (decl->kind == US_DECL_SETTER)
        us_declare_local(b, (struct us_name){ STR("value"), decl->name.span }, US_LOCAL_PARAMETER,
                         member->type);
}

static void bind_code(struct us_binder *b, const struct us_decl *decl, const struct us_node *root)
{
    const struct us_member *member = b->site.member;
    struct span name = decl->name.text.len ? decl->name.span : member->decl->name.span;
    b->is_static = us_is_static(member);
    b->result = decl->kind == US_DECL_SETTER ? TYPE_VOID : member->type;
    if ((member->decl->modifiers & US_ASYNC) && b->result != TYPE_VOID)
        b->result = b->c->error;
    declare_parameters(b, decl);
    if (root->kind == US_BLOCK)
        us_bind_statement(b, root);
    else if (b->result == TYPE_VOID)
        us_bind_effect(b, root);
    else
        us_bind_as(b, root, b->result);
    if (root->kind == US_BLOCK && b->flow.is_reachable && b->result != TYPE_VOID &&
        b->result != b->c->error)
        us_flow_error(b, name, US_CODE_NO_RETURN, "'%.*s' can end without returning %s",
                      STR_ARG(member->decl->name.text), us_type_name(b, b->result));
    us_leave_method(b, name);
}

/* An initializer runs in the editor as ordinary C#. */
static struct us_value bind_first_value(struct us_binder *b, const struct us_node *root)
{
    const struct us_member *member = b->site.member;
    b->is_compiled = false;
    b->is_initializer = !us_is_static(member);
    if (member->decl->kind != US_DECL_ENUM_MEMBER)
        return us_bind_initializer(b, root, member->type);
    struct us_value value = us_bind_value(b, root);
    if (value.constant.kind && value.constant.kind != US_CONSTANT_INTEGER)
        value.constant.kind = US_CONSTANT_UNKNOWN;
    return value;
}

/* `b` is a copy, which serves for this body alone. */
static struct us_value bind_body(struct us_binder b, const struct us_decl *decl,
                                 const struct us_body *body)
{
    struct us_value value = us_error_value(&b);
    b.scope = decl->body;
    b.has_lost_names = b.has_lost_flow = body->is_broken;
    b.is_muted = body->is_broken && body->root->kind != US_BLOCK;
    if (decl->body_form == US_VALUE_BODY)
        value = bind_first_value(&b, body->root);
    else
        bind_code(&b, decl, body->root);
    if (us_is_constant(b.site.member))
        value.constant = us_require_constant(&b, body->root, &value);
    for (size_t i = 0; !b.has_lost_flow && i < b.flow_errors.count; i++)
        vec_push(b.findings->arena, &b.findings->csharp, b.flow_errors.items[i]);
    return value;
}

static struct us_body parse_body(const struct us_binder *b, const struct us_decl *decl)
{
    return us_parse_body(b->r->arena, us_tree_of(b->site.part->file), decl);
}

static void check_body(struct us_binder *b, const struct us_decl *decl, bool binds)
{
    if (!decl->body_form)
        return;
    struct us_body body = parse_body(b, decl);
    us_add_problems(b->findings, body.problems);
    if (binds)
        bind_body(*b, decl, &body);
}

void us_bind_bodies(struct us_binder *b)
{
    const struct us_member *member = b->site.member;
    bool binds = us_can_be_compiled(member) && !member->decl->is_broken;
    us_decl_foreach(accessor, member->decl->members)
        check_body(b, accessor, binds);
    check_body(b, member->decl, binds);
}

struct us_constant us_evaluate(const struct us_binder *b, const struct us_part *part,
                               const struct us_node *node)
{
    struct us_findings ignored = { b->r->arena };
    struct us_binder inner = us_binder_for(b->c, part, NULL, &ignored);
    inner.depth = b->depth;
    return us_bind_value(&inner, node).constant;
}

static void evaluate(const struct us_binder *b, struct us_member *member)
{
    struct us_findings ignored = { b->r->arena };
    struct us_binder inner = us_binder_for(b->c, member->part, member, &ignored);
    inner.depth = b->depth + 1;
    member->constant.kind = US_CONSTANT_UNKNOWN; /* which is what a circle of them gives */
    if (!member->decl->body_form)
        return;
    struct us_body body = parse_body(&inner, member->decl);
    member->constant = bind_body(inner, member->decl, &body).constant;
    if (member->constant.kind == US_CONSTANT_STRING)
        member->constant.text = arena_str(&b->c->lasting, member->constant.text);
}

/* A member without a value follows the one before it, so all are worked out together. */
static void evaluate_enum(const struct us_binder *b, const struct us_part *part)
{
    struct us_constant next = { US_CONSTANT_INTEGER };
    for (struct us_member *member = part->members; member; member = member->next)
        member->constant.kind = US_CONSTANT_UNKNOWN;
    for (struct us_member *member = part->members; member; member = member->next) {
        if (member->decl->body_form)
            evaluate(b, member);
        else
            member->constant = next;
        next = member->constant;
        next.integer = (int64_t)((uint64_t)next.integer + 1);
    }
}

struct us_constant us_constant_of(const struct us_binder *b, struct us_member *member)
{
    if (member->constant.kind || !us_is_constant(member))
        return member->constant;
    if (b->depth >= CONSTANT_DEPTH_LIMIT)
        return (struct us_constant){ US_CONSTANT_UNKNOWN };
    if (member->decl->kind == US_DECL_ENUM_MEMBER)
        evaluate_enum(b, member->part);
    else
        evaluate(b, member);
    return member->constant;
}

static const struct us_decl *body_at(const struct us_member *member, uint32_t offset)
{
    us_decl_foreach(accessor, member->decl->members)
        if (accessor->body_form && span_touches(accessor->body, offset))
            return accessor;
    return member->decl->body_form && span_touches(member->decl->body, offset) ? member->decl
                                                                               : NULL;
}

static struct us_typed_body type_body(const struct analysis *a, struct us_file *file,
                                      uint32_t offset, bool is_completing)
{
    struct us_compilation *c = a->cache;
    const struct us_part *part = us_part_at(file, offset);
    const struct us_member *member = us_member_at(file, offset);
    struct us_typed_body typed = { .site = { c, part ? part->scope : file->scope, part, member },
                                   .decl = member ? body_at(member, offset) : NULL };
    if (!part || !typed.decl)
        return typed;
    struct us_findings ignored = { a->arena };
    struct us_binder b = us_binder_for(c, part, member, &ignored);
    typed.is_static = us_is_static(member) || typed.decl->body_form == US_VALUE_BODY;
    typed.syntax = is_completing ? us_parse_body_at(a->arena, us_tree_of(file), typed.decl, offset)
                                 : parse_body(&b, typed.decl);
    typed.facts = arena_array(a->arena, struct us_fact, typed.syntax.node_count);
    for (uint32_t i = 0; i < typed.syntax.node_count; i++)
        typed.facts[i] = (struct us_fact){ .type = c->error, .member = NO_ID, .signature = NO_ID };
    b.typed = &typed;
    b.is_compiled = true;
    bind_body(b, typed.decl, &typed.syntax);
    return typed;
}

struct us_typed_body us_typed_body_at(const struct analysis *a, struct us_file *file,
                                      uint32_t offset)
{
    return type_body(a, file, offset, false);
}

struct us_typed_body us_typed_body_completing(const struct analysis *a, struct us_file *file,
                                              uint32_t offset)
{
    return type_body(a, file, offset, true);
}
