/* events.c: the table of events, and the ways into it. */
#include "catalog/events.h"

#include "catalog/mangle.h"

#define VIRTUAL EVENT_IS_VIRTUAL
#define SOBAKASU EVENT_IS_IN_SOBAKASU
#define NEVER_RAISED EVENT_IS_NEVER_RAISED

#define BOOL "System.Boolean"
#define INT "System.Int32"
#define FLOAT "System.Single"
#define PLAYER "VRC.SDKBase.VRCPlayerApi"
#define PRODUCT "VRC.Economy.IProduct"
#define INPUT_ARGS "VRC.Udon.Common.UdonInputEventArgs"

static const struct udon_event built_in[] = {
#include "catalog/events.def"
};

struct udon_events events_built_in(void)
{
    return (struct udon_events){ built_in, COUNT_OF(built_in) };
}

static const char *with_first_letter(struct arena *arena, const char *before, struct str name,
                                     bool is_upper)
{
    struct buf text = { .arena = arena };
    buf_puts(&text, before);
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        buf_putc(&text, (char)(i                   ? c
                               : !is_upper         ? ascii_lower(c)
                               : ascii_is_lower(c) ? c - 'a' + 'A'
                                                   : c));
    }
    return buf_str(&text).ptr;
}

/* OnVRCPlusMassGift is vrc_plus_mass_gift, and OnJointBreak2D is joint_break_2d. */
static const char *sobakasu_name_of(struct arena *arena, const char *name)
{
    if (name[0] == 'O' && name[1] == 'n' && ascii_is_upper(name[2]))
        name += 2;
    struct buf text = { .arena = arena };
    for (const char *at = name; *at; at++) {
        if (at > name && !ascii_is_lower(*at) &&
            (ascii_is_lower(at[-1]) || (ascii_is_upper(at[-1]) && ascii_is_lower(at[1]))))
            buf_putc(&text, '_');
        buf_putc(&text, ascii_lower(*at));
    }
    return buf_str(&text).ptr;
}

static struct udon_event event_from(struct arena *arena, const struct image *image,
                                    struct image_entry row)
{
    struct str name = image_str(image, row.key), rest = image_str(image, row.value);
    struct udon_event event = { name.ptr, with_first_letter(arena, "_", name, false),
                                sobakasu_name_of(arena, name.ptr), .summary = "" };
    type_id behaviour = event_type_id(image, UDON_SHARP_BEHAVIOUR);
    if (behaviour != NO_ID && image_own_members(image, behaviour, row.key).count)
        event.flags = EVENT_IS_VIRTUAL;
    struct str parameter, type;
    for (size_t i = 0; i < UDON_EVENT_PARAMETER_LIMIT && str_cut(rest, STR(" "), &parameter, &rest);
         i++) {
        str_cut(rest, STR(" "), &type, &rest);
        event.parameters[i] = (struct udon_event_parameter){
            arena_str(arena, parameter).ptr,
            with_first_letter(arena, event.entry_point + 1, parameter, true),
            arena_str(arena, type).ptr,
        };
    }
    return event;
}

struct udon_events events_of(struct arena *arena, const struct image *image)
{
    if (!image->count.events)
        return events_built_in();
    size_t count = COUNT_OF(built_in) + image->count.events;
    struct udon_event *events = arena_array(arena, struct udon_event, count);
    memcpy(events, built_in, sizeof built_in);
    for (uint32_t i = 0; i < image->count.events; i++)
        events[COUNT_OF(built_in) + i] = event_from(arena, image, image->events[i]);
    return (struct udon_events){ events, count };
}

const struct udon_event *event_find(struct udon_events events, struct str name, unsigned spellings)
{
    for (const struct udon_event *event = events.items; event < events.items + events.count;
         event++)
        if (((spellings & EVENT_BY_NAME) && str_is(name, event->name)) ||
            ((spellings & EVENT_BY_ENTRY_POINT) && str_is(name, event->entry_point)) ||
            ((spellings & EVENT_BY_SOBAKASU_NAME) && str_is(name, event->sobakasu_name)))
            return event;
    return NULL;
}

size_t event_parameter_count(const struct udon_event *event)
{
    size_t count = 0;
    while (count < UDON_EVENT_PARAMETER_LIMIT && event->parameters[count].name)
        count++;
    return count;
}

struct str event_type_token(struct arena *arena, const char *type)
{
    struct str name = str_from(type);
    bool is_array = str_strip_suffix(&name, STR("[]"));
    struct buf token = { .arena = arena };
    mangle_type_name(&token, name);
    buf_puts(&token, is_array ? "Array" : "");
    return buf_str(&token);
}

type_id event_type_id(const struct image *image, const char *type)
{
    struct str name = str_from(type);
    bool is_array = str_strip_suffix(&name, STR("[]"));
    struct range rows = IMAGE_LOOKUP(image, types_by_name, image_find_string(image, name));
    if (!rows.count)
        return NO_ID;
    type_id id = image->types_by_name[rows.first].value;
    return is_array ? image->types[id].array : id;
}
