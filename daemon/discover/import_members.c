/* import_members.c: the public members that a type declares, and an enum's constants. */
#include "discover/import.h"

#include "catalog/image.h"

/* Of fields and methods alike, unless the name says otherwise. */
enum member_attribute {
    ACCESS_MASK = 0x07,
    ACCESS_PROTECTED = 0x04,
    ACCESS_PUBLIC = 0x06,
    IS_STATIC = 0x10,
    FIELD_IS_READ_ONLY = 0x20,
    FIELD_IS_LITERAL = 0x40,
    METHOD_IS_FINAL = 0x20,
    METHOD_IS_VIRTUAL = 0x40,
    METHOD_HAS_NEW_SLOT = 0x100,
    METHOD_IS_ABSTRACT = 0x400,
    METHOD_HAS_SPECIAL_NAME = 0x800,
};

enum parameter_attribute { PARAM_IN = 0x01, PARAM_OUT = 0x02, PARAM_OPTIONAL = 0x10 };
enum calling_convention { CONVENTION_GENERIC = 0x10 };
enum accessor_role { ROLE_SETTER = 0x01, ROLE_GETTER = 0x02, ROLE_ADDER = 0x08 };

static bool is_public(uint32_t flags)
{
    return (flags & ACCESS_MASK) == ACCESS_PUBLIC;
}

static void add_member(const struct import_scope *scope, struct model_member member)
{
    vec_push(scope->importer->model->arena, &scope->type->members, member);
}

static void remark_on_obsolete(const struct import_scope *scope, metadata_token token,
                               struct model_member *member)
{
    import_obsolete(scope, token, &member->remarks, MEMBER_IS_OBSOLETE, MEMBER_IS_OBSOLETE_ERROR);
}

/* ---- Methods ---- */

/* A script can call a static one, such as UdonSharpBehaviour.VRCInstantiate. */
static bool is_protected_static(uint32_t flags)
{
    return (flags & (ACCESS_MASK | IS_STATIC)) == (ACCESS_PROTECTED | IS_STATIC);
}

static void remark_on_method(const struct import_scope *scope, uint32_t row,
                             struct model_member *method)
{
    uint32_t flags = metadata_number(scope->metadata, METHOD_FLAGS, row);
    metadata_token token = token_of(TABLE_METHOD, row);
    bool has_slot = flags & METHOD_IS_VIRTUAL;
    bool is_extension =
        method->is_static && method->parameters.count &&
        import_has_attribute(scope, token, "System.Runtime.CompilerServices.ExtensionAttribute");
    method->remarks.flags = (has_slot && !(flags & METHOD_IS_FINAL) ? MEMBER_IS_VIRTUAL : 0) |
                            (has_slot && !(flags & METHOD_HAS_NEW_SLOT) ? MEMBER_IS_OVERRIDE : 0) |
                            (flags & METHOD_IS_ABSTRACT ? MEMBER_IS_ABSTRACT : 0) |
                            (is_extension ? MEMBER_IS_EXTENSION : 0) |
                            (is_protected_static(flags) ? MEMBER_IS_PROTECTED : 0);
    remark_on_obsolete(scope, token, method);
}

/* The signature gave types and which are references. The Param table has the rest. */
static void describe_parameter(const struct import_scope *scope, uint32_t row,
                               struct model_parameter *parameter)
{
    struct metadata *metadata = scope->metadata;
    metadata_token token = token_of(TABLE_PARAM, row);
    parameter->name = metadata_name(metadata, PARAM_NAME, row);
    uint32_t flags = metadata_number(metadata, PARAM_FLAGS, row);
    if (parameter->passing == PASSING_REF) {
        parameter->passing = flags & PARAM_OUT  ? PASSING_OUT
                             : flags & PARAM_IN ? PASSING_IN
                                                : PASSING_REF;
    } else if (parameter->type->kind == REF_ARRAY) {
        parameter->is_params = import_has_attribute(scope, token, "System.ParamArrayAttribute");
    }
    if (scope->importer->is_for_supplement && (flags & PARAM_OPTIONAL))
        parameter->remarks =
            (struct model_remarks){ PARAMETER_IS_OPTIONAL, import_value(scope, token) };
}

static void describe_parameters(const struct import_scope *scope, uint32_t method_row,
                                struct model_member *method)
{
    struct rows rows = metadata_list(scope->metadata, METHOD_PARAMS, method_row);
    rows_foreach(row, rows) {
        uint32_t place = metadata_number(scope->metadata, PARAM_SEQUENCE, row); /* 0: the result */
        if (place >= 1 && place <= method->parameters.count)
            describe_parameter(scope, row, &method->parameters.items[place - 1]);
    }
    for (size_t i = 0; i < method->parameters.count; i++)
        if (!method->parameters.items[i].name.len)
            method->parameters.items[i].name =
                arena_printf(scope->importer->model->arena, "arg%zu", i);
}

