/* sobakasu_programs.h: random programs that follow Sobakasu's grammar. Their names mean nothing. */
#ifndef TESTS_SOBAKASU_PROGRAMS_H
#define TESTS_SOBAKASU_PROGRAMS_H

#include "base/buf.h"

enum grammar { GRAMMAR_TODAY = 1, GRAMMAR_EARLIER = 2 };

/* The same seed gives the same program. It also decides the layout: all on one line, or with
 * comments and line breaks between any two tokens. */
struct str sobakasu_program(struct arena *arena, enum grammar grammar, uint64_t seed);

/* A production that none of this process's programs has used yet, or NULL. */
const char *sobakasu_unused_production(void);

#endif
