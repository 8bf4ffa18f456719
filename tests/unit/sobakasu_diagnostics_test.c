/* What Sobakasu files are told, and above all what they are not. */
#include "lang/fixes.h"
#include "lang/source.h"
#include "tests/support/sobakasu.h"

#include <criterion/criterion.h>

/* `expected` lists code@text. `fixed` is part of the text after the first fix, which is clean. */
struct example {
    const char *text, *expected, *fixed;
};

#define USES "use unity::{GameObject, Light, Transform, Vector3, mathf};\n"
#define BODY(code) USES "function f(go: GameObject, t: Transform, n: i32) { " code " }"
#define BEHAVIOR(code) "state { n = 0; }\nbehavior { receive ping(state, k: i32) {} " code " }"

static void check_example(struct workshop *shop, const struct example *example)
{
    struct analysis a = workshop_analysis(shop, str_from(example->text));
    const char *found = diagnostics_in_brief(&a);
    cr_expect(!strcmp(found, example->expected), "%s\ngave: %s\nnot:  %s", example->text, found,
              example->expected);
    if (!example->fixed)
        return;
    diagnostic_vec list = source_diagnose(&sobakasu_language, &a);
    cr_assert(list.count && list.items[0].fixes.count, "no fix for %s", example->text);
    edit_vec edits = list.items[0].fixes.items[0].edits;
    edits_sort(&edits);
    struct str fixed = edits_apply(test_arena(), a.source.text, edits);
    expect_contains(fixed.ptr, example->fixed);
    a = workshop_analysis(shop, fixed);
    cr_expect_str_empty(diagnostics_in_brief(&a), "still wrong: %s", fixed.ptr);
}

#define CHECK_EXAMPLES(shop, ...)                                                                  \
    do {                                                                                           \
        static const struct example examples[] = { __VA_ARGS__ };                                  \
        struct workshop *opened = shop;                                                            \
        for (size_t i = 0; i < COUNT_OF(examples); i++)                                            \
            check_example(opened, &examples[i]);                                                   \
    } while (0)

/* clang-format off */
Test(sobakasu_diagnostics, syntax_errors_are_reported_once)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { BODY("let a = 1\n let b = a;"), "SBK1001@", "let a = 1;" },
        { BODY("var a = 1; log(a);"), "SBK1001@var", "let a = 1;" },
        { BODY("let a = ;"), "SBK1003@;" },
        { BODY("let mutable a = 1; a++;"), "SBK1003@++", "a += 1;" },
        { BODY("if (n < 1) log(1); log(2);"), "SBK1007@log", "{ log(1); } log(2);" },
        { BODY("go.;"), "SBK1001@;" },
        { BODY("log(1 2); log(3);"), "SBK1001@2" },
        { BODY("log(\"open);\n log(1);"), "SBK0002@\"open);" },
        { BODY("log(\"\\q\");"), "SBK0003@\"\\q\"" },
        { BODY("log(1.0f);"), "SBK1001@1.0f" },
        { BODY("log(256u8); log(3000000000); log(0x);"),
          "SBK0004@256u8 SBK0004@3000000000 SBK0004@0x" },
        { BODY("log('ab'); log('𠮷');"), "SBK0006@'ab' SBK0006@'𠮷'" },
        { BODY("log(1 # 2);"), "SBK0001@#" },
        { BODY("log(1)；"), "SBK0001@；", "log(1);" },
        { "/* /* */ const A = 1;", "SBK0008@/* /* */ const A = 1;" },
        { "function f(a: UnityEngine::AudioSource) { extern a.loop = true; }", "SBK1001@loop",
          "a.`loop`" },
        { "function a() { if true {\n}\nfunction b() { a(); }", "SBK1003@" },
        { "behavior {\n  on start {\n  on update {}\n}", "SBK1003@", "on start {\n  }" },
        { "behavior {\n  on start {}\nconst A = 1;", "SBK1055@", "{}\n}\nconst" },
        { "struct P {}\nimplementation P {\n  function a {}\nfunction b { P::a; }", "SBK1023@", "}\n}\nfunction b" },
        { BODY("let a = if n < 1 { 1.0 } else 0.0;"), "SBK1007@0.0", "else { 0.0 };" },
        { BEHAVIOR("function g {} on start { behavior.g(); }"), "SBK3068@.", "behavior::g()" },
        { BEHAVIOR("receive g {} on start { send behavior.g() to all; }"), "SBK3068@.", "behavior::g()" },
        { "state {\n  a = 1;\nlanguage item \"maybe\"\nstruct A {}", "SBK1001@" },
        { "struct P {\n  x: i32\n  y: i32\n}", "SBK1001@", "x: i32," },
        { "function f = extern UnityEngine.\nfunction g {}", "SBK1001@" },
        { "struct P {\n  1\n}", "SBK1001@" },
        { "state { a = 1; 7; b = 2; }", "SBK1001@7" },
        { "log(1);\nconst A = 1;", "SBK1002@log" },
        { "state { sync(fast) a = 1; }", "SBK1010@fast" });
}

