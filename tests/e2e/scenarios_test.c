/* scenarios_test.c: `tsuyu test`. What the world does is stated by the scenario files in
 * tests/fixtures/programs; the cases here are those that must not pass. */
#include "tests/support/peer.h"
#include "vm/scenario/trial.h"

#include <criterion/criterion.h>
#include <expat.h>

static const char *scenario_with(const char *settings, const char *steps)
{
    static const char *const programs[] = { "Door", "Shelf", "Lobby", "Arena" };
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        write_file(scratch(text_of("%s.asset", programs[i])),
                   read_file(fixture_path(text_of("programs/%s.asset", programs[i]))));
    const char *text =
        text_of("{'objects': {'Door/Panel': {}, 'Shelf': {'behaviours': {'Shelf.asset': {'doors': "
                "'Shelf'}}},"
                "'Door': {'behaviours': {'Door.asset': {'panel': 'Door/Panel', 'chime': 'Door'}}}},"
                "'scenarios': [{'name': 'a <b> & \\u0001', %s 'steps': [%s]}]}",
                settings, steps);
    return write_file(scratch("door.test.json"), str_from(double_quoted(text)));
}

#define QUIET "'stubs': {'AudioSource.Play': {}},"
#define ARENA                                                                                      \
    "'players': ['Aoi', 'Ren'], 'objects': {'Arena': {'behaviours': {'Arena.asset': {}}}},"
#define OPEN "{'send': 'Door.Interact'},"

Test(scenarios, those_of_the_fixtures_pass)
{
    struct outcome got =
        TSUYU("test", "--catalog", NEED_DATA(FULL_CATALOG), fixture_path("programs"));
    cr_expect(got.status == 0 && str_is(got.out, "28 passed\n"), "%s%s", got.out.ptr, got.err.ptr);
}

struct scenario_case {
    const char *settings, *steps;
    int status;
    const char *output; /* a part of either stream */
};

static void check_cases(const struct scenario_case *cases, size_t count)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    for (const struct scenario_case *c = cases; c < cases + count; c++) {
        struct outcome got =
            TSUYU("test", "--catalog", catalog, scenario_with(c->settings, c->steps));
        cr_expect(got.status == c->status &&
                      (strstr(got.out.ptr, c->output) || strstr(got.err.ptr, c->output)),
                  "%s %s\nwant %d: %s\ngot %d: %s%s", c->settings, c->steps, c->status, c->output,
                  got.status, got.out.ptr, got.err.ptr);
    }
}

Test(scenarios, a_failure_shows_the_step_what_was_expected_and_what_came)
{
    static const struct scenario_case cases[] = {
        { QUIET, OPEN "{'wait': 2.98}, {'expect': {'Door.isOpen': false}}", 1,
          "  step 3: {\"expect\":{\"Door.isOpen\":false}}\n  Door.isOpen differs\n    expected: "
          "false\n    got:      true\n" },
        { "", "{'expect': {'Door.openSeconds': 3.001}}", 1, "got:      3.0\n" },
        { "", "{'expect': {'Door.panel': 'Door'}}", 1, "got:      \"Door/Panel\"\n" },
        { "", "{'expect': {'Door.position': [0, 0]}}", 1, "got:      [0.0,0.0,0.0]\n" },
        { "", "{'expect': {'Door.chime': null}}", 1, "got:      \"Door:AudioSource\"\n" },
        { "", "{'expect': {'Door.volume': 1}}", 1, "Nothing has set Door.volume" },
        { "", "{'send': 'Door._Close'}, {'logged': 'close'}", 1, "got:      [\"closed\"]\n" },
        { "", "{'send': 'Door._Close'}, {'logged': []}", 1, "The log differs" },
        { "", "{'send': 'Door._Close'}, {'frames': 1}, {'logged': 'closed'}", 1, "got:      []\n" },
        { QUIET, OPEN OPEN "{'called': 'AudioSource.Play'}", 1, "was called 0 times\n" },
        { QUIET, OPEN "{'called': 'GameObject.SetActive', 'with': [true]}", 1,
          "got:      [{\"on\":\"Door/Panel\",\"with\":[false]}]\n" },
        { QUIET, OPEN "{'called': 'AudioSource.Play', 'on': 'Shelf'}", 1,
          "was called 0 times in that way" },
        { QUIET, OPEN "{'halted': 'null'}", 1, "No behaviour halted" },
        { "'set': {'Door.panel': null},", OPEN "{'halted': 'zero'}", 1,
          "halted for another reason" },
        { "'set': {'Door.panel': null},", OPEN "{'frames': 1}", 1, "'panel' is null" },
        { "'set': {'Door.DisableInteractive': true},", OPEN "{'frames': 1}", 1,
          "Nobody can interact" },
        { "", "{'send': 'Door._Close', 'from': 'Local Player'}", 1,
          "may start with an underscore" },
        { "", "{'send': 'Shelf._Loop'}", 1, "Events nest more than 1000 deep" },
    };
    check_cases(cases, COUNT_OF(cases));
}

