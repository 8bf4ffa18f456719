/* export_test.c: a part of a catalog answers as the whole does. That holds for the starter too. */
#include "catalog/read.h"
#include "catalog/starter.h"
#include "derive/diff.h"
#include "derive/export.h"
#include "resolve/answer.h"
#include "resolve/spelling.h"
#include "tests/support/catalogs.h"

#include <criterion/criterion.h>

/* `names` may be NULL. The result has passed validation. */
static struct export_result export_of(const struct image *image, const char *config,
                                      const char *const *names)
{
    str_vec list = { 0 };
    for (; names && *names; names++)
        vec_push(test_arena(), &list, str_from(*names));
    struct export_result result;
    struct error err;
    cr_assert_eq(catalog_export(test_arena(), image, policy_of(config), list, &result, &err),
                 STATUS_OK, "%s", err.message);
    struct model model;
    violation_vec violations = catalog_validate(test_arena(), result.json, &model);
    cr_assert_eq(violations.count, 0, "%s",
                 violations.count ? violations.items[0].message.ptr : "");
    return result;
}

/* The same questions, put to a whole and to a part of it. */
struct comparison {
    struct resolver whole, part;
    bool part_may_miss;
    uint64_t random;
    size_t selection_count;
};

static type_id translate(struct resolver *from, type_id type, struct resolver *to)
{
    struct resolution answer = { 0 };
    struct error err;
    struct speller speller = { to, .answer = &answer, .err = &err };
    enum status status = spell_type(&speller, type_text(from, type, STYLE_FULL), AS_VALUE, &type);
    return status == STATUS_OK && !answer.diagnostics.count ? type : NO_ID;
}

static void put_extern(struct buf *out, const struct resolver *r, extern_id id)
{
    buf_printf(out, " %s", id == NO_ID ? "-" : image_str(r->image, id).ptr);
}

static const char *answer_text(struct resolver *r, const struct resolution *answer)
{
    struct buf text = { .arena = r->arena };
    for (size_t i = 0; i < answer->diagnostics.count; i++)
        buf_printf(&text, "%s ", answer->diagnostics.items[i].code);
    const struct selection *selected = answer->selected;
    if (selected) {
        put_extern(&text, r, selected->signature);
        for (size_t i = 0; i < selected->plan.count; i++)
            buf_printf(&text, " %s", type_text(r, selected->plan.operands[i].type, STYLE_FULL).ptr);
        for (size_t i = 0; i < selected->conversions.count; i++)
            put_extern(&text, r, selected->conversions.items[i].via);
    }
    return buf_str(&text).ptr;
}

static void compare_query(struct comparison *c, struct query query)
{
    struct query twin = query;
    struct argument *arguments = arena_array(c->part.arena, struct argument, query.arguments.count);
    twin.arguments.items = arguments;
    twin.type = translate(&c->whole, query.type, &c->part);
    bool is_spelled = twin.type != NO_ID;
    for (size_t i = 0; i < query.arguments.count; i++) {
        arguments[i] = query.arguments.items[i];
        arguments[i].type = translate(&c->whole, arguments[i].type, &c->part);
        is_spelled &= arguments[i].type != NO_ID;
    }
    if (!is_spelled) {
        cr_expect(c->part_may_miss, "%s", query_text(&c->whole, &query).ptr);
        return;
    }
    struct resolution expected = resolve(&c->whole, &query), actual = resolve(&c->part, &twin);
    const char *wanted = answer_text(&c->whole, &expected), *got = answer_text(&c->part, &actual);
    c->selection_count += actual.selected != NULL;
    if (strcmp(wanted, got) != 0 && (actual.selected || !c->part_may_miss))
        cr_expect_fail("%s, %s rules:\n%s\n%s", query_text(&c->whole, &query).ptr,
                       rule_set_names[query.rules], wanted, got);
}

static enum query_kind query_kind_for(const struct image_member *member)
{
    if (member->kind == MEMBER_CONSTRUCTOR || member->kind == MEMBER_OPERATOR)
        return member->kind == MEMBER_OPERATOR ? QUERY_OPERATOR : QUERY_NEW;
    return member_is_getter(member)   ? QUERY_GET
           : member_is_setter(member) ? QUERY_SET
                                      : QUERY_METHOD;
}

/* Asks for a member with its own parameter types, or with one of them made a primitive. */
static void compare_member(struct comparison *c, type_id type, const struct image_member *member,
                           enum rule_set rules, bool is_perturbed)
{
    const struct image *image = c->whole.image;
    VEC(struct argument) arguments = { 0 };
    range_foreach(i, member->parameters) {
        const struct image_parameter *parameter = &image->parameters[i];
        if (image->types[parameter->type].flags & TYPE_IS_OPEN)
            return;
        if (rules == RULES_CSHARP || parameter->passing != PASSING_OUT)
            vec_push(
                c->whole.arena, &arguments,
                { parameter->type, rules == RULES_CSHARP ? parameter->passing : PASSING_VALUE });
    }
    if (is_perturbed && arguments.count)
        arguments.items[random_below(&c->random, (uint32_t)arguments.count)].type =
            TYPE_OBJECT + random_below(&c->random, TYPE_F64);

