/* policy_test.c: what patterns cover, and which of them cover nothing. */
#include "catalog/policy.h"
#include "catalog/starter.h"
#include "resolve/type_names.h"
#include "tests/support/catalogs.h"

#include <criterion/criterion.h>

#define LAMP_DIM "DemoLamp.__Dim__SystemSingle__SystemVoid"
#define LAMP_DIM_MODE "DemoLamp.__Dim__DemoLampMode__SystemVoid"
#define LAMP_ON "DemoLamp.__get_on__SystemBoolean" /* Part's, under Lamp's name */
#define PART_ON "DemoPart.__get_on__SystemBoolean"
#define PART_SET_ON "DemoPart.__set_on__SystemBoolean__SystemVoid"
#define LAMP_ARRAY "DemoLampArray.__get_Length__SystemInt32"
#define DIAL_NEW "DemoDial.__ctor__SystemInt32__DemoDial"

static const char *refusal_of(const char *config, const char *signature)
{
    const struct image *image = image_of(lamp_catalog(2, NULL, NULL));
    extern_id id = image_find_extern(image, str_from(signature));
    cr_assert_neq(id, NO_ID, "%s", signature);
    return text_of("%.*s",
                   STR_ARG(policy_check_extern(test_arena(), policy_of(config), image, id)));
}

Test(policy, patterns_cover_namespaces_types_members_and_signatures)
{
    static const struct {
        const char *pattern, *signature;
        bool is_covered;
    } cases[] = {
        { "*", LAMP_DIM, true },
        { "Demo", LAMP_DIM, true },
        { "Dem", LAMP_DIM, false },
        { "demo", LAMP_DIM, false },
        { "Demo.*", LAMP_DIM, true },
        { "Demo.Lamp", LAMP_DIM, true },
        { "Demo::Lamp::Dim", LAMP_DIM, true },
        { "Demo.Lamp.Di", LAMP_DIM, false },
        { "Demo.Lamp.Di*", LAMP_DIM, true },
        { "*.Dim", LAMP_DIM, true },
        { "*m*m*m", LAMP_DIM, true },
        { "Lamp.Dim", LAMP_DIM, false },
        { "Demo.Part", LAMP_DIM, false },
        { "Demo.Part.on", LAMP_ON, true },
        { "Demo.Lamp.on", LAMP_ON, true },
        { "Demo.Lamp.on", PART_ON, false },
        { "Demo.Part.on", PART_SET_ON, true },
        { "Demo.Part.set_on", PART_SET_ON, true },
        { "Demo.Part.set_*", PART_ON, false },
        { "Demo.Dial.new", DIAL_NEW, true },
        { "Demo.Lamp", LAMP_ARRAY, true },
        { "Demo.Lamp[].Length", LAMP_ARRAY, true },
        { "Demo.Lamp.Length", LAMP_ARRAY, false },
        { LAMP_DIM, LAMP_DIM, true },
        { LAMP_DIM, LAMP_DIM_MODE, false },
        { "DemoLamp.__Dim__*", LAMP_DIM_MODE, true },
        { PART_ON, LAMP_ON, true },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *pattern = cases[i].pattern, *signature = cases[i].signature;
        bool is_denied = *refusal_of(text_of("{'deny':['%s']}", pattern), signature);
        bool is_allowed = !*refusal_of(text_of("{'allow':['%s']}", pattern), signature);
        cr_expect(is_denied == cases[i].is_covered && is_allowed == cases[i].is_covered, "%s on %s",
                  pattern, signature);
    }
}

Test(policy, a_refusal_gives_the_pattern_and_its_reason)
{
    cr_expect_str_eq(
        refusal_of(
            "{'allow':['Demo.Lamp.on'],'deny':[{'pattern':'Demo.Part','reason':'消さないで'}]}",
            LAMP_ON),
        "Demo.Lamp.on is denied by \"Demo.Part\" in tsuyu.json: 消さないで");
    cr_expect_str_eq(refusal_of("{'allow':['System']}", LAMP_DIM),
                     "Demo.Lamp.Dim is not in the allow list of tsuyu.json");
    cr_expect_null(policy_of("{'allow':[],'deny':[]}"));
}

