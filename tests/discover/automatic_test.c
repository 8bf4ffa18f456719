/* automatic_test.c: the catalog that a project with the SDK gets without asking. */
#include "os/folder.h"
#include "tests/discover/fixture.h"
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#define LEVEL_EXTERN "UnityEngineLamp.__get_level__SystemSingle"

static const char level_program[] =
    ".data_start\n    lamp: %UnityEngineLamp, null\n    level: %SystemSingle, null\n.data_end\n"
    ".code_start\n    .export _start\n    _start:\n    PUSH, lamp\n    PUSH, level\n"
    "    EXTERN, \"" LEVEL_EXTERN "\"\n    JUMP, 0xFFFFFFFC\n.code_end\n";

static bool wants_all(void *context, const struct os_entry *entry)
{
    (void)context, (void)entry;
    return true;
}

static os_entry_vec files_below(const char *folder)
{
    os_entry_vec files = { 0 };
    struct error err;
    cr_assert_eq(os_walk_folder(test_arena(), folder, wants_all, NULL, &files, &err), STATUS_OK);
    return files;
}

static const char *generated_file(const char *suffix)
{
    os_entry_vec files = files_below(text_of("%s/generated", getenv("TSUYU_CACHE_DIR")));
    for (size_t i = 0; i < files.count; i++)
        if (str_ends_with(str_from(files.items[i].name), str_from(suffix)))
            return files.items[i].path;
    die("no %s file in the cache", suffix);
}

static struct os_stamp stamp_of(const char *path)
{
    struct os_stamp stamp;
    struct error err;
    cr_assert_eq(os_stamp_of(path, &stamp, &err), STATUS_OK);
    return stamp;
}

static struct outcome resolve_in_project(const char *query)
{
    const char *home = getcwd(NULL, 0);
    cr_assert_eq(chdir(scratch("My World/Assets")), 0);
    struct outcome outcome = TSUYU("resolve", query);
    cr_assert_eq(chdir(home), 0);
    free((char *)home);
    return outcome;
}

Test(automatic, is_generated_once_and_outside_the_project)
{
    const char *project = install_project();
    size_t file_count = files_below(project).count;
    struct outcome first = resolve_in_project("Lamp.mode");
    cr_assert_eq(first.status, 0, "%s", first.err.ptr);
    cr_expect_str_eq(first.err.ptr, "");
    cr_expect(str_eq(read_file(generated_file(".json")), expected_catalog()));
    cr_expect_eq(files_below(project).count, file_count);

    struct os_stamp before = stamp_of(generated_file(".json"));
    write_file(scratch(SCRIPTS "/vendor.dll"), compiled_dll("vendor.dll")); /* gave it nothing */
    cr_expect_eq(resolve_in_project("Lamp.mode").status, 0);
    struct os_stamp after = stamp_of(generated_file(".json"));
    cr_expect(os_stamp_equal(&before, &after));
}

Test(automatic, follows_the_sdk)
{
    install_project();
    cr_expect_eq(resolve_in_project("Lamp.level").status, 1);
    install_newer_wrapper();
    expect_contains(resolve_in_project("Lamp.level").out.ptr, LEVEL_EXTERN);

    set_sdk_version("3.11.0");
    cr_expect_str_eq(resolve_in_project("Lamp.level").err.ptr, "");
    expect_contains(read_file(generated_file(".json")).ptr, "\"3.11.0\"");
}

Test(automatic, mends_a_damaged_cache)
{
    install_project();
    resolve_in_project("Lamp.mode");
    write_file(generated_file(".json"), STR("{"));
    cr_expect_eq(resolve_in_project("Lamp.mode").status, 0);
}

