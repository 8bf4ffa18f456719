#include "lang/sobakasu/writing.h"

#include "lang/markup.h"
#include "lang/sobakasu/checker.h"
#include "lang/source.h"

enum { SHOWN_VALUE_LIMIT = 80, SHOWN_EXTERN_LIMIT = 3 };

struct str sbk_spelled(struct arena *arena, struct str name)
{
    struct str word = name;
    bool asks = str_strip_suffix(&word, STR("?"));
    if (sbk_is_word(word) &&
        (!sbk_is_reserved(word) || str_eq(name, STR("new")) || str_eq(name, STR("Self"))))
        return name;
    return arena_printf(arena, "`%.*s`%s", STR_ARG(word), asks ? "?" : "");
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

static void append_written_types(struct buf *out, const char *brackets, const struct node *first)
{
    buf_putc(out, brackets[0]);
    for (const struct node *type = first; type; type = type->next) {
        sbk_append_written_type(out, type);
        buf_puts(out, type->next ? ", " : "");
    }
    buf_puts(out, brackets + 1);
}

void sbk_append_written_type(struct buf *out, const struct node *type)
{
    if (!type || type->kind == NODE_ERROR) {
        buf_putc(out, '_');
    } else if (type->kind == NODE_GENERIC) {
        sbk_append_written_type(out, type->left);
        append_written_types(out, "<>", type->right);
    } else if (type->kind == NODE_ARRAY) {
        append_written_types(out, "[]", type->left);
    } else if (type->kind == NODE_TUPLE || type->kind == NODE_GROUP) {
        bool is_single = type->kind == NODE_TUPLE && type->left && !type->left->next;
        append_written_types(out, is_single ? "(,)" : "()", type->left);
    } else {
        buf_append(out, type->name);
    }
}

static void append_generics(struct buf *out, const struct decl *decl)
{
    decl_foreach(parameter, decl->generics) {
        buf_puts(out, parameter == decl->generics ? "<" : ", ");
        buf_append(out, parameter->name);
    }
    buf_puts(out, decl->generics ? ">" : "");
}

static void append_typed_name(struct buf *out, const struct decl *decl)
{
    buf_append(out, decl->name);
    buf_puts(out, decl->name.len ? ": " : "");
    sbk_append_written_type(out, decl->annotation);
}

void sbk_append_signature(struct buf *out, const struct decl *function, bool lists_state,
                          span_vec *parameters)
{
    const char *first = "";
    if (function->flags & DECL_TAKES_STATE)
        first = "state";
    else if ((function->flags & DECL_TAKES_SELF) &&
             (function->module->syntax.spellings & SPELLS_SELF_PARAMETER))
        first = function->flags & DECL_IS_MUTABLE ? "mutable self" : "self";

    append_generics(out, function);
    bool has_list = *first || function->parameters;
    buf_puts(out, has_list ? "(" : "");
    uint32_t start = (uint32_t)out->len;
    buf_puts(out, first);
    if (parameters && lists_state && (function->flags & DECL_TAKES_STATE))
        vec_push(out->arena, parameters, { start, (uint32_t)out->len });
    decl_foreach(parameter, function->parameters) {
        buf_puts(out, *first || parameter != function->parameters ? ", " : "");
        start = (uint32_t)out->len;
        append_typed_name(out, parameter);
        if (parameters)
            vec_push(out->arena, parameters, { start, (uint32_t)out->len });
    }
    buf_puts(out, has_list ? ")" : "");
    decl_foreach(field, function->members) {
        buf_puts(out, field == function->members ? " { " : ", ");
        append_typed_name(out, field);
        buf_puts(out, field->next ? "" : " }");
    }
    if (function->annotation) {
        buf_puts(out, function->kind == DECL_EVENT ? ": " : " -> ");
        sbk_append_written_type(out, function->annotation);
    }
}

static void append_keyword(struct buf *out, const struct dialect *dialect, const struct decl *decl)
{
    static const char *const keywords[DECL_LABEL + 1] = {
        [DECL_TYPE] = "type",   [DECL_STRUCT] = "struct", [DECL_ENUM] = "enum",
        [DECL_CONST] = "const", [DECL_EVENT] = "on",      [DECL_RECEIVER] = "receive",
        [DECL_LOCAL] = "let",
    };
    const char *keyword = decl->kind == DECL_FUNCTION ? dialect->function
                          : decl->kind == DECL_MODULE ? dialect->module
                                                      : keywords[decl->kind];
    if (decl->kind == DECL_STATE && (decl->flags & DECL_IS_PUBLIC))
        buf_printf(out, "%s ", dialect->public);
    if (decl->kind == DECL_STATE && decl->sync)
        buf_printf(out, "sync(%s) ", sync_mode_names[decl->sync - 1]);
    if (keyword)
        buf_printf(out, "%s ", keyword);
    if (decl->kind == DECL_LOCAL && (decl->flags & DECL_IS_MUTABLE))
        buf_printf(out, "%s ", dialect->mutable);
}

/* Its first line, if that is all of it and it is short. */
static void append_value(struct buf *out, const struct decl *decl, const char *sign)
{
    struct str text = span_text(decl->module->syntax.text, decl->value->span);
    if (text.len > SHOWN_VALUE_LIMIT || memchr(text.ptr, '\n', text.len))
        return;
    buf_puts(out, sign);
    buf_append(out, text);
}

void sbk_append_header(struct buf *out, const struct module *viewer, struct decl *decl,
                       const struct sbk_type *type)
{
    struct dialect dialect = sbk_dialect(viewer);
    append_keyword(out, &dialect, decl);
    if (decl->kind == DECL_MODULE) {
        sbk_append_module_path(out, decl->module, dialect.separator);
        return;
    }
    if (decl->kind == DECL_VARIANT)
        buf_printf(out, "%.*s%s", STR_ARG(decl->parent->name), dialect.separator);
    bool is_operator = decl->kind == DECL_FUNCTION && sbk_symbol_kind(decl) == SYMBOL_OPERATOR;
    buf_append(out, is_operator || decl->kind == DECL_LABEL ? decl->name
                                                            : sbk_spelled(out->arena, decl->name));
    if (decl->kind == DECL_VARIANT ||
        (decl->kind >= DECL_FUNCTION && decl->kind <= DECL_RECEIVER)) {
        sbk_append_signature(out, decl, false, NULL);
        const struct sbk_type *result =
            decl->flags & DECL_IS_INFERRED ? sbk_type_of(decl) : &sbk_unknown;
        if (result->kind != SBK_UNKNOWN && result != &sbk_builtins[TYPE_VOID]) {
            buf_puts(out, " -> ");
            sbk_append_type(out, viewer, result);
        }
    } else if (decl->kind >= DECL_FIELD && decl->kind != DECL_LABEL) {
        type = type ? type : sbk_type_of(decl);
        buf_puts(out, ": ");
        if (type->is_vague && decl->annotation)
            sbk_append_written_type(out, decl->annotation);
        else
            sbk_append_type(out, viewer, type);
    } else {
        append_generics(out, decl);
    }
    if (decl->value)
        append_value(out, decl, decl->kind >= DECL_CONST ? " = " : " = extern ");
}

/* The line that ends just before `offset`, which starts a line. */
static struct span line_above(struct str text, uint32_t offset)
{
    bool is_crlf = offset >= 2 && text.ptr[offset - 2] == '\r' && text.ptr[offset - 1] == '\n';
    return source_line_at(text, offset - 1 - is_crlf);
}

static bool is_doc_line(struct str line)
{
    line = str_trim(line);
    return str_starts_with(line, STR("///")) && !str_starts_with(line, STR("////"));
}

/* From the first doc line to the declaration's line; empty if there is none. */
static struct span doc_comment_of(const struct decl *decl)
{
    struct str text = decl->module->syntax.text;
    uint32_t end = source_line_at(text, decl->span.start).start, start = end;
    if (str_trim(str_slice(text, end, decl->span.start)).len)
        return (struct span){ decl->span.start, decl->span.start };
    while (start && is_doc_line(span_text(text, line_above(text, start))))
        start = line_above(text, start).start;
    return (struct span){ start, end };
}

void sbk_append_doc_comment(struct buf *out, const struct decl *decl)
{
    if (decl->kind == DECL_MODULE || decl->kind >= DECL_PARAMETER)
        return;
    struct str text = decl->module->syntax.text;
    struct span comment = doc_comment_of(decl);
    if (comment.start < comment.end)
        markdown_paragraph(out);
    for (uint32_t at = comment.start; at < comment.end;) {
        struct span span = source_line_at(text, at);
        struct str line = span_text(text, span);
        line = str_skip(line, str_find(line, STR("///")) + 3);
        str_strip_prefix(&line, STR(" "));
        buf_puts(out, at > comment.start ? "\n" : "");
        buf_append(out, line);
        at = span.end + 1 + str_starts_with(str_skip(text, span.end), STR("\r\n"));
    }
}

static void append_reaches(struct buf *out, const struct image *image, struct decl *decl)
{
    const struct reaches *reaches = sbk_reaches_of(decl);
    struct resolver r = { .image = image, .arena = out->arena };
    for (size_t i = 0; reaches->list.count <= SHOWN_EXTERN_LIMIT && i < reaches->list.count; i++) {
        const struct sbk_reach *reach = &reaches->list.items[i];
        if (reach->signature != NO_ID)
            markdown_extern(out, &r, reach->signature);
        else if (reach->constant.len)
            markdown_block(out, "csharp", reach->constant);
    }
    const struct sbk_reach *refused = sbk_refusal_in(reaches);
    if (refused) {
        markdown_paragraph(out);
        markdown_text(out, refused->refusal);
    }
}

void sbk_append_documentation(struct buf *out, const struct module *viewer, struct decl *decl,
                              const struct sbk_type *type)
{
    struct buf code = { .arena = out->arena };
    sbk_append_header(&code, viewer, decl, type);
    if (decl->flags & DECL_IS_BINDING) {
        struct span binding = { decl->body.start, MAX(decl->span.end, decl->body.start) };
        buf_puts(&code, "\n  = ");
        buf_append(&code, span_text(decl->module->syntax.text, binding));
    }
    markdown_block(out, "sobakasu", buf_str(&code));
    sbk_append_doc_comment(out, decl);
    bool is_wrapper = decl->kind == DECL_FUNCTION
                          ? (decl->flags & DECL_IS_BINDING) || !decl->module->is_open
                          : decl->kind == DECL_FIELD || decl->kind == DECL_VARIANT;
    if (is_wrapper)
        append_reaches(out, viewer->library->image, decl);
}

void sbk_append_event_signature(struct buf *out, const struct event *event, bool takes_state)
{
    const char *before = takes_state ? ", " : "(";
    buf_puts(out, takes_state ? "(state" : "");
    for (const struct event_parameter *parameter = event->parameters; parameter->name;
         parameter++) {
        buf_printf(out, "%s%s: %s", before, parameter->name, parameter->type);
        before = ", ";
    }
    buf_puts(out, *before == ',' ? ")" : "");
    if (event->result)
        buf_printf(out, ": %s", event->result);
}

struct importer sbk_importer(struct arena *arena, const struct module *module)
{
    struct importer importer = { arena, sbk_dialect(module).separator, 0, STR(""), STR("\n\n") };
    const struct decl *first = module->syntax.declarations, *last = NULL;
    decl_foreach(decl, module->syntax.declarations)
        if (decl->kind == DECL_IMPORT && !(decl->flags & DECL_IS_BROKEN))
            last = decl;
    if (!last) {
        importer.offset = first ? doc_comment_of(first).start : 0;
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
    buf_append(out, sbk_spelled(importer->arena, exported->decl->name));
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

struct str sbk_edited(struct arena *arena, struct str source, edit_vec edits)
{
    struct buf text = { .arena = arena };
    uint32_t copied = 0;
    for (size_t i = 0; i < edits.count; i++) {
        buf_append(&text, str_slice(source, copied, edits.items[i].span.start));
        buf_append(&text, edits.items[i].text);
        copied = edits.items[i].span.end;
    }
    buf_append(&text, str_skip(source, copied));
    return buf_str(&text);
}
