/* extern_names.c: spells an extern as UdonSharp does, and looks it up. */
#include "catalog/signature.h"
#include "resolve/udonsharp/judge.h"

enum { USUAL_NAME_BYTES = 160 };

struct extern_name extern_name_start(struct resolver *r, type_id host, const char *prefix,
                                     struct str name)
{
    struct extern_name result = { r, { .arena = r->arena } };
    buf_reserve(&result.text, USUAL_NAME_BYTES);

    /* UdonBehaviour's externs are hosted on IUdonEventReceiver. */
    bool is_named = host < r->image->count.definitions;
    buf_append(&result.text, is_named ? image_str(r->image, r->image->definitions[host].host)
                                      : type_token(r, host));
    buf_append(&result.text, AFTER_HOST);
    buf_puts(&result.text, prefix);
    while (str_strip_prefix(&name, STR("_")) || (!*prefix && str_strip_suffix(&name, STR("_"))))
        continue;
    buf_append(&result.text, name);
    return result;
}

void extern_name_add(struct extern_name *name, type_id parameter, bool is_by_reference)
{
    buf_append(&name->text, name->parameter_count++ ? STR("_") : STR("__"));
    buf_append(&name->text, type_token(name->r, parameter));
    if (is_by_reference)
        buf_append(&name->text, STR("Ref"));
}

extern_id extern_name_find(struct extern_name *name, type_id result)
{
    buf_append(&name->text, STR("__"));
    buf_append(&name->text, type_token(name->r, result));
    return image_find_extern(name->r->image, buf_str(&name->text));
}

extern_id extern_find(struct resolver *r, type_id host, const char *name, type_id first,
                      type_id second, type_id result)
{
    struct extern_name spelled = extern_name_start(r, host, name, STR(""));
    extern_name_add(&spelled, first, false);
    if (second != NO_ID)
        extern_name_add(&spelled, second, false);
    return extern_name_find(&spelled, result);
}
