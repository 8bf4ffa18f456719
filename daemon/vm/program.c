#include "vm/program.h"

#include "base/nearest.h"
#include "catalog/events.h"
#include "catalog/policy.h"
#include "lang/source.h"
#include "lang/uasm/features.h"
#include "lang/uasm/slot_types.h"
#include "os/path.h"
#include "resolve/type_names.h"

enum { SHOWN_LINE_LIMIT = 400, LISTED_EVENT_LIMIT = 30 };

#define refuse(programs, program, span, code, ...)                                                 \
    diagnostic_add((programs)->arena, &(program)->refusals, span, SEVERITY_ERROR, code, __VA_ARGS__)

static struct program *new_program(struct programs *programs, const char *path)
{
    struct program *program = arena_new(programs->arena, struct program);
    struct str name = str_from(os_path_name(path));
    program->path = path;
    program->name =
        arena_str(programs->arena, str_slice(name, 0, MIN(name.len, str_find_last(name, '.'))));
    return program;
}

static void index_names(struct arena *arena, struct program *program)
{
    map_reserve(arena, &program->variables_by_name, program->variables.count);
    for (size_t i = 0; i < program->variables.count; i++) {
        struct str name = program->variables.items[i].name;
        if (name.len)
            map_insert(arena, &program->variables_by_name, name, NULL)->number = i;
    }
    for (size_t i = 0; i < program->entries.count; i++) {
        struct entry_point *entry = &program->entries.items[i];
        if (entry->is_exported)
            map_put(arena, &program->events, entry->name, entry);
    }
}

static void add_extern(struct programs *programs, struct program *program, struct str signature,
                       struct span span)
{
    struct resolver *r = &programs->resolver;
    struct callee callee = { image_find_extern(r->image, signature), signature };
    if (callee.id != NO_ID) {
        struct str denial =
            policy_check_extern(programs->arena, programs->policy, r->image, callee.id);
        if (denial.len)
            refuse(programs, program, span, "denied", "%.*s", STR_ARG(denial));
        callee = callee_of(r, callee.id);
    } else if (program->text && !r->image->is_partial) {
        uasm_report_unknown_extern(r, &program->refusals, span, signature);
    }
    vec_push(programs->arena, &program->externs, callee);
}

/* PUSH, "text" pushes a slot that the assembler makes for it. */
static uint32_t operand_in_text(struct programs *programs, struct program *program,
                                const struct uasm_instruction *instruction)
{
    struct span span = uasm_content(instruction->operand);
    enum uasm_operand kind = uasm_opcodes[instruction->opcode].operand;
    if (instruction->opcode == UASM_PUSH && instruction->operand.kind == UASM_STRING) {
        vec_push(programs->arena, &program->variables, { .type = TYPE_STRING });
        return (uint32_t)program->variables.count - 1;
    }
    if (kind == UASM_SLOT && instruction->symbol == NO_ID)
        refuse(programs, program, span, "unknown-symbol",
               "This is not one of the program's variables");
    else if (kind == UASM_SIGNATURE && instruction->target == NO_ID)
        refuse(programs, program, span, "unknown-extern",
               "This extern's signature is not fixed in the text");
    else if (kind == UASM_SIGNATURE && instruction->target == program->externs.count)
        add_extern(programs, program,
                   program->text->signatures.entries.items[instruction->target].key,
                   span); /* signatures are numbered in the order of their first use */
    return kind == UASM_SLOT ? instruction->symbol : instruction->target;
}

const struct program *program_of_text(struct programs *programs, const char *path,
                                      struct str source)
{
    struct arena *arena = programs->arena;
    struct program *program = new_program(programs, path);
    uint32_t bad_byte = (uint32_t)MIN(source_find_bad_byte(source), source.len);
    const struct uasm_program *text = program->text = uasm_parse(arena, source);
    if (bad_byte < source.len)
        program->refusals = source_encoding_error(arena, (struct span){ bad_byte, bad_byte });
    for (size_t i = 0; bad_byte == source.len && i < text->problems.count; i++) {
        if (text->problems.items[i].severity == SEVERITY_ERROR)
            vec_push(arena, &program->refusals, text->problems.items[i]);
    }
    if (program->refusals.count)
        return program;

