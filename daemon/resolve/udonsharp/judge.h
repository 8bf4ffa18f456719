/* judge.h: what the parts of UdonSharp's verdict share. The first refusal stands. */
#ifndef RESOLVE_UDONSHARP_JUDGE_H
#define RESOLVE_UDONSHARP_JUDGE_H

#include "resolve/udonsharp/verdict.h"

/* The types that UdonSharp treats apart; NO_ID for one that the image lacks. */
struct unity_types {
    type_id object, component, game_object, behaviour, tmp_text;
    type_id udon_behaviour, udonsharp_behaviour;
};

const struct unity_types *unity_types(struct resolver *r);

struct judge {
    struct resolver *r;
    const struct policy *policy;
    const struct query *query;
    const struct cs_bound *bound;
    const struct udonsharp_instance *instance;
    struct udonsharp_verdict verdict;

    /* For a query's answer. */
    size_t argument;              /* which of the bound ones is being converted, or SIZE_MAX */
    VEC(struct conversion) steps; /* their `operand` is that index */
    const char *lowering;         /* what UdonSharp makes of the use, if not the plain call */
    bool is_rewritten;            /* the extern's operands are not the use's */
};

struct judge judge_alone(struct resolver *r); /* for a type or an assignment, which have no query */
struct judge judge_start(struct resolver *r, const struct query *query,
                         const struct cs_bound *bound, const struct udonsharp_instance *instance);
void judge_use(struct judge *j);
void judge_compound_use(struct judge *j);

static inline bool judge_has_refused(const struct judge *j)
{
    return udonsharp_rejects(&j->verdict);
}

void judge_rule(struct judge *j, enum udonsharp_ruling ruling, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The type in this instance of a generic body, and what holds it in Udon. */
type_id judge_actual(const struct judge *j, type_id type);
type_id judge_slot(const struct judge *j, type_id type);
void judge_type(struct judge *j, type_id type);

/* Holds an extern against the policy; `member` is NO_ID for one that only helps. */
extern_id judge_allowed(struct judge *j, extern_id signature, member_id member);

bool is_source_type(const struct resolver *r, type_id type);
bool is_folded(const struct resolver *r, const struct argument *value); /* while compiling */

/* --- extern_names.c --- */

/* An extern's name under construction: host, name, parameters, result. The types are slot types. */
struct extern_name {
    struct resolver *r;
    struct buf text;
    size_t parameter_count;
};

struct extern_name extern_name_start(struct resolver *r, type_id host, const char *prefix,
                                     struct str name);
void extern_name_add(struct extern_name *name, type_id parameter, bool is_by_reference);
extern_id extern_name_find(struct extern_name *name, type_id result); /* or NO_ID */

/* With one parameter, or with two unless `second` is NO_ID. */
extern_id extern_find(struct resolver *r, type_id host, const char *name, type_id first,
                      type_id second, type_id result);

/* --- members.c, lowerings.c, operators.c, conversions.c --- */

/* The name that UdonSharp builds for a member, if Udon has it. */
extern_id judge_member_extern(const struct judge *j, const struct cs_member *member,
                              struct type_list type_arguments);

/* The same as a last resort builds it: on another host, and without `Ref`. */
extern_id judge_extern_on(const struct judge *j, const struct cs_member *member, type_id host);

/* Takes `signature` as the use's extern, or for NO_ID refuses the bound member. */
void judge_settle(struct judge *j, extern_id signature);

void judge_member(struct judge *j);
void judge_array(struct judge *j);
bool judge_lowering(struct judge *j); /* false if the member is called as it stands */
void judge_predefined(struct judge *j);
void judge_compound(struct judge *j);

/* Returns the conversion's principal extern, or NO_ID. */
extern_id judge_conversion(struct judge *j, const struct argument *value,
                           struct cs_conversion conversion);
void judge_arguments(struct judge *j);

#endif
