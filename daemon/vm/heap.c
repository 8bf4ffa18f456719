#include "vm/heap.h"

#include "lang/uasm/codes.h"
#include "lang/uasm/slot_types.h"
#include "lang/uasm/values.h"
#include "os/file.h"
#include "protocol/json.h"
#include "vm/asset_values.h"
#include "vm/placeholders.h"
#include "vm/values/value_json.h"
#include "vm/world/scene.h"

enum {
    HEAP_FILE_LIMIT = 256 << 20,
    JSON_FLAGS = JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES,
};

static struct value this_as(const struct behaviour *behaviour, type_id type)
{
    const struct machine *m = behaviour->runner.m;
    const struct node *node = behaviour->entity->node;
    if (type == m->known[KNOWN_GAME_OBJECT])
        return node->game_object->self;
    return (type == m->known[KNOWN_TRANSFORM] ? transform_of(node) : behaviour->entity)->self;
}

bool heap_begin(struct behaviour *behaviour)
{
    struct runner *runner = &behaviour->runner;
    const struct program *program = runner->program;
    struct programs *programs = runner->m->world->programs;
    for (uint32_t i = 0; i < program->variables.count; i++) {
        type_id type = program->variables.items[i].this_type;
        if (type != TYPE_VOID)
            runner->slots[i] = this_as(behaviour, type);
    }
    return !program->asset || asset_values_read(runner->m, programs, program, runner->slots);
}

struct heap_loader heap_loader_for(struct behaviour *behaviour)
{
    const struct runner *runner = &behaviour->runner;
    return (struct heap_loader){ behaviour, arena_array(runner->m->arena, bool,
                                                        runner->program->variables.count) };
}

/* What is given for one `this` variable becomes that object, for the others too. */
static bool give(struct heap_loader *loader, uint32_t variable, struct value value)
{
    struct runner *runner = &loader->behaviour->runner;
    struct machine *m = runner->m;
    struct entity *own = entity_if_any(m, &runner->slots[variable]);
    bool is_new_self = own && !loader->is_given[variable] && object_of(m, &value, OBJECT_FOREIGN) &&
                       !value.object->entity;
    for (size_t i = 0; is_new_self && i < runner->program->variables.count; i++) {
        if (!loader->is_given[i] && entity_if_any(m, &runner->slots[i]) == own)
            runner->slots[i] = value;
    }
    runner->slots[variable] = value;
    loader->is_given[variable] = true;
    return !is_new_self || entity_adopt(m->world, own, &value);
}

static enum status refuse_value(const struct machine *m, struct str name, struct error *err)
{
    return error_set(err, STATUS_INVALID, "%.*s: %s", STR_ARG(name), m->fault.message);
}

enum status heap_load_json(struct heap_loader *loader, const json_t *values, struct error *err)
{
    const struct runner *runner = &loader->behaviour->runner;
    json_t *json;
    const char *name;
    if (!json_is_object(values))
        return error_set(err, STATUS_INVALID, "expected an object from variable names to values");
    json_object_foreach((json_t *)values, name, json) {
        uint32_t variable;
        struct value value;
        TRY(program_find_variable(runner->program, str_from(name), &variable, err));
        if (!value_read(runner->m, json, runner->program->variables.items[variable].type, &value) ||
            !give(loader, variable, value))
            return refuse_value(runner->m, str_from(name), err);
    }
    return STATUS_OK;
}

enum status heap_load_file(struct heap_loader *loader, const char *path, struct error *err)
{
    struct arena *arena = loader->behaviour->runner.m->arena;
    struct str text;
    json_t *root;
    TRY(os_read_file(arena, path, HEAP_FILE_LIMIT, &text, NULL, err));
    enum status status = json_parse(arena, text, JSON_FLAGS, &root, err);
    if (status == STATUS_OK)
        status = heap_load_json(loader, root, err);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", path);
}

enum status heap_assign(struct heap_loader *loader, struct str assignment, struct error *err)
{
    const struct runner *runner = &loader->behaviour->runner;
    struct machine *m = runner->m;
    struct str name, text;
    uint32_t variable;
    if (!str_cut(assignment, STR("="), &name, &text))
        return error_set(err, STATUS_INVALID, "expected SYMBOL=VALUE, not '%s'", assignment.ptr);
    TRY(program_find_variable(runner->program, name, &variable, err));

    type_id type = runner->program->variables.items[variable].type;
    struct str source = text;
    if (form_of(m, type) == FORM_PARTS && !strpbrk(text.ptr, "[{")) {
        if (str_strip_prefix(&source, STR("(")))
            str_strip_suffix(&source, STR(")"));
        source = arena_printf(m->arena, "[%.*s]", STR_ARG(source));
    }
    json_t *json;
    bool may_be_json = type != TYPE_STRING && (type != TYPE_CHAR || text.len > 1);
    bool is_json = may_be_json && json_parse(m->arena, source, JSON_FLAGS, &json, err) == STATUS_OK;
    /* A broken list or object must not pass for an object's name. */
    if (may_be_json && !is_json && strspn(text.ptr, "[{"))
        return error_wrap(err, STATUS_INVALID, "%.*s", STR_ARG(name));
    struct value value;
    bool is_read =
        is_json ? value_read(m, json, type, &value) : value_read_text(m, text, type, &value);
    return is_read && give(loader, variable, value) ? STATUS_OK : refuse_value(m, name, err);
}

