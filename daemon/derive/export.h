/* export.h: a strictly valid catalog of format 2, cut down to some types and all that they need. */
#ifndef DERIVE_EXPORT_H
#define DERIVE_EXPORT_H

#include "derive/cut.h"

struct export_result {
    struct str json;
    size_t type_count, member_count;
    omission_vec dropped; /* by the policy */
};

/* Takes names, and fails, as cut_make does. The result lives in the arena. */
enum status catalog_export(struct arena *arena, const struct image *image,
                           const struct policy *policy, str_vec names, struct export_result *result,
                           struct error *err);

#endif
