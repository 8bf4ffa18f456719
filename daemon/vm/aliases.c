#include "vm/aliases.h"

#include "catalog/mangle.h"
#include "resolve/type_names.h"

str_vec type_aliases(struct machine *m, type_id type)
{
    const struct resolver *r = m->resolver;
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

static type_id host_of(struct machine *m, const struct callee *callee)
{
    type_id host = m->resolver->image->externs[callee->id].host;
    /* Udon files an UdonBehaviour's externs under one of its interfaces. */
    type_id behaviour = m->known[KNOWN_UDON_BEHAVIOUR];
    return behaviour != NO_ID && str_is(type_token(m->resolver, host), EVENT_RECEIVER_HOST)
               ? behaviour
               : host;
}

str_vec host_aliases(struct machine *m, const struct callee *callee)
{
    str_vec names = type_aliases(m, host_of(m, callee));
    if (str_is(callee->name, "ctor") || str_starts_with(callee->name, STR("op_")))
        names.count = MIN(names.count, OWN_ALIAS_COUNT);
    return names;
}

/* An extern as a scenario names it: AudioSource.Play, Time.timeScale. */
static struct str callee_label(struct machine *m, const struct callee *callee)
{
    struct str name = callee->name;
    str_strip_prefix(&name, STR("get_"));
    return arena_printf(&m->spare, "%s.%.*s", type_short_name(m, host_of(m, callee)),
                        STR_ARG(name));
}

bool stop_unsupplied(struct machine *m, const struct callee *callee)
{
    if (callee->id == NO_ID && m->resolver->image->is_partial)
        return stop(m, "The starter catalog does not have '%.*s'; name a full one with --catalog",
                    STR_ARG(callee->signature));
    if (callee->id == NO_ID)
        return stop(m, "This SDK has no extern '%.*s'", STR_ARG(callee->signature));
    return stop(m, "'%.*s' is not built in; add to a scenario's \"stubs\": \"%s\": {%s}",
                STR_ARG(callee->signature), callee_label(m, callee).ptr,
                has_result(callee->plan) ? "\"result\": ..." : "");
}
