/* file.h: the diagnostics and the externs of one C# file. */
#ifndef UDONSHARP_CHECK_FILE_H
#define UDONSHARP_CHECK_FILE_H

#include "lang/language.h"

bool us_is_compiled(const struct analysis *a);
void us_diagnose(const struct analysis *a, diagnostic_vec *out);
void us_extern_uses(const struct analysis *a, extern_use_vec *out);

#endif
