#include "lang/asset/asset.h"

#include "lang/asset/payload.h"
#include "lang/asset/yaml.h"
#include "os/file.h"

enum { WORD_BYTES = 4 };

struct reader {
    struct arena *arena;
    struct asset *asset;
    struct error *err;
    struct str *type_names; /* for each object, once it has been read as a type */
    struct map slots_by_name;
};

#define damaged(r, ...)                                                                            \
    (error_format((r)->err, __VA_ARGS__),                                                          \
     error_wrap((r)->err, STATUS_INVALID, "the program is damaged"))

static struct str type_name_of(struct reader *r, const struct odin *type)
{
    if (!type || type->kind != ODIN_OBJECT)
        return (struct str){ 0 };
    if (!r->type_names[type->index].ptr)
        r->type_names[type->index] = odin_type_name(r->arena, type);
    return r->type_names[type->index];
}

static enum status read_heap(struct reader *r, const struct odin *heap)
{
    const struct odin *dump = odin_field(heap, "HeapDump");
    if (!dump)
        return damaged(r, "it has no heap");
    if (odin_count(dump) > ASSET_SLOT_LIMIT)
        return error_set(r->err, STATUS_LIMIT, "the heap has more than %d slots", ASSET_SLOT_LIMIT);
    odin_foreach(item, dump) {
        const struct odin *box = odin_field(item, "Item2");
        if (item->kind != ODIN_STRUCT ||
            odin_bits(odin_field(item, "Item1")) != r->asset->slots.count)
            return damaged(r, "the heap has no slot %zu", r->asset->slots.count);
        vec_push(r->arena, &r->asset->slots,
                 { .type = type_name_of(r, odin_field(item, "Item3")),
                   .value = odin_field(box, "Value") });
    }
    return STATUS_OK;
}

static struct asset_slot *slot_named(struct reader *r, const struct odin *name)
{
    return map_get(&r->slots_by_name, odin_text(r->arena, name));
}

static enum status read_symbols(struct reader *r, const struct odin *table)
{
    odin_foreach(symbol, odin_field(table, "Symbols")) {
        uint64_t address = odin_bits(odin_field(symbol, "Address"));
        if (symbol->kind != ODIN_OBJECT || address >= r->asset->slots.count)
            return damaged(r, "a variable lies outside the heap");
        struct asset_slot *slot = &r->asset->slots.items[address];
        struct str type = type_name_of(r, odin_field(symbol, "Type"));
        slot->name = odin_text(r->arena, odin_field(symbol, "Name"));
        slot->type = type.len ? type : slot->type;
        map_put(r->arena, &r->slots_by_name, slot->name, slot);
        if (str_is(slot->name, "__refl_typename") ||
            str_is(slot->name, "__refl_const_intnl_udonTypeName"))
            r->asset->class_name = odin_text(r->arena, slot->value);
    }
    odin_foreach(name, odin_field(table, "ExportedSymbols")) {
        struct asset_slot *slot = slot_named(r, name);
        if (slot)
            slot->is_exported = true;
    }
    return STATUS_OK;
}

static void read_syncs(struct reader *r, const struct odin *table)
{
    static const enum sync_mode modes[] = { SYNC_NONE, SYNC_LINEAR, SYNC_SMOOTH };
    odin_foreach(sync, odin_field(table, "SyncMetadata")) {
        struct asset_slot *slot =
            sync->kind == ODIN_OBJECT ? slot_named(r, odin_field(sync, "Name")) : NULL;
        const struct odin *property = odin_items(odin_field(sync, "Properties"));
        if (!slot)
            continue;
        slot->is_synced = true;
        slot->sync_mode =
            modes[odin_bits(odin_field(property, "InterpolationAlgorithm")) % COUNT_OF(modes)];
    }
}

static int compare_entries(const void *a, const void *b)
{
    const struct asset_entry *x = a, *y = b;
    return x->address != y->address ? COMPARE(x->address, y->address)
                                    : str_compare(x->name, y->name);
}

/* The list is a field of the YAML, beside the payload. An item's parameters are items too. */
static void read_network_calls(struct reader *r, struct str yaml, const struct map *entries)
{
    struct yaml_line line = { 0 };
    while (!str_is(line.key, "networkCallingEntrypointMetadata") && yaml_next(&yaml, &line))
        continue;
    size_t top = line.column;
    struct asset_entry *entry = NULL;
    while (yaml_next(&yaml, &line) && line.column > top) {
        if (!str_is(line.key, "_name"))
            continue;
        if (line.column == top + 2) {
            entry = map_get(entries, line.value);
            if (entry)
                entry->is_network_callable = true;
        } else if (entry) {
            vec_push(r->arena, &entry->parameters, arena_str(r->arena, line.value));
        }
    }
}

static void read_entries(struct reader *r, const struct odin *table, struct str yaml)
{
    struct asset *asset = r->asset;
    struct map by_name = { 0 };
    odin_foreach(symbol, odin_field(table, "Symbols")) {
        if (symbol->kind == ODIN_OBJECT)
            vec_push(r->arena, &asset->entries,
                     { odin_text(r->arena, odin_field(symbol, "Name")),
                       (uint32_t)odin_bits(odin_field(symbol, "Address")) });
    }
    vec_sort(&asset->entries, compare_entries);
    for (size_t i = 0; i < asset->entries.count; i++)
        map_put(r->arena, &by_name, asset->entries.items[i].name, &asset->entries.items[i]);
    odin_foreach(name, odin_field(table, "ExportedSymbols")) {
        struct asset_entry *entry = map_get(&by_name, odin_text(r->arena, name));
        if (entry)
            entry->is_exported = true;
    }
    read_network_calls(r, yaml, &by_name);
}

