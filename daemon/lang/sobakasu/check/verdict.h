/* verdict.h: the language's two operations that judge a whole file. */
#ifndef SOBAKASU_CHECK_VERDICT_H
#define SOBAKASU_CHECK_VERDICT_H

#include "lang/language.h"

void sbk_diagnose(const struct analysis *a, diagnostic_vec *out);
void sbk_extern_uses(const struct analysis *a, extern_use_vec *out);

#endif
