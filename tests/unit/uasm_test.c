/* uasm_test.c: diagnostics and editor features of Udon Assembly. */
#include "catalog/policy.h"
#include "lang/completions.h"
#include "lang/references.h"
#include "lang/source.h"
#include "tests/support/catalogs.h"
#include "tests/support/features.h"

#include <criterion/criterion.h>

#define ADD "\"SystemInt32.__op_Addition__SystemInt32_SystemInt32__SystemInt32\""
#define LOG "\"UnityEngineDebug.__Log__SystemObject__SystemVoid\""

static struct environment environment;

static void use_catalog(const char *path)
{
    static struct loaded_catalog catalog;
    catalog = loaded_from(path);
    environment.image = &catalog.image;
}

static struct analysis analysis_of(struct str text)
{
    return (struct analysis){ test_arena(), &environment,
                              .source = { "test.uasm", arena_str(test_arena(), text) } };
}

static const char *program_of(const char *data, const char *code)
{
    return text_of(".data_start\nn: %%SystemInt32, 0\nok: %%SystemBoolean, null\n%s\n.data_end\n"
                   ".code_start\n.export _start\n_start:\n%s\n.code_end\n",
                   data, code);
}

/* Each diagnostic as "code@text under it"; "?" marks a warning, and ">" comes before a fix. */
static const char *findings_in(const char *text)
{
    struct analysis a = analysis_of(str_from(text));
    diagnostic_vec found = source_diagnose(&uasm_language, &a);
    struct buf out = { .arena = test_arena() };
    for (size_t i = 0; i < found.count; i++) {
        const struct diagnostic *d = &found.items[i];
        buf_printf(&out, "%s%s%s@%.*s", i ? " " : "", d->code,
                   d->severity == SEVERITY_WARNING ? "?" : "",
                   STR_ARG(span_text(a.source.text, d->span)));
        if (d->fixes.count)
            buf_printf(&out, ">%.*s", STR_ARG(d->fixes.items[0].edits.items[0].text));
    }
    return buf_str(&out).ptr;
}

struct diagnosis {
    const char *data, *code, *findings;
};

static void check_diagnoses(const struct diagnosis *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *text = program_of(cases[i].data, cases[i].code);
        cr_expect(strcmp(findings_in(text), cases[i].findings) == 0, "%s\ngave: %s\nwant: %s", text,
                  findings_in(text), cases[i].findings);
    }
}

