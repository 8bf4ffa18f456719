/* Sobakasu's completion and other editor features. `$` is the cursor. */
#include "lang/fixes.h"
#include "lang/references.h"
#include "tests/support/sobakasu.h"

#include <criterion/criterion.h>

/* Each test reads `expected` in its own way. */
struct example {
    const char *text, *expected;
};

#define USES "use unity::{GameObject, Light, Transform, Vector3, mathf};\n"
#define OPEN(code) USES "function f(go: GameObject, t: Transform, n: i32) { " code
#define BODY(code) OPEN(code) " }"
#define BEHAVIOR(code)                                                                             \
    "state { n = 0; }\nbehavior { receive ping(state, k: i32) {} function calm {} " code

#define CHECK_EXAMPLES(shop, check, ...)                                                           \
    do {                                                                                           \
        static const struct example examples[] = { __VA_ARGS__ };                                  \
        struct workshop *opened = shop;                                                            \
        for (size_t i = 0; i < COUNT_OF(examples); i++) {                                          \
            uint32_t offset;                                                                       \
            struct analysis a = workshop_marked(opened, examples[i].text, &offset);                \
            check(&a, offset, &examples[i]);                                                       \
        }                                                                                          \
    } while (0)

static void expect_same(struct str found, const struct example *example)
{
    cr_expect(str_is(found, example->expected), "%s\ngave: %.*s\nnot:  %s", example->text,
              STR_ARG(found), example->expected);
}

/* Labels that are offered; `!` before one that is not, `^` before the first, `=` to allow no other.
 */
static void check_labels(const struct analysis *a, uint32_t offset, const struct example *example)
{
    struct completions list = complete_at(a, offset);
    struct str rest = str_from(example->expected), label;
    bool is_all = str_strip_prefix(&rest, STR("="));
    size_t count = 0;
    for (; rest.len; count++) {
        str_cut(rest, STR(" "), &label, &rest);
        bool is_absent = str_strip_prefix(&label, STR("!"));
        bool is_first = str_strip_prefix(&label, STR("^"));
        const struct completion *item = completion_named(&list, label);
        cr_expect(is_absent ? !item : item && (!is_first || item == list.items.items),
                  "%s\nis wrong about %.*s", example->text, STR_ARG(label));
    }
    cr_expect(!is_all || count == list.items.count, "%s\noffers %zu", example->text,
              list.items.count);
}

/* What the first item inserts, after what it adds elsewhere. */
static void check_insertion(const struct analysis *a, uint32_t offset,
                            const struct example *example)
{
    struct completions list = complete_at(a, offset);
    cr_assert(list.items.count, "%s\noffers nothing", example->text);
    const struct completion *item = list.items.items;
    struct str text = item->snippet.len ? item->snippet : item->text.len ? item->text : item->label;
    struct str others = arena_concat(a->arena, str_trim(item->extra.text), item->lead_in.text);
    expect_same(arena_concat(a->arena, others, text), example);
}

