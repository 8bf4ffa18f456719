/* read.h: catalog JSON, of either format, to a model. One walk serves three degrees of strictness.
 */
#ifndef CATALOG_READ_H
#define CATALOG_READ_H

#include "base/error.h"
#include "catalog/model.h"

#include <jansson.h>

/* Fills *model, in `arena`, with what the text says: nothing is reconciled or sorted. It passes
 * over whatever changes no answer, such as an unknown key. A failure gives the JSON path or line
 * and the cause; the caller adds the file's name. */
enum status catalog_read(struct arena *arena, struct str json, struct model *model,
                         struct error *err);

/* The same, but it also fails where writing the catalog again would drop something. *tree is the
 * parsed text. */
enum status catalog_read_losslessly(struct arena *arena, struct str json, struct model *model,
                                    const json_t **tree, struct error *err);

struct violation {
    struct str where; /* "$.namespaces[2].name", or "line 3, column 7" */
    struct str message;
    bool is_syntax; /* the text is no JSON; then this is the only one, as nothing was checked */
};

typedef VEC(struct violation) violation_vec;

/* Everything for which Sobakasu's loader would refuse the catalog. *model is complete only if
 * there is nothing. */
violation_vec catalog_validate(struct arena *arena, struct str json, struct model *model);

#endif
