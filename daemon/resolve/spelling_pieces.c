/* spelling_pieces.c: the lexical side of a query. */
#include "resolve/spelling_pieces.h"

/* In @"C:\" the backslash escapes nothing. */
static size_t quoted_length(struct str text, size_t at)
{
    bool has_escapes = !at || text.ptr[at - 1] != '@';
    for (size_t i = at + 1; i < text.len; i += has_escapes && text.ptr[i] == '\\' ? 2 : 1)
        if (text.ptr[i] == text.ptr[at])
            return i + 1 - at;
    return 0;
}

static int bracket_step(char c)
{
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

static size_t bracketed_length(struct str text)
{
    int depth = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '"' || c == '\'')
            i += MAX(quoted_length(text, i), 1) - 1;
        else if (!(depth += bracket_step(c)))
            return i + 1;
    }
    return 0;
}

static size_t type_arguments_length(struct str text)
{
    size_t depth = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '<')
            depth++;
        else if (c == '>' && !--depth)
            return i + 1;
        else if (!is_name_byte(c) && !ascii_is_one_of(c, ">.,:+ []()?!"))
            break;
    }
    return 0;
}

/* 1.5e-3f, but not the dot of 1.ToString(). */
static size_t number_length(struct str text)
{
    size_t len = 1;
    for (; len < text.len; len++) {
        char c = text.ptr[len];
        bool joins =
            c == '.' || (ascii_is_one_of(c, "+-") && ascii_lower(text.ptr[len - 1]) == 'e' &&
                         !str_starts_with(text, STR("0x")));
        if (!is_name_byte(c) && !(joins && len + 1 < text.len && ascii_is_digit(text.ptr[len + 1])))
            break;
    }
    return len;
}

size_t piece_length(struct str text, size_t at)
{
    struct str rest = str_skip(text, at);
    char c = rest.ptr[0];
    size_t len = 0;
    if (ascii_is_digit(c) || (c == '.' && rest.len > 1 && ascii_is_digit(rest.ptr[1])))
        return number_length(rest);
    while (len < rest.len && is_name_byte(rest.ptr[len]))
        len++;
    if (c == '"' || c == '\'')
        len = quoted_length(text, at);
    else if (bracket_step(c) > 0)
        len = bracketed_length(rest);
    else if (c == '<' && at && is_name_byte(text.ptr[at - 1]))
        len = type_arguments_length(rest);
    else if (str_starts_with(rest, STR("::")))
        len = 2;
    return MAX(len, 1);
}

struct str last_piece(struct str text)
{
    size_t at = 0;
    for (size_t len; at + (len = piece_length(text, at)) < text.len;)
        at += len;
    return str_skip(text, at);
}

bool is_group(struct str text, char bracket)
{
    if (text.len < 2 || text.ptr[0] != bracket)
        return false;
    return (bracket == '<' ? type_arguments_length(text) : bracketed_length(text)) == text.len;
}

str_vec group_items(struct arena *arena, struct str group)
{
    str_vec items = { 0 };
    struct str list = group_content(group);
    size_t start = 0;
    for (size_t at = 0; at < list.len; at += piece_length(list, at)) {
        if (list.ptr[at] != ',')
            continue;
        vec_push(arena, &items, str_trim(str_slice(list, start, at)));
        start = at + 1;
    }
    if (list.len)
        vec_push(arena, &items, str_trim(str_skip(list, start)));
    return items;
}

enum { ASSIGNS = 0 };

/* The longer of two that start alike comes first. A lower level applies later. */
static const struct binary_symbol {
    const char *text;
    int level;
} symbols[] = {
    { "<<=", ASSIGNS }, { ">>=", ASSIGNS }, { "+=", ASSIGNS }, { "-=", ASSIGNS }, { "*=", ASSIGNS },
    { "/=", ASSIGNS },  { "%=", ASSIGNS },  { "&=", ASSIGNS }, { "|=", ASSIGNS }, { "^=", ASSIGNS },
    { "=>", ASSIGNS },  { "||", 1 },        { "&&", 2 },       { "==", 6 },       { "!=", 6 },
    { "<<", 8 },        { ">>", 8 },        { "<=", 7 },       { ">=", 7 },       { "**", 10 },
    { "=", ASSIGNS },   { "|", 3 },         { "^", 4 },        { "&", 5 },        { "<", 7 },
    { ">", 7 },         { "+", 9 },         { "-", 9 },        { "*", 10 },       { "/", 10 },
    { "%", 10 },
};

