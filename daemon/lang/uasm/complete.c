/* complete.c: what may be typed at a cursor. The tokens before it on its line decide. */
#include "catalog/events.h"
#include "lang/completions.h"
#include "lang/source.h"
#include "lang/uasm/features.h"
#include "lang/uasm/slot_types.h"
#include "lang/uasm/stack.h"
#include "lang/uasm/values.h"
#include "resolve/type_names.h"

enum { LOOK_BACK = 4 }; /* `name : %Type ,` is the longest context */

struct completer {
    const struct analysis *a;
    struct uasm_stack *stack;
    struct completions *list;
    struct uasm_token before[LOOK_BACK]; /* nearest first */
    struct uasm_token word;              /* under the cursor; UASM_END between tokens */
};

static bool holds_cursor(struct uasm_token token, uint32_t offset)
{
    bool can_grow = token.kind == UASM_NAME || token.kind == UASM_DIRECTIVE ||
                    token.kind == UASM_TYPE || token.kind == UASM_OPEN_STRING ||
                    token.kind == UASM_NUMBER;
    if (offset == token.span.start)
        return token.kind == UASM_NAME;
    return offset < token.span.end || (can_grow && offset == token.span.end);
}

/* False in a comment. */
static bool read_line(struct completer *c, uint32_t offset)
{
    struct str text = c->a->source.text;
    uint32_t at = source_line_at(text, offset).start;
    for (;;) {
        struct uasm_token token = uasm_lex(text, at);
        if (token.kind != UASM_END && token.span.start <= offset && holds_cursor(token, offset)) {
            c->word = token;
            return true;
        }
        if (token.kind == UASM_END || token.span.start >= offset) {
            c->word.span = (struct span){ offset, offset };
            return str_find(str_slice(text, at, offset), STR("#")) == STR_NOT_FOUND;
        }
        memmove(c->before + 1, c->before, sizeof c->before - sizeof *c->before);
        c->before[0] = token;
        at = token.span.end;
    }
}

static struct str text_before(const struct completer *c, size_t distance)
{
    return span_text(c->a->source.text, c->before[distance].span);
}

static void offer_keyword(struct completer *c, const char *word, const char *detail)
{
    completions_add(c->list, (struct completion){ str_from(word), SYMBOL_KEYWORD, 1,
                                                  .detail = str_from(detail) });
}

static void offer_items(struct completer *c, enum uasm_section section)
{
    for (size_t i = 0; i < UASM_DIRECTIVE_COUNT; i++)
        offer_keyword(c, uasm_directive_names[i], "");
    for (size_t i = 0; section == UASM_CODE && i < UASM_OPCODE_COUNT; i++) {
        const struct uasm_opcode_info *opcode = &uasm_opcodes[i];
        struct completion item = { opcode->name, SYMBOL_KEYWORD, 0, str_from(opcode->summary) };
        if (opcode->operand != UASM_NO_OPERAND && c->list->word.end == c->list->cursor &&
            c->a->source.text.ptr[c->list->cursor] != ',') {
            item.text = arena_concat(c->a->arena, opcode->name, STR(", "));
            item.snippet = i == UASM_EXTERN ? STR("EXTERN, \"$1\"") : STR("");
            item.reopens = true;
        }
        completions_add(c->list, item);
    }
}

/* The type that the PUSH under the cursor has to supply, or NO_ID. */
static type_id wanted_type(const struct completer *c)
{
    for (size_t i = 0; i < c->stack->program->code.count; i++) {
        const struct uasm_instruction *instruction = &c->stack->program->code.items[i];
        if (instruction->span.start != c->before[1].span.start)
            continue;
        const struct operand *operand = uasm_operand_of(c->stack, i);
        if (operand)
            return operand->type;
        return instruction->opcode == UASM_JUMP_INDIRECT ? TYPE_U32 : NO_ID;
    }
    return NO_ID;
}

