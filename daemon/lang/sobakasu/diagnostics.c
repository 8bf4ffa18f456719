/* diagnostics.c: the table of codes. */
#include "lang/sobakasu/diagnostics.h"

const struct code sbk_codes[SBK_CODE_COUNT] = {
#define CODE CODE_ROW
#include "lang/sobakasu/diagnostics.def"
#undef CODE
};

enum sbk_code sbk_code_named(const char *name)
{
    enum sbk_code code = 0;
    while (code < SBK_CODE_COUNT && strcmp(sbk_codes[code].name, name) != 0)
        code++;
    return code;
}
