/* bindings_yukata.c: tsuyu bindings yukata. */
#include "catalog/load.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/output.h"
#include "client/cli/terminal.h"
#include "derive/yukata.h"
#include "os/folder.h"
#include "os/path.h"
#include "project/notices.h"

enum { MODULE_LIMIT_BYTES = 64 << 20 };

/* Empty if it cannot be read. */
static struct str content_of(struct arena *arena, const char *path)
{
    struct str content;
    struct error ignored;
    if (os_read_file(arena, path, MODULE_LIMIT_BYTES, &content, NULL, &ignored) != STATUS_OK)
        return STR("");
    return content;
}

static bool is_ours(struct str content)
{
    return str_starts_with(str_without_bom(content), STR(YUKATA_MARK));
}

/* All that a run would do to the folder, so that it can be refused before any of it is done. */
struct changes {
    const char *folder;
    VEC(struct generated_file) written; /* with whole paths */
    str_vec removed;                    /* relative to the folder */
    size_t replaced_count;
};

static enum status find_written(struct invocation *call, const struct yukata_bindings *bindings,
                                struct changes *changes)
{
    for (size_t i = 0; i < bindings->files.count; i++) {
        const struct generated_file *file = &bindings->files.items[i];
        const char *path = os_path_join(call->arena, changes->folder, file->path.ptr);
        struct str old = content_of(call->arena, path);
        if (str_eq(old, file->text)) /* spares Unity an import */
            continue;
        bool exists = os_name_is_taken(path);
        if (exists && !is_ours(old))
            return error_set(&call->error, STATUS_INVALID,
                             "%s was not written by tsuyu, so nothing was changed; move it away, "
                             "or give -o another folder",
                             path);
        changes->replaced_count += exists;
        vec_push(call->arena, &changes->written, { str_from(path), file->text });
    }
    return STATUS_OK;
}

/* A module of an earlier run would keep a type's stubs after the policy has banned it. */
static enum status find_removed(struct invocation *call, const struct yukata_bindings *bindings,
                                struct changes *changes)
{
    const char *modules = os_path_join(call->arena, changes->folder, YUKATA_MODULE_FOLDER);
    os_entry_vec entries = { 0 };
    if (os_kind_of(modules) != OS_ABSENT)
        TRY(os_list_folder(call->arena, modules, &entries, &call->error));
    struct map kept = { 0 };
    for (size_t i = 0; i < bindings->files.count; i++)
        map_insert(call->arena, &kept, bindings->files.items[i].path, NULL);
    for (size_t i = 0; i < entries.count; i++) {
        struct str path =
            arena_printf(call->arena, YUKATA_MODULE_FOLDER "/%s", entries.items[i].name);
        if (!map_find(&kept, path) &&
            str_starts_with(path, STR(YUKATA_MODULE_FOLDER "/Wrapper.")) &&
            str_ends_with(path, STR(".cs")) &&
            is_ours(content_of(call->arena, entries.items[i].path)))
            vec_push(call->arena, &changes->removed, path);
    }
    return STATUS_OK;
}

static enum status spare_fuller_modules(struct invocation *call, const struct changes *changes)
{
    const char *path = os_path_join(call->arena, changes->folder, YUKATA_REGISTER_FILE);
    if ((!changes->replaced_count && !changes->removed.count) ||
        str_find(content_of(call->arena, path), STR(YUKATA_STARTER_MARK)) != STR_NOT_FOUND)
        return STATUS_OK;
    return error_set(&call->error, STATUS_INVALID,
                     "%s has modules from another catalog, which the starter catalog's few would "
                     "replace; run this inside the project, or give --catalog",
                     changes->folder);
}

static enum status apply(struct invocation *call, const struct changes *changes)
{
    struct error *err = &call->error;
    TRY(os_make_folder(os_path_join(call->arena, changes->folder, YUKATA_MODULE_FOLDER), err));
    for (size_t i = 0; i < changes->removed.count; i++) {
        const char *path =
            os_path_join(call->arena, changes->folder, changes->removed.items[i].ptr);
        TRY(os_delete_file(path, err));
        TRY(os_delete_file(arena_printf(call->arena, "%s.meta", path).ptr, err));
    }
    for (size_t i = 0; i < changes->written.count; i++)
        TRY(os_write_file(changes->written.items[i].path.ptr, changes->written.items[i].text, err));
    return STATUS_OK;
}

