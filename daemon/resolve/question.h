/* question.h: a search's text as ordinary words, and the words of the API that each may mean.
 *
 * A set of words, or of stems, is the bits of one number.
 */
#ifndef RESOLVE_QUESTION_H
#define RESOLVE_QUESTION_H

#include "base/vec.h"
#include "catalog/image.h"

enum { QUESTION_WORD_LIMIT = 32, QUESTION_STEM_LIMIT = 64 };

/* Some adjacent words of the question may mean these stems, all together. */
struct reading {
    uint32_t words;
    uint64_t stems;
    float weight; /* up to 1, for each of those words */
};

struct question {
    size_t word_count;
    float weights[QUESTION_WORD_LIMIT]; /* up to 1 */
    bool is_sentence;                   /* it has a word that no name would, such as "the" */
    bool has_meanings;                  /* the vocabulary knows a word or a phrase of it */
    bool tells_of_past;                 /* "the owner changed" */
    uint32_t unknown_words; /* neither the API nor the vocabulary has them as they are spelled */
    string_id stems[QUESTION_STEM_LIMIT];
    size_t stem_count;
    uint64_t filler_stems;
    uint64_t minor_stems; /* that only weak words mean */
    VEC(struct reading) readings;
};

/* False if the text has too many words. A catalog's own image gives no readings. */
bool question_read(struct arena *arena, const struct image *image, struct str text,
                   struct question *question);

/* The bit of a stem, or 0 if no reading has it. */
uint64_t question_stem_bit(const struct question *question, string_id stem);

#endif
