/* il.c: method headers, and the length of each instruction. */
#include "discover/il.h"

enum {
    HEADER_FORMAT_MASK = 3,
    TINY_HEADER = 2,
    FAT_HEADER_BYTES = 12,
    IL_SWITCH = 0x45,
    IL_PREFIX = 0xfe,
};

/* The opcodes that are not listed have no operand. */
static const struct {
    uint16_t first, last;
    uint8_t operand_bytes;
} operands[] = {
    { 0x0e, 0x13, 1 },     /* ldarg.s to stloc.s */
    { 0x1f, 0x1f, 1 },     /* ldc.i4.s */
    { 0x20, 0x20, 4 },     /* ldc.i4 */
    { 0x21, 0x21, 8 },     /* ldc.i8 */
    { 0x22, 0x22, 4 },     /* ldc.r4 */
    { 0x23, 0x23, 8 },     /* ldc.r8 */
    { 0x27, 0x29, 4 },     /* jmp, call, calli */
    { 0x2b, 0x37, 1 },     /* short branches */
    { 0x38, 0x45, 4 },     /* long branches; the count of a switch */
    { 0x6f, 0x75, 4 },     /* callvirt to isinst */
    { 0x79, 0x79, 4 },     /* unbox */
    { 0x7b, 0x81, 4 },     /* ldfld to stobj */
    { 0x8c, 0x8d, 4 },     /* box, newarr */
    { 0x8f, 0x8f, 4 },     /* ldelema */
    { 0xa3, 0xa5, 4 },     /* ldelem, stelem, unbox.any */
    { 0xc2, 0xc2, 4 },     /* refanyval */
    { 0xc6, 0xc6, 4 },     /* mkrefany */
    { 0xd0, 0xd0, 4 },     /* ldtoken */
    { 0xdd, 0xdd, 4 },     /* leave */
    { 0xde, 0xde, 1 },     /* leave.s */
    { 0xfe06, 0xfe07, 4 }, /* ldftn, ldvirtftn */
    { 0xfe09, 0xfe0e, 2 }, /* ldarg to stloc */
    { 0xfe12, 0xfe12, 1 }, /* unaligned. */
    { 0xfe15, 0xfe16, 4 }, /* initobj, constrained. */
    { 0xfe19, 0xfe19, 1 }, /* no. */
    { 0xfe1c, 0xfe1c, 4 }, /* sizeof */
};

static size_t operand_bytes(uint32_t opcode)
{
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        if (opcode >= operands[i].first && opcode <= operands[i].last)
            return operands[i].operand_bytes;
    return 0;
}

struct cursor il_body(struct metadata *metadata, uint32_t method_row)
{
    uint32_t address = metadata_number(metadata, METHOD_ADDRESS, method_row);
    if (!address)
        return (struct cursor){ 0 };

    struct cursor method = pe_cursor(&metadata->file, address);
    uint32_t size;
    if ((cursor_peek(method) & HEADER_FORMAT_MASK) == TINY_HEADER) {
        size = cursor_u8(&method) >> 2;
    } else {
        struct cursor size_field = cursor_at(cursor_take(&method, FAT_HEADER_BYTES), 4);
        size = cursor_u32(&size_field);
    }
    struct str body = cursor_take(&method, size);
    if (method.failed)
        metadata_damaged(metadata, "a method's body lies outside the file");
    return (struct cursor){ body };
}

bool il_next(struct metadata *metadata, struct cursor *body, struct instruction *instruction)
{
    if (!body->rest.len)
        return false;
    instruction->opcode = cursor_u8(body);
    if (instruction->opcode == IL_PREFIX)
        instruction->opcode = IL_PREFIX << 8 | cursor_u8(body);
    instruction->operand = (uint32_t)cursor_uint(body, operand_bytes(instruction->opcode));
    if (instruction->opcode == IL_SWITCH)
        cursor_take(body, (uint64_t)instruction->operand * 4);
    if (body->failed)
        metadata_damaged(metadata, "an instruction runs past its method");
    return !body->failed;
}
