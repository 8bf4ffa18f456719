/* catalog_commands_test.c: validate, format, export, diff and bindings, through the real binary. */
#include "os/file.h"
#include "tests/support/catalogs.h"
#include "tests/support/peer.h"

#include <criterion/criterion.h>
#include <unistd.h>

static const char *in_work(const char *name)
{
    return scratch(text_of("work/%s", name));
}

static const char *put(const char *name, struct str content)
{
    write_file(in_work(name), content);
    return name;
}

static void put_lamp(void)
{
    put("lamp.json", lamp_catalog(2, NULL, NULL));
}

TestSuite(catalog_commands, .init = put_lamp);

/* Runs tsuyu in the folder that holds lamp.json. */
#define RUN(...) run_in_work(ARGV(__VA_ARGS__))

static struct outcome run_in_work(const char *const *arguments)
{
    const char *repository = fixture_path("../..");
    cr_assert_eq(chdir(in_work("")), 0);
    struct outcome outcome = run_tsuyu(arguments, STR(""));
    cr_assert_eq(chdir(repository), 0);
    return outcome;
}

static const char *edited(const char *old_text, const char *new_text)
{
    return put("edited.json", lamp_catalog(2, old_text, new_text));
}

static void expect_trouble(struct outcome outcome, const char *message)
{
    cr_expect_eq(outcome.status, 2);
    cr_expect_str_empty(outcome.out.ptr);
    expect_contains(outcome.err.ptr, message);
}

Test(catalog_commands, validate_lists_violations_and_exits_1)
{
    struct outcome outcome = RUN("catalog", "validate", "lamp.json");
    cr_expect_eq(outcome.status, 0);
    cr_expect_str_eq(outcome.out.ptr, "lamp.json: valid (format 2, 17 types)\n");

    outcome = RUN("catalog", "validate", edited("'Branch'", "'Branch','Branch'],'a\\nb':['x'"));
    cr_expect_eq(outcome.status, 1);
    cr_expect_str_eq(outcome.out.ptr,
                     "edited.json: $.unmodeledUdonSignatures[1]: Branch is in this list already\n"
                     "edited.json: $.a\xEF\xBF\xBD"
                     "b: unknown key\n");

    json_t *report = json_of(RUN("catalog", "validate", "--json", "edited.json").out);
    cr_expect(json_is_false(json_at(report, "valid")));
    cr_expect_str_eq(text_at(report, "violations.0.where"), "$.unmodeledUdonSignatures[1]");
    expect_trouble(RUN("catalog", "validate", "absent.json"), "absent.json");
    expect_trouble(RUN("catalog", "validate", put("cut.json", STR("{\n["))), "cut.json: line 2");
    expect_trouble(RUN("catalog", "validate", put("empty.json", STR(""))), "the file is empty");
}

Test(catalog_commands, format_takes_a_file_as_people_save_it)
{
    struct str clean = RUN("catalog", "format", "lamp.json").out, line;
    struct buf saved = { .arena = test_arena() };
    buf_puts(&saved, "\xEF\xBB\xBF");
    for (struct str rest = clean; str_cut(rest, STR("\n"), &line, &rest);)
        buf_printf(&saved, "%.*s\r\n", STR_ARG(line));
    const char *path = put("saved.json", buf_str(&saved));
    cr_expect_eq(RUN("catalog", "format", path, "-o", path).status, 0);
    cr_expect_str_eq(read_file(in_work(path)).ptr, clean.ptr);
    expect_contains(clean.ptr, "\"name\": \"昼\"");
}

Test(catalog_commands, format_leaves_a_file_alone_rather_than_drop_a_key)
{
    const char *path = edited("'formatVersion':2", "'formatVersion':2,'note':'mine'");
    struct str before = read_file(in_work(path));
    expect_trouble(RUN("catalog", "format", path, "-o", path), "edited.json: $.note: unknown key");
    cr_expect(str_eq(read_file(in_work(path)), before));
}

