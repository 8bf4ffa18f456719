/* built_in.c: the built-in table, and what follows from the catalog and from the events. */
#include "catalog/built_in.h"

#include "catalog/declarations.h"
#include "catalog/events.h"
#include "catalog/mangle.h"
#include "catalog/supplement.h"

#include <stdlib.h>

static const unsigned long table_sdk_version[] = { 3, 10, 3 };

/* A newer SDK may have added members to the table's types, and so may one of unknown version. */
static bool is_covered_by_table(const struct model *model)
{
    const char *text = arena_str(model->arena, model->sdk_version).ptr;
    for (size_t i = 0; i < COUNT_OF(table_sdk_version); i++) {
        char *end;
        unsigned long number = strtoul(text, &end, 10);
        if (end == text || number != table_sdk_version[i])
            return end != text && number < table_sdk_version[i];
        text = end + (*end == '.');
    }
    return true;
}

static struct str declaration_of(struct arena *arena, const struct udon_event *event)
{
    struct buf line = { .arena = arena };
    buf_printf(&line, "virtual method %s", event->name);
    size_t count = event_parameter_count(event);
    for (size_t i = 0; i < count; i++)
        buf_printf(&line, "%s%s %s", i ? ", " : "(", event->parameters[i].type,
                   event->parameters[i].name);
    buf_printf(&line, "%s: %s", count ? ")" : "", event->result ? event->result : "void");
    return buf_str(&line);
}

/* The table ends in UdonSharpBehaviour, so that its events can follow. */
static str_vec table_lines(struct arena *arena, bool keeps_complete)
{
    str_vec lines = { 0 };
    struct str line, rest = built_in_supplement_txt();
    while (str_cut(rest, STR("\n"), &line, &rest)) {
        if (!keeps_complete)
            str_strip_prefix(&line, STR("complete "));
        vec_push(arena, &lines, line);
    }
    struct udon_events events = events_built_in();
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].flags & EVENT_IS_VIRTUAL)
            vec_push(arena, &lines, declaration_of(arena, &events.items[i]));
    return lines;
}

static bool is_closed(const struct model_ref *ref)
{
    for (size_t i = 0; i < ref->arguments.count; i++)
        if (!is_closed(ref->arguments.items[i]))
            return false;
    if (ref->kind == REF_NAMED)
        return !ref->type->generic_parameters.count;
    return ref->kind == REF_ARRAY ? is_closed(ref->element) : ref->kind == REF_GENERIC;
}

static void allow_slot(struct model *model, const struct model_ref *ref, struct buf *token)
{
    if (!ref || !is_closed(ref))
        return;
    token->len = 0;
    mangle_ref(token, ref, NULL, NULL);
    if (!map_find(&model->slot_types, buf_str(token)))
        map_insert(model->arena, &model->slot_types, arena_str(model->arena, buf_str(token)), NULL)
            ->number = SLOT_ALLOWED;
}

/* The SDK generates its type resolvers from its externs: they know the exposed types, and those
 * that an extern takes or gives. The table names the exceptions. */
static void infer_slot_types(struct model *model)
{
    struct buf token = { .arena = model->arena };
    for (size_t i = 0; i < model->arrays.count; i++)
        allow_slot(model, model->arrays.items[i].type, &token);
    for (size_t i = 0; i < model->types.count; i++) {
        const struct model_type *type = model->types.items[i];
        if (type->is_exposed)
            allow_slot(model, &type->ref, &token);
        for (size_t j = 0; j < type->members.count; j++) {
            const struct model_member *member = &type->members.items[j];
            for (size_t k = 0; member->is_exposed && k <= member->parameters.count; k++) {
                const struct model_ref *ref =
                    k ? member->parameters.items[k - 1].type : member->type;
                if (ref && ref->kind != REF_NAMED)
                    allow_slot(model, ref, &token);
            }
        }
    }
}

enum status built_in_add(struct model *model, bool is_partial, struct error *err)
{
    bool is_whole = !is_partial && model->format_version == 2;
    struct map known_slot_types = model->slot_types;
    model->slot_types = (struct map){ 0 };
    str_vec lines = table_lines(model->arena, is_whole && is_covered_by_table(model));
    if (declarations_read(model, lines, true, err) != STATUS_OK)
        return error_wrap(err, STATUS_INVALID, "the built-in table does not fit this catalog");

    if (known_slot_types.entries.count || !is_whole)
        model->slot_types = known_slot_types;
    else
        infer_slot_types(model);
    for (size_t i = 0; is_whole && i < model->types.count; i++)
        if (model->types.items[i]->is_exposed)
            model->types.items[i]->remarks.flags |= DEFINITION_IS_COMPLETE;
    return STATUS_OK;
}
