/* program_names.c: a program's variables and events, by the names that people give them. */
#include "base/nearest.h"
#include "catalog/events.h"
#include "vm/program.h"

enum { LISTED_EVENT_LIMIT = 30 };

uint32_t program_variable(const struct program *program, struct str name)
{
    const struct map_entry *entry = map_find(&program->variables_by_name, name);
    return entry ? (uint32_t)entry->number : NO_ID;
}

const struct entry_point *program_event(const struct program *program, struct str name)
{
    return map_get(&program->events, name);
}

enum status program_find_variable(const struct program *program, struct str name, uint32_t *index,
                                  struct error *err)
{
    *index = program_variable(program, name);
    if (*index != NO_ID)
        return STATUS_OK;
    struct nearest nearest = nearest_to(name);
    for (size_t i = 0; i < program->variables_by_name.entries.count; i++)
        nearest_offer(&nearest, program->variables_by_name.entries.items[i].key);
    if (!nearest.count)
        return error_set(err, STATUS_INVALID, "the program has no variable '%.*s'", STR_ARG(name));
    return error_set(err, STATUS_INVALID,
                     "the program has no variable '%.*s'; did you mean '%.*s'?", STR_ARG(name),
                     STR_ARG(nearest.names[0]));
}

/* UdonSharp numbers the names of methods that have parameters, and of those: __0_Take. This gives
 * what follows the number, or nothing. */
static struct str after_number(struct str name)
{
    if (!str_strip_prefix(&name, STR("__")))
        return STR("");
    size_t count = 0;
    while (count < name.len && ascii_is_digit(name.ptr[count]))
        count++;
    name = str_skip(name, count);
    return count && str_strip_prefix(&name, STR("_")) ? name : STR("");
}

/* NULL if there are overloads. */
static const struct entry_point *method_named(const struct program *program, struct str name)
{
    const struct entry_point *found = NULL;
    for (size_t i = 0; i < program->events.entries.count; i++) {
        const struct entry_point *event = program->events.entries.items[i].pointer;
        if (!name.len || !str_eq(after_number(event->name), name))
            continue;
        if (found)
            return NULL;
        found = event;
    }
    return found;
}

/* __0_ball__param; before 1.0, __0_mp_ball_Int32. */
static bool is_parameter(struct str variable, struct str name)
{
    struct str rest = after_number(variable), bare = rest;
    if (str_strip_suffix(&bare, STR("__param")) && str_eq(bare, name))
        return true;
    return str_strip_prefix(&rest, STR("mp_")) && str_strip_prefix(&rest, name) &&
           str_find_last(rest, '_') == 0;
}

/* Of several of one name, a method's own is the first that its code reads. It writes those of what
 * it calls. */
static uint32_t first_parameter_read(const struct program *program,
                                     const struct entry_point *method, struct str name)
{
    const struct entry_point *next = method + 1;
    uint32_t end = next < program->entries.items + program->entries.count
                       ? next->instruction
                       : (uint32_t)program->code.count;
    for (uint32_t i = method->instruction; i + 1 < end; i++) {
        const struct instruction *push = &program->code.items[i];
        if (push->opcode == UASM_PUSH &&
            is_parameter(program->variables.items[push->operand].name, name))
            return push[1].opcode == UASM_COPY ? NO_ID : push->operand;
    }
    return NO_ID;
}

uint32_t program_parameter(const struct program *program, const struct entry_point *method,
                           struct str name)
{
    uint32_t found = NO_ID;
    for (uint32_t i = 0; i < program->variables.count; i++) {
        if (!is_parameter(program->variables.items[i].name, name))
            continue;
        if (found != NO_ID)
            return first_parameter_read(program, method, name);
        found = i;
    }
    return found;
}

enum status program_find_event(const struct program *program, struct str name,
                               const struct entry_point **event, struct error *err)
{
    const struct udon_event *known = event_find(events_built_in(), name, EVENT_BY_ANY_NAME);
    *event = program_event(program, name);
    if (!*event && known)
        *event = program_event(program, str_from(known->entry_point));
    if (!*event)
        *event = method_named(program, name);
    if (*event)
        return STATUS_OK;
    struct buf names = { 0 };
    for (size_t i = 0; i < MIN(program->events.entries.count, LISTED_EVENT_LIMIT); i++)
        buf_printf(&names, "%s%.*s", i ? ", " : "", STR_ARG(program->events.entries.items[i].key));
    error_format(err, "the program has no event '%.*s'; it has %s%s", STR_ARG(name),
                 names.len ? buf_str(&names).ptr : "none",
                 program->events.entries.count > LISTED_EVENT_LIMIT ? " and more" : "");
    buf_free(&names);
    return STATUS_INVALID;
}
