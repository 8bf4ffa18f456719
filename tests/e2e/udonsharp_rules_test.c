/* udonsharp_rules_test.c: UdonSharp's verdicts on queries, and where they are the default. */
#include "tests/support/catalogs.h"
#include "tests/support/peer.h"

#include <criterion/criterion.h>
#include <unistd.h>

static const json_t *ask(struct peer *peer, const char *catalog, struct str query)
{
    return peer_call(peer, "udon/resolve", "{'catalog':%s,'rules':'udonsharp','query':%s}",
                     json_quote(str_from(catalog)), json_quote(query));
}

/* A row holds a query, yes or no, the extern or -, and perhaps a part of the reply. */
static void check_row(struct peer *peer, const char *catalog, struct str row)
{
    struct str query, verdict, signature, mention;
    str_cut(row, STR("\t"), &query, &row);
    str_cut(row, STR("\t"), &verdict, &row);
    str_cut(row, STR("\t"), &signature, &mention);

    const json_t *reply = ask(peer, catalog, query);
    const char *text = json_dump_text(reply), *selected = text_at(reply, "selected.signature");
    bool is_accepted = json_is_object(json_at(reply, "selected"));
    bool has_error = strstr(text, "\"severity\":\"error\"");
    cr_expect(is_accepted == str_is(verdict, "yes") && has_error != is_accepted &&
                  str_is(signature, *selected ? selected : "-") &&
                  (!mention.len || str_find(str_from(text), mention) != STR_NOT_FOUND),
              "%.*s: expected %.*s %.*s %.*s, got %s", STR_ARG(query), STR_ARG(verdict),
              STR_ARG(signature), STR_ARG(mention), text);
}

static void check_table(const char *path)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    struct peer *peer = peer_connect();
    size_t count = 0;
    for (struct str rows = read_file(path), row; rows.len;) {
        str_cut(rows, STR("\n"), &row, &rows);
        if (row.len && row.ptr[0] != '#') {
            check_row(peer, catalog, row);
            count++;
        }
    }
    cr_expect_gt(count, 50);
}

Test(udonsharp_rules, agrees_with_the_real_compiler)
{
    check_table(NEED_DATA("../cases/udonsharp/queries.tsv"));
}

Test(udonsharp_rules, takes_pasted_code_and_names_replacements)
{
    check_table(fixture_path("udonsharp/queries.tsv"));
}

Test(udonsharp_rules, offers_only_what_the_catalog_has)
{
    struct peer *peer = peer_connect();
    const char *older = NEED_DATA(OLDER_CATALOG);
    const char *advice = text_at(ask(peer, older, STR("Camera.main")), "replacement");
    expect_contains(advice, "GetTrackingData");
    cr_expect_null(strstr(advice, "VRCCameraSettings"));
    cr_expect_null(json_at(ask(peer, older, STR("PlayerPrefs.GetInt(string)")), "replacement"));
}

Test(udonsharp_rules, what_a_newer_sdk_may_have_added_is_not_refused)
{
    const char *known = NEED_DATA(FULL_CATALOG);
    struct str before, after;
    cr_assert(str_cut(read_file(known), STR("\"3.10.3\""), &before, &after));
    const char *newer = write_file(
        scratch("newer.json"), str_from(text_of("%.*s\"3.99.0\"%s", STR_ARG(before), after.ptr)));

    struct peer *peer = peer_connect();
    const struct str call = STR("VRCPlayerApi.SetVelocity()"),
                     own = STR("GetProgramVariableType(\"a\")");
    cr_expect_str_eq(text_at(ask(peer, known, call), "diagnostics.0.code"), "CS7036");
    cr_expect_str_eq(text_at(ask(peer, newer, call), "diagnostics.0.code"), "not-in-catalog");
    cr_expect_str_eq(text_at(ask(peer, known, own), "diagnostics.0.code"), "CS1061");
    cr_expect_str_eq(text_at(ask(peer, newer, own), "diagnostics.0.code"), "not-in-catalog");
}

