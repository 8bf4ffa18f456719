/* declaration_words.h: the words of declarations.h, for its reader and its writer. */
#ifndef CATALOG_DECLARATION_WORDS_H
#define CATALOG_DECLARATION_WORDS_H

#include "catalog/image.h"

/* Each is a token by itself, or ends one. */
#define DECLARATION_PUNCTUATION " ,()<>[]:=\""

struct flag_word {
    const char *word;
    unsigned flag;
};

enum { TYPE_WORD_COUNT = 7, MEMBER_WORD_COUNT = 9, CONSTRAINT_WORD_COUNT = 3 };

/* The last word of each of the first two is "obsolete", which a message may follow. */
extern const struct flag_word type_words[TYPE_WORD_COUNT];
extern const struct flag_word member_words[MEMBER_WORD_COUNT];
extern const struct flag_word constraint_words[CONSTRAINT_WORD_COUNT];

extern const char *const member_kind_words[MEMBER_OPERATOR + 1];
extern const char *const type_keywords[TYPE_DECIMAL + 1];

#endif
