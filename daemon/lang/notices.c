#include "lang/notices.h"

#include "base/buf.h"
#include "base/nearest.h"
#include "lang/source.h"
#include "project/notices.h"

enum { UNKNOWN_CODE_LIMIT = 20, QUOTED_BYTES = 100 };

static struct nearest nearest_code(struct str wanted)
{
    struct nearest nearest = nearest_to(wanted);
    nearest_offer(&nearest, str_from(encoding_code.name));
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        for (size_t j = 0; j < languages[i]->code_count; j++)
            nearest_offer(&nearest, str_from(languages[i]->codes[j].name));
    return nearest;
}

/* The resolver passes on more of the C# compiler's codes than the table describes. */
static bool is_of_csharp(struct str text)
{
    return text.len == sizeof "CS0000" - 1 &&
           str_eq_ignoring_case(str_slice(text, 0, 2), STR("CS")) &&
           strspn(text.ptr + 2, "0123456789") == text.len - 2;
}

static bool is_code(struct str text)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        for (size_t j = 0; j < languages[i]->code_count; j++)
            if (str_eq_ignoring_case(text, str_from(languages[i]->codes[j].name)))
                return true;
    return is_of_csharp(text) || str_eq_ignoring_case(text, str_from(encoding_code.name));
}

/* Numbered codes lie side by side, so only one that is nearer than all others is a suggestion. */
static struct str describe_unknown(struct arena *arena, const char *config, struct str code)
{
    struct nearest nearest = nearest_code(code);
    struct buf text = { .arena = arena };
    buf_printf(&text, "%s: \"disable\" has the unknown code \"%.*s\"", config, QUOTED_BYTES,
               code.ptr);
    if (nearest.count == 1 || (nearest.count && nearest.distances[0] < nearest.distances[1]))
        buf_printf(&text, "; did you mean \"%s\"?", nearest.names[0].ptr);
    return buf_str(&text);
}

void note_unknown_codes(struct arena *arena, const struct project *project, str_vec *notices)
{
    size_t limit = notices->count + UNKNOWN_CODE_LIMIT;
    for (size_t i = 0; i < project->disabled_codes.count && notices->count < limit; i++)
        if (!is_code(project->disabled_codes.items[i]))
            vec_push(arena, notices,
                     describe_unknown(arena, project->config, project->disabled_codes.items[i]));
}

str_vec checking_notices(struct arena *arena, const struct project *project,
                         const struct image *image)
{
    str_vec notices = project_notices(arena, project, image);
    note_unknown_codes(arena, project, &notices);
    return notices;
}
