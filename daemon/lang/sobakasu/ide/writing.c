/* writing.c: headers, doc comments, and the externs behind a declaration. */
#include "lang/sobakasu/ide/writing.h"

#include "lang/markup.h"
#include "lang/sobakasu/check/events.h"
#include "lang/sobakasu/modules/wording.h"
#include "lang/source.h"

enum { SHOWN_VALUE_LIMIT = 80, SHOWN_EXTERN_LIMIT = 3 };

static void append_written_types(struct buf *out, const char *brackets, const struct node *first)
{
    buf_putc(out, brackets[0]);
    node_foreach(type, first) {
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
        sbk_append_written_type(out, type->generic.base);
        append_written_types(out, "<>", type->generic.arguments);
    } else if (type->kind == NODE_ARRAY) {
        append_written_types(out, "[]", type->items);
    } else if (type->kind == NODE_TUPLE || type->kind == NODE_GROUP) {
        bool is_single = type->kind == NODE_TUPLE && type->items && !type->items->next;
        append_written_types(out, is_single ? "(,)" : "()", type->items);
    } else {
        buf_append(out, type->path.name.text);
    }
}

static void append_generics(struct buf *out, const struct decl *decl)
{
    decl_foreach(parameter, decl->generics) {
        buf_puts(out, parameter == decl->generics ? "<" : ", ");
        buf_append(out, parameter->name.text);
    }
    buf_puts(out, decl->generics ? ">" : "");
}

static void append_typed_name(struct buf *out, const struct decl *decl)
{
    buf_append(out, decl->name.text);
    buf_puts(out, decl->name.text.len ? ": " : "");
    sbk_append_written_type(out, decl->annotation);
}

