/* supplement_test.c: what a project's assemblies and Unity's documentation add to its catalog. */
#include "tests/discover/fixture.h"
#include "tests/support/peer.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#define DOCUMENTATION EDITOR "/Editor/Data/Managed/UnityEngine/UnityEngine.CoreModule.xml"
#define CORE_MODULE EDITOR "/Editor/Data/Managed/UnityEngine/UnityEngine.CoreModule.dll"
#define SAVED "My World/supplement.json"

/* With ids as irregular as Unity's. */
static const char documentation[] =
    "\xEF\xBB\xBF<?xml version='1.0' encoding='utf-8'?>\r\n<doc><members>\r\n"
    "<member name='T:UnityEngine.Lamp'><summary><para>Gives\r\n   light &amp; "
    "光.</para></summary></member>"
    "<member name='M:UnityEngine.Lamp.#ctor'><summary><para>A dark one.</para></summary></member>"
    "<member name='M:UnityEngine.Lamp.#ctor(UnityEngine.Lamp/Mask)'><summary><para>A masked "
    "one.</para>"
    "</summary><param name='mask'>Hides the glare.</param></member>"
    "<member name='M:UnityEngine.Component.GetComponent()'><summary><para>Finds a "
    "part.</para></summary></member>"
    "<member name='P:UnityEngine.Vector3.this'><summary><para>By axis.</para></summary></member>"
    "<member "
    "name='?:UnityEngine.Vector3.op_Minus(UnityEngine.Vector3)'><summary><para>Reversed.</para>"
    "</summary></member></members></doc>";

static void enter_project(void)
{
    const char *project = install_project();
    write_file(scratch(DOCUMENTATION), str_from(documentation));
    tsuyu_path();
    cr_assert_eq(chdir(project), 0);
}

static const char *shown(const char *name)
{
    struct outcome run = TSUYU("show", name);
    return text_of("%s%s", run.out.ptr, run.err.ptr);
}

static void expect_facts_of_assemblies(void)
{
    expect_contains(shown("Lantern"), "class UnityEngine.Lantern");
    expect_contains(shown("Lantern.Wick"), "the constant 0.1");
    expect_contains(shown("Lantern.Motto"), "the constant \"灯\" \xF0\x9F\x8F\xAE");
    const char *hang = shown("Lantern.Hang");
    expect_contains(hang, "Obsolete: Use a hook.");
    expect_contains(hang, "mode: Optional; the default is Lamp.Mode.Off.");
    expect_contains(hang, "note: Optional; the default is null.");
    expect_contains(shown("_onDusk"), "argument     onDuskLamps  SystemStringArray");
}

Test(supplement, comes_from_the_assemblies_without_any_setting)
{
    enter_project();
    expect_facts_of_assemblies();
    expect_contains(TSUYU("resolve", "Lamp.Dim()").out.ptr, "Lantern.Dim");
    expect_contains(TSUYU("doctor").out.ptr, "supplement comes from the project's assemblies");
}

Test(supplement, carries_the_documentation_and_follows_its_file)
{
    enter_project();
    expect_contains(shown("Lamp"), "\n  Gives light & 光.\n");
    expect_contains(shown("Lamp.new"), "A dark one.\n  A masked one.\n");
    expect_contains(shown("Lamp.new"), "mask: Hides the glare.");
    expect_contains(shown("UnityEngineComponent.__GetComponent__T"), "Finds a part.");
    expect_contains(shown("Vector3.Item"), "By axis.");
    expect_contains(shown("Vector3.op_UnaryNegation"), "Reversed.");
    expect_contains(TSUYU("search", "a masked or dark", "thing").out.ptr, "new Lamp(");

    /* What stands before a fault still counts. */
    write_file(
        scratch(DOCUMENTATION),
        STR("<doc><member name='T:UnityEngine.Lamp'><summary>Anew.</summary></member></oops>"));
    expect_contains(shown("Lamp"), "Anew.");
    cr_assert_eq(unlink(scratch(DOCUMENTATION)), 0);
    cr_expect_null(strstr(shown("Lamp"), "Anew."));
}

