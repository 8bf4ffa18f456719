/* help.c: hovers, and where a name is declared. */
#include "lang/udonsharp/ide/help.h"

#include "catalog/supplement.h"
#include "describe/describe.h"
#include "describe/markdown.h"
#include "lang/udonsharp/ide/ide.h"
#include "lang/udonsharp/ide/subject.h"
#include "resolve/udonsharp/verdict.h"

static void put_paragraph(struct buf *out, struct str text)
{
    if (!text.len)
        return;
    markdown_paragraph(out);
    markdown_text(out, text);
}

/* The words of a /// comment's summary, or of all of it if it has none. A tag gives its attribute's
 * value, as <see cref="Door"/> does. */
static struct str summary_of(struct arena *arena, struct str comment)
{
    struct str before, after;
    if (str_cut(comment, STR("<summary>"), &before, &after))
        str_cut(after, STR("</summary>"), &comment, &after);
    struct buf words = { .arena = arena };
    while (comment.len) {
        struct str tag, rest;
        if (str_starts_with(comment, STR("<")) && str_cut(comment, STR("/>"), &tag, &rest) &&
            str_cut(tag, STR("=\""), &before, &after) && !memchr(tag.ptr, '>', tag.len)) {
            str_cut(after, STR("\""), &before, &after);
            buf_append(&words, before);
            comment = rest;
        } else if (!str_strip_prefix(&comment, STR("///"))) {
            bool is_blank = comment.ptr[0] == ' ' || ascii_is_control(comment.ptr[0]);
            if (!is_blank || (words.len && words.ptr[words.len - 1] != ' '))
                buf_append(&words, is_blank ? STR(" ") : str_slice(comment, 0, 1));
            comment = str_skip(comment, 1);
        }
    }
    return str_trim(buf_str(&words));
}

static void document_declaration(struct buf *out, const struct us_file *file,
                                 const struct us_decl *decl)
{
    put_paragraph(out, summary_of(out->arena, us_documentation(us_tree_of(file), decl)));
}

void us_document_member(struct buf *out, struct us_compilation *c, member_id member)
{
    const struct us_member *declared = us_member_of(c, member);
    if (declared) {
        document_declaration(out, declared->part->file, declared->decl);
        return;
    }
    struct describer d = describer_of(&c->resolver, RULES_UDONSHARP);
    describe_member_remarks(&d, member);
    page_write(&d.page, PAGE_MARKDOWN, out);
}

struct str us_member_line(const struct resolver *r, member_id member)
{
    struct str line = member_text(r, member, STYLE_CSHARP), accessor;
    str_cut(line, STR(" { "), &line, &accessor);
    return line;
}

static void help_on_member(struct buf *out, struct us_compilation *c, member_id member)
{
    markdown_block(out, "csharp", us_member_line(&c->resolver, member));
    us_document_member(out, c, member);
}

void us_help_on_type(struct buf *out, struct us_compilation *c, type_id type)
{
    struct resolver *r = &c->resolver;
    const struct us_type *declared = us_type_of(c, type);
    type_id definition = type_definition_id(r, type);
    markdown_block(out, "csharp", type_text(r, type, STYLE_FULL));
    if (declared)
        document_declaration(out, declared->parts->file, declared->parts->decl);
    else if (definition < r->image->count.definitions)
        put_paragraph(out, supplement_type_doc(r->image, definition));
}

void us_help_on_event(struct buf *out, const struct udon_event *event)
{
    put_paragraph(out, str_from(event->summary));
    markdown_paragraph(out);
    buf_puts(out, "Udon event ");
    markdown_code(out, str_from(event->entry_point));
}

static void put_verdict(struct buf *out, const struct resolver *r, const struct us_fact *fact)
{
    if (fact->refusal.len) {
        markdown_paragraph(out);
        buf_puts(out, "**Not in Udon:** ");
        markdown_text(out, fact->refusal);
    } else if (fact->signature != NO_ID) {
        markdown_paragraph(out);
        buf_puts(out, "Exposed to Udon as ");
        markdown_code(out, image_str(r->image, fact->signature));
    }
}

static void put_event(struct buf *out, struct us_compilation *c, const struct us_member *member)
{
    if (member->decl->kind != US_DECL_METHOD || us_is_static(member) ||
        !member->part->type->is_behaviour)
        return;
    const struct udon_event *event = event_find(c->events, member->decl->name.text, EVENT_BY_NAME);
    if (event)
        us_help_on_event(out, event);
}

void us_hover(const struct analysis *a, uint32_t offset, struct hover *out)
{
    struct us_compilation *c = a->cache;
    struct resolver *r = &c->resolver;
    struct us_subject subject = us_subject_at(a, offset);
    const struct us_fact *fact = &subject.fact;
    struct buf text = { .arena = a->arena };
    if (fact->meaning == US_MEANS_NAMESPACE) {
        markdown_block(&text, "csharp", arena_concat(a->arena, STR("namespace "), fact->space));
    } else if (fact->meaning == US_MEANS_TYPE) {
        us_help_on_type(&text, c, fact->type);
    } else if (fact->meaning == US_MEANS_VALUE || fact->meaning == US_MEANS_METHOD) {
        if (fact->member != NO_ID && !fact->local)
            help_on_member(&text, c, fact->member);
        else if (fact->meaning == US_MEANS_VALUE && fact->type != c->error)
            markdown_block(&text, "csharp",
                           arena_printf(a->arena, fact->local ? "%s %.*s" : "%s",
                                        cs_type_name(r, fact->type),
                                        STR_ARG(span_text(a->source.text, subject.span))));
        put_verdict(&text, r, fact);
    }
    if (subject.member && subject.is_declaration)
        put_event(&text, c, subject.member);
    *out = (struct hover){ subject.span, buf_str(&text) };
}

static void add_type_places(const struct analysis *a, type_id type, location_vec *out)
{
    struct us_compilation *c = a->cache;
    const struct us_type *declared = us_type_of(c, cs_innermost_element(&c->resolver, type));
    for (const struct us_part *part = declared ? declared->parts : NULL; part; part = part->next)
        vec_push(a->arena, out, us_location(part->file, part->decl->name.span));
}

void us_definition(const struct analysis *a, uint32_t offset, location_vec *out)
{
    struct us_subject subject = us_subject_at(a, offset);
    if (subject.fact.meaning == US_MEANS_TYPE)
        add_type_places(a, subject.fact.type, out);
    else if (subject.fact.local)
        vec_push(a->arena, out, us_location(subject.file, subject.fact.local->name.span));
    else if (subject.member)
        vec_push(a->arena, out,
                 us_location(subject.member->part->file, subject.member->decl->name.span));
}

void us_type_definition(const struct analysis *a, uint32_t offset, location_vec *out)
{
    struct us_fact fact = us_subject_at(a, offset).fact;
    if (fact.meaning == US_MEANS_TYPE || fact.meaning == US_MEANS_VALUE)
        add_type_places(a, fact.type, out);
}
