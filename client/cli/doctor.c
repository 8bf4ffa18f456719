/* doctor.c: `tsuyu doctor`, which says what was found, where, and what to do about the rest.
 *
 * Something absent is a problem only if this project needs it. Unity's own files, for one, matter
 * only where a catalog has to be generated.
 */
#include "base/version.h"
#include "catalog/load.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/terminal.h"
#include "discover/generate.h"
#include "lang/notices.h"
#include "os/path.h"
#include "os/process.h"
#include "project/automatic.h"
#include "project/notices.h"
#include "project/supplement.h"

enum verdict { VERDICT_OK, VERDICT_NOTE, VERDICT_PROBLEM };

static const char *const verdict_names[] = { "ok", "note", "problem" };
static const enum ink verdict_inks[] = { INK_GREEN, INK_YELLOW, INK_RED };

enum { VERDICT_COLUMNS = 9, SUBJECT_COLUMNS = 10 };

struct finding {
    const char *subject;
    enum verdict verdict;
    struct str text;
};

struct doctor {
    struct invocation *call;
    struct arena *arena;
    struct project project;
    bool must_generate; /* this project's catalog has to come from the SDK, now or again */
    VEC(struct finding) findings;
};

PRINTF_LIKE(4, 5)
static void report(struct doctor *d, const char *subject, enum verdict verdict, const char *format,
                   ...)
{
    va_list args;
    va_start(args, format);
    struct finding finding = { subject, verdict, arena_vprintf(d->arena, format, args) };
    va_end(args);
    vec_push(d->arena, &d->findings, finding);
}

static void examine_program(struct doctor *d)
{
    const char *path;
    struct error err;
    if (os_executable_path(d->arena, &path, &err) == STATUS_OK)
        report(d, "tsuyu", VERDICT_OK, TSUYU_VERSION " at %s", path);
    else
        report(d, "tsuyu", VERDICT_PROBLEM, "%s", err.message);
}

static void examine_project(struct doctor *d, const char *start)
{
    const struct project *project = &d->project;
    if (project->unity_root)
        report(d, "project", VERDICT_OK, "%s", project->unity_root);
    else
        report(d, "project", VERDICT_NOTE, "%s is not in a Unity project",
               os_path_absolute(d->arena, start));
    if (project->config)
        report(d, "settings", VERDICT_OK, "%s", project->config);
    str_vec ignored = project_ignored_settings(d->arena, project, start, &(struct map){ 0 });
    for (size_t i = 0; i < ignored.count; i++)
        report(d, "settings", VERDICT_PROBLEM, "%.*s", STR_ARG(ignored.items[i]));
}

