/* policy.c: reading patterns, and holding them against the names of a member. */
#include "catalog/policy.h"

#include "catalog/mangle.h"
#include "catalog/signature.h"
#include "protocol/json.h"

enum { POLICY_RULE_LIMIT = 4096, PATTERN_LIMIT = 1024 };

struct rule {
    struct str written, reason;
    struct str pattern; /* with dots alone between names, and without arity */
    struct str head;    /* the pattern up to its first * */
    bool is_signature;
};

typedef VEC(struct rule) rule_vec;

struct policy {
    rule_vec allow, deny;
};

static struct str normalize(struct arena *arena, struct str written)
{
    struct buf pattern = { .arena = arena };
    put_source_name(&pattern, with_dots(arena, written));
    return buf_str(&pattern);
}

static struct rule rule_of(struct arena *arena, struct str written, struct str reason)
{
    struct rule rule = { written, reason };
    struct str rest;
    rule.is_signature = is_signature(written);
    rule.pattern = rule.is_signature ? written : normalize(arena, written);
    str_cut(rule.pattern, STR("*"), &rule.head, &rest);
    return rule;
}

static enum status read_rule(struct arena *arena, const json_t *entry, struct rule *rule,
                             struct error *err)
{
    const json_t *pattern = json_is_object(entry) ? json_object_get(entry, "pattern") : entry;
    const json_t *reason = json_object_get(entry, "reason");
    *rule = rule_of(arena, str_trim(json_str(pattern)), json_str(reason));
    if (!rule->written.len)
        return error_set(err, STATUS_INVALID,
                         "expected a pattern such as \"UnityEngine.GameObject.Find\", or an object "
                         "with \"pattern\" and \"reason\"");
    if (reason && !json_is_string(reason))
        return error_set(err, STATUS_INVALID, "\"reason\" must be a string");
    if (rule->written.len > PATTERN_LIMIT)
        return error_set(err, STATUS_LIMIT, "the pattern is longer than %d bytes", PATTERN_LIMIT);
    if (str_find(rule->written, STR("(")) != STR_NOT_FOUND)
        return error_set(err, STATUS_INVALID,
                         "a pattern has no parameter list; to name one overload, give its extern "
                         "signature, which 'tsuyu resolve' prints");
    return STATUS_OK;
}

static enum status read_rules(struct arena *arena, const json_t *config, const char *key,
                              rule_vec *rules, struct error *err)
{
    const json_t *list = json_object_get(config, key);
    if (list && !json_is_array(list))
        return error_set(err, STATUS_INVALID, "\"%s\" must be a list of patterns", key);
    if (json_array_size(list) > POLICY_RULE_LIMIT)
        return error_set(err, STATUS_LIMIT, "\"%s\" has more than %d patterns", key,
                         POLICY_RULE_LIMIT);
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct rule rule;
        enum status status = read_rule(arena, json_array_get(list, i), &rule, err);
        if (status != STATUS_OK)
            return error_wrap(err, status, "%s[%zu]", key, i);
        vec_push(arena, rules, rule);
    }
    return STATUS_OK;
}

enum status policy_read(struct arena *arena, const json_t *config, const struct policy **policy,
                        struct error *err)
{
    struct policy read = { 0 };
    *policy = NULL;
    TRY(read_rules(arena, config, "allow", &read.allow, err));
    TRY(read_rules(arena, config, "deny", &read.deny, err));
    if (read.allow.count || read.deny.count)
        *policy = arena_copy(arena, &read, sizeof read);
    return STATUS_OK;
}

/* A name in pieces, which spares joining them: UnityEngine.Light [] . get_ Length. */
struct name {
    struct str parts[5];
};

enum { NAME_END = -1 };

static int char_at(const struct name *name, size_t at)
{
    for (size_t i = 0; i < COUNT_OF(name->parts); i++) {
        if (at < name->parts[i].len)
            return (unsigned char)name->parts[i].ptr[at];
        at -= name->parts[i].len;
    }
    return NAME_END;
}

/* A cheap test that most pairs fail: whether the rule can cover a name that starts so. */
static bool may_cover(const struct rule *rule, struct str start)
{
    size_t len = MIN(rule->head.len, start.len);
    if (len && rule->head.ptr[len - 1] != start.ptr[len - 1])
        return false; /* most names start alike */
    return str_eq(str_slice(rule->head, 0, len), str_slice(start, 0, len));
}

/* Whether the pattern matches the name up to the end of one of its parts. After a mismatch, only
 * the last * needs to take one more character. */
