/* spelling.c: the forms that one dialect has and the other refuses.
 *
 * Both are parsed into the same tree. A fix that turns an earlier form into today's is safe, so
 * `check --fix` migrates a file. What needs names and types for that is in check/migration.c.
 */
#include "lang/sobakasu/syntax/parser.h"

static const struct {
    const char *earlier, *today;
} keywords[TOKEN_KIND_COUNT] = {
    [TOKEN_FUNCTION] = { "fn", "function" }, [TOKEN_IMPLEMENTATION] = { "impl", "implementation" },
    [TOKEN_MODULE] = { "mod", "module" },    [TOKEN_LANGUAGE] = { "lang", "language item" },
    [TOKEN_PUBLIC] = { "pub", "public" },    [TOKEN_MUTABLE] = { "mut", "mutable" },
};

/* Reports the current token, and offers the spelling that is right. */
static void respell(struct parser *p, enum sbk_code code, const char *right)
{
    struct span span = p->lexer.token.span;
    const char *age = p->dialect == DIALECT_TODAY ? "an earlier" : "a later";
    struct diagnostic *diagnostic =
        sbk_flaw(p, span, code, "'%.*s' is %s spelling; the installed Sobakasu needs '%s' here",
                 STR_ARG(token_text(p)), age, right);
    struct fix *fix = sbk_offer(p, diagnostic, span, str_from(right));
    if (fix)
        fix->is_safe = p->dialect == DIALECT_TODAY;
}

bool sbk_take_keyword(struct parser *p, enum token_kind kind, enum sbk_code code)
{
    if (!at(p, kind))
        return false;
    enum spelling spelling = token_spelling(&p->lexer.token);
    p->spellings |= spelling;
    if (p->dialect == DIALECT_TODAY && spelling == SPELLS_SHORT_KEYWORDS)
        respell(p, code, keywords[kind].today);
    else if (p->dialect == DIALECT_EARLIER && kind == TOKEN_LANGUAGE)
        sbk_later_form(p, code, "language items");
    else if (p->dialect == DIALECT_EARLIER && spelling == SPELLS_LONG_KEYWORDS)
        respell(p, code, keywords[kind].earlier);
    advance(p);
    return true;
}

void sbk_later_form(struct parser *p, enum sbk_code code, const char *what)
{
    if (p->dialect == DIALECT_EARLIER)
        sbk_flaw(p, p->lexer.token.span, code,
                 "the installed Sobakasu is of the earlier dialect, which has no %s", what);
}

void sbk_check_separator(struct parser *p, bool is_clr_name)
{
    if (p->dialect == DIALECT_EARLIER && at(p, TOKEN_COLONS))
        respell(p, CODE_OTHER_DIALECT, ".");
    else if (p->dialect == DIALECT_TODAY && at(p, TOKEN_DOT) && !is_clr_name)
        respell(p, CODE_DOTTED_PATH, "::");
    else if (p->dialect == DIALECT_TODAY && at(p, TOKEN_COLONS) && is_clr_name)
        sbk_offer(p,
                  sbk_flaw(p, p->lexer.token.span, CODE_COLONS_IN_BINDING,
                           "after 'extern' a .NET name is written with '.', not '::'"),
                  p->lexer.token.span, STR("."));
}

void sbk_check_reserved(struct parser *p)
{
    const struct token *token = &p->lexer.token;
    struct str word = token_text(p);
    if (!(token->reserved_in & p->dialect) || token->problem)
        return;
    if (p->dialect == DIALECT_EARLIER) {
        sbk_syntax_error(p, token->span, CODE_UNEXPECTED_TOKEN,
                         "'%.*s' is a keyword; choose another name", STR_ARG(word));
        return;
    }
    struct diagnostic *diagnostic =
        sbk_flaw(p, token->span, CODE_UNEXPECTED_TOKEN,
                 "'%.*s' is a keyword; as a name it needs back-quotes", STR_ARG(word));
    struct fix *fix = sbk_offer(p, diagnostic, token->span, sbk_spelled(p->arena, word));
    if (fix) /* such a word was a name until the dialect changed */
        fix->is_safe = token->reserved_in == DIALECT_TODAY;
}

void sbk_take_doc(struct parser *p)
{
    struct token *token = &p->lexer.token;
    if (!token->follows_doc)
        return;
    struct str between = str_slice(p->syntax->text, p->lexer.doc.end, token->span.start);
    str_strip_prefix(&between, STR("\r"));
    str_strip_prefix(&between, STR("\n"));
    token->follows_doc = strspn(between.ptr, " \t") < between.len;
}

void sbk_report_orphan_doc(struct parser *p)
{
    if (p->dialect != DIALECT_TODAY)
        return;
    struct span slashes = { p->lexer.doc.start, p->lexer.doc.start + 3 };
    sbk_flaw(p, slashes, CODE_ORPHAN_DOC,
             "this '///' comment documents nothing; put it right above a declaration, or use '//'");
}

/* Joins the missing `self` to the fix for `fn`: once that reads `function`, nothing tells that the
 * function was a method. */
static void add_self_to_fix(struct parser *p, const struct implicit_method *method)
{
    const struct decl *function = method->function;
    struct diagnostic *diagnostic = &p->errors.list->items[method->diagnostic - 1];
    bool has_list = function->list.end > function->list.start;
    uint32_t offset = function->list.start + has_list;
    struct str text = !has_list              ? STR("(self)")
                      : function->parameters ? STR("self, ")
                                             : STR("self");
    struct fix *fix = &diagnostic->fixes.items[0];
    fix->title = STR("Change to 'function', and add 'self'");
    vec_push(p->errors.arena, &fix->edits, { { offset, offset }, text });
}

void sbk_settle_implicit_methods(struct parser *p)
{
    bool is_explicit = p->dialect != DIALECT_EARLIER && (p->spellings & SPELLS_SHORT_WITH_SELF);
    bool is_unclear = p->dialect == DIALECT_UNSURE && !(p->spellings & SPELLS_STATIC);
    for (size_t i = 0; i < p->implicit_methods.count; i++) {
        const struct implicit_method *method = &p->implicit_methods.items[i];
        struct decl *function = method->function;
        struct str body = span_text(p->syntax->text, function->body);
        if (is_explicit || (is_unclear && str_find(body, STR("self")) == STR_NOT_FOUND))
            function->flags |= DECL_IS_STATIC;
        if (is_explicit)
            continue;
        function->flags |= DECL_TAKES_SELF;
        if (method->diagnostic && p->dialect == DIALECT_TODAY)
            add_self_to_fix(p, method);
    }
}
