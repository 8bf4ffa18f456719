/* supplement.h: what the SDK tells beyond the catalog, whose format cannot grow.
 *
 * A supplement is a second image, and a superset of the catalog's: whatever reads an image reads
 * it too. Types and members that the catalog leaves out are there, marked as added, and the flags
 * of image.h say what is virtual, optional, constant or obsolete.
 *
 * Both images have the same `id` and the same externs under the same ids. Ids of types, members
 * and strings do not carry over, those of the well-known types apart.
 *
 * The lookups here take any image, and find nothing in a catalog's own.
 */
#ifndef CATALOG_SUPPLEMENT_H
#define CATALOG_SUPPLEMENT_H

#include "catalog/image.h"

/* A constant, or the default of a parameter. The declared type says how to read the text:
 *
 *     an integer, a char, an enum    in decimal: -1
 *     bool                           true or false
 *     float, double, decimal         as strtod reads it: 3.1415927, 1e-45, Infinity, NaN
 *     string                         the string itself
 */
struct stated_value {
    bool has_text; /* otherwise it is null, or default(T); or there is no such value at all */
    struct str text;
};

/* Of a parameter with PARAMETER_IS_OPTIONAL, by its index in image->parameters. */
struct stated_value supplement_default(const struct image *image, uint32_t parameter);

/* Of a field's getter with MEMBER_IS_CONSTANT. An enum's are in its definition instead. */
struct stated_value supplement_constant(const struct image *image, member_id member);

/* The message of [Obsolete], which may be empty. */
struct str supplement_member_obsolete(const struct image *image, member_id member);
struct str supplement_type_obsolete(const struct image *image, type_id type);

/* Plain text, paragraphs apart by a line break; empty unless Unity's documentation is at hand. */
struct str supplement_member_doc(const struct image *image, member_id member);
struct str supplement_type_doc(const struct image *image, type_id type);
struct str supplement_parameter_doc(const struct image *image, uint32_t parameter);

/* The extension methods that have a name: rows of image->extensions, whose values are members. */
struct range supplement_extensions(const struct image *image, string_id name);

/* Whether the assembler can make a heap variable of the type that Udon spells so. */
enum slot_verdict { SLOT_UNKNOWN, SLOT_ALLOWED, SLOT_REFUSED };
enum slot_verdict supplement_slot_type(const struct image *image, struct str token);

#endif
