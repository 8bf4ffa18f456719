/* search_words.c: ranks the topics that share words with a question.
 *
 * Each word of the question counts once, by its best reading and by where the topic has that:
 * in its name, its type's name, its operands or its text. A word that fits nowhere adds nothing.
 * The sum then shrinks with each word of the name that the question left unsaid.
 */
#include "resolve/question.h"
#include "resolve/searcher.h"

#include <math.h>

enum place { IN_NAME, IN_OPERANDS, IN_TEXT, IN_TYPE, PLACE_COUNT }; /* first, enum word_role */

/* What a word is worth where it is found, beside one of the name. */
#define TYPE_WEIGHT 0.85F
#define OPERAND_WEIGHT 0.45F
#define TEXT_WEIGHT 0.45F

#define UNSAID_NAME_LOSS 0.45F /* if all of the name is unsaid */
#define UNSAID_TYPE_LOSS 0.15F
#define LONG_TYPE_RELIEF 0.6F
#define INHERITED_FACTOR 0.92F
#define COMMON_FACTOR 1.2F
#define COMMON_TYPE_FACTOR 1.15F
#define USED_FACTOR 1.1F
#define USED_TYPE_FACTOR 1.08F
#define UNEXPOSED_FACTOR 0.55F
#define FLAT_FACTOR 0.8F /* the 2D twin of a type, unless the question says so */
#define TYPE_FACTOR 0.85F
#define CONSTANT_FACTOR 0.7F
#define EVENT_FACTOR 0.9F
#define WHEN_FACTOR 1.3F      /* an event, if the question says "when" */
#define PAST_FACTOR 1.15F     /* or says that something has happened */
#define CONTRARY_FACTOR 0.85F /* GetX where the question sets, and the other way round */
#define NAMESAKE_FACTOR 0.85F /* Renderer.material, where "material" is about the type */
#define STRAY_FACTOR 0.85F    /* it has nothing to do with the type that the question names */
#define REPEAT_FACTOR 0.85F   /* for each better hit of the same name */
#define NESTED_FACTOR 0.9F
#define FAINTEST_SHARE 0.4F /* of the best score; the rest is noise */
#define SCORE_SCALE 200

struct candidate {
    uint32_t topic;
    uint64_t stems[PLACE_COUNT];
};

/* Each is an index into the candidates, plus one. */
struct type_match {
    uint32_t own;
    uint32_t heir; /* the type below it that the question names best */
};

struct ranker {
    const struct image *image;
    struct arena *arena;
    const struct question *question;
    VEC(struct candidate) candidates;
    uint32_t *places;         /* by topic: its index among those, plus one */
    struct type_match *types; /* by definition */
    uint64_t get_bit, set_bit, is_bit, event_bit, when_bit, flat_bit;
    uint64_t type_stems; /* of the usual types that the question names in full */
    unsigned contrary;   /* the topic flag that goes against its verb */
};

static float share_said(const struct ranker *k, uint64_t stems, uint32_t word_count)
{
    float said = (float)__builtin_popcountll(stems & ~k->question->filler_stems);
    return word_count ? MIN(said / (float)word_count, 1) : 1;
}

static float heir_fitness(const struct ranker *k, uint32_t place)
{
    if (!place)
        return 0;
    const struct candidate *heir = &k->candidates.items[place - 1];
    const struct image_topic *topic = &k->image->topics[heir->topic];
    uint64_t stems = heir->stems[IN_NAME] & ~k->question->minor_stems;
    return (float)__builtin_popcountll(stems) *
           share_said(k, heir->stems[IN_NAME], topic->word_count) *
           (topic->flags & TOPIC_IS_OF_COMMON_TYPE ? COMMON_TYPE_FACTOR : 1);
}

static void match_types(struct ranker *k)
{
    const struct image *image = k->image;
    k->types = arena_array(k->arena, struct type_match, image->count.definitions);
    for (uint32_t i = 0; i < k->candidates.count; i++) {
        const struct image_topic *topic = &image->topics[k->candidates.items[i].topic];
        if (topic->kind != TOPIC_TYPE || !k->candidates.items[i].stems[IN_NAME])
            continue;
        k->types[topic->id].own = i + 1;
        if ((topic->flags & TOPIC_IS_OF_COMMON_TYPE) &&
            share_said(k, k->candidates.items[i].stems[IN_NAME], topic->word_count) == 1)
            k->type_stems |= k->candidates.items[i].stems[IN_NAME];
        float fitness = topic->flags & TOPIC_IS_EXPOSED ? heir_fitness(k, i + 1) : 0;
        range_foreach(j, image->definitions[topic->id].closure) {
            type_id super = image->type_lists[j];
            if (super < image->count.definitions && fitness > heir_fitness(k, k->types[super].heir))
                k->types[super].heir = i + 1;
        }
    }
}

