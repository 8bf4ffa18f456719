/* place.c: chooses a place's catalog, and words what the user is told about it. */
#include "discover/place.h"

#include "base/buf.h"
#include "discover/automatic.h"
#include "discover/unity.h"

void place_use_automatic_catalog(struct arena *arena, struct place *place)
{
    struct arena scratch = { 0 };
    struct automatic_catalog automatic;
    struct error err;
    enum status status = automatic_catalog_refresh(&scratch, &place->project, &automatic, &err);
    place->is_automatic =
        status == STATUS_OK || (automatic.path && os_kind_of(automatic.path) == OS_FILE);
    if (place->is_automatic)
        place->project.catalog = arena_str(arena, str_from(automatic.path)).ptr;
    if (status != STATUS_OK)
        place->notice = arena_printf(
            arena, "%s: %s",
            place->is_automatic ? "cannot update from the SDK, so the earlier catalog still serves"
                                : "cannot build a catalog from this project's SDK",
            err.message);
    else if (automatic.warnings.count)
        place->notice =
            arena_printf(arena, "the catalog built from this project's SDK has gaps: %.*s",
                         STR_ARG(automatic.warnings.items[0]));
    arena_free(&scratch);
}

enum status place_find(struct arena *arena, const char *start, const char *catalog_flag,
                       struct place *place, struct error *err)
{
    *place = (struct place){ 0 };
    TRY(project_find(arena, start, catalog_flag, &place->project, err));
    if (!place->project.catalog && place->project.sdk_package)
        place_use_automatic_catalog(arena, place);
    return STATUS_OK;
}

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

struct str stale_catalog_notice(struct arena *arena, const struct project *project,
                                struct str catalog_sdk_version)
{
    /* An automatic catalog mends itself, and place_find says so when it cannot. */
    if (!project->sdk_package || project->origin == ORIGIN_STARTER)
        return STR("");
    struct str installed = unity_package_version(arena, project->sdk_package);
    if (!catalog_sdk_version.len || str_is(catalog_sdk_version, UNKNOWN_VERSION) ||
        str_is(installed, UNKNOWN_VERSION) || str_eq(installed, catalog_sdk_version))
        return STR("");

    struct buf notice = { .arena = arena };
    buf_printf(&notice,
               "the catalog is for VRChat SDK %.*s, but %s is installed; to update it, run: "
               "tsuyu catalog generate --project",
               STR_ARG(catalog_sdk_version), installed.ptr);
    put_word(&notice, project->unity_root);
    buf_puts(&notice, " -o");
    put_word(&notice, project->catalog);
    return buf_str(&notice);
}
