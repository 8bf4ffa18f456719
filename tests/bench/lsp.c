/* lsp.c: the language server beside clangd on the same API, and the speed of `check`. */
#include "tests/bench/bench.h"
#include "tests/bench/lsp_world.h"
#include "tests/support/editor.h"

#include <signal.h>
#include <stdlib.h>

enum { SMALL_LINES = 50, LARGE_LINES = 5000 };
enum { CHECKED_FILES = 100, SEARCHED_FILES = 1000 };

/* A file, and a place in it where typing `letter` or deleting it again completes to `wanted`. */
struct scene {
    const char *const *server;
    const char *uri, *text;
    const char *before, *letter, *wanted;
};

/* Repeats `unit`, with a new number for each @ in it, until the whole has that many lines. */
static const char *grown(const char *head, const char *unit, const char *tail, size_t lines)
{
    struct buf text = { .arena = test_arena() };
    buf_puts(&text, head);
    size_t count = count_lines(head) + count_lines(tail);
    for (size_t number = 0; count < lines; number++, count += count_lines(unit)) {
        for (const char *c = unit; *c; c++) {
            if (*c == '@')
                buf_put_uint(&text, number);
            else
                buf_putc(&text, *c);
        }
    }
    buf_puts(&text, tail);
    return buf_str(&text).ptr;
}

static const char *script(size_t lines, const char *last_statement)
{
    const char *door = world_text("Assets/door.sobakasu");
    const char *head = replaced(door, "0.0));\n  }\n}\n", "0.0));\n  }\n");
    return grown(head,
                 "\n  /// Turns one step toward the goal.\n"
                 "  function turn_@(state, goal: f32) -> bool {\n"
                 "    let step = SPEED * time::delta_time;\n"
                 "    state.angle = mathf::move_towards(state.angle, goal, step);\n"
                 "    if state.angle < goal {\n"
                 "      state.hinge.set_euler_angles(Vector3::new(0.0, state.angle, 0.0));\n"
                 "    }\n"
                 "    state.sign.active_self\n"
                 "  }\n",
                 text_of("\n  on start(state) {\n    %s\n  }\n}\n", last_statement), lines);
}

static const char *assembly(size_t lines, const char *last_instruction)
{
    const char *hide = world_text("Assets/hide.uasm");
    return grown(
        replaced(hide, ".code_end\n", ""),
        "    hide_@:\n"
        "        PUSH, target\n"
        "        PUSH, off\n"
        "        EXTERN, \"UnityEngineGameObject.__get_activeSelf__SystemBoolean\"\n"
        "        PUSH, off\n"
        "        JUMP_IF_FALSE, hide_@\n"
        "        PUSH, target\n"
        "        PUSH, off\n"
        "        EXTERN, \"UnityEngineGameObject.__SetActive__SystemBoolean__SystemVoid\"\n",
        text_of("        %s\n.code_end\n", last_instruction), lines);
}

static const char *cpp_source(void)
{
    return grown("#include \"udon.h\"\n",
                 "\nvoid turn_@(UnityEngineTransform &t, UnityEngineGameObject &sign) {\n"
                 "  t.set_euler_angles_(UnityEngineVector3::up_());\n"
                 "  sign.set_active_(sign.active_self_());\n"
                 "}\n",
                 "\nvoid start(UnityEngineTransform &hinge) {\n  hinge.\n}\n", SMALL_LINES);
}

/* The clock stops when the answer has arrived, before it is parsed. */
static json_t *timed_response(struct peer *peer, int id, double start, samples *times)
{
    for (;;) {
        struct str body = peer_receive_text(peer);
        double elapsed = now_seconds() - start;
        json_t *message = json_of(body);
        if (json_at(message, "method") || json_integer_value(json_at(message, "id")) != id)
            continue;
        vec_push(test_arena(), times, elapsed);
        return json_at(message, "result");
    }
}

static void complete(struct peer *peer, const struct scene *scene, const char *position,
                     double start, samples *times)
{
    int id = peer_request(peer, "textDocument/completion", "%s", at_position(scene->uri, position));
    const char *list = json_dump_text(timed_response(peer, id, start, times));
    if (!strstr(list, scene->wanted))
        die("%s did not offer %s: %.500s", scene->server[0], scene->wanted, list);
}

