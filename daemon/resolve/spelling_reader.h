/* spelling_reader.h: the two halves of the reader of queries, uses and terms, call each other. */
#ifndef RESOLVE_SPELLING_READER_H
#define RESOLVE_SPELLING_READER_H

#include "resolve/spelling_pieces.h"

struct reader {
    struct speller *s;
    struct str whole;
    unsigned depth, use_count;
    const struct query *refused; /* the first inner use that is */
};

struct term {
    struct argument value;
    bool is_type;      /* so it serves for static members too */
    bool is_temporary; /* a copy that a property or a call gave */
};

struct use {
    struct query query;
    VEC(struct argument) values;
    bool has_temporary_receiver;
};

static inline bool is_csharp(const struct reader *rd)
{
    return rd->s->rules != RULES_SOBAKASU;
}

static inline struct str without_end(struct str text, struct str end)
{
    return str_trim(str_slice(text, 0, text.len - end.len));
}

static inline struct query query_of(struct use *use)
{
    use->query.arguments = (struct argument_list){ use->values.items, use->values.count };
    return use->query;
}

/* spelling_queries.c */
enum status spell_use(struct reader *rd, struct str text, struct use *use);

/* spelling_terms.c */
bool spell_names_type(struct speller *s, struct str text); /* it leaves no diagnostic */

/* Resolves an inner use, and remembers the first that is refused. */
struct term spell_evaluate(struct reader *rd, struct use *use);

/* The receiver or first operand, once the use has its kind and member. */
enum status spell_host(struct reader *rd, struct str text, struct use *use);
enum status spell_add_value(struct reader *rd, struct str text, struct use *use);
enum status spell_add_values(struct reader *rd, struct str group, struct use *use);

/* `RaycastHit hit` and `var hit` stand for their type. Other text stays as it is. */
struct str spell_without_variable(struct reader *rd, struct str text);

#endif
