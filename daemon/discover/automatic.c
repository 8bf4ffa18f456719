/* automatic.c: keeps a project's generated catalog in step with its SDK.
 *
 * The files are in <cache>/generated, named by a hash of the project's folder:
 *
 *     .json      the catalog
 *     .sources   what it was made from: a heading with the versions, then a line with the size,
 *                times and path of each file. It is fresh while those files give the same text
 *     .failure   a hash of inputs that gave no catalog, and why; an editor asks several times a
 *                second, and must not read them all again each time
 */
#include "discover/automatic.h"

#include "base/version.h"
#include "catalog/cache.h"
#include "discover/generate.h"
#include "os/lock.h"
#include "os/path.h"

#include <inttypes.h>

enum {
    PROJECT_LIMIT = 32,
    RECORD_SIZE_LIMIT = 1 << 20,
    LOCK_POLL_MS = 10,
    LOCK_WAIT_MS = 30 * 1000
};

enum part { CATALOG, SOURCES, FAILURE, PART_COUNT };
static const char *const suffixes[PART_COUNT] = { ".json", ".sources", ".failure" };

struct automatic {
    struct arena *arena;
    const struct project *project;
    struct automatic_catalog *catalog;
    const char *folder, *paths[PART_COUNT];
    struct str heading;
};

/* The number of script assemblies shows when Unity has compiled one that was lacking. */
static struct str make_heading(struct arena *arena, const struct project *project)
{
    os_entry_vec scripts = { 0 };
    struct error ignored;
    os_list_folder(arena, os_path_join(arena, project->unity_root, SCRIPT_ASSEMBLIES), &scripts,
                   &ignored);
    return arena_printf(arena, "tsuyu " TSUYU_VERSION ", Unity %s, SDK %s in %s, %zu scripts\n",
                        unity_project_version(arena, project->unity_root).ptr,
                        unity_package_version(arena, project->sdk_package).ptr,
                        os_path_name(project->sdk_package), scripts.count);
}

static void describe_file(struct buf *record, const char *path, const struct os_stamp *stamp)
{
    buf_printf(record, "%" PRIu64 " %" PRId64 " %" PRId64 "\t%s\n", stamp->size, stamp->modified_ns,
               stamp->changed_ns, path);
}

static void describe_file_now(struct buf *record, const char *path)
{
    struct os_stamp stamp = { 0 }; /* stays so if the file is gone */
    struct error ignored;
    os_stamp_of(path, &stamp, &ignored);
    describe_file(record, path, &stamp);
}

/* Empty if it cannot be read. */
static struct str read_record(const struct automatic *a, const char *path)
{
    struct str text;
    struct error ignored;
    enum status status = os_read_file(a->arena, path, RECORD_SIZE_LIMIT, &text, NULL, &ignored);
    return status == STATUS_OK ? text : STR("");
}

static bool is_fresh(const struct automatic *a)
{
    struct str then = read_record(a, a->paths[SOURCES]), line, stamp, path = { 0 };
    struct buf now = { .arena = a->arena };
    buf_append(&now, a->heading);
    for (struct str rest = then; str_cut(rest, STR("\n"), &line, &rest);)
        if (str_cut(line, STR("\t"), &stamp, &path))
            describe_file_now(&now, arena_str(a->arena, path).ptr);
    /* The catalog comes last, so a record that was cut short does not pass. */
    return str_is(path, a->paths[CATALOG]) && str_eq(buf_str(&now), then);
}

static enum status save(const struct automatic *a, struct generated *made, struct error *err)
{
    TRY(os_write_file(a->paths[CATALOG], buf_str(&made->catalog.json), err));
    a->catalog->warnings = made->catalog.warnings;
    os_remove_file(a->paths[FAILURE]);

    struct buf record = { .arena = a->arena };
    buf_append(&record, a->heading);
    for (size_t i = 0; i < made->used_files.count; i++)
        describe_file(&record, made->used_files.items[i].path, &made->used_files.items[i].stamp);
    describe_file_now(&record, a->paths[CATALOG]);
    return os_write_file(a->paths[SOURCES], buf_str(&record), err);
}

