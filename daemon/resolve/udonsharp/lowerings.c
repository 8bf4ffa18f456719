/* lowerings.c: the members that UdonSharp rewrites before it looks for an extern. */
#include "catalog/events.h"
#include "resolve/csharp/uses.h"
#include "resolve/udonsharp/judge.h"

#define IS_ONE_OF(name, ...)                                                                       \
    (str_index(name, (const char *const[]){ __VA_ARGS__ },                                         \
               sizeof((const char *const[]){ __VA_ARGS__ }) / sizeof(char *)) >= 0)

static bool rewrite(struct judge *j, const char *lowering, extern_id signature)
{
    j->lowering = lowering;
    j->is_rewritten = true;
    judge_settle(j, signature);
    return true;
}

static bool without_call(struct judge *j, const char *lowering)
{
    j->lowering = lowering;
    judge_allowed(j, NO_ID, j->bound->member);
    return true;
}

static extern_id named(const struct judge *j, const char *signature)
{
    return image_find_extern(j->r->image, str_from(signature));
}

/* --- GetComponent --- */

bool udonsharp_avoids_get_component(struct resolver *r, type_id type)
{
    struct str name = type_get(r, udonsharp_slot_type(r, type)).name;
    if (str_strip_prefix(&name, STR("VRC.SDK3.Components.VRC")))
        return IS_ONE_OF(name, "AvatarPedestal", "Pickup", "PortalMarker", "Station", "ObjectPool",
                         "ObjectSync");
    return IS_ONE_OF(name, "VRC.Udon.UdonBehaviour",
                     "VRC.SDK3.Video.Components.Base.BaseVRCVideoPlayer");
}

bool udonsharp_is_get_component(struct resolver *r, member_id member)
{
    const struct image_member *record = member_get(r, member);
    const struct unity_types *unity = unity_types(r);
    struct str name = member_name(r, member);
    return (record->owner == unity->component || record->owner == unity->game_object) &&
           record->generic_parameters.count == 1 && str_strip_prefix(&name, STR("GetComponent")) &&
           IS_ONE_OF(name, "", "s", "InChildren", "sInChildren", "InParent", "sInParent");
}

/* GetComponents(typeof(T)) and its like; `place` is "", "InChildren" or "InParent". */
static extern_id by_type(struct judge *j, bool gives_all, struct str place)
{
    struct resolver *r = j->r;
    type_id component = unity_types(r)->component;
    struct extern_name name =
        extern_name_start(r, component, gives_all ? "GetComponents" : "GetComponent", place);
    extern_name_add(&name, TYPE_SYSTEM_TYPE, false);
    if (j->bound->arguments.count)
        extern_name_add(&name, TYPE_BOOL, false);
    return extern_name_find(&name, gives_all ? type_array(r, component) : component);
}

static bool lower_get_component(struct judge *j, struct str name)
{
    struct resolver *r = j->r;
    const struct cs_bound *bound = j->bound;
    type_id wanted = judge_actual(j, bound->choice.type_arguments.items[0]);
    struct str place = str_skip(name, strlen("GetComponent"));
    bool gives_all = str_strip_prefix(&place, STR("s"));
    bool has_flag = bound->arguments.count;
    if (bound->type == TYPE_VOID) /* it fills a list */
        return rewrite(j, NULL, NO_ID);

    if (udonsharp_is_behaviour(r, wanted))
        return rewrite(j, "UdonSharp searches the UdonBehaviours for one with this class's id",
                       by_type(j, true, place));
    if (udonsharp_avoids_get_component(r, wanted)) {
        bool has_shim = gives_all || !has_flag || !str_is(place, "InParent");
        return rewrite(j, "UdonSharp calls the overload that takes a Type, on the transform",
                       has_shim ? by_type(j, gives_all, place) : NO_ID);
    }
    struct str signature =
        arena_printf(r->arena, "UnityEngineComponent.__%s%s__T%s", name.ptr,
                     has_flag ? "__SystemBoolean" : "", gives_all ? "Array" : "");
    return rewrite(j, "UdonSharp calls it on the receiver's transform", named(j, signature.ptr));
}