    const type_id *types = uasm_symbol_types(&programs->resolver, text);
    for (size_t i = 0; i < text->symbols.count; i++) {
        const struct uasm_symbol *symbol = &text->symbols.items[i];
        bool is_variable = symbol->section == UASM_DATA && symbol->is_declared;
        vec_push(arena, &program->variables,
                 { is_variable ? symbol->name : STR(""), types[i] == NO_ID ? TYPE_OBJECT : types[i],
                   symbol->is_exported });
    }
    for (size_t i = 0; i < text->labels.count; i++) {
        const struct uasm_symbol *label = &text->symbols.items[text->labels.items[i]];
        vec_push(arena, &program->entries, { label->name, label->instruction, label->is_exported });
    }
    for (size_t i = 0; i < text->code.count; i++) {
        const struct uasm_instruction *instruction = &text->code.items[i];
        vec_push(arena, &program->code,
                 { instruction->opcode, instruction->address,
                   operand_in_text(programs, program, instruction) });
    }
    program->code_bytes = text->code_bytes;
    index_names(arena, program);
    return program;
}

static type_id find_type(struct resolver *r, struct str name)
{
    enum { RANK_LIMIT = 16 };
    size_t depth = 0;
    while (depth < RANK_LIMIT && str_strip_suffix(&name, STR("[]")))
        depth++;
    type_id type = type_by_runtime_name(r, name);
    for (; type != NO_ID && type != TYPE_VOID && depth; depth--)
        type = type_array(r, type);
    return type == TYPE_VOID ? NO_ID : type;
}

type_id programs_type(struct programs *programs, struct str name)
{
    struct map_entry *entry = map_find(&programs->types_by_name, name);
    if (!entry) {
        entry = map_insert(programs->arena, &programs->types_by_name,
                           arena_str(programs->arena, name), NULL);
        entry->number = find_type(&programs->resolver, name);
    }
    return (type_id)entry->number;
}

const struct program *program_of_asset(struct programs *programs, const char *path,
                                       const struct asset *asset)
{
    struct arena *arena = programs->arena;
    struct program *program = new_program(programs, path);
    program->asset = asset;
    program->code_bytes = asset->code_bytes;
    program->update_order = asset->update_order;
    if (asset->class_name.len)
        program->name = str_skip(asset->class_name, str_find_last(asset->class_name, '.') + 1);
    for (size_t i = 0; i < asset->slots.count; i++) {
        const struct asset_slot *slot = &asset->slots.items[i];
        type_id type = programs_type(programs, slot->type);
        vec_push(arena, &program->variables,
                 { slot->name, type == NO_ID ? TYPE_OBJECT : type, slot->is_exported });
    }
    for (size_t i = 0; i < asset->code.count; i++) {
        const struct asset_instruction *instruction = &asset->code.items[i];
        vec_push(arena, &program->code,
                 { instruction->opcode, instruction->address, instruction->operand });
    }
    for (size_t i = 0; i < program->code.count; i++) {
        struct instruction *instruction = &program->code.items[i];
        if (uasm_opcodes[instruction->opcode].operand == UASM_PLACE)
            instruction->operand = program_instruction_at(program, instruction->operand);
    }
    for (size_t i = 0; i < asset->entries.count; i++) {
        const struct asset_entry *entry = &asset->entries.items[i];
        uint32_t instruction = program_instruction_at(program, entry->address);
        if (instruction == NO_ID)
            refuse(programs, program, (struct span){ 0 }, "misaligned-jump",
                   "No instruction starts at the address of %.*s", STR_ARG(entry->name));
        else
            vec_push(arena, &program->entries,
                     { entry->name, instruction, entry->is_exported, entry->is_network_callable,
                       entry->parameters });
    }
    for (size_t i = 0; i < asset->signatures.entries.count; i++)
        add_extern(programs, program, asset->signatures.entries.items[i].key, (struct span){ 0 });
    index_names(arena, program);
    return program;
}