/* clang-format off */
Test(sobakasu_editing, members_are_completed)
{
    CHECK_EXAMPLES(workshop_with("library"), check_labels,
        { OPEN("go.$"), "=active_self set_active transform get_component" },
        { BODY("go.$\n let x = 1;"), "set_active" },
        { BODY("go.$\n t.position;"), "set_active" },
        { BODY("extern go.$\n (n + 1).doubled;"), "SetActive" },
        { BODY("go.se$tt(true);"), "^set_active !transform" },
        { OPEN("t.position.$"), "=x y magnitude" },
        { OPEN("(2.0 * -t.position + Vector3::up).$"), "magnitude" },
        { OPEN("go.get_component<Light>().$"), "=type enabled?" },
        { OPEN("go.get_component<Light>().`t$"), "=`type`" },
        { OPEN("n.$"), "=doubled" },
        { OPEN("1.$"), "=" },
        { OPEN("1.d$"), "=doubled" },
        { OPEN("[t, t].$"), "=length" },
        { OPEN("let (a, (b,)) = (1, ([t],)); b[a].$"), "position" },
        { OPEN("(go, t).$"), "=0 1" },
        { OPEN("match go.transform { Maybe::Just(x) => x.$"), "position" },
        { OPEN("match Just(t) { Maybe::Just(x) => { if x.$ {} }, }"), "position" },
        { OPEN("go.transform.$"), "=" },
        { OPEN("Vector3::$"), "=new up" },
        { OPEN("i32::$"), "=max_value try_parse" },
        { OPEN("mathf::$"), "=abs lerp pi" },
        { OPEN("t.set_position(t.$"), "^position" },
        { "struct B<T> { v: T } function f(b: B<B<UnityEngine::Light>>) { b.v.v.$", "enabled?" },
        { "struct P { x: i32, y: i32 } const A = P { x: 1, $", "=y" },
        { "struct P { x: i32 } implementation P { function m(self) { self.$\n}", "=x m" },
        { "function a { let x = \nfunction b(v: UnityEngine::Vector3) { v.$ }", "magnitude" },
        { BEHAVIOR("on start(state) { state.$"), "=n ping" },
        { BEHAVIOR("on start(state) { behavior::$"), "=ping calm" },
        { OPEN("// go.$"), "=" },
        { OPEN("log(\"go.$\");"), "=" },
        { OPEN("let $"), "=" });
}

Test(sobakasu_editing, names_and_keywords_are_completed)
{
    CHECK_EXAMPLES(workshop_with("library"), check_labels,
        { OPEN("let early = 1; $ let late = 2;"), "early !late go f log Just mathf let !break !self" },
        { OPEN("go.set_active($"), "true" },
        { OPEN("t.rotate(1.0, 2.0, 3.0); mathf::lerp(1.0, 1.0, 1.0); let k: i32 = $"), "^n" },
        { OPEN("let x: $"), "i32 Vector3 Maybe UnityEngine VRCPlayerApi LightType !go !log !let" },
        { OPEN("let x: [UnityEngine::$"), "Transform !Debug.Log" },
        { "function f<T>(x: $", "T" },
        { "use $", "unity maybe vrc !prelude" },
        { "use unity::$", "=debug mathf GameObject Light LightType Transform Vector3" },
        { "use unity::{Light, debug::$", "=log log_warning" },
        { "use vrc::$", "=udon" },
        { "use maybe::Maybe::$", "=Nothing Just" },
        { OPEN("match go.transform { $"), "^Maybe::Just Maybe::Nothing Maybe _ !go" },
        { OPEN("match go.transform { Maybe::Nothing => (), Maybe::$"), "=Just" },
        { OPEN("match go.transform { $, Maybe::Just(x) => (), }"), "^Maybe::Nothing !Maybe::Just" },
        { OPEN("match true { true => (), $"), "^false !true" },
        { OPEN("let mut$"), "=mutable" },
        { OPEN("let mut$ x = 1;"), "=mutable" },
        { OPEN("let mutable m$"), "=" },
        { "enum E { V { a: i32, b: i32 } } function f(e: E) { match e { E::V { a, $", "=b" },
        { BEHAVIOR("on start {} on $"), "^interact player_joined !start" },
        { BEHAVIOR("$"), "=on receive function public" },
        { BEHAVIOR("on start($"), "=state" },
        { BEHAVIOR("on start(state) { send $"), "^behavior::ping state !log" },
        { BEHAVIOR("on start(state) { send behavior::$"), "=ping" },
        { BEHAVIOR("on start(state) { send state.ping(1) $"), "=to" },
        { BEHAVIOR("on start(state) { send state.ping(1) to $"), "^all others owner self" },
        { "state { sync($", "=none linear smooth" },
        { "state { public a: i32 = $", "^field" },
        { "function g = extern UnityEngine.Time.time\n$", "function state behavior !on !fn" },
        { "function g = $", "=extern maybe" });
}

#define AWAITS(code) BEHAVIOR("on start(state) { state.lit?; state.count; behavior::rest(); behavior::tick(state); send state.ring() to all; " code)

