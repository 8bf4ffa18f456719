/* dialect.c: the language version and the symbols of a Windows upload build. */
#include "lang/udonsharp/sources/layout.h"

#include "discover/unity.h"
#include "lang/asset/yaml.h"
#include "os/path.h"

/* Unity, the SDK and UdonSharp define these in every world project. */
static const char *const usual_symbols[] = {
    "COMPILER_UDONSHARP",
    "UDON",
    "UDONSHARP",
    "VRC_SDK_VRCSDK3",
    "UNITY_POST_PROCESSING_STACK_V2",
    "UNITY_STANDALONE",
    "UNITY_STANDALONE_WIN",
    "PLATFORM_STANDALONE",
    "PLATFORM_STANDALONE_WIN",
    "UNITY_64",
    "UNITY_ASSERTIONS",
    "DEBUG",
    "TRACE",
    "ENABLE_MONO",
    "ENABLE_VR",
    "NET_4_6",
    "NET_UNITY_4_8",
    "ENABLE_LEGACY_INPUT_MANAGER",
    "CSHARP_7_OR_LATER",
    "CSHARP_7_3_OR_NEWER",
};

/* Each series of Unity, with the first and last minor version that has an _OR_NEWER symbol. */
static const struct {
    unsigned major, first, last;
} series[] = { { 5, 3, 6 },    { 2017, 1, 4 }, { 2018, 1, 4 }, { 2019, 1, 4 }, { 2020, 1, 3 },
               { 2021, 1, 3 }, { 2022, 1, 3 }, { 2023, 1, 3 }, { 6000, 0, 9 } };

struct version {
    unsigned parts[3];
};

static struct version read_version(struct str text)
{
    enum { PART_LIMIT = 1000000 };
    struct version version = { 0 };
    for (size_t i = 0, part = 0; i < text.len && part < COUNT_OF(version.parts); i++) {
        if (text.ptr[i] == '.')
            part++;
        else if (ascii_is_digit(text.ptr[i]) && version.parts[part] < PART_LIMIT)
            version.parts[part] = version.parts[part] * 10 + (unsigned)(text.ptr[i] - '0');
        else
            break;
    }
    return version;
}

static bool is_at_least(struct version version, unsigned major, unsigned minor, unsigned patch)
{
    const unsigned *parts = version.parts;
    return parts[0] != major   ? parts[0] > major
           : parts[1] != minor ? parts[1] > minor
                               : parts[2] >= patch;
}

static void add_unity_symbols(struct us_search *s, str_vec *symbols)
{
    struct version unity = read_version(s->environment->image->unity_version);
    if (!unity.parts[0])
        unity = (struct version){ { 2022, 3 } };
    vec_push(s->arena, symbols, arena_printf(s->arena, "UNITY_%u", unity.parts[0]));
    vec_push(s->arena, symbols,
             arena_printf(s->arena, "UNITY_%u_%u", unity.parts[0], unity.parts[1]));
    for (size_t i = 0; i < COUNT_OF(series); i++) {
        for (unsigned minor = series[i].first;
             minor <= series[i].last && is_at_least(unity, series[i].major, minor, 0); minor++)
            vec_push(s->arena, symbols,
                     arena_printf(s->arena, "UNITY_%u_%u_OR_NEWER", series[i].major, minor));
    }
}

/* Under scriptingDefineSymbols, the row "Standalone", which Unity 2019 calls "1". */
static struct str own_symbols(struct us_search *s)
{
    if (!s->environment->unity_root)
        return (struct str){ 0 };
    struct str before,
        text = us_search_read(s, os_path_join(s->scratch, s->environment->unity_root,
                                              "ProjectSettings/ProjectSettings.asset"));
    if (!str_cut(text, STR("\n  scriptingDefineSymbols:"), &before, &text))
        return (struct str){ 0 };
    struct yaml_line line;
    yaml_next(&text, &line);
    while (yaml_next(&text, &line) && line.column > strlen("  ")) {
        if (str_is(line.key, "Standalone") || str_is(line.key, "1"))
            return line.value;
    }
    return (struct str){ 0 };
}

/* A fresh clone has no SDK yet, and the one that it locks may be newer than the catalog's. */
static struct version sdk_in_use(struct us_search *s)
{
    struct version known = read_version(s->environment->sdk_version);
    if (!s->environment->unity_root)
        return known;
    const json_t *manifest =
        us_search_read_json(s, os_path_join(s->scratch, s->environment->unity_root, VPM_MANIFEST));
    const json_t *worlds = json_object_get(json_object_get(manifest, "locked"), SDK_PACKAGE);
    struct version locked = read_version(json_get_str(worlds, "version"));
    return is_at_least(locked, known.parts[0], known.parts[1], known.parts[2]) ? locked : known;
}

struct us_dialect us_find_dialect(struct us_search *s)
{
    struct version sdk = sdk_in_use(s);
    bool is_unknown = !sdk.parts[0]; /* then what any SDK accepts is no error */
    struct us_dialect dialect = { .has_csharp_9 = is_unknown || is_at_least(sdk, 3, 10, 5) };
    for (size_t i = 0; i < COUNT_OF(usual_symbols); i++)
        vec_push(s->arena, &dialect.symbols, str_from(usual_symbols[i]));
    if (is_unknown || is_at_least(sdk, 3, 7, 4))
        vec_push(s->arena, &dialect.symbols, STR("VRC_ENABLE_PLAYER_PERSISTENCE"));
    add_unity_symbols(s, &dialect.symbols);

    for (struct str symbol, rest = own_symbols(s); rest.len;) {
        if (!str_cut(rest, STR(";"), &symbol, &rest))
            rest.len = 0;
        if (!str_starts_with(str_trim(symbol), STR("UNITY_EDITOR")))
            vec_push(s->arena, &dialect.symbols, arena_str(s->arena, str_trim(symbol)));
    }
    return dialect;
}
