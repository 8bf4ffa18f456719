/* sobakasu_imports_test.c: references and rename in random projects full of aliases, re-exports and
 * globs. The generator knows what each name that it writes stands for, and so is the judge. */
#include "lang/codebase.h"
#include "lang/fixes.h"
#include "lang/references.h"
#include "lang/source.h"
#include "os/path.h"
#include "tests/support/sobakasu.h"

#include <criterion/criterion.h>

enum { PROJECTS = 12, ROUNDS = 16, MODULES = 5, PRELUDE = MODULES, FILES = MODULES + 3 };

enum sort { FUNCTION, CONSTANT, STRUCT, ENUM, VARIANT, SORT_COUNT };

/* Every declaration and alias has a name that nothing else has, and a number for its thing. */
struct label {
    const char *name;
    enum sort sort;
    unsigned thing;
};

typedef VEC(struct label) label_vec;

struct use {
    size_t file;
    uint32_t offset;
    struct label label;
};

struct project_plan {
    uint64_t seed;
    unsigned name_count;
    const char *paths[FILES];
    struct buf texts[FILES];
    label_vec visible[FILES], exported[FILES];
    VEC(struct use) uses; /* declarations too */
    struct environment environment;
};

/* ---- Writing a project ---- */

static bool one_in(struct project_plan *p, uint32_t count)
{
    return random_below(&p->seed, count) == 0;
}

static struct label pick(struct project_plan *p, label_vec labels)
{
    return labels.items[random_below(&p->seed, (uint32_t)labels.count)];
}

static struct label new_label(struct project_plan *p, enum sort sort)
{
    unsigned number = p->name_count++;
    return (struct label){ text_of("%s%u", sort == FUNCTION ? "f" : "N", number), sort, number };
}

static void put(struct project_plan *p, size_t file, const char *before, struct label label,
                const char *after)
{
    buf_puts(&p->texts[file], before);
    vec_push(test_arena(), &p->uses, { file, (uint32_t)p->texts[file].len, label });
    buf_printf(&p->texts[file], "%s%s", label.name, after);
}

static void bring(struct project_plan *p, size_t file, struct label label, bool is_public)
{
    vec_push(test_arena(), &p->visible[file], label);
    if (is_public)
        vec_push(test_arena(), &p->exported[file], label);
}

static void declare(struct project_plan *p, size_t file, enum sort sort)
{
    static const char *const forms[][2] = {
        [FUNCTION] = { "public function ", "() {}\n" },
        [CONSTANT] = { "public const ", " = 1;\n" },
        [STRUCT] = { "public struct ", " { x: i32 }\n" },
        [ENUM] = { "public enum ", " { " },
    };
    struct label label = new_label(p, sort);
    put(p, file, forms[sort][0], label, forms[sort][1]);
    bring(p, file, label, true);
    if (sort != ENUM)
        return;
    struct label variant = new_label(p, VARIANT);
    put(p, file, "", variant, " }\n");
    put(p, file, "public use ", label, "::");
    if (one_in(p, 2))
        buf_puts(&p->texts[file], "*;\n");
    else
        put(p, file, "", variant, ";\n");
    bring(p, file, variant, true);
}

static void import_leaf(struct project_plan *p, size_t file, size_t from, bool is_public)
{
    struct label label = pick(p, p->exported[from]);
    put(p, file, "", label, "");
    if (!one_in(p, 3)) {
        label.name = new_label(p, label.sort).name;
        put(p, file, " as ", label, "");
    }
    bring(p, file, label, is_public);
}

static void import(struct project_plan *p, size_t file, size_t from)
{
    struct buf *text = &p->texts[file];
    bool is_public = file <= PRELUDE && !one_in(p, 3);
    buf_printf(text, "%suse m%zu::", is_public ? "public " : "", from);
    if (one_in(p, 4)) {
        buf_putc(text, '*');
        for (size_t i = 0; i < p->exported[from].count; i++)
            bring(p, file, p->exported[from].items[i], is_public);
    } else if (one_in(p, 3)) {
        buf_putc(text, '{');
        import_leaf(p, file, from, is_public);
        buf_puts(text, ", ");
        import_leaf(p, file, from, is_public);
        buf_putc(text, '}');
    } else {
        import_leaf(p, file, from, is_public);
    }
    buf_puts(text, ";\n");
}