Test(sobakasu_editing, an_unfinished_behavior_offers_what_it_has_used)
{
    CHECK_EXAMPLES(workshop_with("library"), check_labels,
        { AWAITS("state.$"), "=^n ping lit? count tick ring" },
        { AWAITS("behavior::$"), "=ping calm lit? rest tick ring" },
        { AWAITS("send behavior::$"), "=ping ring" },
        { AWAITS("state.ti$"), "=tick" },
        { AWAITS("state.$ } }"), "=n ping" });
}

#define LOOPS(code) OPEN("'done: loop {} 'outer: loop { loop { '内: while true { " code)

Test(sobakasu_editing, labels_of_the_loops_around_are_completed)
{
    CHECK_EXAMPLES(workshop_with("library"), check_labels,
        { LOOPS("continue $"), "='outer '内" },
        { LOOPS("redo $; } } } }"), "='outer '内" },
        { LOOPS("break $;"), "^'outer '内 !'done n" },
        { LOOPS("break '$"), "='outer '内" },
        { LOOPS("break '$; } } } }"), "='outer '内" },
        { LOOPS("break '$';"), "='outer '内" },
        { LOOPS("break 'o$x;"), "='outer" },
        { LOOPS("continue 'ou$"), "='outer" },
        { LOOPS("break 'outer $;"), "n !'outer" },
        { LOOPS("break n + $;"), "n !'outer" },
        { LOOPS("return $;"), "n !'outer" },
        { LOOPS("let c = '$';"), "=" },
        { LOOPS("'o$: loop {}"), "=" });
    CHECK_EXAMPLES(workshop_with("library"), check_insertion, { LOOPS("break 'o$;"), "'outer" });
}

Test(sobakasu_editing, externs_are_completed)
{
    CHECK_EXAMPLES(workshop_with("library"), check_labels,
        { OPEN("extern $"), "UnityEngine System VRC new go Vector3 string !let" },
        { OPEN("extern VRC.$"), "SDKBase" },
        { OPEN("extern UnityEngine.Mathf.$"), "Sin PI !abs" },
        { OPEN("extern UnityEngine.Space.$"), "World Self" },
        { OPEN("extern Vector3.$"), "up Distance !magnitude !op_Addition !new" },
        { OPEN("extern go.$"), "SetActive name ToString !Find !set_active" },
        { OPEN("extern t.position.$"), "normalized !Item" },
        { OPEN("extern t.$.normalized"), "position !localScale" },
        { OPEN("extern (extern go.transform).$"), "localScale" },
        { OPEN("extern go.SetActive(go.$"), "^active_self !activeSelf" },
        { OPEN("extern go.GetComponent<UnityEngine::$"), "Light" },
        { OPEN("extern t.SetParent($"), "^t" },
        { OPEN("extern [n].$"), "=" },
        { OPEN("extern new UnityEngine.$"), "Color" },
        { BEHAVIOR("on start(state) { extern state.$"), "n" },
        { "type T = extern $", "UnityEngine !i32" },
        { "type T = extern UnityEngine.$", "Light" },
        { "struct C = extern UnityEngine.Color { red: f32 = extern $", "r !ToString" },
        { "enum S = extern UnityEngine.Space { W = extern $", "=World Self" },
        { "implementation L = extern UnityEngine.Light {\n function a(self) = extern self.$\n"
          " function b {}\n}", "intensity" },
        { "function f = extern System.Int32.TryParse(string s, out $", "i32" });
}

Test(sobakasu_editing, what_the_policy_denies_is_not_offered)
{
    CHECK_EXAMPLES(workshop_open(NULL, false, fixture_path("sobakasu/library"),
                                 "{\"deny\": [\"*.SetActive\", \"*.Debug.Log\", \"*.World\"]}"),
        check_labels,
        { OPEN("go.$"), "active_self !set_active" },
        { OPEN("extern go.$"), "activeSelf !SetActive" },
        { OPEN("extern UnityEngine.Space.$"), "Self !World" },
        { OPEN("lo$"), "log_warning !log" });
}

