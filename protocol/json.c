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

/* What people do to a JSON file that they write by hand. jansson stops just after the token. */
static const char *common_mistake(struct str text, const json_error_t *cause)
{
    struct str read = str_slice(text, 0, MIN((size_t)cause->position, text.len));
    if (!str_trim(text).len)
        return "the text is empty; an object with nothing in it is {}";
    if (json_error_code(cause) == json_error_invalid_utf8)
        return "the text is not UTF-8 (it may be Shift-JIS or UTF-16)";
    if (strstr(cause->text, "invalid escape") == cause->text)
        return "a backslash in a string starts an escape; in a path, write / or \\\\";
    if (strstr(cause->text, " near '/'") || strstr(cause->text, " near '#'"))
        return "JSON has no comments";
    if ((strstr(cause->text, " near '}'") || strstr(cause->text, " near ']'")) && read.len &&
        str_ends_with(str_trim(str_slice(read, 0, read.len - 1)), STR(",")))
        return "JSON allows no trailing comma; remove the one before this bracket";
    return cause->text;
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
    return error_set(err, STATUS_INVALID, "line %d, column %d: %s", cause.line, cause.column,
                     common_mistake(text, &cause));
}
