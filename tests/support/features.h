/* features.h: every operation of a language on one text, for fuzzing and for unfinished code. */
#ifndef TESTS_FEATURES_H
#define TESTS_FEATURES_H

#include "lang/language.h"

/* Dies if any answer names a place outside its text. */
void try_every_feature(const struct language *language, const struct analysis *a, uint32_t offset);

/* The same for a fuzzer's bytes, if they are UTF-8, with a cursor that depends on them. */
void try_fuzzed_text(const struct language *language, const struct environment *environment,
                     void *cache, struct str bytes);

#endif
