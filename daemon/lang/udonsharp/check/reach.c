#include "lang/udonsharp/check/reach.h"

/* F<T> may call F<T[]>, and so on without end. */
enum { INSTANCE_LIMIT = 256 };

static bool has_error(diagnostic_vec list)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].severity == SEVERITY_ERROR)
            return true;
    return false;
}

static struct us_summary *check(struct us_compilation *c, struct us_member *member,
                                struct type_list arguments, struct us_findings *findings,
                                bool keeps)
{
    struct arena *outer = c->resolver.arena;
    struct us_summary *summary = NULL;
    c->resolver.arena = &c->scratch;
    us_check_member(c, member, arguments, findings);
    if (keeps) {
        size_t count = findings->uses.count;
        summary = arena_new(&c->lasting, struct us_summary);
        *summary =
            (struct us_summary){ member, arguments, .has_findings = us_has_findings(findings),
                                 .is_rejected =
                                     has_error(findings->csharp) || has_error(findings->udon),
                                 .use_count = count };
        if (count)
            summary->uses =
                arena_copy(&c->lasting, findings->uses.items, count * sizeof *summary->uses);
    }
    arena_reset(&c->scratch);
    c->resolver.arena = outer;
    return summary;
}

void us_summarize(struct us_compilation *c, struct us_member *member, struct type_list arguments,
                  struct us_findings *findings)
{
    bool keeps = !member->summary && !arguments.count;
    struct us_summary *summary = check(c, member, arguments, findings, keeps);
    if (keeps)
        member->summary = summary;
}

struct us_summary *us_summary_of(struct us_compilation *c, struct us_member *member)
{
    if (!member->summary)
        us_summarize(c, member, (struct type_list){ 0 }, &(struct us_findings){ &c->scratch });
    return member->summary;
}

static bool same_types(struct type_list a, struct type_list b)
{
    return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof *a.items) == 0;
}

/* NULL past the limit. */
static struct us_summary *instance_of(struct us_compilation *c, struct us_member *member,
                                      struct type_list arguments)
{
    struct us_summary *last = us_summary_of(c, member);
    if (!arguments.count || arguments.count != member->type_parameters.count)
        return last;
    for (size_t count = 0; last->next; last = last->next) {
        if (same_types(last->next->arguments, arguments))
            return last->next;
        if (++count == INSTANCE_LIMIT)
            return NULL;
    }
    return last->next = check(c, member, arguments, &(struct us_findings){ &c->scratch }, true);
}

struct walk {
    struct us_compilation *c;
    struct arena arena;
    VEC(struct us_summary *) queue;
    size_t followed_count;
    bool is_dormant; /* all that is emitted has been reached */
};

static void reach_summary(struct walk *walk, struct us_summary *summary, const struct us_use *by)
{
    if (!summary || summary->reached_at == walk->c->reached_at)
        return;
    summary->reached_at = walk->c->reached_at;
    summary->reached_by = by;
    summary->is_dormant = walk->is_dormant;
    vec_push(&walk->arena, &walk->queue, summary);
}

/* Of a class that is merely named, UdonSharp looks at the fields and at the list of members. */
static void reach_type(struct us_compilation *c, struct us_type *type, const struct us_use *by)
{
    for (; type && type->reached_at != c->reached_at; type = type->base) {
        type->reached_at = c->reached_at;
        type->reached_by = by;
    }
}

bool us_is_replaced(const struct us_member *member)
{
    const struct us_type *owner = member->part->type;
    if (!(member->decl->modifiers & (US_VIRTUAL | US_OVERRIDE)))
        return false;
    for (const struct us_type *type = owner; type; type = us_next_heir(owner, type))
        if (type->is_program && !us_is_overridden(member, type))
            return false;
    return true;
}

static void reach_program(struct walk *walk, const struct us_type *type)
{
    for (const struct us_part *part = type->parts; part; part = part->next)
        for (struct us_member *member = part->members; member; member = member->next)
            if (!us_is_static(member) && us_is_replaced(member) == walk->is_dormant)
                reach_summary(walk, us_summary_of(walk->c, member), NULL);
}

static void follow_uses(struct walk *walk, const struct us_summary *summary)
{
    for (size_t i = 0; i < summary->use_count; i++) {
        const struct us_use *use = &summary->uses[i];
        const struct us_use *by = summary->reached_by ? summary->reached_by : use;
        reach_type(walk->c, use->type, by);
        if (use->member && us_is_static(use->member))
            reach_summary(walk, instance_of(walk->c, use->member, use->arguments), by);
        else if (use->member && use->type->has_program)
            reach_summary(walk, us_summary_of(walk->c, use->member), NULL);
    }
}

static void reach_programs(struct walk *walk)
{
    for (size_t i = 0; i < walk->c->types.count; i++)
        if (walk->c->types.items[i]->has_program && !walk->c->types.items[i]->is_external)
            reach_program(walk, walk->c->types.items[i]);
    while (walk->followed_count < walk->queue.count)
        follow_uses(walk, walk->queue.items[walk->followed_count++]);
}

void us_reach(struct us_compilation *c)
{
    if (c->reached_at == c->edit_count + 1)
        return;
    c->reached_at = c->edit_count + 1;
    struct walk walk = { c };
    reach_programs(&walk);
    walk.is_dormant = true;
    reach_programs(&walk);
    arena_free(&walk.arena);
}
