/* binder.h: the walk over one member, shared by the files of check/.
 *
 * Every choice among members, operators and conversions is the resolver's, and so is the verdict on
 * it. The binder supplies names, constants, flow and places. A value of the error type has been
 * reported, or is not understood, and nothing more is said about what is made from it.
 */
#ifndef UDONSHARP_CHECK_BINDER_H
#define UDONSHARP_CHECK_BINDER_H

#include "lang/udonsharp/check/body.h"
#include "lang/udonsharp/check/findings.h"
#include "lang/udonsharp/check/memo.h"
#include "resolve/records.h"
#include "resolve/udonsharp/verdict.h"

struct us_flow {
    uint64_t unassigned; /* the flow bits of locals */
    bool is_reachable;
};

struct us_binder {
    struct us_site site;
    struct us_compilation *c;
    struct resolver *r; /* its arena serves for whatever ends with the walk */
    struct us_findings *findings;
    const struct udonsharp_instance *instance; /* or NULL */

    bool is_compiled;    /* not in an initializer, an attribute, a dead arm or a nameof */
    bool is_muted;       /* the statement has a syntax error, so it may have been misread */
    bool is_static;      /* there is no `this` */
    bool is_initializer; /* and that is why */
    bool is_unchecked;
    bool has_lost_names; /* a variable's declaration may have been passed over */
    uint32_t depth;      /* of expressions, with those of the constants that wait for this one */
    diagnostic_vec discarded;
    const struct us_node *boxed; /* the latest expression whose value goes into an `object` */

    struct map names; /* to the innermost local of each */
    us_local_vec open_locals;
    struct span scope;
    const struct us_node *lambda; /* the innermost; or NULL */
    type_id result;
    struct us_flow flow;
    struct us_jumps *jumps; /* the innermost loop or switch */
    uint32_t flow_bit_count;
    bool has_lost_flow;         /* by a jump that is not followed, or a dead operand */
    diagnostic_vec flow_errors; /* they are dropped if the flow is lost */

    struct us_typed_body *typed; /* or NULL */
};

enum us_access {
    US_READ = 1 << 0,
    US_WRITE = 1 << 1,
    US_UPDATE = US_READ | US_WRITE,
    US_MENTION = 1 << 2, /* in a nameof */
};

enum us_place {
    US_PLACE_NONE,
    US_PLACE_VARIABLE,
    US_PLACE_PROPERTY, /* it can be assigned, but reading it gives a copy */
    US_PLACE_READ_ONLY,
    US_PLACE_ITERATOR,
};

struct us_value {
    enum us_meaning meaning;
    type_id type;
    enum value_form form; /* but for constants */
    enum us_place place;
    bool may_be_type; /* as a field `Camera Camera` */
    struct us_constant constant;
    struct str space;
    const struct us_node *missing; /* US_MEANS_MISSING: the first name that nothing has */
};

/* ---- body.c ---- */

/* It starts outside any body, in a static context that is not compiled. */
struct us_binder us_binder_for(struct us_compilation *c, const struct us_part *part,
                               const struct us_member *member, struct us_findings *findings);
void us_bind_bodies(struct us_binder *b);

/* The value of a constant expression in a declaration's head. Nothing is reported. */
struct us_constant us_evaluate(const struct us_binder *b, const struct us_part *part,
                               const struct us_node *node);
struct us_constant us_constant_of(const struct us_binder *b, struct us_member *member);

/* ---- report.c ---- */

/* A mistake in C#, and what UdonSharp rejects or miscompiles. Neither result is NULL. */
struct diagnostic *us_error(struct us_binder *b, struct span span, enum us_code code,
                            const char *format, ...) PRINTF_LIKE(4, 5);
struct diagnostic *us_reject(struct us_binder *b, struct span span, enum us_code code,
                             const char *format, ...) PRINTF_LIKE(4, 5);

