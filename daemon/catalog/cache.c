#include "catalog/cache.h"

#include "os/folder.h"
#include "os/mapping.h"
#include "os/path.h"

#include <inttypes.h>

enum {
    HOUR_S = 60 * 60,
    DAY_S = 24 * HOUR_S,
    NOTE_LIMIT_BYTES = 256,
    ID_LENGTH = CATALOG_ID_SIZE - 1,
};

/* One of the cache's folders. */
struct shelf {
    const char *name, *suffix;
    size_t limit;
};

static const struct shelf images = { "images", ".image", CACHE_IMAGE_LIMIT };
static const struct shelf supplements = { "supplements", ".image", CACHE_SUPPLEMENT_LIMIT };
static const struct shelf stamps = { "stamps", ".stamp", CACHE_STAMP_LIMIT };

struct cache cache_of_user(struct arena *arena)
{
    struct cache cache = { .arena = arena };
    struct error ignored;
    if (os_cache_folder(arena, &cache.folder, &ignored) != STATUS_OK)
        cache.folder = NULL;
    return cache;
}

static const char *path_on(struct cache *cache, const struct shelf *shelf, struct str name)
{
    return arena_printf(cache->arena, "%s/%s/%s%s", cache->folder, shelf->name, name.ptr,
                        shelf->suffix)
        .ptr;
}

struct aged_file {
    const char *path;
    int64_t modified_ns;
};

static int compare_newest_first(const void *a, const void *b)
{
    return COMPARE(((const struct aged_file *)b)->modified_ns,
                   ((const struct aged_file *)a)->modified_ns);
}

void cache_prune(struct arena *arena, const char *folder, const char *suffix, size_t limit)
{
    os_entry_vec entries = { 0 };
    VEC(struct aged_file) kept = { 0 };
    struct error ignored;
    os_list_folder(arena, folder, &entries, &ignored);
    for (size_t i = 0; i < entries.count; i++) {
        const struct os_entry *entry = &entries.items[i];
        bool is_ours = str_ends_with(str_from(entry->name), str_from(suffix));
        struct os_stamp stamp;
        if ((!is_ours && !os_is_temporary(entry->name)) ||
            os_stamp_of(entry->path, &stamp, &ignored) != STATUS_OK)
            continue;
        if (os_stamp_age_s(&stamp) > (is_ours ? CACHE_KEEP_DAYS * DAY_S : HOUR_S))
            os_remove_file(entry->path);
        else if (is_ours)
            vec_push(arena, &kept, (struct aged_file){ entry->path, stamp.modified_ns });
    }
    vec_sort(&kept, compare_newest_first);
    for (size_t i = limit - 1; i < kept.count; i++)
        os_remove_file(kept.items[i].path);
}

static bool store(struct cache *cache, const struct shelf *shelf, const char *path,
                  struct str bytes)
{
    const char *folder = os_path_parent(cache->arena, path);
    struct error ignored;
    if (os_make_folder(folder, &ignored) != STATUS_OK)
        return false;
    cache_prune(cache->arena, folder, shelf->suffix, shelf->limit);
    return os_write_cache_file(path, bytes, &ignored) == STATUS_OK;
}

static bool is_id(const char *text)
{
    return strspn(text, "0123456789abcdef") == ID_LENGTH && !text[ID_LENGTH];
}

struct cache_entry cache_image_entry(struct cache *cache, const char *id, bool is_partial)
{
    struct cache_entry entry = { &images, NULL, id, is_partial };
    if (cache->folder && is_id(id))
        entry.path = path_on(cache, &images,
                             arena_printf(cache->arena, "%s%s-v%d", id,
                                          is_partial ? "-starter" : "", IMAGE_VERSION));
    return entry;
}

struct cache_entry cache_supplement_entry(struct cache *cache, const char *key,
                                          const struct image *catalog)
{
    const char *path = cache->folder ? path_on(cache, &supplements, str_from(key)) : NULL;
    return (struct cache_entry){ &supplements, path, catalog->id, catalog->is_partial };
}

/* Pruning goes by modification time. */
static void mark_as_used(const char *path)
{
    struct os_stamp stamp;
    struct error ignored;
    if (os_stamp_of(path, &stamp, &ignored) == STATUS_OK && os_stamp_age_s(&stamp) > HOUR_S)
        os_touch_file(path);
}

bool cache_open(struct cache_entry entry, struct loaded_catalog *catalog)
{
    struct str bytes;
    struct image image;
    struct error ignored;
    if (!entry.path || os_map_file(entry.path, &bytes, &ignored) != STATUS_OK)
        return false;
    if (image_open(bytes, &image, &ignored) != STATUS_OK || strcmp(image.id, entry.id) != 0 ||
        image.is_partial != entry.is_partial) {
        os_unmap(bytes);
        return false;
    }
    mark_as_used(entry.path);
    catalog->image = image;
    catalog->bytes = bytes;
    catalog->is_mapped = true;
    return true;
}

enum status cache_adopt(struct cache *cache, struct cache_entry entry, struct buf *compiled,
                        struct loaded_catalog *catalog, struct error *err)
{
    struct str bytes = { compiled->ptr, compiled->len };
    catalog->was_compiled = true;
    if (entry.path && store(cache, entry.shelf, entry.path, bytes) && cache_open(entry, catalog)) {
        buf_free(compiled);
        return STATUS_OK;
    }
    TRY(image_open(bytes, &catalog->image, err));
    catalog->bytes = bytes;
    *compiled = (struct buf){ 0 };
    return STATUS_OK;
}

static const char *note_path(struct cache *cache, const char *path)
{
    uint64_t hash = str_hash(str_from(os_path_absolute(cache->arena, path)));
    return path_on(cache, &stamps, arena_printf(cache->arena, "%016" PRIx64, hash));
}

/* The id, then a hash of the id and the stamp: a damaged note reads like an outdated one. */
static struct str note_text(struct arena *arena, const char *id, const struct os_stamp *stamp)
{
    struct str facts = arena_printf(
        arena, "%.*s %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRId64 " %" PRId64, ID_LENGTH, id,
        stamp->device, stamp->inode, stamp->size, stamp->modified_ns, stamp->changed_ns);
    return arena_printf(arena, "%.*s %016" PRIx64 "\n", ID_LENGTH, id, str_hash(facts));
}

/* A note outlives the process, so it asks for more than os_stamp_vouches does: a real change time,
 * and an age at which even a stalled write has ended. */
static bool can_vouch(const struct cache *cache, const struct os_stamp *stamp)
{
    return cache->folder && !stamp->is_recent && os_stamp_is_fine(stamp) &&
           os_stamp_age_s(stamp) > 1;
}

bool cache_recall_id(struct cache *cache, const char *path, struct catalog_identity *identity)
{
    struct str note;
    struct error ignored;
    if (!can_vouch(cache, &identity->stamp) ||
        os_read_file(cache->arena, note_path(cache, path), NOTE_LIMIT_BYTES, &note, NULL,
                     &ignored) != STATUS_OK ||
        note.len < ID_LENGTH || !str_eq(note, note_text(cache->arena, note.ptr, &identity->stamp)))
        return false;
    memcpy(identity->id, note.ptr, ID_LENGTH);
    identity->id[ID_LENGTH] = '\0';
    return true;
}

void cache_note_id(struct cache *cache, const char *path, const struct catalog_identity *identity)
{
    if (can_vouch(cache, &identity->stamp))
        store(cache, &stamps, note_path(cache, path),
              note_text(cache->arena, identity->id, &identity->stamp));
}
