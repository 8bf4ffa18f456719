/* compilation.h: a project's C# files and their declarations, kept between edits.
 *
 * This is the language's cache. An edit inside bodies keeps the declarations and points them at the
 * new tree. Any other edit drops them all, and the next operation declares the project again, which
 * parses nothing. So no pointer from here may be kept from one operation to the next.
 */
#ifndef UDONSHARP_DECLARE_COMPILATION_H
#define UDONSHARP_DECLARE_COMPILATION_H

#include "catalog/events.h"
#include "lang/udonsharp/declare/symbols.h"
#include "lang/udonsharp/sources.h"

/* One text of a file, with its tree. */
struct us_version {
    struct arena arena;
    struct us_tree tree;
};

struct us_file {
    const char *path;
    enum us_role role;
    uint32_t program_assets;
    bool is_shelved;
    struct us_version *current;
    struct us_version *declared; /* the symbols borrow their names from it; often the same */
    const struct us_scope *scope;
    VEC(struct us_part *) parts; /* in the order of the text, nested ones too */
};

struct us_compilation {
    const struct environment *environment;
    const char *root; /* NULL until the files are found */
    struct us_sources sources;
    struct udon_events events;
    struct map events_by_name;
    VEC(struct us_file *) files;
    struct map files_by_path;
    struct arena arena; /* of the above */

    bool is_declared;
    bool has_broken_file;     /* so a type may be missing */
    bool has_lower_case_type; /* the catalog has none, which spares most names a search */
    struct resolver resolver;
    VEC(struct us_type *) types;
    type_id behaviour; /* UdonSharpBehaviour, or NO_ID */
    type_id error;     /* of what is not understood */
    type_id null;
    uint32_t edit_count;  /* since the declarations were made */
    uint32_t reached_at;  /* the edit count, plus one, for which check/reach.c has run */
    struct map inherited; /* whether UdonSharpBehaviour has a member, by its name */
    struct us_memo *memo; /* see check/memo.h */
    struct arena lasting; /* of the declarations */

    struct arena scratch; /* for one body at a time */
};

struct us_compilation *us_compilation_open(const struct environment *environment);
enum cache_state us_compilation_update(struct us_compilation *c, str_vec paths);
void us_compilation_close(struct us_compilation *c);

/* What the analysed file is to UdonSharp. It reads no C#. */
struct us_source us_compilation_source(const struct analysis *a);

/* Takes in the analysed text, and brings the declarations up to date. The resolver then allocates
 * from the analysis' arena. Every operation starts here. */
struct us_file *us_compilation_enter(const struct analysis *a);

static inline const struct us_tree *us_tree_of(const struct us_file *file)
{
    return &file->current->tree;
}

static inline struct location us_location(const struct us_file *file, struct span span)
{
    return (struct location){ { file->path, us_tree_of(file)->text }, span };
}

/* Whether a name that nothing declares may still be a type that Udon can use. */
static inline bool us_may_lack_types(const struct us_compilation *c)
{
    return c->sources.has_unseen_code || c->has_broken_file || c->resolver.image->is_partial;
}

#endif