/* Whether the question says all of a type's name, so that any member of it may be the answer. */
static bool names_owner(const struct ranker *k, const struct image_topic *topic)
{
    uint32_t place = topic->kind == TOPIC_MEMBER && topic->owner < k->image->count.definitions
                         ? k->types[topic->owner].own
                         : 0;
    const struct candidate *type = place ? &k->candidates.items[place - 1] : NULL;
    return type && share_said(k, type->stems[IN_NAME] & ~k->question->minor_stems,
                              k->image->topics[type->topic].word_count) == 1;
}

/* A weak word supports a candidate, but makes one only of a named type's member. */
static void gather(struct ranker *k, uint64_t stems, bool are_weak)
{
    const struct image *image = k->image;
    for (size_t index = 0; index < k->question->stem_count; index++) {
        uint64_t bit = (uint64_t)1 << index;
        struct range rows = stems & bit ? IMAGE_WORDS(image, words, k->question->stems[index])
                                        : (struct range){ 0 };
        range_foreach(i, rows) {
            uint32_t topic = image->words[i].value, *place = &k->places[topic];
            if (!*place && (!are_weak || names_owner(k, &image->topics[topic]))) {
                vec_push(k->arena, &k->candidates, { topic });
                *place = (uint32_t)k->candidates.count;
            }
            if (*place)
                k->candidates.items[*place - 1].stems[image->words[i].detail] |= bit;
        }
    }
}

static float weight_of_stems(const uint64_t have[PLACE_COUNT], uint64_t wanted)
{
    static const enum place best_first[] = { IN_NAME, IN_TYPE, IN_OPERANDS, IN_TEXT };
    const float place_weights[PLACE_COUNT] = { [IN_NAME] = 1,
                                               [IN_TYPE] = TYPE_WEIGHT,
                                               [IN_OPERANDS] = OPERAND_WEIGHT,
                                               [IN_TEXT] = TEXT_WEIGHT };
    float sum = 0, count = (float)__builtin_popcountll(wanted);
    for (size_t i = 0; wanted && i < PLACE_COUNT; i++) {
        sum += place_weights[best_first[i]] *
               (float)__builtin_popcountll(wanted & have[best_first[i]]);
        wanted &= ~have[best_first[i]];
    }
    return sum / count;
}

/* Gives the stems that were used. */
static float sum_over_words(const struct ranker *k, const uint64_t have[PLACE_COUNT],
                            uint64_t *used)
{
    const struct question *question = k->question;
    uint64_t in_names = have[IN_NAME] | have[IN_TYPE] | have[IN_OPERANDS];
    uint64_t anywhere = in_names | have[IN_TEXT];
    float best[QUESTION_WORD_LIMIT], sum = 0;
    memset(best, 0, question->word_count * sizeof *best);
    *used = 0;
    for (size_t i = 0; i < question->readings.count; i++) {
        const struct reading *reading = &question->readings.items[i];
        bool is_phrase = reading->stems & (reading->stems - 1);
        if (reading->stems & ~(is_phrase ? in_names : anywhere))
            continue;
        float weight = reading->weight * weight_of_stems(have, reading->stems);
        *used |= reading->stems;
        for (uint32_t words = reading->words; words; words &= words - 1) {
            int word = __builtin_ctz(words);
            best[word] = MAX(best[word], weight);
        }
    }
    for (size_t i = 0; i < question->word_count; i++)
        sum += best[i] * question->weights[i];
    return sum;
}

