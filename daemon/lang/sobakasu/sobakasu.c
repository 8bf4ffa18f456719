/* sobakasu.c: the language as its hosts see it. */
#include "lang/sobakasu/check/verdict.h"
#include "lang/sobakasu/diagnostics.h"
#include "lang/sobakasu/format/format.h"
#include "lang/sobakasu/ide/ide.h"
#include "lang/sobakasu/modules/library.h"

const struct language sobakasu_language = {
    .id = "sobakasu",
    .suffix = ".sobakasu",
    .title = "Sobakasu",
    .comment = "//",
    .needs_library = true,
    .codes = sbk_codes,
    .code_count = SBK_CODE_COUNT,
    .triggers = { ".", "::" },
    .cache_open = sbk_library_open,
    .cache_update = sbk_library_update,
    .cache_close = sbk_library_close,
    .diagnose = sbk_diagnose,
    .was_hidden = sbk_was_hidden,
    .complete = sbk_complete,
    .hover = sbk_hover,
    .signature_help = sbk_signature_help,
    .definition = sbk_definition,
    .type_definition = sbk_type_definition,
    .mentions = sbk_mentions,
    .aliases = sbk_aliases,
    .has_wildcard = sbk_has_wildcard,
    .judge_name = sbk_judge_name,
    .outline = sbk_outline,
    .folds = sbk_folds,
    .hints = sbk_hints,
    .highlights = sbk_highlights,
    .extern_uses = sbk_extern_uses,
    .format = sbk_format,
};
