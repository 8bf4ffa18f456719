/* assemblies.h: a set of .NET assemblies, and the types that they define and refer to. */
#ifndef DISCOVER_ASSEMBLIES_H
#define DISCOVER_ASSEMBLIES_H

#include "base/map.h"
#include "discover/metadata.h"

struct definition {
    struct assembly *assembly; /* NULL for a type that is referred to but defined nowhere */
    struct str expected_in;    /* then, the assembly that should have defined it */
    uint32_t row;
    struct str name; /* A.B.Outer`1+Inner; empty if it has none that a catalog could hold */
    size_t namespace_len;
    struct definition *enclosing;
    struct definition *namesake; /* the next one of this name, in another assembly */
    bool is_public;              /* and so is every type around it */
};

struct assembly {
    const char *path;
    struct str name;
    struct metadata metadata;
    struct definition *definitions; /* by TypeDef row */
    struct definition **references; /* by TypeRef row, filled on demand */
    struct map forwarded;           /* a type's name to an AssemblyRef row, filled on demand */
    bool is_used;                   /* something in the catalog came from it */
};

/* Start one as { arena }. It borrows the paths and bytes that are added. */
struct assemblies {
    struct arena *arena;
    VEC(struct assembly *) list;
    struct map by_name;
    struct map definitions; /* a name to the first of its namesakes */
};

/* A native library is passed over. A failure names the path. */
enum status assemblies_add(struct assemblies *set, const char *path, struct str bytes,
                           struct error *err);

/* Ends the adding. Of two assemblies with one name the newer stays, and nothing afterwards depends
 * on the order in which they came. */
void assemblies_index(struct assemblies *set);

/* Each gives NULL if there is none. */
struct definition *definition_first_public(struct definition *namesakes);
struct definition *assemblies_find_public(const struct assemblies *set, struct str name);

/* What a TypeDef or TypeRef token of `from` stands for, through any forwarders. NULL only if `from`
 * is damaged. */
struct definition *assemblies_resolve(struct assemblies *set, struct assembly *from,
                                      metadata_token token);

/* Fails, naming the file, if anything read so far met damage. */
enum status assemblies_check(const struct assemblies *set, struct error *err);

#endif
