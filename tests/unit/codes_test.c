/* codes_test.c: the manual's list of diagnostic codes is the languages' own. */
#include "lang/codes_page.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

Test(codes, the_page_is_current)
{
    cr_expect(str_eq(read_file("docs/codes.md"), codes_page(test_arena())),
              "docs/codes.md is out of date; run 'make codes'");
}