/* Marks a rejection that UdonSharp meets only as it emits the code. NULL is fine. */
void us_when_emitted(const struct us_binder *b, struct diagnostic *rejection);

/* The resolver's. One that is not sure stands only where UdonSharp would refuse the use anyway. */
struct diagnostic *us_explain(struct us_binder *b, struct span span,
                              const struct cs_explanation *why, bool is_sure);

bool us_may_suggest(struct us_binder *b); /* takes one from the budget */
void us_suggest(struct us_binder *b, struct diagnostic *diagnostic, struct span span,
                const struct str *names, size_t count);
void us_suggest_names(struct us_binder *b, struct diagnostic *diagnostic, struct span span,
                      const struct str *names, size_t count); /* in the message too */
struct fix *us_offer_using(struct us_binder *b, struct diagnostic *diagnostic, struct str space);
void us_offer_conversion(struct us_binder *b, struct diagnostic *diagnostic,
                         const struct us_node *node, type_id from, type_id to);

static inline struct str us_text(const struct us_binder *b, struct span span)
{
    return span_text(us_tree_of(b->site.part->file)->text, span);
}

static inline const char *us_type_name(const struct us_binder *b, type_id type)
{
    return cs_type_name(b->r, type);
}

/* ---- missing.c, usings.c ---- */

enum us_need {
    US_NEED_TYPE,     /* of a variable, or to construct */
    US_NEED_ANY_TYPE, /* for typeof, where Udon need not know it */
    US_NEED_ATTRIBUTE,
    US_NEED_VALUE,
    US_NEED_METHOD,
    US_NEED_NAME,   /* for nameof: any */
    US_NEED_TARGET, /* before a dot: a value, a type or a namespace */
    US_NEED_OWNER,  /* the same, where what follows may be a constant */
};

void us_report_missing(struct us_binder *b, const struct us_node *name, enum us_need need);
/* Reports a `using` that names nothing, and is spelled almost as the one that is needed. */
void us_report_misspelt_using(struct us_binder *b, struct str space);
void us_report_ambiguous(struct us_binder *b, const struct us_node *name,
                         const struct us_found *found);

/* ---- type_syntax.c ---- */

type_id us_bind_type(struct us_binder *b, const struct us_node *node, enum us_need need);
struct type_list us_bind_types(struct us_binder *b, const struct us_node *first);

/* The type of a field, local, parameter or result, which becomes a variable of the heap. */
type_id us_bind_slot_type(struct us_binder *b, const struct us_node *node);
void us_check_slot(struct us_binder *b, struct span span, type_id type);
bool us_is_var(const struct us_binder *b, const struct us_node *type);
void us_use_type(struct us_binder *b, struct span span, type_id type);

type_id us_instantiated(const struct us_binder *b, type_id type);

void us_note_found(struct us_binder *b, const struct us_node *name, const struct us_found *found);

/* us_resolve_step for a name in an expression. A missing one is left for the caller to report. */
struct us_found us_bind_step(struct us_binder *b, const struct us_found *outer,
                             const struct us_node *name);

/* ---- questions.c ---- */

struct us_question {
    const struct us_node *node;
    struct span span;                /* the token to blame */
    const struct us_node *arguments; /* those of the query, as they are written; or NULL */
    enum us_asking asking;
    struct query query;

    /* Set by us_resolve. */
    struct us_memo_key *key; /* to keep the answer under; or NULL */
    bool is_accepted;        /* the answer was kept, so its verdict is known */
    extern_id signature;
};

struct us_question us_question(const struct us_binder *b, const struct us_node *node,
                               struct span span, enum query_kind kind,
                               const struct us_value *subject);
struct argument us_argument(const struct us_value *value);

/* Reports and records what the resolver says. us_ask is us_resolve, and then us_settle. */
struct cs_bound us_ask(struct us_binder *b, struct us_question *question);
struct cs_bound us_resolve(struct us_binder *b, struct us_question *question);
void us_settle(struct us_binder *b, const struct us_question *question,
               const struct cs_bound *bound);

