/* data_containers.c: DataList and DataDictionary. A failed look-up gives an error token. */
#include "vm/builtins/builtins.h"
#include "vm/values/compare.h"
#include "vm/values/tokens.h"

enum { CLONE_DEPTH_LIMIT = 256 };

static bool construct(const struct call *call)
{
    bool is_list = result_type(call) == call->m->known[KNOWN_LIST];
    if (!new_growing(call->m, is_list ? OBJECT_LIST : OBJECT_TABLE, result_type(call),
                     call->result) ||
        (call->count == 2 && !require_object(call, 0)))
        return false;
    for (size_t i = 0; call->count == 2 && i < call->v[0]->object->length; i++) {
        if (!list_append(call->m, call->result->object, call->v[0]->object->items[i]))
            return false;
    }
    return true;
}

static bool get_count(const struct call *call)
{
    return give(call, (int64_t)container_count(call->v[0]->object));
}

static struct value *item_at(const struct call *call)
{
    const struct object *container = call->v[0]->object;
    if (container->kind == OBJECT_TABLE)
        return table_find(call->m, container, call->v[1]);
    return (uint64_t)call->v[1]->integer < container->length
               ? &container->items[call->v[1]->integer]
               : NULL;
}

/* The indexer, or TryGetValue with or without a TokenType. */
static bool look_up(const struct call *call)
{
    struct machine *m = call->m;
    const struct value *item = item_at(call), *wanted = enum_input(call);
    bool is_indexer = is_called(call, "get_Item"),
         is_list = call->v[0]->object->kind == OBJECT_LIST;
    struct value *out = is_indexer ? call->result : call->v[call->count - 2];
    if (!item)
        return token_fail(m, is_list ? DATA_INDEX_OUT_OF_RANGE : DATA_KEY_DOES_NOT_EXIST, STR(""),
                          out);
    if (wanted && wanted->integer != item->token_type)
        return token_fail(m, DATA_TYPE_MISMATCH,
                          arena_printf(&m->spare, "Expected TokenType %s but found %s instead",
                                       token_type_name(wanted->integer),
                                       token_type_name(item->token_type)),
                          out);
    *out = *item;
    return is_indexer || give(call, true);
}

static bool clone_container(struct machine *m, const struct value *original, int depth_left,
                            bool is_deep, struct value *out)
{
    const struct object *from = original->object;
    size_t width = from->kind == OBJECT_TABLE ? 2 : 1;
    if (!depth_left)
        return stop(m, "Containers nest more than %d deep, or hold themselves", CLONE_DEPTH_LIMIT);
    if (!new_growing(m, from->kind, original->type, out))
        return false;
    for (size_t i = 0; i < from->length; i += width) {
        struct value item = from->items[i + width - 1], content = token_content(m, &item), copy;
        bool is_nested = item.token_type == TOKEN_LIST || item.token_type == TOKEN_DICTIONARY;
        if (item.type == TYPE_VOID)
            continue;
        if (is_deep && is_nested &&
            !(clone_container(m, &content, depth_left - 1, true, &copy) &&
              token_wrap(m, &copy, &item)))
            return false;
        if (!(width == 2 ? table_put(m, out->object, from->items[i], item)
                         : list_append(m, out->object, item)))
            return false;
    }
    return true;
}

static bool copy(const struct call *call)
{
    return clone_container(call->m, call->v[0], CLONE_DEPTH_LIMIT, is_called(call, "DeepClone"),
                           call->result);
}

/* `added` may be the list itself. */
static bool splice(struct machine *m, struct object *list, struct stretch part,
                   const struct value *added, size_t count)
{
    size_t tail = list->length - part.end;
    if (count && added == list->items)
        added = arena_copy(&m->spare, added, count * sizeof *added);
    if (!count && part.start == part.end)
        return true;
    if (!object_reserve(m, list, part.start + count + tail))
        return false;
    memmove(list->items + part.start + count, list->items + part.end, tail * sizeof *list->items);
    if (count)
        memcpy(list->items + part.start, added, count * sizeof *added);
    list->length = (uint32_t)(part.start + count + tail);
    return true;
}

/* Add, Insert, AddRange or InsertRange. */
static bool insert(const struct call *call)
{
    struct object *list = call->v[0]->object;
    const struct value *added = call->v[call->count - 1];
    size_t at = call->count == 3 ? (size_t)call->v[1]->integer : list->length;
    bool is_range = added->type != call->m->known[KNOWN_TOKEN];
    return require_object(call, call->count - 1) &&
           (call->count == 2 || require_up_to(call, 1, list->length)) &&
           splice(call->m, list, (struct stretch){ at, at },
                  is_range ? added->object->items : added, is_range ? added->object->length : 1);
}

static bool set_item(const struct call *call)
{
    struct value *item = item_at(call);
    if (!item)
        return halt_on_range(call, 1);
    *item = *call->v[2];
    return is_called(call, "set_Item") || give(call, true);
}