Test(automatic, keeps_the_earlier_one_during_an_update)
{
    install_project();
    resolve_in_project("Lamp.mode");
    move(WRAPPER, "aside");
    struct outcome during = resolve_in_project("Lamp.mode");
    cr_expect_eq(during.status, 0);
    expect_contains(during.err.ptr, "earlier catalog still serves: the wrapper assembly");

    install_newer_wrapper();
    struct outcome after = resolve_in_project("Lamp.level");
    expect_contains(after.out.ptr, LEVEL_EXTERN);
    cr_expect_str_eq(after.err.ptr, "");
}

Test(automatic, remembers_a_failure_until_an_input_changes)
{
    install_project();
    write_file(scratch(ENGINE), STR("MZ"));
    struct outcome first = resolve_in_project("Lamp.mode");
    expect_contains(first.err.ptr, "UnityEngine.CoreModule.dll: damaged");
    const char *failure = generated_file(".failure");
    struct os_stamp before = stamp_of(failure);
    cr_expect_str_eq(resolve_in_project("Lamp.mode").err.ptr, first.err.ptr);
    struct os_stamp after = stamp_of(failure);
    cr_expect(os_stamp_equal(&before, &after));

    write_file(scratch(ENGINE), compiled_dll("UnityEngine.CoreModule.dll"));
    cr_expect_eq(resolve_in_project("Lamp.mode").status, 0);
}

Test(automatic, serves_many_that_start_at_once)
{
    const char *project = install_project();
    pid_t doctors[16];
    for (size_t i = 0; i < COUNT_OF(doctors); i++)
        doctors[i] = spawn(ARGV(tsuyu_path(), "doctor", project), -1, -1, -1);
    for (size_t i = 0; i < COUNT_OF(doctors); i++)
        cr_expect_eq(wait_for_exit(doctors[i]), 0);
    cr_expect(str_eq(read_file(generated_file(".json")), expected_catalog()));
}

Test(automatic, waits_for_unity_to_compile_the_scripts)
{
    install_project();
    move(SCRIPTS, "aside");
    expect_contains(resolve_in_project("Lamp.mode").err.ptr, "open the project in Unity once");

    move("aside/vendor.dll", SCRIPTS "/vendor.dll");
    expect_contains(resolve_in_project("Lamp.mode").err.ptr, "there is no UdonBehaviour");

    move("aside/VRC.Udon.dll", SCRIPTS "/VRC.Udon.dll");
    cr_expect_eq(resolve_in_project("UdonBehaviour.SendCustomEvent(string)").status, 0);
}

Test(automatic, serves_check_and_doctor)
{
    const char *project = install_project();
    write_file(scratch("My World/Assets/lamp.uasm"), str_from(level_program));
    struct outcome checked = TSUYU("check", project);
    cr_expect_eq(checked.status, 1);
    expect_contains(checked.out.ptr, "lamp.uasm:10:");

    struct outcome examined = TSUYU("doctor", project);
    cr_expect_eq(examined.status, 0, "%s", examined.out.ptr);
    expect_contains(examined.out.ptr, "(generated from the SDK): 32 externs, VRChat SDK 3.10.3\n");
    expect_contains(examined.out.ptr, "ok       Unity     2022.3.22f1 in ");
    expect_contains(examined.out.ptr, "ok       generate  10 assemblies give 32 externs\n");
}

static json_t *ask_about(struct peer *peer, const char *method, const char *project)
{
    return peer_response(peer, peer_request(peer, method, "{'project':%s,'query':'Lamp.level'}",
                                            json_quote(str_from(project))));
}

Test(automatic, serves_a_request_that_names_only_the_project)
{
    const char *project = install_project();
    struct peer *peer = peer_connect();
    json_t *status = ask_about(peer, "catalog/subscribe", project);
    cr_expect_str_eq(text_at(status, "result.path"), generated_file(".json"));

    write_file(scratch("staged.dll"), compiled_dll("newer/VRC.Udon.Wrapper.dll"));
    move("staged.dll", WRAPPER);
    peer_await(peer, "catalog/changed");
    json_t *answer = ask_about(peer, "udon/resolve", project);
    cr_expect_str_eq(text_at(answer, "result.selected.signature"), LEVEL_EXTERN);
}

