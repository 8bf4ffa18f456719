/* preprocessor.c: conditions, symbols and regions. */
#include "lang/udonsharp/syntax/preprocessor.h"

#include "lang/udonsharp/syntax/lexer.h"

struct directive {
    struct us_preprocessor *pp;
    struct span line;
    uint32_t at;
    unsigned depth;
    bool is_malformed;
};

static void report(struct us_preprocessor *pp, enum us_problem_code code, struct span span,
                   struct str message)
{
    vec_push(pp->arena, &pp->tree->problems, (struct us_problem){ code, span, message });
}

static struct str rest_of(struct directive *d)
{
    d->at = us_blanks_end(d->pp->tree->text.ptr, d->at, d->line.end);
    return str_slice(d->pp->tree->text, d->at, d->line.end);
}

static bool take(struct directive *d, const char *symbol)
{
    bool is_there = str_starts_with(rest_of(d), str_from(symbol));
    d->at += is_there ? (uint32_t)strlen(symbol) : 0;
    return is_there;
}

static struct str take_word(struct directive *d)
{
    struct str word = rest_of(d);
    uint32_t start = d->at;
    d->at = us_name_end(d->pp->tree->text.ptr, start, d->line.end);
    word.len = d->at - start;
    d->is_malformed |= word.len == 0;
    return word;
}

bool us_dialect_defines(const struct us_dialect *dialect, struct str symbol)
{
    for (size_t i = 0; i < dialect->symbols.count; i++) {
        if (str_eq(dialect->symbols.items[i], symbol))
            return true;
    }
    return false;
}

static bool is_defined(const struct us_preprocessor *pp, struct str symbol)
{
    const struct map_entry *own = map_find(&pp->own_symbols, symbol);
    if (own)
        return own->number;
    return us_dialect_defines(pp->dialect, symbol) || str_eq_ignoring_case(symbol, STR("true"));
}

static bool read_condition(struct directive *d);

static bool read_operand(struct directive *d)
{
    bool is_negated = false;
    while (take(d, "!"))
        is_negated = !is_negated;
    if (d->depth == US_NESTING_LIMIT || !take(d, "("))
        return is_defined(d->pp, take_word(d)) != is_negated;

    d->depth++;
    bool value = read_condition(d);
    d->depth--;
    d->is_malformed |= !take(d, ")");
    return value != is_negated;
}

static bool read_comparison(struct directive *d)
{
    bool value = read_operand(d);
    for (;;) {
        if (take(d, "=="))
            value = read_operand(d) == value;
        else if (take(d, "!="))
            value = read_operand(d) != value;
        else
            return value;
    }
}

static bool read_condition(struct directive *d)
{
    bool any = false;
    do {
        bool all = true;
        do
            all &= read_comparison(d);
        while (take(d, "&&"));
        any |= all;
    } while (take(d, "||"));
    return any;
}

static struct us_region *innermost(const struct us_preprocessor *pp)
{
    return pp->open.count ? &pp->open.items[pp->open.count - 1] : NULL;
}

static bool is_on(const struct us_preprocessor *pp)
{
    return !pp->open.count || innermost(pp)->is_on;
}

static void enter_branch(struct us_region *region, bool condition)
{
    region->is_on = condition && !region->is_settled;
    region->is_settled |= condition;
}

static void open_region(struct directive *d, bool is_conditional)
{
    struct us_region region = { d->line, is_conditional, .is_settled = !is_on(d->pp) };
    enter_branch(&region, !is_conditional || read_condition(d));
    vec_push(d->pp->arena, &d->pp->open, region);
}

