/* subject.h: what stands at a place in a file. */
#ifndef UDONSHARP_IDE_SUBJECT_H
#define UDONSHARP_IDE_SUBJECT_H

#include "lang/udonsharp/check/body.h"

typedef VEC(const struct us_node *) us_node_vec;

/* The nodes that touch an offset, from `root` inward. Of two neighbours it takes the later. */
us_node_vec us_nodes_at(struct arena *arena, const struct us_node *root, uint32_t offset);

struct us_subject {
    struct us_file *file;
    struct span span;
    struct us_fact fact;            /* US_MEANS_ERROR if nothing is there */
    const struct us_member *member; /* the source's member that is named or declared; or NULL */
    bool is_declaration;
};

struct us_subject us_subject_at(const struct analysis *a, uint32_t offset);

/* Where names are looked up at an offset outside bodies. */
struct us_site us_site_at(struct us_compilation *c, const struct us_file *file, uint32_t offset);

#endif
