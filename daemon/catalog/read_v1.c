/* read_v1.c: format 1, in both its dialects, a function for each kind of record.
 *
 * The format repeats an inherited member on every host; the model has it once, where it is
 * declared. What the format leaves out, such as nesting, is recovered where the rest shows it.
 */
#include "catalog/mangle.h"
#include "catalog/reader.h"
#include "protocol/json.h"

#include <stdlib.h>

#define TAKE_WORD(record, key, words) take_word(record, key, words, COUNT_OF(words))

static int take_word(struct record *record, const char *key, const char *const *words, size_t count)
{
    struct node node = take_required(record, key);
    return read_word(record->reader, &node, words, count);
}

/* A string that is there for display only. */
static void skip_string(struct record *record, const char *key)
{
    struct node node = take(record, key);
    read_string(record->reader, &node);
}

static const struct model_ref *read_ref(struct reader *r, const struct node *node);

static const struct model_ref *take_ref(struct record *record, const char *key)
{
    struct node node = take_required(record, key);
    return read_ref(record->reader, &node);
}

static struct model_type *take_named(struct record *record, const char *key)
{
    const struct model_ref *ref = take_ref(record, key);
    if (ref->kind == REF_NAMED)
        return ref->type;
    violate(record->reader, GRADE_FAULT, record->node, "\"%s\" must be a named type", key);
    return &record->reader->stand_in;
}

/* Sobakasu ignored the scope, so a parameter is the method's unless its type has such a one. */
static const struct model_ref *read_parameter_ref(struct record *record)
{
    struct reader *r = record->reader;
    struct node scope = take(record, "scope"), ordinal = take(record, "ordinal");
    uint32_t number = read_number(r, &ordinal, 0, UINT32_MAX);
    if (str_is(read_string(r, &scope), "Type") && r->owner &&
        number < r->owner->generic_parameters.count)
        return model_parameter_ref(r->model, REF_TYPE_PARAMETER, number);
    return make_parameter_ref(r, &ordinal, REF_METHOD_PARAMETER);
}

static const struct model_ref *read_ref_fields(struct record *record)
{
    static const char *const kinds[] = { [REF_NAMED] = "Named",
                                         [REF_ARRAY] = "Array",
                                         [REF_METHOD_PARAMETER] = "GenericParameter",
                                         [REF_GENERIC] = "ConstructedGeneric" };
    struct reader *r = record->reader;
    int kind = TAKE_WORD(record, "kind", kinds);
    if (kind == REF_NAMED) {
        struct node name = take_required(record, "runtimeName");
        return &find_type(r, &name)->ref;
    }
    if (kind == REF_ARRAY)
        return model_array_ref(r->model, take_ref(record, "element"), 1);
    if (kind == REF_METHOD_PARAMETER)
        return read_parameter_ref(record);
    if (kind != REF_GENERIC)
        return &r->stand_in.ref;
    struct model_type *definition = take_named(record, "definition");
    struct node arguments = take_list(record, "arguments");
    return make_generic_ref(r, record->node, definition, read_refs(r, &arguments, read_ref));
}

static const struct model_ref *read_ref(struct reader *r, const struct node *node)
{
    struct record record;
    if (!record_open(&record, r, node) || !enter_ref(r, node))
        return &r->stand_in.ref;
    const struct model_ref *ref = read_ref_fields(&record);
    record_close(&record);
    leave_ref(r);
    return ref;
}

static void name_type_parameters(struct reader *r, struct model_type *type, size_t arity)
{
    type->generic_parameters = blank_generic_parameters(r, arity);
    for (size_t i = 0; i < arity; i++)
        type->generic_parameters.items[i].name =
            arity == 1 ? STR("T") : arena_printf(r->arena, "T%zu", i + 1);
}

static void declare(struct reader *r, const struct node *node)
{
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct str name = take_text(&record, "runtimeName", GRADE_FAULT);
    struct model_type *type = name.len ? reader_add_type(r, node, name, 0) : &r->stand_in;
    if (type == &r->stand_in)
        return;
    struct node arity = take(&record, "genericArity");
    name_type_parameters(r, type, read_number(r, &arity, 0, PARAMETER_COUNT_LIMIT));
    type->is_exposed = true;
}

