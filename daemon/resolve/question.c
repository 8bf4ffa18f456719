/* question.c: looks each word and each short phrase up, in the index and in the vocabulary. */
#include "resolve/question.h"

#include "base/buf.h"
#include "base/nearest.h"
#include "catalog/words.h"

#include <math.h>

enum { PHRASE_WORD_LIMIT = 5, SHORTEST_PART = 3, SHORTEST_SLIPPED = 5 };

/* What a reading is worth, beside the word as it stands. */
#define MEANING_WEIGHT 0.85F
#define NEXT_MEANING_WEIGHT 0.87F /* of the one before it */
#define PHRASE_WEIGHT 1.0F
#define SENSE_WEIGHT 1.1F
#define PART_WEIGHT 0.85F /* of a word that is part of a known phrase: "look" in "look up" */
#define SLIP_WEIGHT 0.8F
#define WEAK_WEIGHT 0.4F
#define FILLER_WEIGHT 0.4F /* "adjust" for any Set... */
#define RARITY_STEP 0.05F  /* what a stem loses each time that its topics double */

static const char *const particles[] = { "on", "off", "up", "down", "into", "back", "out" };

struct word {
    struct str written, stem;
    enum word_standing standing;
};

struct phrase {
    uint32_t words;
    string_id text;
};

struct question_reader {
    struct arena *arena;
    const struct image *image;
    struct question *question;
    struct word words[QUESTION_WORD_LIMIT];
    uint32_t major_words, phrase_words;
    uint64_t major_stems;
    VEC(struct phrase) phrases; /* the words too; all that were looked up */
};

uint64_t question_stem_bit(const struct question *question, string_id stem)
{
    for (size_t i = 0; i < question->stem_count; i++)
        if (question->stems[i] == stem)
            return (uint64_t)1 << i;
    return 0;
}

static uint32_t use_count(const struct image *image, struct str stem)
{
    return IMAGE_WORDS(image, words, image_find_string(image, stem)).count;
}

/* 0 if the API lacks it, or if there is no room. */
static uint64_t add_stem(struct question_reader *q, struct str text)
{
    struct question *question = q->question;
    string_id stem = image_find_string(q->image, text);
    uint64_t bit = question_stem_bit(question, stem);
    if (bit || question->stem_count == QUESTION_STEM_LIMIT || !use_count(q->image, text))
        return bit;
    bit = (uint64_t)1 << question->stem_count;
    question->stems[question->stem_count++] = stem;
    question->filler_stems |= stem_is_filler(text) ? bit : 0;
    return bit;
}

/* `phrase` is stems apart by spaces. Its rarest says how much it tells. */
static bool add_reading(struct question_reader *q, uint32_t words, struct str phrase, float weight)
{
    struct reading reading = { words };
    uint32_t fewest = UINT32_MAX;
    for (struct str stem; phrase.len;) {
        str_cut(phrase, STR(" "), &stem, &phrase);
        uint64_t bit = add_stem(q, stem);
        if (!bit)
            return false;
        reading.stems |= bit;
        fewest = MIN(fewest, use_count(q->image, stem));
    }
    if (!reading.stems)
        return false;
    uint64_t telling = reading.stems & ~q->question->filler_stems;
    reading.weight = weight * (telling || !(words & q->major_words) ? 1 : FILLER_WEIGHT) *
                     (1 - RARITY_STEP * log2f(1 + (float)fewest / 8));
    bool is_phrase = words & (words - 1);
    q->major_stems |= is_phrase || (words & q->major_words) ? telling : 0;
    vec_push(q->arena, &q->question->readings, reading);
    return true;
}

static void add_meanings(struct question_reader *q, uint32_t words, struct str phrase, float weight)
{
    const struct image *image = q->image;
    string_id text = image_find_string(image, phrase);
    struct range rows = IMAGE_WORDS(image, meanings, text);
    if (text != NO_ID)
        vec_push(q->arena, &q->phrases, { words, text });
    range_foreach(i, rows)
        add_reading(q, words, image_str(image, image->meanings[i].value),
                    weight * powf(NEXT_MEANING_WEIGHT, (float)image->meanings[i].detail));
    q->question->has_meanings |= rows.count > 0;
    q->phrase_words |= rows.count && (words & (words - 1)) ? words : 0;
}

