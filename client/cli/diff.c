/* diff.c: tsuyu diff. */
#include "catalog/load.h"
#include "client/cli/commands.h"
#include "client/cli/diff_report.h"

enum form { FORM_TEXT, FORM_MARKDOWN, FORM_JSON };

static void print_json(struct arena *arena, const struct diff *diff)
{
    struct buf out = { .arena = arena };
    struct json_writer w = { &out, .pretty = true };
    jw_object(&w, NULL);
    diff_write_json(&w, diff);
    jw_end_object(&w);
    puts(buf_str(&out).ptr);
}

static enum exit_code compare(struct invocation *call, enum form form, const struct image *old,
                              const struct image *new)
{
    struct diff diff = diff_images(call->arena, old, new);
    if (form == FORM_JSON)
        print_json(call->arena, &diff);
    else if (form == FORM_MARKDOWN)
        diff_print_markdown(call->arena, &diff);
    else
        diff_print_text(call->arena, &diff);
    return diff_is_empty(&diff) ? EXIT_YES : EXIT_NO;
}

static enum exit_code run(struct invocation *call)
{
    bool is_json = option_is_set(call, "json"), is_markdown = option_is_set(call, "markdown");
    if (is_json && is_markdown)
        return command_fail(call, "give either --json or --markdown");
    enum form form = is_json ? FORM_JSON : is_markdown ? FORM_MARKDOWN : FORM_TEXT;

    struct loaded_catalog old = { 0 }, new = { 0 };
    enum exit_code code = EXIT_TROUBLE;
    if (catalog_load(call->arguments.items[0].ptr, &old, &call->error) == STATUS_OK &&
        catalog_load(call->arguments.items[1].ptr, &new, &call->error) == STATUS_OK)
        code = compare(call, form, &old.image, &new.image);
    catalog_unload(&new);
    catalog_unload(&old);
    return code;
}

const struct command diff_command = {
    .name = "diff",
    .arguments = "OLD NEW",
    .summary = "Show what changed between two catalogs",
    .details = "Lists types, members, overloads, constants and capabilities, grouped by type.\n"
               "The exit status is 1 if the catalogs differ.",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = { OPTION_JSON, { "markdown", NULL, "Print Markdown" } },
    .run = run,
};