static bool covers(const struct rule *rule, const struct name *name)
{
    struct str pattern = rule->pattern;
    size_t at = 0, next = 0, after_star = 0, star_end = 0;
    for (;;) {
        int c = char_at(name, at);
        if (next == pattern.len && (c == NAME_END || c == '.' || c == '['))
            return true;
        if (next < pattern.len && pattern.ptr[next] == '*') {
            after_star = ++next;
            star_end = at;
        } else if (next < pattern.len && (unsigned char)pattern.ptr[next] == c) {
            next++;
            at++;
        } else if (after_star && c != NAME_END) {
            next = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
}

static bool covers_text(const struct rule *rule, struct str text)
{
    return may_cover(rule, text) && covers(rule, &(struct name){ { text } });
}

enum { NAMESAKE_LIMIT = 3 };

/* A use of a member or a constant. */
struct use {
    const struct image *image;
    type_id types[2]; /* the host, then the declaring type */
    struct str name;
    type_id namesakes[NAMESAKE_LIMIT]; /* the types whose externs Udon cannot tell apart */
    size_t namesake_count;
    struct str accessor;      /* "get_", "set_" or nothing */
    struct str signatures[2]; /* the one called, then the member's own */
};

/* Of an array's element, or a generic type's definition. */
static struct str innermost_name(const struct image *image, type_id id)
{
    while (image->types[id].element != NO_ID)
        id = image->types[id].element;
    const struct image_type *type = &image->types[id];
    return image_str(image,
                     type->kind == KIND_NAMED ? image->definitions[id].source_name : type->token);
}

static struct name name_on(const struct use *use, type_id id, struct str accessor)
{
    bool is_array = use->image->types[id].kind == KIND_ARRAY;
    return (struct name){ { innermost_name(use->image, id), is_array ? STR("[]") : STR(""),
                            STR("."), accessor, use->name } };
}

static bool covers_on(const struct rule *rule, const struct use *use, type_id type)
{
    if (!may_cover(rule, innermost_name(use->image, type)))
        return false;
    struct name plain = name_on(use, type, STR("")), accessor = name_on(use, type, use->accessor);
    return covers(rule, &plain) || (use->accessor.len && covers(rule, &accessor));
}

static bool rule_covers(const struct rule *rule, const struct use *use)
{
    if (rule->is_signature)
        return covers_text(rule, use->signatures[0]) || covers_text(rule, use->signatures[1]);
    for (size_t i = 0; i < use->namesake_count; i++)
        if (covers_on(rule, use, use->namesakes[i]))
            return true;
    return covers_on(rule, use, use->types[0]) ||
           (use->types[1] != use->types[0] && covers_on(rule, use, use->types[1]));
}

static const struct rule *find_rule(rule_vec rules, const struct use *use)
{
    for (size_t i = 0; i < rules.count; i++)
        if (rule_covers(&rules.items[i], use))
            return &rules.items[i];
    return NULL;
}

static bool inherits_from(const struct image *image, type_id heir, type_id ancestor)
{
    if (heir >= image->count.definitions)
        return false;
    range_foreach(i, image->definitions[heir].closure)
        if (image->type_lists[i] == ancestor)
            return true;
    return false;
}

/* A ban on Behaviour.name holds for a Light, although Object declares the member. One on all of
 * Behaviour does not take from a Light what both merely inherit. */
static const struct rule *find_denial_between(rule_vec rules, struct use use, type_id between)
{
    struct use whole_type = { use.image, { between, between } };
    use.types[0] = between;
    for (size_t i = 0; i < rules.count; i++)
        if (rule_covers(&rules.items[i], &use) && !rule_covers(&rules.items[i], &whole_type))
            return &rules.items[i];
    return NULL;
}

static const struct rule *find_denial(rule_vec rules, const struct use *use)
{
    const struct image *image = use->image;
    const struct rule *denial = find_rule(rules, use);
    if (use->types[0] == use->types[1] || use->types[0] >= image->count.definitions)
        return denial;
    range_foreach(i, image->definitions[use->types[0]].closure)
        if (!denial && inherits_from(image, image->type_lists[i], use->types[1]))
            denial = find_denial_between(rules, *use, image->type_lists[i]);
    return denial;
}

static struct str check(struct arena *arena, const struct policy *policy, const struct use *use)
{
    const struct rule *denial = find_denial(policy->deny, use);
    if (!denial && (!policy->allow.count || find_rule(policy->allow, use)))
        return (struct str){ 0 };

    struct buf message = { .arena = arena };
    struct name name = name_on(use, use->types[0], STR(""));
    for (size_t i = 0; i < (use->name.len ? COUNT_OF(name.parts) : 1); i++)
        buf_append(&message, name.parts[i]);
    if (!denial)
        buf_puts(&message, " is not in the allow list of tsuyu.json");
    else
        buf_printf(&message, " is denied by \"%.*s\" in tsuyu.json%s%.*s", STR_ARG(denial->written),
                   denial->reason.len ? ": " : "", STR_ARG(denial->reason));
    return buf_str(&message);
}

/* UdonBehaviour's externs are spelled as IUdonEventReceiver's, and assembly has only that. */
static void add_namesakes(struct use *use)
{
    const struct image *image = use->image;
    if (!str_starts_with(use->signatures[0], STR(EVENT_RECEIVER_HOST ".")))
        return;
    string_id host = image_find_string(image, STR(EVENT_RECEIVER_HOST));
    for (type_id type = 0; type < image->count.definitions; type++)
        if (image->definitions[type].host == host && use->namesake_count < NAMESAKE_LIMIT)
            use->namesakes[use->namesake_count++] = type;
}

static struct use use_of(const struct image *image, member_id id, type_id host, extern_id signature)
{
    const struct image_member *member = &image->members[id];
    struct use use = {
        .image = image,
        .types = { host < image->count.types ? host : member->owner, member->owner },
        .name = image_str(image, member->name),
        .accessor = str_from(accessor_prefix(member->kind)),
        .signatures = { image_str(image, signature == NO_ID ? member->signature : signature),
                        image_str(image, member->signature) },
    };
    add_namesakes(&use);
    return use;
}

struct str policy_check_member(struct arena *arena, const struct policy *policy,
                               const struct image *image, member_id member, type_id host,
                               extern_id signature)
{
    if (!policy)
        return (struct str){ 0 };
    struct use use = use_of(image, member, host, signature);
    return check(arena, policy, &use);
}

struct str policy_check_extern(struct arena *arena, const struct policy *policy,
                               const struct image *image, extern_id signature)
{
    const struct image_extern *entry = &image->externs[signature];
    return policy_check_member(arena, policy, image, entry->member, entry->host, signature);
}

struct str policy_check_constant(struct arena *arena, const struct policy *policy,
                                 const struct image *image, type_id type, struct str name)
{
    if (!policy)
        return (struct str){ 0 };
    return check(arena, policy, &(struct use){ image, { type, type }, name });
}

struct str policy_check_type(struct arena *arena, const struct policy *policy,
                             const struct image *image, type_id type)
{
    return policy_check_constant(arena, policy, image, type, STR(""));
}

static bool covers_a_member(const struct rule *rule, const struct image *image, type_id owner,
                            type_id host)
{
    range_foreach(member, image->definitions[owner].members) {
        struct use use = use_of(image, member, host, NO_ID);
        if (rule_covers(rule, &use))
            return true;
    }
    return false;
}

static bool covers_part_of(const struct rule *rule, const struct image *image, type_id type)
{
    const struct image_definition *definition = &image->definitions[type];
    struct str name = image_str(image, definition->source_name);
    if (!may_cover(rule, name))
        return false;
    if (covers_text(rule, name) || covers_a_member(rule, image, type, type))
        return true;
    range_foreach(i, definition->constants) {
        struct use use = { image, { type, type }, image_str(image, image->constants[i].name) };
        if (rule_covers(rule, &use))
            return true;
    }
    range_foreach(i, definition->closure) {
        type_id supertype = image->type_lists[i];
        if (image->types[supertype].kind == KIND_NAMED &&
            covers_a_member(rule, image, supertype, type))
            return true;
    }
    return false;
}

static bool covers_anything(const struct rule *rule, const struct image *image)
{
    for (type_id type = 0; type < image->count.definitions && !rule->is_signature; type++)
        if (covers_part_of(rule, image, type))
            return true;
    for (extern_id id = 0; id < image->count.externs; id++) {
        struct use use = use_of(image, image->externs[id].member, image->externs[id].host, id);
        if (rule_covers(rule, &use))
            return true;
    }
    return false;
}

/* The likeliest slip is a type without its namespace. */
static struct str namespace_hint(struct arena *arena, const struct rule *rule,
                                 const struct image *image)
{
    struct str first, rest;
    str_cut(rule->pattern, STR("."), &first, &rest);
    struct range rows = IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, first));
    range_foreach(row, rows) {
        type_id type = image->types_by_short_name[row].value;
        struct str member = str_skip(rule->pattern, first.len);
        struct rule full =
            rule_of(arena, arena_concat(arena, innermost_name(image, type), member), STR(""));
        if (covers_part_of(&full, image, type))
            return arena_printf(arena, "; did you mean \"%s\"?", full.pattern.ptr);
    }
    return STR("");
}

static void warn_of_unmatched(struct arena *arena, const char *key, rule_vec rules,
                              const struct image *image, str_vec *warnings)
{
    for (size_t i = 0; i < rules.count; i++)
        if (!covers_anything(&rules.items[i], image))
            vec_push(arena, warnings,
                     arena_printf(arena, "the %s pattern \"%.*s\" in tsuyu.json matches nothing%s",
                                  key, STR_ARG(rules.items[i].written),
                                  namespace_hint(arena, &rules.items[i], image).ptr));
}

str_vec policy_unmatched(struct arena *arena, const struct policy *policy,
                         const struct image *image)
{
    str_vec warnings = { 0 };
    if (policy && !image->is_partial) {
        warn_of_unmatched(arena, "allow", policy->allow, image, &warnings);
        warn_of_unmatched(arena, "deny", policy->deny, image, &warnings);
    }
    return warnings;
}

const struct policy *policy_compile(struct arena *arena, const struct policy *policy,
                                    const struct image *image)
{
    (void)arena, (void)image;
    return policy;
}
