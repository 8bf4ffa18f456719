/* placeholders.h: the variables whose real values a compiler puts in after assembly. */
#ifndef VM_PLACEHOLDERS_H
#define VM_PLACEHOLDERS_H

#include "lang/uasm/program.h"

enum placeholder {
    PLACEHOLDER_NONE,
    PLACEHOLDER_CONSTANT,
    PLACEHOLDER_FIELD, /* the text does not show whether it has an initializer */
};

/* One for each symbol, in the arena. */
const enum placeholder *placeholders_find(struct arena *arena, const struct image *image,
                                          const struct uasm_program *program);

#endif
