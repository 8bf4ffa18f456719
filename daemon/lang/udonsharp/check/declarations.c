/* declarations.c: C#'s rules for the head of a type and the signature of a member. */
#include "lang/udonsharp/check/rules.h"
#include "os/path.h"

static void check_name_is_free(struct us_binder *b)
{
    const struct us_part *part = b->site.part;
    const struct us_type *earlier = part->type->earlier;
    if (!earlier || earlier->is_external)
        return;
    const struct us_part *other = earlier->parts;
    /* Outside a project, the neighbours of a file need not be compiled with it. */
    if (other->file != part->file && !b->c->environment->unity_root)
        return;
    struct diagnostic *diagnostic =
        us_error(b, part->decl->name.span, US_CODE_DUPLICATE_TYPE,
                 "%s declares a type '%.*s' too; rename one, or mark both partial",
                 os_path_name(other->file->path), STR_ARG(part->type->name));
    vec_push(
        b->findings->arena, &diagnostic->notes,
        (struct note){ us_location(other->file, other->decl->name.span), STR("the other one") });
}

static bool is_public_type(const struct us_type *type)
{
    for (; type; type = type->enclosing)
        if (!(type->modifiers & US_PUBLIC))
            return false;
    return true;
}

static void check_base(struct us_binder *b, const struct us_node *base)
{
    const struct us_part *part = b->site.part;
    bool must_be_known = base == part->decl->bases && us_is_meant_as_behaviour(b->c, part);
    type_id type = us_bind_type(b, base, must_be_known ? US_NEED_TYPE : US_NEED_ANY_TYPE);
    const struct us_type *own = us_type_of(b->c, type);
    if (part->decl->kind != US_DECL_CLASS)
        return;
    if (cs_has_flag(b->r, type, DEFINITION_IS_SEALED))
        us_error(b, base->span, US_CODE_SEALED_BASE, "%s is sealed, so nothing derives from it",
                 us_type_name(b, type));
    else if (own && own == part->type->base && !own->enclosing && is_public_type(part->type) &&
             !is_public_type(own))
        us_error(b, base->span, US_CODE_HIDDEN_BASE, "the base of a public class must be public");
}

void us_check_type_head(struct us_binder *b)
{
    const struct us_decl *decl = b->site.part->decl;
    check_name_is_free(b);
    us_check_attributes(b, decl);
    us_check_type_modifiers(b);
    us_node_foreach(base, decl->bases)
        check_base(b, base);
    if (b->site.part == b->site.part->type->parts)
        us_check_implements(b);
}

bool us_same_parameters(const struct us_member *a, const struct us_member *b)
{
    if (a->parameters.count != b->parameters.count)
        return false;
    for (size_t i = 0; i < a->parameters.count; i++)
        if (a->parameters.items[i] != b->parameters.items[i])
            return false;
    return true;
}

static bool are_one_overload(const struct us_binder *b, const struct us_member *x,
                             const struct us_member *y)
{
    const uint32_t by_reference = US_REF | US_OUT | US_IN;
    if (!us_same_parameters(x, y) || x->type_parameters.count != y->type_parameters.count)
        return false;
    const struct us_decl *p = x->decl->parameters, *q = y->decl->parameters;
    for (size_t i = 0; p && q; p = p->next, q = q->next, i++)
        if (!(p->modifiers & by_reference) != !(q->modifiers & by_reference) ||
            x->parameters.items[i] == b->c->error)
            return false;
    return true;
}

static bool has_own_name(const struct us_member *member)
{
    return member->id != NO_ID && member->decl->kind <= US_DECL_METHOD &&
           member->decl->kind != US_DECL_INDEXER;
}

static bool comes_before(const struct us_member *a, const struct us_member *b)
{
    if (a->part->file != b->part->file)
        return true; /* each file is told of its own */
    return a->decl->name.span.start < b->decl->name.span.start;
}

