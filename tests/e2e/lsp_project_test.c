/* lsp_project_test.c: finding a file's project with no set-up, and following it as it changes. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <stdio.h>

static const char *open_asset(struct peer *peer, const char *world, const char *name)
{
    const char *uri = uri_of(text_of("%s/Assets/%s", world, name));
    editor_open(peer, uri, world_text(text_of("Assets/%s", name)));
    return uri;
}

static json_t *next_diagnostics(struct peer *peer)
{
    return json_at(peer_await(peer, "textDocument/publishDiagnostics"), "params.diagnostics");
}

/* The same list may be published twice, so this waits for the first one of that length. */
static json_t *await_diagnostics(struct peer *peer, size_t count)
{
    for (;;) {
        json_t *list = next_diagnostics(peer);
        if (json_array_size(list) == count)
            return list;
    }
}

static const char *next_message(struct peer *peer)
{
    return text_at(peer_await(peer, "window/showMessage"), "params.message");
}

static void quit_expecting_no_message(struct peer *peer)
{
    editor_quit(peer);
    for (size_t i = 0; i < peer->unclaimed.count; i++)
        cr_expect_str_neq(text_at(peer->unclaimed.items[i], "method"), "window/showMessage", "%s",
                          json_dump_text(peer->unclaimed.items[i]));
}

/* In one step, so that the server never sees half of it. */
static void save(const char *path, const char *content)
{
    cr_assert_eq(rename(write_file(scratch("saving"), str_from(content)), path), 0);
}

static const char *catalog_without_set_active(void)
{
    const char *json = starter_json().ptr;
    while (strstr(json, "SetActive"))
        json = replaced(json, "SetActive", "SetAlive");
    return json;
}

Test(lsp_project, a_new_catalog_is_taken_up_with_progress)
{
    const char *world = make_world("world");
    struct peer *peer = editor_start(rich_capabilities);
    open_asset(peer, world, "hide.uasm");
    cr_expect_eq(json_array_size(next_diagnostics(peer)), 0);
    peer->unclaimed.count = 0;

    save(text_of("%s/" WORLD_CATALOG, world), catalog_without_set_active());
    expect_contains(text_at(await_diagnostics(peer, 1), "0.message"), "SetActive");
    json_t *offer = peer_await(peer, "window/workDoneProgress/create");
    const char *token = json_dump_text(json_at(offer, "params.token"));
    for (size_t i = 0; i < peer->unclaimed.count; i++)
        cr_expect_str_neq(text_at(peer->unclaimed.items[i], "method"), "$/progress");
    peer_send(peer, str_from(json_text("{'jsonrpc':'2.0','id':%s,'result':null}",
                                       json_dump_text(json_at(offer, "id")))));
    for (int i = 0; i < 2; i++) {
        json_t *progress = peer_await(peer, "$/progress");
        cr_expect_str_eq(json_dump_text(json_at(progress, "params.token")), token);
        cr_expect_str_eq(text_at(progress, "params.value.kind"), i ? "end" : "begin");
    }
    peer_await(peer, "workspace/inlayHint/refresh");
    quit_expecting_no_message(peer);
}

Test(lsp_project, a_symbol_search_follows_files_that_are_not_open)
{
    const char *world = make_world("world"), *path = text_of("%s/Assets/other.sobakasu", world);
    struct peer *peer = editor_start("{}");
    open_asset(peer, world, "hide.uasm");
    for (int i = 0; i < 3; i++) {
        save(path, text_of("const ZEBRA%d = 1;", i));
        json_t *found = peer_call(peer, "workspace/symbol", "{'query':'ZEBRA'}");
        cr_assert_eq(json_array_size(found), 1);
        cr_expect_str_eq(text_at(found, "0.name"), text_of("ZEBRA%d", i));
    }
    cr_assert_eq(remove(path), 0);
    cr_expect_eq(json_array_size(peer_call(peer, "workspace/symbol", "{'query':'ZEBRA'}")), 0);
    editor_quit(peer);
}

Test(lsp_project, a_symbol_search_needs_no_open_file)
{
    const char *world = make_world("world");
    struct peer *peer = peer_spawn(ARGV("lsp"));
    peer_call(peer, "initialize", "{'capabilities':{},'workspaceFolders':[{'uri':'%s'}]}",
              uri_of(world));
    cr_expect_str_eq(text_at(peer_call(peer, "workspace/symbol", "{'query':'hinge'}"), "0.name"),
                     "hinge");
    editor_quit(peer);
}

Test(lsp_project, a_broken_catalog_is_told_while_the_last_good_one_serves)
{
    const char *world = make_world("world"), *catalog = text_of("%s/" WORLD_CATALOG, world);
    struct peer *peer = editor_start("{}");
    const char *uri = open_asset(peer, world, "hide.uasm");
    next_diagnostics(peer);

    write_file(catalog, str_slice(starter_json(), 0, 1000));
    expect_contains(next_message(peer), "tsuyu: The catalog cannot be read; the last good catalog");
    json_t *project = peer_call(peer, "tsuyu/project", "{'uri':'%s'}", uri);
    cr_expect_str_eq(text_at(project, "catalog"), catalog);
    expect_contains(text_at(project, "problem"), "udon-api-catalog.json");

    write_file(catalog, str_from(catalog_without_set_active()));
    await_diagnostics(peer, 1);
    cr_expect_null(json_at(peer_call(peer, "tsuyu/project", "{'uri':'%s'}", uri), "problem"));
    quit_expecting_no_message(peer);
}

