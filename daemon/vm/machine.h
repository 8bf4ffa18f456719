/* machine.h: the state of one running program: its slots, and the objects that they lead to. */
#ifndef VM_MACHINE_H
#define VM_MACHINE_H

#include "lang/uasm/program.h"
#include "protocol/json.h"
#include "resolve/plan.h"
#include "vm/value.h"

enum {
    OBJECT_BYTES_LIMIT = 1 << 30, /* of all objects together */
    VALUE_NESTING_LIMIT = 32,     /* arrays inside arrays, when they are read or shown */
};

struct machine {
    struct arena *arena;
    const struct uasm_program *program;
    struct resolver resolver;
    type_id vector3;

    /* One of each for every symbol. */
    struct value *slots;
    type_id *slot_types;

    struct object *objects;
    size_t object_bytes, collect_at_bytes;
    VEC(struct value) shared; /* objects that the heap file or a mock may name again */
    struct map names;         /* of those in the heap file, to their indices in `shared` */

    struct buf text;    /* UTF-16 that is being put together */
    struct arena spare; /* for one extern call */

    void (*log)(FILE *stream, struct str line); /* for Debug.Log; its owner sets it */
    FILE *output;                               /* where that and a mock's print go */
    struct error fault;                         /* why it halted */
};

/* Every slot starts with its type's default value. A type that the catalog lacks is Object. */
void machine_open(struct machine *m, struct arena *arena, const struct image *image,
                  const struct uasm_program *program);
void machine_close(struct machine *m);

/* Gives false, for use after `return`. */
#define halt(m, ...) error_set(&(m)->fault, false, __VA_ARGS__)

enum form form_of(const struct machine *m, type_id type);
struct value default_value(const struct machine *m, type_id type);
bool value_fits(struct machine *m, const struct value *value, type_id type);
const char *type_name(const struct machine *m, type_id type); /* as Udon spells it */

/* .NET's Equals. Only mocks and plugins know what is in a foreign struct, so two of them cannot be
 * compared: require_comparable halts then. */
bool require_comparable(struct machine *m, const struct value *a, const struct value *b);
bool values_equal(const struct machine *m, const struct value *a, const struct value *b);

/* Those of a foreign object, until the next extern is called; NULL for a struct's default value. */
json_t *foreign_fields(struct machine *m, const struct value *value);

/* These halt when memory runs out. A new object is zeroed, and safe until the next collection. */
bool new_string(struct machine *m, size_t length, struct value *out);
bool new_array(struct machine *m, type_id type, size_t length, struct value *out);
bool new_foreign(struct machine *m, type_id type, struct str fields, struct value *out);

/* Keeps an object to the end and gives it a number, if it has none. */
uint32_t share_object(struct machine *m, const struct value *value);

/* Frees unreachable objects, if enough have been made since the last time. */
void collect_garbage(struct machine *m);

#endif
