/* earlier_externs.c: what today's rules select and the earlier compiler refuses. It reflects on
 * .NET types where today's reads the catalog, so it reaches fewer externs. */
#include "lang/sobakasu/check/questions.h"

#include "resolve/members.h"
#include "resolve/type_names.h"

/* Of the primitives' operators, .NET declares only the comparisons of floats and strings. */
bool sbk_is_declared_operator(const struct question *q)
{
    bool is_comparison = ascii_is_one_of(q->member.ptr[0], "<>=!");
    return q->receiver > TYPE_F64 ||
           (is_comparison && (type_is_floating(q->receiver) || q->receiver == TYPE_STRING));
}

bool sbk_is_builtin_operator(const struct question *q, type_id result)
{
    return q->kind == QUERY_OPERATOR && type_is_primitive(q->receiver) &&
           type_is_primitive(result) && !sbk_is_declared_operator(q);
}

/* A built-in operator widens nothing, and no other type lends a primitive its operator. */
static bool check_operator(struct checker *c, const struct question *q,
                           const struct image_member *member)
{
    if (!type_is_primitive(q->receiver) || !q->arguments.count)
        return true;
    type_id right = q->arguments.items[0];
    type_id wanted = c->library->image->parameters[member->parameters.first + 1].type;
    bool is_lent = member->owner != q->receiver;
    if (sbk_is_vague(right) ||
        (!is_lent && (right == wanted || !sbk_is_builtin_operator(q, member->result))))
        return true;
    struct diagnostic *diagnostic =
        sbk_report(c, q->span, CODE_BINARY_OPERATOR,
                   "the installed Sobakasu has no operator '%.*s' for %s and %s",
                   STR_ARG(q->member), sbk_show(c, q->receiver), sbk_show(c, right));
    if (!is_lent)
        sbk_advise_conversion(c, diagnostic, q->form->operation.right, right, wanted, true);
    return false;
}

static bool takes_params(const struct image *image, const struct image_member *member)
{
    range_foreach(i, member->parameters)
        if (image->parameters[i].flags & PARAMETER_IS_PARAMS)
            return true;
    return false;
}

/* What the catalog does not record of these methods is that an array is marked [Out]. The compiler
 * takes it for an `out` parameter, and so takes no argument for it. */
static bool fills_array(const struct image *image, const struct image_member *member)
{
    static const char *const methods[] = {
        "UnityEngineAINavMeshPath.__GetCornersNonAlloc__",
        "UnityEngineLineRenderer.__GetPositions__",
        "UnityEngineParticleSystem.__GetParticles__",
        "UnityEngineParticleSystem.__SetParticles__",
        "UnityEngineParticleSystemRenderer.__GetMeshes__",
        "UnityEngineParticleSystemRenderer.__GetMeshWeightings__",
        "UnityEngineRigidbody2D.__GetAttachedColliders__",
        "UnityEngineRigidbody2D.__OverlapCollider__",
        "UnityEngineTrailRenderer.__GetPositions__",
        "UnityEngineTrailRenderer.__GetVisiblePositions__",
    };
    struct str signature = image_str(image, member->signature);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (str_starts_with(signature, str_from(methods[i])))
            return str_find(signature, STR("Array_")) != STR_NOT_FOUND;
    return false;
}

bool sbk_may_omit_array(const struct checker *c, const struct question *q,
                        const struct resolution *answer)
{
    const struct image *image = c->library->image;
    for (size_t i = 0; i < answer->candidates.count; i++) {
        const struct image_member *member = &image->members[answer->candidates.items[i].member];
        if (fills_array(image, member) && member->parameters.count == q->arguments.count + 1)
            return true;
    }
    return false;
}

/* The catalog lists no member of these classes, which Udon does not expose. */
static bool has_unlisted_override(const struct resolver *r, type_id receiver, struct str name)
{
    const char *base = str_is(name, "ToString") ? "UnityEngine.EventSystems.BaseRaycaster"
                                                : "UnityEngine.TrackedReference";
    type_id id = type_by_source_name(r, str_from(base), 0);
    return id != NO_ID && type_has_supertype(r, receiver, id);
}

/* The compiler gives members only to the outermost types of four namespaces. */
static bool is_reflected(const struct image *image, const struct image_definition *type)
{
    static const char *const roots[] = { "System", "TMPro", "UnityEngine", "VRC" };
    struct str space = image_str(image, type->space), root, rest;
    str_cut(space, STR("."), &root, &rest);
    return str_index(root, roots, COUNT_OF(roots)) >= 0 &&
           image_str(image, type->source_name).len ==
               space.len + 1 + image_str(image, type->short_name).len;
}

/* Reflection shows only the last override of a virtual method of object. Every struct and enum has
 * one, from ValueType if not its own. */
static bool is_overridden(const struct resolver *r, type_id receiver, struct str name, member_id id)
{
    const struct image_member *member = &r->image->members[id];
    const struct image_definition *definition = type_definition(r, receiver);
    bool is_virtual =
        str_is(name, "ToString") || str_is(name, "Equals") || str_is(name, "GetHashCode");
    if (!is_virtual || (member->flags & MEMBER_IS_STATIC) || !definition || r->image->is_partial)
        return false;
    if ((member->owner == TYPE_OBJECT && definition->category >= CATEGORY_STRUCT) ||
        has_unlisted_override(r, receiver, name))
        return true;
    member_vec nearest_first = members_named(r, receiver, name);
    for (size_t i = 0; i < nearest_first.count && nearest_first.items[i] != id; i++) {
        member_id nearer = nearest_first.items[i];
        if (!(r->image->members[nearer].flags & (MEMBER_IS_EXPOSED | MEMBER_IS_DECODED)) &&
            members_collide(r, nearer, id))
            return true;
    }
    return false;
}

bool sbk_check_earlier_extern(struct checker *c, const struct question *q, member_id id)
{
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    const struct image_member *member = &r.image->members[id];
    if (q->kind == QUERY_OPERATOR)
        return check_operator(c, q, member);
    type_id receiver = sbk_type_to_resolver(c->types, &r, q->receiver);
    const struct image_definition *definition = type_definition(&r, receiver);
    bool is_method = q->kind == QUERY_METHOD;
    if (definition && !is_reflected(r.image, definition))
        sbk_report(c, q->span, CODE_UNKNOWN_CLR_MEMBER,
                   "the installed Sobakasu reaches no member of %s, nor of any type that is nested "
                   "or lies outside UnityEngine, System, VRC and TMPro; update Sobakasu",
                   sbk_show(c, q->receiver));
    else if (is_method && (takes_params(r.image, member) || fills_array(r.image, member)))
        sbk_report(c, q->span, CODE_NO_EXTERN_FITS,
                   "the installed Sobakasu cannot call %s, which %s", member_brief(&r, id).ptr,
                   takes_params(r.image, member) ? "takes a 'params' array"
                                                 : "has its array marked [Out]");
    else if (is_method && is_overridden(&r, receiver, q->member, id))
        sbk_report(c, q->span, CODE_UNEXPOSED_CLR_MEMBER,
                   "the installed Sobakasu cannot call the '%.*s' that %s inherits; store the "
                   "value in an object first",
                   STR_ARG(q->member), sbk_show(c, q->receiver));
    else
        return true;
    return false;
}