/* The early dialect lists names that have no record; the late one, some that have. */
static void declare_unexposed(struct reader *r, const struct node *node)
{
    struct str name = read_string(r, node);
    key_start(r, 'u', NULL);
    buf_append(&r->key, name);
    if (!name.len || !key_is_new(r)) {
        violate(r, GRADE_RULE, node, "\"%s\" is empty or listed twice", name.ptr);
        return;
    }
    struct model_type *type = model_find_type(r->model, name);
    if (type) {
        type->is_exposed = false;
        return;
    }
    size_t arity = 0;
    for (const char *at = name.ptr; (at = strchr(at, '`')); at++)
        arity += MIN(strtoul(at + 1, NULL, 10), PARAMETER_COUNT_LIMIT);
    name_type_parameters(r, reader_add_type(r, node, name, 0), MIN(arity, PARAMETER_COUNT_LIMIT));
}

static bool has_supertype(const struct model_type *type, const struct model_ref *supertype)
{
    for (size_t i = 0; i < type->interfaces.count; i++)
        if (type->interfaces.items[i] == supertype)
            return true;
    return false;
}

static void take_enum(struct record *type)
{
    struct node node = take_required(type, "enum");
    struct record record;
    if (!record_open(&record, type->reader, &node))
        return;
    read_enum(&record, &node, take_named(&record, "underlyingType")->name);
    record_close(&record);
}

/* The format calls an interface a Reference, but only an interface does not derive from Object. */
static enum category category_of_reference(const struct reader *r, const struct model_type *type)
{
    const struct model_type *object = model_find_type(r->model, STR("System.Object"));
    bool is_class = !object || type == object || type->has_parameterless_constructor ||
                    has_supertype(type, &object->ref);
    return is_class ? CATEGORY_CLASS : CATEGORY_INTERFACE;
}

static void read_type(struct reader *r, struct model_type *type)
{
    enum { VOID_SHAPE, VALUE_SHAPE, REFERENCE_SHAPE, ENUM_SHAPE };
    static const char *const shapes[] = { "Void", "Value", "Reference", "Enum" };
    struct record record;
    record_open(&record, r, r->type_nodes.items[type->index]);
    r->owner = type;
    take(&record, "runtimeName"); /* both were read when the type was declared */
    take(&record, "genericArity");
    type->has_parameterless_constructor =
        take_flag(&record, "satisfiesDefaultConstructorConstraint");
    struct node supertypes = take_list(&record, "supertypes");
    node_foreach(node, &supertypes) {
        const struct model_ref *supertype = read_ref(r, &node);
        if (check_supertype(r, &node, supertype) && type->interfaces.count <= SUPERTYPE_LIMIT &&
            !has_supertype(type, supertype))
            vec_push(r->arena, &type->interfaces, supertype);
    }
    int shape = TAKE_WORD(&record, "shape", shapes);
    if (shape == VOID_SHAPE || shape == VALUE_SHAPE)
        type->category = CATEGORY_STRUCT;
    else if (shape == REFERENCE_SHAPE)
        type->category = category_of_reference(r, type);
    else if (shape == ENUM_SHAPE)
        type->category = CATEGORY_ENUM;
    if (type->category == CATEGORY_ENUM)
        take_enum(&record);
    record_close(&record);
    r->owner = NULL;
}

static struct model_generic_parameter read_generic_parameter(struct reader *r,
                                                             const struct node *node)
{
    static const char *const flags[] = { "referenceTypeConstraint",
                                         "nonNullableValueTypeConstraint",
                                         "defaultConstructorConstraint" };
    struct model_generic_parameter parameter = { STR("") };
    struct record record;
    if (!record_open(&record, r, node))
        return parameter;
    parameter.name = take_text(&record, "name", GRADE_FAULT);
    for (unsigned bit = 0; bit < COUNT_OF(flags); bit++)
        parameter.constraint_flags |= (unsigned)take_flag(&record, flags[bit]) << bit;
    struct node constraints = take_list(&record, "typeConstraints");
    parameter.constraints = read_refs(r, &constraints, read_ref);
    record_close(&record);
    return parameter;
}

/* Adds a declared parameter to the member, or the name of a type argument to `declared_order`. */
static void read_abi_parameter(struct reader *r, const struct node *node,
                               struct model_member *member, str_vec *declared_order)
{
    enum { TYPE_ARGUMENT = PASSING_REF + 1 };
    static const char *const modes[] = { "Normal", "In", "Out", "Ref", "GenericTypeArgument" };
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct node name = take(&record, "name");
    struct model_parameter parameter = { read_string(r, &name), take_ref(&record, "type") };
    int mode = TAKE_WORD(&record, "passingMode", modes);
    record_close(&record);
    parameter.passing = mode < 0 || mode == TYPE_ARGUMENT ? PASSING_VALUE : (enum passing)mode;
    if (mode == TYPE_ARGUMENT)
        vec_push(r->arena, declared_order, parameter.name);
    else
        vec_push(r->arena, &member->parameters, parameter);
}