Test(catalog_commands, export_cuts_a_catalog_down_under_the_policy)
{
    put("tsuyu.json",
        str_from(double_quoted("{'deny':[{'pattern':'*.Dim','reason':'flickers'},'Gone']}")));
    struct outcome outcome = RUN("catalog", "export", "lamp.json", "Lamp", "-o", "small.json");
    cr_expect_eq(outcome.status, 0);
    cr_expect_str_eq(outcome.err.ptr,
                     "tsuyu: the deny pattern \"Gone\" in tsuyu.json matches nothing\n"
                     "tsuyu: dropped Demo.Lamp.Dim: Demo.Lamp.Dim is denied by \"*.Dim\" in "
                     "tsuyu.json: flickers\n");
    cr_expect_eq(RUN("catalog", "validate", "small.json").status, 0);
    cr_expect_null(strstr(read_file(in_work("small.json")).ptr, "Fan"));
    expect_contains(
        RUN("resolve", "--no-daemon", "--catalog", "small.json", "--rules", "sobakasu", "Lamp.on")
            .out.ptr,
        "DemoLamp.__get_on__SystemBoolean");
}

Test(catalog_commands, export_names_what_it_cannot_do)
{
    expect_trouble(RUN("catalog", "export", "lamp.json", "Lamb"),
                   "no type 'Lamb'; did you mean Demo.Lamp?");
    expect_trouble(RUN("catalog", "export", "lamp.json", "Demo::Lamp::Glow"),
                   "Demo.Lamp has no member 'Glow'");
    expect_trouble(
        RUN("catalog", "export", edited("['ISwitch']}", "['ISwitch']},{'path':['Type']}"), "Type"),
        "'Type' is ambiguous: System.Type, Demo.Type");
    expect_trouble(RUN("catalog", "export", fixture_path("catalogs/lamp.v1.json")),
                   "format 1, which holds too little");
}

Test(catalog_commands, the_daemon_exports_the_pinned_snapshot)
{
    struct str expected = RUN("catalog", "export", "lamp.json", "Demo.Dial").out;
    const char *catalog = json_quote(str_from(in_work("lamp.json")));
    struct peer *peer = peer_connect();
    peer_call(peer, "catalog/pin", "{'catalog':%s}", catalog);
    put("lamp.json", lamp_catalog(2, "'name':'Read'", "'name':'Peek'"));
    json_t *result =
        peer_call(peer, "catalog/export", "{'catalog':%s,'types':['Demo.Dial']}", catalog);
    cr_expect_str_eq(text_at(result, "json"), expected.ptr);
    cr_expect_eq(json_integer_value(json_at(result, "members")), 3);

    json_t *error =
        peer_call_error(peer, "catalog/export", "{'catalog':%s,'types':['Nope']}", catalog);
    cr_expect_eq(json_integer_value(json_at(error, "code")), -32602);
    peer_close(peer);
}

