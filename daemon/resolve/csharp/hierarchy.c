/* hierarchy.c: classifying types, and walking generic supertypes. */
#include "resolve/csharp/hierarchy.h"

#define NULLABLE STR("System.Nullable`1")

bool cs_is_value(const struct resolver *r, type_id type)
{
    if (type == TYPE_BOOL || type_is_numeric(type))
        return true;
    return type != TYPE_VOID && (type_has_category(r, type, CATEGORY_STRUCT) ||
                                 type_has_category(r, type, CATEGORY_ENUM));
}

/* A constraint can say that T is a reference, or name a class. */
static bool is_reference_parameter(const struct resolver *r, const struct declared_type *parameter)
{
    type_id base = parameter->definition.base;
    return (parameter->constraint_flags & CONSTRAINT_REFERENCE_TYPE) ||
           (base != NO_ID && base != TYPE_OBJECT && base != TYPE_SYSTEM_VALUE_TYPE &&
            base != TYPE_SYSTEM_ENUM && cs_is_reference(r, base));
}

bool cs_is_reference(const struct resolver *r, type_id type)
{
    struct type t = type_get(r, type);
    if (t.flags & TYPE_IS_AGGREGATE)
        return false;
    if (t.kind == KIND_NAMED || t.kind == KIND_GENERIC)
        return type != TYPE_VOID && !cs_is_value(r, type);
    if (t.declared)
        return is_reference_parameter(r, t.declared);
    return t.kind == KIND_ARRAY || t.kind == KIND_OPAQUE;
}

bool cs_is_interface(const struct resolver *r, type_id type)
{
    return type_has_category(r, type, CATEGORY_INTERFACE);
}

bool cs_is_static_class(const struct resolver *r, type_id type)
{
    return cs_has_flag(r, type, DEFINITION_IS_ABSTRACT) &&
           cs_has_flag(r, type, DEFINITION_IS_SEALED);
}

bool cs_is_delegate(const struct resolver *r, type_id type)
{
    const struct image_definition *definition = type_definition(r, type);
    return definition && definition->base != NO_ID &&
           str_is(type_get(r, definition->base).name, "System.MulticastDelegate");
}

bool cs_is_delegate_base(const struct resolver *r, type_id type)
{
    return str_is(type_get(r, type).name, "System.Delegate");
}

bool cs_is_native_integer(const struct resolver *r, type_id type)
{
    struct str name = type_get(r, type).name;
    return str_is(name, "System.IntPtr") || str_is(name, "System.UIntPtr");
}

bool cs_are_alike_tuples(const struct resolver *r, type_id a, type_id b)
{
    struct type x = type_get(r, a), y = type_get(r, b);
    return x.kind == KIND_GENERIC && y.kind == KIND_GENERIC && x.element == y.element &&
           str_starts_with(type_get(r, x.element).name, STR("System.ValueTuple`"));
}

bool cs_is_null(const struct resolver *r, type_id type)
{
    return type_get(r, type).kind == KIND_NULL;
}

bool cs_fits_anything(const struct resolver *r, type_id type)
{
    enum type_kind kind = type_get(r, type).kind;
    return kind == KIND_ERROR || kind == KIND_NEVER;
}

bool cs_has_known_supertypes(const struct resolver *r, type_id type)
{
    struct type t = type_get(r, type);
    for (size_t i = 0; i < t.arguments.count; i++)
        if (!cs_has_known_supertypes(r, t.arguments.items[i]))
            return false;
    if (t.element != NO_ID)
        return cs_has_known_supertypes(r, t.element);
    return t.declared ? !t.declared->has_unknown_supertype : !cs_fits_anything(r, type);
}

bool cs_is_type_parameter(const struct resolver *r, type_id type)
{
    return type_get(r, type).kind == KIND_CALLER_PARAMETER;
}

bool cs_has_flag(const struct resolver *r, type_id type, enum definition_flag flag)
{
    const struct image_definition *definition = type_definition(r, type);
    return definition && (definition->flags & flag);
}

type_id cs_enum_underlying(const struct resolver *r, type_id type)
{
    const struct image_definition *definition = type_definition(r, type);
    return definition ? definition->underlying : NO_ID;
}

type_id cs_array_element(const struct resolver *r, type_id type)
{
    struct type t = type_get(r, type);
    return t.kind == KIND_ARRAY ? t.element : NO_ID;
}

type_id cs_innermost_element(const struct resolver *r, type_id type)
{
    while (cs_array_element(r, type) != NO_ID)
        type = cs_array_element(r, type);
    return type;
}

type_id cs_array_interface_element(const struct resolver *r, type_id type)
{
    static const char *const names[] = {
        "IEnumerable`1", "ICollection`1", "IList`1", "IReadOnlyCollection`1", "IReadOnlyList`1",
    };
    struct type t = type_get(r, type);
    if (t.kind != KIND_GENERIC)
        return NO_ID;

    struct str name = type_get(r, t.element).name;
    bool is_listed = str_strip_prefix(&name, STR("System.Collections.Generic.")) &&
                     str_index(name, names, COUNT_OF(names)) >= 0;
    return is_listed ? t.arguments.items[0] : NO_ID;
}

