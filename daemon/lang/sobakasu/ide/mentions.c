/* mentions.c: a file's names as the host wants them for references, calls and renaming. */
#include "lang/references.h"
#include "lang/sobakasu/ide/ide.h"
#include "lang/sobakasu/ide/walk.h"

struct lister {
    struct name_reader reader;
    const struct analysis *a;
    mention_vec *out;
    struct map overloads; /* for each list of declarations: from a name to its first function */
    struct map fields;    /* for a local that a record pattern binds, by its place: its field */
};

static const struct decl *first_overload(struct lister *l, const struct decl *function)
{
    struct arena *arena = l->a->arena;
    const struct decl *const *list =
        function->parent ? &function->parent->members : &function->module->syntax.declarations;
    struct map_entry *entry = map_insert(arena, &l->overloads, STR_OF_OBJECT(*list), NULL);
    if (!entry->pointer) {
        entry->pointer = arena_new(arena, struct map);
        decl_foreach(decl, *list) {
            if (decl->kind == DECL_FUNCTION && !map_get(entry->pointer, decl->name.text))
                map_put(arena, entry->pointer, decl->name.text, (void *)decl);
        }
    }
    const struct decl *first = map_get(entry->pointer, function->name.text);
    return first ? first : function;
}

/* A record pattern's `{ inner }` is the field and a variable at once, so they count as one. */
static const struct decl *identity_of(struct lister *l, const struct written_name *name)
{
    const struct decl *decl = name->decl;
    struct str place = STR_OF_OBJECT(decl->name.span.start);
    if (name->field)
        map_put(l->a->arena, &l->fields, arena_str(l->a->arena, place), (void *)name->field);
    const struct decl *field = decl->kind == DECL_LOCAL ? map_get(&l->fields, place) : NULL;
    return field ? field : decl;
}

static void refer_to_declaration(struct lister *l, const struct written_name *name,
                                 struct mention *mention)
{
    const struct decl *decl = identity_of(l, name);
    mention->alias = sbk_alias_of(l->reader.module, name);
    if (decl->kind == DECL_MODULE)
        mention->referent.key = STR("module");
    const struct decl *first = decl->kind == DECL_FUNCTION ? first_overload(l, decl) : decl;
    mention->referent.path = decl->module->path;
    mention->referent.offset = first->name.span.start;
    mention->declared_at = decl->name.span.start;
    if (decl->module->is_script || decl->kind >= DECL_PARAMETER ||
        decl->kind == DECL_TYPE_PARAMETER)
        mention->flags |= MENTION_IS_LOCAL;
    if (sbk_is_routine(decl) && !name->declares && name->typed->role != ROLE_IMPORT)
        mention->flags |= MENTION_CALLS;
}

static struct mention mention_of(struct lister *l, const struct written_name *name)
{
    const struct typed *typed = name->typed;
    struct mention mention = { name->name.span, sbk_bare_name(name->name.text),
                               .kind = sbk_name_kind(l->reader.module, name) };
    if (name->declares && !name->field)
        mention.flags |= MENTION_DECLARES;
    if (typed->flags & TYPED_IS_WRITTEN)
        mention.flags |= MENTION_WRITES;

    if (name->decl && mention.kind != SYMBOL_KEYWORD)
        refer_to_declaration(l, name, &mention);
    else if (typed->meaning == MEANS_EXTERN && typed->signature != NO_ID)
        mention.referent = (struct referent){ .offset = typed->signature, .key = STR("extern") };
    else if (typed->meaning == MEANS_EXTERN || typed->meaning == MEANS_TYPE)
        mention.referent = (struct referent){ .offset = name->type, .key = mention.name };
    else if (typed->meaning != MEANS_NOTHING || typed->role == ROLE_SEND_TARGET)
        mention.flags |= MENTION_IS_LOCAL;
    else
        mention.flags |= MENTION_IS_LOST;
    return mention;
}

static void add_meaning(struct lister *l, struct written_name name, const struct decl *decl)
{
    name.decl = decl;
    vec_push(l->a->arena, l->out, mention_of(l, &name));
}

/* One import may bring a type, and the functions of several modules, each module's together. */
static void add_others_imported(struct lister *l, const struct written_name *name)
{
    const struct node *path = name->import ? name->import->value : name->typed->node;
    const struct named *named = sbk_follow_import(l->reader.module, path);
    if (name->decl != named->first)
        return;
    if (named->type && named->type != name->decl)
        add_meaning(l, *name, named->type);
    const struct decl *const *functions = named->functions.items;
    for (size_t i = 0; i < named->functions.count; i++) {
        if (functions[i] != name->decl &&
            (i == 0 || functions[i]->module != functions[i - 1]->module))
            add_meaning(l, *name, functions[i]);
    }
}

static void add_mention(struct name_reader *reader, const struct written_name *name)
{
    struct lister *l = CONTAINER_OF(reader, struct lister, reader);
    if (reader->spelled.len && !str_eq(sbk_bare_name(name->name.text), reader->spelled))
        return;
    struct written_name kept = *name;
    /* Such a name may have been put together in its body's arena. */
    if (str_ends_with(name->name.text, STR("?")))
        kept.name.text = arena_str(l->a->arena, name->name.text);
    vec_push(l->a->arena, l->out, mention_of(l, &kept));
    if (name->decl && (name->import || name->typed->role == ROLE_IMPORT))
        add_others_imported(l, &kept);
}

