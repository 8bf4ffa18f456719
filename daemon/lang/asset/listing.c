#include "lang/asset/listing.h"

#include "base/utf8.h"
#include "protocol/json_writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { VALUE_TEXT_LIMIT = 120, SHOWN_DEPTH_LIMIT = 4 };

/* With the fewest digits that give it back. */
static void put_real(struct buf *out, double real, bool is_single)
{
    char text[32];
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (is_single ? strtof(text, NULL) == (float)real : strtod(text, NULL) == real)
            break;
    }
    buf_puts(out, text);
}

static void put_number(struct buf *out, type_id type, struct str bytes)
{
    union {
        uint64_t bits;
        double real;
    } wide = { little_endian(bytes) };
    union {
        uint32_t bits;
        float real;
    } narrow = { (uint32_t)wide.bits };
    unsigned unused = 64 - 8 * (unsigned)MIN(bytes.len, 8);
    if (type == TYPE_BOOL)
        buf_puts(out, wide.bits ? "true" : "false");
    else if (type_is_floating(type))
        put_real(out, type == TYPE_F32 ? narrow.real : wide.real, type == TYPE_F32);
    else if (type == TYPE_DECIMAL) /* flags, and then its high, low and middle words */
        put_real(out,
                 ((double)(wide.bits >> 32) * 0x1p64 + (double)little_endian(str_skip(bytes, 8))) /
                     pow(10, (double)(wide.bits >> 16 & 0xff)) * (narrow.bits >> 31 ? -1 : 1),
                 false);
    else if (type_is_signed(type))
        buf_printf(out, "%" PRId64, (int64_t)(wide.bits << unused) >> unused);
    else
        buf_printf(out, "%" PRIu64, wide.bits);
}

static void put_packed(struct buf *out, const struct odin *array)
{
    struct str element = array->type, bytes = array->first->bytes;
    str_strip_suffix(&element, STR("[]"));
    int type = str_index(element, well_known_names, WELL_KNOWN_TYPE_COUNT);
    size_t width = type < 0 ? 0 : number_width((type_id)type);
    for (size_t at = 0; width && at + width <= bytes.len && out->len <= VALUE_TEXT_LIMIT;
         at += width) {
        buf_puts(out, at ? ", " : "");
        put_number(out, (type_id)type, str_slice(bytes, at, at + width));
    }
}

static void put_value(struct buf *out, const struct odin *entry, int depth);

static void put_composite(struct buf *out, const struct odin *entry, int depth)
{
    bool is_list =
        entry->first && (entry->first->kind == ODIN_LIST || entry->first->kind == ODIN_PACKED);
    bool is_wrapper = !is_list && entry->kind == ODIN_OBJECT && entry->first && !entry->first->next;
    buf_puts(out, is_list ? "[" : is_wrapper ? "" : "(");
    if (is_list && entry->first->kind == ODIN_PACKED)
        put_packed(out, entry);
    odin_foreach(item, entry) {
        if (item->kind == ODIN_PACKED || out->len > VALUE_TEXT_LIMIT)
            break;
        put_value(out, item, depth + 1);
        buf_puts(out, item->next ? ", " : "");
    }
    buf_puts(out, is_list ? "]" : is_wrapper ? "" : ")");
}

static void put_value(struct buf *out, const struct odin *entry, int depth)
{
    entry = odin_follow(entry);
    if (!entry || entry->kind == ODIN_NULL)
        buf_puts(out, "null");
    else if (entry->kind == ODIN_NUMBER)
        put_number(out, entry->number, entry->bytes);
    else if (entry->kind == ODIN_STRING)
        jw_str(&(struct json_writer){ out }, NULL, odin_text(out->arena, entry));
    else if ((entry->kind != ODIN_OBJECT && entry->kind != ODIN_STRUCT) ||
             depth == SHOWN_DEPTH_LIMIT)
        buf_puts(out, "...");
    else if (str_is(entry->type, ASSET_THIS_TYPE))
        buf_puts(out, "this");
    else if (str_is(entry->type, "System.RuntimeType"))
        buf_printf(out, "typeof(%.*s)", STR_ARG(odin_type_name(out->arena, entry)));
    else
        put_composite(out, entry, depth);
}

struct str asset_value_text(struct arena *arena, const struct asset_slot *slot)
{
    struct buf out = { .arena = arena };
    const struct odin *value = slot->value;
    /* An enum is stored as a UInt64, widened by its sign. */
    if (value && value->kind == ODIN_NUMBER && value->number == TYPE_U64 &&
        !str_is(slot->type, "System.UInt64"))
        put_number(&out, TYPE_I64, value->bytes);
    else
        put_value(&out, value, 0);
    if (out.len > VALUE_TEXT_LIMIT) {
        for (out.len = VALUE_TEXT_LIMIT; utf8_is_continuation(out.ptr[out.len]);)
            out.len--;
        buf_puts(&out, "...");
    }
    return buf_str(&out);
}

struct str asset_operand_text(struct arena *arena, const struct asset *asset,
                              const struct asset_instruction *instruction)
{
    enum uasm_operand kind = uasm_opcodes[instruction->opcode].operand;
    if (kind == UASM_NO_OPERAND)
        return STR("");
    if (kind == UASM_SIGNATURE)
        return asset->signatures.entries.items[instruction->operand].key;
    if (kind != UASM_SLOT)
        return arena_printf(arena, "0x%08X", instruction->operand);
    const struct asset_slot *slot = &asset->slots.items[instruction->operand];
    return slot->name.len ? slot->name : asset_value_text(arena, slot);
}