static void offer_symbols(struct completer *c, enum uasm_section section, type_id wanted)
{
    const struct uasm_program *program = c->stack->program;
    struct resolver *r = &c->stack->resolver;
    const type_id *types = uasm_symbol_types(r, program);
    for (size_t i = 0; i < program->symbols.count; i++) {
        const struct uasm_symbol *symbol = &program->symbols.items[i];
        if (symbol->section != section || !symbol->is_declared)
            continue;
        bool fits = wanted == NO_ID || (types[i] != NO_ID && uasm_type_is_a(r, types[i], wanted));
        completions_add(c->list, (struct completion){ symbol->name, uasm_symbol_kind(symbol), !fits,
                                                      uasm_text(program, symbol->type) });
    }
}

static void offer_types(struct completer *c)
{
    struct resolver *r = &c->stack->resolver;
    const struct image *image = r->image;
    for (size_t i = 0; i < image->count.types_by_token; i++) {
        struct image_entry entry = image->types_by_token[i];
        const struct image_type *type = &image->types[entry.value];
        struct completion item = { image_str(image, entry.key), SYMBOL_CLASS };
        bool is_repeated = i > 0 && image->types_by_token[i - 1].key == entry.key;
        if (is_repeated || type->flags & TYPE_IS_OPEN || entry.value == TYPE_VOID ||
            !completions_want(c->list, item.label))
            continue;
        if (type->kind == KIND_NAMED && !(type->flags & TYPE_IS_ABI_AVAILABLE) &&
            !(image->definitions[entry.value].flags & DEFINITION_IS_EXPOSED))
            continue;
        item.rank = entry.value < WELL_KNOWN_TYPE_COUNT ? 0 : type->kind == KIND_NAMED ? 1 : 2;
        item.detail = type_text(r, entry.value, STYLE_FULL);
        if (c->word.kind != UASM_TYPE)
            item.text = arena_concat(r->arena, STR("%"), item.label);
        completions_add(c->list, item);
    }
}

static void offer_sync_modes(struct completer *c)
{
    const struct uasm_program *program = c->stack->program;
    uint32_t symbol = uasm_find_symbol(program, UASM_DATA, text_before(c, 1));
    type_id type =
        symbol == NO_ID ? NO_ID : uasm_symbol_types(&c->stack->resolver, program)[symbol];
    unsigned modes = type == NO_ID ? 0 : type_sync_modes(&c->stack->resolver, type);
    for (unsigned mode = 0; mode < SYNC_MODE_COUNT; mode++) {
        if (!modes || modes & 1U << mode)
            offer_keyword(c, sync_mode_names[mode], "");
    }
}

static const struct uasm_symbol *symbol_named(const struct completer *c, enum uasm_section section,
                                              const char *name)
{
    const struct uasm_program *program = c->stack->program;
    const struct map_entry *entry = map_find(&program->names[section], str_from(name));
    return entry ? &program->symbols.items[entry->number] : NULL;
}

/* After `.export` the name alone; at the start of an item, the label with its export. */
static void offer_events(struct completer *c, bool is_label)
{
    struct arena *arena = c->a->arena;
    struct udon_events events = events_of(arena, c->stack->resolver.image);
    struct span line = source_line_at(c->a->source.text, c->list->cursor);
    struct str indent = str_slice(c->a->source.text, line.start, c->list->word.start);
    for (size_t i = 0; i < events.count; i++) {
        const struct udon_event *event = &events.items[i];
        const struct uasm_symbol *label = symbol_named(c, UASM_CODE, event->entry_point);
        struct completion item = { str_from(event->entry_point), SYMBOL_EVENT, 2,
                                   str_from(event->name) };
        if (event->flags & EVENT_IS_NEVER_RAISED || (label && label->is_declared) ||
            !completions_want(c->list, item.label))
            continue;
        if (is_label && label && label->is_exported) {
            item.text = arena_concat(arena, item.label, STR(":"));
        } else if (is_label) {
            item.text = arena_printf(arena, ".export %s\n%.*s%s:", item.label.ptr, STR_ARG(indent),
                                     item.label.ptr);
            item.snippet = arena_printf(arena, ".export %s\n%s:\n    $0\n    JUMP, 0xFFFFFFFC",
                                        item.label.ptr, item.label.ptr);
        }
        if (c->list->wants_markdown) {
            struct buf markdown = { .arena = arena };
            uasm_describe_event(&markdown, event);
            item.markdown = buf_str(&markdown);
        }
        completions_add(c->list, item);
    }
}

