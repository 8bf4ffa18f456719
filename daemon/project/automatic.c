/* automatic.c: keeps a project's generated catalog in step with its SDK.
 *
 * The files are in <cache>/generated, named by a hash of the project's folder:
 *
 *     .json      the catalog
 *     .sources   what it was made from: a heading with the versions, then a line with the size,
 *                times and path of each file. It is fresh while those files give the same text
 *     .failure   a hash of inputs that gave no catalog, and why; an editor asks again and again,
 *                and must not read them all each time
 *     .editor    the project's Unity version, and the editor that a user last named for it
 */
#include "project/automatic.h"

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

enum part { CATALOG, SOURCES, FAILURE, EDITOR, PART_COUNT };
static const char *const suffixes[PART_COUNT] = { ".json", ".sources", ".failure", ".editor" };

struct automatic {
    struct arena *arena;
    const struct project *project;
    struct probes *probes;
    const char *folder, *paths[PART_COUNT]; /* all NULL if there is no cache */
    struct str heading;

    /* From generating. */
    str_vec warnings;
    struct str unsaved;
};

static struct automatic locate(struct arena *arena, const struct project *project)
{
    struct automatic a = { arena, project };
    const char *cache;
    struct error ignored;
    if (os_cache_folder(arena, &cache, &ignored) != STATUS_OK)
        return a;
    a.folder = os_path_join(arena, cache, "generated");
    uint64_t key = str_hash(str_from(os_path_real(arena, project->unity_root)));
    for (enum part part = 0; part < PART_COUNT; part++)
        a.paths[part] =
            arena_printf(arena, "%s/%016" PRIx64 "%s", a.folder, key, suffixes[part]).ptr;
    return a;
}

/* Without a cache it still needs a name, which no file has. */
const char *automatic_catalog_path(struct arena *arena, const struct project *project)
{
    const char *path = locate(arena, project).paths[CATALOG];
    return path ? path : os_path_join(arena, project->unity_root, "(in memory)");
}

/* Empty if it cannot be read. */
static struct str read_record(const struct automatic *a, enum part part)
{
    struct str text;
    struct error ignored;
    bool is_read = a->folder && os_read_file(a->arena, a->paths[part], RECORD_SIZE_LIMIT, &text,
                                             NULL, &ignored) == STATUS_OK;
    return is_read ? text : STR("");
}

static bool write_record(const struct automatic *a, enum part part, struct str text)
{
    struct error ignored; /* the cache only saves time */
    return a->folder && os_make_folder(a->folder, &ignored) == STATUS_OK &&
           os_write_file(a->paths[part], text, &ignored) == STATUS_OK;
}

static struct str editor_heading(const struct automatic *a)
{
    return arena_concat(a->arena, a->project->unity_version, STR("\n"));
}

struct unity_project project_unity(struct arena *arena, const struct project *project)
{
    struct automatic a = locate(arena, project);
    struct str editor = read_record(&a, EDITOR);
    return (struct unity_project){
        .root = project->unity_root,
        .sdk = project->sdk_package,
        .sdk_base = project->sdk_base_package,
        .last_editor = str_strip_prefix(&editor, editor_heading(&a)) ? editor.ptr : NULL,
    };
}

void project_remember_editor(struct arena *arena, const struct project *project, const char *editor)
{
    if (!editor || !project->sdk_package)
        return;
    struct automatic a = locate(arena, project);
    struct str record =
        arena_concat(arena, editor_heading(&a), str_from(os_path_absolute(arena, editor)));
    if (!str_eq(record, read_record(&a, EDITOR)))
        write_record(&a, EDITOR, record);
}

/* The number of script assemblies shows when Unity has compiled one that was lacking. */
static struct automatic begin(struct arena *arena, struct probes *probes,
                              const struct project *project)
{
    struct automatic a = locate(arena, project);
    os_entry_vec scripts =
        probe_folder(probes, arena, os_path_join(arena, project->unity_root, SCRIPT_ASSEMBLIES));
    a.probes = probes;
    a.heading =
        arena_printf(arena, "tsuyu " TSUYU_VERSION ", Unity %s, SDK %s in %s, %zu scripts\n",
                     project->unity_version.ptr, project->sdk_version.ptr,
                     os_path_name(project->sdk_package), scripts.count);
    return a;
}

static bool is_fresh(const struct automatic *a, struct probes *probes)
{
    struct str then = read_record(a, SOURCES), line, stamp, path = { 0 };
    struct buf now = { .arena = a->arena };
    buf_append(&now, a->heading);
    for (struct str rest = then; str_cut(rest, STR("\n"), &line, &rest);) {
        if (!str_cut(line, STR("\t"), &stamp, &path))
            continue;
        const char *file = arena_str(a->arena, path).ptr;
        put_stamp_line(&now, file, probe_content(probes, file));
    }
    /* The catalog comes last, so a record that was cut short does not pass. */
    return a->folder && str_is(path, a->paths[CATALOG]) && str_eq(buf_str(&now), then);
}

