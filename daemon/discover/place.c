#include "discover/place.h"

enum status place_find(struct arena *arena, const char *start, const char *catalog_flag,
                       struct place *place, struct error *err)
{
    *place = (struct place){ 0 };
    return project_find(arena, start, catalog_flag, &place->project, err);
}

struct str stale_catalog_notice(struct arena *arena, const struct project *project,
                                struct str catalog_sdk_version)
{
    (void)arena, (void)project, (void)catalog_sdk_version;
    return STR("");
}