/* The variables in which the program's events get their arguments. */
static void offer_event_variables(struct completer *c)
{
    struct arena *arena = c->a->arena;
    struct udon_events events = events_of(arena, c->stack->resolver.image);
    for (size_t i = 0; i < events.count; i++) {
        const struct udon_event *event = &events.items[i];
        size_t count =
            symbol_named(c, UASM_CODE, event->entry_point) ? event_parameter_count(event) : 0;
        for (size_t j = 0; j < count; j++) {
            const struct udon_event_parameter *parameter = &event->parameters[j];
            const struct uasm_symbol *known = symbol_named(c, UASM_DATA, parameter->symbol);
            struct str type = event_type_token(arena, parameter->type);
            if (!known || !known->is_declared)
                completions_add(
                    c->list,
                    (struct completion){ str_from(parameter->symbol), SYMBOL_VARIABLE, 0, type,
                                         .text = arena_printf(arena, "%s: %%%.*s, null",
                                                              parameter->symbol, STR_ARG(type)) });
        }
    }
}

static void offer_operands(struct completer *c, enum uasm_opcode opcode)
{
    switch (uasm_opcodes[opcode].operand) {
    case UASM_SLOT:
        offer_symbols(c, UASM_DATA, wanted_type(c));
        break;
    case UASM_PLACE:
        offer_symbols(c, UASM_CODE, NO_ID);
        offer_keyword(c, "0xFFFFFFFC", "Ends the event");
        break;
    case UASM_SIGNATURE:
        if (c->word.kind == UASM_NAME)
            offer_symbols(c, UASM_DATA, TYPE_STRING);
        uasm_offer_externs(c->a, c->word, c->list);
        break;
    case UASM_NO_OPERAND:
        break;
    }
}

void uasm_complete(const struct analysis *a, uint32_t offset, struct completions *out)
{
    struct completer c = { a, .list = out };
    if (!read_line(&c, offset))
        return;
    bool after_comma = c.before[0].kind == UASM_COMMA;
    int opcode = after_comma ? uasm_find_opcode(text_before(&c, 1)) : -1;
    bool is_quoted = c.word.kind == UASM_STRING || c.word.kind == UASM_OPEN_STRING ||
                     c.word.kind == UASM_CHARACTER;
    if (is_quoted && opcode != UASM_EXTERN)
        return;
    completions_at(out, uasm_content(c.word));
    if (is_quoted) { /* which signatures there are does not depend on the program */
        uasm_offer_externs(a, c.word, out);
        return;
    }

    c.stack = uasm_trace(a);
    struct span data = c.stack->program->sections[UASM_DATA];
    enum uasm_section section = data.end && span_touches(data, offset) ? UASM_DATA : UASM_CODE;
    bool after_colon = c.before[0].kind == UASM_COLON;

    if (c.word.kind == UASM_TYPE || (after_colon && section == UASM_DATA)) {
        offer_types(&c);
    } else if (opcode >= 0) {
        offer_operands(&c, (enum uasm_opcode)opcode);
    } else if (after_comma && c.before[1].kind == UASM_TYPE) {
        offer_keyword(&c, "null", "The type's default value");
        if (uasm_may_be_this(uasm_text(c.stack->program, c.before[1])))
            offer_keyword(&c, "this", "This behaviour, its GameObject or its Transform");
    } else if (after_comma && str_is(text_before(&c, 2), ".sync")) {
        offer_sync_modes(&c);
    } else if (str_is(text_before(&c, 0), ".export") || str_is(text_before(&c, 0), ".sync")) {
        offer_symbols(&c, section, NO_ID);
        if (section == UASM_CODE)
            offer_events(&c, false);
    } else if (after_colon || c.before[0].kind == UASM_END) {
        offer_items(&c, section);
        if (section == UASM_DATA)
            offer_event_variables(&c);
        else if (!after_colon)
            offer_events(&c, true);
    }
}
