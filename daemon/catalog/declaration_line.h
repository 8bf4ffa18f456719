/* declaration_line.h: parses one line of declarations.h, against the types of a model.
 *
 * A fault never ends the parse. It is noted, the rest of the line reads as empty, and the caller
 * looks at `fault` before believing what was read.
 */
#ifndef CATALOG_DECLARATION_LINE_H
#define CATALOG_DECLARATION_LINE_H

#include "catalog/declaration_words.h"
#include "catalog/model.h"

struct declaration_line {
    struct model *model;
    struct model_type *const *keyword_types; /* by well-known id; NULL if the model lacks it */
    model_generic_parameter_vec of_type, of_method; /* the generic parameters in scope */
    struct str rest;
    const char *fault;
    bool has_unknown_type; /* then a reference that was read is NULL */
};

void line_fail(struct declaration_line *line, const char *fault);
bool line_accept_word(struct declaration_line *line, const char *word);
struct str line_word(struct declaration_line *line);
struct str line_value(struct declaration_line *line); /* from its = on */
void line_end(struct declaration_line *line);

/* A type's line, up to and with its generic parameters. False, with nothing read, for any other. */
bool line_type_header(struct declaration_line *line, struct model_type *header);

/* The rest of it: every supertype that the model knows, and then the constraints. */
model_ref_vec line_supertypes(struct declaration_line *line);

/* A member's line. Gives the bit 1 << kind for each kind that it stands for, as get/set does. */
unsigned line_member(struct declaration_line *line, struct model_member *member);

#endif
