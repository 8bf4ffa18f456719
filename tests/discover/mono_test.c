/* mono_test.c: a catalog from Mono's mscorlib and the real externs, against the full catalog.
 *
 * Each type must be the same, members and all. These are the differences, and why:
 * - A type without externs is exposed only by the SDK's type resolvers, which are not given here.
 * - Stopwatch and the regular expressions are in System.dll.
 * - An unexposed type is there only if an exposed one leads to it, so the full catalog has more.
 */
#include "base/map.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

#define MSCORLIB "/usr/lib/mono/4.5/mscorlib.dll"

static const char *const exposed_by_resolvers[] = {
    "System.Base64FormattingOptions",
    "System.CharEnumerator",
    "System.Collections.Generic.IEnumerable`1",
    "System.Collections.IEnumerator",
    "System.DateTimeKind",
    "System.DayOfWeek",
    "System.Enum",
    "System.Exception",
    "System.Globalization.CompareOptions",
    "System.Globalization.DateTimeFormatInfo",
    "System.Globalization.DateTimeStyles",
    "System.Globalization.NumberFormatInfo",
    "System.Globalization.NumberStyles",
    "System.Globalization.TimeSpanStyles",
    "System.Globalization.UnicodeCategory",
    "System.IFormatProvider",
    "System.MidpointRounding",
    "System.StringComparison",
    "System.StringSplitOptions",
    "System.Text.NormalizationForm",
    "System.Threading.CancellationToken",
};

struct record {
    json_t *json;
    const char *category;
    bool is_exposed;
};

static void index_set(struct map *types, json_t *space, const char *exposure)
{
    const char *category;
    json_t *list, *type, *segment;
    size_t i, j;
    json_object_foreach(json_object_get(space, exposure), category, list) {
        json_array_foreach(list, i, type) {
            const char *name = json_get_str(space, "name").ptr;
            json_array_foreach(json_object_get(type, "path"), j, segment)
                name = text_of("%s%c%s", name, j ? '+' : '.', json_string_value(segment));
            struct record record = { type, category, strcmp(exposure, "exposed") == 0 };
            map_put(test_arena(), types, str_from(name),
                    arena_copy(test_arena(), &record, sizeof record));
        }
    }
}

static struct map types_of(struct str catalog)
{
    struct map types = { 0 };
    json_t *spaces = json_object_get(json_of(catalog), "namespaces"), *space;
    size_t i;
    json_array_foreach(spaces, i, space) {
        index_set(&types, space, "exposed");
        index_set(&types, space, "unexposed");
    }
    return types;
}

/* Whether the two differ only in that `full` lists members, none of which Udon has. */
static bool same_but_for_unexposed_members(json_t *ours, json_t *full)
{
    const char *key;
    json_t *value;
    json_object_foreach(ours, key, value)
        if (!json_equal(value, json_object_get(full, key)))
            return false;
    return json_object_size(full) == json_object_size(ours) + !!json_object_get(full, "unexposed");
}

Test(mono, mscorlib_agrees_with_the_full_catalog)
{
    struct map full = types_of(read_file(NEED_DATA(RECONCILED_CATALOG)));
    struct outcome generated = TSUYU("catalog", "generate", "--assemblies", MSCORLIB, "--externs",
                                     NEED_DATA("udon-externs.txt"));
    cr_assert_eq(generated.status, 0, "%s", generated.err.ptr);
    struct map ours = types_of(generated.out);

    for (size_t i = 0; i < ours.entries.count; i++) {
        struct str name = ours.entries.items[i].key;
        const struct record *our = ours.entries.items[i].pointer, *their = map_get(&full, name);
        cr_assert_not_null(their, "%s is not in the full catalog", name.ptr);
        cr_expect_str_eq(our->category, their->category, "%s", name.ptr);
        if (str_index(name, exposed_by_resolvers, COUNT_OF(exposed_by_resolvers)) >= 0)
            cr_expect(!our->is_exposed && their->is_exposed &&
                          same_but_for_unexposed_members(our->json, their->json),
                      "%s", name.ptr);
        else
            cr_expect(our->is_exposed == their->is_exposed && json_equal(our->json, their->json),
                      "%s differs", name.ptr);
    }

    for (size_t i = 0; i < full.entries.count; i++) {
        struct str name = full.entries.items[i].key;
        const struct record *their = full.entries.items[i].pointer;
        bool is_in_system_dll = str_is(name, "System.Diagnostics.Stopwatch") ||
                                str_starts_with(name, STR("System.Text.RegularExpressions."));
        if (their->is_exposed && str_starts_with(name, STR("System.")) && !is_in_system_dll)
            cr_expect_not_null(map_get(&ours, name), "%s is missing", name.ptr);
    }
}
