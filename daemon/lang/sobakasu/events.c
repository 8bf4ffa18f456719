#include "lang/sobakasu/events.h"

/* clang-format off */
#define PLAYER { { "player", "VRCPlayerApi" } }
#define INPUT(type) { { "value", type }, { "args", "UdonInputEventArgs" } }
#define MIDI(last) { { "channel", "i32" }, { "number", "i32" }, { last, "i32" } }

const struct event sbk_events[] = {
    { "start" }, { "update" }, { "late_update" }, { "fixed_update" }, { "post_late_update" },
    { "interact" }, { "enable", true }, { "disable", true }, { "destroy", true },
    { "pickup", true }, { "drop", true }, { "pickup_use_down", true }, { "pickup_use_up", true },
    { "pre_serialization", true }, { "deserialization", true },
    { "post_serialization", true, { { "result", "SerializationResult" } } },
    { "video_end", true }, { "video_loop", true }, { "video_pause", true }, { "video_play", true },
    { "video_start", true }, { "video_ready", true },
    { "video_error", true, { { "videoError", "VideoError" } } },
    { "player_joined", true, PLAYER }, { "player_left", true, PLAYER },
    { "player_respawn", true, PLAYER }, { "player_particle_collision", true, PLAYER },
    { "player_trigger_enter", true, PLAYER }, { "player_trigger_stay", true, PLAYER },
    { "player_trigger_exit", true, PLAYER }, { "player_collision_enter", true, PLAYER },
    { "player_collision_stay", true, PLAYER }, { "player_collision_exit", true, PLAYER },
    { "station_entered", true, PLAYER }, { "station_exited", true, PLAYER },
    { "ownership_transferred", true, PLAYER },
    { "ownership_request", true,
      { { "requester", "VRCPlayerApi" }, { "newOwner", "VRCPlayerApi" } }, "bool" },
    { "input_jump", false, INPUT("bool") }, { "input_use", false, INPUT("bool") },
    { "input_grab", false, INPUT("bool") }, { "input_drop", false, INPUT("bool") },
    { "input_move_horizontal", false, INPUT("f32") }, { "input_move_vertical", false, INPUT("f32") },
    { "input_look_horizontal", false, INPUT("f32") }, { "input_look_vertical", false, INPUT("f32") },
    { "controller_collider_hit_player", true, { { "hit", "ControllerColliderPlayerHit" } } },
    { "midi_note_on", false, MIDI("velocity") }, { "midi_note_off", false, MIDI("velocity") },
    { "midi_control_change", false, MIDI("value") },
    { "image_load_success", true, { { "result", "IVRCImageDownload" } } },
    { "image_load_error", true, { { "result", "IVRCImageDownload" } } },
    { "string_load_success", true, { { "result", "IVRCStringDownload" } } },
    { "string_load_error", true, { { "result", "IVRCStringDownload" } } },
    { NULL },
};

/* Unity sends these, and the compiler refuses them. */
static const char *const unsupported[] = {
    "trigger_enter", "trigger_stay", "trigger_exit", "trigger_enter_2d", "trigger_stay_2d",
    "trigger_exit_2d", "collision_enter", "collision_stay", "collision_exit", "collision_enter_2d",
    "collision_stay_2d", "collision_exit_2d", "animator_ik", "animator_move", "audio_filter_read",
    "became_visible", "became_invisible", "controller_collider_hit", "draw_gizmos",
    "draw_gizmos_selected", "joint_break", "joint_break_2d", "mouse_down", "mouse_drag",
    "mouse_enter", "mouse_exit", "mouse_over", "mouse_up", "mouse_up_as_button",
    "particle_collision", "particle_trigger", "post_render", "pre_cull", "pre_render",
    "render_image", "render_object", "transform_children_changed", "transform_parent_changed",
    "validate", "will_render_object", "reset",
};
/* clang-format on */

const char *const sbk_event_types[] = {
    "VRC.SDKBase.VRCPlayerApi",
    "VRC.Udon.Common.UdonInputEventArgs",
    "VRC.Udon.Common.SerializationResult",
    "VRC.SDK3.ControllerColliderPlayerHit",
    "VRC.SDK3.Components.Video.VideoError",
    "VRC.SDK3.Image.IVRCImageDownload",
    "VRC.SDK3.StringLoading.IVRCStringDownload",
    NULL,
};

static bool is_spelling_of(struct str written, const char *name)
{
    if (!written.len || written.ptr[0] >= 'a')
        return str_is(written, name);
    str_strip_prefix(&written, STR("On"));
    for (size_t i = 0; i < written.len; i++, name++) {
        name += *name == '_';
        if (!*name || ascii_lower(written.ptr[i]) != *name)
            return false;
    }
    return !*name;
}

const struct event *sbk_event_named(struct str name)
{
    for (const struct event *event = sbk_events; event->name; event++)
        if (is_spelling_of(name, event->name))
            return event;
    return NULL;
}

bool sbk_event_is_unsupported(struct str name)
{
    for (size_t i = 0; i < COUNT_OF(unsupported); i++)
        if (is_spelling_of(name, unsupported[i]))
            return true;
    return false;
}

bool sbk_is_handled_elsewhere(const struct decl *handler, const struct event *event, uint32_t end)
{
    const struct decl *other =
        handler->parent ? handler->parent->members : handler->module->syntax.declarations;
    for (; other && other->span.start < end; other = other->next)
        if (other != handler && other->kind == DECL_EVENT &&
            is_spelling_of(other->name, event->name))
            return true;
    return false;
}

struct str sbk_event_name(struct arena *arena, const struct event *event, bool is_capitalized)
{
    if (!is_capitalized)
        return str_from(event->name);
    struct buf name = { .arena = arena };
    buf_puts(&name, event->has_on ? "On" : "");
    for (const char *p = event->name; *p; p++)
        if (*p != '_')
            buf_putc(&name, (char)(p == event->name || p[-1] == '_' ? *p - 'a' + 'A' : *p));
    return buf_str(&name);
}

struct str sbk_event_type_named(struct str short_name)
{
    for (const char *const *type = sbk_event_types; *type; type++)
        if (str_is(short_name, strrchr(*type, '.') + 1))
            return str_from(*type);
    return STR("");
}
