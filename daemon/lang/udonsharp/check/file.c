/* file.c: decides which findings of a file stand.
 *
 * UdonSharp's rules apply to what it compiles. Mistakes in C# stand everywhere, except in a file of
 * plain Unity classes, which is checked only as far as a behaviour reaches it.
 */
#include "lang/udonsharp/check/file.h"

#include "lang/source.h"
#include "lang/udonsharp/check/reach.h"
#include "os/path.h"

struct file_check {
    struct us_compilation *c;
    struct us_file *file;
    struct arena *arena;
    diagnostic_vec *out;
    extern_use_vec *externs; /* or NULL */
    size_t suggestions;
    bool is_plain; /* it has nothing to do with Udon, but UdonSharp must be able to parse it */
};

/* Whether something is compiled, and why. */
struct standing {
    bool is_compiled;
    const struct us_use *by;
    bool is_pending; /* a behaviour's, until it or one that derives from it has a program */
};

static struct us_findings new_findings(struct file_check *check)
{
    return (struct us_findings){ check->arena, .suggestions = &check->suggestions };
}

static void add_syntax(struct file_check *check, diagnostic_vec list)
{
    /* A project that brings its own UdonSharp may read any version of C#. */
    bool knows_version = !us_type_of(check->c, check->c->behaviour);
    for (size_t i = 0; i < list.count; i++) {
        bool is_too_new = list.items[i].code == us_codes[US_CODE_NEWER_LANGUAGE].name;
        if (is_too_new ? knows_version : !check->is_plain)
            vec_push(check->arena, check->out, list.items[i]);
    }
}

static void add_all(struct file_check *check, diagnostic_vec list)
{
    for (size_t i = 0; i < list.count; i++)
        vec_push(check->arena, check->out, list.items[i]);
}

static void name_the_use(struct file_check *check, diagnostic_vec list, const struct us_use *use)
{
    const struct us_part *part = use->from->part;
    struct location location = us_location(part->file, us_use_span(use));
    struct line_cursor cursor = { location.source.text };
    uint32_t line = line_cursor_position(&cursor, location.span.start).line + 1;
    for (size_t i = 0; i < list.count; i++) {
        struct diagnostic *diagnostic = &list.items[i];
        diagnostic->message =
            arena_printf(check->arena, "%.*s (compiled because %.*s.%.*s uses %.*s at %s:%u)",
                         STR_ARG(diagnostic->message), STR_ARG(part->type->name),
                         STR_ARG(use->from->decl->name.text),
                         STR_ARG(use->member ? use->member->decl->name.text : use->type->name),
                         os_path_name(part->file->path), line);
        vec_push(check->arena, &diagnostic->notes,
                 (struct note){ location, STR("it is used here") });
    }
}

static void add_rejections(struct file_check *check, diagnostic_vec list, struct standing standing)
{
    if (standing.is_compiled && standing.by && list.count)
        name_the_use(check, list, standing.by);
    for (size_t i = 0; standing.is_pending && i < list.count; i++)
        list.items[i].severity = SEVERITY_WARNING;
    if (standing.is_compiled || standing.is_pending)
        add_all(check, list);
}

/* Working it out may take the whole project. */
static bool needs_standing(const struct file_check *check, const struct us_findings *findings)
{
    return findings->udon.count || (findings->csharp.count && check->is_plain);
}

static void add_findings(struct file_check *check, const struct us_findings *findings,
                         struct standing standing)
{
    if (!check->is_plain || standing.is_compiled)
        add_all(check, findings->csharp);
    add_rejections(check, findings->udon, standing);
}

static struct standing standing_of_type(struct file_check *check, const struct us_type *type)
{
    if (type->is_behaviour)
        return (struct standing){ type->has_program, .is_pending = !type->has_program };
    if (type->is_incomplete) /* it may be a behaviour, by a base that is not here */
        return (struct standing){ false };
    us_reach(check->c);
    return (struct standing){ type->reached_at == check->c->reached_at, type->reached_by };
}

static struct standing standing_of_summary(struct file_check *check,
                                           const struct us_summary *summary)
{
    us_reach(check->c);
    return (struct standing){ summary->reached_at == check->c->reached_at, summary->reached_by };
}

/* It is compiled where it is called, and not for its class's sake. */
static bool is_helper(const struct us_member *member)
{
    const struct us_decl *decl = member->decl;
    bool has_code = decl->kind == US_DECL_METHOD || decl->kind == US_DECL_OPERATOR ||
                    decl->kind == US_DECL_CONVERSION || (decl->members && decl->members->body_form);
    return has_code && us_is_static(member) && us_can_be_compiled(member);
}

static struct standing standing_of_member(struct file_check *check, const struct us_member *member)
{
    if (!is_helper(member))
        return standing_of_type(check, member->part->type);
    struct standing standing = { false };
    for (const struct us_summary *summary = member->summary; summary && !standing.is_compiled;
         summary = summary->next)
        standing = standing_of_summary(check, summary);
    return standing;
}

static bool is_dormant(struct file_check *check, const struct us_summary *summary)
{
    return summary->is_rejected && standing_of_summary(check, summary).is_compiled &&
           summary->is_dormant;
}

static void check_instances(struct file_check *check, struct us_member *member)
{
    us_reach(check->c);
    for (const struct us_summary *instance = member->summary->next; instance;
         instance = instance->next) {
        struct standing standing = standing_of_summary(check, instance);
        if (!standing.is_compiled || !(instance->has_findings || check->externs))
            continue;
        struct us_findings findings = new_findings(check);
        findings.externs = check->externs;
        findings.is_dormant = instance->is_dormant;
        us_summarize(check->c, member, instance->arguments, &findings);
        add_rejections(check, findings.udon, standing);
    }
}

