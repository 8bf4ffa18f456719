/* builder.h: an image under construction, and the passes that fill it, in the order they run. */
#ifndef CATALOG_COMPILER_BUILDER_H
#define CATALOG_COMPILER_BUILDER_H

#include "base/buf.h"
#include "catalog/image.h"
#include "catalog/model.h"

struct builder {
    struct arena *arena;
    struct model *model;

#define X(type, name) VEC(type) name;
    IMAGE_SECTIONS(X)
#undef X

    struct map string_ids;   /* in the order of their ids; `strings` is filled from it at the end */
    struct map type_ids;     /* composite types, by structure */
    struct map token_ids;    /* the first closed type that has each token */
    struct map extern_tails; /* what follows their hosts; filled when it is first needed */
    type_id *named_ids;      /* by model_type.index */
    const struct model_type **named; /* and back */
    struct buf scratch;
};

/* Where a reference stands, which gives its generic parameters their names. */
struct ref_scope {
    const struct model_type *owner;
    const struct model_member *member;
};

string_id builder_string(struct builder *b, struct str text); /* `text` outlives the builder */
string_id builder_scratch_string(struct builder *b);          /* and empties b->scratch */
struct str builder_str(const struct builder *b, string_id id);

/* types.c */
void build_named_types(struct builder *b);
type_id builder_type(struct builder *b, const struct model_ref *ref, struct ref_scope scope);
type_id builder_array(struct builder *b, type_id element);
type_id builder_leaf_type(struct builder *b, enum type_kind kind, struct str name, uint32_t number);
struct range builder_type_list(struct builder *b, model_ref_vec refs, struct ref_scope scope);
type_id builder_definition_id(const struct builder *b, type_id type); /* or NO_ID */
int compare_entries(const void *left, const void *right);
void build_type_indexes(struct builder *b);

/* definitions.c */
void build_definitions(struct builder *b);
struct range builder_generic_parameters(struct builder *b, model_generic_parameter_vec parameters,
                                        struct ref_scope scope);

/* members.c. Until sort_members has run, members are in the order in which they were added. */
void build_members(struct builder *b);
void sort_members(struct builder *b);

/* remarks.c. A member's are noted under its first id, and follow it when members are sorted. */
void note_type_remarks(struct builder *b, type_id type, const struct model_remarks *remarks);
void note_member_remarks(struct builder *b, member_id member, const struct model_remarks *remarks);
void note_parameter_remarks(struct builder *b, uint32_t index, const struct model_remarks *remarks);
void move_member_remarks(struct builder *b, const member_id *new_ids);
void build_supplement_indexes(struct builder *b);

/* word_index.c: for a supplement, once members are sorted. */
void build_word_index(struct builder *b);

/* externs.c */
void build_extern_table(struct builder *b); /* first of all: externs take the lowest string ids */
void tie_externs(struct builder *b);

/* decode.c: adds the member that a signature's text suggests. */
member_id decode_extern(struct builder *b, extern_id id, type_id host);
type_id builder_type_by_token(struct builder *b, struct str token); /* or NO_ID */

#endif
