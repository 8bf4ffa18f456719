/* slot_types.c: Udon checks a value's own type when an extern reads it, not its variable's. So a
 * variable of any supertype or interface may hold what an extern wants. */
#include "lang/uasm/slot_types.h"

#include "resolve/type_names.h"

type_id uasm_heap_type(struct resolver *r, struct str token)
{
    /* What `this` stands for until the program is loaded. No catalog lists it. */
    if (str_eq(token, STR("VRCUdonCommonUdonGameObjectComponentHeapReference")))
        return TYPE_OBJECT;
    return type_by_token(r, token);
}

type_id *uasm_symbol_types(struct resolver *r, const struct uasm_program *program)
{
    type_id *types = arena_array(r->arena, type_id, program->symbols.count);
    struct map known = { 0 };
    for (size_t i = 0; i < program->symbols.count; i++) {
        struct str token = uasm_text(program, program->symbols.items[i].type);
        bool is_new;
        struct map_entry *entry = map_insert(r->arena, &known, token, &is_new);
        if (is_new)
            entry->number = token.len ? uasm_heap_type(r, token) : NO_ID;
        types[i] = (type_id)entry->number;
    }
    return types;
}

struct plan uasm_plan_for_extern(struct resolver *r, extern_id id)
{
    const struct image_extern *tie = &r->image->externs[id];
    type_id owner = r->image->members[tie->member].owner;
    if (tie->member == type_array_intrinsic(r, owner, ARRAY_LENGTH))
        owner = TYPE_SYSTEM_ARRAY;
    const struct image_definition *definition = type_definition(r, owner);
    bool is_wider =
        definition && !definition->generic_parameters.count && uasm_type_is_a(r, tie->host, owner);
    return plan_for_member(r, tie->member, is_wider ? owner : tie->host, (struct type_list){ 0 });
}

/* Tokens, because UnityEngineTexture2DArray names both a class and an array. */
static bool is_spelled_alike(const struct resolver *r, type_id a, type_id b)
{
    return a == b || str_eq(type_token(r, a), type_token(r, b));
}

type_id uasm_array_element(struct resolver *r, type_id type)
{
    struct type record = type_get(r, type);
    if (record.kind == KIND_ARRAY)
        return record.element;
    struct str token = type_token(r, type);
    return str_strip_suffix(&token, STR("Array")) ? type_by_token(r, token) : NO_ID;
}

static bool are_references(const struct resolver *r, type_id a, type_id b)
{
    return type_shape(r, a) == SHAPE_REFERENCE && type_shape(r, b) == SHAPE_REFERENCE;
}

bool uasm_type_is_a(struct resolver *r, type_id from, type_id to)
{
    if (to == TYPE_OBJECT || is_spelled_alike(r, from, to) || type_has_supertype(r, from, to))
        return true;
    type_id element = uasm_array_element(r, from);
    if (element == NO_ID)
        return false;
    if (to == TYPE_SYSTEM_ARRAY || type_has_supertype(r, TYPE_SYSTEM_ARRAY, to))
        return true;
    type_id wanted = uasm_array_element(r, to);
    return wanted != NO_ID && are_references(r, element, wanted) &&
           uasm_type_is_a(r, element, wanted);
}

/* An interface, a type parameter, or a type whose supertypes the catalog does not give in full. */
static bool is_open_ended(const struct resolver *r, type_id type)
{
    if (type < TYPE_DECIMAL || type_get(r, type).kind == KIND_ARRAY)
        return false;
    const struct image_definition *definition = type_definition(r, type);
    if (!definition || type_get(r, type).kind == KIND_GENERIC)
        return true;
    return definition->category == CATEGORY_INTERFACE;
}

bool uasm_types_overlap(struct resolver *r, type_id a, type_id b)
{
    if (a == b || uasm_type_is_a(r, a, b) || uasm_type_is_a(r, b, a))
        return true;
    if (type_get(r, a).kind == KIND_ARRAY && type_get(r, b).kind == KIND_ARRAY)
        return uasm_types_overlap(r, type_get(r, a).element, type_get(r, b).element);
    if (!is_open_ended(r, a) && !is_open_ended(r, b))
        return false;

    /* Nothing derives from a value type, so it has only the interfaces that the catalog lists. */
    bool are_plain = type_get(r, a).kind == KIND_NAMED && type_get(r, b).kind == KIND_NAMED &&
                     type_definition(r, a) && type_definition(r, b);
    return !are_plain || r->image->is_partial || are_references(r, a, b);
}
