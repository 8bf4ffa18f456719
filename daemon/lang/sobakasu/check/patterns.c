/* patterns.c: `match`: its patterns, what they cover, and the type of its arms. */
#include "lang/sobakasu/check/checker.h"

#include "lang/sobakasu/modules/wording.h"

struct match {
    type_id subject;
    const struct decl *variants; /* the subject's enum, or NULL */
    struct map covered;          /* variants by name, and literals by value */
    size_t case_count;           /* 0 where only `_` completes it */
    bool is_complete;
    bool has_invalid;     /* a pattern in error may have been meant for any case */
    struct str qualifier; /* the enum's name as a pattern has it, with its separator */
};

/* ---- Patterns. Each gives what it covers, or an empty key. ---- */

static struct str check_literal(struct checker *c, const struct match *match,
                                const struct node *node)
{
    type_id type = sbk_check(c, node, match->subject).type;
    if (type != match->subject && !sbk_is_vague(match->subject)) {
        struct diagnostic *diagnostic = sbk_report(
            c, node->span, CODE_PATTERN_LITERAL, "expected a pattern for %s, found a literal of %s",
            sbk_show(c, match->subject), sbk_show(c, type));
        sbk_once(c, diagnostic, current_scope(c));
        if (sbk_is_integer(match->subject))
            sbk_advise_conversion(c, diagnostic, node, type, match->subject, false);
        return STR("");
    }
    return type == TYPE_STRING ? sbk_text_of(c, node->span)
                               : key_of(&node->literal.value, sizeof node->literal.value);
}

static void report_bare_name(struct checker *c, const struct match *match, const struct node *path)
{
    struct str name = path->path.name.text;
    const struct decl *variant =
        match->variants ? sbk_members_named(c->viewer, match->subject, name)->part : NULL;
    struct diagnostic *diagnostic =
        sbk_report(c, path->span, CODE_PATTERN_FORM, "a name by itself is no pattern");
    if (!variant) {
        sbk_advise(c, diagnostic, "write '_', a literal, or a variant after its enum's name");
        return;
    }
    struct str full = arena_printf(c->arena, "%.*s%s%.*s", STR_ARG(match->variants->name.text),
                                   sbk_wording(c->module).separator, STR_ARG(name));
    sbk_advise(c, diagnostic, "write '%s'", full.ptr);
    sbk_add_fix(c, diagnostic, NULL, path->span, full);
}

/* The variant that a path names, if it is one of the subject's. Without a subject, any. */
static const struct decl *variant_named(struct checker *c, const struct match *match,
                                        const struct node *path)
{
    enter_node(c, path, ROLE_PATTERN, match->subject);
    if (!path->path.base) {
        report_bare_name(c, match, path);
        return NULL;
    }
    type_id type = sbk_type_path(c, path->path.base, 0);
    for (const struct node *prefix = path->path.base; prefix; prefix = prefix->path.base)
        facts_of(c, prefix)->role = ROLE_PATTERN;
    if (sbk_is_vague(type))
        return NULL;
    const struct decl *part = sbk_members_named(c->viewer, type, path->path.name.text)->part;
    const struct decl *variant = facts_of(c, path)->target =
        part && part->kind == DECL_VARIANT ? part : NULL;
    facts_of(c, path)->meaning = variant ? MEANS_VARIANT : MEANS_NOTHING;
    facts_of(c, path)->type = type;
    if (sbk_is_vague(match->subject))
        return variant;
    if (!match->variants && sbk_knows_members(c, match->subject, path->span))
        sbk_report(c, path->span, CODE_PATTERN_NO_ENUM,
                   "expected a pattern for %s, which is no enum, found a variant",
                   sbk_show(c, match->subject));
    else if (match->variants &&
             sbk_type(c->types, type).definition != sbk_type(c->types, match->subject).definition)
        sbk_report(c, path->span, CODE_PATTERN_ENUM, "expected a variant of %s, found one of %s",
                   sbk_show(c, match->subject), sbk_show(c, type));
    else if (!variant)
        sbk_report_unknown_member(c, path, type, true);
    else
        return variant;
    return NULL;
}

static type_id payload_type(const struct checker *c, const struct match *match,
                            const struct decl *part)
{
    if (!part)
        return SBK_ERROR_TYPE;
    type_id type = sbk_part_type(part, match->subject);
    return sbk_is_vague(match->subject) && sbk_type(c->types, type).is_open ? match->subject : type;
}

