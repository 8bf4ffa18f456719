/* parser.c: tokens to a program. The grammar does not nest, so nothing here recurses.
 *
 * Items usually take a line each, but need not. After a fault the rest of the line is skipped.
 */
#include "base/nearest.h"
#include "lang/uasm/codes.h"
#include "lang/uasm/program.h"

enum { NO_SECTION = UASM_SECTION_COUNT, BYTES_PER_INSTRUCTION = 24 };

struct parser {
    struct arena *arena;
    struct uasm_program *program;
    struct uasm_token token; /* the next one */
    struct span previous;
    unsigned section; /* enum uasm_section, or NO_SECTION */
    bool has_looked_for_start[UASM_SECTION_COUNT];
    bool has_update_order;
};

static const char *const section_names[] = { "data", "code" };

static struct uasm_token advance(struct parser *p)
{
    struct uasm_token taken = p->token;
    p->previous = taken.span;
    p->token = uasm_lex(p->program->text, taken.span.end);
    return taken;
}

static bool accept(struct parser *p, enum uasm_token_kind kind)
{
    if (p->token.kind != kind)
        return false;
    advance(p);
    return true;
}

static struct str token_text(const struct parser *p, struct uasm_token token)
{
    return span_text(p->program->text, token.span);
}

#define report(p, span, id, ...)                                                                   \
    uasm_report((p)->arena, &(p)->program->problems, span, id, __VA_ARGS__)

static bool line_goes_on(const struct parser *p)
{
    return p->token.kind != UASM_END && !p->token.starts_line;
}

static void skip_line(struct parser *p)
{
    while (line_goes_on(p))
        advance(p);
}

/* Always false, for use after `return`. */
static bool expected(struct parser *p, const char *what)
{
    report(p, line_goes_on(p) ? p->token.span : p->previous, SYNTAX, "Expected %s", what);
    skip_line(p);
    return false;
}

/* Whether the next token belongs to this item. A name that opens a line may open the next item. */
static bool next_is(const struct parser *p, enum uasm_token_kind kind)
{
    if (p->token.kind != kind)
        return false;
    if (kind != UASM_NAME || !p->token.starts_line)
        return true;
    return uasm_find_opcode(token_text(p, p->token)) < 0 &&
           uasm_lex(p->program->text, p->token.span.end).kind != UASM_COLON;
}

static uint32_t mention(struct parser *p, enum uasm_section section, struct uasm_token name,
                        enum uasm_mention_kind kind)
{
    struct uasm_program *program = p->program;
    bool is_new;
    struct map_entry *entry =
        map_insert(p->arena, &program->names[section], token_text(p, name), &is_new);
    if (is_new) {
        entry->number = program->symbols.count;
        vec_push(p->arena, &program->symbols,
                 { .name = entry->key, .section = section, .instruction = NO_ID });
    }
    vec_push(p->arena, &program->mentions, { name.span, (uint32_t)entry->number, kind });
    return (uint32_t)entry->number;
}

/* NO_ID if the name is taken. */
static uint32_t declare(struct parser *p, enum uasm_section section, struct uasm_token name)
{
    uint32_t id = mention(p, section, name, UASM_DECLARATION);
    struct uasm_symbol *symbol = &p->program->symbols.items[id];
    if (symbol->is_declared) {
        report(p, name.span, DUPLICATE_NAME, "'%.*s' is already declared", STR_ARG(symbol->name));
        return NO_ID;
    }
    symbol->is_declared = true;
    symbol->name_span = name.span;
    return id;
}

static void close_section(struct parser *p, uint32_t end)
{
    p->program->sections[p->section].end = end;
    p->section = NO_SECTION;
}

static void open_section(struct parser *p, enum uasm_section section, struct span at)
{
    if (p->section != NO_SECTION)
        close_section(p, at.start);
    if (!p->program->sections[section].end)
        p->program->sections[section] = at;
    p->section = section;
}

