/* reader.h: what the readers of both formats share: typed access to the JSON tree that knows where
 * it is, and the rules that both formats have.
 *
 * A violation never ends the walk. It is noted, the access yields an empty value or a stand-in, and
 * the walk goes on, so the readers have no error paths and can list every violation.
 */
#ifndef CATALOG_READER_H
#define CATALOG_READER_H

#include "catalog/read.h"

/* A reader notes the violations up to its own grade. */
enum grade {
    GRADE_FAULT, /* the answers would be wrong */
    GRADE_LOSS,  /* writing the catalog again would drop it */
    GRADE_RULE,  /* Sobakasu refuses it */
};

/* A place in the tree. Its path is spelled only when something there is wrong. */
struct node {
    const json_t *json; /* NULL if absent */
    const struct node *parent;
    const char *key; /* NULL for an element of a list */
    size_t index;
};

struct reader {
    struct arena *arena;
    struct model *model;
    enum grade grade;
    violation_vec violations;
    VEC(const struct node *) type_nodes; /* by model_type.index */
    struct model_type stand_in;          /* for a type that could not be read */
    struct model_type *owner;            /* the type being read, or NULL */
    size_t method_arity;                 /* of the member being read */
    unsigned ref_depth;
    struct arena key_arena;
    struct map seen; /* for key_is_new; in key_arena */
    struct buf key;
};

enum { RECORD_KEY_LIMIT = 11 };

/* An object being read. It remembers the keys that were taken, to know the others. */
struct record {
    struct reader *reader;
    const struct node *node;
    const char *taken[RECORD_KEY_LIMIT];
    size_t taken_count, size;
};

void violate(struct reader *r, enum grade grade, const struct node *at, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A copy of the node and its parents that lives as long as the reader. */
const struct node *node_keep(struct reader *r, const struct node *node);

/* False if the node is absent or no object. Otherwise take its keys, then close it. */
bool record_open(struct record *record, struct reader *r, const struct node *node);
void record_close(struct record *record);

/* A key's value. In format 2, null, false, [] and {} stand for an optional key's absence. */
struct node take(struct record *record, const char *key);
struct node take_required(struct record *record, const char *key);
struct node take_list(struct record *record, const char *key);
bool take_flag(struct record *record, const char *key);

/* A string that is not empty; `grade` says how bad its absence is. */
struct str take_text(struct record *record, const char *key, enum grade grade);

/* The index of a string among `count` words, or -1 if the node is absent or has none of them. */
int read_word(struct reader *r, const struct node *node, const char *const *words, size_t count);
struct str read_string(struct reader *r, const struct node *node);

/* An integer from `min` to `max`; otherwise `min`. */
uint32_t read_number(struct reader *r, const struct node *node, uint32_t min, uint32_t max);

/* Cuts a list of parameters, or of generic parameters, off at their limit. */
size_t parameter_count(struct reader *r, const struct node *list);

static inline struct node element_of(const struct node *list, size_t index)
{
    return (struct node){ json_array_get(list->json, index), list, NULL, index };
}

#define node_foreach(element, list)                                                                \
    for (struct node element = element_of(list, 0); (element).json;                                \
         (element) =                                                                               \
             element_of(list, (element).index + 1)) /* NOLINT(bugprone-macro-parentheses) */

/* Finding repeats: start a key, add its parts, then ask whether it is new. */
void key_start(struct reader *r, char family, const void *scope);
void key_add(struct reader *r, const void *shared);
bool key_is_new(struct reader *r);
size_t *key_count(struct reader *r); /* zero at first; valid until the next key is looked up */

void keys_forget(struct reader *r); /* a small table stays in the processor's cache */

/* The rules of both formats, in reader_rules.c. */

model_generic_parameter_vec blank_generic_parameters(struct reader *r, size_t count);

/* The stand-in if the name is taken. */
struct model_type *reader_add_type(struct reader *r, const struct node *at, struct str name,
                                   size_t namespace_len);
struct model_type *find_type(struct reader *r, const struct node *name); /* or the stand-in */

/* Brackets the reading of a nested reference; if that is too deep, false, and no leaving. */
bool enter_ref(struct reader *r, const struct node *at);
void leave_ref(struct reader *r);

typedef const struct model_ref *ref_reader(struct reader *r, const struct node *node);
model_ref_vec read_refs(struct reader *r, const struct node *list, ref_reader *read);
const struct model_ref *make_parameter_ref(struct reader *r, const struct node *index,
                                           enum ref_kind kind);
const struct model_ref *make_generic_ref(struct reader *r, const struct node *at,
                                         struct model_type *definition, model_ref_vec arguments);

/* False if the reference cannot be a supertype of r->owner. */
bool check_supertype(struct reader *r, const struct node *at, const struct model_ref *supertype);

/* Adds a member to r->owner and gives NULL; or gives the one that has its identity already. */
struct model_member *add_member(struct reader *r, const struct model_member *member);

/* Fills in r->owner's constants and underlying type, which need not be declared. */
void read_enum(struct record *record, const struct node *at, struct str underlying);
void add_array(struct reader *r, const struct node *at, struct model_array array);
void read_unmodeled(struct reader *r, const struct node *list);

/* Cycles, limits and clashes of names, once every type has been read. */
void check_types(struct reader *r);

/* Each takes the root's keys other than formatVersion and target. */
void read_format_1(struct record *root);
void read_format_2(struct record *root);

#endif
