/* supplement_load.c: decompiles the catalog, adds to it, and compiles it again. */
#include "catalog/supplement_load.h"

#include "base/version.h"
#include "catalog/built_in.h"
#include "catalog/cache.h"
#include "catalog/compile.h"
#include "catalog/decompile.h"

#include <inttypes.h>

static enum status compile(const struct image *catalog, const struct supplement_source *source,
                           struct buf *bytes, struct error *err)
{
    struct arena arena = { 0 };
    struct model model;
    image_decompile(&arena, catalog, NULL, &model);
    enum status status = source ? source->add(source->context, &model, err) : STATUS_OK;
    if (status == STATUS_OK)
        status = built_in_add(&model, catalog->is_partial, err);
    enum knowledge knowledge = source ? KNOWLEDGE_ASSEMBLIES : KNOWLEDGE_BUILT_IN;
    if (status == STATUS_OK)
        status = image_compile_supplement(&model, catalog, knowledge, bytes, err);
    arena_free(&arena);
    return status;
}

enum status supplement_load(const struct image *catalog, const struct supplement_source *source,
                            struct loaded_catalog *supplement, struct error *err)
{
    *supplement = (struct loaded_catalog){ 0 };
    struct arena arena = { 0 };
    struct cache cache = cache_of_user(&arena);
    char key[CATALOG_ID_SIZE];
    catalog_id_of(
        arena_printf(&arena, TSUYU_VERSION " %d %s %d %" PRIx64 " %.*s", IMAGE_VERSION, catalog->id,
                     catalog->is_partial,
                     str_hash(built_in_supplement_txt()) ^ str_hash(search_vocabulary_txt()),
                     STR_ARG(source ? source->key : STR(""))),
        key);
    struct cache_entry entry = cache_supplement_entry(&cache, key, catalog);
    enum status status = STATUS_OK;
    if (!cache_open(entry, supplement)) {
        struct buf compiled = { 0 };
        status = compile(catalog, source, &compiled, err);
        if (status == STATUS_OK)
            status = cache_adopt(&cache, entry, &compiled, supplement, err);
        buf_free(&compiled);
    }
    arena_free(&arena);
    return status;
}