bool automatic_catalog_is_due(struct arena *arena, struct probes *probes,
                              const struct project *project)
{
    if (project->origin != ORIGIN_SDK)
        return false;
    struct automatic a = begin(arena, probes, project);
    return !is_fresh(&a, probes);
}

static void save(struct automatic *a, struct generated *made)
{
    struct buf record = { .arena = a->arena };
    buf_append(&record, a->heading);
    for (size_t i = 0; i < made->used_files.count; i++) {
        const struct stamped_file *file = &made->used_files.items[i];
        put_stamp_line(&record, file->path, file->stamp);
        probes_add(a->probes, file->path, &file->stamp);
    }
    a->warnings = made->catalog.warnings;
    if (!write_record(a, CATALOG, buf_str(&made->catalog.json))) {
        a->unsaved = arena_str(a->arena, buf_str(&made->catalog.json));
        return;
    }
    os_remove_file(a->paths[FAILURE]);
    put_stamp_line(&record, a->paths[CATALOG], probe_content(a->probes, a->paths[CATALOG]));
    write_record(a, SOURCES, buf_str(&record));
}

static struct str hash_of_inputs(const struct automatic *a, const struct sources *sources)
{
    struct buf inputs = { .arena = a->arena };
    buf_append(&inputs, a->heading);
    for (size_t i = 0; i < sources->assemblies.count; i++) {
        const char *path = sources->assemblies.items[i].path;
        put_stamp_line(&inputs, path, probe_content(NULL, path));
    }
    return arena_printf(a->arena, "%016" PRIx64 "\n", str_hash(buf_str(&inputs)));
}

static enum status generate(struct automatic *a, const struct sources *sources, struct error *err)
{
    struct str inputs = hash_of_inputs(a, sources), failure = read_record(a, FAILURE);
    if (str_strip_prefix(&failure, inputs))
        return error_set(err, STATUS_INVALID, "%.*s", STR_ARG(failure));

    /* A project whose files go in this way gets new ones when it is next used. */
    for (enum part part = 0; a->folder && part < EDITOR; part++)
        cache_prune(a->arena, a->folder, suffixes[part], PROJECT_LIMIT);

    struct generated made;
    enum status status = generate_catalog(sources, NULL, &made, err);
    if (status == STATUS_OK)
        save(a, &made);
    else if (status == STATUS_INVALID || status == STATUS_NOT_FOUND) /* the rest may pass */
        write_record(a, FAILURE, arena_concat(a->arena, inputs, str_from(err->message)));
    buf_free(&made.catalog.json);
    return status;
}

/* The lock only spares work: each file is written at a stroke. */
static bool wait_for_lock(const struct automatic *a, struct os_lock *lock)
{
    struct error ignored;
    if (!a->folder || os_make_folder(a->folder, &ignored) != STATUS_OK)
        return false;
    const char *path = os_path_join(a->arena, a->folder, "lock");
    for (unsigned waited_ms = 0;; waited_ms += LOCK_POLL_MS) {
        enum status status = os_lock_acquire(path, lock, &ignored);
        if (status != STATUS_BUSY || waited_ms >= LOCK_WAIT_MS)
            return status == STATUS_OK;
        uv_sleep(LOCK_POLL_MS);
    }
}

static enum status regenerate(struct automatic *a, struct error *err)
{
    /* The SDK's thousands of files come last: the other two are quick, and more often missing. */
    struct sources sources = { a->arena };
    struct unity_project unity = project_unity(a->arena, a->project);
    TRY(sources_add_scripts(&sources, &unity, err));
    TRY(sources_add_editor(&sources, &unity, NULL, err));
    TRY(sources_add_sdk(&sources, &unity, err));

    struct os_lock lock;
    bool is_locked = wait_for_lock(a, &lock);
    enum status status = is_fresh(a, a->probes) ? STATUS_OK : generate(a, &sources, err);
    if (is_locked)
        os_lock_release(&lock);
    return status;
}

static void fall_back(struct arena *arena, struct project *project, const char *cause)
{
    project->is_stale = os_kind_of(project->catalog) == OS_FILE;
    project->sdk_notice = arena_printf(
        arena, "%s: %s",
        project->is_stale ? "cannot update from the SDK, so the earlier catalog still serves"
                          : "cannot build a catalog from this project's SDK",
        cause);
    if (project->is_stale)
        return;
    project->catalog = NULL;
    project->origin = ORIGIN_STARTER;
}

void automatic_catalog_generate(struct arena *arena, struct probes *probes, struct project *project)
{
    struct arena scratch = { 0 }; /* generating takes some hundred megabytes */
    struct automatic a = begin(&scratch, probes, project);
    struct error err;
    if (regenerate(&a, &err) != STATUS_OK) {
        fall_back(arena, project, err.message);
        if (probes) /* an editor may be installed anywhere, and a DLL appear anywhere */
            probes->is_incomplete = true;
    } else if (a.warnings.count) {
        project->sdk_notice =
            arena_printf(arena, "the catalog built from this project's SDK may have gaps: %.*s",
                         STR_ARG(a.warnings.items[0]));
    }
    project->unsaved = arena_str(arena, a.unsaved);
    arena_free(&scratch);
}
