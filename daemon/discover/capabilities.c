/* capabilities.c: synchronizable types, operators of primitives, and arrays. */
#include "discover/capabilities.h"

#include "catalog/mangle.h"

/* ---- Synchronization ---- */

enum {
    PLAIN = 1 << SYNC_NONE,
    LINEAR = PLAIN | 1 << SYNC_LINEAR,
    SMOOTH = LINEAR | 1 << SYNC_SMOOTH,
};

/* The SDK has this list only as C# source. An array of each can be synchronized too, plainly. */
static const struct {
    const char *name;
    unsigned modes;
} synchronizable[] = {
    { "System.Boolean", PLAIN },       { "System.Byte", SMOOTH },
    { "System.Char", PLAIN },          { "System.Double", SMOOTH },
    { "System.Int16", SMOOTH },        { "System.Int32", SMOOTH },
    { "System.Int64", SMOOTH },        { "System.SByte", SMOOTH },
    { "System.Single", SMOOTH },       { "System.String", PLAIN },
    { "System.UInt16", SMOOTH },       { "System.UInt32", SMOOTH },
    { "System.UInt64", SMOOTH },       { "UnityEngine.Color", LINEAR },
    { "UnityEngine.Color32", LINEAR }, { "UnityEngine.Quaternion", SMOOTH },
    { "UnityEngine.Vector2", SMOOTH }, { "UnityEngine.Vector3", SMOOTH },
    { "UnityEngine.Vector4", PLAIN },  { "VRC.SDKBase.VRCUrl", PLAIN },
};

void add_synchronization(struct importer *importer)
{
    struct model *model = importer->model;
    for (size_t i = 0; i < COUNT_OF(synchronizable); i++) {
        const struct model_type *type = import_named(importer, str_from(synchronizable[i].name));
        if (!type)
            continue;
        struct model_sync single = { &type->ref, synchronizable[i].modes };
        struct model_sync array = { model_array_ref(model, &type->ref, 1), PLAIN };
        vec_push(model->arena, &model->syncs, single);
        vec_push(model->arena, &model->syncs, array);
    }
}

/* ---- Operators of primitives ---- */

enum family { BOOLEAN = 1 << 0, CHARACTER = 1 << 1, INTEGER = 1 << 2, REAL = 1 << 3 };
enum { NUMBER = INTEGER | REAL, ANY = BOOLEAN | CHARACTER | NUMBER };
enum shape { UNARY, BINARY, COMPARISON, SHIFT };

static const struct {
    const char *name;
    enum family family;
} primitives[] = {
    { "System.Boolean", BOOLEAN }, { "System.Char", CHARACTER }, { "System.SByte", INTEGER },
    { "System.Byte", INTEGER },    { "System.Int16", INTEGER },  { "System.UInt16", INTEGER },
    { "System.Int32", INTEGER },   { "System.UInt32", INTEGER }, { "System.Int64", INTEGER },
    { "System.UInt64", INTEGER },  { "System.Single", REAL },    { "System.Double", REAL },
};

/* The same choice as Sobakasu's generator makes, so that the two catalogs agree. The externs that
 * this misses, such as SystemByte.__op_Addition__SystemByte_SystemByte__SystemInt32, stay in the
 * unmodeled list. */
static const struct primitive_operator {
    const char *name;
    enum shape shape;
    unsigned families;
} primitive_operators[] = {
    { "op_Addition", BINARY, NUMBER },
    { "op_Subtraction", BINARY, NUMBER },
    { "op_Multiply", BINARY, NUMBER },
    { "op_Division", BINARY, NUMBER },
    { "op_Modulus", BINARY, NUMBER },
    { "op_UnaryPlus", UNARY, NUMBER },
    { "op_UnaryNegation", UNARY, NUMBER },
    { "op_Equality", COMPARISON, ANY },
    { "op_Inequality", COMPARISON, ANY },
    { "op_LessThan", COMPARISON, NUMBER },
    { "op_LessThanOrEqual", COMPARISON, NUMBER },
    { "op_GreaterThan", COMPARISON, NUMBER },
    { "op_GreaterThanOrEqual", COMPARISON, NUMBER },
    { "op_BitwiseAnd", BINARY, BOOLEAN | INTEGER },
    { "op_BitwiseOr", BINARY, BOOLEAN | INTEGER },
    { "op_ExclusiveOr", BINARY, BOOLEAN | INTEGER },
    { "op_LogicalNot", UNARY, BOOLEAN },
    { "op_OnesComplement", UNARY, INTEGER },
    { "op_LeftShift", SHIFT, INTEGER },
    { "op_RightShift", SHIFT, INTEGER },
};

