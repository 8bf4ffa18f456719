#include "project/packages.h"

#include "discover/unity.h"
#include "os/path.h"
#include "project/shares.h"

struct wanted {
    const char *name;
    const char **folder;
};

struct search {
    struct arena *arena;
    struct probes *probes;
    struct wanted wanted[3];
};

static const char **folder_named(const struct search *s, struct str name)
{
    for (size_t i = 0; i < COUNT_OF(s->wanted); i++)
        if (str_is(name, s->wanted[i].name))
            return s->wanted[i].folder;
    return NULL;
}

static bool lacks_any(const struct search *s)
{
    for (size_t i = 0; i < COUNT_OF(s->wanted); i++)
        if (!*s->wanted[i].folder)
            return true;
    return false;
}

static const json_t *read_json(const struct search *s, const char *folder, const char *name)
{
    const char *path = os_path_join(s->arena, folder, name);
    return probe_content(s->probes, path).size ? unity_read_json(s->arena, path) : NULL;
}

/* Nearly always a folder has its package's name, and then nothing needs reading. */
static void find_embedded(const struct search *s, os_entry_vec entries)
{
    for (size_t i = 0; i < entries.count; i++) {
        const char **folder = folder_named(s, str_from(entries.items[i].name));
        if (folder && entries.items[i].kind == OS_FOLDER)
            *folder = entries.items[i].path;
    }
    for (size_t i = 0; i < entries.count && lacks_any(s); i++) {
        const struct os_entry *entry = &entries.items[i];
        if (entry->kind != OS_FOLDER || folder_named(s, str_from(entry->name)))
            continue;
        const char **folder =
            folder_named(s, json_get_str(read_json(s, entry->path, PACKAGE_MANIFEST), "name"));
        if (folder && !*folder)
            *folder = entry->path;
    }
}

/* "file:../../Sobakasu" is relative to Packages. An archive is unpacked into the cache instead. */
static void find_referenced(const struct search *s, const char *packages)
{
    const json_t *references =
        json_object_get(read_json(s, packages, "manifest.json"), "dependencies");
    for (size_t i = 0; i < COUNT_OF(s->wanted); i++) {
        struct str written = json_get_str(references, s->wanted[i].name);
        if (*s->wanted[i].folder || !str_strip_prefix(&written, STR("file:")))
            continue;
        const char *path = path_written_in(s->arena, packages, written);
        if (path && probe_kind(s->probes, path) == OS_FOLDER)
            *s->wanted[i].folder = path;
    }
}

/* An archive's files all carry one old date, but their change time is that of the unpacking. */
static int64_t unpacked_at_ns(const struct search *s, const char *package)
{
    return probe_content(s->probes, os_path_join(s->arena, package, PACKAGE_MANIFEST)).changed_ns;
}

/* Unity names a cached package "<name>@<version or hash>", and may leave an older one behind. */
static const char *find_cached(const struct search *s, os_entry_vec entries, const char *name)
{
    const char *newest = NULL;
    for (size_t i = 0; i < entries.count; i++) {
        const struct os_entry *entry = &entries.items[i];
        struct str package, version;
        str_cut(str_from(entry->name), STR("@"), &package, &version);
        if (entry->kind == OS_FOLDER && str_is(package, name) &&
            (!newest || unpacked_at_ns(s, entry->path) >= unpacked_at_ns(s, newest)))
            newest = entry->path;
    }
    return newest;
}

struct packages packages_find(struct arena *arena, struct probes *probes, const char *folder)
{
    struct packages found = { 0 };
    const struct search s = { arena,
                              probes,
                              { { SOBAKASU_PACKAGE, &found.sobakasu },
                                { SDK_PACKAGE, &found.sdk },
                                { SDK_BASE_PACKAGE, &found.sdk_base } } };
    const char *packages = os_path_join(arena, folder, "Packages");
    os_entry_vec entries = probe_folder(probes, arena, packages);
    find_embedded(&s, entries);
    if (entries.count && lacks_any(&s))
        find_referenced(&s, packages);
    if (!lacks_any(&s))
        return found;

    entries = probe_folder(probes, arena, os_path_join(arena, folder, "Library/PackageCache"));
    for (size_t i = 0; i < COUNT_OF(s.wanted); i++)
        if (!*s.wanted[i].folder)
            *s.wanted[i].folder = find_cached(&s, entries, s.wanted[i].name);
    return found;
}