static struct str hash_of_inputs(const struct automatic *a, const struct sources *sources)
{
    struct buf inputs = { .arena = a->arena };
    buf_append(&inputs, a->heading);
    for (size_t i = 0; i < sources->assemblies.count; i++)
        describe_file_now(&inputs, sources->assemblies.items[i].path);
    return arena_printf(a->arena, "%016" PRIx64 "\n", str_hash(buf_str(&inputs)));
}

static enum status generate(const struct automatic *a, const struct sources *sources,
                            struct error *err)
{
    struct str inputs = hash_of_inputs(a, sources), failure = read_record(a, a->paths[FAILURE]);
    if (str_strip_prefix(&failure, inputs))
        return error_set(err, STATUS_INVALID, "%.*s", STR_ARG(failure));

    /* A project whose files go in this way gets new ones when it is next used. */
    for (enum part part = 0; part < PART_COUNT; part++)
        cache_prune(a->arena, a->folder, suffixes[part], PROJECT_LIMIT);

    struct generated made;
    struct error ignored;
    enum status status = generate_catalog(sources, NULL, &made, err);
    if (status == STATUS_OK)
        status = save(a, &made, err);
    else if (status == STATUS_INVALID || status == STATUS_NOT_FOUND) /* the rest may pass */
        os_write_file(a->paths[FAILURE], arena_concat(a->arena, inputs, str_from(err->message)),
                      &ignored);
    buf_free(&made.catalog.json);
    return status;
}

static enum status wait_for_lock(const char *path, struct os_lock *lock, struct error *err)
{
    for (unsigned waited_ms = 0;; waited_ms += LOCK_POLL_MS) {
        enum status status = os_lock_acquire(path, lock, err);
        if (status != STATUS_BUSY || waited_ms >= LOCK_WAIT_MS)
            return status;
        uv_sleep(LOCK_POLL_MS);
    }
}

static enum status regenerate(const struct automatic *a, struct error *err)
{
    /* The SDK's thousands of files come last: the other two are quick, and more often missing. */
    struct sources sources = { a->arena };
    TRY(sources_add_scripts(&sources, a->project, err));
    TRY(sources_add_editor(&sources, a->project, NULL, err));
    TRY(sources_add_sdk(&sources, a->project, err));

    struct os_lock lock;
    TRY(os_make_folder(a->folder, err));
    TRY(wait_for_lock(os_path_join(a->arena, a->folder, "lock"), &lock, err));
    enum status status = is_fresh(a) ? STATUS_OK : generate(a, &sources, err);
    os_lock_release(&lock);
    return status;
}

static enum status locate(struct automatic *a, struct error *err)
{
    const char *cache;
    TRY(os_cache_folder(a->arena, &cache, err));
    a->folder = os_path_join(a->arena, cache, "generated");
    uint64_t key = str_hash(str_from(os_path_real(a->arena, a->project->unity_root)));
    for (enum part part = 0; part < PART_COUNT; part++)
        a->paths[part] =
            arena_printf(a->arena, "%s/%016" PRIx64 "%s", a->folder, key, suffixes[part]).ptr;
    return STATUS_OK;
}

const char *automatic_catalog_path(struct arena *arena, const struct project *project)
{
    struct automatic a = { arena, project };
    struct error ignored;
    return locate(&a, &ignored) == STATUS_OK ? a.paths[CATALOG] : NULL;
}

enum status automatic_catalog_refresh(struct arena *arena, const struct project *project,
                                      struct automatic_catalog *catalog, struct error *err)
{
    *catalog = (struct automatic_catalog){ 0 };
    struct automatic a = { arena, project, catalog };
    TRY(locate(&a, err));
    catalog->path = a.paths[CATALOG];
    a.heading = make_heading(arena, project);
    return is_fresh(&a) ? STATUS_OK : regenerate(&a, err);
}
