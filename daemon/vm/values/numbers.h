/* numbers.h: converting, reading and writing numbers as Mono does in the invariant culture. */
#ifndef VM_NUMBERS_H
#define VM_NUMBERS_H

#include "base/buf.h"
#include "vm/value.h"

#define OUT_OF_RANGE_TEXT "The value is out of its type's range"
#define MALFORMED_TEXT "The text is not a value of that type"
#define NO_CHAR_TEXT "A Char converts only to and from integers"

/* In these two, out->type is a primitive and says what is wanted. Each gives NULL, or why it cannot
 * be done; *out is then unchanged. `text` is followed by a NUL. */
const char *number_convert(const struct value *primitive, struct value *out); /* System.Convert */
const char *number_parse(struct str text, struct value *out);

/* ToString(format) of an integer or real. False if the format is wrong or not built in. */
bool number_format(struct buf *out, const struct value *number, struct str format);

#endif
