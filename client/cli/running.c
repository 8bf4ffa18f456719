#include "client/cli/running.h"

#include "client/cli/connection.h"
#include "client/cli/terminal.h"
#include "project/notices.h"

enum status world_options_of(struct invocation *call, struct world_options *options)
{
    *options = (struct world_options){ option_values(call, "plugin"), option_values(call, "mock"),
                                       .reserves_stdout = option_is_set(call, "json") };
    TRY(option_number(call, "max-steps", &options->step_limit));
    if (option_is_set(call, "max-steps") && !options->step_limit)
        return error_set(&call->error, STATUS_INVALID, "--max-steps is at least 1");
    return STATUS_OK;
}

enum status workbench_enter(struct invocation *call, struct workbench *bench, const char *path)
{
    struct arena *arena = call->arena;
    struct project project;
    TRY(command_project(call, path, &project));
    if (bench->is_open && project_equal(&project, &bench->project))
        return STATUS_OK;
    workbench_leave(bench);
    bench->project = project;
    TRY(project_load(arena, &bench->project, &bench->catalog, &call->error));
    bench->is_open = true;
    bench->programs =
        (struct programs){ arena, { &bench->catalog.image, arena }, bench->project.policy };
    print_notices(project_notices(arena, &bench->project, &bench->catalog.image));
    return STATUS_OK;
}

void workbench_leave(struct workbench *bench)
{
    if (bench->is_open)
        catalog_unload(&bench->catalog);
    bench->is_open = false;
}

void print_at_once(FILE *stream, struct str line)
{
    print_line(stream, INK_PLAIN, line);
    fflush(stream);
}
