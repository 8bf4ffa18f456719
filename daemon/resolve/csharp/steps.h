/* steps.h: the externs with which Udon performs a C# conversion. */
#ifndef RESOLVE_CSHARP_STEPS_H
#define RESOLVE_CSHARP_STEPS_H

#include "resolve/csharp/conversions.h"
#include "resolve/query.h"

/* { 0 } is the empty route. */
struct cs_route {
    VEC(struct conversion) steps; /* their operands are not set */
    struct str obstacle;          /* if not empty, the step for which Udon has no extern */
};

/* Each appends to the route. */
void cs_route_add(struct resolver *r, struct cs_route *route, struct cs_conversion conversion);
void cs_route_add_built_in(struct resolver *r, struct cs_route *route, type_id from, type_id to);

/* Warns where the steps do not behave as the C# conversion does. */
void cs_route_warn(struct resolver *r, const struct cs_route *route, struct resolution *answer);

#endif
