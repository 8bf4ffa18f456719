#include "project/notices.h"

#include "base/buf.h"
#include "catalog/policy.h"
#include "discover/unity.h"
#include "os/path.h"
#include "project/supplement.h"

/* As one word of a command. Double quotes suit every shell, until the word holds something that
 * they expand; single quotes then do for sh and PowerShell. */
static void put_word(struct buf *out, const char *word)
{
    const char *quote = strpbrk(word, "\"$`\\!")                    ? "'"
                        : strpbrk(word, " \t\n'&|;<>()*?[]{}#^%,=") ? "\""
                                                                    : "";
    buf_printf(out, " %s", quote);
    for (; *word; word++)
        if (*word == '\'' && *quote == '\'')
            buf_puts(out, "'\\''");
        else
            buf_putc(out, *word);
    buf_puts(out, quote);
}

static bool is_known(struct str version)
{
    return version.len && !str_is(version, UNKNOWN_VERSION);
}

struct str project_catalog_notice(struct arena *arena, const struct project *project,
                                  const struct image *image)
{
    if (project->origin <= ORIGIN_SDK) /* an automatic catalog mends itself */
        return project->sdk_notice;
    if (!is_known(image->sdk_version) || !is_known(project->sdk_version) ||
        str_eq(project->sdk_version, image->sdk_version))
        return STR("");

    struct buf notice = { .arena = arena };
    buf_printf(&notice,
               "the catalog is for VRChat SDK %.*s, but %s is installed; to update it, run: "
               "tsuyu catalog generate --project",
               STR_ARG(image->sdk_version), project->sdk_version.ptr);
    put_word(&notice, project->unity_root);
    buf_puts(&notice, " -o");
    put_word(&notice, project->catalog);
    return buf_str(&notice);
}

str_vec project_settings_notices(struct arena *arena, const struct project *project,
                                 const struct image *image)
{
    str_vec notices = policy_unmatched(arena, project->policy, image);
    for (size_t i = 0; i < project->warnings.count; i++)
        vec_push(arena, &notices, project->warnings.items[i]);
    if (project->supplement) {
        struct project_supplement *supplement = project_supplement_open(project, image);
        struct str notice = project_supplement_notice(supplement);
        if (notice.len)
            vec_push(arena, &notices, arena_str(arena, notice));
        project_supplement_close(supplement);
    }
    return notices;
}

str_vec project_notices(struct arena *arena, const struct project *project,
                        const struct image *image)
{
    str_vec notices = project_settings_notices(arena, project, image);
    struct str notice = project_catalog_notice(arena, project, image);
    if (notice.len)
        vec_push(arena, &notices, notice);
    return notices;
}

struct str project_library_advice(struct arena *arena, const struct project *project)
{
    if (!project->sobakasu_package)
        return STR("install Sobakasu in the Unity project, or set \"library\" in tsuyu.json");
    return arena_printf(arena,
                        "the Sobakasu in %s has no " SOBAKASU_LIBRARY
                        " folder: update it, or set \"library\" in tsuyu.json",
                        project->sobakasu_package);
}

struct str project_lack_notice(struct arena *arena, const struct project *project,
                               bool needs_library)
{
    bool lacks_catalog = !project->catalog && !project->sdk_notice.len; /* that says why */
    bool lacks_library = needs_library && !project->library;
    const char *files = project->root ? project->root : "files outside a Unity project";
    if (lacks_catalog && lacks_library)
        return arena_printf(arena,
                            "no Udon API catalog or standard library for %s, so externs and "
                            "imports are not checked; %s Sobakasu in the Unity project, or set "
                            "\"catalog\" and \"library\" in tsuyu.json",
                            files, project->sobakasu_package ? "update" : "install");
    if (lacks_catalog)
        return arena_printf(arena,
                            "no Udon API catalog for %s, so externs are not checked; run 'tsuyu "
                            "catalog generate', or set \"catalog\" in tsuyu.json",
                            files);
    if (lacks_library)
        return arena_printf(arena, "no standard library for %s, so imports are not checked; %s",
                            files, project_library_advice(arena, project).ptr);
    return STR("");
}

/* In any case of letters. Notepad adds .txt, and Explorer hides an ending that was typed twice. */
static bool resembles_config(struct str name)
{
    static const char *const names[] = { "tsuyu.json",  "tsuyu.json.txt", "tsuyu.json.json",
                                         "tsuyu.jsonc", "tsuyu.json5",    ".tsuyu.json" };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_eq_ignoring_case(name, str_from(names[i])))
            return true;
    return false;
}

static void note_misnamed(struct arena *arena, const char *folder, str_vec *notices)
{
    if (os_name_is_taken(os_path_join(arena, folder, PROJECT_CONFIG_NAME)))
        return;
    struct arena scratch = { 0 };
    os_entry_vec entries = probe_folder(NULL, &scratch, folder);
    for (size_t i = 0; i < entries.count; i++)
        if (resembles_config(str_from(entries.items[i].name)))
            vec_push(arena, notices,
                     arena_printf(arena, "%s is ignored; name it " PROJECT_CONFIG_NAME,
                                  entries.items[i].path));
    arena_free(&scratch);
}

static void note_above(struct arena *arena, const struct project *project, str_vec *notices)
{
    for (const char *folder = project->unity_root; (folder = os_path_parent(arena, folder));) {
        const char *path = os_path_join(arena, folder, PROJECT_CONFIG_NAME);
        if (!os_name_is_taken(path))
            continue;
        vec_push(arena, notices,
                 arena_printf(arena,
                              "%s is ignored, as it is above the Unity project; move it to %s",
                              path, project->unity_root));
        return;
    }
}

/* Outside any project only the start is listed, as the folders above may be anyone's, and huge. */
str_vec project_ignored_settings(struct arena *arena, const struct project *project,
                                 const char *start, struct map *seen)
{
    str_vec notices = { 0 };
    const char *folder = os_path_absolute(arena, start);
    if (os_kind_of(folder) != OS_FOLDER)
        folder = os_path_parent(arena, folder);
    for (bool is_new; folder; folder = os_path_parent(arena, folder)) {
        map_insert(arena, seen, str_from(folder), &is_new);
        if (!is_new)
            break;
        note_misnamed(arena, folder, &notices);
        if (project->root && strcmp(folder, project->root) != 0)
            continue;
        if (project->unity_root && !project->config)
            note_above(arena, project, &notices);
        break;
    }
    return notices;
}
