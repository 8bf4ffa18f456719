#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void out_of_memory(void)
{
    fputs("tsuyu: out of memory\n", stderr);
    abort();
}

static void *checked(void *block)
{
    if (!block)
        out_of_memory();
    return block;
}

void *xcalloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *xrealloc(void *block, size_t size)
{
    return checked(realloc(block, size ? size : 1));
}

char *xstrdup(const char *text)
{
    return checked(strdup(text));
}

bool replace_string(char **slot, const char *text)
{
    if (text && *slot ? strcmp(text, *slot) == 0 : text == *slot)
        return false;
    char *copy = text ? xstrdup(text) : NULL;
    free(*slot);
    *slot = copy;
    return true;
}

size_t array_bytes(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        out_of_memory();
    return bytes;
}
