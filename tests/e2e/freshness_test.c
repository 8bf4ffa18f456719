/* freshness_test.c: whatever happens to a project's files, every front answers as a fresh command
 * would, or says why it does not. */
#include "project/packages.h"
#include "project/project.h"
#include "protocol/message.h"
#include "tests/support/door.h"
#include "tests/support/editor.h"
#include "tests/support/fronts.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <unistd.h>

#define EMBEDDED "world/Packages/" SOBAKASU_PACKAGE
#define CACHED "world/Library/PackageCache/" SOBAKASU_PACKAGE "@"
#define DOOR_OPEN "TestDoor.__Open__SystemInt32"

static unsigned serial;

static void put(const char *relative, const char *content)
{
    write_file(scratch(relative), str_from(double_quoted(content)));
}

/* Each has content of its own, and tells which by its SDK's version. */
static void put_catalog(const char *relative)
{
    const char *json = replaced(door_catalog("Open").ptr, "3.10.3", text_of("3.0.%u", ++serial));
    write_file(scratch(relative), str_from(json));
}

static void put_package(const char *folder)
{
    put(text_of("%s/package.json", folder), "{'name':'" SOBAKASU_PACKAGE "'}");
    put_catalog(text_of("%s/" SOBAKASU_CATALOG, folder));
}

static void take_away(const char *relative)
{
    rename(scratch(relative), scratch(text_of("taken%u", ++serial)));
}

static struct fronts start_world(void)
{
    put("world/Assets/Door/readme.txt", "");
    put("world/ProjectSettings/readme.txt", "");
    put_package(CACHED "1");
    return (struct fronts){ scratch("world/Assets/Door"),
                            "Test.Door.Open()",
                            DOOR_OPEN,
                            "SystemInt32",
                            peer_connect(),
                            editor_start("{}") };
}

static const char *change_settings(uint64_t *seed)
{
    static const char *const paths[] = { "world/tsuyu.json", "world/Assets/tsuyu.json" };
    static const char *const contents[] = {
        "{}",        "{'deny':['Test.Door']}", "{'deny':['Test.Doom']}", "{'catalog':'own.json'}",
        "{'deny':[",
    };
    const char *path = paths[random_below(seed, COUNT_OF(paths))];
    uint32_t choice = random_below(seed, COUNT_OF(contents) + 3);
    if (choice != 1 || !os_kind_of(scratch(path))) /* sometimes it is written in place */
        take_away(path);
    if (choice < COUNT_OF(contents))
        put(path, contents[choice]);
    else if (choice == COUNT_OF(contents))
        cr_assert_eq(symlink("gone", scratch(path)), 0);
    return text_of("%s becomes choice %u", path, choice);
}

static const char *change_package(uint64_t *seed)
{
    static const char *const folders[] = { EMBEDDED, "world/Packages/Sobakasu", "checkout",
                                           CACHED "1", CACHED "2" };
    const char *folder = folders[random_below(seed, COUNT_OF(folders))];
    const char *catalog = text_of("%s/" SOBAKASU_CATALOG, folder);
    uint32_t choice = random_below(seed, 6);
    if (choice < 2)
        put_package(folder);
    else if (choice < 4)
        take_away(folder);
    else if (choice == 4)
        take_away(catalog);
    else
        put(catalog, "{");
    return text_of("%s gets change %u", folder, choice);
}

static const char *change_something(uint64_t *seed)
{
    switch (random_below(seed, 8)) {
    case 0:
        put_catalog(random_below(seed, 2) ? "world/own.json" : "world/Assets/own.json");
        return "a named catalog is written";
    case 1:
        put("world/Packages/manifest.json", random_below(seed, 2)
                                                ? "{'dependencies':{'" SOBAKASU_PACKAGE
                                                  "':'file:../../checkout'}}"
                                                : "{}");
        return "the manifest is written";
    case 2:
    case 3:
    case 4:
        return change_settings(seed);
    default:
        return change_package(seed);
    }
}

/* While a stamp is too recent to trust, a project is simply read again, which proves little. */
static void await_trusted_stamps(void)
{
    const char *path = write_file(scratch("clock"), STR(""));
    for (struct os_stamp stamp; os_look(path, &stamp) && stamp.is_recent;)
        usleep(10 * 1000);
}

static void follow_changes(struct fronts fronts, uint64_t seed)
{
    enum { STEPS = 24 };
    struct buf story = { .arena = test_arena() };
    for (int step = 0; step < STEPS; step++) {
        if (step % 2) {
            await_trusted_stamps();
            fronts_disagreement(&fronts);
        }
        buf_printf(&story, "%s\n", change_something(&seed));
        const char *fault = fronts_disagreement(&fronts);
        cr_assert_null(fault, "%s, after:\n%s", fault, buf_str(&story).ptr);
    }
}

