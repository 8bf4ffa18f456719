/* diff_report.c: the three forms of a diff. Those for people count the inherited externs that were
 * added, where JSON lists them; what was removed is always listed. */
#include "client/cli/diff_report.h"

#include "client/cli/terminal.h"
#include "lang/markup.h"

/* How many changes from `first` on belong to its type. */
static size_t group_size(const struct diff *diff, size_t first)
{
    size_t end = first + 1;
    while (end < diff->changes.count &&
           str_eq(diff->changes.items[end].type, diff->changes.items[first].type))
        end++;
    return end - first;
}

/* A type's added externs come last, so all that is left of its changes can be one line. */
static struct str folded_externs(struct arena *arena, const struct change *change, size_t left)
{
    if (change->subject != SUBJECT_EXTERN || change->verb != CHANGE_ADDED || left == 1)
        return STR("");
    return arena_printf(arena, "%zu inherited externs", left);
}

enum { ROW_EXTERNS, ROW_TYPES, ROW_MEMBERS, ROW_CONSTANTS, ROW_CAPABILITIES, ROW_COUNT };

static const char *const row_names[] = { "externs", "types", "members", "constants",
                                         "capabilities" };

struct totals {
    size_t rows[ROW_COUNT][CHANGE_VERB_COUNT];
};

static struct totals totals_of(const struct diff *diff)
{
    static const int rows[] = {
        [SUBJECT_TYPE] = ROW_TYPES,
        [SUBJECT_MEMBER] = ROW_MEMBERS,
        [SUBJECT_OVERLOAD] = ROW_MEMBERS,
        [SUBJECT_CONSTANT] = ROW_CONSTANTS,
        [SUBJECT_CAPABILITY] = ROW_CAPABILITIES,
    };
    struct totals totals = { 0 };
    totals.rows[ROW_EXTERNS][CHANGE_ADDED] = diff->added_externs.count;
    totals.rows[ROW_EXTERNS][CHANGE_REMOVED] = diff->removed_externs.count;
    for (size_t i = 0; i < diff->changes.count; i++) {
        const struct change *change = &diff->changes.items[i];
        if (change->subject != SUBJECT_EXTERN)
            totals.rows[rows[change->subject]][change->verb]++;
    }
    return totals;
}

static struct str title_of(struct arena *arena, const struct diff *diff)
{
    return arena_printf(arena, "SDK %.*s (Unity %.*s) to SDK %.*s (Unity %.*s)",
                        STR_ARG(diff->older->sdk_version), STR_ARG(diff->older->unity_version),
                        STR_ARG(diff->newer->sdk_version), STR_ARG(diff->newer->unity_version));
}

static void print_visible(struct buf *scratch, enum ink ink, struct str text)
{
    scratch->len = 0;
    put_visible(scratch, text);
    print_ink(stdout, ink, buf_str(scratch));
}

static void print_group(struct buf *scratch, const struct change *changes, size_t count)
{
    static const enum ink inks[] = { INK_RED, INK_YELLOW, INK_GREEN };
    static const struct str signs[] = { STR_INIT("  - "), STR_INIT("  ~ "), STR_INIT("  + ") };
    print_visible(scratch, INK_BOLD, changes->type);
    for (size_t i = 0; i < count; i++) {
        const struct change *change = &changes[i];
        struct str folded = folded_externs(scratch->arena, change, count - i);
        putchar('\n');
        print_ink(stdout, inks[change->verb], signs[change->verb]);
        print_visible(scratch, INK_PLAIN, folded.len ? folded : change->text);
        if (folded.len)
            break;
        if (change->note.len)
            print_visible(scratch, INK_DIM,
                          arena_printf(scratch->arena, "  (%.*s)", STR_ARG(change->note)));
    }
    fputs("\n\n", stdout);
}

void diff_print_text(struct arena *arena, const struct diff *diff, enum diff_depth depth)
{
    struct buf scratch = { .arena = arena };
    for (size_t first = 0, count; depth == DIFF_EVERY_CHANGE && first < diff->changes.count;
         first += count) {
        count = group_size(diff, first);
        print_group(&scratch, &diff->changes.items[first], count);
    }
    print_visible(&scratch, INK_BOLD, title_of(arena, diff));
    puts(diff_is_empty(diff) ? ": no differences" : "");
    struct totals totals = totals_of(diff);
    for (size_t row = 0; row < ROW_COUNT && !diff_is_empty(diff); row++) {
        const size_t *counts = totals.rows[row];
        printf("  %-13s %zu added, %zu removed", row_names[row], counts[CHANGE_ADDED],
               counts[CHANGE_REMOVED]);
        if (row != ROW_EXTERNS)
            printf(", %zu changed", counts[CHANGE_CHANGED]);
        putchar('\n');
    }
    if (depth == DIFF_TOTALS && !diff_is_empty(diff))
        print_line(stdout, INK_DIM, STR("  Leave out --impact to list these."));
}

