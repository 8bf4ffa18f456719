/* lang_test.c: what the languages share: positions, matching, markup; and file URIs. */
#include "lang/completions.h"
#include "lang/markup.h"
#include "lang/source.h"
#include "server/lsp/uri.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

Test(lang, positions_are_clamped)
{
    const struct str text = STR("aあ😀b\r\n\rx\0y\n");
    static const struct {
        enum column_unit unit;
        struct position position;
        uint32_t offset;
    } cases[] = {
        { COLUMN_UTF16, { 0, 2 }, 4 },      { COLUMN_UTF16, { 0, 3 }, 4 },
        { COLUMN_UTF16, { 0, 4 }, 8 },      { COLUMN_UTF16, { 0, 99 }, 9 },
        { COLUMN_CHARACTERS, { 0, 3 }, 8 }, { COLUMN_BYTES, { 0, 3 }, 1 },
        { COLUMN_BYTES, { 0, 7 }, 4 },      { COLUMN_BYTES, { 0, 8 }, 8 },
        { COLUMN_UTF16, { 1, 5 }, 11 },     { COLUMN_UTF16, { 2, 3 }, 15 },
        { COLUMN_UTF16, { 3, 0 }, 16 },     { COLUMN_UTF16, { UINT32_MAX, UINT32_MAX }, 16 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct line_cursor cursor = { text, cases[i].unit };
        cr_expect_eq(line_cursor_offset(&cursor, cases[i].position), cases[i].offset, "case %zu",
                     i);
    }
}

Test(lang, a_cursor_gives_the_same_answers_in_any_order)
{
    static const struct {
        const char *text;
        uint32_t columns[3]; /* by enum column_unit; none for a line end */
    } pieces[] = { { "a", { 1, 1, 1 } }, { "é", { 2, 1, 1 } }, { "扉", { 3, 1, 1 } },
                   { "🚪", { 4, 2, 1 } }, { "\r\n" },           { "\n" } };
    enum { LENGTH = 2000 };
    uint64_t seed = 1;
    for (enum column_unit unit = COLUMN_BYTES; unit <= COLUMN_CHARACTERS; unit++) {
        struct buf text = { .arena = test_arena() };
        uint32_t offsets[LENGTH + 1] = { 0 };
        struct position positions[LENGTH + 1] = { 0 };
        for (size_t i = 0; i < LENGTH; i++) {
            size_t piece = random_below(&seed, COUNT_OF(pieces));
            uint32_t columns = pieces[piece].columns[unit];
            buf_puts(&text, pieces[piece].text);
            offsets[i + 1] = (uint32_t)text.len;
            positions[i + 1].line = positions[i].line + (columns == 0);
            positions[i + 1].column = columns ? positions[i].column + columns : 0;
        }
        struct line_cursor cursor = { buf_str(&text), unit };
        for (int round = 0; round < 1000; round++) {
            size_t i = random_below(&seed, LENGTH + 1), j = random_below(&seed, LENGTH + 1);
            struct position found = line_cursor_position(&cursor, offsets[i]);
            cr_assert(found.line == positions[i].line && found.column == positions[i].column);
            cr_assert_eq(line_cursor_offset(&cursor, positions[j]), offsets[j]);
        }
    }
}

static struct str random_name(uint64_t *seed, uint32_t longest)
{
    static const char letters[] = "abcABC_1.";
    struct buf name = { .arena = test_arena() };
    for (uint32_t count = 1 + random_below(seed, longest); count > 0; count--)
        buf_putc(&name, letters[random_below(seed, sizeof letters - 1)]);
    return buf_str(&name);
}

Test(lang, a_sketch_passes_over_no_name_that_matches)
{
    uint64_t seed = 1;
    size_t passed_over = 0, lost = 0;
    for (int round = 0; round < 20000; round++) {
        struct str typed = random_name(&seed, 3), name = random_name(&seed, 8);
        struct completions list = { test_arena(), typed, (uint32_t)typed.len };
        completions_at(&list, (struct span){ 0, list.cursor });
        if (completions_may_want(&list, sketch_of(name)))
            continue;
        passed_over++;
        lost += completions_want(&list, name);
    }
    cr_expect(passed_over > 5000 && lost == 0, "%zu of %zu", lost, passed_over);
}

Test(lang, bad_bytes_are_found)
{
    static const struct {
        const char *text;
        size_t offset;
    } cases[] = {
        { "plain text that is longer than sixteen bytes, and 扉 🚪", STR_NOT_FOUND },
        { "// seventeen bytes \x94\xE0", 19 }, /* Shift-JIS */
        { "\xFF\xFE/", 0 },                    /* UTF-16 */
        { "a\xED\xA0\x80", 1 },                /* half a surrogate pair */
        { "ab\xE6\x89", 2 },                   /* cut short */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(source_find_bad_byte(str_from(cases[i].text)), cases[i].offset, "case %zu", i);
}

Test(lang, names_match)
{
    static const struct {
        const char *typed, *name;
        enum match match;
    } cases[] = {
        { "", "anything", MATCH_PREFIX },
        { "loc", "local_position", MATCH_PREFIX },
        { "getcomp", "GetComponent", MATCH_START },
        { "pos", "local_position", MATCH_WORD },
        { "player", "VRCPlayerApi", MATCH_WORD },
        { "slp", "set_local_position", MATCH_WORDS_FROM_START },
        { "setpos", "set_local_position", MATCH_WORDS_FROM_START },
        { "set_pos", "set_local_position", MATCH_WORDS_FROM_START },
        { "扉", "青い_扉", MATCH_WORD },
        { "osi", "local_position", MATCH_INSIDE },
        { "あ", "ぢ", MATCH_NONE }, /* one bit apart, as "a" and "A" are */
        { "pl", "local_position", MATCH_NONE },
        { "positions", "position", MATCH_NONE },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(match_kind(str_from(cases[i].typed), str_from(cases[i].name)), cases[i].match,
                     "%s in %s", cases[i].typed, cases[i].name);
}

Test(lang, the_best_completions_come_first_and_are_kept)
{
    struct completions list = { test_arena(), STR("x.po"), 4 };
    completions_at(&list, (struct span){ 2, 4 });
    for (int i = 0; i < COMPLETION_LIMIT; i++)
        completions_add(&list, (struct completion){ str_from(text_of("set_port%d", i)) });
    completions_add(&list, (struct completion){ STR("rotation") });
    completions_add(&list, (struct completion){ STR("point"), .rank = 1 });
    completions_add(&list, (struct completion){ STR("position") });
    completions_finish(&list);

    cr_expect(list.is_incomplete && list.items.count == COMPLETION_LIMIT);
    cr_expect_str_eq(list.items.items[0].label.ptr, "position");
    cr_expect_str_eq(list.items.items[1].label.ptr, "point");
    cr_expect_str_eq(list.items.items[2].label.ptr, "set_port0");
}

Test(lang, text_stays_text_in_markup)
{
    struct buf out = { .arena = test_arena() };
    markdown_text(&out, STR("[a](b) <i>\n*"));
    markdown_code(&out, STR("`a b`"));
    markdown_block(&out, "sobakasu", STR("let ```x"));
    cr_expect_str_eq(buf_str(&out).ptr,
                     "\\[a\\](b) \\<i\\> \\*`` `a b` ``\n\n````sobakasu\nlet ```x\n````");
    cr_expect_str_eq(markdown_to_plain(test_arena(), buf_str(&out)).ptr,
                     "[a](b) <i> *`a b`\n\nlet ```x");

    out.len = 0;
    snippet_placeholder(&out, 1, STR("${a}\\"));
    cr_expect_str_eq(buf_str(&out).ptr, "${1:\\${a\\}\\\\}");
}

Test(lang, uris_name_paths)
{
    static const struct {
        const char *uri, *path;
    } cases[] = {
        { "file:///a%20b/%E6%89%89.uasm", "/a b/扉.uasm" },
        { "file:///a b/扉.uasm", "/a b/扉.uasm" },
        { "file:///c%3A/x", "/C:/x" },
        { "file:///C:/x", "/C:/x" },
        { "file://localhost/x", "/x" },
        { "file:/x", "/x" },
        { "file://server/share/x", "//server/share/x" },
        { "file:///100%/%2", "/100%/%2" },
        { "file:///a%00b", "(none)" },
        { "file:", "(none)" },
        { "untitled:Untitled-1", "(none)" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = uri_to_path(test_arena(), str_from(cases[i].uri));
        cr_expect_str_eq(path ? path : "(none)", cases[i].path, "%s gave %s", cases[i].uri, path);
        if (path)
            cr_expect_str_eq(uri_to_path(test_arena(), uri_from_path(test_arena(), path)), path);
    }
    cr_expect_str_eq(uri_from_path(test_arena(), "C:/a #1/b~").ptr, "file:///C:/a%20%231/b~");
}
