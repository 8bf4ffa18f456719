/* check.c: `tsuyu check`, the editor's diagnostics for files and folders. */
#include "catalog/load.h"
#include "catalog/policy.h"
#include "client/cli/assets.h"
#include "client/cli/check_report.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/terminal.h"
#include "lang/codebase.h"
#include "lang/fixes.h"
#include "lang/notices.h"
#include "lang/uasm/codes.h"
#include "os/path.h"
#include "project/notices.h"

enum { FIX_PASS_LIMIT = 8 };

#define DENIED_CODE (uasm_codes[UASM_CODE_DENIED].name)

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
    /* For each checked file, by absolute path: whether it has a denial, or a comment waives one. */
    struct map denials;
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
                         "no Udon API catalog to check against in %s; pass --catalog FILE, or make "
                         "one with 'tsuyu catalog generate'",
                         project->root ? project->root : folder);
    }
    TRY(project_load(call->arena, project, &site->catalog, &call->error));
    codebase_use(&site->codebase, environment_of(project, &site->catalog.image));
    vec_push(call->arena, &check->sites, site);
    tell_each(check, checking_notices(call->arena, project, &site->catalog.image));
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

/* Prepares a file's analysis in the scratch arena. NULL, with any reason told, if there is to be
 * none. */
static struct site *open_file(struct check *check, struct str path, struct analysis *a)
{
    struct arena *arena = &check->scratch;
    arena_rewind(arena);
    struct source source;
    struct error err;
    struct site *site = NULL;
    if (source_read(arena, path.ptr, &source, &err) == STATUS_OK)
        site = site_of_folder(check, os_path_parent(arena, source.path));
    else
        tell_once(check, str_from(err.message));
    check->had_trouble |= !site;
    if (!site)
        return NULL;

    const struct language *language = language_by_path(path);
    *a = codebase_analysis(&site->codebase, arena, language, source);
    if (!source_is_compiled(language, a))
        return NULL;
    tell_once(check, project_lack_notice(arena, &site->project, language->needs_library));
    return site;
}

/* Returns the number of fixes that were written. */
static size_t fix_file(struct check *check, struct str path)
{
    struct analysis a;
    if (!open_file(check, path, &a) || source_find_bad_byte(a.source.text) != STR_NOT_FOUND)
        return 0;
    size_t count = 0;
    struct str fixed = fixes_apply_safe(language_by_path(path), &a, &count);
    if (str_eq(fixed, a.source.text))
        return 0;
    if (source_is_installed(a.arena, a.source.path)) {
        tell_once(
            check,
            STR("files of installed packages are not fixed, since an update would replace them"));
        return 0;
    }
    struct error err;
    if (source_write(a.arena, a.source, fixed, &err) == STATUS_OK)
        return count;
    tell_once(check, str_from(err.message));
    check->had_trouble = true;
    return 0;
}

/* A fix in one file can uncover another in a file that uses it. */
static void fix_files(struct check *check, str_vec files)
{
    struct arena *arena = check->call->arena;
    size_t *counts = arena_array(arena, size_t, files.count);
    bool has_changed = true;
    for (unsigned pass = 0; has_changed && pass < FIX_PASS_LIMIT; pass++) {
        has_changed = false;
        for (size_t i = 0; i < files.count; i++) {
            size_t count = fix_file(check, files.items[i]);
            counts[i] += count;
            has_changed |= count > 0;
        }
        for (size_t i = 0; has_changed && i < check->sites.count; i++)
            files_look(&check->sites.items[i]->codebase.files);
    }
    for (size_t i = 0; i < files.count; i++) {
        if (counts[i])
            print_notice(arena_printf(arena, "%s: made %zu fix%s", files.items[i].ptr, counts[i],
                                      counts[i] == 1 ? "" : "es"));
    }
}

static bool enforces_policy(const struct site *site)
{
    return site->project.policy &&
           !source_code_is_disabled(&site->codebase.environment, DENIED_CODE);
}

static void check_file(struct check *check, struct str path)
{
    struct arena *arena = check->call->arena;
    struct analysis a;
    const struct site *site = open_file(check, path, &a);
    if (!site)
        return;
    const struct language *language = language_by_path(path);
    diagnostic_vec found = source_diagnose(language, &a);
    if (check->report.shows_fixes)
        fixes_drop_unsound(language, &a, found, WHOLE_TEXT);
    struct map_entry *denials =
        map_insert(arena, &check->denials, arena_str(arena, str_from(a.source.path)), NULL);
    denials->number =
        enforces_policy(site) && source_ignores_somewhere(language, a.source.text, DENIED_CODE);
    for (size_t i = 0; i < found.count; i++)
        denials->number |= strcmp(found.items[i].code, DENIED_CODE) == 0;
    check_report_file(&check->report, path, a.source, found);
}

