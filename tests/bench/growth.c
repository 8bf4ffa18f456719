/* growth.c: the time of `check` grows with a file's size, and no faster. */
#include "tests/bench/bench.h"
#include "tests/support/editor.h"

enum { SMALL = 1000, FACTOR = 8, ROUNDS = 5 };

/* Each # is the number of that copy. The quickest run is the one that was least disturbed. */
static double time_copies(const char *path, const char *line, int count)
{
    struct buf text = { .arena = test_arena() };
    for (int i = 0; i < count; i++) {
        struct str rest = str_from(line), before;
        while (str_cut(rest, STR("#"), &before, &rest))
            buf_printf(&text, "%.*s%d", STR_ARG(before), i);
        buf_printf(&text, "%.*s\n", STR_ARG(before));
    }
    write_file(path, buf_str(&text));
    samples times = time_program(ARGV(tsuyu_path(), "check", path), 0, ROUNDS);
    return percentile(&times, 0);
}

BENCH_SUITE(growth)
{
    static const char *const shapes[][2] = {
        { "`implementation` blocks",
          "struct S# {} implementation S# { function m(self) {} } function f#(s: S#) { s.m(); }" },
        { "overloads", "struct S# {} function f(s: S#) {} function g#(s: S#) { f(s); }" },
        { "glob imports", "enum E# { V# } use E#::*; function g# { V#; }" },
    };
    const char *path = text_of("%s/Assets/large.sobakasu", make_world("growth"));
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        double small = time_copies(path, shapes[i][1], SMALL);
        double large = time_copies(path, shapes[i][1], SMALL * FACTOR);
        report_target(text_of("`check` of 8,000 %s against 1,000", shapes[i][0]), large / small,
                      "x", AT_MOST, 1.5 * FACTOR,
                      text_of("%s against %s", duration_text(large), duration_text(small)));
    }
}
