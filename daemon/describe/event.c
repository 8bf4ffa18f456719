/* event.c: an event, as each language writes it. */
#include "describe/describe.h"

static struct str type_name(struct describer *d, const char *type, enum type_style style)
{
    struct str name = str_from(type);
    bool is_array = str_strip_suffix(&name, STR("[]"));
    type_id id = type_by_runtime_name(d->r, name);
    struct buf text = { .arena = d->r->arena };
    if (id == NO_ID) /* of a newer SDK than the catalog's */
        buf_append(&text, str_skip(name, str_find_last(name, '.') + 1));
    else
        type_append(&text, d->r, id, style);
    buf_puts(&text, is_array ? "[]" : "");
    return buf_str(&text);
}

struct str event_declaration(struct describer *d, const struct udon_event *event)
{
    struct buf text = { .arena = d->r->arena };
    buf_printf(&text, "%s%s %s(", event->flags & EVENT_IS_VIRTUAL ? "public override " : "",
               event->result ? type_name(d, event->result, STYLE_CSHARP).ptr : "void", event->name);
    for (size_t i = 0; i < event_parameter_count(event); i++)
        buf_printf(&text, "%s%s %s", i ? ", " : "",
                   type_name(d, event->parameters[i].type, STYLE_CSHARP).ptr,
                   event->parameters[i].name);
    buf_putc(&text, ')');
    return buf_str(&text);
}

static void add_fact(struct describer *d, const char *label, const char *name, const char *type)
{
    struct str token = type ? event_type_token(d->r->arena, type) : STR("");
    page_add(&d->page, (struct page_row){ { { INK_DIM, str_from(label) },
                                            { INK_PLAIN, str_from(name), true },
                                            { INK_PLAIN, token, true } } });
}

void describe_event(struct describer *d, const struct udon_event *event)
{
    page_line(&d->page, BLOCK_DECLARATION, 0,
              (struct page_cell){ INK_BOLD, event_declaration(d, event), true });
    page_line(&d->page, BLOCK_PROSE, 2, (struct page_cell){ INK_PLAIN, str_from(event->summary) });
    page_begin(&d->page, BLOCK_TABLE, 2);
    if (event->flags & EVENT_IS_IN_SOBAKASU)
        add_fact(d, "in Sobakasu", event->sobakasu_name, NULL);
    add_fact(d, "entry point", event->entry_point, NULL);
    for (size_t i = 0; i < event_parameter_count(event); i++)
        add_fact(d, "argument", event->parameters[i].symbol, event->parameters[i].type);
    if (event->result)
        add_fact(d, "result", EVENT_RESULT_SYMBOL, event->result);
}
