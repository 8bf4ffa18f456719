/* udonsharp_world.h: UdonSharp projects of any size, whose behaviours call one another. */
#ifndef TESTS_BENCH_UDONSHARP_WORLD_H
#define TESTS_BENCH_UDONSHARP_WORLD_H

#include <stddef.h>

enum { PROJECT_LINES = 40000, FILE_LINES = 400 };

/* The text of the class Part<number>. */
const char *generate_behaviour(size_t number, size_t lines);

/* A scratch folder of that name, with the full catalog and scripts from Assets/0/Part0.cs on. */
const char *generate_udonsharp_world(const char *name, size_t lines);

#endif
