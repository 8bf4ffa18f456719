#include "lang/udonsharp/check/memo.h"

enum { MEMO_SIZE = 2048, HEAD_WORDS = 3, FORMAL_LIMIT = 8 };

struct memo_entry {
    struct us_memo_key key;
    enum cs_form form;
    type_id type;
    member_id member;
    extern_id signature;
    struct str constant;
    struct type_list type_arguments;
    size_t argument_count;
    struct cs_formal formals[FORMAL_LIMIT];
};

/* An entry is made when its place is first needed. */
struct us_memo {
    struct memo_entry *entries[MEMO_SIZE];
    type_id slots[MEMO_SIZE];
};

/* All that a conversion can tell about a constant: whether it is zero, and which types hold it. */
static uint32_t class_of(const struct value *value)
{
    uint64_t magnitude = (uint64_t)(value->integer < 0 ? ~value->integer : value->integer);
    uint32_t bits = magnitude ? (uint32_t)(64 - __builtin_clzll(magnitude)) : 0;
    uint32_t width = !bits ? 0 : bits / 8 * 2 + (bits % 8 ? 1 : 0);
    return value->form | (uint32_t)(value->integer < 0) << 3 | width << 4;
}

void us_memo_key(const struct us_compilation *c, const struct query *query, enum us_asking asking,
                 struct us_memo_key *key)
{
    size_t name_words = query->member.len / 4 + 1, count = query->arguments.count;
    size_t length = HEAD_WORDS + 2 * count + query->type_arguments.count + name_words;
    key->length = 0;
    if (length > US_MEMO_KEY_WORDS || count >= FORMAL_LIMIT)
        return;
    bool is_own = query->type >= c->resolver.image->count.types; /* and so may have private parts */
    uint32_t *word = key->words;
    *word++ = query->kind | query->staticness << 3 | asking << 5 | (uint32_t)count << 7 |
              (uint32_t)query->type_arguments.count << 11 | class_of(&query->value) << 16;
    *word++ = query->type;
    *word++ = is_own || query->value.form == VALUE_THIS ? query->within : 0;
    for (size_t i = 0; i < count; i++) {
        const struct argument *argument = &query->arguments.items[i];
        if (argument->name.len)
            return;
        *word++ = argument->type;
        *word++ = argument->passing | class_of(&argument->value) << 2;
    }
    for (size_t i = 0; i < query->type_arguments.count; i++)
        *word++ = query->type_arguments.items[i];
    word[name_words - 1] = 0;
    if (query->member.len)
        memcpy(word, query->member.ptr, query->member.len);
    key->length = (uint32_t)length;
}

static struct str bytes_of(const struct us_memo_key *key)
{
    return (struct str){ (const char *)key->words, key->length * sizeof *key->words };
}

static struct us_memo *memo_of(struct us_compilation *c)
{
    if (!c->memo)
        c->memo = arena_new(&c->lasting, struct us_memo);
    return c->memo;
}

static struct memo_entry **place_of(struct us_compilation *c, const struct us_memo_key *key)
{
    return &memo_of(c)->entries[str_hash(bytes_of(key)) % MEMO_SIZE];
}

bool us_memo_find(struct us_compilation *c, const struct us_memo_key *key, struct cs_bound *bound,
                  extern_id *signature)
{
    const struct memo_entry *entry = key->length ? *place_of(c, key) : NULL;
    if (!entry || !str_eq(bytes_of(&entry->key), bytes_of(key)))
        return false;
    *bound = (struct cs_bound){ .form = entry->form,
                                .type = entry->type,
                                .member = entry->member,
                                .constant = entry->constant,
                                .arguments.count = entry->argument_count,
                                .choice.type_arguments = entry->type_arguments };
    if (entry->argument_count)
        bound->choice.formals = arena_copy(c->resolver.arena, entry->formals,
                                           entry->argument_count * sizeof *entry->formals);
    *signature = entry->signature;
    return true;
}

/* An extension method depends on the usings around the call, which the key leaves out. */
void us_memo_keep(struct us_compilation *c, const struct us_memo_key *key,
                  const struct cs_bound *bound, extern_id signature)
{
    if (!key->length || bound->outcome != CS_BOUND || bound->is_extension ||
        bound->arguments.count > FORMAL_LIMIT)
        return;
    struct memo_entry **place = place_of(c, key);
    if (!*place)
        *place = arena_alloc(&c->lasting, sizeof **place);
    struct memo_entry *entry = *place;
    struct type_list types = bound->choice.type_arguments;
    if (types.count)
        types.items = arena_copy(&c->lasting, types.items, types.count * sizeof *types.items);
    entry->key = *key;
    entry->form = bound->form;
    entry->type = bound->type;
    entry->member = bound->member;
    entry->signature = signature;
    entry->constant = bound->constant;
    entry->type_arguments = types;
    entry->argument_count = bound->choice.formals ? bound->arguments.count : 0;
    if (entry->argument_count)
        memcpy(entry->formals, bound->choice.formals,
               entry->argument_count * sizeof *entry->formals);
}

bool us_memo_has_slot(struct us_compilation *c, type_id type)
{
    return memo_of(c)->slots[type % MEMO_SIZE] == type;
}

void us_memo_keep_slot(struct us_compilation *c, type_id type)
{
    memo_of(c)->slots[type % MEMO_SIZE] = type;
}
