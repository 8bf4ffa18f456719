/* match.c: whether a value is the one that a scenario expects. */
#include "vm/scenario/trial.h"
#include "vm/values/compare.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"
#include "vm/values/value_json.h"
#include "vm/world/scene.h"

#include <math.h>

#define TOLERANCE 1e-5 /* of the expected number, or of 1 if that is more */

struct str value_text(struct machine *m, const struct value *value)
{
    struct buf text = { .arena = m->arena };
    value_write(m, &(struct json_writer){ &text }, value, value->type, FOR_SCENARIOS);
    return buf_str(&text);
}

struct str json_text_of(struct arena *arena, const json_t *json)
{
    struct buf text = { .arena = arena };
    jw_value(&(struct json_writer){ &text }, NULL, json);
    return buf_str(&text);
}

static bool items_match(struct machine *m, const struct object *object, const json_t *expected)
{
    if (object->kind != OBJECT_TABLE) {
        size_t same = 0;
        while (same < MIN(object->length, json_array_size(expected)) &&
               value_matches(m, &object->items[same], json_array_get(expected, same)))
            same++;
        return json_is_array(expected) && same == object->length &&
               same == json_array_size(expected);
    }
    for (size_t i = 0; i < object->length; i += 2) {
        struct buf key = { .arena = &m->spare };
        if (object->items[i].type == TYPE_VOID)
            continue;
        value_describe(m, &key, &object->items[i]);
        const json_t *item = json_object_get(expected, buf_str(&key).ptr);
        if (!item || !value_matches(m, &object->items[i + 1], item))
            return false;
    }
    return json_is_object(expected) && json_object_size(expected) == table_count(object);
}

static bool parts_match(struct machine *m, const struct value *value, const json_t *expected)
{
    const struct parts *parts = parts_of(m, value->type);
    for (size_t i = 0; i < parts->count; i++) {
        struct value part = part_get(m, parts, value, i);
        const json_t *json = json_is_array(expected) ? json_array_get(expected, i)
                                                     : json_object_get(expected, parts->names[i]);
        if (!json || !value_matches(m, &part, json))
            return false;
    }
    return json_array_size(expected) + json_object_size(expected) == parts->count;
}

/* The name of an object fits each of its components too. */
static bool is_named(struct machine *m, const struct value *value, const json_t *expected)
{
    const struct entity *entity = entity_if_any(m, value);
    struct value named = scenario_object(m, json_str(expected));
    if (entity && entity->node && entity->node == game_object_node(m, &named))
        return true;
    return values_equal(m, value, &named) ||
           str_eq(value_text(m, value), json_text_of(&m->spare, expected));
}

bool value_matches(struct machine *m, const struct value *value, const json_t *expected)
{
    enum form form = form_of(m, value->type);
    const struct object *object = form == FORM_OBJECT ? value->object : NULL;
    struct value own;
    m->text.len = 0;
    if (form == FORM_TOKEN) {
        own = token_content(m, value);
        return value_matches(m, &own, expected);
    }
    if (json_is_null(expected) || !is_alive(m, value))
        return json_is_null(expected) && !is_alive(m, value);
    if (type_is_floating(value->type) && json_is_number(expected))
        return fabs(value_real(value) - json_number_value(expected)) <=
               TOLERANCE * fmax(1, fabs(json_number_value(expected)));
    if (form == FORM_PARTS)
        return parts_match(m, value, expected);
    if (object && (object->kind == OBJECT_ARRAY || object->kind >= OBJECT_LIST))
        return items_match(m, object, expected);
    if (form == FORM_OBJECT && value->type != TYPE_STRING)
        return is_named(m, value, expected);
    return value_read(m, expected, value->type, &own) && values_equal(m, value, &own);
}
