/* rename.c: changing every use of a name, or refusing.
 *
 * No rule of scope is stated here. The edits are made on trial, and every file that spells the old
 * or the new name is analysed again: each such name must mean what it did, with no new error.
 */
#include "lang/files.h"
#include "lang/fixes.h"
#include "lang/references.h"
#include "lang/source.h"
#include "os/path.h"

/* A file that the rename could affect. It lives in the arena of the rename. */
struct affected {
    struct source source;
    edit_vec edits;
    mention_vec expected; /* all that are to have the new name, as they are before the edits */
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

static struct str place_of(struct arena *arena, struct source source, struct span span)
{
    struct line_cursor cursor = { source.text, COLUMN_BYTES };
    return arena_printf(arena, "line %u of %s", line_cursor_position(&cursor, span.start).line + 1,
                        os_path_name(source.path));
}

static size_t count_errors(const struct language *language, const struct analysis *a)
{
    diagnostic_vec list = { 0 };
    language->diagnose(a, &list);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        count += list.items[i].severity == SEVERITY_ERROR;
    return count;
}

struct str rename_refusal(const struct language *language, const struct analysis *a,
                          const struct mention *mention)
{
    if (!mention || !language->judge_name)
        return STR("there is no name here to rename");
    if (mention->flags & MENTION_IS_LOST)
        return STR("this name is not declared, or the text around it has an error");
    if (!mention->referent.path)
        return STR("this name belongs to Udon or to the language");
    if (source_is_installed(a->arena, mention->referent.path))
        return STR("this name is declared in an installed package, which an update would replace");
    return language->judge_name(a, mention, STR(""), &(struct str){ 0 });
}

/* ---- Finding the uses ---- */

#define refuse(r, ...) ((r)->refusal = arena_printf((r)->arena, __VA_ARGS__), false)

static void expect(struct rename *r, struct affected *file, struct mention mention)
{
    const char *path = mention.referent.path;
    mention.referent.path = path ? arena_str(r->arena, str_from(path)).ptr : NULL;
    mention.referent.key = arena_str(r->arena, mention.referent.key);
    vec_push(r->arena, &file->expected, mention);
}

static bool take_use(struct rename *r, const struct analysis *a, struct affected *file,
                     const struct mention *use)
{
    if (use->flags & MENTION_IS_LOST)
        return refuse(r, "an error hides what '%.*s' means on %s; mend that first",
                      STR_ARG(use->name), place_of(a->arena, a->source, use->span).ptr);
    if (!mention_means(use, r->wanted.referent))
        return true;
    if (file->edits.count == 0) {
        if (source_is_installed(a->arena, a->source.path))
            return refuse(r, "an installed package uses this name, on %s",
                          place_of(a->arena, a->source, use->span).ptr);
        struct str refusal = r->language->judge_name(a, use, r->written, &(struct str){ 0 });
        if (refusal.len)
            return refuse(r, "%.*s", STR_ARG(refusal));
    }
    vec_push(r->arena, &file->edits, { use->span, r->written });
    expect(r, file, *use);
    return true;
}

static bool take_file(void *context, const struct analysis *a)
{
    struct rename *r = context;
    if (source_find_bad_byte(a->source.text) != STR_NOT_FOUND)
        return refuse(r, "%s may use this name, but is not UTF-8", os_path_name(a->source.path));

    struct affected file = { 0 };
    mention_vec mentions = mentions_of(r->language, a, STR(""));
    for (size_t i = 0; i < mentions.count; i++) {
        const struct mention *mention = &mentions.items[i];
        if (str_eq(mention->name, r->wanted.name)) {
            if (!take_use(r, a, &file, mention))
                return false;
        } else if (str_eq(mention->name, r->name)) {
            expect(r, &file, *mention);
        }
    }
    if (file.expected.count == 0)
        return true;
    file.source = (struct source){ arena_str(r->arena, str_from(a->source.path)).ptr,
                                   arena_str(r->arena, a->source.text) };
    file.error_count = count_errors(r->language, a);
    vec_push(r->arena, &r->files, file);
    return true;
}

/* ---- The trial ---- */

static struct referent after_edits(const struct rename *r, const struct map *files,
                                   struct referent referent)
{
    const struct affected *file = map_get(files, str_from_optional(referent.path));
    uint32_t offset = referent.offset;
    for (size_t i = 0; file && i < file->edits.count; i++) {
        struct span span = file->edits.items[i].span;
        if (span.start >= offset)
            break;
        referent.offset += (uint32_t)r->written.len - (span.end - span.start);
    }
    return referent;
}

static bool keeps_meanings(struct rename *r, const struct map *files, const struct affected *file,
                           const struct analysis *a)
{
    mention_vec found = mentions_of(r->language, a, r->name);
    struct referent renamed = after_edits(r, files, r->wanted.referent);
    for (size_t i = 0; i < file->expected.count; i++) {
        const struct mention *before = &file->expected.items[i];
        bool is_kept = found.count == file->expected.count;
        if (is_kept && before->flags & MENTION_IS_LOST)
            is_kept = found.items[i].flags & MENTION_IS_LOST;
        else if (is_kept && mention_means(before, r->wanted.referent))
            is_kept = mention_means(&found.items[i], renamed);
        else if (is_kept)
            is_kept = mention_means(&found.items[i], after_edits(r, files, before->referent));
        if (!is_kept)
            return refuse(r, "'%.*s' would clash with another name on %s", STR_ARG(r->written),
                          place_of(a->arena, file->source, before->span).ptr);
    }
    if (count_errors(r->language, a) > file->error_count)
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
        map_put(r->arena, &files, str_from(file->source.path), file);
    }

    /* A name that stays within its file leaves the cache true. */
    struct arena scratch = { 0 };
    struct environment environment = *a->environment;
    environment.files = &edited;
    struct analysis trial = { &scratch, a->environment, a->cache };
    bool needs_cache = !(r->wanted.flags & MENTION_IS_LOCAL) && r->language->cache_open;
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
        r.refusal = language->judge_name(a, mention, r.written, &r.name);
    if (r.refusal.len)
        return r.refusal;

    r.wanted = *mention;
    struct str unread = references_visit(language, a, &r.wanted, r.name, take_file, &r);
    if (unread.len)
        return arena_printf(a->arena, "some uses may be out of reach: %s", unread.ptr);
    if (r.refusal.len || !try_edits(&r, a))
        return r.refusal;
    for (size_t i = 0; i < r.files.count; i++) {
        if (r.files.items[i].edits.count)
            vec_push(a->arena, out, { r.files.items[i].source, r.files.items[i].edits });
    }
    return STR("");
}
