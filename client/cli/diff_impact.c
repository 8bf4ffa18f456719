#include "client/cli/diff_impact.h"

#include "client/cli/assets.h"
#include "client/cli/terminal.h"
#include "lang/codebase.h"
#include "lang/markup.h"
#include "os/path.h"
#include "project/notices.h"

enum side { BEFORE, AFTER, SIDE_COUNT };

struct survey {
    struct invocation *call;
    struct impact_report *report;
    struct arena scratch; /* for one file */
    const struct image *images[SIDE_COUNT];
    /* Files come folder by folder, so the project seldom changes and one pair will do. */
    const char *folder;
    struct project project;
    struct codebase codebases[SIDE_COUNT];
    struct map impacts; /* for each file, by its absolute path: how many it has */
    bool has_warned;    /* of a missing library */
};

static enum status enter_folder(struct survey *s, const char *folder)
{
    if (s->folder && strcmp(folder, s->folder) == 0)
        return STATUS_OK;
    /* The new catalog matters here only if it lies in Sobakasu's package, beside a library. */
    struct arena *arena = s->call->arena;
    struct project project;
    struct project_options options = { folder, s->call->arguments.items[AFTER].ptr };
    TRY(project_find(arena, options, &project, &s->call->error));
    bool is_known = s->folder && project_equal(&s->project, &project);
    s->folder = arena_str(arena, str_from(folder)).ptr;
    s->project = project;
    for (enum side side = 0; !is_known && side < SIDE_COUNT; side++) {
        struct environment environment = environment_of(&project, s->images[side]);
        environment.policy = NULL; /* what a team bans is no effect of a catalog */
        codebase_use(&s->codebases[side], environment);
    }
    return STATUS_OK;
}

static void record(struct survey *s, struct str path, struct str text, impact_vec impacts)
{
    struct arena *arena = s->call->arena;
    struct line_cursor cursor = { text, COLUMN_CHARACTERS };
    s->report->file_count++;
    s->report->affected_file_count += impacts.count > 0;
    for (size_t i = 0; i < impacts.count; i++) {
        const struct impact *found = &impacts.items[i];
        struct impact kept = { found->span, arena_str(arena, found->before),
                               arena_str(arena, found->after), arena_str(arena, found->wrapper),
                               arena_str(arena, found->reason) };
        struct position position = line_cursor_position(&cursor, found->span.start);
        vec_push(arena, &s->report->places, (struct affected_place){ path, position, kept });
        s->report->broken_count += !kept.after.len;
    }
}

static enum status survey_file(struct survey *s, struct str path)
{
    struct error *err = &s->call->error;
    struct source source;
    TRY(source_read(&s->scratch, path.ptr, &source, err));
    const struct language *language = language_by_path(path);
    if (!language->takes_any_bytes && source_find_bad_byte(source.text) != STR_NOT_FOUND)
        return error_set(err, STATUS_INVALID, "%s is not UTF-8; save it as UTF-8", path.ptr);

    TRY(enter_folder(s, os_path_parent(&s->scratch, source.path)));
    if (language->needs_library && !s->project.library && !s->has_warned) {
        print_notice(arena_printf(
            &s->scratch, "no standard library, so uses through its wrappers are not seen; %s",
            project_library_advice(&s->scratch, &s->project).ptr));
        s->has_warned = true;
    }

    struct analysis sides[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++)
        sides[side] = codebase_analysis(&s->codebases[side], &s->scratch, language, source);
    if (!source_is_compiled(language, &sides[AFTER]))
        return STATUS_OK;
    impact_vec impacts = impact_find(language, &sides[BEFORE], &sides[AFTER]);
    struct arena *arena = s->call->arena;
    map_insert(arena, &s->impacts, arena_str(arena, str_from(source.path)), NULL)->number =
        impacts.count;
    record(s, path, source.text, impacts);
    return STATUS_OK;
}

/* A compiled program names its externs exactly, so it breaks only if one is gone. */
static enum status survey_asset(struct survey *s, const struct compiled *found)
{
    struct asset asset;
    impact_vec impacts = { 0 };
    TRY(asset_read_found(&s->scratch, found, &asset, &s->call->error));
    for (size_t i = 0; i < asset.signatures.entries.count; i++) {
        const struct map_entry *use = &asset.signatures.entries.items[i];
        if (image_find_extern(s->images[BEFORE], use->key) != NO_ID &&
            image_find_extern(s->images[AFTER], use->key) == NO_ID)
            vec_push(
                &s->scratch, &impacts,
                { .before = use->key,
                  .reason = asset_use_text(&s->scratch, found, &asset, (uint32_t)use->number) });
    }
    s->report->file_count -=
        found->source && map_find(&s->impacts, str_from(found->source)); /* one file, not two */
    record(s, found->shown, STR(""), impacts);
    return STATUS_OK;
}

