#include "base/str.h"

#include "base/macros.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

bool str_strip_prefix(struct str *s, struct str prefix)
{
    if (!str_starts_with(*s, prefix))
        return false;
    *s = str_skip(*s, prefix.len);
    return true;
}

bool str_strip_suffix(struct str *s, struct str suffix)
{
    if (!str_ends_with(*s, suffix))
        return false;
    s->len -= suffix.len;
    return true;
}

bool str_eq_ignoring_case(struct str a, struct str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (ascii_lower(a.ptr[i]) != ascii_lower(b.ptr[i]))
            return false;
    return true;
}

int str_compare(struct str a, struct str b)
{
    size_t shared = MIN(a.len, b.len);
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order ? order : COMPARE(a.len, b.len);
}

int str_compare_items(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

size_t str_find(struct str s, struct str needle)
{
    if (needle.len == 0)
        return 0;
    for (size_t at = 0; at + needle.len <= s.len; at++) {
        const char *hit = memchr(s.ptr + at, needle.ptr[0], s.len - needle.len - at + 1);
        if (!hit)
            break;
        at = (size_t)(hit - s.ptr);
        if (memcmp(hit, needle.ptr, needle.len) == 0)
            return at;
    }
    return STR_NOT_FOUND;
}

size_t str_find_last(struct str s, char c)
{
    for (size_t at = s.len; at-- > 0;)
        if (s.ptr[at] == c)
            return at;
    return STR_NOT_FOUND;
}

bool str_cut(struct str s, struct str separator, struct str *before, struct str *after)
{
    size_t at = str_find(s, separator);
    bool found = at != STR_NOT_FOUND;
    *before = str_slice(s, 0, found ? at : s.len);
    *after = str_skip(s, found ? at + separator.len : s.len);
    return found;
}

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

struct str str_trim(struct str s)
{
    while (s.len && is_space(s.ptr[0]))
        s = str_skip(s, 1);
    while (s.len && is_space(s.ptr[s.len - 1]))
        s.len--;
    return s;
}

struct str str_without_bom(struct str s)
{
    str_strip_prefix(&s, STR("\xEF\xBB\xBF"));
    return s;
}

int str_index(struct str s, const char *const *names, size_t count)
{
    char first = (char)(s.len ? s.ptr[0] : '\0');
    for (size_t i = 0; i < count; i++)
        if (names[i] && names[i][0] == first && str_is(s, names[i]))
            return (int)i;
    return -1;
}

uint32_t str_letters(struct str s)
{
    uint32_t letters = 0;
    for (size_t i = 0; i < s.len; i++)
        letters |= 1U << (s.ptr[i] & 31);
    return letters;
}

uint64_t str_hash(struct str s)
{
    return XXH3_64bits(s.len ? s.ptr : "", s.len);
}
