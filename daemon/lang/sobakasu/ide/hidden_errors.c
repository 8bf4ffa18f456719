/* hidden_errors.c: the errors that a right fix brings to light. */
#include "lang/sobakasu/diagnostics.h"
#include "lang/sobakasu/ide/ide.h"

/* The compiler numbers the lexer's codes from 0, and the parser's from 1000. */
static bool is_of_syntax(const struct diagnostic *diagnostic)
{
    struct str code = str_from(diagnostic->code);
    return str_starts_with(code, STR("SBK0")) || str_starts_with(code, STR("SBK1"));
}

static bool has_syntax_error(diagnostic_vec list)
{
    for (size_t i = 0; i < list.count; i++) {
        if (is_of_syntax(&list.items[i]))
            return true;
    }
    return false;
}

static bool adds_import(const struct fix *fix)
{
    return str_starts_with(str_trim(fix->edits.items[0].text), STR("use "));
}

/* Nothing is said of how an unknown name is used, nor of code that does not parse. While other text
 * does not parse either, the fix may have closed a block in the wrong place. */
bool sbk_was_hidden(const struct diagnostic *fixed, const struct fix *fix,
                    const struct diagnostic *appeared, diagnostic_vec after)
{
    enum sbk_code code = sbk_code_named(fixed->code);
    if (!is_of_syntax(fixed))
        return adds_import(fix);
    if (is_of_syntax(appeared) || code == CODE_TOP_LEVEL_LET)
        return false;
    return code == CODE_UNEXPECTED_TOKEN || !has_syntax_error(after);
}
