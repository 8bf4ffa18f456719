/* report.c: adds diagnostics to a binder's findings, and the fixes that several of them share. */
#include "lang/source.h"
#include "lang/udonsharp/check/binder.h"

const struct code us_codes[US_CODE_COUNT] = {
#define CODE CODE_ROW
#include "lang/udonsharp/diagnostics.def"
#undef CODE
};

void us_add_problems(struct us_findings *findings, us_problem_vec problems)
{
    struct arena *arena = findings->arena;
    for (size_t i = 0; i < problems.count; i++) {
        const struct us_problem *problem = &problems.items[i];
        struct diagnostic *diagnostic =
            diagnostic_report(arena, &findings->syntax, problem->span, &us_codes[problem->code],
                              "%.*s", STR_ARG(problem->message));
        struct str text = arena_str(arena, problem->fix_text);
        if (text.len && problem->fix_span.start == problem->fix_span.end)
            diagnostic_fix(arena, diagnostic, arena_printf(arena, "Insert '%s'", text.ptr),
                           problem->fix_span, text);
        else if (text.len)
            diagnostic_suggest(arena, diagnostic, problem->fix_span, text);
    }
}

static diagnostic_vec *list_for(struct us_binder *b, diagnostic_vec *list, bool is_wanted)
{
    b->discarded.count = 0;
    return is_wanted && !b->is_muted ? list : &b->discarded;
}

struct diagnostic *us_error(struct us_binder *b, struct span span, enum us_code code,
                            const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *diagnostic =
        diagnostic_vreport(b->findings->arena, list_for(b, &b->findings->csharp, true), span,
                           &us_codes[code], format, args);
    va_end(args);
    return diagnostic;
}

struct diagnostic *us_reject(struct us_binder *b, struct span span, enum us_code code,
                             const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *diagnostic =
        diagnostic_vreport(b->findings->arena, list_for(b, &b->findings->udon, b->is_compiled),
                           span, &us_codes[code], format, args);
    va_end(args);
    return diagnostic;
}

void us_when_emitted(const struct us_binder *b, struct diagnostic *rejection)
{
    if (rejection && b->findings->is_dormant)
        rejection->severity = SEVERITY_WARNING;
}

void us_flow_error(struct us_binder *b, struct span span, enum us_code code, const char *format,
                   ...)
{
    va_list args;
    va_start(args, format);
    diagnostic_vreport(b->findings->arena, list_for(b, &b->flow_errors, true), span,
                       &us_codes[code], format, args);
    va_end(args);
}

struct diagnostic *us_explain(struct us_binder *b, struct span span,
                              const struct cs_explanation *why, bool is_sure)
{
    diagnostic_vec *list = is_sure ? list_for(b, &b->findings->csharp, true)
                                   : list_for(b, &b->findings->udon, b->is_compiled);
    return diagnostic_add(b->findings->arena, list, span, SEVERITY_ERROR, why->code, "%.*s",
                          STR_ARG(why->message));
}

bool us_may_suggest(struct us_binder *b)
{
    return !b->is_muted && us_take_suggestion(b->findings);
}

void us_suggest(struct us_binder *b, struct diagnostic *diagnostic, struct span span,
                const struct str *names, size_t count)
{
    struct arena *arena = b->findings->arena;
    for (size_t i = 0; i < count; i++)
        diagnostic_suggest(arena, diagnostic, span, arena_str(arena, names[i]));
}

void us_suggest_names(struct us_binder *b, struct diagnostic *diagnostic, struct span span,
                      const struct str *names, size_t count)
{
    if (count)
        diagnostic->message = arena_printf(b->findings->arena, "%.*s; did you mean '%.*s'?",
                                           STR_ARG(diagnostic->message), STR_ARG(names[0]));
    us_suggest(b, diagnostic, span, names, count);
}

struct fix *us_offer_using(struct us_binder *b, struct diagnostic *diagnostic, struct str space)
{
    struct arena *arena = b->findings->arena;
    struct edit edit = us_using_edit(arena, us_tree_of(b->site.part->file), space);
    return diagnostic_fix(arena, diagnostic,
                          arena_printf(arena, "Add 'using %.*s;'", STR_ARG(space)), edit.span,
                          edit.text);
}

void us_offer_attribute(struct us_compilation *c, struct arena *arena,
                        struct diagnostic *diagnostic, const struct us_member *member,
                        const char *space, const char *name)
{
    struct str text = us_tree_of(member->part->file)->text;
    uint32_t start = member->decl->span.start;
    struct str before = str_slice(text, source_line_at(text, start).start, start);
    struct us_site site = us_site_of(c, member->part, NULL);
    bool is_imported =
        us_find_name(&site, arena_printf(arena, "%sAttribute", name), 0).meaning == US_MEANS_TYPE;
    struct str attribute = is_imported ? arena_printf(arena, "[%s]", name)
                                       : arena_printf(arena, "[%s.%s]", space, name);
    struct str gap = str_trim(before).len ? STR(" ") : arena_concat(arena, STR("\n"), before);
    diagnostic_fix(arena, diagnostic, arena_printf(arena, "Add [%s]", name),
                   (struct span){ start, start }, arena_concat(arena, attribute, gap));
}

/* The literal of `0.5` or `-0.5`, if it has no suffix. */
static const struct us_node *plain_double(const struct us_binder *b, const struct us_node *node)
{
    if (node->kind == US_UNARY && node->unary.op == US_OP_NEGATE)
        node = node->unary.operand;
    if (node->kind != US_LITERAL || node->literal.type != TYPE_F64)
        return NULL;
    struct str text = us_text(b, node->span);
    return ascii_is_digit(text.ptr[text.len - 1]) ? node : NULL;
}

static bool needs_parentheses(const struct us_node *node)
{
    return node->kind == US_BINARY || node->kind == US_CONDITIONAL || node->kind == US_ASSIGN ||
           node->kind == US_UNARY;
}

void us_offer_conversion(struct us_binder *b, struct diagnostic *diagnostic,
                         const struct us_node *node, type_id from, type_id to)
{
    struct arena *arena = b->findings->arena;
    struct span start = { node->span.start, node->span.start };
    struct span end = { node->span.end, node->span.end };
    if (to == TYPE_F32 && plain_double(b, node)) {
        diagnostic_fix(arena, diagnostic, STR("Add the suffix 'f'"), end, STR("f"))->is_safe = true;
        return;
    }
    if (from == b->c->error || cs_cast(b->r, from, to).kind == CS_NONE)
        return;
    const char *name = us_type_name(b, to);
    bool wraps = needs_parentheses(node);
    struct fix *fix = diagnostic_fix(arena, diagnostic, arena_printf(arena, "Cast to %s", name),
                                     start, arena_printf(arena, "(%s)%s", name, wraps ? "(" : ""));
    if (wraps)
        vec_push(arena, &fix->edits, (struct edit){ end, STR(")") });
}