Test(sobakasu_editing, items_insert_calls_and_imports)
{
    CHECK_EXAMPLES(workshop_with("library"), check_insertion,
        { OPEN("Vector3.u$"), "::up" },
        { OPEN("go.set_a$"), "set_active(${1:value})$0" },
        { OPEN("go.set_a$(true)"), "set_active" },
        { OPEN("go.act$"), "active_self" },
        { OPEN("go.get$"), "get_component<${1:T}>()$0" },
        { OPEN("t.rot$"), "rotate($1)$0" },
        { OPEN("go.get_component<Light>().ty$"), "`type`" },
        { OPEN("extern go.SetA$"), "SetActive(${1:value})$0" },
        { OPEN("extern Debu$"), "UnityEngine.Debug" },
        { OPEN("match go.transform { Ju$"), "Maybe::Just(${1:value})$0" },
        { OPEN("match go.get_component<Light>().`type` { Sp$"), "use unity::LightType;LightType::Spot" },
        { "function f(x: Transf$", "use unity::Transform;Transform" },
        { "function f { Vector3::u$", "use unity::Vector3;up" },
        { "state { lamp = 0; } behavior { on start(state) { lam$", "state.lamp" },
        { BEHAVIOR("function tick(state, k: i32) { tic$"), "state.tick(${1:k})$0" },
        { BEHAVIOR("on start { cal$"), "behavior::calm" },
        { "function f(x: AudioSou$", "UnityEngine::AudioSource" },
        { "function f { Vector3.u$", "use unity::Vector3;::up" },
        { "function f { extern Debug.LogW$", "UnityEngine.LogWarning($1)$0" },
        { "function f { Time.deltaT$", "extern UnityEngine.deltaTime" },
        { "function f { UnityEngine.Time.deltaT$", "extern deltaTime" },
        { "state { public c: UnityEngine::AudioSource = field; } behavior { on start(state) { state.c.Pl$", "extern Play($1)$0" },
        { "function f { unity::mathf::p$", "use unity;pi" },
        { "function `a}b`(x: i32) { `a$", "`a\\}b`(${1:x})$0" },
        { BEHAVIOR("on start(state) { behavior::pi$"), "ping(state, ${1:k})$0" },
        { BEHAVIOR("on ownership_r$"),
          "ownership_request(state, requestingPlayer: VRCPlayerApi, requestedOwner: VRCPlayerApi): bool {\n\t$0\n}" });
    CHECK_EXAMPLES(workshop_with("earlier-library"), check_insertion,
        { "fn f(x: GameO$", "use unity.GameObject;GameObject" },
        { "use unity.GameObject; state o: GameObject; on Start { o.set$", "set_active(${1:value})$0" },
        { "use unity.GameObject; on Start { GameObject.$", "find(${1:name})$0" },
        { "fn f(m: Maybe<i32>) { match m { No$", "Maybe.Nothing" },
        { "receive ping {} on Start { send $", "ping" },
        { "on inte$", "interact {\n\t$0\n}" },
        { "on start {} on player_l$", "player_left(player: VRCPlayerApi) {\n\t$0\n}" },
        { "f$", "fn ${1:name}($2) {\n\t$0\n}" });
}
/* clang-format on */

/* Part of the hover. */
static void check_hover(const struct analysis *a, uint32_t offset, const struct example *example)
{
    struct hover hover = { .markdown = STR("") };
    sobakasu_language.hover(a, offset, &hover);
    expect_contains(hover.markdown.ptr, example->expected);
}

/* The active signature, with its active parameter between « and », and how many there are. */
static void check_help(const struct analysis *a, uint32_t offset, const struct example *example)
{
    struct signature_help help = { 0 };
    sobakasu_language.signature_help(a, offset, &help);
    struct str shown = STR("");
    if (help.signatures.count) {
        const struct signature *signature = &help.signatures.items[help.active_signature];
        cr_assert(help.active_parameter < signature->parameters.count, "%s", example->text);
        struct span span = signature->parameters.items[help.active_parameter];
        shown = arena_printf(a->arena, "%.*s«%.*s»%s /%zu", (int)span.start, signature->label.ptr,
                             STR_ARG(span_text(signature->label, span)),
                             signature->label.ptr + span.end, help.signatures.count);
    }
    expect_same(shown, example);
}

