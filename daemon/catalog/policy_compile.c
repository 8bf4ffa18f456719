/* policy_compile.c: one pass over an image, for a verdict on each member and the idle patterns.
 *
 * A type's name is walked once for all its members, and mostly leaves no pattern alive. Patterns
 * that start with * leave nearly every type in the same state, so a member's name is then walked
 * once for all those types.
 */
#include "base/memory.h"
#include "catalog/mangle.h"
#include "catalog/policy_rules.h"
#include "catalog/signature.h"

#include <stdlib.h>

enum { UNMATCHED_WARNING_LIMIT = 20 };

/* Whether a name was covered, the last time that it was walked. */
struct memo {
    uint32_t state : 31, is_covered : 1;
};

struct pass {
    struct arena *scratch;
    const struct image *image;
    const pattern_set *names;
    bool *has_matched;                          /* by rule */
    uint8_t *member_verdicts, *extern_verdicts; /* NULL if only that is wanted */
    enum verdict verdict;                       /* of what the list covers */

    type_id host; /* that `type` has walked */
    struct walk type, member;
    struct map states; /* a walk's strands to a number, from 1 */
    uint32_t state;
    struct memo (*memos)[3]; /* by name: plain, as a getter, as a setter; may be NULL */
};

static bool note_matches(const struct pass *p, const struct walk *walk)
{
    for (size_t i = 0; i < walk->covering.count; i++)
        p->has_matched[walk->covering.items[i]] = true;
    return walk->covering.count > 0;
}

/* Returns whether any of its members can be covered. */
static bool enter_type(struct pass *p, type_id type)
{
    if (type != p->host) {
        p->host = type;
        walk_type(&p->type, p->names, p->image, type);
        note_matches(p, &p->type);
        struct str key = { (const char *)p->type.strands.items,
                           p->type.strands.count * sizeof(struct strand) };
        struct map_entry *state = map_find(&p->states, key);
        if (!state) {
            state = map_insert(p->scratch, &p->states, arena_str(p->scratch, key), NULL);
            state->number = p->states.entries.count;
        }
        p->state = (uint32_t)state->number;
    }
    return p->type.strands.count || p->type.covering.count;
}

static bool covers_name(struct pass *p, const struct image_member *member)
{
    struct memo unused = { 0 }, *memo = &unused;
    if (p->memos)
        memo = &p->memos[member->name][member_is_getter(member) + 2 * member_is_setter(member)];
    if (memo->state != p->state) {
        walk_member(&p->member, &p->type, str_from(accessor_prefix(member->kind)),
                    image_str(p->image, member->name));
        *memo = (struct memo){ p->state, note_matches(p, &p->member) };
    }
    return memo->is_covered;
}

static void try_member(struct pass *p, member_id id)
{
    const struct image_member *member = &p->image->members[id];
    bool is_covered = (p->type.strands.count && covers_name(p, member)) || p->type.covering.count;
    if (is_covered && p->member_verdicts && (p->verdict != IS_LISTED || p->host == member->owner))
        p->member_verdicts[id] |= p->verdict;
}

static void try_type(struct pass *p, type_id type)
{
    const struct image *image = p->image;
    const struct image_definition *definition = &image->definitions[type];
    if (!enter_type(p, type))
        return;
    range_foreach(member, definition->members)
        try_member(p, member);
    range_foreach(i, definition->closure)
        if (image->type_lists[i] < image->count.definitions)
            range_foreach(member, image->definitions[image->type_lists[i]].members)
                try_member(p, member);
    range_foreach(i, definition->constants) {
        walk_member(&p->member, &p->type, STR(""), image_str(image, image->constants[i].name));
        note_matches(p, &p->member);
    }
}

/* Arrays have members only here, and a namesake need not inherit the ones that it shares. */
static void try_hosts_of_externs(struct pass *p)
{
    const struct image *image = p->image;
    for (extern_id id = 0; id < image->count.externs; id++)
        if (enter_type(p, image->externs[id].host))
            try_member(p, image->externs[id].member);

    type_id namesakes[NAMESAKE_LIMIT];
    struct range shared = image_externs_with_prefix(image, STR(EVENT_RECEIVER_HOST "."));
    for (size_t i = find_namesakes(image, STR(EVENT_RECEIVER_HOST "."), namesakes); i--;)
        if (enter_type(p, namesakes[i]))
            range_foreach(id, shared)
                try_member(p, image->externs[id].member);
    range_foreach(id, shared)
        p->extern_verdicts[id] |= MAY_BE_DENIED;
}

static void try_whole_signatures(const struct pass *p, const struct rule_list *list)
{
    for (size_t i = 0; i < list->rules.count; i++) {
        extern_id id = image_find_extern(p->image, list->rules.items[i].pattern);
        if (id == NO_ID)
            continue;
        p->has_matched[i] = true;
        p->extern_verdicts[id] |= p->verdict;
    }
}