/* The list is sorted by name, while ordinals count in the order of the type arguments. */
static void restore_declared_order(struct reader *r, const struct node *at,
                                   model_generic_parameter_vec parameters, str_vec order)
{
    for (size_t i = 0; i < parameters.count && parameters.count > 1; i++) {
        size_t found = i < order.count ? i : parameters.count;
        while (found < parameters.count && !str_eq(parameters.items[found].name, order.items[i]))
            found++;
        if (found == parameters.count) {
            violate(r, GRADE_FAULT, at, "each generic parameter needs its GenericTypeArgument");
            return;
        }
        struct model_generic_parameter moved = parameters.items[found];
        parameters.items[found] = parameters.items[i];
        parameters.items[i] = moved;
    }
}

static void take_types_of(struct record *record, struct model_member *member)
{
    struct reader *r = record->reader;
    struct node generics = take_list(record, "genericParameters");
    r->method_arity = parameter_count(r, &generics);
    member->generic_parameters = blank_generic_parameters(r, r->method_arity);
    for (size_t i = 0; i < r->method_arity; i++) {
        struct node node = element_of(&generics, i);
        member->generic_parameters.items[i] = read_generic_parameter(r, &node);
    }
    str_vec declared_order = { 0 };
    struct node parameters = take_list(record, "abiParameters");
    for (size_t i = 0, count = parameter_count(r, &parameters); i < count; i++) {
        struct node node = element_of(&parameters, i);
        read_abi_parameter(r, &node, member, &declared_order);
    }
    restore_declared_order(r, &generics, member->generic_parameters, declared_order);
    member->type = take_ref(record, "abiReturnType");
    r->method_arity = 0;
}

/* From what Udon is passed and returns to what the member declares. */
static void adapt_to_kind(struct reader *r, const struct node *at, struct model_member *member)
{
    member->is_static |= member->kind == MEMBER_CONSTRUCTOR || member->kind == MEMBER_OPERATOR;
    if (member->kind == MEMBER_CONSTRUCTOR) {
        member->name = STR("new");
        member->type = NULL;
    }
    if (member->is_name_only || (!is_setter_kind(member->kind) && member->kind != MEMBER_OPERATOR))
        return;
    if (!member->parameters.count) {
        violate(r, GRADE_FAULT, at, "a setter or an operator needs a parameter");
    } else if (is_setter_kind(member->kind)) {
        member->type = member->parameters.items[--member->parameters.count].type;
        if (!str_ends_with(member->signature, STR("__SystemVoid")))
            member->kind = MEMBER_FIELD_SETTER;
    }
}

static bool is_hosted_on_owner(struct reader *r, struct str signature)
{
    r->key.len = 0;
    mangle_host(&r->key, r->owner->name);
    buf_putc(&r->key, '.');
    return str_starts_with(signature, buf_str(&r->key));
}

/* If two copies of a member differ in signature, it keeps its owner's, and the other stays known.
 */
static void merge_copy(struct reader *r, struct model_member *kept, struct str signature)
{
    if (str_eq(kept->signature, signature))
        return;
    int order = is_hosted_on_owner(r, kept->signature) - is_hosted_on_owner(r, signature);
    bool keeps = order ? order > 0 : str_compare(kept->signature, signature) < 0;
    vec_push(r->arena, &r->model->unmodeled, keeps ? signature : kept->signature);
    if (!keeps)
        kept->signature = signature;
}

static void read_member(struct reader *r, const struct node *node)
{
    static const char *const kinds[] = { [MEMBER_CONSTRUCTOR] = "Constructor",
                                         [MEMBER_METHOD] = "Method",
                                         [MEMBER_PROPERTY_GETTER] = "Getter",
                                         [MEMBER_PROPERTY_SETTER] = "Setter",
                                         [MEMBER_OPERATOR] = "Operator" };
    struct record record;
    if (!record_open(&record, r, node))
        return;
    r->owner = take_named(&record, "hostType");
    /* Lookup finds nothing on a constructed generic base, so its members stay with the host. */
    struct node declaring_node = take(&record, "clrDeclaringType");
    const struct model_ref *declaring = read_ref(r, &declaring_node);
    if (declaring->kind == REF_NAMED && has_supertype(r->owner, declaring))
        r->owner = declaring->type;

    struct model_member member = { .is_exposed = true };
    member.name = take_text(&record, "name", GRADE_FAULT);
    int kind = TAKE_WORD(&record, "kind", kinds);
    member.kind = kind < 0 ? MEMBER_METHOD : (enum member_kind)kind;
    skip_string(&record, "origin");
    member.is_static = take_flag(&record, "isStatic");
    skip_string(&record, "clrSignature");
    member.signature = take_text(&record, "externSignature", GRADE_FAULT);
    take_types_of(&record, &member);
    record_close(&record);
    if (member.generic_parameters.count && member.kind != MEMBER_METHOD)
        violate(r, GRADE_FAULT, node, "only a method has generic parameters");

    adapt_to_kind(r, node, &member);
    struct model_member *copy = add_member(r, &member);
    if (copy)
        merge_copy(r, copy, member.signature);
    r->owner = NULL;
}

