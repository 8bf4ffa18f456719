/* lsp_features_test.c: each request's answer, as a capable editor and a bare one receive it. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>

#define RANGE(line, from, to)                                                                      \
    "{'start':{'line':" #line ",'character':" #from "},'end':{'line':" #line ",'character':" #to   \
    "}}"

/* The answer's `path` holds `expected`. Both are JSON, with ' for ". */
struct exchange {
    const char *method;
    const char *after; /* the cursor stands after this text */
    const char *more;  /* further parameters */
    const char *path, *expected;
};

struct open_file {
    struct peer *peer;
    const char *uri, *text;
};

static struct open_file open_text(const char *capabilities, const char *name, const char *text)
{
    const char *uri = uri_of(text_of("%s/Assets/%s", make_world("world"), name));
    struct open_file file = { editor_start(capabilities), uri, text };
    editor_open(file.peer, uri, text);
    return file;
}

static const char *with_quotes(const char *json)
{
    while (strchr(json, '\''))
        json = replaced(json, "'", "\"");
    return json;
}

static json_t *ask(const struct open_file *file, const char *method, const char *after,
                   const char *more)
{
    int id = peer_request(file->peer, method, "{'textDocument':{'uri':'%s'},'position':%s%s%s}",
                          file->uri, position_after(file->text, after), *more ? "," : "",
                          with_quotes(more));
    return peer_response(file->peer, id);
}

static void expect_json(const json_t *value, const char *path, const char *expected)
{
    const char *found = json_dump_text(json_at(value, path));
    cr_expect(strstr(found, with_quotes(expected)), "%s: expected %s in %s", path, expected,
              json_dump_text(value));
}

static void check_exchanges(struct open_file file, const struct exchange *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *method = cases[i].method;
        method = strstr(method, "workspace/") ? method : text_of("textDocument/%s", method);
        expect_json(ask(&file, method, cases[i].after, cases[i].more), cases[i].path,
                    cases[i].expected);
    }
    editor_quit(file.peer);
}

Test(lsp_features, a_capable_editor_on_sobakasu)
{
    static const struct exchange cases[] = {
        { "completion", "hinge.set_eu", "", "result.itemDefaults.editRange",
          "{'insert':" RANGE(24, 16, 22) ",'replace':" RANGE(24, 16, 32) "}" },
        { "completion", "!state.", "'context':{'triggerKind':2}", "result.items", "'hinge'" },
        { "completion", "SPEED:", "'context':{'triggerKind':2}", "result", "'items':[]" },
        { "completion", "SPEED:", "'context':{'triggerKind':1}", "result.items", "'f32'" },
        { "hover", "= SPE", "", "result.contents", "'kind':'markdown'" },
        { "hover", "= SPE", "", "result.contents.value", "Degrees per second." },
        { "hover", "= SPE", "", "result.range", RANGE(22, 15, 20) },
        { "hover", "// A do", "", "result", "null" },
        { "signatureHelp", "angle, go", "", "result.activeParameter", "1" },
        { "signatureHelp", "angle, go", "", "result.signatures.0.parameters.0", "'label':[" },
        { "definition", "= SPE", "", "result.0.range", RANGE(4, 6, 11) },
        { "definition", "time::del", "", "result.0",
          "~/unity/time.library.sobakasu','range':" RANGE(0, 16, 26) },
        { "references", "let go", "'context':{'includeDeclaration':true}", "result.0.range",
          RANGE(21, 8, 12) },
        { "references", "let go", "'context':{'includeDeclaration':false}", "result.0.range",
          RANGE(23, 51, 55) },
        { "documentHighlight", "let go", "", "result.0", RANGE(21, 8, 12) ",'kind':3" },
        { "prepareRename", "angle, go", "", "result", RANGE(23, 51, 55) },
        { "prepareRename", "time::del", "", "error.code", "-32803" },
        { "rename", "let go", "'newName':'目標'", "result.changes",
          "{'range':" RANGE(23, 51, 55) ",'newText':'目標'}" },
        { "rename", "let go", "'newName':''", "error.code", "-32803" },
        { "documentSymbol", "", "", "result.0", "'selectionRange':" RANGE(4, 6, 11) },
        { "documentSymbol", "", "", "result.1.children.0.name", "hinge" },
        { "workspace/symbol", "", "'query':'mto'", "result.0.name", "move_towards" },
        { "workspace/symbol", "", "'query':'_interact'", "result.0.location.uri", "hide.uasm" },
        { "inlayHint", "", "'range':" RANGE(22, 0, 13), "result",
          "[{'position':{'line':22,'character':12},'label':': f32','kind':1}]" },
        { "semanticTokens/range", "", "'range':" RANGE(4, 7, 8), "result.data", "[4,6,5,11,3]" },
        { "foldingRange", "", "", "result", "{'startLine':6,'endLine':11}" },
    };
    check_exchanges(
        open_text(rich_capabilities, "door.sobakasu", world_text("Assets/door.sobakasu")), cases,
        COUNT_OF(cases));
}

Test(lsp_features, a_bare_editor_gets_plain_answers)
{
    static const struct exchange cases[] = {
        { "completion", "hinge.set_eu", "", "result.items.0.textEdit",
          "{'range':" RANGE(24, 16, 32) ",'newText':'set_euler_angles'}" },
        { "completion", "state.hinge.set_euler_angles(Vec", "", "result.items.0", "'kind':7," },
        { "hover", "= SPE", "", "result.contents", "{'kind':'plaintext','value':'const SPEED" },
        { "signatureHelp", "angle, go", "", "result.signatures.0.parameters.1",
          "{'label':'target: f32'}" },
        { "documentSymbol", "", "", "result.2", "'containerName':'state'" },
    };
    check_exchanges(open_text("{}", "door.sobakasu", world_text("Assets/door.sobakasu")), cases,
                    COUNT_OF(cases));
}

