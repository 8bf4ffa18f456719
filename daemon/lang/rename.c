/* rename.c: changing every use of a name, or refusing.
 *
 * No rule of scope is stated here. The edits are made on trial, and every file that spells the old
 * or the new name, or may import it unspelled, is analysed again: each such name must mean what it
 * did, with no new error. An alias is a name of its own, so renaming a thing leaves its aliases.
 */
#include "lang/candidates.h"
#include "lang/files.h"
#include "lang/fixes.h"
#include "lang/references.h"
#include "lang/source.h"
#include "os/path.h"

/* A file that the rename could affect. It lives in the arena of the rename. */
struct affected {
    struct source source;
    edit_vec edits;
    uint32_t *shifts;     /* for each edit, how far it and those before it move what follows */
    mention_vec expected; /* of the old and the new name, before the edits */
    size_t error_count;
};

struct rename {
    const struct language *language;
    struct arena *arena;
    struct mention wanted;
    struct str written, name; /* the new name as it is typed, and as mentions have it */
    VEC(struct affected) files;
    struct str refusal;
};

/* The declaration whose name a mention repeats. */
static struct referent namer_of(const struct mention *mention)
{
    return mention->alias ? mention->alias->self : mention->referent;
}

static bool stays_in_its_file(const struct mention *mention)
{
    return mention->alias ? !mention->alias->is_public : mention->flags & MENTION_IS_LOCAL;
}

static struct str place_of(struct arena *arena, struct source source, uint32_t offset)
{
    struct line_cursor cursor = { source.text, COLUMN_BYTES };
    return arena_printf(arena, "line %u of %s", line_cursor_position(&cursor, offset).line + 1,
                        os_path_name(source.path));
}

static size_t count_errors(const struct language *language, struct analysis a)
{
    struct arena scratch = { 0 };
    diagnostic_vec list = { 0 };
    a.arena = &scratch;
    language->diagnose(&a, &list);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        count += list.items[i].severity == SEVERITY_ERROR;
    arena_free(&scratch);
    return count;
}

/* As the language's judge_name, which may parse the whole text, in an arena that then ends. */
static struct str judge_name(const struct language *language, const struct analysis *a,
                             const struct mention *mention, struct str written, struct str *name)
{
    struct arena scratch = { 0 };
    struct analysis inner = *a;
    inner.arena = &scratch;
    struct str refusal = arena_str(a->arena, language->judge_name(&inner, mention, written, name));
    arena_free(&scratch);
    return refusal;
}

struct str rename_refusal(const struct language *language, const struct analysis *a,
                          const struct mention *mention)
{
    if (!mention || !language->judge_name)
        return STR("there is no name here to rename");
    if (mention->flags & MENTION_IS_LOST)
        return STR("this name is not declared, or the text around it has an error");
    if (!namer_of(mention).path)
        return STR("this name belongs to Udon or to the language");
    if (source_is_installed(a->arena, namer_of(mention).path))
        return STR("this name is declared in an installed package, which an update would replace");
    return judge_name(language, a, mention, STR(""), &(struct str){ 0 });
}

/* ---- Finding the uses ---- */

#define refuse(r, ...) ((r)->refusal = arena_printf((r)->arena, __VA_ARGS__), false)

static mention_vec mentions_spelling(const struct rename *r, const struct analysis *a,
                                     struct str name)
{
    if (!text_spells(a->source.text, name))
        return (mention_vec){ 0 };
    return mentions_in(r->language, a, WHOLE_TEXT, name);
}

static mention_vec mentions_of_both(const struct rename *r, const struct analysis *a)
{
    mention_vec old = mentions_spelling(r, a, r->wanted.name);
    if (str_eq(r->name, r->wanted.name))
        return old;
    mention_vec new = mentions_spelling(r, a, r->name);
    if (!old.count)
        return new;
    for (size_t i = 0; i < new.count; i++)
        vec_push(a->arena, &old, new.items[i]);
    vec_sort(&old, mention_compare);
    return old;
}

static bool take_use(struct rename *r, const struct analysis *a, struct affected *file,
                     const struct mention *use)
{
    if (use->flags & MENTION_IS_LOST)
        return refuse(r, "an error hides what '%.*s' means on %s; mend that first",
                      STR_ARG(use->name), place_of(a->arena, a->source, use->span.start).ptr);
    if (!referent_equals(namer_of(use), namer_of(&r->wanted)) ||
        (file->edits.count &&
         file->edits.items[file->edits.count - 1].span.start == use->span.start))
        return true;
    if (file->edits.count == 0) {
        if (source_is_installed(a->arena, a->source.path))
            return refuse(r, "an installed package uses this name, on %s",
                          place_of(a->arena, a->source, use->span.start).ptr);
        struct str refusal = judge_name(r->language, a, use, r->written, &(struct str){ 0 });
        if (refusal.len)
            return refuse(r, "%.*s", STR_ARG(refusal));
    }
    vec_push(r->arena, &file->edits, { use->span, r->written });
    return true;
}

static bool take_file(struct rename *r, const struct analysis *a)
{
    struct str text = a->source.text;
    bool spells = text_spells(text, r->wanted.name) || text_spells(text, r->name);
    if (source_find_bad_byte(text) != STR_NOT_FOUND)
        return !spells ||
               refuse(r, "%s may use this name, but is not UTF-8", os_path_name(a->source.path));
    if (!spells && !(r->language->has_wildcard && r->language->has_wildcard(text)))
        return true;

    struct analysis kept = *a;
    kept.arena = r->arena;
    kept.source.text = arena_str(r->arena, text);
    struct affected file = { kept.source, .expected = mentions_of_both(r, &kept) };
    for (size_t i = 0; i < file.expected.count; i++) {
        const struct mention *mention = &file.expected.items[i];
        if (str_eq(mention->name, r->wanted.name) && !take_use(r, a, &file, mention))
            return false;
    }
    file.error_count = count_errors(r->language, *a);
    vec_push(r->arena, &r->files, file);
    return true;
}

