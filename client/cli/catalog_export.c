/* catalog_export.c: tsuyu catalog export. */
#include "catalog/load.h"
#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "client/cli/terminal.h"
#include "derive/export.h"
#include "project/project.h"

static enum status write_part(struct invocation *call, const struct image *image,
                              const struct project *project)
{
    str_vec names = { call->arguments.items + 1, call->arguments.count - 1 };
    struct export_result result;
    enum status status =
        catalog_export(call->arena, image, project->policy, names, &result, &call->error);
    if (status != STATUS_OK)
        return error_wrap(&call->error, status, "%s", call->arguments.items[0].ptr);
    print_notices(project->warnings);
    print_notices(policy_unmatched(call->arena, project->policy, image));
    print_omissions(call, "dropped", result.dropped);
    return output_write(call, result.json);
}

static enum exit_code run(struct invocation *call)
{
    struct project_options options = { ".", call->arguments.items[0].ptr };
    struct project project;
    struct loaded_catalog catalog;
    if (output_check(call, "output", OUTPUT_CATALOG) != STATUS_OK ||
        project_find(call->arena, options, &project, &call->error) != STATUS_OK ||
        project_load(call->arena, &project, &catalog, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    enum status status = write_part(call, &catalog.image, &project);
    catalog_unload(&catalog);
    return status == STATUS_OK ? EXIT_YES : EXIT_TROUBLE;
}

const struct command catalog_export_command = {
    .name = "catalog export",
    .arguments = "FILE [TYPE|TYPE.MEMBER]...",
    .summary = "Cut a catalog down to some types and all that they need",
    .details = "Without names, everything is exported. What the policy in tsuyu.json refuses is\n"
               "dropped with its whole overload group, and reported on standard error.\n\n"
               "  tsuyu catalog export udon-api-catalog.json Transform Mathf.Clamp -o small.json\n",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .options = { OPTION_OUTPUT },
    .run = run,
};