void sbk_append_signature(struct buf *out, const struct decl *function, bool lists_state,
                          span_vec *parameters)
{
    const char *first = "";
    if (function->flags & DECL_TAKES_STATE)
        first = "state";
    else if ((function->flags & DECL_TAKES_SELF) &&
             function->module->syntax.spellings & SPELLS_SELF_PARAMETER)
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

static void append_keyword(struct buf *out, const struct wording *wording, const struct decl *decl)
{
    static const char *const keywords[DECL_LABEL + 1] = {
        [DECL_TYPE] = "type",   [DECL_STRUCT] = "struct", [DECL_ENUM] = "enum",
        [DECL_CONST] = "const", [DECL_EVENT] = "on",      [DECL_RECEIVER] = "receive",
        [DECL_LOCAL] = "let",
    };
    const char *keyword = decl->kind == DECL_FUNCTION ? wording->function
                          : decl->kind == DECL_MODULE ? wording->module
                                                      : keywords[decl->kind];
    if (decl->kind == DECL_STATE && (decl->flags & DECL_IS_PUBLIC))
        buf_printf(out, "%s ", wording->public);
    if (decl->kind == DECL_STATE && decl->sync)
        buf_printf(out, "sync(%s) ", sync_mode_names[decl->sync - 1]);
    if (keyword)
        buf_printf(out, "%s ", keyword);
    if (decl->kind == DECL_LOCAL && (decl->flags & DECL_IS_MUTABLE))
        buf_printf(out, "%s ", wording->mutable);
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

void sbk_append_inferred_result(struct buf *out, struct module *viewer, const struct decl *binding)
{
    type_id result =
        binding->flags & DECL_IS_BINDING && !binding->annotation ? sbk_type_of(binding) : NO_ID;
    if (sbk_is_vague(result) || result == TYPE_VOID)
        return;
    buf_puts(out, " -> ");
    sbk_append_type(out, viewer, result);
}

static void append_value_type(struct buf *out, struct module *viewer, const struct decl *decl,
                              type_id type)
{
    if (type == NO_ID && decl->kind != DECL_LOCAL)
        type = sbk_type_of(decl);
    buf_puts(out, ": ");
    if (sbk_is_vague(type))
        sbk_append_written_type(out, decl->annotation);
    else
        sbk_append_type(out, viewer, type);
}

void sbk_append_header(struct buf *out, struct module *viewer, const struct decl *decl,
                       type_id type)
{
    struct wording wording = sbk_wording(viewer);
    append_keyword(out, &wording, decl);
    if (decl->kind == DECL_MODULE) {
        sbk_append_module_path(out, decl->module, wording.separator);
        return;
    }
    if (decl->kind == DECL_VARIANT)
        buf_printf(out, "%.*s%s", STR_ARG(decl->parent->name.text), wording.separator);
    bool is_word = !(decl->flags & DECL_IS_OPERATOR) && decl->kind != DECL_LABEL;
    buf_append(out, is_word ? sbk_spelled(out->arena, decl->name.text) : decl->name.text);

    if (decl->kind == DECL_VARIANT || sbk_is_routine(decl))
        sbk_append_signature(out, decl, false, NULL);
    else if (decl->kind >= DECL_FIELD && decl->kind != DECL_LABEL)
        append_value_type(out, viewer, decl, type);
    else
        append_generics(out, decl);
    sbk_append_inferred_result(out, viewer, decl);
    if (decl->value && decl->kind != DECL_LOCAL)
        append_value(out, decl, decl->kind >= DECL_CONST ? " = " : " = extern ");
}

void sbk_append_doc_comment(struct buf *out, const struct decl *decl)
{
    if (decl->kind == DECL_MODULE || decl->kind >= DECL_PARAMETER)
        return;
    struct str text = decl->module->syntax.text;
    struct span comment = sbk_doc_comment(text, decl);
    struct buf prose = { .arena = out->arena };
    for (uint32_t at = comment.start; at < comment.end;) {
        struct span span = source_line_at(text, at);
        struct str line = span_text(text, span);
        line = str_skip(line, str_find(line, STR("///")) + strlen("///"));
        str_strip_prefix(&line, STR(" "));
        buf_printf(&prose, "%s%.*s", at > comment.start ? "\n" : "", STR_ARG(line));
        at = span.end + 1 + str_starts_with(str_skip(text, span.end), STR("\r\n"));
    }
    if (prose.len) {
        markdown_paragraph(out);
        markdown_prose(out, buf_str(&prose));
    }
}

void sbk_append_extern(struct buf *out, const struct library *library, extern_id signature)
{
    const struct image *image = environment_documented(library->environment);
    markdown_extern(out, &(struct resolver){ .image = image, .arena = out->arena }, signature);
}

static void append_reaches(struct buf *out, const struct decl *decl)
{
    const struct reaches *reaches = sbk_reaches_of(decl);
    for (size_t i = 0; reaches->list.count <= SHOWN_EXTERN_LIMIT && i < reaches->list.count; i++) {
        const struct sbk_reach *reach = &reaches->list.items[i];
        if (reach->signature != NO_ID)
            sbk_append_extern(out, decl->module->library, reach->signature);
        else if (reach->constant.len)
            markdown_block(out, "csharp", reach->constant);
    }
    if (reaches->refused) {
        markdown_paragraph(out);
        markdown_text(out, reaches->refused->refusal);
    }
}

void sbk_append_documentation(struct buf *out, struct module *viewer, const struct decl *decl,
                              type_id type)
{
    struct buf code = { .arena = out->arena };
    sbk_append_header(&code, viewer, decl, type);
    if (decl->flags & DECL_IS_BINDING)
        buf_printf(&code, "\n  = %.*s",
                   STR_ARG(str_trim(span_text(decl->module->syntax.text, decl->body))));
    markdown_block(out, "sobakasu", buf_str(&code));
    sbk_append_doc_comment(out, decl);

    const struct udon_event *event =
        decl->kind == DECL_EVENT ? sbk_event_named(decl->name.text) : NULL;
    if (event) {
        markdown_paragraph(out);
        markdown_text(out, str_from(event->summary));
    }
    bool is_wrapper = decl->kind == DECL_FUNCTION
                          ? decl->flags & DECL_IS_BINDING || !decl->module->is_open
                          : decl->kind == DECL_FIELD || decl->kind == DECL_VARIANT;
    if (is_wrapper)
        append_reaches(out, decl);
}
