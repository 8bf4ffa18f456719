/* answer.h: what the rule sets share to build a resolution. */
#ifndef RESOLVE_ANSWER_H
#define RESOLVE_ANSWER_H

#include "resolve/members.h"
#include "resolve/query.h"

/* The rule sets. resolve() adds what is common to all: policy, and hints after a failure. */
void resolve_sobakasu(struct resolver *r, const struct query *query, struct resolution *answer);
void resolve_csharp(struct resolver *r, const struct query *query, struct resolution *answer);
void resolve_udonsharp(struct resolver *r, const struct query *query, struct resolution *answer);

void answer_diagnose(struct resolver *r, struct resolution *answer, enum severity severity,
                     const char *code, const char *format, ...) PRINTF_LIKE(5, 6);

#define DENIED_WINNER "it wins, but the policy denies it"

/* Records why a member lost. */
void answer_reject(struct resolver *r, struct resolution *answer, member_id member,
                   extern_id signature, const char *format, ...) PRINTF_LIKE(5, 6);

/* Selects a member and fills in its plan and outputs. `result` is what the member returns. */
struct selection *answer_select(struct resolver *r, struct resolution *answer, member_id member,
                                extern_id signature, type_id receiver,
                                struct type_list type_arguments);

/* Selects a value that no extern computes. */
struct selection *answer_select_value(struct resolver *r, struct resolution *answer, type_id type);

/* If the query reads a constant of an enum, selects it and returns true. */
bool answer_enum_constant(struct resolver *r, const struct query *query, struct resolution *answer);

/* Whether a member is of the kind and staticness that the query asks for. */
bool query_admits(const struct query *query, const struct image_member *member);

/* The query as a person would write it: "Mathf.Clamp(string, i32, i32)". */
struct str query_text(const struct resolver *r, const struct query *query);
enum type_style query_style(const struct query *query); /* how its rule set spells types */

/* The .NET name of an operator, op_Multiply for "*" with two operands; empty if there is none. */
struct str operator_name(struct str symbol, size_t operand_count);
struct str operator_symbol(struct str name); /* and back */

/* SystemConvert.__ToDouble__SystemSingle__SystemDouble and its like, or NO_ID. */
extern_id numeric_conversion_extern(const struct resolver *r, type_id from, type_id to);

#endif
