/* lexer.c: words, comments and punctuation, and the way from one token to the next. */
#include "lang/sobakasu/syntax/lexer.h"

#include "lang/sobakasu/syntax/literals.h"

enum { KEYWORDS_A_LETTER = 8 };

struct keyword {
    char text[15];
    uint8_t len, kind, reserved_in;
};

/* clang-format off */
#define WORD(text, kind, dialects) { text, sizeof(text) - 1, TOKEN_##kind, dialects }
#define BOTH(text, kind) WORD(text, kind, DIALECT_EARLIER | DIALECT_TODAY)
#define TODAY(text, kind) WORD(text, kind, DIALECT_TODAY)
#define EARLIER(text, kind) WORD(text, kind, DIALECT_EARLIER)

/* By the low five bits of the first letter. */
static const struct keyword keywords[32][KEYWORDS_A_LETTER] = {
    ['a' & 31] = { BOTH("as", AS) },
    ['b' & 31] = { TODAY("behavior", BEHAVIOR), BOTH("break", BREAK) },
    ['c' & 31] = { BOTH("const", CONST), BOTH("continue", CONTINUE) },
    ['e' & 31] = { BOTH("extern", EXTERN), BOTH("else", ELSE), BOTH("enum", ENUM) },
    ['f' & 31] = { TODAY("function", FUNCTION), BOTH("false", LITERAL), TODAY("field", FIELD),
                   EARLIER("fn", FUNCTION) },
    ['i' & 31] = { BOTH("if", IF), TODAY("implementation", IMPLEMENTATION), TODAY("item", ITEM),
                   EARLIER("impl", IMPLEMENTATION) },
    ['l' & 31] = { BOTH("let", LET), BOTH("loop", LOOP), TODAY("language", LANGUAGE),
                   WORD("lang", LANGUAGE, 0) },
    ['m' & 31] = { BOTH("match", MATCH), TODAY("mutable", MUTABLE), WORD("maybe", MAYBE, 0),
                   TODAY("module", MODULE), EARLIER("mut", MUTABLE), EARLIER("mod", MODULE) },
    ['n' & 31] = { BOTH("new", NEW), BOTH("null", NAME) },
    ['o' & 31] = { BOTH("on", ON), BOTH("out", OUT) },
    ['p' & 31] = { TODAY("public", PUBLIC), EARLIER("pub", PUBLIC) },
    ['r' & 31] = { BOTH("return", RETURN), BOTH("receive", RECEIVE), BOTH("redo", REDO),
                   BOTH("ref", REF) },
    ['s' & 31] = { BOTH("state", STATE), BOTH("self", SELF), BOTH("Self", SELF_TYPE),
                   BOTH("send", SEND), BOTH("struct", STRUCT), BOTH("sync", SYNC),
                   BOTH("static", STATIC) },
    ['t' & 31] = { BOTH("true", LITERAL), BOTH("to", TO), TODAY("type", TYPE) },
    ['u' & 31] = { BOTH("use", USE) },
    ['w' & 31] = { BOTH("while", WHILE) },
};

/* The token that a character makes alone, before `=`, and doubled. */
static const struct punctuation {
    uint8_t alone, before_equals, doubled;
} punctuation[UINT8_MAX + 1] = {
    ['('] = { TOKEN_OPEN_PAREN }, [')'] = { TOKEN_CLOSE_PAREN }, ['['] = { TOKEN_OPEN_BRACKET },
    [']'] = { TOKEN_CLOSE_BRACKET }, ['{'] = { TOKEN_OPEN_BRACE }, ['}'] = { TOKEN_CLOSE_BRACE },
    [','] = { TOKEN_COMMA }, [';'] = { TOKEN_SEMICOLON }, ['.'] = { TOKEN_DOT },
    ['?'] = { TOKEN_QUESTION }, ['@'] = { TOKEN_AT }, ['~'] = { TOKEN_TILDE },
    [':'] = { TOKEN_COLON, 0, TOKEN_COLONS },
    ['='] = { TOKEN_ASSIGN, TOKEN_EQUAL },
    ['!'] = { TOKEN_NOT, TOKEN_NOT_EQUAL },
    ['<'] = { TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_SHIFT_LEFT },
    ['>'] = { TOKEN_GREATER, TOKEN_GREATER_EQUAL, TOKEN_SHIFT_RIGHT },
    ['&'] = { TOKEN_AMPERSAND, TOKEN_COMPOUND_ASSIGN, TOKEN_AND },
    ['|'] = { TOKEN_BAR, TOKEN_COMPOUND_ASSIGN, TOKEN_OR },
    ['+'] = { TOKEN_PLUS, TOKEN_COMPOUND_ASSIGN }, ['-'] = { TOKEN_MINUS, TOKEN_COMPOUND_ASSIGN },
    ['*'] = { TOKEN_STAR, TOKEN_COMPOUND_ASSIGN }, ['/'] = { TOKEN_SLASH, TOKEN_COMPOUND_ASSIGN },
    ['^'] = { TOKEN_CARET, TOKEN_COMPOUND_ASSIGN },
    ['%'] = { TOKEN_PERCENT, TOKEN_COMPOUND_ASSIGN },
};