Test(sobakasu_diagnostics, unknown_names_get_fixes)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { BODY("go.set_activ(true);"), "SBK2003@set_activ", "go.set_active(true)" },
        { BODY("t.position.magnitud.foo;"), "SBK2003@magnitud" },
        { BODY("go.hidden;"), "SBK4007@hidden" },
        { BODY("go.activeSelf;"), "SBK2003@activeSelf", "go.active_self" },
        { BODY("go.get_component<Light>().enabled;"), "SBK2003@enabled", ".enabled?;" },
        { BODY("go.get_component<Light>().typ;"), "SBK2003@typ", ".`type`;" },
        { BODY("let count = n; log(cuont);"), "SBK2002@cuont", "log(count)" },
        { BODY("{ let inner = 1; } log(inner);"), "SBK2002@inner" },
        { BODY("mathf::lerq(1.0, 2.0, 3.0);"), "SBK2003@lerq", "mathf::lerp(" },
        { BODY("t.position = Vector3::up;"), "SBK2017@t.position",
          "t.set_position(Vector3::up);" },
        { BODY("Vector3(1.0, 2.0, 3.0); f32(n);"), "SBK2012@Vector3 SBK2012@f32" },
        { BODY("Vector3(1.0, 2.0, 3.0);"), "SBK2012@Vector3", "Vector3::new(1.0" },
        { BODY("[(Vector3, Maybe<i32>); 2][0].0.nope;"), "SBK2003@nope" },
        { BODY("Vector3.up;"), "SBK3068@.", "Vector3::up" },
        { BODY("Maybe::Jsut(1);"), "SBK2111@Jsut", "Maybe::Just(1)" },
        { BODY("(1, 2).2; [1].lenght;"), "SBK2161@2 SBK2003@lenght" },
        { BODY("n.doubled.dubled;"), "SBK2003@dubled", "doubled.doubled" },
        { BODY("match go.transform { Maybe::Just(x) => x.postion, _ => (), }"), "SBK2003@postion" },
        { BODY("match go.transform { Just(x) => log(x), _ => (), }"), "SBK1027@Just",
          "Maybe::Just(x)" },
        { BODY("let k = 1; k += 1;"), "SBK2016@k", "let mutable k" },
        { BODY("loop { break 'outer; } continue;"), "SBK2054@'outer SBK2053@continue" },
        { "/// Doc.\nfunction f(v: Vector3) {}", "SBK2015@Vector3", "use unity::Vector3;\n\n/// Doc." },
        { "use maybe; // why\nfunction f { mathf::pi; }", "SBK2002@mathf", "// why\nuse unity::mathf;" },
        { "const V: float = 1.0;", "SBK2015@float", ": f32" },
        { "function f(v: Maybe<i32, i32>) {}", "SBK2121@Maybe<i32, i32>" },
        { "function f(t: UnityEngine::Tranform) { t.x; }", "SBK2015@Tranform" },
        { "use unty::{Light, Vector3}; function f { Vector3::up; }", "SBK4004@unty", "use unity::" },
        { "use unity::Vectr3; function f { Vector3::up; }", "SBK4010@Vectr3", "unity::Vector3;" },
        { "use unity::game_object::GameObject;", "SBK4021@game_object" },
        { "use unity::debug::write;", "SBK4007@write" },
        { "use UnityEngine::Debug;", "SBK4011@UnityEngine" },
        { "struct P { x: i32, y: i32 } function f { P { x: 1, yy: 2 }; }", "SBK2106@yy", "y: 2" },
        { "struct P { x: i32, y: i32 } function f { P { x: 1 }; }", "SBK2107@P" },
        { "enum E { V { size: i32 } } function f(e: E) -> i32 { match e { E::V { sise } => size } }",
          "SBK2130@sise", "{ size }" },
        { "function f { self; Self; }", "SBK2073@self SBK2074@Self" },
        { BEHAVIOR("on start(state) { n += 1; }"), "SBK2002@n", "state.n += 1" },
        { BEHAVIOR("on start(state) { send state.pnig(1) to all; }"), "SBK2141@pnig", "state.ping(1)" },
        { BEHAVIOR("on start { state.n; }"), "SBK2303@state" },
        { BEHAVIOR("on start(state) { send state.ping(1) to ownr; }"), "SBK2002@ownr", "to owner" },
        { BEHAVIOR("on start(state) { staate.n; }"), "SBK2002@staate", "{ state.n" },
        { BODY("t.position.y();"), "SBK2003@y", "position.y;" },
        { "enum E { A(i32), B } function f(e: E) -> E { match e { E::B => e } }", "SBK2126@}", "E::A(_) => E::B" },
        { BEHAVIOR("on strat {}"), "SBK2031@strat", "on start" },
        { BEHAVIOR("on start {} on start {}"), "SBK2032@start" },
        { BEHAVIOR("on trigger_enter {}"), "SBK2033@trigger_enter" });
}

