/* il.h: steps through a method's instructions (ECMA-335 III), only to look at their operands. */
#ifndef DISCOVER_IL_H
#define DISCOVER_IL_H

#include "discover/metadata.h"

enum { IL_LDSTR = 0x72, IL_LDTOKEN = 0xd0 };

struct instruction {
    uint32_t opcode;
    uint32_t operand; /* if it has four bytes, as a token does */
};

/* A method's instructions; none if it has no body. */
struct cursor il_body(struct metadata *metadata, uint32_t method_row);

/* False at the end of the body. */
bool il_next(struct metadata *metadata, struct cursor *body, struct instruction *instruction);

#endif
