/* files.c: reading source files, and noticing that they changed.
 *
 * Stamps and edits only raise a suspicion. The text decides, so saving a buffer, touching a file or
 * undoing an edit changes nothing.
 */
#include "lang/files.h"

#include "lang/language.h"

enum { VERSION_OF_ABSENT = 0 };

struct file_entry {
    const char *path;
    struct str unsaved;    /* `ptr` is NULL if the disk has the text */
    struct os_stamp stamp; /* of the disk's text when it was last read; zero if it could not be */
    uint64_t version;      /* what was last read */
    bool is_followed, is_suspect, has_changed;
};

struct followed_folder {
    const char *path;
    file_filter *wants;
    void *context;
    struct arena arena; /* holds `listed` */
    str_vec listed;     /* in bytewise order */
};

static struct file_entry *entry_of(struct files *files, const char *path)
{
    struct file_entry *entry = map_get(&files->entries, str_from(path));
    if (entry)
        return entry;
    struct str key = arena_str(&files->arena, str_from(path));
    entry = arena_new(&files->arena, struct file_entry);
    entry->path = key.ptr;
    map_put(&files->arena, &files->entries, key, entry);
    return entry;
}

static void suspect(struct files *files, struct file_entry *entry)
{
    if (!entry->is_suspect)
        vec_push(&files->arena, &files->suspects, entry);
    entry->is_suspect = true;
}

static void note_change(struct files *files, struct file_entry *entry)
{
    entry->has_changed = true;
    suspect(files, entry);
}

/* ---- Reading ---- */

static enum status read_text(struct arena *arena, const char *path, struct str unsaved,
                             struct file *out, struct os_stamp *stamp, struct error *err)
{
    *out = (struct file){ STR(""), VERSION_OF_ABSENT };
    struct str content = unsaved;
    if (unsaved.ptr)
        content = arena_str(arena, unsaved);
    else
        TRY(os_read_file(arena, path, SOURCE_SIZE_LIMIT, &content, stamp, err));
    out->text = str_without_bom(content);
    out->version = str_hash(out->text) | 1;
    return STATUS_OK;
}

enum status files_peek(const struct files *files, struct arena *arena, const char *path,
                       struct file *out, struct error *err)
{
    const struct file_entry *entry = files ? map_get(&files->entries, str_from(path)) : NULL;
    return read_text(arena, path, entry ? entry->unsaved : (struct str){ 0 }, out, NULL, err);
}

enum status files_read(struct files *files, struct arena *arena, const char *path, struct file *out,
                       struct error *err)
{
    if (!files)
        return files_peek(files, arena, path, out, err);
    struct file_entry *entry = entry_of(files, path);
    enum status status = read_text(arena, path, entry->unsaved, out, &entry->stamp, err);
    if (status != STATUS_OK)
        entry->stamp = (struct os_stamp){ 0 };
    if (entry->is_followed && entry->version != out->version)
        note_change(files, entry);
    entry->is_followed = true;
    entry->version = out->version;
    return status;
}

/* ---- Folders ---- */

static os_entry_vec walk(struct arena *arena, const char *folder, file_filter *wants, void *context)
{
    os_entry_vec found = { 0 };
    struct error ignored;
    if (os_walk_folder(arena, folder, wants, context, &found, &ignored) != STATUS_OK)
        found.count = 0;
    return found;
}

static str_vec sorted_paths(struct arena *arena, os_entry_vec entries)
{
    str_vec paths = { 0 };
    for (size_t i = 0; i < entries.count; i++)
        vec_push(arena, &paths, arena_str(arena, str_from(entries.items[i].path)));
    vec_sort(&paths, str_compare_items);
    return paths;
}

static void take_listing(struct files *files, struct followed_folder *folder, os_entry_vec entries)
{
    struct arena arena = { 0 };
    str_vec old = folder->listed, new = sorted_paths(&arena, entries);
    for (size_t i = 0, j = 0; i < old.count || j < new.count;) {
        int order = i == old.count   ? 1
                    : j == new.count ? -1
                                     : str_compare(old.items[i], new.items[j]);
        if (order != 0)
            note_change(files, entry_of(files, order < 0 ? old.items[i].ptr : new.items[j].ptr));
        i += order <= 0;
        j += order >= 0;
    }
    arena_free(&folder->arena);
    folder->arena = arena;
    folder->listed = new;
}

