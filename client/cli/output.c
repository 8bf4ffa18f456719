#include "client/cli/output.h"

#include "base/utf8.h"
#include "client/cli/terminal.h"
#include "os/file.h"

enum exit_code write_output(struct invocation *call, struct str content)
{
    const char *path = option_value(call, "output");
    if (path)
        return os_write_file(path, content, &call->error) == STATUS_OK ? EXIT_YES : EXIT_TROUBLE;
    fwrite(content.ptr, 1, content.len, stdout); /* main reports a failed stream */
    return EXIT_YES;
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
