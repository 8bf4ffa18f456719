#include "client/cli/output.h"

#include "base/utf8.h"
#include "client/cli/terminal.h"
#include "lang/language.h"
#include "os/file.h"
#include "os/path.h"
#include "project/project.h"

enum status output_spares(struct invocation *call, const char *input)
{
    const char *path = option_value(call, "output");
    if (!path || !os_is_same_file(path, input))
        return STATUS_OK;
    return error_set(&call->error, STATUS_INVALID,
                     "%s is an input of this command and would be lost; give -o another file",
                     path);
}

static enum status spare_each(struct invocation *call, str_vec inputs)
{
    for (size_t i = 0; i < inputs.count; i++)
        TRY(output_spares(call, inputs.items[i].ptr));
    return STATUS_OK;
}

static enum status spare_command_line(struct invocation *call)
{
    for (size_t i = 0; i < call->options.entries.count; i++) {
        const struct map_entry *option = &call->options.entries.items[i];
        if (!str_is(option->key, "output"))
            TRY(spare_each(call, *(const str_vec *)option->pointer));
    }
    return spare_each(call, call->arguments);
}

/* No command makes such a file, so its name after -o is a slip. */
static bool is_written_by_hand(struct arena *arena, const char *path)
{
    struct str name = str_from(os_path_name(os_path_real(arena, path)));
    return os_kind_of(path) == OS_FILE &&
           (language_by_path(name) || str_eq_ignoring_case(name, STR(PROJECT_CONFIG_NAME)));
}

enum exit_code write_output_in_place(struct invocation *call, struct str content)
{
    const char *path = option_value(call, "output");
    if (!path) {
        fwrite(content.ptr, 1, content.len, stdout); /* main reports a failed stream */
        return EXIT_YES;
    }
    if (is_written_by_hand(call->arena, path))
        return command_fail(
            call, "%s holds source or settings, which would be lost; give -o another file", path);
    return os_write_file(path, content, &call->error) == STATUS_OK ? EXIT_YES : EXIT_TROUBLE;
}

enum exit_code write_output(struct invocation *call, struct str content)
{
    return spare_command_line(call) == STATUS_OK ? write_output_in_place(call, content)
                                                 : EXIT_TROUBLE;
}

void put_visible(struct buf *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_control(text.ptr[i]))
            buf_puts(out, REPLACEMENT_TEXT);
        else
            buf_putc(out, text.ptr[i]);
    }
}

void print_notices(str_vec notices)
{
    for (size_t i = 0; i < notices.count; i++)
        print_notice(notices.items[i]);
}

void print_omissions(struct invocation *call, const char *verb, omission_vec omissions)
{
    for (size_t i = 0; i < omissions.count; i++)
        print_notice(arena_printf(call->arena, "%s %.*s: %.*s", verb,
                                  STR_ARG(omissions.items[i].name),
                                  STR_ARG(omissions.items[i].reason)));
}
