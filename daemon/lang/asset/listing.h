/* listing.h: the parts of an asset as text, for people. No catalog is needed. */
#ifndef ASSET_LISTING_H
#define ASSET_LISTING_H

#include "lang/asset/asset.h"

/* 1.5, "text", (0, 1, 0), [1, 2], typeof(System.Int32), this. A long one is cut short. */
struct str asset_value_text(struct arena *arena, const struct asset_slot *slot);

/* A variable's name, a constant's value, an extern's signature or an address; or nothing. */
struct str asset_operand_text(struct arena *arena, const struct asset *asset,
                              const struct asset_instruction *instruction);

/* Whether a compiler made up its name. */
static inline bool asset_slot_is_internal(const struct asset_slot *slot)
{
    return !slot->name.len ||
           (str_starts_with(slot->name, STR("__")) && !slot->is_exported && !slot->is_synced);
}

#endif
