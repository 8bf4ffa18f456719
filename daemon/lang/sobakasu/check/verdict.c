#include "lang/sobakasu/check/verdict.h"

#include "lang/sobakasu/check/typed.h"

void sbk_diagnose(const struct analysis *a, diagnostic_vec *out)
{
    sbk_check_file(a, (struct check_request){ SBK_WHOLE_FILE, .diagnostics = out });
}

void sbk_extern_uses(const struct analysis *a, extern_use_vec *out)
{
    sbk_check_file(a, (struct check_request){ SBK_WHOLE_FILE, .uses = out });
}
