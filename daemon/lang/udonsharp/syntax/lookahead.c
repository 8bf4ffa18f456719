/* lookahead.c: which of two readings the tokens ahead have. These follow Roslyn's choices. */
#include "lang/udonsharp/syntax/parser.h"

static struct us_scanned scan_type(struct us_parser *p, size_t i, enum us_type_place place,
                                   unsigned depth);

static bool is_one_of(enum us_token_kind kind, const uint8_t *kinds, size_t count)
{
    return memchr(kinds, (int)kind, count) != NULL;
}

#define IS_ONE_OF(kind, ...)                                                                       \
    is_one_of(kind, (const uint8_t[]){ __VA_ARGS__ }, sizeof((const uint8_t[]){ __VA_ARGS__ }))

bool us_starts_expression(struct us_parser *p, size_t ahead)
{
    return IS_ONE_OF(kind_at(p, ahead), TK_NAME, TK_NUMBER, TK_STRING, TK_CHARACTER, TK_OPEN_PAREN,
                     TK_PREDEFINED, TK_BOOLEAN, TK_NULL, TK_THIS, TK_BASE, TK_NEW, TK_DEFAULT,
                     TK_TYPEOF, TK_SIZEOF, TK_CHECKED, TK_DELEGATE, TK_STACKALLOC, TK_THROW, TK_REF,
                     TK_PLUS, TK_MINUS, TK_BANG, TK_TILDE, TK_STEP, TK_CARET, TK_AMPERSAND, TK_STAR,
                     TK_DOTS);
}

/* Like that, but not with a token that could also go on from an operand before it. */
static bool starts_only_an_operand(struct us_parser *p, size_t ahead)
{
    enum us_token_kind kind = kind_at(p, ahead);
    if (kind == TK_NAME)
        return us_is_variable_name(p, ahead);
    if (kind == TK_BANG)
        return us_starts_expression(p, ahead + 1);
    if (kind == TK_STEP)
        return kind_at(p, ahead + 1) == TK_NAME;
    return us_starts_expression(p, ahead) &&
           !IS_ONE_OF(kind, TK_PLUS, TK_MINUS, TK_CARET, TK_AMPERSAND, TK_STAR, TK_DOTS);
}

bool us_is_variable_name(struct us_parser *p, size_t ahead)
{
    static const char *const clauses[] = { "from", "where",     "select",    "group", "into",
                                           "join", "orderby",   "let",       "on",    "equals",
                                           "by",   "ascending", "descending" };
    if (kind_at(p, ahead) != TK_NAME)
        return false;
    if (p->open_queries &&
        str_index(span_text(p->text, peek(p, ahead)->span), clauses, COUNT_OF(clauses)) >= 0)
        return false;
    if (word_at(p, ahead, "with"))
        return kind_at(p, ahead + 1) != TK_OPEN_BRACE;
    if (word_at(p, ahead, "when") || word_at(p, ahead, "and") || word_at(p, ahead, "or"))
        return !us_starts_expression(p, ahead + 1) &&
               !IS_ONE_OF(kind_at(p, ahead + 1), TK_OPEN_BRACE, TK_LESS, TK_LESS_EQUAL, TK_GREATER,
                          TK_GREATER_EQUAL);
    return true;
}

size_t us_scan_group(struct us_parser *p, size_t from)
{
    size_t i = from;
    int depth = 0;
    do {
        enum us_token_kind kind = kind_at(p, i++);
        depth += us_bracket_step(kind);
        if (kind == TK_END || kind == TK_SEMICOLON || depth > US_NESTING_LIMIT)
            return 0;
    } while (depth > 0);
    return i;
}

static struct us_scanned scan_type_arguments(struct us_parser *p, size_t i, unsigned depth)
{
    bool is_certain = false;
    do {
        i++;
        if (kind_at(p, i) == TK_COMMA || kind_at(p, i) == TK_GREATER)
            continue;
        struct us_scanned argument = scan_type(p, i, US_TYPE_ALONE, depth + 1);
        if (!argument.end)
            return argument;
        is_certain |= argument.is_certain;
        i = argument.end;
    } while (kind_at(p, i) == TK_COMMA);
    return (struct us_scanned){ kind_at(p, i) == TK_GREATER ? i + 1 : 0, is_certain };
}

size_t us_scan_type_arguments(struct us_parser *p, size_t from)
{
    return scan_type_arguments(p, from, 0).end;
}

