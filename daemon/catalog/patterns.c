#include "catalog/patterns.h"

static int compare_patterns(const void *a, const void *b)
{
    return str_compare(((const struct pattern *)a)->text, ((const struct pattern *)b)->text);
}

void patterns_sort(pattern_set *set)
{
    vec_sort(set, compare_patterns);
}

static unsigned char char_of(const struct walk *walk, uint32_t index, uint32_t depth)
{
    return (unsigned char)walk->set->items[index].text.ptr[depth];
}

/* The first pattern of the strand whose next character is at least `c`. */
static uint32_t lower_bound(const struct walk *walk, struct strand strand, unsigned c)
{
    while (strand.first < strand.end) {
        uint32_t middle = strand.first + (strand.end - strand.first) / 2;
        if (char_of(walk, middle, strand.depth) < c)
            strand.first = middle + 1;
        else
            strand.end = middle;
    }
    return strand.first;
}

/* Keeps those that go on with `c`, and returns whether there are any. */
static inline bool narrow(const struct walk *walk, struct strand *strand, unsigned char c)
{
    unsigned char lowest = char_of(walk, strand->first, strand->depth);
    unsigned char highest = char_of(walk, strand->end - 1, strand->depth);
    if (c < lowest || c > highest)
        return false;
    if (lowest != highest) {
        strand->first = lower_bound(walk, *strand, c);
        strand->end = lower_bound(walk, *strand, c + 1U);
    }
    strand->depth++;
    return strand->first < strand->end;
}

/* A strand that has just passed a * stays for good, as the * may take any further character. */
static bool is_after_star(const struct walk *walk, struct strand strand)
{
    return strand.depth && char_of(walk, strand.first, strand.depth - 1) == '*';
}

static void pass_star(struct walk *walk, struct strand strand)
{
    if (!narrow(walk, &strand, '*'))
        return;
    for (size_t i = 0; i < walk->strands.count; i++)
        if (walk->strands.items[i].first == strand.first &&
            walk->strands.items[i].depth == strand.depth)
            return;
    vec_push(walk->arena, &walk->strands, strand);
}

void walk_start(struct walk *walk, const pattern_set *set)
{
    walk->set = set;
    walk->strands.count = walk->covering.count = 0;
    if (!set->count)
        return;
    struct strand all = { 0, (uint32_t)set->count, 0 }, starred = all;
    pass_star(walk, all);
    if (!narrow(walk, &starred, '*') || starred.end - starred.first < set->count)
        vec_push(walk->arena, &walk->strands, all);
}

void walk_resume(struct walk *walk, const struct walk *from)
{
    walk->set = from->set;
    walk->strands.count = walk->covering.count = 0;
    for (size_t i = 0; i < from->strands.count; i++)
        vec_push(walk->arena, &walk->strands, from->strands.items[i]);
}

/* A pattern that has ended sorts first in its strand. */
void walk_end(struct walk *walk)
{
    for (size_t i = 0; i < walk->strands.count; i++) {
        struct strand strand = walk->strands.items[i];
        if (!char_of(walk, strand.first, strand.depth))
            vec_push(walk->arena, &walk->covering, walk->set->items[strand.first].id);
    }
}

/* The new strands are put after the old, and those that have died are then closed up. */
static void step(struct walk *walk, unsigned char c)
{
    size_t old_count = walk->strands.count, kept = 0;
    for (size_t i = 0; i < old_count; i++) {
        struct strand strand = walk->strands.items[i];
        if (c && c != '*' && narrow(walk, &strand, c)) {
            vec_push(walk->arena, &walk->strands, strand);
            pass_star(walk, strand);
        }
    }
    for (size_t i = 0; i < walk->strands.count; i++)
        if (i >= old_count || is_after_star(walk, walk->strands.items[i]))
            walk->strands.items[kept++] = walk->strands.items[i];
    walk->strands.count = kept;
}

/* Most of the time a lone * waits for the one character that all its patterns go on with. */
static size_t skip_ahead(const struct walk *walk, struct str text, size_t at)
{
    struct strand strand = walk->strands.items[0];
    if (walk->strands.count > 1 || !is_after_star(walk, strand))
        return at;
    unsigned char next = char_of(walk, strand.first, strand.depth);
    if (!next || next != char_of(walk, strand.end - 1, strand.depth))
        return at;
    const char *found = memchr(text.ptr + at, next, text.len - at);
    return found ? (size_t)(found - text.ptr) : text.len;
}

void walk_feed(struct walk *walk, struct str text)
{
    for (size_t at = 0; at < text.len && walk->strands.count; at++) {
        at = skip_ahead(walk, text, at);
        if (at == text.len)
            return;
        if (text.ptr[at] == '.' || text.ptr[at] == '[')
            walk_end(walk);
        step(walk, (unsigned char)text.ptr[at]);
    }
}
