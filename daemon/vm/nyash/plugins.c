#include "vm/nyash/plugins.h"

#include "vm/aliases.h"
#include "vm/nyash/boxes.h"
#include "vm/nyash/mocks.h"

struct plugins {
    struct machine *m;
    VEC(struct box_host *) hosts;
    struct mocks *mocks; /* or NULL */
};

struct plugins *plugins_new(struct machine *m)
{
    struct plugins *plugins = arena_new(m->arena, struct plugins);
    plugins->m = m;
    return plugins;
}

/* Who supplies a type decides what is in its values. Vector3 has one layout for all. */
static void take_over_types(struct plugins *plugins)
{
    struct machine *m = plugins->m;
    for (enum known_type known = KNOWN_VECTOR3 + 1; known < KNOWN_NATIVE_COUNT; known++) {
        if (m->known[known] == NO_ID)
            continue;
        str_vec names = type_aliases(m, m->known[known]);
        names.count = MIN(names.count, OWN_ALIAS_COUNT);
        bool is_supplied = plugins->mocks && mocks_have(plugins->mocks, names);
        for (size_t i = 0; i < plugins->hosts.count; i++)
            is_supplied |= boxes_have(plugins->hosts.items[i], names);
        if (is_supplied)
            machine_give_up_type(m, known);
    }
}

enum status plugins_load(struct plugins *plugins, str_vec libraries, str_vec mocks,
                         struct error *err)
{
    struct arena *arena = plugins->m->arena;
    struct library *python = NULL;
    for (size_t i = 0; i < libraries.count; i++) {
        struct box_host *host = arena_new(arena, struct box_host);
        TRY(library_load(arena, libraries.items[i].ptr, &host->library, err));
        vec_push(arena, &plugins->hosts, host);
        if (!python && map_find(&host->library.boxes, STR("PyRuntimeBox")))
            python = &host->library;
    }
    if (mocks.count)
        TRY(mocks_open(plugins->m, python, mocks, &plugins->mocks, err));
    if (mocks.count || libraries.count)
        take_over_types(plugins);
    return STATUS_OK;
}

bool plugins_bind(struct plugins *plugins, struct callee *callee)
{
    if (plugins->mocks && !mocks_bind(plugins->mocks, callee))
        return false;
    for (size_t i = 0; !callee->function && i < plugins->hosts.count; i++) {
        if (!boxes_bind(plugins->m, plugins->hosts.items[i], callee))
            return false;
    }
    return true;
}

void plugins_close(struct plugins *plugins)
{
    if (plugins->mocks)
        mocks_close(plugins->mocks);
}
