/* catalog_write_test.c: one text for one content, and Udon's spelling of members. */
#include "catalog/mangle.h"
#include "catalog/order.h"
#include "catalog/read.h"
#include "catalog/reconcile.h"
#include "catalog/starter.h"
#include "catalog/write.h"
#include "tests/support/catalogs.h"

#include <criterion/criterion.h>

static struct str formatted(struct str json)
{
    struct buf out = { .arena = test_arena() };
    struct arena arena = { 0 };
    struct error err;
    cr_assert_eq(catalog_format(&arena, json, &out, &err), STATUS_OK, "%s", err.message);
    arena_free(&arena);
    return buf_str(&out);
}

static void expect_round_trip(struct str json)
{
    cr_expect(str_eq(formatted(json), json));
    struct str shuffled = shuffled_catalog(json, 1);
    cr_expect(str_eq(formatted(shuffled), json));
}

Test(catalog_write, real_catalogs_come_back_byte_for_byte)
{
    static const char *const names[] = { FULL_CATALOG, OLDER_CATALOG, RECONCILED_CATALOG,
                                         "upstream/excerpt-v2.json", "upstream/example-v1.json" };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_round_trip(read_file(NEED_DATA(names[i])));
}

Test(catalog_write, the_starter_catalog_is_formatted)
{
    expect_round_trip(starter_catalog_json());
}

Test(catalog_write, any_order_gives_the_same_bytes_and_loses_nothing)
{
    for (int version = 1; version <= 2; version++) {
        struct str json = lamp_catalog(version, NULL, NULL), expected = formatted(json);
        cr_expect_eq(shuffled_catalog(expected, 0).len, shuffled_catalog(json, 0).len);
        for (uint64_t seed = 1; seed <= 50; seed++)
            cr_expect(str_eq(formatted(shuffled_catalog(json, seed)), expected));
    }
}

Test(catalog_write, order_is_by_utf16_code_unit)
{
    static const char *const ascending[] = { "", "A", "AB", "Z", "_", "a", "昼", "😀", "Ａ" };
    for (size_t i = 0; i < COUNT_OF(ascending); i++)
        for (size_t j = 0; j < COUNT_OF(ascending); j++)
            cr_expect_eq(compare_ordinal(str_from(text_of("a long prefix %s", ascending[i])),
                                         str_from(text_of("a long prefix %s", ascending[j]))),
                         COMPARE(i, j));
}

Test(catalog_write, reconciling_the_real_catalog_gives_its_twin)
{
    struct model model = model_of(read_file(NEED_DATA(FULL_CATALOG)));
    struct buf out = { .arena = test_arena() };
    model_reconcile(&model);
    catalog_write(&model, &out);
    cr_expect(str_eq(buf_str(&out), read_file(NEED_DATA(RECONCILED_CATALOG))));
}

static bool is_spelled_right(const struct model_type *type, struct model_member member)
{
    struct buf text = { .arena = test_arena() };
    mangle_member(&text, type, &member);
    if (str_eq(buf_str(&text), member.signature))
        return true;
    text.len = 0;
    member.name = mangle_operator_alternate(member.name);
    mangle_member(&text, type, &member);
    return str_eq(buf_str(&text), member.signature);
}

Test(catalog_write, mangling_gives_every_real_signature)
{
    struct model model = model_of(read_file(NEED_DATA(FULL_CATALOG)));
    size_t count = 0;
    for (size_t i = 0; i < model.types.count; i++) {
        const struct model_type *type = model.types.items[i];
        for (size_t j = 0; j < type->members.count; j++) {
            const struct model_member *member = &type->members.items[j];
            count += member->is_exposed;
            if (member->is_exposed && !is_spelled_right(type, *member))
                cr_expect_fail("%s", member->signature.ptr);
        }
    }
    cr_expect_eq(count, 9356);
}

Test(catalog_write, a_scaled_catalog_is_valid_and_as_large_as_asked)
{
    struct str json = starter_catalog_json(), scaled = scaled_catalog(json, 4, 7);
    struct model model;
    cr_expect_eq(catalog_validate(test_arena(), scaled, &model).count, 0);
    cr_expect_eq(model.types.count, 4 * model_of(json).types.count);
    cr_expect(str_eq(scaled, scaled_catalog(json, 4, 7)));
}