static enum status read_program(struct programs *programs, const char *path,
                                const struct program **out, struct error *err)
{
    struct arena *arena = programs->arena;
    if (!origin_is_asset(path) && !origin_is_script(path)) {
        struct source source;
        TRY(source_read(arena, path, &source, err));
        *out = program_of_text(programs, path, source.text);
        return STATUS_OK;
    }
    const char *compiled;
    struct asset *asset = arena_new(arena, struct asset);
    programs->origins.arena = arena;
    TRY(origin_find_asset(&programs->origins, path, &compiled, err));
    TRY(asset_read(arena, compiled, asset, err));
    if (origin_is_newer(path, compiled))
        vec_push(arena, &programs->warnings,
                 arena_printf(arena,
                              "%s is newer than its compiled program, which is what runs; "
                              "let Unity compile it again, and save",
                              path));
    *out = program_of_asset(programs, path, asset);
    return STATUS_OK;
}

enum status program_load(struct programs *programs, const char *path, const struct program **out,
                         struct error *err)
{
    *out = map_get(&programs->by_path, str_from(path));
    if (*out)
        return STATUS_OK;
    struct str key = arena_str(programs->arena, str_from(path));
    TRY(read_program(programs, key.ptr, out, err));
    map_put(programs->arena, &programs->by_path, key, (void *)*out);
    return STATUS_OK;
}

uint32_t program_variable(const struct program *program, struct str name)
{
    const struct map_entry *entry = map_find(&program->variables_by_name, name);
    return entry ? (uint32_t)entry->number : NO_ID;
}

const struct entry_point *program_event(const struct program *program, struct str name)
{
    return map_get(&program->events, name);
}

enum status program_find_variable(const struct program *program, struct str name, uint32_t *index,
                                  struct error *err)
{
    *index = program_variable(program, name);
    if (*index != NO_ID)
        return STATUS_OK;
    struct nearest nearest = nearest_to(name);
    for (size_t i = 0; i < program->variables_by_name.entries.count; i++)
        nearest_offer(&nearest, program->variables_by_name.entries.items[i].key);
    if (!nearest.count)
        return error_set(err, STATUS_INVALID, "the program has no variable '%.*s'", STR_ARG(name));
    return error_set(err, STATUS_INVALID,
                     "the program has no variable '%.*s'; did you mean '%.*s'?", STR_ARG(name),
                     STR_ARG(nearest.names[0]));
}

/* UdonSharp numbers the names of methods that have parameters, and of those: __0_Take. */
static bool is_numbered(struct str numbered, const char *before, struct str name, const char *after)
{
    if (!str_strip_prefix(&numbered, STR("__")) || !numbered.len ||
        !ascii_is_digit(numbered.ptr[0]))
        return false;
    while (numbered.len && ascii_is_digit(numbered.ptr[0]))
        numbered = str_skip(numbered, 1);
    return str_strip_prefix(&numbered, str_from(before)) && str_strip_prefix(&numbered, name) &&
           (after ? str_is(numbered, after)
                  : str_starts_with(numbered, STR("_")) &&
                        !memchr(numbered.ptr + 1, '_', numbered.len - 1));
}

/* NULL if there are overloads. */
static const struct entry_point *method_named(const struct program *program, struct str name)
{
    const struct entry_point *found = NULL;
    for (size_t i = 0; i < program->events.entries.count; i++) {
        const struct entry_point *event = program->events.entries.items[i].pointer;
        if (is_numbered(event->name, "_", name, "") && found)
            return NULL;
        found = is_numbered(event->name, "_", name, "") ? event : found;
    }
    return found;
}

