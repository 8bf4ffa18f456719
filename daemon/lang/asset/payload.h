/* payload.h: the serialized program inside an asset's YAML. */
#ifndef ASSET_PAYLOAD_H
#define ASSET_PAYLOAD_H

#include "base/arena.h"
#include "base/error.h"

enum { PAYLOAD_SIZE_LIMIT = 128 << 20 };

bool payload_is_in(struct str yaml); /* whether this is a compiled program's asset at all */

/* Gzip in hexadecimal, which SDK 3.4.0 brought, or else Base64. If the asset is whole but holds no
 * program, the status is STATUS_NOT_FOUND. */
enum status payload_read(struct arena *arena, struct str yaml, struct str *bytes,
                         struct error *err);

#endif
