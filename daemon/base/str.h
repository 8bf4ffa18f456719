/* str.h: a borrowed run of bytes. It owns nothing and need not end in NUL; { 0 } is empty. */
#ifndef BASE_STR_H
#define BASE_STR_H

#include "base/ascii.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct str {
    const char *ptr;
    size_t len;
};

/* clang-format off */
#define STR_INIT(literal) { "" literal, sizeof(literal) - 1 }
/* clang-format on */
#define STR(literal) ((struct str)STR_INIT(literal))

/* The bytes of a variable, as for a key. It must have no padding. */
#define STR_OF_OBJECT(object) ((struct str){ (const char *)&(object), sizeof(object) })

/* The two arguments of a "%.*s" conversion. */
#define STR_ARG(s) (int)(s).len, (s).len ? (s).ptr : ""

#define STR_NOT_FOUND SIZE_MAX

static inline struct str str_from(const char *text)
{
    return (struct str){ text, strlen(text) };
}

/* NULL gives { 0 }. */
static inline struct str str_from_optional(const char *text)
{
    return text ? str_from(text) : (struct str){ 0 };
}

static inline bool str_eq(struct str a, struct str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(struct str s, const char *text)
{
    return str_eq(s, str_from(text));
}

/* Of two C strings, either of which may be NULL. */
static inline bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Bytes from `start` up to `end`; both must lie within s. */
static inline struct str str_slice(struct str s, size_t start, size_t end)
{
    return (struct str){ start ? s.ptr + start : s.ptr, end - start };
}

static inline struct str str_skip(struct str s, size_t count)
{
    return str_slice(s, count, s.len);
}

static inline bool str_starts_with(struct str s, struct str prefix)
{
    return s.len >= prefix.len && str_eq(str_slice(s, 0, prefix.len), prefix);
}

static inline bool str_ends_with(struct str s, struct str suffix)
{
    return s.len >= suffix.len && str_eq(str_skip(s, s.len - suffix.len), suffix);
}

/* The ending of a noun after `count`: "%zu file%s". */
static inline const char *plural_s(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Each shortens *s and returns true if it starts, or ends, with the given text. */
bool str_strip_prefix(struct str *s, struct str prefix);
bool str_strip_suffix(struct str *s, struct str suffix);

bool str_eq_ignoring_case(struct str a, struct str b); /* of ASCII letters */

/* Bytewise order, a prefix first. */
int str_compare(struct str a, struct str b);
int str_compare_items(const void *a, const void *b); /* for qsort over struct str */

/* An offset, or STR_NOT_FOUND. */
size_t str_find(struct str s, struct str needle);
size_t str_find_last(struct str s, char c);

/* Splits at the first separator. Without one, *before is all of s and the result is false. */
bool str_cut(struct str s, struct str separator, struct str *before, struct str *after);

struct str str_trim(struct str s);        /* ASCII white space, both ends */
struct str str_without_bom(struct str s); /* a leading UTF-8 byte order mark */

/* The index of s among `count` names, or -1. NULL names are passed over. */
int str_index(struct str s, const char *const *names, size_t count);

/* A bit for each letter that occurs, ignoring case; other bytes share those bits. If a text's set
 * is not within another's, the text is no part of the other. */
uint32_t str_letters(struct str s);

/* XXH3: the same value on every machine, so it may be stored. */
uint64_t str_hash(struct str s);

#endif
