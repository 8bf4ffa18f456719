#include "lang/uasm/codes.h"

const struct code uasm_codes[UASM_CODE_COUNT] = {
#define CODE CODE_ROW
#include "lang/uasm/diagnostics.def"
#undef CODE
};
