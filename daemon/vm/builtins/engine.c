/* engine.c: the rest of the engine, which does nothing here but hold what was stored in it.
 *
 * A property is a getter of the catalog, with its setter if it has one. So is a pair of methods
 * such as SetFloat(name, value) and GetFloat(name), and whatever a player or the input is asked.
 */
#include "catalog/signature.h"
#include "resolve/members.h"
#include "vm/aliases.h"
#include "vm/builtins/builtins.h"
#include "vm/compare.h"
#include "vm/text.h"
#include "vm/value_json.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

#define ZLIB_CONST
#include <zlib.h>

static const struct image_member *member_of(const struct resolver *r, const struct callee *callee)
{
    return &r->image->members[r->image->externs[callee->id].member];
}

/* A shader's property and an animator's parameter may go by a number that stands for the name. */
static void put_argument(const struct call *call, size_t operand, struct buf *key)
{
    struct str parameter = call->callee->plan.operands[operand].name;
    const struct value *value = call->v[operand];
    const char *name =
        value->type == TYPE_I32 && (str_is(parameter, "nameID") || str_is(parameter, "id"))
            ? map_get(&call->m->world->names_by_id,
                      (struct str){ (const char *)&value->integer, sizeof value->integer })
            : NULL;
    if (name)
        buf_puts(key, name);
    else
        value_describe(call->m, key, value);
}

/* The operands before `end` choose among the properties of one name. */
static struct str key_of(const struct call *call, size_t end)
{
    struct machine *m = call->m;
    struct buf key = { .arena = &m->spare };
    struct str name = call->callee->name;
    size_t first = has_receiver(call->callee->plan);
    if (!first)
        buf_printf(&key, "%s.", type_short_name(m, member_of(m->resolver, call->callee)->owner));
    if (str_strip_prefix(&name, STR("Set")))
        buf_puts(&key, "Get");
    else if (!str_strip_prefix(&name, STR("get_")))
        str_strip_prefix(&name, STR("set_"));
    buf_append(&key, name);
    for (size_t i = first; i < end; i++) {
        buf_puts(&key, i == first ? "(" : ", ");
        put_argument(call, i, &key);
    }
    buf_puts(&key, end > first ? ")" : "");
    return buf_str(&key);
}

/* The engine keeps a copy of an array, and gives out copies; a field is the array itself. */
static bool pass(const struct call *call, const struct value *value, struct value *out)
{
    enum member_kind kind = member_of(call->m->resolver, call->callee)->kind;
    *out = *value;
    return kind == MEMBER_FIELD_GETTER || kind == MEMBER_FIELD_SETTER ||
           array_copy_of(call->m, value, out);
}

static bool require_owner(const struct call *call, struct value **owner)
{
    *owner = has_receiver(call->callee->plan) ? call->v[0] : NULL;
    return !*owner || is_alive(call->m, *owner) || entity_of(call->m->world, *owner);
}

static bool get_stored(const struct call *call)
{
    struct value *owner, value;
    if (!require_owner(call, &owner))
        return false;
    if (owner && !owner->object &&
        member_of(call->m->resolver, call->callee)->kind == MEMBER_FIELD_GETTER)
        return true; /* a field of a struct's default value */
    return property_load(call->m, owner, key_of(call, call->count - 1), result_type(call),
                         &value) &&
           pass(call, &value, call->result);
}

/* Copies of a struct share its object, so one that changes gets a new one. */
static bool set_stored(const struct call *call)
{
    struct machine *m = call->m;
    struct value *owner, value;
    if (!require_owner(call, &owner) || !pass(call, call->v[call->count - 1], &value))
        return false;
    if (owner && type_shape(m->resolver, owner->type) == SHAPE_VALUE) {
        const struct object *shared = owner->object;
        bool is_field = member_of(m->resolver, call->callee)->kind == MEMBER_FIELD_SETTER;
        if ((is_field || !shared) &&
            !new_foreign(m, owner->type, shared ? str_from(shared->fields) : STR("{}"), owner))
            return false;
        if (is_field && shared && !properties_copy(m, shared, owner->object))
            return false;
    }
    return property_store(m, owner, key_of(call, call->count - 1), value);
}

static bool has_method(struct resolver *r, type_id type, const char *verb, struct str noun,
                       size_t parameter_count)
{
    member_vec members = members_named(r, type, arena_concat(r->arena, str_from(verb), noun));
    for (size_t i = 0; i < members.count; i++) {
        if (r->image->members[members.items[i]].parameters.count == parameter_count)
            return true;
    }
    return false;
}

static bool takes_only_keys(const struct resolver *r, const struct callee *callee)
{
    for (size_t i = has_receiver(callee->plan); i + 1 < callee->plan.count; i++) {
        type_id type = callee->plan.operands[i].type;
        if (callee->plan.operands[i].direction != DIRECTION_IN ||
            (type != TYPE_STRING && type != TYPE_I32 && type_shape(r, type) != SHAPE_ENUM))
            return false;
    }
    return true;
}

/* A struct's properties follow from one another, unless it is a handle on a particle system. */
static bool may_be_set(const struct resolver *r, const struct callee *callee, struct str host)
{
    return type_shape(r, r->image->externs[callee->id].host) != SHAPE_VALUE ||
           member_of(r, callee)->kind == MEMBER_FIELD_SETTER || str_ends_with(host, STR("Module"));
}