/* Whether other words than these have a reading with the stem. */
static bool is_near(const struct question *question, size_t reading_count, uint32_t words,
                    string_id stem)
{
    uint64_t bit = question_stem_bit(question, stem);
    for (size_t i = 0; bit && i < reading_count; i++)
        if ((question->readings.items[i].stems & bit) &&
            !(question->readings.items[i].words & words))
            return true;
    return false;
}

/* What a word means beside another: the position of a video is its time. */
static void add_senses(struct question_reader *q)
{
    const struct image *image = q->image;
    size_t reading_count = q->question->readings.count;
    for (size_t i = 0; i < q->phrases.count; i++) {
        struct phrase phrase = q->phrases.items[i];
        range_foreach(j, IMAGE_WORDS(image, senses, phrase.text)) {
            if (!is_near(q->question, reading_count, phrase.words, image->senses[j].detail))
                continue;
            q->major_words |= phrase.words;
            add_reading(q, phrase.words, image_str(image, image->senses[j].value), SENSE_WEIGHT);
        }
    }
}

/* "navmesh" */
static bool add_halves(struct question_reader *q, size_t index)
{
    struct str word = q->words[index].written;
    for (size_t cut = SHORTEST_PART; cut + SHORTEST_PART <= word.len; cut++) {
        struct str first = word_stem(q->arena, str_slice(word, 0, cut));
        struct str second = word_stem(q->arena, str_skip(word, cut));
        if (use_count(q->image, first) && use_count(q->image, second))
            return add_reading(q, 1U << index,
                               arena_printf(q->arena, "%s %s", first.ptr, second.ptr), 1);
    }
    return false;
}

/* The stem that is one slip of the keyboard away, and starts alike. */
static void add_corrected(struct question_reader *q, size_t index)
{
    const struct image *image = q->image;
    struct str stem = q->words[index].stem;
    struct nearest nearest = nearest_to(stem);
    nearest.max_distance = 1;
    for (uint32_t at = 0; stem.len >= SHORTEST_SLIPPED && at < image->count.words;) {
        struct str known = image_str(image, image->words[at].key);
        if (known.ptr[0] == stem.ptr[0])
            nearest_offer(&nearest, known);
        for (string_id key = image->words[at].key;
             at < image->count.words && image->words[at].key == key;)
            at++;
    }
    if (nearest.count)
        add_reading(q, 1U << index, nearest.names[0], SLIP_WEIGHT);
}

/* Phrases that start at a word. One that the vocabulary has may skip ignored words, or have them.
 */
static void read_phrases(struct question_reader *q, size_t first, bool skips_ignored)
{
    struct buf phrase = { .arena = q->arena };
    buf_append(&phrase, q->words[first].stem);
    uint32_t words = q->words[first].standing == WORD_IS_IGNORED ? 0 : 1U << first;
    bool has_skipped = false;
    for (size_t i = first + 1; i < MIN(q->question->word_count, first + PHRASE_WORD_LIMIT); i++) {
        bool is_ignored = q->words[i].standing == WORD_IS_IGNORED;
        has_skipped |= is_ignored && skips_ignored;
        if (is_ignored && skips_ignored)
            continue;
        buf_printf(&phrase, " %s", q->words[i].stem.ptr);
        words |= is_ignored ? 0 : 1U << i;
        if (words && has_skipped == skips_ignored)
            add_meanings(q, words, buf_str(&phrase), PHRASE_WEIGHT);
    }
}

/* "turn the music down" */
static void read_split_verb(struct question_reader *q, size_t verb)
{
    for (size_t i = verb + 2;
         q->words[verb].standing != WORD_IS_IGNORED && i < q->question->word_count; i++)
        if (q->words[i].standing == WORD_IS_WEAK &&
            str_index(q->words[i].stem, particles, COUNT_OF(particles)) >= 0)
            add_meanings(
                q, 1U << verb | 1U << i,
                arena_printf(q->arena, "%s %s", q->words[verb].stem.ptr, q->words[i].stem.ptr),
                PHRASE_WEIGHT);
}

