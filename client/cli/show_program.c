#include "client/cli/show_program.h"

#include "client/cli/assets.h"
#include "client/cli/terminal.h"
#include "lang/asset/listing.h"
#include "protocol/json_writer.h"

bool names_program(const struct invocation *call)
{
    const char *path = call->arguments.items[0].ptr;
    return call->arguments.count == 1 && (origin_is_asset(path) || origin_is_script(path)) &&
           (os_kind_of(path) != OS_ABSENT || strpbrk(path, "/\\"));
}

static void print_heading(const char *text)
{
    putchar('\n');
    print_line(stdout, INK_BOLD, str_from(text));
}

static void print_variables(struct arena *arena, const struct asset *asset)
{
    size_t count = 0;
    for (size_t i = 0; i < asset->slots.count; i++) {
        const struct asset_slot *slot = &asset->slots.items[i];
        if (asset_slot_is_internal(slot) && !str_ends_with(slot->name, STR("__param")) &&
            !str_ends_with(slot->name, STR("__ret")))
            continue;
        if (!count++)
            print_heading("Variables");
        print_ink(stdout, INK_DIM,
                  arena_printf(arena, "  %s%s%s%s ", slot->is_exported ? "public" : "private",
                               slot->is_synced ? " synced" : "", slot->sync_mode ? " " : "",
                               slot->sync_mode ? sync_mode_names[slot->sync_mode] : ""));
        print_ink(stdout, INK_PLAIN,
                  arena_printf(arena, "%.*s %.*s = %s\n", STR_ARG(slot->type), STR_ARG(slot->name),
                               asset_value_text(arena, slot).ptr));
    }
}

static void print_events(struct arena *arena, const struct asset *asset)
{
    print_heading("Events");
    for (size_t i = 0; i < asset->entries.count; i++) {
        const struct asset_entry *entry = &asset->entries.items[i];
        struct buf line = { .arena = arena };
        buf_printf(&line, "  %.*s%s", STR_ARG(entry->name), entry->is_network_callable ? "(" : "");
        buf_put_list(&line, entry->parameters.items, entry->parameters.count);
        buf_puts(&line, entry->is_network_callable ? "), network callable\n" : "\n");
        if (entry->is_exported)
            print_ink(stdout, INK_PLAIN, buf_str(&line));
    }
}

static bool is_constant(const struct asset_slot *slot)
{
    return str_find(slot->name, STR("const_")) != STR_NOT_FOUND ||
           str_starts_with(slot->name, STR("__gintnl_"));
}

/* Empty unless the instruction pushes one. Udon Graph's constants are named like its temporaries,
 * which start as zero. */
static struct str pushed_constant(struct arena *arena, const struct asset *asset,
                                  const struct asset_instruction *instruction)
{
    const struct asset_slot *slot =
        instruction->opcode == UASM_PUSH ? &asset->slots.items[instruction->operand] : NULL;
    if (!slot || !slot->name.len || !asset_slot_is_internal(slot))
        return STR("");
    struct str value = asset_value_text(arena, slot);
    bool is_zero =
        strspn(value.ptr, "0(), ") == value.len || str_is(value, "null") || str_is(value, "false");
    return is_constant(slot) || !is_zero ? value : STR("");
}

static void print_code(struct arena *arena, const struct asset *asset)
{
    size_t next_entry = 0;
    print_heading("Code");
    for (size_t i = 0; i < asset->code.count; i++) {
        const struct asset_instruction *instruction = &asset->code.items[i];
        for (; next_entry < asset->entries.count &&
               asset->entries.items[next_entry].address <= instruction->address;
             next_entry++)
            print_ink(
                stdout, INK_CYAN,
                arena_printf(arena, "  %.*s:\n", STR_ARG(asset->entries.items[next_entry].name)));
        struct str operand = asset_operand_text(arena, asset, instruction);
        print_ink(stdout, INK_DIM, arena_printf(arena, "    0x%08X  ", instruction->address));
        print_ink(stdout, INK_PLAIN,
                  arena_printf(arena, "%.*s%s%.*s", STR_ARG(uasm_opcodes[instruction->opcode].name),
                               operand.len ? ", " : "", STR_ARG(operand)));
        struct str value = pushed_constant(arena, asset, instruction);
        if (value.len)
            print_ink(stdout, INK_DIM, arena_concat(arena, STR("  # "), value));
        putchar('\n');
    }
}