Test(sobakasu_diagnostics, a_name_of_the_wrong_sort_is_not_called_unknown)
{
    static const char *const cases[][2] = {
        { BODY("log(mathf);"), "'mathf' is a module, not a value" },
        { BODY("let a: mathf = 1;"), "'mathf' is a module, not a type" },
        { BODY("let a: go = 1;"), "'go' is a variable, not a type" },
        { BODY("go::set_active(true);"), "a value is followed by '.', not '::'" },
        { BODY("let a: mathf::abs = 1;"), "'abs' is not a type" },
        { "use unity; const A = unity::mathf;", "'unity::mathf' is a module, not a value" },
    };
    struct workshop *shop = workshop_with("library");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct analysis a = workshop_analysis(shop, str_from(cases[i][0]));
        diagnostic_vec found = source_diagnose(&sobakasu_language, &a);
        cr_assert_eq(found.count, 1, "%s", cases[i][0]);
        cr_expect_str_eq(found.items[0].message.ptr, cases[i][1], "%s", found.items[0].message.ptr);
    }
}

Test(sobakasu_diagnostics, counts_are_checked)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { BODY("go.set_active;"), "SBK2004@set_active" },
        { BODY("t.rotate(1.0, 2.0);"), "SBK2013@rotate" },
        { BODY("log();"), "SBK2004@log" },
        { BODY("Just(1, 2);"), "SBK2114@Just" },
        { BODY("match go.transform { Maybe::Just(a, b) => b, _ => (), }"), "SBK2129@Maybe::Just(a, b)" },
        { BODY("let (a, b) = (1, 2, 3);"), "SBK2163@(a, b)" },
        { BEHAVIOR("on start(state) { send behavior::ping(1) to all; }"), "SBK2319@behavior::ping" },
        { BEHAVIOR("on player_joined(state) {}"), "SBK2034@player_joined",
          "on player_joined(state, player: VRCPlayerApi) {}" },
        { BEHAVIOR("on player_joined(p: i32) {}"), "SBK2035@i32" });
}