Test(catalog_commands, the_starter_catalog_answers_a_beginner)
{
    static const struct {
        const char *query, *signature;
    } cases[] = {
        { "Debug.Log(string)", "UnityEngineDebug.__Log__SystemObject__SystemVoid" },
        { "Mathf.Clamp(f32, f32, f32)", "UnityEngineMathf.__Clamp__SystemSingle_" },
        { "GameObject.GetComponent<Light>()", "UnityEngineGameObject.__GetComponent__T" },
        { "Transform.position = Vector3", "UnityEngineTransform.__set_position__" },
        { "new Vector3(f32, f32, f32)", "UnityEngineVector3.__ctor__SystemSingle_" },
        { "Vector3 * f32", "UnityEngineVector3.__op_Multiply__UnityEngineVector3_" },
        { "Light.enabled = bool", "UnityEngineLight.__set_enabled__" },
        { "Math.Sqrt(f32)", "SystemConvert.__ToDouble__SystemSingle__" },
        { "Networking.LocalPlayer", "VRCSDKBaseNetworking.__get_LocalPlayer__" },
        { "UdonBehaviour.SendCustomEvent(string)", "IUdonEventReceiver.__SendCustomEvent__" },
        { "maybe GameObject.Find(string)", "VRCSDKBaseUtilities.__IsValid__" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome outcome = RUN("resolve", "--no-daemon", cases[i].query);
        cr_expect_eq(outcome.status, 0, "%s", cases[i].query);
        expect_contains(outcome.out.ptr, cases[i].signature);
    }
}

Test(catalog_commands, the_policy_holds_for_every_extern_of_a_call)
{
    static const struct {
        const char *pattern, *rules, *query, *needed;
    } cases[] = {
        { "System.Convert", "sobakasu", "Math.Sqrt(f32)", "SystemConvert.__ToDouble__" },
        { "System.Convert", "csharp", "Mathf.Sqrt(int)", "SystemConvert.__ToSingle__" },
        { "*.IsValid", "sobakasu", "maybe GameObject.Find(string)", "VRCSDKBaseUtilities." },
        { "System.Object[].new", "csharp", "String.Format(string)", "SystemObjectArray.__ctor__" },
        { "System.Object[].Set", "csharp", "Debug.LogFormat(string, int)",
          "SystemObjectArray.__Set" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put("tsuyu.json", str_from(double_quoted(text_of("{'deny':['%s']}", cases[i].pattern))));
        struct outcome outcome =
            RUN("resolve", "--no-daemon", "--rules", cases[i].rules, cases[i].query);
        cr_expect_eq(outcome.status, 1, "%s", cases[i].query);
        expect_contains(outcome.out.ptr, text_of("needs %s", cases[i].needed));
    }
}

Test(catalog_commands, markdown_keeps_names_as_text)
{
    const char *hostile = edited("'name':'level'", "'name':'<b>[a](b)\\n# \\u001b|'");
    struct outcome outcome = RUN("diff", "--markdown", hostile, "lamp.json");
    expect_contains(outcome.out.ptr, "\\<b\\>\\[a\\](b) \\# \xEF\xBF\xBD\\|)\n");
    outcome = RUN("diff", "--markdown", "lamp.json", hostile);
    expect_contains(outcome.out.ptr, "`void Lamp.Dim(f32 <b>[a](b) # \xEF\xBF\xBD|)`");
}

Test(catalog_commands, diff_has_three_forms)
{
    const char *path = edited("'Night'", "'`*Dusk*`'");
    struct outcome outcome = RUN("diff", "lamp.json", path);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.out.ptr,
                    "Demo.Lamp+Mode\n  - Night = -2147483648\n  + `*Dusk*` = -2147483648\n");
    expect_contains(outcome.out.ptr, "  constants     1 added, 1 removed, 0 changed\n");

    outcome = RUN("diff", "--markdown", "lamp.json", path);
    expect_contains(outcome.out.ptr, "| constants | 1 | 1 | 0 |\n");
    expect_contains(outcome.out.ptr, "- Added `` `*Dusk*` = -2147483648 ``\n");

    json_t *json = json_of(RUN("diff", "--json", "lamp.json", path).out);
    cr_expect_str_eq(text_at(json, "byType.0.changes.0.change"), "removed");

    outcome = RUN("diff", "lamp.json", "lamp.json");
    cr_expect_eq(outcome.status, 0);
    expect_contains(outcome.out.ptr, "no differences");
    expect_trouble(RUN("diff", "lamp.json", put("broken.json", STR("{"))), "broken.json: line 1");
}

Test(catalog_commands, diff_of_two_real_sdks)
{
    const char *older = NEED_DATA(OLDER_CATALOG), *full = NEED_DATA(FULL_CATALOG);
    for (int is_reversed = 0; is_reversed < 2; is_reversed++) {
        json_t *json = json_of(
            RUN("diff", "--json", is_reversed ? full : older, is_reversed ? older : full).out);
        const char *many = is_reversed ? "removed" : "added",
                   *none = is_reversed ? "added" : "removed";
        cr_expect_eq(json_array_size(json_at(json, text_of("externs.%s", many))), 2241);
        cr_expect_eq(json_array_size(json_at(json, text_of("types.%s", many))), 199);
        cr_expect_str_eq(json_dump_text(json_at(json, text_of("externs.%s", none))), "[]");
        cr_expect_str_eq(json_dump_text(json_at(json, text_of("types.%s", none))), "[]");
    }
}

Test(catalog_commands, bindings_have_a_stub_and_two_registrations)
{
    struct outcome outcome = RUN("bindings", "yukata", "--catalog", "lamp.json");
    cr_expect_eq(outcome.status, 0);
    for (const char *const *line = ARGV(
             "static void Demo_Dial_Read(Variable res, Variable i1, Variable i2) => "
             "As<Variable<bool>>(res).value = "
             "As<Variable<global::Demo.Dial>>(i1).value.Read(out As<Variable<int>>(i2).value);",
             "module.RegisterMethod3(\"Read\", Demo_Dial_Read);",
             "module.RegisterMethod3(\"Read\", &Demo_Dial_Read);",
             "module.RegisterMethod2(\"Dim\", Types(typeof(float)), Demo_Lamp_Dim_);",
             "(i1).value <= As<", "As<Variable<int>>(res).value = global::Demo.Fan.count;",
             "RegisterConst(\"昼\", new "
             "Variable<global::Demo.Lamp.Mode>(global::Demo.Lamp.Mode.昼));",
             "Create_Demo_LampModule(typeof(global::Demo.Part))");
         *line; line++)
        expect_contains(outcome.out.ptr, *line);
    expect_contains(outcome.out.ptr, "obsolete constants\n        static TypeModule Create_Demo_");
    expect_contains(outcome.err.ptr, "Demo.Part.Find<T>(): YukataScript has no generic methods");
    expect_contains(outcome.err.ptr, "new Demo.Lamp(): Udon does not expose it");

    put("shuffled.json", shuffled_catalog(lamp_catalog(2, NULL, NULL), 5));
    cr_expect_str_eq(RUN("bindings", "yukata", "--catalog", "shuffled.json").out.ptr,
                     outcome.out.ptr);
}

Test(catalog_commands, no_name_in_a_catalog_becomes_code_or_a_path)
{
    struct outcome outcome =
        RUN("bindings", "yukata", "--catalog", edited("'name':'Read'", "'name':'Read(); Run'"));
    cr_expect_null(strstr(outcome.out.ptr, "Run("));
    expect_contains(outcome.err.ptr, "its name is no C# identifier");
    outcome = RUN("bindings", "yukata", "--catalog", edited("'name':'Read'", "'name':'lock'"));
    expect_contains(outcome.out.ptr, ".value.@lock(");
    outcome = RUN("bindings", "yukata", "--json", "-o", "out", "--catalog",
                  edited("['Fan']", "['a/Fan']"));
    cr_expect_null(strstr(json_dump_text(json_at(json_of(outcome.out), "files")), "Fan"));
    expect_contains(outcome.out.ptr, "C# cannot name it");
}

Test(catalog_commands, bindings_follow_the_policy_and_remove_only_their_own_files)
{
    cr_expect_eq(RUN("bindings", "yukata", "--catalog", "lamp.json", "-o", "out").status, 0);
    cr_expect_eq(os_kind_of(in_work("out/Modules/Wrapper.Demo.Fan.cs")), OS_FILE);
    put("out/Modules/Wrapper.Mine.cs", STR("// by hand"));
    put("out/Modules/Wrapper.Demo.Fan.cs.meta", STR("guid: 1"));
    put("tsuyu.json", str_from(double_quoted("{'deny':['Demo.Fan','Demo.Lamp.Turn']}")));

    struct outcome outcome = RUN("bindings", "yukata", "--catalog", "lamp.json", "-o", "out");
    expect_contains(outcome.err.ptr, "skipped Demo.Fan: Demo.Fan is denied");
    cr_expect_eq(os_kind_of(in_work("out/Modules/Wrapper.Demo.Fan.cs")), OS_ABSENT);
    cr_expect_eq(os_kind_of(in_work("out/Modules/Wrapper.Demo.Fan.cs.meta")), OS_ABSENT);
    expect_contains(outcome.err.ptr, "deleted 1 module of");
    cr_expect_eq(os_kind_of(in_work("out/Modules/Wrapper.Mine.cs")), OS_FILE);
    cr_expect_null(strstr(read_file(in_work("out/Wrapper.RegisterModules.cs")).ptr, "Fan"));
    cr_expect_null(strstr(read_file(in_work("out/Modules/Wrapper.Demo.Part.cs")).ptr, "Turn"));
}

Test(catalog_commands, bindings_never_replace_a_module_by_someone_else)
{
    put("out/Modules/Wrapper.Demo.Part.cs", STR("// by hand"));
    expect_trouble(RUN("bindings", "yukata", "--catalog", "lamp.json", "-o", "out"),
                   "Wrapper.Demo.Part.cs was not written by tsuyu");
    cr_expect(str_is(read_file(in_work("out/Modules/Wrapper.Demo.Part.cs")), "// by hand"));
    cr_expect_eq(os_kind_of(in_work("out/Modules/Wrapper.Demo.Fan.cs")), OS_ABSENT);
}

Test(catalog_commands, bindings_from_the_starter_replace_only_their_like)
{
    cr_expect_eq(RUN("bindings", "yukata", "--catalog", "lamp.json", "-o", "out").status, 0);
    expect_trouble(RUN("bindings", "yukata", "Mathf", "-o", "out"), "from another catalog");
    cr_expect_eq(os_kind_of(in_work("out/Modules/Wrapper.Demo.Fan.cs")), OS_FILE);

    cr_expect_eq(RUN("bindings", "yukata", "Mathf", "-o", "trial").status, 0);
    json_t *report = json_of(RUN("bindings", "yukata", "Time", "-o", "trial", "--json").out);
    cr_expect_str_eq(text_at(report, "removed.0"), "Modules/Wrapper.UnityEngine.Mathf.cs");
}

Test(catalog_commands, bindings_for_a_project_are_not_made_from_outside_it)
{
    put("world/tsuyu.json", str_from(double_quoted("{'catalog':'../lamp.json'}")));
    expect_trouble(RUN("bindings", "yukata", "-o", "world/out"), "has a catalog of its own");
    put("world/tsuyu.json", str_from(double_quoted("{'deny':['Demo.Fan']}")));
    expect_trouble(RUN("bindings", "yukata", "--catalog", "lamp.json", "-o", "world/out"),
                   "has a policy of its own");
    cr_expect_eq(os_kind_of(in_work("world/out")), OS_ABSENT);
}

Test(catalog_commands, no_output_replaces_an_input_a_source_or_settings)
{
    cr_assert_eq(link(in_work("lamp.json"), in_work("twin.json")), 0);
    for (const char *const *name = ARGV("lamp.json", "../work/./lamp.json", "twin.json"); *name;
         name++) {
        expect_trouble(RUN("catalog", "export", "lamp.json", "Lamp", "-o", *name), "is an input");
        expect_trouble(RUN("catalog", "validate", "lamp.json", "-o", *name), "is an input");
    }
    cr_expect(str_eq(read_file(in_work("lamp.json")), lamp_catalog(2, NULL, NULL)));

    for (const char *const *name = ARGV("tsuyu.json", "door.sobakasu"); *name; name++) {
        expect_trouble(RUN("catalog", "format", "lamp.json", "-o", put(*name, STR("{}"))),
                       "would be lost");
        cr_expect(str_is(read_file(in_work(*name)), "{}"));
    }
}

Test(catalog_commands, an_output_replaces_only_a_file_of_its_own_kind)
{
    const char *const *const commands[] = {
        ARGV("catalog", "format", "lamp.json", "-o", "out"),
        ARGV("catalog", "export", "lamp.json", "Lamp", "-o", "out"),
        ARGV("catalog", "validate", "lamp.json", "-o", "out"),
        ARGV("catalog", "validate", "--json", "lamp.json", "-o", "out"),
        ARGV("catalog", "validate", edited("'Branch'", "'Branch','Branch'"), "-o", "out"),
    };
    const struct str notes = STR("Our catalog has a \"formatVersion\" and \"types\".\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        put("out", notes);
        expect_trouble(run_in_work(commands[i]), "would be lost");
        cr_expect(str_eq(read_file(in_work("out")), notes));
        put("out", STR(""));
        cr_expect_neq(run_in_work(commands[i]).status, 2);
        cr_expect_neq(run_in_work(commands[i]).status, 2, "command %zu, over its own output", i);
    }
    expect_trouble(run_in_work(commands[0]), "is no catalog");
    expect_trouble(RUN("catalog", "validate", "edited.json", "-o", "lamp.json"), "would be lost");
    expect_trouble(RUN("catalog", "generate", "--supplement", "lamp.json"), "is no supplement");
}

Test(catalog_commands, no_output_takes_a_name_that_means_something_else)
{
    for (const char *const *name =
             ARGV("tsuyu.json", "Door.cs", "door.test.json", "udon-api-catalog.json");
         *name; name++) {
        expect_trouble(RUN("catalog", "generate", "--supplement", *name), "is read as");
        expect_trouble(RUN("catalog", "validate", "lamp.json", "-o", *name), "is read as");
        expect_trouble(RUN("test", "--junit", *name), "is read as");
        cr_expect_eq(os_kind_of(in_work(*name)), OS_ABSENT);
    }
}