    struct query query = { rules, query_kind_for(member), .type = type,
                           .member = image_str(image, member->name),
                           .arguments = { arguments.items, arguments.count } };
    if (query.kind == QUERY_OPERATOR && arguments.count) {
        query.member = operator_symbol(query.member);
        query.type = arguments.items[0].type;
        query.arguments = (struct argument_list){ arguments.items + 1, arguments.count - 1 };
        bool is_about_type =
            query.type == type || arguments.items[arguments.count - 1].type == type;
        if (!query.member.len || !is_about_type)
            return;
    }
    compare_query(c, query);
}

static void compare_type(struct comparison *c, struct str name)
{
    type_id type = type_by_runtime_name(&c->whole, name);
    cr_assert_neq(type, NO_ID);
    member_vec members = members_unsorted(&c->whole, type);
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *member = &c->whole.image->members[members.items[i]];
        struct str member_name = image_str(c->whole.image, member->name);
        if (c->part_may_miss && image_find_string(c->part.image, member_name) == NO_ID)
            continue;
        for (int variant = 0; variant < 4; variant++)
            compare_member(c, type, member, variant & 1 ? RULES_CSHARP : RULES_SOBAKASU,
                           variant & 2);
    }
}

/* Operators and casts that no member of the type declares. */
static void compare_with_primitives(struct comparison *c, struct str name)
{
    type_id type = type_by_runtime_name(&c->whole, name);
    struct argument_list operand = { &(struct argument){ type }, 1 };
    for (type_id first = TYPE_OBJECT; first <= TYPE_F64; first++) {
        struct query query = { RULES_CSHARP, QUERY_CONVERT, .type = first, .arguments = operand };
        compare_query(c, query);
        query.kind = QUERY_OPERATOR;
        for (const char *const *symbol = ARGV("+", "*", "=="); *symbol; symbol++) {
            query.member = str_from(*symbol);
            compare_query(c, query);
        }
    }
}

static struct comparison comparison_of(const struct image *whole, struct str part)
{
    return (struct comparison){ { whole, test_arena() },
                                { image_of(part), test_arena() },
                                .random = 1 };
}

Test(export, the_named_types_get_the_same_answers)
{
    static const char *const names[] = {
        "UnityEngine.Transform",
        "UnityEngine.Light",
        "UnityEngine.Vector3",
        "UnityEngine.Mathf",
        "UnityEngine.LayerMask",
        "UnityEngine.KeyCode",
        "System.Single",
        "System.String",
        "System.Type",
        "VRC.Udon.UdonBehaviour",
        "VRC.SDK3.Data.DataDictionary",
        "VRC.Economy.IProduct",
        "TMPro.TextMeshProUGUI",
    };
    const struct image *whole = image_of(read_file(NEED_DATA(FULL_CATALOG)));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct export_result result = export_of(whole, "{}", ARGV(names[i]));
        cr_expect_lt(result.type_count, whole->count.definitions / 5, "%s", names[i]);
        struct comparison c = comparison_of(whole, result.json);
        compare_type(&c, str_from(names[i]));
        compare_with_primitives(&c, str_from(names[i]));
        expect_contains(result.json.ptr, "SystemObject.__GetType__");
        cr_expect_gt(c.selection_count, 10, "%s", names[i]);
    }
}

Test(export, exporting_everything_changes_nothing)
{
    const struct image *lamp = image_of(lamp_catalog(2, NULL, NULL));
    struct str json = export_of(lamp, "{}", NULL).json;
    struct diff diff = diff_images(test_arena(), lamp, image_of(json));
    cr_expect(diff_is_empty(&diff));
    expect_contains(json.ptr, "\"rank\": 3");

    const struct image *full = image_of(read_file(NEED_DATA(FULL_CATALOG)));
    struct str exported = export_of(full, "{}", NULL).json,
               twin = read_file(NEED_DATA(RECONCILED_CATALOG));
    size_t records = str_find(twin, STR("\"unmodeledUdonSignatures\""));
    cr_expect(str_starts_with(exported, str_slice(twin, 0, records)));
    cr_expect_eq(image_of(exported)->count.externs, full->count.externs);
}

