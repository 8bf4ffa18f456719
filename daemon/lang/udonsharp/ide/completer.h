/* completer.h: what the parts of completion share. */
#ifndef UDONSHARP_IDE_COMPLETER_H
#define UDONSHARP_IDE_COMPLETER_H

#include "lang/completions.h"
#include "lang/udonsharp/check/body.h"

enum us_rank { US_RANK_LOCAL, US_RANK_OWN, US_RANK_INHERITED, US_RANK_TYPE, US_RANK_FAR };

struct us_completer {
    struct completions *list;
    struct us_file *file;
    struct us_site site;
    struct map offered; /* by label: the nearest thing of a name hides the others */
    bool wants_attributes;
};

/* Whether nothing of that name has been offered, and the list would keep it. */
bool us_wants(const struct us_completer *completer, struct str label);
void us_offer(struct us_completer *completer, struct completion item);

/* offer_members.c */
void us_offer_members(struct us_completer *completer, type_id type, enum staticness staticness);

/* The events and virtual methods that a class lacks, as whole declarations. `modifiers` and
 * `has_type` tell what has been typed before the name. */
void us_offer_overrides(struct us_completer *completer, uint32_t modifiers, bool has_type);

/* offer_types.c */
void us_offer_types(struct us_completer *completer); /* those that need a `using` too */
void us_offer_within(struct us_completer *completer, const struct us_found *outer);
void us_offer_namespaces(struct us_completer *completer, struct str outer);

#endif