/* The file's name, and the text from the name to its line's end or first parenthesis. */
static void expect_place(const struct analysis *a, location_vec found,
                         const struct example *example)
{
    cr_assert_geq(found.count, 1, "%s", example->text);
    const char *path = found.items[0].source.path, *slash = strrchr(path, '/');
    const char *name = found.items[0].source.text.ptr + found.items[0].span.start;
    expect_same(arena_printf(a->arena, "%s %.*s", slash ? slash + 1 : path,
                             (int)strcspn(name, ";)\n"), name),
                example);
}

static void check_definition(const struct analysis *a, uint32_t offset,
                             const struct example *example)
{
    location_vec found = { 0 };
    sobakasu_language.definition(a, offset, &found);
    expect_place(a, found, example);
}

static void check_type_definition(const struct analysis *a, uint32_t offset,
                                  const struct example *example)
{
    location_vec found = { 0 };
    sobakasu_language.type_definition(a, offset, &found);
    expect_place(a, found, example);
}

/* The text after renaming to Z, or the refusal. */
static void check_rename(const struct analysis *a, uint32_t offset, const struct example *example)
{
    file_edits_vec files = { 0 };
    struct str refusal = rename_everywhere(&sobakasu_language, a, offset, STR("Z"), &files);
    expect_same(refusal.len ? refusal : edits_apply(a->arena, a->source.text, files.items[0].edits),
                example);
}

/* clang-format off */
Test(sobakasu_editing, hover_shows_type_comment_and_extern)
{
    CHECK_EXAMPLES(workshop_with("library"), check_hover,
        { BODY("go.set_$active(true);"), "function set_active(self, value: bool)" },
        { BODY("go.set_$active(true);"), "Shows or hides it." },
        { BODY("go.set_$active(true);"), "UnityEngineGameObject.__SetActive__SystemBoolean__SystemVoid" },
        { BODY("lo$g(1);"), "UnityEngineDebug.__Log__SystemObject__SystemVoid" },
        { BODY("mathf::ab$s(n);"), "__Abs__SystemInt32__SystemInt32" },
        { BODY("n $+ 1;"), "SystemInt32.__op_Addition" },
        { BODY("extern t.pos$ition;"), "UnityEngineTransform.__get_position__UnityEngineVector3" },
        { BODY("let m$ = (go.transform, [n]);"), "let m: (Maybe<Transform>, [i32])" },
        { BODY("let m$ = 1i64 << n;"), "let m: i64" },
        { "struct maybe {} function f(maybe: i32) { let m$ = maybe {}; }", "let m: maybe" },
        { BEHAVIOR("function calm(state) -> f32 { 1.0 } on start(state) { let m$ = state.calm; } }"),
          "let m: f32" },
        { BODY("let m: May$be<i32> = Nothing;"), "Perhaps a value." },
        { "/// One.\r\n///\r\n///  Two.\r\nconst A$ = 1;", "const A: i32 = 1\n```\n\nOne.\n\n Two." },
        { "/// List<T>, `a<b` ![c](d) `\nconst A$ = 1;", "List\\<T>, `a<b` \\![c](d) \\`" },
        { BODY("extern UnityEngine.Space.Wor$ld;"), "UnityEngine.Space.World = 0" },
        { BEHAVIOR("on inter$act {} }"), "on interact" },
        { "type P = extern UnityEngine.Light; function f(l$: UnityEngine::Light) {}", "l: P" },
        { "function now$ = extern UnityEngine.Time.time", "function now -> f32" });
}

