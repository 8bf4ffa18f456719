/* navigate.c: the features that follow from a program's names. */
#include "lang/source.h"
#include "lang/uasm/features.h"
#include "lang/uasm/slot_types.h"

const struct uasm_mention *uasm_mention_at(const struct uasm_program *program, uint32_t offset)
{
    for (size_t i = 0; i < program->mentions.count; i++) {
        if (span_touches(program->mentions.items[i].span, offset))
            return &program->mentions.items[i];
    }
    return NULL;
}

enum symbol_kind uasm_symbol_kind(const struct uasm_symbol *symbol)
{
    if (symbol->section == UASM_CODE)
        return symbol->is_exported ? SYMBOL_EVENT : SYMBOL_LABEL;
    return symbol->is_exported ? SYMBOL_FIELD : SYMBOL_VARIABLE;
}

enum symbol_kind uasm_extern_kind(const struct image *image, extern_id id)
{
    switch (image->members[image->externs[id].member].kind) {
    case MEMBER_CONSTRUCTOR:
        return SYMBOL_CONSTRUCTOR;
    case MEMBER_METHOD:
        return SYMBOL_METHOD;
    case MEMBER_OPERATOR:
        return SYMBOL_OPERATOR;
    default:
        return SYMBOL_PROPERTY;
    }
}

/* What an address in the operand at `offset` leads to; empty if there is none. */
static struct span find_addressed(const struct uasm_program *program, uint32_t offset)
{
    for (size_t i = 0; i < program->code.count; i++) {
        const struct uasm_instruction *instruction = &program->code.items[i];
        if (instruction->operand.kind != UASM_NUMBER ||
            !span_touches(instruction->operand.span, offset))
            continue;
        if (instruction->symbol != NO_ID)
            return program->symbols.items[instruction->symbol].name_span;
        if (instruction->target < program->code.count)
            return program->code.items[instruction->target].span;
    }
    return (struct span){ 0 };
}

void uasm_definition(const struct analysis *a, uint32_t offset, location_vec *out)
{
    const struct uasm_program *program = uasm_parse(a->arena, a->source.text);
    const struct uasm_mention *mention = uasm_mention_at(program, offset);
    struct span span = mention ? program->symbols.items[mention->symbol].name_span
                               : find_addressed(program, offset);
    if (span.end)
        vec_push(a->arena, out, { a->source, span });
}

static struct mention mention_of(const struct analysis *a, const struct uasm_symbol *symbol,
                                 const struct uasm_mention *written)
{
    unsigned flags = MENTION_IS_LOCAL;
    if (written->kind == UASM_DECLARATION)
        flags |= MENTION_DECLARES;
    if (!symbol->is_declared)
        flags |= MENTION_IS_LOST;
    uint32_t declared_at = symbol->name_span.start;
    return (struct mention){ written->span,
                             symbol->name,
                             { a->source.path, declared_at },
                             .declared_at = declared_at,
                             uasm_symbol_kind(symbol),
                             flags };
}

/* The parser passes over the rest of a line that has a fault, and with it any name. */
static void add_lost_names(const struct analysis *a, const struct uasm_program *program,
                           mention_vec *out)
{
    struct str text = program->text;
    size_t next = 0;
    for (struct uasm_token token = uasm_lex(text, 0); token.kind != UASM_END;
         token = uasm_lex(text, token.span.end)) {
        if (token.kind == UASM_OPEN_STRING)
            uasm_close_string(text, &token);
        while (next < program->mentions.count &&
               program->mentions.items[next].span.start < token.span.start)
            next++;
        bool is_known = next < program->mentions.count &&
                        program->mentions.items[next].span.start == token.span.start;
        struct str name = span_text(text, token.span);
        if (token.kind == UASM_NAME && !is_known &&
            (map_find(&program->names[UASM_DATA], name) ||
             map_find(&program->names[UASM_CODE], name)))
            vec_push(a->arena, out, { token.span, name, .flags = MENTION_IS_LOST });
    }
}

void uasm_mentions(const struct analysis *a, struct span range, struct str name, mention_vec *out)
{
    (void)range;
    (void)name;
    const struct uasm_program *program = uasm_parse(a->arena, a->source.text);
    for (size_t i = 0; i < program->mentions.count; i++) {
        const struct uasm_mention *written = &program->mentions.items[i];
        vec_push(a->arena, out, mention_of(a, &program->symbols.items[written->symbol], written));
    }
    for (size_t i = 0; i < program->code.count; i++) {
        const struct uasm_instruction *call = &program->code.items[i];
        if (call->opcode != UASM_EXTERN || call->operand.kind != UASM_STRING)
            continue;
        struct str signature = uasm_text(program, call->operand);
        vec_push(a->arena, out,
                 { uasm_content(call->operand),
                   signature,
                   { .key = signature },
                   .kind = SYMBOL_METHOD,
                   MENTION_CALLS });
    }
    if (program->problems.count)
        add_lost_names(a, program, out);
}