static void put_statement(struct project_plan *p, size_t file, const char *path, struct label label)
{
    static const char *const forms[SORT_COUNT][2] = {
        [FUNCTION] = { "", "();\n" },
        [CONSTANT] = { "let _a = ", ";\n" },
        [STRUCT] = { "let _b = ", " { x: 1 };\n" },
        [ENUM] = { "let _c: [", "] = [];\n" },
        [VARIANT] = { "let _d = ", ";\n" },
    };
    put(p, file, text_of("  %s%s", forms[label.sort][0], path), label, forms[label.sort][1]);
}

static void write_source(struct project_plan *p, size_t file)
{
    size_t importable = MIN(file, MODULES);
    for (int i = 0; importable && i < 3; i++)
        import(p, file, random_below(&p->seed, (uint32_t)importable));
    for (int i = 0; file < MODULES && i < 2; i++)
        declare(p, file, random_below(&p->seed, VARIANT));
    for (size_t i = 0; file > PRELUDE && i < p->exported[PRELUDE].count; i++)
        bring(p, file, p->exported[PRELUDE].items[i], false);
    if (!importable || one_in(p, 4))
        return;

    size_t from = random_below(&p->seed, (uint32_t)importable);
    buf_printf(&p->texts[file], "use m%zu as near;\nfunction body() {\n", from);
    put_statement(p, file, "near::", pick(p, p->exported[from]));
    for (int i = 0; i < 5; i++)
        put_statement(p, file, "", pick(p, p->visible[file]));
    buf_puts(&p->texts[file], "}\n");
}

static void write_project(struct project_plan *p, const struct image *image)
{
    const char *root = os_path_absolute(test_arena(), scratch(text_of("%u", (unsigned)p->seed)));
    p->environment = (struct environment){ image, .library = text_of("%s/lib~", root), root };
    for (size_t file = 0; file < FILES; file++) {
        p->paths[file] = file < PRELUDE    ? text_of("%s/lib~/m%zu.library.sobakasu", root, file)
                         : file == PRELUDE ? text_of("%s/lib~/prelude.library.sobakasu", root)
                                           : text_of("%s/%zu.sobakasu", root, file);
        p->texts[file].arena = test_arena();
        write_source(p, file);
        write_file(p->paths[file], buf_str(&p->texts[file]));
    }
}

/* ---- Judging ---- */

static size_t file_at(const struct project_plan *p, const char *path)
{
    int file = str_index(str_from(path), p->paths, FILES);
    cr_assert_geq(file, 0, "%s", path);
    return (size_t)file;
}

static struct analysis analysis_of(struct codebase *codebase, const char *path, struct str text)
{
    return codebase_analysis(codebase, test_arena(), &sobakasu_language,
                             (struct source){ path, text });
}

static const char *listing(struct project_plan *p)
{
    struct buf out = { .arena = test_arena() };
    for (size_t file = 0; file < FILES; file++)
        buf_printf(&out, "-- %zu\n%s", file, buf_str(&p->texts[file]).ptr);
    return buf_str(&out).ptr;
}

/* Each file's offsets, as text. */
struct places {
    const struct project_plan *plan;
    struct buf in_file[FILES];
};

static void add_place(struct places *places, size_t file, uint32_t offset)
{
    places->in_file[file].arena = test_arena();
    buf_printf(&places->in_file[file], " %zu:%u", file, offset);
}

static const char *text_of_places(const struct places *places)
{
    struct buf out = { .arena = test_arena() };
    for (size_t file = 0; file < FILES; file++)
        buf_append(&out, (struct str){ places->in_file[file].ptr, places->in_file[file].len });
    return buf_str(&out).ptr;
}

static const char *places_of(const struct project_plan *p, struct label label, bool by_any_name)
{
    struct places places = { p };
    for (size_t i = 0; i < p->uses.count; i++) {
        struct use use = p->uses.items[i];
        if (by_any_name ? use.label.thing == label.thing : use.label.name == label.name)
            add_place(&places, use.file, use.offset);
    }
    return text_of_places(&places);
}

static void add_references(void *context, const struct analysis *a, mention_vec found)
{
    struct places *places = context;
    for (size_t i = 0; i < found.count; i++)
        add_place(places, file_at(places->plan, a->source.path), found.items[i].span.start);
}

static void check_references(struct project_plan *p, const struct analysis *a, struct use use)
{
    const struct mention *wanted = mention_at(&sobakasu_language, a, use.offset);
    cr_assert_not_null(wanted);
    struct places found = { p };
    references_visit(&sobakasu_language, a, wanted, add_references, &found);
    cr_assert_str_eq(text_of_places(&found), places_of(p, use.label, true), "%s: %s, not %s\n%s",
                     use.label.name, text_of_places(&found), places_of(p, use.label, true),
                     listing(p));
}

