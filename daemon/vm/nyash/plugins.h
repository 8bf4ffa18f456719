/* plugins.h: the externs that plugins and Python mocks supply. */
#ifndef NYASH_PLUGINS_H
#define NYASH_PLUGINS_H

#include "vm/callee.h"

struct plugins *plugins_new(struct machine *m);

/* Both lists are paths from the command line; nothing else ever names a library. */
enum status plugins_load(struct plugins *plugins, str_vec libraries, str_vec mocks,
                         struct error *err);

/* Sets the callee's function if a mock or else a plugin has it. False, with the reason in the
 * machine's `fault`, if one has it but cannot be called with these operands. */
bool plugins_bind(struct plugins *plugins, struct callee *callee);

/* After the machine has closed and released its objects. */
void plugins_close(struct plugins *plugins);

#endif
