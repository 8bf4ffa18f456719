/* decorations.c: inferred types as hints, and names coloured by their meaning. */
#include "lang/sobakasu/ide/ide.h"
#include "lang/sobakasu/ide/walk.h"

void sbk_hints(const struct analysis *a, struct span range, hint_vec *out)
{
    struct reading reading = sbk_read_names(a, range);
    for (size_t i = 0; i < reading.names.count; i++) {
        const struct written_name *name = &reading.names.items[i];
        if (!name->is_inferred)
            continue;
        const struct decl *decl = name->decl;
        bool is_result = decl->kind == DECL_FUNCTION;
        type_id type = decl->kind == DECL_LOCAL ? name->type : sbk_type_of(decl);
        if (type >= SBK_NEVER_TYPE || (is_result && type == TYPE_VOID))
            continue;
        struct buf label = { .arena = a->arena };
        buf_puts(&label, is_result ? "-> " : ": ");
        sbk_append_type(&label, reading.module, type);
        uint32_t offset =
            is_result ? MAX(decl->list.end, decl->name.span.end) : decl->name.span.end;
        vec_push(a->arena, out, { offset, HINT_TYPE, buf_str(&label), .space_before = is_result });
    }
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

void sbk_highlights(const struct analysis *a, struct span range, highlight_vec *out)
{
    struct reading reading = sbk_read_names(a, range);
    for (size_t i = 0; i < reading.names.count; i++) {
        const struct written_name *name = &reading.names.items[i];
        enum symbol_kind kind = sbk_name_kind(&reading, name);
        if (kind != SYMBOL_OPERATOR && kind != SYMBOL_KEYWORD)
            vec_push(a->arena, out, { name->name.span, kind, highlight_flags(name) });
    }
}
