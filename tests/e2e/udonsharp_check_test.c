/* udonsharp_check_test.c: what a project adds to the check of a script: its program assets, its
 * policy, its other assemblies and a change of SDK. */
#include "tests/support/catalogs.h"
#include "tests/support/editor.h"

#include <criterion/criterion.h>

#define PROGRAM_KIND "c333ccfdd0cbdbc4ca30cef2dd6e6b9b"

static const char *put(const char *relative, const char *text)
{
    return write_file(scratch(text_of("world/%s", relative)), str_from(text));
}

static void put_script(const char *name, const char *text, int asset_count)
{
    static unsigned count;
    const char *guid = text_of("%032u", ++count);
    put(text_of("Assets/%s.cs", name), text_of("using UdonSharp;\nusing UnityEngine;\n%s\n", text));
    put(text_of("Assets/%s.cs.meta", name), text_of("fileFormatVersion: 2\nguid: %s\n", guid));
    for (int i = 0; i < asset_count; i++)
        put(text_of("Assets/%s%d.asset", name, i),
            text_of("%%YAML 1.1\nMonoBehaviour:\n  m_Script: {fileID: 11500000, guid: " PROGRAM_KIND
                    ", type: 3}\n  sourceCsScript: {fileID: 11500000, guid: %s, type: 3}\n",
                    guid));
}

static const char *report_on(const char *name)
{
    return TSUYU("check", scratch(text_of("world/Assets/%s.cs", name))).out.ptr;
}

static void make_full_world(void)
{
    make_world("world");
    put("tsuyu.json", text_of("{\"catalog\": %s}", json_quote(str_from(NEED_DATA(FULL_CATALOG)))));
}

Test(udonsharp_check, a_script_must_fit_its_program_asset)
{
    make_world("world");
    put_script("Good", "public class Good : UdonSharpBehaviour { }", 1);
    put_script("Split", "partial class Split : UdonSharpBehaviour { } partial class Split { }", 1);
    put_script("Shelved", "public class Shelved : UdonSharpBehaviour { static int count; }", 0);
    put("Assets/Fresh.cs", "class Fresh : UdonSharp.UdonSharpBehaviour { static int count; }");
    put_script("Twice", "public class Twice : UdonSharpBehaviour { }", 2);
    put_script("Renamed", "public class Other : UdonSharpBehaviour { }", 1);
    put_script("Base", "public abstract class Base : UdonSharpBehaviour { }", 1);
    put_script("Plain", "public class Plain : MonoBehaviour { }", 1);
    put("Assets/Kit/Kit.asmdef", "{\"name\": \"Kit\"}");
    put_script("Kit/Outside", "public class Outside : UdonSharpBehaviour { }", 1);

    cr_expect_str_empty(report_on("Good"));
    cr_expect_str_empty(report_on("Split"));
    expect_contains(report_on("Shelved"), "warning: UdonSharp has no static fields");
    expect_contains(report_on("Fresh"), "warning: Fresh has no program asset");
    expect_contains(report_on("Fresh"), "error: UdonSharp has no static fields");
    expect_contains(report_on("Twice"), "more than one program asset");
    expect_contains(report_on("Renamed"), "rename it to Renamed");
    expect_contains(report_on("Base"), "cannot have a program asset");
    expect_contains(report_on("Plain"), "but no UdonSharpBehaviour");
    expect_contains(report_on("Kit/Outside"), "does not compile its assembly");
}

Test(udonsharp_check, a_project_with_its_own_udonsharp_is_left_alone)
{
    make_world("world");
    put("Assets/Old/Base.cs", "namespace UdonSharp { public class UdonSharpBehaviour { } }");
    put("Packages/com.vrchat.worlds/package.json", "{\"version\": \"3.10.3\"}");
    put_script("Lamp", "public class Lamp : UdonSharpBehaviour { static object o = new(); }", 1);
    cr_expect_str_empty(report_on("Lamp"));
}

Test(udonsharp_check, another_assembly_offers_only_its_constants)
{
    make_world("world");
    put("Assets/Kit/Kit.asmdef", "{\"name\": \"Kit\"}");
    put_script("Kit/Kit",
               "public static class Kit { public const int Size = 1; "
               "public static int Count() => 1; }",
               0);
    put_script("User",
               "public class User : UdonSharpBehaviour {\n int Size() => Kit.Size;\n"
               " int Count() => Kit.Count(); }",
               0);
    const char *out = report_on("User");
    expect_contains(out, "User.cs:5:21: error: Kit is in an assembly");
    cr_expect_eq(count_lines(out), 1, "%s", out);
}

Test(udonsharp_check, what_an_absent_package_may_declare_is_not_reported)
{
    make_world("world");
    put_script("Heir", "public class Heir : Absent { public int Size { get; set; } }", 0);
    put_script("User",
               "public class User : UdonSharpBehaviour { Heir heir; Absent other;\n"
               " void Start() { name.Shout(); Absent.Go(); heir.Go(); missing++; } }",
               0);
    expect_contains(report_on("User"), "'Absent'");
    put("Packages/vpm-manifest.json", "{\"locked\": {\"com.example.absent\": {}}}");
    const char *out = report_on("User");
    expect_contains(out, "'missing'");
    cr_expect_eq(count_lines(out), 1, "%s", out);
    cr_expect_str_empty(report_on("Heir"));
}