/* #elif, #else, #endif or #endregion. */
static void continue_region(struct directive *d, struct str name)
{
    struct us_preprocessor *pp = d->pp;
    struct us_region *region = innermost(pp);
    bool is_conditional = !str_is(name, "endregion"), ends = str_starts_with(name, STR("end"));
    if (!region || region->is_conditional != is_conditional || (region->has_else && !ends)) {
        report(pp, US_PROBLEM_BAD_DIRECTIVE, d->line,
               arena_printf(pp->arena, "this #%.*s belongs to no open #%s", STR_ARG(name),
                            is_conditional ? "if" : "region"));
        d->at = d->line.end;
    } else if (ends) {
        pp->open.count--;
    } else {
        region->has_else = str_is(name, "else");
        enter_branch(region, region->has_else || read_condition(d));
    }
}

static void define(struct directive *d, bool value)
{
    struct us_preprocessor *pp = d->pp;
    struct str symbol = take_word(d);
    if (!is_on(pp))
        return;
    if (pp->follows_token)
        report(pp, US_PROBLEM_BAD_DIRECTIVE, d->line,
               STR("#define and #undef must come before the file's first word of code"));
    map_insert(pp->arena, &pp->own_symbols, symbol, NULL)->number = value;
}

static void obey(struct directive *d)
{
    static const char *const continuations[] = { "elif", "else", "endif", "endregion" };
    static const char *const with_free_text[] = { "region", "endregion", "error",   "warning",
                                                  "line",   "pragma",    "nullable" };
    struct us_preprocessor *pp = d->pp;
    bool was_on = is_on(pp);
    struct str name = take_word(d);
    bool has_free_text = str_index(name, with_free_text, COUNT_OF(with_free_text)) >= 0;

    if (str_is(name, "if") || str_is(name, "region"))
        open_region(d, !has_free_text);
    else if (str_index(name, continuations, COUNT_OF(continuations)) >= 0)
        continue_region(d, name);
    else if (str_is(name, "define") || str_is(name, "undef"))
        define(d, str_is(name, "define"));
    else if (str_is(name, "error") && was_on)
        report(pp, US_PROBLEM_ERROR_DIRECTIVE, d->line,
               arena_concat(pp->arena, STR("#error: "), rest_of(d)));
    else if (str_is(name, "nullable") && was_on && !pp->dialect->has_csharp_9)
        report(pp, US_PROBLEM_NEWER_LANGUAGE, d->line,
               STR("#nullable needs C# 8, and this UdonSharp reads C# 7.3; remove the line"));
    else
        d->is_malformed |= !has_free_text;

    if (d->is_malformed || !(has_free_text || take(d, "//") || !rest_of(d).len))
        report(pp, US_PROBLEM_BAD_DIRECTIVE, d->line, STR("this is no directive that C# has"));
}

static bool starts_line(struct str text, uint32_t at)
{
    uint32_t start = at;
    while (start && !ascii_ends_line(text.ptr[start - 1]) &&
           (text.ptr[start - 1] <= ' ' || (unsigned char)text.ptr[start - 1] > '~'))
        start--;
    return (!start || ascii_ends_line(text.ptr[start - 1])) &&
           us_blanks_end(text.ptr, start, at) == at;
}

uint32_t us_preprocess(struct us_preprocessor *pp, uint32_t at)
{
    struct str text = pp->tree->text;
    if (!starts_line(text, at))
        return at;

    uint32_t start = at, end = (uint32_t)text.len;
    for (;;) {
        struct span line = { at, us_line_end(text.ptr, at, end) };
        if (text.ptr[at] == '#')
            obey(&(struct directive){ pp, line, at + 1 });
        at = line.end;
        if (is_on(pp) || at == end)
            break;
        at = us_blanks_end(text.ptr, at + 1, end);
    }
    vec_push(pp->arena, &pp->tree->skipped, (struct span){ start, at });
    return at;
}

void us_preprocess_end(struct us_preprocessor *pp)
{
    const struct us_region *region = innermost(pp);
    if (region)
        report(pp, US_PROBLEM_OPEN_DIRECTIVE, region->opening,
               region->is_conditional ? STR("this #if has no #endif")
                                      : STR("this #region has no #endregion"));
}
