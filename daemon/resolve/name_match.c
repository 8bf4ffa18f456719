#include "resolve/name_match.h"

#include "base/nearest.h"
#include "base/utf8.h"

enum {
    MATCH_SLIP = 24,
    WHOLE_WORD_BONUS = 8,
    LENGTH_PENALTY_LIMIT = 14,
    SHORTEST_SLIPPED = 4,
    NAME_BITS = 63, /* a set of places in a name is one word, so the rest of a name is not read */
};

/* The places where a word starts, and the end. VRCPlayerApi has the words VRC, Player and Api. */
static uint64_t word_starts(struct str name)
{
    uint64_t lower = 0, upper = 0, first_bytes = 0;
    for (size_t i = name.len; i-- > 0;) {
        lower = lower * 2 + ascii_is_lower(name.ptr[i]);
        upper = upper * 2 + ascii_is_upper(name.ptr[i]);
        first_bytes = first_bytes * 2 + !utf8_is_continuation(name.ptr[i]);
    }
    uint64_t in_word = lower & (lower | upper) << 1;
    uint64_t in_acronym = upper & upper << 1 & ~(lower >> 1);
    return (first_bytes & ~in_word & ~in_acronym) | 1 | (uint64_t)1 << name.len;
}

/* Case is one bit. Ignoring it in all of ASCII confuses only characters that no name holds. */
static bool same_letter(char a, char b)
{
    int case_bit = b & 0x80 ? 0 : 0x20;
    return ((a ^ b) & ~case_bit) == 0;
}

static uint64_t places_of(char c, struct str name)
{
    uint64_t places = 0;
    for (size_t i = name.len; i-- > 0;)
        places = places * 2 + same_letter(name.ptr[i], c);
    return places;
}

static bool is_subsequence(struct str fragment, struct str name)
{
    size_t matched = 0;
    for (size_t i = 0; i < name.len && matched < fragment.len; i++)
        matched += same_letter(name.ptr[i], fragment.ptr[matched]);
    return matched == fragment.len;
}

/* From places just after a matched character: those same places, and every later word start. */
static uint64_t onward(uint64_t places, uint64_t starts)
{
    return places | (starts & (places | -places));
}

static enum match classify(struct str fragment, struct str name, bool *ends_word)
{
    name.len = MIN(name.len, NAME_BITS);
    if (!fragment.len || fragment.len > name.len || !is_subsequence(fragment, name))
        return MATCH_NONE;

    /* Each set holds the places where the next character may stand, for one way of matching. */
    uint64_t starts = word_starts(name);
    uint64_t run = UINT64_MAX, words = starts, words_from_start = 1;
    for (size_t i = 0; i < fragment.len && (run || words); i++) {
        uint64_t places = places_of(fragment.ptr[i], name);
        run = (run & places) << 1;
        words = onward((words & places) << 1, starts);
        words_from_start = onward((words_from_start & places) << 1, starts);
    }

    uint64_t at_word = run & starts << fragment.len, at_start = run & (uint64_t)1 << fragment.len;
    *ends_word = (at_start ? at_start : at_word) & starts;
    if (at_word)
        return at_start ? MATCH_START : MATCH_WORD;
    if (words)
        return words_from_start ? MATCH_WORDS_FROM_START : MATCH_WORDS;
    return run ? MATCH_INSIDE : MATCH_NONE;
}

enum match match_kind(struct str fragment, struct str name)
{
    if (str_starts_with(name, fragment))
        return MATCH_PREFIX;
    return classify(fragment, name, &(bool){ false });
}

unsigned match_name(struct str fragment, struct str name)
{
    bool ends_word = false;
    enum match kind = classify(fragment, name, &ends_word);
    if (kind == MATCH_NONE)
        return 0;
    if (fragment.len == name.len)
        return MATCH_EXACT;
    unsigned penalty = (unsigned)MIN((name.len - fragment.len) / 3, LENGTH_PENALTY_LIMIT);
    return kind + (ends_word ? WHOLE_WORD_BONUS : 0) - penalty;
}

unsigned match_name_loosely(struct str fragment, struct str name)
{
    unsigned score = match_name(fragment, name);
    if (score || fragment.len < SHORTEST_SLIPPED || name.len + 2 < fragment.len)
        return score;

    name.len = MIN(name.len, NAME_BITS);
    uint64_t first_letters = places_of(fragment.ptr[0], name);
    uint64_t starts = first_letters ? word_starts(name) : 0;
    struct nearest nearest = nearest_to(fragment);
    nearest.max_distance = fragment.len < 8 ? 1 : 2;
    for (uint64_t from = starts & first_letters; from; from &= from - 1) {
        size_t start = (size_t)__builtin_ctzll(from);
        for (uint64_t to = starts >> start >> 1; to; to &= to - 1)
            nearest_offer(&nearest,
                          str_slice(name, start, start + 1 + (size_t)__builtin_ctzll(to)));
    }
    if (!nearest.count)
        return 0;
    return MATCH_SLIP - (unsigned)MIN(name.len - nearest.names[0].len, LENGTH_PENALTY_LIMIT);
}
