/* word_index.c: what a search in ordinary words reads: the topics, their words, the vocabulary.
 *
 * Only what the catalog has, or what Udon reaches, is a topic. All overloads and accessors of a
 * name are one.
 */
#include "catalog/built_in.h"
#include "catalog/compiler/builder.h"
#include "catalog/events.h"
#include "catalog/words.h"

enum {
    DOC_WORD_LIMIT = 24,      /* the first sentence says what a thing is; the rest strays */
    ENUM_CONSTANT_LIMIT = 64, /* HumanBodyBones describes GetBonePosition; KeyCode is noise */
};

struct indexer {
    struct builder *b;
    struct map stems;          /* a word as written, to its stem's string */
    struct map ignored;        /* stems */
    struct map usage;          /* topic flags, by "Type." and "Type.member" */
    VEC(uint32_t) last_topics; /* by string: the last one that has this stem, plus one */
};

static string_id stem_of(struct indexer *x, struct str word)
{
    bool added;
    struct map_entry *entry = map_insert(x->b->arena, &x->stems, word, &added);
    if (added)
        entry->number = builder_string(x->b, word_stem(x->b->arena, word));
    return (string_id)entry->number;
}

static bool is_ignored(const struct indexer *x, string_id stem)
{
    return map_find(&x->ignored, builder_str(x->b, stem)) != NULL;
}

/* ---- The vocabulary ---- */

/* Its stems, apart by spaces. */
static struct str phrase_of(struct indexer *x, struct str text, bool keeps_ignored)
{
    struct buf phrase = { .arena = x->b->arena };
    for (struct str word; (word = word_next(&text)).len;) {
        string_id stem = stem_of(x, word);
        if (keeps_ignored || !is_ignored(x, stem))
            buf_printf(&phrase, "%s%.*s", phrase.len ? " " : "", STR_ARG(builder_str(x->b, stem)));
    }
    return buf_str(&phrase);
}

static void add_meanings(struct indexer *x, struct str said, struct str meanings)
{
    struct builder *b = x->b;
    for (struct str phrase, meaning; said.len;) {
        str_cut(said, STR(","), &phrase, &said);
        string_id key = builder_string(b, phrase_of(x, phrase, true));
        uint32_t rank = 0;
        for (struct str rest = meanings; rest.len; rank++) {
            str_cut(rest, STR(","), &meaning, &rest);
            vec_push(b->arena, &b->meanings,
                     { key, builder_string(b, phrase_of(x, meaning, false)), rank });
        }
    }
}

static void add_senses(struct indexer *x, struct str contexts, struct str said, struct str meanings)
{
    struct builder *b = x->b;
    size_t first = b->meanings.count;
    add_meanings(x, said, meanings);
    for (struct str context; (context = word_next(&contexts)).len;)
        for (size_t i = first; i < b->meanings.count; i++)
            vec_push(b->arena, &b->senses,
                     { b->meanings.items[i].key, b->meanings.items[i].value, stem_of(x, context) });
    b->meanings.count = first;
}

static void mark_words(struct indexer *x, struct str words, enum word_standing standing)
{
    for (struct str word; (word = word_next(&words)).len;) {
        string_id stem = stem_of(x, word);
        vec_push(x->b->arena, &x->b->minor_words, { stem, standing });
        if (standing == WORD_IS_IGNORED)
            map_insert(x->b->arena, &x->ignored, builder_str(x->b, stem), NULL);
    }
}

static struct str usage_key(struct indexer *x, struct str type, struct str member)
{
    return arena_concat(x->b->arena, arena_concat(x->b->arena, type, STR(".")), member);
}

static void mark_usage(struct indexer *x, struct str type, struct str members,
                       enum topic_flag of_type, enum topic_flag of_member)
{
    map_insert(x->b->arena, &x->usage, usage_key(x, type, STR("")), NULL)->number |= of_type;
    for (struct str member; members.len;) {
        str_cut(members, STR(" "), &member, &members);
        if (member.len)
            map_insert(x->b->arena, &x->usage, usage_key(x, type, member), NULL)->number |=
                of_member;
    }
}

static uint32_t usage_of(struct indexer *x, struct str type, struct str member)
{
    const struct map_entry *entry = map_find(&x->usage, usage_key(x, type, member));
    return entry ? (uint32_t)entry->number : 0;
}

