/* words.h: names and sentences as runs of word stems, for a supplement's index and its searches. */
#ifndef CATALOG_WORDS_H
#define CATALOG_WORDS_H

#include "base/vec.h"

/* Takes the next word off `text`; empty at its end. GetPlayerById2D has the words Get, Player, By,
 * Id and 2D. */
struct str word_next(struct str *text);

/* In lower case, and alike for all forms of an English word: "rotat" for Rotation and rotating. */
struct str word_stem(struct arena *arena, struct str word);

/* Whether a stem in a name, such as "get" or "by", may go unsaid by someone who means that name. */
bool stem_is_filler(struct str stem);

#endif