type_id cs_nullable_underlying(const struct resolver *r, type_id type)
{
    struct type t = type_get(r, type);
    bool is_nullable = t.kind == KIND_GENERIC && str_eq(type_get(r, t.element).name, NULLABLE);
    return is_nullable ? t.arguments.items[0] : NO_ID;
}

type_id cs_without_nullable(const struct resolver *r, type_id type)
{
    type_id underlying = cs_nullable_underlying(r, type);
    return underlying == NO_ID ? type : underlying;
}

bool cs_is_plain_value(const struct resolver *r, type_id type)
{
    return cs_is_value(r, type) && cs_nullable_underlying(r, type) == NO_ID;
}

type_id cs_lift(struct resolver *r, type_id type)
{
    type_id nullable = cs_is_plain_value(r, type) ? type_by_runtime_name(r, NULLABLE) : NO_ID;
    return nullable == NO_ID ? type : type_generic(r, nullable, (struct type_list){ &type, 1 });
}

enum variance cs_variance(const struct resolver *r, type_id generic, size_t index)
{
    const struct image_definition *definition = type_definition(r, generic);
    if (!definition || index >= definition->generic_parameters.count)
        return VARIANCE_NONE;
    return generic_parameter_get(r, definition->generic_parameters.first + index)->variance;
}

/* A catalog writes a generic type's mention of itself without arguments: Memory<T> implements
 * IEquatable<Memory>. */
static type_id supertype_for(struct resolver *r, type_id type, type_id declared)
{
    struct type self = type_get(r, type);
    if (self.kind != KIND_GENERIC)
        return declared;

    struct type super = type_get(r, declared);
    if (super.arguments.count == 1 && super.arguments.items[0] == self.element)
        return type_generic(r, super.element, (struct type_list){ &type, 1 });
    return type_substitute(r, declared, self.arguments, (struct type_list){ 0 });
}

static void add_once(struct resolver *r, type_vec *types, type_id type)
{
    if (types->count < SUPERTYPE_LIMIT && !type_is_among(*types, type))
        vec_push(r->arena, types, type);
}

type_vec cs_instances_of(struct resolver *r, type_id type, type_id definition)
{
    type_vec seen = { 0 }, found = { 0 };
    add_once(r, &seen, type);
    for (size_t i = 0; i < seen.count; i++) {
        type_id current = seen.items[i];
        const struct image_definition *record = type_definition(r, current);
        if (!record)
            continue;
        if (current != definition && type_definition_id(r, current) == definition)
            vec_push(r->arena, &found, current);
        if (record->base != NO_ID)
            add_once(r, &seen, supertype_for(r, current, record->base));
        struct type_list interfaces = type_list_get(r, record->interfaces);
        for (size_t j = 0; j < interfaces.count; j++)
            add_once(r, &seen, supertype_for(r, current, interfaces.items[j]));
    }
    return found;
}

bool cs_derives_from(const struct resolver *r, type_id type, type_id base)
{
    if (type == base)
        return false;
    if (base == TYPE_OBJECT)
        return true;
    if (cs_array_element(r, type) != NO_ID)
        return base == TYPE_SYSTEM_ARRAY || type_has_supertype(r, TYPE_SYSTEM_ARRAY, base);
    return type_has_supertype(r, type, base);
}

/* A catalog lists every public member of an exposed type, and nothing of any other. */
static bool lists_all_members(const struct resolver *r, type_id type)
{
    const struct image_definition *definition = type_definition(r, type);
    if (!definition)
        return false;
    return (definition->flags & DEFINITION_IS_COMPLETE) || definition->constants.count ||
           ((definition->flags & DEFINITION_IS_EXPOSED) && !r->image->is_partial);
}

bool cs_is_fully_known(const struct resolver *r, type_id type)
{
    if (cs_array_element(r, type) != NO_ID)
        type = TYPE_SYSTEM_ARRAY;
    if (!cs_has_known_supertypes(r, type) || !lists_all_members(r, type))
        return false;

    bool sees_interfaces = cs_is_interface(r, type) || cs_is_type_parameter(r, type);
    struct type_list supertypes = type_supertypes(r, type);
    for (size_t i = 0; i < supertypes.count; i++) {
        type_id super = supertypes.items[i];
        if (super != TYPE_SYSTEM_VALUE_TYPE && !lists_all_members(r, super) &&
            (sees_interfaces || !cs_is_interface(r, super)))
            return false;
    }
    return true;
}

const char *cs_type_name(const struct resolver *r, type_id type)
{
    return type_text(r, type, STYLE_CSHARP).ptr;
}