static struct peer *launch(const struct scene *scene, samples *times)
{
    const char *position = position_after(scene->text, scene->before);
    double start = now_seconds();
    struct peer *peer = peer_spawn_program(scene->server);
    editor_initialize(peer, rich_capabilities);
    editor_open(peer, scene->uri, scene->text);
    complete(peer, scene, position, start, times);
    return peer;
}

static void stop(struct peer *peer)
{
    kill(peer->pid, SIGKILL);
    wait_for_exit(peer->pid);
    peer_close(peer);
}

struct typing {
    samples launches, keystrokes;
    double peak_megabytes;
};

static struct typing type_in(const struct scene *scene, int launches, int keystrokes)
{
    struct typing result = { 0 };
    while (--launches > 0)
        stop(launch(scene, &result.launches));
    struct peer *peer = launch(scene, &result.launches);

    const char *typed = text_of("%s%s", scene->before, scene->letter);
    const char *here = position_after(scene->text, scene->before);
    const char *next = position_after(replaced(scene->text, scene->before, typed), typed);
    const char *letter = json_quote(str_from(scene->letter));
    for (int i = 0; i < keystrokes; i++) {
        bool deletes = i % 2;
        double start = now_seconds();
        editor_edit(peer, scene->uri, i + 2, here, deletes ? next : here,
                    deletes ? "\"\"" : letter);
        complete(peer, scene, deletes ? here : next, start, &result.keystrokes);
    }
    result.peak_megabytes = memory_megabytes(peer->pid, "VmHWM");
    stop(peer);
    return result;
}

static void report_ratio(const char *what, samples *ours, samples *theirs)
{
    report_target(what, median(theirs) / median(ours), "x", AT_LEAST, 10,
                  text_of("%s (p99 %s) against clangd's %s (p99 %s)", duration_text(median(ours)),
                          duration_text(percentile(ours, 99)), duration_text(median(theirs)),
                          duration_text(percentile(theirs, 99))));
}

static void compare_with_clangd(const struct scene *scene, const char *assets)
{
    /* Left to itself, clangd answers from the file's words until it has parsed the header. */
    const struct scene cpp = {
        ARGV("clangd", "--completion-parse=always", "--background-index=false", "--log=error"),
        uri_of(text_of("%s/door.cpp", assets)),
        cpp_source(),
        "  hinge.",
        "l",
        "local_position",
    };
    struct typing ours = type_in(scene, 40, 400), theirs = type_in(&cpp, 5, 100);
    report_ratio("launch to first list", &ours.launches, &theirs.launches);
    report_ratio("edit plus completion, 50 lines", &ours.keystrokes, &theirs.keystrokes);
    report_target(
        "peak memory", theirs.peak_megabytes / ours.peak_megabytes, "x less", AT_LEAST, 5,
        text_of("%.1f MB against clangd's %.1f MB", ours.peak_megabytes, theirs.peak_megabytes));
}

/* With an empty cache, so the list waits for the catalog to be compiled. */
static void report_first_launch(const struct scene *scene)
{
    samples times = { 0 };
    for (int i = 0; i < 3; i++) {
        setenv("TSUYU_CACHE_DIR", scratch(text_of("empty-cache-%d", i)), 1);
        stop(launch(scene, &times));
    }
    setenv("TSUYU_CACHE_DIR", scratch("cache"), 1);
    report_times("launch to first list, the first time for a catalog", &times);
}

static void report_keystrokes(const char *what, const struct scene *scene)
{
    struct typing typing = type_in(scene, 1, 100);
    report_target(what, median(&typing.keystrokes) * 1e3, " ms", AT_MOST, 5,
                  text_of("p99 %s; first list after %s; peak %.1f MB",
                          duration_text(percentile(&typing.keystrokes, 99)),
                          duration_text(median(&typing.launches)), typing.peak_megabytes));
}

static int ask_for_fixes(struct peer *peer, const char *uri, const char *position)
{
    return peer_request(peer, "textDocument/codeAction",
                        "{'textDocument':{'uri':'%s'},'range':{'start':%s,'end':%s}}", uri,
                        position, position);
}

/* Published diagnostics wait for a pause in the typing. Asking for quick fixes finds them at once,
 * and asking at the error also tries its fix. */