static void read_vocabulary(struct indexer *x)
{
    struct str line, left, right, contexts, said, rest = search_vocabulary_txt();
    while (str_cut(rest, STR("\n"), &line, &rest)) {
        if (str_starts_with(line, STR("#")) || !str_cut(line, STR(":"), &left, &right))
            continue;
        if (str_is(left, "ignore") || str_is(left, "weak"))
            mark_words(x, right, str_is(left, "weak") ? WORD_IS_WEAK : WORD_IS_IGNORED);
        else if (str_strip_prefix(&left, STR("often ")))
            mark_usage(x, left, right, TOPIC_IS_OF_COMMON_TYPE, TOPIC_IS_COMMON);
        else if (str_strip_prefix(&left, STR("seen ")))
            mark_usage(x, left, right, TOPIC_IS_OF_USED_TYPE, TOPIC_IS_USED);
        else if (str_cut(left, STR("|"), &contexts, &said))
            add_senses(x, contexts, said, right);
        else
            add_meanings(x, left, right);
    }
}

/* ---- Topics ---- */

/* To the newest topic. A stem keeps its first role, so the best comes first. */
static void add_words(struct indexer *x, struct str text, enum word_role role)
{
    struct builder *b = x->b;
    uint32_t topic = (uint32_t)b->topics.count - 1;
    struct str word;
    for (size_t count = 0; count < DOC_WORD_LIMIT && (word = word_next(&text)).len; count++) {
        string_id stem = stem_of(x, word);
        while (x->last_topics.count <= stem)
            vec_push(b->arena, &x->last_topics, 0);
        bool is_filler = stem_is_filler(builder_str(b, stem)) || is_ignored(x, stem);
        if (x->last_topics.items[stem] == topic + 1 || (is_filler && role != WORD_OF_NAME))
            continue;
        x->last_topics.items[stem] = topic + 1;
        vec_push(b->arena, &b->words, { stem, topic, role });
        b->topics.items[topic].word_count += role == WORD_OF_NAME && !is_filler;
    }
}

static struct str short_name_of(const struct builder *b, type_id type)
{
    while (b->types.items[type].kind == KIND_ARRAY)
        type = b->types.items[type].element;
    return builder_str(b, type < b->definitions.count ? b->definitions.items[type].short_name
                                                      : b->types.items[type].name);
}

static void add_topic(struct indexer *x, struct image_topic topic, struct str name)
{
    struct str type = short_name_of(x->b, topic.owner);
    topic.flags |= usage_of(x, type, STR(""));
    if (topic.kind != TOPIC_TYPE)
        topic.flags |= usage_of(x, type, name);
    vec_push(x->b->arena, &x->b->topics, topic);
    add_words(x, name, WORD_OF_NAME);
    if ((topic.flags & TOPIC_IS_COMMON) &&
        topic.kind == TOPIC_MEMBER) /* its type alone brings it up */
        add_words(x, type, WORD_OF_TEXT);
}

static struct str doc_in(const struct builder *b, const struct image_entry *docs, size_t count,
                         uint32_t key)
{
    struct range rows = count ? image_lookup(docs, (uint32_t)count, key) : (struct range){ 0 };
    return rows.count ? builder_str(b, docs[rows.first].value) : STR("");
}

static void add_type(struct indexer *x, type_id id)
{
    struct builder *b = x->b;
    const struct image_definition *definition = &b->definitions.items[id];
    uint32_t flags = definition->flags & DEFINITION_IS_EXPOSED ? TOPIC_IS_EXPOSED : 0;
    struct str path = builder_str(b, definition->source_name);
    path = str_skip(path, builder_str(b, definition->space).len); /* with the types around it */
    add_topic(x, (struct image_topic){ TOPIC_TYPE, id, id, flags }, path);
    add_words(x, doc_in(b, b->type_docs.items, b->type_docs.count, id), WORD_OF_TEXT);
    for (uint32_t i = 0; flags && i < definition->constants.count; i++) {
        uint32_t constant = definition->constants.first + i;
        add_topic(x, (struct image_topic){ TOPIC_CONSTANT, constant, id, flags },
                  builder_str(b, b->constants.items[constant].name));
    }
}

static void add_operand_words(struct indexer *x, const struct image_member *member)
{
    struct builder *b = x->b;
    add_words(x, short_name_of(b, member->result), WORD_OF_OPERAND);
    range_foreach(i, member->parameters) {
        const struct image_parameter *parameter = &b->parameters.items[i];
        add_words(x, builder_str(b, parameter->name), WORD_OF_OPERAND);
        add_words(x, short_name_of(b, parameter->type), WORD_OF_OPERAND);
        if (parameter->type >= b->definitions.count)
            continue;
        struct range constants = b->definitions.items[parameter->type].constants;
        for (uint32_t j = 0; constants.count <= ENUM_CONSTANT_LIMIT && j < constants.count; j++)
            add_words(x, builder_str(b, b->constants.items[constants.first + j].name),
                      WORD_OF_OPERAND);
    }
}

