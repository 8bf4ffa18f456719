/* calls.c: stubs, and the record of the calls that a scenario asks about. */
#include "lang/uasm/slot_types.h"
#include "vm/scenario/trial.h"
#include "vm/values/value_json.h"
#include "vm/world/scene.h"

struct watched {
    struct callee inner;
    bool is_mocked;
};

static bool is_of_kin(struct machine *m, type_id a, type_id b)
{
    return uasm_type_is_a(m->resolver, a, b) || uasm_type_is_a(m->resolver, b, a);
}

/* A compiler may call Behaviour's extern for a Light, so the receiver has the last word. */
static bool names_extern(struct machine *m, const struct extern_name *name,
                         const struct callee *callee, const struct value *receiver)
{
    struct str own = callee->name;
    type_id host = m->resolver->image->externs[callee->id].host;
    if (name->type == NO_ID)
        return str_eq(name->text, callee->signature);
    if (!str_eq(own, name->member) &&
        !(str_strip_prefix(&own, STR("get_")) && str_eq(own, name->member)))
        return false;
    if (!has_receiver(callee->plan))
        return uasm_type_is_a(m->resolver, host, name->type);
    return receiver ? value_fits(m, receiver, name->type)
                    : is_of_kin(m, callee->plan.operands[0].type, name->type);
}

static bool answer(const struct call *call, const struct extern_name *name)
{
    struct machine *m = call->m;
    for (size_t i = 0; i < call->count; i++) {
        const struct operand *operand = &call->callee->plan.operands[i];
        bool is_result = operand->role == ROLE_RESULT;
        const json_t *json = is_result ? json_object_get(name->stub, "result")
                                       : json_object_getn(json_object_get(name->stub, "out"),
                                                          operand->name.ptr, operand->name.len);
        if (operand->direction == DIRECTION_IN ||
            (!json && !is_result &&
             (operand->direction == DIRECTION_INOUT || form_of(m, operand->type) == FORM_OBJECT)))
            continue;
        if (!json)
            return stop(m,
                        is_result ? "The stub \"%.*s\" needs \"%.*s\": ..."
                                  : "The stub \"%.*s\" needs \"out\": {\"%.*s\": ...}",
                        STR_ARG(name->text), STR_ARG(operand->name));
        if (!value_read(m, json, operand->type, call->v[i])) {
            m->is_stopped = true;
            return error_wrap(&m->fault, false, "The stub \"%.*s\"", STR_ARG(name->text));
        }
    }
    return true;
}

static bool record(struct trial *t, const struct call *call, const struct extern_name *name,
                   const struct callee *callee)
{
    if (t->calls.count == RECORD_LIMIT)
        return stop(call->m, "More than %d calls were recorded in one step", RECORD_LIMIT);
    struct value *operands = arena_array(&t->arena, struct value, call->count);
    for (size_t i = 0; i < call->count; i++) {
        if (!array_copy_of(call->m, call->v[i], &operands[i]))
            return false;
    }
    add_roots(call->m, operands, call->count);
    vec_push(&t->arena, &t->calls, { name, callee, operands });
    return true;
}

static bool call_watched(const struct call *call)
{
    struct machine *m = call->m;
    struct trial *t = trial_of(m);
    const struct watched *watched = call->callee->context;
    const struct extern_name *stubbed = NULL;
    for (size_t i = 0; i < t->extern_names.count; i++) {
        const struct extern_name *name = &t->extern_names.items[i];
        if (!names_extern(m, name, &watched->inner, call->count ? call->v[0] : NULL))
            continue;
        if (name->stub)
            stubbed = name;
        else if (t->unrecorded_depth != m->event_depth + 1 &&
                 !record(t, call, name, &watched->inner))
            return false;
    }
    return stubbed && !watched->is_mocked ? answer(call, stubbed)
                                          : callee_invoke(m, &watched->inner, call->v);
}

static void rebind(struct world *world, struct callee *callee, bool is_mocked)
{
    struct trial *t = trial_of(world->m);
    for (size_t i = 0; i < t->extern_names.count; i++) {
        if (!names_extern(world->m, &t->extern_names.items[i], callee, NULL))
            continue;
        callee->context =
            arena_copy(&t->arena, &(struct watched){ *callee, is_mocked }, sizeof(struct watched));
        callee->function = call_watched;
        callee->step = NULL;
        return;
    }
}

