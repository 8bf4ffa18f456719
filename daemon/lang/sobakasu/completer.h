/* completer.h: what the parts of completion share. */
#ifndef SOBAKASU_COMPLETER_H
#define SOBAKASU_COMPLETER_H

#include "lang/completions.h"
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/writing.h"

enum rank {
    RANK_EXPECTED, /* it has the type that is wanted here */
    RANK_NEAR,     /* locals, fields, a type's own .NET members */
    RANK_OWN,      /* declared in the file; a library type's functions */
    RANK_IMPORTED,
    RANK_KEYWORD,
    RANK_CATALOG,
    RANK_UNIMPORTED,
};

struct completer {
    struct completions *list;
    struct arena *arena;
    struct module *module;
    struct site site;
    struct dialect dialect;
    enum token_kind next; /* what follows the word on its line; TOKEN_END if nothing does */
    struct map offered;   /* labels: the first to offer one hides the rest */
    struct edit extra;    /* that every item needs: the path's `use` line, or `::` for its dot */
};

/* Whether the list wants the name, and nobody has offered it yet. Takes the name if so. */
bool sbk_claim(struct completer *cx, struct str name);

/* `item.label` is the plain name; this adds the back-quotes that it needs. */
void sbk_offer(struct completer *cx, struct completion item);

/* complete_awaited.c */
void sbk_offer_awaited(struct completer *cx, enum meaning_kind through);

/* complete_catalog.c */
void sbk_offer_spaces(struct completer *cx, struct str dotted, enum rank rank);
void sbk_offer_full_names(struct completer *cx, const char *separator, bool keeps_plus);
void sbk_offer_clr_members(struct completer *cx, const struct meaning *receiver);

/* complete_keywords.c */
void sbk_offer_keyword(struct completer *cx, const char *word, const char *snippet, enum rank rank);
void sbk_offer_expression_keywords(struct completer *cx);
void sbk_offer_labels(struct completer *cx);
void sbk_offer_place(struct completer *cx);

#endif
