/* candidates.h: the sources that a search for a name has to read. */
#ifndef LANG_CANDIDATES_H
#define LANG_CANDIDATES_H

#include "base/error.h"
#include "lang/language.h"

/* The other sources of the analysed text's project and library, read one at a time. */
struct candidates {
    const struct analysis *origin;
    str_vec paths;        /* in order, each once */
    struct error trouble; /* why some could not be listed or read; else its message is empty */
    struct arena scratch;
    size_t last_size; /* of the text that was read last, in bytes */
};

struct candidates candidates_list(const struct language *language, const struct analysis *a);

/* False if it cannot be read. The analysis lasts until the next call; its text may not be UTF-8. */
bool candidates_read(struct candidates *candidates, size_t index, struct analysis *out);

void candidates_close(struct candidates *candidates);

/* Whether the text holds the name, and not only as a part of a longer word. */
bool text_spells(struct str text, struct str name);

#endif