Test(sobakasu_editing, signature_help_follows_the_cursor)
{
    CHECK_EXAMPLES(workshop_with("library"), check_help,
        { OPEN("t.rotate($"), "rotate(self, «eulers: Vector3») /2" },
        { OPEN("t.rotate(1.0, $"), "rotate(self, x: f32, «y: f32», z: f32) /2" },
        { BODY("mathf::lerp(mathf::abs(n$), 1.0);"), "abs(«value: i32») -> i32 /2" },
        { BODY("mathf::lerp(mathf::abs(n), (1, 2).0, $);"), "lerp(a: f32, b: f32, «t: f32») -> f32 /1" },
        { OPEN("extern go.SetActive($"), "SetActive(«value: bool») /1" },
        { BODY("extern UnityEngine.Mathf.Clamp(n, n$, n);"), "Clamp(value: i32, «min: i32», max: i32) -> i32 /2" },
        { BEHAVIOR("on start(state) { send behavior::ping(state, $"), "ping(state, «k: i32») /1" },
        { BEHAVIOR("on start(state) { send state.ping($"), "ping(state, «k: i32») /1" },
        { BEHAVIOR("function f(state, a: i32) { state.f($"), "f(state, «a: i32») /1" },
        { BODY("extern new UnityEngine.Color(1.0, 1.0, 1.0, $);"), "new(r: f32, g: f32, b: f32, «a: f32») -> Color /2" },
        { OPEN("extern UnityEngine.($"), "" },
        { OPEN("extern UnityEngine.Debg.Log($"), "" },
        { BODY("log(1)$;"), "" });
}

Test(sobakasu_editing, definitions_are_found_in_the_library)
{
    CHECK_EXAMPLES(workshop_with("library"), check_definition,
        { BODY("mathf::a$bs(n);"), "mathf.library.sobakasu abs(value: i32" },
        { "use unity::Li$ght;", "light_binding.library.sobakasu Light = extern UnityEngine.Light" },
        { "const A: UnityEngine::Li$ght = 1;", "light_binding.library.sobakasu Light = extern UnityEngine.Light" },
        { BODY("let k = 1; let k = 2; log(k$);"), "script.sobakasu k = 2" },
        { BEHAVIOR("on start(state) { state.$n; } }"), "script.sobakasu n = 0" });
}

Test(sobakasu_editing, a_type_definition_sees_through_what_holds_it)
{
    CHECK_EXAMPLES(workshop_with("library"), check_type_definition,
        { BODY("g$o;"), "game_object.library.sobakasu GameObject = extern UnityEngine.GameObject" },
        { BODY("go.trans$form;"), "transform_binding.library.sobakasu Transform = extern UnityEngine.Transform" },
        { "struct S {}\nfunction f(s$: [S]) {}", "script.sobakasu S {}" });
}

#define HIDDEN(name) "an error hides what '" name "' means on line 1 of script.sobakasu; mend that first"

