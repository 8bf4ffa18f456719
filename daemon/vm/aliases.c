#include "vm/aliases.h"

#include "catalog/mangle.h"
#include "resolve/type_names.h"

str_vec type_aliases(struct machine *m, type_id type)
{
    const struct resolver *r = &m->resolver;
    const struct image_definition *definition = type_definition(r, type);
    struct type_list supertypes = { 0 };
    if (definition)
        supertypes = type_list_of(r->image, definition->closure);
    str_vec names = { 0 };
    for (size_t i = 0; i <= supertypes.count; i++) {
        type_id each = i ? supertypes.items[i - 1] : type;
        vec_push(&m->spare, &names, type_token(r, each));
        if (type_definition(r, each))
            vec_push(&m->spare, &names, image_str(r->image, type_definition(r, each)->short_name));
    }
    return names;
}

str_vec host_aliases(struct machine *m, const struct callee *callee)
{
    enum { OWN_NAME_COUNT = 2 };
    type_id host = m->resolver.image->externs[callee->id].host;
    /* Udon files an UdonBehaviour's externs under one of its interfaces. */
    type_id behaviour = type_by_token(&m->resolver, STR("VRCUdonUdonBehaviour"));
    if (behaviour != NO_ID && str_is(type_token(&m->resolver, host), EVENT_RECEIVER_HOST))
        host = behaviour;
    str_vec names = type_aliases(m, host);
    if (str_is(callee->name, "ctor") || str_starts_with(callee->name, STR("op_")))
        names.count = MIN(names.count, OWN_NAME_COUNT);
    return names;
}