static struct us_scanned scan_tuple_type(struct us_parser *p, size_t i, unsigned depth)
{
    size_t count = 0;
    bool is_certain = false;
    do {
        struct us_scanned item = scan_type(p, i + 1, US_TYPE_ALONE, depth + 1);
        if (!item.end)
            return item;
        is_certain |= item.is_certain;
        i = item.end + (kind_at(p, item.end) == TK_NAME);
        count++;
    } while (kind_at(p, i) == TK_COMMA);
    return (struct us_scanned){ count > 1 && kind_at(p, i) == TK_CLOSE_PAREN ? i + 1 : 0,
                                is_certain };
}

static struct us_scanned scan_named_type(struct us_parser *p, size_t i, unsigned depth)
{
    for (;; i++) {
        struct us_scanned name = { ++i };
        if (kind_at(p, i) == TK_LESS && !(name = scan_type_arguments(p, i, depth)).end)
            return name;
        i = name.end;
        if ((kind_at(p, i) != TK_DOT && kind_at(p, i) != TK_COLONS) || kind_at(p, i + 1) != TK_NAME)
            return name;
    }
}

/* delegate* unmanaged[Cdecl]<int, void> */
static struct us_scanned scan_function_pointer(struct us_parser *p, size_t i)
{
    int depth = 0;
    for (i += 2; !IS_ONE_OF(kind_at(p, i), TK_END, TK_SEMICOLON, TK_OPEN_BRACE); i++) {
        depth += kind_at(p, i) == TK_LESS;
        if (kind_at(p, i) == TK_GREATER && --depth <= 0)
            return (struct us_scanned){ i + 1, true };
    }
    return (struct us_scanned){ 0 };
}

bool us_is_nullable_mark(struct us_parser *p, size_t ahead, enum us_type_place place)
{
    if (kind_at(p, ahead) != TK_QUESTION)
        return false;
    if (place == US_TYPE_AFTER_NEW)
        return IS_ONE_OF(kind_at(p, ahead + 1), TK_OPEN_PAREN, TK_OPEN_BRACKET, TK_OPEN_BRACE);
    return place == US_TYPE_ALONE || !us_starts_expression(p, ahead + 1);
}

bool us_starts_rank(struct us_parser *p, size_t ahead)
{
    return kind_at(p, ahead) == TK_OPEN_BRACKET &&
           (kind_at(p, ahead + 1) == TK_CLOSE_BRACKET || kind_at(p, ahead + 1) == TK_COMMA);
}

static struct us_scanned scan_type(struct us_parser *p, size_t i, enum us_type_place place,
                                   unsigned depth)
{
    struct us_scanned type = { 0 };
    enum us_token_kind first = depth < US_NESTING_LIMIT ? kind_at(p, i) : TK_END;
    if (first == TK_PREDEFINED)
        type = (struct us_scanned){ i + 1, true };
    else if (first == TK_NAME)
        type = scan_named_type(p, i, depth);
    else if (first == TK_OPEN_PAREN)
        type = scan_tuple_type(p, i, depth);
    else if (first == TK_DELEGATE && kind_at(p, i + 1) == TK_STAR)
        type = scan_function_pointer(p, i);

    while (type.end) {
        if (us_starts_rank(p, type.end))
            type = (struct us_scanned){ us_scan_group(p, type.end), true };
        else if (us_is_nullable_mark(p, type.end, place) ||
                 (place == US_TYPE_ALONE && kind_at(p, type.end) == TK_STAR))
            type = (struct us_scanned){ type.end + 1, kind_at(p, type.end + 1) != TK_NAME };
        else
            break;
    }
    return type;
}

struct us_scanned us_scan_type(struct us_parser *p, size_t from, enum us_type_place place)
{
    return scan_type(p, from, place, 0);
}

bool us_at_type_arguments(struct us_parser *p)
{
    struct us_scanned list =
        at(p, TK_LESS) ? scan_type_arguments(p, 0, 0) : (struct us_scanned){ 0 };
    if (!list.end)
        return false;
    return IS_ONE_OF(kind_at(p, list.end), TK_OPEN_PAREN, TK_CLOSE_PAREN, TK_OPEN_BRACKET,
                     TK_CLOSE_BRACKET, TK_OPEN_BRACE, TK_CLOSE_BRACE, TK_COLON, TK_SEMICOLON,
                     TK_COMMA, TK_DOT, TK_QUESTION, TK_EQUAL, TK_NOT_EQUAL, TK_BAR, TK_CARET,
                     TK_AND_ALSO, TK_OR_ELSE, TK_AMPERSAND, TK_IS, TK_AS, TK_ARROW, TK_END) ||
           list.is_certain;
}

