/* yukata_member.h: one member's stub and the call that registers it.
 *
 * A stub is a static method over Variable slots: the result, the receiver, then the arguments.
 */
#ifndef DERIVE_YUKATA_MEMBER_H
#define DERIVE_YUKATA_MEMBER_H

#include "base/buf.h"
#include "catalog/image.h"

/* Why no Variable can hold a value of the type; NULL if one can. */
const char *yukata_type_obstacle(const struct image *image, type_id type);

/* Why an exposed member cannot be bound; NULL if it can. */
const char *yukata_member_obstacle(const struct image *image, member_id id);

/* A const or static readonly field, which is registered by its value and has no stub. */
bool yukata_is_constant(const struct image *image, member_id id);

/* The member's name in .NET: ctor, get_x, op_Addition. */
void yukata_put_member_name(struct buf *out, const struct image *image, member_id id);

/* Each of these writes one line, without its indentation and its end. */
void yukata_put_stub(struct buf *out, const struct image *image, member_id id, struct str stub);
/* `stub` is the expression that names it: with an & for IL2CPP. */
void yukata_put_registration(struct buf *out, const struct image *image, member_id id,
                             struct str stub);
void yukata_put_constant(struct buf *out, const struct image *image, type_id owner, type_id type,
                         struct str name);

#endif
