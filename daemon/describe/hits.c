/* hits.c: a search's page, one hit a row. */
#include "describe/describe.h"
#include "resolve/replacements.h"

const struct udon_event *hit_event(const struct resolver *r, const struct hit *hit)
{
    return event_find(events_of(r->arena, r->image), image_str(r->image, hit->id), EVENT_BY_NAME);
}

struct str hit_declaration(struct describer *d, const struct hit *hit)
{
    const struct image *image = d->r->image;
    if (hit->is_udon_event)
        return event_declaration(d, hit_event(d->r, hit));
    if (hit->kind == USE_CONSTANT)
        return arena_printf(d->r->arena, "%s.%s = %s", type_text(d->r, hit->host, STYLE_SHORT).ptr,
                            image_str(image, image->constants[hit->id].name).ptr,
                            image_str(image, image->constants[hit->id].value).ptr);
    if (hit->kind == USE_TYPE)
        return arena_printf(d->r->arena, "%s %s",
                            category_names[image->definitions[hit->host].category],
                            type_text(d->r, hit->host, STYLE_FULL).ptr);
    return member_text(d->r, hit->id, d->style);
}

static struct page_row row_of(struct describer *d, const struct hit *hit)
{
    if (hit_is_member(hit))
        return member_row(d, (struct reach){ hit->id, hit->signature });
    struct page_row row = { { { hit->is_exposed ? INK_CYAN : INK_DIM, hit_declaration(d, hit),
                                true } } };
    if (hit->is_udon_event)
        row.cells[1] =
            (struct page_cell){ INK_GREEN, arena_printf(d->r->arena, "the event %s",
                                                        hit_event(d->r, hit)->entry_point) };
    if (!hit->is_exposed)
        row.cells[1] = not_exposed_cell(d, replacement_for_type(d->r, hit->host));
    return row;
}

void describe_hits(struct describer *d, const struct search_page *page)
{
    page_begin(&d->page, BLOCK_TABLE, 0);
    for (size_t i = 0; i < page->hits.count; i++)
        page_add(&d->page, row_of(d, &page->hits.items[i]));
}
