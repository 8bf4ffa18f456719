/* boxes.h: a plugin's boxes as Udon types, and their methods as externs. */
#ifndef NYASH_BOXES_H
#define NYASH_BOXES_H

#include "vm/callee.h"
#include "vm/nyash/library.h"

struct box_host {
    struct library library;
    /* The bytes of a nyash_handle to its record. A box's type with instance 0 is the key of the one
     * instance that its static externs are called on. */
    struct map instances;
};

bool boxes_have(const struct box_host *host, str_vec names); /* one with any of the names */

/* As plugins_bind. */
bool boxes_bind(struct machine *m, struct box_host *host, struct callee *callee);

#endif
