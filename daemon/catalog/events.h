/* events.h: the events that Udon raises, stated once for every language and for the interpreter.
 *
 * An event is an exported entry point with a fixed name. Its arguments arrive in variables with
 * fixed names too, and its result goes in EVENT_RESULT_SYMBOL.
 */
#ifndef CATALOG_EVENTS_H
#define CATALOG_EVENTS_H

#include "base/arena.h"
#include "catalog/image.h"

#define EVENT_RESULT_SYMBOL "__returnValue"
#define UDON_SHARP_BEHAVIOUR "UdonSharp.UdonSharpBehaviour"

enum { UDON_EVENT_PARAMETER_LIMIT = 8 };

struct udon_event_parameter {
    const char *name;   /* as UdonSharp suggests it: player */
    const char *symbol; /* onPlayerJoinedPlayer */
    const char *type;   /* a runtime name, with [] for an array: VRC.SDKBase.VRCPlayerApi */
};

enum udon_event_flag {
    EVENT_IS_VIRTUAL = 1 << 0,      /* UdonSharpBehaviour declares it, so C# says `override` */
    EVENT_IS_IN_SOBAKASU = 1 << 1,  /* Sobakasu's compiler takes it after `on` */
    EVENT_IS_NEVER_RAISED = 1 << 2, /* compilers know OnVideoPlay, but Udon has no such event */
};

struct udon_event {
    const char *name;          /* OnPlayerJoined */
    const char *entry_point;   /* _onPlayerJoined */
    const char *sobakasu_name; /* player_joined */
    unsigned flags;            /* enum udon_event_flag */
    const char *summary;       /* whole sentences; empty for an event that is not built in */
    struct udon_event_parameter parameters[UDON_EVENT_PARAMETER_LIMIT]; /* then NULL names */
    const char *result; /* a type like a parameter's; or NULL */
};

struct udon_events {
    const struct udon_event *items;
    size_t count;
};

struct udon_events events_built_in(void);

/* Those, and after them the events of a newer SDK that `image` tells of. It allocates only then. */
struct udon_events events_of(struct arena *arena, const struct image *image);

enum event_spelling {
    EVENT_BY_NAME = 1 << 0,
    EVENT_BY_ENTRY_POINT = 1 << 1,
    EVENT_BY_SOBAKASU_NAME = 1 << 2,
    EVENT_BY_ANY_NAME = (1 << 3) - 1,
};

/* `spellings` holds bits of enum event_spelling. NULL if there is no such event. */
const struct udon_event *event_find(struct udon_events events, struct str name, unsigned spellings);

size_t event_parameter_count(const struct udon_event *event);

/* A parameter's or result's type as Udon spells it: VRCEconomyIProductArray. */
struct str event_type_token(struct arena *arena, const char *type);

/* And as an image has it; NO_ID if the image lacks it, as that of an older SDK may. */
type_id event_type_id(const struct image *image, const char *type);

#endif
