/* mentions.c: the features that need only to know what each name stands for. */
#include "lang/markup.h"
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/features.h"
#include "lang/sobakasu/writing.h"

struct reading {
    struct module *module;
    sbk_mention_vec mentions; /* in order */
};

static int compare_mentions(const void *left, const void *right)
{
    const struct sbk_mention *a = left, *b = right;
    return COMPARE(a->span.start, b->span.start);
}

static struct reading read_names(const struct analysis *a, struct span focus)
{
    struct reading reading = { sbk_open_module(a, NO_CURSOR, NULL) };
    sbk_check_module(reading.module, focus,
                     &(struct report){ a->arena, .mentions = &reading.mentions });
    vec_sort(&reading.mentions, compare_mentions);
    return reading;
}

/* Between a name and an operator, the name. */
static const struct sbk_mention *old_mention_at(const struct reading *reading, uint32_t offset)
{
    const struct sbk_mention *found = NULL;
    for (size_t i = 0; i < reading->mentions.count; i++) {
        const struct sbk_mention *mention = &reading->mentions.items[i];
        if (span_touches(mention->span, offset) && (!found || mention->kind != SYMBOL_OPERATOR))
            found = mention;
    }
    return found;
}

/* ---- Hover and definition ---- */

/* For a .NET type, or `Self`: the declaration that wraps it, if there is one. */
static struct decl *declaration_of(struct module *module, const struct sbk_mention *mention)
{
    bool is_extern = mention->signature != NO_ID || mention->constant.len;
    if (mention->decl || !mention->type || is_extern || mention->kind == SYMBOL_FIELD)
        return mention->decl;
    return sbk_type_declaration(module, mention->type);
}

static void describe_undeclared(struct buf *out, struct module *module,
                                const struct sbk_mention *mention)
{
    struct resolver r = { .image = module->library->image, .arena = out->arena };
    struct str written = span_text(module->syntax.text, mention->span);
    if (mention->signature != NO_ID) {
        markdown_extern(out, &r, mention->signature);
    } else if (mention->constant.len) {
        markdown_block(out, "csharp", mention->constant);
    } else if (mention->kind == SYMBOL_KEYWORD || mention->kind == SYMBOL_FIELD) {
        markdown_block(out, "sobakasu",
                       arena_printf(out->arena, "%.*s: %s", STR_ARG(written),
                                    sbk_type_text(out->arena, module, mention->type).ptr));
    } else if (mention->type && mention->type->id != NO_ID) {
        const char *category = category_names[r.image->definitions[mention->type->id].category];
        markdown_block(out, "csharp",
                       arena_printf(out->arena, "%s %.*s", category, STR_ARG(mention->type->name)));
    }
}

void sbk_hover(const struct analysis *a, uint32_t offset, struct hover *out)
{
    struct reading reading = read_names(a, (struct span){ offset, offset });
    const struct sbk_mention *mention = old_mention_at(&reading, offset);
    if (!mention)
        return;
    struct buf markdown = { .arena = a->arena };
    if (mention->decl)
        sbk_append_documentation(&markdown, reading.module, mention->decl, mention->type);
    else
        describe_undeclared(&markdown, reading.module, mention);
    *out = (struct hover){ mention->span, buf_str(&markdown) };
}

void sbk_definition(const struct analysis *a, uint32_t offset, location_vec *out)
{
    struct reading reading = read_names(a, (struct span){ offset, offset });
    const struct sbk_mention *mention = old_mention_at(&reading, offset);
    struct decl *decl = mention ? declaration_of(reading.module, mention) : NULL;
    if (!decl || !decl->module->path)
        return;
    if (decl->kind == DECL_LOCAL && decl->origin && mention->is_declaration)
        decl = decl->origin;
    const struct module *module = sbk_load(decl->module);
    struct source source = { module->path, module->syntax.text };
    vec_push(a->arena, out, { module->is_open ? a->source : source, decl->name_span });
}

/* ---- References and rename ---- */

/* A struct pattern's `{ inner }` is the field and a variable at once, so they count as one. */
static const struct decl *identity_of(const struct sbk_mention *mention)
{
    const struct decl *decl = mention->decl;
    return decl && decl->kind == DECL_LOCAL && decl->origin ? decl->origin : decl;
}

static bool is_alias(struct str text, const struct sbk_mention *mention)
{
    struct str written = span_text(text, mention->span), name = mention->decl->name;
    str_strip_suffix(&written, STR("?"));
    str_strip_suffix(&name, STR("?"));
    return mention->kind != SYMBOL_OPERATOR && !str_eq(sbk_unquoted(str_trim(written)), name);
}

void sbk_mentions(const struct analysis *a, struct span range, struct str name, mention_vec *out)
{
    (void)range;
    (void)name;
    struct reading reading = read_names(a, SBK_WHOLE_FILE);
    for (size_t i = 0; i < reading.mentions.count; i++) {
        const struct sbk_mention *old = &reading.mentions.items[i];
        const struct decl *decl = identity_of(old);
        struct mention mention = { old->span, span_text(a->source.text, old->span),
                                   .kind = old->kind };
        mention.flags = old->is_declaration                   ? MENTION_DECLARES
                        : decl && decl->kind == DECL_FUNCTION ? MENTION_CALLS
                                                              : 0;
        str_strip_suffix(&mention.name, STR("?"));
        mention.name = sbk_unquoted(mention.name);
        if (decl && is_alias(a->source.text, old)) {
            mention.referent = (struct referent){ a->source.path };
            mention.flags |= MENTION_IS_LOCAL;
        } else if (decl) {
            const struct decl *first = decl;
            decl_foreach(other,
                         decl->parent ? decl->parent->members : decl->module->syntax.declarations)
                if (first == decl && decl->kind == DECL_FUNCTION && other->kind == DECL_FUNCTION &&
                    str_eq(other->name, decl->name) &&
                    other->name_span.start < decl->name_span.start)
                    first = other;
            mention.referent = (struct referent){ decl->module->path, first->name_span.start };
            mention.declared_at = decl->name_span.start;
            mention.flags |= decl->module->is_script ? MENTION_IS_LOCAL : 0;
        } else {
            mention.referent = (struct referent){ .offset = old->signature, .key = mention.name };
        }
        vec_push(a->arena, out, mention);
    }
}

