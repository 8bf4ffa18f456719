/* asset.h: a compiled program as Unity stores it, in Assets/SerializedUdonPrograms.
 *
 * Nothing here needs a catalog. An asset lives in the arena. Reading checks every heap address in
 * it, so those need no error path.
 */
#ifndef ASSET_ASSET_H
#define ASSET_ASSET_H

#include "lang/asset/odin.h"
#include "lang/uasm/program.h"

#define ASSET_EXTENSION ".asset"
#define ASSET_THIS_TYPE "VRC.Udon.Common.UdonGameObjectComponentHeapReference"

enum { ASSET_SIZE_LIMIT = 64 << 20, ASSET_SLOT_LIMIT = 1 << 20 };

struct asset_slot {
    struct str name; /* empty for an extern's signature, and for other constants of the text */
    struct str type; /* a runtime name: System.Int32[] */
    const struct odin *value;
    bool is_exported, is_synced;
    enum sync_mode sync_mode;
};

struct asset_instruction {
    enum uasm_opcode opcode;
    uint32_t address;
    uint32_t operand; /* a slot; a jump's address; an EXTERN's index in `signatures` */
};

struct asset_entry {
    struct str name;
    uint32_t address;
    bool is_exported; /* only then is it an event */
    bool is_network_callable;
    str_vec parameters; /* of a network call: the names of variables */
};

struct asset {
    VEC(struct asset_slot) slots; /* by address */
    VEC(struct asset_instruction) code;
    uint32_t code_bytes;
    VEC(struct asset_entry) entries; /* by address */
    struct map signatures;           /* each distinct one, to the address of its first call */
    struct str class_name;           /* if UdonSharp compiled it */
    int32_t update_order;
    uint32_t object_count;
};

/* An asset that is whole but holds no program is STATUS_NOT_FOUND. */
enum status asset_read(struct arena *arena, const char *path, struct asset *out, struct error *err);

/* The part after the payload has been unpacked; `yaml` gives only the network calls. */
enum status asset_decode(struct arena *arena, struct str bytes, struct str yaml, struct asset *out,
                         struct error *err);

/* The entry point that the address follows, or NULL. A private method has none of its own. */
const struct asset_entry *asset_entry_before(const struct asset *asset, uint32_t address);

#endif
