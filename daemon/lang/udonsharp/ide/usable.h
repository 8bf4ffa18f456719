/* usable.h: whether UdonSharp would compile some use of a member, so that it is worth offering. */
#ifndef UDONSHARP_IDE_USABLE_H
#define UDONSHARP_IDE_USABLE_H

#include "lang/udonsharp/declare/lookup.h"

/* For a method, a getter or a constructor. An extension method is taken as the receiver's own
 * unless `staticness` is STATIC_ONLY. */
bool us_is_usable(const struct us_site *site, type_id receiver, enum staticness staticness,
                  member_id member);

#endif
