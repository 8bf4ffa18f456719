/* catalog_read_test.c: each rule of the two formats, at each degree of strictness. */
#include "catalog/read.h"
#include "catalog/reconcile.h"
#include "catalog/write.h"
#include "tests/support/catalogs.h"

#include <criterion/criterion.h>

/* The mildest use that refuses a catalog. Each stricter one refuses it too. */
enum refused_by { RESOLVING, FORMATTING, VALIDATING, FORMATTING_ALONE };

struct flaw {
    const char *old_text, *new_text;
    enum refused_by refused_by;
    const char *message;
};

static const char *violations_of(struct str json)
{
    struct model model;
    violation_vec violations = catalog_validate(test_arena(), json, &model);
    struct buf text = { .arena = test_arena() };
    for (size_t i = 0; i < violations.count; i++)
        buf_printf(&text, "%.*s: %.*s\n", STR_ARG(violations.items[i].where),
                   STR_ARG(violations.items[i].message));
    return buf_str(&text).ptr;
}

static void expect_outcome(const char *use, enum status status, const struct error *err,
                           bool is_refused, const char *message)
{
    cr_expect_eq(status != STATUS_OK, is_refused, "%s, expecting \"%s\": %s", use, message,
                 status == STATUS_OK ? "accepted" : err->message);
    if (status != STATUS_OK)
        expect_contains(err->message, message);
}

static void check_flaw(struct str json, enum refused_by refused_by, const char *message)
{
    struct model model;
    struct error err;
    struct buf out = { .arena = test_arena() };
    expect_outcome("resolving", catalog_read(test_arena(), json, &model, &err), &err,
                   refused_by == RESOLVING, message);
    expect_outcome("formatting", catalog_format(test_arena(), json, &out, &err), &err,
                   refused_by != VALIDATING, message);
    if (refused_by == FORMATTING_ALONE)
        cr_expect_str_empty(violations_of(json));
    else
        expect_contains(violations_of(json), message);
    if (refused_by != RESOLVING)
        image_of(json);
}

static void check_flaws(int format_version, const struct flaw *flaws, size_t count)
{
    cr_expect_str_empty(violations_of(lamp_catalog(format_version, NULL, NULL)));
    for (const struct flaw *flaw = flaws; flaw < flaws + count; flaw++)
        check_flaw(lamp_catalog(format_version, flaw->old_text, flaw->new_text), flaw->refused_by,
                   flaw->message);
}

