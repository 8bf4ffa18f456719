/* behaviours.c: one UdonBehaviour's externs on another, or on itself. */
#include "vm/world/behaviours.h"
#include "vm/builtins/builtins.h"
#include "vm/values/named.h"
#include "vm/world/clock.h"
#include "vm/world/players.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

enum network_target { TARGET_ALL, TARGET_OWNER, TARGET_OTHERS, TARGET_SELF };

/* The first operand's; NULL after a halt. Udon lets a destroyed one be called, to no effect. */
static struct behaviour *behaviour_of(const struct call *call)
{
    const struct entity *entity = entity_if_any(call->m, call->v[0]);
    if (require_object(call, 0) && !(entity && entity->behaviour))
        (void)stop(call->m, "%s has no program; give it one under a scenario's \"behaviours\"",
                   label_of(call->m, call->v[0]).ptr);
    return entity ? entity->behaviour : NULL;
}

static const struct entry_point *event_of(const struct call *call,
                                          const struct behaviour *behaviour)
{
    return program_event(behaviour->runner.program, text_operand(call, 1));
}

static uint32_t variable_of(const struct call *call, const struct behaviour *behaviour)
{
    return behaviour->entity->is_destroyed
               ? NO_ID
               : program_variable(behaviour->runner.program, text_operand(call, 1));
}

static bool send_now(const struct call *call)
{
    struct behaviour *behaviour = behaviour_of(call);
    if (behaviour)
        behaviour_run(call->m->world, behaviour, event_of(call, behaviour));
    return behaviour != NULL;
}

static bool send_later(const struct call *call)
{
    struct behaviour *behaviour = behaviour_of(call);
    if (!behaviour || !require_up_to(call, 3, PHASE_COUNT - 1))
        return false;
    struct delayed delayed = { behaviour, event_of(call, behaviour),
                               .phase = (enum phase)call->v[3]->integer,
                               .counts_frames = call->v[2]->type == TYPE_I32 };
    return !delayed.event || clock_schedule(call->m->world, delayed, value_real(call->v[2]));
}

/* Only what reaches the sender runs. VRChat logs a refused event, and the sender goes on. */
static bool send_to_network(const struct call *call)
{
    struct world *world = call->m->world;
    struct behaviour *behaviour = behaviour_of(call);
    struct value arguments[OPERAND_LIMIT];
    if (!behaviour)
        return false;
    int64_t target = call->v[1]->integer;
    if (target == TARGET_OTHERS ||
        (target == TARGET_OWNER && owner_of(world, behaviour->entity->node) != world->local_player))
        return true;
    for (size_t i = 3; i < call->count; i++)
        arguments[i - 3] = *call->v[i];
    return behaviour_receive(world, behaviour, world->local_player, text_operand(call, 2),
                             arguments, call->count - 3) ||
           log_error(call->m, str_from(call->m->fault.message));
}

static bool request_serialization(const struct call *call)
{
    struct value *owner;
    const struct entity *entity = entity_if_any(call->m, call->v[0]);
    if (entity && entity->behaviour)
        entity->behaviour->wants_serialization = true;
    return require_owner(call, &owner);
}

static bool get_variable(const struct call *call)
{
    struct behaviour *behaviour = behaviour_of(call);
    if (!behaviour)
        return false;
    uint32_t variable = variable_of(call, behaviour);
    if (is_called(call, "GetProgramVariableType"))
        return variable == NO_ID ||
               type_value(call->m, behaviour->runner.program->variables.items[variable].type,
                          call->result);
    if (variable != NO_ID)
        *call->result = behaviour->runner.slots[variable];
    return true;
}

static bool set_variable(const struct call *call)
{
    struct behaviour *behaviour = behaviour_of(call);
    uint32_t variable = behaviour ? variable_of(call, behaviour) : NO_ID;
    if (variable != NO_ID)
        behaviour_set(call->m->world, behaviour, variable, *call->v[2]);
    return behaviour != NULL;
}

static bool get_caller(const struct call *call)
{
    const struct player *caller = call->m->world->calling_player;
    if (result_type(call) == TYPE_BOOL)
        return give(call, caller != NULL);
    *call->result = caller ? caller->entity->self : (struct value){ 0 };
    return true;
}

/* It is false until someone sets it, as it has no place in the Inspector. */
static bool get_disable_interactive(const struct call *call)
{
    bool is_set;
    return property_find(call->m, call->v[0], STR("DisableInteractive"), TYPE_BOOL, call->result,
                         &is_set);
}

#define NETWORK_CALLING "VRCSDK3UdonNetworkCallingNetworkCalling"

const struct builtin behaviour_builtins[] = {
    { "IUdonEventReceiver.SendCustomEvent any String", send_now, .causes_events = true },
    { "IUdonEventReceiver.SendCustomEventDelayed* any String primitive enum", send_later },
    { "IUdonEventReceiver|" NETWORK_CALLING ".SendCustomNetworkEvent any enum String ...",
      send_to_network, .causes_events = true },
    { "IUdonEventReceiver.GetProgramVariable|GetProgramVariableType any String any", get_variable },
    { "IUdonEventReceiver.SetProgramVariable any String Object", set_variable,
      .causes_events = true },
    { "IUdonEventReceiver.RequestSerialization any", request_serialization },
    { "IUdonEventReceiver.get_DisableInteractive any Boolean", get_disable_interactive },
    { NETWORK_CALLING ".get_CallingPlayer|get_InNetworkCall any", get_caller },
    { 0 },
};