Test(uasm, syntax_names_and_stack_depth)
{
    static const struct diagnosis cases[] = {
        { "a: %SystemSingle, -1.5 b: %SystemUInt32, 0xFF c: %SystemChar, '#'", "NOP NOP",
          "bad-value@'#'" },
        { "回数\u3000: %SystemInt32, 1\nList<T>[]: %SystemObject, null", "PUSH, 回数\nPOP", "" },
        { "s: %SystemString, \"two\nlines\" # fine", "PUSH,\n  s\nPOP", "" },
        { ".sync n->x, none", "ANNOTATION, n\nANNOTATION, \"text\"\nPUSH, 0x1\nPOP", "" },
        { "_start: %SystemInt32, 0", "PUSH, _start\nPOP\nJUMP, _start", "" },
        { "s: %SystemString, \"open\nt: %SystemString, \"\"", "PUSH, s\nPUSH, t", "syntax@\"open" },
        { "a: SystemInt32, 0", "PUSH, a", "syntax@SystemInt32" },
        { "a: %SystemInt32", "", "syntax@%SystemInt32" },
        { "a: %SystemInt32, 12ab", "", "syntax@12ab" },
        { "s: %SystemString, \"C:\\\"\nt: %SystemString, \"\\\" # a backslash", "PUSH, t", "" },
        { "s: %SystemString, \"say \\\"hi", "", "syntax@\"say \\\"hi" },
        { ".sync n, Linear", "", "" },
        { ".sync n, fast", "", "syntax@fast" },
        { "NOP", "", "syntax@NOP" },
        { "", "a: %SystemInt32, 0", "syntax@a" },
        { "", "PUSH,\nPUSH, n\nCOPY", "syntax@," },
        { "", "PUSH n\nPOP, n", "syntax@n syntax@POP" },
        { "", "PSUH, n\nPOP", "unknown-instruction@PSUH>PUSH" },
        { ".exprot n", "", "unknown-directive?@.exprot>.export" },
        { "n: %SystemSingle, 0", "", "duplicate-name@n" },
        { "", "again:\nNOP", "aliased-label@again" },
        { "count: %SystemInt32, 0", "PUSH, cuont", "unknown-symbol@cuont>count" },
        { ".export gone", "JUMP, _strat", "unknown-symbol@gone unknown-label@_strat>_start" },
        { "", "JUMP, ok", "unknown-label@ok" },
        { "", "JUMP, 0x4\nJUMP, 0x8\nJUMP, 0xFFFFFFFC", "misaligned-jump?@0x4" },

        { "", "PUSH, n\nCOPY\nPUSH, n\nPUSH, n\nCOPY", "too-few-operands@COPY" },
        { "", "PUSH, n\nPUSH, n\nEXTERN, " ADD, "too-few-operands@EXTERN, " ADD },
        { "", "JUMP, on\non:\nPOP", "too-few-operands@POP" },
        { "", "PUSH, n\nJUMP, on\non:\nPUSH, n\nCOPY", "" },
        { "", "PUSH, n\nPUSH, n\nPUSH, n\nPOP", "" },
        { "", "NOP\nmore:\nPUSH, n\nPUSH, ok\nJUMP_IF_FALSE, more\nPOP\nPOP", "" },
        { "to: %SystemUInt32, null", "PUSH, n\nJUMP_INDIRECT, to\nPOP", "" },
        { "", "JUMP, 0xFFFFFFFC\nCOPY", "" },
        { "to: %SystemUInt32, null", "JUMP_INDIRECT, to\nPUSH, to\nCOPY", "" },
        { "to: %SystemUInt32, 8", "JUMP_INDIRECT, to\nPUSH, to\nCOPY", "too-few-operands@COPY" },
        { "", "PUSH, n\nJUMP_IF_FALSE, _start", "wrong-slot-type@n" },
        { "", "JUMP_INDIRECT, n", "wrong-slot-type@n" },

        /* The starter catalog is partial, so what it lacks may well exist. */
        { "a: %NoSuchType, null\n.sync ok, smooth", "PUSH, a\nEXTERN, \"No.__Such__Thing\"", "" },
    };
    use_catalog(NULL);
    check_diagnoses(cases, COUNT_OF(cases));
    cr_expect_str_eq(findings_in(""), "");
    cr_expect_str_eq(findings_in("a: %SystemInt32, 0\nb: %SystemInt32, 0\n.data_end"), "syntax@a");
    cr_expect_str_eq(findings_in(".data_start\n.code_start\nNOP"), "syntax@.code_start syntax@NOP");
}

/* Each verdict is that of the assembler in SDK 3.10.3. */
Test(uasm, initial_values)
{
    static const struct {
        const char *type, *accepted, *rejected; /* each value ends with a space */
    } cases[] = {
        { "SystemInt32", "null -5 5u 0xFFFFFFFF 2147483647 4294967295u ",
          "this true \"5\" 1.0 +5 -5u -0x10 0xFFu 2147483648 -2147483648 0x100000000 " },
        { "SystemUInt32", "null 5 -0 0XFFFFFFFC 4294967295u ", "-5 1.5 4294967295 4294967296u " },
        { "SystemSingle", "null -5 5u 0x10 -1.5 9999999999.0 ",
          "this \"1\" 1.5f 1e3 1.5E-05 .5 1. +1.5 9999999999 " },
        { "SystemDouble", "null 5 1.5 ", "false 1e3 " },
        { "SystemString", "null \"\" ", "this 5 true 'c' " },
        { "SystemBoolean", "null ", "true false 0 " },
        { "SystemByte", "null ", "0 " },
        { "SystemInt64", "null ", "5 " },
        { "SystemObject", "null ", "5 \"s\" " },
        { "UnityEngineTransform", "null this ", "\"name\" " },
    };
    use_catalog(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int is_bad = 0; is_bad < 2; is_bad++) {
            struct str value, rest = str_from(is_bad ? cases[i].rejected : cases[i].accepted);
            while (str_cut(rest, STR(" "), &value, &rest))
                check_diagnoses(
                    &(struct diagnosis){ text_of("x: %%%s, %.*s", cases[i].type, STR_ARG(value)),
                                         "",
                                         is_bad ? text_of("bad-value@%.*s", STR_ARG(value)) : "" },
                    1);
        }
    }
}

