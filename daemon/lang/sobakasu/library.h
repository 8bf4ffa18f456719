/* library.h: the standard library as a tree of modules, and the open file as one more module.
 *
 * The tree comes from the names of the files alone. A file is read when something first looks into
 * its module, and whatever is worked out about it later is kept with it. A library never changes:
 * when its files or the catalog do, the host opens another.
 */
#ifndef SOBAKASU_LIBRARY_H
#define SOBAKASU_LIBRARY_H

#include "base/buf.h"
#include "lang/sobakasu/syntax.h"
#include "os/file.h"

typedef VEC(struct decl *) decl_vec;
typedef VEC(struct module *) module_vec;

struct module {
    struct decl self; /* DECL_MODULE */
    struct library *library;
    struct module *parent;
    struct map children; /* modules by name */
    const char *path;    /* NULL for a folder that has no file beside it */
    bool is_loaded;
    bool is_open;   /* the text being analysed, which no library module refers to */
    bool is_script; /* as opposed to a library file */

    struct arena *arena; /* for whatever is kept with the module */
    struct syntax syntax;
    struct map names;          /* top-level declarations and imports */
    struct map behavior_names; /* state members, and the behavior's functions and receivers */
    decl_vec globs;

    /* Kept by members.c. */
    module_vec neighbours;
    struct map scopes;
};

/* A public name that a script can import. */
struct exported {
    struct module *module;
    struct decl *decl; /* as the module has it: it may be an import */
};

typedef VEC(struct exported) export_vec;

/* A namespace of the catalog, or a type, which may hold nested ones. */
struct clr_space {
    struct str name;
    type_id type;    /* NO_ID for a namespace */
    bool is_exposed; /* it, or some type within it */
    struct clr_space *first_child, *next;
};

struct library {
    void *successor;
    struct arena arena;
    const struct environment *environment;
    const struct image *image;
    bool is_listed;
    struct module *root, *prelude; /* either may be NULL */
    struct map by_path, by_stem;
    module_vec loaded;
    export_vec exports;
    struct map spaces;
    struct decl unknown;               /* the one DECL_UNKNOWN */
    const struct sbk_type **clr_types; /* by id */
    unsigned depth;                    /* of the checker's recursion, across declarations */
};

void *sbk_library_open(const struct environment *environment);
enum cache_state sbk_library_update(void *cache, str_vec paths);
void sbk_library_close(void *cache);

/* Parses the analysed text. `diagnostics` may be NULL. */
struct module *sbk_open_module(const struct analysis *a, uint32_t cursor,
                               diagnostic_vec *diagnostics);

struct module *sbk_load(struct module *module); /* returns it */

/* Files a declaration under its name, after its twins. */
void sbk_declare(struct arena *arena, struct map *names, struct decl *decl);

/* The modules whose files are named after a type: transform_binding for "Transform". */
module_vec sbk_modules_named_after(struct library *library, struct str type_name);

/* What the top-level modules and their public index modules export, those modules included. */
const export_vec *sbk_exports(struct library *library);

/* unity::mathf, with the given separator. */
void sbk_append_module_path(struct buf *out, const struct module *module, const char *separator);

/* By dotted name; the empty name is the root. NULL if the catalog has nothing there. */
const struct clr_space *sbk_clr_space(struct library *library, struct str dotted);

/* How to write new code for a file: as its library is written, else as the file is. */
struct dialect {
    const char *separator, *function, *implementation, *public, *mutable, *module;
    bool has_blocks;         /* state { } and behavior { } */
    bool capitalizes_events; /* on Interact */
    bool has_explicit_self;
};

struct dialect sbk_dialect(const struct module *module);

#endif