static void report_diagnostics(const char *const *server, const char *uri)
{
    const char *text = script(LARGE_LINES, "state.open = false;");
    const char *here = position_after(text, "state.open = false");
    const char *next = position_after(text, "state.open = false;");
    struct peer *peer = peer_spawn_program(server);
    editor_initialize(peer, rich_capabilities);
    editor_open(peer, uri, text);
    const char *top = position_after(text, "");
    samples times = { 0 }, with_trial = { 0 };
    for (int i = 0; i < 100; i++) {
        bool breaks = i % 2 == 0;
        double start = now_seconds();
        editor_edit(peer, uri, i + 2, here, breaks ? next : here, breaks ? "\"\"" : "\";\"");
        timed_response(peer, ask_for_fixes(peer, uri, top), start, &times);
        start = now_seconds();
        json_t *fixes = timed_response(peer, ask_for_fixes(peer, uri, here), start,
                                       breaks ? &with_trial : &(samples){ 0 });
        if ((json_array_size(fixes) > 0) != breaks)
            die("the missing semicolon was not followed");
    }
    report_target("edit plus diagnostics, 5,000 lines of Sobakasu", median(&times) * 1e3, " ms",
                  AT_MOST, 2, text_of("p99 %s", duration_text(percentile(&times, 99))));
    report_times("a quick fix there, with its trial", &with_trial);
    stop(peer);
}

static void expect_answer(const char *method, const json_t *answer)
{
    if (!json_array_size(answer) && !json_object_size(answer))
        die("%s gave nothing", method);
}

/* Each request that an editor can make, on a large file whose layout and last `;` need mending. */
static void use_every_feature(struct peer *peer, const char *uri)
{
    static const char *const requests[][2] = {
        { "hover", "mathf::move_" },
        { "signatureHelp", "move_towards(" },
        { "definition", "mathf::move_" },
        { "typeDefinition", "state.hin" },
        { "references", "mathf::move_" },
        { "documentHighlight", "state.ang" },
        { "prepareRename", "state.ang" },
        { "rename", "state.ang" },
        { "documentSymbol", "" },
        { "foldingRange", "" },
        { "semanticTokens/full", "" },
        { "inlayHint", "" },
        { "formatting", "" },
        { "completion", "    let step = " },
        { "prepareCallHierarchy", "mathf::move_" },
    };
    const char *text = script(LARGE_LINES, "state.open  =  false;");
    editor_open(peer, uri, text);
    json_t *answers[COUNT_OF(requests)];
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        answers[i] = peer_call(peer, text_of("textDocument/%s", requests[i][0]),
                               "{'textDocument':{'uri':'%s'},'position':%s,'newName':'turned'}",
                               uri, position_after(text, requests[i][1]));
        expect_answer(requests[i][0], answers[i]);
    }
    const char *item = json_dump_text(json_at(answers[COUNT_OF(requests) - 2], "items.0"));
    const char *callee = json_dump_text(json_at(answers[COUNT_OF(requests) - 1], "0"));
    expect_answer("resolve", peer_call(peer, "completionItem/resolve", "%s", item));
    json_t *callers = peer_call(peer, "callHierarchy/incomingCalls", "{'item':%s}", callee);
    expect_answer("incomingCalls", callers);
    expect_answer("outgoingCalls", peer_call(peer, "callHierarchy/outgoingCalls", "{'item':%s}",
                                             json_dump_text(json_at(callers, "0.from"))));
    expect_answer("workspace/symbol", peer_call(peer, "workspace/symbol", "{'query':'turn'}"));

    const char *here = position_after(text, "=  false");
    editor_edit(peer, uri, 2, here, position_after(text, "=  false;"), "\"\"");
    peer_await(peer, "textDocument/publishDiagnostics");
    expect_answer("codeAction",
                  json_at(peer_response(peer, ask_for_fixes(peer, uri, here)), "result"));
}

static void use_assembly(struct peer *peer, const char *uri)
{
    const char *text = assembly(LARGE_LINES, "JUMP, 0xFFFFFFFC");
    editor_open(peer, uri, text);
    expect_answer("hover", peer_call(peer, "textDocument/hover", "%s",
                                     at_position(uri, position_after(text, "__SetAct"))));
}