/* The parser passes over text after an error, and with it any name. */
static void add_unparsed(const struct lister *l)
{
    struct str text = l->a->source.text;
    struct span focus = l->reader.focus;
    mention_vec *out = l->out;
    vec_sort(out, mention_compare);
    struct lexer lexer = sbk_lexer(text, (struct span){ 0, (uint32_t)text.len }, NO_CURSOR);
    for (size_t next = 0, count = out->count; lexer.token.kind != TOKEN_END; sbk_lex(&lexer)) {
        struct token token = lexer.token;
        struct str name = sbk_unquoted(span_text(text, token.span));
        if ((!token_is_name(token.kind) && token.kind != TOKEN_LABEL) ||
            token.span.end < focus.start || token.span.start > focus.end ||
            (l->reader.spelled.len && !str_eq(name, l->reader.spelled)))
            continue;
        while (next < count && out->items[next].span.end <= token.span.start)
            next++;
        if (next == count || out->items[next].span.start > token.span.start)
            vec_push(l->a->arena, out, { token.span, name, .flags = MENTION_IS_LOST });
    }
}

void sbk_mentions(const struct analysis *a, struct span range, struct str name, mention_vec *out)
{
    struct lister l = { { add_mention, range, name }, a, out };
    sbk_read_names(a, &l.reader);
    if (l.reader.has_syntax_error)
        add_unparsed(&l);
}

/* ---- A new name ---- */

static bool is_callable(enum symbol_kind kind)
{
    return kind == SYMBOL_FUNCTION || kind == SYMBOL_METHOD || kind == SYMBOL_CONSTRUCTOR;
}

static bool is_valid_name(struct str written, enum symbol_kind kind, enum dialect dialect)
{
    if (kind == SYMBOL_LABEL)
        return str_strip_prefix(&written, STR("'")) && sbk_is_word(written);
    if (is_callable(kind))
        str_strip_suffix(&written, STR("?"));
    struct str inner = sbk_unquoted(written);
    if (inner.len == written.len)
        return sbk_is_word(written) && !str_eq(written, STR("_")) &&
               !(sbk_reserved_in(written) & (dialect ? dialect : DIALECT_EARLIER | DIALECT_TODAY));
    return dialect != DIALECT_EARLIER && inner.len && inner.len == written.len - 2 &&
           strcspn(inner.ptr, "`\r\n") == inner.len;
}

static bool is_imported(struct module *module, struct str name)
{
    for (const struct namesake *item = map_get(&module->names, name); item; item = item->next) {
        if (item->decl->kind == DECL_IMPORT)
            return true;
    }
    return sbk_globs_bringing(module, name).count > 0;
}

/* The declaration whose name starts there, or NULL. */
static const struct decl *declared_at(const struct decl *first, uint32_t offset)
{
    decl_foreach(decl, first) {
        if (decl->name.span.start == offset && decl->name.text.len)
            return decl;
        const struct decl *inner =
            span_touches(decl->span, offset) ? declared_at(decl->members, offset) : NULL;
        if (inner)
            return inner;
    }
    return NULL;
}

struct str sbk_judge_name(const struct analysis *a, const struct mention *mention,
                          struct str written, struct str *name)
{
    struct module *module = sbk_open_module(a, NULL, NULL);
    enum symbol_kind kind = mention->kind;
    struct referent named = mention->alias
                                ? mention->alias->self
                                : (struct referent){ mention->referent.path, mention->declared_at,
                                                     mention->referent.key };
    const struct decl *own = is_same_text(named.path, module->path)
                                 ? declared_at(module->syntax.declarations, named.offset)
                                 : NULL;
    if (kind == SYMBOL_OPERATOR || (own && own->kind == DECL_EVENT))
        return STR("the language fixes the names of events and operators");
    if (named.key.len)
        return STR("a module is named by its file");
    if (own && own->flags & DECL_IS_PUBLIC && !module->is_script && !module->saved)
        return STR("this file is in no open project's library, so its importers are not known");
    if (!written.len)
        return STR("");
    if (!is_valid_name(written, kind, module->library->dialect))
        return arena_printf(a->arena, "'%.*s' is not a valid name here", STR_ARG(written));

    bool asks = str_strip_suffix(&written, STR("?"));
    *name = sbk_unquoted(written);
    struct str whole = asks ? arena_concat(a->arena, *name, STR("?")) : *name;
    bool is_member = !mention->alias &&
                     (kind == SYMBOL_FIELD || kind == SYMBOL_METHOD || kind == SYMBOL_VARIANT);
    if (!is_member && !str_eq(*name, mention->name) && is_imported(module, whole))
        return arena_printf(a->arena, "'%.*s' would clash with a name that a 'use' brings",
                            STR_ARG(whole));
    return STR("");
}
