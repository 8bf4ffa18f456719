/* Sobakasu's rules, case by case, through the socket. */
#include "tests/support/peer.h"
#include "tests/support/quotes.h"

#include <criterion/criterion.h>

/* `query` is a query's text, or parameters if it starts with a quote. `expected` is the codes of
 * the diagnostics and then the signature or constant; "..." stands for any ending. */
struct rule_case {
    const char *query, *expected;
    const char *path, *value; /* one more field of the result, as JSON */
};

static const char *summary_of(const json_t *result)
{
    struct buf text = { .arena = test_arena() };
    size_t i;
    const json_t *diagnostic;
    json_array_foreach(json_object_get(result, "diagnostics"), i, diagnostic)
        buf_printf(&text, "%s ", text_at(diagnostic, "code"));
    buf_printf(&text, "%s%s", text_at(result, "selected.signature"),
               text_at(result, "selected.constant"));
    return arena_str(test_arena(), str_trim(buf_str(&text))).ptr;
}

static const char *operands_of(const json_t *result)
{
    struct buf text = { .arena = test_arena() };
    size_t i;
    const json_t *operand;
    json_array_foreach(json_at(result, "selected.operands"), i, operand)
        buf_printf(&text, "%s%s %s %s", i ? ", " : "", text_at(operand, "role"),
                   text_at(operand, "direction"), text_at(operand, "type"));
    return buf_str(&text).ptr;
}

static void check_cases(const char *catalog, const struct rule_case *cases, size_t count)
{
    struct peer *peer = peer_connect();
    for (const struct rule_case *c = cases; c < cases + count; c++) {
        const char *params = c->query[0] == '\''
                                 ? double_quoted(c->query)
                                 : json_text("'query':%s", json_quote(str_from(c->query)));
        json_t *result = peer_call(peer, "udon/resolve", "{'catalog':%s,%s}",
                                   json_quote(str_from(catalog)), params);

        struct str expected = str_from(c->expected), actual = str_from(summary_of(result));
        bool matches = str_strip_suffix(&expected, STR("...")) ? str_starts_with(actual, expected)
                                                               : str_eq(actual, expected);
        cr_expect(matches, "%s: expected %s, got %s", c->query, c->expected,
                  json_dump_text(result));
        if (!c->path)
            continue;
        const json_t *field = json_at(result, c->path);
        const char *value = strcmp(c->path, "operands") == 0 ? operands_of(result)
                            : json_is_string(field)          ? json_string_value(field)
                                                             : json_dump_text(field);
        cr_expect_str_eq(value, c->value, "%s: %s is %s", c->query, c->path, value);
    }
}

#define CHECK(catalog, ...)                                                                        \
    static const struct rule_case cases[] = { __VA_ARGS__ };                                       \
    check_cases(catalog, cases, COUNT_OF(cases))

#define FIXTURE fixture_path("overloads.json")

/* clang-format off */
Test(sobakasu_rules, the_cheapest_sum_of_conversions_wins_and_a_tie_fails)
{
    CHECK(FIXTURE,
        { "Api.W(i8)", "XApi.__W__SystemInt16__SystemVoid" },
        { "Api.W(i32)", "XApi.__W__SystemInt64__SystemVoid", "selected.conversions.0.to", "System.Int64" },
        { "Api.W(u8)", "XApi.__W__SystemObject__SystemVoid", "selected.conversions", "[]" },
        { "Api.W(f32)", "XApi.__W__SystemDouble__SystemVoid" },
        { "Api.W(!)", "SBK2086" },
        { "Api.Read(?)", "XApi.__Read__XVecRef__SystemVoid", "operands", "argument in XVec" },
        { "Api.Grow(i32)", "XApi.__Grow__SystemInt64Ref__SystemVoid", "operands", "argument inout SystemInt64" },
        { "Api.P(i32, i32)", "SBK2086", "candidates.1.reason", "it ties, at a conversion cost of 1" },
        { "Api.Q(i32)", "SBK2086" },
        { "Api.V(i32)", "SBK2085" },
        { "Api.V([string])", "SBK2085" },
        { "Api.V(object[])", "XApi.__V__SystemObjectArray__SystemVoid" },
        { "Api.W(null)", "SBK2085" },
        { "Base.Take(Kid)", "SBK2085", "candidates.0.reason", "argument 1 is Kid, which does not convert to Base" },
        { "Api.W((i32, i32))", "SBK2119" },
        { "Api.W(())", "SBK2119" },
        { "new Base((i32, i32))", "SBK2085" },
        { "'query':'new Point()','scope':{'aggregates':['Point']}", "SBK2119" },
        { "'query':'Api.W(T)','scope':{'typeParameters':['T']}", "XApi.__W__SystemObject__SystemVoid" },
        { "'query':'Prop.Take(Prop)','scope':{'aliases':{'Prop':'X.Base'}}", "XBase.__Take__XBase__SystemVoid" });
}