static bool take_files(struct rename *r, const struct analysis *a)
{
    struct candidates others =
        stays_in_its_file(&r->wanted) ? (struct candidates){ a } : candidates_list(r->language, a);
    struct analysis other = *a;
    other.arena = &others.scratch;
    bool is_possible = take_file(r, &other);
    for (size_t i = 0; is_possible && i < others.paths.count; i++)
        is_possible = !candidates_read(&others, i, &other) || take_file(r, &other);
    candidates_close(&others);
    if (is_possible && *others.trouble.message)
        return refuse(r, "some uses may be out of reach: %s", others.trouble.message);
    return is_possible;
}

/* ---- The trial ---- */

/* A shift to the left wraps around, and so does the sum that it goes into. */
static void add_up_shifts(struct rename *r, struct affected *file)
{
    file->shifts = arena_array(r->arena, uint32_t, file->edits.count);
    for (uint32_t i = 0, shift = 0; i < file->edits.count; i++) {
        struct span span = file->edits.items[i].span;
        file->shifts[i] = shift += (uint32_t)r->written.len - (span.end - span.start);
    }
}

static struct referent after_edits(const struct map *files, struct referent referent)
{
    const struct affected *file = map_get(files, str_from_optional(referent.path));
    size_t earlier = 0;
    for (size_t end = file ? file->edits.count : 0; earlier < end;) {
        size_t middle = earlier + (end - earlier) / 2;
        if (file->edits.items[middle].span.start < referent.offset)
            earlier = middle + 1;
        else
            end = middle;
    }
    referent.offset += earlier ? file->shifts[earlier - 1] : 0;
    return referent;
}

static bool means_the_same(const struct map *files, const struct mention *before,
                           const struct mention *after)
{
    if ((before->flags | after->flags) & MENTION_IS_LOST)
        return before->flags & after->flags & MENTION_IS_LOST;
    return referent_equals(after_edits(files, before->referent), after->referent) &&
           referent_equals(after_edits(files, namer_of(before)), namer_of(after));
}

static bool keeps_meanings(struct rename *r, const struct map *files, const struct affected *file,
                           const struct analysis *a)
{
    mention_vec found = mentions_of_both(r, a);
    mention_vec expected = file->expected;
    size_t same = 0;
    while (same < found.count && same < expected.count &&
           means_the_same(files, &expected.items[same], &found.items[same]))
        same++;
    if (same < expected.count)
        return refuse(r, "'%.*s' would clash with another name on %s", STR_ARG(r->written),
                      place_of(a->arena, file->source, expected.items[same].span.start).ptr);
    if (same < found.count || count_errors(r->language, *a) > file->error_count)
        return refuse(r, "'%.*s' would clash with another name in %s", STR_ARG(r->written),
                      os_path_name(file->source.path));
    return true;
}

static bool try_edits(struct rename *r, const struct analysis *a)
{
    struct files edited = { 0 };
    struct map files = { 0 };
    struct str *texts = arena_array(r->arena, struct str, r->files.count);
    files_copy_unsaved(&edited, a->environment->files);
    for (size_t i = 0; i < r->files.count; i++) {
        struct affected *file = &r->files.items[i];
        texts[i] = edits_apply(r->arena, file->source.text, file->edits);
        files_set_unsaved(&edited, file->source.path, texts[i]);
        add_up_shifts(r, file);
        map_put(r->arena, &files, str_from(file->source.path), file);
    }

    /* A name that stays within its file leaves the cache true. */
    struct arena scratch = { 0 };
    struct environment environment = *a->environment;
    environment.files = &edited;
    struct analysis trial = { &scratch, a->environment, a->cache };
    bool needs_cache = !stays_in_its_file(&r->wanted) && r->language->cache_open;
    if (needs_cache)
        trial = (struct analysis){ &scratch, &environment, r->language->cache_open(&environment) };

    bool is_sound = true;
    for (size_t i = 0; is_sound && i < r->files.count; i++) {
        trial.source = (struct source){ r->files.items[i].source.path, texts[i] };
        is_sound = keeps_meanings(r, &files, &r->files.items[i], &trial);
        arena_reset(&scratch);
    }
    if (needs_cache)
        r->language->cache_close(trial.cache);
    files_close(&edited);
    arena_free(&scratch);
    return is_sound;
}

struct str rename_everywhere(const struct language *language, const struct analysis *a,
                             uint32_t offset, struct str name, file_edits_vec *out)
{
    const struct mention *mention = mention_at(language, a, offset);
    struct rename r = { language, a->arena, .written = arena_str(a->arena, name) };
    r.refusal = rename_refusal(language, a, mention);
    if (!r.refusal.len && !name.len)
        return STR("the new name is empty");
    if (!r.refusal.len)
        r.refusal = judge_name(language, a, mention, r.written, &r.name);
    if (r.refusal.len)
        return r.refusal;

    r.wanted = *mention;
    if (!take_files(&r, a) || !try_edits(&r, a))
        return r.refusal;
    for (size_t i = 0; i < r.files.count; i++) {
        if (r.files.items[i].edits.count)
            vec_push(a->arena, out, { r.files.items[i].source, r.files.items[i].edits });
    }
    return STR("");
}
