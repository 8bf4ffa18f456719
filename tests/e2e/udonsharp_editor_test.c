/* udonsharp_editor_test.c: completion, hover, signature help and definition in C#. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>

static const char helper[] = "using UnityEngine;\n"
                             "public static class Tools {\n"
                             "    public static void Spin(this Transform t, float turns) { }\n"
                             "}\n"
                             "public enum Mode { Shut, Ajar }\n"
                             "public class Base : UdonSharp.UdonSharpBehaviour {\n"
                             "    private int secret;\n"
                             "    /// <summary>Opens a <see cref=\"Door\"/> of List<T>.</summary>\n"
                             "    protected virtual bool Open(float speed = 1f) { return true; }\n"
                             "}\n";

/* The cursor is at the `|` of a member of the class Door. */
struct scene {
    const char *member;
    const char *present, *absent; /* each item ends with `;` */
};

struct editor {
    struct peer *peer;
    const char *folder;
    int count;
};

static struct editor start(const char *catalog)
{
    const char *world = make_world("world");
    write_file(text_of("%s/" WORLD_CATALOG, world), read_file(catalog));
    write_file(text_of("%s/Assets/Base.cs", world), str_from(helper));
    return (struct editor){ editor_start(rich_capabilities), text_of("%s/Assets", world) };
}

static json_t *ask(struct editor *editor, const char *method, const char *member)
{
    const char *marked = text_of("using UdonSharp;\r\nusing UnityEngine;\r\n// 扉\r\n"
                                 "public class Door : Base {\r\n  Light lamp;\r\n  %s\r\n}\r\n",
                                 member);
    const char *uri = uri_of(text_of("%s/Door.cs", editor->folder));
    const char *before = text_of("%.*s", (int)(strchr(marked, '|') - marked), marked);
    const char *text = replaced(marked, "|", "");
    if (editor->count++)
        peer_notify(editor->peer, "textDocument/didClose", "{'textDocument':{'uri':'%s'}}", uri);
    editor_open(editor->peer, uri, text);
    return peer_call(editor->peer, text_of("textDocument/%s", method), "%s",
                     at_position(uri, position_after(text, before)));
}

static void expect_items(const char *method, const struct scene *scene, const json_t *answer,
                         bool is_present)
{
    struct str item, rest = str_from_optional(is_present ? scene->present : scene->absent);
    while (str_cut(rest, STR(";"), &item, &rest)) {
        const char *wanted = text_of("%.*s", STR_ARG(item));
        bool is_found = strcmp(method, "completion")
                            ? strstr(json_dump_text(answer), wanted) != NULL
                            : item_labelled(answer, wanted) != NULL;
        cr_expect(is_found == is_present, "%s: '%s' is %s in %.600s", scene->member, wanted,
                  is_present ? "missing" : "offered", json_dump_text(answer));
    }
}

static void play(const char *catalog, const char *method, const struct scene *scenes, size_t count)
{
    struct editor editor = start(catalog);
    for (size_t i = 0; i < count; i++) {
        const json_t *answer = ask(&editor, method, scenes[i].member);
        expect_items(method, &scenes[i], answer, true);
        expect_items(method, &scenes[i], answer, false);
    }
    editor_quit(editor.peer);
}