Test(lsp_project, the_library_reloads)
{
    const char *world = make_world("world"), *module = WORLD_LIBRARY "unity/time.library.sobakasu";
    struct peer *peer = editor_start("{}");
    open_asset(peer, world, "door.sobakasu");
    cr_expect_eq(json_array_size(next_diagnostics(peer)), 0);

    save(text_of("%s/%s", world, module), replaced(world_text(module), "delta_time", "frame_time"));
    expect_contains(text_at(await_diagnostics(peer, 1), "0.message"), "delta_time");
    quit_expecting_no_message(peer);
}

Test(lsp_project, tsuyu_json_reloads)
{
    const char *world = make_world("world"), *config = text_of("%s/tsuyu.json", world);
    struct peer *peer = editor_start("{}");
    open_asset(peer, world, "hide.uasm");
    cr_expect_eq(json_array_size(next_diagnostics(peer)), 0);

    save(config, json_text("{'deny':['UnityEngine.GameObject.SetActive','No.Such']}"));
    cr_expect_str_eq(text_at(await_diagnostics(peer, 1), "0.code"), "denied");
    expect_contains(next_message(peer), "No.Such");

    save(config, json_text("{'deny':['UnityEngine.GameObject'],'[a](command:b)':1}"));
    expect_contains(next_message(peer), "[a] (command:b)");

    save(config, "{ \"deny\": ");
    expect_contains(next_message(peer), "tsuyu.json");
    cr_assert_eq(remove(config), 0);
    await_diagnostics(peer, 0);
    quit_expecting_no_message(peer);
}

Test(lsp_project, projects_never_mix)
{
    const char *old = make_world("old world"), *new = make_world("新しい");
    save(text_of("%s/" WORLD_CATALOG, new), catalog_without_set_active());
    struct peer *peer = editor_start("{}");
    open_asset(peer, old, "hide.uasm");
    cr_expect_eq(json_array_size(next_diagnostics(peer)), 0);

    const char *uri = open_asset(peer, new, "hide.uasm");
    cr_expect_eq(json_array_size(next_diagnostics(peer)), 1);
    peer_notify(peer, "textDocument/didClose", "{'textDocument':{'uri':'%s'}}", uri);
    cr_expect_eq(json_array_size(next_diagnostics(peer)), 0);
    quit_expecting_no_message(peer);
}

Test(lsp_project, without_a_project_there_is_one_message_and_the_rest_works)
{
    struct peer *peer = editor_start("{}");
    const char *uri = open_asset(peer, scratch("bare"), "door.sobakasu");
    expect_contains(next_message(peer), "no Udon API catalog or standard library");
    cr_expect_eq(json_array_size(next_diagnostics(peer)), 0);
    const char *place = position_after(world_text("Assets/door.sobakasu"), "!state.");
    cr_expect(item_labelled(
        peer_call(peer, "textDocument/completion", "%s", at_position(uri, place)), "hinge"));

    editor_open(peer, "untitled:1.sobakasu", "const = 1;");
    cr_expect_eq(json_array_size(next_diagnostics(peer)), 1);
    quit_expecting_no_message(peer);
}

Test(lsp_project, a_catalog_that_appears_later_is_found)
{
    const char *world = make_world("world"), *catalog = text_of("%s/" WORLD_CATALOG, world);
    cr_assert_eq(remove(catalog), 0);
    struct peer *peer = editor_start("{}");
    const char *uri = open_asset(peer, world, "hide.uasm");
    expect_contains(next_message(peer), "tsuyu catalog generate");
    json_t *project = peer_call(peer, "tsuyu/project", "{'uri':'%s'}", uri);
    cr_expect(json_is_null(json_at(project, "catalog")));
    cr_expect_str_eq(text_at(project, "catalogHome"), catalog);

    save(catalog, catalog_without_set_active());
    await_diagnostics(peer, 1);
    quit_expecting_no_message(peer);
}

Test(lsp_project, a_stale_catalog_is_told_once)
{
    const char *world = make_world("world");
    struct peer *peer = editor_start("{}");
    open_asset(peer, world, "hide.uasm");
    next_diagnostics(peer);

    write_file(text_of("%s/Packages/com.vrchat.worlds/package.json", world),
               str_from(json_text("{'name':'com.vrchat.worlds','version':'9.9.9'}")));
    const char *message = next_message(peer);
    expect_contains(message, "9.9.9");
    expect_contains(message, "tsuyu catalog generate");
    open_asset(peer, world, "door.sobakasu");
    quit_expecting_no_message(peer);
}

Test(lsp_project, a_file_in_shift_jis_has_one_error_until_it_is_saved_as_utf8)
{
    const char *path = text_of("%s/Assets/old.sobakasu", make_world("world"));
    write_file(path, STR("\nconst \x94\xE0 = 1;\n"));
    struct peer *peer = editor_start("{}");
    editor_open(peer, uri_of(path), "\nconst \uFFFD\uFFFD = 1;\n");
    json_t *list = next_diagnostics(peer);
    cr_expect_eq(json_array_size(list), 1);
    expect_contains(text_at(list, "0.message"), "not UTF-8");
    cr_expect_eq(json_integer_value(json_at(list, "0.range.start.line")), 1);

    write_file(path, STR("const 扉 = 1;"));
    peer_notify(peer, "textDocument/didChange",
                "{'textDocument':{'uri':'%s','version':2},'contentChanges':[{'text':'%s'}]}",
                uri_of(path), read_file(path).ptr);
    peer_notify(peer, "textDocument/didSave", "{'textDocument':{'uri':'%s'}}", uri_of(path));
    await_diagnostics(peer, 0);
    editor_quit(peer);
}
