/* csharp_properties_test.c: what must hold for every extern, and for any query at all. */
#include "resolve/answer.h"
#include "tests/support/catalogs.h"

#include <criterion/criterion.h>

/* A call of the extern's member with exactly its parameter types. False for what has no such form:
 * operators, which C# promotes, and generics. */
static bool query_for(struct resolver *r, extern_id id, struct query *query)
{
    const struct image *image = r->image;
    const struct image_member *member = &image->members[image->externs[id].member];
    if (member->kind == MEMBER_OPERATOR || member->generic_parameters.count)
        return false;

    struct argument *arguments = arena_array(r->arena, struct argument, member->parameters.count);
    for (uint32_t i = 0; i < member->parameters.count; i++) {
        const struct image_parameter *parameter = &image->parameters[member->parameters.first + i];
        arguments[i] = (struct argument){ parameter->type, parameter->passing };
    }
    *query = (struct query){
        .rules = RULES_CSHARP,
        .kind = member->kind == MEMBER_CONSTRUCTOR ? QUERY_NEW
                : member_is_getter(member)         ? QUERY_GET
                : member_is_setter(member)         ? QUERY_SET
                                                   : QUERY_METHOD,
        .type = image->externs[id].host,
        .member = image_str(image, member->name),
        .arguments = { arguments, member->parameters.count },
    };

    bool is_getter =
        type_array_intrinsic(r, query->type, ARRAY_GETTER) == image->externs[id].member;
    if (is_getter ||
        type_array_intrinsic(r, query->type, ARRAY_SETTER) == image->externs[id].member) {
        query->kind = is_getter ? QUERY_GET : QUERY_SET;
        query->member = STR("Item");
    }
    return true;
}

Test(csharp_properties, exact_arguments_select_the_extern_itself)
{
    struct loaded_catalog catalog = loaded_from(NEED_DATA(FULL_CATALOG));

    struct arena arena = { 0 };
    size_t tried = 0;
    for (extern_id id = 0; id < catalog.image.count.externs; id++, arena_reset(&arena)) {
        struct resolver r = { .image = &catalog.image, .arena = &arena };
        struct query query;
        if (!query_for(&r, id, &query))
            continue;
        tried++;
        struct resolution answer = resolve(&r, &query);
        const struct selection *selected = answer.selected;
        if (!selected || (selected->signature != id && !selected->constant.len))
            cr_expect_fail("%s: %s", image_str(r.image, id).ptr,
                           selected ? image_str(r.image, selected->signature).ptr
                                    : answer.diagnostics.items[0].message.ptr);
    }
    cr_expect_gt(tried, catalog.image.count.externs * 9 / 10);
    arena_free(&arena);
    catalog_unload(&catalog);
}

static type_id any_type(struct resolver *r, uint64_t *state)
{
    type_id type = random_below(state, r->image->count.types);
    switch (random_below(state, 24)) {
    case 0:
        return type_special(r, KIND_NULL);
    case 1:
        return type_special(r, KIND_NEVER);
    case 2:
        return type_caller_parameter(r, STR("U"), false);
    case 3:
        return type_source_aggregate(r, STR("Point"));
    case 4:
        return type_array(r, any_type(r, state));
    default:
        return type;
    }
}

/* Near enough to some member that many succeed. */
static struct query any_query(struct resolver *r, uint64_t *state)
{
    static const char *const symbols[] = { "+", "-", "!", "|", "<<", "==", "&&", "Item" };
    struct query query = { .rules = RULES_CSHARP };
    extern_id id = random_below(state, r->image->count.externs);
    if (!query_for(r, id, &query) || !random_below(state, 4)) {
        const struct image_member *member = &r->image->members[r->image->externs[id].member];
        query.kind = random_below(state, QUERY_CONVERT + 1);
        query.type = random_below(state, 2) ? member->owner : any_type(r, state);
        query.member = query.kind == QUERY_METHOD
                           ? image_str(r->image, member->name)
                           : str_from(symbols[random_below(state, COUNT_OF(symbols))]);
        query.arguments = (struct argument_list){ NULL, random_below(state, 3) };
    }

    struct argument *arguments = arena_array(r->arena, struct argument, query.arguments.count);
    for (size_t i = 0; i < query.arguments.count; i++)
        arguments[i] = query.arguments.items && random_below(state, 2)
                           ? query.arguments.items[i]
                           : (struct argument){ any_type(r, state) };
    query.arguments.items = arguments;
    return query;
}

/* Each step takes what the one before it gave, and only a copy or a lookup has no extern. */
static bool is_sound(const struct selection *selection)
{
    for (size_t i = 0; i < selection->conversions.count; i++) {
        const struct conversion *step = &selection->conversions.items[i];
        bool continues =
            i && step[-1].operand == step->operand && step[-1].element == step->element;
        bool is_call = step->kind == CONVERSION_NUMERIC || step->kind == CONVERSION_USER;
        if (step->operand >= MAX(selection->plan.count, 1) ||
            (continues && step[-1].to != step->from) || (is_call && step->via == NO_ID))
            return false;
    }
    return true;
}

static void check_any_queries(const char *path, size_t count)
{
    struct loaded_catalog catalog = loaded_from(path);
    struct arena arena = { 0 };
    uint64_t state = 1;
    size_t selections = 0;
    for (size_t i = 0; i < count; i++, arena_reset(&arena)) {
        struct resolver r = { .image = &catalog.image, .arena = &arena };
        struct query query = any_query(&r, &state);
        struct resolution answer = { 0 };
        resolve_csharp(&r, &query, &answer);
        bool has_never = query.kind != QUERY_CONVERT && type_get(&r, query.type).kind == KIND_NEVER;
        for (size_t j = 0; query.kind == QUERY_OPERATOR && j < query.arguments.count; j++)
            has_never |= type_get(&r, query.arguments.items[j].type).kind == KIND_NEVER;
        bool has_error = resolution_has_error(&answer);
        if (answer.selected ? has_error || !is_sound(answer.selected) : !has_error && !has_never)
            cr_expect_fail("%s", query_text(&r, &query).ptr);
        selections += answer.selected != NULL;
    }
    cr_expect_gt(selections, count / 20);
    arena_free(&arena);
    catalog_unload(&catalog);
}

Test(csharp_properties, any_query_gets_a_sound_plan_or_an_error)
{
    check_any_queries(fixture_path("csharp-rules.json"), 30000);
    check_any_queries(NULL, 10000);
}

Test(csharp_properties, a_format_1_catalog_serves_too)
{
    check_any_queries(NEED_DATA("upstream/example-v1.json"), 5000);
}
