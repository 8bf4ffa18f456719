/* lexer.c: white space, comments, words and punctuation. */
#include "lang/udonsharp/syntax/lexer.h"

#include "base/utf8.h"
#include "lang/udonsharp/syntax/literals.h"
#include "lang/udonsharp/syntax/preprocessor.h"

#include <limits.h>
#include <stdlib.h>

struct lexeme {
    char text[11];
    uint8_t length, kind;
    uint32_t detail;
};

/* clang-format off */
#define L(text, ...) { text, sizeof(text) - 1, __VA_ARGS__ }
#define ROW(...) (const struct lexeme[]){ __VA_ARGS__, { "" } }

/* By first byte. Of two symbols that start alike, the longer comes first. */
static const struct lexeme *const lexemes[128] = {
    ['a'] = ROW(L("abstract", TK_MODIFIER, US_ABSTRACT), L("as", TK_AS)),
    ['b'] = ROW(L("bool", TK_PREDEFINED, TYPE_BOOL), L("break", TK_BREAK), L("base", TK_BASE),
                L("byte", TK_PREDEFINED, TYPE_U8)),
    ['c'] = ROW(L("case", TK_CASE), L("const", TK_CONST, US_CONST), L("continue", TK_CONTINUE),
                L("class", TK_CLASS), L("char", TK_PREDEFINED, TYPE_CHAR), L("catch", TK_CATCH),
                L("checked", TK_CHECKED)),
    ['d'] = ROW(L("double", TK_PREDEFINED, TYPE_F64), L("default", TK_DEFAULT), L("do", TK_DO),
                L("decimal", TK_PREDEFINED, TYPE_DECIMAL), L("delegate", TK_DELEGATE)),
    ['e'] = ROW(L("else", TK_ELSE), L("enum", TK_ENUM), L("event", TK_EVENT),
                L("explicit", TK_CONVERSION, US_EXPLICIT), L("extern", TK_EXTERN, US_EXTERN)),
    ['f'] = ROW(L("float", TK_PREDEFINED, TYPE_F32), L("false", TK_BOOLEAN, 0), L("for", TK_FOR),
                L("foreach", TK_FOREACH), L("finally", TK_FINALLY), L("fixed", TK_FIXED, US_FIXED)),
    ['g'] = ROW(L("goto", TK_GOTO)),
    ['i'] = ROW(L("if", TK_IF), L("int", TK_PREDEFINED, TYPE_I32), L("in", TK_IN, US_IN),
                L("is", TK_IS), L("internal", TK_MODIFIER, US_INTERNAL),
                L("interface", TK_INTERFACE), L("implicit", TK_CONVERSION, US_IMPLICIT)),
    ['l'] = ROW(L("long", TK_PREDEFINED, TYPE_I64), L("lock", TK_LOCK)),
    ['n'] = ROW(L("new", TK_NEW, US_HIDES), L("null", TK_NULL), L("namespace", TK_NAMESPACE)),
    ['o'] = ROW(L("override", TK_MODIFIER, US_OVERRIDE), L("out", TK_OUT, US_OUT),
                L("object", TK_PREDEFINED, TYPE_OBJECT), L("operator", TK_OPERATOR)),
    ['p'] = ROW(L("public", TK_MODIFIER, US_PUBLIC), L("private", TK_MODIFIER, US_PRIVATE),
                L("protected", TK_MODIFIER, US_PROTECTED), L("params", TK_PARAMS, US_PARAMS)),
    ['r'] = ROW(L("return", TK_RETURN), L("ref", TK_REF, US_REF),
                L("readonly", TK_READONLY, US_READONLY)),
    ['s'] = ROW(L("string", TK_PREDEFINED, TYPE_STRING), L("static", TK_STATIC, US_STATIC),
                L("switch", TK_SWITCH), L("short", TK_PREDEFINED, TYPE_I16),
                L("sbyte", TK_PREDEFINED, TYPE_I8), L("sealed", TK_MODIFIER, US_SEALED),
                L("sizeof", TK_SIZEOF), L("stackalloc", TK_STACKALLOC), L("struct", TK_STRUCT)),
    ['t'] = ROW(L("true", TK_BOOLEAN, 1), L("this", TK_THIS, US_EXTENDS), L("typeof", TK_TYPEOF),
                L("throw", TK_THROW), L("try", TK_TRY)),
    ['u'] = ROW(L("using", TK_USING), L("uint", TK_PREDEFINED, TYPE_U32),
                L("ulong", TK_PREDEFINED, TYPE_U64), L("ushort", TK_PREDEFINED, TYPE_U16),
                L("unchecked", TK_CHECKED), L("unsafe", TK_UNSAFE, US_UNSAFE)),
    ['v'] = ROW(L("void", TK_PREDEFINED, TYPE_VOID), L("virtual", TK_MODIFIER, US_VIRTUAL),
                L("volatile", TK_MODIFIER, US_VOLATILE)),
    ['w'] = ROW(L("while", TK_WHILE)),

    ['('] = ROW(L("(", TK_OPEN_PAREN)),   [')'] = ROW(L(")", TK_CLOSE_PAREN)),
    ['['] = ROW(L("[", TK_OPEN_BRACKET)), [']'] = ROW(L("]", TK_CLOSE_BRACKET)),
    ['{'] = ROW(L("{", TK_OPEN_BRACE)),   ['}'] = ROW(L("}", TK_CLOSE_BRACE)),
    [','] = ROW(L(",", TK_COMMA)),        [';'] = ROW(L(";", TK_SEMICOLON)),
    [':'] = ROW(L("::", TK_COLONS), L(":", TK_COLON)),
    ['.'] = ROW(L("..", TK_DOTS), L(".", TK_DOT)),
    ['?'] = ROW(L("?\?=", TK_COMPOUND_ASSIGN, US_OP_COALESCE), L("??", TK_COALESCE, US_OP_COALESCE),
                L("?", TK_QUESTION)),
    ['='] = ROW(L("==", TK_EQUAL, US_OP_EQUAL), L("=>", TK_ARROW), L("=", TK_ASSIGN, US_OP_NONE)),
    ['!'] = ROW(L("!=", TK_NOT_EQUAL, US_OP_NOT_EQUAL), L("!", TK_BANG, US_OP_NOT)),
    ['~'] = ROW(L("~", TK_TILDE, US_OP_COMPLEMENT)),
    ['+'] = ROW(L("++", TK_STEP, US_OP_INCREMENT), L("+=", TK_COMPOUND_ASSIGN, US_OP_ADD),
                L("+", TK_PLUS, US_OP_ADD)),
    ['-'] = ROW(L("--", TK_STEP, US_OP_DECREMENT), L("-=", TK_COMPOUND_ASSIGN, US_OP_SUBTRACT),
                L("->", TK_POINTER_ARROW), L("-", TK_MINUS, US_OP_SUBTRACT)),
    ['*'] = ROW(L("*=", TK_COMPOUND_ASSIGN, US_OP_MULTIPLY), L("*", TK_STAR, US_OP_MULTIPLY)),
    ['/'] = ROW(L("/=", TK_COMPOUND_ASSIGN, US_OP_DIVIDE), L("/", TK_SLASH, US_OP_DIVIDE)),
    ['%'] = ROW(L("%=", TK_COMPOUND_ASSIGN, US_OP_REMAINDER), L("%", TK_PERCENT, US_OP_REMAINDER)),
    ['^'] = ROW(L("^=", TK_COMPOUND_ASSIGN, US_OP_XOR), L("^", TK_CARET, US_OP_XOR)),
    ['&'] = ROW(L("&&", TK_AND_ALSO, US_OP_AND_ALSO), L("&=", TK_COMPOUND_ASSIGN, US_OP_AND),
                L("&", TK_AMPERSAND, US_OP_AND)),
    ['|'] = ROW(L("||", TK_OR_ELSE, US_OP_OR_ELSE), L("|=", TK_COMPOUND_ASSIGN, US_OP_OR),
                L("|", TK_BAR, US_OP_OR)),
    ['<'] = ROW(L("<<=", TK_COMPOUND_ASSIGN, US_OP_SHIFT_LEFT),
                L("<<", TK_SHIFT_LEFT, US_OP_SHIFT_LEFT), L("<=", TK_LESS_EQUAL, US_OP_LESS_EQUAL),
                L("<", TK_LESS, US_OP_LESS)),
    ['>'] = ROW(L(">=", TK_GREATER_EQUAL, US_OP_GREATER_EQUAL), L(">", TK_GREATER, US_OP_GREATER)),
};
/* clang-format on */

