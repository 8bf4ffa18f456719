#include "catalog/model.h"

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