bool us_at_cast(struct us_parser *p)
{
    struct us_scanned type = us_scan_type(p, 1, US_TYPE_ALONE);
    if (!type.end || kind_at(p, type.end) != TK_CLOSE_PAREN)
        return false;
    return type.is_certain ? us_starts_expression(p, type.end + 1)
                           : starts_only_an_operand(p, type.end + 1);
}

bool us_at_lambda(struct us_parser *p)
{
    size_t i = 0;
    while (i < 2 && (kind_at(p, i) == TK_STATIC ||
                     (word_at(p, i, "async") && kind_at(p, i + 1) != TK_ARROW)))
        i++;
    if (kind_at(p, i) == TK_NAME)
        return kind_at(p, i + 1) == TK_ARROW;
    if (kind_at(p, i) != TK_OPEN_PAREN)
        return i && kind_at(p, i) == TK_DELEGATE;

    /* Most parentheses are ruled out by their first item, without a search for their end. */
    if (!IS_ONE_OF(kind_at(p, i + 1), TK_CLOSE_PAREN, TK_REF, TK_OUT, TK_IN)) {
        size_t first = us_scan_type(p, i + 1, US_TYPE_ALONE).end;
        if (!first || !IS_ONE_OF(kind_at(p, first), TK_NAME, TK_COMMA, TK_CLOSE_PAREN))
            return false;
    }
    size_t end = us_scan_group(p, i);
    return end && kind_at(p, end) == TK_ARROW;
}

bool us_at_query(struct us_parser *p)
{
    size_t end = word_at(p, 0, "from") ? us_scan_type(p, 1, US_TYPE_ALONE).end : 0;
    return end && kind_at(p, end + (kind_at(p, end) == TK_NAME)) == TK_IN;
}

bool us_at_await(struct us_parser *p)
{
    return word_at(p, 0, "await") && starts_only_an_operand(p, 1);
}

bool us_at_deconstruction(struct us_parser *p)
{
    size_t end = word_at(p, 0, "var") && kind_at(p, 1) == TK_OPEN_PAREN ? us_scan_group(p, 1) : 0;
    return end && (kind_at(p, end) == TK_ASSIGN || kind_at(p, end) == TK_IN);
}

bool us_at_declaration(struct us_parser *p)
{
    size_t end = us_at_await(p) ? 0 : us_scan_type(p, 0, US_TYPE_ALONE).end;
    return end && kind_at(p, end - 1) != TK_STAR && us_is_variable_name(p, end) &&
           IS_ONE_OF(kind_at(p, end + 1), TK_COMMA, TK_CLOSE_PAREN, TK_CLOSE_BRACKET);
}

static size_t past_ref(struct us_parser *p, size_t i)
{
    return kind_at(p, i) == TK_REF ? i + 1 + (kind_at(p, i + 1) == TK_READONLY) : i;
}

bool us_at_locals(struct us_parser *p)
{
    size_t start = past_ref(p, 0);
    size_t end = us_at_await(p) || us_at_query(p) ? 0 : us_scan_type(p, start, US_TYPE_ALONE).end;
    if (!end || kind_at(p, end) != TK_NAME)
        return start || (at(p, TK_PREDEFINED) && kind_at(p, 1) != TK_DOT);
    if (peek(p, end - 1)->is_cursor && peek(p, end)->starts_line)
        return false;
    if (IS_ONE_OF(kind_at(p, end + 1), TK_ASSIGN, TK_SEMICOLON, TK_COMMA))
        return true;
    /* It is unfinished, or else it is an expression that lacks its semicolon. */
    return !IS_ONE_OF(kind_at(p, end - 1), TK_QUESTION, TK_STAR) && !peek(p, end)->starts_line;
}

bool us_at_local_function(struct us_parser *p)
{
    size_t i = 0;
    while (IS_ONE_OF(kind_at(p, i), TK_STATIC, TK_UNSAFE, TK_EXTERN) || word_at(p, i, "async"))
        i++;
    i = us_scan_type(p, past_ref(p, i), US_TYPE_ALONE).end;
    if (!i || peek(p, i - 1)->is_cursor || kind_at(p, i++) != TK_NAME)
        return false;
    if (kind_at(p, i) == TK_LESS)
        i = us_scan_type_arguments(p, i);
    i = i && kind_at(p, i) == TK_OPEN_PAREN ? us_scan_group(p, i) : 0;
    return i && (IS_ONE_OF(kind_at(p, i), TK_OPEN_BRACE, TK_ARROW) || word_at(p, i, "where") ||
                 (kind_at(p, i) == TK_SEMICOLON && (at(p, TK_STATIC) || at(p, TK_EXTERN))));
}
