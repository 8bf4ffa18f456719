/* generate_test.c: `tsuyu catalog generate` on the fixture SDK. */
#include "catalog/read.h"
#include "discover/discover.h"
#include "os/path.h"
#include "tests/discover/fixture.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define GENERATE(...) TSUYU("catalog", "generate", __VA_ARGS__)

static void expect_whole_catalog(struct outcome generated, const char *what)
{
    cr_expect_eq(generated.status, 0, "%s: %s", what, generated.err.ptr);
    cr_expect(str_eq(generated.out, expected_catalog()), "%s: not the expected catalog", what);
    cr_expect_null(strstr(generated.err.ptr, "warning"), "%s: %s", what, generated.err.ptr);
}

static void expect_refusal(struct outcome generated, const char *what, const char *where)
{
    cr_expect_eq(generated.status, 2, "%s", what);
    cr_expect_eq(generated.out.len, 0, "%s", what);
    expect_contains(generated.err.ptr, what);
    expect_contains(generated.err.ptr, where);
}

Test(generate, gives_the_expected_catalog)
{
    struct outcome generated = GENERATE("--project", install_project());
    expect_whole_catalog(generated, "the project");
    cr_expect_str_eq(generated.err.ptr,
                     "Generated: VRChat SDK 3.10.3, Unity 2022.3.22f1, from 10 assemblies\n"
                     "  42 types, 12 of them exposed\n"
                     "  41 members, 22 of them exposed\n"
                     "  2 array types, 28 synchronizable types\n"
                     "  32 externs, 5 of them listed by signature only\n");
}

Test(generate, replaces_its_output_only_on_success)
{
    const struct str old = STR("{\"formatVersion\": 1, \"types\": []}");
    const char *project = install_project(), *output = write_file(scratch("out.json"), old);
    move(WRAPPER, "aside.dll");
    cr_expect_eq(GENERATE("--project", project, "-o", output).status, 2);
    cr_expect(str_eq(read_file(output), old));

    move("aside.dll", WRAPPER);
    json_t *summary = json_of(GENERATE("--project", project, "-o", output, "--json").out);
    cr_expect(str_is(json_get_str(summary, "output"), output));
    cr_expect_eq(json_get_int(summary, "externs"), 32);
    cr_expect(str_eq(read_file(output), expected_catalog()));
}

Test(generate, never_replaces_an_input)
{
    const char *project = install_project(),
               *list = write_file(scratch("externs.txt"),
                                  STR("SystemObject.__ToString__SystemString\n"));
    expect_contains(GENERATE("--project", project, "--externs", list, "-o", list).err.ptr,
                    "is an input");
    expect_contains(GENERATE("--project", project, "-o", scratch(WRAPPER)).err.ptr,
                    "is no catalog");
    cr_expect_eq(GENERATE("--project", project).status, 0);
}

Test(generate, the_order_of_folders_does_not_matter)
{
    const char *project = install_project(), *editor = scratch(EDITOR);
    move(EDITOR "/Editor/Data/Managed/UnityEngine/UnityEditor.CoreModule.dll", "aside");
    const char *twin = write_file(scratch("twin/VRC.Udon.Wrapper.dll"),
                                  compiled_dll("newer/VRC.Udon.Wrapper.dll"));
    struct outcome one = GENERATE("--assemblies", project, editor, twin);
    struct outcome other = GENERATE("--assemblies", twin, "--assemblies", editor, project);
    cr_assert_eq(one.status, 0, "%s", one.err.ptr);
    cr_expect(str_eq(one.out, other.out));
    expect_contains(one.out.ptr, "\"unityVersion\": \"unknown\"");
    expect_contains(one.out.ptr, "\"vrchatSdkVersion\": \"3.10.3\"");
}

