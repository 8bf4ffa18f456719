/* placeholders.c: every compiler starts the names that it makes with two underscores. */
#include "vm/placeholders.h"

#include "lang/uasm/stack.h"

/* Sobakasu has __const_0, and __state_0 for a private state with its initializer. UdonSharp has
 * __const_SystemInt32_0, __gintnl_SystemUInt32_0 for return addresses and jump tables, and
 * __refl_typeid; before 1.0 it had __0_const_intnl_SystemInt32. */
static bool is_named_as_constant(const struct uasm_symbol *variable)
{
    struct str name = variable->name;
    if (str_starts_with(name, STR("__refl_")))
        return variable->is_pushed;
    return str_starts_with(name, STR("__const_")) || str_starts_with(name, STR("__state_")) ||
           str_starts_with(name, STR("__gintnl_")) ||
           str_find(name, STR("_const_intnl_")) != STR_NOT_FOUND;
}

/* Udon Graph's __value_0 may be a constant or a temporary; only a temporary is ever written. */
static bool *find_written(struct arena *arena, const struct image *image,
                          const struct uasm_program *program)
{
    const struct uasm_stack *stack = uasm_trace_program(arena, image, program);
    bool *is_written = arena_array(arena, bool, program->symbols.count);
    for (size_t i = 0; i < program->code.count; i++) {
        const struct uasm_instruction *push = &program->code.items[i];
        const struct operand *operand = uasm_operand_of(stack, i);
        if (push->opcode == UASM_PUSH && push->symbol != NO_ID)
            is_written[push->symbol] |= !operand || operand->direction != DIRECTION_IN;
    }
    return is_written;
}

const enum placeholder *placeholders_find(struct arena *arena, const struct image *image,
                                          const struct uasm_program *program)
{
    static const char *const blanks[] = { "null", "0", "\"\"" };
    bool is_compiled = false, names_its_constants = false;
    for (size_t i = 0; i < program->variables.count; i++) {
        struct str name = program->symbols.items[program->variables.items[i]].name;
        is_compiled |= str_starts_with(name, STR("__")) && !str_is(name, "__returnValue");
        names_its_constants |= str_is(name, "__exit_addr") || str_starts_with(name, STR("__refl_"));
    }

    enum placeholder *found = arena_array(arena, enum placeholder, program->symbols.count);
    const bool *is_written =
        is_compiled && !names_its_constants ? find_written(arena, image, program) : NULL;
    for (size_t i = 0; is_compiled && i < program->variables.count; i++) {
        uint32_t symbol = program->variables.items[i];
        const struct uasm_symbol *variable = &program->symbols.items[symbol];
        struct str value = span_text(program->text, variable->value.span);
        if (str_index(value, blanks, COUNT_OF(blanks)) < 0)
            continue;
        if (!str_starts_with(variable->name, STR("__")))
            found[symbol] = variable->is_pushed ? PLACEHOLDER_FIELD : PLACEHOLDER_NONE;
        else if (is_named_as_constant(variable) || (is_written && !is_written[symbol] &&
                                                    variable->is_pushed && str_is(value, "null")))
            found[symbol] = PLACEHOLDER_CONSTANT;
    }
    return found;
}
