/* supplement.c: picks a supplement's source, and makes the key under which the cache has it.
 *
 * Finding the assemblies means walking thousands of the SDK's files, so their list is noted in
 * <cache>/generated/<hash of the project's folder>.assemblies, below a heading that says when it
 * holds. The key is made of their stamps as they are now.
 */
#include "project/supplement.h"

#include "base/limits.h"
#include "base/memory.h"
#include "catalog/cache.h"
#include "catalog/declarations.h"
#include "catalog/supplement_file.h"
#include "catalog/supplement_load.h"
#include "discover/documentation.h"
#include "discover/survey.h"
#include "os/mapping.h"
#include "os/path.h"
#include "project/automatic.h"

#include <inttypes.h>
#include <stdlib.h>
#include <uv.h>

enum { LIST_SIZE_LIMIT = 1 << 20, LIST_COUNT_LIMIT = 32 };

#define LIST_SUFFIX ".assemblies"

struct project_supplement {
    struct project project; /* { 0 } for none */
    const struct image *catalog;
    uv_mutex_t lock;
    const struct image *_Atomic image; /* NULL until it is asked for */
    struct loaded_catalog loaded;
    struct error notice;
};

/* What a supplement is made from. */
struct inputs {
    struct arena *arena;
    const struct project *project;
    const char *saved;      /* a file that stands in for a survey; or NULL */
    struct sources sources; /* may be empty beside that */
    struct str stamps;      /* of their documentation, and of themselves */
    struct supplement_reading reading;
};

static const char *list_path(const struct inputs *in)
{
    const char *folder = cache_of_user(in->arena).folder;
    uint64_t hash = str_hash(str_from(in->project->unity_root));
    return folder
               ? arena_printf(in->arena, "%s/generated/%016" PRIx64 LIST_SUFFIX, folder, hash).ptr
               : NULL;
}

/* The number of script assemblies shows when Unity has compiled one that was lacking. */
static struct str list_heading(struct inputs *in)
{
    const struct project *project = in->project;
    const char *scripts = os_path_join(in->arena, project->unity_root, SCRIPT_ASSEMBLIES);
    return arena_printf(in->arena, "Unity %s, SDK %s in %s, %zu scripts\n",
                        project->unity_version.ptr, project->sdk_version.ptr, project->sdk_package,
                        probe_folder(&in->reading.assemblies, in->arena, scripts).count);
}

static bool put_stamp(struct probes *probes, struct buf *stamps, const char *path)
{
    struct os_stamp stamp;
    enum os_kind kind = os_look(path, &stamp);
    stamp.is_recent = false; /* the key has only the stamp, so an equal one gives the same image */
    probes_add(probes, path, &stamp);
    put_stamp_line(stamps, path, stamp);
    return kind == OS_FILE;
}

/* Returns whether every assembly is there. */
static bool take_stamps(struct inputs *in, os_entry_vec assemblies)
{
    struct buf stamps = { .arena = in->arena };
    bool has_all = true;
    for (size_t i = 0; i < assemblies.count; i++) {
        const char *documentation = documentation_path(in->arena, assemblies.items[i].path);
        has_all &= put_stamp(&in->reading.assemblies, &stamps, assemblies.items[i].path);
        if (documentation)
            put_stamp(&in->reading.documentation, &stamps, documentation);
    }
    in->stamps = buf_str(&stamps);
    return has_all;
}

static bool recall_assemblies(struct inputs *in, const char *path, struct str heading)
{
    struct str rest, line;
    struct error ignored;
    if (!path ||
        os_read_file(in->arena, path, LIST_SIZE_LIMIT, &rest, NULL, &ignored) != STATUS_OK ||
        !str_strip_prefix(&rest, heading))
        return false;
    os_entry_vec files = { 0 };
    while (str_cut(rest, STR("\n"), &line, &rest) && line.len) {
        const char *file = arena_str(in->arena, line).ptr;
        vec_push(in->arena, &files, { os_path_name(file), file, OS_FILE });
    }
    if (!str_is(rest, "end")) /* it was cut short */
        return false;
    size_t probe_count = in->reading.assemblies.list.count;
    if (take_stamps(in, files)) {
        in->sources.assemblies = files;
        return true;
    }
    in->reading.assemblies.list.count = probe_count;
    probes_free(&in->reading.documentation);
    in->stamps = STR("");
    return false;
}

static void note_assemblies(const struct inputs *in, const char *path, struct str heading)
{
    struct buf list = { .arena = in->arena };
    buf_append(&list, heading);
    for (size_t i = 0; i < in->sources.assemblies.count; i++)
        buf_printf(&list, "%s\n", in->sources.assemblies.items[i].path);
    buf_puts(&list, "\nend");

    const char *folder = os_path_parent(in->arena, path);
    struct error ignored;
    os_make_folder(folder, &ignored);
    cache_prune(in->arena, folder, LIST_SUFFIX, LIST_COUNT_LIMIT);
    os_write_cache_file(path, buf_str(&list), &ignored);
}

static enum status add_from_unity(struct sources *sources, const struct unity_project *unity,
                                  struct error *err)
{
    TRY(sources_add_scripts(sources, unity, err));
    return sources_add_editor(sources, unity, NULL, err);
}

static enum status find_assemblies(struct inputs *in, struct error *err)
{
    const char *path = list_path(in);
    struct str heading = list_heading(in);
    in->reading.hash = str_hash(heading);
    if (recall_assemblies(in, path, heading))
        return STATUS_OK;

