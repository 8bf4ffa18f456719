/* catalog_generate.c: `tsuyu catalog generate`, which builds a catalog from assemblies. */
#include "catalog/signature.h"
#include "catalog/supplement_file.h"
#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "client/cli/terminal.h"
#include "discover/generate.h"
#include "discover/survey.h"
#include "os/path.h"
#include "project/automatic.h"
#include "protocol/json_writer.h"

struct tally {
    size_t types, exposed_types, members, exposed_members, unmatched_externs;
};

static struct tally tally_of(const struct model *model)
{
    struct tally tally = { .types = model->types.count };
    for (size_t i = 0; i < model->types.count; i++) {
        const struct model_type *type = model->types.items[i];
        tally.exposed_types += type->is_exposed;
        tally.members += type->members.count;
        for (size_t j = 0; j < type->members.count; j++)
            tally.exposed_members += type->members.items[j].is_exposed;
    }
    for (size_t i = 0; i < model->unmodeled.count; i++)
        tally.unmatched_externs += is_signature(model->unmodeled.items[i]);
    return tally;
}

static void print_summary(struct arena *arena, const struct generated *made, const char *output)
{
    const struct model *model = &made->catalog.model;
    struct tally tally = tally_of(model);
    for (size_t i = 0; i < made->catalog.warnings.count; i++)
        print_notice(
            arena_printf(arena, "warning: %.*s", STR_ARG(made->catalog.warnings.items[i])));
    print_ink(stderr, INK_PLAIN,
              arena_printf(arena,
                           "%s%s: VRChat SDK %.*s, Unity %.*s, from %zu assemblies\n"
                           "  %zu types, %zu of them exposed\n"
                           "  %zu members, %zu of them exposed\n"
                           "  %zu array types, %zu synchronizable types\n"
                           "  %zu externs, %zu of them listed by signature only\n",
                           output ? "Wrote " : "Generated", output ? output : "",
                           STR_ARG(model->sdk_version), STR_ARG(model->unity_version),
                           made->assembly_count, tally.types, tally.exposed_types, tally.members,
                           tally.exposed_members, model->arrays.count, model->syncs.count,
                           made->extern_count, tally.unmatched_externs));
}

static void print_summary_json(struct arena *arena, const struct generated *made,
                               const char *output)
{
    const struct model *model = &made->catalog.model;
    struct tally tally = tally_of(model);
    struct buf out = { .arena = arena };
    struct json_writer w = { &out, .pretty = true };
    jw_object(&w, NULL);
    jw_cstr(&w, "output", os_path_absolute(arena, output));
    jw_str(&w, "unityVersion", model->unity_version);
    jw_str(&w, "sdkVersion", model->sdk_version);
    jw_uint(&w, "assemblies", made->assembly_count);
    jw_uint(&w, "types", tally.types);
    jw_uint(&w, "exposedTypes", tally.exposed_types);
    jw_uint(&w, "members", tally.members);
    jw_uint(&w, "exposedMembers", tally.exposed_members);
    jw_uint(&w, "arrays", model->arrays.count);
    jw_uint(&w, "synchronizable", model->syncs.count);
    jw_uint(&w, "externs", made->extern_count);
    jw_uint(&w, "unmatchedExterns", tally.unmatched_externs);
    jw_strs(&w, "warnings", made->catalog.warnings.items, made->catalog.warnings.count);
    jw_end_object(&w);
    puts(buf_str(&out).ptr);
}

/* Spaces, and no escape sequence, wipe the line: an old Windows console knows none. */
enum { PROGRESS_COLUMNS = 60, PROGRESS_NAME_BYTES = 36 };

static void show_progress(size_t done, size_t total, const char *file_name)
{
    char line[PROGRESS_COLUMNS];
    snprintf(line, sizeof line, "Reading %zu of %zu: %.*s", done + 1, total, PROGRESS_NAME_BYTES,
             file_name);
    print_padded(stderr, INK_DIM, str_from(line), PROGRESS_COLUMNS);
    fputc('\r', stderr);
}

static enum status find_project_sources(struct invocation *call, struct sources *sources)
{
    const char *start = option_value(call, "project");
    if (start && os_kind_of(start) == OS_ABSENT)
        return error_set(&call->error, STATUS_NOT_FOUND, "%s: no such folder", start);
    struct project project;
    TRY(project_find(call->arena, (struct project_options){ start ? start : "." }, &project,
                     &call->error));
    if (!project.unity_root)
        return error_set(&call->error, STATUS_NOT_FOUND,
                         "%s is not in a Unity project; give one with --project, or folders of "
                         "DLLs with --assemblies",
                         os_path_absolute(call->arena, start ? start : "."));
    struct unity_project unity = project_unity(call->arena, &project);
    TRY(sources_add_sdk(sources, &unity, &call->error));
    TRY(sources_add_scripts(sources, &unity, &call->error));
    TRY(sources_add_editor(sources, &unity, option_value(call, "unity"), &call->error));
    project_remember_editor(call->arena, &project, option_value(call, "unity"));
    return STATUS_OK;
}

