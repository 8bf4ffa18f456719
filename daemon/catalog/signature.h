/* signature.h: the parts of an extern's signature, Host.__name__Parameters__Result. */
#ifndef CATALOG_SIGNATURE_H
#define CATALOG_SIGNATURE_H

#include "base/str.h"

#define AFTER_HOST STR(".__")

/* Udon's other node names, such as Branch, are not. */
static inline bool is_signature(struct str text)
{
    return str_find(text, AFTER_HOST) != STR_NOT_FOUND;
}

/* All of a text that is no signature. */
static inline struct str signature_host(struct str signature)
{
    struct str host, tail;
    str_cut(signature, AFTER_HOST, &host, &tail);
    return host;
}

/* name__Parameters__Result, which a member keeps on every host. Empty for what is no signature. */
static inline struct str signature_tail(struct str signature)
{
    struct str host, tail;
    str_cut(signature, AFTER_HOST, &host, &tail);
    return tail;
}

static inline struct str signature_name(struct str signature)
{
    struct str name, types;
    str_cut(signature_tail(signature), STR("__"), &name, &types);
    return name;
}

#endif
