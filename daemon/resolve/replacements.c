/* replacements.c: finds a row of embedded/replacements.tsv, or else a way round by rule. */
#include "resolve/replacements.h"

#include "resolve/answer.h"
#include "resolve/spelling.h"

enum { LISTED_OVERLOAD_LIMIT = 2 };

/* The text before the separator, which leaves *rest after it. */
static struct str take(struct str *rest, char separator)
{
    const char *end = rest->len ? memchr(rest->ptr, separator, rest->len) : NULL;
    struct str taken = { rest->ptr, end ? (size_t)(end - rest->ptr) : rest->len };
    *rest = str_skip(*rest, taken.len + (end != NULL));
    return taken;
}

static struct replacement row_of(struct str line)
{
    struct replacement row;
    row.types = take(&line, '\t');
    row.members = take(&line, '\t');
    row.advice = take(&line, '\t');
    row.proofs = line;
    return row;
}

bool replacement_next(struct str *rows, struct replacement *row)
{
    while (rows->len) {
        struct str line = take(rows, '\n');
        if (line.len && line.ptr[0] != '#') {
            *row = row_of(line);
            return true;
        }
    }
    return false;
}

/* Whether one of the words is one of the names, or its start and a `*`. */
static bool covers(struct str words, const struct str *names, size_t count)
{
    while (words.len) {
        struct str word = take(&words, ' ');
        bool is_prefix = word.len && word.ptr[word.len - 1] == '*';
        word.len -= is_prefix;
        for (size_t i = 0; i < count; i++)
            if (is_prefix ? str_starts_with(names[i], word) : str_eq(names[i], word))
                return true;
    }
    return false;
}

static bool is_exposed(struct resolver *r, struct str text)
{
    struct resolution answer = { 0 };
    struct error err;
    struct speller speller = { r,          RULES_CSHARP, true, .is_quiet = true, .answer = &answer,
                               .err = &err };
    struct query query;
    if (spell_query(&speller, text, &query) == STATUS_OK && !answer.diagnostics.count)
        resolve_csharp(r, &query, &answer);
    return answer.selected;
}

static bool holds(struct resolver *r, struct str proof)
{
    if (str_strip_prefix(&proof, STR("!")))
        return !r->image->is_partial && !cs_namespaces_of(r, proof, 0).count;
    return is_exposed(r, proof);
}

static bool is_proved(struct resolver *r, struct str proofs)
{
    while (proofs.len)
        if (!holds(r, take(&proofs, '\t')))
            return false;
    return true;
}

static struct str find_row(struct resolver *r, const struct str *types, size_t count,
                           struct str member)
{
    struct replacement row;
    for (struct str rows = replacements_tsv(); replacement_next(&rows, &row);)
        if (covers(row.members, &member, 1) && covers(row.types, types, count) &&
            is_proved(r, row.proofs))
            return arena_str(r->arena, row.advice);
    return STR("");
}

struct str replacement_for_name(struct resolver *r, struct str type, struct str member)
{
    size_t dot = str_find_last(type, '.');
    const struct str names[] = { type, str_skip(type, dot + 1) };
    return find_row(r, names, dot == STR_NOT_FOUND ? 1 : 2, member);
}

/* A row may name the type, any of its supertypes, or its namespace. */
static struct str find_for_type(struct resolver *r, type_id type, struct str member)
{
    if (cs_array_element(r, type) != NO_ID) {
        struct str advice =
            member.len ? STR("") : find_for_type(r, cs_array_element(r, type), member);
        return advice.len ? advice : find_for_type(r, TYPE_SYSTEM_ARRAY, member);
    }

    str_vec names = { 0 };
    struct type_list supertypes = type_supertypes(r, type);
    for (size_t level = 0; level <= supertypes.count; level++) {
        type_id id = type_definition_id(r, level ? supertypes.items[level - 1] : type);
        if (id >= r->image->count.definitions || (level && cs_is_interface(r, id)))
            continue;
        vec_push(r->arena, &names, image_str(r->image, r->image->definitions[id].short_name));
        if (!level)
            vec_push(r->arena, &names, image_str(r->image, r->image->definitions[id].space));
    }
    return find_row(r, names.items, names.count, member);
}