static void examine_image(struct doctor *d, const struct image *image)
{
    const struct project *project = &d->project;
    report(d, "catalog", VERDICT_OK, "%s (%s): %u externs, VRChat SDK %.*s", project->catalog,
           catalog_origin_name(project->origin), (unsigned)image->count.externs,
           STR_ARG(image->sdk_version));
    struct str notice = project_catalog_notice(d->arena, project, image);
    if (notice.len) /* what keeps an automatic one from being whole is judged with its sources */
        report(d, "catalog", project->origin == ORIGIN_SDK ? VERDICT_NOTE : VERDICT_PROBLEM, "%.*s",
               STR_ARG(notice));
    d->must_generate |= notice.len > 0;

    str_vec warnings = project_settings_notices(d->arena, project, image);
    note_unknown_codes(d->arena, project, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        report(d, "settings", VERDICT_PROBLEM, "%.*s", STR_ARG(warnings.items[i]));
}

/* Trouble with a saved one is reported with the settings. */
static void examine_supplement(struct doctor *d, const struct image *catalog)
{
    const char *saved = d->project.supplement;
    struct project_supplement *supplement = project_supplement_open(&d->project, catalog);
    struct str notice = project_supplement_notice(supplement);
    if (notice.len && !saved)
        report(d, "catalog", VERDICT_NOTE, "%.*s", STR_ARG(notice));
    if (project_supplement_image(supplement)->knowledge != KNOWLEDGE_ASSEMBLIES)
        report(d, "catalog", VERDICT_NOTE,
               "its supplement is the built-in one, so C# is checked less strictly");
    else
        report(d, "catalog", VERDICT_OK, "its supplement comes from %s",
               saved && !notice.len ? saved : "the project's assemblies");
    project_supplement_close(supplement);
}

static void examine_catalog(struct doctor *d)
{
    const struct project *project = &d->project;
    d->must_generate = project->sdk_package && project->origin <= ORIGIN_SDK;
    struct loaded_catalog catalog;
    struct error err;
    if (project->sdk_notice.len && !project->catalog) {
        report(d, "catalog", VERDICT_PROBLEM, "%.*s", STR_ARG(project->sdk_notice));
    } else if (!project->catalog) {
        report(d, "catalog", project->unity_root ? VERDICT_PROBLEM : VERDICT_NOTE,
               "only the built-in starter, which has a part of the API; work in a project that has "
               "the VRChat Worlds SDK, or set \"catalog\" in " PROJECT_CONFIG_NAME);
    } else if (project_load(d->arena, &d->project, &catalog, &err) == STATUS_OK) {
        examine_image(d, &catalog.image);
        examine_supplement(d, &catalog.image);
        catalog_unload(&catalog);
    } else {
        report(d, "catalog", VERDICT_PROBLEM,
               "%s; 'tsuyu catalog generate -o FILE' writes a new one", err.message);
        d->must_generate = project->sdk_package != NULL;
    }
}

static void examine_library(struct doctor *d)
{
    const char *library = d->project.library;
    if (library)
        report(d, "library", VERDICT_OK, "%s", library);
    else
        report(d, "library", VERDICT_NOTE, "none, which matters only for .sobakasu files; %s",
               project_library_advice(d->arena, &d->project).ptr);
}

static enum verdict verdict_on_sources(const struct doctor *d)
{
    return d->must_generate ? VERDICT_PROBLEM : VERDICT_NOTE;
}

/* The search for a catalog's sources, part by part. */
struct search {
    struct sources sources;
    size_t reported_folders;
    struct error err;
    bool has_failed;
};

static void report_part(struct doctor *d, struct search *search, const char *subject,
                        enum status status, struct str version)
{
    const char *folders = sources_folder_list(&search->sources, search->reported_folders);
    search->reported_folders = search->sources.folders.count;
    search->has_failed |= status != STATUS_OK;
    if (status == STATUS_OK)
        report(d, subject, VERDICT_OK, "%.*s%s%s", STR_ARG(version), version.len ? " in " : "",
               folders);
    else
        report(d, subject, verdict_on_sources(d), "%s", search->err.message);
}

/* Only a trial shows a damaged DLL, or a gap in the result. */
static void try_generating(struct doctor *d, const struct sources *sources)
{
    struct generated made;
    struct error err;
    if (generate_catalog(sources, NULL, &made, &err) != STATUS_OK)
        report(d, "generate", verdict_on_sources(d), "%s", err.message);
    else
        report(d, "generate", VERDICT_OK, "%zu assemblies give %zu externs", made.assembly_count,
               made.extern_count);
    for (size_t i = 0; i < made.catalog.warnings.count; i++)
        report(d, "generate", VERDICT_NOTE, "%.*s", STR_ARG(made.catalog.warnings.items[i]));
    buf_free(&made.catalog.json);
}

static void examine_sources(struct doctor *d)
{
    struct unity_project unity = project_unity(d->arena, &d->project);
    struct search search = { { d->arena } };
    struct sources *sources = &search.sources;
    enum status status = sources_add_sdk(sources, &unity, &search.err);
    report_part(d, &search, "SDK", status, sources->sdk_version);
    status = sources_add_scripts(sources, &unity, &search.err);
    report_part(d, &search, "scripts", status, STR(""));
    status = sources_add_editor(sources, &unity, NULL, &search.err);
    report_part(d, &search, "Unity", status, sources->unity_version);
    if (!search.has_failed)
        try_generating(d, sources);
}

static void examine_cache(struct doctor *d)
{
    const char *folder = NULL, *probe = NULL;
    struct error err;
    enum status status = os_cache_folder(d->arena, &folder, &err);
    if (status == STATUS_OK) {
        probe = os_path_join(d->arena, folder, "doctor-probe");
        status = os_write_file(probe, STR("\n"), &err);
    }
    if (status != STATUS_OK) {
        report(d, "cache", VERDICT_PROBLEM,
               "%s; set TSUYU_CACHE_DIR to a folder that you can write", err.message);
        return;
    }
    os_remove_file(probe);
    report(d, "cache", VERDICT_OK, "%s", folder);
}

static void examine_daemon(struct doctor *d)
{
    tsuyu_client *client;
    struct tsuyu_error error;
    enum tsuyu_status status =
        connect_to_daemon(d->arena, option_value(d->call, "socket"), false, &client, &error);
    if (status == TSUYU_OK)
        report(d, "daemon", VERDICT_OK, "running on %s", tsuyu_endpoint(client));
    else if (status == TSUYU_NO_DAEMON)
        report(d, "daemon", VERDICT_OK, "not running; the first query starts it");
    else
        report(d, "daemon", VERDICT_PROBLEM, "%s; queries also work with --no-daemon",
               error.message);
    tsuyu_close(client);
}

static void examine(struct doctor *d, const char *start)
{
    examine_program(d);
    if (command_project(d->call, start, &d->project) == STATUS_OK) {
        examine_project(d, start);
        examine_catalog(d);
        examine_library(d);
        if (d->project.unity_root)
            examine_sources(d);
    } else {
        report(d, "settings", VERDICT_PROBLEM, "%s", d->call->error.message);
    }
    examine_cache(d);
    examine_daemon(d);
}

static void print_text(const struct doctor *d)
{
    for (size_t i = 0; i < d->findings.count; i++) {
        const struct finding *finding = &d->findings.items[i];
        print_padded(stdout, verdict_inks[finding->verdict],
                     str_from(verdict_names[finding->verdict]), VERDICT_COLUMNS);
        print_padded(stdout, INK_BOLD, str_from(finding->subject), SUBJECT_COLUMNS);
        print_ink(stdout, INK_PLAIN, finding->text);
        putchar('\n');
    }
}

static void print_json(const struct doctor *d)
{
    struct buf out = { .arena = d->arena };
    struct json_writer w = { &out, .pretty = true };
    jw_object(&w, NULL);
    jw_array(&w, "findings");
    for (size_t i = 0; i < d->findings.count; i++) {
        jw_object(&w, NULL);
        jw_cstr(&w, "subject", d->findings.items[i].subject);
        jw_cstr(&w, "verdict", verdict_names[d->findings.items[i].verdict]);
        jw_str(&w, "message", d->findings.items[i].text);
        jw_end_object(&w);
    }
    jw_end_array(&w);
    jw_end_object(&w);
    puts(buf_str(&out).ptr);
}

static enum exit_code run(struct invocation *call)
{
    const char *start = call->arguments.count ? call->arguments.items[0].ptr : ".";
    if (os_kind_of(start) == OS_ABSENT)
        return command_fail(call, "%s: no such file or folder", start);
    struct doctor d = { call, call->arena };
    examine(&d, start);
    (option_is_set(call, "json") ? print_json : print_text)(&d);
    for (size_t i = 0; i < d.findings.count; i++)
        if (d.findings.items[i].verdict == VERDICT_PROBLEM)
            return EXIT_NO;
    return EXIT_YES;
}

const struct command doctor_command = {
    .name = "doctor",
    .arguments = "[PATH]",
    .summary = "Say what tsuyu finds here, and what to do about the rest",
    .details = "Looks at the project around PATH, or around the working directory.\n"
               "Exits 1 if there is a problem; a note is none.",
    .max_arguments = 1,
    .options = { OPTION_CATALOG, OPTION_SOCKET, OPTION_JSON },
    .run = run,
};
