/* csharp_text.h: a catalog's names as C# source. */
#ifndef DERIVE_CSHARP_TEXT_H
#define DERIVE_CSHARP_TEXT_H

#include "base/buf.h"
#include "catalog/image.h"

/* Only what passes one of these two may be written, so no name in a catalog can become code. */
bool csharp_is_identifier(struct str name);
bool csharp_can_name(const struct image *image, type_id id); /* closed, and of identifiers */

void csharp_put_identifier(struct buf *out, struct str name); /* a keyword gets its @ */
void csharp_put_type(struct buf *out, const struct image *image, type_id id);

#endif