void stored_property_bind(struct resolver *r, struct callee *callee)
{
    static const char *const computed[] = {
        "UnityEngineVector2",    "UnityEngineVector3", "UnityEngineVector4",
        "UnityEngineQuaternion", "UnityEngineColor",   "UnityEngineRect",
        "UnityEngineTime",       "UnityEngineMathf",   "VRCSDK3DataDataList",
    };
    const struct image_member *member = member_of(r, callee);
    struct str host = signature_host(callee->signature), name = callee->name;
    type_id type = r->image->externs[callee->id].host;
    if (str_starts_with(host, STR("System")) ||
        str_index(host, computed, COUNT_OF(computed)) >= 0 ||
        type_get(r, type).kind == KIND_ARRAY || !takes_only_keys(r, callee))
        return;
    bool is_player = str_is(host, "VRCSDKBaseVRCPlayerApi"), gives = has_result(callee->plan);
    bool is_asked =
        is_player || str_is(host, "UnityEngineInput") || str_is(host, "VRCSDKBaseInputManager");
    size_t count = member->parameters.count;
    if (member_is_getter(member) ||
        (gives && is_asked &&
         (str_starts_with(name, STR("Get")) || str_starts_with(name, STR("Is")))) ||
        (gives && str_strip_prefix(&name, STR("Get")) &&
         has_method(r, type, "Set", name, count + 1)))
        callee->function = get_stored;
    else if (!gives && may_be_set(r, callee, host) &&
             (member_is_setter(member) ||
              (count && str_strip_prefix(&name, STR("Set")) &&
               (is_player || has_method(r, type, "Get", name, count - 1)))))
        callee->function = set_stored;
}

bool is_stored_property(struct callee getter)
{
    return getter.function == get_stored;
}

/* What these do happens outside the world, so all there is to know of one is that it was called. */
static bool do_nothing(const struct call *call)
{
    struct value *owner;
    return require_owner(call, &owner);
}

static bool set_quietly(const struct call *call)
{
    struct value *owner;
    struct str key = name_has(call, "IsOn")   ? STR("isOn")
                     : name_has(call, "Text") ? STR("text")
                                              : STR("value");
    return require_owner(call, &owner) && property_store(call->m, owner, key, *call->v[1]);
}

static bool name_to_id(const struct call *call)
{
    struct machine *m = call->m;
    struct str name = text_operand(call, 0);
    give(call, (int32_t)crc32(0, (const Bytef *)name.ptr, (uInt)name.len));
    struct str id = { (const char *)&call->result->integer, sizeof call->result->integer };
    if (!map_find(&m->world->names_by_id, id))
        map_put(m->arena, &m->world->names_by_id, arena_str(m->arena, id),
                (void *)arena_str(m->arena, name).ptr);
    return true;
}

/* A renderer keeps a copy of the block, which is empty until it is given one. */
static bool pass_block(const struct call *call)
{
    struct machine *m = call->m;
    struct value own;
    bool is_set, is_read = is_called(call, "GetPropertyBlock");
    if (!do_nothing(call) || (is_read && !require_object(call, 1)) ||
        !property_find(m, call->v[0], STR("GetPropertyBlock"), operand_type(call, 1), &own,
                       &is_set))
        return false;
    if ((!is_set || !own.object) && !(new_foreign(m, operand_type(call, 1), STR("{}"), &own) &&
                                      property_store(m, call->v[0], STR("GetPropertyBlock"), own)))
        return false;
    const struct object *given = call->v[1]->object ? call->v[1]->object : &(struct object){ 0 };
    return is_read ? properties_copy(m, own.object, call->v[1]->object)
                   : properties_copy(m, given, own.object);
}

static bool get_empty_url(const struct call *call)
{
    return value_read_text(call->m, STR(""), result_type(call), call->result);
}

static bool is_url_empty(const struct call *call)
{
    return text_add_value(call->m, call->v[0], STR("")) && give(call, !text_so_far(call->m).len);
}

static bool are_urls_equal(const struct call *call)
{
    struct value texts[2];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!text_add_value(call->m, call->v[i], STR("")) || !text_finish(call->m, &texts[i]))
            return false;
    }
    return give(call, call->v[0]->type == call->v[1]->type &&
                          values_equal(call->m, &texts[0], &texts[1]));
}

const struct builtin engine_builtins[] = {
    { "IUdonEventReceiver.RequestSerialization any", do_nothing },
    { "Animator.SetTrigger|ResetTrigger|Play ...", do_nothing },
    { "VRCPlayerApi.UseAttachedStation|UseLegacyLocomotion|Immobilize|EnablePickups|"
      "PlayHapticEventInHand ...",
      do_nothing },
    { "VRCPickup|VRCStation|VRCAvatarPedestal.Drop|UseStation|ExitStation|SetAvatarUse ...",
      do_nothing },
    { "Camera|CustomRenderTexture|ParticleSystem.SetReplacementShader|Initialize|Emit ...",
      do_nothing },
    { "VRCSDK3StringLoadingVRCStringDownloader|UnityAINavigationNavMeshSurface.LoadUrl|"
      "BuildNavMesh ...",
      do_nothing },
    { "Debug.DrawLine|DrawRay ...", do_nothing },
    { "any.SetValueWithoutNotify|SetIsOnWithoutNotify|SetTextWithoutNotify any any", set_quietly },
    { "VRCShader|Animator.PropertyToID|StringToHash String Int32", name_to_id },
    { "Renderer.GetPropertyBlock|SetPropertyBlock any any", pass_block },
    { "VRCUrl.get_Empty VRCUrl", get_empty_url },
    { "VRCUrl.IsNullOrEmpty VRCUrl Boolean", is_url_empty },
    { "VRCUrl.Equals VRCUrl any Boolean", are_urls_equal },
    { 0 },
};