static uint32_t word_at(struct str code, size_t at)
{
    return __builtin_bswap32((uint32_t)little_endian(str_slice(code, at, at + WORD_BYTES)));
}

/* `known` has, for each slot, its index among the signatures plus one. */
static enum status link_extern(struct reader *r, struct asset_instruction *call, uint32_t *known)
{
    struct map *signatures = &r->asset->signatures;
    const struct odin *value = r->asset->slots.items[call->operand].value;
    if (!value || value->kind != ODIN_STRING)
        return damaged(r, "the EXTERN at 0x%08X has no signature", call->address);
    if (!known[call->operand]) {
        bool is_new;
        struct map_entry *entry =
            map_insert(r->arena, signatures, odin_text(r->arena, value), &is_new);
        entry->number = is_new ? call->address : entry->number;
        known[call->operand] = (uint32_t)(entry - signatures->entries.items) + 1;
    }
    call->operand = known[call->operand] - 1;
    return STATUS_OK;
}

static enum status read_code(struct reader *r, const struct odin *array)
{
    static const enum uasm_opcode opcodes[] = {
        UASM_NOP,  UASM_PUSH,   UASM_POP,        UASM_OPCODE_COUNT,  UASM_JUMP_IF_FALSE,
        UASM_JUMP, UASM_EXTERN, UASM_ANNOTATION, UASM_JUMP_INDIRECT, UASM_COPY,
    };
    const struct odin *packed = odin_items(array);
    if (!packed || packed->kind != ODIN_PACKED || packed->bytes.len % WORD_BYTES)
        return damaged(r, "it has no code");
    struct str code = packed->bytes;
    uint32_t *known = arena_array(r->arena, uint32_t, r->asset->slots.count);
    r->asset->code_bytes = (uint32_t)code.len;
    for (uint32_t at = 0; at < code.len; at += WORD_BYTES) {
        uint32_t word = word_at(code, at);
        if (word >= COUNT_OF(opcodes) || opcodes[word] == UASM_OPCODE_COUNT)
            return damaged(r, "no instruction has the number %u, at 0x%08X", word, at);
        struct asset_instruction instruction = { opcodes[word], at };
        enum uasm_operand kind = uasm_opcodes[instruction.opcode].operand;
        if (kind != UASM_NO_OPERAND) {
            at += WORD_BYTES;
            if (at == code.len)
                return damaged(r, "the last instruction lacks its operand");
            instruction.operand = word_at(code, at);
        }
        if ((kind == UASM_SLOT || kind == UASM_SIGNATURE) &&
            instruction.operand >= r->asset->slots.count)
            return damaged(r, "the operand at 0x%08X lies outside the heap", at);
        if (kind == UASM_SIGNATURE)
            TRY(link_extern(r, &instruction, known));
        vec_push(r->arena, &r->asset->code, instruction);
    }
    return STATUS_OK;
}

enum status asset_decode(struct arena *arena, struct str bytes, struct str yaml, struct asset *out,
                         struct error *err)
{
    const struct odin *root;
    *out = (struct asset){ 0 };
    TRY(odin_read(arena, bytes, &root, &out->object_count, err));
    if (root->kind == ODIN_NULL)
        return error_set(err, STATUS_NOT_FOUND,
                         "it holds a null program: its source did not compile when Unity saved it");

    struct reader r = { arena, out, err, arena_array(arena, struct str, out->object_count) };
    if (!str_is(odin_text(arena, odin_field(root, "InstructionSetIdentifier")), "UDON") ||
        odin_bits(odin_field(root, "InstructionSetVersion")) != 1)
        return error_set(err, STATUS_INVALID, "its instruction set is not version 1 of Udon's");
    TRY(read_heap(&r, odin_field(root, "Heap")));
    TRY(read_symbols(&r, odin_field(root, "SymbolTable")));
    read_syncs(&r, odin_field(root, "SyncMetadataTable"));
    read_entries(&r, odin_field(root, "EntryPoints"), yaml);
    out->update_order = (int32_t)odin_bits(odin_field(root, "UpdateOrder"));
    return read_code(&r, odin_field(root, "ByteCode"));
}

enum status asset_read(struct arena *arena, const char *path, struct asset *out, struct error *err)
{
    struct str yaml, bytes;
    *out = (struct asset){ 0 };
    TRY(os_read_file(arena, path, ASSET_SIZE_LIMIT, &yaml, NULL, err));
    yaml = str_without_bom(yaml);
    enum status status = payload_read(arena, yaml, &bytes, err);
    if (status == STATUS_OK)
        status = asset_decode(arena, bytes, yaml, out, err);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", path);
}

const struct asset_entry *asset_entry_before(const struct asset *asset, uint32_t address)
{
    const struct asset_entry *found = NULL;
    for (size_t i = 0; i < asset->entries.count && asset->entries.items[i].address <= address; i++)
        found = &asset->entries.items[i];
    return found;
}
