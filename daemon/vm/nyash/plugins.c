#include "vm/nyash/plugins.h"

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
    return mocks.count ? mocks_open(plugins->m, python, mocks, &plugins->mocks, err) : STATUS_OK;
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
