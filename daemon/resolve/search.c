/* search.c: decides whether the text is a name or a question, and makes one page of the hits.
 *
 * A name, or parts of one, is searched for by names. A question has its exact names first, then
 * what its words mean, and last the names that it happens to be part of.
 */
#include "resolve/question.h"
#include "resolve/searcher.h"

const char *const use_kind_names[] = { "method",   "get",   "set",      "new",
                                       "operator", "event", "constant", "type" };

enum use_kind member_use(const struct image_member *member)
{
    static const enum use_kind uses[] = {
        [MEMBER_CONSTRUCTOR] = USE_NEW,     [MEMBER_METHOD] = USE_METHOD,
        [MEMBER_PROPERTY_GETTER] = USE_GET, [MEMBER_PROPERTY_SETTER] = USE_SET,
        [MEMBER_FIELD_GETTER] = USE_GET,    [MEMBER_FIELD_SETTER] = USE_SET,
        [MEMBER_EVENT] = USE_EVENT,         [MEMBER_OPERATOR] = USE_OPERATOR,
    };
    return uses[member->kind];
}

struct hit member_hit(const struct image *image, member_id id)
{
    const struct image_member *member = &image->members[id];
    bool is_exposed = (member->flags & MEMBER_IS_EXPOSED) || member->copies;
    /* One that only a supplement has is shown with the first of its heirs' externs. */
    bool borrows =
        (member->flags & (MEMBER_IS_ADDED | MEMBER_IS_EXPOSED)) == MEMBER_IS_ADDED && is_exposed;
    struct hit hit = hit_of(member_use(member), id, member->owner, is_exposed);
    hit.copies = member->copies - borrows;
    return hit;
}

bool member_is_twin(const struct image *image, member_id id)
{
    const struct image_member *member = &image->members[id];
    return (member->flags & MEMBER_IS_EXPOSED) && image->externs[member->signature].member != id;
}

static bool has_types(const struct image *image, const struct search *search, const struct hit *hit)
{
    if (!hit_is_member(hit))
        return search->parameter == NO_ID &&
               (search->result == NO_ID ||
                (hit->kind == USE_CONSTANT && search->result == hit->host));
    const struct image_member *member = &image->members[hit->id];
    bool has_parameter = search->parameter == NO_ID;
    range_foreach(i, member->parameters)
        has_parameter = has_parameter || image->parameters[i].type == search->parameter;
    return has_parameter && (search->result == NO_ID || search->result == member->result);
}

bool search_admits(const struct resolver *r, const struct search *search, const struct hit *hit)
{
    return (!search->kinds || (search->kinds >> hit->kind & 1)) &&
           search->exposure != (hit->is_exposed ? ONLY_UNEXPOSED : ONLY_EXPOSED) &&
           has_types(r->image, search, hit);
}

int compare_scored(const void *left, const void *right)
{
    const struct scored *a = left, *b = right;
    return a->score != b->score ? COMPARE(b->score, a->score) : COMPARE(a->order, b->order);
}

/* Sorts the best `wanted` to the front, and drops most of the rest unsorted. */
static void keep_best(struct arena *arena, scored_vec *found, size_t wanted)
{
    uint32_t *counts = arena_array(arena, uint32_t, SCORE_LIMIT);
    for (size_t i = 0; i < found->count; i++)
        counts[found->items[i].score]++;
    unsigned lowest = SCORE_LIMIT;
    for (size_t above = 0; lowest && above < wanted;)
        above += counts[--lowest];

    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].score >= lowest)
            found->items[kept++] = found->items[i];
    found->count = kept;
    vec_sort(found, compare_scored);
}

/* An unexposed member may have externs only on types that the text did not name. */
static void find_signature(const struct resolver *r, struct hit *hit)
{
    hit->signature = member_extern_for(r, hit->id, hit->host);
    for (extern_id id = 0; hit->signature == NO_ID && id < r->image->count.externs; id++) {
        if (r->image->externs[id].member == hit->id) {
            hit->signature = id;
            hit->host = r->image->externs[id].host;
        }
    }
}

/* Adds what it needs of the next best hits. */
static void add_to_page(struct resolver *r, const struct search *search, scored_vec found,
                        struct search_page *page)
{
    size_t before = page->total, end = search->offset + search->limit;
    page->total += found.count;
    if (before >= end || !found.count)
        return;
    keep_best(r->arena, &found, end - before);
    for (size_t i = MAX(search->offset, before) - before; i < MIN(found.count, end - before); i++) {
        struct hit hit = found.items[i].hit;
        if (hit.is_exposed && hit_is_member(&hit))
            find_signature(r, &hit);
        vec_push(r->arena, &page->hits, hit);
    }
}

