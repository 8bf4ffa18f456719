/* sources.c: UdonSharp's own assets, and the role of each script. */
#include "lang/udonsharp/sources/layout.h"

#include "lang/asset/yaml.h"
#include "os/path.h"

/* An asset's kind is the GUID of the editor script behind it, which no SDK has changed. */
#define PROGRAM_KIND "c333ccfdd0cbdbc4ca30cef2dd6e6b9b"
#define ASSEMBLY_KIND "5136146375e9a0a498a72a0091b40cc1"
#define SETTINGS_KIND "5a086a1f2c493ff48bf8686bdf9fb578"

/* UdonSharp passes over these folders of Assets. */
static const char *const ignored_folders[] = {
    "Udon/Editor",       "Udon/Serialization",  "Udon/ProgramSources", "Udon/WrapperModules",
    "VRChat Examples",   "VRCSDK/Dependencies", "VRCSDK/SDK3",         "VRCSDK/Sample Assets",
    "UdonSharp/Editor",  "AmplifyShaderEditor", "AmplifyImpostors",    "Bakery",
    "Procedural Worlds", "Pavo Studio",         "Plugins/RootMotion",  "CyanEmu",
    "PolyFew",
};

/* Unity compiles these folders of Assets into Assembly-CSharp-firstpass. */
static const char *const first_pass_folders[] = { "Plugins", "Standard Assets",
                                                  "Pro Standard Assets" };

struct assets {
    struct map programs;   /* a count, by the GUID of their script */
    struct map assemblies; /* the GUIDs of assembly definitions */
};

struct str us_search_read(struct us_search *s, const char *path)
{
    struct file file;
    struct error unused;
    map_insert(s->arena, &s->sources->layout->listed, arena_str(s->arena, str_from(path)), NULL);
    bool is_read = files_read(s->environment->files, s->scratch, path, &file, &unused) == STATUS_OK;
    return is_read ? file.text : STR("");
}

const json_t *us_search_read_json(struct us_search *s, const char *path)
{
    json_t *value;
    struct error unused;
    return json_parse(s->scratch, us_search_read(s, path), 0, &value, &unused) == STATUS_OK ? value
                                                                                            : NULL;
}

struct str us_search_guid(struct us_search *s, const char *path)
{
    return yaml_guid(us_search_read(s, arena_printf(s->scratch, "%s.meta", path).ptr), "guid");
}

static void read_settings(struct us_search *s, struct str text)
{
    struct yaml_line line;
    while (yaml_next(&text, &line) && !str_is(line.key, "scanningDirectoryBlacklist"))
        continue;
    for (struct str rest = text; yaml_next(&text, &line) && line.starts_item; rest = text) {
        struct str written = str_trim(str_slice(rest, line.column, rest.len - text.len));
        char *folder = (char *)arena_str(s->arena, written).ptr;
        for (char *separator = folder; (separator = strchr(separator, '\\'));)
            *separator = '/';
        if (written.len)
            vec_push(s->arena, &s->sources->layout->ignored, str_from(folder));
    }
}

/* Most assets are meshes and lighting, so only their start is read. A program asset is rewritten by
 * every compilation, so it is followed only while it names no script. */
static void read_asset(struct us_search *s, const char *path, struct assets *assets)
{
    char start[2048];
    struct str text = os_read_start(path, start, sizeof start);
    struct str kind = yaml_guid(text, "m_Script");
    if (str_is(kind, SETTINGS_KIND)) {
        read_settings(s, us_search_read(s, path));
    } else if (str_is(kind, ASSEMBLY_KIND)) {
        struct str guid = yaml_guid(us_search_read(s, path), "sourceAssembly");
        if (guid.len)
            map_insert(s->scratch, &assets->assemblies, guid, NULL);
    } else if (str_is(kind, PROGRAM_KIND)) {
        struct str guid = arena_str(s->scratch, yaml_guid(text, "sourceCsScript"));
        if (!guid.len)
            guid = yaml_guid(us_search_read(s, path), "sourceCsScript");
        if (guid.len)
            map_insert(s->scratch, &assets->programs, guid, NULL)->number++;
    }
}

static bool starts_with_any_case(struct str path, struct str prefix)
{
    return path.len >= prefix.len && str_eq_ignoring_case(str_slice(path, 0, prefix.len), prefix);
}

static bool is_in_any(struct str path, const char *const *folders, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct str folder = str_from(folders[i]);
        if (path.len > folder.len && path.ptr[folder.len] == '/' &&
            starts_with_any_case(path, folder))
            return true;
    }
    return false;
}

