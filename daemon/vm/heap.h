/* heap.h: the values that a program starts with. A later source replaces an earlier one's. */
#ifndef VM_HEAP_H
#define VM_HEAP_H

#include "vm/machine.h"

struct heap_loader {
    struct machine *machine;
    bool *is_given; /* for each symbol: by the heap file or --set */
};

struct heap_loader heap_loader_for(struct machine *m);

/* The index of a variable; the failure names the nearest one. */
enum status heap_find(const struct machine *m, struct str name, uint32_t *symbol,
                      struct error *err);

enum status heap_load_file(struct heap_loader *loader, const char *path, struct error *err);
enum status heap_assign(struct heap_loader *loader, struct str assignment, struct error *err);

/* Gives every other variable the value in its declaration. Where that is a compiler's placeholder,
 * a constant is refused and a field is listed. */
void heap_finish(struct heap_loader *loader, diagnostic_vec *refusals, str_vec *guessed_fields);

#endif