/* The implicit conversion of what `node` gave. */
struct us_value us_convert(struct us_binder *b, const struct us_node *node, struct us_value value,
                           type_id to);

void us_note_unbound(struct us_binder *b, struct span span); /* a use whose extern is not known */
struct us_fact *us_fact(const struct us_binder *b, const struct us_node *node); /* or NULL */

/* ---- obsolete.c ---- */

bool us_check_obsolete_member(struct us_binder *b, struct span span,
                              member_id member); /* refused? */
void us_check_obsolete_type(struct us_binder *b, struct us_name name, type_id type);

/* ---- failures.c ---- */

/* What C# rejects: a use, and an implicit conversion. */
void us_report_failure(struct us_binder *b, const struct us_question *question,
                       const struct cs_bound *bound);
void us_report_conversion(struct us_binder *b, const struct us_question *question,
                          const struct cs_bound *bound);

/* What UdonSharp rejects or miscompiles. The second gives NULL if there is nothing to report. */
void us_report_refusal(struct us_binder *b, const struct us_question *question,
                       const struct cs_bound *bound, const struct udonsharp_verdict *verdict);
struct diagnostic *us_report_verdict(struct us_binder *b, struct span span,
                                     const struct udonsharp_verdict *verdict);

/* ---- constants.c ---- */

struct us_constant us_parse_constant(const struct us_binder *b, type_id type, struct str text);
struct us_constant us_default_constant(const struct us_binder *b, type_id type);
struct us_constant us_fold_conversion(const struct us_binder *b, const struct us_value *value,
                                      type_id to);
bool us_constant_fits(const struct us_binder *b, const struct us_value *value, type_id to);

/* Reports a value that is no constant, and then gives an unknown one. */
struct us_constant us_require_constant(struct us_binder *b, const struct us_node *node,
                                       const struct us_value *value);

/* The operands have been converted to the operator's types. `right` is NULL for a unary one. */
struct us_constant us_fold(struct us_binder *b, struct span span, enum us_operator op,
                           const struct us_value *left, const struct us_value *right);

/* ---- expressions.c ---- */

/* Whatever the node means, a type or a namespace too. */
struct us_value us_bind_any(struct us_binder *b, const struct us_node *node, enum us_access access);
struct us_value us_bind_place(struct us_binder *b, const struct us_node *node,
                              enum us_access access);
struct us_value us_bind_value(struct us_binder *b, const struct us_node *node);
struct us_value us_bind_as(struct us_binder *b, const struct us_node *node, type_id to);

static inline struct us_value us_value_of(type_id type)
{
    return (struct us_value){ US_MEANS_VALUE, type };
}

static inline struct us_value us_error_value(const struct us_binder *b)
{
    return us_value_of(b->c->error);
}

static inline bool us_is_error(const struct us_binder *b, const struct us_value *value)
{
    return value->type == b->c->error;
}

/* ---- names.c ---- */

struct us_value us_bind_name(struct us_binder *b, const struct us_node *node,
                             enum us_access access);
struct us_value us_bind_member(struct us_binder *b, const struct us_node *node,
                               enum us_access access);
struct us_value us_bind_index(struct us_binder *b, const struct us_node *node,
                              enum us_access access);

/* The member of `receiver` that a US_NAME or a US_MEMBER names. */
struct us_value us_bind_member_of(struct us_binder *b, const struct us_node *node,
                                  const struct us_value *receiver, enum us_access access);

/* What stands before the dot of a US_MEMBER. It is never missing: that is reported. */
struct us_value us_bind_receiver(struct us_binder *b, const struct us_node *member);

/* The receiver that a simple name implies, if it means a member: `this`, or a type. */
bool us_find_receiver(struct us_binder *b, struct str name, struct us_value *receiver);
bool us_find_static_import(struct us_binder *b, struct str name, struct us_value *receiver);