/* Every script uses the name, so each is read and checked. */
static void report_references(const char *const *server, const char *assets)
{
    const char *text = script(SMALL_LINES, "state.open = false;"), *path = NULL;
    for (int i = 0; i < SEARCHED_FILES; i++)
        path = write_file(text_of("%s/many/%d/%d.sobakasu", assets, i / 20, i), str_from(text));
    struct peer *peer = peer_spawn_program(server);
    editor_initialize(peer, rich_capabilities);
    editor_open(peer, uri_of(path), text);
    const char *place = at_position(uri_of(path), position_after(text, "mathf::move_"));
    samples times = { 0 };
    size_t count = 0;
    for (int i = 0; i < 10; i++) {
        double start = now_seconds();
        int id = peer_request(peer, "textDocument/references", "%s", place);
        count = json_array_size(timed_response(peer, id, start, &times));
    }
    if (count < SEARCHED_FILES)
        die("only %zu references were found", count);
    report_target("references over 1,000 scripts", median(&times) * 1e3, " ms", AT_MOST, 100,
                  text_of("%zu found in %zu lines", count, SEARCHED_FILES * count_lines(text)));

    /* Twice, since the second round meets what the first has kept. */
    for (int round = 0; round < 2; round++)
        use_every_feature(peer, uri_of(text_of("%s/large.sobakasu", assets)));
    use_assembly(peer, uri_of(text_of("%s/large.uasm", assets)));
    report_target("the editor's peak memory, with those and every feature on 5,000 lines",
                  memory_megabytes(peer->pid, "VmHWM"), " MB", AT_MOST, 14,
                  text_of("%.1f MB of it is its own now", memory_megabytes(peer->pid, "RssAnon")));
    stop(peer);
}

static void report_check(const char *world, const char *suffix, const char *text)
{
    const char *folder = text_of("%s/Assets/all-%s", world, suffix);
    for (int i = 0; i < CHECKED_FILES; i++)
        write_file(text_of("%s/%d.%s", folder, i, suffix), str_from(text));
    size_t lines = CHECKED_FILES * count_lines(text);
    samples times = time_program(ARGV(tsuyu_path(), "check", folder), 0, 5);
    report_target(text_of("check, .%s", suffix), (double)lines / median(&times) / 1e6,
                  " million lines/s", AT_LEAST, 1,
                  text_of("%zu lines in %s, on one core", lines, duration_text(median(&times))));
}

BENCH_SUITE(lsp)
{
    struct generated_world world = generate_world("edited-world");
    report_figure("generated standard library",
                  text_of("%zu files, %zu functions, %.1f MB", world.files, world.functions,
                          (double)world.bytes / 1e6));

    const char *const *tsuyu = ARGV(tsuyu_path(), "lsp");
    const char *assets = text_of("%s/Assets", world.folder);
    struct scene member = { tsuyu,
                            uri_of(text_of("%s/door.sobakasu", assets)),
                            script(SMALL_LINES, "let here = state.hinge."),
                            "here = state.hinge.",
                            "l",
                            "local_position" };
    compare_with_clangd(&member, assets);
    report_first_launch(&member);

    struct scene import = { tsuyu,      member.uri, script(SMALL_LINES, "let body: Ri"),
                            "body: Ri", "g",        "Rigidbody" };
    report_keystrokes("keystroke, a name that is not imported yet", &import);
    member.text = script(LARGE_LINES, "let here = state.hinge.");
    report_keystrokes("keystroke, 5,000 lines of Sobakasu", &member);
    struct scene signature = { tsuyu,
                               uri_of(text_of("%s/hide.uasm", assets)),
                               assembly(LARGE_LINES, "EXTERN, \"UnityEngineTransform.__\""),
                               "UnityEngineTransform.__",
                               "g",
                               "get_localPosition" };
    report_keystrokes("keystroke, 5,000 lines of Udon assembly", &signature);

    report_diagnostics(tsuyu, member.uri);
    report_references(tsuyu, assets);

    report_check(world.folder, "sobakasu", script(LARGE_LINES, "state.open = false;"));
    report_check(world.folder, "uasm", assembly(LARGE_LINES, "JUMP, 0xFFFFFFFC"));
}
