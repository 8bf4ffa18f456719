/* program.c: the instruction set, and what follows once every name of a program has been seen. */
#include "lang/uasm/program.h"

#include "base/nearest.h"
#include "lang/uasm/codes.h"

const struct uasm_opcode_info uasm_opcodes[UASM_OPCODE_COUNT] = {
    [UASM_NOP] = { STR_INIT("NOP"), UASM_NO_OPERAND, "Does nothing." },
    [UASM_PUSH] = { STR_INIT("PUSH"), UASM_SLOT, "Pushes the address of a variable." },
    [UASM_POP] = { STR_INIT("POP"), UASM_NO_OPERAND, "Drops the last address pushed." },
    [UASM_JUMP_IF_FALSE] = { STR_INIT("JUMP_IF_FALSE"), UASM_PLACE,
                             "Pops a Boolean variable and jumps if it is false." },
    [UASM_JUMP] = { STR_INIT("JUMP"), UASM_PLACE, "Jumps. A jump to 0xFFFFFFFC ends the event." },
    [UASM_EXTERN] = { STR_INIT("EXTERN"), UASM_SIGNATURE,
                      "Pops the extern's operands and calls it." },
    [UASM_ANNOTATION] = { STR_INIT("ANNOTATION"), UASM_SLOT, "Does nothing with its operand." },
    [UASM_JUMP_INDIRECT] = { STR_INIT("JUMP_INDIRECT"), UASM_SLOT,
                             "Jumps to the address in a UInt32 variable." },
    [UASM_COPY] = { STR_INIT("COPY"), UASM_NO_OPERAND,
                    "Pops two variables and copies the one pushed first to the other." },
};

const char *const uasm_directive_names[UASM_DIRECTIVE_COUNT] = {
    ".data_start", ".data_end", ".code_start", ".code_end", ".export", ".sync", ".update_order",
};

int uasm_find_opcode(struct str name)
{
    for (int i = 0; i < UASM_OPCODE_COUNT; i++) {
        if (str_eq(name, uasm_opcodes[i].name))
            return i;
    }
    return -1;
}

bool uasm_is_value_word(struct str name)
{
    static const char *const words[] = { "null", "this", "true", "false" };
    return str_index(name, words, COUNT_OF(words)) >= 0;
}

uint32_t uasm_find_symbol(const struct uasm_program *program, enum uasm_section section,
                          struct str name)
{
    const struct map_entry *entry = map_find(&program->names[section], name);
    if (!entry || !program->symbols.items[entry->number].is_declared)
        return NO_ID;
    return (uint32_t)entry->number;
}

uint32_t uasm_instruction_at(const struct uasm_program *program, uint64_t address)
{
    uint32_t low = 0, high = (uint32_t)program->code.count;
    if (address >= program->code_bytes)
        return high;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (program->code.items[middle].address == address)
            return middle;
        if (program->code.items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_ID;
}

bool uasm_integer_of(const struct uasm_program *program, struct uasm_token token, int64_t *out)
{
    struct uasm_number number;
    if (token.kind != UASM_NUMBER || !uasm_read_number(uasm_text(program, token), &number))
        return false;
    *out = number.integer;
    return number.is_integer;
}

struct span uasm_signature_span(const struct uasm_program *program,
                                const struct uasm_instruction *instruction)
{
    return uasm_content(instruction->symbol == NO_ID
                            ? instruction->operand
                            : program->symbols.items[instruction->symbol].value);
}

void uasm_suggest(struct arena *arena, struct diagnostic *problem, const struct nearest *names)
{
    for (size_t i = 0; i < names->count; i++)
        diagnostic_suggest(arena, problem, problem->span, names->names[i]);
    if (names->count)
        problem->message = arena_printf(arena, "%.*s; did you mean '%.*s'?",
                                        STR_ARG(problem->message), STR_ARG(names->names[0]));
}

static void report_undeclared(struct arena *arena, struct uasm_program *program,
                              const struct uasm_mention *mention)
{
    const struct uasm_symbol *symbol = &program->symbols.items[mention->symbol];
    bool is_label = symbol->section == UASM_CODE;
    const char *remark = "";
    if (uasm_find_symbol(program, is_label ? UASM_DATA : UASM_CODE, symbol->name) != NO_ID)
        remark = is_label ? ", only a variable" : ", only a label";
    struct diagnostic *problem = diagnostic_report(
        arena, &program->problems, mention->span,
        &uasm_codes[is_label ? UASM_CODE_UNKNOWN_LABEL : UASM_CODE_UNKNOWN_SYMBOL],
        "There is no %s '%.*s'%s", is_label ? "label" : "variable", STR_ARG(symbol->name), remark);
    if (program->problems.count > SUGGESTION_LIMIT)
        return;

    struct nearest nearest = nearest_to(symbol->name);
    for (size_t i = 0; i < program->symbols.count; i++) {
        const struct uasm_symbol *other = &program->symbols.items[i];
        if (other->is_declared && other->section == symbol->section)
            nearest_offer(&nearest, other->name);
    }
    uasm_suggest(arena, problem, &nearest);
}

static void link_jump(const struct uasm_program *program, struct uasm_instruction *jump)
{
    int64_t address;
    if (jump->symbol != NO_ID)
        jump->target = program->symbols.items[jump->symbol].instruction;
    else if (uasm_integer_of(program, jump->operand, &address))
        jump->target = uasm_instruction_at(program, (uint64_t)address);
}

/* A variable's signature counts only if neither the code nor the inspector can replace it. */
static void link_extern(struct arena *arena, struct uasm_program *program,
                        struct uasm_instruction *call)
{
    struct uasm_token signature = call->operand;
    if (call->symbol != NO_ID) {
        const struct uasm_symbol *holder = &program->symbols.items[call->symbol];
        if (holder->is_pushed || holder->is_exported || !uasm_text(program, holder->value).len)
            return;
        signature = holder->value;
    }
    if (signature.kind != UASM_STRING)
        return;
    struct map_entry *entry =
        map_insert(arena, &program->signatures, uasm_text(program, signature), NULL);
    call->target = (uint32_t)(entry - program->signatures.entries.items);
}

static void link_slot(struct uasm_program *program, struct uasm_instruction *instruction)
{
    int64_t address;
    if (uasm_integer_of(program, instruction->operand, &address) &&
        (uint64_t)address < program->variables.count)
        instruction->symbol = program->variables.items[address];
    if (instruction->opcode == UASM_PUSH && instruction->symbol != NO_ID)
        program->symbols.items[instruction->symbol].is_pushed = true;
}

void uasm_link(struct arena *arena, struct uasm_program *program)
{
    for (size_t i = 0; i < program->mentions.count; i++) {
        const struct uasm_mention *mention = &program->mentions.items[i];
        if (mention->kind == UASM_USE && !program->symbols.items[mention->symbol].is_declared)
            report_undeclared(arena, program, mention);
    }
    for (size_t i = 0; i < program->code.count; i++) {
        struct uasm_instruction *instruction = &program->code.items[i];
        if (uasm_is_direct_jump(instruction))
            link_jump(program, instruction);
        else
            link_slot(program, instruction);
    }
    for (size_t i = 0; i < program->code.count; i++) {
        if (program->code.items[i].opcode == UASM_EXTERN)
            link_extern(arena, program, &program->code.items[i]);
    }
}
