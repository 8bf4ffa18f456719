/* search_names.c: one pass over the types, then one over the members, scoring each name once.
 *
 * A member is stored once, on the type that declares it, so its inherited copies are one hit. A
 * term that fits a derived type also counts for that type's supertypes, a little less.
 */
#include "catalog/signature.h"
#include "resolve/answer.h"
#include "resolve/name_match.h"
#include "resolve/searcher.h"

enum { TERM_LIMIT = 8 };

/* What is added to the fit of a hit's terms. */
enum {
    EXPOSED_BONUS = 45,
    TYPE_BONUS = 12,
    INHERITED_PENALTY = 6,
    NAMESPACE_PENALTY = 25,
    WHOLE_NAME_BONUS = 30, /* "get component" for GetComponent */
    ENGINE_BONUS = 8,      /* worlds are built from Unity's 3D types and VRChat's */
    CONSTANT_PENALTY = 12,
    ACCESSOR_PREFIX_PENALTY = 6,       /* "setpos" for the setter of position */
    ACCESSOR_WORD_FIT = 52,            /* "set" for any setter */
    TYPE_ONLY_PENALTY = 55,            /* no term fits the member's own name */
    MATCH_WHOLE_WORD = MATCH_WORD - 6, /* the least that a whole word of a long name scores */
    POPULARITY_WEIGHT = 3,
};

/* How well a term fits a type: by its own name, or by that of `host`, which inherits from it. */
struct type_fit {
    unsigned own, best;
    type_id host;
};

struct term {
    struct str text;
    uint32_t letters;
    enum use_kind accessor; /* USE_GET or USE_SET if it starts with that word; else USE_METHOD */
    struct type_fit *types; /* by definition */
    uint8_t *names;         /* by string_id: the fit plus one, once it is known */
};

struct searcher {
    struct resolver *r;
    const struct search *search;
    bool allows_slips;
    struct term terms[TERM_LIMIT];
    size_t term_count;
    type_id type_count;      /* of the catalog's own; those that a supplement adds follow them */
    bool is_exact, is_plain; /* of the last thing that was fitted */
    scored_vec found;
    struct map decoded; /* a decoded signature's tail, to its place in `found` */
};

static unsigned minus(unsigned score, unsigned penalty)
{
    return score ? MAX(score, penalty + 1) - penalty : 0;
}

/* Grows with the logarithm of a type's use, so that Transform.position leads the positions. */
static unsigned popularity(const struct image *image, type_id type)
{
    if (type >= image->count.definitions)
        return 0;
    const struct image_definition *definition = &image->definitions[type];
    unsigned doublings = 31 - (unsigned)__builtin_clz(definition->mentions | 1);
    bool is_aside = str_starts_with(image_str(image, definition->space), STR("System")) ||
                    str_ends_with(image_str(image, definition->short_name), STR("2D"));
    return MIN(doublings, 9) * POPULARITY_WEIGHT + (is_aside ? 0 : ENGINE_BONUS);
}

/* Most names lack one of the fragment's letters, and are passed over unread. A slip may add one. */
static unsigned fit_string(const struct image *image, struct str fragment, uint32_t letters,
                           string_id name, bool allows_slips)
{
    uint32_t missing = letters & ~image->strings[name].letters;
    if (allows_slips ? missing & (missing - 1) : missing)
        return 0;
    return (allows_slips ? match_name_loosely : match_name)(fragment, image_str(image, name));
}