Test(sobakasu_diagnostics, externs_carry_the_compilers_codes)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { BODY("extern UnityEngine.Debgu.Log(1);"), "SBK2002@Debgu", "UnityEngine.Debug.Log" },
        { BODY("extern Debug.Log(1);"), "SBK2002@Debug", "extern UnityEngine.Debug.Log" },
        { "function f(c: Color) {}", "SBK2015@Color", "UnityEngine::Color" },
        { BODY("extern go.activeself;"), "SBK2083@activeself", "go.activeSelf" },
        { BODY("extern go.transform.position;"), "SBK2083@position" },
        { BODY("extern (extern go.transform).position = 1;"), "SBK2085@position" },
        { BODY("extern UnityEngine.Mathf.Sin(n);"), "SBK2085@Sin" },
        { BODY("extern UnityEngine.Debug.Log((1, 2));"), "SBK2119@Log" },
        { BODY("extern go.GetComponent<Light, Light>();"), "SBK2127@GetComponent" },
        { BODY("extern new UnityEngine.Colour(1.0, 1.0, 1.0);"), "SBK2015@Colour", ".Color(" },
        { BODY("extern n + 1.0; extern -go;"), "SBK2027@+ SBK2026@-" },
        { BODY("extern n; extern true && true;"), "SBK2087@n SBK2087@&&" },
        { BODY("go.get_component<Light>().spot_angle;"), "wrapper-not-exposed@spot_angle" },
        { "type T = extern UnityEngine.Tranform;", "SBK2066@Tranform", ".Transform;" },
        { "type T = extern System.Int32;", "SBK2070@System.Int32" },
        { "type A = extern System.Type; type B = extern System.Type;", "SBK2069@System.Type" },
        { "struct T = extern UnityEngine.Transform {}", "SBK2164@UnityEngine.Transform" },
        { "struct C = extern UnityEngine.Color { red: f32 = extern q }", "SBK2083@q" },
        { "enum S = extern UnityEngine.Space { W = extern Wrld }", "SBK2083@Wrld", "extern World" },
        { "function f -> i32 = extern UnityEngine.Time.time", "SBK2159@i32" },
        { "function f = maybe extern UnityEngine.Time.time", "SBK2158@time" },
        { "function f = extern UnityEngine.Space.World", "SBK2157@World" },
        { "function f(s: string) = extern System.Int32.TryParse(string s, out f32 r)",
          "SBK2085@TryParse" },
        { "state { sync(smooth) s = \"\"; }", "SBK2061@s" });
}

#define PART "function part<A, B>(go: GameObject) -> B = extern go.GetComponent<B>()"

Test(sobakasu_diagnostics, a_generic_wrapper_has_the_constraints_of_its_extern)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { BODY("go.get_component<[Light]>();"), "SBK2126@get_component" },
        { BODY("go.get_component<(i32, i32)>();"), "SBK2126@get_component" },
        { BODY("go.get_component<Maybe<Light>>();"), "SBK2126@get_component" },
        { BODY("part<Light, [i32]>(go);") PART, "SBK2126@part" },
        { BODY("part<[i32], Light>(go);") PART, "" },
        /* GetComponent asks only for a type that the catalog describes. */
        { BODY("go.get_component<i32>();"), "" },
        { BODY("go.get_component<[Nope]>();"), "SBK2015@Nope" },
        { USES "function g<T>(go: GameObject) { go.get_component<T>(); }", "" });
}

