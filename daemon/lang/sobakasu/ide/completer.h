/* completer.h: what the parts of completion share. */
#ifndef SOBAKASU_IDE_COMPLETER_H
#define SOBAKASU_IDE_COMPLETER_H

#include "lang/completions.h"
#include "lang/sobakasu/ide/writing.h"
#include "lang/sobakasu/modules/wording.h"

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
    struct wording wording;
    enum token_kind next; /* what follows the word on its line; TOKEN_END if nothing does */

    /* The name at the cursor. Without a node, the parser has noted a place instead. */
    struct walk walk;              /* that finds it */
    const struct typed_body *body; /* or NULL */
    const struct node *node;
    const struct node *parent; /* or NULL */
    const struct node *match;  /* the innermost one around it, or NULL */
    const struct typed *typed;
    const struct decl *owner;
    type_id expected;    /* NO_ID unless it helps to rank */
    bool follows_extern; /* it is the first name after that word */
    bool wants_value;    /* otherwise only what may lead to a type */
    bool is_pattern, is_sent;
    bool is_through_state;

    struct map offered;         /* labels: the first to offer one hides the rest */
    struct str qualifier;       /* that every item starts with from now on */
    struct edit extra, lead_in; /* that every item needs from now on */
};

/* Of a node in the same declaration as the cursor. */
static inline const struct typed *sbk_beside_cursor(const struct completer *cx,
                                                    const struct node *node)
{
    return sbk_typed(cx->walk.file, cx->body, node);
}

/* ---- complete_items.c: one item ---- */

bool sbk_wants(const struct completer *cx, struct str name); /* and nobody has offered it yet */
void sbk_take(struct completer *cx, struct str name);        /* so that nobody offers it */
bool sbk_claim(struct completer *cx, struct str name);       /* takes it if it is wanted */

/* `item.label` is the plain name; this adds the back-quotes that it needs. */
void sbk_offer_item(struct completer *cx, struct completion item);

/* A declaration under some name. `type` is what is known of a value, or NO_ID. */
void sbk_offer_decl(struct completer *cx, struct str name, const struct decl *decl, type_id type,
                    enum rank rank);

/* Those of the overloads that have all the flags and can work, as one item. */
void sbk_offer_functions(struct completer *cx, struct str name, decl_vec overloads, unsigned flags,
                         enum rank rank);

/* `Type::Variant` or `behavior::receiver` whole. */
void sbk_offer_qualified(struct completer *cx, struct str qualifier, const struct decl *decl);

/* What a module, an enum, or with NULL the file's scope has, and the place takes. */
void sbk_offer_contents(struct completer *cx, const struct decl *container);
void sbk_offer_unimported(struct completer *cx);

/* The library's export of that name, with `extra` set to import it; or NULL. */
const struct exported *sbk_offer_to_import(struct completer *cx, struct str name);

/* ---- complete_members.c: after a separator ---- */

void sbk_complete_member(struct completer *cx);

/* What `state.` or `behavior::` leads to; with MEANS_NOTHING, what needs neither. */
void sbk_offer_behavior(struct completer *cx, enum meaning through);

/* ---- complete_awaited.c ---- */

void sbk_offer_awaited(struct completer *cx, enum meaning through);

/* ---- complete_catalog.c ---- */

void sbk_offer_spaces(struct completer *cx, struct str dotted, enum rank rank);
void sbk_offer_full_names(struct completer *cx, const char *separator, bool keeps_plus);
void sbk_offer_clr_members(struct completer *cx, type_id type, bool is_static);
type_id sbk_exposed_type_named(const struct image *image, struct str short_name); /* or NO_ID */

/* ---- complete_keywords.c ---- */

void sbk_offer_keyword(struct completer *cx, const char *word, const char *snippet, enum rank rank);
void sbk_offer_expression_keywords(struct completer *cx);
void sbk_offer_labels(struct completer *cx);
void sbk_offer_place(struct completer *cx);

#endif