/* The assembler has accepted the value. It reads a real number as a Single, even for a Double. */
static bool load_literal(struct runner *runner, uint32_t variable, struct uasm_token literal)
{
    struct machine *m = runner->m;
    struct str text = uasm_text(runner->program->text, literal);
    type_id type = runner->program->variables.items[variable].type;
    struct value *slot = &runner->slots[variable];
    struct uasm_number number;
    if (literal.kind == UASM_STRING)
        return value_read_text(m, uasm_unescape(&m->spare, text), type, slot);
    if (literal.kind != UASM_NUMBER)
        return true;
    if (!value_read_literal(m, text, type, slot))
        return false;
    if (type == TYPE_F64 && uasm_read_number(text, &number) && !number.is_integer)
        slot->f64 = (float)slot->f64;
    return true;
}

/* False if it is refused. */
static bool check_declaration(struct machine *m, const struct uasm_program *text,
                              const struct uasm_symbol *variable, diagnostic_vec *refusals)
{
    struct str token = uasm_text(text, variable->type);
    if (m->resolver->image->is_partial || uasm_heap_type(m->resolver, token) != NO_ID)
        return uasm_check_value(m->arena, text, variable, refusals);
    uasm_report(m->arena, refusals, uasm_content(variable->type), UNKNOWN_TYPE,
                "Udon has no type '%.*s'", STR_ARG(token));
    return false;
}

static void load_declared(struct runner *runner, uint32_t symbol, diagnostic_vec *refusals)
{
    struct machine *m = runner->m;
    const struct uasm_program *text = runner->program->text;
    const struct uasm_symbol *variable = &text->symbols.items[symbol];
    if (!value_fits(m, &runner->slots[symbol], runner->program->variables.items[symbol].type))
        uasm_report(m->arena, refusals, variable->value.span, BAD_VALUE, "`this` is not a %.*s",
                    STR_ARG(uasm_text(text, variable->type)));
    else if (!load_literal(runner, symbol, variable->value))
        uasm_report(m->arena, refusals, variable->value.span, BAD_VALUE, "%s", m->fault.message);
}

static void finish_text(struct heap_loader *loader, diagnostic_vec *refusals,
                        str_vec *guessed_fields)
{
    struct runner *runner = &loader->behaviour->runner;
    struct machine *m = runner->m;
    const struct uasm_program *text = runner->program->text;
    const enum placeholder *placeholders = placeholders_find(m->arena, m->resolver->image, text);
    for (size_t i = 0; i < text->variables.count; i++) {
        uint32_t symbol = text->variables.items[i];
        const struct uasm_symbol *variable = &text->symbols.items[symbol];
        if (!check_declaration(m, text, variable, refusals) || loader->is_given[symbol])
            continue;
        if (placeholders[symbol] == PLACEHOLDER_FIELD)
            vec_push(m->arena, guessed_fields, variable->name);
        if (placeholders[symbol] == PLACEHOLDER_CONSTANT)
            diagnostic_add(
                m->arena, refusals, variable->name_span, SEVERITY_ERROR, "unset-constant",
                "The compiler fills in '%.*s' after assembly; run its asset, or give the value "
                "with --heap or --set",
                STR_ARG(variable->name));
        else
            load_declared(runner, symbol, refusals);
    }
    for (size_t i = 0; i < text->code.count; i++) {
        const struct uasm_instruction *push = &text->code.items[i];
        if (push->opcode == UASM_PUSH && push->operand.kind == UASM_STRING)
            load_literal(runner, runner->program->code.items[i].operand, push->operand);
    }
}

/* The scene's copy of a public variable that nobody assigned is null, and Udon reads that as
 * `this`. UdonSharp stores its fields so that it does not. */
static void finish_asset(struct behaviour *behaviour)
{
    struct runner *runner = &behaviour->runner;
    const struct program *program = runner->program;
    for (size_t i = 0; !program->asset->class_name.len && i < program->variables.count; i++) {
        const struct variable *variable = &program->variables.items[i];
        struct value self = this_as(behaviour, variable->type);
        if (variable->is_exported && runner->slots[i].type == TYPE_VOID &&
            self.type == variable->type)
            runner->slots[i] = self;
    }
}

void heap_finish(struct heap_loader *loader, diagnostic_vec *refusals, str_vec *guessed_fields)
{
    struct runner *runner = &loader->behaviour->runner;
    if (runner->program->asset) {
        finish_asset(loader->behaviour);
        return;
    }
    finish_text(loader, refusals, guessed_fields);
    size_t count = runner->program->variables.count;
    loader->behaviour->first_values =
        arena_copy(runner->m->arena, runner->slots, count * sizeof *runner->slots);
    add_roots(runner->m, loader->behaviour->first_values, count);
}

void heap_finish_copy(struct behaviour *copy, const struct behaviour *original)
{
    const struct program *program = copy->runner.program;
    copy->first_values = original->first_values;
    for (uint32_t i = 0; program->text && i < program->variables.count; i++) {
        if (program->variables.items[i].this_type == TYPE_VOID)
            copy->runner.slots[i] = original->first_values[i];
    }
}