Test(sobakasu_rules, members_are_inherited_hidden_and_rehosted)
{
    CHECK(FIXTURE,
        { "Api.Hid()", "SBK2084", "candidates.0.signature", "null" },
        { "Api.Late()", "XApi.__Late__SystemVoid" },
        { "Api.Lat()", "SBK2083", "suggestions.0", "Late" },
        { "'type':'X.Base','member':'Run','static':true", "SBK2083", "candidates.0.reason", "it needs an instance" },
        { "Kid.Name", "XKid.__get_Name__SystemString", "operands", "instance in XKid, result out SystemString" },
        { "Kid.Name = string", "XBase.__set_Name__SystemString__SystemVoid" },
        { "Kid.Run()", "XBase.__Run__SystemVoid" },
        { "new Kid(i32)", "SBK2083" },
        { "new Base(i32)", "XBase.__ctor__SystemInt32__XBase", "operands", "argument in SystemInt32, result out XBase" },
        { "Vec.Item", "SBK2085" },
        { "Box<i32>.Clear()", "SBK2085" },
        { "Api.Fill(Box<i32>)", "XApi.__Fill__XBoxSystemInt32__SystemVoid" },
        { "Api.Fill(Box<i64>)", "SBK2085" },
        { "i32[].Length", "SBK2083" },
        { "Wide.Max", "18446744073709551615" },
        { "Wide.Min", "SBK2083" },
        { "'type':'Api','member':'Late'", "SBK2002" },
        { "'kind':'new','type':'X.Nothing'", "SBK2066" },
        { "Api.W(Nothing)", "SBK2015" },
        { "Api.W(Box<i32, i32>)", "SBK2015" },
        { "Api.W(i32<i32>)", "SBK2121" });
}

Test(sobakasu_rules, operators_go_by_the_exact_first_operand)
{
    CHECK(FIXTURE,
        { "Base == Base", "XBase.__op_Equality__XBase_XBase__SystemBoolean" },
        { "Kid == Kid", "SBK2027" },
        { "Vec * f32", "XVec.__op_Multiply__XVec_SystemDouble__XVec" },
        { "f32 * Vec", "XVec.__op_Multiply__SystemSingle_XVec__XVec" },
        { "i32 * Vec", "SBK2027" },
        { "-Vec", "XVec.__op_UnaryNegation__XVec__XVec" },
        { "!Vec", "SBK2026" },
        { "bool && bool", "SBK2087" },
        { "(i64) i32", "SBK2087" },
        { "Vec * (f32, f32)", "SBK2119" });
}

Test(sobakasu_rules, type_arguments_are_explicit_and_meet_every_kind_of_constraint)
{
    CHECK(FIXTURE,
        { "Api.G(string)", "SBK2085" },
        { "Api.G<string, string>(string)", "SBK2127" },
        { "Api.G<string>(string)", "XApi.__G__T__SystemVoid", "operands", "argument in SystemString" },
        { "Api.G<IRun>(IRun)", "XApi.__G__T__SystemVoid" },
        { "Api.H<string>(string)", "SBK2126 XApi.__H__T__SystemVoid" },
        { "Api.H<Wide>(Wide, i32)", "SBK2126 XApi.__H__T_SystemInt32__SystemVoid" },
        { "Api.Any<[i32]>()", "SBK2126 SBK2085" },
        { "Api.Make<Foo>()", "XApi.__Make__T" },
        { "Api.Make<Vec>()", "XApi.__Make__T" },
        { "Api.Make<Base>()", "SBK2126 SBK2085" },
        { "Api.Make<Shape>()", "SBK2126 SBK2085" },
        { "Api.Runner<Kid>()", "XApi.__Runner__SystemVoid" },
        { "Api.Runner<Base>()", "SBK2126 SBK2085" },
        { "Api.SameVec<Vec>()", "XApi.__SameVec__SystemVoid" },
        { "Api.Same<Vec>()", "SBK2126 SBK2085" },
        { "Api.Pair<Kid, Vec>(Vec[])", "XApi.__Pair__UArray__SystemVoid", "operands", "argument in XVecArray, type in SystemType" },
        { "Kid.Get<Kid>(bool)", "XBase.__Get__SystemBoolean__T", "operands",
          "instance in XKid, argument in SystemBoolean, type in SystemType, result out XKid" },
        { "Test.Echo<string>(string)", "XTest.__Echo__T__T", "operands",
          "instance in XTest, argument in SystemString, result out SystemString" },
        { "Test.Echo<i32>(i32)", "SBK2126 SBK2085" },
        { "'query':'Test.Echo<V>(V)','scope':{'forwardable':['V']}", "XTest.__Echo__T__T", "selected.result", "V" },
        { "'query':'Test.Echo<V>(V)','scope':{'typeParameters':['V']}", "SBK2126 SBK2085" });
}