/* The same for all overloads and accessors of a name. */
struct name_key {
    uint32_t kind, owner, name;
};

static struct name_key name_key_of(const struct image *image, const struct hit *hit)
{
    if (!hit_is_member(hit))
        return (struct name_key){ hit->kind, 0, hit->id };
    const struct image_member *member = &image->members[hit->id];
    return (struct name_key){ USE_METHOD, member->owner, member->name };
}

static void note_names(struct resolver *r, scored_vec found, struct map *seen)
{
    for (size_t i = 0; i < found.count; i++) {
        struct name_key key = name_key_of(r->image, &found.items[i].hit);
        map_insert(r->arena, seen, arena_str(r->arena, STR_OF_OBJECT(key)), NULL);
    }
}

static scored_vec without_seen(const struct resolver *r, scored_vec found, const struct map *seen)
{
    size_t kept = 0;
    for (size_t i = 0; i < found.count; i++) {
        struct name_key key = name_key_of(r->image, &found.items[i].hit);
        if (!map_find(seen, STR_OF_OBJECT(key)))
            found.items[kept++] = found.items[i];
    }
    found.count = kept;
    return found;
}

/* What Udon lacks is more often a namesake by chance. */
static bool is_exact(const struct scored *scored)
{
    return scored->is_exact && scored->hit.is_exposed;
}

static scored_vec exact_hits(struct resolver *r, scored_vec named)
{
    scored_vec exact = { 0 };
    for (size_t i = 0; i < named.count; i++)
        if (is_exact(&named.items[i]))
            vec_push(r->arena, &exact, named.items[i]);
    return exact;
}

/* Words with spaces between them, and no mark of code: no operator, and no dot within a word. */
static bool is_prose(struct str text)
{
    text = str_trim(text);
    bool has_space = false;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        bool is_inside = i && i + 1 < text.len && text.ptr[i + 1] != ' ';
        if (ascii_is_one_of(c, "_<>[]*+=%&|^~") || (is_inside && ascii_is_one_of(c, ".:(")))
            return false;
        has_space |= c == ' ';
    }
    return has_space;
}

/* "Int32Array new" opens as people write a type and then its member. */
static bool opens_with_humps(struct str text)
{
    text = str_trim(text);
    for (size_t i = 1; i < text.len && text.ptr[i] != ' '; i++)
        if (ascii_is_upper(text.ptr[i]) && !ascii_is_upper(text.ptr[i - 1]))
            return true;
    return false;
}

/* Whether the hits by name are what the text is after. */
static bool is_name(struct str text, const struct question *question, scored_vec named)
{
    if (!question->readings.count || (question->unknown_words && named.count))
        return true;
    bool has_exact = false, has_plain = false, has_plain_exposed = false;
    for (size_t i = 0; i < named.count; i++) {
        has_exact |= is_exact(&named.items[i]);
        has_plain |= named.items[i].is_plain;
        has_plain_exposed |= named.items[i].is_plain && named.items[i].hit.is_exposed;
    }
    if (is_prose(text))
        return has_plain_exposed && opens_with_humps(text);
    bool is_everyday_word = question->word_count == 1 && question->has_meanings;
    return is_everyday_word ? has_exact : has_plain;
}

enum status search_run(struct resolver *r, const struct search *search, struct search_page *page,
                       struct error *err)
{
    struct question question;
    if (!question_read(r->arena, r->image, search->text, &question) && is_prose(search->text))
        return error_set(err, STATUS_LIMIT, "a search takes at most %d words", QUESTION_WORD_LIMIT);
    *page = (struct search_page){ 0 };
    scored_vec named = { 0 };
    bool is_plainly_question =
        question.is_sentence && question.readings.count && is_prose(search->text);
    bool is_short = !is_plainly_question && search_by_names(r, search, false, &named);
    if (is_name(search->text, &question, named)) {
        if (!named.count && is_short)
            search_by_names(r, search, true, &named);
        add_to_page(r, search, named, page);
        return STATUS_OK;
    }
    struct map seen = { 0 };
    scored_vec exact = exact_hits(r, named);
    note_names(r, exact, &seen);
    scored_vec meant = without_seen(r, search_by_words(r, search, &question), &seen);
    note_names(r, meant, &seen);
    add_to_page(r, search, exact, page);
    add_to_page(r, search, meant, page);
    add_to_page(r, search, without_seen(r, named, &seen), page);
    return STATUS_OK;
}
