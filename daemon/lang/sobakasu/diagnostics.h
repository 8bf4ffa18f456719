/* diagnostics.h: the codes of diagnostics.def, as an enum and as a table. */
#ifndef SOBAKASU_DIAGNOSTICS_H
#define SOBAKASU_DIAGNOSTICS_H

#include "lang/language.h"

enum sbk_code {
#define CODE(id, name, severity, summary) CODE_##id,
#include "lang/sobakasu/diagnostics.def"
#undef CODE
    SBK_CODE_COUNT,
};

extern const struct code sbk_codes[SBK_CODE_COUNT];

/* For a code that the resolver gave. SBK_CODE_COUNT if the table lacks it. */
enum sbk_code sbk_code_named(const char *name);

#endif