Test(generate, finds_the_editor)
{
    const char *project = install_project();
    move(EDITOR, "D/2022.3.22f1");
    expect_refusal(GENERATE("--project", project), "Unity 2022.3.22f1", scratch(EDITOR));

    write_file(scratch("D/2022.3.22f1/Editor/Unity"), STR(""));
    static const char *const spellings[] = { "", "/Editor", "/Editor/Data", "/Editor/Unity" };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *unity = text_of("%s%s", scratch("D/2022.3.22f1"), spellings[i]);
        expect_whole_catalog(GENERATE("--project", project, "--unity", unity), unity);
    }

    const char *other_editor = "D/6000.0.1f1/Editor/Data/Managed/UnityEngine/UnityEngine.UI.dll";
    write_file(scratch(other_editor), STR("MZ"));
    expect_whole_catalog(GENERATE("--project", project, "--unity", scratch("D")), "all editors");

    write_file(scratch("home/.config/UnityHub/secondaryInstallPath.json"),
               str_from(text_of("\"%s\"", scratch("D"))));
    expect_whole_catalog(GENERATE("--project", project), "Unity Hub's other folder");

    move("D/2022.3.22f1/Editor/Data", "mac/Unity.app/Contents");
    write_file(scratch("My World/Library/EditorInstance.json"),
               str_from(text_of("{\"version\": \"2022.3.22f1\", \"app_contents_path\": \"%s\"}",
                                scratch("mac/Unity.app/Contents"))));
    expect_whole_catalog(GENERATE("--project", project), "the running editor");

    move("My World/Library/EditorInstance.json", "aside");
    setenv("TSUYU_UNITY", scratch("mac"), 1);
    expect_whole_catalog(GENERATE("--project", project), "TSUYU_UNITY");
}

Test(generate, names_what_is_missing_and_where_it_looked)
{
    static const struct {
        const char *removed, *where;
    } cases[] = {
        { WRAPPER, "Packages/com.vrchat.worlds" },
        { WORLDS "Runtime/Udon/External/VRC.Udon.VRCWrapperModules.dll", "com.vrchat.worlds" },
        { "My World/Packages/com.vrchat.worlds", "My World/Packages" },
        { "My World/Packages/com.vrchat.base/Runtime/VRC.Udon.Common.dll", "com.vrchat.base" },
        { SCRIPTS, SCRIPTS },
        { ENGINE, "Data/Managed/UnityEngine" },
        { RUNTIME "mscorlib.dll", EDITOR },
        { "My World/ProjectSettings/ProjectVersion.txt", "--unity" },
    };
    const char *project = install_project();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        move(cases[i].removed, "aside");
        expect_refusal(GENERATE("--project", project), os_path_name(cases[i].removed),
                       cases[i].where);
        move("aside", cases[i].removed);
    }
    expect_refusal(GENERATE("--assemblies", project), "mscorlib.dll", project);
}

Test(generate, warns_of_lesser_gaps)
{
    const char *project = install_project();
    move(SCRIPTS "/VRC.Udon.dll", "aside/1");
    expect_contains(GENERATE("--project", project).err.ptr, "there is no UdonBehaviour");

    move("aside/1", SCRIPTS "/VRC.Udon.dll");
    move(WORLDS "Editor", "aside/2");
    move("My World/Packages/com.vrchat.base", "aside/3");
    struct outcome generated = GENERATE("--project", project);
    cr_expect_eq(generated.status, 0);
    expect_contains(generated.err.ptr, "without the type resolvers");
    expect_contains(generated.err.ptr, "IUdonEventReceiver (VRC.Udon.Common.dll)");
    expect_contains(generated.err.ptr, "their type: VRCUdonCommonInterfacesIUdonEventReceiver\n");
}

Test(generate, writes_unknown_for_versions_that_it_cannot_learn)
{
    const char *project = install_project();
    write_file(scratch(WORLDS "package.json"), STR("{"));
    write_file(scratch("My World/ProjectSettings/ProjectVersion.txt"), STR("m_EditorVersion:\n"));
    move(EDITOR, "nameless");
    struct outcome generated = GENERATE("--project", project, "--unity", scratch("nameless"));
    expect_contains(generated.out.ptr, "\"unityVersion\": \"unknown\"");
    expect_contains(generated.out.ptr, "\"vrchatSdkVersion\": \"unknown\"");
}

