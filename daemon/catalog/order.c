/* order.c: comparisons of records. Each is total on records that a catalog can tell apart. */
#include "catalog/order.h"

#include "catalog/image.h"

/* Ends the comparison if this part of it decides. */
#define DECIDE(comparison)                                                                         \
    do {                                                                                           \
        int order_ = (comparison);                                                                 \
        if (order_)                                                                                \
            return order_;                                                                         \
    } while (0)

/* In UTF-16, U+E000 to U+FFFF (lead bytes EE and EF) follow the supplementary planes (F0 to F4). */
static unsigned utf16_rank(char c)
{
    unsigned byte = (unsigned char)c;
    return byte == 0xEE || byte == 0xEF ? byte + 0x10 : byte;
}

int compare_ordinal(struct str a, struct str b)
{
    size_t len = MIN(a.len, b.len), at = 0;
    while (at + 8 <= len && memcmp(a.ptr + at, b.ptr + at, 8) == 0)
        at += 8;
    while (at < len && a.ptr[at] == b.ptr[at])
        at++;
    if (at == len)
        return COMPARE(a.len, b.len);
    return utf16_rank(a.ptr[at]) < utf16_rank(b.ptr[at]) ? -1 : 1;
}

static int compare_refs(const struct model_ref *a, const struct model_ref *b)
{
    if (a == b)
        return 0;
    DECIDE(COMPARE(a->kind, b->kind));
    if (a->kind == REF_ARRAY)
        DECIDE(compare_refs(a->element, b->element));
    if (a->kind == REF_NAMED || a->kind == REF_GENERIC)
        DECIDE(compare_ordinal(a->type->name, b->type->name));
    for (size_t i = 0; i < a->arguments.count; i++)
        DECIDE(compare_refs(a->arguments.items[i], b->arguments.items[i]));
    return COMPARE(a->number, b->number);
}

static int by_ref(const void *a, const void *b)
{
    return compare_refs(*(const struct model_ref *const *)a, *(const struct model_ref *const *)b);
}

static int by_text(const void *a, const void *b)
{
    return compare_ordinal(*(const struct str *)a, *(const struct str *)b);
}

static int by_constant(const void *left, const void *right)
{
    const struct model_constant *a = left, *b = right;
    return compare_ordinal(a->name, b->name);
}

static int by_array(const void *left, const void *right)
{
    const struct model_array *a = left, *b = right;
    return compare_refs(a->type, b->type);
}

static int by_sync(const void *left, const void *right)
{
    const struct model_sync *a = left, *b = right;
    return compare_refs(a->type, b->type);
}

static int by_type(const void *left, const void *right)
{
    const struct model_type *a = *(struct model_type *const *)left;
    const struct model_type *b = *(struct model_type *const *)right;
    DECIDE(COMPARE(a->remarks.flags & DEFINITION_IS_ADDED, b->remarks.flags & DEFINITION_IS_ADDED));
    DECIDE(compare_ordinal(model_namespace(a), model_namespace(b)));
    DECIDE(COMPARE(b->is_exposed, a->is_exposed));
    DECIDE(COMPARE(a->category, b->category));

    struct str rest_a = model_path(a), rest_b = model_path(b), segment_a, segment_b;
    for (;;) {
        bool a_goes_on = str_cut(rest_a, STR("+"), &segment_a, &rest_a);
        bool b_goes_on = str_cut(rest_b, STR("+"), &segment_b, &rest_b);
        DECIDE(compare_ordinal(segment_a, segment_b));
        if (!a_goes_on || !b_goes_on)
            return COMPARE(a_goes_on, b_goes_on);
    }
}

/* Constructors, instance members, static members, operators. */
static int section_of(const struct model_member *member)
{
    if (member->kind == MEMBER_CONSTRUCTOR)
        return 0;
    return member->kind == MEMBER_OPERATOR ? 3 : 1 + member->is_static;
}

static int compare_passing(const struct model_member *a, const struct model_member *b)
{
    for (size_t i = 0; i < a->parameters.count; i++)
        DECIDE(COMPARE(a->parameters.items[i].passing, b->parameters.items[i].passing));
    return 0;
}

static int by_member(const void *left, const void *right)
{
    const struct model_member *a = left, *b = right;
    DECIDE(COMPARE(b->is_exposed, a->is_exposed));
    DECIDE(section_of(a) - section_of(b));
    DECIDE(COMPARE(a->kind, b->kind));
    DECIDE(compare_ordinal(a->name, b->name));
    DECIDE(COMPARE(a->generic_parameters.count, b->generic_parameters.count));
    for (size_t i = 0; i < MIN(a->parameters.count, b->parameters.count); i++)
        DECIDE(compare_refs(a->parameters.items[i].type, b->parameters.items[i].type));
    DECIDE(COMPARE(a->parameters.count, b->parameters.count));
    if (a->kind != MEMBER_PROPERTY_GETTER && a->kind != MEMBER_PROPERTY_SETTER)
        DECIDE(compare_passing(a, b));
    if (a->type && b->type)
        DECIDE(compare_refs(a->type, b->type));
    DECIDE(compare_ordinal(a->signature, b->signature));
    return compare_passing(a, b);
}

static void sort_constraints(model_generic_parameter_vec *parameters)
{
    for (size_t i = 0; i < parameters->count; i++)
        vec_sort(&parameters->items[i].constraints, by_ref);
}

static void sort_type(struct model_type *type)
{
    sort_constraints(&type->generic_parameters);
    vec_sort(&type->interfaces, by_ref);
    vec_sort(&type->constants, by_constant);
    vec_sort(&type->members, by_member);
    for (size_t i = 0; i < type->members.count; i++)
        sort_constraints(&type->members.items[i].generic_parameters);
}

void model_sort(struct model *model)
{
    vec_sort(&model->types, by_type);
    for (size_t i = 0; i < model->types.count; i++) {
        model->types.items[i]->index = (uint32_t)i;
        sort_type(model->types.items[i]);
    }
    vec_sort(&model->arrays, by_array);
    vec_sort(&model->syncs, by_sync);
    vec_sort(&model->unmodeled, by_text);
}