enum status impact_report_make(struct invocation *call, const struct image *older,
                               const struct image *newer, str_vec paths,
                               struct impact_report *report)
{
    *report = (struct impact_report){ 0 };
    struct asset_search search;
    enum status status = asset_search_begin(call->arena, paths, &search, &call->error);
    str_vec files = search.sources;

    struct survey s = { call, report, .images = { older, newer } };
    for (size_t i = 0; status == STATUS_OK && i < files.count; i++) {
        status = survey_file(&s, files.items[i]);
        arena_reset(&s.scratch);
    }
    for (size_t i = 0; status == STATUS_OK && i < search.folders.count; i++)
        status = origin_find_all(&search.origins, search.folders.items[i].ptr, &search.assets,
                                 &call->error);
    for (size_t i = 0; status == STATUS_OK && i < search.assets.count; i++) {
        if (!asset_is_superseded(&search.assets.items[i], &s.impacts))
            status = survey_asset(&s, &search.assets.items[i]);
        arena_reset(&s.scratch);
    }
    for (enum side side = 0; side < SIDE_COUNT; side++)
        codebase_close(&s.codebases[side]);
    arena_free(&s.scratch);
    return status;
}

static const char *change_name(const struct impact *impact)
{
    return impact->after.len ? "changed" : "broken";
}

/* How each kind of text from a user or a catalog goes into the output. */
struct style {
    const char *bullet;
    void (*code)(struct buf *out, struct str text);
    void (*prose)(struct buf *out, struct str text);
};

static void put_place(struct buf *out, const struct style *style,
                      const struct affected_place *place)
{
    const struct impact *impact = &place->impact;
    struct buf where = { 0 };
    buf_printf(&where, "%.*s:%u:%u", STR_ARG(place->path), (unsigned)place->position.line + 1,
               (unsigned)place->position.column + 1);
    buf_puts(out, style->bullet);
    style->code(out, buf_str(&where));
    buf_free(&where);

    buf_printf(out, ": %s: ", change_name(impact));
    bool names_before =
        impact->before.len && str_find(impact->reason, impact->before) == STR_NOT_FOUND;
    if (names_before) {
        style->code(out, impact->before);
        buf_puts(out, impact->after.len ? " becomes " : " no longer resolves");
    }
    if (impact->after.len)
        style->code(out, impact->after);
    if (impact->wrapper.len) {
        buf_puts(out, names_before ? ", through " : "through ");
        style->code(out, impact->wrapper);
    }
    if (impact->reason.len) {
        buf_puts(out, names_before || impact->wrapper.len ? ": " : "");
        style->prose(out, impact->reason);
    }
    buf_putc(out, '\n');
}

static void put_report(struct buf *out, const struct style *style,
                       const struct impact_report *report)
{
    for (size_t i = 0; i < report->places.count; i++)
        put_place(out, style, &report->places.items[i]);
    const char *files = report->file_count == 1 ? "file" : "files";
    if (report->places.count)
        buf_printf(out, "%s%zu broken and %zu changed, in %zu of %zu %s\n",
                   *style->bullet ? "\n" : "", report->broken_count,
                   report->places.count - report->broken_count, report->affected_file_count,
                   report->file_count, files);
    else
        buf_printf(out, "Nothing is broken or changed in %zu %s\n", report->file_count, files);
}

void impact_report_text(const struct impact_report *report, struct buf *out)
{
    buf_puts(out, "\nImpact\n");
    put_report(out, &(struct style){ "", put_visible, put_visible }, report);
}

void impact_report_markdown(const struct impact_report *report, struct buf *out)
{
    buf_puts(out, "\n## Impact\n\n");
    put_report(out, &(struct style){ "- ", markdown_code, markdown_text }, report);
}

static void write_if_any(struct json_writer *w, const char *key, struct str text)
{
    if (text.len)
        jw_str(w, key, text);
}

void impact_report_json(const struct impact_report *report, struct json_writer *w, const char *key)
{
    jw_array(w, key);
    for (size_t i = 0; i < report->places.count; i++) {
        const struct affected_place *place = &report->places.items[i];
        jw_object(w, NULL);
        jw_str(w, "path", place->path);
        jw_uint(w, "line", place->position.line + 1);
        jw_uint(w, "column", place->position.column + 1);
        jw_cstr(w, "change", change_name(&place->impact));
        write_if_any(w, "before", place->impact.before);
        write_if_any(w, "after", place->impact.after);
        write_if_any(w, "wrapper", place->impact.wrapper);
        write_if_any(w, "reason", place->impact.reason);
        jw_end_object(w);
    }
    jw_end_array(w);
}