static void bind_fields(struct checker *c, const struct match *match, const struct node *node,
                        const struct decl *variant)
{
    struct field_set set = variant ? sbk_field_set(c, variant, true) : (struct field_set){ 0 };
    node_foreach(name, node->record.fields) {
        bool was_whole = !set.has_unknown;
        const struct decl *field = variant ? sbk_take_field(c, &set, name->path.name) : NULL;
        if (!field && set.meant.len) /* the arm may well use the right name */
            sbk_declare_local(c, (struct name){ .text = set.meant, .span = name->span }, DECL_LOCAL,
                              SBK_ERROR_TYPE)
                ->local.is_used = true;
        struct declared_local *added = sbk_bind_name(c, name, payload_type(c, match, field),
                                                     was_whole && !set.has_unknown ? node : name);
        if (added) /* the pattern must name it, whether or not it is wanted */
            added->local.is_used = true;
        struct typed *facts = facts_of(c, name);
        facts->role = ROLE_FIELD;
        facts->target = field;
        facts->scope = c->scope;
    }
    if (variant)
        sbk_report_missing_fields(c, &set, node, match->subject);
}

static bool check_form(struct checker *c, const struct node *node, const struct node *path,
                       const struct decl *variant)
{
    unsigned form = node->kind == NODE_CALL     ? DECL_IS_POSITIONAL
                    : node->kind == NODE_RECORD ? DECL_IS_RECORD
                                                : 0;
    unsigned declared = variant->flags & (DECL_IS_POSITIONAL | DECL_IS_RECORD);
    size_t count = node->kind == NODE_CALL ? sbk_node_count(node->call.arguments) : 0;
    if (form == declared && count == sbk_decl_count(variant->parameters))
        return true;
    if (variant->parent->flags & DECL_IS_BROKEN)
        return false;
    struct str pattern = sbk_variant_pattern(c->arena, variant);
    bool is_count = declared == DECL_IS_POSITIONAL && form != DECL_IS_RECORD;
    struct diagnostic *diagnostic =
        sbk_report(c, node->span, is_count ? CODE_PATTERN_COUNT : CODE_PATTERN_VARIANT_FORM,
                   "this variant is matched as '%s'%s", pattern.ptr,
                   is_count ? ", with a name or '_' for each value" : "");
    sbk_lose_names(c, node->span.start);
    if (!form)
        sbk_add_fix(c, diagnostic, NULL, path->path.name.span, pattern);
    return false;
}

static struct str check_variant(struct checker *c, struct match *match, const struct node *node)
{
    const struct node *path = node->kind == NODE_CALL     ? node->call.callee
                              : node->kind == NODE_RECORD ? node->record.type
                                                          : node;
    if (path != node)
        enter_node(c, node, ROLE_NONE, match->subject)->type = match->subject;
    const struct decl *named = variant_named(c, match, path);
    const struct decl *variant = named && check_form(c, node, path, named) ? named : NULL;
    if (path != node)
        facts_of(c, node)->target = named;
    if (node->kind == NODE_RECORD)
        bind_fields(c, match, node, variant);
    const struct decl *item = variant ? variant->parameters : NULL;
    node_foreach(name, node->kind == NODE_CALL ? node->call.arguments : NULL) {
        sbk_bind_name(c, name, payload_type(c, match, item), node);
        item = item ? item->next : NULL;
    }
    if (!variant || sbk_is_vague(match->subject))
        return STR("");
    match->qualifier =
        sbk_text_of(c, (struct span){ path->span.start, path->path.name.span.start });
    return variant->name.text;
}

/* Whether the arm counts: its pattern is valid, and something is left for it. */
static bool check_pattern(struct checker *c, struct match *match, const struct node *node)
{
    bool is_wildcard = node->kind == NODE_NAME && str_is(node->path.name.text, "_");
    struct str key = STR("");
    if (is_wildcard)
        enter_node(c, node, ROLE_PATTERN, match->subject);
    else if (node->kind != NODE_ERROR)
        key = node->kind == NODE_LITERAL ? check_literal(c, match, node)
                                         : check_variant(c, match, node);
    if (!is_wildcard && !key.len) {
        match->has_invalid = true;
        return sbk_is_vague(match->subject);
    }
    bool is_new = !match->is_complete;
    if (is_new && !is_wildcard)
        map_insert(c->arena, &match->covered, key, &is_new);
    if (!is_new) {
        sbk_report(c, node->span, CODE_ARM_UNREACHABLE,
                   "this arm can never match, since %s; remove it",
                   match->is_complete ? "the arms above cover every case"
                                      : "an arm above has the same pattern");
        match->has_invalid = true;
        return false;
    }
    match->is_complete = is_wildcard || match->covered.entries.count == match->case_count;
    return true;
}

/* ---- The whole ---- */

