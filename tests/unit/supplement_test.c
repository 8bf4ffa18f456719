/* supplement_test.c: the built-in table, the text of declarations, and the table of events. */
#include "catalog/declarations.h"
#include "catalog/events.h"
#include "catalog/supplement.h"
#include "catalog/supplement_load.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

static enum status add_text(const void *text, struct model *model, struct error *err)
{
    return declarations_read(model, lines_of(str_from(text)), false, err);
}

static enum status load(const struct image *catalog, const char *text, struct image *image,
                        struct error *err)
{
    scratch("");
    struct supplement_source source = { str_from_optional(text), add_text, text };
    struct loaded_catalog *loaded = arena_new(test_arena(), struct loaded_catalog);
    enum status status = supplement_load(catalog, text ? &source : NULL, loaded, err);
    *image = loaded->image;
    return status;
}

/* A NULL path is the starter catalog, and NULL text leaves the built-in table alone. */
static struct image supplement_of(const char *path, const char *text)
{
    struct loaded_catalog catalog = loaded_from(path);
    struct image image;
    struct error err;
    cr_assert_eq(load(&catalog.image, text, &image, &err), STATUS_OK, "%s", err.message);
    cr_assert_eq(image.count.externs, catalog.image.count.externs);
    for (extern_id id = 0; id < image.count.externs; id++)
        cr_assert(str_eq(image_str(&image, id), image_str(&catalog.image, id)) &&
                  image.members[image.externs[id].member].parameters.count ==
                      catalog.image.members[catalog.image.externs[id].member].parameters.count);
    return image;
}

static member_id member_named(const struct image *image, const char *type, const char *name)
{
    type_id owner = event_type_id(image, type);
    cr_assert_neq(owner, NO_ID, "%s is missing", type);
    struct range group = image_own_members(image, owner, image_find_string(image, str_from(name)));
    cr_assert(group.count, "%s.%s is missing", type, name);
    return group.first;
}

static struct str last_default(const struct image *image, member_id id)
{
    struct range parameters = image->members[id].parameters;
    cr_assert(image->parameters[parameters.first + parameters.count - 1].flags &
              PARAMETER_IS_OPTIONAL);
    return supplement_default(image, parameters.first + parameters.count - 1).text;
}

Test(supplement, knows_what_scripts_need_with_a_catalog_alone)
{
    struct image image = supplement_of(NEED_DATA(FULL_CATALOG), NULL);
    cr_expect_eq(image.knowledge, KNOWLEDGE_BUILT_IN);
    member_id pi = member_named(&image, "UnityEngine.Mathf", "PI");
    cr_expect(image.members[pi].flags & MEMBER_IS_CONSTANT);
    cr_expect_str_eq(supplement_constant(&image, pi).text.ptr, "3.1415927");

    member_id delayed = member_named(&image, UDON_SHARP_BEHAVIOUR, "SendCustomEventDelayedFrames");
    cr_expect_str_eq(last_default(&image, delayed).ptr, "0");
    member_id joined = member_named(&image, UDON_SHARP_BEHAVIOUR, "OnPlayerJoined");
    cr_expect_eq(image.members[joined].flags, MEMBER_IS_ADDED | MEMBER_IS_VIRTUAL);
    cr_expect_eq(supplement_extensions(&image, image_find_string(&image, STR("AddOptions"))).count,
                 3);

    /* The catalog has only the extern, SystemType.__get_Name__SystemString. */
    member_id name = member_named(&image, "System.Reflection.MemberInfo", "Name");
    cr_expect_eq(image.members[name].copies, 1);

    size_t with_defaults = 0;
    for (member_id id = 0; id < image.count.members; id++) {
        struct range parameters = image.members[id].parameters;
        with_defaults += (image.members[id].flags & (MEMBER_IS_EXPOSED | MEMBER_IS_ADDED)) ==
                             MEMBER_IS_EXPOSED &&
                         parameters.count &&
                         (image.parameters[parameters.first + parameters.count - 1].flags &
                          PARAMETER_IS_OPTIONAL);
    }
    cr_expect_eq(with_defaults, 104, "%zu", with_defaults);
}