Test(catalog_read, text_that_is_no_catalog)
{
    static const struct {
        const char *text, *message;
    } cases[] = {
        { "", "the file is empty" },
        { "\xEF\xBB\xBF \r\n", "the file is empty" },
        { "\xFF\xFE{", "the text is not UTF-8" },
        { "{\n'name':'\x94\xE0'}", "line 2, column 8: the text is not UTF-8" },
        { "{\n'formatVersion': 2,\n'names", "line 3" },
        { "{\n    'formatVersion': 2 x", "line 2, column 24" },
        { "{'a':1,\n    'a':1}", "line 2, column 7: duplicate object key" },
        { "[]", "$: expected an object, found a list" },
        { "{'name':'x'}", "this is no Udon API catalog" },
        { "{'formatVersion':'2'}", "$.formatVersion: the format version must be the integer" },
        { "{'formatVersion':3}", "unknown format version 3" },
        { "{'formatVersion':2,'types':[]}", "the draft layout" },
        { "{'formatVersion':1,'namespaces':[]}", "is this format 2?" },
        { "{'formatVersion':2}", "the catalog has no namespaces" },
        { "{'formatVersion':2,'formatVersion':2}", "duplicate object key" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_flaw(str_from(double_quoted(cases[i].text)), RESOLVING, cases[i].message);
}

/* clang-format off */
#define FAN "'path':['Fan'],'baseType':'Demo.Part'"
#define SWITCH "{'path':['ISwitch']}"
#define LEVEL "'name':'level','type':'System.Single'"

static const struct flaw format_2_flaws[] = {
    { FAN, FAN ",'colour':1", FORMATTING, "$.namespaces[0].exposed.classes[2].colour: unknown key (in Demo.Fan)" },
    { FAN, FAN ",'sealed':false", FORMATTING, "false is written by leaving the key out" },
    { FAN, FAN ",'interfaces':[]", FORMATTING, "[] is written by" },
    { FAN, FAN ",'unexposed':{}", FORMATTING, "{} is written by" },
    { FAN, FAN ",'abstract':null", FORMATTING, "null is written by" },
    { FAN, FAN ",'abstract':1", RESOLVING, "abstract: expected true, found an integer" },
    { SWITCH, "{'path':['ISwitch'],'sealed':true}", FORMATTING, "sealed: unknown key" },
    { "'3.0.0'", "''", VALIDATING, "$.target.vrchatSdkVersion: the string is empty" },
    { "'namespaces':[", "'namespaces':[{'name':'Empty'},", FORMATTING, "has no types" },
    { "'namespaces':[", "'namespaces':[{'name':'Demo','exposed':{'structs':[{'path':['S']}]}},", VALIDATING, "namespace \"Demo\" is listed twice" },
    { "'name':'Demo'", "'name':'De..mo'", RESOLVING, "has an empty part" },

    { SWITCH, SWITCH ",{'path':[]}", RESOLVING, "\"path\" must be a list" },
    { SWITCH, SWITCH ",{'path':['A.B']}", RESOLVING, "path[0]: a path segment must not" },
    { SWITCH, SWITCH ",{'path':['A`0']}", RESOLVING, "the arity after `" },
    { SWITCH, SWITCH ",{'path':['A`1','B`1'],'genericParameters':[{'name':'T'}]}", RESOLVING, "calls for 2 generic parameters, not 1" },
    { "{'name':'TItem'}", "{'name':'TItem','variance':'both'}", RESOLVING, "\"both\" is not one of in, out" },
    { SWITCH, SWITCH ",{'path':['Fan']}", RESOLVING, "type Demo.Fan is declared twice" },
    { "'namespaces':[", "'namespaces':[{'name':'Demo.Lamp','exposed':{'structs':[{'path':['Mode']}]}},", VALIDATING, "the same name and arity" },

    { LEVEL, "'name':'level','type':'Demo.Nothing'", RESOLVING, "parameters[0].type: type \"Demo.Nothing\" is not declared" },
    { LEVEL, "'name':'level','type':7", RESOLVING, "expected a string, found an integer" },
    { LEVEL, "'name':'level','type':{'array':'Demo.Fan','typeParameter':0}", RESOLVING, "exactly one of" },
    { LEVEL, "'name':'level','type':{'typeParameter':0}", RESOLVING, "no type parameter 0" },
    { "{'methodParameter':0}", "{'methodParameter':1}", RESOLVING, "no method parameter 1" },
    { "{'methodParameter':0}", "{'methodParameter':0,'rank':2}", RESOLVING, "only an array has a rank" },
    { "'rank':3", "'rank':1", RESOLVING, "1 is not between 2 and 32" },
    { "['System.Single']", "['System.Single','Demo.Fan']", RESOLVING, "but 2 arguments are given" },

    { FAN, "'path':['Fan'],'baseType':'Demo.Fan'", RESOLVING, "inherits from itself" },
    { "'abstract':true,'baseType':'System.Object'", "'baseType':'Demo.Fan'", RESOLVING, "inherits from itself" },
    { FAN, "'path':['Fan'],'baseType':'Demo.Dial'", RESOLVING, "Demo.Dial is no class" },
    { FAN, "'path':['Fan'],'baseType':{'array':'Demo.Part'}", RESOLVING, "must be a named or a generic type" },
    { FAN, FAN ",'interfaces':['Demo.Lamp']", RESOLVING, "Demo.Lamp is no interface" },
    { FAN, FAN ",'interfaces':['Demo.ISwitch','Demo.ISwitch']", FORMATTING, "Demo.ISwitch is listed twice" },
    { FAN, "'path':['Fan'],'baseType':'Demo.Lamp','interfaces':['Demo.ISwitch']", VALIDATING, "inherited through Demo.Lamp" },

    { "{'name':'TItem'}]", "{'name':'TItem'}],'unexposed':{'constructors':[{}]}", RESOLVING, "an unexposed type has no members" },
    { ",'udonSignature':'DemoPart.__Find__T'", "", RESOLVING, "\"udonSignature\" is missing" },
    { "'constructors':[{}]", "'constructors':[{'udonSignature':'x'}]", RESOLVING, "has no signature" },
    { "'propertyGetters':[", "'events':[{'name':'E','type':'Demo.Fan'}],'propertyGetters':[", RESOLVING, "an event cannot be exposed" },
    { "'parameters':[{'name':'a','type':'Demo.Dial'},{'name':'b','type':'Demo.Dial'}],", "", RESOLVING, "an operator needs parameters" },
    { "'constructors':[{}]", "'constructors':[{},{}]", RESOLVING, "member new is listed twice" },
    { "{'name':'Blink',", "{'name':'Dim','parameters':[{" LEVEL "}],'returnType':'Demo.Fan'},{'name':'Blink',", RESOLVING, "member Dim is listed twice" },
    { LEVEL, "'name':'','type':'System.Single'", VALIDATING, "name: the string is empty" },
    { LEVEL, "'name':'level','type':null", RESOLVING, "type: expected a string, found null" },
    { "'name':'Blink'", "'name':false", RESOLVING, "name: expected a string, found false" },
    { LEVEL, "'name':'level'", RESOLVING, "\"type\" is missing" },
    { LEVEL, LEVEL ",'passing':'value'", RESOLVING, "is not one of in, out, ref" },
    { LEVEL, LEVEL ",'params':true", RESOLVING, "params needs an array" },

    { "'underlyingType':'System.Int32'", "'underlyingType':'System.Single'", RESOLVING, "is not an integer type" },
    { "'-2147483648'", "'-2147483649'", RESOLVING, "does not fit in System.Int32" },
    { "'value':'1'", "'value':'2147483648'", RESOLVING, "does not fit" },
    { "'value':'1'", "'value':'-0'", RESOLVING, "not a plain decimal" },
    { "'value':'1'", "'value':'01'", RESOLVING, "not a plain decimal" },
    { "'value':'1'", "'value':'+1'", RESOLVING, "not a plain decimal" },
    { "'昼'", "'Night'", RESOLVING, "constant Night is listed twice" },

    { "{'array':'Demo.Lamp'}", "{'array':'Demo.Lamp','rank':2}", RESOLVING, "of rank 1" },
    { "'DemoLampArray.__get_Length__SystemInt32'", "''", RESOLVING, "length: the string is empty" },
    { "['none','linear']", "['none','none']", FORMATTING, "mode none is listed twice" },
    { "['none','linear']", "['fast']", RESOLVING, "is not one of none, linear, smooth" },
    { "'synchronization':[", "'synchronization':[{'type':'System.Single','modes':['none']},", RESOLVING, "has a synchronization record already" },
    { ",{'path':['Type'],'baseType':'System.Object'}", "", VALIDATING, "needs System.Type" },
    { "'Branch'", "''", FORMATTING, "the string is empty" },
    { "'Branch'", "'Branch','Branch'", VALIDATING, "Branch is in this list already" },
    { "'Branch'", "'DemoPart.__Find__T'", VALIDATING, "is on a member already" },
    { "'Branch'", "'DemoLampArray.__get_Length__SystemInt32'", VALIDATING, "in an array capability already" },
};

static const struct flaw format_1_flaws[] = {
    { "'shape':'Void'", "'shape':'Void','colour':1", FORMATTING_ALONE, "$.types[7].colour: unknown key" },
    { "'shape':'Void'", "'shape':'Blob'", RESOLVING, "is not one of Void, Value, Reference, Enum" },
    { "'Void','genericArity':0", "'Void','genericArity':-1", RESOLVING, "-1 is not between 0 and 64" },
    { "{'runtimeName':'System.Void'", "{'runtimeName':'System.Type'", RESOLVING, "declared twice" },
    { "['Demo.Part']", "['Demo.Part','Demo.Part']", VALIDATING, "listed twice" },
    { "['Demo.Part']", "[]", RESOLVING, "type \"Demo.Part\" is not declared" },
    { "'name':'Day'", "'name':'Night'", RESOLVING, "constant Night is listed twice" },
    { "'kind':'Getter'", "'kind':'Reader'", RESOLVING, "\"Reader\" is not one of" },
    { "'Out'", "'Output'", RESOLVING, "\"Output\" is not one of" },
    { "'DemoLamp.__Pair__A'", "''", RESOLVING, "externSignature: the string is empty" },
    { "'ordinal':1", "'ordinal':2", RESOLVING, "no method parameter 2" },
    { "{'name':'Z','type'", "{'name':'Y','type'", RESOLVING, "needs its GenericTypeArgument" },
    { "'hostType':'Demo.Lamp'", "'hostType':'Demo.Torch'", RESOLVING, "\"Demo.Torch\" is not declared" },
    { "'indexType':{'kind':'Named','runtimeName':'System.Int32'}", "'indexType':{'kind':'Named','runtimeName':'System.Type'}", RESOLVING, "must be System.Int32" },
};
/* clang-format on */

Test(catalog_read, the_rules_of_format_2)
{
    check_flaws(2, format_2_flaws, COUNT_OF(format_2_flaws));
}

Test(catalog_read, the_rules_of_format_1)
{
    check_flaws(1, format_1_flaws, COUNT_OF(format_1_flaws));
}

static const char *repeated(const char *text, size_t count)
{
    struct buf out = { .arena = test_arena() };
    while (count--)
        buf_puts(&out, text);
    return buf_str(&out).ptr;
}

Test(catalog_read, limits_are_named)
{
    const char *deep =
        text_of("'name':'level','type':%s'Demo.Fan'%s", repeated("{'array':", TYPE_NESTING_LIMIT),
                repeated("}", TYPE_NESTING_LIMIT));
    check_flaw(lamp_catalog(2, LEVEL, deep), RESOLVING, "nested more than 32 deep");
    const char *wide = text_of("%s" LEVEL, repeated(LEVEL "},{", PARAMETER_COUNT_LIMIT));
    check_flaw(lamp_catalog(2, LEVEL, wide), RESOLVING, "65 entries are more than the limit of 64");

    struct buf chain = { .arena = test_arena() };
    buf_puts(&chain, SWITCH ",{'path':['I0']}");
    for (int i = 1; i <= SUPERTYPE_LIMIT + 1; i++)
        buf_printf(&chain, ",{'path':['I%d'],'interfaces':['Demo.I%d']}", i, i - 1);
    check_flaw(lamp_catalog(2, SWITCH, buf_str(&chain).ptr), RESOLVING,
               "more than 1024 supertypes (in Demo.I1025)");
}

Test(catalog_read, validation_lists_every_violation_once)
{
    struct str json =
        lamp_catalog(2, FAN, "'path':['Fan'],'baseType':'Demo.Gone','a':1,'sealed':false");
    cr_expect_str_eq(violations_of(json),
                     "$.namespaces[0].exposed.classes[2].sealed: false is written by leaving the "
                     "key out (in Demo.Fan)\n"
                     "$.namespaces[0].exposed.classes[2].baseType: type \"Demo.Gone\" is not "
                     "declared (in Demo.Fan)\n"
                     "$.namespaces[0].exposed.classes[2].a: unknown key (in Demo.Fan)\n");
}

Test(catalog_read, validation_goes_on_after_a_duplicate_key)
{
    const char *violations = violations_of(lamp_catalog(2, FAN, FAN ",'a':1,'a':2"));
    expect_contains(violations, "duplicate object key");
    expect_contains(violations, "a: unknown key");
}

static struct model reconciled(struct str json)
{
    struct model model = model_of(json);
    model_reconcile(&model);
    return model;
}

static const struct model_member *member_of(const struct model *model, const char *type_name,
                                            const char *name)
{
    const struct model_type *type = model_find_type(model, str_from(type_name));
    for (size_t i = 0; type && i < type->members.count; i++)
        if (str_is(type->members.items[i].name, name))
            return &type->members.items[i];
    return NULL;
}

Test(catalog_read, reconciling_exposes_what_the_list_has)
{
    struct model model =
        reconciled(lamp_catalog(2, "'Branch'", "'Branch','Branch','DemoPart.__Find__T'"));
    for (int round = 0; round < 2; round++) {
        cr_expect(str_is(member_of(&model, "Demo.Lamp", "Blink")->signature,
                         "DemoLamp.__Blink__SystemInt32Array__SystemVoid"));
        cr_expect(member_of(&model, "Demo.Lamp", "Blink")->is_exposed);
        cr_expect_not(member_of(&model, "Demo.Lamp", "Shade")->is_exposed);
        cr_expect_eq(model.unmodeled.count, 2);
        model_reconcile(&model);
    }
}

Test(catalog_read, an_underlying_type_need_not_be_declared)
{
    struct str json = lamp_catalog(
        2, "'underlyingType':'System.Int32','constants':[{'name':'Night','value':'-2147483648'}",
        "'underlyingType':'System.UInt64','constants':[{'name':'Max','value':'18446744073709551615'"
        "}");
    cr_expect_str_empty(violations_of(json));
    struct model model = reconciled(json);
    cr_expect_eq(model_find_type(&model, STR("Demo.Lamp+Mode"))->underlying,
                 model_find_type(&model, STR("System.UInt64")));
}

Test(catalog_read, format_1_becomes_the_same_model)
{
    struct model model = reconciled(lamp_catalog(1, NULL, NULL));
    cr_expect_null(member_of(&model, "Demo.Lamp", "on"), "an inherited member stands on its base");
    cr_expect(member_of(&model, "Demo.Part", "on")->is_exposed);
    cr_expect_not(model_find_type(&model, STR("Demo.Part"))->is_exposed);
    cr_expect_eq(model_find_type(&model, STR("Demo.ISwitch"))->category, CATEGORY_INTERFACE);
    cr_expect(str_is(model_path(model_find_type(&model, STR("Demo.Lamp+Mode"))), "Lamp+Mode"));
    cr_expect(member_of(&model, "Demo.Lamp", "Burn")->is_name_only);
    cr_expect(member_of(&model, "Demo.Lamp", "new")->is_static);
    cr_expect_eq(member_of(&model, "Demo.Lamp", "Read")->parameters.items[0].passing, PASSING_OUT);

    const struct model_member *watts = member_of(&model, "Demo.Lamp", "watts");
    cr_expect(watts->kind == MEMBER_FIELD_SETTER && !watts->parameters.count);
    cr_expect(str_is(watts->type->type->name, "System.Int32"));

    const struct model_member *pair = member_of(&model, "Demo.Lamp", "Pair");
    const struct model_generic_parameter *result =
        &pair->generic_parameters.items[pair->type->number];
    cr_expect(str_is(result->name, "A") && result->constraint_flags == CONSTRAINT_REFERENCE_TYPE);
    cr_expect_eq(pair->parameters.count, 0);

    cr_expect(member_of(&model, "System.Boolean", "op_LogicalNot")->is_exposed);
    cr_expect_eq(model.arrays.count, 2, "Int32[] comes from the list; Lamp[] is not added again");
    cr_expect_eq(model.unmodeled.count, 2);
}

Test(catalog_read, the_late_dialect_of_format_1)
{
    struct model model = reconciled(read_file(NEED_DATA("upstream/example-v1.json")));
    cr_expect_not(model_find_type(&model, STR("System.IEquatable`1"))->is_exposed);
    cr_expect_null(member_of(&model, "UnityEngine.Component", "name"));
    cr_expect_eq(model_find_type(&model, STR("UnityEngine.Object"))->members.count, 3);
    cr_expect(
        str_is(member_of(&model, "Example.Api", "Pick")->generic_parameters.items[0].name, "U"));
}