/* us_settle for a member that may have been named without a receiver. */
void us_settle_simple(struct us_binder *b, const struct us_question *question,
                      const struct cs_bound *bound);

/* ---- calls.c, creation.c, events.c ---- */

struct us_arguments {
    struct argument_list list;
    struct us_value *values;
};

struct us_arguments us_bind_arguments(struct us_binder *b, const struct us_node *first);
struct us_value us_bind_call(struct us_binder *b, const struct us_node *node);

/* Gives each `out var` its type, once the call is bound. */
void us_finish_arguments(struct us_binder *b, const struct us_node *first,
                         const struct cs_bound *bound);

void us_check_nameof(struct us_binder *b, const struct us_node *node, type_id to);

struct us_value us_bind_new(struct us_binder *b, const struct us_node *node);
struct us_value us_bind_new_array(struct us_binder *b, const struct us_node *node);

/* A variable's first value, which may be an array's items in braces. */
struct us_value us_bind_initializer(struct us_binder *b, const struct us_node *node, type_id type);

void us_check_event_call(struct us_binder *b, const struct us_question *call, member_id method);
void us_check_send(struct us_binder *b, const struct us_question *call,
                   const struct us_arguments *arguments);

/* ---- operators.c ---- */

struct us_value us_bind_unary(struct us_binder *b, const struct us_node *node);
struct us_value us_bind_binary(struct us_binder *b, const struct us_node *node);
struct us_value us_bind_assignment(struct us_binder *b, const struct us_node *node);

/* ---- unsupported.c ---- */

struct us_value us_bind_unsupported(struct us_binder *b, const struct us_node *node);
struct diagnostic *us_reject_syntax(struct us_binder *b,
                                    const struct us_node *node); /* by its kind */
void us_reject_discard(struct us_binder *b, struct span span);

/* Declares the variables in a node that is not bound. */
void us_pass_over(struct us_binder *b, const struct us_node *node);

/* ---- locals.c ---- */

struct us_scope_mark {
    struct span scope;
    size_t local_count;
};

struct us_scope_mark us_open_scope(struct us_binder *b, struct span scope);
void us_close_scope(struct us_binder *b, struct us_scope_mark mark);

/* A block's variables are in scope from its start, so they are made then and declared later. */
void us_reserve_locals(struct us_binder *b, const struct us_node *statements);
struct us_local *us_declare_local(struct us_binder *b, struct us_name name, enum us_local_kind kind,
                                  type_id type);
struct us_local *us_find_local(const struct us_binder *b, struct str name); /* or NULL */
struct us_value us_use_local(struct us_binder *b, const struct us_node *node,
                             struct us_local *local, enum us_access access);
void us_note_local(const struct us_binder *b, const struct us_node *node,
                   const struct us_local *local);
void us_mark_unassigned(struct us_binder *b, struct us_local *local);
void us_assign_part(struct us_binder *b, const struct us_node *member); /* as in v.x = 1 */
void us_bind_locals(struct us_binder *b, const struct us_node *node);
void us_flow_error(struct us_binder *b, struct span span, enum us_code code, const char *format,
                   ...) PRINTF_LIKE(4, 5);

/* ---- statements.c, switch.c ---- */

struct us_jumps {
    struct us_jumps *outer;
    bool is_loop;
    struct us_flow breaks, continues;
};

static inline struct us_flow us_join(struct us_flow a, struct us_flow b)
{
    return (struct us_flow){ a.unassigned | b.unassigned, a.is_reachable || b.is_reachable };
}

void us_bind_statement(struct us_binder *b, const struct us_node *node);
void us_bind_effect(struct us_binder *b, const struct us_node *expression);
void us_bind_switch(struct us_binder *b, const struct us_node *node);
void us_leave_method(struct us_binder *b, struct span span);

#endif
