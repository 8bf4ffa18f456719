/* complete_externs.c: completing a signature.
 *
 * Signatures are too long to tell apart in a list, so an item shows `Translate(Vector3, Space)` and
 * inserts the signature. There are too many for one list: hosts come first, then one host's
 * externs.
 */
#include "catalog/policy.h"
#include "catalog/signature.h"
#include "lang/completions.h"
#include "lang/markup.h"
#include "lang/uasm/features.h"
#include "resolve/type_names.h"

enum { SEARCH_LENGTH = 4 }; /* shorter text would match most externs */

struct offer {
    struct resolver resolver;
    const struct environment *environment;
    struct completions *list;
    const char *opening, *closing; /* the quotes that are not there yet */
};

static struct str short_label(const struct resolver *r, extern_id id, bool with_host)
{
    struct str signature = image_str(r->image, id);
    const struct image_member *member = &r->image->members[r->image->externs[id].member];
    struct buf label = { .arena = r->arena };
    if (with_host)
        buf_printf(&label, "%.*s.", STR_ARG(signature_host(signature)));
    buf_printf(&label, "%.*s(", STR_ARG(signature_name(signature)));
    range_foreach(i, member->parameters)
        buf_printf(&label, "%s%.*s", i == member->parameters.first ? "" : ", ",
                   STR_ARG(type_text(r, r->image->parameters[i].type, STYLE_CSHARP)));
    buf_putc(&label, ')');
    return buf_str(&label);
}

static void offer_extern(struct offer *o, extern_id id, struct str filter, bool with_host)
{
    struct resolver *r = &o->resolver;
    if (!completions_want(o->list, filter) ||
        policy_check_extern(r->arena, o->environment->policy, r->image, id).len)
        return;
    struct str signature = image_str(r->image, id);
    struct completion item = {
        short_label(r, id, with_host),
        uasm_extern_kind(r->image, id),
        1,
        signature,
        .filter = filter,
        .text = arena_printf(r->arena, "%s%.*s%s", o->opening, STR_ARG(signature), o->closing),
    };
    if (o->list->wants_markdown) {
        struct buf markdown = { .arena = r->arena };
        struct resolver documented = { environment_documented(o->environment), r->arena };
        markdown_extern(&markdown, &documented, id);
        item.markdown = buf_str(&markdown);
    }
    completions_add(o->list, item);
}

static struct range externs_of_host(const struct offer *o, struct str host)
{
    return image_externs_with_prefix(o->resolver.image,
                                     arena_concat(o->resolver.arena, host, STR(".")));
}

/* "Debug" for UnityEngineDebug: the host's end, from a capital on; or empty. */
static struct str end_like(struct str host, struct str typed)
{
    if (typed.len == 0 || typed.len > host.len)
        return STR("");
    struct str end = str_skip(host, host.len - typed.len);
    return ascii_is_upper(end.ptr[0]) && str_eq_ignoring_case(end, typed) ? end : STR("");
}

/* Returns whether some host is named as in C#, as by "Debug.Log". */
static bool offer_hosts(struct offer *o, struct str typed_host)
{
    const struct image *image = o->resolver.image;
    struct arena *arena = o->resolver.arena;
    bool is_named = false;
    struct range hosted;
    for (extern_id first = 0; first < image->count.externs; first += MAX(hosted.count, 1)) {
        struct str host = signature_host(image_str(image, first)), end = end_like(host, typed_host);
        hosted = externs_of_host(o, host);
        if (completions_want(o->list, host))
            completions_add(o->list,
                            (struct completion){
                                host, SYMBOL_CLASS,
                                .text = arena_printf(arena, "%s%.*s.__", o->opening, STR_ARG(host)),
                                .reopens = true });
        if (!end.len)
            continue;
        is_named = true;
        range_foreach(id, hosted) {
            struct str name = signature_name(image_str(image, id));
            offer_extern(o, id, arena_printf(arena, "%.*s.%.*s", STR_ARG(end), STR_ARG(name)),
                         true);
        }
    }
    return is_named;
}

void uasm_offer_externs(const struct analysis *a, struct uasm_token word, struct completions *list)
{
    const struct image *image = a->environment->image;
    bool is_quoted = word.kind == UASM_STRING || word.kind == UASM_OPEN_STRING;
    struct offer o = { { .image = image, .arena = a->arena },
                       a->environment,
                       list,
                       is_quoted ? "" : "\"",
                       word.kind == UASM_STRING ? "" : "\"" };
    list->replaces_tail = word.kind == UASM_STRING;

    struct str host, member;
    bool has_host = str_cut(list->typed, STR("."), &host, &member);
    struct range hosted = has_host ? externs_of_host(&o, host) : (struct range){ 0 };
    range_foreach(id, hosted)
        offer_extern(&o, id, image_str(image, id), false);
    if (hosted.count)
        return;

    list->is_incomplete = true;
    if (offer_hosts(&o, has_host ? host : STR("")) || list->typed.len < SEARCH_LENGTH)
        return;
    for (extern_id id = 0; id < image->count.externs; id++)
        offer_extern(&o, id, image_str(image, id), true);
}
