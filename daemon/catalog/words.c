/* words.c: splitting at humps, and a light stemmer. It leaves -er alone: a player does not play. */
#include "catalog/words.h"

enum { SHORTEST_STEM = 3 };

static const char *const fillers[] = {
    "get", "set", "is", "try", "on",  "to",  "as",  "by", "in", "of", "at", "from", "and",
    "or",  "for", "op", "vrc", "api", "has", "bas", "i",  "m",  "2",  "3",  "4",    "32",
};

/* Each would otherwise lose its ending, and fall in with another word. */
static const char *const whole_words[] = { "setting", "settings", "lighting", "heading",  "padding",
                                           "state",   "states",   "station",  "stations", "plane",
                                           "planes",  "note",     "notes",    "has",      "during",
                                           "sine",    "canvas",   "apply",    "one" };

static const struct {
    const char *form, *word;
} irregular_forms[] = {
    { "bought", "buy" },      { "broken", "break" },  { "built", "build" },
    { "children", "child" },  { "chosen", "choose" }, { "drawn", "draw" },
    { "feet", "foot" },       { "fell", "fall" },     { "found", "find" },
    { "frozen", "freeze" },   { "heard", "hear" },    { "held", "hold" },
    { "hidden", "hide" },     { "indices", "index" }, { "made", "make" },
    { "matrices", "matrix" }, { "sent", "send" },     { "shown", "show" },
    { "taken", "take" },      { "thrown", "throw" },  { "vertices", "vertex" },
    { "worn", "wear" },       { "written", "write" },
};

static bool is_word_byte(char c)
{
    return ascii_is_letter(c) || ascii_is_digit(c) || (unsigned char)c >= 0x80;
}

/* `at` is within the word, and not its start. */
static bool starts_word(struct str text, size_t at)
{
    char before = text.ptr[at - 1], c = text.ptr[at];
    bool goes_on_lower = at + 1 < text.len && ascii_is_lower(text.ptr[at + 1]);
    if (ascii_is_digit(before))
        return !ascii_is_digit(c) && (ascii_lower(c) != 'd' || goes_on_lower);
    return ascii_is_digit(c) || (ascii_is_upper(c) && (!ascii_is_upper(before) || goes_on_lower));
}

struct str word_next(struct str *text)
{
    while (text->len && !is_word_byte(text->ptr[0]))
        *text = str_skip(*text, 1);
    size_t len = text->len > 0;
    while (len < text->len && is_word_byte(text->ptr[len]) && !starts_word(*text, len))
        len++;
    struct str word = str_slice(*text, 0, len);
    *text = str_skip(*text, len);
    return word;
}

/* Only if a syllable is left: "string" does not end in -ing. */
static bool strip_ending(struct str *word, struct str ending)
{
    struct str stem = *word;
    if (!str_strip_suffix(&stem, ending) || stem.len < SHORTEST_STEM - 1)
        return false;
    for (size_t i = 0; i < stem.len; i++) {
        if (ascii_is_one_of(stem.ptr[i], "aeiouy")) {
            *word = stem;
            return true;
        }
    }
    return false;
}

static void strip_inflection(struct str *stem)
{
    if (stem->len > SHORTEST_STEM && !ascii_is_one_of(stem->ptr[stem->len - 2], "sui"))
        strip_ending(stem, STR("s"));
    bool is_verb_form = strip_ending(stem, STR("ing")) ||
                        (!str_ends_with(*stem, STR("eed")) && strip_ending(stem, STR("ed")));
    const char *end = stem->ptr + stem->len;
    if (is_verb_form && stem->len > SHORTEST_STEM && end[-1] == end[-2] && !strchr("lsz", end[-1]))
        stem->len--; /* running */
    if (stem->len > 2 * SHORTEST_STEM && !str_ends_with(*stem, STR("ply")))
        strip_ending(stem, STR("ly"));
    if (stem->len > 2 * SHORTEST_STEM && str_ends_with(*stem, STR("tion")))
        strip_ending(stem, STR("ion"));
    if (stem->len >= SHORTEST_STEM && !is_verb_form)
        strip_ending(stem, STR("e"));
}

struct str word_stem(struct arena *arena, struct str word)
{
    for (size_t i = 0; i < COUNT_OF(irregular_forms); i++)
        if (str_eq_ignoring_case(word, str_from(irregular_forms[i].form)))
            word = str_from(irregular_forms[i].word);
    char *letters = (char *)arena_str(arena, word).ptr;
    for (size_t i = 0; i < word.len; i++)
        letters[i] = ascii_lower(letters[i]);
    struct str stem = { letters, word.len };
    if (str_index(stem, whole_words, COUNT_OF(whole_words)) < 0)
        strip_inflection(&stem);
    else if (stem.len > SHORTEST_STEM)
        str_strip_suffix(&stem, STR("s"));
    if (stem.len > SHORTEST_STEM && letters[stem.len - 1] == 'y')
        letters[stem.len - 1] = 'i'; /* as in copies and copied */
    letters[stem.len] = '\0';
    return stem;
}

bool stem_is_filler(struct str stem)
{
    return str_index(stem, fillers, COUNT_OF(fillers)) >= 0;
}
