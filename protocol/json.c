#include "protocol/json.h"

#include <stdlib.h>

static _Thread_local struct arena *parsing_arena;

static void *allocate(size_t size)
{
    return parsing_arena ? arena_alloc(parsing_arena, size) : malloc(size);
}

static void release(void *block)
{
    if (!parsing_arena)
        free(block);
}

void json_use_arenas(void)
{
    json_set_alloc_funcs(allocate, release);
}

enum status json_parse(struct arena *arena, struct str text, size_t flags, json_t **out,
                       struct error *err)
{
    json_error_t cause;
    text = str_without_bom(text);
    parsing_arena = arena;
    *out = json_loadb(text.len ? text.ptr : "", text.len, flags | JSON_DECODE_ANY, &cause);
    parsing_arena = NULL;
    if (*out)
        return STATUS_OK;
    bool is_other_encoding = json_error_code(&cause) == json_error_invalid_utf8;
    return error_set(err, STATUS_INVALID, "line %d, column %d: %s", cause.line, cause.column,
                     is_other_encoding ? "the text is not UTF-8 (it may be Shift-JIS or UTF-16)"
                                       : cause.text);
}