/* The catalog is a file of the project's own, so only the supplement can notice. */
Test(supplement, a_running_daemon_follows_the_assemblies)
{
    enter_project();
    cr_assert_eq(TSUYU("catalog", "generate", "-o", "catalog.json").status, 0);
    write_file(scratch("My World/tsuyu.json"), STR("{\"catalog\": \"catalog.json\"}"));
    move("home/Unity", "gone");
    cr_expect_eq(TSUYU("show", "Lantern").status, 1);
    move("gone", "home/Unity");
    cr_expect_eq(TSUYU("show", "Lantern").status, 0);

    struct str assembly = read_file(scratch(CORE_MODULE));
    size_t hint = str_find(assembly, STR("Use a hook."));
    cr_assert_neq(hint, STR_NOT_FOUND);
    write_file(scratch(CORE_MODULE),
               arena_concat(test_arena(), str_slice(assembly, 0, hint),
                            arena_concat(test_arena(), STR("Try"), str_skip(assembly, hint + 3))));
    expect_contains(shown("Lantern.Hang"), "Obsolete: Try a hook.");
}

static void document_lamp(const char *summary)
{
    write_file(scratch(DOCUMENTATION),
               str_from(text_of("<doc><member name='T:UnityEngine.Lamp'><summary>%s</summary>"
                                "</member></doc>",
                                summary)));
}

static const char *lamp_in(struct peer *peer)
{
    return text_at(peer_call(peer, "udon/show", "{'project':'%s','name':'Lamp','format':'text'}",
                             scratch("My World")),
                   "text");
}

/* A request that does not read the supplement does not look at its files, and so must not pass for
 * a look: neither in the same batch, nor as a pin. */
Test(supplement, is_looked_at_by_the_first_request_that_reads_it)
{
    enter_project();
    const char *address = json_text("'project':'%s'", scratch("My World"));
    struct peer *peer = peer_connect();
    expect_contains(lamp_in(peer), "Gives light");
    document_lamp("Second.");
    peer_send(peer, str_from(json_text(
                        "[{'jsonrpc':'2.0','id':1,'method':'udon/type','params':{%s,'type':'i32'}},"
                        "{'jsonrpc':'2.0','id':2,'method':'udon/show',"
                        "'params':{%s,'name':'Lamp','format':'text'}}]",
                        address, address)));
    expect_contains(text_at(peer_receive(peer), "1.result.text"), "Second.");

    document_lamp("The third.");
    peer_call(peer, "catalog/pin", "{%s}", address);
    expect_contains(lamp_in(peer), "The third.");
    document_lamp("After the pin.");
    expect_contains(lamp_in(peer), "The third.");
    peer_call(peer, "catalog/release", "{%s}", address);
    expect_contains(lamp_in(peer), "After the pin.");
}

Test(supplement, is_saved_for_a_machine_without_unity)
{
    enter_project();
    struct outcome run =
        TSUYU("catalog", "generate", "-o", "catalog.json", "--supplement", "supplement.json");
    cr_assert_eq(run.status, 0, "%s", run.err.ptr);
    cr_expect_null(strstr(read_file(scratch(SAVED)).ptr, "Gives light"));
    expect_contains(TSUYU("catalog", "generate", "--supplement", "catalog.json").err.ptr,
                    "is no supplement");

    move("home/Unity", "gone");
    write_file(scratch("My World/tsuyu.json"), STR("{\"catalog\": \"catalog.json\"}"));
    cr_expect_eq(TSUYU("show", "Lantern").status, 1);
    expect_contains(TSUYU("doctor").out.ptr, "its supplement is the built-in one");
    write_file(scratch("My World/tsuyu.json"),
               STR("{\"catalog\": \"catalog.json\", \"supplement\": \"supplement.json\"}"));
    expect_facts_of_assemblies();
}

Test(supplement, a_saved_one_that_cannot_serve_is_reported)
{
    static const char *const cases[][2] = {
        { "{\"formatVersion\": 2}", "so this is no supplement" },
        { "{\"supplementVersion\": 2}", "unknown supplement version 2" },
        { "{\"supplementVersion\": 1, \"target\": {\"vrchatSdkVersion\": \"3.9.0\"}}",
          "it is of SDK 3.9.0" },
        { "{\"supplementVersion\": 1, \"declarations\": [\"class A\", \"method\"]}",
          "declaration 2: " },
    };
    enter_project();
    write_file(scratch("My World/tsuyu.json"), STR("{\"supplement\": \"supplement.json\"}"));
    write_file(scratch("My World/Assets/A.cs"), STR("class A : UdonSharp.UdonSharpBehaviour { }"));
    expect_contains(TSUYU("check", "Assets").err.ptr, "supplement.json");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(scratch(SAVED), str_from(cases[i][0]));
        expect_contains(TSUYU("check", "Assets").err.ptr, cases[i][1]);
        expect_contains(shown("Lamp"), cases[i][1]);
    }
}