/* For an item that belongs in `section`. A missing start is reported once, not for each item. */
static void require_section(struct parser *p, enum uasm_section section, struct span item)
{
    if (p->section == section)
        return;
    report(p, item, SYNTAX, "This belongs between .%s_start and .%s_end", section_names[section],
           section_names[section]);
    if (p->has_looked_for_start[section])
        return;
    p->has_looked_for_start[section] = true;
    const char *start =
        uasm_directive_names[section == UASM_DATA ? UASM_DATA_START : UASM_CODE_START];
    if (str_find(p->program->text, str_from(start)) == STR_NOT_FOUND)
        open_section(p, section, item);
}

static bool parse_number(struct parser *p, bool is_integer, struct uasm_token *out)
{
    struct uasm_number number;
    if (p->token.kind != UASM_NUMBER || !uasm_read_number(token_text(p, p->token), &number) ||
        (is_integer && !number.is_integer))
        return expected(p, is_integer ? "a whole number" : "a number");
    *out = advance(p);
    return true;
}

static bool reject_open_string(struct parser *p)
{
    report(p, advance(p).span, SYNTAX, "This string has no closing quote");
    return false;
}

/* value = "null" | "this" | "true" | "false" | STRING | CHARACTER | NUMBER */
static bool parse_value(struct parser *p, struct uasm_token *out)
{
    if (p->token.kind == UASM_NUMBER)
        return parse_number(p, false, out);
    if (p->token.kind == UASM_OPEN_STRING && !uasm_close_string(p->program->text, &p->token))
        return reject_open_string(p);
    if (p->token.kind != UASM_STRING && p->token.kind != UASM_CHARACTER &&
        !uasm_is_value_word(token_text(p, p->token)))
        return expected(p, "a value: null, this, a number or a string");
    *out = advance(p);
    return true;
}

/* variable = NAME ":" TYPE "," value */
static bool parse_variable(struct parser *p, struct uasm_token name)
{
    require_section(p, UASM_DATA, name.span);
    struct uasm_symbol duplicate, *variable = &duplicate;
    uint32_t id = declare(p, UASM_DATA, name);
    if (id != NO_ID) {
        variable = &p->program->symbols.items[id];
        vec_push(p->arena, &p->program->variables, id);
    }
    if (p->token.kind != UASM_TYPE || token_text(p, p->token).len == 1)
        return expected(p, "a type, such as %SystemInt32");
    variable->type = advance(p);
    if (!accept(p, UASM_COMMA))
        return expected(p, "',' and a value");
    return parse_value(p, &variable->value);
}

/* label = NAME ":" */
static void parse_label(struct parser *p, struct uasm_token name)
{
    struct uasm_program *program = p->program;
    require_section(p, UASM_CODE, name.span);
    uint32_t id = declare(p, UASM_CODE, name);
    if (id == NO_ID)
        return;
    program->symbols.items[id].instruction = (uint32_t)program->code.count;
    if (program->labels.count) {
        const struct uasm_symbol *last =
            &program->symbols.items[program->labels.items[program->labels.count - 1]];
        if (last->instruction == program->code.count)
            report(p, name.span, ALIASED_LABEL,
                   "'%.*s' already labels this address; put a NOP between the two",
                   STR_ARG(last->name));
    }
    vec_push(p->arena, &program->labels, id);
}

static bool parse_operand(struct parser *p, struct uasm_instruction *instruction)
{
    static const char *const wanted[] = {
        [UASM_SLOT] = "a variable",
        [UASM_PLACE] = "a label or an address",
        [UASM_SIGNATURE] = "a signature in quotes",
    };
    enum uasm_operand kind = uasm_opcodes[instruction->opcode].operand;
    if (p->token.kind == UASM_NUMBER)
        return parse_number(p, true, &instruction->operand);
    if (p->token.kind == UASM_OPEN_STRING)
        return reject_open_string(p);

    if (next_is(p, UASM_NAME))
        instruction->symbol =
            mention(p, kind == UASM_PLACE ? UASM_CODE : UASM_DATA, p->token, UASM_USE);
    else if (p->token.kind != UASM_STRING || kind == UASM_PLACE)
        return expected(p, wanted[kind]);
    instruction->operand = advance(p);
    return true;
}

