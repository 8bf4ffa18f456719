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
static const struct sbk_mention *mention_at(const struct reading *reading, uint32_t offset)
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
    const struct sbk_mention *mention = mention_at(&reading, offset);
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
    const struct sbk_mention *mention = mention_at(&reading, offset);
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

static bool are_overloads(const struct decl *a, const struct decl *b)
{
    return a->kind == DECL_FUNCTION && b->kind == DECL_FUNCTION && a->module == b->module &&
           a->parent == b->parent && str_eq(a->name, b->name);
}

static bool is_alias(struct str text, const struct sbk_mention *mention)
{
    struct str written = span_text(text, mention->span), name = mention->decl->name;
    str_strip_suffix(&written, STR("?"));
    str_strip_suffix(&name, STR("?"));
    return mention->kind != SYMBOL_OPERATOR && !str_eq(sbk_unquoted(str_trim(written)), name);
}

/* An alias is a name of its own, and a function's overloads share one. */
static bool is_same_name(struct str text, const struct sbk_mention *a, const struct sbk_mention *b)
{
    if (!a->decl || !b->decl)
        return !a->decl && !b->decl && a->signature == b->signature &&
               (a->signature != NO_ID || a->type == b->type) &&
               str_eq(span_text(text, a->span), span_text(text, b->span));
    if (identity_of(a) != identity_of(b) && !are_overloads(a->decl, b->decl))
        return false;
    return (!is_alias(text, a) && !is_alias(text, b)) ||
           str_eq(span_text(text, a->span), span_text(text, b->span));
}

static struct str rename_refusal(const struct reading *reading, const struct sbk_mention *mention)
{
    const struct decl *decl = identity_of(mention);
    if (!decl)
        return STR("this name belongs to .NET or to the language");
    if (is_alias(reading->module->syntax.text, mention))
        return STR("");
    if (!decl->module->is_open)
        return STR("this name is declared in the standard library");
    if (decl->kind == DECL_EVENT || mention->kind == SYMBOL_OPERATOR)
        return STR("the language fixes the names of events and operators");
    if (!decl->module->is_script && (decl->flags & DECL_IS_PUBLIC))
        return STR("other files may use this public name");
    return STR("");
}

static void find_occurrences(const struct analysis *a, const struct reading *reading,
                             const struct sbk_mention *mention, struct occurrences *out)
{
    out->rename_refusal = rename_refusal(reading, mention);
    for (size_t i = 0; i < reading->mentions.count; i++) {
        const struct sbk_mention *other = &reading->mentions.items[i];
        if (is_same_name(a->source.text, mention, other))
            vec_push(a->arena, &out->items, { other->span, other->is_declaration });
    }
}

void sbk_occurrences(const struct analysis *a, uint32_t offset, struct occurrences *out)
{
    struct reading reading = read_names(a, SBK_WHOLE_FILE);
    const struct sbk_mention *mention = mention_at(&reading, offset);
    if (mention)
        find_occurrences(a, &reading, mention, out);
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

/* For each mention, the index of the first mention of the same declaration. */
static size_t *first_mentions(struct arena *arena, const sbk_mention_vec *mentions)
{
    size_t *firsts = arena_array(arena, size_t, mentions->count);
    struct map seen = { 0 };
    for (size_t i = 0; i < mentions->count; i++) {
        bool is_new;
        struct str key = { (const char *)&mentions->items[i].decl, sizeof(struct decl *) };
        struct map_entry *entry = map_insert(arena, &seen, key, &is_new);
        firsts[i] = entry->number = is_new ? i : entry->number;
    }
    return firsts;
}

/* How many names are declared twice in one scope. Locals may shadow one another. */
static size_t count_clashes(struct arena *arena, const sbk_mention_vec *mentions)
{
    struct map seen = { 0 };
    size_t clashes = 0;
    for (size_t i = 0; i < mentions->count; i++) {
        const struct decl *decl = mentions->items[i].decl;
        if (!mentions->items[i].is_declaration || decl->kind >= DECL_LOCAL)
            continue;
        bool is_new;
        struct str scope = { (const char *)&decl->parent, sizeof decl->parent };
        map_insert(arena, &seen, arena_concat(arena, scope, decl->name), &is_new);
        clashes += !is_new;
    }
    return clashes;
}

/* Makes the edits, reads the result, and sees whether every name still means what it did. */
static bool keeps_meanings(const struct analysis *a, const struct reading *before, edit_vec edits)
{
    struct analysis renamed = *a;
    renamed.source.text = sbk_edited(a->arena, a->source.text, edits);
    struct reading after = read_names(&renamed, SBK_WHOLE_FILE);
    return after.mentions.count == before->mentions.count &&
           count_clashes(a->arena, &after.mentions) <= count_clashes(a->arena, &before->mentions) &&
           !memcmp(first_mentions(a->arena, &before->mentions),
                   first_mentions(a->arena, &after.mentions),
                   after.mentions.count * sizeof(size_t));
}

struct str sbk_rename(const struct analysis *a, uint32_t offset, struct str name, edit_vec *out)
{
    struct reading reading = read_names(a, SBK_WHOLE_FILE);
    const struct sbk_mention *mention = mention_at(&reading, offset);
    if (!mention)
        return STR("there is no name here");
    struct occurrences found = { 0 };
    find_occurrences(a, &reading, mention, &found);
    if (found.rename_refusal.len)
        return found.rename_refusal;
    if (!is_valid_name(name, mention->decl))
        return arena_printf(a->arena, "'%.*s' is not a valid name here", STR_ARG(name));
    edit_vec edits = { 0 };
    for (size_t i = 0; i < found.items.count; i++)
        vec_push(a->arena, &edits, { found.items.items[i].span, name });
    if (!keeps_meanings(a, &reading, edits))
        return arena_printf(a->arena, "'%.*s' would clash with another name", STR_ARG(name));
    *out = edits;
    return STR("");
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
