/* sobakasu_thorough_test.c: no part of a file is passed over in silence, however long or odd. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>

Test(sobakasu_thorough, a_slip_is_found_beside_a_great_deal_of_code)
{
    static const struct {
        const char *before, *part, *after, *code;
        int copies;
    } cases[] = {
        { "", "let a = 1; ", "typo", "[SBK2002]", 2000 },
        { "(extern UnityEngine.Time.time)", " + 1.0", "", "[denied]", 299 },
    };
    const char *path = text_of("%s/Assets/long.sobakasu", make_world("world"));
    write_file(scratch("world/tsuyu.json"), STR("{\"deny\": [\"UnityEngine.Time\"]}"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf text = { .arena = test_arena() };
        buf_printf(&text, "function f { %s", cases[i].before);
        for (int k = 0; k < cases[i].copies; k++)
            buf_puts(&text, cases[i].part);
        buf_printf(&text, "%s; }\n", cases[i].after);
        expect_contains(TSUYU("check", write_file(path, buf_str(&text))).out.ptr, cases[i].code);
    }
}

Test(sobakasu_thorough, a_rename_leaves_no_use_behind_in_a_loop_that_does_not_parse)
{
    const char *uri = uri_of(text_of("%s/Assets/loop.sobakasu", make_world("world")));
    const char *text = "const K = 3;\nfunction f() { for i in 0..K { K; } }\n";
    struct peer *peer = editor_start("{}");
    editor_open(peer, uri, text);
    int id = peer_request(peer, "textDocument/rename",
                          "{'textDocument':{'uri':'%s'},'position':%s,'newName':'Z'}", uri,
                          position_after(text, "const K"));
    json_t *reply = peer_response(peer, id);
    size_t edits = json_array_size(json_object_get(json_at(reply, "result.changes"), uri));
    cr_expect(edits == 3 || strstr(text_at(reply, "error.message"), "an error hides"), "%s",
              json_dump_text(reply));
    editor_quit(peer);
}
