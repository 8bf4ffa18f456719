/* policy_test.c: what patterns cover, and which of them cover nothing. */
#include "catalog/policy_rules.h"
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

/* The definition of a pattern, written for clarity and not for speed. */
static bool plainly_covers(const char *pattern, const char *name)
{
    if (!*pattern)
        return !*name || *name == '.' || *name == '[';
    if (*pattern == '*')
        return plainly_covers(pattern + 1, name) || (*name && plainly_covers(pattern, name + 1));
    return *pattern == *name && plainly_covers(pattern + 1, name + 1);
}

static const char *random_text(uint64_t *seed, const char *letters, uint32_t longest)
{
    char *text = arena_array(test_arena(), char, longest + 1);
    for (uint32_t i = 0, length = 1 + random_below(seed, longest); i < length; i++)
        do
            text[i] = letters[random_below(seed, (uint32_t)strlen(letters))];
        while (i && text[i] == '*' && text[i - 1] == '*');
    return text;
}

Test(policy, a_set_finds_what_each_pattern_would_alone)
{
    enum { ROUNDS = 3000, MOST_PATTERNS = 24 };
    uint64_t seed = 11;
    for (int round = 0; round < ROUNDS; round++) {
        pattern_set set = { 0 };
        struct map seen = { 0 };
        for (uint32_t id = 1 + random_below(&seed, MOST_PATTERNS); id--;) {
            struct pattern pattern = { str_from(random_text(&seed, "aab.**[", 6)), id };
            bool is_new;
            map_insert(test_arena(), &seen, pattern.text, &is_new);
            if (is_new)
                vec_push(test_arena(), &set, pattern);
        }
        patterns_sort(&set);
        const char *name = random_text(&seed, "aaabb.[", 10);
        struct walk walk = { test_arena() };
        walk_start(&walk, &set);
        walk_feed(&walk, str_from(name));
        walk_end(&walk);
        bool is_found[MOST_PATTERNS] = { 0 };
        for (size_t i = 0; i < walk.covering.count; i++)
            is_found[walk.covering.items[i]] = true;
        for (size_t i = 0; i < set.count; i++)
            if (is_found[set.items[i].id] != plainly_covers(set.items[i].text.ptr, name))
                cr_assert_fail("%s on %s", set.items[i].text.ptr, name);
    }
}

static const char *random_pattern(uint64_t *seed, const struct image *image)
{
    extern_id id = random_below(seed, image->count.externs);
    const char *member = image_str(image, image->members[image->externs[id].member].name).ptr;
    const char *type = policy_type_name(image, image->externs[id].host).ptr;
    const char *const forms[] = { image_str(image, id).ptr,       type,
                                  text_of("%s.%s", type, member), text_of("%s.get_*", type),
                                  text_of("*.%s", member),        text_of("*.__%s__*", member) };
    return forms[random_below(seed, COUNT_OF(forms))];
}

static const char *random_list(uint64_t *seed, const struct image *image, uint32_t count)
{
    struct buf list = { .arena = test_arena() };
    for (uint32_t i = 0; i < count; i++)
        buf_printf(&list, "%s'%s'", i ? "," : "", random_pattern(seed, image));
    return buf_str(&list).ptr;
}

Test(policy, compiling_changes_no_answer)
{
    const struct image *image = image_of(read_file(NEED_DATA(FULL_CATALOG)));
    uint64_t seed = 5;
    struct arena arena = { 0 };
    for (uint32_t round = 0; round < 4; round++) {
        const struct policy *plain = policy_of(text_of("{'allow':[%s],'deny':[%s]}",
                                                       random_list(&seed, image, round % 2 * 200),
                                                       random_list(&seed, image, 40)));
        const struct policy *compiled = policy_compile(test_arena(), plain, image);
        size_t refused = 0;
        for (extern_id id = 0; id < image->count.externs; id++, arena_reset(&arena)) {
            struct str refusal = policy_check_extern(&arena, plain, image, id);
            refused += refusal.len > 0;
            if (!str_eq(refusal, policy_check_extern(&arena, compiled, image, id)))
                cr_assert_fail("%s", image_str(image, id).ptr);
        }
        cr_expect(refused > 0 && refused < image->count.externs);
    }
    arena_free(&arena);
}