static const char *program_with_slots(const char *first_name, size_t variables, size_t strings)
{
    struct buf data = { .arena = test_arena() }, code = { .arena = test_arena() };
    buf_printf(&data, "%s: %%SystemInt32, 0\n", first_name);
    for (size_t i = 4; i <= variables; i++) /* program_of declares two more */
        buf_printf(&data, "v%zu: %%SystemInt32, 0\n", i);
    for (size_t i = 1; i <= strings; i++)
        buf_printf(&code, "PUSH, \"s%zu\"\nEXTERN, \"s%zu\"\n", i, i);
    return program_of(buf_str(&data).ptr, buf_str(&code).ptr);
}

/* The assembler of SDK 3.10.3 takes 512 and refuses 513. */
Test(uasm, the_default_heap_has_a_size)
{
    use_catalog(NULL);
    cr_expect_str_eq(findings_in(program_with_slots("a", 500, 12)), "");
    cr_expect_str_eq(findings_in(program_with_slots("a", 500, 13)), "heap-too-large?@s13");
    cr_expect_str_eq(findings_in(program_with_slots("a", 600, 0)), "heap-too-large?@v513");
    cr_expect_str_eq(findings_in(program_with_slots("__refl_typeid", 600, 0)), "");
}

static void check_every_heap_type_and_operand_list(const json_t *nodes)
{
    struct buf data = { .arena = test_arena() }, code = { .arena = test_arena() };
    size_t index;
    const char *signature;
    json_t *item, *operands;
    buf_puts(&data, "__refl_typeid: %SystemInt64, null\n"); /* so the heap may be large */
    json_array_foreach(json_object_get(nodes, "types"), index, item)
        buf_printf(&data, "a%s: %%%s, null\n", json_string_value(item), json_string_value(item));
    json_object_foreach(json_object_get(nodes, "externs"), signature, operands) {
        /* The SDK lists a Type operand for these that it does not pop. */
        if (strstr(signature, "__ListT__SystemVoid"))
            continue;
        json_array_foreach(operands, index, item)
            buf_printf(&code, "PUSH, a%s\n", json_string_value(json_array_get(item, 1)));
        buf_printf(&code, "EXTERN, \"%s\"\n", signature);
    }
    const char *findings = findings_in(program_of(buf_str(&data).ptr, buf_str(&code).ptr));
    cr_expect(!*findings, "%.3000s", findings);
}