static str_vec missing_patterns(struct checker *c, const struct match *match)
{
    str_vec patterns = { 0 };
    struct str qualifier = match->qualifier;
    if (match->variants && !qualifier.len)
        qualifier = arena_concat(c->arena, match->variants->name.text,
                                 str_from(sbk_wording(c->module).separator));
    decl_foreach(variant, match->variants ? match->variants->members : NULL)
        if (!map_find(&match->covered, variant->name.text))
            vec_push(c->arena, &patterns,
                     arena_concat(c->arena, qualifier, sbk_variant_pattern(c->arena, variant)));
    for (uint64_t truth = 0; match->subject == TYPE_BOOL && truth <= 1; truth++)
        if (!map_find(&match->covered, key_of(&truth, sizeof truth)))
            vec_push(c->arena, &patterns, truth ? STR("true") : STR("false"));
    if (!match->case_count)
        vec_push(c->arena, &patterns, STR("_"));
    return patterns;
}

static void report_incomplete(struct checker *c, const struct match *match, const struct node *node,
                              type_id type)
{
    enum { SHOWN_LIMIT = 6 };
    str_vec patterns = missing_patterns(c, match);
    if (!patterns.count)
        return;
    struct buf list = { .arena = c->arena };
    buf_put_list(&list, patterns.items, MIN(patterns.count, SHOWN_LIMIT));
    struct diagnostic *diagnostic =
        sbk_report(c, (struct span){ node->span.end - 1, node->span.end }, CODE_MATCH_INCOMPLETE,
                   "this 'match' on %s misses a case; add %s%s", sbk_show(c, match->subject),
                   buf_str(&list).ptr, patterns.count > SHOWN_LIMIT ? " and more" : "");
    const struct node *last = sbk_last_node(node->match.arms);
    struct str value =
        type == TYPE_VOID || type >= SBK_NEVER_TYPE ? STR("{}") : sbk_plain_value(c, type);
    for (size_t i = 0; i < patterns.count; i++)
        patterns.items[i] =
            arena_printf(c->arena, "%s => %s", patterns.items[i].ptr, value.len ? value.ptr : "{}");
    sbk_offer_items(c, diagnostic, "Add the missing arms", last, node->span.end - 1, patterns);
}

/* `lone` is the body of the arm above, if there is just one. */
static type_id join_arm(struct checker *c, type_id so_far, const struct node *lone,
                        const struct node *body, type_id type)
{
    if (type == SBK_NEVER_TYPE || so_far == type || (sbk_is_vague(so_far) && so_far != NO_ID))
        return so_far == NO_ID ? type : so_far;
    if (so_far == NO_ID || so_far == SBK_NEVER_TYPE || sbk_is_vague(type))
        return type;
    struct diagnostic *diagnostic = sbk_report(c, body->span, CODE_ARM_MISMATCH,
                                               "expected %s, as the arms above give, found %s",
                                               sbk_show(c, so_far), sbk_show(c, type));
    if (so_far == TYPE_VOID)
        sbk_advise(c, diagnostic, "write it as '{ ...; }' to drop its value");
    else if (lone && sbk_is_number_literal(lone) && !sbk_is_number_literal(body))
        sbk_advise_conversion(c, diagnostic, lone, so_far, type, false);
    else
        sbk_advise_conversion(c, diagnostic, body, type, so_far, false);
    return SBK_ERROR_TYPE;
}

type_id sbk_check_match(struct checker *c, const struct node *node, type_id expected)
{
    struct match match = { sbk_check(c, node->match.subject, NO_ID).type };
    const struct decl *declaration =
        match.subject > TYPE_F64 ? sbk_type_declaration(c->viewer, match.subject) : NULL;
    match.variants = declaration && declaration->kind == DECL_ENUM ? declaration : NULL;
    match.case_count = match.variants               ? sbk_decl_count(match.variants->members)
                       : match.subject == TYPE_BOOL ? 2
                                                    : 0;
    match.is_complete = match.subject == SBK_NEVER_TYPE;

    type_id result = NO_ID;
    bool was_reachable = c->is_reachable, finishes = false;
    node_foreach(arm, node->match.arms) {
        struct local *outer = c->scope;
        uint32_t lost_names_at = c->lost_names_at;
        enter_node(c, arm, ROLE_NONE, expected);
        c->is_reachable = was_reachable;
        bool counts = check_pattern(c, &match, arm->arm.pattern);
        type_id type = sbk_check(c, arm->arm.body, expected).type;
        sbk_leave_scope(c, outer);
        c->lost_names_at = lost_names_at;
        const struct node *first = node->match.arms;
        result = counts ? join_arm(c, result, first->next == arm ? first->arm.body : NULL,
                                   arm->arm.body, type)
                        : result;
        finishes |= c->is_reachable;
    }
    c->is_reachable = finishes;
    bool is_known = !sbk_is_vague(match.subject) &&
                    (!match.variants || !(match.variants->flags & DECL_IS_BROKEN));
    if (!match.is_complete && !match.has_invalid && is_known && c->diagnostics)
        report_incomplete(c, &match, node, result);
    if (match.subject == SBK_NEVER_TYPE)
        return SBK_NEVER_TYPE;
    return result == NO_ID ? SBK_ERROR_TYPE : result;
}