Test(udonsharp_rules, the_other_rules_name_replacements_too)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    const char *const rules[] = { "sobakasu", "csharp" };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct outcome outcome = TSUYU("resolve", "--catalog", catalog, "--rules", rules[i],
                                       "Camera.main", "PlayerPrefs.GetInt(string)");
        expect_contains(outcome.out.ptr, "VRCCameraSettings.ScreenCamera");
        expect_contains(outcome.out.ptr, "PlayerData");
    }
}

Test(udonsharp_rules, the_policy_holds_for_inner_uses_lowerings_and_conversions)
{
    write_file(
        scratch("world/tsuyu.json"),
        str_from(json_text("{'catalog':%s,'deny':['UnityEngine.GameObject.Find','System.Convert',"
                           "'UnityEngine.Object.Instantiate','UnityEngine.Vector3.up']}",
                           json_quote(str_from(NEED_DATA(FULL_CATALOG))))));
    cr_assert_eq(chdir(scratch("world")), 0);
    const char *const denied[] = { "GameObject.Find(\"a\").SetActive(true)",
                                   "Instantiate(GameObject)", "Mathf.Sin(int)", "Vector3.up" };
    for (size_t i = 0; i < COUNT_OF(denied); i++) {
        struct outcome outcome = TSUYU("resolve", denied[i]);
        expect_contains(outcome.out.ptr, "in tsuyu.json [denied]");
        cr_expect_null(strstr(outcome.out.ptr, "did you mean"));
    }
    cr_expect_eq(TSUYU("resolve", "Mathf.Sin(1)").status, 0);
}

Test(udonsharp_rules, the_starter_catalog_refuses_nothing_for_certain)
{
    struct outcome outcome = TSUYU("resolve", "--rules", "udonsharp", "gameObject.SetActive(true)");
    expect_contains(outcome.out.ptr, "UnityEngineGameObject.__SetActive__");
    outcome = TSUYU("resolve", "--rules", "udonsharp", "--json", "Invoke(\"Open\", 1)");
    expect_contains(outcome.out.ptr, "not-in-catalog");
}

Test(udonsharp_rules, refuses_a_query_that_is_nested_too_deep)
{
    struct buf query = { .arena = test_arena() };
    for (int i = 0; i < 200; i++)
        buf_puts(&query, "Mathf.Abs(");
    buf_putc(&query, '1');
    for (int i = 0; i < 200; i++)
        buf_putc(&query, ')');
    struct outcome outcome = TSUYU("resolve", "--rules", "udonsharp", buf_str(&query).ptr);
    cr_expect_eq(outcome.status, 2);
    expect_contains(outcome.err.ptr, "nested more than");
}

/* Only UdonSharp folds Vector3.up, and only for Sobakasu is 0.5 a float. */
static const char *default_rules(void)
{
    struct outcome outcome = TSUYU("resolve", "--json", "Vector3.up", "new Vector3(0.5, 0, 0)");
    return strstr(outcome.out.ptr, "lowered")  ? "udonsharp"
           : strstr(outcome.out.ptr, "CS1503") ? "csharp"
                                               : "sobakasu";
}

Test(udonsharp_rules, are_the_default_in_a_project_without_sobakasu)
{
    write_file(scratch("world/Assets/empty.txt"), STR(""));
    cr_assert_eq(chdir(scratch("world")), 0);
    cr_expect_str_eq(default_rules(), "sobakasu", "outside a project");

    write_file(scratch("world/Packages/manifest.json"), STR("{}"));
    write_file(scratch("world/ProjectSettings/ProjectVersion.txt"), STR(""));
    cr_expect_str_eq(default_rules(), "udonsharp");

    write_file(scratch("world/Packages/com.skytomo221.sobakasu/package.json"), STR("{}"));
    cr_expect_str_eq(default_rules(), "sobakasu");

    write_file(scratch("world/tsuyu.json"), STR("{\"rules\":\"udonsharp\"}"));
    cr_expect_str_eq(default_rules(), "udonsharp");
    write_file(scratch("world/tsuyu.json"), STR("{\"rules\":\"csharp\"}"));
    cr_expect_str_eq(default_rules(), "csharp");
}
