/* catalog_validate.c: tsuyu catalog validate. */
#include "catalog/load.h"
#include "catalog/read.h"
#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "client/cli/terminal.h"
#include "protocol/json_writer.h"

static void put_json(struct buf *out, const struct model *model, violation_vec violations)
{
    struct json_writer w = { out, .pretty = true };
    jw_object(&w, NULL);
    jw_bool(&w, "valid", !violations.count);
    if (model->format_version)
        jw_int(&w, "formatVersion", model->format_version);
    jw_array(&w, "violations");
    for (size_t i = 0; i < violations.count; i++) {
        jw_object(&w, NULL);
        jw_str(&w, "where", violations.items[i].where);
        jw_str(&w, "message", violations.items[i].message);
        jw_end_object(&w);
    }
    jw_end_array(&w);
    jw_end_object(&w);
    buf_putc(out, '\n');
}

static void put_text(struct buf *out, const char *path, const struct model *model,
                     violation_vec violations)
{
    if (!violations.count)
        buf_printf(out, "%s: valid (format %d, %zu types)\n", path, model->format_version,
                   model->types.count);
    for (size_t i = 0; i < violations.count; i++) {
        buf_printf(out, "%s: ", path);
        put_visible(out, violations.items[i].where);
        buf_puts(out, ": ");
        put_visible(out, violations.items[i].message);
        buf_putc(out, '\n');
    }
}

static enum exit_code run(struct invocation *call)
{
    const char *path = call->arguments.items[0].ptr;
    struct str json;
    if (output_check(call, "output", OUTPUT_VALIDATION) != STATUS_OK ||
        catalog_load_json(call->arena, path, &json, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    struct model model;
    violation_vec violations = catalog_validate(call->arena, json, &model);
    if (violations.count && violations.items[0].is_syntax)
        return command_fail(call, "%s: %.*s: %.*s", path, STR_ARG(violations.items[0].where),
                            STR_ARG(violations.items[0].message));

    struct buf out = { .arena = call->arena };
    if (option_is_set(call, "json"))
        put_json(&out, &model, violations);
    else
        put_text(&out, path, &model, violations);
    if (output_write(call, buf_str(&out)) != STATUS_OK)
        return EXIT_TROUBLE;
    if (model.format_version == 1)
        print_notice(
            STR("format 1 was checked by its own rules; Sobakasu now reads only format 2"));
    return violations.count ? EXIT_NO : EXIT_YES;
}

const struct command catalog_validate_command = {
    .name = "catalog validate",
    .arguments = "FILE",
    .summary = "List all that Sobakasu would refuse in a catalog",
    .details = "Each violation is one line, with its JSON path. The exit status is 1 if there is\n"
               "any, and 2 if the file cannot be read as JSON.\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = { OPTION_JSON, OPTION_OUTPUT },
    .run = run,
};