Test(sobakasu_rules, bindings_project_ref_and_out_and_wrap_references_in_maybe)
{
    CHECK(FIXTURE,
        { "Api.Q(i32, out f32)", "XApi.__Q__SystemInt32_SystemSingleRef__SystemVoid", "selected.result", "System.Single" },
        { "Test.Mixed(i32, ref i32, out string, ref bool)", "XTest.__Mixed...", "selected.inputs",
          "[\"System.Int32\",\"System.Int32\",\"System.Boolean\"]" },
        { "Test.Mixed(i32, i32, bool)", "XTest.__Mixed...", "selected.result",
          "(System.Int32, System.Int32, System.String, System.Boolean)" },
        { "'type':'X.Test','member':'RefOnly','abi':['i32']", "SBK2085" },
        { "'type':'X.Test','member':'RefOnly','abi':['ref i32'],'arguments':['string']", "SBK2085" },
        { "'type':'X.Api','member':'Hid','abi':[]", "SBK2085" },
        { "'type':'X.Api','member':'Read','abi':['X.Vec']", "XApi.__Read__XVecRef__SystemVoid" },
        { "Test.OutInt(maybe out i32)", "SBK2164" },
        { "Test.OutText(maybe out string)", "XTest.__OutText...", "selected.result", "(System.Boolean, Maybe<System.String>)" },
        { "new Foo(ref i32, out string, ref f32)", "XFoo.__ctor...", "selected.result",
          "(X.Foo, System.Int32, System.String, System.Single)" },
        { "maybe Api.Find()", "XApi.__Find__XBase", "selected.result", "Maybe<X.Base>" },
        { "maybe Api.Late()", "SBK2158" },
        { "maybe Test.OutText()", "SBK2158" },
        { "maybe Wide.Max", "SBK2157" },
        { "'query':'Api.Find()','declaredResult':'object'", "XApi.__Find__XBase" },
        { "'query':'Api.Find()','declaredResult':'Kid'", "SBK2159" },
        { "'query':'Test.OutInt()','declaredResult':'i64'", "SBK2159" },
        { "'query':'maybe Api.Find()','declaredResult':'Kid'", "SBK2160" });
}

Test(sobakasu_rules, the_real_catalog_gives_what_the_compiler_gives)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    CHECK(catalog,
        { "Debug.Log(string)", "UnityEngineDebug.__Log__SystemObject__SystemVoid" },
        { "'query':'Debug.Log([Point])','scope':{'aggregates':['Point']}", "SBK2119" },
        { "Mathf.Clamp(1, 0, 2)", "UnityEngineMathf.__Clamp__SystemInt32_SystemInt32_SystemInt32__SystemInt32" },
        { "Mathf.Clamp(string, 0, 1)", "SBK2085" },
        { "Math.Abs(i32)", "SystemMath.__Abs__SystemInt32__SystemInt32" },
        { "Math.Sqrt(1.5)", "SystemMath.__Sqrt__SystemDouble__SystemDouble", "selected.conversions.0.signature",
          "SystemConvert.__ToDouble__SystemSingle__SystemDouble" },
        { "Debug.MemberThatDoesNotExist", "SBK2083" },
        { "System.Console.WriteLine(1)", "SBK2002" },
        { "GameObject.name = string", "UnityEngineGameObject.__set_name..." },
        { "f32 * Vector3", "UnityEngineVector3.__op_Multiply__SystemSingle_UnityEngineVector3..." },
        { "!bool", "SystemBoolean.__op_UnaryNegation__SystemBoolean__SystemBoolean" },
        { "maybe BitConverter.GetBytes(i32)", "SystemBitConverter.__GetBytes__SystemInt32__SystemByteArray",
          "selected.validityCheck", "VRCSDKBaseUtilities.__IsValid__SystemObject__SystemBoolean" },
        { "maybe Math.Abs(i32)", "SBK2158" },
        { "UnityEngine.UI.Dropdown+DropdownEvent.GetType()", "UnityEngineUIDropdownDropdownEvent.__GetType__SystemType" },
        { "string.Split(char[])", "SystemString.__Split__SystemCharArray__SystemStringArray" },
        { "new Vector3()", "SBK2085" },
        { "Component.tag", "SBK2084" },
        { "Type.Name", "SBK2083", "otherRules", "SystemType.__get_Name__SystemString" },
        { "string + string", "SBK2027" },
        { "Random.value", "ambiguous-type" },
        { "VRC::SDKBase::VRCPlayerApi::TrackingData.position",
          "VRCSDKBaseVRCPlayerApiTrackingData.__get_position__UnityEngineVector3" });
}
/* clang-format on */
