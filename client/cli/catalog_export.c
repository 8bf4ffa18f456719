/* catalog_export.c: tsuyu catalog export. */
#include "catalog/load.h"
#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "derive/export.h"
#include "project/project.h"

static enum exit_code export(struct invocation *call, const struct image *image,
                             const struct project *project) {
    str_vec names = { call->arguments.items + 1, call->arguments.count - 1 };
    struct export_result result;
    if (catalog_export(call->arena, image, project->policy, names, &result, &call->error) !=
        STATUS_OK) return error_wrap(&call->error, EXIT_TROUBLE, "%s",
                                     call->arguments.items[0].ptr);
    print_notices(project->warnings);
    print_notices(policy_unmatched(call->arena, project->policy, image));
    print_omissions(call, "dropped", result.dropped);
    return write_output(call, result.json);
}

static enum exit_code run(struct invocation *call)
{
    const char *path = call->arguments.items[0].ptr;
    struct project project;
    struct loaded_catalog catalog;
    if (project_find(call->arena, (struct project_options){ ".", path }, &project, &call->error) !=
            STATUS_OK ||
        project_load(call->arena, &project, &catalog, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    enum exit_code code = export(call, &catalog.image, &project);
    catalog_unload(&catalog);
    return code;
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
