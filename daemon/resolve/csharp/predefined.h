/* predefined.h: the operators that are built into C#, as candidates. Numeric promotion is no rule
 * of its own: it is what overload resolution makes of these. */
#ifndef RESOLVE_CSHARP_PREDEFINED_H
#define RESOLVE_CSHARP_PREDEFINED_H

#include "resolve/csharp/overloads.h"

#define CS_CONCAT_EXTERN STR("SystemString.__Concat__SystemObject_SystemObject__SystemString")

enum cs_operator_family {
    CS_PLUS,
    CS_MINUS,
    CS_NOT,
    CS_COMPLEMENT,
    CS_INCREMENT, /* and decrement */
    CS_ADDITION,
    CS_SUBTRACTION,
    CS_MULTIPLICATIVE,
    CS_SHIFT,
    CS_BITWISE,
    CS_CONDITIONAL,
    CS_RELATIONAL,
    CS_EQUALITY,
};

struct cs_operator {
    struct str symbol;
    size_t operand_count;
    enum cs_operator_family family;
    struct str name; /* .NET's; where that has none, Udon's */
};

const struct cs_operator *cs_find_operator(struct str symbol, size_t operand_count); /* or NULL */
uint32_t cs_operator_number(const struct cs_operator *op);

/* One use of an operator, and its candidates so far, each with its verdict. */
struct cs_operation {
    struct resolver *r;
    enum cs_operator_family family;
    struct argument_list operands; /* one or two */
    cs_candidate_vec candidates;
};

/* Adds an operator, and its lifted form if an operand is null or nullable. A unary one ignores
 * `right`. */
void cs_add_operator(struct cs_operation *operation, struct cs_member member, type_id left,
                     type_id right, type_id result);

void cs_add_predefined(struct cs_operation *operation);

/* Whether `==` may compare the two as references. */
bool cs_could_be_same_object(struct resolver *r, type_id left, type_id right);

#endif
