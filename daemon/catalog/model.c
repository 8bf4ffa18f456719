/* model.c: adding to a model and finding things in it. */
#include "catalog/model.h"

#include <assert.h>

struct model_type *model_add_type(struct model *model, struct str name, size_t namespace_len)
{
    bool added;
    struct map_entry *entry = map_insert(model->arena, &model->types_by_name, name, &added);
    if (!added)
        return NULL;
    struct model_type *type = arena_new(model->arena, struct model_type);
    type->name = name;
    type->namespace_len = namespace_len;
    type->index = (uint32_t)model->types.count;
    type->ref = (struct model_ref){ .kind = REF_NAMED, .type = type };
    entry->pointer = type;
    vec_push(model->arena, &model->types, type);
    return type;
}

struct model_type *model_find_type(const struct model *model, struct str name)
{
    return map_get(&model->types_by_name, name);
}

/* A reference's parts are shared already, so their addresses identify it. */
static const struct model_ref *share_ref(struct model *model, struct model_ref ref)
{
    uintptr_t words[4 + PARAMETER_COUNT_LIMIT];
    size_t count = 0;
    words[count++] = ref.kind;
    words[count++] = ref.number;
    words[count++] = (uintptr_t)ref.type;
    words[count++] = (uintptr_t)ref.element;
    assert(ref.arguments.count <= PARAMETER_COUNT_LIMIT);
    for (size_t i = 0; i < ref.arguments.count; i++)
        words[count++] = (uintptr_t)ref.arguments.items[i];

    struct str key = { (const char *)words, count * sizeof *words };
    struct model_ref *shared = map_get(&model->shared_refs, key);
    if (!shared) {
        shared = arena_copy(model->arena, &ref, sizeof ref);
        map_put(model->arena, &model->shared_refs, arena_str(model->arena, key), shared);
    }
    return shared;
}

const struct model_ref *model_array_ref(struct model *model, const struct model_ref *element,
                                        uint32_t rank)
{
    return share_ref(model,
                     (struct model_ref){ .kind = REF_ARRAY, .number = rank, .element = element });
}

const struct model_ref *model_parameter_ref(struct model *model, enum ref_kind kind, uint32_t index)
{
    return share_ref(model, (struct model_ref){ .kind = kind, .number = index });
}

const struct model_ref *model_generic_ref(struct model *model, struct model_type *definition,
                                          model_ref_vec arguments)
{
    return share_ref(model, (struct model_ref){
                                .kind = REF_GENERIC, .type = definition, .arguments = arguments });
}

const struct model_ref *model_base(const struct model *model, const struct model_type *type)
{
    if (type->base || (type->category != CATEGORY_STRUCT && type->category != CATEGORY_ENUM))
        return type->base;
    const struct model_type *base = model_find_type(
        model, type->category == CATEGORY_ENUM ? STR("System.Enum") : STR("System.ValueType"));
    return base ? &base->ref : NULL;
}

void put_source_name(struct buf *out, struct str runtime_name)
{
    bool is_in_arity = false;
    for (size_t i = 0; i < runtime_name.len; i++) {
        char c = runtime_name.ptr[i];
        is_in_arity = c == '`' || (is_in_arity && ascii_is_digit(c));
        if (!is_in_arity)
            buf_putc(out, (char)(c == '+' ? '.' : c));
    }
}

struct str with_dots(struct arena *arena, struct str name)
{
    struct buf dotted = { .arena = arena };
    struct str part;
    while (str_cut(name, STR("::"), &part, &name)) {
        buf_append(&dotted, part);
        buf_putc(&dotted, '.');
    }
    buf_append(&dotted, part);
    return buf_str(&dotted);
}
