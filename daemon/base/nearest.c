#include "base/nearest.h"

#include "base/macros.h"

enum { LONGEST_COMPARED = ANY_DISTANCE, TOO_FAR = 2 * LONGEST_COMPARED };

/* The distance if it is at most `limit`, else TOO_FAR. Only cells within `limit` of the diagonal
 * can lead to such a distance, so only those are filled. */
static size_t bounded_distance(struct str a, struct str b, size_t limit)
{
    while (a.len && b.len && ascii_lower(a.ptr[0]) == ascii_lower(b.ptr[0])) {
        a = str_skip(a, 1);
        b = str_skip(b, 1);
    }
    if (MAX(a.len, b.len) - MIN(a.len, b.len) > limit || MAX(a.len, b.len) > LONGEST_COMPARED)
        return TOO_FAR;

    if (!a.len || !b.len)
        return a.len + b.len;

    uint16_t rows[3][LONGEST_COMPARED + 2];
    for (size_t j = 0; j <= MIN(b.len, limit + 1); j++)
        rows[0][j] = (uint16_t)j;
    for (size_t i = 1; i <= a.len; i++) {
        uint16_t *row = rows[i % 3];
        const uint16_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        size_t first = i > limit ? i - limit : 1, last = MIN(b.len, i + limit);
        char c = ascii_lower(a.ptr[i - 1]);
        size_t best = row[first - 1] = (uint16_t)(first == 1 ? i : TOO_FAR);
        for (size_t j = first; j <= last; j++) {
            char d = ascii_lower(b.ptr[j - 1]);
            size_t cost = MIN(above[j - 1] + (size_t)(c != d), MIN(above[j], row[j - 1]) + 1U);
            if (i > 1 && j > 1 && c == ascii_lower(b.ptr[j - 2]) && d == ascii_lower(a.ptr[i - 2]))
                cost = MIN(cost, two_above[j - 2] + 1U);
            row[j] = (uint16_t)cost;
            best = MIN(best, cost);
        }
        if (best > limit)
            return TOO_FAR;
        row[last + 1] = TOO_FAR;
    }
    return rows[a.len % 3][b.len];
}

struct nearest nearest_to(struct str wanted)
{
    return (struct nearest){ .wanted = wanted, .max_distance = MIN((wanted.len + 2) / 3, 6) };
}

void nearest_offer_as(struct nearest *nearest, struct str compared, struct str name)
{
    bool full = nearest->count == NEAREST_COUNT;
    size_t limit = full ? nearest->distances[NEAREST_COUNT - 1] : nearest->max_distance;
    limit = MIN(limit, ANY_DISTANCE);
    size_t distance = bounded_distance(nearest->wanted, compared, limit);
    if (distance > limit)
        return;

    size_t place = 0;
    for (size_t i = 0; i < nearest->count; i++) {
        int order = str_compare(nearest->names[i], name);
        if (order == 0)
            return;
        place +=
            nearest->distances[i] < distance || (nearest->distances[i] == distance && order < 0);
    }
    if (place == NEAREST_COUNT)
        return;
    nearest->count += !full;
    for (size_t i = nearest->count - 1; i > place; i--) {
        nearest->names[i] = nearest->names[i - 1];
        nearest->distances[i] = nearest->distances[i - 1];
    }
    nearest->names[place] = name;
    nearest->distances[place] = distance;
}

void nearest_offer(struct nearest *nearest, struct str name)
{
    nearest_offer_as(nearest, name, name);
}

void nearest_collect(const struct nearest *nearest, struct arena *arena, str_vec *list,
                     size_t limit)
{
    for (size_t i = 0; i < nearest->count && list->count < limit; i++) {
        size_t at = 0;
        while (at < list->count && !str_eq(list->items[at], nearest->names[i]))
            at++;
        if (at == list->count)
            vec_push(arena, list, nearest->names[i]);
    }
}