/* instruction = OPCODE ["," (NAME | NUMBER | STRING)] */
static void parse_instruction(struct parser *p, enum uasm_opcode opcode, struct span name)
{
    struct uasm_program *program = p->program;
    struct uasm_instruction instruction = {
        opcode, name, program->code_bytes, .symbol = NO_ID, .target = NO_ID,
    };
    enum uasm_operand kind = uasm_opcodes[opcode].operand;
    bool has_operand = kind != UASM_NO_OPERAND;
    require_section(p, UASM_CODE, name);

    if (!has_operand && p->token.kind == UASM_COMMA) {
        report(p, name, SYNTAX, "%s takes no operand", uasm_opcodes[opcode].name.ptr);
        advance(p);
        skip_line(p);
    } else if (accept(p, UASM_COMMA)) {
        parse_operand(p, &instruction);
    } else if (has_operand) {
        expected(p, "',' and an operand");
    }
    instruction.span.end = MAX(name.end, instruction.operand.span.end);
    program->code_bytes += has_operand ? 8 : 4;
    vec_push(p->arena, &program->code, instruction);
}

/* It leaves an EXTERN of unknown effect, so that no later check counts on what the line meant. */
static void reject_instruction(struct parser *p, struct uasm_token name)
{
    struct diagnostic *problem =
        report(p, name.span, UNKNOWN_INSTRUCTION, "There is no instruction '%.*s'",
               STR_ARG(token_text(p, name)));
    struct nearest nearest = nearest_to(token_text(p, name));
    for (size_t i = 0; i < UASM_OPCODE_COUNT; i++)
        nearest_offer(&nearest, uasm_opcodes[i].name);
    uasm_suggest(p->arena, problem, &nearest);

    struct uasm_program *program = p->program;
    vec_push(p->arena, &program->code,
             { UASM_EXTERN, name.span, program->code_bytes, .symbol = NO_ID, .target = NO_ID });
    program->code_bytes += p->token.kind == UASM_COMMA ? 8 : 4;
    skip_line(p);
}

static void parse_named_item(struct parser *p)
{
    struct uasm_token name = advance(p);
    if (accept(p, UASM_COLON)) {
        bool is_variable =
            p->token.kind == UASM_TYPE ||
            (p->section == UASM_DATA && (line_goes_on(p) || p->token.kind != UASM_NAME ||
                                         uasm_find_opcode(token_text(p, p->token)) < 0));
        if (is_variable)
            parse_variable(p, name);
        else
            parse_label(p, name);
        return;
    }
    int opcode = uasm_find_opcode(token_text(p, name));
    if (opcode >= 0)
        parse_instruction(p, (enum uasm_opcode)opcode, name.span);
    else if (p->section == UASM_CODE)
        reject_instruction(p, name);
    else
        expected(p, "':' and a type");
}

/* export = ".export" NAME */
static bool parse_export(struct parser *p)
{
    if (p->section == NO_SECTION)
        require_section(p, p->program->sections[UASM_DATA].end ? UASM_CODE : UASM_DATA,
                        p->previous);
    if (!next_is(p, UASM_NAME))
        return expected(p, "the name to export");
    uint32_t id = mention(p, p->section == UASM_DATA ? UASM_DATA : UASM_CODE, advance(p), UASM_USE);
    struct uasm_symbol *symbol = &p->program->symbols.items[id];
    if (symbol->is_exported)
        report(p, p->previous, DUPLICATE_DIRECTIVE, "'%.*s' is already exported",
               STR_ARG(symbol->name));
    symbol->is_exported = true;
    return true;
}

/* sync = ".sync" NAME ["->" NAME] "," ("none" | "linear" | "smooth") */
static bool parse_sync(struct parser *p)
{
    require_section(p, UASM_DATA, p->previous);
    if (!next_is(p, UASM_NAME))
        return expected(p, "the variable to sync");
    uint32_t id = mention(p, UASM_DATA, advance(p), UASM_USE);
    struct uasm_symbol *symbol = &p->program->symbols.items[id];
    bool is_property = accept(p, UASM_ARROW);
    if (symbol->is_synced && !is_property)
        report(p, p->previous, DUPLICATE_DIRECTIVE, "'%.*s' is already synced",
               STR_ARG(symbol->name));
    symbol->is_synced = true;
    if (is_property && !accept(p, UASM_NAME))
        return expected(p, "a property");
    if (!accept(p, UASM_COMMA))
        return expected(p, "',' and a sync mode");
    int mode = 0; /* the assembler takes a mode in any case */
    while (mode < SYNC_MODE_COUNT &&
           !str_eq_ignoring_case(token_text(p, p->token), str_from(sync_mode_names[mode])))
        mode++;
    if (mode == SYNC_MODE_COUNT)
        return expected(p, "none, linear or smooth");
    struct span mode_span = advance(p).span;
    if (!is_property)
        vec_push(p->arena, &p->program->syncs, { id, mode_span, (enum sync_mode)mode });
    return true;
}