static enum status find_sources(struct invocation *call, struct sources *sources)
{
    str_vec paths = option_values(call, "assemblies");
    if (!paths.count && call->arguments.count)
        return error_set(&call->error, STATUS_INVALID,
                         "'%s' needs --project or --assemblies before it",
                         call->arguments.items[0].ptr);
    if (!paths.count)
        return find_project_sources(call, sources);
    if (option_is_set(call, "project"))
        return error_set(&call->error, STATUS_INVALID, "give --project or --assemblies, not both");
    for (size_t i = 0; i < call->arguments.count; i++)
        vec_push(call->arena, &paths, call->arguments.items[i]);
    return sources_add_paths(sources, paths, option_value(call, "unity"), &call->error);
}

static void warn_if_in_package(struct arena *arena, const char *output)
{
    const char *path = output ? os_path_absolute(arena, output) : "";
    if (strstr(path, "/Packages/") || strstr(path, "/Library/PackageCache/"))
        print_notice(STR("an update of the package deletes what is written into it; to keep the "
                         "catalog, write it elsewhere and set \"catalog\" in tsuyu.json"));
}

static enum status check_outputs(struct invocation *call)
{
    const char *catalog = option_value(call, "output"),
               *supplement = option_value(call, "supplement");
    if (catalog && supplement &&
        !strcmp(os_path_real(call->arena, catalog), os_path_real(call->arena, supplement)))
        return error_set(&call->error, STATUS_INVALID,
                         "--supplement and --output name the same file");
    TRY(output_check(call, "output", OUTPUT_CATALOG));
    return output_check(call, "supplement", OUTPUT_SUPPLEMENT);
}

static enum status save_supplement(struct invocation *call, const struct sources *sources,
                                   const struct model *catalog)
{
    const char *path = option_value(call, "supplement");
    if (!path)
        return STATUS_OK;
    str_vec declarations;
    TRY(survey(sources, catalog, &declarations, &call->error));
    struct buf json = { .arena = call->arena };
    supplement_file_write(catalog, declarations, &json);
    return os_write_file(path, buf_str(&json), &call->error);
}

static enum status deliver(struct invocation *call, const struct sources *sources,
                           struct generated *made)
{
    const char *output = option_value(call, "output");
    TRY(save_supplement(call, sources, &made->catalog.model));
    TRY(output_write(call, buf_str(&made->catalog.json)));
    warn_if_in_package(call->arena, output);
    if (output && option_is_set(call, "json"))
        print_summary_json(call->arena, made, output);
    else
        print_summary(call->arena, made, output);
    return STATUS_OK;
}

static enum exit_code run(struct invocation *call)
{
    struct sources sources = { call->arena, option_value(call, "externs") };
    if (check_outputs(call) != STATUS_OK || find_sources(call, &sources) != STATUS_OK)
        return EXIT_TROUBLE;

    struct generated made;
    generate_progress *progress = is_terminal(stderr) ? show_progress : NULL;
    enum status status = generate_catalog(&sources, progress, &made, &call->error);
    if (progress)
        fprintf(stderr, "%*s\r", PROGRESS_COLUMNS, "");
    if (status == STATUS_OK)
        status = deliver(call, &sources, &made);
    buf_free(&made.catalog.json);
    return status == STATUS_OK ? EXIT_YES : EXIT_TROUBLE;
}

const struct command catalog_generate_command = {
    .name = "catalog generate",
    .arguments = "[--project DIR | --assemblies DIR...]",
    .summary = "Build a catalog from the installed SDK, without starting Unity",
    .details = "Reads the assemblies' metadata and runs none of their code. Without --project or\n"
               "--assemblies, the project is the one around the working directory.\n\n"
               "  tsuyu catalog generate --project ~/MyWorld -o udon-api-catalog.json\n"
               "  tsuyu catalog generate --assemblies sdk/ unity/ --externs externs.txt",
    .max_arguments = ANY_NUMBER,
    .options = {
        { "project", "DIR", "A Unity project that has the VRChat Worlds SDK" },
        { "unity", "DIR", "The Unity editor's folder, if Unity Hub does not know it" },
        { "assemblies", "DIR", "Read every DLL below these folders instead of a project" },
        { "externs", "FILE", "Take the externs from this list, one a line, not from the wrappers" },
        OPTION_OUTPUT,
        { "supplement", "FILE", "Also save what C# needs beyond the catalog, for CI without Unity" },
        { "json", NULL, "With --output, print the summary as JSON" },
    },
    .run = run,
};