static void fit_types(const struct searcher *s, struct term *term)
{
    const struct image *image = s->r->image;
    type_id alias = type_by_alias(term->text);
    term->types = arena_array(s->r->arena, struct type_fit, image->count.definitions);
    term->names = arena_array(s->r->arena, uint8_t, image->count.strings);
    /* Beside other words, "set" is a verb, and not the start of Settings. */
    if (s->term_count > 1 && term->accessor != USE_METHOD && term->text.len == strlen("set"))
        return;
    for (type_id id = 0; id < s->type_count; id++) {
        const struct image_definition *definition = &image->definitions[id];
        unsigned fit = id == alias ? MATCH_EXACT
                                   : fit_string(image, term->text, term->letters,
                                                definition->short_name, s->allows_slips);
        if (!fit)
            fit =
                minus(fit_string(image, term->text, term->letters, definition->source_name, false),
                      NAMESPACE_PENALTY);
        term->types[id].own = fit;
        if (fit && fit >= term->types[id].best)
            term->types[id] = (struct type_fit){ fit, fit, id };
        if (!fit || s->term_count == 1 || !(definition->flags & DEFINITION_IS_EXPOSED))
            continue;
        range_foreach(i, definition->closure) {
            type_id super = image->type_lists[i];
            if (super < image->count.definitions &&
                minus(fit, INHERITED_PENALTY) > term->types[super].best) {
                term->types[super].best = minus(fit, INHERITED_PENALTY);
                term->types[super].host = id;
            }
        }
    }
}

struct name_fit {
    unsigned score;
    size_t bytes; /* of the term, less a "get" or "set" that stands for the kind of accessor */
};

static struct name_fit fit_name(const struct searcher *s, struct term *term, string_id id,
                                enum use_kind kind)
{
    const struct image *image = s->r->image;
    if (!term->names[id])
        term->names[id] =
            (uint8_t)(1 + fit_string(image, term->text, term->letters, id, s->allows_slips));
    struct name_fit whole = { term->names[id] - 1U, term->text.len };
    if (kind != term->accessor || kind == USE_METHOD)
        return whole;
    struct str rest = str_skip(term->text, strlen("get"));
    unsigned as_accessor =
        rest.len ? minus(fit_string(image, rest, str_letters(rest), id, s->allows_slips),
                         ACCESSOR_PREFIX_PENALTY)
                 : ACCESSOR_WORD_FIT;
    return as_accessor > whole.score ? (struct name_fit){ as_accessor, rest.len } : whole;
}

/* Scores something that `hit->host` owns, and moves the host to the type that the text named. The
 * last term is taken for the name if it fits, since people write "type member". 0 is no fit. */
static unsigned fit_owned(struct searcher *s, struct hit *hit, string_id name)
{
    const struct image *image = s->r->image;
    type_id owner = hit->host;
    unsigned total = 1, best_type_fit = 0;
    size_t name_bytes = 0;
    s->is_exact = s->is_plain = true;
    for (size_t i = s->term_count; i-- > 0;) {
        struct term *term = &s->terms[i];
        struct name_fit by_name = fit_name(s, term, name, hit->kind);
        unsigned as_name = by_name.score, as_type;
        if (owner >= image->count.definitions)
            as_type = minus(match_name(term->text, type_token(s->r, owner)), NAMESPACE_PENALTY);
        else
            as_type = hit->kind == USE_NEW ? term->types[owner].own : term->types[owner].best;
        if (!as_name && !as_type)
            return 0;

        bool is_name = as_name && (!name_bytes || as_name > as_type);
        name_bytes += is_name ? by_name.bytes : 0;
        s->is_exact &= is_name ? !by_name.bytes || as_name >= MATCH_WHOLE_WORD
                               : as_type >= MATCH_EXACT - INHERITED_PENALTY;
        s->is_plain &= MAX(as_name, as_type) >= MATCH_WORDS;
        total += is_name ? as_name : as_type;
        if (!is_name && as_type > best_type_fit && owner < image->count.definitions &&
            hit->kind != USE_NEW) {
            best_type_fit = as_type;
            hit->host = term->types[owner].host;
        }
    }
    s->is_exact &= name_bytes == image_str(image, name).len;
    if (!name_bytes && hit->host != owner)
        return 0;
    if (!name_bytes)
        total = minus(total, TYPE_ONLY_PENALTY);
    else if (name_bytes == image_str(image, name).len)
        total += WHOLE_NAME_BONUS;
    return total + popularity(image, hit->host);
}