static bool is_ignored(const struct us_layout *layout, struct str path)
{
    struct str in_root = path_below(path, str_from(layout->root));
    for (size_t i = 0; i < layout->ignored.count; i++) {
        if (starts_with_any_case(in_root, layout->ignored.items[i]))
            return true;
    }
    return is_in_any(path_below(path, layout->assets), ignored_folders, COUNT_OF(ignored_folders));
}

/* The role that the nearest assembly definition gives, or else that of a script in no assembly. */
static enum us_role role_below(const struct us_layout *layout, struct str path, struct str top,
                               enum us_role otherwise)
{
    const struct map_entry *nearest = NULL;
    for (struct str folder = path; folder.len > top.len;) {
        folder.len = str_find_last(folder, '/');
        struct str name = str_skip(folder, str_find_last(folder, '/') + 1);
        nearest = nearest ? nearest : map_find(&layout->roles, folder);
        if (folder.len <= top.len)
            break;
        if (str_starts_with(name, STR(".")) || str_ends_with(name, STR("~")))
            return US_ROLE_NONE;
        if (str_eq_ignoring_case(name, STR("Editor")))
            otherwise = US_ROLE_NONE;
    }
    return nearest ? (enum us_role)nearest->number : otherwise;
}

enum us_role us_sources_role(const struct us_sources *sources, const char *file)
{
    const struct us_layout *layout = sources->layout;
    struct str path = str_from(file), in_assets = path_below(path, layout->assets);
    if (!*layout->root)
        return US_ROLE_USER;
    if (is_ignored(layout, path))
        return US_ROLE_NONE;
    if (in_assets.len) {
        bool is_early = is_in_any(in_assets, first_pass_folders, COUNT_OF(first_pass_folders));
        return role_below(layout, path, layout->assets, is_early ? US_ROLE_EXTERNAL : US_ROLE_USER);
    }
    for (size_t i = 0; i < layout->packages.count; i++) {
        if (path_below(path, layout->packages.items[i]).len)
            return role_below(layout, path, layout->packages.items[i], US_ROLE_NONE);
    }
    return path_below(path, str_from(layout->root)).len ? US_ROLE_NONE : US_ROLE_USER;
}

static void add_script(struct us_search *s, const char *path, const struct assets *assets)
{
    struct us_source source = { path, us_sources_role(s->sources, path) };
    if (source.role == US_ROLE_NONE)
        return;
    if (s->sources->has_program_assets) {
        struct str guid = us_search_guid(s, path);
        const struct map_entry *count = map_find(&assets->programs, guid);
        source.is_shelved = guid.len && !count;
        source.program_assets = count ? (uint32_t)count->number : 0;
    }
    vec_push(s->arena, &s->sources->files, source);
}

struct us_sources us_sources_find(struct arena *arena, const struct environment *environment,
                                  const char *root, void *cache)
{
    struct arena scratch = { 0 };
    struct us_sources sources = { .layout = arena_new(arena, struct us_layout) };
    struct us_search s = { arena, &scratch, environment, &sources, cache };
    struct assets assets = { 0 };
    sources.layout->root = arena_str(arena, str_from(root)).ptr;
    sources.dialect = us_find_dialect(&s);
    us_list_folders(&s);

    for (size_t i = 0; i < s.found.count; i++) {
        if (path_ends_with(s.found.items[i].name, ".asset"))
            read_asset(&s, s.found.items[i].path, &assets);
    }
    sources.has_program_assets = assets.programs.entries.count > 0;
    us_find_assemblies(&s, &assets.assemblies);

    for (size_t i = 0; i < s.found.count; i++) {
        if (!path_ends_with(s.found.items[i].name, ".cs"))
            continue;
        struct str path = arena_str(arena, str_from(s.found.items[i].path));
        map_insert(arena, &sources.layout->listed, path, NULL)->number = 1;
        add_script(&s, path.ptr, &assets);
    }
    arena_free(&scratch);
    return sources;
}

bool us_sources_depend_on(const struct us_sources *sources, const char *path)
{
    const struct map_entry *listed = map_find(&sources->layout->listed, str_from(path));
    if (listed)
        return !listed->number || os_kind_of(path) != OS_FILE;
    if (path_ends_with(path, ".cs"))
        return os_kind_of(path) == OS_FILE;
    return path_ends_with(path, ".asset") || path_ends_with(path, ".asmdef") ||
           path_ends_with(path, ".asmref");
}