os_entry_vec files_list(struct files *files, struct arena *arena, const char *folder,
                        file_filter *wants, void *context)
{
    os_entry_vec found = walk(arena, folder, wants, context);
    if (!files)
        return found;
    for (size_t i = 0; i < files->folders.count; i++) {
        struct followed_folder *known = files->folders.items[i];
        if (known->wants == wants && known->context == context && !strcmp(known->path, folder)) {
            take_listing(files, known, found);
            return found;
        }
    }
    struct followed_folder *added = arena_new(&files->arena, struct followed_folder);
    *added = (struct followed_folder){ entry_of(files, folder)->path, wants, context };
    added->listed = sorted_paths(&added->arena, found);
    vec_push(&files->arena, &files->folders, added);
    return found;
}

void files_unfollow(struct files *files, const void *context)
{
    if (!files)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < files->folders.count; i++) {
        struct followed_folder *folder = files->folders.items[i];
        if (folder->context == context)
            arena_free(&folder->arena);
        else
            files->folders.items[kept++] = folder;
    }
    files->folders.count = kept;
}

/* ---- Changes ---- */

void files_set_unsaved(struct files *files, const char *path, struct str text)
{
    struct file_entry *entry = entry_of(files, path);
    entry->unsaved = text.ptr ? text : STR("");
    if (entry->is_followed)
        suspect(files, entry);
}

void files_drop_unsaved(struct files *files, const char *path)
{
    struct file_entry *entry = map_get(&files->entries, str_from(path));
    if (!entry)
        return;
    entry->unsaved = (struct str){ 0 };
    if (entry->is_followed)
        suspect(files, entry);
}

str_vec files_unsaved_paths(const struct files *files, struct arena *arena)
{
    str_vec paths = { 0 };
    for (size_t i = 0; files && i < files->entries.entries.count; i++) {
        const struct file_entry *entry = files->entries.entries.items[i].pointer;
        if (entry->unsaved.ptr)
            vec_push(arena, &paths, str_from(entry->path));
    }
    return paths;
}

void files_copy_unsaved(struct files *to, const struct files *from)
{
    for (size_t i = 0; from && i < from->entries.entries.count; i++) {
        const struct file_entry *entry = from->entries.entries.items[i].pointer;
        if (entry->unsaved.ptr)
            files_set_unsaved(to, entry->path, entry->unsaved);
    }
}

static bool is_surely_unchanged(const struct file_entry *entry)
{
    struct os_stamp now;
    struct error ignored;
    if (os_stamp_of(entry->path, &now, &ignored) != STATUS_OK)
        return entry->version == VERSION_OF_ABSENT;
    return os_stamp_vouches(&entry->stamp, &now);
}

void files_look(struct files *files)
{
    struct arena scratch = { 0 };
    for (size_t i = 0; i < files->folders.count; i++) {
        struct followed_folder *folder = files->folders.items[i];
        take_listing(files, folder, walk(&scratch, folder->path, folder->wants, folder->context));
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    for (size_t i = 0; i < files->entries.entries.count; i++) {
        struct file_entry *entry = files->entries.entries.items[i].pointer;
        if (entry->is_followed && !entry->unsaved.ptr && !is_surely_unchanged(entry))
            suspect(files, entry);
    }
}

str_vec files_take_changes(struct files *files, struct arena *arena)
{
    str_vec changes = { 0 };
    struct arena scratch = { 0 };
    for (size_t i = 0; i < files->suspects.count; i++) {
        struct file_entry *entry = files->suspects.items[i];
        struct file now;
        struct error ignored;
        if (entry->is_followed)
            files_read(files, &scratch, entry->path, &now, &ignored);
        if (entry->has_changed)
            vec_push(arena, &changes, str_from(entry->path));
        entry->is_suspect = entry->has_changed = false;
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    files->suspects.count = 0;
    return changes;
}

void files_close(struct files *files)
{
    for (size_t i = 0; i < files->folders.count; i++)
        arena_free(&files->folders.items[i]->arena);
    arena_free(&files->arena);
    *files = (struct files){ 0 };
}
