/* references.c: searching a project's sources for the mentions of one thing. */
#include "lang/references.h"

#include "lang/files.h"
#include "lang/source.h"

int mention_compare(const void *left, const void *right)
{
    const struct mention *a = left, *b = right;
    return span_compare(a->span, b->span);
}

mention_vec mentions_of(const struct language *language, const struct analysis *a, struct str name)
{
    mention_vec all = { 0 };
    if (language->mentions)
        language->mentions(a, (struct span){ 0, (uint32_t)a->source.text.len }, name, &all);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (!name.len || str_eq(all.items[i].name, name))
            all.items[kept++] = all.items[i];
    }
    all.count = kept;
    vec_sort(&all, mention_compare);
    return all;
}

const struct mention *mention_at(const struct language *language, const struct analysis *a,
                                 uint32_t offset)
{
    mention_vec mentions = { 0 };
    if (language->mentions)
        language->mentions(a, (struct span){ offset, offset }, STR(""), &mentions);
    vec_sort(&mentions, mention_compare);
    const struct mention *found = NULL;
    for (size_t i = 0; i < mentions.count; i++) {
        const struct mention *mention = &mentions.items[i];
        if (span_touches(mention->span, offset) && (!found || mention->kind != SYMBOL_OPERATOR))
            found = mention;
    }
    return found;
}

bool mention_means(const struct mention *mention, struct referent referent)
{
    struct referent own = mention->referent;
    return !(mention->flags & MENTION_IS_LOST) && own.offset == referent.offset &&
           str_eq(own.key, referent.key) &&
           str_eq(str_from_optional(own.path), str_from_optional(referent.path));
}

mention_vec references_in(const struct language *language, const struct analysis *a,
                          const struct mention *wanted)
{
    if (source_find_bad_byte(a->source.text) != STR_NOT_FOUND)
        return (mention_vec){ 0 };
    mention_vec found = mentions_of(language, a, wanted->name);
    size_t kept = 0;
    for (size_t i = 0; i < found.count; i++) {
        if (mention_means(&found.items[i], wanted->referent))
            found.items[kept++] = found.items[i];
    }
    found.count = kept;
    return found;
}

/* Not as a part of a longer word. */
static bool spells(struct str text, struct str name)
{
    for (size_t at = 0, found; name.len; at += found + 1) {
        found = str_find(str_skip(text, at), name);
        if (found == STR_NOT_FOUND)
            break;
        const char *start = text.ptr + at + found, *end = start + name.len;
        bool is_inside =
            (start > text.ptr && ascii_starts_name(start[-1]) && ascii_continues_name(*start)) ||
            (ascii_continues_name(end[-1]) && ascii_continues_name(*end));
        if (!is_inside)
            return true;
    }
    return false;
}

/* An open file counts even if it has never been saved, unless it is another project's. */
static str_vec candidate_paths(const struct language *language, const struct analysis *a,
                               struct error *err)
{
    const struct environment *environment = a->environment;
    str_vec open = files_unsaved_paths(environment->files, a->arena), paths = { 0 };
    for (size_t i = 0; i < open.count; i++) {
        if (!environment->root || source_is_within(open.items[i].ptr, environment->root))
            vec_push(a->arena, &paths, open.items[i]);
    }
    if (environment->root)
        source_find_files(a->arena, environment->root, &paths, err);
    if (environment->library && language->needs_library)
        source_find_files(a->arena, environment->library, &paths, err);
    vec_sort(&paths, str_compare_items);
    return paths;
}

struct str references_visit(const struct language *language, const struct analysis *a,
                            const struct mention *wanted, struct str other_name,
                            source_visitor *visit, void *context)
{
    struct arena scratch = { 0 };
    struct analysis other = *a;
    other.arena = &scratch;
    bool goes_on = visit(context, &other) && !(wanted->flags & MENTION_IS_LOCAL);

    struct error err = { "" };
    str_vec paths = goes_on ? candidate_paths(language, a, &err) : (str_vec){ 0 };
    for (size_t i = 0; goes_on && i < paths.count; i++) {
        struct str path = paths.items[i];
        if (language_by_path(path) != language || str_is(path, a->source.path) ||
            (i > 0 && str_eq(path, paths.items[i - 1])))
            continue;
        arena_reset(&scratch);
        struct file file;
        if (files_peek(a->environment->files, &scratch, path.ptr, &file, &err) != STATUS_OK)
            continue;
        other.source = (struct source){ path.ptr, file.text };
        if (spells(file.text, wanted->name) || spells(file.text, other_name))
            goes_on = visit(context, &other);
    }
    arena_free(&scratch);
    return arena_str(a->arena, str_from(err.message));
}
