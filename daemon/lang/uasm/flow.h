/* flow.h: which types a variable can hold when an instruction reads it.
 *
 * A variable's declared type is only that of its first value: COPY and externs replace the type
 * with the value. Whatever is not known counts as fitting.
 */
#ifndef UASM_FLOW_H
#define UASM_FLOW_H

#include "lang/uasm/stack.h"

struct uasm_flow;

/* `types` has each symbol's declared type. The result lives in the stack's arena. */
struct uasm_flow *uasm_follow_values(struct uasm_stack *stack, const type_id *types);

/* A value that does not fit. */
struct uasm_misfit {
    type_id type;    /* NO_ID if there is none */
    uint32_t writer; /* the instruction that put it in the variable; NO_ID for its first value */
};

/* One such value, if no path brings the variable to `reader` with one that may be a `wanted`. */
struct uasm_misfit uasm_find_misfit(struct uasm_flow *flow, uint32_t symbol, uint32_t reader,
                                    type_id wanted);

/* Whether a COPY may give the variable another type than its declared one, as a cast does. */
bool uasm_is_cast(const struct uasm_flow *flow, uint32_t symbol);

#endif
