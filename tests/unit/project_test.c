/* project_test.c: discovery, and tsuyu.json. */
#include "discover/unity.h"
#include "project/packages.h"
#include "project/project.h"
#include "project/shares.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define EMBEDDED "Packages/" SOBAKASU_PACKAGE
#define CACHED "Library/PackageCache/" SOBAKASU_PACKAGE "@1a2b3c"

static struct error err;

/* Paths are relative to the scratch folder, and NULL means none. */
static void expect_path(const char *found, const char *expected, const char *what)
{
    cr_expect_str_eq(found ? found : "none", expected ? scratch(expected) : "none", "%s: found %s",
                     what, found ? found : "none");
}

static void make_tree(void)
{
    static const char *const files[][2] = {
        { "world/" EMBEDDED "/" SOBAKASU_CATALOG },
        { "world/" EMBEDDED "/StandardLibrary~/unity.sobakasu" },
        { "world/" CACHED "/" SOBAKASU_CATALOG },
        { "world/Assets/扉 door/door.sobakasu" },
        { "world/Assets/team/tsuyu.json", "{}" },
        { "world/Assets/own/tsuyu.json", "{\"catalog\": \"..\\\\api.json\", \"library\": \".\"}" },
        { "world/Samples/inner/Assets/a" },
        { "world/Samples/inner/ProjectSettings/a" },
        { "git/" CACHED "/" SOBAKASU_CATALOG },
        { "git/Library/PackageCache/" SOBAKASU_PACKAGE ".extra@1/" SOBAKASU_CATALOG },
        { "sharp/Packages/" SDK_PACKAGE "/package.json" },
        { "plain/tsuyu.json", "{\"catalog\": \"api.json\"}" },
        { "plain/unity/Packages/" SDK_PACKAGE "/package.json" },
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_file(scratch(files[i][0]), str_from(files[i][1] ? files[i][1] : ""));
}

Test(project, is_found_upward_and_again_from_its_root)
{
#define WORLD "world/" EMBEDDED "/" SOBAKASU_CATALOG, "world/" EMBEDDED "/StandardLibrary~"
    static const struct {
        const char *start, *root, *catalog, *library, *sdk;
    } cases[] = {
        { "world", "world", WORLD },
        { "world/Assets/扉 door/door.sobakasu", "world", WORLD },
        { "world/Assets/not/yet/saved.sobakasu", "world", WORLD },
        { "world/Assets/team/a.sobakasu", "world/Assets/team", WORLD },
        { "world/Assets/own", "world/Assets/own", "world/Assets/api.json", "world/Assets/own" },
        { "world/Samples/inner/Assets", "world/Samples/inner" },
        { "git/Assets", "git", "git/" CACHED "/" SOBAKASU_CATALOG },
        { "sharp/Assets", "sharp", .sdk = "sharp/Packages/" SDK_PACKAGE },
        { "plain/src/a.uasm", "plain", "plain/api.json" },
        { "plain/unity", "plain/unity", .sdk = "plain/unity/Packages/" SDK_PACKAGE },
        { "nowhere" },
    };
    make_tree();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct project project;
        const char *start = scratch(cases[i].start);
        for (int pass = 0; pass < 2 && start; pass++, start = project.root) {
            cr_assert_eq(
                project_find(test_arena(), (struct project_options){ start }, &project, &err),
                STATUS_OK);
            expect_path(project.root, cases[i].root, start);
            expect_path(project.origin == ORIGIN_SDK ? NULL : project.catalog, cases[i].catalog,
                        start);
            expect_path(project.library, cases[i].library, start);
            expect_path(project.sdk_package, cases[i].sdk, start);
        }
    }
}

static void expect_catalog(const char *flag, const char *catalog, enum catalog_origin origin)
{
    struct project project;
    cr_assert_eq(
        project_find(test_arena(), (struct project_options){ ".", flag, true }, &project, &err),
        STATUS_OK);
    expect_path(project.catalog, catalog, catalog_origin_name(origin));
    cr_expect_eq(project.origin, origin);
}