static bool is_valid_name(struct str name, const struct decl *decl)
{
    if (decl->kind == DECL_LABEL)
        return str_strip_prefix(&name, STR("'")) && sbk_is_word(name);
    if (decl->kind == DECL_FUNCTION)
        str_strip_suffix(&name, STR("?"));
    struct str inner = sbk_unquoted(name);
    if (inner.len == name.len)
        return sbk_is_word(name) && !sbk_is_reserved(name) && !str_eq(name, STR("_"));
    for (size_t i = 0; i < inner.len; i++)
        if (strchr("`\r\n", inner.ptr[i]))
            return false;
    return inner.len && inner.len == name.len - 2;
}

struct str sbk_judge_name(const struct analysis *a, const struct mention *mention,
                          struct str written, struct str *name)
{
    struct decl decl = { .kind =
                             mention->kind == SYMBOL_LABEL ? DECL_LABEL
                             : mention->kind == SYMBOL_FUNCTION || mention->kind == SYMBOL_METHOD
                                 ? DECL_FUNCTION
                                 : DECL_LOCAL };
    *name = sbk_unquoted(written);
    if (mention->kind == SYMBOL_OPERATOR ||
        (mention->kind == SYMBOL_EVENT &&
         str_ends_with(str_trim(str_slice(a->source.text, 0, mention->span.start)), STR("on"))))
        return STR("the language fixes this name");
    if (!written.len)
        return written;
    if (mention->kind == SYMBOL_CONSTANT &&
        map_find(&sbk_open_module(a, NO_CURSOR, NULL)->names, *name))
        return arena_printf(a->arena, "'%.*s' would clash with another name", STR_ARG(written));
    return is_valid_name(written, &decl)
               ? STR("")
               : arena_printf(a->arena, "'%.*s' is not a valid name here", STR_ARG(written));
}

/* ---- Hints and colours ---- */

/* A binding's result goes before its `=`. */
static uint32_t hint_offset(const struct decl *decl)
{
    if (decl->kind != DECL_FUNCTION)
        return decl->name_span.end;
    struct str header = str_slice(decl->module->syntax.text, 0, decl->body.start);
    header.len = str_find_last(header, '=');
    header = str_trim(str_skip(header, MIN(decl->name_span.start, header.len)));
    return MAX((uint32_t)(header.ptr + header.len - decl->module->syntax.text.ptr),
               decl->name_span.end);
}

void sbk_hints(const struct analysis *a, struct span range, hint_vec *out)
{
    struct reading reading = read_names(a, range);
    for (size_t i = 0; i < reading.mentions.count; i++) {
        const struct sbk_mention *mention = &reading.mentions.items[i];
        struct decl *decl = mention->decl;
        if (!mention->is_declaration || !(decl->flags & DECL_IS_INFERRED) ||
            mention->span.start != decl->name_span.start || !decl->module->is_open)
            continue;
        const struct sbk_type *type = sbk_type_of(decl);
        bool is_result = decl->kind == DECL_FUNCTION;
        if (type->kind <= SBK_NEVER || (is_result && type == &sbk_builtins[TYPE_VOID]))
            continue;
        struct buf label = { .arena = a->arena };
        buf_puts(&label, is_result ? "-> " : ": ");
        sbk_append_type(&label, reading.module, type);
        vec_push(a->arena, out, { hint_offset(decl), HINT_TYPE, buf_str(&label), is_result });
    }
}

static unsigned highlight_flags(const struct sbk_mention *mention)
{
    const struct decl *decl = mention->decl;
    unsigned flags = mention->is_declaration ? HIGHLIGHT_DECLARATION : 0;
    if (!decl || !decl->module->is_open)
        flags |= HIGHLIGHT_LIBRARY;
    if (decl && decl->kind == DECL_FUNCTION && (decl->flags & DECL_IS_STATIC))
        flags |= HIGHLIGHT_STATIC;
    if (decl && (decl->kind == DECL_CONST ||
                 (decl->kind == DECL_LOCAL && !(decl->flags & DECL_IS_MUTABLE))))
        flags |= HIGHLIGHT_READONLY;
    return flags;
}

void sbk_highlights(const struct analysis *a, struct span range, highlight_vec *out)
{
    struct reading reading = read_names(a, range);
    for (size_t i = 0; i < reading.mentions.count; i++) {
        const struct sbk_mention *mention = &reading.mentions.items[i];
        bool is_word = mention->kind == SYMBOL_CONSTRUCTOR && !mention->decl; /* `extern new` */
        if (mention->kind != SYMBOL_OPERATOR && mention->kind != SYMBOL_KEYWORD && !is_word)
            vec_push(a->arena, out, { mention->span, mention->kind, highlight_flags(mention) });
    }
}
