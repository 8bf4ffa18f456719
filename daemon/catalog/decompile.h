/* decompile.h: from a catalog's image back to a model, without the file that it came from. */
#ifndef CATALOG_DECOMPILE_H
#define CATALOG_DECOMPILE_H

#include "catalog/image.h"
#include "catalog/model.h"

/* A part of an image. It holds every type that its members and types mention. */
struct image_part {
    const bool *has_type;   /* by definition */
    const bool *has_member; /* by member */
    const void *context;
    bool (*can_spell)(const void *context, type_id type);
    bool (*has_constant)(const void *context, type_id type, struct str name);
    bool (*has_extern)(const void *context, extern_id id);
};

/* A NULL part is the whole. The model borrows the image's strings, and lists every extern as
 * unmodeled until it is reconciled. */
void image_decompile(struct arena *arena, const struct image *image, const struct image_part *part,
                     struct model *model);

#endif