/* The full-width forms of ASCII, which a Japanese keyboard types by default. */
enum { FIRST_WIDE = 0xFF01, LAST_WIDE = 0xFF5E, BYTE_ORDER_MARK = 0xFEFF };

static const bool is_name_byte[UCHAR_MAX + 1] = {
    ['0' ... '9'] = true,
    ['A' ... 'Z'] = true,
    ['a' ... 'z'] = true,
    ['_'] = true,
};

static bool is_ascii(char c)
{
    return (unsigned char)c < COUNT_OF(lexemes);
}

/* The NUL after the text ends a comparison that would pass it. */
static bool starts_with(const char *text, const struct lexeme *lexeme)
{
    size_t i = 1;
    while (i < lexeme->length && text[i] == lexeme->text[i])
        i++;
    return i == lexeme->length;
}

static inline const struct lexeme *find_keyword(struct str word)
{
    const struct lexeme *row = ascii_is_lower(word.ptr[0]) ? lexemes[(int)word.ptr[0]] : NULL;
    for (; row && row->length; row++) {
        if (row->length == word.len && starts_with(word.ptr, row))
            return row;
    }
    return NULL;
}

static inline const struct lexeme *find_symbol(const char *text)
{
    const struct lexeme *row = ascii_is_lower(*text) ? NULL : lexemes[(int)*text];
    while (row && !starts_with(text, row))
        row++;
    return row;
}

