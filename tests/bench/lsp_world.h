/* lsp_world.h: a Unity project of real size, for the language server's benchmark. */
#ifndef TESTS_BENCH_LSP_WORLD_H
#define TESTS_BENCH_LSP_WORLD_H

#include <stddef.h>

struct generated_world {
    const char *folder;
    size_t files, bytes, functions; /* of its standard library */
};

/* The door world with the full catalog, a standard library that wraps that catalog as Sobakasu's
 * does, and the same functions as C++ in Assets/udon.h. It is a scratch folder of that name. */
struct generated_world generate_world(const char *name);

#endif