Test(uasm, externs_types_and_slots_of_a_real_sdk)
{
    static const struct diagnosis cases[] = {
        { "l: %UnityEngineLight, null",
          "PUSH, l\nPUSH, n\nEXTERN, "
          "\"UnityEngineLight.__set_type__UnityEngineLightType__SystemVoid\"",
          "wrong-slot-type@n" },
        { "x: %CinemachineNoiseSettings, null", "", "unknown-type@CinemachineNoiseSettings" },
        { "x: %SystemInt3, 5", "", "unknown-type@SystemInt3>SystemInt32" },
        { "x: %UnityEngineVectr3, null", "", "unknown-type@UnityEngineVectr3>UnityEngineVector3" },
        { "o: %SystemObject, null\nb: %VRCUdonUdonBehaviour, this\ns: %SystemString, null",
          "PUSH, o\nPUSH, ok\nEXTERN, "
          "\"UnityEngineGameObject.__SetActive__SystemBoolean__SystemVoid\"\n"
          "PUSH, b\nPUSH, s\nEXTERN, \"VRCUdonCommonInterfacesIUdonEventReceiver."
          "__SendCustomEvent__SystemString__SystemVoid\"",
          "" },
        { "t: %UnityEngineTransform, this",
          "PUSH, t\nPUSH, ok\nEXTERN, "
          "\"UnityEngineGameObject.__SetActive__SystemBoolean__SystemVoid\"",
          "wrong-slot-type@t" },
        { "c: %UnityEngineComponent, null\nlights: %UnityEngineLightArray, null",
          "PUSH, lights\nPUSH, n\nPUSH, c\n"
          "EXTERN, \"UnityEngineComponentArray.__Get__SystemInt32__UnityEngineComponent\"\n"
          "PUSH, c\nPUSH, n\nEXTERN, \"UnityEngineTransform.__get_childCount__SystemInt32\"",
          "" },
        { "a: %SystemSingleArray, null",
          "PUSH, a\nPUSH, n\nPUSH, n\nEXTERN, \"SystemInt32Array.__Get__SystemInt32__SystemInt32\"",
          "wrong-slot-type@a" },

        /* The SDK reads an instance as the type that declares the member. */
        { "a: %SystemSingleArray, null",
          "PUSH, a\nPUSH, n\nEXTERN, \"SystemInt32Array.__get_Length__SystemInt32\"", "" },
        { "t: %UnityEngineTransform, this\nkind: %SystemType, null\nr: %UnityEngineRigidbody, null",
          "PUSH, t\nPUSH, kind\nPUSH, r\nEXTERN, \"UnityEngineRigidbody.__GetComponent__T\"", "" },
        { "l: %UnityEngineLight, null",
          "PUSH, l\nPUSH, ok\nEXTERN, \"VRCSDK3ComponentsVRCPickup.__get_enabled__SystemBoolean\"",
          "" },
        { "t: %UnityEngineTransform, this",
          "PUSH, t\nPUSH, ok\nEXTERN, \"VRCSDK3ComponentsVRCPickup.__get_enabled__SystemBoolean\"",
          "wrong-slot-type@t" },

        { "f: %SystemSingle, 0", "PUSH, n\nPUSH, f\nCOPY\nPUSH, f\nPUSH, n\nPUSH, n\nEXTERN, " ADD,
          "" },
        { "call: %SystemString, " ADD, "PUSH, n\nPUSH, ok\nPUSH, n\nEXTERN, call",
          "wrong-slot-type@ok" },
        { "call: %SystemString, \"UnityEngineDebug.__Lgo__SystemObject__SystemVoid\"",
          "EXTERN, call\nEXTERN, call",
          "unknown-extern@UnityEngineDebug.__Lgo__SystemObject__SystemVoid>"
          "UnityEngineDebug.__Log__SystemObject__SystemVoid" },
        { ".sync ok, smooth", "", "unsupported-sync?@smooth>none" },
        { "c: %UnityEngineColor, null\n.sync c, smooth", "", "unsupported-sync?@smooth>linear" },
        { "c: %UnityEngineColor, null\n.sync c, linear", "", "" },
        { "g: %UnityEngineGameObject, null\n.sync g, linear", "", "unsupported-sync@linear" },
        { "g: %UnityEngineGameObject, null\n.sync g, none", "", "unsupported-sync@none" },
        { "v: %UnityEngineVector3Array, null\n.sync v, none\n.sync n, smooth", "", "" },
    };
    use_catalog(NEED_DATA(FULL_CATALOG));
    check_diagnoses(cases, COUNT_OF(cases));
    expect_contains(
        findings_in(program_of("", "EXTERN, \"SystemArray.__Get__SystemInt32__SystemObject\"")),
        "unknown-extern@SystemArray.__Get__SystemInt32__SystemObject>System");
    cr_expect_str_eq(findings_in(read_file(data_path("../samples/Assets/turntable.uasm")).ptr), "");
    cr_expect_str_eq(findings_in(read_file(data_path("../samples/Assets/mirror_toggle.uasm")).ptr),
                     "");
    cr_expect_str_eq(findings_in(read_file(fixture_path("uasm/lighthouse.uasm")).ptr), "");
    check_every_heap_type_and_operand_list(json_of(read_file(data_path("udon-nodes.json"))));
}

struct cursor {
    struct analysis a;
    uint32_t offset;
};

/* The cursor is where the text has a `|`. */
static struct cursor cursor_in(const char *data, const char *code)
{
    struct str before, after;
    cr_assert(str_cut(str_from(program_of(data, code)), STR("|"), &before, &after));
    return (struct cursor){ analysis_of(arena_concat(test_arena(), before, after)),
                            (uint32_t)before.len };
}

/* What the best item puts in place of the word; "" if there is none. */
static const char *best_completion(struct cursor at)
{
    struct completions list = { test_arena(), at.a.source.text, at.offset,
                                .word = { at.offset, at.offset } };
    uasm_language.complete(&at.a, at.offset, &list);
    completions_finish(&list);
    if (!list.items.count)
        return "";
    const struct completion *best = &list.items.items[0];
    return text_of("%.*s", STR_ARG(best->text.len ? best->text : best->label));
}

