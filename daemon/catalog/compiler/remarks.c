/* remarks.c: the sections that only a supplement fills. */
#include "catalog/compiler/builder.h"

/* An empty string is a value, so only its absence is passed over. */
#define NOTE(b, section, key, text)                                                                \
    do {                                                                                           \
        if ((text).ptr)                                                                            \
            vec_push((b)->arena, &(b)->section, { key, builder_string(b, text) });                 \
    } while (0)

void note_type_remarks(struct builder *b, type_id type, const struct model_remarks *remarks)
{
    NOTE(b, type_warnings, type, remarks->warning);
    NOTE(b, type_docs, type, remarks->doc);
}

void note_member_remarks(struct builder *b, member_id member, const struct model_remarks *remarks)
{
    NOTE(b, member_values, member, remarks->value);
    NOTE(b, member_warnings, member, remarks->warning);
    NOTE(b, member_docs, member, remarks->doc);
}

void note_parameter_remarks(struct builder *b, uint32_t index, const struct model_remarks *remarks)
{
    NOTE(b, parameter_values, index, remarks->value);
    NOTE(b, parameter_docs, index, remarks->doc);
}

static void move_keys(struct image_entry *entries, size_t count, const member_id *new_ids)
{
    for (size_t i = 0; i < count; i++)
        entries[i].key = new_ids[entries[i].key];
    sort_items(entries, count, sizeof *entries, compare_entries);
}

void move_member_remarks(struct builder *b, const member_id *new_ids)
{
    move_keys(b->member_values.items, b->member_values.count, new_ids);
    move_keys(b->member_warnings.items, b->member_warnings.count, new_ids);
    move_keys(b->member_docs.items, b->member_docs.count, new_ids);
}

void build_supplement_indexes(struct builder *b)
{
    for (member_id id = 0; id < b->members.count; id++)
        if (b->members.items[id].flags & MEMBER_IS_EXTENSION)
            vec_push(b->arena, &b->extensions, { b->members.items[id].name, id });
    for (size_t i = 0; i < b->model->slot_types.entries.count; i++) {
        const struct map_entry *slot = &b->model->slot_types.entries.items[i];
        vec_push(b->arena, &b->slot_types,
                 { builder_string(b, slot->key), (uint32_t)slot->number });
    }
    for (size_t i = 0; i < b->model->events.count; i++) {
        string_id name = builder_string(b, b->model->events.items[i].name);
        NOTE(b, events, name, b->model->events.items[i].parameters);
    }
    vec_sort(&b->extensions, compare_entries);
    vec_sort(&b->slot_types, compare_entries);
}
