/* verdict.c: a whole file's diagnostics, and the externs that it reaches. */
#include "lang/sobakasu/check/verdict.h"

#include "lang/sobakasu/check/typed.h"

static bool has_error(diagnostic_vec list)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].severity == SEVERITY_ERROR)
            return true;
    return false;
}

/* A function may prove to be at fault after its callers were held to it. A second check spares
 * them, unless the faults explain one another away. */
void sbk_diagnose(const struct analysis *a, diagnostic_vec *out)
{
    diagnostic_vec first = { 0 }, second = { 0 };
    const struct typed_file *file =
        sbk_check_file(a, (struct check_request){ WHOLE_TEXT, .diagnostics = &first });
    if (file->has_used_fault && first.count > 1)
        sbk_check_file(a, (struct check_request){ WHOLE_TEXT, .diagnostics = &second,
                                                  .faults = file->faults });
    diagnostic_vec found = has_error(second) ? second : first;
    for (size_t i = 0; i < found.count; i++)
        vec_push(a->arena, out, found.items[i]);
}

void sbk_extern_uses(const struct analysis *a, extern_use_vec *out)
{
    sbk_check_file(a, (struct check_request){ WHOLE_TEXT, .uses = out });
}