/* Signature ::= Convention [Arity] Count Result Parameter*
 * False if the method is not public, or if a catalog cannot describe it. */
static bool read_method(const struct import_scope *type_scope, uint32_t row,
                        struct model_member *method)
{
    struct import_scope scope = *type_scope;
    uint32_t flags = metadata_number(scope.metadata, METHOD_FLAGS, row);
    if (!is_public(flags) && !(scope.importer->is_for_supplement && is_protected_static(flags)))
        return false;
    *method = (struct model_member){ .kind = MEMBER_METHOD,
                                     .is_static = flags & IS_STATIC,
                                     .name = metadata_name(scope.metadata, METHOD_NAME, row) };

    struct cursor signature = metadata_blob(scope.metadata, METHOD_SIGNATURE, row);
    if (cursor_u8(&signature) & CONVENTION_GENERIC) {
        metadata_token token = token_of(TABLE_METHOD, row);
        cursor_compressed(&signature);
        method->generic_parameters = import_generic_parameters(&scope, token);
        scope.method_arity = method->generic_parameters.count;
        import_constraints(&scope, token, &method->generic_parameters);
    }
    uint32_t count = cursor_compressed(&signature);
    bool is_by_reference;
    method->type = import_signature_type(&scope, &signature, &is_by_reference);
    bool is_describable = method->type != NULL;
    if (count > PARAMETER_COUNT_LIMIT)
        return false;

    method->parameters.items =
        arena_array(scope.importer->model->arena, struct model_parameter, count);
    method->parameters.count = method->parameters.capacity = count;
    for (uint32_t i = 0; i < count; i++) {
        struct model_parameter *parameter = &method->parameters.items[i];
        parameter->type = import_signature_type(&scope, &signature, &is_by_reference);
        parameter->passing = is_by_reference ? PASSING_REF : PASSING_VALUE;
        is_describable &= parameter->type != NULL;
    }
    if (is_describable)
        describe_parameters(&scope, row, method);
    if (scope.importer->is_for_supplement)
        remark_on_method(&scope, row, method);
    return is_describable;
}

static void import_method(const struct import_scope *scope, uint32_t row)
{
    struct str name = metadata_name(scope->metadata, METHOD_NAME, row);
    bool is_special = metadata_number(scope->metadata, METHOD_FLAGS, row) & METHOD_HAS_SPECIAL_NAME;
    bool is_constructor = str_is(name, ".ctor");
    bool is_operator = is_special && str_starts_with(name, STR("op_"));
    struct model_member method;
    if ((is_special && !is_constructor && !is_operator) || !read_method(scope, row, &method))
        return;
    if (is_constructor) {
        method.kind = MEMBER_CONSTRUCTOR;
        method.name = STR("new");
        method.type = NULL;
    } else if (is_operator) {
        method.kind = MEMBER_OPERATOR;
    }
    method.is_static |= is_constructor || is_operator;
    add_member(scope, method);
}

bool has_public_parameterless_constructor(struct metadata *metadata, uint32_t type_row)
{
    struct rows methods = metadata_list(metadata, TYPE_DEF_METHODS, type_row);
    rows_foreach(row, methods) {
        if (!is_public(metadata_number(metadata, METHOD_FLAGS, row)) ||
            !str_is(metadata_name(metadata, METHOD_NAME, row), ".ctor"))
            continue;
        struct cursor signature = metadata_blob(metadata, METHOD_SIGNATURE, row);
        cursor_u8(&signature); /* convention */
        if (cursor_compressed(&signature) == 0)
            return true;
    }
    return false;
}

/* ---- Properties and events ---- */

/* A setter or an adder takes the value last; its other parameters are an indexer's. */
static void import_accessor(const struct import_scope *scope, uint32_t semantics_row,
                            metadata_token owner, struct str name)
{
    uint32_t role = metadata_number(scope->metadata, SEMANTICS_ROLE, semantics_row);
    uint32_t method_row = metadata_number(scope->metadata, SEMANTICS_METHOD, semantics_row);
    struct model_member accessor;
    if ((role != ROLE_GETTER && role != ROLE_SETTER && role != ROLE_ADDER) ||
        !read_method(scope, method_row, &accessor))
        return;
    accessor.name = name;
    accessor.kind = role == ROLE_GETTER   ? MEMBER_PROPERTY_GETTER
                    : role == ROLE_SETTER ? MEMBER_PROPERTY_SETTER
                                          : MEMBER_EVENT;
    bool takes_value = role != ROLE_GETTER;
    if (accessor.generic_parameters.count || (takes_value && !accessor.parameters.count) ||
        (role == ROLE_ADDER && accessor.parameters.count > 1)) {
        metadata_damaged(scope->metadata, "an accessor has the wrong parameters");
        return;
    }
    if (takes_value)
        accessor.type = accessor.parameters.items[--accessor.parameters.count].type;
    if (scope->importer->is_for_supplement)
        remark_on_obsolete(scope, owner, &accessor);
    add_member(scope, accessor);
}

