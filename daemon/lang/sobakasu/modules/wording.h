/* wording.h: how to write new text for a file, in its library's dialect. */
#ifndef SOBAKASU_MODULES_WORDING_H
#define SOBAKASU_MODULES_WORDING_H

#include "lang/sobakasu/modules/library.h"

struct wording {
    const char *separator, *function, *implementation, *public, *mutable, *module;
    bool has_blocks; /* state { } and behavior { } */
    bool has_explicit_self;
};

/* As the library is written, else as the file is, else as today. */
struct wording sbk_wording(const struct module *module);

struct str sbk_with_separator(struct arena *arena, struct str dotted, const char *separator);

/* unity::mathf, with the given separator. */
void sbk_append_module_path(struct buf *out, const struct module *module, const char *separator);

/* Adds `use` lines to one file: after its last, or else before its first declaration. */
struct importer {
    struct arena *arena;
    const char *separator;
    uint32_t offset;
    struct str before, after;
};

struct importer sbk_importer(struct arena *arena, const struct module *module);
struct str sbk_import_path(const struct importer *importer, const struct exported *exported);
struct edit sbk_import_edit(const struct importer *importer, const struct exported *exported);

#endif
