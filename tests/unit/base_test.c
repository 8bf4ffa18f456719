/* base_test.c: properties of the map, of "did you mean" and of the JSON writer. */
#include "base/map.h"
#include "base/nearest.h"
#include "protocol/json_writer.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

static struct str random_text(uint64_t *seed, struct str alphabet, uint32_t longest)
{
    struct buf text = { .arena = test_arena() };
    for (uint32_t n = random_below(seed, longest + 1); n > 0; n--)
        buf_putc(&text, alphabet.ptr[random_below(seed, (uint32_t)alphabet.len)]);
    return buf_str(&text);
}

Test(base, a_map_keeps_every_key_as_it_grows)
{
    struct map map = { 0 };
    for (size_t i = 0; i < 5000; i++)
        map_insert(test_arena(), &map, str_from(text_of("key%zu", i)), NULL)->number = i;
    for (size_t i = 0; i < 5000; i++)
        cr_assert_eq(map_find(&map, str_from(text_of("key%zu", i)))->number, i);
    cr_assert_null(map_find(&map, STR("key5000")));
}

static size_t plain_distance(struct str a, struct str b)
{
    size_t d[16][16];
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            d[i][j] = i + j;
            if (i && j)
                d[i][j] = MIN(d[i - 1][j - 1] + (a.ptr[i - 1] != b.ptr[j - 1]),
                              MIN(d[i - 1][j], d[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                d[i][j] = MIN(d[i][j], d[i - 2][j - 2] + 1);
        }
    }
    return d[a.len][b.len];
}

Test(base, nearest_agrees_with_the_unbounded_distance)
{
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        struct str a = random_text(&seed, STR("abc"), 10), b = random_text(&seed, STR("abc"), 10);
        struct nearest nearest = nearest_to(a);
        nearest_offer(&nearest, b);
        size_t expected = plain_distance(a, b);
        if (nearest.count != (expected <= nearest.max_distance) ||
            (nearest.count && nearest.distances[0] != expected))
            cr_assert_fail("%s and %s lie %zu apart", a.ptr, b.ptr, expected);
    }
}

Test(base, jansson_reads_back_any_string_that_the_writer_emits)
{
    uint64_t seed = 2;
    for (int round = 0; round < 5000; round++) {
        struct str text = random_text(&seed, STR("abcdefgh !#[]\"\\\n\x01\x1f\x7f\0"), 40);
        struct buf out = { .arena = test_arena() };
        jw_str(&(struct json_writer){ .out = &out }, NULL, text);
        if (!str_eq(json_str(json_of(buf_str(&out))), text))
            cr_assert_fail("changed: %s", out.ptr);
    }
}

Test(base, the_writer_replaces_bytes_that_are_not_utf8)
{
    struct buf out = { .arena = test_arena() };
    jw_cstr(&(struct json_writer){ .out = &out }, NULL, "つゆ\x82\xa0!");
    cr_assert_str_eq(buf_str(&out).ptr, "\"つゆ\xEF\xBF\xBD\xEF\xBF\xBD!\"");
}

Test(base, a_rewound_arena_serves_the_same_job_from_one_chunk)
{
    enum { BLOCKS = 100, BLOCK_BYTES = 5000 };
    struct arena arena = { 0 };
    const struct arena_chunk *kept = NULL;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < BLOCKS; i++)
            memset(arena_alloc(&arena, BLOCK_BYTES), i, BLOCK_BYTES);
        cr_expect(round == 0 || arena.chunk == kept);
        arena_rewind(&arena);
        kept = arena.chunk;
    }
    arena_free(&arena);
}
