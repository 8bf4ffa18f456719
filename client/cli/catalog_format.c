/* catalog_format.c: tsuyu catalog format. */
#include "catalog/load.h"
#include "catalog/write.h"
#include "client/cli/commands.h"
#include "client/cli/output.h"

static enum exit_code run(struct invocation *call)
{
    const char *path = call->arguments.items[0].ptr;
    struct str json;
    if (output_check_kind(call, "output", OUTPUT_CATALOG) != STATUS_OK ||
        catalog_load_json(call->arena, path, &json, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    struct buf out = { .arena = call->arena };
    buf_reserve(&out, json.len);
    if (catalog_format(call->arena, json, &out, &call->error) != STATUS_OK)
        return error_wrap(&call->error, EXIT_TROUBLE, "%s", path);
    return output_write(call, buf_str(&out)) == STATUS_OK ? EXIT_YES : EXIT_TROUBLE;
}

const struct command catalog_format_command = {
    .name = "catalog format",
    .arguments = "FILE",
    .summary = "Write a catalog in its one order and layout",
    .details = "The format version and the content stay as they are. A file with a key that would\n"
               "be dropped is refused. To format in place, give the same FILE to -o.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = { OPTION_OUTPUT },
    .run = run,
};
