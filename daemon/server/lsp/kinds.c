/* kinds.c: the protocol's three numberings of what a name can be. */
#include "server/lsp/handlers.h"

enum token_type {
    TOKEN_NAMESPACE,
    TOKEN_CLASS,
    TOKEN_STRUCT,
    TOKEN_ENUM,
    TOKEN_ENUM_MEMBER,
    TOKEN_TYPE_PARAMETER,
    TOKEN_FUNCTION,
    TOKEN_METHOD,
    TOKEN_OPERATOR,
    TOKEN_EVENT,
    TOKEN_PROPERTY,
    TOKEN_VARIABLE,
    TOKEN_PARAMETER,
    TOKEN_KEYWORD,
};

static const char *const token_types[] = {
    [TOKEN_NAMESPACE] = "namespace",    [TOKEN_CLASS] = "class",
    [TOKEN_STRUCT] = "struct",          [TOKEN_ENUM] = "enum",
    [TOKEN_ENUM_MEMBER] = "enumMember", [TOKEN_TYPE_PARAMETER] = "typeParameter",
    [TOKEN_FUNCTION] = "function",      [TOKEN_METHOD] = "method",
    [TOKEN_OPERATOR] = "operator",      [TOKEN_EVENT] = "event",
    [TOKEN_PROPERTY] = "property",      [TOKEN_VARIABLE] = "variable",
    [TOKEN_PARAMETER] = "parameter",    [TOKEN_KEYWORD] = "keyword",
};

/* In the order of enum highlight_flag's bits. */
static const char *const token_modifiers[] = { "declaration", "readonly", "static",
                                               "defaultLibrary" };

/* Each pair is the nearest kind of the protocol's first version, then the exact one. */
static const struct {
    uint8_t completion[2]; /* CompletionItemKind */
    uint8_t symbol[2];     /* SymbolKind */
    enum token_type token;
} kinds[SYMBOL_KIND_COUNT] = {
    [SYMBOL_MODULE] = { { 9, 9 }, { 2, 2 }, TOKEN_NAMESPACE },
    [SYMBOL_CLASS] = { { 7, 7 }, { 5, 5 }, TOKEN_CLASS },
    [SYMBOL_STRUCT] = { { 7, 22 }, { 5, 23 }, TOKEN_STRUCT },
    [SYMBOL_ENUM] = { { 13, 13 }, { 10, 10 }, TOKEN_ENUM },
    [SYMBOL_VARIANT] = { { 12, 20 }, { 14, 22 }, TOKEN_ENUM_MEMBER },
    [SYMBOL_TYPE_PARAMETER] = { { 7, 25 }, { 5, 26 }, TOKEN_TYPE_PARAMETER },
    [SYMBOL_FUNCTION] = { { 3, 3 }, { 12, 12 }, TOKEN_FUNCTION },
    [SYMBOL_METHOD] = { { 2, 2 }, { 6, 6 }, TOKEN_METHOD },
    [SYMBOL_CONSTRUCTOR] = { { 4, 4 }, { 9, 9 }, TOKEN_METHOD },
    [SYMBOL_OPERATOR] = { { 3, 24 }, { 12, 25 }, TOKEN_OPERATOR },
    [SYMBOL_EVENT] = { { 3, 23 }, { 12, 24 }, TOKEN_EVENT },
    [SYMBOL_PROPERTY] = { { 10, 10 }, { 7, 7 }, TOKEN_PROPERTY },
    [SYMBOL_FIELD] = { { 5, 5 }, { 8, 8 }, TOKEN_PROPERTY },
    [SYMBOL_VARIABLE] = { { 6, 6 }, { 13, 13 }, TOKEN_VARIABLE },
    [SYMBOL_PARAMETER] = { { 6, 6 }, { 13, 13 }, TOKEN_PARAMETER },
    [SYMBOL_CONSTANT] = { { 12, 21 }, { 14, 14 }, TOKEN_VARIABLE },
    [SYMBOL_LABEL] = { { 18, 18 }, { 12, 12 }, TOKEN_FUNCTION },
    [SYMBOL_KEYWORD] = { { 14, 14 }, { 3, 3 }, TOKEN_KEYWORD },
};

int completion_kind_number(enum symbol_kind kind, bool all_kinds)
{
    return kinds[kind].completion[all_kinds];
}

int symbol_kind_number(enum symbol_kind kind, bool all_kinds)
{
    return kinds[kind].symbol[all_kinds];
}

int token_type_number(enum symbol_kind kind)
{
    return (int)kinds[kind].token;
}

static void write_names(struct json_writer *w, const char *key, const char *const *names,
                        size_t count)
{
    jw_array(w, key);
    for (size_t i = 0; i < count; i++)
        jw_cstr(w, NULL, names[i]);
    jw_end_array(w);
}

void write_token_legend(struct json_writer *w, const char *key)
{
    jw_object(w, key);
    write_names(w, "tokenTypes", token_types, COUNT_OF(token_types));
    write_names(w, "tokenModifiers", token_modifiers, COUNT_OF(token_modifiers));
    jw_end_object(w);
}