Test(uasm, completion)
{
    static const struct {
        const char *data, *code, *best;
    } cases[] = {
        { "", "PU|", "PUSH, " },
        { "", "PU|SH, n", "PUSH" },
        { ".sy|", "", ".sync" },
        { "v: %UnityEngineVector3|", "", "UnityEngineVector3" },
        { "v: SystemSi|", "", "%SystemSingle" },
        { "v: %SystemInt32, n|", "", "null" },
        { "v: %SystemInt32, t|", "", "" },
        { "v: %UnityEngineTransform, t|", "", "this" },
        { ".export o|", "", "ok" },
        { ".sync n, li|", "", "linear" },
        { "", "PUSH, |\nJUMP_IF_FALSE, _start", "ok" },
        { "a: %SystemString, null", "PUSH, n\nPUSH, |\nPUSH, n\nEXTERN, " ADD, "n" },
        { "", "JUMP, |", "_start" },
        { "", "JUMP, la|\nlater:", "later" },
        { "", "EXTERN, \"UnityEngineDeb|\"", "UnityEngineDebug.__" },
        { "", "EXTERN, \"UnityEngineTime.__get_deltaT|\"",
          "UnityEngineTime.__get_deltaTime__SystemSingle" },
        { "", "EXTERN, \"UnityEngineTime.deltaT|",
          "UnityEngineTime.__get_deltaTime__SystemSingle\"" },
        { "", "EXTERN, " LOG "|", "" },
        { "", "EXTERN, \"Debug.Log|\"", "UnityEngineDebug.__Log__SystemObject__SystemVoid" },
        { "", "EXTERN, \"debug.logw|\"",
          "UnityEngineDebug.__LogWarning__SystemObject__SystemVoid" },
        { "", ".export _onPlayerJ|", "_onPlayerJoined" },
        { "", "  _intera|", ".export _interact\n  _interact:" },
        { "", ".export _interact\n_intera|", "_interact:" },
        { "onPl|", ".export _onPlayerLeft", "onPlayerLeftPlayer: %VRCSDKBaseVRCPlayerApi, null" },
        { "", "PUSH, n # o|", "" },
        { "s: %SystemString, \"n|\"", "", "" },
    };
    use_catalog(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *best = best_completion(cursor_in(cases[i].data, cases[i].code));
        cr_expect(strcmp(best, cases[i].best) == 0, "%s%s gave '%s'", cases[i].data, cases[i].code,
                  best);
    }
}

Test(uasm, overloads_are_told_apart_and_replace_the_whole_signature)
{
    use_catalog(NULL);
    struct cursor at =
        cursor_in("", "EXTERN, \"UnityEngineMathf.__Abs|__SystemInt32__SystemInt32\"");
    struct completions list = { test_arena(), at.a.source.text, at.offset };
    uasm_language.complete(&at.a, at.offset, &list);
    completions_finish(&list);
    cr_assert_geq(list.items.count, 2);
    cr_expect(str_is(list.items.items[0].label, "Abs(float)"));
    cr_expect(str_is(list.items.items[1].label, "Abs(int)"));
    cr_expect(list.replaces_tail && at.a.source.text.ptr[list.word.end] == '"');
}

Test(uasm, a_denied_extern_is_an_error_and_is_not_offered)
{
    struct error err;
    use_catalog(NULL);
    json_t *config = json_of(STR("{\"deny\": [\"UnityEngine.Debug\"]}"));
    cr_assert_eq(policy_read(test_arena(), config, &environment.policy, &err), STATUS_OK);
    expect_contains(findings_in(program_of("", "PUSH, n\nEXTERN, " LOG)),
                    "denied@UnityEngineDebug");
    cr_expect_str_eq(best_completion(cursor_in("", "EXTERN, \"UnityEngineDebug.|\"")), "");
}

