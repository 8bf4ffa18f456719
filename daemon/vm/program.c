#include "vm/program.h"

#include "catalog/policy.h"
#include "lang/source.h"
#include "lang/uasm/features.h"
#include "lang/uasm/slot_types.h"
#include "os/path.h"
#include "resolve/type_names.h"

enum { SHOWN_LINE_LIMIT = 400 };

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

static type_id or_object(type_id type)
{
    return type == NO_ID ? TYPE_OBJECT : type;
}

static void index_program(struct arena *arena, struct program *program)
{
    for (size_t i = 0; i < program->code.count; i++) {
        const struct instruction *instruction = &program->code.items[i];
        if (uasm_opcodes[instruction->opcode].operand == UASM_SLOT && instruction->operand != NO_ID)
            program->variables.items[instruction->operand].is_operand = true;
    }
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

struct callee programs_callee(struct programs *programs, extern_id id)
{
    programs->binder.resolver = &programs->resolver;
    return callee_of(&programs->binder, id);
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
        callee = programs_callee(programs, callee.id);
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
        bool is_this =
            symbol->value.kind == UASM_NAME && str_is(uasm_text(text, symbol->value), "this");
        type_id type = or_object(types[i]);
        vec_push(arena, &program->variables,
                 { is_variable ? symbol->name : STR(""), type, symbol->is_exported,
                   .this_type = is_this ? type : TYPE_VOID });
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
    index_program(arena, program);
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

static type_id this_type_of(struct programs *programs, const struct odin *value)
{
    if (!value || value->kind != ODIN_OBJECT || !str_is(value->type, ASSET_THIS_TYPE))
        return TYPE_VOID;
    return or_object(programs_type(programs, odin_type_name(programs->arena, odin_items(value))));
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
        vec_push(arena, &program->variables,
                 { slot->name, or_object(programs_type(programs, slot->type)), slot->is_exported,
                   .this_type = this_type_of(programs, slot->value) });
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
    index_program(arena, program);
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

uint32_t program_instruction_at(const struct program *program, uint64_t address)
{
    uint32_t low = 0, high = (uint32_t)program->code.count;
    if (address >= program->code_bytes)
        return high;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (program->code.items[middle].address <= address)
            low = middle;
        else
            high = middle;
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

struct str program_refusal_text(struct arena *arena, const struct program *program,
                                const struct diagnostic *refusal)
{
    return arena_printf(arena, "%s: error: %.*s [%s]",
                        program_place(arena, program, refusal->span).ptr, STR_ARG(refusal->message),
                        refusal->code);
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
