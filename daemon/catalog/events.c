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

struct udon_events events_of(struct arena *arena, const struct image *image)
{
    (void)arena;
    (void)image;
    return events_built_in();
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
