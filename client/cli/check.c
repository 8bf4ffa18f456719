/* check.c: `tsuyu check`, the editor's diagnostics for files and folders. */
#include "catalog/load.h"
#include "client/cli/check_report.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/terminal.h"
#include "lang/codebase.h"
#include "os/path.h"
#include "project/notices.h"

/* What the files of one project share. */
struct site {
    struct project project;
    struct loaded_catalog catalog;
    struct codebase codebase;
};

struct check {
    struct invocation *call;
    struct arena scratch; /* for one file */
    VEC(struct site *) sites;
    struct map site_by_folder, site_by_root; /* NULL where files cannot be checked */
    struct map searched_folders;             /* for settings that are ignored */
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

static void tell_each(struct check *check, str_vec messages)
{
    for (size_t i = 0; i < messages.count; i++)
        tell_once(check, messages.items[i]);
}

static enum status open_site(struct check *check, const char *folder, struct site *site)
{
    struct invocation *call = check->call;
    struct project *project = &site->project;
    TRY(command_project(call, folder, project));
    tell_once(check, project->sdk_notice);
    if (!project->catalog) {
        tell_each(check,
                  project_ignored_settings(call->arena, project, folder, &check->searched_folders));
        return error_set(&call->error, STATUS_NOT_FOUND,
                         "no Udon API catalog to check against; pass --catalog FILE, or make one "
                         "with 'tsuyu catalog generate'");
    }
    TRY(project_load(call->arena, project, &site->catalog, &call->error));
    codebase_use(&site->codebase, environment_of(project, &site->catalog.image));
    vec_push(call->arena, &check->sites, site);
    tell_each(check, project_notices(call->arena, project, &site->catalog.image));
    return STATUS_OK;
}

/* A project is read once, however many folders it has. */
static struct site *find_site(struct check *check, const char *folder)
{
    struct arena *arena = check->call->arena;
    struct str root = str_from_optional(project_root_of(&check->scratch, folder));
    struct map_entry *known = map_find(&check->site_by_root, root);
    if (known)
        return known->pointer;

    struct site *site = arena_new(arena, struct site);
    if (open_site(check, folder, site) != STATUS_OK) {
        tell_once(check, str_from(check->call->error.message));
        check->call->error.message[0] = '\0';
        site = NULL;
    }
    map_put(arena, &check->site_by_root, arena_str(arena, root), site);
    return site;
}

/* NULL, with the reason told, if files there cannot be checked. */
static struct site *site_of_folder(struct check *check, const char *folder)
{
    struct map_entry *known = map_find(&check->site_by_folder, str_from(folder));
    if (known)
        return known->pointer;

    struct arena *arena = check->call->arena;
    struct site *site = find_site(check, folder);
    map_put(arena, &check->site_by_folder, arena_str(arena, str_from(folder)), site);
    if (site)
        tell_each(check, project_ignored_settings(arena, &site->project, folder,
                                                  &check->searched_folders));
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
    tell_once(check, project_lack_notice(arena, &site->project, language->needs_library));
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
