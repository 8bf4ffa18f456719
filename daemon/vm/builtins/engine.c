/* engine.c: the rest of the engine, where that is more than a stored property. */
#include "vm/builtins/builtins.h"
#include "vm/values/compare.h"
#include "vm/values/named.h"
#include "vm/values/text.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

#define ZLIB_CONST
#include <zlib.h>

/* What these do happens outside the world, so all there is to know of one is that it was called. */
static bool do_nothing(const struct call *call)
{
    struct value *owner;
    return require_owner(call, &owner);
}

enum quiet_property { QUIET_VALUE, QUIET_IS_ON, QUIET_TEXT };

static bool set_quietly(const struct call *call)
{
    static const struct str keys[] = { STR_INIT("value"), STR_INIT("isOn"), STR_INIT("text") };
    struct value *owner;
    return require_owner(call, &owner) &&
           property_store(call->m, owner, keys[variant_of(call)], *call->v[1]);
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
    if ((!is_set || !own.object) && !(new_blank(m, operand_type(call, 1), &own) &&
                                      property_store(m, call->v[0], STR("GetPropertyBlock"), own)))
        return false;
    const struct object *given = call->v[1]->object ? call->v[1]->object : &(struct object){ 0 };
    return is_read ? properties_copy(m, own.object, call->v[1]->object)
                   : properties_copy(m, given, own.object);
}

static bool get_empty_url(const struct call *call)
{
    return object_by_name(call->m, STR(""), result_type(call), call->result);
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
    { "any.SetValueWithoutNotify any any", set_quietly, .variant = QUIET_VALUE },
    { "any.SetIsOnWithoutNotify any any", set_quietly, .variant = QUIET_IS_ON },
    { "any.SetTextWithoutNotify any any", set_quietly, .variant = QUIET_TEXT },
    { "VRCShader|Animator.PropertyToID|StringToHash String Int32", name_to_id },
    { "Renderer.GetPropertyBlock|SetPropertyBlock any any", pass_block },
    { "VRCUrl.get_Empty VRCUrl", get_empty_url },
    { "VRCUrl.IsNullOrEmpty VRCUrl Boolean", is_url_empty },
    { "VRCUrl.Equals VRCUrl any Boolean", are_urls_equal },
    { 0 },
};
