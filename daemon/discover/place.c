/* place.c: automatic catalogs, and the notice about stale ones.
 *
 * A project's automatic catalog is <cache>/generated/<hash of its folder>.json. Beside it lies a
 * record of what it was made from: a heading with the versions, then a line with the size, times
 * and path of each file, the catalog included. It is fresh while those files give the same record.
 */
#include "discover/place.h"

#include "base/version.h"
#include "discover/generate.h"
#include "os/path.h"

#include <inttypes.h>

enum { RECORD_SIZE_LIMIT = 1 << 20 };

struct automatic {
    struct arena *arena; /* scratch */
    const struct project *project;
    const char *catalog, *record;
    struct str heading;
    str_vec warnings; /* of a catalog that was just generated */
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

static bool is_fresh(const struct automatic *a)
{
    struct str then, line, stamp, path = { 0 };
    struct error ignored;
    if (os_read_file(a->arena, a->record, RECORD_SIZE_LIMIT, &then, NULL, &ignored) != STATUS_OK)
        return false;
    struct buf now = { .arena = a->arena };
    buf_append(&now, a->heading);
    for (struct str rest = then; str_cut(rest, STR("\n"), &line, &rest);)
        if (str_cut(line, STR("\t"), &stamp, &path))
            describe_file_now(&now, arena_str(a->arena, path).ptr);
    /* The catalog comes last, so a record that was cut short does not pass. */
    return str_is(path, a->catalog) && str_eq(buf_str(&now), then);
}

static enum status save(const struct automatic *a, struct generated *made, struct error *err)
{
    TRY(os_make_folder(os_path_parent(a->arena, a->catalog), err));
    TRY(os_write_file(a->catalog, buf_str(&made->catalog.json), err));

    struct buf record = { .arena = a->arena };
    buf_append(&record, a->heading);
    for (size_t i = 0; i < made->used_files.count; i++)
        describe_file(&record, made->used_files.items[i].path, &made->used_files.items[i].stamp);
    describe_file_now(&record, a->catalog);
    return os_write_file(a->record, buf_str(&record), err);
}

static enum status regenerate(struct automatic *a, struct error *err)
{
    struct sources sources = { a->arena };
    TRY(sources_add_project(&sources, a->project, NULL, err));
    struct generated made;
    enum status status = generate_catalog(&sources, NULL, &made, err);
    if (status == STATUS_OK)
        status = save(a, &made, err);
    a->warnings = made.catalog.warnings;
    buf_free(&made.catalog.json);
    return status;
}

/* Sets a->catalog as soon as its place is known, even if refreshing then fails. */
static enum status refresh(struct automatic *a, struct error *err)
{
    const char *cache;
    TRY(os_cache_folder(a->arena, &cache, err));
    uint64_t key = str_hash(str_from(os_path_real(a->arena, a->project->unity_root)));
    a->catalog = arena_printf(a->arena, "%s/generated/%016" PRIx64 ".json", cache, key).ptr;
    a->record = arena_printf(a->arena, "%s/generated/%016" PRIx64 ".sources", cache, key).ptr;
    a->heading = make_heading(a->arena, a->project);
    return is_fresh(a) ? STATUS_OK : regenerate(a, err);
}

static void use_automatic_catalog(struct arena *arena, struct place *place)
{
    struct arena scratch = { 0 };
    struct automatic automatic = { &scratch, &place->project };
    struct error err;
    enum status status = refresh(&automatic, &err);
    place->is_automatic =
        status == STATUS_OK || (automatic.catalog && os_kind_of(automatic.catalog) == OS_FILE);
    if (place->is_automatic)
        place->project.catalog = arena_str(arena, str_from(automatic.catalog)).ptr;
    if (status != STATUS_OK)
        place->notice = arena_printf(arena, "%s: %s",
                                     place->is_automatic
                                         ? "the SDK changed, but its earlier catalog still serves"
                                         : "cannot build a catalog from this project's SDK",
                                     err.message);
    else if (automatic.warnings.count)
        place->notice =
            arena_printf(arena, "the catalog built from this project's SDK has gaps: %.*s",
                         STR_ARG(automatic.warnings.items[0]));
    arena_free(&scratch);
}

enum status place_find(struct arena *arena, const char *start, const char *catalog_flag,
                       struct place *place, struct error *err)
{
    *place = (struct place){ 0 };
    TRY(project_find(arena, start, catalog_flag, &place->project, err));
    if (!place->project.catalog && place->project.sdk_package)
        use_automatic_catalog(arena, place);
    return STATUS_OK;
}

/* As one word of a command. Double quotes suit every shell, until the word holds something that
 * they expand; single quotes then do for sh and PowerShell. */
static void put_word(struct buf *out, const char *word)
{
    const char *quote = strpbrk(word, "\"$`\\!")                    ? "'"
                        : strpbrk(word, " \t\n'&|;<>()*?[]{}#^%,=") ? "\""
                                                                    : "";
    buf_printf(out, " %s", quote);
    for (; *word; word++)
        if (*word == '\'' && *quote == '\'')
            buf_puts(out, "'\\''");
        else
            buf_putc(out, *word);
    buf_puts(out, quote);
}

struct str stale_catalog_notice(struct arena *arena, const struct project *project,
                                struct str catalog_sdk_version)
{
    /* An automatic catalog mends itself, and place_find says so when it cannot. */
    if (!project->sdk_package || project->origin == ORIGIN_STARTER)
        return STR("");
    struct str installed = unity_package_version(arena, project->sdk_package);
    if (!catalog_sdk_version.len || str_is(catalog_sdk_version, UNKNOWN_VERSION) ||
        str_is(installed, UNKNOWN_VERSION) || str_eq(installed, catalog_sdk_version))
        return STR("");

    struct buf notice = { .arena = arena };
    buf_printf(&notice,
               "the catalog is for VRChat SDK %.*s, but %s is installed; to update it, run: "
               "tsuyu catalog generate --project",
               STR_ARG(catalog_sdk_version), installed.ptr);
    put_word(&notice, project->unity_root);
    buf_puts(&notice, " -o");
    put_word(&notice, project->catalog);
    return buf_str(&notice);
}