Test(policy, a_ban_holds_for_the_heirs_of_its_type)
{
    const struct image *image = image_of(
        lamp_catalog(2, "['Fan'],'baseType':'Demo.Part'", "['Fan'],'baseType':'Demo.Lamp'"));
    member_id on = image->externs[image_find_extern(image, STR(PART_ON))].member;
    const struct policy *policy = policy_of("{'deny':['Demo.Lamp.on']}");
    const struct resolver r = { image };
    type_id fan = type_by_runtime_name(&r, STR("Demo.Fan"));
    cr_expect_gt(policy_check_member(test_arena(), policy, image, on, fan, NO_ID).len, 0);
    cr_expect_eq(policy_check_member(test_arena(), policy, image, on, NO_ID, NO_ID).len, 0);
    policy = policy_of("{'deny':['Demo.Lamp']}");
    cr_expect_eq(policy_check_member(test_arena(), policy, image, on, fan, NO_ID).len, 0);
}

Test(policy, an_event_receivers_extern_goes_by_udon_behaviour_too)
{
    const struct image *image = image_of(starter_catalog_json());
    extern_id send = image_find_extern(image, STR("VRCUdonCommonInterfacesIUdonEventReceiver."
                                                  "__SendCustomEvent__SystemString__SystemVoid"));
    const struct policy *denying = policy_of("{'deny':['VRC.Udon.UdonBehaviour.SendCustomEvent']}");
    const struct policy *allowing = policy_of("{'allow':['VRC.Udon.UdonBehaviour']}");
    cr_expect_gt(policy_check_extern(test_arena(), denying, image, send).len, 0);
    cr_expect_eq(policy_check_extern(test_arena(), allowing, image, send).len, 0);
}

Test(policy, patterns_that_match_nothing_are_reported)
{
    const struct policy *policy = policy_of(
        "{'allow':['Demo','Demo.Lamp+Mode.Night','Demo.Box`1','Demo.Fan.Turn','Demo.Lamp.Shade','"
        "Demo.Lamp[]'],"
        "'deny':['Demo.Fan.Dim','Lamp.Dim','DemoLamp.__Dim__SystemInt32__*','*.set_count']}");
    str_vec warnings =
        policy_unmatched(test_arena(), policy, image_of(lamp_catalog(2, NULL, NULL)));
    cr_assert_eq(warnings.count, 3);
    cr_expect_str_eq(warnings.items[0].ptr,
                     "the deny pattern \"Demo.Fan.Dim\" in tsuyu.json matches nothing");
    expect_contains(warnings.items[1].ptr, "matches nothing; did you mean \"Demo.Lamp.Dim\"?");
    expect_contains(warnings.items[2].ptr, "DemoLamp.__Dim__SystemInt32__*");
}

Test(policy, a_malformed_entry_is_named)
{
    static const struct {
        const char *config, *message;
    } cases[] = {
        { "{'deny':'Demo'}", "\"deny\" must be a list" },
        { "{'allow':['Demo',7]}", "allow[1]: expected a pattern" },
        { "{'deny':[' ']}", "deny[0]: expected a pattern" },
        { "{'deny':[{'reason':'why'}]}", "deny[0]: expected a pattern" },
        { "{'deny':[{'pattern':'Demo','reason':1}]}", "\"reason\" must be a string" },
        { "{'deny':['Demo.Lamp.Dim(f32)']}", "give its extern signature" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct policy *policy;
        struct error err;
        json_t *config = json_of(str_from(double_quoted(cases[i].config)));
        cr_assert_eq(policy_read(test_arena(), config, &policy, &err), STATUS_INVALID);
        expect_contains(err.message, cases[i].message);
    }
}
