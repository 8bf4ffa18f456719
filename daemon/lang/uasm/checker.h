/* checker.h: what the checks of a parsed program share. */
#ifndef UASM_CHECKER_H
#define UASM_CHECKER_H

#include "lang/uasm/codes.h"
#include "lang/uasm/stack.h"

struct checker {
    struct arena *arena;
    const struct environment *environment;
    struct source source;
    const struct uasm_program *program;
    struct uasm_stack *stack;
    struct resolver *resolver;
    const type_id *types; /* of each symbol, as it is declared */
    bool is_from_udonsharp;
    diagnostic_vec *out;
};

#define report(c, span, id, ...) uasm_report((c)->arena, (c)->out, span, id, __VA_ARGS__)

void uasm_check_variables(struct checker *c);
void uasm_check_operands(struct checker *c);
void uasm_check_events(struct checker *c);

#endif