/* --- The others, by the type that declares them --- */

static bool lower_instantiate(struct judge *j)
{
    struct resolver *r = j->r;
    struct type_list arguments = j->bound->choice.type_arguments;
    type_id made = arguments.count ? judge_actual(j, arguments.items[0]) : j->bound->type;
    if (made == unity_types(r)->game_object)
        return rewrite(
            j, "UdonSharp instantiates with this extern, and then sets the parent and position",
            named(j, "VRCInstantiate.__Instantiate__UnityEngineGameObject__UnityEngineGameObject"));
    if (cs_fits_anything(r, udonsharp_slot_type(r, made)))
        j->verdict.ruling = UDONSHARP_CANNOT_TELL;
    else
        judge_rule(j, UDONSHARP_NOT_SUPPORTED,
                   "Udon can instantiate only a GameObject, not %s; instantiate its gameObject "
                   "and call GetComponent on the copy instead",
                   cs_type_name(r, made));
    return true;
}

/* UdonSharp has no layout for another behaviour's event unless that one's class overrides it. */
static bool lower_event(struct judge *j, struct str name)
{
    const struct udon_event *event = event_find(events_built_in(), name, EVENT_BY_NAME);
    if (event && (event->flags & EVENT_IS_NEVER_RAISED))
        return false;
    if (j->query->value.form == VALUE_THIS)
        return without_call(j, "an event of UdonSharpBehaviour has no body to call");
    judge_rule(j, UDONSHARP_NOT_SUPPORTED,
               "%s does not override %s, so UdonSharp cannot call it; use SendCustomEvent(\"%s\") "
               "instead",
               cs_type_name(j->r, j->query->type), name.ptr, event ? event->entry_point : name.ptr);
    return true;
}

static bool lower_behaviour_member(struct judge *j, const struct image_member *record,
                                   struct str name)
{
    if (str_is(name, "VRCInstantiate"))
        return lower_instantiate(j);
    if (IS_ONE_OF(name, "GetUdonTypeID", "GetUdonTypeName")) {
        if (record->flags & MEMBER_IS_STATIC)
            return without_call(j, "UdonSharp makes it a constant");
        return rewrite(j, "UdonSharp reads a hidden variable of the behaviour",
                       named(j, "VRCUdonCommonInterfacesIUdonEventReceiver.__GetProgramVariable__"
                                "SystemString__SystemObject"));
    }
    return (record->flags & MEMBER_IS_VIRTUAL) && lower_event(j, name);
}

/* The first plain method of `owner` with that name and, unless SIZE_MAX, that many parameters. */
static bool call_plain(struct judge *j, type_id owner, struct str name, size_t count,
                       const char *lowering)
{
    member_vec members = members_named(j->r, owner, name);
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *other = member_get(j->r, members.items[i]);
        if (other->generic_parameters.count ||
            (count != SIZE_MAX && other->parameters.count != count))
            continue;
        struct cs_member plain = { members.items[i], owner, owner };
        return rewrite(j, members.items[i] == j->bound->member ? NULL : lowering,
                       judge_member_extern(j, &plain, (struct type_list){ 0 }));
    }
    return false;
}

static bool lower_compare_to(struct judge *j)
{
    type_id slot = judge_slot(j, j->query->type);
    return rewrite(j, "UdonSharp calls the receiver's own CompareTo",
                   extern_find(j->r, slot, "CompareTo", slot, NO_ID, TYPE_I32));
}

static bool on_receiver(struct judge *j)
{
    j->lowering = "UdonSharp looks for it on the receiver's own type";
    judge_settle(j, judge_extern_on(j, &j->bound->choice.member, j->query->type));
    return true;
}