/* `type` is the place of the candidate whose name stands for its type's, or 0. */
static float score_on(const struct ranker *k, struct candidate candidate, uint32_t type)
{
    const struct image_topic *topic = &k->image->topics[candidate.topic];
    const struct candidate *host = type ? &k->candidates.items[type - 1] : NULL;
    candidate.stems[IN_TYPE] = host ? host->stems[IN_NAME] : 0;
    if (topic->kind == TOPIC_EVENT)
        candidate.stems[IN_TYPE] = k->event_bit;
    if (topic->flags & TOPIC_CAN_BE_SET)
        candidate.stems[IN_TYPE] |= k->set_bit | k->get_bit;

    uint64_t used;
    float score = sum_over_words(k, candidate.stems, &used);
    uint64_t in_type = host ? used & host->stems[IN_NAME] & ~candidate.stems[IN_NAME] : 0;
    float name_share = share_said(k, used & candidate.stems[IN_NAME], topic->word_count);
    if (in_type) {
        uint32_t word_count = k->image->topics[host->topic].word_count;
        float type_share = share_said(k, used & host->stems[IN_NAME], word_count);
        score *= 1 - UNSAID_TYPE_LOSS * (1 - type_share);
        if (type_share == 1 && word_count > 1) /* that is no accident */
            name_share += (1 - name_share) * LONG_TYPE_RELIEF;
    }
    uint64_t in_name = used & candidate.stems[IN_NAME] & ~k->question->filler_stems;
    if (topic->kind == TOPIC_MEMBER && in_name && !in_type && !(in_name & ~k->type_stems))
        score *= NAMESAKE_FACTOR;
    if (k->type_stems && !(used & k->type_stems & ~k->question->filler_stems))
        score *= STRAY_FACTOR;
    return score * (1 - UNSAID_NAME_LOSS * (1 - name_share));
}

static float type_usage(const struct image_topic *topic)
{
    if (topic->flags & TOPIC_IS_OF_COMMON_TYPE)
        return COMMON_TYPE_FACTOR;
    return topic->flags & TOPIC_IS_OF_USED_TYPE ? USED_TYPE_FACTOR : 1;
}

static float own_usage(const struct image_topic *topic)
{
    if (topic->flags & TOPIC_IS_COMMON)
        return COMMON_FACTOR;
    return topic->flags & TOPIC_IS_USED ? USED_FACTOR : 1;
}

static float event_likelihood(const struct ranker *k)
{
    if (k->when_bit)
        return WHEN_FACTOR;
    return k->question->tells_of_past ? PAST_FACTOR : EVENT_FACTOR;
}

static float likelihood_of(const struct ranker *k, const struct image_topic *topic, type_id host)
{
    const float by_kind[] = { [TOPIC_TYPE] = TYPE_FACTOR,
                              [TOPIC_MEMBER] = 1,
                              [TOPIC_CONSTANT] = CONSTANT_FACTOR,
                              [TOPIC_EVENT] = event_likelihood(k) };
    const struct image *image = k->image;
    string_id name = topic->kind == TOPIC_EVENT        ? topic->id
                     : host < image->count.definitions ? image->definitions[host].short_name
                                                       : image->types[host].name;
    bool is_flat = !k->flat_bit && str_ends_with(image_str(image, name), STR("2D"));
    bool is_nested = host < image->count.definitions &&
                     strchr(image_str(image, image->types[host].name).ptr, '+');
    return by_kind[topic->kind] * (is_nested ? NESTED_FACTOR : 1) *
           (topic->flags & k->contrary ? CONTRARY_FACTOR : 1) * (is_flat ? FLAT_FACTOR : 1) *
           (topic->flags & TOPIC_IS_EXPOSED ? 1 : UNEXPOSED_FACTOR) * own_usage(topic) *
           type_usage(topic);
}

/* Moves the host to the heir that the question names, if the topic does better there. */
static float score_of(const struct ranker *k, struct candidate candidate, type_id *host)
{
    const struct image_topic *topic = &k->image->topics[candidate.topic];
    bool has_type = topic->kind != TOPIC_TYPE && topic->kind != TOPIC_EVENT &&
                    topic->owner < k->image->count.definitions;
    struct type_match type = has_type ? k->types[topic->owner] : (struct type_match){ 0 };
    *host = topic->owner;
    float score = score_on(k, candidate, type.own) * likelihood_of(k, topic, *host);
    if (!type.heir || topic->kind != TOPIC_MEMBER ||
        (k->image->members[topic->id].flags & MEMBER_IS_STATIC))
        return score;
    const struct image_topic *heir = &k->image->topics[k->candidates.items[type.heir - 1].topic];
    float inherited =
        score_on(k, candidate, type.heir) * likelihood_of(k, topic, heir->id) * INHERITED_FACTOR;
    inherited *= MIN(type_usage(heir) / type_usage(topic), 1);
    if (inherited > score)
        *host = heir->id;
    return MAX(score, inherited);
}

