/* udonsharp_sources_test.c: `check` takes the files and symbols that UdonSharp takes. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>

#define ASSEMBLY_KIND "5136146375e9a0a498a72a0091b40cc1"
#define SETTINGS_KIND "5a086a1f2c493ff48bf8686bdf9fb578"
#define SOME_GUID "0123456789abcdef0123456789abcdef"

static const char *put(const char *relative, const char *text)
{
    return write_file(scratch(text_of("world/%s", relative)), str_from(text));
}

static void put_asset(const char *relative, const char *kind, const char *fields)
{
    put(relative,
        text_of("%%YAML 1.1\r\nMonoBehaviour:\r\n  m_Script: {fileID: 11500000, guid: %s, "
                "type: 3}\r\n%s",
                kind, fields));
}

/* A behaviour with one mistake, under a condition. */
static void put_script(const char *folder, const char *name, const char *condition)
{
    put(text_of("%s/%s.cs", folder, name),
        text_of("public class %s : UdonSharp.UdonSharpBehaviour {\n  void Start() {\n#if %s\n"
                "    try { } finally { }\n#endif\n  }\n}\n",
                name, condition));
}

static const char *report(void)
{
    return TSUYU("check", scratch("world")).out.ptr;
}

static void expect_checked(const char *out, const char *names, bool is_checked)
{
    for (struct str name, rest = str_from(names); str_cut(rest, STR(" "), &name, &rest);)
        cr_expect((strstr(out, text_of("/%.*s.cs:4", STR_ARG(name))) != NULL) == is_checked,
                  "%.*s is%s checked:\n%s", STR_ARG(name), is_checked ? " not" : "", out);
}

Test(udonsharp_sources, only_udonsharps_assemblies_are_checked)
{
    make_world("world");
    put_script("Assets", "Plain", "true");
    put_script("Assets/Tools/Editor/Deep", "InEditor", "true");
    put_script("Assets/Plugins", "FirstPass", "true");
    put_script("Assets/Samples~", "Hidden", "true");
    put_script("Assets/Bakery", "Blacklisted", "true");
    put_script("Assets/Old/Stuff", "OwnBlacklist", "true");
    put_asset("Assets/Settings.asset", SETTINGS_KIND,
              "  scanningDirectoryBlacklist:\r\n  - Assets\\Old\r\n  buildDebugInfo: 1\r\n");

    put("Packages/kit/Runtime/Kit.asmdef", "\xEF\xBB\xBF{\"name\": \"Kit\"}");
    put("Packages/kit/Runtime/Kit.asmdef.meta", "fileFormatVersion: 2\nguid: " SOME_GUID "\n");
    put_asset("Packages/kit/Kit.asset", ASSEMBLY_KIND,
              "  sourceAssembly: {fileID: 1, guid: " SOME_GUID ",\r\n    type: 3}\r\n");
    put_script("Packages/kit/Runtime/Editor", "InKit", "true");
    put_script("Packages/kit", "InNoAssembly", "true");
    put("Assets/More/More.asmref", "{\"reference\": \"GUID:" SOME_GUID "\"}");
    put_script("Assets/More", "Referred", "true");
    put("Assets/Blank/Blank.asmref", "{\"reference\": \"\"}");
    put_script("Assets/Blank", "Unreferred", "true");
    put("Assets/Other/Other.asmdef", "{\"name\": \"Other\"}");
    put_script("Assets/Other", "Unmarked", "true");

    const char *out = report();
    expect_checked(out, "Plain InKit Referred Unreferred ", true);
    expect_checked(out, "InEditor FirstPass Hidden Blacklisted OwnBlacklist InNoAssembly Unmarked ",
                   false);
}

Test(udonsharp_sources, the_symbols_are_those_of_an_upload)
{
    make_world("world");
    put("ProjectSettings/ProjectSettings.asset",
        "PlayerSettings:\n  scriptingDefineSymbols:\n    Android: QUEST\n    Standalone: A;OURS\n"
        "  platformArchitecture: {}\n");
    put_script("Assets", "Compiler", "COMPILER_UDONSHARP && UDONSHARP && !UNITY_EDITOR");
    put_script("Assets", "Version", "UNITY_2019_4_OR_NEWER && !UNITY_6000_0_OR_NEWER");
    put_script("Assets", "Own", "OURS");
    put_script("Assets", "Android", "QUEST || UNITY_ANDROID");
    const char *out = report();
    expect_checked(out, "Compiler Version Own ", true);
    expect_checked(out, "Android ", false);
}

Test(udonsharp_sources, the_sdk_decides_the_language_version)
{
    make_world("world");
    put("Assets/Lamp.cs", "public class Lamp : UdonSharp.UdonSharpBehaviour {\n"
                          "  string Name(string given) { return given!; }\n}\n");
    put("Packages/com.vrchat.worlds/package.json", "{\"version\": \"3.10.3\"}");
    expect_contains(report(), "CS8370");
    put("Packages/com.vrchat.worlds/package.json", "{\"version\": \"3.10.5\"}");
    cr_expect_null(strstr(report(), "CS8370"));
}