static void check_member_is_new(struct us_binder *b)
{
    const struct us_member *member = b->site.member;
    const struct us_type *type = member->part->type;
    struct us_name name = member->decl->name;
    if (!has_own_name(member) || us_tree_of(member->part->file)->is_broken)
        return;
    if (str_eq(name.text, type->name) && type->kind != US_DECL_ENUM)
        us_error(b, name.span, US_CODE_NAMED_AS_TYPE, "a member cannot have the name of its class");
    for (const struct us_member *other = us_own_member(type, name.text); other;
         other = other->namesake) {
        bool are_methods =
            member->decl->kind == US_DECL_METHOD && other->decl->kind == US_DECL_METHOD;
        if (other == member || !has_own_name(other) || !comes_before(other, member) ||
            (are_methods && !are_one_overload(b, member, other)))
            continue;
        us_error(b, name.span, are_methods ? US_CODE_DUPLICATE_METHOD : US_CODE_DUPLICATE_MEMBER,
                 "%.*s already has a %s '%.*s'%s", STR_ARG(type->name),
                 are_methods ? "method" : "member", STR_ARG(name.text),
                 are_methods ? " with these parameters" : "");
        return;
    }
}

static enum us_code access_code(const struct us_decl *decl, const struct us_node *type)
{
    if (type != decl->type)
        return US_CODE_HIDDEN_PARAMETER_TYPE;
    return decl->kind == US_DECL_FIELD      ? US_CODE_HIDDEN_FIELD_TYPE
           : decl->kind == US_DECL_PROPERTY ? US_CODE_HIDDEN_PROPERTY_TYPE
                                            : US_CODE_HIDDEN_RESULT_TYPE;
}

static void bind_part_of_signature(struct us_binder *b, const struct us_node *node, bool has_slot)
{
    const struct us_member *member = b->site.member;
    type_id type = has_slot ? us_bind_slot_type(b, node) : us_bind_type(b, node, US_NEED_ANY_TYPE);
    type = cs_innermost_element(b->r, type);
    const struct us_type *own = us_type_of(b->c, type);
    if (own && !is_public_type(own) && !own->enclosing && is_public_type(member->part->type) &&
        (member->decl->modifiers & (US_PUBLIC | US_PROTECTED)) &&
        !(member->decl->modifiers & US_PRIVATE))
        us_error(b, node->span, access_code(member->decl, node),
                 "'%.*s' can be seen from where %s cannot; make %s public",
                 STR_ARG(member->decl->name.text), us_type_name(b, type), us_type_name(b, type));
}

static void check_default(struct us_binder *b, const struct us_decl *parameter, type_id type)
{
    struct us_body body = us_parse_body(b->r->arena, us_tree_of(b->site.part->file), parameter);
    us_add_problems(b->findings, body.problems);
    if (body.is_broken)
        return;
    bool was_compiled = b->is_compiled;
    b->is_compiled = false;
    struct us_value value = us_bind_as(b, body.root, type);
    bool is_default_struct =
        body.root->kind == US_DEFAULT || (body.root->kind == US_NEW && !body.root->call.arguments);
    if (!is_default_struct && cs_nullable_underlying(b->r, type) == NO_ID)
        us_require_constant(b, body.root, &value);
    b->is_compiled = was_compiled;
}

void us_check_signature(struct us_binder *b)
{
    const struct us_member *member = b->site.member;
    const struct us_decl *decl = member->decl;
    bool has_slots = !us_is_constant(member) && !(decl->modifiers & US_ABSTRACT);
    check_member_is_new(b);

    us_check_override(b);
    us_check_attributes(b, decl);
    size_t use_count = b->findings->uses.count;
    if (decl->type && decl->kind != US_DECL_EVENT)
        bind_part_of_signature(b, decl->type, has_slots);
    if (decl->kind != US_DECL_FIELD) /* UdonSharp does not look into the type of a result */
        b->findings->uses.count = use_count;
    const type_id *type = member->parameters.items;
    bool follows_optional = false;
    us_decl_foreach(parameter, decl->parameters) {
        bind_part_of_signature(b, parameter->type, has_slots);
        if (parameter->body_form)
            check_default(b, parameter, *type);
        else if (follows_optional && !(parameter->modifiers & US_PARAMS))
            us_error(b, parameter->name.span, US_CODE_LATE_REQUIRED,
                     "parameters with defaults must come last");
        follows_optional |= parameter->body_form != US_NO_BODY;
        type++;
    }
}
