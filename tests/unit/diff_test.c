/* diff_test.c: one edit to a catalog, and the changes that it is reported as. */
#include "derive/diff.h"
#include "tests/support/catalogs.h"

#include <criterion/criterion.h>

static const char *changes_between(struct str old, struct str new)
{
    struct diff diff = diff_images(test_arena(), image_of(old), image_of(new));
    struct buf text = { .arena = test_arena() };
    for (size_t i = 0; i < diff.changes.count; i++) {
        const struct change *change = &diff.changes.items[i];
        buf_printf(&text, "%s%s: %s %s %s%s%.*s", i ? "\n" : "", change->type.ptr,
                   change_verb_names[change->verb], change_subject_names[change->subject],
                   change->text.ptr, change->note.len ? " / " : "", STR_ARG(change->note));
    }
    return buf_str(&text).ptr;
}

/* clang-format off */
static const struct {
    const char *old_text, *new_text, *changes;
} cases[] = {
    { "'Branch'", "'While'", "" },
    { "{'path':['ISwitch']}", "{'path':['ISwitch']},{'path':['IPlug']}", "Demo.IPlug: added type interface IPlug" },
    { "'sealed':true,", "", "Demo.Lamp: changed type class Lamp / no longer sealed" },
    { ",'interfaces':['Demo.ISwitch']", "", "Demo.Lamp: changed type class Lamp / no longer lists ISwitch" },
    { "['Fan'],'baseType':'Demo.Part'", "['Fan'],'baseType':'System.Object'", "Demo.Fan: changed type class Fan / the base is object, was Part" },
    { "'name':'level'", "'name':'amount'", "Demo.Lamp: changed member void Lamp.Dim(f32 amount) / was void Lamp.Dim(f32 level)" },
    { "'passing':'out'", "'passing':'ref'", "Demo.Dial: changed member bool Dial.Read(ref i32 reading) / was bool Dial.Read(out i32 reading)" },
    { "'constraints':['Demo.Part']", "'referenceType':true", "Demo.Part: changed member T Part.Find<T>() / other constraints" },
    { "'DemoPart.__Find__T'", "'DemoPart.__Seek__T'", "Demo.Part: changed member T Part.Find<T>() / its extern was DemoPart.__Find__T" },
    { "'fieldGetters'", "'propertyGetters'", "Demo.Fan: changed member static i32 Fan.count { get; } / was a field" },
    { ",'DemoLamp.__Blink__SystemInt32Array__SystemVoid'", "", "Demo.Lamp: changed member void Lamp.Blink(params i32[] pauses) / no longer exposed" },
    { "'name':'Burnt'", "'name':'Lit'", "Demo.Lamp: removed member event object Lamp.Burnt / not exposed\nDemo.Lamp: added member event object Lamp.Lit / not exposed" },
    { "{'name':'Blink',", "{'name':'Dim','returnType':'System.Void'},{'name':'Blink',", "Demo.Lamp: added overload void Lamp.Dim() / not exposed" },
    { "'value':'1'", "'value':'2'", "Demo.Lamp+Mode: changed constant 昼 = 2 / was 1" },
    { "'Night'", "'Dusk'", "Demo.Lamp+Mode: removed constant Night = -2147483648\nDemo.Lamp+Mode: added constant Dusk = -2147483648" },
    { "['none','linear']", "['none']", "System.Single: changed capability sync f32: none / was none, linear" },
    { "{'array':'Demo.Lamp'}", "{'array':'Demo.Fan'}", "Demo.Fan: added capability array Fan[]\nDemo.Lamp: removed capability array Lamp[]" },
    { "'DemoLamp.__get_on__SystemBoolean',", "", "Demo.Lamp: removed extern DemoLamp.__get_on__SystemBoolean" },
    { "'Branch'", "'DemoFan.__get_speed__SystemSingle'", "Demo.Fan: added member f32 Fan.speed { get; }" },
};
/* clang-format on */

Test(diff, each_kind_of_change)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *changes = changes_between(
            lamp_catalog(2, NULL, NULL), lamp_catalog(2, cases[i].old_text, cases[i].new_text));
        cr_expect_str_eq(changes, cases[i].changes, "%s", changes);
    }
}

Test(diff, order_is_no_change)
{
    for (int version = 1; version <= 2; version++) {
        struct str json = lamp_catalog(version, NULL, NULL);
        cr_expect_str_empty(changes_between(json, shuffled_catalog(json, 3)));
    }
}

Test(diff, two_formats_differ_only_in_what_both_can_say)
{
    const char *changes = changes_between(lamp_catalog(1, NULL, NULL), lamp_catalog(2, NULL, NULL));
    expect_contains(changes, "changed constant Night = -2147483648 / was -1");
    for (const char *const *noise =
             ARGV("changed type", "Part.on { get; }", "sync", "Lamp[]", "Burn");
         *noise; noise++)
        cr_expect_null(strstr(changes, *noise), "%s in:\n%s", *noise, changes);
}

Test(diff, a_type_that_format_1_only_names_has_not_changed)
{
    const char *changes = changes_between(
        lamp_catalog(1, "['Demo.Part']", "['Demo.Part','Demo.Dial']"), lamp_catalog(2, NULL, NULL));
    cr_expect_null(strstr(changes, "Demo.Dial: changed"), "%s", changes);
}
