/* slots.c: the type that holds a value in Udon, and whether the assembler knows it. */
#include "catalog/events.h"
#include "catalog/supplement.h"
#include "resolve/declare.h"
#include "resolve/replacements.h"
#include "resolve/udonsharp/judge.h"

const struct unity_types *unity_types(struct resolver *r)
{
    if (r->unity_types)
        return r->unity_types;
    const struct unity_types types = {
        .object = type_by_runtime_name(r, STR("UnityEngine.Object")),
        .component = type_by_runtime_name(r, STR("UnityEngine.Component")),
        .game_object = type_by_runtime_name(r, STR("UnityEngine.GameObject")),
        .behaviour = type_by_runtime_name(r, STR("UnityEngine.Behaviour")),
        .tmp_text = type_by_runtime_name(r, STR("TMPro.TMP_Text")),
        .udon_behaviour = type_by_runtime_name(r, STR("VRC.Udon.UdonBehaviour")),
        .udonsharp_behaviour = type_by_runtime_name(r, STR(UDON_SHARP_BEHAVIOUR)),
    };
    return r->unity_types = arena_copy(resolver_lasting(r), &types, sizeof types);
}

bool is_source_type(const struct resolver *r, type_id type)
{
    type_id definition = type_definition_id(r, type);
    return definition != NO_ID && definition >= r->image->count.definitions;
}

bool udonsharp_is_behaviour(struct resolver *r, type_id type)
{
    type_id base = unity_types(r)->udonsharp_behaviour;
    return type == base || (is_source_type(r, type) && type_has_supertype(r, type, base));
}

/* A world uses the subclass that VRCSDK3.dll has for a component of VRC.SDKBase, as VRCPickup for
 * VRC_Pickup. Both video players are known only by their base. */
static type_id remap(struct resolver *r, type_id type)
{
    if (type >= r->image->count.definitions)
        return type;
    struct str name = type_get(r, type).name;
    if (!str_strip_prefix(&name, STR("VRC.SDK")))
        return type;
    if (str_is(name, "3.Video.Components.VRCUnityVideoPlayer") ||
        str_is(name, "3.Video.Components.AVPro.VRCAVProVideoPlayer"))
        return r->image->definitions[type].base;
    if (!str_strip_prefix(&name, STR("Base.VRC")) ||
        !type_has_supertype(r, type, unity_types(r)->component))
        return type;

    str_strip_prefix(&name, STR("_"));
    type_id derived =
        type_by_runtime_name(r, arena_concat(r->arena, STR("VRC.SDK3.Components.VRC"), name));
    return derived != NO_ID && r->image->definitions[derived].base == type ? derived : type;
}

static type_id or_error(struct resolver *r, type_id type)
{
    return type == NO_ID ? type_special(r, KIND_ERROR) : type;
}

static type_id array_slot(struct resolver *r, type_id element)
{
    const struct unity_types *unity = unity_types(r);
    if (cs_array_element(r, element) != NO_ID)
        return type_array(r, TYPE_OBJECT);
    type_id slot = udonsharp_slot_type(r, element);
    if (cs_fits_anything(r, slot) || cs_array_element(r, slot) != NO_ID)
        return slot;
    return type_array(r, slot == unity->udon_behaviour ? or_error(r, unity->component) : slot);
}

type_id udonsharp_slot_type(struct resolver *r, type_id type)
{
    if (type < WELL_KNOWN_TYPE_COUNT)
        return type;
    if (cs_array_element(r, type) != NO_ID)
        return array_slot(r, cs_array_element(r, type));
    if (cs_is_null(r, type))
        return TYPE_OBJECT;
    if (cs_is_type_parameter(r, type) || !cs_has_known_supertypes(r, type))
        return type_special(r, KIND_ERROR);
    if (udonsharp_is_behaviour(r, type))
        return or_error(r, unity_types(r)->udon_behaviour);
    if (!is_source_type(r, type))
        return remap(r, type);
    type_id underlying = cs_enum_underlying(r, type);
    return underlying != NO_ID ? underlying : type_array(r, TYPE_OBJECT);
}

type_id judge_actual(const struct judge *j, type_id type)
{
    const struct udonsharp_instance *instance = j->instance;
    return instance ? type_instantiate(j->r, type, instance->parameters, instance->arguments)
                    : type;
}

type_id judge_slot(const struct judge *j, type_id type)
{
    return udonsharp_slot_type(j->r, judge_actual(j, type));
}

/* The start of a message; NULL if nothing is known against the type. */
static const char *objection_to(struct resolver *r, type_id type)
{
    type_id slot = udonsharp_slot_type(r, type);
    if (cs_fits_anything(r, slot) || (type_get(r, slot).flags & TYPE_IS_OPEN))
        return NULL;
    if (cs_nullable_underlying(r, slot) != NO_ID)
        return "UdonSharp has no nullable value types, such as ";
    if (supplement_slot_type(r->image, type_token(r, slot)) == SLOT_REFUSED)
        return "Udon cannot hold a value of the type ";
    return NULL;
}

void judge_type(struct judge *j, type_id type)
{
    struct resolver *r = j->r;
    type = judge_actual(j, type);
    if (type <= TYPE_DECIMAL || id_table_find(&r->memos.slots, id_pair(0, type)) ||
        judge_has_refused(j))
        return;

    const char *objection = objection_to(r, type);
    if (objection) {
        struct str instead = j->verdict.replacement = replacement_for_type(r, type);
        judge_rule(j, UDONSHARP_NO_SLOT_TYPE, "%s%s%s%.*s", objection, cs_type_name(r, type),
                   instead.len ? "; " : "", STR_ARG(instead));
    } else if (r->lasting) {
        id_table_insert(r->lasting, &r->memos.slots, id_pair(0, type));
    }
}

struct udonsharp_verdict udonsharp_judge_type(struct resolver *r, type_id type)
{
    struct judge j = judge_alone(r);
    judge_type(&j, type);
    return j.verdict;
}
