/* uasm.c: Udon assembly as a language. A text parses so fast that nothing is cached. */
#include "lang/uasm/codes.h"
#include "lang/uasm/features.h"

const struct language uasm_language = {
    .id = "uasm",
    .suffix = ".uasm",
    .title = "Udon assembly",
    .comment = "#",
    .codes = uasm_codes,
    .code_count = UASM_CODE_COUNT,
    .triggers = { "%", "\"", "." },
    .diagnose = uasm_diagnose,
    .complete = uasm_complete,
    .hover = uasm_hover,
    .signature_help = uasm_signature_help,
    .definition = uasm_definition,
    .mentions = uasm_mentions,
    .judge_name = uasm_judge_name,
    .outline = uasm_outline,
    .folds = uasm_folds,
    .hints = uasm_hints,
    .highlights = uasm_highlights,
    .extern_uses = uasm_extern_uses,
    .format = uasm_format,
};
