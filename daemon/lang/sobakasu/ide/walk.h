/* walk.h: going through a checked file, to its declarations, its nodes and its names. */
#ifndef SOBAKASU_IDE_WALK_H
#define SOBAKASU_IDE_WALK_H

#include "lang/sobakasu/check/typed.h"

/* A node and those around it, innermost first. */
struct ancestry {
    const struct node *node;
    const struct ancestry *outer; /* or NULL */
};

/* Where a walk is. A caller embeds it in its own state, and sets the first four fields. */
struct walk {
    const struct typed_file *file;
    struct span focus; /* declarations that do not touch it are passed over */
    void (*on_decl)(struct walk *walk, const struct decl *decl); /* may be NULL */
    void (*on_node)(struct walk *walk, const struct node *node); /* parents first */

    const struct decl *owner;      /* of the node */
    const struct typed_body *body; /* or NULL */
    const struct ancestry *around; /* the node's parent, or NULL; it ends with the call */
    size_t next_body;
};

void sbk_walk(struct walk *walk);

static inline const struct typed *walk_typed(const struct walk *walk, const struct node *node)
{
    return sbk_typed(walk->file, walk->body, node);
}

/* Checks what touches the focus, and keeps its bodies. `cursor` may be NULL. */
const struct typed_file *sbk_check_focus(const struct analysis *a, struct span focus,
                                         struct cursor *cursor);

/* The text's declarations, without a library. */
const struct decl *sbk_parse_alone(const struct analysis *a);

/* A name or an operator in the text, and what it stands for. */
struct written_name {
    struct name name;
    const struct decl *decl;      /* what it declares or means; or NULL */
    const struct decl *field;     /* in a record pattern, the field that `decl` is bound to */
    const struct decl *import;    /* if it is the alias that this declares */
    const struct decl *container; /* what the path before it names; or NULL */
    const struct typed *typed; /* never NULL; it means nothing for a declaration outside a body */
    type_id type;              /* of a value, or the one that it names; or NO_ID */
    bool declares;
    bool is_inferred; /* it declares something whose type is not written */
};

/* A caller embeds it in its own state, and sets the first three fields. */
struct name_reader {
    void (*on_name)(struct name_reader *reader, const struct written_name *name);
    struct span focus;
    struct str spelled; /* if it is not empty, bodies without this text are passed over */

    struct module *module;
    bool has_syntax_error;
};

/* One body at a time is in memory, so a name lasts only for its call. They come in no order. */
void sbk_read_names(const struct analysis *a, struct name_reader *reader);

/* The one that a cursor is on; its text is empty if there is none. Between a name and an operator,
 * it is the name. */
struct written_name sbk_name_at(const struct analysis *a, uint32_t offset, struct module **module);

/* The alias that a name with a `decl` goes through first, in the module's arena; or NULL. */
const struct alias *sbk_alias_of(struct module *module, const struct written_name *name);

/* A search looks for the word, however it is marked. */
struct str sbk_bare_name(struct str name);

enum symbol_kind sbk_symbol_kind(const struct decl *decl);
enum symbol_kind sbk_name_kind(const struct module *module, const struct written_name *name);
enum symbol_kind sbk_clr_symbol_kind(const struct image *image, type_id type); /* NO_ID: a module */

#endif