/* A compiler has accepted the program, so only the policy can object to it. */
static void check_asset(struct check *check, const struct compiled *found)
{
    struct arena *arena = &check->scratch;
    arena_rewind(arena);
    const char *path = found->source ? found->source : os_path_absolute(arena, found->asset);
    struct site *site = site_of_folder(check, os_path_parent(arena, path));
    struct asset asset;
    struct error err = { "" };
    if (!site || asset_read_found(arena, found, &asset, &err) != STATUS_OK) {
        tell_once(check, str_from(err.message));
        check->had_trouble = true;
        return;
    }
    const struct image *image = &site->catalog.image;
    diagnostic_vec problems = { 0 };
    for (size_t i = 0; enforces_policy(site) && i < asset.signatures.entries.count; i++) {
        const struct map_entry *use = &asset.signatures.entries.items[i];
        extern_id id = image_find_extern(image, use->key);
        struct str denial =
            id == NO_ID ? STR("") : policy_check_extern(arena, site->project.policy, image, id);
        if (denial.len)
            uasm_report(arena, &problems, (struct span){ 0 }, DENIED, "%.*s (%s)", STR_ARG(denial),
                        asset_use_text(arena, found, &asset, (uint32_t)use->number).ptr);
    }
    if (problems.count || !map_find(&check->denials, str_from(path)))
        check_report_file(&check->report, found->shown, (struct source){ path, STR("") }, problems);
}

static void check_assets(struct check *check, struct asset_search *search)
{
    for (size_t i = 0; i < search->folders.count; i++) {
        const char *folder = search->folders.items[i].ptr;
        const struct site *site =
            site_of_folder(check, os_path_absolute(check->call->arena, folder));
        struct error unused; /* only a file can fail */
        if (site && enforces_policy(site))
            origin_find_all(&search->origins, folder, &search->assets, &unused);
    }
    for (size_t i = 0; i < search->assets.count; i++) {
        if (!asset_is_superseded(&search->assets.items[i], &check->denials))
            check_asset(check, &search->assets.items[i]);
    }
}

static enum exit_code run_check(struct invocation *call)
{
    struct asset_search search;
    if (asset_search_begin(call->arena, call->arguments, &search, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    str_vec files = search.sources;

    struct check check = { call };
    check_report_begin(&check.report, call->arena, option_is_set(call, "json"));
    if (option_is_set(call, "fix"))
        fix_files(&check, files);
    for (size_t i = 0; i < files.count; i++)
        check_file(&check, files.items[i]);
    check_assets(&check, &search);
    if (files.count && !check.report.tally.files && !check.had_trouble)
        print_notice(STR(NOTHING_COMPILED_NOTICE));
    if (check.report.tally.files || !check.had_trouble) /* else "0 errors" would mislead */
        check_report_end(&check.report);

    for (size_t i = 0; i < check.sites.count; i++) {
        codebase_close(&check.sites.items[i]->codebase);
        catalog_unload(&check.sites.items[i]->catalog);
    }
    arena_free(&check.scratch);
    if (check.had_trouble)
        return EXIT_TROUBLE;
    return check.report.tally.errors ? EXIT_NO : EXIT_YES;
}

const struct command check_command = {
    .name = "check",
    .arguments = "PATH...",
    .summary = "Find mistakes in UdonSharp, Sobakasu and Udon assembly files or folders",
    .details =
        "Prints \"path:line:column: error: message [code]\" for each finding.\n"
        "The project's policy is also applied to compiled programs, such as those of Udon Graph.\n"
        "Exit status: 0 clean or only warnings; 1 errors; 2 no catalog, or an unreadable file.\n\n"
        "  tsuyu check Assets\n"
        "  tsuyu check --fix Assets\n"
        "  tsuyu check --catalog udon-api-catalog.json --json door.uasm",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .options = { { "fix", NULL, "First apply every fix that is safe, in place" },
                 OPTION_CATALOG,
                 OPTION_JSON,
                 { "no-daemon", NULL, "Accepted; this command never needs the daemon" } },
    .run = run_check,
};
