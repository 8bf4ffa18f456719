/* diagnostic.h: how grave a finding is, shared by the resolver and the languages. */
#ifndef BASE_DIAGNOSTIC_H
#define BASE_DIAGNOSTIC_H

/* A hint marks code that is unnecessary. Only an editor shows it, by dimming that code. */
enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_HINT };

static inline const char *severity_name(enum severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "hint";
}

#endif
