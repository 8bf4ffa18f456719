/* assets.h: compiled programs in the commands that are mainly about other things. */
#ifndef CLI_ASSETS_H
#define CLI_ASSETS_H

#include "client/cli/command.h"
#include "lang/asset/asset.h"
#include "lang/asset/origin.h"

struct asset_search {
    struct origins origins;
    str_vec sources;     /* as source_find_all gives them */
    compiled_vec assets; /* those that were named; the caller may add those of `folders` */
    str_vec folders;     /* that have not been searched for assets */
};

/* Sorts the paths of a command line. Searching a project for assets takes a while, so that is done
 * only if there are no sources. Finding nothing at all is a failure. */
enum status asset_search_begin(struct arena *arena, str_vec paths, struct asset_search *search,
                               struct error *err);

/* One that was found in a folder and holds no program is STATUS_OK, and has no code. */
enum status asset_read_found(struct arena *arena, const struct compiled *found, struct asset *out,
                             struct error *err);

/* Whether the source was analysed itself and says all there is to say: it has findings of the
 * kind, as `flagged` tells for each absolute path, or it has changed since it was compiled. */
bool asset_is_superseded(const struct compiled *found, const struct map *flagged);

/* "in the compiled program, in or after _interact", and more if it has no source. */
struct str asset_use_text(struct arena *arena, const struct compiled *found,
                          const struct asset *asset, uint32_t address);

#endif