bool us_is_keyword(struct str word)
{
    return word.len && find_keyword(word);
}

static struct character character_at(const char *text, uint32_t at, uint32_t end)
{
    return utf8_first((struct str){ text + at, end - at });
}

static bool is_name_character(int32_t code, bool is_first)
{
    utf8proc_category_t category = utf8proc_category(code);
    if ((category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
        category == UTF8PROC_CATEGORY_NL)
        return true;
    return !is_first && (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
                         category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_PC ||
                         category == UTF8PROC_CATEGORY_CF);
}

static uint32_t ascii_name_end(const char *text, size_t at)
{
    while (is_name_byte[(unsigned char)text[at]])
        at++;
    return (uint32_t)at;
}

uint32_t us_name_end(const char *text, uint32_t at, uint32_t end)
{
    uint32_t start = at;
    if (ascii_is_digit(text[at]))
        return at;
    for (;;) {
        at = ascii_name_end(text, at);
        if (at >= end)
            return end;
        if (text[at] == '\\' && ascii_lower(text[at + 1]) == 'u') {
            at++;
            continue;
        }
        if (is_ascii(text[at]))
            return at;
        struct character c = character_at(text, at, end);
        if (!is_name_character(c.code, at == start))
            return at;
        at += c.size;
    }
}

uint32_t us_line_end(const char *text, uint32_t at, uint32_t end)
{
    while (at < end && !ascii_ends_line(text[at]))
        at += 1 + (uint32_t)(text[at] ? strcspn(text + at + 1, "\r\n") : 0);
    return MIN(at, end);
}

/* Just after the star and slash that close the comment at `at`; or 0. */
static uint32_t block_comment_end(const char *text, uint32_t at, uint32_t end)
{
    size_t close = str_find((struct str){ text + at + 2, end - at - 2 }, STR("*/"));
    return close == STR_NOT_FOUND ? 0 : at + 4 + (uint32_t)close;
}

uint32_t us_comment_end(const char *text, uint32_t at, uint32_t end)
{
    if (at + 2 > end || text[at] != '/')
        return at;
    if (text[at + 1] == '/')
        return us_line_end(text, at, end);
    if (text[at + 1] != '*')
        return at;
    uint32_t close = block_comment_end(text, at, end);
    return close ? close : end;
}

static int compare_starts(const void *key, const void *item)
{
    return COMPARE(*(const uint32_t *)key, ((const struct span *)item)->start);
}

/* Where the text goes on after the `#` at `at`, which is `at` itself if that is no directive. */
static uint32_t directive_end(const struct us_lexer *lexer, uint32_t at)
{
    const span_vec *known = lexer->skipped;
    if (known->count && at <= known->items[known->count - 1].start) {
        const struct span *found =
            bsearch(&at, known->items, known->count, sizeof *found, compare_starts);
        return found ? MIN(found->end, lexer->end) : at;
    }
    return lexer->preprocessor ? us_preprocess(lexer->preprocessor, at) : at;
}

uint32_t us_blanks_end(const char *text, uint32_t at, uint32_t end)
{
    while (at < end) {
        if (is_ascii(text[at])) {
            if (text[at] != ' ' && !ascii_is_one_of(text[at], "\t\v\f\x1A"))
                break;
            at++;
            continue;
        }
        struct character c = character_at(text, at, end);
        utf8proc_category_t category = utf8proc_category(c.code);
        if (c.code != BYTE_ORDER_MARK &&
            (category < UTF8PROC_CATEGORY_ZS || category > UTF8PROC_CATEGORY_ZP))
            break;
        at += c.size;
    }
    return at;
}

/* The end of a comment, a directive or unusual blanks at `at`. A comment must be closed. */
static uint32_t trivia_end(const struct us_lexer *lexer, uint32_t at)
{
    const char *text = lexer->text;
    if (text[at] == '#')
        return directive_end(lexer, at);
    if (text[at] != '/')
        return us_blanks_end(text, at, lexer->end);
    if (at + 2 <= lexer->end && text[at + 1] == '*')
        return MAX(at, block_comment_end(text, at, lexer->end));
    return us_comment_end(text, at, lexer->end);
}

/* Returns whether it passed a line break. */
static bool skip_trivia(struct us_lexer *lexer)
{
    const char *text = lexer->text;
    bool has_line_break = false;
    size_t at = lexer->at;
    for (;;) {
        while (text[at] == ' ')
            at++;
        char c = text[at];
        if (at >= lexer->end || (c > ' ' && is_ascii(c) && c != '/' && c != '#'))
            break;
        has_line_break |= ascii_ends_line(c);
        size_t next = ascii_ends_line(c) || c == '\t' ? at + 1 : trivia_end(lexer, (uint32_t)at);
        if (next == at)
            break;
        at = next;
    }
    lexer->at = (uint32_t)MIN(at, lexer->end);
    return has_line_break;
}

static uint32_t adopt(struct us_token *token, const struct lexeme *lexeme)
{
    token->kind = lexeme->kind;
    token->detail = lexeme->detail;
    return token->span.start + lexeme->length;
}

static uint32_t lex_stray(const struct us_lexer *lexer, struct us_token *token)
{
    struct character c = character_at(lexer->text, lexer->at, lexer->end);
    if (c.code >= FIRST_WIDE && c.code <= LAST_WIDE) {
        const struct lexeme *twin = find_symbol((char[]){ (char)(c.code - US_WIDE_OFFSET), '\0' });
        token->is_wide = twin != NULL;
        if (twin)
            adopt(token, twin);
    }
    return lexer->at + c.size;
}

static uint32_t lex_word(const char *text, struct us_token *token, uint32_t end)
{
    const struct lexeme *keyword =
        find_keyword((struct str){ text + token->span.start, end - token->span.start });
    token->kind = TK_NAME;
    return keyword ? adopt(token, keyword) : end;
}

/* What is neither a plain word, nor a number, nor a symbol. */
static uint32_t lex_other(const struct us_lexer *lexer, struct us_token *token)
{
    const char *text = lexer->text;
    uint32_t at = lexer->at, name_start = at + (text[at] == '@' && at + 1 < lexer->end);
    uint32_t end = us_name_end(text, name_start, lexer->end);
    if (end > name_start)
        return lex_word(text, token, end);
    end = us_quoted_end(text, at, lexer->end);
    if (end == at)
        return lex_stray(lexer, token);
    token->kind = text[at] == '\'' ? TK_CHARACTER : TK_STRING;
    return end;
}

/* Sets the token's kind, which is TK_BAD until then, and returns its end. */
static uint32_t lex_token(const struct us_lexer *lexer, struct us_token *token)
{
    const char *text = lexer->text;
    uint32_t at = lexer->at;
    if (ascii_is_digit(text[at]) || (text[at] == '.' && ascii_is_digit(text[at + 1]))) {
        token->kind = TK_NUMBER;
        return us_number_end(text, at);
    }
    if (is_name_byte[(unsigned char)text[at]]) {
        uint32_t end = ascii_name_end(text, at + 1);
        bool is_plain = is_ascii(text[end]) && text[end] != '\\';
        return is_plain ? lex_word(text, token, end) : lex_other(lexer, token);
    }
    if (text[at] == '/' && text[at + 1] == '*') {
        token->kind = TK_OPEN_COMMENT;
        return lexer->end;
    }
    const struct lexeme *symbol = is_ascii(text[at]) ? find_symbol(text + at) : NULL;
    return symbol ? adopt(token, symbol) : lex_other(lexer, token);
}

/* Whether a comment or a directive, in the trivia that starts at `at`, holds the cursor. */
static bool hides_cursor(const struct us_lexer *lexer, uint32_t at)
{
    while (at < lexer->cursor) {
        const char *text = lexer->text + at;
        uint32_t end =
            *text == '#' ? directive_end(lexer, at) : us_comment_end(lexer->text, at, lexer->end);
        if (end > lexer->cursor || (end == lexer->cursor && text[1] != '*'))
            return true;
        at = MAX(end, at + 1);
    }
    return false;
}

/* `before` is where the trivia before the token starts. */
static void place_cursor(struct us_lexer *lexer, struct us_token *token, uint32_t before)
{
    uint32_t cursor = lexer->cursor;
    if (cursor < before || cursor > token->span.end)
        return;
    if (token->kind < TK_PREDEFINED || cursor < token->span.start) {
        if (cursor > token->span.start || hides_cursor(lexer, before))
            return;
        token->span = (struct span){ cursor, cursor };
        lexer->at = cursor;
    }
    lexer->cursor = 0;
    *token = (struct us_token){ token->span, TK_NAME, token->starts_line, .is_cursor = true };
}

size_t us_lex(struct us_lexer *lexer, struct us_token *tokens, size_t capacity)
{
    for (struct us_token *token = tokens;; token++) {
        uint32_t before = lexer->at;
        *token = (struct us_token){ .kind = TK_END };
        token->starts_line = skip_trivia(lexer);
        token->span.start = lexer->at;
        if (lexer->at < lexer->end) {
            token->kind = TK_BAD;
            uint32_t end = lex_token(lexer, token);
            lexer->at = MIN(end, lexer->end);
        }
        token->span.end = lexer->at;
        if (lexer->cursor)
            place_cursor(lexer, token, before);
        if (lexer->preprocessor)
            lexer->preprocessor->follows_token = true;
        if (!--capacity || token->kind == TK_END || token->kind == TK_OPEN_BRACE)
            return (size_t)(token - tokens) + 1;
    }
}

bool us_skip_block(struct us_lexer *lexer)
{
    const char *text = lexer->text;
    uint32_t at = lexer->at, depth = 1;
    while (depth && (at += (uint32_t)strcspn(text + at, "{}\"'@$/#")) < lexer->end) {
        uint32_t next = at;
        if (text[at] == '{')
            depth++;
        else if (text[at] == '}')
            depth--;
        else if (text[at] == '/')
            next = us_comment_end(text, at, lexer->end);
        else if (text[at] == '#')
            next = directive_end(lexer, at);
        else
            next = us_quoted_end(text, at, lexer->end);
        at = MAX(next, at + 1);
    }
    lexer->at = MIN(at, lexer->end);
    return depth == 0;
}