Test(udonsharp_editor, completion_offers_what_udon_has)
{
    static const struct scene scenes[] = {
        { "void F() { lamp.| }", "intensity;enabled;GetComponent;",
          "TryGetComponent;Instantiate;" },
        { "void F() { transform.|\r\n Vector3 v = Vector3.up; }", "position;Spin;", "up2;" },
        { "void F() { transform.|\r\n lamp = null; }", "position;", NULL },
        { "void F() { Camera.| }", "Equals;", "main;fieldOfView;" },
        { "void F() { gameObject.Add| }", NULL, "AddComponent;" },
        { "void F() { Mathf.| }", "PI;Clamp;", NULL },
        { "void F() { if (Input.GetKey(KeyCode.|", "Space;", "value__;" },
        { "void F() { Mode m = Mode.|; }", "Shut;Ajar;", NULL },
        { "void F(int[] all) { all.| }", "Length;", NULL },
        { "void F(int count) { int early; { int inner; } |; int late; }",
          "count;early;lamp;Open;transform;SendCustomEvent;Vector3;foreach;",
          "inner;late;secret;try;StartCoroutine;" },
        { "static void F() { | }", "Debug;", "lamp;" },
        { "void F() { in| }", "int;", NULL },
        { "void F() { Debug.Log($\"{lamp.|}\"); }", "intensity;", NULL },
        { "void F() { var v = new Vec| }", "Vector3;", NULL },
        { "void F() { UnityEngine.| }", "Light;UI;", "Door;" },
        { "void F() { // lamp.|\r\n }", NULL, "intensity;lamp;" },
        { "void F() { Debug.Log(\"lamp.|\"); }", NULL, "intensity;lamp;" },
        { "void F() { int la| }", NULL, "lamp;" },
        { "public override |", "Interact;OnPlayerJoined;Open;", "Update;" },
        { "void |", "Start;Update;", "Interact;" },
        { "void Start() { }\r\n  |", "Update;Interact;private;Light;", "Start;" },
        { "[Udon|] int a;", "UdonSynced;", "UdonSharpBehaviour;" },
        { "[UdonSynced(UdonSyncMode.|)] int a;", "Linear;", NULL },
        { "float speed = Mathf.|;", "PI;", NULL },
    };
    play(NEED_DATA(FULL_CATALOG), "completion", scenes, COUNT_OF(scenes));
}

Test(udonsharp_editor, completion_writes_what_a_name_needs)
{
    struct editor editor = start(NEED_DATA(FULL_CATALOG));
    const json_t *type = item_labelled(ask(&editor, "completion", "VRCPlayerA|"), "VRCPlayerApi");
    expect_contains(json_dump_text(type), "\\r\\nusing VRC.SDKBase;");
    const json_t *local =
        item_labelled(ask(&editor, "completion", "void F(int @event) { ev| }"), "event");
    expect_contains(json_dump_text(local), "@event");
    const json_t *event = item_labelled(ask(&editor, "completion", "OnPlayerJ|"), "OnPlayerJoined");
    expect_contains(json_dump_text(event),
                    "public override void OnPlayerJoined(VRC.SDKBase.VRCPlayerApi player)");
    editor_quit(editor.peer);
}

Test(udonsharp_editor, hover_gives_the_extern_or_the_refusal)
{
    static const struct scene scenes[] = {
        { "void F() { lamp.inten|sity = 1; }", "UnityEngineLight.__set_intensity__SystemSingle;" },
        { "void F() { var c = Camera.ma|in; }", "Not in Udon;" },
        { "void F(int a) { a = a *| 2; }", "SystemInt32.__op_Multiplication;" },
        { "void F() { var v| = Vector3.up; }", "Vector3 v;" },
        { "void F() { Op|en(); }", "bool Base.Open;Opens a Door of List\\\\<T;" },
        { "Lig|ht other;", "UnityEngine.Light;" },
        { "public override void Inter|act() { }", "_interact;" },
    };
    play(NEED_DATA(FULL_CATALOG), "hover", scenes, COUNT_OF(scenes));
}

Test(udonsharp_editor, signature_help_follows_an_unfinished_call)
{
    static const struct scene scenes[] = {
        { "void F() { Mathf.Clamp(1, |\r\n }", "float Clamp(float value;\"activeParameter\":1;" },
        { "void F() { Open(|); }", "bool Open([float speed]);" },
        { "void F() { transform.Spin(|); }", "void Spin(float turns);" },
        { "void F() { var v = new Vector3(1, Mathf.Abs(2), |); }", "new Vector3(float x;", "Abs;" },
        { "void F() { Open()|; }", NULL, "Open;" },
    };
    play(NEED_DATA(FULL_CATALOG), "signatureHelp", scenes, COUNT_OF(scenes));
}

Test(udonsharp_editor, definition_crosses_files)
{
    static const struct scene scenes[] = {
        { "void F() { Op|en(); }", "Base.cs;\"line\":8;" },
        { "Mo|de mode;", "Base.cs;\"line\":4;" },
        { "void F() { la|mp = null; }", "Door.cs;\"line\":4;" },
        { "void F(int a) { a|++; }", "\"character\":13;" },
    };
    play(NEED_DATA(FULL_CATALOG), "definition", scenes, COUNT_OF(scenes));
}
