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

/* A module of an earlier run would keep a type's stubs after the policy has banned it. Files that
 * someone else wrote stay. */
static enum status remove_stale(struct invocation *call, const char *folder,
                                const struct map *written)
{
    os_entry_vec entries = { 0 };
    TRY(os_list_folder(call->arena, folder, &entries, &call->error));
    for (size_t i = 0; i < entries.count; i++) {
        struct str name = str_from(entries.items[i].name);
        if (!map_find(written, name) && str_starts_with(name, STR("Wrapper.")) &&
            str_ends_with(name, STR(".cs")) &&
            str_starts_with(str_without_bom(content_of(call->arena, entries.items[i].path)),
                            STR(YUKATA_MARK)))
            os_remove_file(entries.items[i].path);
    }
    return STATUS_OK;
}

static enum status write_files(struct invocation *call, const char *folder,
                               const struct yukata_bindings *bindings)
{
    const char *modules = os_path_join(call->arena, folder, YUKATA_MODULE_FOLDER);
    struct map written = { 0 };
    TRY(os_make_folder(modules, &call->error));
    for (size_t i = 0; i < bindings->files.count; i++) {
        const struct generated_file *file = &bindings->files.items[i];
        const char *path = os_path_join(call->arena, folder, file->path.ptr);
        map_insert(call->arena, &written, str_from(os_path_name(path)), NULL);
        if (!str_eq(content_of(call->arena, path), file->text)) /* spares Unity an import */
            TRY(os_write_file(path, file->text, &call->error));
    }
    return remove_stale(call, modules, &written);
}

static void print_json(struct arena *arena, const struct yukata_bindings *bindings)
{
    struct buf out = { .arena = arena };
    struct json_writer w = { &out, .pretty = true };
    jw_object(&w, NULL);
    jw_array(&w, "files");
    for (size_t i = 0; i < bindings->files.count; i++)
        jw_str(&w, NULL, bindings->files.items[i].path);
    jw_end_array(&w);
    jw_uint(&w, "members", bindings->member_count);
    omissions_write(&w, "skipped", bindings->skipped);
    jw_end_object(&w);
    puts(buf_str(&out).ptr);
}

static enum status generate(struct invocation *call, const struct image *image,
                            const struct policy *policy)
{
    const char *folder = option_value(call, "output");
    struct yukata_bindings bindings;
    TRY(yukata_generate(call->arena, image, policy, call->arguments, &bindings, &call->error));
    if (folder)
        TRY(write_files(call, folder, &bindings));
    for (size_t i = 0; !folder && i < bindings.files.count; i++)
        fputs(bindings.files.items[i].text.ptr, stdout);

    if (option_is_set(call, "json")) {
        print_json(call->arena, &bindings);
        return STATUS_OK;
    }
    print_omissions(call, "skipped", bindings.skipped);
    print_notice(arena_printf(call->arena, "types: %zu, members bound: %zu, skipped: %zu",
                              bindings.files.count - 1, bindings.member_count,
                              bindings.skipped.count));
    return STATUS_OK;
}

static enum exit_code run(struct invocation *call)
{
    if (option_is_set(call, "json") && !option_is_set(call, "output"))
        return command_fail(call, "--json prints the report, so the modules need -o FOLDER");
    struct project project;
    struct loaded_catalog catalog;
    if (command_project(call, ".", &project) != STATUS_OK ||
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
