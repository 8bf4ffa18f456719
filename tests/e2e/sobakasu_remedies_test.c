/* sobakasu_remedies_test.c: an author who gets a call wrong, or is about to write one, is shown
 * what it takes. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>

#define WITH_OBJECT(code) "use unity::GameObject;\nfunction f(go: GameObject) { " code " }\n"

Test(sobakasu_remedies, come_with_the_error)
{
    static const struct {
        const char *text, *message, *fix;
    } cases[] = {
        { WITH_OBJECT("go.set_active();"), "set_active(value: bool)", "" },
        { WITH_OBJECT("extern UnityEngine.Mathf.Abs(go);"), "Mathf.Abs(i32 value)", "" },
        { WITH_OBJECT("extern UnityEngine.Time.time();"), "it is a property", "'()'" },
        { "state { n = 0; }\nbehavior { on start { state.n = 1; } }\n", "first parameter",
          "'state'" },
    };
    const char *path = text_of("%s/Assets/slip.sobakasu", make_world("world"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *report =
            json_of(TSUYU("check", "--json", write_file(path, str_from(cases[i].text))).out);
        expect_contains(text_at(report, "diagnostics.0.message"), cases[i].message);
        expect_contains(text_at(report, "diagnostics.0.fixes.0.title"), cases[i].fix);
    }
}

Test(sobakasu_remedies, a_guess_that_would_bring_another_error_is_not_offered)
{
    const char *text = "function f(speed: f32, steed: bool) -> f32 { sleed }\n";
    const char *path = text_of("%s/Assets/guess.sobakasu", make_world("world"));
    json_t *report = json_of(TSUYU("check", "--json", write_file(path, str_from(text))).out);
    cr_expect_eq(json_array_size(json_at(report, "diagnostics.0.fixes")), 1);

    struct peer *peer = editor_start(rich_capabilities);
    editor_open(peer, uri_of(path), text);
    json_t *actions =
        peer_call(peer, "textDocument/codeAction", "{'textDocument':{'uri':'%s'}}", uri_of(path));
    cr_expect_eq(json_array_size(actions), 1);
    cr_expect_str_eq(text_at(actions, "0.title"), "Change to 'speed'");
    editor_quit(peer);
}

Test(sobakasu_remedies, accepting_a_call_opens_signature_help)
{
    const char *uri = uri_of(text_of("%s/Assets/call.sobakasu", make_world("world")));
    const char *text = WITH_OBJECT("go.");
    struct peer *peer = peer_spawn(ARGV("lsp"));
    peer_call(peer, "initialize",
              "{'capabilities':%s,'initializationOptions':{'triggerParameterHints':true}}",
              rich_capabilities);
    editor_open(peer, uri, text);
    json_t *list = peer_call(peer, "textDocument/completion", "%s",
                             at_position(uri, position_after(text, "go.")));
    cr_assert(item_labelled(list, "set_active") && item_labelled(list, "active_self"));
    cr_expect_str_eq(text_at(item_labelled(list, "set_active"), "command.command"),
                     "editor.action.triggerParameterHints");
    cr_expect_null(json_at(item_labelled(list, "active_self"), "command"));
    editor_quit(peer);
}