static bool lower_method(struct judge *j, const struct image_member *record, struct str name)
{
    struct resolver *r = j->r;
    const struct unity_types *unity = unity_types(r);
    type_id owner = record->owner;
    size_t count = record->parameters.count;
    if (udonsharp_is_get_component(r, j->bound->member))
        return lower_get_component(j, name);
    if (owner == unity->object && str_is(name, "Instantiate"))
        return lower_instantiate(j);
    if (owner == unity->udon_behaviour && record->generic_parameters.count &&
        str_is(name, "SetProgramVariable"))
        return call_plain(j, owner, name, count, "UdonSharp calls the overload for object");
    if (owner == TYPE_SYSTEM_ARRAY && record->generic_parameters.count &&
        IS_ONE_OF(name, "IndexOf", "LastIndexOf", "BinarySearch", "Reverse"))
        return call_plain(j, owner, name, count,
                          "UdonSharp calls the overload that is not generic");
    if (owner == TYPE_SYSTEM_ENUM && IS_ONE_OF(name, "ToString", "Equals", "GetHashCode"))
        return call_plain(j, TYPE_OBJECT, name, SIZE_MAX, "UdonSharp calls object's");
    if (str_is(name, "CompareTo") && str_is(type_get(r, owner).name, "System.IComparable"))
        return lower_compare_to(j);
    return owner == unity->tmp_text && on_receiver(j);
}

static bool has_constant_properties(const struct resolver *r, type_id type)
{
    struct str name = type_get(r, type).name;
    return str_strip_prefix(&name, STR("UnityEngine.")) &&
           IS_ONE_OF(name, "Vector2", "Vector3", "Vector4", "Quaternion", "Matrix4x4", "Color",
                     "Mathf", "Rect");
}

static bool are_folded(const struct resolver *r, struct argument_list values)
{
    for (size_t i = 0; i < values.count; i++)
        if (!is_folded(r, &values.items[i]))
            return false;
    return true;
}

bool udonsharp_folds(const struct resolver *r, const struct query *query, member_id member)
{
    if (query->kind == QUERY_NEW)
        return cs_is_value(r, query->type) && are_folded(r, query->arguments);
    if (query->kind == QUERY_OPERATOR)
        return member != NO_ID &&
               is_folded(r, &(struct argument){ query->type, .value = query->value }) &&
               are_folded(r, query->arguments);
    const struct image_member *record = member == NO_ID ? NULL : member_get(r, member);
    return record && record->kind == MEMBER_PROPERTY_GETTER && (record->flags & MEMBER_IS_STATIC) &&
           has_constant_properties(r, record->owner);
}

static bool lower_property(struct judge *j, const struct image_member *record, struct str name)
{
    const struct unity_types *unity = unity_types(j->r);
    type_id owner = record->owner;
    if (record->flags & MEMBER_IS_STATIC)
        return udonsharp_folds(j->r, j->query, j->bound->member) &&
               without_call(j, "UdonSharp reads it while compiling");
    if (owner == TYPE_STRING && record->parameters.count)
        return without_call(j, "UdonSharp calls ToCharArray(index, 1), and reads the element");
    if (owner == unity->component && j->query->value.form == VALUE_THIS &&
        IS_ONE_OF(name, "transform", "gameObject"))
        return without_call(j, "a behaviour's own is in its heap from the start");
    return (owner == unity->tmp_text || (owner == unity->behaviour && str_is(name, "enabled"))) &&
           on_receiver(j);
}

bool judge_lowering(struct judge *j)
{
    const struct image_member *record = member_get(j->r, j->bound->member);
    struct str name = member_name(j->r, j->bound->member);
    if (record->owner == unity_types(j->r)->udonsharp_behaviour)
        return lower_behaviour_member(j, record, name);

    switch ((enum member_kind)record->kind) {
    case MEMBER_METHOD:
        return lower_method(j, record, name);
    case MEMBER_PROPERTY_GETTER:
    case MEMBER_PROPERTY_SETTER:
        return lower_property(j, record, name);
    case MEMBER_FIELD_GETTER:
        return (record->flags & MEMBER_IS_CONSTANT) && without_call(j, NULL);
    case MEMBER_CONSTRUCTOR:
        return udonsharp_folds(j->r, j->query, j->bound->member) &&
               without_call(j, "UdonSharp builds the value while compiling");
    case MEMBER_OPERATOR:
        return str_is(name, "op_UnaryPlus") && without_call(j, NULL);
    default:
        return false;
    }
}
