/* candidates.c: listing a project's sources, with those that only an editor has. */
#include "lang/candidates.h"

#include "lang/files.h"
#include "lang/source.h"
#include "os/process.h"

/* After analysing such a text the heap has much to spare, and a growing answer cannot use it. */
enum { LARGE_TEXT_BYTES = 64 << 10 };

bool text_spells(struct str text, struct str name)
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
static str_vec project_paths(const struct language *language, const struct analysis *a,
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

struct candidates candidates_list(const struct language *language, const struct analysis *a)
{
    struct candidates candidates = { a, .last_size = a->source.text.len };
    str_vec paths = project_paths(language, a, &candidates.trouble);
    size_t kept = 0;
    for (size_t i = 0; i < paths.count; i++) {
        struct str path = paths.items[i];
        if (language_by_path(path) == language && !str_is(path, a->source.path) &&
            !(kept && str_eq(path, paths.items[kept - 1])))
            paths.items[kept++] = path;
    }
    paths.count = kept;
    candidates.paths = paths;
    return candidates;
}

bool candidates_read(struct candidates *candidates, size_t index, struct analysis *out)
{
    const char *path = candidates->paths.items[index].ptr;
    struct file file;
    *out = *candidates->origin;
    out->arena = &candidates->scratch;
    arena_reset(out->arena);
    if (candidates->last_size > LARGE_TEXT_BYTES)
        os_trim_memory();
    enum status status =
        files_peek(out->environment->files, out->arena, path, &file, &candidates->trouble);
    out->source = (struct source){ path, file.text };
    candidates->last_size = file.text.len;
    return status == STATUS_OK;
}

void candidates_close(struct candidates *candidates)
{
    arena_free(&candidates->scratch);
}