static void offer_operator(struct model *model, struct model_type *type,
                           const struct primitive_operator *offered)
{
    struct str name = str_from(offered->name);
    for (size_t i = 0; i < type->members.count; i++)
        if (str_eq(type->members.items[i].name, name))
            return; /* Single declares its own comparisons */

    const struct model_type *right =
        offered->shape == SHIFT ? model_find_type(model, STR("System.Int32")) : type;
    const struct model_type *result =
        offered->shape == COMPARISON ? model_find_type(model, STR("System.Boolean")) : type;
    struct model_member member = {
        .kind = MEMBER_OPERATOR, .is_static = true, .name = name, .type = &result->ref
    };
    vec_push(model->arena, &member.parameters, (struct model_parameter){ STR("arg0"), &type->ref });
    if (offered->shape != UNARY)
        vec_push(model->arena, &member.parameters,
                 (struct model_parameter){ STR("arg1"), &right->ref });
    vec_push(model->arena, &type->members, member);
}

void offer_primitive_operators(struct model *model)
{
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        struct model_type *type = model_find_type(model, str_from(primitives[i].name));
        for (size_t j = 0; type->is_exposed && j < COUNT_OF(primitive_operators); j++)
            if (primitive_operators[j].families & primitives[i].family)
                offer_operator(model, type, &primitive_operators[j]);
    }
}

static bool was_offered(const struct model_member *member)
{
    return member->kind == MEMBER_OPERATOR && member->parameters.count &&
           str_is(member->parameters.items[0].name, "arg0");
}

void drop_unexposed_primitive_operators(struct model *model)
{
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        struct model_type *type = model_find_type(model, str_from(primitives[i].name));
        size_t kept = 0;
        for (size_t j = 0; j < type->members.count; j++)
            if (type->members.items[j].is_exposed || !was_offered(&type->members.items[j]))
                type->members.items[kept++] = type->members.items[j];
        type->members.count = kept;
    }
}

/* ---- Arrays ---- */

static bool is_unity_object(const struct model_type *type)
{
    for (size_t depth = 0; type && depth < SUPERTYPE_LIMIT; depth++) {
        if (str_is(type->name, "System.Object"))
            return false;
        if (str_is(type->name, "UnityEngine.Object"))
            return true;
        type = type->base ? type->base->type : NULL;
    }
    return false;
}

/* The node for an operation on arrays of `element`; empty if there is none. */
static struct str find_array_node(struct model *model, const struct udon_names *names,
                                  const struct model_type *element, enum array_operation operation)
{
    struct buf signature = { .arena = model->arena };
    mangle_array_operation(&signature, model_array_ref(model, &element->ref, 1), operation);
    const struct map_entry *node = map_find(&names->nodes, buf_str(&signature));
    if (node)
        return node->key;
    if ((operation == ARRAY_GETTER || operation == ARRAY_SETTER) && is_unity_object(element))
        return find_array_node(model, names, model_find_type(model, STR("System.Object")),
                               operation);
    return STR("");
}

static void add_array(struct model *model, const struct udon_names *names,
                      const struct model_type *element)
{
    struct model_array array = { model_array_ref(model, &element->ref, 1) };
    for (enum array_operation operation = 0; operation < ARRAY_OPERATION_COUNT; operation++) {
        array.signatures[operation] = find_array_node(model, names, element, operation);
        if (!array.signatures[operation].len)
            return;
    }
    vec_push(model->arena, &model->arrays, array);
}

void add_arrays(struct model *model, const struct udon_names *names)
{
    for (size_t i = 0; i < model->types.count; i++)
        if (!model->types.items[i]->generic_parameters.count)
            add_array(model, names, model->types.items[i]);
}
