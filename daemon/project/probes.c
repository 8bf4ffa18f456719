#include "project/probes.h"

#include <inttypes.h>

enum { IMPLIED_SEARCH_LIMIT = 64 };

enum question { ASKS_KIND, ASKS_NAME, ASKS_ENTRIES, ASKS_CONTENT };

struct probe {
    const char *path;
    enum question question;
    uint64_t answer; /* the kind, whether the name is taken, or a hash of the entries */
    struct os_stamp stamp;
    enum probe_scope scope;
};

static bool found_something(const struct probe *probe)
{
    if (probe->question == ASKS_CONTENT)
        return probe->stamp.inode != 0;
    return probe->answer != 0; /* OS_ABSENT, a free name and an empty folder are all 0 */
}

/* While a file is as it was, it has its name, and the folders on its way are folders. */
static bool implies(const struct probe *probe, const struct probe *other)
{
    struct str rest = str_from(probe->path);
    bool asks_name = other->question == ASKS_NAME;
    bool asks_folder = other->question == ASKS_KIND && other->answer == OS_FOLDER;
    if (!(asks_name || asks_folder) || !found_something(probe) || !found_something(other) ||
        probe->scope > other->scope || !str_strip_prefix(&rest, str_from(other->path)))
        return false;
    return rest.len ? rest.ptr[0] == '/' : asks_name || probe->question == ASKS_ENTRIES;
}

static void add(struct probes *probes, struct probe probe)
{
    if (!probes)
        return;
    probe.path = arena_str(&probes->arena, str_from(probe.path)).ptr;
    probe.scope = probes->scope;
    for (size_t i = 0; i < MIN(probes->list.count, (size_t)IMPLIED_SEARCH_LIMIT); i++) {
        if (implies(&probe, &probes->list.items[i])) {
            probes->list.items[i] = probe;
            return;
        }
    }
    vec_push(&probes->arena, &probes->list, probe);
}

enum os_kind probe_kind(struct probes *probes, const char *path)
{
    enum os_kind kind = os_kind_of(path);
    add(probes, (struct probe){ path, ASKS_KIND, kind });
    return kind;
}

bool probe_name(struct probes *probes, const char *path)
{
    bool is_taken = os_name_is_taken(path);
    add(probes, (struct probe){ path, ASKS_NAME, is_taken });
    return is_taken;
}

static uint64_t list_folder(struct arena *arena, const char *folder, os_entry_vec *entries)
{
    struct error ignored; /* one that cannot be listed holds nothing for us */
    os_list_folder(arena, folder, entries, &ignored);
    uint64_t hash = 0;
    for (size_t i = 0; i < entries->count; i++)
        hash += str_hash(str_from(entries->items[i].name)) + entries->items[i].kind;
    return hash;
}

os_entry_vec probe_folder(struct probes *probes, struct arena *arena, const char *folder)
{
    struct probe probe = { folder, ASKS_ENTRIES };
    os_entry_vec entries = { 0 };
    if (os_look(folder, &probe.stamp) == OS_FOLDER)
        probe.answer = list_folder(arena, folder, &entries);
    add(probes, probe);
    return entries;
}

void probes_add(struct probes *probes, const char *path, const struct os_stamp *stamp)
{
    add(probes, (struct probe){ path, ASKS_CONTENT, .stamp = *stamp });
}

struct os_stamp probe_content(struct probes *probes, const char *path)
{
    struct os_stamp stamp;
    os_look(path, &stamp);
    probes_add(probes, path, &stamp);
    return stamp;
}

void probes_enter(struct probes *probes, enum probe_scope scope)
{
    if (probes)
        probes->scope = scope;
}

/* A folder's stamp spares listing it, except on FAT, where a folder's times stand still. */
static bool has_same_entries(struct probe *probe)
{
    struct os_stamp now;
    if (os_look(probe->path, &now) != OS_FOLDER)
        return probe->answer == 0;
    if (os_stamp_vouches(&probe->stamp, &now) && os_stamp_is_fine(&now))
        return true;
    struct arena arena = { 0 };
    uint64_t hash = list_folder(&arena, probe->path, &(os_entry_vec){ 0 });
    arena_free(&arena);
    if (hash == probe->answer)
        probe->stamp = now;
    return hash == probe->answer;
}

static bool holds(struct probe *probe)
{
    struct os_stamp now;
    switch (probe->question) {
    case ASKS_KIND:
        return os_kind_of(probe->path) == probe->answer;
    case ASKS_NAME:
        return os_name_is_taken(probe->path) == probe->answer;
    case ASKS_ENTRIES:
        return has_same_entries(probe);
    case ASKS_CONTENT:
        os_look(probe->path, &now);
        return os_stamp_vouches(&probe->stamp, &now);
    }
    return false;
}

bool probes_hold_in(struct probes *probes, enum probe_scope scope)
{
    for (size_t i = 0; i < probes->list.count; i++)
        if (probes->list.items[i].scope == scope && !holds(&probes->list.items[i]))
            return false;
    return true;
}

bool probes_hold(struct probes *probes)
{
    return probes_hold_in(probes, PROBES_OF_SETTINGS) && probes_hold_in(probes, PROBES_OF_REST);
}

void probes_free(struct probes *probes)
{
    arena_free(&probes->arena);
    *probes = (struct probes){ 0 };
}

void put_stamp_line(struct buf *record, const char *path, struct os_stamp stamp)
{
    buf_printf(record, "%" PRIu64 " %" PRId64 " %" PRId64 "\t%s\n", stamp.size, stamp.modified_ns,
               stamp.changed_ns, path);
}
