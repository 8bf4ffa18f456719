/* wording.c: keywords, paths and `use` lines for new text. */
#include "lang/sobakasu/modules/wording.h"

#include "lang/source.h"

/* Of an earlier and a later spelling: the library's choice, else the file's, else the later. */
static bool prefers_earlier(const struct module *module, unsigned earlier, unsigned later)
{
    const struct module *prelude = module->library->prelude;
    unsigned spellings = prelude ? prelude->syntax.spellings : 0;
    if (!(spellings & (earlier | later)))
        spellings = module->syntax.spellings;
    return (spellings & (earlier | later)) == earlier;
}

struct wording sbk_wording(const struct module *module)
{
    enum dialect dialect = module->library->dialect;
    bool is_dotted = dialect == DIALECT_EARLIER, is_short = is_dotted;
    unsigned own = dialect == DIALECT_UNSURE ? module->syntax.spellings : 0;
    if (dialect == DIALECT_UNSURE) {
        is_dotted = prefers_earlier(module, SPELLS_DOTTED_PATHS, SPELLS_COLON_PATHS);
        is_short = prefers_earlier(module, SPELLS_SHORT_KEYWORDS, SPELLS_LONG_KEYWORDS);
    }
    return (struct wording){
        .separator = is_dotted ? "." : "::",
        .function = is_short ? "fn" : "function",
        .implementation = is_short ? "impl" : "implementation",
        .public = is_short ? "pub" : "public",
        .mutable = is_short ? "mut" : "mutable",
        .module = is_short ? "mod" : "module",
        .has_blocks = (own & SPELLS_BLOCKS) || (!is_short && !(own & SPELLS_LOOSE_BEHAVIOR)),
        .has_explicit_self = !is_dotted || (own & SPELLS_SELF_PARAMETER),
    };
}

struct str sbk_with_separator(struct arena *arena, struct str dotted, const char *separator)
{
    struct buf out = { .arena = arena };
    struct str part;
    while (str_cut(dotted, STR("."), &part, &dotted))
        buf_printf(&out, "%.*s%s", STR_ARG(part), separator);
    buf_append(&out, part);
    return buf_str(&out);
}

void sbk_append_module_path(struct buf *out, const struct module *module, const char *separator)
{
    if (module->parent && module->parent->parent) {
        sbk_append_module_path(out, module->parent, separator);
        buf_puts(out, separator);
    }
    buf_append(out, module->self.name.text);
}

struct importer sbk_importer(struct arena *arena, const struct module *module)
{
    struct importer importer = { arena, sbk_wording(module).separator, 0, STR(""), STR("\n\n") };
    const struct decl *first = module->syntax.declarations, *last = NULL;
    decl_foreach(decl, module->syntax.declarations)
        if (decl->kind == DECL_IMPORT && !(decl->flags & DECL_IS_BROKEN))
            last = decl;
    if (!last) {
        importer.offset = first ? sbk_doc_comment(module->syntax.text, first).start : 0;
        return importer;
    }
    /* A comment at the line's end stays with its line. */
    struct str text = module->syntax.text;
    uint32_t line_end = source_line_at(text, last->span.end).end;
    struct str rest = str_trim(str_slice(text, last->span.end, line_end));
    importer.offset = str_starts_with(rest, STR("//")) ? line_end : last->span.end;
    importer.before = STR("\n");
    importer.after = STR("");
    return importer;
}

static void append_import_path(struct buf *out, const struct importer *importer,
                               const struct exported *exported)
{
    sbk_append_module_path(out, exported->module, importer->separator);
    buf_puts(out, exported->module->parent ? importer->separator : "");
    buf_append(out, sbk_spelled(importer->arena, exported->decl->name.text));
}

struct str sbk_import_path(const struct importer *importer, const struct exported *exported)
{
    struct buf path = { .arena = importer->arena };
    append_import_path(&path, importer, exported);
    return buf_str(&path);
}

struct edit sbk_import_edit(const struct importer *importer, const struct exported *exported)
{
    struct buf line = { .arena = importer->arena };
    buf_append(&line, importer->before);
    buf_puts(&line, "use ");
    append_import_path(&line, importer, exported);
    buf_putc(&line, ';');
    buf_append(&line, importer->after);
    return (struct edit){ { importer->offset, importer->offset }, buf_str(&line) };
}
