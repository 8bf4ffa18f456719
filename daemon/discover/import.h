/* import.h: brings .NET definitions into a model, together with every type that they mention.
 *
 * A type is declared at once, with its name, category and generic parameters, so that references
 * to it can be made. What it refers to in turn waits in a queue, which keeps recursion shallow.
 */
#ifndef DISCOVER_IMPORT_H
#define DISCOVER_IMPORT_H

#include "catalog/model.h"
#include "discover/assemblies.h"

/* Start one as { assemblies, model }; the two share an arena. */
struct importer {
    struct assemblies *assemblies;
    struct model *model;
    bool is_for_supplement;                 /* types and members get their remarks too */
    VEC(const struct definition *) sources; /* of each type, by model_type.index */
};

/* `guess` is the category of a type that no assembly defines. */
struct model_type *import_type(struct importer *importer, const struct definition *definition,
                               enum category guess);

/* NULL if no assembly defines a public type of that name. */
struct model_type *import_named(struct importer *importer, struct str name);

/* Empties the queue. Every type gets its public members, all of them unexposed. */
enum status import_finish(struct importer *importer, struct error *err);

/* ---- For the parts of the importer ---- */

/* Where a signature stands, which decides what its tokens and generic parameters mean. */
struct import_scope {
    struct importer *importer;
    struct assembly *assembly;
    struct metadata *metadata; /* the assembly's */
    struct model_type *type;
    size_t method_arity;
};

model_generic_parameter_vec import_generic_parameters(const struct import_scope *scope,
                                                      metadata_token owner);
void import_constraints(const struct import_scope *scope, metadata_token owner,
                        const model_generic_parameter_vec *parameters);

/* Each gives NULL for damage, and for what a catalog cannot say, such as a pointer. */
const struct model_ref *import_token(const struct import_scope *scope, metadata_token token,
                                     enum category guess);
const struct model_ref *import_signature_type(const struct import_scope *scope,
                                              struct cursor *signature, bool *is_by_reference);

/* import_remarks.c. The first two serve a catalog too. */
bool import_has_attribute(const struct import_scope *scope, metadata_token owner, const char *name);

/* Of a field or a parameter, as supplement.h spells it; NULL text if it is null or absent. */
struct str import_value(const struct import_scope *scope, metadata_token owner);

/* Adds `flag` if `owner` is obsolete, and `error_flag` too if C# refuses its use. */
void import_obsolete(const struct import_scope *scope, metadata_token owner,
                     struct model_remarks *remarks, unsigned flag, unsigned error_flag);

void import_constants(const struct import_scope *scope, uint32_t type_row);
void import_members(const struct import_scope *scope, uint32_t type_row);
bool has_public_parameterless_constructor(struct metadata *metadata, uint32_t type_row);

#endif