Test(lsp_features, udon_assembly)
{
    static const struct exchange cases[] = {
        { "completion", "target: %", "'context':{'triggerKind':2}", "result.items", "SystemInt32" },
        { "completion", ".__SetA", "", "result.items.0", "SetActive__SystemBoolean" },
        { "completion", "SystemVoid\"", "'context':{'triggerKind':2}", "result", "'items':[]" },
        { "hover", ".__SetA", "", "result.contents.value", "2. value: `SystemBoolean`" },
        { "definition", "PUSH, of", "", "result.0.range", RANGE(4, 4, 7) },
        { "inlayHint", "", "'range':" RANGE(11, 0, 99), "result.0.label", "value" },
    };
    check_exchanges(open_text(rich_capabilities, "hide.uasm", world_text("Assets/hide.uasm")),
                    cases, COUNT_OF(cases));
}

Test(lsp_features, a_misspelling_has_a_diagnostic_and_a_quick_fix)
{
    static const struct exchange cases[] = {
        { "codeAction", "", "'range':" RANGE(1, 25, 25), "result.0.edit",
          "[{'range':" RANGE(1, 25, 35) ",'newText':'delta_time'}]" },
        { "codeAction", "", "'range':" RANGE(0, 0, 5), "", "'result':[]" },
        { "codeAction", "", "'range':" RANGE(1, 25, 25) ",'context':{'only':['refactor']}", "",
          "'result':[]" },
    };
    struct open_file file = open_text(rich_capabilities, "a.sobakasu",
                                      "use unity::time;\r\nfunction f {/*🚪*/ time::delta_tmie; }");
    expect_json(peer_await(file.peer, "textDocument/publishDiagnostics"), "params.diagnostics",
                "[{'range':" RANGE(1, 25, 35) ",'severity':1,");
    check_exchanges(file, cases, COUNT_OF(cases));

    /* Such an editor takes only commands. */
    static const struct exchange bare = { "codeAction", "", "'range':" RANGE(0, 10, 10), "",
                                          "'result':[]" };
    check_exchanges(open_text("{}", "b.sobakasu", "const A = lgo(1);"), &bare, 1);
}

Test(lsp_features, an_import_is_added_with_the_files_line_ends)
{
    struct open_file file = open_text(rich_capabilities, "a.sobakasu",
                                      "\uFEFFuse unity::time;\r\nfunction f(t: Transf");
    json_t *list = json_at(ask(&file, "textDocument/completion", "Transf", ""), "result");
    json_t *item = item_labelled(list, "Transform");
    expect_json(item, "labelDetails.description", "unity");
    expect_json(item, "additionalTextEdits.0.newText", "use unity::Transform;");
    expect_json(item, "additionalTextEdits.0.newText", "\\r\\n");
    editor_quit(file.peer);
}

Test(lsp_features, documentation_comes_when_an_item_is_looked_at)
{
    const char *text = "use unity::mathf;\nfunction f { mathf::";
    struct open_file file = open_text(rich_capabilities, "a.sobakasu", text);
    json_t *list = json_at(ask(&file, "textDocument/completion", text, ""), "result");
    const char *item = json_dump_text(item_labelled(list, "move_towards"));
    cr_expect_null(strstr(item, "documentation"));

    const char *end = position_after(text, text);
    editor_edit(file.peer, file.uri, 2, end, end, "\"mo\"");
    json_t *resolved = peer_call(file.peer, "completionItem/resolve", "%s", item);
    expect_json(resolved, "", "'insertTextFormat':2,'textEditText':'move_towards(${1:current}, ");
    expect_json(resolved, "documentation.value", "by at most `step`");

    peer_notify(file.peer, "textDocument/didClose", "{'textDocument':{'uri':'%s'}}", file.uri);
    cr_expect_str_eq(json_dump_text(peer_call(file.peer, "completionItem/resolve", "%s", item)),
                     item);
    editor_quit(file.peer);
}

/* Whatever the edits leave in the buffer, every request is answered, and nothing leaks. */
Test(lsp_features, random_edits_are_survived)
{
    static const char *const insertions[] = { "",  ".",  "::", "(",   "}",   "\\\"",    "/*",
                                              "`", "扉", "🚪",  "\\r", "\\n", "\\u0000", "extern " };
    static const char *const methods[] = {
        "completion", "hover",          "signatureHelp", "definition",   "references",
        "codeAction", "documentSymbol", "inlayHint",     "foldingRange", "semanticTokens/full",
    };
    static const char *const names[] = { "door.sobakasu", "hide.uasm" };
    uint64_t seed = 5;
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        struct open_file file =
            open_text(rich_capabilities, names[n], world_text(text_of("Assets/%s", names[n])));
        for (int version = 2; version < 100; version++) {
            uint32_t line = random_below(&seed, 28), column = random_below(&seed, 40);
            const char *start = json_text("{'line':%u,'character':%u}", line, column);
            const char *end = json_text("{'line':%u,'character':%u}", line, column + version % 3);
            const char *inserted = insertions[random_below(&seed, COUNT_OF(insertions))];
            editor_edit(file.peer, file.uri, version, start, end, text_of("\"%s\"", inserted));
            for (size_t m = 0; m < COUNT_OF(methods); m++)
                peer_call(file.peer, text_of("textDocument/%s", methods[m]), "%s",
                          at_position(file.uri, end));
        }
        editor_quit(file.peer);
    }
}
