/* name_match.h: how well a fragment that someone typed fits a name. */
#ifndef RESOLVE_NAME_MATCH_H
#define RESOLVE_NAME_MATCH_H

#include "base/str.h"

/* The ways to fit, best first. Each value is where match_name's score starts from. */
enum match {
    MATCH_EXACT = 100,
    MATCH_PREFIX = 90,           /* the name's start, in the same case */
    MATCH_START = 76,            /* in any case */
    MATCH_WORD = 62,             /* "pos" in SetPositionAndRotation */
    MATCH_WORDS_FROM_START = 54, /* "spar" */
    MATCH_WORDS = 42,            /* "posrot" */
    MATCH_INSIDE = 28,           /* "osit" */
    MATCH_NONE = 0,
};

/* For a name that is still being typed: at best MATCH_PREFIX, which an empty fragment always is. */
enum match match_kind(struct str fragment, struct str name);

/* 0 for no fit, up to MATCH_EXACT. Whole words and short names score higher. */
unsigned match_name(struct str fragment, struct str name);

/* The same, but a slip of the keyboard still fits a little. Slower. */
unsigned match_name_loosely(struct str fragment, struct str name);

#endif
