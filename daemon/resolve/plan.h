/* plan.h: what to push before an EXTERN, in order. This is what the SDK pops, under any rules. */
#ifndef RESOLVE_PLAN_H
#define RESOLVE_PLAN_H

#include "resolve/types.h"

enum operand_role { ROLE_INSTANCE, ROLE_ARGUMENT, ROLE_TYPE, ROLE_RESULT };
enum operand_direction { DIRECTION_IN, DIRECTION_OUT, DIRECTION_INOUT };

extern const char *const operand_role_names[ROLE_RESULT + 1];
extern const char *const operand_direction_names[DIRECTION_INOUT + 1];

struct operand {
    enum operand_role role;
    enum operand_direction direction;
    struct str name;
    type_id type;
};

struct plan {
    struct operand *operands;
    size_t count;
};

/* Receiver, parameters, a System.Type for each type parameter that no parameter mentions, result.
 * Without `type_arguments` the method's type parameters stay as they are. */
struct plan plan_for_member(struct resolver *r, member_id id, type_id receiver,
                            struct type_list type_arguments);

struct plan plan_for_extern(struct resolver *r, extern_id id);

/* Whether that layout is a guess from the signature's text. */
bool extern_is_inferred(const struct image *image, extern_id id);

/* The real signatures closest to one that does not exist, best first. */
str_vec extern_suggestions(const struct resolver *r, struct str signature);

#endif
