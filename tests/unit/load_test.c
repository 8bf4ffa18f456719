/* load_test.c: what the cache keeps, and when it may be believed. */
#include "catalog/cache.h"
#include "catalog/starter.h"
#include "os/folder.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { DAY_S = 24 * 60 * 60 };

static struct error err;

static const char *starter_with(const char *suffix)
{
    return write_file(scratch("catalog.json"),
                      arena_concat(test_arena(), starter_catalog_json(), str_from(suffix)));
}

static const char *set_age(const char *path, time_t age_s)
{
    struct timespec then = { time(NULL) - age_s, 0 };
    cr_assert_eq(utimensat(AT_FDCWD, path, (struct timespec[]){ then, then }, 0), 0);
    return path;
}

/* Returns the id. */
static const char *expect_load(const char *path, bool is_compiled)
{
    scratch("");
    struct loaded_catalog catalog;
    cr_assert_eq(catalog_load(path, &catalog, &err), STATUS_OK, "%s", err.message);
    cr_expect_eq(catalog.was_compiled, is_compiled);
    cr_expect_eq(catalog.image.is_partial, !path);
    cr_expect(catalog.is_mapped);
    const char *id = text_of("%s", catalog.image.id);
    catalog_unload(&catalog);
    return id;
}

static const char *image_path(const char *id)
{
    return scratch(text_of("cache/images/%s-v%d.image", id, IMAGE_VERSION));
}

Test(load, content_is_compiled_once_wherever_it_lies)
{
    const char *id = expect_load(starter_with(""), true);
    cr_expect_str_eq(expect_load(write_file(scratch("copy"), starter_catalog_json()), false), id);
    cr_expect_str_eq(expect_load(NULL, true), id, "the same bytes, but partial when built in");
    expect_load(NULL, false);

    struct loaded_catalog catalog;
    cr_assert_eq(catalog_load_cached(id, &catalog, &err), STATUS_OK);
    catalog_unload(&catalog);
    cr_expect_eq(catalog_load_cached(text_of("../images/%s", id), &catalog, &err),
                 STATUS_NOT_FOUND);
}

Test(load, new_bytes_with_the_same_size_and_time_are_seen)
{
    const char *id = expect_load(set_age(starter_with(" "), DAY_S), true);
    cr_expect_str_neq(expect_load(set_age(starter_with("\n"), DAY_S), true), id);
}

Test(load, a_sound_image_under_the_wrong_name_is_not_used)
{
    const char *first = expect_load(starter_with(""), true);
    const char *second = expect_load(starter_with(" "), true);
    write_file(image_path(second), read_file(image_path(first)));
    cr_expect_str_eq(expect_load(scratch("catalog.json"), true), second);
}

Test(load, a_failure_names_the_file_and_the_bytes)
{
    const char *path = starter_with("}");
    struct loaded_catalog catalog;
    struct catalog_identity identity;
    cr_assert_eq(catalog_load(path, &catalog, &err), STATUS_INVALID);
    expect_contains(err.message, text_of("%s: line ", path));
    cr_assert_eq(catalog_identify(path, &identity, &err), STATUS_OK);
    cr_expect_str_eq(catalog.image.id, identity.id);

    cr_assert_eq(truncate(path, (off_t)1 << 30), 0);
    cr_expect_eq(catalog_load(path, &catalog, &err), STATUS_LIMIT);
    cr_expect_str_empty(catalog.image.id);
}

Test(load, a_note_vouches_for_exactly_one_settled_stamp)
{
    const char *path = scratch("catalog.json");
    struct cache cache = cache_of_user(test_arena());
    const struct catalog_identity noted = { "0123456789abcdef0123456789abcdef", { 1, 2, 3, 4, 5 } };
    cache_note_id(&cache, path, &noted);
    struct catalog_identity asked = { .stamp = noted.stamp };
    cr_assert(cache_recall_id(&cache, path, &asked));
    cr_expect_str_eq(asked.id, noted.id);

    static const struct os_stamp others[] = {
        { 9, 2, 3, 4, 5 }, { 1, 9, 3, 4, 5 }, { 1, 2, 9, 4, 5 },
        { 1, 2, 3, 9, 5 }, { 1, 2, 3, 4, 9 }, { 1, 2, 3, 4, 5, .is_recent = true },
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        cr_expect_not(
            cache_recall_id(&cache, path, &(struct catalog_identity){ .stamp = others[i] }), "%zu",
            i);

    os_entry_vec notes = { 0 };
    cr_assert_eq(os_list_folder(test_arena(), scratch("cache/stamps"), &notes, &err), STATUS_OK);
    write_file(notes.items[0].path,
               str_from(text_of("f%s", read_file(notes.items[0].path).ptr + 1)));
    cr_expect_not(cache_recall_id(&cache, path, &asked), "a damaged note");

    struct catalog_identity on_fat = { "0123456789abcdef0123456789abcdef",
                                       { 1, 2, 3, 4, 2000000000 } };
    cache_note_id(&cache, path, &on_fat);
    cr_expect_not(cache_recall_id(&cache, path, &on_fat));
}

static const char *plant(const char *name, time_t age_s)
{
    return set_age(write_file(scratch(text_of("cache/images/%s", name)), STR("")), age_s);
}

Test(load, storing_prunes_what_is_ours_and_unused)
{
    const char *used = set_age(image_path(expect_load(starter_with(""), true)), 99 * DAY_S);
    expect_load(scratch("catalog.json"), false);
    const char *const kept[] = { used, plant("notes.txt", 99 * DAY_S), plant(".tsuyu-1.tmp", 1) };
    const char *const pruned[] = { plant("old.image", 99 * DAY_S), plant(".tsuyu-2.tmp", DAY_S),
                                   plant("surplus.image", 2 * DAY_S) };
    for (int i = 2; i < CACHE_IMAGE_LIMIT; i++)
        plant(text_of("%d.image", i), DAY_S);

    expect_load(starter_with(" "), true);
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        cr_expect_eq(os_kind_of(kept[i]), OS_FILE, "%s", kept[i]);
        cr_expect_eq(os_kind_of(pruned[i]), OS_ABSENT, "%s", pruned[i]);
    }
    os_entry_vec left = { 0 };
    cr_assert_eq(os_list_folder(test_arena(), scratch("cache/images"), &left, &err), STATUS_OK);
    cr_expect_eq(left.count, CACHE_IMAGE_LIMIT + 2);
}
