/* program.h: a parsed Udon assembly text, for the editor features and for `tsuyu run`.
 *
 * Any text gives a program, with its faults listed. Nothing here needs a catalog. A program lives
 * in the arena and borrows its text.
 */
#ifndef UASM_PROGRAM_H
#define UASM_PROGRAM_H

#include "base/map.h"
#include "lang/uasm/lexer.h"

enum uasm_opcode {
    UASM_NOP,
    UASM_PUSH,
    UASM_POP,
    UASM_JUMP_IF_FALSE,
    UASM_JUMP,
    UASM_EXTERN,
    UASM_ANNOTATION,
    UASM_JUMP_INDIRECT,
    UASM_COPY,
    UASM_OPCODE_COUNT,
};

enum uasm_operand { UASM_NO_OPERAND, UASM_SLOT, UASM_PLACE, UASM_SIGNATURE };

extern const struct uasm_opcode_info {
    struct str name;
    enum uasm_operand operand;
    const char *summary;
} uasm_opcodes[UASM_OPCODE_COUNT];

enum uasm_directive {
    UASM_DATA_START,
    UASM_DATA_END,
    UASM_CODE_START,
    UASM_CODE_END,
    UASM_EXPORT,
    UASM_SYNC,
    UASM_UPDATE_ORDER,
    UASM_DIRECTIVE_COUNT,
};

extern const char *const uasm_directive_names[UASM_DIRECTIVE_COUNT];

/* Each section has names of its own: heap variables in one, labels in the other. */
enum uasm_section { UASM_DATA, UASM_CODE, UASM_SECTION_COUNT };

/* A name that the text mentions, declared or not. */
struct uasm_symbol {
    struct str name;
    enum uasm_section section;
    bool is_declared, is_exported, is_synced, is_pushed;
    struct span name_span;         /* of the declaration */
    struct uasm_token type, value; /* of a variable; UASM_END where they are missing */
    uint32_t instruction;          /* of a label: the index of the one after it */
};

enum uasm_mention_kind { UASM_DECLARATION, UASM_USE };

struct uasm_mention {
    struct span span;
    uint32_t symbol;
    enum uasm_mention_kind kind;
};

struct uasm_instruction {
    enum uasm_opcode opcode;
    struct span span;
    uint32_t address;
    struct uasm_token operand; /* UASM_END if there is none */
    uint32_t symbol;           /* what the operand names, by name or heap address; or NO_ID */
    /* A jump's instruction index, which is their count if it leaves the code; an EXTERN's index in
     * `signatures`. NO_ID if that is not known. */
    uint32_t target;
};

struct uasm_sync {
    uint32_t symbol;
    struct span mode_span;
    enum sync_mode mode;
};

struct uasm_program {
    struct str text;
    struct span sections[UASM_SECTION_COUNT]; /* with their directives; empty if absent */
    VEC(struct uasm_symbol) symbols;
    struct map names[UASM_SECTION_COUNT]; /* to indices in `symbols` */
    VEC(uint32_t) variables, labels;      /* the declared symbols, in order */
    VEC(struct uasm_mention) mentions;    /* in order */
    VEC(struct uasm_instruction) code;
    uint32_t code_bytes;
    VEC(struct uasm_sync) syncs;
    struct map signatures; /* each distinct one; only the keys matter */
    diagnostic_vec problems;
};

/* A NUL follows `text`. */
struct uasm_program *uasm_parse(struct arena *arena, struct str text);

/* The parser's last step: gives operands their targets and reports names that are not declared. */
void uasm_link(struct arena *arena, struct uasm_program *program);

/* Adds a fix for each of the names. */
struct nearest;
void uasm_suggest(struct arena *arena, struct diagnostic *problem, const struct nearest *names);

int uasm_find_opcode(struct str name);    /* or -1 */
bool uasm_is_value_word(struct str name); /* null, this, true or false */

/* The index of a declared symbol, or NO_ID. */
uint32_t uasm_find_symbol(const struct uasm_program *program, enum uasm_section section,
                          struct str name);

/* The index of the instruction there; their count beyond the code; NO_ID inside an instruction. */
uint32_t uasm_instruction_at(const struct uasm_program *program, uint64_t address);

/* A variable's initial value or an instruction's operand, if it is an integer. */
bool uasm_integer_of(const struct uasm_program *program, struct uasm_token token, int64_t *out);

/* Where an EXTERN's signature is written: in the operand, or in the variable that it names. */
struct span uasm_signature_span(const struct uasm_program *program,
                                const struct uasm_instruction *instruction);

static inline bool uasm_falls_through(const struct uasm_instruction *instruction)
{
    return instruction->opcode != UASM_JUMP && instruction->opcode != UASM_JUMP_INDIRECT;
}

static inline bool uasm_is_direct_jump(const struct uasm_instruction *instruction)
{
    return uasm_opcodes[instruction->opcode].operand == UASM_PLACE;
}

static inline struct str uasm_text(const struct uasm_program *program, struct uasm_token token)
{
    return span_text(program->text, uasm_content(token));
}

#endif
