/* references.c: searching a project's sources for the mentions of one thing. */
#include "lang/references.h"

#include "base/map.h"
#include "lang/candidates.h"
#include "lang/source.h"

int mention_compare(const void *left, const void *right)
{
    const struct mention *a = left, *b = right;
    int order = span_compare(a->span, b->span);
    if (!order)
        order =
            str_compare(str_from_optional(a->referent.path), str_from_optional(b->referent.path));
    return order ? order : COMPARE(a->referent.offset, b->referent.offset);
}

/* Most are a part of the text. */
static struct str kept_text(const struct analysis *a, struct str part)
{
    struct str text = a->source.text;
    bool is_within = (uintptr_t)part.ptr - (uintptr_t)text.ptr < text.len;
    return is_within || !part.len ? part : arena_str(a->arena, part);
}

static struct mention kept(const struct analysis *a, struct mention mention)
{
    mention.name = kept_text(a, mention.name);
    mention.referent.key = kept_text(a, mention.referent.key);
    if (mention.alias) {
        struct alias alias = *mention.alias;
        alias.name = mention.name;
        alias.original = kept_text(a, alias.original);
        mention.alias = arena_copy(a->arena, &alias, sizeof alias);
    }
    return mention;
}

/* The language works in an arena of its own, since what it needs is many times what it gives. */
mention_vec mentions_in(const struct language *language, const struct analysis *a,
                        struct span range, struct str name)
{
    struct arena scratch = { 0 };
    struct analysis inner = *a;
    inner.arena = &scratch;
    mention_vec all = { 0 };
    if (language->mentions)
        language->mentions(&inner, range, name, &all);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (spans_touch(all.items[i].span, range) && (!name.len || str_eq(all.items[i].name, name)))
            all.items[count++] = kept(a, all.items[i]);
    }
    mention_vec found = { arena_copy(a->arena, all.items, count * sizeof *all.items), count,
                          count };
    arena_free(&scratch);
    vec_sort(&found, mention_compare);
    return found;
}

const struct mention *mention_at(const struct language *language, const struct analysis *a,
                                 uint32_t offset)
{
    mention_vec mentions = mentions_in(language, a, (struct span){ offset, offset }, STR(""));
    const struct mention *found = NULL;
    for (size_t i = 0; i < mentions.count; i++) {
        if (!found || mentions.items[i].kind != SYMBOL_OPERATOR)
            found = &mentions.items[i];
    }
    return found;
}

bool referent_equals(struct referent a, struct referent b)
{
    return a.offset == b.offset && str_eq(a.key, b.key) && is_same_text(a.path, b.path);
}

static mention_vec mentions_meaning(const struct language *language, const struct analysis *a,
                                    struct str name, struct referent referent)
{
    mention_vec found = mentions_in(language, a, WHOLE_TEXT, name);
    size_t count = 0;
    for (size_t i = 0; i < found.count; i++) {
        const struct mention *mention = &found.items[i];
        if (!(mention->flags & MENTION_IS_LOST) && referent_equals(mention->referent, referent))
            found.items[count++] = *mention;
    }
    found.count = count;
    return found;
}

mention_vec occurrences_of(const struct language *language, const struct analysis *a,
                           const struct mention *wanted)
{
    return mentions_meaning(language, a, wanted->name, wanted->referent);
}

/* ---- The names that a thing goes by ---- */

/* The aliases of one original. */
struct alias_link {
    struct str name;
    const struct alias_link *next;
};

/* Adds each alias of a name that the map has, and the aliases of those. An alias of something else
 * of that name does no harm: the names only choose what is analysed. */
static void add_aliases(struct arena *arena, struct map *names, alias_vec aliases)
{
    struct map by_original = { 0 };
    for (size_t i = 0; i < aliases.count; i++) {
        const struct alias *alias = &aliases.items[i];
        struct map_entry *entry = map_insert(arena, &by_original, alias->original, NULL);
        struct alias_link link = { alias->name, entry->pointer };
        entry->pointer = arena_copy(arena, &link, sizeof link);
    }
    for (size_t i = 0; aliases.count && i < names->entries.count; i++) {
        const struct alias_link *link = map_get(&by_original, names->entries.items[i].key);
        for (; link; link = link->next)
            map_insert(arena, names, link->name, NULL);
    }
}

static alias_vec aliases_in(const struct language *language, const struct analysis *a)
{
    alias_vec aliases = { 0 };
    if (language->aliases)
        language->aliases(a, &aliases);
    return aliases;
}

static bool may_mention(struct str text, const struct map *names)
{
    for (size_t i = 0; i < names->entries.count; i++) {
        if (text_spells(text, names->entries.items[i].key))
            return source_find_bad_byte(text) == STR_NOT_FOUND;
    }
    return false;
}

static void keep_public(struct arena *arena, alias_vec aliases, alias_vec *out)
{
    for (size_t i = 0; i < aliases.count; i++) {
        const struct alias *alias = &aliases.items[i];
        if (alias->is_public)
            vec_push(arena, out,
                     { arena_str(arena, alias->name), arena_str(arena, alias->original), true });
    }
}

/* Only a library's files export anything. */
static alias_vec public_aliases(const struct language *language, struct candidates *others)
{
    const struct analysis *a = others->origin;
    const char *library = language->aliases ? a->environment->library : NULL;
    alias_vec all = { 0 };
    keep_public(a->arena, aliases_in(language, a), &all);
    for (size_t i = 0; library && i < others->paths.count; i++) {
        struct analysis other;
        if (source_is_within(others->paths.items[i].ptr, library) &&
            candidates_read(others, i, &other) &&
            source_find_bad_byte(other.source.text) == STR_NOT_FOUND)
            keep_public(a->arena, aliases_in(language, &other), &all);
    }
    return all;
}

/* ---- The search ---- */

struct search {
    const struct language *language;
    struct referent referent;
    struct map names; /* that any file may use for it */
    reference_visitor *visit;
    void *context;
};

static void search_text(const struct search *search, const struct analysis *a)
{
    if (!may_mention(a->source.text, &search->names))
        return;
    struct map names = { 0 };
    for (size_t i = 0; i < search->names.entries.count; i++) {
        struct str name = search->names.entries.items[i].key;
        if (text_spells(a->source.text, name))
            map_insert(a->arena, &names, name, NULL);
    }
    add_aliases(a->arena, &names, aliases_in(search->language, a));

    /* Each name costs an analysis, so for several it is less work to list all mentions. */
    struct str name = names.entries.count == 1 ? names.entries.items[0].key : STR("");
    mention_vec found = mentions_meaning(search->language, a, name, search->referent);
    if (found.count)
        search->visit(search->context, a, found);
}

void references_visit(const struct language *language, const struct analysis *a,
                      const struct mention *wanted, reference_visitor *visit, void *context)
{
    struct search search = { language, wanted->referent, .visit = visit, context };
    struct candidates others = { a };
    map_insert(a->arena, &search.names, wanted->alias ? wanted->alias->original : wanted->name,
               NULL);
    if (!(wanted->flags & MENTION_IS_LOCAL)) {
        others = candidates_list(language, a);
        add_aliases(a->arena, &search.names, public_aliases(language, &others));
    }

    struct analysis other = *a;
    other.arena = &others.scratch;
    search_text(&search, &other);
    for (size_t i = 0; i < others.paths.count; i++) {
        if (candidates_read(&others, i, &other))
            search_text(&search, &other);
    }
    candidates_close(&others);
}
