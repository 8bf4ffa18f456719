/* values.h: the initial values of heap variables. */
#ifndef UASM_VALUES_H
#define UASM_VALUES_H

#include "lang/uasm/program.h"

/* The assembler takes `this` for nearly any type, but a behaviour starts only with these. */
bool uasm_may_be_this(struct str type);

/* False, with a diagnostic added, if Udon's assembler would reject the variable's value. */
bool uasm_check_value(struct arena *arena, const struct uasm_program *program,
                      const struct uasm_symbol *variable, diagnostic_vec *out);

#endif