    struct sources all = { in->arena, .needs_no_wrappers = true };
    struct unity_project unity = project_unity(in->arena, in->project);
    enum status status = add_from_unity(&all, &unity, err);
    in->reading.lacks_unity = status != STATUS_OK;
    TRY(status);
    TRY(sources_add_sdk(&all, &unity, err));
    for (size_t i = 0; i < all.assemblies.count; i++)
        if (survey_wants(all.assemblies.items[i].name))
            vec_push(in->arena, &in->sources.assemblies, all.assemblies.items[i]);
    if (path)
        note_assemblies(in, path, heading);
    take_stamps(in, in->sources.assemblies);
    return STATUS_OK;
}

static enum status make_key(const struct inputs *in, struct str *key, struct error *err)
{
    struct catalog_identity saved = { 0 };
    if (in->saved)
        TRY(catalog_identify(in->saved, &saved, err));
    *key = arena_printf(in->arena, "%s\n%.*s", saved.id, STR_ARG(in->stamps));
    return STATUS_OK;
}

static enum status add_saved(const char *path, struct model *model, struct error *err)
{
    struct str json;
    TRY(os_read_file(model->arena, path, LIMIT_CATALOG_BYTES, &json, NULL, err));
    enum status status = supplement_file_read(json, model, err);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", path);
}

static enum status add_surveyed(const struct sources *sources, struct model *model,
                                struct error *err)
{
    str_vec lines;
    TRY(survey(sources, model, &lines, err));
    enum status status = declarations_read(model, lines, false, err);
    return status == STATUS_OK ? status : error_wrap(err, status, "the project's assemblies");
}

static enum status add_inputs(const void *context, struct model *model, struct error *err)
{
    const struct inputs *in = context;
    TRY(in->saved ? add_saved(in->saved, model, err) : add_surveyed(&in->sources, model, err));
    documentation_add(model, in->sources.assemblies);
    return STATUS_OK;
}

static bool load_from(struct project_supplement *supplement, const struct inputs *in)
{
    struct supplement_source source = { .add = add_inputs, .context = in };
    struct error cause;
    if (make_key(in, &source.key, &cause) == STATUS_OK &&
        supplement_load(supplement->catalog, &source, &supplement->loaded, &cause) == STATUS_OK)
        return true;
    if (!supplement->notice.message[0])
        error_format(&supplement->notice, "the supplement is not used: %s", cause.message);
    return false;
}

static bool load_own(struct project_supplement *supplement, struct arena *arena)
{
    const struct project *project = &supplement->project;
    struct inputs in = { arena, project, project->supplement, { arena }, STR("") };
    struct error ignored; /* a project without Unity is usual, and `doctor` says what is missing */
    bool has_assemblies = project->sdk_package && !supplement->catalog->is_partial &&
                          find_assemblies(&in, &ignored) == STATUS_OK;
    in.reading.hash ^= str_hash(in.stamps);
    readings_add(project->readings, in.reading);
    if (in.saved && load_from(supplement, &in))
        return true;
    in.saved = NULL;
    return has_assemblies && load_from(supplement, &in);
}

static const struct image *load(struct project_supplement *supplement)
{
    struct arena arena = { 0 };
    struct error cause;
    bool is_loaded =
        load_own(supplement, &arena) ||
        supplement_load(supplement->catalog, NULL, &supplement->loaded, &cause) == STATUS_OK;
    arena_free(&arena);
    if (!is_loaded)
        supplement->notice = cause;
    return is_loaded ? &supplement->loaded.image : supplement->catalog;
}

struct project_supplement *project_supplement_open(const struct project *project,
                                                   const struct image *catalog)
{
    struct project_supplement *supplement = xcalloc(1, sizeof *supplement);
    if (project)
        supplement->project = *project;
    supplement->catalog = catalog;
    if (uv_mutex_init(&supplement->lock) != 0)
        abort();
    return supplement;
}

void project_supplement_close(struct project_supplement *supplement)
{
    if (!supplement)
        return;
    catalog_unload(&supplement->loaded);
    uv_mutex_destroy(&supplement->lock);
    free(supplement);
}

static const struct image *image_of(struct project_supplement *supplement, bool reads_little)
{
    uv_mutex_lock(&supplement->lock);
    if (!supplement->image) {
        supplement->image = load(supplement);
        if (reads_little && supplement->loaded.is_mapped)
            os_map_sparingly(supplement->loaded.bytes);
    }
    uv_mutex_unlock(&supplement->lock);
    return supplement->image;
}

const struct image *project_supplement_image(struct project_supplement *supplement)
{
    return image_of(supplement, false);
}

const struct image *project_supplement_for_hovers(struct project_supplement *supplement)
{
    return image_of(supplement, true);
}

bool project_supplement_is_loaded(const struct project_supplement *supplement)
{
    return supplement->image != NULL;
}

struct str project_supplement_notice(struct project_supplement *supplement)
{
    project_supplement_image(supplement);
    return str_from(supplement->notice.message);
}

static bool has_unity(const struct project *project)
{
    struct arena arena = { 0 };
    struct sources sources = { &arena, .needs_no_wrappers = true };
    struct unity_project unity = project_unity(&arena, project);
    struct error ignored;
    bool is_found = add_from_unity(&sources, &unity, &ignored) == STATUS_OK;
    arena_free(&arena);
    return is_found;
}

bool project_assemblies_hold(const struct project *project)
{
    for (struct supplement_reading *each = project->readings->newest; each; each = each->next)
        if (!probes_hold(&each->assemblies) || (each->lacks_unity && has_unity(project)))
            return false;
    return true;
}

bool project_documentation_holds(const struct project *project)
{
    for (struct supplement_reading *each = project->readings->newest; each; each = each->next)
        if (!probes_hold(&each->documentation))
            return false;
    return true;
}
