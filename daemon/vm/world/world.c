#include "vm/world/world.h"

#include "vm/nyash/plugins.h"

const char *const sync_method_names[] = { "Manual", "Continuous", "None" };

void world_open(struct world *world, struct machine *m, struct programs *programs,
                struct plugins *plugins)
{
    *world = (struct world){ m, programs, plugins };
    m->world = world;
    world->root.is_active = true;
    new_growing(m, OBJECT_TABLE, TYPE_OBJECT, &world->statics);
    add_roots(m, &world->statics, 1);
    world_seed(world, 0);
}

void world_close(struct world *world)
{
    for (size_t i = 0; i < world->behaviours.count; i++)
        runner_close(&world->behaviours.items[i]->runner);
}

static bool uses_foreign_form(const struct machine *m, struct plan plan)
{
    for (size_t i = 0; i < m->taken_over.count; i++) {
        for (size_t n = 0; n < plan.count; n++) {
            if (plan.operands[n].type == m->taken_over.items[i])
                return true;
        }
    }
    return false;
}

static bool stop_for_reason(const struct call *call)
{
    return stop(call->m, "'%.*s': %s", STR_ARG(call->callee->signature),
                (const char *)call->callee->context);
}

void world_bind(struct world *world, struct callee *callee)
{
    struct machine *m = world->m;
    if (callee->id == NO_ID)
        return;
    struct callee own = { callee->id, callee->signature, callee->name, callee->plan };
    if (!plugins_bind(world->plugins, &own)) {
        own.function = stop_for_reason;
        own.context = arena_str(m->arena, str_from(m->fault.message)).ptr;
    }
    /* An array holds its items in any form. */
    bool is_on_array = is_array_type(m, m->resolver->image->externs[callee->id].host);
    if (own.function || (!is_on_array && uses_foreign_form(m, callee->plan)))
        *callee = own;
    if (world->rebind)
        world->rebind(world, callee, own.function != NULL);
}

/* Marsaglia's xorshift128, seeded as in Unity. */
void world_seed(struct world *world, uint32_t seed)
{
    for (size_t i = 0; i < COUNT_OF(world->random_state); i++, seed = seed * 1812433253U + 1)
        world->random_state[i] = seed;
}

uint32_t world_random(struct world *world)
{
    uint32_t *state = world->random_state, mixed = state[0] ^ state[0] << 11;
    memmove(state, state + 1, 3 * sizeof *state);
    return state[3] ^= state[3] >> 19 ^ mixed ^ mixed >> 8;
}

struct str halt_text(struct arena *arena, const struct halt_report *report)
{
    const struct program *program = report->behaviour->runner.program;
    uint32_t at = (uint32_t)MIN(report->instruction, program->code.count - 1);
    if (!program->code.count)
        return arena_printf(arena, "%s: error: %.*s [halted]", program->path,
                            STR_ARG(report->message));
    struct span span = program->text ? program->text->code.items[at].span : (struct span){ 0 };
    struct str line = program_instruction_text(arena, program, at);
    const struct asset_entry *entry =
        program->asset ? asset_entry_before(program->asset, program->code.items[at].address) : NULL;
    if (entry)
        line = arena_printf(arena, "%.*s, in or after %.*s", STR_ARG(line), STR_ARG(entry->name));
    struct str place = program_place(arena, program, span);
    return arena_printf(arena, "%.*s: error: %.*s [halted]%s%.*s", STR_ARG(place),
                        STR_ARG(report->message), line.len ? "\n    " : "", STR_ARG(line));
}
