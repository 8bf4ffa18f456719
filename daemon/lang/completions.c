/* completions.c: matching names against what was typed, and ordering the matches. */
#include "lang/completions.h"

/* Longer text is matched as a prefix only. The search keeps one bit for each typed byte. */
enum { LOOSE_MATCH_LIMIT = 63 };

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_separator(char c)
{
    return c == '_' || c == '.' || c == ':' || c == '+';
}

/* get_instance_id, GetInstanceID and VRCPlayerApi each have three words. */
static bool starts_word(struct str name, size_t at)
{
    if (at == 0 || is_separator(name.ptr[at]) || is_separator(name.ptr[at - 1]))
        return true;
    if (!is_upper(name.ptr[at]))
        return false;
    return !is_upper(name.ptr[at - 1]) || (at + 1 < name.len && !is_upper(name.ptr[at + 1]));
}

static bool matches_at(struct str typed, struct str name, size_t at)
{
    for (size_t i = 0; i < typed.len; i++) {
        if (ascii_lower(typed.ptr[i]) != ascii_lower(name.ptr[at + i]))
            return false;
    }
    return true;
}

/* Bit n of each set says that the first n typed bytes can be matched: in `running` by a run that
 * reaches the current byte of the name, and in `reached` by one that ended anywhere before. */
static bool matches_initials(struct str typed, struct str name, size_t at)
{
    uint64_t reached = 1, running = 0;
    for (; at < name.len; at++) {
        uint64_t states = starts_word(name, at) ? reached : running;
        char c = ascii_lower(name.ptr[at]);
        running = 0;
        for (size_t n = 0; states >> n; n++) {
            if ((states >> n & 1) && ascii_lower(typed.ptr[n]) == c)
                running |= (uint64_t)2 << n;
        }
        if (running >> typed.len)
            return true;
        reached |= running;
    }
    return false;
}

static size_t find_word(struct str name, size_t at, char initial)
{
    while (at < name.len && !(ascii_lower(name.ptr[at]) == initial && starts_word(name, at)))
        at++;
    return at;
}

enum match name_match(struct str typed, struct str name)
{
    if (typed.len > name.len)
        return MATCH_NONE;
    if (matches_at(typed, name, 0))
        return str_starts_with(name, typed) ? MATCH_PREFIX : MATCH_PREFIX_ANY_CASE;

    char initial = ascii_lower(typed.ptr[0]);
    size_t first = find_word(name, 0, initial);
    for (size_t at = first; at + typed.len <= name.len; at = find_word(name, at + 1, initial)) {
        if (matches_at(typed, name, at))
            return MATCH_WORD;
    }
    if (typed.len <= LOOSE_MATCH_LIMIT && matches_initials(typed, name, first))
        return MATCH_INITIALS;
    return MATCH_NONE;
}

void completions_at(struct completions *list, struct span word)
{
    list->word = word;
    list->typed = str_slice(list->text, word.start, list->cursor);
}

static enum match match_in_list(const struct completions *list, struct str label)
{
    if (list->wants_markdown)
        return str_eq(label, list->only_label) ? MATCH_PREFIX : MATCH_NONE;
    return name_match(list->typed, label);
}

bool completions_want(const struct completions *list, struct str label)
{
    return match_in_list(list, label) != MATCH_NONE;
}

void completions_add(struct completions *list, struct completion item)
{
    item.match = (uint8_t)match_in_list(list, item.label);
    if (item.match != MATCH_NONE)
        vec_push(list->arena, &list->items, item);
}

static int compare_completions(const void *left, const void *right)
{
    const struct completion *a = left, *b = right;
    if (a->match != b->match)
        return COMPARE(a->match, b->match);
    if (a->rank != b->rank)
        return COMPARE(a->rank, b->rank);
    int order = str_compare(a->label, b->label);
    if (order == 0)
        order = str_compare(a->origin, b->origin);
    return order ? order : str_compare(a->detail, b->detail);
}

void completions_finish(struct completions *list)
{
    vec_sort(&list->items, compare_completions);
    if (list->items.count > COMPLETION_LIMIT) {
        list->items.count = COMPLETION_LIMIT;
        list->is_incomplete = true;
    }
}