static void read_unexposed_member(struct reader *r, const struct node *node)
{
    enum { STATIC_METHOD = MEMBER_OPERATOR };
    static const char *const kinds[] = { "Constructor",    "InstanceMethod",
                                         "PropertyGetter", "PropertySetter",
                                         "FieldGetter",    "FieldSetter",
                                         "Event",          [STATIC_METHOD] = "StaticMethod" };
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct node host = take_required(&record, "hostType");
    r->owner = find_type(r, &host);
    struct model_member member = { MEMBER_METHOD, .is_name_only = true };
    member.name = take_text(&record, "name", GRADE_FAULT);
    int kind = TAKE_WORD(&record, "kind", kinds);
    skip_string(&record, "externSignature");
    record_close(&record);

    member.is_static = kind == STATIC_METHOD;
    if (kind >= 0 && (kind != STATIC_METHOD || str_starts_with(member.name, STR("op_"))))
        member.kind = (enum member_kind)kind;
    adapt_to_kind(r, node, &member);
    add_member(r, &member);
    r->owner = NULL;
}

static void read_array(struct reader *r, const struct node *node)
{
    static const char *const keys[] = { "constructorSignature", "getterSignature",
                                        "setterSignature", "lengthSignature" };
    struct record record;
    if (!record_open(&record, r, node))
        return;
    struct model_array array = { take_ref(&record, "arrayType") };
    const struct model_type *index = take_named(&record, "indexType");
    if (index != &r->stand_in && !str_is(index->name, "System.Int32"))
        violate(r, GRADE_FAULT, node, "the index type must be System.Int32");
    for (size_t op = 0; op < ARRAY_OPERATION_COUNT; op++)
        array.signatures[op] = take_text(&record, keys[op], GRADE_FAULT);
    record_close(&record);
    add_array(r, node, array);
}

static void take_each(struct record *record, const char *key,
                      void (*read)(struct reader *r, const struct node *node))
{
    struct node list = take_list(record, key);
    node_foreach(node, &list)
        read(record->reader, &node);
}

/* The format writes A.Outer+Inner as A.Outer.Inner. The path starts at the first part that ends
 * the name of a type or has an arity. */
static void restore_nesting(struct reader *r, struct model_type *type)
{
    struct str dotted = type->name;
    char *name = arena_copy(r->arena, dotted.ptr, dotted.len + 1);
    bool is_in_path = false;
    for (size_t i = 0; i < dotted.len; i++) {
        is_in_path |= name[i] == '`' || name[i] == '+' ||
                      (name[i] == '.' && model_find_type(r->model, str_slice(dotted, 0, i)));
        if (name[i] == '.' && is_in_path)
            name[i] = '+';
        else if (name[i] == '.')
            type->namespace_len = i;
    }
    bool added;
    struct map_entry *entry =
        map_insert(r->arena, &r->model->types_by_name, (struct str){ name, dotted.len }, &added);
    if (added) {
        entry->pointer = type;
        type->name = entry->key;
    }
}

void read_format_1(struct record *root)
{
    struct reader *r = root->reader;
    if (json_object_get(root->node->json, "namespaces")) {
        violate(r, GRADE_FAULT, root->node, "format 1 has no \"namespaces\"; is this format 2?");
        return;
    }
    take_each(root, "types", declare);
    size_t described_count = r->model->types.count;
    take_each(root, "unexposedClrTypeNames", declare_unexposed);
    for (size_t i = 0; i < described_count; i++)
        read_type(r, r->model->types.items[i]);
    check_types(r);

    struct node unmatched = take_list(root, "unmatchedUdonSignatures");
    read_unmodeled(r, &unmatched);
    take_each(root, "members", read_member);
    take_each(root, "unexposedMembers", read_unexposed_member);
    struct node node = take(root, "capabilities");
    struct record capabilities;
    if (record_open(&capabilities, r, &node)) {
        take_each(&capabilities, "arrays", read_array);
        record_close(&capabilities);
    }
    for (size_t i = 0; i < r->model->types.count; i++)
        restore_nesting(r, r->model->types.items[i]);
}
