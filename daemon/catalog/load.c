#include "catalog/load.h"

#include "base/limits.h"
#include "catalog/cache.h"
#include "catalog/compile.h"
#include "catalog/starter.h"
#include "os/mapping.h"

#include <inttypes.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static void format_id(XXH128_hash_t hash, char id[CATALOG_ID_SIZE])
{
    snprintf(id, CATALOG_ID_SIZE, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

void catalog_id_of(struct str json, char id[CATALOG_ID_SIZE])
{
    format_id(XXH3_128bits(json.len ? json.ptr : "", json.len), id);
}

static void hash_piece(void *state, struct str piece)
{
    XXH3_128bits_update(state, piece.ptr, piece.len);
}

enum status catalog_identify(const char *path, struct catalog_identity *identity, struct error *err)
{
    *identity = (struct catalog_identity){ 0 };
    if (!path) {
        catalog_id_of(starter_catalog_json(), identity->id);
        return STATUS_OK;
    }
    XXH3_state_t state = { 0 };
    XXH3_128bits_reset(&state);
    TRY(os_scan_file(path, LIMIT_CATALOG_BYTES, hash_piece, &state, &identity->stamp, err));
    format_id(XXH3_128bits_digest(&state), identity->id);
    return STATUS_OK;
}

static enum status read_json(struct arena *arena, const char *path, struct str *json,
                             struct os_stamp *stamp, struct error *err)
{
    if (path)
        return os_read_file(arena, path, LIMIT_CATALOG_BYTES, json, stamp, err);
    *json = starter_catalog_json();
    return STATUS_OK;
}

enum status catalog_load_json(struct arena *arena, const char *path, struct str *json,
                              struct error *err)
{
    return read_json(arena, path, json, NULL, err);
}

/* The file may have changed since it was identified, so the id comes from these very bytes. */
static enum status compile_file(const char *path, struct catalog_identity *identity,
                                struct buf *bytes, struct error *err)
{
    struct arena arena = { 0 };
    struct str json;
    identity->id[0] = '\0';
    enum status status = read_json(&arena, path, &json, &identity->stamp, err);
    if (status == STATUS_OK) {
        catalog_id_of(json, identity->id);
        status = image_compile(json, identity->id, !path, bytes, err);
        if (status != STATUS_OK)
            error_prefix(err, "%s", path ? path : "the starter catalog");
    }
    arena_free(&arena);
    return status;
}

static enum status compile_and_open(struct cache *cache, const char *path,
                                    struct catalog_identity *identity,
                                    struct loaded_catalog *catalog, struct error *err)
{
    struct buf compiled = { 0 };
    enum status status = compile_file(path, identity, &compiled, err);
    if (status == STATUS_OK)
        status = cache_adopt(cache, cache_image_entry(cache, identity->id, !path), &compiled,
                             catalog, err);
    buf_free(&compiled);
    return status;
}

/* From the cheapest way to the dearest: a noted id, the content's hash, compiling. */
static enum status load_through(struct cache *cache, const char *path, bool may_compile,
                                struct catalog_identity *identity, struct loaded_catalog *catalog,
                                struct error *err)
{
    if (path) {
        TRY(os_stamp_of(path, &identity->stamp, err));
        if (cache_recall_id(cache, path, identity) &&
            cache_open(cache_image_entry(cache, identity->id, false), catalog))
            return STATUS_OK;
    }
    TRY(catalog_identify(path, identity, err));
    if (!cache_open(cache_image_entry(cache, identity->id, !path), catalog))
        TRY(may_compile ? compile_and_open(cache, path, identity, catalog, err) : STATUS_BUSY);
    if (path && catalog->is_mapped)
        cache_note_id(cache, path, identity);
    return STATUS_OK;
}

static enum status load(const char *path, bool may_compile, struct loaded_catalog *catalog,
                        struct error *err)
{
    *catalog = (struct loaded_catalog){ 0 };
    struct arena arena = { 0 };
    struct cache cache = cache_of_user(&arena);
    struct catalog_identity identity = { 0 };
    enum status status = load_through(&cache, path, may_compile, &identity, catalog, err);
    if (status != STATUS_OK)
        memcpy(catalog->image.id, identity.id, CATALOG_ID_SIZE);
    if (identity.id[0])
        catalog->stamp = identity.stamp;
    arena_free(&arena);
    return status;
}

enum status catalog_load(const char *path, struct loaded_catalog *catalog, struct error *err)
{
    return load(path, true, catalog, err);
}

bool catalog_load_if_compiled(const char *path, struct loaded_catalog *catalog)
{
    struct error ignored;
    return load(path, false, catalog, &ignored) == STATUS_OK;
}

enum status catalog_load_text(struct str json, struct loaded_catalog *catalog, struct error *err)
{
    char id[CATALOG_ID_SIZE];
    struct buf compiled = { 0 };
    catalog_id_of(json, id);
    *catalog = (struct loaded_catalog){ 0 };
    enum status status = image_compile(json, id, false, &compiled, err);
    if (status == STATUS_OK)
        status = cache_adopt(NULL, (struct cache_entry){ 0 }, &compiled, catalog, err);
    buf_free(&compiled);
    return status;
}

enum status catalog_load_cached(const char *id, struct loaded_catalog *catalog, struct error *err)
{
    *catalog = (struct loaded_catalog){ 0 };
    struct arena arena = { 0 };
    struct cache cache = cache_of_user(&arena);
    bool is_cached = cache_open(cache_image_entry(&cache, id, false), catalog) ||
                     cache_open(cache_image_entry(&cache, id, true), catalog);
    arena_free(&arena);
    return is_cached ? STATUS_OK
                     : error_set(err, STATUS_NOT_FOUND, "catalog %.64s is not in the cache", id);
}

void catalog_unload(struct loaded_catalog *catalog)
{
    if (catalog->is_mapped)
        os_unmap(catalog->bytes);
    else
        free((void *)catalog->bytes.ptr);
    *catalog = (struct loaded_catalog){ 0 };
}
