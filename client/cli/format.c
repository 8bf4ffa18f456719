/* format.c: `tsuyu format`. It needs no catalog and no library, only a file's syntax. */
#include "client/cli/commands.h"
#include "client/cli/terminal.h"
#include "lang/fixes.h"
#include "lang/report.h"

static const struct diagnostic *find_edits(const struct language *language,
                                           const struct analysis *a, edit_vec *edits)
{
    diagnostic_vec unreadable = source_check_encoding(a->arena, a->source.text);
    return unreadable.count ? unreadable.items : language->format(a, edits);
}

static enum exit_code format_file(struct arena *arena, struct str path, bool only_checks)
{
    const struct language *language = language_by_path(path);
    struct analysis a = { arena };
    struct error err;
    if (source_read(arena, path.ptr, &a.source, &err) != STATUS_OK) {
        print_notice(str_from(err.message));
        return EXIT_TROUBLE;
    }

    edit_vec edits = { 0 };
    const struct diagnostic *error = find_edits(language, &a, &edits);
    if (error) {
        struct buf notice = { .arena = arena };
        struct reported_file file = { path, a.source.path, { a.source.text, COLUMN_CHARACTERS } };
        report_place(&notice, &file, error->span.start);
        buf_puts(&notice, "left as it is, because of a syntax error: ");
        report_message(&notice, error->message);
        print_notice(buf_str(&notice));
        return EXIT_NO;
    }
    if (edits.count == 0)
        return EXIT_YES;
    if (!only_checks && source_write(arena, a.source, edits_apply(arena, a.source.text, edits),
                                     &err) != STATUS_OK) {
        print_notice(str_from(err.message));
        return EXIT_TROUBLE;
    }
    print_ink(stdout, INK_PLAIN, path);
    putchar('\n');
    return only_checks ? EXIT_NO : EXIT_YES;
}

static enum exit_code run_format(struct invocation *call)
{
    str_vec files = { 0 };
    if (source_find_all(call->arena, call->arguments, &files, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;

    /* An installed package is formatted only for a user who names it. */
    bool names_package = false;
    for (size_t i = 0; i < call->arguments.count; i++)
        names_package |= source_is_installed(call->arena, call->arguments.items[i].ptr);

    struct arena scratch = { 0 };
    enum exit_code worst = EXIT_YES;
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++) {
        struct str path = files.items[i];
        if (!language_by_path(path)->format ||
            (!names_package && source_is_installed(&scratch, path.ptr)))
            continue;
        enum exit_code code = format_file(&scratch, path, option_is_set(call, "check"));
        worst = MAX(worst, code);
        count++;
        arena_rewind(&scratch);
    }
    arena_free(&scratch);
    return count ? worst
                 : command_fail(
                       call, "no .sobakasu or .uasm file to format; C# is left to its own tools");
}

const struct command format_command = {
    .name = "format",
    .arguments = "PATH...",
    .summary = "Rewrite Sobakasu and Udon assembly files in the one style",
    .details =
        "Prints each file that it changes. Only white space ever changes.\n"
        "Exit status: 0 done; 1 a file has a syntax error, or --check would change it; 2 an\n"
        "unreadable file.\n\n"
        "  tsuyu format Assets\n"
        "  tsuyu format --check Assets",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .options = { { "check", NULL, "Write nothing, and print the files that would change" } },
    .run = run_format,
};
