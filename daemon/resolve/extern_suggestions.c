/* extern_suggestions.c: the real signatures that lie nearest to a wrong one. */
#include "base/nearest.h"
#include "catalog/signature.h"
#include "resolve/plan.h"

enum { SUGGESTION_LIMIT = 5 };

static struct range externs_of_host(const struct resolver *r, struct str host, struct str start)
{
    struct str prefix = arena_printf(r->arena, "%.*s.__%.*s", STR_ARG(host), STR_ARG(start));
    return image_externs_with_prefix(r->image, prefix);
}

static struct nearest nearest_hosts(const struct resolver *r, struct str host)
{
    struct nearest nearest = nearest_to(host);
    for (extern_id id = 0; id < r->image->count.externs;) {
        struct str known = signature_host(image_str(r->image, id));
        nearest_offer(&nearest, known);
        struct range externs = externs_of_host(r, known, STR(""));
        id = MAX(id + 1, externs.first + externs.count);
    }
    return nearest;
}

static void offer_tails(const struct image *image, struct nearest *nearest, struct range externs)
{
    range_foreach(id, externs) {
        struct str signature = image_str(image, id);
        nearest_offer_as(nearest, signature_tail(signature), signature);
    }
}

/* The same tail on another host: SystemArray.__Get__... is really SystemObjectArray's. */
static struct nearest nearest_with_tail(const struct resolver *r, struct str host, struct str tail)
{
    struct str suffix = arena_concat(r->arena, AFTER_HOST, tail);
    struct nearest nearest = nearest_to(host);
    nearest.max_distance = host.len;
    for (extern_id id = 0; id < r->image->count.externs; id++) {
        struct str other = image_str(r->image, id);
        if (str_strip_suffix(&other, suffix))
            nearest_offer_as(&nearest, other, image_str(r->image, id));
    }
    return nearest;
}

str_vec extern_suggestions(const struct resolver *r, struct str signature)
{
    struct str host, tail, name, rest;
    if (!str_cut(signature, AFTER_HOST, &host, &tail))
        str_cut(signature, STR("."), &host, &tail);
    str_cut(tail, STR("__"), &name, &rest);

    struct str real_host = host;
    if (!externs_of_host(r, host, STR("")).count) {
        struct nearest hosts = nearest_hosts(r, host);
        real_host = hosts.count ? hosts.names[0] : host;
    }

    struct nearest overloads = nearest_to(tail), misspelled = nearest_to(tail);
    overloads.max_distance = ANY_DISTANCE;
    offer_tails(r->image, &overloads,
                externs_of_host(r, real_host, arena_concat(r->arena, name, STR("__"))));
    offer_tails(r->image, &misspelled, externs_of_host(r, real_host, STR("")));

    str_vec suggestions = { 0 };
    nearest_collect(&overloads, r->arena, &suggestions, SUGGESTION_LIMIT);
    if (!overloads.count) {
        struct nearest elsewhere = nearest_with_tail(r, host, tail);
        nearest_collect(&elsewhere, r->arena, &suggestions, SUGGESTION_LIMIT);
        nearest_collect(&misspelled, r->arena, &suggestions, SUGGESTION_LIMIT);
    }
    return suggestions;
}