static bool is_reached(const struct builder *b, member_id id)
{
    const struct image_member *member = &b->members.items[id];
    return member->flags & MEMBER_IS_EXPOSED ? b->externs.items[member->signature].member == id
                                             : member->copies > 0;
}

static uint32_t direction_of(const struct builder *b, const struct image_member *member,
                             uint32_t flags)
{
    static const char *const readers[] = { "Get", "Is", "Has", "Try" };
    struct str name = builder_str(b, member->name), verb = word_next(&name);
    if (member_is_getter(member))
        return flags & TOPIC_CAN_BE_SET ? 0 : TOPIC_ONLY_READS;
    if (str_is(verb, "Set"))
        return TOPIC_ONLY_WRITES;
    return str_index(verb, readers, COUNT_OF(readers)) >= 0 ? TOPIC_ONLY_READS : 0;
}

/* One that is exposed but not reached repeats another's extern, as UdonBehaviour's do. */
static void add_group(struct indexer *x, struct range group)
{
    struct builder *b = x->b;
    const struct image_member *first = &b->members.items[group.first];
    struct image_topic topic = { TOPIC_MEMBER, group.first, first->owner };
    bool is_listed = false;
    range_foreach(id, group) {
        const struct image_member *member = &b->members.items[id];
        is_listed |= !(member->flags & (MEMBER_IS_ADDED | MEMBER_IS_EXPOSED));
        if (is_reached(b, id))
            topic.flags |= TOPIC_IS_EXPOSED | (member_is_setter(member) ? TOPIC_CAN_BE_SET : 0);
    }
    if (!topic.flags && !is_listed)
        return;
    topic.flags |= direction_of(b, first, topic.flags);
    add_topic(x, topic, builder_str(b, first->name));
    range_foreach(id, group)
        if (is_reached(b, id))
            add_operand_words(x, &b->members.items[id]);
    add_words(x, doc_in(b, b->member_docs.items, b->member_docs.count, group.first), WORD_OF_TEXT);
}

static void add_members(struct indexer *x)
{
    struct builder *b = x->b;
    for (struct range group = { 0 }; (group.first += group.count) < b->members.count;) {
        const struct image_member *first = &b->members.items[group.first];
        for (group.count = 1; group.first + group.count < b->members.count &&
                              first[group.count].owner == first->owner &&
                              first[group.count].name == first->name;)
            group.count++;
        bool is_of_enum = first->owner < b->definitions.count &&
                          b->definitions.items[first->owner].category == CATEGORY_ENUM;
        if (!is_of_enum && b->types.items[first->owner].kind != KIND_ARRAY)
            add_group(x, group);
    }
}

static void add_event(struct indexer *x, type_id behaviour, struct str name, const char *summary)
{
    struct image_topic topic = { TOPIC_EVENT, builder_string(x->b, name), behaviour,
                                 TOPIC_IS_EXPOSED };
    add_topic(x, topic, name);
    add_words(x, STR("when"), WORD_OF_TEXT);
    add_words(x, str_from(summary), WORD_OF_TEXT);
}

static void add_events(struct indexer *x)
{
    struct builder *b = x->b;
    const struct model_type *behaviour = model_find_type(b->model, STR(UDON_SHARP_BEHAVIOUR));
    struct udon_events events = events_built_in();
    for (size_t i = 0; behaviour && i < events.count; i++)
        if (!(events.items[i].flags & EVENT_IS_NEVER_RAISED))
            add_event(x, b->named_ids[behaviour->index], str_from(events.items[i].name),
                      events.items[i].summary);
    for (size_t i = 0; behaviour && i < b->model->events.count; i++)
        add_event(x, b->named_ids[behaviour->index], b->model->events.items[i].name, "");
}

static int compare_words(const void *left, const void *right)
{
    const struct image_word *a = left, *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->value, b->value);
}

void build_word_index(struct builder *b)
{
    struct indexer x = { b };
    read_vocabulary(&x);
    add_events(&x);
    for (type_id id = 0; id < b->definitions.count; id++)
        if ((b->definitions.items[id].flags & (DEFINITION_IS_DECLARED | DEFINITION_IS_ADDED)) ==
            DEFINITION_IS_DECLARED)
            add_type(&x, id);
    add_members(&x);
    vec_sort(&b->words, compare_words);
    vec_sort(&b->senses, compare_words);
    vec_sort(&b->meanings, compare_words);
    vec_sort(&b->minor_words, compare_entries);
}
