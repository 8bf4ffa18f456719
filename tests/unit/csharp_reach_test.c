/* csharp_reach_test.c: every extern of a full-size catalog can be written under the csharp rules.
 */
#include "catalog/load.h"
#include "resolve/answer.h"
#include "tests/support/harness.h"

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

Test(csharp_reach, exact_arguments_select_the_extern_itself)
{
    struct loaded_catalog catalog;
    struct error err;
    scratch("");
    cr_assert_eq(catalog_load(NEED_DATA(FULL_CATALOG), &catalog, &err), STATUS_OK, "%s",
                 err.message);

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
