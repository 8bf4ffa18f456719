/* lsp_across_files_test.c: what an editor is told about files other than the one that it asks of.
 */
#include "tests/support/editor.h"

#include <criterion/criterion.h>

#define TOOLS "public function ring(times: i32) {}\npublic function alarm { ring(3); }\n"
#define BELL "use tools::ring;\nfunction press { ring(1); ring(2); }\n"
#define GONG "\uFEFF// ring\r\nuse tools;\r\nfunction /*鐘*/ strike { tools::ring(1); }\r\n"
#define OTHER "function ring {}\nfunction press { ring(); }\n"

static struct peer *peer;

static const char *uri(const char *name)
{
    return uri_of(scratch(text_of("world/%s", name)));
}

/* The library is the project's own, so it may be edited. Only the bell is open. */
static void open_project(void)
{
    write_file(scratch("world/catalog.json"), starter_json());
    write_file(scratch("world/tsuyu.json"),
               STR("{\"catalog\": \"catalog.json\", \"library\": \"lib~\"}"));
    write_file(scratch("world/lib~/prelude.library.sobakasu"), STR(""));
    write_file(scratch("world/lib~/tools.library.sobakasu"), STR(TOOLS));
    write_file(scratch("world/bell.sobakasu"), STR(BELL));
    write_file(scratch("world/gong.sobakasu"), STR(GONG));
    write_file(scratch("world/other.sobakasu"), STR(OTHER));
    peer = editor_start(rich_capabilities);
    editor_open(peer, uri("bell.sobakasu"), BELL);
}

static void quit(void)
{
    editor_quit(peer);
}

TestSuite(lsp_across_files, .init = open_project, .fini = quit);

static json_t *ask_at_ring(const char *method, const char *more)
{
    int id = peer_request(peer, text_of("textDocument/%s", method),
                          "{'textDocument':{'uri':'%s'},'position':%s%s}", uri("bell.sobakasu"),
                          position_after(BELL, "{ ri"), more);
    return peer_response(peer, id);
}

static const char *places_in(const json_t *items)
{
    struct buf out = { .arena = test_arena() };
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        const char *slash = strrchr(text_at(item, "uri"), '/');
        buf_printf(&out, "%s%.4s%s:%s", i ? " " : "", slash ? slash + 1 : "",
                   json_dump_text(json_at(item, "range.start.line")),
                   json_dump_text(json_at(item, "range.start.character")));
    }
    return buf_str(&out).ptr;
}

/* The server spells a closed file's address itself, with a drive on Windows. */
static json_t *edits_of(json_t *changes, const char *name)
{
    const char *key;
    json_t *edits;
    json_object_foreach(changes, key, edits) {
        if (str_ends_with(str_from(key), str_from(name)))
            return edits;
    }
    return NULL;
}

static json_t *next_diagnostics(const char *name)
{
    for (;;) {
        json_t *message = peer_await(peer, "textDocument/publishDiagnostics");
        if (strcmp(text_at(message, "params.uri"), uri(name)) == 0)
            return json_at(message, "params.diagnostics");
    }
}

Test(lsp_across_files, references_reach_closed_files_and_unsaved_ones)
{
    cr_expect_str_eq(places_in(json_at(ask_at_ring("references", ""), "result")),
                     "bell0:11 bell1:17 bell1:26 gong2:31 tool0:16 tool1:24");
    editor_open(peer, uri("./gong.sobakasu"), "");
    editor_open(peer, uri("new.sobakasu"), "use tools::ring;");
    json_t *found = ask_at_ring("references", ",\"context\":{\"includeDeclaration\":false}");
    cr_expect_str_eq(places_in(json_at(found, "result")),
                     "bell0:11 bell1:17 bell1:26 tool1:24 new.0:11");
}

Test(lsp_across_files, rename_changes_every_use_or_refuses)
{
    json_t *changes = json_at(ask_at_ring("rename", ",\"newName\":\"chime\""), "result.changes");
    cr_expect_eq(json_object_size(changes), 3);
    cr_expect_str_eq(places_in(edits_of(changes, "gong.sobakasu")), "2:31");
    cr_expect_str_eq(places_in(edits_of(changes, "tools.library.sobakasu")), "0:16 1:24");
    expect_contains(text_at(ask_at_ring("rename", ",\"newName\":\"press\""), "error.message"),
                    "would clash");

    write_file(scratch("world/Packages/com.vrchat.worlds/a.sobakasu"), STR("use tools::ring;"));
    expect_contains(text_at(ask_at_ring("rename", ",\"newName\":\"chime\""), "error.message"),
                    "an installed package uses this name");
}

#define HORN "use sounds::*;\nfunction honk { chime(1); }\n"

/* After the library has been listed. */
static void add_alias(void)
{
    ask_at_ring("hover", "");
    write_file(scratch("world/lib~/sounds.library.sobakasu"),
               STR("public use tools::ring as chime;"));
    write_file(scratch("world/horn.sobakasu"), STR(HORN));
}

Test(lsp_across_files, a_use_through_a_public_alias_is_a_reference_and_a_call)
{
    add_alias();
    cr_expect_str_eq(
        places_in(json_at(ask_at_ring("references", ""), "result")),
        "bell0:11 bell1:17 bell1:26 gong2:31 horn1:16 soun0:18 soun0:26 tool0:16 tool1:24");
    json_t *ring = json_at(ask_at_ring("prepareCallHierarchy", ""), "result.0");
    json_t *callers =
        peer_call(peer, "callHierarchy/incomingCalls", "{'item':%s}", json_dump_text(ring));
    cr_expect_str_eq(text_at(callers, "3.from.name"), "honk");
}