/* RemoveAt, RemoveRange or Clear. */
static bool remove_part(const struct call *call)
{
    struct stretch part;
    if (!stretch_of(call, 1, call->v[0]->object->length, &part))
        return false;
    if (is_called(call, "RemoveAt") && !item_at(call))
        return halt_on_range(call, 1);
    part.end = is_called(call, "RemoveAt") ? part.start + 1 : part.end;
    return splice(call->m, call->v[0]->object, part, NULL, 0);
}

static bool remove_equal(const struct call *call)
{
    struct object *list = call->v[0]->object;
    bool removes_all = is_called(call, "RemoveAll");
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->length; i++) {
        if ((kept < i && !removes_all) || !values_equal(call->m, &list->items[i], call->v[1]))
            list->items[kept++] = list->items[i];
    }
    give(call, kept < list->length);
    list->length = kept;
    return true;
}

/* GetRange or ToArray. */
static bool copy_part(const struct call *call)
{
    const struct object *list = call->v[0]->object;
    struct stretch part;
    if (!stretch_of(call, 1, list->length, &part))
        return false;
    size_t count = part.end - part.start;
    if (is_called(call, "GetRange"))
        return new_growing(call->m, OBJECT_LIST, result_type(call), call->result) &&
               (!count || (object_resize(call->m, call->result->object, count) &&
                           splice(call->m, call->result->object, (struct stretch){ 0 },
                                  list->items + part.start, count)));
    if (!new_array(call->m, result_type(call), count, call->result))
        return false;
    for (size_t i = 0; i < count; i++)
        call->result->object->items[i] = list->items[i];
    return true;
}

static bool use_capacity(const struct call *call)
{
    struct object *list = call->v[0]->object;
    if (is_called(call, "get_Capacity"))
        return give(call, list->capacity);
    if (is_called(call, "TrimExcess"))
        return list->length >= (uint32_t)(list->capacity * 0.9) ||
               object_resize(call->m, list, list->length);
    return call->v[1]->integer >= list->length
               ? object_resize(call->m, list, (size_t)call->v[1]->integer)
               : halt_on_range(call, 1);
}

static bool put(const struct call *call)
{
    struct value key = token_content(call->m, call->v[1]);
    if (key.type == TYPE_VOID && call->v[1]->token_type != TOKEN_ERROR)
        return halt(call->m, "Key of dictionary cannot be null");
    if (is_called(call, "Add") && item_at(call))
        return halt(call->m, "An item with the same key has already been added");
    return table_put(call->m, call->v[0]->object, *call->v[1], *call->v[2]);
}

static bool contains_key(const struct call *call)
{
    return give(call, item_at(call) != NULL);
}

static bool contains_value(const struct call *call)
{
    const struct object *table = call->v[0]->object;
    for (size_t i = 1; i < table->length; i += 2) {
        if (values_equal(call->m, &table->items[i], call->v[1]))
            return give(call, true);
    }
    return true;
}

static bool remove_key(const struct call *call)
{
    return (call->count == 3 || look_up(call)) &&
           give(call, table_remove(call->m, call->v[0]->object, call->v[1]));
}

static bool clear_table(const struct call *call)
{
    table_clear(call->v[0]->object);
    return true;
}

/* As in the SDK, the list of keys is one object until the keys change. */
static bool list_entries(const struct call *call)
{
    struct object *table = call->v[0]->object;
    bool wants_keys = is_called(call, "GetKeys");
    if (wants_keys && table->companion) {
        *call->result = (struct value){ .object = table->companion, .type = result_type(call) };
        return true;
    }
    if (!new_growing(call->m, OBJECT_LIST, result_type(call), call->result))
        return false;
    for (size_t i = !wants_keys; i < table->length; i += 2) {
        if (table->items[i].type != TYPE_VOID &&
            !list_append(call->m, call->result->object, table->items[i]))
            return false;
    }
    table->companion = wants_keys ? call->result->object : table->companion;
    return true;
}

const struct builtin container_builtins[] = {
    { "DataList|DataDictionary.ctor ...", construct },
    { "DataList|DataDictionary.get_Count ...", get_count },
    { "DataList|DataDictionary.get_Item|TryGetValue ...", look_up },
    { "DataList|DataDictionary.ShallowClone|DeepClone ...", copy },
    { "DataList.Add|Insert|AddRange|InsertRange ...", insert },
    { "DataList.set_Item|SetValue ...", set_item },
    { "DataList.RemoveAt|RemoveRange|Clear ...", remove_part },
    { "DataList.Remove|RemoveAll ...", remove_equal },
    { "DataList.GetRange|ToArray ...", copy_part },
    { "DataList.Contains|IndexOf|LastIndexOf ...", sequence_find },
    { "DataList.Reverse ...", sequence_reverse },
    { "DataList.Sort ...", sequence_sort },
    { "DataList.BinarySearch ...", sequence_search },
    { "DataList.get_Capacity|set_Capacity|TrimExcess ...", use_capacity },
    { "DataDictionary.Add|SetValue|set_Item ...", put },
    { "DataDictionary.ContainsKey ...", contains_key },
    { "DataDictionary.ContainsValue ...", contains_value },
    { "DataDictionary.Remove ...", remove_key },
    { "DataDictionary.Clear ...", clear_table },
    { "DataDictionary.GetKeys|GetValues ...", list_entries },
    { 0 },
};