Test(generate, a_list_stands_in_for_the_wrappers)
{
    const char *project = install_project();
    move(WORLDS "Runtime", "aside");
    const char *clean =
        write_file(scratch("clean.txt"), STR("UnityEngineLamp.__get_level__SystemSingle\n"
                                             "UnityEngineVector3.__get_x__SystemSingle\n"));
    const char *saved = write_file(
        scratch("saved.txt"), STR("\xEF\xBB\xBFUnityEngineVector3.__get_x__SystemSingle \r\n\r\n"
                                  "UnityEngineLamp.__get_level__SystemSingle\r\n"
                                  "UnityEngineLamp.__get_level__SystemSingle"));
    struct outcome generated = GENERATE("--project", project, "--externs", clean);
    expect_contains(generated.out.ptr, "\"udonSignature\": \"UnityEngineLamp.__get_level__System");
    expect_contains(generated.err.ptr, " 2 externs, 0 of them");
    cr_expect(str_eq(generated.out, GENERATE("--project", project, "--externs", saved).out));

    write_file(saved, STR("A.__b__C\nEXTERN, \"A.__b__C\"\n"));
    expect_refusal(GENERATE("--project", project, "--externs", saved), "line 2", saved);
    write_file(saved, STR("\n"));
    expect_refusal(GENERATE("--project", project, "--externs", saved), "lists no extern", saved);
}

Test(generate, names_a_file_that_is_no_assembly)
{
    const char *project = install_project();
    struct str whole = compiled_dll("UnityEngine.CoreModule.dll");
    const struct {
        struct str content;
        const char *cause;
    } cases[] = {
        { STR(""), "not a DLL" },
        { STR("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull" },
        { str_slice(whole, 0, 100), "bad PE header" },
        { str_slice(whole, 0, whole.len / 2), "cut short" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = write_file(scratch(ENGINE), cases[i].content);
        expect_refusal(GENERATE("--project", project), cases[i].cause, path);
    }
}

Test(generate, passes_over_native_libraries)
{
    enum { CLI_DIRECTORY_OFFSET = 0x168 }; /* in a PE32 file with the usual DOS stub */
    const char *project = install_project();
    struct str native = compiled_dll("vendor.dll");
    memset((char *)native.ptr + CLI_DIRECTORY_OFFSET, 0, 8);
    write_file(scratch(SCRIPTS "/vendor.dll"), native);
    struct outcome generated = GENERATE("--project", project);
    expect_whole_catalog(generated, "a native library");
    expect_contains(generated.err.ptr, "from 9 assemblies");
}

/* The forwarder is all that tells the core library's TimeSpan from the plug-in's. */
Test(generate, follows_forwarders)
{
    const char *project = install_project();
    move(RUNTIME "Facades", "aside");
    struct outcome generated = GENERATE("--project", project);
    cr_expect_eq(generated.status, 0);
    cr_expect(!str_eq(generated.out, expected_catalog()));
}

Test(generate, damage_ends_in_a_valid_catalog_or_a_message)
{
    enum { ROUNDS = 3000 };
    static const char *const files[] = { "mscorlib.dll",         "netstandard.dll",
                                         "VRC.Udon.Common.dll",  "UnityEngine.CoreModule.dll",
                                         "VRC.Udon.Wrapper.dll", "VRC.Udon.EditorBindings.dll" };
    struct str intact[COUNT_OF(files)];
    for (size_t i = 0; i < COUNT_OF(files); i++)
        intact[i] = compiled_dll(files[i]);

    uint64_t seed = 6;
    size_t refused = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        struct arena arena = { 0 };
        struct assemblies set = { &arena };
        struct error err = { "" };
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            char *bytes = arena_copy(&arena, intact[i].ptr, intact[i].len);
            for (int flips = i == round % COUNT_OF(files) ? 3 : 0; flips > 0; flips--)
                bytes[random_below(&seed, (uint32_t)intact[i].len)] =
                    (char)random_below(&seed, 256);
            assemblies_add(&set, files[i], (struct str){ bytes, intact[i].len }, &err);
        }
        assemblies_index(&set);
        struct udon_names names = { 0 };
        udon_names_read_wrappers(&names, &set);
        struct discovered catalog = { .model = { .unity_version = STR("1"),
                                                 .sdk_version = STR("1") } };
        err.message[0] = '\0';
        bool is_refused = discover(&set, &names, &catalog, &err) != STATUS_OK;
        struct model reread;
        if (is_refused)
            cr_assert_neq(err.message[0], '\0', "round %zu", round);
        else
            cr_assert_eq(catalog_validate(&arena, buf_str(&catalog.json), &reread).count, 0);
        refused += is_refused;
        buf_free(&catalog.json);
        arena_free(&arena);
    }
    cr_expect(refused > ROUNDS / 10 && refused < ROUNDS - ROUNDS / 10, "%zu refused", refused);
}