Test(supplement, infers_the_slot_types_of_the_real_assembler)
{
    struct image image = supplement_of(NEED_DATA(FULL_CATALOG), NULL);
    str_vec tokens = lines_of(read_file(NEED_DATA("assembler-types.txt")));
    struct map real = { 0 };
    map_insert(test_arena(), &real, STR("VRCUdonUdonBehaviour"), NULL);
    for (size_t i = 0; i < tokens.count; i++) {
        struct str token = tokens.items[i];
        map_insert(test_arena(), &real, token, NULL);
        if (!str_ends_with(token, STR("Ref")) && !str_is(token, "IEnumerableT"))
            cr_expect_eq(supplement_slot_type(&image, token), SLOT_ALLOWED, "%.*s", STR_ARG(token));
    }
    for (uint32_t i = 0; i < image.count.slot_types; i++) {
        struct str token = image_str(&image, image.slot_types[i].key);
        cr_expect_eq(image.slot_types[i].value == SLOT_ALLOWED, map_find(&real, token) != NULL,
                     "%s", token.ptr);
    }
}

Test(supplement, claims_nothing_that_a_partial_or_older_catalog_lacks)
{
    struct image image = supplement_of(NULL, NULL);
    cr_expect_eq(supplement_slot_type(&image, STR("SystemInt32")), SLOT_UNKNOWN);
    cr_expect_eq(event_type_id(&image, "System.Guid"), NO_ID);
    for (type_id id = 0; id < image.count.definitions; id++)
        cr_assert_not(image.definitions[id].flags & DEFINITION_IS_COMPLETE);
    member_named(&image, UDON_SHARP_BEHAVIOUR, "Interact");

    for (int format = 1; format <= 2; format++)
        supplement_of(write_file(scratch("lamp.json"), lamp_catalog(format, NULL, NULL)), NULL);

    image = supplement_of(NEED_DATA(OLDER_CATALOG), NULL);
    string_id drone = image_find_string(&image, STR("OnDroneTriggerEnter"));
    cr_expect_eq(
        image_own_members(&image, event_type_id(&image, UDON_SHARP_BEHAVIOUR), drone).count, 0);
}

static const char harbour[] =
    "complete abstract obsolete \"Use a \\22ferry\\22.\\0a\" class Port.Boat`1<T> : object where "
    "T: class new\n"
    "protected static method Find<U>(ref T near, params U[][,] rest): Port.Boat`1<U> where U: "
    "Port.ICargo`1<T>\n"
    "constructor new(string name = \"船, (1)\", Port.Deck deck = -1, object tag = null)\n"
    "virtual override get Item(int index): T\n"
    "static const read Empty: string = \"\"\n"
    "static extension refused obsolete method Sink(float depth = -Infinity): void\n"
    "operator op_Implicit(T cargo): Port.Boat`1\n"
    "interface Port.ICargo`1<out T>\n"
    "enum Port.Deck : int\n"
    "value Lower = -1\n"
    "slot PortDeck\n"
    "raises OnHighTide2D water Port.Deck[] isUp System.Boolean\n";

Test(supplement, writes_the_declarations_that_it_read)
{
    const char *core = "class System.Object\nclass System.String\nstruct System.Void\n"
                       "struct System.Int32\nstruct System.Single\n";
    const char *text = text_of("%s%s", core, harbour);
    struct model model = { test_arena() };
    struct error err;
    cr_assert_eq(add_text(text, &model, &err), STATUS_OK, "%s", err.message);
    str_vec read = lines_of(str_from(text)), written = declarations_write(test_arena(), &model);
    cr_assert_eq(written.count, read.count);
    for (size_t i = 0; i < read.count; i++)
        cr_expect(str_eq(written.items[i], read.items[i]), "%s", written.items[i].ptr);
}

