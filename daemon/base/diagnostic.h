/* diagnostic.h: how grave a finding is, shared by the resolver and the languages. */
#ifndef BASE_DIAGNOSTIC_H
#define BASE_DIAGNOSTIC_H

enum severity { SEVERITY_ERROR, SEVERITY_WARNING };

static inline const char *severity_name(enum severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

#endif
