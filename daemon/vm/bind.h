/* bind.h: finds the code for each extern of a program, before any of it runs. */
#ifndef VM_BIND_H
#define VM_BIND_H

#include "vm/callee.h"

struct policy;
struct plugins;

/* One callee for each of the program's signatures. It is usable only if nothing is added to
 * `refusals`, which gets every extern that is unknown, denied or not supplied. */
const struct callee *bind_externs(struct machine *m, const struct policy *policy,
                                  struct plugins *plugins, diagnostic_vec *refusals);

#endif