static void add_hit(struct searcher *s, struct hit hit, unsigned score)
{
    score += hit.is_exposed ? EXPOSED_BONUS : 0;
    uint64_t order = s->found.count;
    if (hit_is_member(&hit)) {
        const struct image_member *member = &s->r->image->members[hit.id];
        order |= (uint64_t)(member->owner & 0xFFFFF) << 44 | (uint64_t)member->parameters.count
                                                                 << 32;
    }
    vec_push(s->r->arena, &s->found,
             { hit, MIN(score, SCORE_LIMIT - 1), s->is_exact, s->is_plain, order });
}

static void search_constants(struct searcher *s, type_id id, bool is_exposed)
{
    const struct image *image = s->r->image;
    range_foreach(i, image->definitions[id].constants) {
        struct hit hit = hit_of(USE_CONSTANT, i, id, is_exposed);
        unsigned score = fit_owned(s, &hit, image->constants[i].name);
        s->is_exact &= s->term_count > 1; /* some enum has every word */
        if (score && search_admits(s->r, s->search, &hit))
            add_hit(s, hit, minus(score, CONSTANT_PENALTY));
    }
}

static void search_type(struct searcher *s, type_id id)
{
    const struct image_definition *definition = &s->r->image->definitions[id];
    struct hit hit = hit_of(USE_TYPE, id, id, definition->flags & DEFINITION_IS_EXPOSED);
    search_constants(s, id, hit.is_exposed);
    if (!(definition->flags & DEFINITION_IS_DECLARED) || !search_admits(s->r, s->search, &hit))
        return;
    unsigned score = TYPE_BONUS + popularity(s->r->image, id);
    size_t name_bytes = 0;
    for (size_t i = 0; i < s->term_count; i++) {
        if (!s->terms[i].types[id].own)
            return;
        score += s->terms[i].types[id].own;
        name_bytes += s->terms[i].text.len;
    }
    s->is_plain = score >= s->term_count * MATCH_WORDS + TYPE_BONUS + popularity(s->r->image, id);
    s->is_exact = name_bytes == image_str(s->r->image, definition->short_name).len;
    add_hit(s, hit, score + (s->is_exact ? WHOLE_NAME_BONUS : 0));
}

/* Members of an unexposed base are decoded on each derived type: UI.Button.IsActive,
 * UI.Text.IsActive. */
static bool fold_decoded(struct searcher *s, struct hit hit, unsigned score)
{
    struct str tail =
        signature_tail(image_str(s->r->image, s->r->image->members[hit.id].signature));
    bool added;
    struct map_entry *entry = map_insert(s->r->arena, &s->decoded, tail, &added);
    if (added) {
        entry->number = s->found.count;
        return false;
    }
    struct scored *first = &s->found.items[entry->number];
    hit.copies = ++first->hit.copies;
    if (score + EXPOSED_BONUS > first->score)
        *first =
            (struct scored){ hit, score + EXPOSED_BONUS, s->is_exact, s->is_plain, first->order };
    return true;
}

static void search_member(struct searcher *s, member_id id)
{
    const struct image *image = s->r->image;
    const struct image_member *member = &image->members[id];
    struct hit hit = member_hit(image, id);
    if ((member->flags & MEMBER_IS_ADDED) && !hit.is_exposed)
        return;
    unsigned score = fit_owned(s, &hit, member->name);
    if (score && !member_is_twin(image, id) && !member_repeats_constant(image, member) &&
        search_admits(s->r, s->search, &hit) &&
        !((member->flags & MEMBER_IS_DECODED) && fold_decoded(s, hit, score)))
        add_hit(s, hit, score);
}