static void write_variables(struct arena *arena, struct json_writer *w, const struct asset *asset)
{
    jw_array(w, "variables");
    for (size_t i = 0; i < asset->slots.count; i++) {
        const struct asset_slot *slot = &asset->slots.items[i];
        if (!slot->name.len)
            continue;
        jw_object(w, NULL);
        jw_str(w, "name", slot->name);
        jw_str(w, "type", slot->type);
        jw_str(w, "value", asset_value_text(arena, slot));
        jw_bool(w, "public", slot->is_exported);
        if (slot->is_synced)
            jw_cstr(w, "sync", sync_mode_names[slot->sync_mode]);
        jw_end_object(w);
    }
    jw_end_array(w);
}

static void write_events_and_code(struct arena *arena, struct json_writer *w,
                                  const struct asset *asset)
{
    jw_array(w, "events");
    for (size_t i = 0; i < asset->entries.count; i++) {
        const struct asset_entry *entry = &asset->entries.items[i];
        if (!entry->is_exported)
            continue;
        jw_object(w, NULL);
        jw_str(w, "name", entry->name);
        jw_uint(w, "address", entry->address);
        if (entry->is_network_callable)
            jw_strs(w, "networkParameters", entry->parameters.items, entry->parameters.count);
        jw_end_object(w);
    }
    jw_end_array(w);
    jw_array(w, "code");
    for (size_t i = 0; i < asset->code.count; i++) {
        const struct asset_instruction *instruction = &asset->code.items[i];
        jw_object(w, NULL);
        jw_uint(w, "address", instruction->address);
        jw_str(w, "opcode", uasm_opcodes[instruction->opcode].name);
        if (uasm_opcodes[instruction->opcode].operand != UASM_NO_OPERAND)
            jw_str(w, "operand", asset_operand_text(arena, asset, instruction));
        jw_end_object(w);
    }
    jw_end_array(w);
}

static void print_json(struct arena *arena, const struct compiled *found, const struct asset *asset)
{
    struct buf out = { .arena = arena };
    struct json_writer w = { &out };
    jw_object(&w, NULL);
    jw_cstr(&w, "asset", found->asset);
    if (found->source)
        jw_cstr(&w, "source", found->source);
    if (asset->class_name.len)
        jw_str(&w, "class", asset->class_name);
    jw_int(&w, "updateOrder", asset->update_order);
    write_variables(arena, &w, asset);
    write_events_and_code(arena, &w, asset);
    jw_end_object(&w);
    puts(buf_str(&out).ptr);
}

enum exit_code show_program(struct invocation *call)
{
    struct arena *arena = call->arena;
    struct origins origins = { arena };
    compiled_vec found = { 0 };
    struct asset asset;
    if (origin_find_all(&origins, call->arguments.items[0].ptr, &found, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    if (found.count != 1 || !found.items[0].is_named)
        return command_fail(call, "%s is a folder", call->arguments.items[0].ptr);
    if (asset_read_found(arena, &found.items[0], &asset, &call->error) != STATUS_OK)
        return EXIT_TROUBLE;
    if (option_is_set(call, "json")) {
        print_json(arena, &found.items[0], &asset);
        return EXIT_YES;
    }
    print_ink(stdout, INK_BOLD,
              arena_printf(arena, "program %.*s%s%.*s\n", STR_ARG(asset.class_name),
                           asset.class_name.len ? ", from " : "", STR_ARG(found.items[0].shown)));
    print_variables(arena, &asset);
    print_events(arena, &asset);
    print_code(arena, &asset);
    return EXIT_YES;
}
