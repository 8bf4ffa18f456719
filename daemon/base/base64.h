/* base64.h: the standard alphabet, with padding. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/buf.h"

void base64_encode(struct buf *out, struct str bytes);

/* White space is passed over. False if anything else is out of place. */
bool base64_decode(struct buf *out, struct str text);

#endif
