/* codes.h: the rows of diagnostics.def. */
#ifndef UASM_CODES_H
#define UASM_CODES_H

#include "lang/language.h"

enum uasm_code {
#define CODE(id, ...) UASM_CODE_##id,
#include "lang/uasm/diagnostics.def"
#undef CODE
    UASM_CODE_COUNT,
};

extern const struct code uasm_codes[UASM_CODE_COUNT];

/* `id` is a row's first column. */
#define uasm_report(arena, list, span, id, ...)                                                    \
    diagnostic_report(arena, list, span, &uasm_codes[UASM_CODE_##id], __VA_ARGS__)

#endif
