/* events.h: Udon's events as Sobakasu's `on` takes them. */
#ifndef SOBAKASU_CHECK_EVENTS_H
#define SOBAKASU_CHECK_EVENTS_H

#include "catalog/events.h"
#include "lang/sobakasu/modules/library.h"

/* NULL unless the compiler takes the name after `on`. */
const struct udon_event *sbk_event_named(struct str name);

/* The types of events' parameters need no import. NO_ID for any other name. */
type_id sbk_event_type_named(struct library *library, struct str short_name);

/* How a parameter's or a result's type is written: VRCPlayerApi, bool. */
struct str sbk_event_type_name(const char *type);

/* `(state, player: VRCPlayerApi)` and the result, if there is any of it. */
void sbk_append_event_signature(struct buf *out, const struct udon_event *event, bool takes_state);

#endif
