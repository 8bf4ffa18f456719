/* layout.c: the smallest edits that give a run of white space its shape. */
#include "lang/layout.h"

/* The first line end in the gap; empty at the gap's end if there is none. */
static struct span next_break(struct str text, struct span gap)
{
    uint32_t at = gap.start;
    while (at < gap.end && !ascii_ends_line(text.ptr[at]))
        at++;
    if (at == gap.end)
        return (struct span){ at, at };
    return (struct span){ at, at + (text.ptr[at] == '\r' && text.ptr[at + 1] == '\n' ? 2 : 1) };
}

unsigned layout_breaks_before(const struct layout *layout, uint32_t offset)
{
    unsigned count = 0;
    for (struct span gap = { layout->end, offset }; count < BLANK_LINE; count++) {
        struct span found = next_break(layout->text, gap);
        if (found.start == found.end)
            break;
        gap.start = found.end;
    }
    return count;
}

static void replace(struct layout *layout, struct span span, unsigned breaks, unsigned spaces)
{
    struct str old = span_text(layout->text, span);
    if (breaks == 0 && old.len == spaces && strspn(old.ptr, " ") >= spaces)
        return;
    char *text = arena_alloc(layout->arena, breaks + spaces);
    memset(text, '\n', breaks);
    memset(text + breaks, ' ', spaces);
    vec_push(layout->arena, layout->edits, { span, { text, breaks + spaces } });
}

static void shape_gap(struct layout *layout, struct span gap, unsigned breaks, unsigned spaces)
{
    for (; breaks > 0; breaks--) {
        struct span kept = next_break(layout->text, gap);
        if (kept.start == kept.end)
            break;
        replace(layout, (struct span){ gap.start, kept.start }, 0, 0);
        gap.start = kept.end;
    }
    replace(layout, gap, breaks, spaces);
}

void layout_place(struct layout *layout, struct span piece, unsigned breaks, unsigned spaces)
{
    shape_gap(layout, (struct span){ layout->end, piece.start }, layout->end ? breaks : 0, spaces);
    layout->end = piece.end;
}

void layout_finish(struct layout *layout)
{
    uint32_t end = (uint32_t)layout->text.len;
    layout_place(layout, (struct span){ end, end }, 1, 0);
}