static void check_member(struct file_check *check, struct us_member *member)
{
    struct us_findings findings = new_findings(check);
    bool has_instances = is_helper(member) && member->type_parameters.count;
    if (check->externs && !has_instances) {
        us_summary_of(check->c, member);
        findings.externs = standing_of_member(check, member).is_compiled ? check->externs : NULL;
    }
    if (is_helper(member) || us_is_replaced(member))
        findings.is_dormant = is_dormant(check, us_summary_of(check->c, member));
    if (!member->summary || member->summary->has_findings || findings.externs)
        us_summarize(check->c, member, (struct type_list){ 0 }, &findings);
    if (has_instances) {
        findings.udon.count = 0;
        check_instances(check, member);
    }
    us_check_calls(check->c, member, &findings);
    add_syntax(check, findings.syntax);
    if (needs_standing(check, &findings))
        add_findings(check, &findings, standing_of_member(check, member));
    else
        add_all(check, findings.csharp);
}

static void check_part(struct file_check *check, const struct us_part *part)
{
    struct us_findings findings = new_findings(check);
    us_check_part(check->c, part, &findings);
    struct standing standing = { us_is_meant_as_behaviour(check->c, part) &&
                                 !part->type->is_behaviour };
    if (!standing.is_compiled && needs_standing(check, &findings))
        standing = standing_of_type(check, part->type);
    add_findings(check, &findings, standing);
    for (struct us_member *member = part->members; member; member = member->next)
        check_member(check, member);
}

static bool has_behaviour(struct us_compilation *c, const struct us_file *file)
{
    for (size_t i = 0; i < file->parts.count; i++)
        if (us_is_meant_as_behaviour(c, file->parts.items[i]))
            return true;
    return false;
}

/* Such as a MonoBehaviour's or a ScriptableObject's. */
static bool is_plain(struct us_compilation *c, const struct us_file *file)
{
    for (size_t i = 0; i < file->parts.count; i++) {
        const struct us_part *part = file->parts.items[i];
        if (part->type->kind == US_DECL_CLASS && part->decl->bases)
            return !has_behaviour(c, file);
    }
    return false;
}

static void check_assets(struct file_check *check)
{
    const struct us_file *file = check->file;
    struct span span =
        file->parts.count ? file->parts.items[0]->decl->name.span : (struct span){ 0 };
    const struct code *code = &us_codes[US_CODE_PROGRAM_ASSET];
    if (!file->program_assets || us_tree_of(file)->is_broken)
        return;
    for (size_t i = 0; i < file->parts.count; i++)
        if (file->parts.items[i]->type->is_incomplete)
            return;
    if (file->role != US_ROLE_USER)
        diagnostic_report(check->arena, check->out, span, code,
                          "this script has a program asset, but UdonSharp does not compile its "
                          "assembly; create a U# Assembly Definition for it");
    else if (!has_behaviour(check->c, file))
        diagnostic_report(check->arena, check->out, span, code,
                          "this script has a program asset, but no UdonSharpBehaviour; derive its "
                          "class from that, or delete the asset");
}

static int compare_places(const void *left, const void *right)
{
    const struct diagnostic *a = left, *b = right;
    int order = span_compare(a->span, b->span);
    order = order ? order : strcmp(a->code, b->code);
    return order ? order : str_compare(a->message, b->message);
}

/* Fields share their type and attributes, and the instances of a generic method its text. */
static void drop_repeats(diagnostic_vec *list)
{
    size_t kept = 0;
    vec_sort(list, compare_places);
    for (size_t i = 0; i < list->count; i++) {
        const struct diagnostic *last = kept ? &list->items[kept - 1] : NULL,
                                *next = &list->items[i];
        if (!last || span_compare(last->span, next->span) != 0 ||
            strcmp(last->code, next->code) != 0)
            list->items[kept++] = *next;
    }
    list->count = kept;
}

static void check_file(const struct analysis *a, diagnostic_vec *out, extern_use_vec *externs)
{
    struct us_file *file = us_compilation_enter(a);
    struct file_check check = {
        a->cache, file, a->arena, out, externs, SUGGESTION_LIMIT, is_plain(a->cache, file)
    };
    check_assets(&check);
    if (file->role != US_ROLE_USER)
        return;
    struct us_findings findings = new_findings(&check);
    us_add_problems(&findings, us_tree_of(file)->problems);
    add_syntax(&check, findings.syntax);
    for (size_t i = 0; i < file->parts.count; i++)
        check_part(&check, file->parts.items[i]);
    drop_repeats(out);
}

bool us_is_compiled(const struct analysis *a)
{
    struct us_source source = us_compilation_source(a);
    return source.role == US_ROLE_USER || source.program_assets;
}

void us_diagnose(const struct analysis *a, diagnostic_vec *out)
{
    struct str text = a->source.text;
    if (str_starts_with(text, STR("\xFF\xFE")) || str_starts_with(text, STR("\xFE\xFF")))
        diagnostic_report(a->arena, out, (struct span){ 0 }, &us_codes[US_CODE_NOT_READ],
                          "this file is UTF-16, so it is not checked; save it as UTF-8");
    else
        check_file(a, out, NULL);
}

void us_extern_uses(const struct analysis *a, extern_use_vec *out)
{
    check_file(a, &(diagnostic_vec){ 0 }, out);
}
