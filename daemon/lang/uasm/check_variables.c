/* check_variables.c: the data section: types, first values, syncing, and the size of the heap. */
#include "base/nearest.h"
#include "lang/uasm/checker.h"
#include "lang/uasm/values.h"
#include "resolve/type_names.h"

enum { DEFAULT_HEAP_SLOTS = 512 };

static void report_unknown_type(struct checker *c, struct uasm_token type)
{
    const struct image *image = c->environment->image;
    struct str token = uasm_text(c->program, type);
    struct diagnostic *problem =
        report(c, uasm_content(type), UNKNOWN_TYPE, "Udon has no type '%.*s'", STR_ARG(token));
    if (c->out->count > SUGGESTION_LIMIT)
        return;

    struct nearest nearest = nearest_to(token);
    nearest.max_distance = MIN(nearest.max_distance, 3); /* namespaces make all tokens alike */
    for (size_t i = 0; i < image->count.types_by_token; i++) {
        if (i == 0 || image->types_by_token[i].key != image->types_by_token[i - 1].key)
            nearest_offer(&nearest, image_str(image, image->types_by_token[i].key));
    }
    uasm_suggest(c->arena, problem, &nearest);
}

/* The inspector's value replaces that of an exported variable before Udon looks at it. */
static void check_this(struct checker *c, const struct uasm_symbol *variable)
{
    struct str type = uasm_text(c->program, variable->type);
    if (!str_eq(span_text(c->program->text, variable->value.span), STR("this")) ||
        variable->is_exported || uasm_may_be_this(type))
        return;
    struct diagnostic *problem =
        report(c, variable->value.span, BAD_THIS,
               "'this' cannot be a %.*s, so Udon would disable the behaviour; take it as a "
               "UnityEngineGameObject, a UnityEngineTransform or a VRCUdonUdonBehaviour",
               STR_ARG(type));
    diagnostic_suggest(c->arena, problem, variable->value.span, STR("null"));
}

static void check_variable(struct checker *c, uint32_t symbol)
{
    const struct uasm_symbol *variable = &c->program->symbols.items[symbol];
    if (c->types[symbol] == NO_ID && variable->type.kind == UASM_TYPE &&
        !c->environment->image->is_partial)
        report_unknown_type(c, variable->type);
    else if (uasm_check_value(c->arena, c->program, variable, c->out))
        check_this(c, variable);
}

/* Format 1 and catalogs made without that part of the SDK say nothing about syncing. */
static bool knows_sync_modes(const struct checker *c)
{
    return !c->environment->image->is_partial && type_sync_modes(c->resolver, TYPE_I32);
}

static void check_sync(struct checker *c, const struct uasm_sync *sync)
{
    type_id type = c->types[sync->symbol];
    if (type == NO_ID || !knows_sync_modes(c))
        return;
    unsigned modes = type_sync_modes(c->resolver, type);
    if (modes & 1U << sync->mode)
        return;
    struct str token = type_token(c->resolver, type);
    if (!modes) {
        report(c, sync->mode_span, UNSUPPORTED_SYNC, "Udon cannot sync a %.*s", STR_ARG(token));
        return;
    }
    /* The SDK no longer offers such a mode, but it assembles one, and its example scene has a
     * `smooth` Color. So the program is not broken. */
    struct diagnostic *problem =
        report(c, sync->mode_span, UNSUPPORTED_SYNC,
               "Udon can sync a %.*s, but does not support '%s' interpolation for it",
               STR_ARG(token), sync_mode_names[sync->mode]);
    problem->severity = SEVERITY_WARNING;
    for (int mode = sync->mode; mode >= 0; mode--) {
        if (modes & 1U << mode)
            diagnostic_suggest(c->arena, problem, sync->mode_span, str_from(sync_mode_names[mode]));
    }
}

static struct span span_of(struct str text, struct str part)
{
    uint32_t start = (uint32_t)(part.ptr - text.ptr);
    return (struct span){ start, start + (uint32_t)part.len };
}

/* Each distinct string in the code takes a slot too, and UdonSharp sizes a heap of its own. */
static void check_heap_size(struct checker *c)
{
    const struct uasm_program *program = c->program;
    if (c->is_from_udonsharp)
        return;
    struct map strings = { 0 };
    for (size_t i = 0; i < program->code.count; i++) {
        struct uasm_token operand = program->code.items[i].operand;
        if (operand.kind == UASM_STRING)
            map_insert(c->arena, &strings, uasm_text(program, operand), NULL);
    }
    size_t variables = program->variables.count;
    if (variables + strings.entries.count <= DEFAULT_HEAP_SLOTS)
        return;
    struct span first_too_many =
        variables > DEFAULT_HEAP_SLOTS
            ? program->symbols.items[program->variables.items[DEFAULT_HEAP_SLOTS]].name_span
            : span_of(program->text, strings.entries.items[DEFAULT_HEAP_SLOTS - variables].key);
    report(c, first_too_many, HEAP_TOO_LARGE,
           "The program needs %zu heap slots (%zu for variables, %zu for signatures and other "
           "strings), but Unity assembles it with a heap of %d",
           variables + strings.entries.count, variables, strings.entries.count, DEFAULT_HEAP_SLOTS);
}

void uasm_check_variables(struct checker *c)
{
    for (size_t i = 0; i < c->program->variables.count; i++)
        check_variable(c, c->program->variables.items[i]);
    for (size_t i = 0; i < c->program->syncs.count; i++)
        check_sync(c, &c->program->syncs.items[i]);
    check_heap_size(c);
}
