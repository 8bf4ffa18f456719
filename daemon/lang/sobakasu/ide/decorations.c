/* decorations.c: inferred types as hints, and names coloured by their meaning. */
#include "lang/sobakasu/ide/ide.h"
#include "lang/sobakasu/ide/walk.h"

struct decorator {
    struct name_reader reader;
    struct arena *arena;
    hint_vec *hints;
    highlight_vec *highlights;
};

static void add_hint(struct name_reader *reader, const struct written_name *name)
{
    struct decorator *d = CONTAINER_OF(reader, struct decorator, reader);
    if (!name->is_inferred)
        return;
    const struct decl *decl = name->decl;
    bool is_result = decl->kind == DECL_FUNCTION;
    type_id type = decl->kind == DECL_LOCAL ? name->type : sbk_type_of(decl);
    if (type >= SBK_NEVER_TYPE || (is_result && type == TYPE_VOID))
        return;
    struct buf label = { .arena = d->arena };
    buf_puts(&label, is_result ? "-> " : ": ");
    sbk_append_type(&label, reader->module, type);
    uint32_t offset = is_result ? MAX(decl->list.end, decl->name.span.end) : decl->name.span.end;
    vec_push(d->arena, d->hints, { offset, HINT_TYPE, buf_str(&label), .space_before = is_result });
}

void sbk_hints(const struct analysis *a, struct span range, hint_vec *out)
{
    struct decorator d = { { add_hint, range }, a->arena, .hints = out };
    sbk_read_names(a, &d.reader);
}

static unsigned highlight_flags(const struct written_name *name)
{
    const struct decl *decl = name->decl;
    unsigned flags = name->declares ? HIGHLIGHT_DECLARATION : 0;
    if (!decl || !decl->module->is_open)
        flags |= HIGHLIGHT_LIBRARY;
    if (decl && decl->kind == DECL_FUNCTION && decl->flags & DECL_IS_STATIC)
        flags |= HIGHLIGHT_STATIC;
    if (decl && (decl->kind == DECL_CONST ||
                 (decl->kind == DECL_LOCAL && !(decl->flags & DECL_IS_MUTABLE))))
        flags |= HIGHLIGHT_READONLY;
    return flags;
}

static void add_highlight(struct name_reader *reader, const struct written_name *name)
{
    struct decorator *d = CONTAINER_OF(reader, struct decorator, reader);
    enum symbol_kind kind = sbk_name_kind(reader->module, name);
    if (kind != SYMBOL_OPERATOR && kind != SYMBOL_KEYWORD)
        vec_push(d->arena, d->highlights, { name->name.span, kind, highlight_flags(name) });
}

void sbk_highlights(const struct analysis *a, struct span range, highlight_vec *out)
{
    struct decorator d = { { add_highlight, range }, a->arena, .highlights = out };
    sbk_read_names(a, &d.reader);
}