Test(automatic, gives_way_to_the_starter_if_the_sdk_is_unusable)
{
    const char *project = install_project();
    move(WRAPPER, "aside");
    json_t *status = ask_about(peer_connect(), "catalog/status", project);
    cr_expect(json_is_true(json_at(status, "result.starter")));
    cr_expect_str_not_empty(text_at(status, "result.notice"));
}

static size_t await_diagnostics(struct peer *editor)
{
    json_t *published = peer_await(editor, "textDocument/publishDiagnostics");
    return json_array_size(json_at(published, "params.diagnostics"));
}

Test(automatic, an_open_editor_follows_the_sdk)
{
    install_project();
    struct peer *editor = editor_start(rich_capabilities);
    editor_open(editor, uri_of(scratch("My World/Assets/lamp.uasm")), level_program);
    cr_expect_eq(await_diagnostics(editor), 1);

    /* Replaced at a stroke, so that the editor never meets half a file. */
    write_file(scratch("staged.dll"), compiled_dll("newer/VRC.Udon.Wrapper.dll"));
    move("staged.dll", WRAPPER);
    while (await_diagnostics(editor) > 0)
        continue;
    editor_quit(editor);
}

Test(automatic, an_editor_is_told_why_the_sdk_is_unusable)
{
    install_project();
    move(WRAPPER, "aside");
    struct peer *editor = editor_start(rich_capabilities);
    editor_open(editor, uri_of(scratch("My World/Assets/lamp.uasm")), level_program);
    expect_contains(text_at(peer_await(editor, "window/showMessage"), "params.message"),
                    "cannot build a catalog from this project's SDK: the wrapper assembly");
    cr_expect_eq(await_diagnostics(editor), 0);

    move("aside", WRAPPER);
    cr_expect_eq(await_diagnostics(editor), 1);

    move(WRAPPER, "aside");
    expect_contains(text_at(peer_await(editor, "window/showMessage"), "params.message"),
                    "the earlier catalog still serves");
    editor_quit(editor);
}

Test(stale, an_open_editor_is_told_of_an_update)
{
    install_project();
    write_file(scratch("My World/tsuyu.json"), STR("{\"catalog\": \"api.json\"}"));
    write_file(scratch("My World/api.json"), expected_catalog());
    struct peer *editor = editor_start(rich_capabilities);
    editor_open(editor, uri_of(scratch("My World/Assets/lamp.uasm")), level_program);
    await_diagnostics(editor);
    set_sdk_version("3.11.0");
    expect_contains(
        text_at(peer_await(editor, "window/showMessage"), "params.message"),
        "SDK 3.10.3, but 3.11.0 is installed; to update it, run: tsuyu catalog generate");
    editor_quit(editor);
}

/* The notice's command goes through a real shell, in folders whose names a shell would misread. */
Test(stale, the_command_in_the_notice_mends_it)
{
    static const char *const names[] = { "My World", "わたしの世界", "it's (new) & $HOME `id`" };
    install_project();
    write_file(scratch("My World/tsuyu.json"), STR("{\"catalog\": \"api.json\"}"));
    write_file(scratch("My World/api.json"), expected_catalog());
    setenv("TSUYU", tsuyu_path(), 1);

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        set_sdk_version(text_of("3.11.%zu", i));
        move("My World", names[i]);
        struct str before, after, command;
        cr_assert(
            str_cut(TSUYU("doctor", scratch(names[i])).out, STR("run: tsuyu"), &before, &after));
        str_cut(after, STR("\n"), &command, &after);
        const char *script = text_of("\"$TSUYU\"%.*s", STR_ARG(command));
        cr_expect_eq(run_program(ARGV("/bin/sh", "-c", script), STR("")).status, 0, "%s", script);
        cr_expect_eq(TSUYU("doctor", scratch(names[i])).status, 0, "%s", script);
        move(names[i], "My World");
    }
}
