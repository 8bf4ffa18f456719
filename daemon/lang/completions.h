/* completions.h: the list that a language fills at a cursor.
 *
 * The list does the matching and the ordering, so that every language ranks alike: by how well the
 * label, or `filter`, matches what was typed, then by `rank`, then by label.
 */
#ifndef LANG_COMPLETIONS_H
#define LANG_COMPLETIONS_H

#include "base/buf.h"
#include "lang/language.h"
#include "resolve/name_match.h"

enum { COMPLETION_LIMIT = 2000 }; /* the best are kept, and the list is then incomplete */

struct completion {
    struct str label;
    enum symbol_kind kind;
    uint8_t rank;        /* 0 is the likeliest */
    struct str detail;   /* one line: a type or a signature */
    struct str origin;   /* where a name that is not imported yet comes from: "unity" */
    struct str text;     /* what to insert, if not the label */
    struct str snippet;  /* for editors that take one, in place of `text`: "sin(${1:x})$0" */
    struct str markdown; /* read only if the list `wants_markdown` */
    struct edit extra;   /* an edit elsewhere, such as a `use` line; none if its text is empty */
    struct edit lead_in; /* another, of what leads up to the word, such as `::` for a dot */
    struct str filter;   /* what is matched with the typed text, if not the label */
    bool reopens;        /* the editor should complete again after inserting it */
    bool opens_call;     /* it leaves the cursor among arguments, so the editor should show help */
    uint8_t match;       /* set by the list: enum match */
};

/* A bit for each ASCII letter of a name, and for each that may start one of its words. A language
 * that has thousands of names keeps these, to pass over most without reading them. */
struct sketch {
    uint32_t letters, initials;
};

struct sketch sketch_of(struct str name);

struct completions {
    struct arena *arena;
    struct str text;
    uint32_t cursor;

    /* Set when the editor asks about one item that it was offered before. Only that filter is
     * wanted then, and only then is documentation worth writing. */
    bool wants_markdown;
    struct str only_label;

    struct span word;     /* what an item replaces; empty at the cursor until completions_at */
    struct str typed;     /* the part of `word` before the cursor */
    struct sketch needed; /* by any name that matches `typed` */
    bool replaces_tail;   /* the rest of `word` could never be kept, whatever the user prefers */
    bool is_incomplete;   /* typing on may bring items that are not here */
    VEC(struct completion) items;
};

/* Call it before adding. The word holds the cursor and lies on one line. */
void completions_at(struct completions *list, struct span word);

/* Whether an item with this label, or filter, would be kept. Ask before building its detail and
 * snippet. */
bool completions_want(const struct completions *list, struct str label);

/* False only if completions_want is. */
static inline bool completions_may_want(const struct completions *list, struct sketch name)
{
    return !(list->needed.letters & ~name.letters) && !(list->needed.initials & ~name.initials);
}

void completions_add(struct completions *list, struct completion item);

/* " (+2 overloads)" for a detail, if the item stands for more than one. */
void completion_append_overloads(struct buf *detail, size_t count);

/* For the host: sorts, and cuts to the limit. */
void completions_finish(struct completions *list);

#endif