static void put_markdown_group(struct buf *out, const struct change *changes, size_t count)
{
    static const char *const verbs[] = { "- **Removed** ", "- Changed ", "- Added " };
    buf_puts(out, "\n## ");
    markdown_code(out, changes->type);
    buf_puts(out, "\n");
    for (size_t i = 0; i < count; i++) {
        const struct change *change = &changes[i];
        struct str folded = folded_externs(out->arena, change, count - i);
        buf_putc(out, '\n');
        buf_puts(out, verbs[change->verb]);
        if (folded.len) {
            buf_append(out, folded);
            break;
        }
        markdown_code(out, change->text);
        if (change->note.len) {
            buf_puts(out, ": ");
            markdown_text(out, change->note);
        }
    }
    buf_putc(out, '\n');
}

void diff_print_markdown(struct arena *arena, const struct diff *diff, enum diff_depth depth)
{
    struct buf out = { .arena = arena };
    buf_puts(&out, "# ");
    markdown_text(&out, title_of(arena, diff));
    buf_puts(&out, diff_is_empty(diff)
                       ? "\n\nNo differences.\n"
                       : "\n\n| | Added | Removed | Changed |\n|---|--:|--:|--:|\n");
    struct totals totals = totals_of(diff);
    for (size_t row = 0; row < ROW_COUNT && !diff_is_empty(diff); row++)
        buf_printf(&out, "| %s | %zu | %zu | %zu |\n", row_names[row],
                   totals.rows[row][CHANGE_ADDED], totals.rows[row][CHANGE_REMOVED],
                   totals.rows[row][CHANGE_CHANGED]);
    for (size_t first = 0, count; depth == DIFF_EVERY_CHANGE && first < diff->changes.count;
         first += count) {
        count = group_size(diff, first);
        put_markdown_group(&out, &diff->changes.items[first], count);
    }
    print_ink(stdout, INK_PLAIN, buf_str(&out));
}

static void write_catalog(struct json_writer *w, const char *key, const struct image *image)
{
    jw_object(w, key);
    jw_cstr(w, "id", image->id);
    jw_str(w, "unityVersion", image->unity_version);
    jw_str(w, "sdkVersion", image->sdk_version);
    jw_end_object(w);
}

static void write_type_names(struct json_writer *w, const struct diff *diff, enum change_verb verb)
{
    jw_array(w, change_verb_names[verb]);
    for (size_t i = 0; i < diff->changes.count; i++)
        if (diff->changes.items[i].subject == SUBJECT_TYPE && diff->changes.items[i].verb == verb)
            jw_str(w, NULL, diff->changes.items[i].type);
    jw_end_array(w);
}

static void write_group(struct json_writer *w, const struct change *changes, size_t count)
{
    jw_object(w, NULL);
    jw_str(w, "type", changes->type);
    jw_array(w, "changes");
    for (const struct change *change = changes; change < changes + count; change++) {
        jw_object(w, NULL);
        jw_cstr(w, "change", change_verb_names[change->verb]);
        jw_cstr(w, "kind", change_subject_names[change->subject]);
        jw_str(w, "text", change->text);
        if (change->note.len)
            jw_str(w, "note", change->note);
        if (change->signature.len)
            jw_str(w, "signature", change->signature);
        jw_end_object(w);
    }
    jw_end_array(w);
    jw_end_object(w);
}

void diff_write_json(struct json_writer *w, const struct diff *diff)
{
    write_catalog(w, "old", diff->older);
    write_catalog(w, "new", diff->newer);
    jw_object(w, "externs");
    jw_strs(w, "added", diff->added_externs.items, diff->added_externs.count);
    jw_strs(w, "removed", diff->removed_externs.items, diff->removed_externs.count);
    jw_end_object(w);
    jw_object(w, "types");
    write_type_names(w, diff, CHANGE_ADDED);
    write_type_names(w, diff, CHANGE_REMOVED);
    write_type_names(w, diff, CHANGE_CHANGED);
    jw_end_object(w);
    jw_array(w, "byType");
    for (size_t first = 0, count; first < diff->changes.count; first += count) {
        count = group_size(diff, first);
        write_group(w, &diff->changes.items[first], count);
    }
    jw_end_array(w);
}
