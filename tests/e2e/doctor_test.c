/* doctor_test.c: `tsuyu doctor`, and the notice about a catalog that is not the installed SDK's. */
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#define CATALOG "world/Packages/com.skytomo221.sobakasu/UdonApiCatalog~/udon-api-catalog.json"
#define MANIFEST "world/Packages/com.vrchat.worlds/package.json"
#define STALE "the catalog is for VRChat SDK 3.9.0, but 3.10.3 is installed"

static void put(const char *relative, const char *content)
{
    write_file(scratch(relative), str_from(content));
}

/* A project with a catalog for SDK 3.9.0, on a machine without Unity. */
static const char *make_world(const char *manifest)
{
    put(MANIFEST, manifest);
    put("world/ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.22f1\n");
    write_file(scratch(CATALOG), read_file(fixture_path("impact/old.json")));
    setenv("HOME", scratch("home"), 1);
    unsetenv("TSUYU_UNITY");
    return scratch("world");
}

static size_t count_of(struct str text, const char *part)
{
    size_t count = 0;
    for (struct str before; str_cut(text, str_from(part), &before, &text);)
        count++;
    return count;
}

static void expect_report(const char *place, int status, const char *const *parts)
{
    struct outcome outcome = TSUYU("doctor", place);
    cr_expect_eq(outcome.status, status, "%s", outcome.out.ptr);
    for (; *parts; parts++)
        expect_contains(outcome.out.ptr, *parts);
}

Test(doctor, outside_a_project_nothing_is_wrong)
{
    put("empty/file", "");
    expect_report(scratch("empty"), 0,
                  ARGV("is not in a Unity project", "note     catalog   only the built-in starter",
                       "ok       daemon    not running", getenv("TSUYU_CACHE_DIR")));
    TSUYU("start");
    expect_report(scratch("empty"), 0, ARGV("ok       daemon    running on "));
    cr_expect_eq(TSUYU("doctor", scratch("nowhere")).status, 2);
}

Test(doctor, unity_is_needed_only_to_generate)
{
    const char *world = make_world("{\"version\": \"3.9.0\"}");
    expect_report(world, 0, ARGV("(Sobakasu's package): 4 externs", "note     Unity     "));

    put(MANIFEST, "{\"version\": \"3.10.3\"}");
    expect_report(world, 1,
                  ARGV("problem  catalog   ", STALE, "problem  SDK       the wrapper assembly",
                       "open the project in Unity once", "problem  Unity     Unity 2022.3.22f1",
                       scratch("home/Unity/Hub/Editor/2022.3.22f1")));
}

Test(doctor, names_each_broken_file)
{
    const char *world = make_world("{\"version\": \"3.9.0\"}");
    put("world/tsuyu.json", "{\"deny\": [\"Stage.Lmap\"], \"libary\": \"x\"}");
    expect_report(world, 1, ARGV("Stage.Lmap", "libary"));
    put("world/tsuyu.json", "{");
    expect_report(world, 1, ARGV("problem  settings  ", "tsuyu.json", "ok       cache"));
    put("world/tsuyu.json", "{}");
    put(CATALOG, "{\"formatVersion\": ");
    expect_report(world, 1, ARGV("problem  catalog   ", "udon-api-catalog.json"));
}

Test(doctor, reports_an_unusable_cache_as_json)
{
    put("file", "");
    setenv("TSUYU_CACHE_DIR", scratch("file/cache"), 1);
    struct outcome outcome = TSUYU("doctor", "--json", scratch("file"));
    cr_expect_eq(outcome.status, 1);

    size_t i, problems = 0;
    json_t *findings = json_object_get(json_of(outcome.out), "findings"), *finding;
    json_array_foreach(findings, i, finding)
        problems += str_is(json_get_str(finding, "verdict"), "problem") &&
                    str_is(json_get_str(finding, "subject"), "cache");
    cr_expect_eq(problems, 1);
}

Test(stale, is_said_once_and_only_when_both_versions_are_known)
{
    static const struct {
        const char *manifest;
        size_t notices;
    } cases[] = {
        { "{\"version\": \"3.10.3\"}", 1 },
        { "\xEF\xBB\xBF{\r\n\"displayName\": \"ワールド\",\r\n\"version\": \"3.10.3\"\r\n}\r\n",
          1 },
        { "{\"version\": \"3.9.0\"}", 0 },
        { "{\"name\": \"com.vrchat.worlds\"}", 0 },
        { "{\"version\": ", 0 },
    };
    const char *world = make_world("{}");
    put("world/Assets/a.uasm", ".data_start\n.data_end\n.code_start\n.code_end\n");
    put("world/Assets/more/b.uasm", ".data_start\n.data_end\n.code_start\n.code_end\n");
    const char *command =
        text_of(STALE "; to update it, run: tsuyu catalog generate --project %s -o %s\n", world,
                scratch(CATALOG));
    cr_assert_eq(chdir(world), 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put(MANIFEST, cases[i].manifest);
        struct outcome checked = TSUYU("check", "Assets"), status = TSUYU("status");
        cr_expect_eq(checked.status, 0, "%s", checked.out.ptr);
        cr_expect_eq(count_of(checked.err, "the catalog is for"), cases[i].notices, "case %zu", i);
        cr_expect_eq(count_of(checked.err, command), cases[i].notices, "%s", checked.err.ptr);
        cr_expect_eq(count_of(status.err, command), cases[i].notices, "%s", status.err.ptr);
    }
}