Test(project, a_flag_beats_the_environment_beats_the_file_beats_the_package)
{
    make_tree();
    cr_assert_eq(chdir(scratch("")), 0);
    expect_catalog(NULL, NULL, ORIGIN_STARTER);
    cr_assert_eq(chdir(scratch("world")), 0);
    expect_catalog(NULL, "world/" EMBEDDED "/" SOBAKASU_CATALOG, ORIGIN_PACKAGE);
    write_file("tsuyu.json", STR("{\"catalog\": \"file.json\"}"));
    setenv("TSUYU_CATALOG", "", 1);
    expect_catalog(NULL, "world/file.json", ORIGIN_CONFIG);
    setenv("TSUYU_CATALOG", "variable.json", 1);
    expect_catalog(NULL, "world/variable.json", ORIGIN_ENVIRONMENT);
    expect_catalog("../flag.json", "flag.json", ORIGIN_FLAG);

    struct project project;
    cr_assert_eq(
        project_find(test_arena(), (struct project_options){ scratch("world") }, &project, &err),
        STATUS_OK);
    cr_expect_eq(project.origin, ORIGIN_CONFIG, "the daemon's environment plays no part");
}

Test(project, a_named_catalog_brings_its_packages_library)
{
    make_tree();
    struct project project;
    const char *catalog = scratch("world/" EMBEDDED "/" SOBAKASU_CATALOG);
    cr_assert_eq(project_find(test_arena(), (struct project_options){ scratch(""), catalog },
                              &project, &err),
                 STATUS_OK);
    expect_path(project.library, "world/" EMBEDDED "/StandardLibrary~", "library");
}

static enum status open_config(const char *text, struct project *project)
{
    write_file(scratch("tsuyu.json"), str_from(text));
    return project_find(test_arena(), (struct project_options){ scratch("") }, project, &err);
}

Test(project, tsuyu_json_is_read_as_people_save_it)
{
    struct project project;
    cr_assert_eq(open_config("\xEF\xBB\xBF{\r\n\t\"catalgo\": 1,\r\n\t\"$schema\": \"s\",\r\n"
                             "\t\"catalog\": \"カタログ.json\"\r\n}",
                             &project),
                 STATUS_OK);
    expect_path(project.catalog, "カタログ.json", "catalog");
    cr_assert_eq(project.warnings.count, 1);
    expect_contains(project.warnings.items[0].ptr, "\"catalgo\"; did you mean \"catalog\"?");
}

