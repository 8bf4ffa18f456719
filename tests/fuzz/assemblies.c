/* assemblies.c: discovery on any bytes. The input is an SDK's DLLs, with "NEXT-DLL" between them.
 */
#include "catalog/declarations.h"
#include "catalog/read.h"
#include "discover/discover.h"
#include "discover/survey.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = { 0 };
    struct assemblies set = { &arena };
    struct error err;
    struct str file, rest = { (const char *)data, size };
    for (bool goes_on = true; goes_on;) {
        goes_on = str_cut(rest, STR("NEXT-DLL"), &file, &rest);
        /* A copy of its own, so that reading past a file's end is caught. */
        file.ptr = arena_copy(&arena, file.ptr, file.len);
        assemblies_add(&set, "input", file, &err);
    }
    assemblies_index(&set);

    struct udon_names names = { 0 };
    struct discovered catalog = { .model = { .unity_version = STR("1"), .sdk_version = STR("1") } };
    udon_names_read_wrappers(&names, &set);
    struct model reread;
    if (discover(&set, &names, &catalog, &err) == STATUS_OK &&
        catalog_validate(&arena, buf_str(&catalog.json), &reread).count)
        abort();
    str_vec lines;
    if (survey_assemblies(&set, &catalog.model, &lines, &err) == STATUS_OK)
        declarations_read(&catalog.model, lines, false, &err);
    buf_free(&catalog.json);
    arena_free(&arena);
    return 0;
}
