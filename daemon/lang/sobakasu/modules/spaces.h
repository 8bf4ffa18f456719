/* spaces.h: the catalog's namespaces, for completion and for near misses. */
#ifndef SOBAKASU_MODULES_SPACES_H
#define SOBAKASU_MODULES_SPACES_H

#include "lang/sobakasu/modules/library.h"

/* A namespace, or a type, which may hold nested ones. */
struct clr_space {
    struct str name;
    type_id type;    /* NO_ID for a namespace */
    bool is_exposed; /* it, or some type within it */
    struct clr_space *first_child, *next;
};

/* By dotted name; the empty name is the root. NULL if the catalog has nothing there. */
const struct clr_space *sbk_clr_space(struct library *library, struct str dotted);

#endif