Test(sobakasu_diagnostics, valid_and_unknowable_code_is_left_alone)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { BODY("let a = n < 1; let b = (n < 2, n > (3)); let c: Maybe<Maybe<i32>>= Nothing;"), "" },
        { BODY("go.set_active(n < n); if (n < [n].length) {} while (n < n) {} log([n < n].length);"), "" },
        { BODY("let p = (n < n, n); log(mathf::abs(1.0) < t.position.x); log((n < n) == (n > (n)));"), "" },
        { "function f(a: i32) = extern UnityEngine.Debug.Log(a < a)", "" },
        { BODY("let x = if n < 1 { return; } else { 1.0 }; extern UnityEngine.Mathf.Sin(x);"), "" },
        { BODY("extern UnityEngine.Mathf.Sin(loop { break 1.0; });"), "" },
        { BODY("extern UnityEngine.Mathf.Sin(mathf::abs(1.0)); extern mathf::abs(n) + 1;"), "" },
        { BODY("let Vector3 = 1; extern Vector3.up;"), "" },
        { BODY("[i32; 2].length(); i32::try_parse(\"1\").1;"), "" },
        { BODY("log('\\''); log('\\x41'); log(-127); log(1_000); log(0xFFu8); log(1f64);"), "" },
        { BODY("[Maybe<i32>; 2].length; [Maybe<Maybe<i32>>; n].length;"), "" },
        { "implementation (i32, i32) { function sum(self) -> i32 { self.0 + self.1 } }\n"
          "function f { [(1, 2)][0].sum.doubled; }", "" },
        { "function top(a: [i32]) -> i32 { a[0] } function top(a: [f32]) -> f32 { a[0] }\n"
          "function f { extern UnityEngine.Mathf.Sin(top([1.0])); }", "" },
        { "function f<T>(x: T) { x.anything; extern UnityEngine.Debug.Log(x); }", "" },
        { "state { pub = 1; fn: i32 = 2; } behavior { on start(state) { state.pub; } }", "" },
        { "const A = B; const B = A; function f = extern f.x", "SBK2153@A SBK2045@f" },
        { "function f(x: Nope) { extern UnityEngine.Mathf.Abs(x); x.y.z(1); }", "SBK2015@Nope" },
        { "functoin lost() {}\nfunction f { lost(); }", "SBK1002@functoin" },
        { BEHAVIOR("function g {} on start { g(); behavior::g; }"), "unqualified-call@g" });
    CHECK_EXAMPLES(workshop_open(NULL, false, NULL, NULL),
        { BODY("go.anything(); log(Maybe::Just(1));"), "" },
        { BODY("extern UnityEngine.Debug.Lg(1); extern UnityEngin.Debug.Log(1);"),
          "SBK2083@Lg SBK2002@UnityEngin" });
}

#define BOTH "function both(a: bool, b: bool) {} "

Test(sobakasu_diagnostics, what_reads_two_ways_is_read_as_the_compiler_does)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { BOTH "function f(n: i32, a: [i32]) { both(n < a.length, n > (n)); }", "" },
        { BOTH "function f(n: i32) { both(n < [n, n][0], n > (n)); }", "" },
        { "struct p {} function g<A, B>(n: i32) {} function f { g<p, p>(1); }", "" },
        { "function g(a: bool, b: bool) -> bool { a }\n"
          "function f(n: i32) = extern UnityEngine.Debug.Log(g(n < n, n > n))", "" },
        { "function f(maybe: [i32]) = extern UnityEngine.Debug.Log(maybe[0])", "" },
        { BODY("extern UnityEngine.Mathf.Sin(if n < 1 { [1.0] } else { [2.0] }\n[0]);"), "" },
        { "implementation (L) = extern UnityEngine.Light {} function f(l: L) {}", "" });
    CHECK_EXAMPLES(workshop_with("earlier-library"),
        { "fn both(a: bool, b: bool) {} fn f(n: i32) { both(n < n, n > (n)); }", "" },
        { "const field = 1; state n = field + 1;", "" });
}

#define SINE(code) "extern UnityEngine.Mathf.Sin(" code ");"

Test(sobakasu_diagnostics, things_of_different_sorts_may_share_a_name)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { "struct P { x: i32 } implementation P { function x(self) -> f32 { 1.0 } }\n"
          "function f(p: P) { " SINE("p.x()") " p.x.doubled; }", "" },
        { BEHAVIOR("function n(state) -> f32 { 1.0 } on start(state) { " SINE("state.n()") " }"), "SBK2316@n" },
        { "behavior { function n(state) {} on start(state) { state.n = 1; } } state { n = 0; }", "SBK2316@n" },
        { BEHAVIOR("function ping(state) {} on start(state) { state.ping(); send state.ping(1) to all; }"), "" },
        { "function P(n: i32) {} struct P { x: i32 } function f { [P; 2][0].x; P(1); }", "" },
        { "function f(System: i32) { extern System.Math.Abs(System); }", "" },
        { "enum System { A } function f { extern System.Math.Abs(1); }", "" },
        { "struct B<bool> { v: bool } function f(b: B<f32>) { " SINE("b.v") " }", "" },
        { BODY("let log = 1; log();"), "SBK2012@log" });
    CHECK_EXAMPLES(workshop_with("earlier-library"),
        { "receive n {} state n = 1; on start { extern UnityEngine.Debug.Log(n); send n to all; }", "" },
        { "use console; fn f { console; }", "unused-mistake@console" },
        { "struct P {} fn f { P; } on start { return; f(); }", "unused-mistake@P" },
        { "use console; on start { let c = console; }", "SBK3001@console" },
        { "use console; fn f { let c: i32 = console; }", "SBK2005@console" },
        { "fn P -> i32 { 1 } struct P {} impl P { static fn make {} } fn f { P.make; }", "" });
}

