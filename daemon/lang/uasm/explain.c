/* explain.c: the features that tell what a program's externs and pushes mean. */
#include "catalog/events.h"
#include "catalog/signature.h"
#include "lang/markup.h"
#include "lang/source.h"
#include "lang/uasm/features.h"
#include "lang/uasm/slot_types.h"
#include "lang/uasm/stack.h"
#include "resolve/members.h"

enum { HOVER_VALUE_LIMIT = 200 }; /* programs keep whole files in strings */

void uasm_describe_event(struct buf *out, const struct udon_event *event)
{
    markdown_paragraph(out);
    markdown_text(out, str_from(event->summary));
    struct buf variables = { .arena = out->arena };
    for (size_t i = 0; i < event_parameter_count(event); i++)
        buf_printf(&variables, "%s: %%%.*s, null\n", event->parameters[i].symbol,
                   STR_ARG(event_type_token(out->arena, event->parameters[i].type)));
    if (variables.len)
        markdown_block(out, "uasm", str_trim(buf_str(&variables)));
}

static void describe_symbol(struct buf *out, const struct uasm_program *program,
                            const struct uasm_symbol *symbol)
{
    struct buf line = { .arena = out->arena };
    buf_printf(&line, "%.*s:", STR_ARG(symbol->name));
    if (symbol->section == UASM_DATA) {
        struct str value = span_text(program->text, symbol->value.span);
        buf_printf(&line, " %.*s, %.*s", STR_ARG(span_text(program->text, symbol->type.span)),
                   STR_ARG(value.len > HOVER_VALUE_LIMIT ? STR("\"...\"") : value));
    }
    markdown_block(out, "uasm", buf_str(&line));
    if (symbol->section == UASM_CODE) {
        markdown_paragraph(out);
        buf_printf(out, "%s at address 0x%08X.", symbol->is_exported ? "An event" : "A label",
                   symbol->instruction < program->code.count
                       ? program->code.items[symbol->instruction].address
                       : program->code_bytes);
        const struct udon_event *event =
            event_find(events_built_in(), symbol->name, EVENT_BY_ENTRY_POINT);
        if (event && symbol->is_exported)
            uasm_describe_event(out, event);
    } else if (symbol->is_exported || symbol->is_synced) {
        markdown_paragraph(out);
        buf_puts(out, !symbol->is_synced    ? "Exported."
                      : symbol->is_exported ? "Exported and synced."
                                            : "Synced.");
    }
}

static void describe_push(struct buf *out, struct uasm_stack *stack, size_t index)
{
    const struct operand *operand = uasm_operand_of(stack, index);
    if (!operand)
        return;
    struct uasm_step step = stack->steps[index];
    const struct uasm_instruction *consumer = &stack->program->code.items[step.consumer];
    extern_id id = uasm_extern_of(stack, consumer)->id;
    markdown_paragraph(out);
    buf_printf(out, "Operand %u of %zu, ", step.operand + 1U, uasm_plan_of(stack, consumer).count);
    markdown_code(out, operand->name);
    buf_puts(out, ", for ");
    markdown_code(out, id == NO_ID ? uasm_opcodes[consumer->opcode].name
                                   : image_str(stack->resolver.image, id));
}

static void describe_instruction(struct buf *out, struct uasm_stack *stack, size_t index,
                                 uint32_t offset, struct span *span)
{
    const struct uasm_instruction *instruction = &stack->program->code.items[index];
    extern_id id = uasm_extern_of(stack, instruction)->id;
    if (!out->len)
        *span = instruction->span;
    if (id != NO_ID) {
        markdown_extern(out, &stack->resolver, id);
        return;
    }
    const struct uasm_opcode_info *opcode = &uasm_opcodes[instruction->opcode];
    if (offset <= instruction->span.start + opcode->name.len &&
        str_starts_with(span_text(stack->program->text, instruction->span), opcode->name))
        buf_printf(out, "%s Its address is 0x%08X.", opcode->summary, instruction->address);
    describe_push(out, stack, index);
}

/* The type of a declaration, or the extern that its string names. */
static void describe_declaration(struct buf *out, struct uasm_stack *stack,
                                 const struct uasm_symbol *variable, uint32_t offset,
                                 struct span *span)
{
    struct resolver *r = &stack->resolver;
    if (variable->type.kind == UASM_TYPE && span_touches(variable->type.span, offset)) {
        type_id type = uasm_heap_type(r, uasm_text(stack->program, variable->type));
        *span = variable->type.span;
        if (type != NO_ID)
            markdown_block(out, "csharp", type_text(r, type, STYLE_FULL));
    } else if (variable->value.kind == UASM_STRING && span_touches(variable->value.span, offset)) {
        extern_id id = image_find_extern(r->image, uasm_text(stack->program, variable->value));
        *span = variable->value.span;
        if (id != NO_ID)
            markdown_extern(out, r, id);
    }
}