/* "unclickable" is about a click, and "wider" about what is wide. */
static bool add_root(struct question_reader *q, size_t index)
{
    static const char *const endings[] = { "able", "ness", "ment", "est", "er", "" };
    struct str word = q->words[index].written;
    bool has_prefix = str_strip_prefix(&word, STR("un")) || str_strip_prefix(&word, STR("re"));
    size_t before = q->question->readings.count;
    for (size_t i = 0; i < COUNT_OF(endings) && q->question->readings.count == before; i++) {
        struct str root = word;
        if (!str_strip_suffix(&root, str_from(endings[i])) || root.len < SHORTEST_PART ||
            (!has_prefix && root.len == word.len))
            continue;
        struct str stem = word_stem(
            q->arena, arena_concat(q->arena, root, root.len < word.len ? STR("ed") : STR("")));
        add_reading(q, 1U << index, stem, SLIP_WEIGHT);
        add_meanings(q, 1U << index, stem, SLIP_WEIGHT);
    }
    return q->question->readings.count > before;
}

/* "rigid body" */
static void read_joined(struct question_reader *q, size_t first)
{
    struct str joined =
        arena_concat(q->arena, q->words[first].written, q->words[first + 1].written);
    if (!q->words[first].standing)
        add_reading(q, 3U << first, word_stem(q->arena, joined), 1);
}

static enum word_standing standing_of(const struct image *image, struct str stem)
{
    struct range rows = IMAGE_LOOKUP(image, minor_words, image_find_string(image, stem));
    return rows.count ? (enum word_standing)image->minor_words[rows.first].value : WORD_IS_MAJOR;
}

/* The words as they stand come first, so that they always find room. */
static void read_words(struct question_reader *q)
{
    struct question *question = q->question;
    for (size_t i = 0; i < question->word_count; i++)
        if (q->words[i].standing != WORD_IS_IGNORED &&
            !add_reading(q, 1U << i, q->words[i].stem, 1) && !q->words[i].standing)
            question->unknown_words |= 1U << i;
    for (size_t i = 0; i < question->word_count; i++) {
        read_phrases(q, i, false);
        read_phrases(q, i, true);
        read_split_verb(q, i);
        if (i + 1 < question->word_count)
            read_joined(q, i);
        if (q->words[i].standing != WORD_IS_IGNORED)
            add_meanings(q, 1U << i, q->words[i].stem, MEANING_WEIGHT);
    }
    add_senses(q);
    for (size_t i = 0; i < question->word_count; i++)
        question->weights[i] = q->major_words >> i & 1 ? 1 : WEAK_WEIGHT;
    for (size_t i = 0; i < question->readings.count; i++) {
        struct reading *reading = &question->readings.items[i];
        question->unknown_words &= ~reading->words;
        if (!(reading->words & (reading->words - 1)) && (reading->words & q->phrase_words))
            reading->weight *= PART_WEIGHT;
    }
    for (size_t i = 0; i < question->word_count; i++)
        if ((question->unknown_words >> i & 1) && !add_root(q, i) && !add_halves(q, i))
            add_corrected(q, i);
    question->minor_stems = q->major_stems ? ~q->major_stems : question->filler_stems;
}

/* It ends in a participle, and does not open as "is the key pressed" or "get the ..." do. */
static bool tells_of_past(const struct question_reader *q)
{
    size_t count = q->question->word_count;
    if (count < 2 || q->words[0].standing == WORD_IS_WEAK)
        return false;
    const struct word *last = &q->words[count - 1];
    return str_ends_with(last->written, STR("ed")) && last->stem.len < last->written.len;
}

bool question_read(struct arena *arena, const struct image *image, struct str text,
                   struct question *question)
{
    *question = (struct question){ 0 };
    struct question_reader q = { arena, image, question };
    for (struct str word; (word = word_next(&text)).len;) {
        if (question->word_count == QUESTION_WORD_LIMIT)
            return false;
        struct str stem = word_stem(arena, word);
        enum word_standing standing = standing_of(image, stem);
        q.major_words |= (uint32_t)(standing == WORD_IS_MAJOR) << question->word_count;
        question->is_sentence |= standing == WORD_IS_IGNORED && !stem_is_filler(stem);
        q.words[question->word_count++] = (struct word){ word, stem, standing };
    }
    question->is_sentence &= question->word_count > 2; /* "color a" is a name */
    question->tells_of_past = tells_of_past(&q);
    read_words(&q);
    return true;
}
