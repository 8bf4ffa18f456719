/* heap.h: the values that a behaviour starts with. A later source replaces an earlier one's. */
#ifndef VM_HEAP_H
#define VM_HEAP_H

#include "vm/world/world.h"

/* All of an asset's values; of assembly text, only `this`. False if it halts. */
bool heap_begin(struct behaviour *behaviour);

/* What a heap file, --set or a scenario gives, before anything runs. */
struct heap_loader {
    struct behaviour *behaviour;
    bool *is_given; /* for each variable */
};

struct heap_loader heap_loader_for(struct behaviour *behaviour);

enum status heap_load_json(struct heap_loader *loader, const json_t *values, struct error *err);
enum status heap_load_file(struct heap_loader *loader, const char *path, struct error *err);
enum status heap_assign(struct heap_loader *loader, struct str assignment, struct error *err);

/* Gives every other variable of assembly text the value in its declaration. Where that is a
 * compiler's placeholder, a constant is refused and a field is listed. */
void heap_finish(struct heap_loader *loader, diagnostic_vec *refusals, str_vec *guessed_fields);

/* In place of those, for a copy of a behaviour: only the original knows what its text lacks. */
void heap_finish_copy(struct behaviour *copy, const struct behaviour *original);

#endif
