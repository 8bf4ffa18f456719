/* value_json.h: values as JSON, in heap files, in --json output and on the way to mocks.
 *
 * Where the place does not tell a value's type, it is {"$type": "SystemByte", "$value": 7}. A
 * foreign object is its fields; on the way to a mock "$id" tells which one it is, and a mock names
 * the ones that it makes by "$key".
 */
#ifndef VM_VALUE_JSON_H
#define VM_VALUE_JSON_H

#include "protocol/json_writer.h"
#include "vm/machine.h"

/* Reads a value that fits `type`. A failure leaves its reason in the machine's `fault`. */
bool value_read(struct machine *m, const json_t *json, type_id type, struct value *out);

/* The same for a value written as bare text, which a NUL follows. */
bool value_read_text(struct machine *m, struct str text, type_id type, struct value *out);

/* And for a number: 7, 0xFF, 28u or 1.5f. */
bool value_read_literal(struct machine *m, struct str text, type_id type, struct value *out);

/* And for a Boolean, Int64 or Double, which may become any number or enum that holds it. */
bool value_read_number(struct machine *m, struct value number, type_id type, struct value *out);

enum audience {
    FOR_PEOPLE,
    FOR_MOCKS,
    FOR_SCENARIOS /* names for objects and enums, and no types */
};

/* `type` is that of the value's place. */
void value_write(struct machine *m, struct json_writer *w, const struct value *value, type_id type,
                 enum audience audience);

#endif
