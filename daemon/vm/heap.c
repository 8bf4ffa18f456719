#include "vm/heap.h"

#include "base/nearest.h"
#include "lang/uasm/slot_types.h"
#include "lang/uasm/values.h"
#include "os/file.h"
#include "protocol/json.h"
#include "vm/placeholders.h"
#include "vm/value_json.h"

enum {
    HEAP_FILE_LIMIT = 256 << 20,
    JSON_FLAGS = JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES,
};

struct heap_loader heap_loader_for(struct machine *m)
{
    return (struct heap_loader){ m, arena_array(m->arena, bool, m->program->symbols.count) };
}

enum status heap_find(const struct machine *m, struct str name, uint32_t *symbol, struct error *err)
{
    const struct uasm_program *program = m->program;
    *symbol = uasm_find_symbol(program, UASM_DATA, name);
    if (*symbol != NO_ID)
        return STATUS_OK;
    struct nearest nearest = nearest_to(name);
    for (size_t i = 0; i < program->variables.count; i++)
        nearest_offer(&nearest, program->symbols.items[program->variables.items[i]].name);
    if (!nearest.count)
        return error_set(err, STATUS_INVALID, "the program has no variable '%.*s'", STR_ARG(name));
    return error_set(err, STATUS_INVALID,
                     "the program has no variable '%.*s'; did you mean '%.*s'?", STR_ARG(name),
                     STR_ARG(nearest.names[0]));
}

static enum status settle(struct heap_loader *loader, uint32_t symbol, bool is_read,
                          struct error *err)
{
    struct machine *m = loader->machine;
    loader->is_given[symbol] = true;
    if (is_read)
        return STATUS_OK;
    return error_set(err, STATUS_INVALID, "%.*s: %s",
                     STR_ARG(m->program->symbols.items[symbol].name), m->fault.message);
}

static enum status load_json(struct heap_loader *loader, struct str text, struct error *err)
{
    struct machine *m = loader->machine;
    json_t *root, *value;
    const char *name;
    TRY(json_parse(m->arena, text, JSON_FLAGS, &root, err));
    if (!json_is_object(root))
        return error_set(err, STATUS_INVALID, "expected an object from variable names to values");
    json_object_foreach(root, name, value) {
        uint32_t symbol;
        TRY(heap_find(m, str_from(name), &symbol, err));
        TRY(settle(loader, symbol, value_read(m, value, m->slot_types[symbol], &m->slots[symbol]),
                   err));
    }
    return STATUS_OK;
}

enum status heap_load_file(struct heap_loader *loader, const char *path, struct error *err)
{
    struct str text;
    TRY(os_read_file(loader->machine->arena, path, HEAP_FILE_LIMIT, &text, NULL, err));
    enum status status = load_json(loader, text, err);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", path);
}

enum status heap_assign(struct heap_loader *loader, struct str assignment, struct error *err)
{
    struct machine *m = loader->machine;
    struct str name, text;
    uint32_t symbol;
    if (!str_cut(assignment, STR("="), &name, &text))
        return error_set(err, STATUS_INVALID, "expected SYMBOL=VALUE, not '%s'", assignment.ptr);
    TRY(heap_find(m, name, &symbol, err));

    type_id type = m->slot_types[symbol];
    struct str source = text;
    if (type == m->vector3 && !strpbrk(text.ptr, "[{")) {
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
    struct value *slot = &m->slots[symbol];
    return settle(loader, symbol,
                  is_json ? value_read(m, json, type, slot) : value_read_text(m, text, type, slot),
                  err);
}

static bool is_word(const struct machine *m, struct uasm_token token, const char *word)
{
    return token.kind == UASM_NAME && str_is(uasm_text(m->program, token), word);
}

/* All `this` variables of one type hold one object: the one given for any of them, or a new one. */
static bool load_this(struct heap_loader *loader, uint32_t symbol)
{
    struct machine *m = loader->machine;
    const struct uasm_program *program = m->program;
    for (size_t i = 0; i < program->variables.count; i++) {
        uint32_t other = program->variables.items[i];
        if (loader->is_given[other] && m->slot_types[other] == m->slot_types[symbol] &&
            is_word(m, program->symbols.items[other].value, "this")) {
            m->slots[symbol] = m->slots[other];
            return true;
        }
    }
    if (type_shape(&m->resolver, m->slot_types[symbol]) != SHAPE_REFERENCE ||
        type_get(&m->resolver, m->slot_types[symbol]).kind == KIND_ARRAY)
        return halt(m, "`this` is not a %s", type_name(m, m->slot_types[symbol]));
    loader->is_given[symbol] = true;
    return new_foreign(m, m->slot_types[symbol], STR("{}"), &m->slots[symbol]);
}

/* The assembler has accepted the value. */
static bool load_literal(struct heap_loader *loader, uint32_t symbol)
{
    struct machine *m = loader->machine;
    struct uasm_token literal = m->program->symbols.items[symbol].value;
    struct str text = uasm_text(m->program, literal);
    type_id type = m->slot_types[symbol];
    struct value *slot = &m->slots[symbol];
    if (literal.kind == UASM_NUMBER)
        return value_read_literal(m, text, type, slot);
    if (literal.kind == UASM_STRING)
        return value_read_text(m, uasm_unescape(&m->spare, text), type, slot);
    return str_is(text, "null") || load_this(loader, symbol);
}

void heap_finish(struct heap_loader *loader, diagnostic_vec *refusals, str_vec *guessed_fields)
{
    struct machine *m = loader->machine;
    const enum placeholder *placeholders = placeholders_find(m);
    for (size_t i = 0; i < m->program->variables.count; i++) {
        uint32_t symbol = m->program->variables.items[i];
        const struct uasm_symbol *variable = &m->program->symbols.items[symbol];
        struct str token = uasm_text(m->program, variable->type);
        if (!m->resolver.image->is_partial && uasm_heap_type(&m->resolver, token) == NO_ID)
            diagnostic_add(m->arena, refusals, uasm_content(variable->type), SEVERITY_ERROR,
                           "unknown-type", "Udon has no type '%.*s'", STR_ARG(token));
        else if (!uasm_check_value(m->arena, m->program, variable, refusals) ||
                 loader->is_given[symbol])
            continue;
        else if (placeholders[symbol] == PLACEHOLDER_CONSTANT)
            diagnostic_add(
                m->arena, refusals, variable->name_span, SEVERITY_ERROR, "unset-constant",
                "The compiler fills in '%.*s' after assembly; give its value with --heap "
                "or --set",
                STR_ARG(variable->name));
        else if (placeholders[symbol] == PLACEHOLDER_FIELD && load_literal(loader, symbol))
            vec_push(m->arena, guessed_fields, variable->name);
        else if (!load_literal(loader, symbol))
            diagnostic_add(m->arena, refusals, variable->value.span, SEVERITY_ERROR, "bad-value",
                           "%s", m->fault.message);
    }
}