enum { BYTE_BLANK = 1, BYTE_BREAK = 2, BYTE_LETTER = 4, BYTE_DIGIT = 8 };

__extension__ static const uint8_t byte_sorts[UINT8_MAX + 1] = {
    [' '] = BYTE_BLANK, ['\t'] = BYTE_BLANK,
    ['\n'] = BYTE_BLANK | BYTE_BREAK, ['\r'] = BYTE_BLANK | BYTE_BREAK,
    ['a' ... 'z'] = BYTE_LETTER, ['A' ... 'Z'] = BYTE_LETTER, ['_'] = BYTE_LETTER,
    ['0' ... '9'] = BYTE_DIGIT,
};
/* clang-format on */

static inline const struct keyword *find_keyword(struct str word)
{
    for (const struct keyword *keyword = keywords[word.ptr[0] & 31]; keyword->len; keyword++) {
        if (keyword->len != word.len)
            continue;
        size_t same = 0;
        while (same < word.len && keyword->text[same] == word.ptr[same])
            same++;
        if (same == word.len)
            return keyword;
    }
    return NULL;
}

/* XID_Continue, near enough. What this Unicode version has not assigned may be a newer letter. */
static bool continues_name(int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    if (category <= UTF8PROC_CATEGORY_NL || category == UTF8PROC_CATEGORY_PC)
        return true;
    /* The signs and digits of other categories that Unicode admits by name. */
    static const int32_t others[][2] = {
        { 0xB7, 0xB7 },     { 0x387, 0x387 },   { 0x1369, 0x1371 },
        { 0x19DA, 0x19DA }, { 0x200C, 0x200D }, { 0x2118, 0x2118 },
        { 0x212E, 0x212E }, { 0x30FB, 0x30FB }, { 0xFF65, 0xFF65 },
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (character >= others[i][0] && character <= others[i][1])
            return true;
    return false;
}

static inline const char *skip_ascii_word(const char *p)
{
    while (byte_sorts[(uint8_t)*p] & (BYTE_LETTER | BYTE_DIGIT))
        p++;
    return p;
}

const char *sbk_skip_word(const char *p)
{
    for (size_t size;; p += size) {
        p = skip_ascii_word(p);
        if (!(*p & 0x80) || !continues_name(decode_character(p, &size)))
            return p;
    }
}

static inline void name_word(struct str word, struct lexer *lexer)
{
    struct token *token = &lexer->token;
    const struct keyword *keyword = find_keyword(word);
    token->kind = keyword ? keyword->kind : TOKEN_NAME;
    if (keyword) {
        token->reserved_in = keyword->reserved_in;
        token->literal = TYPE_BOOL;
        token->problem = keyword->kind == TOKEN_NAME ? PROBLEM_NULL : PROBLEM_NONE;
        lexer->value = word.ptr[0] == 't';
    }
}

static const char *lex_word(const char *start, struct lexer *lexer)
{
    const char *p = sbk_skip_word(start);
    name_word((struct str){ start, (size_t)(p - start) }, lexer);
    return p;
}

static const char *lex_quoted_name(const char *start, struct token *token)
{
    const char *p = start + 1 + strcspn(start + 1, "`\r\n");
    token->kind = TOKEN_NAME;
    if (*p == '`')
        return p + 1;
    token->problem = PROBLEM_OPEN_NAME;
    return sbk_skip_word(start + 1);
}

static const char *lex_comment(const char *p, const char *end, struct token *token)
{
    token->kind = TOKEN_COMMENT;
    if (p[1] == '/') {
        while (p < end && !ascii_ends_line(*p))
            p += MAX(strcspn(p, "\r\n"), 1U);
        return p;
    }
    for (size_t depth = 0; p < end; p++) {
        if (p[0] == '/' && p[1] == '*') {
            depth++;
            p++;
        } else if (p[0] == '*' && p[1] == '/') {
            p++;
            if (--depth == 0)
                return p + 1;
        }
    }
    token->kind = TOKEN_BAD;
    token->problem = PROBLEM_OPEN_COMMENT;
    return p;
}

static inline const char *lex_punctuation(const char *p, struct token *token)
{
    const struct punctuation *row = &punctuation[(uint8_t)*p];
    token->kind = row->alone;
    if (p[1] == '=' && row->before_equals) {
        token->kind = row->before_equals;
    } else if (p[1] == *p && row->doubled) {
        bool assigns = p[2] == '=' && (*p == '<' || *p == '>');
        token->kind = assigns ? TOKEN_COMPOUND_ASSIGN : row->doubled;
        p += assigns;
    } else if (p[1] == '>' && (*p == '-' || *p == '=')) {
        token->kind = *p == '-' ? TOKEN_ARROW : TOKEN_FAT_ARROW;
    } else {
        return p + 1;
    }
    return p + 2;
}

/* Anything else: a word or a space beyond ASCII, or a stray character. */
static const char *lex_other(const char *p, struct lexer *lexer)
{
    struct token *token = &lexer->token;
    size_t size;
    int32_t character = decode_character(p, &size);
    utf8proc_category_t category = utf8proc_category(character);
    if (continues_name(character))
        return lex_word(p, lexer);
    bool is_space = (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP) ||
                    character == '\f' || character == '\v' || character == 0x85;
    token->kind = is_space ? TOKEN_END : TOKEN_BAD;
    token->problem = is_space ? PROBLEM_NONE : PROBLEM_CHARACTER;
    return p + size;
}

/* Leaves the kind TOKEN_END for a space. */
static const char *lex_token(const char *p, bool follows_dot, struct lexer *lexer)
{
    const char *end = lexer->text + lexer->end;
    struct token *token = &lexer->token;
    lexer->value = 0;
    if (ascii_starts_name(*p))
        return lex_word(p, lexer);
    if (*p == '/' && (p[1] == '/' || p[1] == '*'))
        return lex_comment(p, end, token);
    if (punctuation[(uint8_t)*p].alone)
        return lex_punctuation(p, token);
    if (ascii_is_digit(*p))
        return sbk_lex_number(p, follows_dot, token, &lexer->value);
    if (*p == '"')
        return sbk_lex_string(p, end, token);
    if (*p == '\'')
        return sbk_lex_char_or_label(p, token, &lexer->value);
    return *p == '`' ? lex_quoted_name(p, token) : lex_other(p, lexer);
}

/* The token that was just read ends at the cursor or later. Returns whether it became the name or
 * the label at the cursor. In a comment or a literal there is no such name. */
static bool meet_cursor(struct lexer *lexer)
{
    struct token *token = &lexer->token;
    uint32_t cursor = lexer->cursor;
    bool is_boolean = token->kind == TOKEN_LITERAL && token->literal == TYPE_BOOL;
    if (cursor >= token->span.start && (token_is_word(token->kind) || is_boolean)) {
        token->kind = TOKEN_NAME;
        token->reserved_in = token->problem = 0;
    } else if (cursor == token->span.start + 1 &&
               (token->problem == PROBLEM_CHAR_LITERAL || token->problem == PROBLEM_OPEN_CHAR)) {
        /* A label's quote, perhaps with the closing one that an editor added. */
        lexer->at = cursor + (lexer->text[cursor] == '\'');
        *token = (struct token){ { token->span.start, lexer->at },
                                 TOKEN_LABEL,
                                 .starts_line = token->starts_line };
    } else if (cursor <= token->span.start) {
        *token =
            (struct token){ { cursor, cursor }, TOKEN_NAME, .starts_line = token->starts_line };
        lexer->at = cursor;
    } else if (token->kind != TOKEN_LABEL) {
        if (cursor < token->span.end || (token->kind && token->kind <= TOKEN_LITERAL))
            lexer->cursor = NO_CURSOR;
        return false;
    }
    token->is_cursor = true;
    lexer->cursor = NO_CURSOR;
    return true;
}

static bool is_doc_comment(const char *p)
{
    return p[1] == '/' && p[2] == '/' && p[3] != '/';
}

/* It is kept out of sbk_lex, which then saves no registers. */
__attribute__((noinline)) static void lex_in_full(struct lexer *lexer, bool follows_dot)
{
    struct token *token = &lexer->token;
    const char *text = lexer->text, *end = text + lexer->end;
    bool starts_line = false, follows_doc = false;
    for (;;) {
        const char *p = text + lexer->at;
        for (; byte_sorts[(uint8_t)*p] & BYTE_BLANK; p++)
            starts_line |= ascii_ends_line(*p);
        *token = (struct token){ .span.start = (uint32_t)(p - text),
                                 .starts_line = starts_line,
                                 .follows_doc = follows_doc };
        bool is_end = p >= end;
        if (!is_end)
            p = lex_token(p, follows_dot, lexer);
        token->span.end = lexer->at = (uint32_t)(p - text);
        if (lexer->at >= lexer->cursor && meet_cursor(lexer))
            return;
        if (is_end || token->kind == TOKEN_BAD || token->kind > TOKEN_COMMENT ||
            (token->kind == TOKEN_COMMENT && lexer->keeps_comments))
            return;
        if (token->kind == TOKEN_COMMENT && is_doc_comment(text + token->span.start)) {
            follows_doc = true;
            lexer->doc = token->span;
        }
    }
}

/* Nine tokens in ten are an ASCII word or punctuation, before the cursor. */
void sbk_lex(struct lexer *lexer)
{
    struct token *token = &lexer->token;
    const char *start = lexer->text + lexer->at, *end = NULL;
    bool follows_dot = token->kind == TOKEN_DOT;
    unsigned sort, passed = 0;
    for (; (sort = byte_sorts[(uint8_t)*start]) & BYTE_BLANK; start++)
        passed |= sort;
    *token = (struct token){ .starts_line = passed & BYTE_BREAK };
    if (sort & BYTE_LETTER) {
        end = skip_ascii_word(start + 1);
        name_word((struct str){ start, (size_t)(end - start) }, lexer);
        end = *end & 0x80 ? NULL : end;
    } else if (punctuation[(uint8_t)*start].alone && *start != '/') {
        end = lex_punctuation(start, token);
    }
    struct span span = { (uint32_t)(start - lexer->text),
                         end ? (uint32_t)(end - lexer->text) : NO_CURSOR };
    if (span.start >= lexer->end || span.end >= lexer->cursor) {
        lex_in_full(lexer, follows_dot);
        return;
    }
    token->span = span;
    lexer->at = span.end;
}

bool sbk_cut_angle(struct lexer *lexer)
{
    struct token *token = &lexer->token;
    if (token->is_cursor || token->kind == TOKEN_END || lexer->text[token->span.start] != '>')
        return false;
    token->kind = TOKEN_GREATER;
    lexer->at = token->span.end = token->span.start + 1;
    return true;
}

struct lexer sbk_lexer(struct str text, struct span span, uint32_t cursor)
{
    struct lexer lexer = { .text = text.ptr,
                           .at = span.start,
                           .end = span.end,
                           .cursor = span_touches(span, cursor) ? cursor : NO_CURSOR };
    sbk_lex(&lexer);
    return lexer;
}

struct lexer sbk_lexer_with_comments(struct str text)
{
    struct lexer lexer = { text.ptr, 0, (uint32_t)text.len, NO_CURSOR, .keeps_comments = true };
    sbk_lex(&lexer);
    return lexer;
}

struct str sbk_unquoted(struct str written)
{
    if (written.len && written.ptr[0] == '`') {
        written = str_skip(written, 1);
        str_strip_suffix(&written, STR("`"));
    }
    return written;
}

unsigned sbk_reserved_in(struct str word)
{
    const struct keyword *keyword = word.len ? find_keyword(word) : NULL;
    return keyword ? keyword->reserved_in : 0;
}

struct str sbk_spelled(struct arena *arena, struct str name)
{
    struct str word = name;
    bool asks = str_strip_suffix(&word, STR("?"));
    bool is_free = !(sbk_reserved_in(word) & DIALECT_TODAY) || str_eq(name, STR("new")) ||
                   str_eq(name, STR("Self"));
    if (is_free && sbk_is_word(word))
        return name;
    return arena_printf(arena, "`%.*s`%s", STR_ARG(word), asks ? "?" : "");
}

bool sbk_is_word(struct str text)
{
    for (size_t i = 0, size = 1; i < text.len; i += size) {
        char c = text.ptr[i];
        size = 1;
        if (c & 0x80 ? !continues_name(decode_character(text.ptr + i, &size))
                     : !ascii_starts_name(c) && !(i && ascii_is_digit(c)))
            return false;
    }
    return text.len > 0;
}
