#include "tests/discover/fixture.h"

#include "os/folder.h"
#include "os/path.h"

#include <stdlib.h>

static const char *const dll_paths[] = {
    WRAPPER,
    WORLDS "Runtime/Udon/External/VRC.Udon.VRCWrapperModules.dll",
    WORLDS "Editor/Udon/External/VRC.Udon.EditorBindings.dll",
    WORLDS "Editor/Udon/External/VRC.Udon.VRCGraphModules.dll",
    "My World/Packages/com.vrchat.base/Runtime/VRC.Udon.Common.dll",
    SCRIPTS "/VRC.Udon.dll",
    SCRIPTS "/vendor.dll",
    ENGINE,
    RUNTIME "mscorlib.dll",
    RUNTIME "Facades/netstandard.dll",
};

/* None of these is an assembly, so reading one would be an error. */
static const char *const passed_over[] = {
    "My World/Packages/com.vrchat.base/Runtime/VRCCore-Standalone.dll",
    WRAPPER ".meta",
    WORLDS "Samples~/Example.dll",
    WORLDS "._VRC.Udon.Wrapper.dll",
    EDITOR "/Editor/Data/Managed/UnityEngine/UnityEditor.CoreModule.dll",
};

struct str compiled_dll(const char *name)
{
    return read_file(text_of("build/sdk/%s", name));
}

void set_sdk_version(const char *version)
{
    write_file(
        scratch(WORLDS "package.json"),
        str_from(text_of("{\"name\": \"com.vrchat.worlds\", \"version\": \"%s\"}", version)));
}

const char *install_project(void)
{
    for (size_t i = 0; i < COUNT_OF(dll_paths); i++)
        write_file(scratch(dll_paths[i]), compiled_dll(os_path_name(dll_paths[i])));
    for (size_t i = 0; i < COUNT_OF(passed_over); i++)
        write_file(scratch(passed_over[i]), STR("no assembly"));
    set_sdk_version("3.10.3");
    write_file(
        scratch("My World/ProjectSettings/ProjectVersion.txt"),
        STR("m_EditorVersion: 2022.3.22f1\r\nm_EditorVersionWithRevision: 2022.3.22f1 (0)\r\n"));
    write_file(scratch("My World/Assets/readme.txt"), STR(""));
    setenv("HOME", scratch("home"), 1);
    unsetenv("TSUYU_UNITY");
    return scratch("My World");
}

struct str expected_catalog(void)
{
    struct outcome formatted = TSUYU("catalog", "format", "tests/discover/expected-catalog.json");
    if (formatted.status != 0)
        die("%s", formatted.err.ptr);
    return formatted.out;
}

void install_newer_wrapper(void)
{
    write_file(scratch(WRAPPER), compiled_dll("newer/VRC.Udon.Wrapper.dll"));
}

void move(const char *from, const char *to)
{
    struct error err;
    if (os_make_folder(os_path_parent(test_arena(), scratch(to)), &err) != STATUS_OK ||
        rename(scratch(from), scratch(to)) != 0)
        die("cannot move %s to %s", from, to);
}