/* Properties and events are stored alike: a map from types to lists of them. */
static const struct accessor_owner {
    enum table map, table;
    enum column parent, list, name;
} accessor_owners[] = {
    { TABLE_PROPERTY_MAP, TABLE_PROPERTY, PROPERTY_MAP_PARENT, PROPERTY_MAP_PROPERTIES,
      PROPERTY_NAME },
    { TABLE_EVENT_MAP, TABLE_EVENT, EVENT_MAP_PARENT, EVENT_MAP_EVENTS, EVENT_NAME },
};

static struct rows owners_in(struct metadata *metadata, const struct accessor_owner *kind,
                             uint32_t type_row)
{
    rows_foreach(row, metadata_rows(metadata, kind->map)) /* it need not be sorted */
        if (metadata_number(metadata, kind->parent, row) == type_row)
            return metadata_list(metadata, kind->list, row);
    return (struct rows){ 0 };
}

static void import_accessors(const struct import_scope *scope, const struct accessor_owner *kind,
                             uint32_t type_row)
{
    struct rows owners = owners_in(scope->metadata, kind, type_row);
    rows_foreach(owner, owners) {
        metadata_token token = token_of(kind->table, owner);
        struct rows accessors = metadata_owned_by(scope->metadata, SEMANTICS_OWNER, token);
        rows_foreach(row, accessors)
            import_accessor(scope, row, token, metadata_name(scope->metadata, kind->name, owner));
    }
}

/* ---- Fields ---- */

static const struct model_ref *field_type(const struct import_scope *scope, uint32_t row)
{
    struct cursor signature = metadata_blob(scope->metadata, FIELD_SIGNATURE, row);
    cursor_u8(&signature); /* says "field" */
    bool is_by_reference;
    return import_signature_type(scope, &signature, &is_by_reference);
}

/* Metadata has no literal for a decimal, so its constant is a read-only field with an attribute. */
static void remark_on_field(const struct import_scope *scope, uint32_t row, uint32_t flags,
                            struct model_member *field)
{
    metadata_token token = token_of(TABLE_FIELD, row);
    if (field->is_static)
        field->remarks.value = import_value(scope, token);
    if (field->remarks.value.ptr || (flags & FIELD_IS_LITERAL))
        field->remarks.flags |= MEMBER_IS_CONSTANT;
    remark_on_obsolete(scope, token, field);
}

static void import_field(const struct import_scope *scope, uint32_t row)
{
    uint32_t flags = metadata_number(scope->metadata, FIELD_FLAGS, row);
    const struct model_ref *type = is_public(flags) ? field_type(scope, row) : NULL;
    if (!type)
        return;
    struct model_member field = { .kind = MEMBER_FIELD_GETTER,
                                  .is_static = flags & IS_STATIC,
                                  .name = metadata_name(scope->metadata, FIELD_NAME, row),
                                  .type = type };
    if (scope->importer->is_for_supplement)
        remark_on_field(scope, row, flags, &field);
    add_member(scope, field);
    field.kind = MEMBER_FIELD_SETTER;
    if (!(flags & (FIELD_IS_READ_ONLY | FIELD_IS_LITERAL)))
        add_member(scope, field);
}

static struct str constant_value(const struct import_scope *scope, uint32_t field_row)
{
    struct str value = import_value(scope, token_of(TABLE_FIELD, field_row));
    if (value.len && (ascii_is_digit(value.ptr[0]) || value.ptr[0] == '-'))
        return value;
    metadata_damaged(scope->metadata, "an enum's constant is no integer");
    return STR("0");
}

/* An enum's one instance field has its underlying type; the static ones are its constants. */
void import_constants(const struct import_scope *scope, uint32_t type_row)
{
    struct rows fields = metadata_list(scope->metadata, TYPE_DEF_FIELDS, type_row);
    rows_foreach(row, fields) {
        if (metadata_number(scope->metadata, FIELD_FLAGS, row) & IS_STATIC) {
            struct model_constant constant = { metadata_name(scope->metadata, FIELD_NAME, row),
                                               constant_value(scope, row) };
            vec_push(scope->importer->model->arena, &scope->type->constants, constant);
            continue;
        }
        const struct model_ref *type = field_type(scope, row);
        scope->type->underlying = type ? type->type : NULL;
    }
    if (!scope->type->underlying)
        metadata_damaged(scope->metadata, "an enum has no underlying type");
}

void import_members(const struct import_scope *scope, uint32_t type_row)
{
    struct rows methods = metadata_list(scope->metadata, TYPE_DEF_METHODS, type_row);
    struct rows fields = metadata_list(scope->metadata, TYPE_DEF_FIELDS, type_row);
    rows_foreach(row, methods)
        import_method(scope, row);
    rows_foreach(row, fields)
        import_field(scope, row);
    for (size_t i = 0; i < COUNT_OF(accessor_owners); i++)
        import_accessors(scope, &accessor_owners[i], type_row);
}