Test(scenarios, nothing_is_invented_and_the_message_has_the_line_to_add)
{
    static const struct scenario_case cases[] = {
        { "", OPEN "{'halted': ''}", 1, "\"stubs\": \"AudioSource.Play\": {}" },
        { "", "{'send': 'Shelf._Look'}", 1, "\"stubs\": \"Physics.Raycast\": {\"result\": ...}" },
        { "'stubs': {'Physics.Raycast': {}},", "{'send': 'Shelf._Look'}", 1,
          "needs \"result\": ..." },
        { "", "{'send': 'Shelf._Date'}", 1, "\"date\": " },
        { "'set': {'Shelf.lamp': 'Shelf'},", "{'send': 'Shelf._Light'}", 1,
          "\"set\": \"Shelf:Renderer.material\": ..." },
        { "'set': {'Shelf.lamp': 'Shelf', 'Shelf:Renderer.material': 'Glass'},",
          "{'send': 'Shelf._Light'}", 1, "\"set\": \"Shelf:Animator.GetBool(open)\": ..." },
        { "'objects': {'Hall': {'behaviours': {'Lobby.asset': {}}}},", "", 1,
          "\"set\": \"Local Player.IsUserInVR\": ..." },
        { ARENA, "{'set': {'Arena.goals': 2}}, {'send': 'Arena._Score'}, {'frames': 1}", 1,
          "\"stubs\": \"SerializationResult.byteCount\": {\"result\": ...}" },
        { ARENA, "{'set': {'Arena.typed': '25:00:00'}}, {'send': 'Arena._Read'}", 1,
          "Reading a TimeSpan like \"25:00:00\" is not built in" },
    };
    check_cases(cases, COUNT_OF(cases));
}

Test(scenarios, a_slip_in_the_file_is_no_pass)
{
    static const struct scenario_case cases[] = {
        { "", "{'expcet': {}}", 2,
          "scenario 1: step 1: unknown key \"expcet\"; did you mean \"expect\"?" },
        { "'seed': 4294967295,", "{'expect': {'Door.isOpen': false}}", 0, "1 passed" },
        { QUIET, OPEN "{'frames': 150.0}, {'logged': 'closed'}", 0, "1 passed" },
        { "", "{'frames': 1.5}", 2, "must be a whole number" },
        { ARENA "'set': {'Arena.opening': '2030/1/31 20:00+09:00'},",
          "{'expect': {'Arena.opening.Hour': 11}}", 0, "1 passed" },
        { ARENA "'set': {'Arena.opening': '01/02/2030'},", "", 2,
          "is not a date like 2030-01-31T" },
        { "'seed': 4294967296,", "", 2, "from 0 to 4294967295" },
        { "", "{'wait': '1'}", 2, "\"wait\" must be a number of seconds" },
        { "", "{'wait': 1, 'expect': {}}", 2, "unknown key \"expect\"" },
        { "", "{'wait': 1},", 2, "no trailing comma" },
        { "", "{'expect': {'Door.isOpne': false}}", 2, "did you mean 'isOpen'?" },
        { "", "{'expect': {'Dor.isOpen': false}}", 2, "no 'Dor'; did you mean 'Door'?" },
        { "", "{'send': 'Door.Close'}", 2, "no event 'Close'; it has _interact, _Close" },
        { "", "{'called': 'AudioSource.Paly', 'times': 0}", 2, "no extern 'AudioSource.Paly'" },
        { "", "{'called': 'AudioSource.Play', 'on': 'Dor', 'times': 0}", 2, "no 'Dor'" },
        { "", "{'set': {'Door.panel': 'Panel'}}", 2, "did you mean 'Door/Panel'?" },
        { "", "{'set': {'Door.openSeconds': 'soon'}}", 2, "\"soon\" is not a SystemSingle" },
        { "", "{'set': {'Time.time': 5}}", 2, "use \"stubs\"" },
        { "", "{'leave': 'Local Player'}", 2, "cannot leave" },
        { "'objects': {'Lamp': {'components': ['Lihgt']}},", "", 2, "no component 'Lihgt'" },
        { "'objects': {'Lamp': {'behaviours': {'Lamp.cs': {}}}},", "", 2, "Lamp.cs: " },
    };
    check_cases(cases, COUNT_OF(cases));
}