Test(sobakasu_editing, rename_keeps_what_names_mean)
{
    CHECK_EXAMPLES(workshop_with("library"), check_rename,
        { "function f(a$: i32) { let a = a; a }", "function f(Z: i32) { let a = Z; a }" },
        { "function g? {} function g?(a: i32) { g$?; `g`?(1); }", "function Z {} function Z(a: i32) { Z; Z(1); }" },
        { "struct S$ {} implementation S { function n -> Self { S {} } }",
          "struct Z {} implementation Z { function n -> Self { Z {} } }" },
        { "enum E { V { a$: i32 } } function f { match (E::V { a: 1 }) { E::V { a } => a } }",
          "enum E { V { Z: i32 } } function f { match (E::V { Z: 1 }) { E::V { Z } => Z } }" },
        { "use unity::Light as L; const A: L$ = 1;", "use unity::Light as Z; const A: Z = 1;" },
        { "use unity::{Light as L, self as u}; const A: u$::Light = 1;", "use unity::{Light as L, self as Z}; const A: Z::Light = 1;" },
        { "use unity::Light as Light; const A: Li$ght = 1;", "use unity::Light as Z; const A: Z = 1;" },
        { "state { n$ = 0; } behavior { on start(state) { state.n; } }",
          "state { Z = 0; } behavior { on start(state) { state.Z; } }" },
        { "function f(s$: string) = extern System.Int32.TryParse(string s, out i32 r)",
          "function f(Z: string) = extern System.Int32.TryParse(string Z, out i32 r)" },
        { "struct P { x$: i32 } implementation P { function x(self) { self.x; self.x(); } }",
          "struct P { Z: i32 } implementation P { function x(self) { self.Z; self.x(); } }" },
        { "state { n$ = 0; } behavior { function n(state) { state.n; state.n(); } }",
          "state { Z = 0; } behavior { function n(state) { state.Z; state.n(); } }" },
        { "behavior { function g(state) {} receive g$(state) { state.g(); send state.g() to all; } }",
          "behavior { function g(state) {} receive Z(state) { state.g(); send state.Z() to all; } }" },
        { "function f(a$: i32) { let Z = 1; a }", "'Z' would clash with another name on line 1 of script.sobakasu" },
        { "const A$ = 1; const Z = 2;", "'Z' would clash with another name in script.sobakasu" },
        { "function f { 'a$: loop {} }", "'Z' is not a valid name here" },
        { "behavior { on sta$rt {} }", "the language fixes the names of events and operators" },
        { "use uni$ty::Light;", "a module is named by its file" },
        { "use unity::Light as Z; const A$ = 1;", "'Z' would clash with a name that a 'use' brings" },
        { "const K$ = 1; functon f() { log(K); }", HIDDEN("K") },
        { "const K$ = 1; function f() { }\nlog(K); }", "an error hides what 'K' means on line 2 of script.sobakasu; mend that first" },
        { "const K$ = 1; function f() { } log(K); }", "const Z = 1; function f() { } log(Z); }" },
        { "function f(k$: [i32]) { for i in k { log(i); } }", "function f(Z: [i32]) { for i in Z { log(i); } }" },
        { "const K$ = 1; function f() { nowhere(K).x(K); }", "const Z = 1; function f() { nowhere(Z).x(Z); }" });
}
/* clang-format on */

Test(sobakasu_editing, a_file_has_hints_colours_an_outline_and_folds)
{
    struct analysis a = workshop_analysis(
        workshop_with("library"), STR("use maybe;\nuse unity;\n// a\n// b\n"
                                      "function now = extern UnityEngine.Time.time\n"
                                      "enum E { V(i32) }\n"
                                      "behavior {\n on start { let (x, y) = (now, E::V(1)); }\n}"));
    struct span all = { 0, (uint32_t)a.source.text.len };
    struct buf text = { .arena = a.arena };
    hint_vec hints = { 0 };
    highlight_vec colours = { 0 };
    outline_vec outline = { 0 };
    fold_vec folds = { 0 };
    sobakasu_language.hints(&a, all, &hints);
    sobakasu_language.highlights(&a, all, &colours);
    sobakasu_language.outline(&a, &outline);
    sobakasu_language.folds(&a, &folds);
    for (size_t i = 0; i < hints.count; i++)
        buf_printf(&text, "%c%s ", a.source.text.ptr[hints.items[i].offset - 1],
                   hints.items[i].label.ptr);
    for (size_t i = 0; i < colours.count; i++)
        if (colours.items[i].kind == SYMBOL_FUNCTION || colours.items[i].kind == SYMBOL_VARIANT)
            buf_printf(&text, "<%.*s %u>", STR_ARG(span_text(a.source.text, colours.items[i].span)),
                       colours.items[i].flags);
    for (size_t i = 0; i < outline.count; i++)
        buf_printf(&text, " %u:%.*s", outline.items[i].depth, STR_ARG(outline.items[i].name));
    for (size_t i = 0; i < folds.count; i++)
        if (folds.items[i].kind != FOLD_BLOCK || folds.items[i].span.end == all.end)
            buf_printf(&text, "[%.*s]", STR_ARG(span_text(a.source.text, folds.items[i].span)));
    cr_expect_str_eq(buf_str(&text).ptr,
                     "x: f32 y: E w-> f32 <now 0><V 0><now 1><V 1> 0:now 0:E 1:V 0:behavior 1:start"
                     "[use maybe;\nuse unity;][// a\n// b]"
                     "[{\n on start { let (x, y) = (now, E::V(1)); }\n}]");
}
