/* diagnostics.c: building diagnostics, and the list that a user is shown for one text. */
#include "lang/source.h"

struct diagnostic *diagnostic_add(struct arena *arena, diagnostic_vec *list, struct span span,
                                  enum severity severity, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str message = arena_vprintf(arena, format, args);
    va_end(args);

    vec_push(arena, list, (struct diagnostic){ span, severity, code, message });
    return &list->items[list->count - 1];
}

void diagnostic_suggest(struct arena *arena, struct diagnostic *diagnostic, struct span span,
                        struct str text)
{
    struct fix fix = { arena_printf(arena, "Change to '%.*s'", STR_ARG(text)) };
    vec_push(arena, &fix.edits, (struct edit){ span, text });
    vec_push(arena, &diagnostic->fixes, fix);
}

static int compare_diagnostics(const void *left, const void *right)
{
    const struct diagnostic *a = left, *b = right;
    if (a->span.start != b->span.start)
        return COMPARE(a->span.start, b->span.start);
    if (a->severity != b->severity)
        return COMPARE(a->severity, b->severity);
    return str_compare(a->message, b->message);
}

diagnostic_vec source_encoding_error(struct arena *arena, struct span span)
{
    diagnostic_vec list = { 0 };
    diagnostic_add(arena, &list, span, SEVERITY_ERROR, "encoding",
                   "this file is not UTF-8 (it may be Shift-JIS or UTF-16); save it as UTF-8");
    return list;
}

diagnostic_vec source_diagnose(const struct language *language, const struct analysis *a)
{
    size_t bad = source_find_bad_byte(a->source.text);
    if (bad != STR_NOT_FOUND)
        return source_encoding_error(a->arena, (struct span){ (uint32_t)bad, (uint32_t)bad + 1 });

    diagnostic_vec list = { 0 };
    language->diagnose(a, &list);
    vec_sort(&list, compare_diagnostics);
    return list;
}
