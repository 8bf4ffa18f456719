/* ide.h: what an editor gets for UdonSharp besides diagnostics. See language.h for each. */
#ifndef UDONSHARP_IDE_IDE_H
#define UDONSHARP_IDE_IDE_H

#include "lang/language.h"

void us_complete(const struct analysis *a, uint32_t offset, struct completions *out);
void us_hover(const struct analysis *a, uint32_t offset, struct hover *out);
void us_signature_help(const struct analysis *a, uint32_t offset, struct signature_help *out);
void us_definition(const struct analysis *a, uint32_t offset, location_vec *out);
void us_type_definition(const struct analysis *a, uint32_t offset, location_vec *out);

#endif