Test(sobakasu_diagnostics, the_earlier_compiler_reaches_less_than_the_catalog_has)
{
    CHECK_EXAMPLES(workshop_open(NEED_DATA(FULL_CATALOG), false, fixture_path("sobakasu/earlier-library"), NULL),
        { "fn f(l: UnityEngine.LineRenderer, a: [UnityEngine.Vector3]) { extern l.GetPositions(a); }",
          "SBK2085@GetPositions" },
        { "fn f(l: UnityEngine.LineRenderer) { let n = extern l.GetPositions(); }", "" },
        { "fn f(l: UnityEngine.LineRenderer) { extern l.GetPositions(1); }", "SBK2085@GetPositions" },
        { "fn f(l: UnityEngine.LineRenderer, a: [UnityEngine.Vector3]) { extern l.SetPositions(a); }", "" },
        { "fn f(a: UnityEngine.AnimationState) { extern a.GetHashCode(); extern a.ToString(); }",
          "SBK2084@GetHashCode" },
        { "fn f(a: UnityEngine.UI.GraphicRaycaster) { extern a.ToString(); }", "SBK2084@ToString" },
        { "fn f(t: VRC.SDKBase.VRCPlayerApi.TrackingData) { extern t.position; }", "SBK2083@position" },
        { "fn f { extern UnityEngine.UI.Navigation.Mode.Automatic; }", "" },
        { "fn f { extern System.IO.File.Exists(\"a\"); extern System.Mth.Abs(1); }",
          "SBK2084@File SBK2002@Mth" },
        { "fn f(a: UnityEngine.Vector3) { extern a + 1.0; }", "SBK2085@+" });
}

Test(sobakasu_diagnostics, one_fix_mends_every_repeat)
{
    CHECK_EXAMPLES(workshop_with("library"),
        { BODY("let count = n; log(cuont); log(cuont);"), "SBK2002@cuont", "log(count); log(count);" },
        { BODY("let a: [f32] = [1, 2];"), "SBK2011@1", "[1.0, 2.0]" },
        { BODY("let k = 1; k += 1; k = 2;"), "SBK2016@k", "let mutable k" },
        { "function f(v: Vector3) -> Vector3 { Vector3::up }", "SBK2015@Vector3", "use unity::Vector3;\n\nf" },
        { "function f {\n  if true {\n    log(1);\n  log(2);\n}", "SBK1001@", "log(1);\n  }\n  log(2);" });
}

Test(sobakasu_diagnostics, a_miss_in_the_starter_catalog_is_no_diagnostic)
{
    CHECK_EXAMPLES(workshop_open(NULL, true, fixture_path("sobakasu/library"), NULL),
        { BODY("extern go.layer; extern UnityEngine.Physics.gravity; extern TMPro.A.B.c;"), "" },
        { BODY("extern UnityEngine.Mathf.Sin(n); go.get_component<Light>().spot_angle;"), "" },
        { BODY("extern VRC.SDKBase.VRCPlayerApi.TrackingDataType.Head;"), "" },
        { "type B = extern A.B; function f(s: TMPro::Text) { extern s.text; }", "" },
        { BODY("go.set_activ(true);"), "SBK2003@set_activ" });
}

Test(sobakasu_diagnostics, policy_reaches_through_wrappers)
{
    CHECK_EXAMPLES(workshop_open(NULL, false, fixture_path("sobakasu/library"),
                                 "{\"deny\": [\"UnityEngine.Debug.Log\", \"*.__set_y__*\"]}"),
        { BODY("extern UnityEngine.Debug.Log(1); log(2); log_warning(3);"), "denied@Log denied@log" },
        { BODY("let mutable v = t.position; v.x = v.y; v.y = 1.0;"), "denied@y" });
}
/* clang-format on */

