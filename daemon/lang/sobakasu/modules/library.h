/* library.h: the standard library as a tree of modules, and the open file as one more module.
 *
 * The tree comes from the names of the files alone. A file is read when something first looks into
 * its module, and whatever is worked out about it later is kept with it. A library never changes:
 * when its files or the catalog do, the host opens another.
 */
#ifndef SOBAKASU_MODULES_LIBRARY_H
#define SOBAKASU_MODULES_LIBRARY_H

#include "lang/sobakasu/syntax/tree.h"
#include "lang/sobakasu/types/types.h"

typedef VEC(struct module *) module_vec;

/* The declarations and imports that a module has under one name, in the order of the text. */
struct namesake {
    const struct decl *decl;
    struct namesake *next, *last; /* only the first knows the last */
};

/* What a script's state and behavior have under one name. */
struct behavior_name {
    const struct decl *state, *receiver; /* the first of each, or NULL */
    decl_vec functions;
};

struct module {
    struct decl self; /* DECL_MODULE */
    struct library *library;
    struct module *parent;
    struct map children;  /* modules by name */
    struct module *saved; /* itself in the library's tree; NULL for a file outside it */
    const char *path;     /* NULL for a folder that has no file beside it */
    bool is_loaded;
    bool is_open;       /* the text being analysed, which no library module refers to */
    bool is_script;     /* as opposed to a library file */
    bool is_unreadable; /* it cannot be read, or is not UTF-8 */

    struct arena *arena; /* for whatever is kept with the module */
    struct syntax syntax;
    struct map names;          /* struct namesake */
    struct map behavior_names; /* struct behavior_name */

    /* Each is made on first use, by its own stage. */
    struct module_scope *scope;
    struct module_facts *facts;
};

/* A public name that a script can import. */
struct exported {
    struct module *module;
    const struct decl *decl; /* as the module has it: it may be an import */
};

typedef VEC(struct exported) export_vec;

struct library {
    struct arena arena;
    const struct environment *environment;
    const struct image *image;
    struct sbk_types types;
    enum dialect dialect;
    bool is_listed;
    struct module *root, *prelude; /* either may be NULL */
    struct map by_path, by_stem;
    export_vec exports;
    struct sketch *export_sketches, *type_sketches; /* kept by completion */
    struct map spaces;                              /* kept by spaces.c */
    struct map answers;                             /* kept by check/externs.c */
    unsigned depth; /* of recursion, across declarations and modules */
};

/* The language's cache. */
void *sbk_library_open(const struct environment *environment);
enum cache_state sbk_library_update(void *cache, str_vec paths);
void sbk_library_close(void *cache);

/* Parses the analysed text into the analysis's arena. The other two may be NULL. */
struct module *sbk_open_module(const struct analysis *a, struct cursor *cursor,
                               diagnostic_vec *diagnostics);

struct module *sbk_load(struct module *module); /* returns it */

/* The modules whose files are named after a type: transform_binding for "Transform". */
module_vec sbk_modules_named_after(struct library *library, struct str type_name);

/* What the top-level modules and their public index modules export, those modules included. */
const export_vec *sbk_exports(struct library *library);

#endif
