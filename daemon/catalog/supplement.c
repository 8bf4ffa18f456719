/* supplement.c: lookups in the sections that only a supplement fills. */
#include "catalog/supplement.h"

static struct stated_value value_in(const struct image *image, const struct image_entry *entries,
                                    uint32_t count, uint32_t key)
{
    struct range rows = image_lookup(entries, count, key);
    if (!rows.count)
        return (struct stated_value){ .text = STR("") };
    return (struct stated_value){ true, image_str(image, entries[rows.first].value) };
}

#define VALUE_IN(image, section, key) value_in(image, (image)->section, (image)->count.section, key)

struct stated_value supplement_default(const struct image *image, uint32_t parameter)
{
    return VALUE_IN(image, parameter_values, parameter);
}

struct stated_value supplement_constant(const struct image *image, member_id member)
{
    return VALUE_IN(image, member_values, member);
}

struct str supplement_member_obsolete(const struct image *image, member_id member)
{
    return VALUE_IN(image, member_warnings, member).text;
}

struct str supplement_type_obsolete(const struct image *image, type_id type)
{
    return VALUE_IN(image, type_warnings, type).text;
}

struct str supplement_member_doc(const struct image *image, member_id member)
{
    return VALUE_IN(image, member_docs, member).text;
}

struct str supplement_type_doc(const struct image *image, type_id type)
{
    return VALUE_IN(image, type_docs, type).text;
}

struct str supplement_parameter_doc(const struct image *image, uint32_t parameter)
{
    return VALUE_IN(image, parameter_docs, parameter).text;
}

struct range supplement_extensions(const struct image *image, string_id name)
{
    return IMAGE_LOOKUP(image, extensions, name);
}

enum slot_verdict supplement_slot_type(const struct image *image, struct str token)
{
    if (!image->count.slot_types)
        return SLOT_UNKNOWN;
    struct range rows = IMAGE_LOOKUP(image, slot_types, image_find_string(image, token));
    return rows.count ? (enum slot_verdict)image->slot_types[rows.first].value : SLOT_REFUSED;
}
