/* search.h: finds types, members, constants and events: by parts of their names, and in a
 * supplement by ordinary words too. */
#ifndef RESOLVE_SEARCH_H
#define RESOLVE_SEARCH_H

#include "resolve/members.h"

/* What a thing is to someone who would use it. */
enum use_kind {
    USE_METHOD,
    USE_GET,
    USE_SET,
    USE_NEW,
    USE_OPERATOR,
    USE_EVENT,
    USE_CONSTANT,
    USE_TYPE,
    USE_KIND_COUNT,
};

extern const char *const use_kind_names[USE_KIND_COUNT];

enum use_kind member_use(const struct image_member *member);

enum exposure { EXPOSURE_EITHER, ONLY_EXPOSED, ONLY_UNEXPOSED };

struct search {
    struct str text;
    unsigned kinds; /* bits of enum use_kind; 0 admits all */
    enum exposure exposure;
    type_id parameter, result; /* NO_ID admits any */
    size_t offset, limit;
};

/* Small, since a single letter finds tens of thousands. */
struct hit {
    enum use_kind kind : 8;
    bool is_exposed;
    bool is_udon_event;  /* as against one of .NET; then `id` is the string_id of its name */
    uint32_t id;         /* a type_id, a member_id, or an index into image.constants */
    type_id host;        /* where the text looked for it: its owner, or a type that inherits it */
    extern_id signature; /* of an exposed member; otherwise NO_ID */
    uint32_t copies;     /* further externs, on other types, that this hit stands for */
};

static inline struct hit hit_of(enum use_kind kind, uint32_t id, type_id host, bool is_exposed)
{
    return (struct hit){ kind, is_exposed, .id = id, .host = host, .signature = NO_ID };
}

static inline bool hit_is_member(const struct hit *hit)
{
    return hit->kind < USE_CONSTANT && !hit->is_udon_event;
}

struct search_page {
    size_t total;
    VEC(struct hit) hits; /* best first */
};

/* Fails only for too many words. */
enum status search_run(struct resolver *r, const struct search *search, struct search_page *page,
                       struct error *err);

#endif
