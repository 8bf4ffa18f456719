/* events.h: the events that a behavior can handle with `on`. */
#ifndef SOBAKASU_EVENTS_H
#define SOBAKASU_EVENTS_H

#include "lang/sobakasu/library.h"

enum { EVENT_PARAMETER_LIMIT = 3 };

struct event_parameter {
    const char *name, *type; /* NULL after the last */
};

struct event {
    const char *name;
    bool has_on; /* Unity and the earlier spelling say OnEnable, but Start */
    struct event_parameter parameters[EVENT_PARAMETER_LIMIT + 1];
    const char *result; /* or NULL */
};

extern const struct event sbk_events[]; /* ends with a NULL name */

/* Both take either spelling: player_joined or OnPlayerJoined. */
const struct event *sbk_event_named(struct str name);
bool sbk_event_is_unsupported(struct str name);

/* Whether another `on` beside `handler`, starting before the offset `end`, is for that event. */
bool sbk_is_handled_elsewhere(const struct decl *handler, const struct event *event, uint32_t end);

struct str sbk_event_name(struct arena *arena, const struct event *event, bool is_capitalized);

/* The types of events' parameters, which need no import: full .NET names, ending with NULL. */
extern const char *const sbk_event_types[];
struct str sbk_event_type_named(struct str short_name); /* or empty */

#endif
