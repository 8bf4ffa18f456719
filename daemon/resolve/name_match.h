/* name_match.h: how well a fragment that someone typed fits a name. Case is ignored. */
#ifndef RESOLVE_NAME_MATCH_H
#define RESOLVE_NAME_MATCH_H

#include "base/str.h"

enum { MATCH_EXACT = 100 };

/* 0 for no fit, up to MATCH_EXACT. Best is the whole name, then its start, one of its words, the
 * starts of several words ("setpos", "spar" for SetPositionAndRotation), and any run within it. */
unsigned match_name(struct str fragment, struct str name);

/* The same, but a slip of the keyboard still fits a little. Slower. */
unsigned match_name_loosely(struct str fragment, struct str name);

#endif