Test(supplement, keeps_remarks_and_newer_events_in_the_image)
{
    struct image image = supplement_of(NULL, harbour);
    cr_expect_str_eq(supplement_type_obsolete(&image, event_type_id(&image, "Port.Boat`1")).ptr,
                     "Use a \"ferry\".\n");
    uint32_t first = image.members[member_named(&image, "Port.Boat`1", "new")].parameters.first;
    cr_expect_str_eq(supplement_default(&image, first).text.ptr, "船, (1)");
    cr_expect_not(supplement_default(&image, first + 2).has_text);
    cr_expect(supplement_constant(&image, member_named(&image, "Port.Boat`1", "Empty")).has_text);
    cr_expect_eq(supplement_slot_type(&image, STR("PortDeck")), SLOT_ALLOWED);
    cr_expect_eq(supplement_slot_type(&image, STR("PortDeckArray")), SLOT_REFUSED);

    const struct udon_event *tide =
        event_find(events_of(test_arena(), &image), STR("high_tide_2d"), EVENT_BY_ANY_NAME);
    cr_assert_not_null(tide);
    cr_expect_str_eq(tide->entry_point, "_onHighTide2D");
    cr_assert_eq(event_parameter_count(tide), 2);
    cr_expect_str_eq(tide->parameters[1].symbol, "onHighTide2DIsUp");
    cr_expect_str_eq(event_type_token(test_arena(), tide->parameters[0].type).ptr, "PortDeckArray");
}

Test(supplement, names_the_fault_in_a_declaration)
{
    static const char *const cases[][2] = {
        { "method Lost: void\n", "declaration 1: it declares no type" },
        { "class A\nclass A\n", "declaration 2: the type is declared twice" },
        { "class A : B\nclass B : A\n", "A inherits from itself" },
        { "enum A : string\n", "an enum needs an integer type" },
        { "class A : int\n", "a struct or an enum has no heirs" },
        { "class A\nmethod F(int x: void\n", "a bracket" },
        { "class A\noperator op_True: bool\n", "do not fit its kind" },
        { "class A\nmethod F(params int x): void\n", "params needs an array" },
        { "class A\nconst read F: string = \"open\n", "a string has no end" },
        { "enum A : int\nvalue B = 1.5\n", "no integer" },
    };
    struct loaded_catalog starter = loaded_from(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct image image;
        struct error err = { "" };
        cr_expect_eq(load(&starter.image, cases[i][0], &image, &err), STATUS_INVALID, "%s",
                     cases[i][0]);
        expect_contains(err.message, cases[i][1]);
    }
}

Test(events, are_those_that_the_sdk_lists)
{
    json_t *nodes = json_object_get(json_of(read_file(NEED_DATA("udon-nodes.json"))), "events");
    struct udon_events events = events_built_in();
    const char *entry_point;
    json_t *parameters;
    json_object_foreach(nodes, entry_point, parameters) {
        /* The graph editor's own, whose entry points are named by the user. */
        if (strstr(entry_point, "_custom_") || !strcmp(entry_point, "_onVariableChange"))
            continue;
        const struct udon_event *event =
            event_find(events, str_from(entry_point), EVENT_BY_ENTRY_POINT);
        cr_assert_not_null(event, "%s", entry_point);
        cr_assert_eq(event_parameter_count(event), json_array_size(parameters), "%s", entry_point);
        for (size_t i = 0; i < json_array_size(parameters); i++) {
            json_t *pair = json_array_get(parameters, i);
            cr_expect_str_eq(event->parameters[i].symbol,
                             json_string_value(json_array_get(pair, 0)));
            cr_expect_str_eq(event_type_token(test_arena(), event->parameters[i].type).ptr,
                             json_string_value(json_array_get(pair, 1)));
        }
    }
    for (size_t i = 0; i < events.count; i++)
        cr_expect_eq(!json_object_get(nodes, events.items[i].entry_point),
                     !!(events.items[i].flags & EVENT_IS_NEVER_RAISED), "%s", events.items[i].name);
}