static void note_element(void *context, const XML_Char *name, const XML_Char **attributes)
{
    for (; *attributes; attributes += 2)
        buf_printf(context, "%s %s=%s\n", name, attributes[0], attributes[1]);
}

Test(scenarios, the_reports_say_the_same)
{
    const char *path =
        scenario_with("", "{'send': 'Door._Close'}, {'expect': {'Door.openSeconds': 4}}");
    struct outcome got = TSUYU("test", "--catalog", NEED_DATA(FULL_CATALOG), "--json", "--junit",
                               scratch("report.xml"), path, path);
    const json_t *json = json_of(got.out);
    cr_expect_eq(got.status, 1);
    cr_expect_eq(json_get_int(json, "failed"), 1);
    cr_expect_eq(json_integer_value(json_at(json, "scenarios.0.step")), 2);
    cr_expect_eq(json_number_value(json_at(json, "scenarios.0.got")), 3);
    cr_expect_str_eq(text_at(json, "scenarios.0.log.0"), "closed");

    struct buf seen = { .arena = test_arena() };
    struct str xml = read_file(scratch("report.xml"));
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &seen);
    XML_SetStartElementHandler(parser, note_element);
    cr_expect_eq(XML_Parse(parser, xml.ptr, (int)xml.len, true), XML_STATUS_OK, "%s", xml.ptr);
    XML_ParserFree(parser);
    expect_contains(buf_str(&seen).ptr, "testsuites failures=1\n");
    expect_contains(buf_str(&seen).ptr, "testcase name=a <b> & \xEF\xBF\xBD\n");
    expect_contains(buf_str(&seen).ptr, "failure message=Door.openSeconds differs\n");

    expect_contains(TSUYU("test", "--junit", path, path).err.ptr, "does not replace it");
    cr_expect_eq(TSUYU("test", "--filter=window", path).status, 2);
}

Test(scenarios, a_program_is_found_from_the_scenario_or_from_the_project)
{
    static const struct {
        const char *path, *output;
    } cases[] = {
        { "../Assets/Door.asset", "1 passed" },
        { "Assets/Door.asset", "1 passed" },
        { "Assets\\\\Door.asset", "1 passed" },
        { "Door.asset", "Tests/Door.asset: " },
    };
    write_file(scratch("world/tsuyu.json"), STR("{}"));
    write_file(scratch("world/Assets/Door.asset"), read_file(fixture_path("programs/Door.asset")));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            text_of("{'objects': {'Door': {'behaviours': {'%s': {}}}}, 'scenarios': "
                    "[{'name': 'a', 'steps': [{'expect': {'Door.isOpen': false}}]}]}",
                    cases[i].path);
        write_file(scratch("world/Tests/door.test.json"), str_from(double_quoted(text)));
        expect_contains(TSUYU("test", scratch("world/Tests")).out.ptr, cases[i].output);
    }
}

Test(scenarios, the_schema_has_each_step)
{
    const json_t *steps =
        json_at(json_of(read_file("configs/scenario.schema.json")), "definitions.step.oneOf");
    cr_assert_eq(json_array_size(steps), STEP_KIND_COUNT);
    for (enum step_kind kind = 0; kind < STEP_KIND_COUNT; kind++)
        cr_expect_str_eq(text_at(json_array_get(steps, kind), "required.0"), step_name(kind));
}
