/* markup.c: an extern's hover, and snippets. */
#include "lang/markup.h"

#include "describe/describe.h"

void markdown_extern(struct buf *out, struct resolver *r, extern_id id)
{
    struct describer d = describer_of(r, RULES_CSHARP);
    describe_extern(&d, id);
    page_write(&d.page, PAGE_MARKDOWN, out);
}

void snippet_text(struct buf *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '$' || text.ptr[i] == '}' || text.ptr[i] == '\\')
            buf_putc(out, '\\');
        buf_putc(out, text.ptr[i]);
    }
}

void snippet_placeholder(struct buf *out, size_t number, struct str text)
{
    buf_puts(out, "${");
    buf_put_uint(out, number);
    buf_putc(out, ':');
    snippet_text(out, text);
    buf_putc(out, '}');
}
