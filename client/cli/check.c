/* check.c: `tsuyu check`, the editor's diagnostics for files and folders. */
#include "catalog/load.h"
#include "client/cli/check_report.h"
#include "client/cli/commands.h"
#include "client/cli/terminal.h"
#include "lang/codebase.h"
#include "lang/setup.h"
#include "os/path.h"

/* What the files of one project share. */
struct site {
    struct place place;
    struct loaded_catalog catalog;
    struct codebase codebase;
};

struct check {
    struct invocation *call;
    struct arena scratch; /* for one file */
    VEC(struct site *) sites;
    struct map site_by_folder;
    struct map told;
    struct check_report report;
    bool had_trouble;
};

static void tell_once(struct check *check, struct str message)
{
    struct arena *arena = check->call->arena;
    if (message.len == 0 || map_find(&check->told, message))
        return;
    map_insert(arena, &check->told, arena_str(arena, message), NULL);
    print_notice(message);
}

static enum status open_site(struct check *check, const struct place *place, struct site **out,
                             struct error *err)
{
    struct arena *arena = check->call->arena;
    const struct project *project = &place->project;
    tell_once(check, place->notice);
    if (!project->catalog)
        return error_set(err, STATUS_NOT_FOUND,
                         "no Udon API catalog to check against; pass --catalog FILE, or make one "
                         "with 'tsuyu catalog generate'");

    struct site *site = arena_new(arena, struct site);
    TRY(catalog_load(project->catalog, &site->catalog, err));
    site->place = *place;
    codebase_use(&site->codebase, setup_environment(arena, project, &site->catalog.image));
    vec_push(arena, &check->sites, site);

    str_vec warnings = setup_warnings(arena, project, &site->catalog.image);
    for (size_t i = 0; i < warnings.count; i++)
        tell_once(check, warnings.items[i]);
    tell_once(check, setup_catalog_notice(arena, place, &site->catalog.image));
    *out = site;
    return STATUS_OK;
}

static enum status find_site(struct check *check, const char *folder, struct site **out,
                             struct error *err)
{
    struct place place;
    TRY(place_find(check->call->arena, folder, option_value(check->call, "catalog"), &place, err));
    for (size_t i = 0; i < check->sites.count; i++) {
        *out = check->sites.items[i];
        if (setup_is_same(&(*out)->place.project, &place.project))
            return STATUS_OK;
    }
    return open_site(check, &place, out, err);
}

/* NULL, with the reason told, if files there cannot be checked. */
static struct site *site_of_folder(struct check *check, const char *folder)
{
    struct map_entry *known = map_find(&check->site_by_folder, str_from(folder));
    if (known)
        return known->pointer;

    struct arena *arena = check->call->arena;
    struct str key = arena_str(arena, str_from(folder));
    struct site *site = NULL;
    struct error err;
    if (find_site(check, key.ptr, &site, &err) != STATUS_OK) {
        tell_once(check, str_from(err.message));
        site = NULL;
    }
    map_put(arena, &check->site_by_folder, key, site);
    return site;
}

static bool check_file(struct check *check, struct str path)
{
    struct arena *arena = &check->scratch;
    struct source source;
    struct error err;
    if (source_read(arena, path.ptr, &source, &err) != STATUS_OK) {
        print_notice(str_from(err.message));
        return false;
    }
    struct site *site = site_of_folder(check, os_path_parent(arena, source.path));
    if (!site)
        return false;

    const struct language *language = language_by_path(path);
    struct analysis a = codebase_analysis(&site->codebase, arena, language, source);
    if (!source_is_compiled(language, &a))
        return true;
    tell_once(check, setup_missing(arena, &site->place, language));
    check_report_file(&check->report, path, source.text, source_diagnose(language, &a));
    return true;
}

static enum exit_code run_check(struct invocation *call)
{
    str_vec files = { 0 };
    if (source_find_all(call->arena, call->arguments, &files, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;

    struct check check = { call };
    check_report_begin(&check.report, call->arena, option_is_set(call, "json"));
    for (size_t i = 0; i < files.count; i++) {
        check.had_trouble |= !check_file(&check, files.items[i]);
        arena_reset(&check.scratch);
    }
    check_report_end(&check.report);

    for (size_t i = 0; i < check.sites.count; i++) {
        codebase_close(&check.sites.items[i]->codebase);
        catalog_unload(&check.sites.items[i]->catalog);
    }
    arena_free(&check.scratch);
    if (check.had_trouble)
        return EXIT_TROUBLE;
    return check.report.errors ? EXIT_NO : EXIT_YES;
}

const struct command check_command = {
    .name = "check",
    .arguments = "PATH...",
    .summary = "Find mistakes in Sobakasu and Udon assembly files, or in folders of them",
    .details =
        "Prints \"path:line:column: error: message [code]\" for each finding.\n"
        "Exit status: 0 clean or only warnings; 1 errors; 2 no catalog, or an unreadable file.\n\n"
        "  tsuyu check Assets\n"
        "  tsuyu check --catalog udon-api-catalog.json --json door.uasm",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .options = { OPTION_CATALOG,
                 OPTION_JSON,
                 { "no-daemon", NULL, "Accepted; this command never needs the daemon" } },
    .run = run_check,
};