static enum status write_files(struct invocation *call, const struct image *image,
                               const struct yukata_bindings *bindings, struct changes *changes)
{
    TRY(find_written(call, bindings, changes));
    TRY(find_removed(call, bindings, changes));
    if (image->is_partial)
        TRY(spare_fuller_modules(call, changes));
    return apply(call, changes);
}

static void print_json(struct arena *arena, const struct yukata_bindings *bindings, str_vec removed)
{
    struct buf out = { .arena = arena };
    struct json_writer w = { &out, .pretty = true };
    jw_object(&w, NULL);
    jw_array(&w, "files");
    for (size_t i = 0; i < bindings->files.count; i++)
        jw_str(&w, NULL, bindings->files.items[i].path);
    jw_end_array(&w);
    jw_strs(&w, "removed", removed.items, removed.count);
    jw_uint(&w, "members", bindings->member_count);
    omissions_write(&w, "skipped", bindings->skipped);
    jw_end_object(&w);
    puts(buf_str(&out).ptr);
}

static enum status generate(struct invocation *call, const struct image *image,
                            const struct policy *policy)
{
    struct changes changes = { option_value(call, "output") };
    struct yukata_bindings bindings;
    TRY(yukata_generate(call->arena, image, policy, call->arguments, &bindings, &call->error));
    if (changes.folder)
        TRY(write_files(call, image, &bindings, &changes));
    for (size_t i = 0; !changes.folder && i < bindings.files.count; i++)
        fputs(bindings.files.items[i].text.ptr, stdout);

    if (option_is_set(call, "json")) {
        print_json(call->arena, &bindings, changes.removed);
        return STATUS_OK;
    }
    print_omissions(call, "skipped", bindings.skipped);
    print_notice(arena_printf(call->arena, "types: %zu, members bound: %zu, skipped: %zu",
                              bindings.files.count - 1, bindings.member_count,
                              bindings.skipped.count));
    if (changes.removed.count)
        print_notice(arena_printf(call->arena, "deleted %zu module%s of an earlier run",
                                  changes.removed.count, plural_s(changes.removed.count)));
    return STATUS_OK;
}

/* The modules of a project are made with its own policy and catalog, or not at all. */
static enum status check_destination(struct invocation *call, const struct project *project)
{
    const char *folder = option_value(call, "output");
    struct project theirs;
    if (!folder)
        return STATUS_OK;
    TRY(project_find(call->arena, (struct project_options){ folder }, &theirs, &call->error));
    bool has_other_policy = theirs.policy && theirs.config_hash != project->config_hash;
    bool has_other_catalog =
        theirs.catalog && project->origin < ORIGIN_ENVIRONMENT &&
        !(project->catalog && (strcmp(theirs.catalog, project->catalog) == 0 ||
                               os_is_same_file(theirs.catalog, project->catalog)));
    if (!has_other_policy && !has_other_catalog)
        return STATUS_OK;
    return error_set(&call->error, STATUS_INVALID,
                     "%s is in the project %s, which has a %s of its own; run this from there",
                     folder, theirs.root, has_other_policy ? "policy" : "catalog");
}

static enum exit_code run(struct invocation *call)
{
    if (option_is_set(call, "json") && !option_is_set(call, "output"))
        return command_fail(call, "--json prints the report, so the modules need -o FOLDER");
    struct project project;
    struct loaded_catalog catalog;
    if (command_project(call, ".", &project) != STATUS_OK ||
        check_destination(call, &project) != STATUS_OK ||
        project_load(call->arena, &project, &catalog, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    print_notices(project_notices(call->arena, &project, &catalog.image));
    if (catalog.image.is_partial)
        print_notice(STR("using the built-in starter catalog, which has only a few members"));
    enum status status = generate(call, &catalog.image, project.policy);
    catalog_unload(&catalog);
    return status == STATUS_OK ? EXIT_YES : EXIT_TROUBLE;
}

const struct command bindings_yukata_command = {
    .name = "bindings yukata",
    .arguments = "[TYPE|TYPE.MEMBER]...",
    .summary = "Write YukataScript's C# binding modules",
    .details =
        "Binds the exposed members that the policy in tsuyu.json allows: those of the named\n"
        "types and their bases, or of every type. Each member that is skipped is reported\n"
        "on standard error, with the reason.\n\n"
        "  tsuyu bindings yukata Transform Mathf -o Assets/YS.Generated\n",
    .max_arguments = ANY_NUMBER,
    .options = { OPTION_CATALOG,
                 { "output", "FOLDER", "Write one file a type there, not all to standard output",
                   'o' },
                 { "json", NULL, "Print the report as JSON" } },
    .run = run,
};
