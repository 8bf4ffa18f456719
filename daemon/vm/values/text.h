/* text.h: strings, which are UTF-16 as in .NET, and the text of values. */
#ifndef VM_TEXT_H
#define VM_TEXT_H

#include "base/utf16.h"
#include "vm/machine.h"

/* Empty for null. */
static inline struct units units_of(const struct value *string)
{
    const struct object *object = string->object;
    return object ? (struct units){ object->units, object->length } : (struct units){ 0 };
}

/* These add to the machine's text, which is empty between externs. */
void text_add(struct machine *m, struct units units);
void text_repeat(struct machine *m, uint16_t unit, size_t count);

/* The value's ToString(format); nothing for null. Halts where only Unity knows that text. */
bool text_add_value(struct machine *m, const struct value *value, struct str format);

void text_add_utf8(struct machine *m, struct str text);

struct units text_so_far(const struct machine *m);

/* Moves the text into a new string. */
bool text_finish(struct machine *m, struct value *out);

bool string_from_utf8(struct machine *m, struct str text, struct value *out);

bool builder_of(struct machine *m, struct units content, struct value *out); /* a StringBuilder */

/* Arrays that share their items may be small and still be endless to write out. */
enum { SHOWN_BYTES_LIMIT = 256 << 20 };

/* For people: like ToString, but with an array's items and a foreign struct's fields. */
void value_describe(struct machine *m, struct buf *out, const struct value *value);

struct str enum_name(const struct machine *m, const struct value *value); /* empty if it has none */

#endif