/* The member that stands for its name: exposed, of the kind that was asked for, and simple. */
static bool pick_member(const struct ranker *k, const struct resolver *r,
                        const struct search *search, member_id first, struct hit *hit)
{
    const struct image *image = k->image;
    unsigned best = 0;
    for (member_id id = first;
         id < image->count.members && image->members[id].name == image->members[first].name &&
         image->members[id].owner == image->members[first].owner;
         id++) {
        struct hit other = member_hit(image, id);
        bool is_unwanted = other.kind == (k->set_bit ? USE_GET : USE_SET);
        unsigned merit = (other.is_exposed * 2U + !is_unwanted + 1) * (PARAMETER_COUNT_LIMIT + 2) -
                         image->members[id].parameters.count;
        if (merit > best && !member_is_twin(image, id) && search_admits(r, search, &other)) {
            best = merit;
            *hit = other;
        }
    }
    return best > 0;
}

static bool make_hit(const struct ranker *k, const struct resolver *r, const struct search *search,
                     const struct image_topic *topic, struct hit *hit)
{
    static const enum use_kind kinds[] = {
        [TOPIC_TYPE] = USE_TYPE, [TOPIC_CONSTANT] = USE_CONSTANT, [TOPIC_EVENT] = USE_EVENT
    };
    if (topic->kind == TOPIC_MEMBER)
        return pick_member(k, r, search, topic->id, hit);
    *hit = hit_of(kinds[topic->kind], topic->id, topic->owner, topic->flags & TOPIC_IS_EXPOSED);
    hit->is_udon_event = topic->kind == TOPIC_EVENT;
    return search_admits(r, search, hit);
}

/* Three types' Add would leave no room for another idea. */
static void spread_namesakes(const struct ranker *k, scored_vec found)
{
    vec_sort(&found, compare_scored);
    struct map counts = { 0 };
    for (size_t i = 0; i < found.count; i++) {
        struct scored *scored = &found.items[i];
        if (!hit_is_member(&scored->hit))
            continue;
        struct str name = image_str(k->image, k->image->members[scored->hit.id].name);
        size_t better = map_insert(k->arena, &counts, name, NULL)->number++;
        scored->score = (uint16_t)((float)scored->score * powf(REPEAT_FACTOR, (float)better));
    }
}

static uint64_t bit_of(const struct ranker *k, struct str stem)
{
    return question_stem_bit(k->question, image_find_string(k->image, stem));
}

static uint16_t scaled(float score)
{
    return (uint16_t)MIN(score * SCORE_SCALE, SCORE_LIMIT - 1);
}

scored_vec search_by_words(struct resolver *r, const struct search *search,
                           const struct question *question)
{
    struct ranker k = { r->image, r->arena, question };
    k.get_bit = bit_of(&k, STR("get"));
    k.set_bit = bit_of(&k, STR("set"));
    k.event_bit = bit_of(&k, STR("event"));
    k.flat_bit = bit_of(&k, STR("2d"));
    k.is_bit = bit_of(&k, STR("is"));
    k.when_bit = bit_of(&k, STR("when"));
    k.contrary = k.set_bit ? TOPIC_ONLY_READS : k.get_bit || k.is_bit ? TOPIC_ONLY_WRITES : 0;
    k.places = arena_array(r->arena, uint32_t, r->image->count.topics);
    gather(&k, ~question->minor_stems, false);
    match_types(&k);
    gather(&k, question->minor_stems, true);

    scored_vec found = { 0 };
    float best = 0;
    for (size_t i = 0; i < k.candidates.count; i++) {
        const struct candidate *candidate = &k.candidates.items[i];
        struct hit hit;
        type_id host;
        float score = score_of(&k, *candidate, &host);
        if (score <= best * FAINTEST_SHARE ||
            !make_hit(&k, r, search, &r->image->topics[candidate->topic], &hit))
            continue;
        hit.host = host;
        best = MAX(best, score);
        vec_push(r->arena, &found, { hit, scaled(score), .order = candidate->topic });
    }
    size_t kept = 0;
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].score >= scaled(best * FAINTEST_SHARE))
            found.items[kept++] = found.items[i];
    found.count = kept;
    spread_namesakes(&k, found);
    return found;
}