Test(udonsharp_check, what_every_program_overrides_is_bound_but_not_emitted)
{
    static const char heir[] = "public class Heir : Base { public override void Idle() { %s }\n"
                               " public override void Quit() { } }";
    make_full_world();
    put_script("Base",
               "public abstract class Base : UdonSharpBehaviour {\n"
               " public virtual void Idle() { Time.timeScale = Main(); }\n"
               " static float Main() => Camera.main.depth;\n"
               " public virtual void Quit() { Application.Quit(); } }",
               0);
    put_script("Heir", text_of(heir, ""), 1);
    const char *out = report_on("Base");
    expect_contains(out, "warning: setting Time.timeScale");
    expect_contains(out, "warning: Camera.main");
    expect_contains(out, "error: Application.Quit");

    put_script("Heir", text_of(heir, "base.Idle();"), 1);
    cr_expect_null(strstr(report_on("Base"), "warning"));
    put_script("Heir", text_of(heir, ""), 1);
    put_script("Keeper", "public class Keeper : Base { }", 1);
    cr_expect_null(strstr(report_on("Base"), "warning"));
}

Test(udonsharp_check, what_is_worked_out_while_compiling_needs_no_extern)
{
    make_full_world();
    put_script("User",
               "using Pose = VRC.SDKBase.VRCPlayerApi.TrackingData;\n"
               "public class User : UdonSharpBehaviour { void Move(Vector3 place) {\n"
               " var origin = new Pose(Vector3.zero, Quaternion.identity);\n"
               " var raised = new Pose(new Vector3(1, 2, 3) + Vector3.up, default);\n"
               " var moving = new Pose(place, Quaternion.identity);\n"
               " int mode = (int)JointDriveMode.Position;\n"
               " Debug.Log(JointDriveMode.Position); }\n"
               " TextureFormat format = TextureFormat.PVRTC_2BPP_RGB; }",
               0);
    const char *out = report_on("User");
    expect_contains(out, "User.cs:7:19: error: new VRCPlayerApi.TrackingData");
    expect_contains(out, "User.cs:9:12: error: Udon cannot hold");
    expect_contains(out, "User.cs:10:39: error: 'PVRTC_2BPP_RGB' is obsolete");
    cr_expect_eq(count_lines(out), 3, "%s", out);
}

Test(udonsharp_check, what_a_later_sdk_brought_says_so)
{
    make_full_world();
    put_script("User",
               "public class User : UdonSharpBehaviour { VRCTweenHandle handle;\n"
               " void Start() { gameObject.KillAllTweens(); } }",
               0);
    const char *out = report_on("User");
    expect_contains(out,
                    "'VRCTweenHandle' is not exposed to Udon; this SDK or its catalog is too old");
    expect_contains(out, "'KillAllTweens' that is exposed to Udon; this SDK");
}

Test(udonsharp_check, a_clone_without_its_sdk_has_the_language_of_the_locked_one)
{
    make_full_world();
    put_script("User", "public class User : UdonSharpBehaviour { Vector3 up = new(0, 1, 0); }", 0);
    expect_contains(report_on("User"), "error");
    put("Packages/vpm-manifest.json",
        "{\"locked\": {\"com.vrchat.worlds\": {\"version\": \"3.10.5\"}}}");
    cr_expect_str_empty(report_on("User"));
}

Test(udonsharp_check, the_policy_holds_where_udon_runs)
{
    make_world("world");
    put("tsuyu.json", "{\"deny\": [\"UnityEngine.Mathf.Abs\"]}");
    put_script("User",
               "public class User : UdonSharpBehaviour {\n float size = Mathf.Abs(1f);\n"
               " float Size() => Mathf.Abs(size); }",
               0);
    const char *out = report_on("User");
    expect_contains(out, "User.cs:5:24: error");
    expect_contains(out, "[denied]");
    cr_expect_eq(count_lines(out), 1, "%s", out);
}

Test(udonsharp_check, impact_names_the_line_that_loses_its_extern)
{
    const char *full = NEED_DATA(FULL_CATALOG), *older = NEED_DATA(OLDER_CATALOG);
    put_script("Saver",
               "public class Saver : UdonSharpBehaviour { void Start() {\n Debug.Log(1);\n"
               " VRC.SDK3.Persistence.PlayerData.SetInt(\"runs\", 1); } }",
               0);
    const char *out = TSUYU("diff", full, older, "--impact", scratch("world/Assets")).out.ptr;
    expect_contains(out, "Saver.cs:5:");
    cr_expect_null(strstr(out, "Saver.cs:4:"), "%s", out);
}

Test(udonsharp_check, a_script_in_utf16_is_no_error)
{
    make_world("world");
    write_file(scratch("world/Assets/Wide.cs"), STR("\xFF\xFE"
                                                    "c\0l\0a\0s\0s\0 \0W\0{\0}\0"));
    put_script("User", "public class User : UdonSharpBehaviour { W other; }", 0);
    expect_contains(report_on("Wide"), "warning: this file is UTF-16");
    cr_expect_str_empty(report_on("User"));
}