Test(uasm, hovers_hints_and_signature_help_give_the_push_order)
{
    static const struct {
        const char *code, *part;
    } hovers[] = {
        { "EXT|ERN, " LOG, "1. message: `SystemObject`" },
        { "PUSH, |n\nEXTERN, " LOG, "n: %SystemInt32, 0" },
        { "PUSH, |n\nEXTERN, " LOG, "Operand 1 of 1, `message`" },
        { "NOP\nlater:\nJUMP, la|ter", "A label at address 0x00000004." },
        { "CO|PY", "copies the one pushed first" },
    };
    use_catalog(NULL);
    for (size_t i = 0; i < COUNT_OF(hovers); i++) {
        struct cursor at = cursor_in("", hovers[i].code);
        struct hover hover = { 0 };
        uasm_language.hover(&at.a, at.offset, &hover);
        expect_contains(hover.markdown.ptr, hovers[i].part);
    }

    struct cursor at =
        cursor_in("", "PUSH, n\nPUSH, n\nPUSH, n\nCOPY\nPUSH, |ok\n"
                      "EXTERN, \"UnityEngineGameObject.__SetActive__SystemBoolean__SystemVoid\"");
    hint_vec hints = { 0 };
    struct buf labels = { .arena = test_arena() };
    uasm_language.hints(&at.a, (struct span){ 0, UINT32_MAX }, &hints);
    for (size_t i = 0; i < hints.count; i++)
        buf_append(&labels, hints.items[i].label);
    cr_expect_str_eq(buf_str(&labels).ptr, "instance:source:target:value:");

    struct signature_help help = { 0 };
    uasm_language.signature_help(&at.a, at.offset, &help);
    cr_assert_eq(help.signatures.count, 1);
    const struct signature *shown = &help.signatures.items[0];
    cr_expect(str_is(span_text(shown->label, shown->parameters.items[help.active_parameter]),
                     "value: SystemBoolean"));
}

Test(uasm, definitions_and_renaming_keep_labels_and_variables_apart)
{
    use_catalog(NULL);
    struct cursor at = cursor_in(".export n", "PUSH, n|\nn:\nJUMP, n\nJUMP, 0x8");
    struct str text = at.a.source.text;
    location_vec found = { 0 };
    uasm_language.definition(&at.a, at.offset, &found);
    uasm_language.definition(&at.a, (uint32_t)str_find(text, STR("0x8")), &found);
    cr_assert_eq(found.count, 2);
    cr_expect_eq(found.items[0].span.start, str_find(text, STR("n: %")));
    cr_expect_eq(found.items[1].span.start, str_find(text, STR("JUMP, n")));

    file_edits_vec files = { 0 };
    cr_assert_eq(rename_everywhere(&uasm_language, &at.a, at.offset, STR("_start"), &files).len, 0);
    cr_expect_eq(files.items[0].edits.count, 3);
    static const char *const refused[] = { "ok", "two words", "9", "PUSH", "" };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        cr_expect_gt(
            rename_everywhere(&uasm_language, &at.a, at.offset, str_from(refused[i]), &files).len,
            0);
}

Test(uasm, a_use_that_did_not_parse_stops_a_rename)
{
    use_catalog(NULL);
    static const char *const codes[] = { "PUSH, n|\nPUSH n", "PUSH, n|\nPSUH, n",
                                         "PUSH, n|\nPOP, n" };
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        struct cursor at = cursor_in("", codes[i]);
        struct str refusal =
            rename_everywhere(&uasm_language, &at.a, at.offset, STR("m"), &(file_edits_vec){ 0 });
        expect_contains(refusal.ptr, "an error hides what 'n' means on line");
    }
}

Test(uasm, the_outline_nests_labels_in_events_and_folds_follow_it)
{
    use_catalog(NULL);
    struct analysis a = analysis_of(read_file(fixture_path("uasm/lighthouse.uasm")));
    outline_vec outline = { 0 };
    struct buf labels = { .arena = test_arena() };
    uasm_language.outline(&a, &outline);
    for (size_t i = 0; i < outline.count; i++) {
        if (!outline.items[i].detail.len)
            buf_printf(&labels, "%u%.*s ", outline.items[i].depth, STR_ARG(outline.items[i].name));
    }
    cr_expect_str_eq(buf_str(&labels).ptr, "0_start 1parse_pace 1leave 1complain 0_update ");

    fold_vec folds = { 0 };
    uasm_language.folds(&a, &folds);
    cr_assert_eq(folds.count, 2 + 5 + 1);
    cr_expect(str_ends_with(span_text(a.source.text, folds.items[2].span), STR("JUMP, leave")));
    cr_expect(str_ends_with(span_text(a.source.text, folds.items[7].span), STR("an array.")));
}

Test(uasm, every_prefix_of_a_program_is_served)
{
    use_catalog(NULL);
    struct str whole = read_file(fixture_path("uasm/lighthouse.uasm"));
    for (uint32_t length = 0; length <= whole.len; length++) {
        struct arena arena = { 0 };
        struct str text = arena_str(&arena, str_slice(whole, 0, length));
        struct analysis a = { &arena, &environment, .source = { "test.uasm", text } };
        if (source_find_bad_byte(text) == STR_NOT_FOUND)
            try_every_feature(&uasm_language, &a, length);
        arena_free(&arena);
    }
}
