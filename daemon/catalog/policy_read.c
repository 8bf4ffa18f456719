/* policy_read.c: from tsuyu.json's lists to sets of patterns. */
#include "catalog/mangle.h"
#include "catalog/policy_rules.h"
#include "catalog/signature.h"
#include "protocol/json.h"

enum { POLICY_RULE_LIMIT = 4096, PATTERN_LIMIT = 1024 };

static struct str pattern_of(struct arena *arena, struct str written)
{
    struct buf pattern = { .arena = arena };
    if (is_signature(written))
        buf_append(&pattern, written);
    else
        put_source_name(&pattern, with_dots(arena, written));
    size_t kept = 0;
    for (size_t i = 0; i < pattern.len; i++)
        if (!kept || pattern.ptr[i] != '*' || pattern.ptr[kept - 1] != '*')
            pattern.ptr[kept++] = pattern.ptr[i];
    pattern.len = kept;
    return buf_str(&pattern);
}

static enum status read_rule(const json_t *entry, struct rule *rule, struct error *err)
{
    const json_t *pattern = json_is_object(entry) ? json_object_get(entry, "pattern") : entry;
    const json_t *reason = json_object_get(entry, "reason");
    *rule = (struct rule){ str_trim(json_str(pattern)), json_str(reason) };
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

static void add_rule(struct arena *arena, struct rule_list *list, struct rule rule)
{
    bool is_new;
    rule.pattern = pattern_of(arena, rule.written);
    struct map_entry *original = map_insert(arena, &list->originals, rule.pattern, &is_new);
    if (is_new)
        original->number = list->rules.count;
    rule.original = (uint32_t)original->number;
    vec_push(arena, &list->rules, rule);

    struct pattern pattern = { rule.pattern, rule.original };
    if (is_new && !is_signature(rule.pattern))
        vec_push(arena, &list->names, pattern);
    else if (is_new && strchr(rule.pattern.ptr, '*'))
        vec_push(arena, &list->starred_signatures, pattern);
}

static enum status read_rules(struct arena *arena, const json_t *config, const char *key,
                              struct rule_list *list, struct error *err)
{
    const json_t *entries = json_object_get(config, key);
    if (entries && !json_is_array(entries))
        return error_set(err, STATUS_INVALID, "\"%s\" must be a list of patterns", key);
    if (json_array_size(entries) > POLICY_RULE_LIMIT)
        return error_set(err, STATUS_LIMIT, "\"%s\" has more than %d patterns", key,
                         POLICY_RULE_LIMIT);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        struct rule rule;
        enum status status = read_rule(json_array_get(entries, i), &rule, err);
        if (status != STATUS_OK)
            return error_wrap(err, status, "%s[%zu]", key, i);
        add_rule(arena, list, rule);
    }
    patterns_sort(&list->names);
    patterns_sort(&list->starred_signatures);
    return STATUS_OK;
}

enum status policy_read(struct arena *arena, const json_t *config, const struct policy **policy,
                        struct error *err)
{
    struct policy read = { 0 };
    *policy = NULL;
    TRY(read_rules(arena, config, "allow", &read.allow, err));
    TRY(read_rules(arena, config, "deny", &read.deny, err));
    if (read.allow.rules.count || read.deny.rules.count)
        *policy = arena_copy(arena, &read, sizeof read);
    return STATUS_OK;
}