Test(export, the_starter_catalog_is_a_valid_part_of_the_full_one)
{
    struct model model;
    cr_expect_eq(catalog_validate(test_arena(), starter_catalog_json(), &model).count, 0);

    struct comparison c =
        comparison_of(image_of(read_file(NEED_DATA(FULL_CATALOG))), starter_catalog_json());
    struct diff diff = diff_images(test_arena(), c.whole.image, c.part.image);
    cr_expect_eq(diff.added_externs.count, 0);
    for (size_t i = 0; i < diff.changes.count; i++)
        if (diff.changes.items[i].verb != CHANGE_REMOVED ||
            diff.changes.items[i].subject == SUBJECT_OVERLOAD)
            cr_expect_fail("%s", diff.changes.items[i].text.ptr);

    c.part_may_miss = true;
    for (size_t i = 0; i < model.types.count; i++)
        compare_type(&c, model.types.items[i]->name);
    cr_expect_gt(c.selection_count, 2000);
}

Test(export, a_policy_drops_whole_groups_and_says_so)
{
    static const struct {
        const char *config, *dropped, *absent, *present;
    } cases[] = {
        { "{'deny':['DemoLamp.__Dim__SystemSingle__SystemVoid']}", "Demo.Lamp.Dim ", "__Dim__",
          "DemoLamp.__Turn__" },
        { "{'deny':['DemoLamp.__Turn__*']}", "Demo.Lamp.Turn Demo.Part.Turn ", "__Turn__",
          "__Dim__" },
        { "{'deny':['Demo.Part.Turn']}", "Demo.Lamp.Turn Demo.Part.Turn ", "__Turn__", "__Dim__" },
        { "{'deny':['Demo.Part.set_on']}", "Demo.Part.set_on ", "__set_on__",
          "DemoLamp.__get_on__" },
        { "{'deny':['Demo.Fan.on']}", "Demo.Part.get_on Demo.Part.set_on ", "_on__",
          "__get_count__" },
        { "{'deny':['Demo.Fan']}", "Demo.Fan ", "Fan", "DemoPart.__get_on__" },
        { "{'deny':['Demo.Lamp.Mode.Night']}", "Demo.Lamp.Mode.Night ", "Night", "昼" },
        { "{'deny':['Demo.Lamp[].Set']}", "Demo.Lamp[] ", "DemoLampArray", "__Dim__" },
        { "{'deny':['Demo.Lamp']}", "Demo.Lamp Demo.Lamp.Mode ", "Lamp", "DemoPart.__Turn__" },
        { "{'allow':['System','Demo.Lamp']}", "Demo.Dial Demo.Fan Demo.ISwitch Demo.Part ", "Dial",
          "DemoPart.__Turn__" },
    };
    const struct image *lamp = image_of(lamp_catalog(2, NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct export_result result = export_of(lamp, cases[i].config, NULL);
        struct buf dropped = { .arena = test_arena() };
        for (size_t j = 0; j < result.dropped.count; j++) {
            buf_printf(&dropped, "%s ", result.dropped.items[j].name.ptr);
            expect_contains(result.dropped.items[j].reason.ptr, "tsuyu.json");
        }
        cr_expect_str_eq(buf_str(&dropped).ptr, cases[i].dropped, "%s: %s", cases[i].config,
                         dropped.ptr);
        cr_expect_null(strstr(result.json.ptr, cases[i].absent), "%s", cases[i].config);
        cr_expect_not_null(strstr(result.json.ptr, cases[i].present), "%s", cases[i].config);
    }
}

Test(export, a_dropped_extern_of_no_type_is_reported)
{
    const struct image *image =
        image_of(lamp_catalog(2, "'Branch'", "'Spawn.__Copy__DemoLamp__DemoLamp'"));
    expect_contains(export_of(image, "{}", ARGV("Lamp")).json.ptr, "Spawn.__Copy__");
    struct export_result result = export_of(image, "{'deny':['Spawn']}", ARGV("Lamp"));
    cr_expect_null(strstr(result.json.ptr, "Spawn"));
    cr_assert_eq(result.dropped.count, 1);
    cr_expect_str_eq(result.dropped.items[0].name.ptr, "Spawn.Copy");
}

Test(export, a_denied_member_that_is_hidden_takes_nothing_with_it)
{
    const struct image *image =
        image_of(lamp_catalog(2, "'turns','type':'System.Int64'", "'turns','type':'System.Int32'"));
    struct str json = export_of(image, "{'deny':['Demo.Part']}", NULL).json;
    expect_contains(json.ptr, "DemoLamp.__Turn__");
    cr_expect_null(strstr(json.ptr, "DemoPart.__"));
}

Test(export, a_ban_that_reaches_object_leaves_other_types_their_overloads)
{
    const struct image *full = image_of(read_file(NEED_DATA(FULL_CATALOG)));
    struct str json =
        export_of(full, "{'deny':['UnityEngine.Object']}", ARGV("Light", "bool")).json;
    expect_contains(json.ptr, "SystemBoolean.__op_Equality__");
    expect_contains(json.ptr, "SystemBoolean.__Equals__SystemBoolean__");
    cr_expect_null(strstr(json.ptr, "SystemObject.__op_Equality__"));
}