static const struct binary_symbol *symbol_at(struct str text)
{
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (symbols[i].text[0] == text.ptr[0] && str_starts_with(text, str_from(symbols[i].text)))
            return &symbols[i];
    return NULL;
}

bool is_assignment_symbol(struct str symbol)
{
    const struct binary_symbol *known = symbol.len ? symbol_at(symbol) : NULL;
    return known && known->level == ASSIGNS && !str_is(symbol, "=>");
}

struct scan {
    struct speller *s;
    bool (*is_type)(struct speller *s, struct str text);
    struct str text;
    size_t operand_start; /* SIZE_MAX where an operand is expected */
};

static bool joins_nested_type(const struct scan *scan, size_t at)
{
    struct str text = scan->text;
    return text.ptr[at] == '+' && at + 1 < text.len && is_name_byte(text.ptr[at - 1]) &&
           is_name_byte(text.ptr[at + 1]) &&
           scan->is_type(scan->s,
                         str_slice(text, scan->operand_start, at + 1 + piece_length(text, at + 1)));
}

/* Sobakasu has no cast, and in neither language does one stand before `*`. */
static bool is_cast(const struct scan *scan, struct str group, struct str after)
{
    after = str_trim(after);
    return scan->s->rules != RULES_SOBAKASU && after.len &&
           !ascii_is_one_of(after.ptr[0], "*/%&|^<>=") && !str_starts_with(after, STR("!=")) &&
           scan->is_type(scan->s, group_content(group));
}

/* A sign or a cast comes before the operand proper. */
static bool starts_operand(const struct scan *scan, struct str rest, size_t len)
{
    struct str piece = str_slice(rest, 0, len);
    if (is_group(piece, '('))
        return !is_cast(scan, piece, str_skip(rest, len));
    return len > 1 || !ascii_is_one_of(piece.ptr[0], " \t+-!~");
}

struct operation_text split_operation(struct speller *s, struct str text,
                                      bool (*is_type)(struct speller *s, struct str text))
{
    struct scan scan = { s, is_type, text, SIZE_MAX };
    const struct binary_symbol *loosest = NULL;
    size_t place = 0;
    for (size_t at = 0, len; at < text.len && !(loosest && loosest->level == ASSIGNS); at += len) {
        len = piece_length(text, at);
        struct str rest = str_skip(text, at);
        const struct binary_symbol *symbol =
            len == 1 && rest.ptr[0] != '.' ? symbol_at(rest) : NULL;
        if (scan.operand_start == SIZE_MAX) {
            if (starts_operand(&scan, rest, len))
                scan.operand_start = at;
        } else if (str_starts_with(rest, STR("++")) || str_starts_with(rest, STR("--"))) {
            len = 2;
        } else if (symbol && !joins_nested_type(&scan, at)) {
            if (!loosest || symbol->level <= loosest->level) {
                loosest = symbol;
                place = at;
            }
            len = strlen(symbol->text);
            scan.operand_start = SIZE_MAX;
        }
    }
    if (!loosest)
        return (struct operation_text){ 0 };
    size_t end = place + strlen(loosest->text);
    return (struct operation_text){ str_trim(str_slice(text, 0, place)),
                                    str_slice(text, place, end), str_trim(str_skip(text, end)) };
}

struct str expression_of_statement(struct str text)
{
    bool has_slashes = str_find(text, STR("//")) != STR_NOT_FOUND;
    for (size_t at = 0; has_slashes && at < text.len; at += piece_length(text, at))
        if (str_starts_with(str_skip(text, at), STR("//")))
            text.len = at;
    text = str_trim(text);
    str_strip_suffix(&text, STR(";"));

    static const char *const leads[] = { "yield ", "return ", "await ", "throw ", "else " };
    for (size_t i = 0; i < COUNT_OF(leads); i++)
        if (str_strip_prefix(&text, str_from(leads[i])))
            text = str_trim(text);

    struct str condition = text;
    if (!str_strip_prefix(&condition, STR("if")) && !str_strip_prefix(&condition, STR("while")))
        return str_trim(text);
    condition = str_trim(condition);
    condition.len = condition.len ? piece_length(condition, 0) : 0;
    return is_group(condition, '(') ? group_content(condition) : str_trim(text);
}