void uasm_hover(const struct analysis *a, uint32_t offset, struct hover *out)
{
    const struct uasm_program *program = uasm_parse(a->arena, a->source.text);
    struct uasm_stack *stack =
        uasm_trace_program(a->arena, environment_documented(a->environment), program);
    struct buf text = { .arena = a->arena };
    const struct uasm_mention *mention = uasm_mention_at(program, offset);
    if (mention && program->symbols.items[mention->symbol].is_declared) {
        out->span = mention->span;
        describe_symbol(&text, program, &program->symbols.items[mention->symbol]);
    }
    for (size_t i = 0; i < program->code.count; i++) {
        if (span_touches(program->code.items[i].span, offset))
            describe_instruction(&text, stack, i, offset, &out->span);
    }
    for (size_t i = 0; i < program->symbols.count; i++)
        describe_declaration(&text, stack, &program->symbols.items[i], offset, &out->span);
    out->markdown = buf_str(&text);
}

static struct signature push_order(struct uasm_stack *stack, const struct uasm_extern *callee)
{
    struct resolver *r = &stack->resolver;
    struct str signature = image_str(r->image, callee->id);
    struct str host = signature_host(signature), name = signature_name(signature);

    struct signature result = { 0 };
    struct buf label = { .arena = r->arena }, markdown = { .arena = r->arena };
    buf_printf(&label, "%.*s.%.*s(", STR_ARG(host), STR_ARG(name));
    for (size_t i = 0; i < callee->plan.count; i++) {
        const struct operand *operand = &callee->plan.operands[i];
        buf_puts(&label, i ? ", " : "");
        uint32_t start = (uint32_t)label.len;
        buf_printf(&label, "%.*s: %.*s", STR_ARG(operand->name),
                   STR_ARG(type_token(r, operand->type)));
        vec_push(r->arena, &result.parameters, { start, (uint32_t)label.len });
    }
    buf_putc(&label, ')');
    markdown_code(&markdown, member_text(r, r->image->externs[callee->id].member, STYLE_CSHARP));
    result.label = buf_str(&label);
    result.markdown = buf_str(&markdown);
    return result;
}

/* On the line of a PUSH, the extern that pops it; on that of an EXTERN, its own. */
void uasm_signature_help(const struct analysis *a, uint32_t offset, struct signature_help *out)
{
    struct uasm_stack *stack = uasm_trace(a);
    struct span line = source_line_at(a->source.text, offset);
    for (size_t i = 0; i < stack->program->code.count; i++) {
        const struct uasm_instruction *instruction = &stack->program->code.items[i];
        struct uasm_step step = stack->steps[i];
        if (!span_touches(line, instruction->span.start))
            continue;
        const struct uasm_extern *callee = uasm_extern_of(
            stack,
            step.consumer == NO_ID ? instruction : &stack->program->code.items[step.consumer]);
        if (callee->id == NO_ID)
            continue;
        vec_push(a->arena, &out->signatures, push_order(stack, callee));
        out->active_parameter = step.consumer == NO_ID ? callee->plan.count : step.operand;
        return;
    }
}

void uasm_hints(const struct analysis *a, struct span range, hint_vec *out)
{
    const struct uasm_stack *stack = uasm_trace(a);
    for (size_t i = 0; i < stack->program->code.count; i++) {
        struct uasm_token pushed = stack->program->code.items[i].operand;
        const struct operand *operand = uasm_operand_of(stack, i);
        if (operand && pushed.kind != UASM_END && span_touches(range, pushed.span.start))
            vec_push(a->arena, out,
                     { pushed.span.start, HINT_PARAMETER,
                       arena_concat(a->arena, operand->name, STR(":")), .space_after = true });
    }
}

void uasm_extern_uses(const struct analysis *a, extern_use_vec *out)
{
    const struct image *image = a->environment->image;
    const struct uasm_program *program = uasm_parse(a->arena, a->source.text);
    for (size_t i = 0; i < program->code.count; i++) {
        const struct uasm_instruction *call = &program->code.items[i];
        if (call->opcode != UASM_EXTERN || call->target == NO_ID)
            continue;
        extern_id id =
            image_find_extern(image, program->signatures.entries.items[call->target].key);
        vec_push(a->arena, out,
                 { uasm_content(call->operand), id == NO_ID ? STR("") : image_str(image, id) });
    }
}