Test(project, a_broken_tsuyu_json_names_the_file_and_the_cause)
{
    static const char *const cases[][2] = {
        { "", "empty" },
        { "\xEF\xBB\xBF \r\n", "empty" },
        { "{\n\"catalog\": \"a\",\n}", "line 3, column 1: JSON allows no trailing comma" },
        { "{\"deny\": [\"a\", ]}", "trailing comma" },
        { "// ours\n{}", "no comments" },
        { "{\"deny\": [] /* none */}", "no comments" },
        { "{}\n// ours", "no comments" },
        { "{\"catalog\": \"C:\\Users\"}", "backslash" },
        { "{\"catalog\": \"C:\\users\"}", "backslash" },
        { "{\"catalog\": \"Tools\\new.json\"}", "backslash" },
        { "{\"catalog\": \"//host/share/a.json\"}", "network share" },
        { "{\"rules\": \"c#\"}", "\"udonsharp\"" },
        { "{\"disable\": [7]}", "disable[0]" },
        { "[]", "expected an object" },
        { "{\"catalog\": 7}", "\"catalog\" must be a path" },
        { "{\"catalog\": \"\"}", "\"catalog\" must be a path" },
        { "{\"library\": \"absent\"}", "absent is not a folder" },
        { "{\"deny\": [], \"deny\": []}", "duplicate" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct project project;
        cr_expect_eq(open_config(cases[i][0], &project), STATUS_INVALID, "%s", cases[i][0]);
        expect_contains(err.message, scratch("tsuyu.json"));
        expect_contains(err.message, cases[i][1]);
    }
}

Test(project, the_example_shows_every_key_of_the_schema)
{
    struct str example = read_file("configs/tsuyu.example.json");
    json_t *schema = json_of(read_file("configs/tsuyu.schema.json"));
    json_t *properties = json_object_get(schema, "properties"), *shown = json_of(example);
    const char *key;
    json_t *value;
    cr_expect_eq(json_object_size(properties), json_object_size(shown));
    json_object_foreach(properties, key, value)
        cr_expect_not_null(json_object_get(shown, key), "%s", key);

    write_file(scratch(text_of("%s/a", json_get_str(shown, "library").ptr)), STR(""));
    struct project project;
    cr_assert_eq(open_config(example.ptr, &project), STATUS_OK, "%s", err.message);
    cr_expect_eq(project.warnings.count, 0);
}

Test(project, a_tsuyu_json_that_is_no_file_is_an_error)
{
    const char *const folders[] = { "dangling", "loop", "folder", "fifo" };
    const char *paths[COUNT_OF(folders)];
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        write_file(scratch(text_of("%s/a", folders[i])), STR(""));
        paths[i] = scratch(text_of("%s/tsuyu.json", folders[i]));
    }
    cr_assert(!symlink("gone", paths[0]) && !symlink("tsuyu.json", paths[1]) &&
              !mkdir(paths[2], 0700) && !mkfifo(paths[3], 0600));
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        struct project project;
        struct project_options options = { scratch(folders[i]) };
        cr_expect_neq(project_find(test_arena(), options, &project, &err), STATUS_OK);
        expect_contains(err.message, paths[i]);
    }
}

/* Only texts are compared: no host is contacted. */
Test(project, a_path_may_not_lead_to_another_share)
{
    static const struct {
        const char *folder, *written;
        bool leaves;
    } cases[] = {
        { "C:/World", "//host/share/api.json", true },
        { "C:/World", "//host", true },
        { "C:/World", "//?/UNC/host/share/api.json", true },
        { "C:/World", "/?\?/UNC/host/share/api.json", true },
        { "C:/World", "//./pipe/x", true },
        { "//host/share/World", "//host/other/api.json", true },
        { "//host/share/World", "//host/share2/api.json", true },
        { "//host/share/World", "//HOST/Share/api.json", false },
        { "//host/share", "//host/share/api.json", false },
        { "C:/World", "D:/api.json", false },
        { "/home/world", "/opt/api.json", false },
        { "/home/world", "..//api.json", false },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(path_leaves_machine(cases[i].folder, str_from(cases[i].written)),
                     cases[i].leaves, "%s", cases[i].written);
    cr_expect_null(path_written_in(test_arena(), "/home/world", STR("\\\\host\\share")));
}

Test(project, sobakasu_is_found_by_its_manifest)
{
    static const char named[] = "{\"name\": \"" SOBAKASU_PACKAGE "\"}";
    write_file(scratch("renamed/Packages/Sobakasu/package.json"), str_from(named));
    write_file(scratch("renamed/Packages/Another/package.json"), STR("{\"name\": \"x\"}"));
    write_file(scratch("renamed/" CACHED "/package.json"), str_from(named));
    write_file(scratch("checkout/package.json"), str_from(named));
    write_file(scratch("linked/Packages/manifest.json"),
               STR("{\"dependencies\": {\"" SOBAKASU_PACKAGE "\": \"file:../../checkout\"}}"));
    expect_path(packages_find(test_arena(), NULL, scratch("renamed")).sobakasu,
                "renamed/Packages/Sobakasu", "embedded");
    expect_path(packages_find(test_arena(), NULL, scratch("linked")).sobakasu, "checkout", "file:");
}