Test(sobakasu_diagnostics, whole_files_are_clean_however_they_are_saved)
{
    static const char *const files[][2] = { { "library", "sobakasu/greenhouse.sobakasu" },
                                            { "earlier-library", "sobakasu/earlier.sobakasu" } };
    static const char *const line_ends[] = { "\n", "\r\n", "\r" };
    for (size_t i = 0; i < COUNT_OF(files) * COUNT_OF(line_ends); i++) {
        struct buf text = { .arena = test_arena() };
        for (const char *p = read_file(fixture_path(files[i % 2][1])).ptr; *p; p++)
            buf_append(&text, *p == '\n' ? str_from(line_ends[i / 2]) : (struct str){ p, 1 });
        check_example(workshop_with(files[i % 2][0]), &(struct example){ buf_str(&text).ptr, "" });
    }
}

Test(sobakasu_diagnostics, fixes_use_the_librarys_dialect)
{
    CHECK_EXAMPLES(workshop_with("earlier-library"),
                   { "fn f(o: GameObject) {}", "SBK2015@GameObject", "use unity.GameObject;" },
                   { "fn f { let a = 1; a = 2; }", "SBK2016@a", "let mut a" },
                   { "on interct {}", "SBK2031@interct", "on interact" });
}

Test(sobakasu_diagnostics, the_search_for_suggestions_has_a_limit)
{
    struct buf text = { .arena = test_arena() };
    for (int count = 0; count < 2 * SUGGESTION_LIMIT; count++)
        buf_printf(&text, "const VALUE%d = VALEU%d;\n", count, count);
    struct analysis a = workshop_analysis(workshop_with("library"), buf_str(&text));
    diagnostic_vec list = source_diagnose(&sobakasu_language, &a);
    cr_assert_eq(list.count, 2 * SUGGESTION_LIMIT);
    cr_expect(list.items[0].fixes.count && !list.items[list.count - 1].fixes.count);
}

Test(sobakasu_diagnostics, nesting_has_a_limit)
{
    static const char *const openers[][2] = {
        { "const A = ", "(" }, { "const A = ", "-" },        { "const A = ", "a = " },
        { "const A: ", "[" },  { "function f {", "{" },      { "function f {", "if a {" },
        { "use ", "a::{" },    { "function f { let ", "(" }, { "const A = ", "extern " },
    };
    struct workshop *shop = workshop_with("library");
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        struct buf text = { .arena = test_arena() };
        buf_puts(&text, openers[i][0]);
        for (int count = 0; count < 5000; count++)
            buf_puts(&text, openers[i][1]);
        struct analysis a = workshop_analysis(shop, buf_str(&text));
        expect_contains(diagnostics_in_brief(&a), "too-deep");
    }
}

/* A `#` in `part` is the number of the repetition, and a second one is the next number. */
static const char *repeated(const char *before, const char *part, unsigned count, const char *after)
{
    struct buf text = { .arena = test_arena() };
    buf_puts(&text, before);
    for (unsigned i = 0; i < count; i++) {
        unsigned number = i;
        for (const char *p = part; *p; p++) {
            if (*p == '#')
                buf_printf(&text, "%u", number++);
            else
                buf_putc(&text, *p);
        }
    }
    buf_puts(&text, after);
    return buf_str(&text).ptr;
}

Test(sobakasu_diagnostics, a_long_chain_is_checked_to_its_start_or_refused)
{
    static const char *const links[] = { " + 1", ".doubled", " + if true { 1 } else { 2 }" };
    struct workshop *shop = workshop_with("library");
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        check_example(shop, &(struct example){ repeated("function f { typo", links[i], 299, "; }"),
                                               "SBK2002@typo" });
        const char *endless = repeated("function f { 1", links[i], 20000, "; }");
        struct analysis a = workshop_analysis(shop, str_from(endless));
        diagnostic_vec found = source_diagnose(&sobakasu_language, &a);
        cr_expect(found.count == 1 && !strcmp(found.items[0].code, "too-deep"), "%s", links[i]);
    }
}