struct str replacement_for_type(struct resolver *r, type_id type)
{
    return find_for_type(r, type, STR(""));
}

/* Rows name a setter with its `=`, since the getter may be exposed. */
static struct str find_for_member(struct resolver *r, type_id type, struct str name, bool is_set)
{
    struct str advice =
        is_set ? find_for_type(r, type, arena_concat(r->arena, name, STR("="))) : STR("");
    return advice.len ? advice : find_for_type(r, type, name);
}

struct str replacement_for_member(struct resolver *r, member_id member)
{
    const struct image_member *record = member_get(r, member);
    struct str name = member_name(r, member);
    if (record->kind == MEMBER_OPERATOR && operator_symbol(name).len)
        name = operator_symbol(name);
    return find_for_member(r, record->owner, name, member_is_setter(record));
}

/* --- By rule --- */

static bool has_plain_extern(struct resolver *r, member_id member, type_id receiver)
{
    return member != NO_ID && !member_get(r, member)->generic_parameters.count &&
           cs_member_extern(r, member, receiver) != NO_ID;
}

/* Those that fit the arguments, or else any. */
static struct str exposed_overloads(struct resolver *r, const struct query *query,
                                    const struct cs_bound *bound)
{
    str_vec fitting = { 0 }, others = { 0 };
    for (size_t i = 0; i < bound->candidates.count; i++) {
        const struct cs_candidate *candidate = &bound->candidates.items[i];
        member_id id = candidate->member.id;
        if (id == bound->member || !has_plain_extern(r, id, query->type))
            continue;
        bool fits = candidate->verdict == CS_WORSE || candidate->verdict == CS_HIDDEN;
        str_vec *group = fits ? &fitting : &others;
        if (group->count < LISTED_OVERLOAD_LIMIT)
            vec_push(r->arena, group, member_brief(r, id));
    }

    const str_vec *listed = fitting.count ? &fitting : &others;
    if (!listed->count)
        return STR("");
    struct buf text = { .arena = r->arena };
    buf_puts(&text, fitting.count ? "cast the arguments to reach " : "use ");
    buf_put_choices(&text, listed->items, listed->count);
    buf_puts(&text, " instead");
    return buf_str(&text);
}

/* UdonSharp does not look for an extern on the receiver's bases, though Udon may have one there. */
static struct str helpful_cast(struct resolver *r, const struct query *query, member_id member)
{
    extern_id signature =
        has_plain_extern(r, member, query->type) ? cs_member_extern(r, member, query->type) : NO_ID;
    type_id host = signature == NO_ID ? NO_ID : r->image->externs[signature].host;
    if (host == NO_ID || !cs_derives_from(r, query->type, host) ||
        (member_get(r, member)->flags & MEMBER_IS_STATIC))
        return STR("");
    return arena_printf(r->arena, "cast the receiver to %s instead", cs_type_name(r, host));
}

struct str replacement_for_query(struct resolver *r, const struct query *query)
{
    if (query->kind == QUERY_CONVERT)
        return STR("");
    return find_for_member(r, query->type, query->kind == QUERY_NEW ? STR("new") : query->member,
                           query->kind == QUERY_SET);
}

static struct str find_for_use(struct resolver *r, const struct query *query,
                               const struct cs_bound *bound)
{
    if (bound->is_extension && bound->member != NO_ID)
        return replacement_for_member(r, bound->member);
    if (bound->form == CS_FORM_PREDEFINED && bound->choice.formals)
        return find_for_type(r, bound->choice.formals[0].type, query->member);
    return replacement_for_query(r, query);
}

struct str replacement_for_use(struct resolver *r, const struct query *query,
                               const struct cs_bound *bound)
{
    struct str advice = find_for_use(r, query, bound);
    if (advice.len || bound->outcome != CS_BOUND || bound->form != CS_FORM_MEMBER)
        return advice;
    advice = helpful_cast(r, query, bound->member);
    return advice.len || query->kind == QUERY_GET || query->kind == QUERY_SET
               ? advice
               : exposed_overloads(r, query, bound);
}
