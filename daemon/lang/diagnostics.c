/* diagnostics.c: building diagnostics, and the list that a user is shown for one text. */
#include "lang/source.h"

#define SUPPRESSION "tsuyu-ignore"

const struct code encoding_code = {
    "encoding", SEVERITY_ERROR, "The file is not UTF-8, which is all that the compiler reads."
};

struct diagnostic *diagnostic_vreport(struct arena *arena, diagnostic_vec *list, struct span span,
                                      const struct code *code, const char *format, va_list args)
{
    struct str message = arena_vprintf(arena, format, args);
    vec_push(arena, list, { span, code->severity, code->name, message });
    return &list->items[list->count - 1];
}

struct diagnostic *diagnostic_report(struct arena *arena, diagnostic_vec *list, struct span span,
                                     const struct code *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *added = diagnostic_vreport(arena, list, span, code, format, args);
    va_end(args);
    return added;
}

struct diagnostic *diagnostic_add(struct arena *arena, diagnostic_vec *list, struct span span,
                                  enum severity severity, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *added =
        diagnostic_vreport(arena, list, span, &(struct code){ code, severity }, format, args);
    va_end(args);
    return added;
}

struct fix *diagnostic_fix(struct arena *arena, struct diagnostic *diagnostic, struct str title,
                           struct span span, struct str text)
{
    struct fix fix = { title };
    vec_push(arena, &fix.edits, (struct edit){ span, text });
    vec_push(arena, &diagnostic->fixes, fix);
    return &diagnostic->fixes.items[diagnostic->fixes.count - 1];
}

struct fix *diagnostic_suggest(struct arena *arena, struct diagnostic *diagnostic, struct span span,
                               struct str text)
{
    struct str title = arena_printf(arena, "Change to '%.*s'", STR_ARG(text));
    return diagnostic_fix(arena, diagnostic, title, span, text);
}

/* ---- What is turned off ---- */

/* The codes that a line's `// tsuyu-ignore A, B` names, and all that follows them; or nothing. */
static struct str suppressed_on(struct str line, struct str comment, bool must_stand_alone)
{
    struct str before, codes;
    if (!str_cut(line, STR(SUPPRESSION), &before, &codes))
        return STR("");
    before = str_trim(before);
    bool is_comment = str_strip_suffix(&before, comment);
    return is_comment && !(must_stand_alone && before.len) ? codes : STR("");
}

static bool has_word(struct str text, const char *word)
{
    for (size_t start = 0, end = 0; start < text.len; start = ++end) {
        while (end < text.len && (ascii_continues_name(text.ptr[end]) || text.ptr[end] == '-'))
            end++;
        if (str_eq_ignoring_case(str_slice(text, start, end), str_from(word)))
            return true;
    }
    return false;
}

/* What comments suppress on one line. Diagnostics come in order, so each line is read once. */
struct suppression {
    struct span line;
    struct str own, above;
};

static struct suppression suppression_at(const struct language *language, struct str text,
                                         uint32_t offset)
{
    struct str comment = str_from(language->comment);
    struct suppression found = { source_line_at(text, offset) };
    found.own = suppressed_on(span_text(text, found.line), comment, false);
    if (found.line.start > 0) {
        struct span above = source_line_at(text, found.line.start - 1);
        found.above = suppressed_on(span_text(text, above), comment, true);
    }
    return found;
}

bool source_code_is_disabled(const struct environment *environment, const char *code)
{
    str_vec disabled = environment->disabled_codes;
    for (size_t i = 0; i < disabled.count; i++) {
        if (str_eq_ignoring_case(disabled.items[i], str_from(code)))
            return true;
    }
    return false;
}

bool source_ignores_somewhere(const struct language *language, struct str text, const char *code)
{
    struct str comment = str_from(language->comment);
    for (struct span line = { 0 };;) {
        size_t found = str_find(str_skip(text, line.end), STR(SUPPRESSION));
        if (found == STR_NOT_FOUND)
            return false;
        line = source_line_at(text, line.end + (uint32_t)found);
        if (has_word(suppressed_on(span_text(text, line), comment, false), code))
            return true;
    }
}

static bool is_disabled(const struct analysis *a, const struct diagnostic *diagnostic)
{
    return (diagnostic->severity == SEVERITY_HINT && !a->wants_hints) ||
           source_code_is_disabled(a->environment, diagnostic->code);
}

static void drop_unwanted(const struct language *language, const struct analysis *a,
                          diagnostic_vec *list)
{
    struct suppression comments = { 0 };
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct diagnostic *diagnostic = &list->items[i];
        if (i == 0 || !span_touches(comments.line, diagnostic->span.start))
            comments = suppression_at(language, a->source.text, diagnostic->span.start);
        if (!is_disabled(a, diagnostic) && !has_word(comments.own, diagnostic->code) &&
            !has_word(comments.above, diagnostic->code))
            list->items[kept++] = *diagnostic;
    }
    list->count = kept;
}

/* ---- One text's list ---- */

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
    diagnostic_report(arena, &list, span, &encoding_code,
                      "this file is not UTF-8 (it may be Shift-JIS or UTF-16); save it as UTF-8");
    return list;
}

diagnostic_vec source_check_encoding(struct arena *arena, struct str text)
{
    size_t bad = source_find_bad_byte(text);
    if (bad == STR_NOT_FOUND)
        return (diagnostic_vec){ 0 };
    return source_encoding_error(arena, (struct span){ (uint32_t)bad, (uint32_t)bad + 1 });
}

diagnostic_vec source_diagnose(const struct language *language, const struct analysis *a)
{
    diagnostic_vec list = { 0 };
    if (!source_is_compiled(language, a))
        return list;
    if (!language->takes_any_bytes)
        list = source_check_encoding(a->arena, a->source.text);
    if (list.count)
        return list;

    language->diagnose(a, &list);
    vec_sort(&list, compare_diagnostics);
    drop_unwanted(language, a, &list);
    return list;
}