static const struct extern_name *recorded_name(const struct trial *t, struct str text)
{
    for (size_t i = 0; i < t->extern_names.count; i++) {
        if (!t->extern_names.items[i].stub && str_eq(t->extern_names.items[i].text, text))
            return &t->extern_names.items[i];
    }
    return NULL;
}

static bool watch(struct trial *t, struct str text, const json_t *stub)
{
    struct machine *m = &t->stage.machine;
    struct extern_name name = { text, NO_ID, .stub = stub };
    size_t dot = str_find_last(text, '.');
    if (image_find_extern(m->resolver->image, text) == NO_ID) {
        struct str member = name.member = str_skip(text, dot + 1);
        if (!str_strip_prefix(&member, STR("get_")))
            str_strip_prefix(&member, STR("set_"));
        if (dot != STR_NOT_FOUND && member.len)
            name.type = type_named(m, str_slice(text, 0, dot),
                                   str_is(member, "ctor") ? STR("new") : member);
        if (name.type == NO_ID)
            return halt(
                m, "The catalog has no extern '%.*s'; name one as Type.member, or by its signature",
                STR_ARG(text));
    }
    vec_push(&t->arena, &t->extern_names, name);
    return true;
}

bool trial_watch_externs(struct trial *t)
{
    struct map stubs = trial_settings(t, "stubs");
    const json_t *steps = json_object_get(t->scenario, "steps");
    t->stage.world.rebind = rebind;
    for (size_t i = 0; i < stubs.entries.count; i++) {
        if (!watch(t, stubs.entries.items[i].key, stubs.entries.items[i].pointer))
            return false;
    }
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *called = json_object_get(json_array_get(steps, i), "called");
        if (called && !recorded_name(t, json_str(called)) && !watch(t, json_str(called), NULL))
            return false;
    }
    return true;
}

static bool is_as_expected(struct machine *m, const struct recorded_call *call, const json_t *step)
{
    struct plan plan = call->callee->plan;
    const json_t *receiver = json_object_get(step, "on"),
                 *arguments = json_object_get(step, "with");
    size_t first = has_receiver(plan), count = plan.count - first - has_result(plan);
    if (receiver && !(first && value_matches(m, &call->operands[0], receiver)))
        return false;
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        if (i == count ||
            !value_matches(m, &call->operands[first + i], json_array_get(arguments, i)))
            return false;
    }
    return true;
}

static void write_call(struct machine *m, struct json_writer *w, const struct recorded_call *call)
{
    struct plan plan = call->callee->plan;
    jw_object(w, NULL);
    if (has_receiver(plan))
        jw_raw(w, "on", value_text(m, &call->operands[0]));
    jw_array(w, "with");
    for (size_t i = has_receiver(plan); i < plan.count - has_result(plan); i++)
        jw_raw(w, NULL, value_text(m, &call->operands[i]));
    jw_end_array(w);
    jw_end_object(w);
}

bool trial_expect_call(struct trial *t, const json_t *step)
{
    enum { SHOWN_CALL_LIMIT = 20 };
    struct machine *m = &t->stage.machine;
    const struct extern_name *name = recorded_name(t, json_get_str(step, "called"));
    const json_t *times = json_object_get(step, "times");
    struct buf got = { .arena = &t->arena };
    struct json_writer w = { &got };
    json_int_t count = 0, shown = 0;
    if (json_object_get(step, "on") &&
        scenario_object(m, json_get_str(step, "on")).type == TYPE_VOID)
        return refuse_name(m, json_get_str(step, "on"));
    jw_array(&w, NULL);
    for (size_t i = 0; i < t->calls.count; i++) {
        if (t->calls.items[i].name != name)
            continue;
        count += is_as_expected(m, &t->calls.items[i], step);
        if (shown++ < SHOWN_CALL_LIMIT)
            write_call(m, &w, &t->calls.items[i]);
    }
    jw_end_array(&w);
    if (times ? count == (json_int_t)json_number_value(times) : count > 0)
        return true;
    bool is_narrowed = json_object_get(step, "on") || json_object_get(step, "with");
    return trial_fail(t, json_text_of(&t->arena, step), buf_str(&got),
                      "%.*s was called %d time%s%s", STR_ARG(name->text), (int)count,
                      plural_s((size_t)count), is_narrowed ? " in that way" : "");
}