Test(freshness, holds_through_seeded_changes)
{
    struct fronts fronts = start_world();
    follow_changes(fronts, 1);
    editor_quit(fronts.editor);
}

/* Here the editor is on the socket, so it runs on a worker and shares the daemon's projects. */
Test(freshness, holds_through_other_changes)
{
    struct fronts fronts = start_world();
    editor_quit(fronts.editor);
    fronts.editor = peer_connect();
    editor_initialize(fronts.editor, rich_capabilities);
    follow_changes(fronts, 2);
}

static json_t *resolve_in(const struct fronts *fronts)
{
    return peer_call(fronts->socket, "udon/resolve", "{'project':'%s','query':'%s'}",
                     fronts->folder, fronts->query);
}

Test(freshness, settings_that_appear_above_the_named_folder_apply)
{
    struct fronts fronts = start_world();
    cr_expect_str_eq(text_at(resolve_in(&fronts), "selected.signature"), DOOR_OPEN);
    put("world/tsuyu.json", "{'deny':['Test.Door']}");
    cr_expect_str_eq(text_at(resolve_in(&fronts), "diagnostics.0.code"), "denied");
}

Test(freshness, a_newer_package_beside_the_old_one_serves)
{
    struct fronts fronts = start_world();
    static const char *const folders[] = { CACHED "2", EMBEDDED };
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        await_trusted_stamps();
        resolve_in(&fronts);
        put_package(folders[i]);
        json_t *status =
            peer_call(fronts.socket, "catalog/status", "{'project':'%s'}", fronts.folder);
        expect_contains(text_at(status, "path"), folders[i]);
    }
}

Test(freshness, a_pin_holds_under_any_name_of_its_file)
{
    struct peer *peer = peer_connect();
    const char *path = write_door("w/c.json", "Open");
    cr_assert(!symlink("c.json", scratch("w/link.json")) && !symlink("w", scratch("alias")));
    peer_call(peer, "catalog/pin", "{'catalog':'%s'}", path);
    write_door("w/c.json", "Shut");
    static const char *const names[] = { "w/./c.json", "w//c.json", "w/../w/c.json", "w/link.json",
                                         "alias/c.json" };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect(has_door(peer, text_of("%s/%s", scratch(""), names[i]), "Open"), "%s", names[i]);
    json_t *result = peer_call(peer, "catalog/release", "{'catalog':'%s'}", scratch("w/link.json"));
    cr_expect(json_is_true(json_at(result, "released")));
    cr_expect(has_door(peer, path, "Shut"));
}

Test(freshness, a_deleted_catalog_stays_in_use_under_an_editor)
{
    const char *world = make_world("world"), *uri = uri_of(text_of("%s/Assets/a.uasm", world));
    const char *broken = replaced(world_text("Assets/hide.uasm"), "SetActive", "SetAlive");
    struct peer *editor = editor_start("{}");
    peer_call(editor, "tsuyu/project", "{'uri':'%s'}", uri);
    take_away("world/" WORLD_CATALOG);
    editor_open(editor, uri, broken);
    json_t *published = peer_await(editor, "textDocument/publishDiagnostics");
    expect_contains(text_at(published, "params.diagnostics.0.message"), "SetAlive");
    expect_contains(text_at(peer_await(editor, "window/showMessage"), "params.message"),
                    "last good");
    editor_quit(editor);
    for (size_t i = 0; i < editor->unclaimed.count; i++)
        cr_expect_str_neq(text_at(editor->unclaimed.items[i], "method"), "window/showMessage");
}

Test(freshness, settings_that_have_no_effect_are_named)
{
    static const char *const strays[] = { "tsuyu.json", "world/tsuyu.json.txt", "world/Tsuyu.json",
                                          "world/Assets/tsuyu.JSON" };
    const char *world = make_world("world");
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        put(strays[i], "{}");
        const char *notice = text_of("%s is ignored", scratch(strays[i]));
        expect_contains(TSUYU("check", text_of("%s/Assets", world)).err.ptr, notice);
        expect_contains(TSUYU("doctor", text_of("%s/Assets", world)).out.ptr, notice);
        take_away(strays[i]);
    }
}

Test(freshness, a_sobakasu_without_a_library_is_not_called_missing)
{
    put("world/Packages/Sobakasu/package.json",
        "{'name':'" SOBAKASU_PACKAGE "','version':'0.0.4'}");
    struct outcome outcome = TSUYU("doctor", scratch("world"));
    expect_contains(outcome.out.ptr, "Packages/Sobakasu has no StandardLibrary~");
    cr_expect_null(strstr(outcome.out.ptr, "install Sobakasu"));

    struct peer *editor = editor_start("{}");
    json_t *project = peer_call(editor, "tsuyu/project", "{'uri':'%s'}", uri_of(scratch("world")));
    cr_expect(json_is_null(json_at(project, "catalogHome")));
    editor_quit(editor);
}
