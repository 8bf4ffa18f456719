/* machine.c: how the machine holds and names each type. */
#include "vm/machine.h"

#include "lang/uasm/slot_types.h"
#include "resolve/type_names.h"

void machine_open(struct machine *m, struct arena *arena, struct resolver *resolver)
{
    static const struct str tokens[] = {
#define X(name, token) STR_INIT(token),
        KNOWN_TYPES(X)
#undef X
    };
    *m = (struct machine){ arena, resolver, .collect_at_bytes = FIRST_COLLECTION_BYTES };
    m->forms = arena_array(arena, uint8_t, resolver->image->count.types);
    for (size_t i = 0; i < KNOWN_COUNT; i++)
        m->known[i] = type_by_token(resolver, tokens[i]);
}

void machine_give_up_type(struct machine *m, enum known_type known)
{
    vec_push(m->arena, &m->taken_over, m->known[known]);
    m->known[known] = NO_ID;
    memset(m->forms, 0, m->resolver->image->count.types);
}

static enum form find_form(const struct machine *m, type_id type)
{
    if (type_is_floating(type))
        return type == TYPE_F32 ? FORM_F32 : FORM_F64;
    if (type_is_primitive(type) || is_enum_type(m, type))
        return FORM_INTEGER;
    for (size_t i = 0; i < KNOWN_PARTS_COUNT; i++) {
        if (type == m->known[i])
            return FORM_PARTS;
    }
    if (type == m->known[KNOWN_DATE_TIME] || type == m->known[KNOWN_TIME_SPAN])
        return FORM_TICKS;
    if (type == m->known[KNOWN_DECIMAL])
        return FORM_DECIMAL;
    return type == m->known[KNOWN_TOKEN] ? FORM_TOKEN : FORM_OBJECT;
}

enum form form_of(const struct machine *m, type_id type)
{
    if (type >= m->resolver->image->count.types)
        return FORM_OBJECT;
    if (m->forms[type] == FORM_NULL && type != TYPE_VOID)
        m->forms[type] = (uint8_t)find_form(m, type);
    return m->forms[type];
}

struct value default_value(const struct machine *m, type_id type)
{
    bool is_reference = form_of(m, type) == FORM_OBJECT && is_reference_type(m, type);
    struct value value;
    memset(&value, 0, sizeof value);
    value.type = is_reference ? TYPE_VOID : type;
    return value;
}

type_id underlying_type(const struct machine *m, type_id type)
{
    if (!is_enum_type(m, type))
        return type;
    const struct image_definition *definition = type_definition(m->resolver, type);
    type_id stated = definition ? definition->underlying : NO_ID;
    return type_is_primitive(stated) && !type_is_floating(stated) ? stated : TYPE_I32;
}

bool type_is_a(const struct machine *m, type_id type, enum known_type known)
{
    type_id super = m->known[known];
    return super != NO_ID && (type == super || type_has_supertype(m->resolver, type, super));
}

bool value_fits(struct machine *m, const struct value *value, type_id type)
{
    if (value->type == type || type == TYPE_OBJECT)
        return true;
    if (value->type == TYPE_VOID)
        return is_reference_type(m, type);
    return uasm_type_is_a(m->resolver, value->type, type);
}

const char *type_name(const struct machine *m, type_id type)
{
    return type == TYPE_VOID ? "null" : type_token(m->resolver, type).ptr;
}

const char *type_short_name(const struct machine *m, type_id type)
{
    const struct image_definition *definition = type_definition(m->resolver, type);
    return definition ? image_str(m->resolver->image, definition->short_name).ptr
                      : type_name(m, type);
}