/* Before 1.0 it was __0_mp_ball_Int32. */
static bool is_parameter(struct str variable, struct str name)
{
    return is_numbered(variable, "_", name, "__param") || is_numbered(variable, "_mp_", name, NULL);
}

uint32_t program_parameter(const struct program *program, const struct entry_point *method,
                           struct str name)
{
    const struct entry_point *next = method + 1;
    uint32_t end = next < program->entries.items + program->entries.count
                       ? next->instruction
                       : (uint32_t)program->code.count;
    uint32_t only = NO_ID, count = 0;
    for (uint32_t i = 0; i < program->variables.count; i++) {
        if (is_parameter(program->variables.items[i].name, name) && !count++)
            only = i;
    }
    /* Of several, its own is the first that its code reads; it writes those of what it calls. */
    uint32_t written = NO_ID;
    for (uint32_t i = method->instruction; count > 1 && i + 1 < end; i++) {
        const struct instruction *push = &program->code.items[i];
        if (push->opcode != UASM_PUSH ||
            !is_parameter(program->variables.items[push->operand].name, name))
            continue;
        if (push[1].opcode != UASM_COPY)
            return written == NO_ID ? push->operand : NO_ID;
        written = push->operand;
    }
    return count == 1 ? only : NO_ID;
}

enum status program_find_event(const struct program *program, struct str name,
                               const struct entry_point **event, struct error *err)
{
    const struct udon_event *known = event_find(events_built_in(), name, EVENT_BY_ANY_NAME);
    *event = program_event(program, name);
    if (!*event && known)
        *event = program_event(program, str_from(known->entry_point));
    if (!*event)
        *event = method_named(program, name);
    if (*event)
        return STATUS_OK;
    struct buf names = { 0 };
    for (size_t i = 0; i < MIN(program->events.entries.count, LISTED_EVENT_LIMIT); i++)
        buf_printf(&names, "%s%.*s", i ? ", " : "", STR_ARG(program->events.entries.items[i].key));
    error_format(err, "the program has no event '%.*s'; it has %s%s", STR_ARG(name),
                 names.len ? buf_str(&names).ptr : "none",
                 program->events.entries.count > LISTED_EVENT_LIMIT ? " and more" : "");
    buf_free(&names);
    return STATUS_INVALID;
}

uint32_t program_instruction_at(const struct program *program, uint64_t address)
{
    uint32_t low = 0, high = (uint32_t)program->code.count;
    if (address >= program->code_bytes)
        return high;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(program->code.items[middle].address <= address ? &low : &high) = middle;
    }
    return low < high && program->code.items[low].address == address ? low : NO_ID;
}

struct str program_place(struct arena *arena, const struct program *program, struct span span)
{
    if (!program->text)
        return str_from(program->path);
    struct line_cursor cursor = { program->text->text, COLUMN_CHARACTERS };
    struct position at = line_cursor_position(&cursor, span.start);
    return arena_printf(arena, "%s:%u:%u", program->path, at.line + 1, at.column + 1);
}

struct str program_instruction_text(struct arena *arena, const struct program *program,
                                    uint32_t instruction)
{
    if (program->text) {
        struct str text = program->text->text;
        uint32_t start = program->text->code.items[instruction].span.start;
        struct str line = str_trim(span_text(text, source_line_at(text, start)));
        return line.len <= SHOWN_LINE_LIMIT ? line : STR("");
    }
    const struct instruction *own = &program->code.items[instruction];
    struct str operand =
        own->opcode == UASM_EXTERN ? program->externs.items[own->operand].signature : STR("");
    return arena_printf(arena, "0x%08X %.*s%s%.*s", own->address,
                        STR_ARG(uasm_opcodes[own->opcode].name), operand.len ? " " : "",
                        STR_ARG(operand));
}
