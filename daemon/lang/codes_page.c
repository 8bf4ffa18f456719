/* codes_page.c: a Markdown table for each language. */
#include "lang/codes_page.h"

#include "base/buf.h"
#include "lang/source.h"

static void write_table(struct buf *out, const char *title, const struct code *codes, size_t count)
{
    buf_printf(out, "\n## %s\n\n| Code | Level | Meaning |\n|---|---|---|\n", title);
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "| `%s` | %s | ", codes[i].name, severity_name(codes[i].severity));
        for (const char *c = codes[i].summary; *c; c++)
            buf_printf(out, "%s%c", *c == '|' ? "\\" : "", *c);
        buf_puts(out, " |\n");
    }
}

struct str codes_page(struct arena *arena)
{
    struct buf out = { .arena = arena };
    buf_puts(&out,
             "# Diagnostic codes\n\n"
             "<!-- `make codes` writes this page from each language's diagnostics.def. -->\n\n"
             "An error fails [`tsuyu check`](check.md), and a warning does not. A hint appears "
             "only in an\n"
             "editor, which dims the code. Any of them can be [turned "
             "off](check.md#turning-a-code-off).\n");
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        write_table(&out, languages[i]->title, languages[i]->codes, languages[i]->code_count);
    write_table(&out, "Any file but C#", &encoding_code, 1);
    return buf_str(&out);
}