static uint32_t after_edits(uint32_t offset, edit_vec edits)
{
    uint32_t moved = offset;
    for (size_t i = 0; i < edits.count && edits.items[i].span.start < offset; i++)
        moved += edits.items[i].text.len - (edits.items[i].span.end - edits.items[i].span.start);
    return moved;
}

/* No file has an error, and every name still leads to its thing's declaration. */
static void check_meaning(struct project_plan *p, const edit_vec edits[FILES], const char *what)
{
    struct codebase codebase = { 0 };
    struct str texts[FILES];
    codebase_use(&codebase, p->environment);
    for (size_t file = 0; file < FILES; file++) {
        texts[file] = edits_apply(test_arena(), buf_str(&p->texts[file]), edits[file]);
        files_set_unsaved(&codebase.files, p->paths[file], texts[file]);
    }
    for (size_t file = 0; file < FILES; file++) {
        struct analysis a = analysis_of(&codebase, p->paths[file], texts[file]);
        const char *errors = diagnostics_in_brief(&a);
        cr_assert(!*errors, "%s: %s in %zu\n%s", what, errors, file, listing(p));
    }
    struct arena scratch = { 0 };
    for (size_t i = 0; i < p->uses.count; i++) {
        const struct use *use = &p->uses.items[i], *declaration = p->uses.items;
        while (declaration->label.thing != use->label.thing)
            declaration++;
        struct analysis a = analysis_of(&codebase, p->paths[use->file], texts[use->file]);
        location_vec found = { 0 };
        a.arena = &scratch;
        sobakasu_language.definition(&a, after_edits(use->offset, edits[use->file]), &found);
        if (found.count != 1 || file_at(p, found.items[0].source.path) != declaration->file ||
            found.items[0].span.start != after_edits(declaration->offset, edits[declaration->file]))
            cr_assert_fail("%s: %s in %zu means another thing\n%s", what, use->label.name,
                           use->file, listing(p));
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    codebase_close(&codebase);
}

/* Returns the refusal. */
static struct str check_rename(struct project_plan *p, const struct analysis *a, struct use use,
                               const char *name)
{
    file_edits_vec files = { 0 };
    struct str refusal =
        rename_everywhere(&sobakasu_language, a, use.offset, str_from(name), &files);
    if (refusal.len)
        return refusal;
    edit_vec edits[FILES] = { 0 };
    struct places edited = { p };
    for (size_t i = 0; i < files.count; i++) {
        size_t file = file_at(p, files.items[i].source.path);
        edits[file] = files.items[i].edits;
        for (size_t j = 0; j < edits[file].count; j++)
            add_place(&edited, file, edits[file].items[j].span.start);
    }
    const char *what = text_of("%s to %s", use.label.name, name);
    cr_assert_str_eq(text_of_places(&edited), places_of(p, use.label, false), "%s\n%s", what,
                     listing(p));
    check_meaning(p, edits, what);
    return refusal;
}

Test(sobakasu_imports, every_use_is_found_and_a_rename_keeps_the_meaning)
{
    const struct image *image = workshop_with("library")->environment.image;
    size_t clashes = 0;
    for (uint64_t seed = 1; seed <= PROJECTS; seed++) {
        struct project_plan p = { seed };
        struct codebase codebase = { 0 };
        write_project(&p, image);
        check_meaning(&p, (edit_vec[FILES]){ 0 }, "at first");
        codebase_use(&codebase, p.environment);
        for (int round = 0; round < ROUNDS; round++) {
            struct use use = p.uses.items[random_below(&p.seed, (uint32_t)p.uses.count)];
            struct use other = p.uses.items[random_below(&p.seed, (uint32_t)p.uses.count)];
            struct analysis a =
                analysis_of(&codebase, p.paths[use.file], buf_str(&p.texts[use.file]));
            check_references(&p, &a, use);
            struct str refusal = check_rename(&p, &a, use, "新しい");
            cr_assert(!refusal.len, "%s: %s\n%s", use.label.name, refusal.ptr, listing(&p));
            clashes += check_rename(&p, &a, use, other.label.name).len > 0;
        }
        codebase_close(&codebase);
    }
    cr_expect(clashes > PROJECTS && clashes < PROJECTS * (ROUNDS - 1), "%zu", clashes);
}
