/* report.c: making diagnostics, and showing types and signatures in them. */
#include "lang/sobakasu/check/checker.h"

#include "lang/source.h"

enum { SHOWN_PARAMETER_LIMIT = 12 };

struct diagnostic *sbk_report(struct checker *c, struct span span, enum sbk_code code,
                              const char *format, ...)
{
    if (!c->diagnostics)
        return NULL;
    va_list args;
    va_start(args, format);
    struct diagnostic *diagnostic =
        diagnostic_vreport(c->session->arena, c->diagnostics, span, &sbk_codes[code], format, args);
    va_end(args);
    return diagnostic;
}

void sbk_advise(struct checker *c, struct diagnostic *diagnostic, const char *format, ...)
{
    if (!diagnostic)
        return;
    struct buf message = { .arena = c->session->arena };
    buf_append(&message, diagnostic->message);
    buf_puts(&message, "; ");
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    diagnostic->message = buf_str(&message);
}

struct fix *sbk_add_fix(struct checker *c, struct diagnostic *diagnostic, const char *title,
                        struct span span, struct str text)
{
    if (!diagnostic)
        return NULL;
    struct arena *arena = c->session->arena;
    text = arena_str(arena, text);
    return title ? diagnostic_fix(arena, diagnostic, arena_str(arena, str_from(title)), span, text)
                 : diagnostic_suggest(arena, diagnostic, span, text);
}

void sbk_report_late(struct checker *c, struct span span, const char *format, ...)
{
    if (!c->diagnostics || !c->module->is_open || !c->routine)
        return;
    va_list args;
    va_start(args, format);
    struct str message = arena_vprintf(c->session->arena, format, args);
    va_end(args);
    vec_push(c->session->arena, &c->session->late_mistakes,
             { c->is_reachable ? c->routine : NULL, span, c->statement ? c->statement->span : span,
               message });
}

void sbk_report_unreadable(struct checker *c, struct span span, const struct module *module)
{
    if (!module || !c->diagnostics || c->session->has_reported_unreadable)
        return;
    c->session->has_reported_unreadable = true;
    sbk_report(c, span, CODE_BROKEN_MODULE,
               "what this needs from the library is not checked: %s cannot be read, or is not "
               "UTF-8 (it may be UTF-16 or Shift-JIS); save it as UTF-8",
               module->path);
}

void sbk_note_other(struct checker *c, struct diagnostic *diagnostic, const struct decl *other)
{
    if (!diagnostic)
        return;
    struct source source = { other->module->path, other->module->syntax.text };
    vec_push(c->session->arena, &diagnostic->notes,
             { { source, other->name.span }, STR("the other one") });
}

void sbk_report_twice(struct checker *c, const struct decl *decl, const struct decl *first,
                      enum sbk_code code, const char *sort)
{
    sbk_note_other(c,
                   sbk_report(c, decl->name.span, code,
                              "there is already %s named '%.*s'; rename one", sort,
                              STR_ARG(decl->name.text)),
                   first);
}

/* Each item gets a line of its own where the last one has. */
void sbk_offer_items(struct checker *c, struct diagnostic *diagnostic, const char *title,
                     const struct node *last, uint32_t close, str_vec items)
{
    if (!diagnostic)
        return;
    struct str text = c->module->syntax.text;
    struct span line = source_line_at(text, last ? last->span.start : close);
    struct str indentation =
        str_slice(text, line.start, line.start + strspn(text.ptr + line.start, " \t"));
    bool has_lines = last && line.start + indentation.len == last->span.start;
    struct buf added = { .arena = c->arena };
    for (size_t i = 0; i < items.count; i++) {
        buf_puts(&added, last || i ? "," : "");
        buf_puts(&added, has_lines ? "\n" : " ");
        buf_append(&added, has_lines ? indentation : STR(""));
        buf_append(&added, items.items[i]);
    }
    buf_puts(&added, last ? "" : " ");
    sbk_add_fix(c, diagnostic, title, empty_at(last ? last->span.end : close), buf_str(&added));
}

/* ---- Text ---- */

struct str sbk_text_of(const struct checker *c, struct span span)
{
    return span_text(c->module->syntax.text, span);
}

/* In the earlier dialect a .NET type differs from its binding, which often has its last name. */
static struct str name_in(struct module *viewer, type_id id, const struct sbk_type *type)
{
    const struct library *library = viewer->library;
    bool is_clr = id > TYPE_F64 && (type->kind == SBK_CLR || type->kind == SBK_ABSENT);
    if (is_clr && library->dialect == DIALECT_EARLIER)
        return type->name;
    const struct decl *own = is_clr ? sbk_own_binding(viewer, id) : NULL;
    return own ? own->name.text : sbk_short_name(&library->types, id);
}

void sbk_append_type(struct buf *out, struct module *viewer, type_id id)
{
    struct sbk_type type = sbk_type(&viewer->library->types, id);
    if (type.kind <= SBK_NEVER) {
        buf_puts(out, type.kind == SBK_NEVER ? "never" : "_");
        return;
    }
    const char *brackets = type.kind == SBK_ARRAY ? "[]" : type.kind == SBK_TUPLE ? "()" : "<>";
    buf_append(out, name_in(viewer, id, &type));
    if (!type.parts.count)
        return;
    buf_putc(out, brackets[0]);
    for (size_t i = 0; i < type.parts.count; i++) {
        buf_puts(out, i ? ", " : "");
        sbk_append_type(out, viewer, type.parts.items[i]);
    }
    if (type.kind == SBK_TUPLE && type.parts.count == 1)
        buf_putc(out, ',');
    buf_putc(out, brackets[1]);
}

struct str sbk_type_text(struct arena *arena, struct module *viewer, type_id type)
{
    struct buf out = { .arena = arena };
    sbk_append_type(&out, viewer, type);
    return buf_str(&out);
}

const char *sbk_show(struct checker *c, type_id type)
{
    return c->diagnostics ? sbk_type_text(c->arena, c->viewer, type).ptr : "";
}

const char *sbk_show_signature(struct checker *c, const struct decl *function, type_id whole)
{
    if (!c->diagnostics)
        return "";
    struct buf out = { .arena = c->arena };
    buf_printf(&out, "%.*s(", STR_ARG(function->name.text));
    size_t count = 0;
    decl_foreach(parameter, function->parameters) {
        buf_puts(&out, count ? ", " : "");
        if (count++ == SHOWN_PARAMETER_LIMIT) {
            buf_puts(&out, "...");
            break;
        }
        if (parameter->name.text.len)
            buf_printf(&out, "%.*s: ", STR_ARG(parameter->name.text));
        sbk_append_type(&out, c->viewer, sbk_member_type(parameter, whole));
    }
    buf_putc(&out, ')');
    return buf_str(&out).ptr;
}
