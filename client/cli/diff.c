/* diff.c: tsuyu diff. */
#include "catalog/load.h"
#include "client/cli/commands.h"
#include "client/cli/diff_impact.h"
#include "client/cli/diff_report.h"

enum form { FORM_TEXT, FORM_MARKDOWN, FORM_JSON };

/* `impact` is NULL unless it was asked for. */
static void print_result(struct arena *arena, enum form form, const struct diff *diff,
                         const struct impact_report *impact)
{
    struct buf out = { .arena = arena };
    if (form == FORM_JSON) {
        struct json_writer w = { &out, .pretty = true };
        jw_object(&w, NULL);
        diff_write_json(&w, diff);
        if (impact)
            impact_report_json(impact, &w, "impact");
        jw_end_object(&w);
        buf_putc(&out, '\n');
    } else {
        /* An SDK update has thousands of changes, which would bury the few that matter here. */
        enum diff_depth depth = impact ? DIFF_TOTALS : DIFF_EVERY_CHANGE;
        (form == FORM_MARKDOWN ? diff_print_markdown : diff_print_text)(arena, diff, depth);
        if (impact)
            (form == FORM_MARKDOWN ? impact_report_markdown : impact_report_text)(impact, &out);
    }
    fputs(buf_str(&out).ptr, stdout);
}

static enum exit_code compare(struct invocation *call, enum form form, const struct image *older,
                              const struct image *newer)
{
    str_vec paths = option_values(call, "impact");
    struct impact_report impact;
    if (paths.count && impact_report_make(call, older, newer, paths, &impact) != STATUS_OK)
        return EXIT_TROUBLE;
    struct diff diff = diff_images(call->arena, older, newer);
    print_result(call->arena, form, &diff, paths.count ? &impact : NULL);
    return diff_is_empty(&diff) ? EXIT_YES : EXIT_NO;
}

static enum exit_code run(struct invocation *call)
{
    bool is_json = option_is_set(call, "json"), is_markdown = option_is_set(call, "markdown");
    if (is_json && is_markdown)
        return command_fail(call, "give either --json or --markdown");
    enum form form = is_json ? FORM_JSON : is_markdown ? FORM_MARKDOWN : FORM_TEXT;

    struct loaded_catalog older = { 0 }, newer = { 0 };
    enum exit_code code = EXIT_TROUBLE;
    if (catalog_load(call->arguments.items[0].ptr, &older, &call->error) == STATUS_OK &&
        catalog_load(call->arguments.items[1].ptr, &newer, &call->error) == STATUS_OK)
        code = compare(call, form, &older.image, &newer.image);
    catalog_unload(&newer);
    catalog_unload(&older);
    return code;
}

const struct command diff_command = {
    .name = "diff",
    .arguments = "OLD NEW",
    .summary = "Show what changed between two catalogs",
    .details = "Lists types, members, overloads, constants and capabilities, grouped by type.\n"
               "The exit status is 1 if the catalogs differ.\n\n"
               "  tsuyu diff udon-api-catalog.json new.json --impact Assets",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = { { "impact", "PATH", "List what breaks in these source files, not every change" },
                 OPTION_JSON,
                 { "markdown", NULL, "Print Markdown" } },
    .run = run,
};
