/* csharp_source_test.c: the C# resolver over a front end's own declarations. */
#include "resolve/csharp/bind.h"
#include "resolve/declare.h"
#include "tests/support/catalogs.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

static struct loaded_catalog zoo;
static struct arena scratch_arena;
static struct resolver resolver, *const r = &resolver;

static void start(void)
{
    zoo = loaded_from(fixture_path("csharp-rules.json"));
    resolver = (struct resolver){ &zoo.image, &scratch_arena, test_arena() };
}

static void finish(void)
{
    arena_free(&scratch_arena);
}

TestSuite(csharp_source, .init = start, .fini = finish);

#define LIST(type, ...)                                                                            \
    (const type[]){ __VA_ARGS__ }, sizeof((const type[]){ __VA_ARGS__ }) / sizeof(type)
#define TYPES(...) ((struct type_list){ LIST(type_id, __VA_ARGS__) })
#define ARGUMENTS(...) ((struct argument_list){ LIST(struct argument, __VA_ARGS__) })
#define CONSTANT(n)                                                                                \
    {                                                                                              \
        TYPE_I32, .value = { VALUE_CONSTANT, n }                                                   \
    }

static type_id in_zoo(const char *name)
{
    return cs_type_in_namespace(r, STR("Zoo"), str_from(name), 0);
}

static type_id class_of(const char *name, type_id base)
{
    type_id type = declare_type(r, &(struct type_declaration){ STR("Park"), str_from(name) });
    if (base)
        declare_supertype(r, type, base);
    return type;
}

/* void name(parameter x) */
static member_id method_of(type_id owner, const char *name, type_id parameter, unsigned flags,
                           enum access access)
{
    const struct parameter_declaration x = { STR("x"), parameter };
    return declare_member(r, &(struct member_declaration){ owner, MEMBER_METHOD, str_from(name),
                                                           flags, access, .parameters = &x,
                                                           .parameter_count = 1 });
}

static struct query call(type_id receiver, const char *name, struct argument_list arguments)
{
    return (struct query){ .staticness = INSTANCE_ONLY,
                           .type = receiver,
                           .member = str_from(name),
                           .arguments = arguments };
}

/* The member, the code of the failure, or how little is known. Declarations must outlive the reset.
 */
static const char *outcome_of(struct query query)
{
    arena_reset(&scratch_arena);
    struct cs_bound bound = cs_bind(r, &query);
    if (bound.outcome == CS_BOUND)
        return text_of("%s", member_brief(r, bound.member).ptr);
    if (bound.outcome == CS_FAILED)
        return cs_explain(r, &query, &bound).code;
    return bound.outcome == CS_UNLISTED ? "unlisted" : "unknown";
}

#define expect_outcome(query, expected)                                                            \
    cr_expect_str_eq(outcome_of(query), expected, "expected %s, got %s", expected,                 \
                     outcome_of(query))

Test(csharp_source, own_and_inherited_methods_compete)
{
    type_id kitten = class_of("Kitten", in_zoo("Cat"));
    declare_hierarchy(r);
    expect_outcome(call(kitten, "Feed", ARGUMENTS({ TYPE_I32 })), "Cat.Feed(double)");
    method_of(kitten, "Feed", TYPE_U8, 0, ACCESS_PUBLIC);
    expect_outcome(call(kitten, "Feed", ARGUMENTS({ TYPE_I32 })), "Cat.Feed(double)");
    expect_outcome(call(kitten, "Feed", ARGUMENTS(CONSTANT(255))), "Kitten.Feed(byte)");
    expect_outcome(call(kitten, "Feed", ARGUMENTS(CONSTANT(256))), "Cat.Feed(double)");

    /* The catalog does not list the members of one of Cat's bases. */
    expect_outcome(call(kitten, "Fed", ARGUMENTS({ TYPE_I32 })), "unlisted");
}

Test(csharp_source, an_override_counts_where_it_was_introduced)
{
    type_id base = class_of("Base", 0), hiding = class_of("Hiding", base);
    type_id overriding = class_of("Overriding", base);
    declare_hierarchy(r);
    method_of(base, "Run", TYPE_I32, 0, ACCESS_PUBLIC);
    method_of(base, "Run", TYPE_I64, MEMBER_IS_VIRTUAL, ACCESS_PUBLIC);
    method_of(hiding, "Run", TYPE_I64, 0, ACCESS_PUBLIC);
    method_of(overriding, "Run", TYPE_I64, MEMBER_IS_OVERRIDE, ACCESS_PUBLIC);
    expect_outcome(call(hiding, "Run", ARGUMENTS({ TYPE_I32 })), "Hiding.Run(long)");
    expect_outcome(call(overriding, "Run", ARGUMENTS({ TYPE_I32 })), "Base.Run(int)");
    expect_outcome(call(overriding, "Run", ARGUMENTS({ TYPE_I64 })), "Overriding.Run(long)");
}

Test(csharp_source, access_depends_on_the_calling_type)
{
    type_id base = class_of("Base", 0), heir = class_of("Heir", base), other = class_of("Other", 0);
    declare_hierarchy(r);
    method_of(base, "Run", TYPE_I32, 0, ACCESS_PRIVATE);
    method_of(base, "Run", TYPE_I64, 0, ACCESS_PROTECTED);
    struct query query = call(heir, "Run", ARGUMENTS({ TYPE_I32 }));
    query.within = base;
    expect_outcome(query, "Base.Run(int)");
    query.within = heir;
    expect_outcome(query, "Base.Run(long)");
    query.within = other;
    expect_outcome(query, "CS0122");
}