Test(lsp_across_files, a_public_alias_is_renamed_apart_from_its_original)
{
    add_alias();
    json_t *changes = json_at(ask_at_ring("rename", ",\"newName\":\"toll\""), "result.changes");
    cr_expect_str_eq(places_in(edits_of(changes, "sounds.library.sobakasu")), "0:18");
    cr_expect_null(edits_of(changes, "horn.sobakasu"));

    editor_open(peer, uri("horn.sobakasu"), HORN);
    json_t *edit = peer_call(peer, "textDocument/rename",
                             "{'textDocument':{'uri':'%s'},'position':%s,'newName':'toll'}",
                             uri("horn.sobakasu"), position_after(HORN, "{ ch"));
    changes = json_at(edit, "changes");
    cr_expect_eq(json_object_size(changes), 2);
    cr_expect_str_eq(places_in(edits_of(changes, "sounds.library.sobakasu")), "0:26");
    cr_expect_str_eq(places_in(edits_of(changes, "horn.sobakasu")), "1:16");
}

Test(lsp_across_files, rename_refuses_to_break_a_file_that_it_would_not_edit)
{
    write_file(scratch("world/lib~/notes.library.sobakasu"), STR("public const chime = 1;"));
    write_file(scratch("world/both.sobakasu"), STR("use tools::*;\nuse notes::*;"));
    expect_contains(text_at(ask_at_ring("rename", ",\"newName\":\"chime\""), "error.message"),
                    "in both.sobakasu");
}

Test(lsp_across_files, an_import_of_several_modules_functions_refers_to_each)
{
    write_file(scratch("world/lib~/tools.library.sobakasu"), STR("function ring {}\n" TOOLS));
    write_file(scratch("world/lib~/more.library.sobakasu"),
               STR("public function ring(loud: bool) {}"));
    write_file(scratch("world/lib~/pool.library.sobakasu"),
               STR("public use more::ring;\npublic use tools::ring;"));
    write_file(scratch("world/horn.sobakasu"),
               STR("use pool::ring as r;\nfunction f { r(true); r(1); }"));
    expect_contains(places_in(json_at(ask_at_ring("references", ""), "result")),
                    "horn0:10 horn0:18 horn1:22 pool1:18 tool");
    expect_contains(text_at(ask_at_ring("rename", ",\"newName\":\"toll\""), "error.message"),
                    "horn.sobakasu");
}

Test(lsp_across_files, an_unsaved_edit_of_the_library_reaches_its_importers)
{
    cr_expect_eq(json_array_size(next_diagnostics("bell.sobakasu")), 0);
    editor_open(peer, uri("lib~/tools.library.sobakasu"), "public function rang(times: i32) {}");
    expect_contains(text_at(next_diagnostics("bell.sobakasu"), "0.message"), "ring");
    peer_notify(peer, "textDocument/didClose", "{'textDocument':{'uri':'%s'}}",
                uri("lib~/tools.library.sobakasu"));
    cr_expect_eq(json_array_size(next_diagnostics("bell.sobakasu")), 0);
}

Test(lsp_across_files, a_library_outside_the_project_is_the_projects_too)
{
    write_file(scratch("near/tsuyu.json"),
               STR("{\"catalog\": \"../world/catalog.json\", \"library\": \"../far\"}"));
    write_file(scratch("far/prelude.library.sobakasu"), STR(""));
    write_file(scratch("near/gong.sobakasu"), STR(GONG));
    const char *tools = uri_of(write_file(scratch("far/tools.library.sobakasu"), STR(TOOLS)));
    editor_open(peer, uri_of(scratch("near/bell.sobakasu")), BELL);
    peer_call(peer, "textDocument/hover", "%s",
              at_position(uri_of(scratch("near/bell.sobakasu")), position_after(BELL, "u")));
    editor_open(peer, tools, TOOLS);
    json_t *edit = peer_call(peer, "textDocument/rename",
                             "{'textDocument':{'uri':'%s'},'position':%s,'newName':'chime'}", tools,
                             position_after(TOOLS, "function r"));
    cr_expect_eq(json_object_size(json_at(edit, "changes")), 3);
}

Test(lsp_across_files, calls_are_followed_both_ways)
{
    json_t *ring = json_at(ask_at_ring("prepareCallHierarchy", ""), "result.0");
    expect_contains(text_at(ring, "uri"), "/tools.library.sobakasu");
    json_t *callers =
        peer_call(peer, "callHierarchy/incomingCalls", "{'item':%s}", json_dump_text(ring));
    cr_assert_eq(json_array_size(callers), 3, "%s", json_dump_text(callers));
    cr_expect_str_eq(text_at(callers, "0.from.name"), "alarm");
    cr_expect_str_eq(text_at(callers, "1.from.name"), "press");
    cr_expect_eq(json_array_size(json_at(callers, "1.fromRanges")), 2);

    json_t *callees = peer_call(peer, "callHierarchy/outgoingCalls", "{'item':%s}",
                                json_dump_text(json_at(callers, "2.from")));
    cr_assert_eq(json_array_size(callees), 1);
    cr_expect(json_equal(json_at(callees, "0.to"), ring));
    cr_expect_eq(json_integer_value(json_at(callees, "0.fromRanges.0.start.character")), 31);
}