struct str uasm_judge_name(const struct analysis *a, const struct mention *mention,
                           struct str written, struct str *name)
{
    (void)mention;
    *name = written;
    bool is_reserved = uasm_find_opcode(written) >= 0 || uasm_is_value_word(written);
    if (!written.len || (uasm_is_name(written) && !is_reserved))
        return STR("");
    return arena_printf(a->arena, "'%.*s' cannot be a name in Udon assembly", STR_ARG(written));
}

static const struct uasm_symbol *label_at(const struct uasm_program *program, size_t index)
{
    return &program->symbols.items[program->labels.items[index]];
}

/* An event runs up to the next event; any other label up to the next label. */
static struct span label_extent(const struct uasm_program *program, size_t index)
{
    const struct uasm_symbol *label = label_at(program, index);
    size_t next = index + 1;
    while (next < program->labels.count && label->is_exported &&
           !label_at(program, next)->is_exported)
        next++;
    size_t end =
        next < program->labels.count ? label_at(program, next)->instruction : program->code.count;
    struct span extent = { label->name_span.start, label_at(program, next - 1)->name_span.end };
    if (end > label->instruction)
        extent.end = MAX(extent.end, program->code.items[end - 1].span.end);
    return extent;
}

void uasm_outline(const struct analysis *a, outline_vec *out)
{
    const struct uasm_program *program = uasm_parse(a->arena, a->source.text);
    for (size_t i = 0; i < program->variables.count; i++) {
        const struct uasm_symbol *variable = &program->symbols.items[program->variables.items[i]];
        struct span span = variable->name_span;
        span.end = MAX(span.end, MAX(variable->type.span.end, variable->value.span.end));
        vec_push(a->arena, out,
                 { variable->name, uasm_text(program, variable->type), uasm_symbol_kind(variable),
                   span, variable->name_span });
    }
    bool is_in_event = false;
    for (size_t i = 0; i < program->labels.count; i++) {
        const struct uasm_symbol *label = label_at(program, i);
        is_in_event |= label->is_exported;
        vec_push(a->arena, out,
                 { label->name, .kind = uasm_symbol_kind(label), label_extent(program, i),
                   label->name_span, is_in_event && !label->is_exported });
    }
}

static void fold_comments(const struct analysis *a, fold_vec *out)
{
    struct str text = a->source.text;
    bool is_in_run = false;
    for (uint32_t at = 0; at < text.len;) {
        struct span line = source_line_at(text, at);
        bool is_comment = str_starts_with(str_trim(span_text(text, line)), STR("#"));
        if (is_comment && is_in_run)
            out->items[out->count - 1].span.end = line.end;
        else if (is_comment)
            vec_push(a->arena, out, { line, FOLD_COMMENT });
        is_in_run = is_comment;
        at = line.end + (str_starts_with(str_skip(text, line.end), STR("\r\n")) ? 2 : 1);
    }
}

void uasm_folds(const struct analysis *a, fold_vec *out)
{
    const struct uasm_program *program = uasm_parse(a->arena, a->source.text);
    for (size_t i = 0; i < UASM_SECTION_COUNT; i++)
        vec_push(a->arena, out, { program->sections[i], FOLD_BLOCK });
    for (size_t i = 0; i < program->labels.count; i++)
        vec_push(a->arena, out, { label_extent(program, i), FOLD_REGION });
    fold_comments(a, out);
}

static enum symbol_kind kind_of_type(const struct resolver *r, type_id type)
{
    enum shape shape = type_shape(r, type);
    return shape == SHAPE_ENUM ? SYMBOL_ENUM : shape == SHAPE_VALUE ? SYMBOL_STRUCT : SYMBOL_CLASS;
}

void uasm_highlights(const struct analysis *a, struct span range, highlight_vec *out)
{
    const struct image *image = a->environment->image;
    const struct uasm_program *program = uasm_parse(a->arena, a->source.text);
    struct resolver resolver = { .image = image, .arena = a->arena };
    const type_id *types = uasm_symbol_types(&resolver, program);
    for (size_t i = 0; i < program->mentions.count; i++) {
        const struct uasm_mention *mention = &program->mentions.items[i];
        const struct uasm_symbol *symbol = &program->symbols.items[mention->symbol];
        if (symbol->is_declared && mention->span.start <= range.end)
            vec_push(a->arena, out,
                     { mention->span, uasm_symbol_kind(symbol),
                       mention->kind == UASM_DECLARATION ? HIGHLIGHT_DECLARATION : 0 });
    }
    for (size_t i = 0; i < program->symbols.count; i++) {
        if (types[i] != NO_ID)
            vec_push(a->arena, out,
                     { uasm_content(program->symbols.items[i].type),
                       kind_of_type(&resolver, types[i]), HIGHLIGHT_LIBRARY });
    }
    for (size_t i = 0; i < program->code.count; i++) {
        const struct uasm_instruction *call = &program->code.items[i];
        if (call->opcode != UASM_EXTERN || call->operand.kind != UASM_STRING)
            continue;
        extern_id id = image_find_extern(image, uasm_text(program, call->operand));
        if (id != NO_ID)
            vec_push(
                a->arena, out,
                { uasm_content(call->operand), uasm_extern_kind(image, id), HIGHLIGHT_LIBRARY });
    }
}