Test(sobakasu_diagnostics, the_first_of_many_locals_is_still_known)
{
    const char *text = repeated("function f { ", "let a# = 1; ", 2000, "a0.nope; }");
    check_example(workshop_with("library"), &(struct example){ text, "SBK2003@nope" });
}

Test(sobakasu_diagnostics, policy_reaches_through_any_depth_of_library_calls)
{
    write_file(scratch("library/prelude.library.sobakasu"), STR(""));
    write_file(scratch("library/deep.library.sobakasu"),
               str_from(repeated("", "public function f# { f#(); }\n", 300,
                                 "function f300 { extern UnityEngine.Debug.Log(1); }")));
    CHECK_EXAMPLES(
        workshop_open(NULL, false, scratch("library"), "{\"deny\": [\"UnityEngine.Debug.Log\"]}"),
        { "use deep; function f { deep::f0(); }", "denied@f0" });
}

Test(sobakasu_diagnostics, a_module_that_is_not_utf8_is_reported_where_it_is_used)
{
    write_file(scratch("library/prelude.library.sobakasu"), STR(""));
    write_file(scratch("library/wide.library.sobakasu"), STR("\xFF\xFEp\0u\0b\0"));
    CHECK_EXAMPLES(workshop_open(NULL, false, scratch("library"), NULL),
                   { "use wide::f; function g { f(); }", "broken-module@wide" });
}

Test(sobakasu_diagnostics, a_broken_library_is_not_trusted)
{
    const char *module = scratch("library/tools.library.sobakasu");
    write_file(scratch("library/prelude.library.sobakasu"), STR("public use tools;"));
    write_file(module, STR("public function one {}"));
    struct example example = { "function f { tools::two; }", "SBK2003@two" };
    struct workshop *shop = workshop_open(NULL, false, scratch("library"), NULL);
    check_example(shop, &example);
    write_file(module, STR("public functoin two {}"));

    shop = workshop_open(NULL, false, scratch("library"), NULL);
    example.expected = "";
    check_example(shop, &example);
}

#define S(code) "function s { " SINE(code) " }"

Test(sobakasu_diagnostics, imports_of_one_name_pool_their_overloads)
{
    write_file(scratch("library/prelude.library.sobakasu"), STR(""));
    write_file(scratch("library/a.library.sobakasu"),
               STR("public function f(x: i32) -> i32 { x }"));
    write_file(scratch("library/b.library.sobakasu"),
               STR("public function f(x: f32) -> f32 { x }"));
    write_file(scratch("library/both.library.sobakasu"),
               STR("public use a::f; public use b::*; public use b::f;"));
    CHECK_EXAMPLES(
        workshop_open(NULL, false, scratch("library"), NULL),
        { "use a::f; use b::f; " S("f(1.0)"), "" }, { "use a::*; use b::*; " S("f(1.0)"), "" },
        { "use both; " S("both::f(1.0)"), "" }, { "use both::f; " S("f(1)"), "SBK2085@Sin" });
}

Test(sobakasu_diagnostics, extern_uses_pass_through_wrappers)
{
    struct analysis a =
        workshop_analysis(workshop_with("library"),
                          STR(BODY("log(n + 1); extern UnityEngine.Space.World; extern go.nope;")));
    extern_use_vec uses = { 0 };
    sobakasu_language.extern_uses(&a, &uses);
    struct buf text = { .arena = a.arena };
    for (size_t i = 0; i < uses.count; i++)
        buf_printf(&text, "%.*s|%.*s|%.*s\n", STR_ARG(span_text(a.source.text, uses.items[i].span)),
                   STR_ARG(uses.items[i].wrapper), STR_ARG(uses.items[i].signature));
    cr_expect_str_eq(buf_str(&text).ptr,
                     "+|i32::+|SystemInt32.__op_Addition__SystemInt32_SystemInt32__SystemInt32\n"
                     "log|debug::log|UnityEngineDebug.__Log__SystemObject__SystemVoid\n"
                     "World||UnityEngine.Space.World = 0\n"
                     "nope||\n");
}