/* order = ".update_order" NUMBER */
static void parse_update_order(struct parser *p)
{
    struct uasm_token order;
    require_section(p, UASM_CODE, p->previous);
    if (p->has_update_order)
        report(p, p->previous, DUPLICATE_DIRECTIVE, "The update order is already given");
    p->has_update_order = true;
    parse_number(p, true, &order);
}

static void report_open_section(struct parser *p, struct span at)
{
    if (p->section != NO_SECTION)
        report(p, at, SYNTAX, "The %s section has no .%s_end", section_names[p->section],
               section_names[p->section]);
}

static void parse_section_end(struct parser *p, enum uasm_section section, struct span at)
{
    if (p->section != section)
        report(p, at, SYNTAX, "There is no %s section to end here", section_names[section]);
    if (p->section != NO_SECTION)
        close_section(p, at.end);
}

/* Other compilers have directives of their own. */
static void skip_directive(struct parser *p, struct uasm_token name)
{
    struct diagnostic *problem = report(p, name.span, UNKNOWN_DIRECTIVE, "Unknown directive '%.*s'",
                                        STR_ARG(token_text(p, name)));
    struct nearest nearest = nearest_to(token_text(p, name));
    for (size_t i = 0; i < UASM_DIRECTIVE_COUNT; i++)
        nearest_offer(&nearest, str_from(uasm_directive_names[i]));
    uasm_suggest(p->arena, problem, &nearest);
    skip_line(p);
}

static void parse_directive(struct parser *p)
{
    struct uasm_token name = advance(p);
    int directive = str_index(token_text(p, name), uasm_directive_names, UASM_DIRECTIVE_COUNT);
    switch (directive) {
    case UASM_DATA_START:
    case UASM_CODE_START:
        report_open_section(p, name.span);
        open_section(p, directive == UASM_DATA_START ? UASM_DATA : UASM_CODE, name.span);
        break;
    case UASM_DATA_END:
    case UASM_CODE_END:
        parse_section_end(p, directive == UASM_DATA_END ? UASM_DATA : UASM_CODE, name.span);
        break;
    case UASM_EXPORT:
        parse_export(p);
        break;
    case UASM_SYNC:
        parse_sync(p);
        break;
    case UASM_UPDATE_ORDER:
        parse_update_order(p);
        break;
    default:
        skip_directive(p, name);
    }
}

struct uasm_program *uasm_parse(struct arena *arena, struct str text)
{
    struct uasm_program *program = arena_new(arena, struct uasm_program);
    program->text = text;
    /* A guess that spares most texts the copying of their two longest lists. */
    program->code.capacity = program->mentions.capacity = text.len / BYTES_PER_INSTRUCTION + 1;
    program->code.items = arena_alloc(arena, program->code.capacity * sizeof *program->code.items);
    program->mentions.items =
        arena_alloc(arena, program->mentions.capacity * sizeof *program->mentions.items);

    struct parser p = { arena, program, uasm_lex(text, 0), .section = NO_SECTION };
    while (p.token.kind != UASM_END) {
        if (p.token.kind == UASM_NAME) {
            parse_named_item(&p);
        } else if (p.token.kind == UASM_DIRECTIVE) {
            parse_directive(&p);
        } else {
            report(&p, advance(&p).span, SYNTAX, "Expected a name, an instruction or a directive");
            skip_line(&p);
        }
    }
    report_open_section(&p, p.previous);
    if (p.section != NO_SECTION)
        close_section(&p, (uint32_t)text.len);
    uasm_link(arena, program);
    return program;
}
