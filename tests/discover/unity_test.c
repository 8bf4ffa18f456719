/* unity_test.c: finding the Unity editor, and keeping up with an SDK that cannot be read. */
#include "tests/discover/fixture.h"
#include "tests/support/editor.h"
#include "tests/support/fronts.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define LEVEL_EXTERN "UnityEngineLamp.__get_level__SystemSingle"

Test(unity, are_found_wherever_unity_hub_has_them)
{
    static const struct {
        const char *folder, *settings, *key, *path, *end;
    } cases[] = {
        { EDITOR "-x86_64" },
        { "disk/2022.3.22f1", "home/.config/unityhub/secondaryInstallPath.json", "", "disk", "" },
        { "disk/2022.3.22f1-x86_64", "xdg/unityhub/secondaryInstallPath.json", "", "disk", "" },
        { "shared/2022.3.22f1", "home/.config/unityhub/settings.json",
          "{'machineWideSecondaryInstallLocation':", "shared", "}" },
        { "all/2022.3.22f1", "everyone/Unity/config/services-config.json",
          "{'machineWideSecondaryInstallLocation':", "all", "}" },
        { "mine", "home/.config/UnityHub/editors-v2.json",
          "{'data':[{'version':'2019.4.31f1','location':'/'},{'version':'2022.3.22f1','location':[",
          "mine/Editor/Unity", "]}]}" },
    };
    const char *project = install_project(), *now = EDITOR;
    write_file(scratch(EDITOR "/Editor/Unity"), STR(""));
    setenv("XDG_CONFIG_HOME", scratch("xdg"), 1);
    setenv("ALLUSERSPROFILE", scratch("everyone"), 1);
    for (size_t i = 0; i < COUNT_OF(cases); now = cases[i++].folder) {
        move(now, cases[i].folder);
        if (cases[i].settings)
            write_file(scratch(cases[i].settings),
                       str_from(text_of("%s\"%s\"%s", double_quoted(cases[i].key),
                                        scratch(cases[i].path), cases[i].end)));
        struct outcome outcome = TSUYU("catalog", "generate", "--project", project);
        cr_expect_eq(outcome.status, 0, "%s: %s", cases[i].folder, outcome.err.ptr);
        if (cases[i].settings)
            remove(scratch(cases[i].settings));
    }
}

Test(unity, one_of_another_version_is_reported_as_that)
{
    const char *project = install_project(), *other = "Unity/2022.3.6f1";
    move(EDITOR, other);
    struct outcome outcome =
        TSUYU("catalog", "generate", "--project", project, "--unity", scratch(other));
    expect_contains(outcome.err.ptr, "is Unity 2022.3.6f1, but the project is for 2022.3.22f1");
    cr_expect_str_eq(text_at(json_of(outcome.out), "target.unityVersion"), "2022.3.6f1");
}

Test(unity, a_catalog_in_a_package_comes_with_a_warning)
{
    const char *project = install_project();
    struct outcome outcome =
        TSUYU("catalog", "generate", "--project", project, "-o", scratch(WORLDS "catalog.json"));
    expect_contains(outcome.err.ptr, "an update of the package deletes");
}

static json_t *resolve_level(struct peer *peer, const char *project)
{
    return peer_call(peer, "udon/resolve", "{'project':'%s','query':'Lamp.level'}", project);
}

Test(unity, the_daemon_uses_the_one_that_a_command_was_told_of)
{
    const char *project = install_project();
    move(EDITOR, "elsewhere");
    struct peer *peer = peer_connect();
    setenv("TSUYU_UNITY", scratch("elsewhere"), 1);
    cr_assert_eq(TSUYU("doctor", project).status, 0);
    resolve_level(peer, project);
    install_newer_wrapper();
    json_t *result = resolve_level(peer, project);
    cr_expect_str_eq(text_at(result, "selected.signature"), LEVEL_EXTERN);
    cr_expect_null(json_at(result, "stale"));

    write_file(scratch(WRAPPER), STR("MZ"));
    result = resolve_level(peer, project);
    cr_expect(json_is_true(json_at(result, "stale")));
    expect_contains(text_at(result, "problem"), "VRC.Udon.Wrapper.dll");
}

Test(unity, the_automatic_catalog_needs_no_cache)
{
    const char *project = install_project();
    write_file(
        scratch("My World/Assets/a.uasm"),
        STR(".data_start\n.data_end\n.code_start\nEXTERN, \"" LEVEL_EXTERN "\"\n.code_end\n"));
    const char *const caches[] = { "file/cache", "blocked" };
    write_file(scratch("file"), STR(""));
    write_file(scratch("blocked/generated"), STR(""));
    for (size_t i = 0; i < COUNT_OF(caches); i++) {
        setenv("TSUYU_CACHE_DIR", scratch(caches[i]), 1);
        struct outcome checked = TSUYU("check", project);
        cr_expect_eq(checked.status, 1, "%s", checked.err.ptr);
        expect_contains(checked.out.ptr, "get_level");
    }
    struct peer *peer = peer_connect();
    cr_expect_null(json_at(resolve_level(peer, project), "selected.signature"));
    install_newer_wrapper();
    cr_expect_str_eq(text_at(resolve_level(peer, project), "selected.signature"), LEVEL_EXTERN);
}

static const char *change_sdk(uint64_t *seed, int step)
{
    switch (random_below(seed, 6)) {
    case 0:
        install_newer_wrapper();
        return "a newer wrapper";
    case 1:
        write_file(scratch(WRAPPER), compiled_dll("VRC.Udon.Wrapper.dll"));
        return "the older wrapper";
    case 2:
        write_file(scratch(ENGINE), STR("MZ"));
        return "a damaged engine";
    case 3:
        set_sdk_version(text_of("3.11.%d", step));
        return "a new version";
    default:
        write_file(scratch(ENGINE), compiled_dll("UnityEngine.CoreModule.dll"));
        return "a whole engine";
    }
}

Test(unity, every_front_follows_seeded_changes_of_the_sdk)
{
    enum { STEPS = 20 };
    const char *project = install_project();
    struct fronts fronts = { project,        "Lamp.level",   LEVEL_EXTERN,
                             "SystemSingle", peer_connect(), editor_start("{}") };
    fronts.receiver_type = "UnityEngineLamp";
    uint64_t seed = 3;
    struct buf story = { .arena = test_arena() };
    for (int step = 0; step < STEPS; step++) {
        const char *fault = fronts_disagreement(&fronts);
        cr_assert_null(fault, "%s, after:\n%s", fault, buf_str(&story).ptr);
        buf_printf(&story, "%s\n", change_sdk(&seed, step));
    }
    editor_quit(fronts.editor);
}