/* Externs are sorted, so each host's name is walked once. */
static void try_starred_signatures(struct pass *p, const pattern_set *set)
{
    struct str host = { 0 };
    for (extern_id id = 0; id < p->image->count.externs; id++) {
        struct str signature = image_str(p->image, id);
        if (!host.len || !str_starts_with(signature, host)) {
            host = str_slice(signature, 0, MIN(signature_host(signature).len + 1, signature.len));
            walk_start(&p->type, set);
            walk_feed(&p->type, host);
        }
        walk_resume(&p->member, &p->type);
        walk_feed(&p->member, str_skip(signature, host.len));
        walk_end(&p->member);
        bool covers_host = note_matches(p, &p->type);
        if (note_matches(p, &p->member) || covers_host)
            p->extern_verdicts[id] |= p->verdict;
    }
}

static struct pass begin_pass(struct arena *scratch, const struct image *image,
                              const pattern_set *names, size_t rule_count)
{
    return (struct pass){ scratch,
                          image,
                          names,
                          arena_array(scratch, bool, rule_count),
                          .host = NO_ID,
                          .type = { scratch },
                          .member = { scratch } };
}

/* The likeliest slip is a type without its namespace. */
static struct str namespace_hint(struct arena *scratch, const struct image *image,
                                 const struct rule *rule)
{
    struct str first, rest;
    str_cut(rule->pattern, STR("."), &first, &rest);
    struct range rows = IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, first));
    range_foreach(row, rows) {
        type_id type = image->types_by_short_name[row].value;
        struct pattern full = { arena_concat(scratch, policy_type_name(image, type),
                                             str_skip(rule->pattern, first.len)) };
        pattern_set alone = { &full, 1, 1 };
        struct pass p = begin_pass(scratch, image, &alone, 1);
        try_type(&p, type);
        if (p.has_matched[0])
            return arena_printf(scratch, "; did you mean \"%s\"?", full.text.ptr);
    }
    return STR("");
}

static void warn_of_unmatched(struct arena *arena, const struct pass *p,
                              const struct rule_list *list, str_vec *warnings)
{
    const char *key = p->verdict == IS_LISTED ? "allow" : "deny";
    size_t count = 0;
    for (size_t i = 0; i < list->rules.count; i++) {
        const struct rule *rule = &list->rules.items[i];
        if (!p->has_matched[rule->original] && ++count <= UNMATCHED_WARNING_LIMIT)
            vec_push(arena, warnings,
                     arena_printf(arena, "the %s pattern \"%.*s\" in tsuyu.json matches nothing%s",
                                  key, STR_ARG(rule->written),
                                  namespace_hint(p->scratch, p->image, rule).ptr));
    }
    if (count > UNMATCHED_WARNING_LIMIT)
        vec_push(arena, warnings,
                 arena_printf(arena, "%zu more of the %s patterns in tsuyu.json match nothing",
                              count - UNMATCHED_WARNING_LIMIT, key));
}

static void compile_list(struct arena *arena, struct policy *policy, const struct image *image,
                         enum verdict verdict)
{
    const struct rule_list *list = verdict == IS_LISTED ? &policy->allow : &policy->deny;
    struct arena scratch = { 0 };
    struct pass p = begin_pass(&scratch, image, &list->names, list->rules.count);
    p.member_verdicts = policy->member_verdicts;
    p.extern_verdicts = policy->extern_verdicts;
    p.verdict = verdict;
    if (list->names.count) {
        p.memos = xcalloc(image->count.strings, sizeof *p.memos);
        for (type_id type = 0; type < image->count.definitions; type++)
            try_type(&p, type);
        try_hosts_of_externs(&p);
        free(p.memos);
    }
    try_whole_signatures(&p, list);
    if (list->starred_signatures.count)
        try_starred_signatures(&p, &list->starred_signatures);
    if (!image->is_partial)
        warn_of_unmatched(arena, &p, list, &policy->unmatched);
    arena_free(&scratch);
}

const struct policy *policy_compile(struct arena *arena, const struct policy *policy,
                                    const struct image *image)
{
    if (!policy || policy->members == image->members)
        return policy;
    struct policy *compiled = arena_new(arena, struct policy);
    *compiled = (struct policy){ policy->allow, policy->deny, image->members,
                                 arena_array(arena, uint8_t, image->count.members),
                                 arena_array(arena, uint8_t, image->count.externs) };
    compile_list(arena, compiled, image, IS_LISTED);
    compile_list(arena, compiled, image, MAY_BE_DENIED);
    return compiled;
}

str_vec policy_unmatched(struct arena *arena, const struct policy *policy,
                         const struct image *image)
{
    policy = policy_compile(arena, policy, image);
    str_vec warnings = { 0 };
    for (size_t i = 0; policy && i < policy->unmatched.count; i++)
        vec_push(arena, &warnings, policy->unmatched.items[i]);
    return warnings;
}