Test(csharp_source, the_nearest_imported_extension_method_serves)
{
    type_id t = declare_type_parameter(r, STR("T")), helpers = class_of("Helpers", 0);
    declare_supertype(r, t, in_zoo("Animal"));
    declare_hierarchy(r);
    const struct parameter_declaration all = { STR("all"), type_array(r, t) };
    declare_member(r, &(struct member_declaration){ helpers, MEMBER_METHOD, STR("Pick"),
                                                    MEMBER_IS_STATIC | MEMBER_IS_EXTENSION,
                                                    .type = t, TYPES(t), &all, 1 });

    const struct imports file = { &STR("Park"), 1 },
                         inner = { &STR("Elsewhere"), 1, .outer = &file };
    struct query query = call(type_array(r, in_zoo("Cat")), "Pick", (struct argument_list){ 0 });
    expect_outcome(query, "CS1061");
    query.imports = &inner;
    expect_outcome(query, "Helpers.Pick<T>(T[])");
    cr_expect_eq(cs_bind(r, &query).type, in_zoo("Cat"));
    query.type = type_array(r, TYPE_STRING);
    expect_outcome(query, "CS0311");

    /* In its own body, a T has the members of its constraint. */
    expect_outcome(call(t, "Walk", ARGUMENTS({ TYPE_I32 })), "Animal.Walk(int)");
}

Test(csharp_source, a_generic_base_gives_its_arguments_to_its_members)
{
    type_id t = declare_type_parameter(r, STR("T"));
    type_id pen = declare_type(
        r, &(struct type_declaration){ STR("Park"), STR("Pen"), .type_parameters = TYPES(t) });
    type_id kennel = class_of("Kennel", type_generic(r, pen, TYPES(in_zoo("Dog"))));
    declare_hierarchy(r);
    method_of(pen, "Admit", t, 0, ACCESS_PUBLIC);
    expect_outcome(call(kennel, "Admit", ARGUMENTS({ in_zoo("Dog") })), "Pen<T>.Admit(T)");
    expect_outcome(call(kennel, "Admit", ARGUMENTS({ in_zoo("Cat") })), "CS1503");
}

Test(csharp_source, nothing_is_said_where_an_input_is_in_error)
{
    type_id error = type_special(r, KIND_ERROR), stray = class_of("Stray", error);
    type_id hen = class_of("Hen", 0), egg = class_of("Egg", hen);
    declare_supertype(r, hen, egg);
    declare_hierarchy(r);
    expect_outcome(call(stray, "Anything", ARGUMENTS({ TYPE_I32 })), "unknown");
    expect_outcome(call(hen, "Anything", ARGUMENTS({ TYPE_I32 })), "unknown");
    expect_outcome(call(in_zoo("Cat"), "Feed", ARGUMENTS({ stray })), "unknown");
    cr_expect_eq(cs_bind_assignment(r, &(struct argument){ stray }, in_zoo("Cat")).outcome,
                 CS_UNKNOWN);
}

Test(csharp_source, a_long_line_of_bases_does_not_exhaust_the_stack)
{
    enum { COUNT = 5000 };
    type_id first = class_of("C0", 0);
    for (type_id i = 1; i < COUNT; i++)
        declare_supertype(r, first + i - 1, class_of(text_of("C%u", i), 0));
    declare_hierarchy(r);
    expect_outcome(call(first, "Anything", ARGUMENTS({ TYPE_I32 })), "unknown");
    expect_outcome(call(first + COUNT - 2, "Anything", ARGUMENTS({ TYPE_I32 })), "CS1061");
}

Test(csharp_source, finds_the_common_type)
{
    type_id null = type_special(r, KIND_NULL), cat = in_zoo("Cat"), animal = in_zoo("Animal");
    cr_expect_eq(cs_common_type(r, ARGUMENTS({ TYPE_U8 }, CONSTANT(0))), TYPE_I32);
    cr_expect_eq(cs_common_type(r, ARGUMENTS({ TYPE_U32 }, CONSTANT(0))), TYPE_U32);
    cr_expect_eq(cs_common_type(r, ARGUMENTS({ cat }, { null }, { animal })), animal);
    cr_expect_eq(cs_common_type(r, ARGUMENTS({ cat }, { in_zoo("Dog") })), NO_ID);
    cr_expect_eq(cs_common_type(r, ARGUMENTS({ TYPE_I32 }, { null })), NO_ID);
}

Test(csharp_source, finds_types_by_namespace_and_by_enclosing_type)
{
    type_id outer = class_of("Cat", 0), heir = class_of("Heir", outer);
    type_id inner = declare_type(r, &(struct type_declaration){ .name = STR("Paw"), outer });
    declare_hierarchy(r);
    cr_expect_eq(cs_type_in_namespace(r, STR("Park"), STR("Cat"), 0), outer);
    cr_expect_eq(cs_type_in_namespace(r, STR("Park"), STR("Paw"), 0), NO_ID);
    cr_expect_eq(cs_nested_type(r, heir, STR("Paw"), 0), inner);
    cr_expect_eq(cs_namespaces_of(r, STR("Cat"), 0).count, 2);
    cr_expect(cs_namespace_exists(r, STR("Park")) &&
              cs_namespace_exists(r, STR("System.Collections")));
    cr_expect_not(cs_namespace_exists(r, STR("Park.Cat")));
}