static void search_events(struct searcher *s)
{
    const struct image *image = s->r->image;
    for (uint32_t i = 0; i < image->count.topics && image->topics[i].kind == TOPIC_EVENT; i++) {
        struct hit hit = hit_of(USE_EVENT, image->topics[i].id, image->topics[i].owner, true);
        hit.is_udon_event = true;
        unsigned score = fit_owned(s, &hit, hit.id);
        if (score && search_admits(s->r, s->search, &hit))
            add_hit(s, hit, score);
    }
}

/* Of the thousands that Udon knows nothing about, only one that the text names outright. */
static void search_added_types(struct searcher *s)
{
    const struct image *image = s->r->image;
    string_id name = s->term_count == 1 ? image_find_string(image, s->terms[0].text) : NO_ID;
    s->is_exact = s->is_plain = true;
    range_foreach(i, IMAGE_LOOKUP(image, types_by_short_name, name)) {
        type_id id = image->types_by_short_name[i].value;
        struct hit hit = hit_of(USE_TYPE, id, id, false);
        if (id >= s->type_count && search_admits(s->r, s->search, &hit))
            add_hit(s, hit, MATCH_EXACT + TYPE_BONUS);
    }
}

static void search_all(struct searcher *s)
{
    const struct image *image = s->r->image;
    for (size_t i = 0; i < s->term_count; i++)
        fit_types(s, &s->terms[i]);
    for (type_id id = 0; id < s->type_count; id++)
        search_type(s, id);
    for (member_id id = 0; id < image->count.members; id++) {
        type_id owner = image->members[id].owner;
        if (owner < s->type_count || owner >= image->count.definitions) {
            search_member(s, id);
        } else if (image->definitions[owner].members.first == id) {
            id += MAX(image->definitions[owner].members.count, 1) - 1;
        }
    }
    search_events(s);
    search_added_types(s);
}

/* "Vector3 * f32" becomes "Vector3 Multiply": words find names, never parameters. */
static struct str with_operators_named(struct arena *arena, struct str text)
{
    struct buf named = { .arena = arena };
    for (struct str word; text.len;) {
        str_cut(text, STR(" "), &word, &text);
        struct str name = operator_name(word, 2);
        if (!name.len)
            name = operator_name(word, 1);
        bool is_operator = str_strip_prefix(&name, STR("op_"));
        if (is_operator && named.len)
            text.len = 0;
        buf_append(&named, is_operator ? name : word);
        buf_putc(&named, ' ');
    }
    return buf_str(&named);
}

static bool split_terms(struct searcher *s, struct str text)
{
    /* Of a pasted signature, the host and the name are enough. */
    if (is_signature(text))
        text.len = signature_host(text).len + AFTER_HOST.len + signature_name(text).len;
    text = with_operators_named(s->r->arena, text);

    for (size_t start = 0, end = 0; end <= text.len; end++) {
        if (end < text.len && !strchr(" \t\r\n.:_,()<>[]+", text.ptr[end]))
            continue;
        struct term term = { str_slice(text, start, end), .accessor = USE_METHOD };
        term.letters = str_letters(term.text);
        start = end + 1;
        if (!term.text.len)
            continue;
        if (s->term_count == TERM_LIMIT)
            return false;
        struct str verb = { term.text.ptr, MIN(term.text.len, strlen("get")) };
        for (enum use_kind kind = USE_GET; kind <= USE_SET; kind++)
            if (match_name(verb, str_from(use_kind_names[kind])) == MATCH_EXACT)
                term.accessor = kind;
        s->terms[s->term_count++] = term;
    }
    return true;
}

bool search_by_names(struct resolver *r, const struct search *search, bool allows_slips,
                     scored_vec *found)
{
    struct searcher s = { r, search, allows_slips };
    while (s.type_count < r->image->count.definitions &&
           !(r->image->definitions[s.type_count].flags & DEFINITION_IS_ADDED))
        s.type_count++;
    bool is_short = split_terms(&s, search->text);
    if (is_short)
        search_all(&s);
    *found = s.found;
    return is_short;
}
